"""When work must stop: at a deadline, or because another thread has failed."""

import contextlib
import math
import numbers
import threading
from collections import deque
from collections.abc import Callable
from time import perf_counter

DEFAULT_TIME = 10.0

# Ctrl-C is seen between two calls of the library, and so many nodes take about 10 ms.
LONGEST_SLICE = 1 << 19


class Clock:
    def __init__(self, seconds: float | None = None) -> None:
        if seconds is not None and (isinstance(seconds, bool) or not isinstance(seconds, numbers.Real)):
            raise TypeError(f"time must be a number of seconds or None, not {seconds!r}")
        self.allowed = math.inf if seconds is None else float(seconds)
        if not self.allowed >= 0:
            raise ValueError(f"time must be at least 0 seconds, not {seconds}")
        self._start = perf_counter()

    def elapsed(self) -> float:
        return perf_counter() - self._start

    def is_over(self) -> bool:
        return self.elapsed() >= self.allowed

    def slice(self) -> int:
        """The nodes to search before the next look at the clock: a few hundredths of the time that is left."""
        return int(max(1024, min((self.allowed - self.elapsed()) * 1e6, LONGEST_SLICE)))


def together(threads: int, count: int, work: Callable[[int, Clock], object]) -> None:
    """Calls `work` with each index below `count`, on so many threads, this one included.

    Their clock runs out at Ctrl-C, or when one of them fails. concurrent.futures would not do, since it refuses work
    once the main thread has ended.
    """
    clock, waiting, errors = Clock(), deque([*range(count), *[-1] * threads]), []

    def work_through() -> None:
        try:
            while not clock.is_over() and (index := waiting.popleft()) >= 0:
                work(index, clock)
        except BaseException as error:
            clock.allowed = 0
            errors.append(error)

    others = [threading.Thread(target=work_through, name="taquin") for _ in range(min(threads, count) - 1)]
    try:
        # If no more threads can be had, those that there are do all the work.
        with contextlib.suppress(RuntimeError):
            for other in others:
                other.start()
        work_through()
        for other in filter(threading.Thread.is_alive, others):
            other.join()
    finally:
        clock.allowed = 0
    if errors:
        raise errors[0]
