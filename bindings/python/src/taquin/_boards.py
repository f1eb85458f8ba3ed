"""Boards as the library takes them, from lists, arrays and text."""

import contextlib
import ctypes
import math
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Protocol

from ._abi import BoardError, c
from ._arguments import Size, is_whole
from ._memory import Handle, memory_for

WALL: int = c.WALL

# In a goal, a cell that may hold anything. It fits arrays of any signed type, as the library's number would not.
ANY = -1

# Text goes in pieces, since what is left of one is copied after each board.
_PIECE = 1024


class Array(Protocol):
    """A numpy array, or anything that converts to one."""

    def __array__(self) -> object: ...


BoardLike = str | Sequence[int] | Sequence[Sequence[int] | Array] | Array
Rows = list[list[int]]


@dataclass
class Boards:
    """Boards of one size, with their cells end to end. Where a function wants a board, it takes the first."""

    size: Size
    cells: "array[int]"

    def __post_init__(self) -> None:
        self.width = self.size[0]
        self.area = math.prod(self.size)

    @property
    def count(self) -> int:
        return len(self.cells) // self.area

    @property
    def is_partial(self) -> bool:
        """Whether this is a goal with `?`."""
        return c.ANY in self.cells

    @classmethod
    def empty(cls, size: Size, count: int = 1) -> "Boards":
        return cls(size, array("H", [0]) * (math.prod(size) * count))

    def copy(self, index: int = 0) -> "Boards":
        return Boards(self.size, self.cells[index * self.area : (index + 1) * self.area])

    def pointer(self, index: int = 0) -> ctypes.c_uint16:
        """A board's first cell, which ctypes passes by address."""
        return ctypes.c_uint16.from_buffer(self.cells, index * self.area * self.cells.itemsize)

    def rows(self) -> Rows:
        cells = [ANY if label == c.ANY else label for label in self.cells] if self.is_partial else self.cells.tolist()
        return [cells[start : start + self.width] for start in range(0, self.area, self.width)]

    def first_misplaced(self, goal: "Boards") -> int | None:
        """The first cell that is not as the goal wants it."""
        return next((cell for cell, wanted in enumerate(goal.cells) if wanted not in (self.cells[cell], c.ANY)), None)


# A board, and its own goal if it has one.
Entry = tuple[Boards, Boards | None]


def from_text(text: str, size: Size | None, **settings: object) -> Iterator[Entry]:
    """Each board of a text, of which there is at least one. The settings are the reader's options."""
    options = c.reader_options(width=size[0], height=size[1], **settings) if size else c.reader_options(**settings)
    reader = Handle(c.reader_init, memory_for(c.reader_size, options), options)
    board = c.board()
    fault = c.fault()
    used = ctypes.c_size_t()
    data = text.encode(errors="surrogatepass")

    def copy() -> Entry:
        size = (board.width, board.height)
        area = math.prod(size)
        goal = Boards(size, array("H", board.goal[:area])) if board.goal else None
        return Boards(size, array("H", board.cells[:area])), goal

    for start in range(0, len(data), _PIECE):
        piece = data[start : start + _PIECE]
        while c.reader_read(reader, piece, len(piece), used, board, fault) == c.OK:
            yield copy()
            piece = piece[used.value :]
    while c.reader_finish(reader, board, fault) != c.END:
        yield copy()


def from_numbers(value: object, size: Size | None, *, several: bool = False, is_goal: bool = False) -> Boards:
    """Reads a board, or a list of them if `several`. A board is a list of rows, or is flat."""
    shape, labels = _flatten(value)
    if is_goal:
        labels = list(map(int, labels))
        if c.ANY in labels:
            raise _out_of_range(c.ANY)
        labels = [c.ANY if label == ANY else label for label in labels]
    cells = _cells(labels)
    if not (is_goal or several) and c.ANY in cells:
        raise _out_of_range(c.ANY)
    if several:
        shape = shape[1:]
    if len(shape) not in (1, 2):
        wanted = "the boards must be a list of boards" if several else "a board must be a list of rows or of labels"
        raise BoardError(f"{wanted}, but this has {len(shape) + several} dimensions")
    side = math.isqrt(area := math.prod(shape))
    width, height = shape[::-1] if len(shape) == 2 else size or (side, side)
    if area == 0:
        raise BoardError("the board is empty")
    if size is None and len(shape) == 2 and 1 in shape and side > 1 and side * side == area:
        advice = f"pass size=({width}, {height}), or flatten it"
        raise BoardError(f"this may be a {width}x{height} board or a flat {side}x{side} one; {advice}")
    if size is None and width * height != area:
        raise BoardError(f"{area} cells do not make a square; pass rows, or size=(width, height)")
    if width * height != area:
        raise BoardError(f"a {width}x{height} board cannot have {area} cells")
    if size and size != (width, height):
        raise BoardError(f"the board is {width}x{height}, but size or goal says {size[0]}x{size[1]}")
    if max(width, height) > c.MAX_SIDE:
        raise BoardError(f"the board is {width}x{height}, but each side must be 1 to {c.MAX_SIDE}")
    return Boards((width, height), cells)


def _is_list(kind: type) -> bool:
    is_text = issubclass(kind, str | bytes | bytearray)
    return not is_text and (issubclass(kind, Sequence) or (hasattr(kind, "__array__") and hasattr(kind, "__len__")))


def _flatten(value: Any) -> tuple[tuple[int, ...], Any]:  # noqa: ANN401
    """The shape, and the integers as a sequence or a numpy array."""
    if not _is_list(type(value)):
        raise TypeError(f"a board must be a string, a list or an array, not {type(value).__name__}")
    if not isinstance(value, Sequence):
        import numpy

        if numpy.ma.is_masked(value):
            raise BoardError("the array has masked cells; fill them with 0 for a blank or taquin.WALL for a wall")
        if (labels := numpy.asarray(value)).dtype.kind not in "iu":
            raise BoardError(f"labels must be integers, but the array has {labels.dtype}")
        return labels.shape, labels.ravel()
    # It goes a level at a time, so that a million boards need no Python loop.
    shape = [len(value)]
    items = value
    while (kinds := set(map(type, items))) and all(map(_is_list, kinds)):
        if len(lengths := set(map(len, items))) > 1:
            raise BoardError(f"the lists differ in length: one has {min(lengths)} items and another {max(lengths)}")
        if len(shape) == 3:
            raise BoardError("the lists are nested more than 3 deep")
        shape.append(lengths.pop())
        items = list(chain.from_iterable(items))
    if not all(map(is_whole, kinds)):
        raise BoardError(f"a label must be an integer, not {next(x for x in items if not is_whole(type(x)))!r}")
    return tuple(shape), items


def _cells(labels: Any) -> "array[int]":  # noqa: ANN401
    if isinstance(labels, Sequence):
        with contextlib.suppress(OverflowError):
            return array("H", labels)
    elif not labels.size or 0 <= int(labels.min()) <= int(labels.max()) <= WALL:
        return array("H", labels.astype("uint16").tobytes())
    raise _out_of_range(next(label for label in map(int, labels) if not 0 <= label <= WALL))


def _out_of_range(label: int) -> BoardError:
    return BoardError(
        f"label {label} is out of range: 0 is a blank, tiles go to {c.ANY - 1}, and a wall is taquin.WALL"
    )
