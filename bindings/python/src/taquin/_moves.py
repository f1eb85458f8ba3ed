"""The user's moves: where they lead, what they solve, and their inverse."""

import ctypes
from collections.abc import Callable, Iterable
from typing import Literal

from ._abi import BoardError, MoveError, c
from ._arguments import METRICS, NOTATIONS, Metric, Move, code_of, whole
from ._boards import BoardLike, Boards, Rows
from ._memory import Handle, memory_for
from ._rules import Keywords, Rules, Unpack

Moves = str | Iterable[Move]
Notation = Literal["slide", "blank", "tile", "number"]


def play(board: BoardLike, moves: Moves, *, notation: Notation = "slide", **keywords: Unpack[Keywords]) -> Rows:
    """The board that moves lead to. They are (source, target) pairs, or text in `notation`, such as "8R 7R 4D"."""
    rules = Rules(**keywords)
    make_moves(end := rules.problem(board)[0], moves, notation, rules.metric)
    return end.rows()


def invert(board: BoardLike, moves: Moves, *, notation: Notation = "slide", **keywords: Unpack[Keywords]) -> list[Move]:
    """The moves that lead back to `board` from where these end, a tile at a time. The arguments are those of `play`."""
    rules = Rules(**keywords)
    made = make_moves(rules.problem(board)[0], moves, notation, rules.metric)
    return [(target, source) for source, target in reversed(made)]


def undo(moves: Moves, *, notation: Notation = "slide", **keywords: Unpack[Keywords]) -> Rows:
    """The board that moves solve. It needs `size`, or a whole board as `goal`. The arguments are those of `play`."""
    rules = Rules(**keywords)
    board, goal = rules.lone_problem()
    if goal.is_partial:
        raise BoardError("moves can only be taken back from a goal that names every tile")
    if isinstance(moves, str):
        _replay(board, moves, notation, rules.metric, c.replay_undo)
    else:
        for number, move in reversed(list(enumerate(moves, 1))):
            slide(board, move, rules.metric, f"move {number}", backwards=True)
    return board.rows()


def make_moves(board: Boards, moves: Moves, notation: Notation, metric: Metric) -> list[Move]:
    """Makes moves on the board, and lists them a tile at a time."""
    if not isinstance(moves, str):
        return [step for number, move in enumerate(moves, 1) for step in slide(board, move, metric, f"move {number}")]
    count = _replay(board.copy(), moves, notation, metric, c.replay_read)
    made = (c.move * count)()
    _replay(board, moves, notation, metric, c.replay_read_moves, made, count, ctypes.c_size_t())
    return [(move.source, move.target) for move in made]


def slide(board: Boards, move: Move, metric: Metric, name: str, *, backwards: bool = False) -> list[Move]:
    """Makes or takes back one move, and lists its steps. In the multi-tile metric, it may push a line of tiles."""
    try:
        source, target = cells = [whole("its cell", cell, 0, board.area - 1) for cell in move]
        source, target = (target, source) if backwards else cells
        stride = (1 if source // board.width == target // board.width else board.width) * (1 if source > target else -1)
        is_line = metric == "multi" and source != target and (source - target) % stride == 0
        steps = [(cell + stride, cell) for cell in range(target, source, stride)] if is_line else [(source, target)]
        for step in steps:
            c.board_play(*board.size, board.pointer(), *step)
    except (TypeError, ValueError) as error:
        raise (TypeError if isinstance(error, TypeError) else MoveError)(f"{name}, {move!r}: {error}") from None
    return steps


def _replay(board: Boards, text: str, notation: str, metric: Metric, read: Callable[..., int], *more: object) -> int:
    """Takes the board through a text with one of the replay's functions, and gives the tiles that slid."""
    options = c.replay_options(notation=code_of("notation", notation, NOTATIONS), metric=METRICS[metric])
    replay = Handle(c.replay_init, memory_for(c.replay_size, *board.size), *board.size, board.pointer(), options)
    try:
        read(replay, data := text.encode(errors="surrogatepass"), len(data), *more, c.fault())
    except ValueError as error:
        raise MoveError(str(error)) from None
    c.replay_board(replay, board.pointer(), board.area)
    c.replay_length(replay, c.METRIC_SINGLE, count := ctypes.c_uint64())
    return count.value
