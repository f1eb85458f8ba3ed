"""When work must stop: at a deadline, or because another thread has failed."""

import math
import numbers
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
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


def together(threads: int, work: Callable[[Clock], None]) -> None:
    """Runs `work` on so many threads, this one included. Their clock runs out at Ctrl-C, or when one of them fails."""
    clock = Clock()

    def work_or_stop() -> None:
        try:
            work(clock)
        except BaseException:
            clock.allowed = 0
            raise

    with ThreadPoolExecutor(threads, "taquin") as pool:
        try:
            others = [pool.submit(work_or_stop) for _ in range(threads - 1)]
            work(clock)
            for other in others:
                other.result()
        finally:
            clock.allowed = 0
