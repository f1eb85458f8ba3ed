"""The exact distances and best moves of many boards."""

import contextlib
import ctypes
from array import array
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ._abi import BoardError, c
from ._boards import Array, BoardLike, Boards, Entry, from_numbers
from ._host import PAUSE_MILLISECONDS, Host
from ._keywords import Keywords, Settings, Unpack
from ._rules import Rules, blaming, check_board

Many = str | Iterable[BoardLike] | Array
Progress = Callable[[int, int], object] | None

# The host checks a board only when it comes to it. Once the boards have had this long each, all are checked here:
# that adds a few hundredths, and a bad one cannot spoil hours of work.
_MILLISECONDS_BEFORE_CHECK = 0.4


class BestMoves(NamedTuple):
    """Two numpy arrays, whose first axis counts the boards."""

    lengths: Any
    """As `distances` gives them."""
    moves: Any
    """For each board, a (source, target) row for each best move, in the order of `hint`, and then rows of -1."""


def distances(
    boards: Many,
    *,
    goals: Iterable[BoardLike] | None = None,
    pairs: bool = False,
    threads: int | None = None,
    progress: Progress = None,
    **keywords: Unpack[Keywords],
) -> list[int]:
    """The length of a shortest solution of each board, or -1 for one that is unsolvable.

    The boards have one size. They are a list, an array whose first axis counts them, or one text. They share a goal,
    unless `goals` has one for each, or their text has "BOARD -> GOAL", or `pairs` says that in their text each is
    followed by its goal. It takes as long as the proofs do, on every core unless `threads` says otherwise. The calling
    thread calls `progress(done, total)`. See `solve` for the keywords.
    """
    batch = _Batch(Settings(**keywords), boards, goals, pairs=pairs)
    return batch.solve(threads, progress).tolist()


def best_moves(
    boards: Many,
    *,
    goals: Iterable[BoardLike] | None = None,
    pairs: bool = False,
    threads: int | None = None,
    progress: Progress = None,
    **keywords: Unpack[Keywords],
) -> BestMoves:
    """`distances`, with every move that starts a shortest solution, as arrays. It needs numpy.

    `moves` has 4 rows for each blank, or width + height in the multi-tile metric.
    """
    import numpy

    settings = Settings(**keywords)
    batch = _Batch(settings, boards, goals, pairs=pairs)
    cells = numpy.array(batch.boards.cells).reshape(-1, batch.boards.area)
    blanks = int((cells == c.BLANK).sum(axis=1).max(initial=1))
    capacity = blanks * (sum(batch.boards.size) if settings.metric == "multi" else 4)
    best = numpy.zeros((len(cells), capacity, 2), numpy.uint16)
    lengths = batch.solve(threads, progress, best.ctypes.data_as(ctypes.POINTER(c.move)), capacity)
    moves = best.astype(numpy.int32)
    # The library fills the rest with moves from cell 0 to cell 0.
    moves[best[..., 0] == best[..., 1]] = -1
    return BestMoves(numpy.array(lengths, numpy.int32), moves)


class _Batch:
    """Boards end to end, with one goal or a goal for each."""

    def __init__(self, settings: Settings, boards: Many, goals: Iterable[BoardLike] | None, *, pairs: bool) -> None:
        self._settings = settings
        self.boards, own_goals = _join(_read(boards, goals, settings, pairs=pairs))
        self._goals = Boards.empty(self.boards.size, 0)
        for index in range(len(own_goals) if any(own_goals) else min(self.boards.count, 1)):
            with blaming(f"boards[{index}]"):
                self._goals.cells += settings.goal_of(self.boards.copy(index), own_goals[index]).cells

    def solve(self, threads: int | None, progress: Progress, best: object = None, capacity: int = 0) -> "array[int]":
        count = self.boards.count
        # As a signed number, the library's NO_LENGTH is -1.
        lengths = array("i", [0]) * count
        if count == 0:
            return lengths
        inputs = (*self.boards.size, self.boards.pointer(), count, self._goals.pointer(), self._goals.count)
        outputs = (ctypes.c_uint32.from_buffer(lengths), best, capacity)
        with self._settings.host(threads, shortest_only=True) as host:
            try:
                outcome = host.run(c.host_solve_each, *inputs, *outputs, on_pause=self._watcher(host, progress))
            except BoardError:
                self._check([host.describe().done])
                raise
            done = host.describe().done
        if outcome != c.OK:
            raise ValueError(f"boards[{done}]: its solutions are longer than the longest search")
        if progress:
            progress(count, count)
        return lengths

    def _watcher(self, host: Host, progress: Progress) -> Callable[[], None]:
        count = self.boards.count
        pauses_before_check = int(count * _MILLISECONDS_BEFORE_CHECK / PAUSE_MILLISECONDS)

        def on_pause() -> None:
            nonlocal pauses_before_check
            if pauses_before_check == 0 and self._goals.count == 1:
                self._check(range(count))
            pauses_before_check -= 1
            if progress:
                progress(host.describe().done, count)

        return on_pause

    def _check(self, indexes: Iterable[int]) -> None:
        for index in indexes:
            with blaming(f"boards[{index}]"):
                check_board(self.boards.copy(index), self._goals.copy(index % self._goals.count))


def _read(boards: Many, goals: Iterable[BoardLike] | None, rules: Rules, *, pairs: bool) -> Iterable[Entry]:
    """The boards one by one, or all in one entry."""
    if isinstance(boards, set | frozenset | dict):
        raise TypeError(f"the boards must come in an order, not in a {type(boards).__name__}")
    if pairs and not isinstance(boards, str):
        raise TypeError("pairs is for boards in one text; for others, pass goals")
    if goals is not None:
        if isinstance(boards, str) or isinstance(goals, str) or not isinstance(boards, Iterable):
            raise TypeError("with goals, both the boards and the goals must be lists or arrays")
        if len(boards := list(boards)) != len(goals := list(goals)):
            raise ValueError(f"there are {len(boards)} boards but {len(goals)} goals")
        return (
            Rules(goal=goal, size=rules.size, ignore_unused=rules.ignore_unused).problem(board)
            for board, goal in zip(boards, goals, strict=True)
        )
    if isinstance(boards, str):
        return rules.text(boards, pairs=pairs)
    may_hold_text = getattr(getattr(boards, "dtype", None), "kind", None) in ("O", "T", "U")
    if not isinstance(boards, Iterable) or (hasattr(boards, "__array__") and not may_hold_text):
        return [(from_numbers(boards, rules.size, several=True), None)]
    # If this fails, they go a board at a time, so that the error says which it is.
    if (items := list(boards)) and set(map(type, items)) <= {list, tuple}:
        with contextlib.suppress(BoardError):
            return [(from_numbers(items, rules.size, several=True), None)]
    return map(rules.entry, items)


def _join(entries: Iterable[Entry]) -> tuple[Boards, list[Boards | None]]:
    """All the boards, and each entry's own goal."""
    joined = Boards.empty((1, 1), 0)
    own_goals: list[Boards | None] = []
    try:
        for board, goal in entries:
            if not own_goals:
                joined = board
            elif board.size == joined.size:
                joined.cells.extend(board.cells)
            else:
                raise BoardError("it is {}x{} but the first is {}x{}".format(*board.size, *joined.size))
            own_goals.append(goal)
    except BoardError as error:
        raise BoardError(f"boards[{len(own_goals)}]: {error}") from None
    return joined, own_goals
