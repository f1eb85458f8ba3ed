"""Hints for a player."""

import threading
from dataclasses import dataclass, replace

from ._abi import c
from ._arguments import Move
from ._boards import BoardLike, Rows
from ._clock import DEFAULT_TIME, Clock
from ._context import Context
from ._moves import slide
from ._rules import Keywords, Rules, Unpack
from ._solve import Answer, answer_of


@dataclass(frozen=True, kw_only=True)
class Hint(Answer):
    """An answer whose `length` is the moves left, and whose `moves` are the best next ones."""

    complete: bool
    """Whether they are all there. If not, `moves` has those known so far, or else the start of the best solution."""


class Hinter:
    """Follows a game, and keeps what it knows from one hint to the next. The arguments are those of `solve`."""

    def __init__(self, board: BoardLike, **keywords: Unpack[Keywords]) -> None:
        self._rules, self._lock = Rules(**keywords), threading.Lock()
        self._board, self._goal = self._rules.problem(board)
        self._context = Context(self._rules, self._board, self._goal)
        # The start of the best solution, and the best moves that are listed so far.
        self._first: list[Move] = []
        self._best: list[Move] = []
        self._is_proved = False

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
        clock, context, move = Clock(time), self._context, c.move()
        with self._lock:
            before, outcome = context.report().nodes, c.OK
            if not self._is_proved:
                outcome = context.run(clock)
                self._follow()
            # If Ctrl-C comes in between, the list starts again.
            is_proved, self._is_proved = self._is_proved, False
            while is_proved and outcome == c.OK:
                outcome = context.run(clock, lambda _, nodes: c.context_next_best_move(context, nodes, move))
                self._best += [(move.source, move.target)] * (outcome == c.OK)
            self._is_proved = is_proved
            answer = answer_of(context, outcome, moves=list(self._best or self._first))
        is_complete = outcome in (c.END, c.UNSOLVABLE)
        return Hint(**vars(replace(answer, nodes=answer.nodes - before)), complete=is_complete)

    def play(self, move: Move) -> None:
        """Makes the player's move, (source, target). An illegal one raises MoveError and changes nothing."""
        with self._lock:
            slide(board := self._board.copy(), move, self._rules.metric, "the move")
            self._board, self._is_proved = board, False
            self._follow()

    def _follow(self) -> None:
        context, board, move = self._context, self._board, c.move()
        outcome = c.context_hint(context, *board.size, board.pointer(), context.options, 0, move)
        self._first, report = [(move.source, move.target)] * (outcome == c.OK), context.report()
        self._best, self._is_proved = [], report.length == report.lower_bound


def hint(board: BoardLike, *, time: float | None = DEFAULT_TIME, **keywords: Unpack[Keywords]) -> Hint:
    """The moves left and every best next move. The arguments are those of `solve`. For a whole game, use `Hinter`."""
    hinter = Hinter(board, **keywords)
    with hinter._context:
        return hinter.hint(time=time)
