"""Boards from text, through the library's reader."""

import ctypes
from array import array
from collections.abc import Iterator

from . import _abi
from ._abi import library
from ._arguments import Size
from ._boards import Boards
from ._errors import BoardError
from ._memory import Handle, Memory, measure

# The text goes in pieces, since what is left of one is copied after each board.
_PIECE = 1024


def read_boards(text: str, size: Size | None, puzzle: Handle | None, *, repeats: bool = False) -> Iterator[Boards]:
    """Each board of a text. There is at least one."""
    width, height = size or (0, 0)
    options = _abi.ReaderOptions(width=width, height=height, repeats=repeats, puzzle=puzzle and puzzle._as_parameter_)
    reader = Handle(library.reader_init, Memory(measure(library.reader_size, options), huge=False), options)
    board, fault, used = _abi.Board(), _abi.Fault(), ctypes.c_size_t()

    def copy() -> Boards:
        return Boards(board.width, board.height, array("H", board.cells[: board.width * board.height]))

    data = text.encode(errors="surrogatepass")
    for start in range(0, len(data), _PIECE):
        piece = data[start : start + _PIECE]
        while library.reader_read(reader, piece, len(piece), used, board, fault) == _abi.OK:
            yield copy()
            piece = piece[used.value :]
    while library.reader_finish(reader, board, fault) != _abi.END:
        yield copy()


def read_board(text: str, size: Size | None, puzzle: Handle | None, *, repeats: bool = False) -> Boards:
    boards = read_boards(text, size, puzzle, repeats=repeats)
    board = next(boards)
    if next(boards, None) is not None:
        raise BoardError("the text has more than one board")
    return board
