"""The exact distances of many boards."""

import ctypes
import threading
from array import array
from collections.abc import Iterable, Iterator

from . import _abi
from ._abi import library
from ._arguments import DEFAULT_MEMORY, Metric, Size, thread_count
from ._boards import Array, BoardLike, Boards
from ._clock import LONGEST_SLICE, Clock, together
from ._errors import BoardError
from ._ladder import Ladder, ladder_for
from ._puzzle import Rules, check_board
from ._search import Search
from ._table import Table

# For each board. After so long, all are checked: that adds little, and a bad one cannot spoil hours of work.
_SECONDS_BEFORE_CHECK = 1e-4


def distances(
    boards: str | Iterable[BoardLike] | Array,
    *,
    goal: BoardLike | None = None,
    metric: Metric = "single",
    table: Table | None = None,
    memory: int = DEFAULT_MEMORY,
    size: Size | None = None,
    threads: int | None = None,
) -> list[int]:
    """The length of a shortest solution of each board, or -1 for one that is unsolvable.

    The boards belong to one puzzle. They are a list, an array whose first axis counts them, or one text. It takes as
    long as the proofs do, on every core unless `threads` says otherwise. The other arguments are those of `solve`.
    """
    rules, threads = Rules(goal, size), thread_count(threads)
    batch = _read(boards, rules)
    if batch is None:
        return []
    try:
        puzzle = rules.puzzle_of(batch)
    except BoardError as error:
        raise BoardError(f"boards[0]: {error}") from None
    return _Labelling(batch, ladder_for(puzzle, metric, table, memory), threads).run()


def _read(boards: str | Iterable[BoardLike] | Array, rules: Rules) -> Boards | None:
    if isinstance(boards, str):
        return _join(rules.text(boards))
    may_hold_text = getattr(getattr(boards, "dtype", None), "kind", None) in ("O", "T", "U")
    if not isinstance(boards, Iterable) or (hasattr(boards, "__array__") and not may_hold_text):
        return rules.numbers(boards, several=True) or None
    if isinstance(boards, set | frozenset | dict):
        raise TypeError(f"the boards must come in an order, not in a {type(boards).__name__}")
    items = list(boards)
    if items and set(map(type, items)) <= {list, tuple}:
        try:
            return rules.numbers(items, several=True)
        except BoardError:
            pass  # A board at a time, the error says which it is.
    return _join(map(rules.board, items))


def _join(boards: Iterator[Boards]) -> Boards | None:
    joined = None
    try:
        for board in boards:
            if joined is None:
                joined = board
            elif board.size == joined.size:
                joined.cells.extend(board.cells)
            else:
                raise BoardError(f"it is {board.width}x{board.height} but the first is {joined.width}x{joined.height}")
    except BoardError as error:
        raise BoardError(f"boards[{len(joined) if joined else 0}]: {error}") from None
    return joined


class _Labelling:
    """Shares the boards between threads, which all stop to build a table when the rest of the work would repay it."""

    def __init__(self, boards: Boards, ladder: Ladder, threads: int) -> None:
        self._boards, self._ladder, self._threads = boards, ladder, threads
        # As a signed number, the library's NO_LENGTH is -1.
        self._lengths = array("i", [0]) * len(boards)
        self._changed = threading.Condition()
        self._waiting = [range(len(boards))]
        self._left = len(boards)
        # What has been done with the present table.
        self._nodes = self._done = 0
        self._until_check: Clock | None = Clock(_SECONDS_BEFORE_CHECK * len(boards))

    def run(self) -> list[int]:
        while self._left:
            table = self._ladder.table
            together(min(self._threads, self._left), self._work)
            while self._left and self._ladder.table is table and self._ladder.is_due(self._ahead()):
                self._ladder.climb(self._ahead(), self._threads)
            if self._ladder.table is not table:
                self._nodes = self._done = 0
        return self._lengths.tolist()

    def _ahead(self) -> int:
        """About the nodes that the other boards will take."""
        return self._nodes * (self._left - 1) // (self._done + self._threads)

    def _work(self, clock: Clock) -> None:
        solver, wanted = Search("solver", self._ladder, shortest_only=1), 1
        while self._left and not self._should_stop(solver, clock):
            taken = self._take(wanted)
            done = self._label(solver, taken) if taken else 0
            hard, rest = taken[done : done + 1], taken[done + 1 :]
            if taken:
                self._settle(done, rest)
            if hard:
                self._settle(*((1, range(0)) if self._finish(solver, hard[0], clock) else (0, hard)))
            # A thread takes about a slice of work at a time.
            wanted = max(done if hard else 2 * done, 1)

    def _should_stop(self, solver: Search, clock: Clock) -> bool:
        if (until_check := self._until_check) and until_check.is_over():
            self._until_check = None
            self._check(range(len(self._boards)))
        return clock.is_over() or solver.is_stale() or (self._nodes > 0 and self._ladder.is_due(self._ahead()))

    def _take(self, count: int) -> range:
        """Up to so many boards. If other threads have them all, it waits a moment for some to come back."""
        with self._changed:
            self._changed.wait_for(lambda: self._waiting or not self._left, timeout=0.02)
            indexes = self._waiting.pop() if self._waiting else range(0)
            if len(indexes) > count:
                self._waiting.append(indexes[count:])
            return indexes[:count]

    def _settle(self, done: int, undone: range) -> None:
        with self._changed:
            self._left, self._done = self._left - done, self._done + done
            if undone:
                self._waiting.append(undone)
            self._changed.notify_all()

    def _label(self, solver: Search, indexes: range) -> int:
        """Labels these boards for a slice of work, and gives how many it did. The solver has started the next."""
        boards, done = self._boards.pointer(indexes[0]), ctypes.c_size_t()
        lengths = ctypes.c_uint32.from_buffer(self._lengths, indexes[0] * self._lengths.itemsize)
        try:
            library.solver_run_each(solver, boards, self._boards.area, len(indexes), LONGEST_SLICE, lengths, done)
        except BoardError:
            self._check(indexes[done.value :])
            raise
        nodes = solver.report().nodes
        self._ladder.credit(nodes)
        self._nodes += nodes
        return done.value

    def _finish(self, solver: Search, index: int, clock: Clock) -> bool:
        """Labels the board that the solver has started, unless the work must stop first."""
        outcome = _abi.PAUSED
        while outcome == _abi.PAUSED:
            if self._should_stop(solver, clock):
                return False
            outcome, nodes = solver.run(LONGEST_SLICE)
            self._nodes += nodes
        if outcome not in (_abi.OK, _abi.UNSOLVABLE):
            raise ValueError(f"boards[{index}]: its solutions are longer than the longest search")
        self._lengths[index] = solver.report().length if outcome == _abi.OK else -1
        return True

    def _check(self, indexes: range) -> None:
        for index in indexes:
            try:
                check_board(self._boards, self._ladder.puzzle, index)
            except BoardError as error:
                raise BoardError(f"boards[{index}]: {error}") from None
