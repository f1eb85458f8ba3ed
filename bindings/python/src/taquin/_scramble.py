"""Random boards."""

import secrets

from ._abi import c
from ._arguments import Size, whole
from ._boards import Rows
from ._clock import DEFAULT_TIME, Clock
from ._context import Context
from ._memory import Handle, memory_for
from ._rules import Rules, Sizeless, Unpack, puzzle_of

# The longest search that the library makes.
_MOST_DISTANCE = 65_535


def scramble(
    size: Size | None = None,
    *,
    seed: int | None = None,
    count: int = 1,
    distance: int | None = None,
    time: float | None = DEFAULT_TIME,
    **keywords: Unpack[Sizeless],
) -> list[Rows]:
    """A list of `count` boards, uniformly random among those that can reach the goal.

    A seed gives the same boards on every platform, and in the command. With `distance`, each board is proved to need
    exactly so many moves, within `time` for each. That raises ValueError if there is none, or else may raise
    TimeoutError. The keywords are those of `solve`.
    """
    rules, count, boards = Rules(size=size, **keywords), whole("count", count), []
    solved, goal = rules.lone_problem()
    board = solved.copy()
    seed = secrets.randbits(64) if seed is None else whole("seed", seed, 0, 2**64 - 1)
    if distance is None:
        puzzle = puzzle_of(solved)
        scrambler = Handle(c.scrambler_init, memory_for(c.scrambler_size, puzzle), puzzle, seed)
        return [board.rows() for _ in range(count) if c.scrambler_deal(scrambler, board.pointer(), board.area) == c.OK]
    series, output = (whole("distance", distance, 0, _MOST_DISTANCE), seed), (board.pointer(), board.area)
    with Context(rules, solved, goal, shortest_only=1) as context:
        for _ in range(count):
            outcome = context.run(Clock(time), lambda _, n: c.context_next_scramble(context, *series, n, *output))
            if outcome == c.UNSOLVABLE:
                limit = f"; {most} is the most" if (most := context.report().greatest_distance) else ""
                raise ValueError(f"no board of this puzzle needs {distance} moves{limit}")
            if outcome != c.OK:
                raise TimeoutError(f"no board at {distance} moves was found; pass a longer time")
            boards.append(board.rows())
    return boards
