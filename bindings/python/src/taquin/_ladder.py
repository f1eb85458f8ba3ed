"""Moves each puzzle to larger and larger tables, each once searching has cost about as much as building it would.

So whatever boards are still to come, the time spent on tables is never much more than that spent on search.
"""

import os
import threading
from collections.abc import Callable

from . import _abi
from ._arguments import DEFAULT_MEMORY, Metric, metric_code, whole
from ._clock import Clock
from ._errors import TableError
from ._puzzle import Puzzle
from ._table import Build, Table

# Planning is not free, so it waits for so many nodes, and for one for each byte of the present table.
_FIRST_PLAN = 100_000

# A table that is due gets so many seconds for each one of search, so that no single call pays for all the earlier ones.
_BUILD_RATE = 8

# A step of a build may take this share of the whole, at so many seconds a node on a busy machine.
_BUILD_STEP = 0.04
_SLOW_PACE = 5e-8

# A small table proves any board of so many open cells. Larger boards need most of their time for shortening.
_SMALL_PUZZLE = 16

# The most seconds that a plan takes for a small puzzle. That grows with about the fourth power of the open cells.
_PLANNING = 0.004

_MOST_PUZZLES = 64


class Ladder:
    """A puzzle, its table so far, and the next one. Threads may share it."""

    def __init__(self, puzzle: Puzzle, metric: int, budget: int, table: Table | None = None) -> None:
        self.puzzle, self.metric, self.table = puzzle, metric, table
        self._budget = budget
        self._is_top = budget == 0
        self._searched = 0
        self._next: Build | None = None
        self._building = threading.Lock()
        scale = (puzzle.goal.area - puzzle.goal.cells.count(_abi.WALL)) / _SMALL_PUZZLE
        self._share_of_time = 1 / 2 if scale <= 1 else 1 / 8
        self._planning = _PLANNING * scale**4

    def held(self) -> int:
        upcoming = self._next
        return self._length() + (upcoming.held() if upcoming else 0)

    def credit(self, nodes: int) -> None:
        # A race loses a count, which only puts off a table.
        self._searched += nodes

    def is_due(self, ahead: int = 0) -> bool:
        """Whether the next table is worth building, for a caller that expects to search `ahead` more nodes."""
        upcoming = self._next
        due = upcoming.work if upcoming else max(_FIRST_PLAN, self._length())
        return not self._is_top and max(self._searched, ahead // 2) >= due

    def step(self, searched_for: float, clock: Clock) -> None:
        """After so many seconds of search, works on the next table if it is due and the clock can spare the time."""
        upcoming = self._next
        longest_call = self._planning + (upcoming.work * _BUILD_STEP * _SLOW_PACE if upcoming else 0)
        latest = min(clock.allowed * self._share_of_time, clock.allowed - 2 * longest_call)
        until = min(latest, clock.elapsed() + searched_for * _BUILD_RATE)

        def work(build: Build) -> Table | None:
            table = None
            while table is None and clock.elapsed() < until:
                table = build.run(clock.slice())
            return table

        if clock.elapsed() < latest:
            self._climb(0, work, patience=0)

    def climb(self, ahead: int, threads: int) -> None:
        """Plans the next table, or builds the whole of it, if that is due."""
        self._climb(ahead, lambda build: build.finish(threads), patience=-1)

    def _climb(self, ahead: int, work: Callable[[Build], Table | None], patience: float) -> None:
        if not self.is_due(ahead) or not self._building.acquire(timeout=patience):
            return
        try:
            if not self.is_due(ahead):
                return
            if self._next is None:
                options = _abi.BuilderOptions(metric=self.metric, budget=self._budget, ladder=1)
                options.current_length = self._length()
                self._next = Build(self.puzzle, options)
            elif table := work(self._next):
                self.table, self._next = table, None
            _trim(self._budget)
        except (TableError, MemoryError):
            self._is_top, self._next = True, None
        except BaseException:
            # Threads that were interrupted may still be at work on it.
            self._next = None
            raise
        finally:
            self._building.release()

    def _length(self) -> int:
        table = self.table
        return table.nbytes if table else 0


# The process's ladders. The last used comes last.
_ladders: dict[tuple[int, bytes, int, int], Ladder] = {}
_ladders_lock = threading.Lock()


def ladder_for(puzzle: Puzzle, metric: Metric, table: Table | None, memory: int) -> Ladder:
    """The ladder that a call's arguments ask for. With a table, it has no other."""
    code, budget = metric_code(metric), whole("memory", memory)
    if table is not None:
        if not isinstance(table, Table):
            raise TypeError(f"table must be a taquin.Table, such as Table.load(path) gives, not {table!r}")
        if (table._goal, table.metric) != (puzzle.goal, metric):
            raise TableError(f"the table is for another puzzle: goal={table.goal}, metric={table.metric!r}")
        return Ladder(puzzle, code, 0, table)
    key = (puzzle.goal.width, puzzle.goal.cells.tobytes(), code, budget)
    with _ladders_lock:
        ladder = _ladders[key] = _ladders.pop(key) if key in _ladders else Ladder(puzzle, code, budget)
        is_crowded = len(_ladders) > _MOST_PUZZLES
    if is_crowded:
        _trim(budget)
    return ladder


def _trim(budget: int) -> None:
    """Forgets the puzzles that were used longest ago, until all but the last hold no more than one table may."""
    with _ladders_lock:
        others = list(_ladders.items())[:-1]
        held = sum(ladder.held() for _, ladder in others)
        for key, ladder in others:
            if held > max(budget, DEFAULT_MEMORY) or len(_ladders) > _MOST_PUZZLES:
                held -= ladder.held()
                del _ladders[key]


def _after_fork() -> None:
    """The child keeps the tables, but has none of the threads that held a lock or were in the middle of a build."""
    global _ladders_lock
    _ladders_lock = threading.Lock()
    for ladder in _ladders.values():
        if ladder._building.locked():
            ladder._building, ladder._next = threading.Lock(), None


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_after_fork)
