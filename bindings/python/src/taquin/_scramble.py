"""Random boards."""

import ctypes
import warnings
from array import array
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from ._abi import BoardError, c
from ._arguments import DEFAULT_TIME, Move, Size, seconds_of, seed_of, whole
from ._boards import Boards, Rows
from ._keywords import Settings, Sizeless, Unpack
from ._memory import Handle, memory_for, unpack_moves
from ._rules import puzzle_of

# The longest search that the library makes.
_MOST_DISTANCE = 65_535

# The library counts boards and steps in 32 bits.
_MOST_COUNT = 2**32 - 1

# After so many repeats in a row for each board that is dealt, the chance that another exists is below e ** -30.
_REPEATS_PER_BOARD = 60


def scramble(
    size: Size | None = None,
    *,
    seed: int | None = None,
    count: int = 1,
    distance: int | range | None = None,
    distinct: bool = False,
    time: float | None = DEFAULT_TIME,
    **keywords: Unpack[Sizeless],
) -> list[Rows]:
    """A list of `count` boards, uniformly random among those that can reach the goal.

    A seed gives the same boards on every platform, and in the command. With `distance`, each board is proved to need
    exactly so many moves, within `time` for each. That raises ValueError if there is none, or else may raise
    TimeoutError. A range gives `count` boards at each distance, the lowest first.

    With `distinct`, no board comes twice. Where too few exist, it gives those, with a RuntimeWarning. The keywords are
    those of `solve`.
    """
    settings = Settings(size=size, **keywords)
    count = whole("count", count, 0, _MOST_COUNT)
    seed = seed_of(seed)
    if distance is not None:
        return _at_distances(settings, _range_of(distance), count, seed, seconds_of(time), distinct=distinct)
    dealt = _uniform(settings.lone_problem()[0], seed)
    boards = [board.rows() for board in islice(_distinct(dealt) if distinct else dealt, count)]
    if len(boards) < count:
        warnings.warn(f"the puzzle has only {len(boards)} boards", RuntimeWarning, stacklevel=2)
    return boards


def walk(
    size: Size | None = None, *, steps: int, seed: int | None = None, **keywords: Unpack[Sizeless]
) -> tuple[Rows, list[Move]]:
    """A board `steps` single-tile moves from the goal, and the moves that solve it, at once and with no search.

    A shorter solution may exist. The puzzle has no walls and no side of 1. The keywords are those of `solve`.
    """
    solved, _ = Settings(size=size, **keywords).lone_problem()
    moves = (c.move * whole("steps", steps, 0, _MOST_COUNT))()
    board = solved.copy()
    if c.unchecked.board_walk(*board.size, solved.pointer(), len(moves), seed_of(seed), board.pointer(), moves) != c.OK:
        raise BoardError("a walk needs a puzzle with no walls and no side of 1; for others, scramble with a distance")
    return board.rows(), unpack_moves(moves, len(moves))


def _uniform(solved: Boards, seed: int) -> Iterator[Boards]:
    """An endless series, in which each board lasts until the next."""
    puzzle = puzzle_of(solved)
    scrambler = Handle(c.scrambler_init, memory_for(c.scrambler_size, puzzle), puzzle, seed)
    board = solved.copy()
    while True:
        c.scrambler_deal(scrambler, board.pointer(), board.area)
        yield board


def _distinct(boards: Iterator[Boards]) -> Iterator[Boards]:
    seen: set[bytes] = set()
    repeats = 0
    while repeats <= _REPEATS_PER_BOARD * len(seen):
        board = next(boards)
        cells = board.cells.tobytes()
        if cells in seen:
            repeats += 1
        else:
            repeats = 0
            seen.add(cells)
            yield board


def _range_of(distance: int | range) -> range:
    if not isinstance(distance, range):
        distance = range(whole("distance", distance), distance + 1)
    if distance.step != 1 or not distance:
        raise ValueError(f"distance must be a number, or a range that rises by 1 and is not empty, not {distance}")
    whole("distance", distance[0])
    whole("distance", distance[-1], 0, _MOST_DISTANCE)
    return distance


def _at_distances(
    settings: Settings, wanted: range, count: int, seed: int, seconds: float, *, distinct: bool
) -> list[Rows]:
    solved, goal = settings.lone_problem()
    if count == 0:
        return []
    options = c.host_scramble_options(
        lowest=wanted[0], highest=wanted[-1], count=count, seed=seed, distinct=bool(distinct)
    )
    dealt = c.scrambles()
    with settings.host(shortest_only=True) as host:
        host.start(solved, goal)
        outcome = host.run(c.host_scramble, options, seconds, dealt)
        cells = array("H", ctypes.string_at(dealt.boards, dealt.count * solved.area * solved.cells.itemsize))
        found = Counter(dealt.distances[: dealt.count] if dealt.count else [])
        greatest = host.describe().greatest_distance
    short = [distance for distance in wanted if found[distance] < count]
    if outcome == c.UNSOLVABLE:
        raise ValueError(f"no board of this puzzle needs {wanted[-1]} moves; {greatest} is the most")
    if outcome != c.OK:
        raise TimeoutError(f"no board at {short[-1]} moves was found; pass a longer time")
    if short:
        counts = ", ".join(f"{found[distance]} at distance {distance}" for distance in short)
        warnings.warn(f"fewer than {count} distinct boards exist: {counts}", RuntimeWarning, stacklevel=3)
    boards = Boards(solved.size, cells)
    return [boards.copy(index).rows() for index in range(boards.count)]
