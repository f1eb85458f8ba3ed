"""Hints for a player."""

import threading
from dataclasses import dataclass, replace

from . import _abi
from ._abi import library
from ._arguments import DEFAULT_MEMORY, Metric, Size, whole
from ._boards import BoardLike, Boards, Rows
from ._clock import DEFAULT_TIME, Clock
from ._ladder import ladder_for
from ._puzzle import Rules
from ._search import Move, Search
from ._solve import Answer, Solving, first_move
from ._table import Table


@dataclass(frozen=True, kw_only=True)
class Hint(Answer):
    """An answer whose `length` is the moves left, and whose `moves` are the best next ones."""

    complete: bool
    """Whether they are all there. If not, `moves` has those known so far, or else the start of the best solution."""


class Hinter:
    """Follows a game, and keeps what it knows from one hint to the next. The arguments are those of `solve`."""

    def __init__(
        self,
        board: BoardLike,
        *,
        goal: BoardLike | None = None,
        metric: Metric = "single",
        table: Table | None = None,
        memory: int = DEFAULT_MEMORY,
        size: Size | None = None,
    ) -> None:
        rules = Rules(goal, size)
        start = rules.board(board)
        self._ladder = ladder_for(rules.puzzle_of(start), metric, table, memory)
        self._hinter = self._started(start)
        # It keeps the best solution known, so that unproved hints lead to the goal where fresh ones could circle.
        self._solving = Solving(start, self._ladder)
        # Whether the last hint was complete, so that the next is likely to be within reach.
        self._is_on_track = False
        self._lock = threading.Lock()

    @property
    def board(self) -> Rows:
        """The board after the moves played."""
        with self._lock:
            return self._board().rows()

    @property
    def goal(self) -> Rows:
        """The board that ends the game."""
        return self._ladder.puzzle.goal.rows()

    def hint(self, *, time: float | None = DEFAULT_TIME) -> Hint:
        """Works for at most `time` seconds. If the hint is not complete by then, the next call goes on from there."""
        clock = Clock(time)
        with self._lock:
            nodes = self._judge(Clock(clock.allowed / 2)) if self._is_on_track else 0
            if self._is_on_track:
                length = self._hinter.report().length
                answer = Answer(status="solved", length=length, optimal=True, lower_bound=length, moves=[], nodes=0)
            else:
                answer = self._solving.run(clock)
                nodes += self._judge(clock) if answer.optimal else 0
            moves = answer.moves and [first_move(answer.moves, self._ladder.metric)[0]]
            if answer.optimal:
                moves = self._hinter.moves() or moves
            is_complete = self._is_on_track or answer.length == 0 or answer.status == "unsolvable"
        return Hint(**vars(replace(answer, moves=moves, nodes=answer.nodes + nodes)), complete=is_complete)

    def play(self, move: Move) -> None:
        """Makes the player's move, (source, target). An illegal one raises ValueError and changes nothing."""
        source, target = (whole("a move's cell", cell, 0, self._ladder.puzzle.goal.area - 1) for cell in move)
        with self._lock:
            library.hinter_play(self._hinter, source, target)
            self._solving = self._solving.after((source, target), self._board())

    def _judge(self, clock: Clock) -> int:
        """Looks for every best move, notes whether it found them all, and gives the nodes that it took."""
        nodes = -self._hinter.report().nodes
        while (outcome := self._hinter.step(clock)) == _abi.PAUSED and not clock.is_over():
            if self._hinter.is_stale():
                nodes += self._hinter.report().nodes
                self._hinter = self._started(self._board())
        self._is_on_track = outcome == _abi.OK
        return int(nodes + self._hinter.report().nodes)

    def _started(self, board: Boards) -> Search:
        hinter = Search("hinter", self._ladder)
        library.hinter_start(hinter, board.pointer(), board.area)
        return hinter

    def _board(self) -> Boards:
        board = Boards.empty(*self._ladder.puzzle.goal.size)
        library.hinter_board(self._hinter, board.pointer(), board.area)
        return board


def hint(
    board: BoardLike,
    *,
    goal: BoardLike | None = None,
    metric: Metric = "single",
    time: float | None = DEFAULT_TIME,
    table: Table | None = None,
    memory: int = DEFAULT_MEMORY,
    size: Size | None = None,
) -> Hint:
    """The moves left and every best next move. The arguments are those of `solve`. For a whole game, use `Hinter`."""
    return Hinter(board, goal=goal, metric=metric, table=table, memory=memory, size=size).hint(time=time)
