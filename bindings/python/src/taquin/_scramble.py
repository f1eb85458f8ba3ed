"""Random boards."""

import secrets
from collections.abc import Iterator
from itertools import count as count_from
from itertools import islice

from . import _abi
from ._abi import library
from ._arguments import DEFAULT_MEMORY, Metric, Size, whole
from ._boards import BoardLike, Boards, Rows
from ._clock import DEFAULT_TIME, Clock
from ._ladder import Ladder, ladder_for
from ._memory import Handle, Memory, measure
from ._puzzle import Puzzle, Rules
from ._search import Search
from ._table import Table

# The longest search that the library makes.
_MOST_DISTANCE = 65_535

# Each board at a distance has a seed of its own, the same as in the command.
_SEED_STEP = 0x9E37_79B9_7F4A_7C15


def scramble(
    size: Size | None = None,
    *,
    goal: BoardLike | None = None,
    seed: int | None = None,
    count: int = 1,
    distance: int | None = None,
    metric: Metric = "single",
    time: float | None = DEFAULT_TIME,
    table: Table | None = None,
    memory: int = DEFAULT_MEMORY,
) -> list[Rows]:
    """A list of `count` boards, uniformly random among those that can reach the goal.

    A seed gives the same boards on every platform, and in the command. With `distance`, each board is proved to need
    exactly so many moves, within `time` for each. That raises ValueError if there is none, or else may raise
    TimeoutError. The other arguments are those of `solve`.
    """
    puzzle = Rules(goal, size).lone_puzzle()
    seed = secrets.randbits(64) if seed is None else whole("seed", seed, 0, 2**64 - 1)
    if distance is None:
        boards = _uniform(puzzle, seed)
    else:
        ladder = ladder_for(puzzle, metric, table, memory)
        boards = _distant(ladder, seed, whole("distance", distance, 0, _MOST_DISTANCE), time)
    return list(islice(boards, whole("count", count)))


def _uniform(puzzle: Puzzle, seed: int) -> Iterator[Rows]:
    scrambler = Handle(library.scrambler_init, Memory(measure(library.scrambler_size, puzzle)), puzzle, seed)
    board = Boards.empty(*puzzle.goal.size)
    while True:
        library.scrambler_deal(scrambler, board.pointer(), board.area)
        yield board.rows()


def _distant(ladder: Ladder, first_seed: int, distance: int, time: float | None) -> Iterator[Rows]:
    board = Boards.empty(*ladder.puzzle.goal.size)

    def new_scrambler() -> Search:
        return Search("distance_scrambler", ladder, capacity=(distance + 1) * max(board.size))

    scrambler = new_scrambler()
    for seed in count_from(first_seed, _SEED_STEP):
        clock = Clock(time)
        library.distance_scrambler_start(scrambler, distance, seed % 2**64)
        while (outcome := scrambler.step(clock)) == _abi.PAUSED and not clock.is_over():
            if scrambler.is_stale():
                scrambler = new_scrambler()
                library.distance_scrambler_start(scrambler, distance, seed % 2**64)
        if outcome == _abi.UNSOLVABLE:
            raise ValueError(f"no board of this puzzle needs {distance} moves")
        if outcome != _abi.OK:
            raise TimeoutError(f"no board at {distance} moves was found; pass a longer time")
        library.distance_scrambler_board(scrambler, board.pointer(), board.area)
        yield board.rows()
