"""What can be asked about one board."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Literal

from ._abi import MoveError, c
from ._arguments import Move, thread_count, whole
from ._boards import ANY, BoardLike
from ._clock import DEFAULT_TIME, Clock
from ._context import Context
from ._moves import Moves, Notation, make_moves
from ._rules import Keywords, Rules, Unpack

Status = Literal["solved", "unsolvable", "over-limit", "timeout"]

# No solution is longer.
_LONGEST = c.NO_LENGTH - 1


@dataclass(frozen=True, kw_only=True)
class Answer:
    """What `solve` found out about a board."""

    status: Status
    """It is "timeout" if the time ran out before any solution."""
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


def answer_of(context: Context, outcome: int, limit: int = _LONGEST, moves: list[Move] | None = None) -> Answer:
    """What the context knows, with `moves` in place of its own if they are given."""
    report = context.report()
    length, bound, nodes = report.length, report.lower_bound, report.nodes
    if length > limit:
        bound = None if outcome == c.UNSOLVABLE else bound
        status: Status = "unsolvable" if bound is None else "over-limit" if bound > limit else "timeout"
        return Answer(status=status, length=None, optimal=False, lower_bound=bound, moves=None, nodes=nodes)
    moves = context.moves() if moves is None else moves
    return Answer(status="solved", length=length, optimal=length == bound, lower_bound=bound, moves=moves, nodes=nodes)


def solve(
    board: BoardLike,
    *,
    time: float | None = DEFAULT_TIME,
    limit: int | None = None,
    lower_bound: int = 0,
    threads: int | None = 1,
    resume: Answer | None = None,
    **keywords: Unpack[Keywords],
) -> Answer:
    """Finds a shortest solution, or the best one that `time` allows.

    Args:
        board: Rows, a flat list, an array or text. 0 is a blank, and `WALL` a wall. Text may be "BOARD -> GOAL".
        time: The most seconds, any building of tables included. None is no limit.
        limit: Longer solutions are not looked for.
        lower_bound: The caller's word that no solution is shorter. If it is untrue, so may be what is "proved".
        threads: How many share the work. None is one for each core.
        resume: An earlier answer for the same board, goal and metric, from which the search goes on.

    Keywords, which the other calls take too:
        goal: A board, in which `ANY` or "?" is a cell that may hold anything; or "blank-last", "blank-first",
            "blank-ends", "snail" or "snake". The default is the command's.
        only: The tiles of the goal that matter, as labels or as text such as "1-4,9". 0 keeps the blanks.
        size: (width, height), for a flat board that is not square.
        metric: "single", or with "multi" a line of tiles that slides together is one move.
        table: The table to use. Without one, tables are built as they pay off, and kept for later calls.
        memory: The most bytes of such a table: 256 MiB by default. With 0, none is built or loaded.
    """
    clock, rules = Clock(time), Rules(**keywords)
    if not isinstance(resume, Answer | None):
        raise TypeError(f"resume must be a taquin.Answer, not {resume!r}")
    most = _LONGEST if limit is None else min(whole("limit", limit), _LONGEST)
    # To the library, a limit of 0 is none.
    limit = 0 if most == _LONGEST else max(most, 1)
    with Context(rules, *rules.problem(board), limit=limit, threads=thread_count(threads)) as context:
        if whole("lower_bound", lower_bound, 0, _LONGEST):
            c.context_raise_lower_bound(context, lower_bound)
        if resume and resume.checkpoint:
            c.context_restore(context, c.checkpoint.from_buffer_copy(bytes.fromhex(resume.checkpoint)))
        if resume and resume.moves:
            context.offer(resume.moves)
        if (outcome := context.run(clock)) != c.PAUSED:
            return answer_of(context, outcome, most)
        c.context_save(context, checkpoint := c.checkpoint())
        return replace(answer_of(context, outcome, most), checkpoint=bytes(checkpoint).hex())


def shorten(
    board: BoardLike,
    moves: Moves,
    *,
    notation: Notation = "slide",
    time: float | None = DEFAULT_TIME,
    threads: int | None = 1,
    **keywords: Unpack[Keywords],
) -> Answer:
    """Like `solve`, but it starts from a solution, given as to `play`, and its answer is never longer."""
    clock, rules = Clock(time), Rules(**keywords)
    start, goal = rules.problem(board)
    made = make_moves(end := start.copy(), moves, notation, rules.metric)
    for cell, (label, wanted) in enumerate(zip(end.cells, chain(*goal.rows()), strict=True)):
        if wanted not in (label, ANY):
            last = f"move {len(made)}, {made[-1]}, is the last" if made else "there are no moves"
            raise MoveError(f"{last}, but cell {cell} then has {label} where the goal has {wanted}")
    with Context(rules, start, goal, threads=thread_count(threads)) as context:
        context.offer(made)
        return answer_of(context, context.run(clock))


def solutions(
    board: BoardLike, *, time: float | None = DEFAULT_TIME, **keywords: Unpack[Keywords]
) -> Iterator[list[Move]]:
    """Every shortest solution, in dictionary order. Each may take `time`, after which it raises TimeoutError."""
    rules, seconds = Rules(**keywords), Clock(time).allowed
    context = Context(rules, *rules.problem(board), shortest_only=1)

    def each() -> Iterator[list[Move]]:
        with context:
            while (outcome := context.run(Clock(seconds), c.context_next_solution)) == c.OK:
                yield context.moves()
        if outcome not in (c.END, c.UNSOLVABLE):
            raise TimeoutError("the next shortest solution was not found; pass a longer time")

    return each()


def estimate(board: BoardLike, **keywords: Unpack[Keywords]) -> int | None:
    """The heuristic's value, with `table` or else with none: a lower bound. It is None for an unsolvable board."""
    rules = Rules(**keywords | {"memory": 0})
    with Context(rules, *rules.problem(board), shortest_only=1) as context:
        return None if c.context_run(context, 0) == c.UNSOLVABLE else int(context.report().estimate)
