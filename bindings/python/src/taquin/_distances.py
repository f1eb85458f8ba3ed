"""The exact distances of many boards."""

import contextlib
import ctypes
import threading
import time
from array import array
from collections.abc import Callable, Iterable

from ._abi import BoardError, c
from ._arguments import thread_count
from ._boards import Array, BoardLike, Boards, Entry, from_numbers
from ._clock import LONGEST_SLICE, Clock, together
from ._context import Context
from ._rules import Keywords, Rules, Unpack, blaming, check, puzzle_of

Batch = str | Iterable[BoardLike] | Array
Progress = Callable[[int, int], object] | None

# For each board. After so long, all are checked: that adds little, and a bad one cannot spoil hours of work.
_SECONDS_BEFORE_CHECK = 4e-4

# A context is shown so many of the boards to come, from which it knows what tables will pay.
_OUTLOOK = 1 << 16


def distances(
    boards: Batch,
    *,
    goals: Iterable[BoardLike] | None = None,
    threads: int | None = None,
    progress: Progress = None,
    **keywords: Unpack[Keywords],
) -> list[int]:
    """The length of a shortest solution of each board, or -1 for one that is unsolvable.

    The boards have one size. They are a list, an array whose first axis counts them, or one text. They share a goal,
    unless `goals` has one for each or their text has "BOARD -> GOAL". It takes as long as the proofs do, on every core
    unless `threads` says otherwise. One thread at a time calls `progress(done, total)`. See `solve` for the keywords.
    """
    rules, threads = Rules(**keywords), thread_count(threads)
    entries, joined, own = _read(boards, goals, rules), Boards.empty((1, 1), 0), list[Boards | None]()
    try:
        for board, goal in entries:
            if not own:
                joined = board
            elif board.size == joined.size:
                joined.cells.extend(board.cells)
            else:
                raise BoardError("it is {}x{} but the first is {}x{}".format(*board.size, *joined.size))
            own.append(goal)
    except BoardError as error:
        raise BoardError(f"boards[{len(own)}]: {error}") from None

    def goal_of(index: int) -> Boards:
        with blaming(f"boards[{index}]"):
            return rules.goal_of(joined.copy(index), own[index])

    with_goals = range(len(own) if any(own) else 1)
    return _Labelling(rules, joined, list(map(goal_of, with_goals)), threads).run(progress) if joined.cells else []


def _read(boards: Batch, goals: Iterable[BoardLike] | None, rules: Rules) -> Iterable[Entry]:
    """The boards one by one, or all in one entry."""
    if isinstance(boards, set | frozenset | dict):
        raise TypeError(f"the boards must come in an order, not in a {type(boards).__name__}")
    if goals is not None:
        if isinstance(boards, str) or isinstance(goals, str) or not isinstance(boards, Iterable):
            raise TypeError("with goals, both the boards and the goals must be lists or arrays")
        if len(boards := list(boards)) != len(goals := list(goals)):
            raise ValueError(f"there are {len(boards)} boards but {len(goals)} goals")
        return (Rules(goal=goal, size=rules.size).problem(board) for board, goal in zip(boards, goals, strict=True))
    if isinstance(boards, str):
        return rules.text(boards)
    may_hold_text = getattr(getattr(boards, "dtype", None), "kind", None) in ("O", "T", "U")
    if not isinstance(boards, Iterable) or (hasattr(boards, "__array__") and not may_hold_text):
        return [(from_numbers(boards, rules.size, several=True), None)]
    # If this fails, they go a board at a time, so that the error says which it is.
    if (items := list(boards)) and set(map(type, items)) <= {list, tuple}:
        with contextlib.suppress(BoardError):
            return [(from_numbers(items, rules.size, several=True), None)]
    return map(rules.entry, items)


class _Labelling:
    """Gives each thread a context and a share of the boards. When one context starts a table, all stop to build it."""

    def __init__(self, rules: Rules, boards: Boards, goals: list[Boards], threads: int) -> None:
        self._rules, self._boards, self._goals, self._threads = rules, boards, goals, threads
        workers = min(threads, count := len(boards.cells) // boards.area)
        self._shares = [range(count * worker // workers, count * (worker + 1) // workers) for worker in range(workers)]
        # As a signed number, the library's NO_LENGTH is -1.
        self._lengths, self._lock = array("i", [0]) * count, threading.Lock()
        self._contexts: dict[int, Context] = {}
        # A context would take any stray tile for ANY.
        self._until_check = Clock(0 if c.ANY in goals[0].cells else _SECONDS_BEFORE_CHECK * count)

    def run(self, progress: Progress) -> list[int]:
        while any(self._shares):
            # The boards that each worker did in its last slice.
            self._paces = [0] * len(self._shares)
            together(self._threads, len(self._shares), lambda worker, clock: self._work(worker, clock, progress))
            for context in self._contexts.values():
                context.borrow()
                while context.info.building_length and context.step(Clock()) == c.PAUSED:
                    pass
        for context in self._contexts.values():
            context.__exit__()
        return self._lengths.tolist()

    def _work(self, worker: int, clock: Clock, progress: Progress) -> None:
        shares = self._shares
        while not clock.is_over():
            with self._lock:
                if not shares[worker]:
                    if len(largest := max(shares, key=len)) < 2:
                        return
                    # It takes half of what the owner's present slice should leave. An overlap only repeats some work.
                    kept = (len(largest) + self._paces[owner := shares.index(largest)] + 1) // 2
                    shares[owner], shares[worker] = largest[:kept], largest[kept:]
                share = shares[worker][: _OUTLOOK if len(self._goals) == 1 else 1]
            if not share:
                time.sleep(0.001)
                continue
            try:
                if self._until_check.is_over():
                    self._check()
                lengths = self._label(worker, share, clock)
            except BoardError:
                self._check()
                raise
            with self._lock:
                self._lengths[share[0] : share[0] + len(lengths)] = lengths
                shares[worker], self._paces[worker] = shares[worker][len(lengths) :], len(lengths)
                if lengths and progress:
                    progress(len(self._lengths) - sum(map(len, shares)), len(self._lengths))

    def _label(self, worker: int, share: range, clock: Clock) -> "array[int]":
        """The lengths of as many of these boards as a slice of work allows."""
        first, goal = self._boards.copy(share[0]), self._goals[share[0] % len(self._goals)]
        if (context := self._contexts.get(worker)) is None:
            context = self._contexts[worker] = Context(self._rules, first, goal, shortest_only=1, threads=self._threads)
        elif context.goal is not goal:
            context.start(first, goal)
        context.borrow()
        lengths, done = array("i", [0]) * len(share), ctypes.c_size_t()
        given = (*first.size, self._boards.pointer(share[0]), len(share), context.options, LONGEST_SLICE)
        if c.context_run_each(context, *given, ctypes.c_uint32.from_buffer(lengths), done) == c.GAVE_UP:
            raise ValueError(f"boards[{share[done.value]}]: its solutions are longer than the longest search")
        context.describe()
        if context.info.building_length:
            clock.allowed = 0
        return lengths[: done.value]

    def _check(self) -> None:
        self._until_check, goal = Clock(), self._goals[0]
        puzzle = None if goal.is_partial else puzzle_of(goal)
        for index in range(len(self._lengths) if len(self._goals) == 1 else 0):
            with blaming(f"boards[{index}]"):
                check(self._boards.copy(index), goal, puzzle)
