"""Solves one board within its time."""

from dataclasses import dataclass

from . import _abi
from ._abi import library
from ._arguments import DEFAULT_MEMORY, Metric, Size, whole
from ._boards import BoardLike, Boards
from ._clock import DEFAULT_TIME, Clock
from ._ladder import Ladder, ladder_for
from ._puzzle import Rules
from ._search import Move, Search, Status
from ._table import Table

# No solution is longer.
_NO_LIMIT = _abi.NO_LENGTH - 1


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What `solve` found out about a board."""

    status: Status
    """One of "solved", "unsolvable", "over-limit", or "timeout" if the time ran out before any solution."""
    length: int | None
    """The solution's length in the metric, if there is one."""
    optimal: bool
    """Whether the solution is proved shortest."""
    lower_bound: int | None
    """No solution is shorter. It is None for an unsolvable board."""
    moves: list[Move] | None
    """Each tile's cell before and after it slides, counted row by row from 0. It is None without a solution."""
    nodes: int
    """The nodes generated, without the work on tables."""


def solve(
    board: BoardLike,
    *,
    goal: BoardLike | None = None,
    metric: Metric = "single",
    time: float | None = DEFAULT_TIME,
    limit: int | None = None,
    table: Table | None = None,
    memory: int = DEFAULT_MEMORY,
    size: Size | None = None,
) -> Answer:
    """Finds a shortest solution, or the best one that `time` allows.

    Args:
        board: Rows, a flat list, an array or text. 0 is a blank, and `WALL` a wall.
        goal: A board, or "blank-last", "blank-first", "blank-ends" or "snail". The default is the command's.
        metric: With "multi", a line of tiles that slides together is one move.
        time: The most seconds, any building of tables included. None is no limit.
        limit: Longer solutions are not looked for.
        table: The table to use. Without one, tables are built as they pay off, and kept for later calls.
        memory: The most bytes of such a table. With 0, none is built.
        size: (width, height), for a flat board that is not square.
    """
    clock, rules = Clock(time), Rules(goal, size)
    start = rules.board(board)
    most = _NO_LIMIT if limit is None else min(whole("limit", limit), _NO_LIMIT)
    return Solving(start, ladder_for(rules.puzzle_of(start), metric, table, memory), most).run(clock)


class Solving:
    """What is known about a board. It outlives a solver, which is replaced for a better table or more capacity."""

    def __init__(self, board: Boards, ladder: Ladder, limit: int = _NO_LIMIT) -> None:
        self._board, self._ladder, self._limit = board, ladder, limit
        self._solver: Search | None = None
        self._capacity = self._lower_bound = self._nodes = 0
        self._length = _abi.NO_LENGTH
        self._moves: list[Move] | None = None

    def after(self, move: Move, board: Boards) -> "Solving":
        """What is still known once a move has made `board`."""
        later = Solving(board, self._ladder)
        later._lower_bound = max(self._lower_bound - 1, 0)
        if self._moves:
            first, tiles = first_move(self._moves, self._ladder.metric)
            if first == move:
                later._length, later._moves = self._length - 1, self._moves[tiles:]
        return later

    def run(self, clock: Clock) -> Answer:
        """Goes on from where the last run stopped."""
        self._nodes, outcome = 0, _abi.PAUSED
        while outcome == _abi.PAUSED and not self._is_settled():
            outcome = self._attempt(clock)
            if clock.is_over():
                break
        status: Status = "over-limit" if self._lower_bound > self._limit else "timeout"
        if self._moves is not None:
            status = "solved"
        elif outcome == _abi.UNSOLVABLE:
            status = "unsolvable"
        return Answer(
            status=status,
            length=self._length if status == "solved" else None,
            optimal=self._length == self._lower_bound,
            lower_bound=None if status == "unsolvable" else self._lower_bound,
            moves=self._moves,
            nodes=self._nodes,
        )

    def _is_settled(self) -> bool:
        return self._lower_bound >= min(self._length, self._limit + 1)

    def _new_solver(self) -> Search:
        # To the library, a limit of 0 is none.
        move_limit = 0 if self._limit == _NO_LIMIT else max(self._limit, 1)
        solver = Search("solver", self._ladder, move_limit=move_limit, capacity=self._capacity)
        library.solver_start(solver, self._board.pointer(), self._board.area)
        library.solver_raise_lower_bound(solver, self._lower_bound)
        return solver

    def _attempt(self, clock: Clock) -> int:
        """Runs one solver until there is an outcome, the time is up, or another solver would do better."""
        solver, self._solver = self._solver or self._new_solver(), None
        before = solver.report().nodes
        while True:
            try:
                outcome = solver.step(clock)
            except MemoryError:
                # Walls have made a solution longer than usual.
                outcome, needed = _abi.PAUSED, solver.report().needed_capacity
                self._capacity = whole("a solution's length", needed + needed // 4, 1, _abi.NO_LENGTH)
            report = solver.report()
            self._lower_bound = max(self._lower_bound, report.lower_bound)
            is_outgrown = solver.is_stale() or report.needed_capacity
            if outcome != _abi.PAUSED or is_outgrown or self._is_settled() or clock.is_over():
                break
        self._nodes += report.nodes - before
        if report.length < self._length and report.length <= self._limit:
            self._length, self._moves = report.length, solver.moves()
        if outcome == _abi.PAUSED and not is_outgrown and not self._is_settled():
            self._solver = solver
        return outcome


def first_move(moves: list[Move], metric: int) -> tuple[Move, int]:
    """A solution's first move in the metric, and the number of tiles that it slides."""
    (source, target), tiles = moves[0], 1
    stride = source - target
    while metric == _abi.METRIC_MULTI and moves[tiles : tiles + 1] == [(source + stride, source)]:
        source, tiles = source + stride, tiles + 1
    return (source, target), tiles
