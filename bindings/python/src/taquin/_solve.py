"""What can be asked about one board."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from ._abi import MoveError, c
from ._arguments import DEFAULT_TIME, DefaultTime, Move, real, seconds_of, whole
from ._boards import BoardLike
from ._host import Host
from ._keywords import Keywords, Settings, Unpack
from ._memory import unpack_moves
from ._replay import Moves, Notation, replay

Status = Literal["solved", "unsolvable", "over-limit", "timeout"]

# No solution is longer.
_LONGEST = c.NO_LENGTH - 1

# The library takes `within` in thousandths, as 32 bits.
_MOST_PERMILLE = 2**32 - 1


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What `solve` found out about a board. Stored pickles name this class, so it keeps its name and its place."""

    status: Status
    """It is "timeout" if the time or the nodes ran out before any solution."""
    length: int | None
    """The solution's length in the metric, if there is one."""
    optimal: bool
    """Whether the solution is proved shortest."""
    lower_bound: int | None
    """No solution is shorter. It is None for an unsolvable board."""
    moves: list[Move] | None
    """Each tile's cell before and after it slides, counted row by row from 0. It is None without a solution."""
    nodes: int
    """The nodes generated, without the work on tables."""
    checkpoint: str | None = field(default=None, repr=False, compare=False)
    """How far a proof that `solve` has not finished is, for its `resume`."""


def answer_of(host: Host, outcome: int, found: Any, limit: int = _LONGEST) -> Answer:  # noqa: ANN401
    """What the host's last question gave: an outcome and a taquin_answer."""
    length = found.length
    bound = None if outcome == c.UNSOLVABLE else found.lower_bound
    moves = unpack_moves(found.moves, found.move_count)
    nodes = host.describe().nodes
    if bound is not None and length <= limit:
        is_optimal = length == bound
        return Answer(status="solved", length=length, optimal=is_optimal, lower_bound=bound, moves=moves, nodes=nodes)
    status: Status = "unsolvable" if bound is None else "over-limit" if bound > limit else "timeout"
    return Answer(status=status, length=None, optimal=False, lower_bound=bound, moves=None, nodes=nodes)


def solve(
    board: BoardLike,
    *,
    time: float | None = DEFAULT_TIME,
    nodes: int | None = None,
    within: float | None = None,
    limit: int | None = None,
    lower_bound: int = 0,
    threads: int | None = 1,
    resume: Answer | None = None,
    **keywords: Unpack[Keywords],
) -> Answer:
    """Finds a shortest solution, or the best one that `time` allows.

    Args:
        board: Rows, a flat list, an array or text. 0 is a blank, and `WALL` a wall. Text may be "BOARD -> GOAL".
        time: The most seconds, any building of tables included. None is no limit, which is the default with `nodes`.
        nodes: The most work. On one thread, with `table` or `memory=0`, the answer then repeats exactly.
        within: Stops once the length is at most so many times the lower bound, such as 1.1.
        limit: Longer solutions are not looked for.
        lower_bound: The caller's word that no solution is shorter. If it is untrue, so may be what is "proved".
        threads: How many share the work. None is one for each core.
        resume: An earlier answer for the same board, goal and metric, from which the search goes on.

    Keywords, which the other calls take too:
        goal: A board, in which `ANY` or "?" is a cell that may hold anything; or "blank-last", "blank-first",
            "blank-ends", "snail" or "snake". The default is the command's.
        only: The tiles of the goal that matter: labels, text such as "1-4,9", or the first "row", "column" or
            "fringe". 0 keeps the blanks.
        size: (width, height), for a flat board that is not square.
        metric: "single" or "stm"; or with "multi" or "mtm", a line of tiles that slides together is one move.
        ignore_unused: Lets a text have captions and notes that would be refused because they could change the answer.
        table: The table to use. Without one, tables are built as they pay off, and kept for later calls.
        memory: The most bytes of such a table: 256 MiB by default. With 0, none is built or loaded.
    """
    settings = Settings(**keywords)
    seconds, options = _stopping(time, nodes, within)
    if not isinstance(resume, Answer | None):
        raise TypeError(f"resume must be a taquin.Answer, not {resume!r}")
    most = _LONGEST if limit is None else min(whole("limit", limit), _LONGEST)
    # To the library, a limit of 0 is none.
    options["move_limit"] = 0 if most == _LONGEST else max(most, 1)
    options["lower_bound"] = whole("lower_bound", lower_bound, 0, _LONGEST)
    start, goal = settings.problem(board)
    with settings.host(threads) as host:
        if resume:
            host.start(start, goal, resume.moves or [], resume.checkpoint, **options)
        else:
            host.start(start, goal, [], None, **options)
        outcome, found = host.ask(c.ASK_SOLUTION, seconds)
        answer = answer_of(host, outcome, found, most)
        if answer.optimal or answer.status in ("unsolvable", "over-limit"):
            return answer
        return replace(answer, checkpoint=bytes(host.describe().checkpoint).hex())


def shorten(
    board: BoardLike,
    moves: Moves,
    *,
    notation: Notation = "slide",
    time: float | None = DEFAULT_TIME,
    nodes: int | None = None,
    within: float | None = None,
    threads: int | None = 1,
    **keywords: Unpack[Keywords],
) -> Answer:
    """Like `solve`, but it starts from a solution, given as to `play`, and its answer is never longer."""
    settings = Settings(**keywords)
    seconds, options = _stopping(time, nodes, within)
    start, goal = settings.problem(board)
    played = replay(start, moves, notation, settings.metric).all_legal()
    steps = played.steps
    if (cell := played.end.first_misplaced(goal)) is not None:
        last = f"move {len(steps)}, {steps[-1]}, is the last" if steps else "there are no moves"
        found = f"cell {cell} then has {played.end.cells[cell]} where the goal has {goal.cells[cell]}"
        raise MoveError(f"{last}, but {found}", board=played.end.rows())
    with settings.host(threads) as host:
        host.start(start, goal, steps, None, **options)
        return answer_of(host, *host.ask(c.ASK_SOLUTION, seconds))


def _stopping(time: float | None, nodes: int | None, within: float | None) -> tuple[float, dict[str, int]]:
    """The seconds of a search, and the options that may stop it sooner."""
    options = {}
    if nodes is not None:
        options["node_limit"] = whole("nodes", nodes, 1)
        time = None if isinstance(time, DefaultTime) else time
    if within is not None:
        permille = min(real("within", within, 1, "a ratio such as 1.1") * 1000, _MOST_PERMILLE)
        # Rounding down keeps the promise. First, 1.001 * 1000 must become 1001 again.
        options["within_permille"] = math.floor(round(permille, 6))
    return seconds_of(time), options


def solutions(
    board: BoardLike, *, time: float | None = DEFAULT_TIME, **keywords: Unpack[Keywords]
) -> Iterator[list[Move]]:
    """Every shortest solution, in dictionary order. Each may take `time`, after which it raises TimeoutError."""
    settings = Settings(**keywords)
    seconds = seconds_of(time)
    start, goal = settings.problem(board)
    host = settings.host(shortest_only=True)
    host.start(start, goal)
    return _each_solution(host, seconds)


def _each_solution(host: Host, seconds: float) -> Iterator[list[Move]]:
    with host:
        outcome, found = host.ask(c.ASK_NEXT_SOLUTION, seconds)
        while outcome == c.OK:
            yield unpack_moves(found.moves, found.move_count)
            outcome, found = host.ask(c.ASK_NEXT_SOLUTION, seconds)
    if outcome not in (c.END, c.UNSOLVABLE):
        raise TimeoutError("the next shortest solution was not found; pass a longer time")


def estimate(board: BoardLike, **keywords: Unpack[Keywords]) -> int | None:
    """The heuristic's value, with `table` or else with none: a lower bound. It is None for an unsolvable board."""
    settings = Settings(**keywords | {"memory": 0})
    start, goal = settings.problem(board)
    with settings.host(shortest_only=True) as host:
        host.start(start, goal)
        outcome, _ = host.ask(c.ASK_SOLUTION, 0)
        return None if outcome == c.UNSOLVABLE else int(host.describe().estimate)


def is_solvable(board: BoardLike, **keywords: Unpack[Keywords]) -> bool:
    """Whether any moves lead to the goal. It needs no search, and takes every puzzle that `solve` does."""
    return estimate(board, **keywords) is not None
