"""Takes a board through the user's moves, in whatever form they come."""

import ctypes
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Any, Literal

from ._abi import MoveError, c, explain, locate
from ._arguments import METRICS, NOTATIONS, Metric, Move, is_whole, meaning_of, whole
from ._boards import Boards
from ._memory import Handle, memory_for, pack_moves, unpack_moves

Moves = str | Iterable[Move] | Iterable[str] | Iterable[int]
Notation = Literal["slide", "blank", "tile", "number"]

# How the library's faults start, after a line's number: the moves of a text are counted from 1.
_MOVE_NUMBER = re.compile(r"move (\d+)")


@dataclass
class Played:
    """How far some moves went."""

    end: Boards
    steps: list[Move]
    """The legal moves, a tile at a time. Moves that are taken back are not listed."""
    error: MoveError | None = None
    """What was wrong with the next move."""
    is_unreadable: bool = False
    """Whether that move was unreadable or ambiguous, and not illegal."""

    def all_legal(self) -> "Played":
        if self.error:
            raise self.error
        return self


def replay(board: Boards, moves: Moves, notation: Notation, metric: Metric, *, backwards: bool = False) -> Played:
    """Makes moves on a copy of the board, or takes them back from the last, until one fails."""
    options = _options(notation, metric)
    if isinstance(moves, str):
        return _replay_text(board, moves, options, backwards=backwards, is_list=False)
    if isinstance(moves, bytes | bytearray | set | frozenset | dict):
        raise TypeError(f"moves must be text or a list, not {type(moves).__name__}")
    items: list[Any] = list(moves)
    if items and all(issubclass(kind, str) or is_whole(kind) for kind in set(map(type, items))):
        # With a line for each item, a fault's line tells the item.
        text = ",\n".join(" ".join(str(item).split()) for item in items)
        return _replay_text(board, text, options, backwards=backwards, is_list=True)
    return _replay_pairs(board, items, metric, backwards=backwards)


def pushes_of(steps: list[Move], metric: Metric) -> list[Move]:
    """A move for each that the metric counts. A line of tiles goes from its farthest tile to the blank."""
    if metric == "single":
        return steps
    pushes: list[Move] = []
    for _, run in groupby(steps, key=lambda step: step[1] - step[0]):
        emptied = None
        for source, target in run:
            pushes.append((source, pushes.pop()[1] if target == emptied else target))
            emptied = source
    return pushes


def write_steps(board: Boards, steps: list[Move], notation: Notation, metric: Metric) -> str:
    """The text of legal moves."""
    text = ctypes.create_string_buffer(c.MOVE_TEXT_SIZE * (len(steps) + 1))
    writer = _new_replay(board, _options(notation, metric))
    c.replay_write(writer, pack_moves(steps), len(steps), ctypes.c_size_t(), text, len(text), ctypes.c_size_t())
    return text.value.decode()


def _options(notation: Notation, metric: Metric) -> Any:  # noqa: ANN401
    code = meaning_of("notation", notation, NOTATIONS)
    return c.replay_options(notation=code, metric=METRICS[metric])


def _new_replay(board: Boards, options: object) -> Handle:
    return Handle(c.replay_init, memory_for(c.replay_size, *board.size), *board.size, board.pointer(), options)


def _replay_text(board: Boards, text: str, options: object, *, backwards: bool, is_list: bool) -> Played:
    data = text.encode(errors="surrogatepass")
    reader = _new_replay(board, options)
    fault = c.fault()
    read = c.unchecked.replay_undo if backwards else c.unchecked.replay_read
    status = read(reader, data, len(data), fault)
    played = Played(board.copy(), [], is_unreadable=status == c.BAD_TEXT)
    c.replay_board(reader, played.end.pointer(), board.area)
    if not backwards:
        # A second reading lists the moves, now that their number is known. It stops where the first did.
        count = ctypes.c_uint64()
        c.replay_length(reader, c.METRIC_SINGLE, count)
        steps = (c.move * count.value)()
        reader = _new_replay(board, options)
        c.unchecked.replay_read_moves(reader, data, len(data), steps, len(steps), ctypes.c_size_t(), None)
        played.steps = unpack_moves(steps, len(steps))
    if status != c.OK:
        if is_list:
            played.error = MoveError(explain(fault), fault.line - 1, played.end.rows())
        else:
            number = _MOVE_NUMBER.search(fault.message.decode())
            played.error = MoveError(locate(fault), int(number[1]) - 1 if number else None, played.end.rows())
    return played


def _replay_pairs(board: Boards, moves: list[Move], metric: Metric, *, backwards: bool) -> Played:
    played = Played(board.copy(), [])
    make = c.board_push if metric == "multi" else c.board_play
    cells = played.end.pointer()
    for index in reversed(range(len(moves))) if backwards else range(len(moves)):
        try:
            source, target = (whole("its cell", cell, 0, board.area - 1) for cell in moves[index])
            if backwards:
                make(*board.size, cells, target, source)
            else:
                make(*board.size, cells, source, target)
                played.steps += _steps_of(source, target, board.width)
        except TypeError as error:
            raise TypeError(f"move {index + 1}, {moves[index]!r}: {error}") from None
        except ValueError as error:
            played.error = MoveError(f"move {index + 1}, {moves[index]!r}: {error}", index, played.end.rows())
            break
    return played


def _steps_of(source: int, target: int, width: int) -> list[Move]:
    """A legal push, a tile at a time."""
    stride = 1 if source // width == target // width else width
    if source < target:
        stride = -stride
    return [(cell + stride, cell) for cell in range(target, source, stride)]
