"""Memory for the library's objects."""

import contextlib
import ctypes
import mmap
import sys
from collections.abc import Callable
from typing import Any

_HUGE_PAGE = 2 << 20

# The default mapping is shared: it gets no huge pages, and a forked child would write to its parent's.
_PRIVATE: dict[str, Any] = {} if sys.platform == "win32" else {"flags": mmap.MAP_PRIVATE}


class Memory:
    """Bytes that never move and cost nothing until they are touched. ctypes passes their address."""

    def __init__(self, length: int, *, huge: bool = True) -> None:
        alignment = _HUGE_PAGE if length >= _HUGE_PAGE else 1
        try:
            self._pages = mmap.mmap(-1, length + 2 * alignment, **_PRIVATE)
        except (OSError, OverflowError):
            raise MemoryError(f"not enough memory: {length:,} bytes are needed") from None
        first = ctypes.addressof(ctypes.c_char.from_buffer(self._pages))
        skipped = -first % alignment
        self._as_parameter_, self.length = ctypes.c_void_p(first + skipped), length
        self.view = memoryview(self._pages)[skipped : skipped + length]
        if huge and alignment > 1:
            self.ask_for_huge_pages()

    def ask_for_huge_pages(self) -> None:
        """They make scattered reads faster, and the first touch slower."""
        if sys.platform == "linux":
            with contextlib.suppress(OSError):
                self._pages.madvise(mmap.MADV_HUGEPAGE)


def memory_for(size: Callable[..., int], *arguments: object) -> Memory:
    """As much as a _size function asks for."""
    length = ctypes.c_size_t()
    size(*arguments, length)
    return Memory(length.value, huge=False)


class Handle:
    """An object of the library, which can be passed to its functions. It keeps alive all that it was made from."""

    def __init__(self, init: Callable[..., int], memory: Memory, *arguments: object) -> None:
        self._as_parameter_ = ctypes.c_void_p()
        self.memory, self._borrowed = memory, arguments
        init(memory, memory.length, *arguments, self._as_parameter_)
