"""Memory for the library's objects."""

import contextlib
import ctypes
import mmap
import sys
from collections.abc import Callable

_HUGE_PAGE = 2 << 20


class Memory:
    """Bytes that never move and cost nothing until they are touched, in huge pages where the system has them."""

    def __init__(self, length: int, *, huge: bool = True) -> None:
        alignment = _HUGE_PAGE if huge and length >= _HUGE_PAGE else 1
        try:
            pages = _map(length + 2 * alignment)
        except (OSError, OverflowError):
            raise MemoryError(f"not enough memory: {length:,} bytes are needed") from None
        if sys.platform == "linux" and alignment > 1:
            with contextlib.suppress(OSError):
                pages.madvise(mmap.MADV_HUGEPAGE)
        first = ctypes.addressof(ctypes.c_char.from_buffer(pages))
        skipped = -first % alignment
        self.address = first + skipped
        self.length = length
        self.view = memoryview(pages)[skipped : skipped + length]


def _map(length: int) -> mmap.mmap:
    if sys.platform == "win32":
        return mmap.mmap(-1, length)
    # The default mapping is shared: it gets no huge pages, and a forked child would write to its parent's.
    return mmap.mmap(-1, length, flags=mmap.MAP_PRIVATE)


def measure(size: Callable[..., int], *arguments: object) -> int:
    """What a _size function says."""
    length = ctypes.c_size_t()
    size(*arguments, length)
    return length.value


class Handle:
    """An object of the library, which can be passed to its functions. It keeps alive all that it was made from."""

    def __init__(self, init: Callable[..., int], memory: Memory, *arguments: object) -> None:
        self._as_parameter_ = ctypes.c_void_p()
        self._borrowed = (memory, arguments)
        init(memory.address, memory.length, *arguments, self._as_parameter_)
