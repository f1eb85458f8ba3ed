"""The C library, declared from the copy of taquin.h that lies beside it, so that the two cannot differ."""

import ctypes
import re
import sys
from pathlib import Path
from types import SimpleNamespace
from typing import Any

# The header's constants, structs and functions, without their prefix. Errors are raised, and never returned.
c = SimpleNamespace()

# Only the calls that can take long release the GIL, since getting it back from a busy thread takes milliseconds.
_SLOW = ("_run", "_next_", "_verify", "builder_size", "builder_init")


class BoardError(ValueError):
    """A board or a goal is unreadable, ambiguous or not a puzzle, or the two do not match."""


class MoveError(ValueError):
    """A move is unreadable, ambiguous or illegal, or a solution does not reach the goal."""


class TableError(ValueError):
    """A table is damaged or is for another puzzle, or none can be built."""


class _Struct(ctypes.Structure):
    def __init__(self, **fields: object) -> None:
        super().__init__(struct_size=ctypes.sizeof(self), **fields)


def _declared(declarations: str) -> list[tuple[str, Any]]:
    """The name and the type of each field or parameter. A handle is a plain pointer."""
    found = []
    for base, stars, name, count in re.findall(r"(\w+) (\**)(\w+)(?:\[(\d+)\])?[,;]", declarations):
        number = getattr(ctypes, "c_" + re.sub(r"(?<=\d)_t", "", base), None)
        kind: Any = getattr(c, base.removeprefix("taquin_"), number)
        if stars and kind in (None, ctypes.c_char):
            kind, stars = ctypes.c_char_p if base == "char" else ctypes.c_void_p, stars[1:]
        kind = ctypes.POINTER(kind) if stars else kind
        found.append((name, kind * int(count) if count else kind))
    return found


def _load() -> None:
    header = re.sub(r"//.*", "", Path(__file__).with_name("taquin.h").read_text("utf-8"))
    file = {"darwin": "libtaquin.dylib", "win32": "taquin.dll"}.get(sys.platform, "libtaquin.so")
    releasing, holding = (load(str(Path(__file__).with_name(file))) for load in (ctypes.CDLL, ctypes.PyDLL))
    vars(c).update((name, int(value)) for name, value in re.findall(r"#define TAQUIN_(\w+) (-?\d+)\n", header))
    for fields, name in re.findall(r"typedef struct {([^}]*)} taquin_(\w+);", header):
        setattr(c, name, type(name, (_Struct,), {"_fields_": _declared(fields)}))
    for name, parameters in re.findall(r"\ntaquin_status taquin_(\w+)\(([^)]*)\)", header):
        function: Any = (releasing if any(part in name for part in _SLOW) else holding)[f"taquin_{name}"]
        function.argtypes, function.errcheck = [kind for _, kind in _declared(parameters + ",")], _raise_errors
        setattr(c, name, function)
    c.status_message = ctypes.PYFUNCTYPE(ctypes.c_char_p, ctypes.c_int32)(("taquin_status_message", holding))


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
