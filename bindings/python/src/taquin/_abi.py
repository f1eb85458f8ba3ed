"""The part of taquin.h that this package uses, without the prefixes. tests/test_abi.py holds it against the header."""

import ctypes
import re
import sys
from ctypes import POINTER, c_char, c_char_p, c_int32, c_size_t, c_uint16, c_uint32, c_uint64, c_void_p
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from ._errors import BoardError, TableError

OK = 0
UNSOLVABLE = 1
OVER_LIMIT = 2
PAUSED = 4
END = 5
BAD_SIZE = -6
NO_BLANK = -7
BOARD_MISMATCH = -8
MEMORY_TOO_SMALL = -9
BAD_TEXT = -13
NO_TABLE_FITS = -14
NOT_A_TABLE = -15
TABLE_TOO_NEW = -16
TABLE_TRUNCATED = -17
TABLE_DAMAGED = -18
TABLE_MISMATCH = -19

WALL = 65535
MAX_SIDE = 255
NO_LENGTH = 4294967295
METRIC_SINGLE = 0
METRIC_MULTI = 1
GOAL_DEFAULT = 0
GOAL_BLANK_LAST = 1
GOAL_BLANK_FIRST = 2
GOAL_BLANK_ENDS = 3
GOAL_SNAIL = 4


class _Versioned(ctypes.Structure):
    def __init__(self, **fields: object) -> None:
        super().__init__(struct_size=ctypes.sizeof(self), **fields)


def _fields(kind: type, names: str) -> list[tuple[str, Any]]:
    return [(name, kind) for name in names.split()]


class Move(ctypes.Structure):
    _fields_ = _fields(c_uint16, "source target")


class Fault(ctypes.Structure):
    _fields_ = (("line", c_uint32), ("message", c_char * 256))


class TableInfo(_Versioned):
    _fields_ = (*_fields(c_uint32, "struct_size metric width height"), ("table_length", c_uint64))


class BuilderOptions(_Versioned):
    _fields_ = (
        *_fields(c_uint32, "struct_size metric"),
        ("budget", c_uint64),
        *_fields(c_uint32, "items ladder"),
        ("current_length", c_uint64),
        ("groups", c_char_p),
        ("groups_length", c_size_t),
    )


class SolverOptions(_Versioned):
    _fields_ = _fields(c_uint32, "struct_size metric move_limit shortest_only capacity")


class Report(_Versioned):
    _fields_ = (
        *_fields(c_uint32, "struct_size length lower_bound move_count"),
        *_fields(c_uint64, "nodes solutions needed_capacity"),
    )


class ReaderOptions(_Versioned):
    _fields_ = (
        *_fields(c_uint32, "struct_size max_cells"),
        *_fields(c_uint16, "width height"),
        ("repeats", c_uint32),
        ("puzzle", c_void_p),
        ("blank", c_char_p),
        ("blank_length", c_size_t),
    )


class Board(_Versioned):
    _fields_ = (
        *_fields(c_uint32, "struct_size line"),
        *_fields(c_uint16, "width height"),
        ("shift", c_uint32),
        ("cells", POINTER(c_uint16)),
    )


_handle, _new_handle = c_void_p, POINTER(c_void_p)
_cells, _size = POINTER(c_uint16), POINTER(c_size_t)
_memory = (c_void_p, c_size_t)
_sides = (c_uint16, c_uint16)
_board = (_cells, c_size_t)
_request = (_handle, _handle, POINTER(SolverOptions))
_piece_of_moves = (_handle, c_size_t, POINTER(Move), c_size_t, _size)

# The parameters of each function. All of them give a status.
FUNCTIONS: dict[str, tuple[Any, ...]] = {
    "goal_arrange": (c_uint32, *_sides, _cells, _cells),
    "board_check": (*_sides, _cells, _handle, _cells, POINTER(Fault)),
    "puzzle_size": (*_sides, _size),
    "puzzle_init": (*_memory, *_sides, _cells, _new_handle),
    "table_size": (_size,),
    "table_init": (*_memory, *_memory, _new_handle),
    "table_verify": (_handle,),
    "table_describe": (_handle, POINTER(TableInfo)),
    "table_goal": (_handle, *_board),
    "builder_size": (_handle, POINTER(BuilderOptions), _size, _size, POINTER(c_uint64)),
    "builder_init": (*_memory, _handle, POINTER(BuilderOptions), *_memory, _new_handle),
    "builder_run": (_handle, c_uint64),
    "builder_split": (_handle, _size),
    "builder_run_item": (_handle, c_size_t),
    "solver_start": (_handle, *_board),
    "solver_run_each": (_handle, *_board, c_size_t, c_uint64, POINTER(c_uint32), _size),
    "solver_moves": _piece_of_moves,
    "solver_raise_lower_bound": (_handle, c_uint32),
    "hinter_start": (_handle, *_board),
    "hinter_moves": _piece_of_moves,
    "hinter_play": (_handle, c_uint16, c_uint16),
    "hinter_board": (_handle, *_board),
    "scrambler_size": (_handle, _size),
    "scrambler_init": (*_memory, _handle, c_uint64, _new_handle),
    "scrambler_deal": (_handle, *_board),
    "distance_scrambler_start": (_handle, c_uint32, c_uint64),
    "distance_scrambler_board": (_handle, *_board),
    "reader_size": (POINTER(ReaderOptions), _size),
    "reader_init": (*_memory, POINTER(ReaderOptions), _new_handle),
    "reader_read": (_handle, c_char_p, c_size_t, _size, POINTER(Board), POINTER(Fault)),
    "reader_finish": (_handle, POINTER(Board), POINTER(Fault)),
}
for _kind in ("solver", "hinter", "distance_scrambler"):
    FUNCTIONS[f"{_kind}_size"] = (*_request, _size, _size)
    FUNCTIONS[f"{_kind}_init"] = (*_memory, *_request, _new_handle)
    FUNCTIONS[f"{_kind}_run"] = (_handle, c_uint64)
    FUNCTIONS[f"{_kind}_report"] = (_handle, POINTER(Report))

# Only the calls that can take long release the GIL, since getting it back from a busy thread takes milliseconds.
_SLOW = ("_run", "_run_each", "_run_item", "_verify", "builder_size", "builder_init")

_EXCEPTIONS: dict[int, type[Exception]] = {
    MEMORY_TOO_SMALL: MemoryError,
    **dict.fromkeys((BAD_SIZE, NO_BLANK, BOARD_MISMATCH, BAD_TEXT), BoardError),
    **dict.fromkeys((NO_TABLE_FITS, NOT_A_TABLE, TABLE_TOO_NEW), TableError),
    **dict.fromkeys((TABLE_TRUNCATED, TABLE_DAMAGED, TABLE_MISMATCH), TableError),
}


def _raise_errors(status: int, _function: object, arguments: tuple[object, ...]) -> int:
    if status >= 0:
        return status
    fault = arguments[-1]
    message = _in_our_words(fault) if isinstance(fault, Fault) else library.status_message(status).decode()
    raise _EXCEPTIONS.get(status, ValueError)(message)


def _in_our_words(fault: Fault) -> str:
    """The library names options as the command's flags do, and one of those has no keyword here."""
    message = re.sub(r"(, or|; if) [^;]* --blank", "", fault.message.decode())
    message = re.sub(r"pass --size( WxH)?", "pass size=(width, height)", message)
    message = message.replace("--size", "size").replace("--goal", "a board as goal")
    return f"line {fault.line}: {message}" if fault.line > 1 else message


def _load() -> SimpleNamespace:
    file = {"darwin": "libtaquin.dylib", "win32": "taquin.dll"}.get(sys.platform, "libtaquin.so")
    path = str(Path(__file__).with_name(file))
    releasing, holding = ctypes.CDLL(path), ctypes.PyDLL(path)
    functions = {}
    for name, parameters in FUNCTIONS.items():
        function: Any = (releasing if name.endswith(_SLOW) else holding)[f"taquin_{name}"]
        function.argtypes, function.restype, function.errcheck = parameters, c_int32, _raise_errors
        functions[name] = function
    status_message = holding["taquin_status_message"]
    status_message.argtypes, status_message.restype = (c_int32,), c_char_p
    return SimpleNamespace(status_message=status_message, **functions)


# The functions, which raise an exception in place of a negative status.
library = _load()
