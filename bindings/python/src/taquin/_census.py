"""How many boards are at each distance from a goal."""

import ctypes
from dataclasses import dataclass

from ._abi import BoardError, c
from ._arguments import Size
from ._boards import Boards, Rows
from ._keywords import Settings, Sizeless, Unpack
from ._memory import Handle, Memory
from ._rules import puzzle_of

# Ctrl-C is seen between two calls of the library, and so many nodes take some hundredths of a second.
_SLICE = 1 << 19


@dataclass(frozen=True, kw_only=True)
class Census:
    """What `census` found out about a puzzle."""

    counts: list[int]
    """The number of boards at each distance, from 0 to the greatest."""
    hardest: list[Rows]
    """The boards at the greatest distance."""


def census(size: Size | None = None, **keywords: Unpack[Sizeless]) -> Census:
    """Visits every solvable board, by a breadth-first search with no time limit. The keywords are those of `solve`.

    It takes about three bits for each arrangement of the tiles that matter, and raises MemoryError if it cannot.
    """
    settings = Settings(size=size, **keywords)
    solved, goal = settings.lone_problem()
    labels = _real_labels(solved, goal)
    puzzle = puzzle_of(goal)
    length = ctypes.c_size_t()
    if c.unchecked.census_size(puzzle, settings.metric_code, length) == c.TOO_LARGE:
        raise MemoryError("this puzzle has too many boards for a census in any memory")
    search = Handle(c.census_init, Memory(length.value), puzzle, settings.metric_code)
    while c.census_run(search, _SLICE) == c.PAUSED:
        pass
    hardest = []
    board = solved.copy()
    while c.census_next_hardest(search, board.pointer(), board.area) == c.OK:
        hardest.append([[labels.get(label, label) for label in row] for row in board.rows()])
    return Census(counts=_counts(search), hardest=hardest)


def _real_labels(solved: Boards, goal: Boards) -> dict[int, int]:
    """The library sees only the goal, and makes up the tiles that `only` has left out. This gives each a real one."""
    made_up = goal.copy()
    c.goal_fill(*goal.size, goal.pointer(), made_up.pointer())
    if made_up.cells.count(c.BLANK) != solved.cells.count(c.BLANK):
        raise BoardError("only: a census of several blanks must keep them; add 0")
    free = [cell for cell, label in enumerate(goal.cells) if label == c.ANY]
    return dict(
        zip(sorted(made_up.cells[cell] for cell in free), sorted(solved.cells[cell] for cell in free), strict=True)
    )


def _counts(search: Handle) -> list[int]:
    counts: list[int] = []
    boards = ctypes.c_uint64()
    found = ctypes.c_size_t()
    while c.census_counts(search, len(counts), boards, 1, found) == c.OK and found.value:
        counts.append(boards.value)
    return counts
