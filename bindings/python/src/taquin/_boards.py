"""Boards as the library takes them, from lists and arrays."""

import ctypes
import math
from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any, Protocol

from ._abi import MAX_SIDE, WALL
from ._arguments import Size, is_whole
from ._errors import BoardError


class Array(Protocol):
    """A numpy array, or anything that converts to one."""

    def __array__(self) -> object: ...


BoardLike = str | Sequence[int] | Sequence[Sequence[int] | Array] | Array
Rows = list[list[int]]


@dataclass(frozen=True)
class Boards:
    """Boards of one size, with their cells end to end. Where a function wants a board, it takes the first."""

    width: int
    height: int
    cells: "array[int]"

    @classmethod
    def empty(cls, width: int, height: int) -> "Boards":
        return cls(width, height, array("H", [0]) * (width * height))

    @property
    def size(self) -> Size:
        return self.width, self.height

    @property
    def area(self) -> int:
        return self.width * self.height

    def __len__(self) -> int:
        return len(self.cells) // self.area

    def pointer(self, index: int = 0) -> ctypes.c_uint16:
        """A board's first cell, which ctypes passes by address."""
        return ctypes.c_uint16.from_buffer(self.cells, index * self.area * self.cells.itemsize)

    def rows(self) -> Rows:
        return [self.cells[start : start + self.width].tolist() for start in range(0, self.area, self.width)]


def from_numbers(value: object, size: Size | None, *, several: bool = False) -> Boards:
    """Reads a board, or a list of them if `several`. A board is a list of rows, or is flat."""
    shape, cells = _flatten(value)
    shape = shape[1:] if several else shape
    if len(shape) not in (1, 2):
        wanted = "the boards must be a list of boards" if several else "a board must be a list of rows or of labels"
        raise BoardError(f"{wanted}, but this has {len(shape) + several} dimensions")
    area = math.prod(shape)
    side = math.isqrt(area)
    if area == 0:
        raise BoardError("the board is empty")
    if len(shape) == 2:
        width, height = shape[1], shape[0]
        if size is None and 1 in shape and side > 1 and side * side == area:
            raise BoardError(
                f"this may be a {width}x{height} board or a flat {side}x{side} one; "
                f"pass size=({width}, {height}), or flatten it"
            )
    elif size is None and side * side != area:
        raise BoardError(f"{area} cells do not make a square; pass rows, or size=(width, height)")
    else:
        width, height = size or (side, side)
    if width * height != area:
        raise BoardError(f"a {width}x{height} board cannot have {area} cells")
    if size not in (None, (width, height)):
        raise BoardError(f"the board is {width}x{height}, but size or goal says {'x'.join(map(str, size))}")
    if max(width, height) > MAX_SIDE:
        raise BoardError(f"the board is {width}x{height}, but each side must be 1 to {MAX_SIDE}")
    return Boards(width, height, cells)


def _is_list(kind: type) -> bool:
    is_text = issubclass(kind, str | bytes | bytearray)
    return not is_text and (issubclass(kind, Sequence) or (hasattr(kind, "__array__") and hasattr(kind, "__len__")))


def _flatten(value: Any) -> tuple[tuple[int, ...], "array[int]"]:  # noqa: ANN401
    if not _is_list(type(value)):
        raise TypeError(f"a board must be a string, a list or an array, not {type(value).__name__}")
    if not isinstance(value, Sequence):
        return _flatten_array(value)
    # It goes a level at a time, so that a million boards need no Python loop.
    shape, items = [len(value)], value
    while (kinds := set(map(type, items))) and all(map(_is_list, kinds)):
        lengths = set(map(len, items))
        if len(lengths) > 1:
            raise BoardError(f"the lists differ in length: one has {min(lengths)} items and another {max(lengths)}")
        if len(shape) == 3:
            raise BoardError("the lists are nested more than 3 deep")
        shape.append(lengths.pop())
        items = list(chain.from_iterable(items))
    if not all(map(is_whole, kinds)):
        stray = next(item for item in items if not is_whole(type(item)))
        raise BoardError(f"a label must be an integer, not {stray!r}")
    try:
        return tuple(shape), array("H", items)
    except OverflowError:
        raise _out_of_range(min(items), max(items)) from None


def _flatten_array(value: Array) -> tuple[tuple[int, ...], "array[int]"]:
    import numpy

    if numpy.ma.is_masked(value):
        raise BoardError("the array has masked cells; fill them with 0 for a blank or taquin.WALL for a wall")
    labels = numpy.asarray(value)
    if labels.dtype.kind not in "iu":
        raise BoardError(f"labels must be integers, but the array has {labels.dtype}")
    if labels.size and not 0 <= int(labels.min()) <= int(labels.max()) <= WALL:
        raise _out_of_range(int(labels.min()), int(labels.max()))
    return labels.shape, array("H", labels.astype(numpy.uint16).tobytes())


def _out_of_range(least: int, most: int) -> BoardError:
    stray = least if least < 0 else most
    return BoardError(f"label {stray} is out of range: 0 is a blank, tiles go to {WALL - 1}, and a wall is taquin.WALL")
