"""Hints for a player."""

import threading
from dataclasses import dataclass

from ._abi import c
from ._arguments import DEFAULT_TIME, Metric, Move, seconds_of
from ._boards import BoardLike, Rows
from ._host import Host
from ._keywords import Keywords, Settings, Unpack
from ._replay import replay
from ._solve import Answer, answer_of


@dataclass(frozen=True, kw_only=True)
class Hint(Answer):
    """An answer whose `length` is the moves left, and whose `moves` are the best next ones.

    Stored pickles name this class, so it keeps its name and its place.
    """

    complete: bool
    """Whether they are all there. If not, `moves` has those known so far, or else the start of the best solution."""


class Hinter:
    """Follows one game, and keeps what it knows from one hint to the next. The arguments are those of `solve`."""

    def __init__(self, board: BoardLike, **keywords: Unpack[Keywords]) -> None:
        self._settings = Settings(**keywords)
        self._board, self._goal = self._settings.problem(board)
        self._lock = threading.Lock()
        self._host = self._settings.host()
        self._host.start(self._board, self._goal)

    @property
    def board(self) -> Rows:
        """The board after the moves played."""
        return self._board.rows()

    @property
    def goal(self) -> Rows:
        """The board that ends the game, with `ANY` where it is partial."""
        return self._goal.rows()

    def hint(self, *, time: float | None = DEFAULT_TIME) -> Hint:
        """Works for at most `time` seconds. If the hint is not complete by then, the next call goes on from there."""
        seconds = seconds_of(time)
        with self._lock:
            return _ask_hint(self._host, seconds)

    def play(self, move: Move) -> None:
        """Makes the player's move, (source, target). An illegal one raises MoveError and changes nothing."""
        self._make(move, self._settings.metric)

    def push(self, move: Move) -> None:
        """`play` for a tap, in either metric: every tile from the source up to the blank on the target slides."""
        self._make(move, "multi")

    def _make(self, move: Move, metric: Metric) -> None:
        with self._lock:
            self._board = replay(self._board, [move], "slide", metric).all_legal().end
            self._host.start(self._board, self._goal, follow=True)


def hint(board: BoardLike, *, time: float | None = DEFAULT_TIME, **keywords: Unpack[Keywords]) -> Hint:
    """The moves left and every best next move. The arguments are those of `solve`. For a whole game, use `Hinter`."""
    settings = Settings(**keywords)
    seconds = seconds_of(time)
    start, goal = settings.problem(board)
    with settings.host() as host:
        host.start(start, goal)
        return _ask_hint(host, seconds)


def _ask_hint(host: Host, seconds: float) -> Hint:
    outcome, found = host.ask(c.ASK_BEST_MOVES, seconds)
    return Hint(**vars(answer_of(host, outcome, found)), complete=outcome != c.GAVE_UP)
