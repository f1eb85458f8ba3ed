"""Hints for a player."""

import threading
from dataclasses import dataclass

from . import _abi
from ._abi import library
from ._arguments import DEFAULT_MEMORY, Metric, Size, whole
from ._boards import BoardLike, Boards, Rows
from ._clock import DEFAULT_TIME, Clock
from ._ladder import ladder_for
from ._puzzle import Rules
from ._search import Move, Search, Status
from ._table import Table


@dataclass(frozen=True, kw_only=True)
class Hint:
    """The moves left, and every best next move."""

    status: Status
    """One of "solved", "unsolvable", or "timeout" if the time ran out before the hint was complete."""
    length: int | None
    """The exact number of moves left, if that is known."""
    moves: list[Move]
    """The best next moves. After a timeout, some may be missing."""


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
        self._lock = threading.Lock()

    @property
    def board(self) -> Rows:
        """The board after the moves played."""
        with self._lock:
            return self._board().rows()

    def hint(self, *, time: float | None = DEFAULT_TIME) -> Hint:
        """Works for at most `time` seconds. After a timeout, the next call goes on from there."""
        clock = Clock(time)
        with self._lock:
            while (outcome := self._hinter.step(clock)) == _abi.PAUSED and not clock.is_over():
                if self._hinter.is_stale():
                    self._hinter = self._started(self._board())
            length, moves = self._hinter.report().length, self._hinter.moves()
        status: Status = "solved" if outcome == _abi.OK else "unsolvable" if outcome == _abi.UNSOLVABLE else "timeout"
        return Hint(status=status, length=None if length == _abi.NO_LENGTH else length, moves=moves)

    def play(self, move: Move) -> None:
        """Makes the player's move, (source, target). An illegal one raises ValueError and changes nothing."""
        source, target = (whole("a move's cell", cell, 0, self._ladder.puzzle.goal.area - 1) for cell in move)
        with self._lock:
            library.hinter_play(self._hinter, source, target)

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
