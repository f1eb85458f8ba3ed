"""Memory for the library's small objects, for tables, and for lists of moves."""

import contextlib
import ctypes
import mmap
import struct
import sys
from array import array
from collections.abc import Callable, Iterable
from itertools import chain
from typing import Any

from ._abi import c
from ._arguments import Move

_HUGE_PAGE = 2 << 20

# The default mapping is shared: it gets no huge pages, and a forked child would write to its parent's.
_PRIVATE: dict[str, Any] = {} if sys.platform == "win32" else {"flags": mmap.MAP_PRIVATE}


class Memory:
    """Bytes that never move and cost nothing until they are touched. ctypes passes their address."""

    def __init__(self, length: int) -> None:
        alignment = _HUGE_PAGE if length >= _HUGE_PAGE else 1
        try:
            self._pages = mmap.mmap(-1, length + 2 * alignment, **_PRIVATE)
        except (OSError, OverflowError):
            raise MemoryError(f"not enough memory: {length:,} bytes are needed") from None
        first = ctypes.addressof(ctypes.c_char.from_buffer(self._pages))
        skipped = -first % alignment
        self._as_parameter_ = ctypes.c_void_p(first + skipped)
        self.length = length
        self.view = memoryview(self._pages)[skipped : skipped + length]

    def ask_for_huge_pages(self) -> None:
        """They make scattered reads faster, and the first touch slower."""
        if sys.platform == "linux" and self.length >= _HUGE_PAGE:
            with contextlib.suppress(OSError):
                self._pages.madvise(mmap.MADV_HUGEPAGE)


def memory_for(size: Callable[..., int], *arguments: object) -> Memory:
    """As much as a _size function asks for."""
    length = ctypes.c_size_t()
    size(*arguments, length)
    return Memory(length.value)


class Handle:
    """An object of the library, which can be passed to its functions. It keeps alive all that it was made from."""

    def __init__(self, init: Callable[..., int], memory: Memory, *arguments: object) -> None:
        self._as_parameter_ = ctypes.c_void_p()
        self._borrowed = (memory, *arguments)
        init(memory, memory.length, *arguments, self._as_parameter_)


def pack_moves(moves: Iterable[Move]) -> Any:  # noqa: ANN401
    """An array of taquin_move."""
    cells = array("H", chain.from_iterable(moves))
    return (c.move * (len(cells) // 2)).from_buffer(cells)


def unpack_moves(moves: Any, count: int) -> list[Move]:  # noqa: ANN401
    """The pairs in an array of taquin_move, or behind a pointer to one."""
    # A move is read as one number, so that millions of them share a few tuples.
    codes = array("I", ctypes.string_at(moves, count * ctypes.sizeof(c.move)))
    pairs = {code: struct.unpack("HH", struct.pack("I", code)) for code in set(codes)}
    return list(map(pairs.__getitem__, codes))
