"""The verdict on an attempt to solve a board."""

from dataclasses import dataclass, replace
from typing import Literal

from ._abi import c
from ._arguments import DEFAULT_TIME, Move, seconds_of
from ._boards import BoardLike, Rows
from ._host import Host
from ._keywords import Keywords, Settings, Unpack
from ._memory import pack_moves
from ._replay import Moves, Notation, pushes_of, replay

Status = Literal["solved", "unsolved", "illegal", "invalid"]


@dataclass(frozen=True, kw_only=True)
class Grade:
    """How good the legal moves of an attempt were."""

    shortest: int | None
    """The board's distance from the goal, if it is proved."""
    left: int | None
    """The distance after the last legal move, if it is proved."""
    wasted: list[int]
    """The moves, counted from 1 in the metric, that are proved not to lead nearer the goal."""
    bounds: list[tuple[int, int | None]]
    """The least and the most that the distance can be: before the first move, and after each."""
    complete: bool
    """Whether all is known. If the time ran out first, more moves may have been wasted."""


@dataclass(frozen=True, kw_only=True)
class Verdict:
    """What `check` found out about some moves."""

    status: Status
    """It is "illegal" if a move cannot be made, and "invalid" if one is unreadable or ambiguous."""
    length: int
    """The legal moves, in the metric."""
    board: Rows
    """The board after them."""
    error: str | None
    """What was wrong with the next move."""
    grade: Grade | None = None
    """It is there if it was asked for, and the board is solvable."""


def check(
    board: BoardLike,
    moves: Moves,
    *,
    grade: bool = False,
    notation: Notation = "slide",
    time: float | None = DEFAULT_TIME,
    threads: int | None = 1,
    **keywords: Unpack[Keywords],
) -> Verdict:
    """Whether moves, given as to `play`, solve a board. A bad move is a verdict here, and raises nothing.

    With `grade`, it also finds the distance before and after each legal move, within `time` for all of them.
    """
    settings = Settings(**keywords)
    seconds = seconds_of(time)
    start, goal = settings.problem(board)
    played = replay(start, moves, notation, settings.metric)
    legal = pushes_of(played.steps, settings.metric)
    status: Status
    if played.error:
        status = "invalid" if played.is_unreadable else "illegal"
    else:
        status = "solved" if played.end.first_misplaced(goal) is None else "unsolved"
    error = str(played.error) if played.error else None
    verdict = Verdict(status=status, length=len(legal), board=played.end.rows(), error=error)
    if not grade:
        return verdict
    with settings.host(threads) as host:
        host.start(start, goal)
        return replace(verdict, grade=_grade(host, legal, seconds))


def _grade(host: Host, moves: list[Move], seconds: float) -> Grade | None:
    grades = (c.grade * (len(moves) + 1))()
    outcome = host.run(c.host_grade, pack_moves(moves), len(moves), seconds, grades)
    if outcome == c.UNSOLVABLE:
        return None
    bounds = [(grade.lower, None if grade.upper == c.NO_LENGTH else grade.upper) for grade in grades]
    distances = [lower if lower == upper else None for lower, upper in bounds]
    wasted = [number for number, grade in enumerate(grades) if grade.is_wasted == 1]
    return Grade(shortest=distances[0], left=distances[-1], wasted=wasted, bounds=bounds, complete=outcome == c.OK)
