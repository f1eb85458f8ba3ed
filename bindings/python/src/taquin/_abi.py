"""Loads the C library, and turns its errors into exceptions."""

import ctypes
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from . import _declarations

# The header's constants, structs and functions, without their prefix. Errors are raised, and never returned.
c = SimpleNamespace(**vars(_declarations))

# Only the calls that can take long release the GIL, since getting it back from a busy thread takes milliseconds.
_SLOW = ("_run", "_next_", "_verify", "builder_size", "builder_init")


class BoardError(ValueError):
    """A board or a goal is unreadable, ambiguous or not a puzzle, or the two do not match."""


class MoveError(ValueError):
    """A move is unreadable, ambiguous or illegal, or a solution does not reach the goal."""


class TableError(ValueError):
    """A table is damaged or is for another puzzle, or none can be built."""


def _load() -> None:
    file = {"darwin": "libtaquin.dylib", "win32": "taquin.dll"}.get(sys.platform, "libtaquin.so")
    path = str(Path(__file__).with_name(file))
    releasing = ctypes.CDLL(path)
    holding = ctypes.PyDLL(path)
    for name, (result, parameters) in _declarations.FUNCTIONS.items():
        library = releasing if any(part in name for part in _SLOW) else holding
        function: Any = library[f"taquin_{name}"]
        function.restype = result
        function.argtypes = parameters
        if result is ctypes.c_int32:
            function.errcheck = _raise_errors
        setattr(c, name, function)


def _raise_errors(status: int, _function: object, arguments: tuple[Any, ...]) -> int:
    if status >= 0:
        return status
    message, fault, remedy = c.status_message(status).decode(), arguments[-1], ctypes.c_uint32()
    if isinstance(fault, c.fault):
        c.fault_remedy(fault, remedy)
        message = f"line {fault.line}: " * (fault.line > 1) + fault.message.decode() + _ADVICE.get(remedy.value, "")
    raise _EXCEPTIONS.get(status, ValueError)(message)


_load()

_EXCEPTIONS: dict[int, type[Exception]] = {
    c.MEMORY_TOO_SMALL: MemoryError,
    c.INTERNAL_ERROR: RuntimeError,
    **dict.fromkeys((c.BAD_SIZE, c.NO_BLANK, c.BOARD_MISMATCH, c.BAD_TEXT), BoardError),
    **dict.fromkeys(range(c.TABLE_MISMATCH, c.NO_TABLE_FITS + 1), TableError),
}

_ADVICE = {
    c.REMEDY_SIZE: "; or pass size=(width, height)",
    c.REMEDY_GOAL_BOARD: "; for identical tiles, pass a board as goal",
    c.REMEDY_LETTER_NOTATION: "; pass notation='blank' or notation='tile'",
    c.REMEDY_SLIDE_NOTATION: "; a tile's label needs notation='slide'",
    c.REMEDY_MULTI_METRIC: "; to push a line of tiles, pass metric='multi'",
    c.REMEDY_SEPARATE_GOAL: "; or take it out and pass it as goal",
}
