"""Which puzzle a call is about: its boards, checked, and their goals."""

import contextlib
import re
from collections.abc import Iterable, Iterator

from ._abi import BoardError, c
from ._arguments import GOALS, METRICS, MetricName, Size, metric_of, size_of, whole
from ._boards import BoardLike, Boards, Entry, from_numbers, from_text
from ._memory import Handle, memory_for

# A goal that is one word is meant as a name. A board of letters has spaces, slashes or line ends.
_NAME = re.compile(r"[A-Za-z_-]*")


@contextlib.contextmanager
def blaming(name: str) -> Iterator[None]:
    try:
        yield
    except BoardError as error:
        raise BoardError(f"{name}: {error}") from None


def puzzle_of(goal: Boards) -> Handle:
    return Handle(c.puzzle_init, memory_for(c.puzzle_size, *goal.size), *goal.size, goal.pointer())


def check_board(board: Boards, goal: Boards | None) -> None:
    """Raises the library's account of what is wrong with a board, if anything is."""
    scratch = Boards.empty(board.size, 2).pointer()
    if goal and goal.is_partial:
        c.goal_check(*board.size, board.pointer(), goal.pointer(), 0, scratch, c.fault())
    else:
        c.board_check(*board.size, board.pointer(), goal and puzzle_of(goal), scratch, c.fault())


class Rules:
    """Reads boards, and finds their goals."""

    def __init__(
        self,
        *,
        goal: BoardLike | None,
        size: Size | None,
        only: str | Iterable[int] | None = None,
        metric: MetricName = "single",
        ignore_unused: bool = False,
    ) -> None:
        self.metric = metric_of(metric)
        self.metric_code = METRICS[self.metric]
        self.size = None if size is None else size_of(size)
        self.ignore_unused = bool(ignore_unused)
        self._only = only if only is None or isinstance(only, str) else ",".join(str(whole("only", n)) for n in only)
        self._has_goal = goal is not None
        self._name = c.GOAL_DEFAULT
        self._given: Boards | None = None
        self._puzzle: Handle | None = None
        if goal is not None:
            with blaming("goal"):
                self._read_goal(goal)

    def _read_goal(self, goal: BoardLike) -> None:
        if not isinstance(goal, str):
            self._given = from_numbers(goal, self.size, is_goal=True)
        elif not _NAME.fullmatch(goal):
            self._given = _the_only(from_text(goal, self.size, repeats=True, ignore_unused=self.ignore_unused))[0]
        elif goal in GOALS:
            self._name = GOALS[goal]
            return
        else:
            raise BoardError(f"it must be a board or one of {', '.join(GOALS)}, not {goal!r}")
        self.size = self._given.size
        if not self._given.is_partial:
            self._puzzle = puzzle_of(self._given)

    def text(self, text: str, *, pairs: bool = False) -> Iterator[Entry]:
        options = {"own_goals": True, "pairs": bool(pairs), "ignore_unused": self.ignore_unused}
        if self._puzzle:
            return from_text(text, None, puzzle=self._puzzle._as_parameter_, **options)
        return from_text(text, self.size, repeats=self._has_goal, **options)

    def entry(self, board: BoardLike) -> Entry:
        """One board, which is not checked yet."""
        return _the_only(self.text(board)) if isinstance(board, str) else (from_numbers(board, self.size), None)

    def problem(self, board: BoardLike) -> tuple[Boards, Boards]:
        entry = self.entry(board)
        return entry[0], self.goal_of(*entry)

    def goal_of(self, board: Boards, own: Boards | None) -> Boards:
        """Checks a board, and gives its goal."""
        goal = own or self._given
        if goal or not self._has_goal:
            check_board(board, goal)
        if goal is None:
            goal = self._named(board.size, board)
            # A goal that the caller has named allows any labels, so only the goal's own check is left.
            if self._has_goal:
                puzzle_of(goal)
        return self._with_only(goal)

    def lone_problem(self) -> tuple[Boards, Boards]:
        """A solved board and the goal, for a call that has no board."""
        if self.size is None:
            raise TypeError("which puzzle? pass size=(width, height), or a board as goal")
        goal = self._given or self._named(self.size, None)
        board = goal.copy()
        c.goal_fill(*goal.size, goal.pointer(), board.pointer())
        return board, self._with_only(goal)

    def _named(self, size: Size, board: Boards | None) -> Boards:
        if self._name == c.GOAL_BLANK_ENDS and board and board.cells.count(c.BLANK) < 2:
            raise BoardError("the goal blank-ends needs a board with two or more blanks")
        goal = Boards.empty(size)
        c.goal_arrange(self._name, *size, board and board.pointer(), goal.pointer())
        return goal

    def _with_only(self, goal: Boards) -> Boards:
        if self._only is None:
            return goal
        kept = goal.copy()
        labels = self._only.encode()
        scratch = Boards.empty(goal.size, 2)
        with blaming("only"):
            c.goal_keep_only(*kept.size, kept.pointer(), labels, len(labels), 0, scratch.pointer(), c.fault())
        return kept


def _the_only(entries: Iterator[Entry]) -> Entry:
    entry = next(entries)
    if next(entries, None) is not None:
        raise BoardError("the text has more than one board")
    return entry
