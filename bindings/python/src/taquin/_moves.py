"""The user's moves: where they lead, what they solve, their inverse and their text."""

from ._abi import BoardError
from ._arguments import Move
from ._boards import BoardLike, Rows
from ._keywords import Keywords, Settings, Unpack
from ._replay import Moves, Notation, replay, write_steps


def play(board: BoardLike, moves: Moves, *, notation: Notation = "slide", **keywords: Unpack[Keywords]) -> Rows:
    """The board that moves lead to.

    They are (source, target) pairs; or text in `notation`, such as "8R 7R 4D"; or a list of such words, of letters or
    of tiles.
    """
    settings = Settings(**keywords)
    start, _ = settings.problem(board)
    return replay(start, moves, notation, settings.metric).all_legal().end.rows()


def push(board: BoardLike, move: Move, **keywords: Unpack[Keywords]) -> Rows:
    """The board after a tap, in either metric: every tile from the source up to the blank on the target slides."""
    start, _ = Settings(**keywords).problem(board)
    return replay(start, [move], "slide", "multi").all_legal().end.rows()


def invert(board: BoardLike, moves: Moves, *, notation: Notation = "slide", **keywords: Unpack[Keywords]) -> list[Move]:
    """The moves that lead back to `board` from where these end, a tile at a time. The arguments are those of `play`."""
    settings = Settings(**keywords)
    start, _ = settings.problem(board)
    steps = replay(start, moves, notation, settings.metric).all_legal().steps
    return [(target, source) for source, target in reversed(steps)]


def undo(moves: Moves, *, notation: Notation = "slide", **keywords: Unpack[Keywords]) -> Rows:
    """The board that moves solve. It needs `size`, or a whole board as `goal`. The arguments are those of `play`."""
    settings = Settings(**keywords)
    _, goal = settings.lone_problem()
    if goal.is_partial:
        raise BoardError("moves can only be taken back from a goal that names every tile")
    return replay(goal, moves, notation, settings.metric, backwards=True).all_legal().end.rows()


def format_moves(board: BoardLike, moves: Moves, *, notation: Notation = "slide", **keywords: Unpack[Keywords]) -> str:
    """The moves as text in `notation`, which reads back with the same keywords. The arguments are those of `play`."""
    settings = Settings(**keywords)
    start, _ = settings.problem(board)
    steps = replay(start, moves, notation, settings.metric).all_legal().steps
    return write_steps(start, steps, notation, settings.metric)
