"""Loads the C library, and turns its errors into exceptions."""

import ctypes
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from . import _declarations

# The headers' constants, structs and functions, without their prefix. The functions raise their errors, but those in
# `c.unchecked` return them.
c = SimpleNamespace(**vars(_declarations), unchecked=SimpleNamespace())

# Only the calls that can take long release the GIL, since getting it back from a busy thread takes milliseconds.
_SLOW = {
    *("host_ask", "host_build_table", "host_grade", "host_resume", "host_scramble", "host_solve_each"),
    *("census_run", "table_init"),
}

_FILES = {"darwin": "libtaquin_host.dylib", "win32": "taquin_host.dll"}


# Stored pickles name these three classes, so they keep their names and their place.
class BoardError(ValueError):
    """A board or a goal is unreadable, ambiguous or not a puzzle, or the two do not match."""


class MoveError(ValueError):
    """A move is unreadable, ambiguous or illegal, or a solution does not reach the goal."""

    def __init__(self, message: str, index: int | None = None, board: list[list[int]] | None = None) -> None:
        super().__init__(message)
        self.index = index
        """The move's place in the list or the text, counted from 0. It is None if no one move is at fault."""
        self.board = board
        """The board that the moves had led to."""


class TableError(ValueError):
    """A table is damaged or is for another puzzle, or none can be built."""


_EXCEPTIONS: dict[int, type[Exception]] = {
    c.MEMORY_TOO_SMALL: MemoryError,
    c.INTERNAL_ERROR: RuntimeError,
    **dict.fromkeys((c.BAD_SIZE, c.NO_BLANK, c.BOARD_MISMATCH, c.BAD_TEXT), BoardError),
    **dict.fromkeys(range(c.TABLE_MISMATCH, c.NO_TABLE_FITS + 1), TableError),
}

_ADVICE = {
    c.REMEDY_SIZE: "; or pass size=(width, height)",
    c.REMEDY_GOAL_BOARD: "; to allow any labels, pass goal",
    c.REMEDY_LETTER_NOTATION: "; pass notation='blank' or notation='tile'",
    c.REMEDY_SLIDE_NOTATION: "; a tile's label needs notation='slide'",
    c.REMEDY_MULTI_METRIC: "; to push a line of tiles, pass metric='multi'",
    c.REMEDY_SEPARATE_GOAL: "; or take it out and pass it as goal",
    c.REMEDY_PAIRS: "; if each board is followed by its goal, pass pairs=True to distances",
    c.REMEDY_GOAL: "; pass goal",
}


def explain(fault: Any) -> str:  # noqa: ANN401
    """A taquin_fault's message, with the keyword that would settle it."""
    remedy = ctypes.c_uint32()
    c.fault_remedy(fault, remedy)
    message: str = fault.message.decode() + _ADVICE.get(remedy.value, "")
    return f"{message}; to leave it out, pass ignore_unused=True" if message.startswith("unused text") else message


def locate(fault: Any) -> str:  # noqa: ANN401
    """`explain`, after the line's number if that is not the first."""
    return f"line {fault.line}: {explain(fault)}" if fault.line > 1 else explain(fault)


def _raise_errors(status: int, _function: object, arguments: tuple[Any, ...]) -> int:
    if status >= 0:
        return status
    if isinstance(arguments[-1], c.fault):
        raise BoardError(locate(arguments[-1]))
    raise _EXCEPTIONS.get(status, ValueError)(c.status_message(status).decode())


def _declare(library: ctypes.CDLL, name: str) -> Any:  # noqa: ANN401
    function: Any = library[f"taquin_{name}"]
    function.restype, function.argtypes = _declarations.FUNCTIONS[name]
    return function


def _load() -> None:
    path = str(Path(__file__).with_name(_FILES.get(sys.platform, "libtaquin_host.so")))
    releasing = ctypes.CDLL(path)
    holding = ctypes.PyDLL(path)
    for name in _declarations.FUNCTIONS:
        library = releasing if name in _SLOW else holding
        function = _declare(library, name)
        if function.restype is ctypes.c_int32:
            function.errcheck = _raise_errors
        setattr(c, name, function)
        setattr(c.unchecked, name, _declare(library, name))


_load()
