"""The keywords that most calls share, and the boards and goals that they lead to."""

import contextlib
import typing
from collections.abc import Iterable, Iterator

from ._abi import BoardError, c
from ._arguments import DEFAULT_MEMORY, GOALS, METRICS, Metric, Size, code_of, whole
from ._boards import BoardLike, Boards, Entry, from_numbers, from_text
from ._memory import Handle, memory_for

if typing.TYPE_CHECKING:
    from typing_extensions import Unpack as Unpack

    from ._table import Table
else:
    Unpack = getattr(typing, "Unpack", dict)  # Python 3.10 has none, and only type checkers need it.


class Sizeless(typing.TypedDict, total=False):
    goal: BoardLike | None
    only: str | Iterable[int] | None
    metric: Metric
    table: "Table | None"
    memory: int


class Keywords(Sizeless, total=False):
    size: Size | None


@contextlib.contextmanager
def blaming(name: str) -> Iterator[None]:
    try:
        yield
    except BoardError as error:
        raise BoardError(f"{name}: {error}") from None


def puzzle_of(goal: Boards) -> Handle:
    return Handle(c.puzzle_init, memory_for(c.puzzle_size, *goal.size), *goal.size, goal.pointer())


def check(board: Boards, goal: Boards | None, puzzle: Handle | None = None) -> None:
    """Raises the library's account of what is wrong with a board, if anything is. `puzzle` may be the goal's."""
    scratch = Boards.empty(board.size, 2).pointer()
    if goal and goal.is_partial:
        c.goal_check(*board.size, board.pointer(), goal.pointer(), 0, scratch, c.fault())
    else:
        c.board_check(*board.size, board.pointer(), goal and (puzzle or puzzle_of(goal)), scratch, c.fault())


class Rules:
    """Reads boards, and finds their goals."""

    def __init__(self, **keywords: Unpack[Keywords]) -> None:
        if unknown := keywords.keys() - Keywords.__optional_keys__:
            raise TypeError(f"got an unexpected keyword argument {min(unknown)!r}")
        goal, only, size = keywords.get("goal"), keywords.get("only"), keywords.get("size")
        self.table, self.memory = keywords.get("table"), whole("memory", keywords.get("memory", DEFAULT_MEMORY))
        self.metric = keywords.get("metric", "single")
        self.metric_code = code_of("metric", self.metric, METRICS)
        if size is not None and (not isinstance(size, tuple | list) or len(size) != 2):
            raise TypeError(f"size must be (width, height), not {size!r}")
        self.size = size and (whole("the width", size[0], 1, c.MAX_SIDE), whole("the height", size[1], 1, c.MAX_SIDE))
        self._only = only if only is None or isinstance(only, str) else ",".join(str(whole("only", n)) for n in only)
        self._name, self._given, self._puzzle = c.GOAL_DEFAULT, None, None
        with blaming("goal"):
            if isinstance(goal, str) and not any(letter.isdigit() or letter == "?" for letter in goal):
                if goal not in GOALS:
                    raise BoardError(f"it must be a board or one of {', '.join(GOALS)}, not {goal!r}")
                self._name = GOALS[goal]
            elif isinstance(goal, str):
                self._given = _the_only(from_text(goal, self.size, repeats=1, partial="?" in goal))[0]
            elif goal is not None:
                self._given = from_numbers(goal, self.size, is_goal=True)
            if self._given:
                self.size, self._puzzle = self._given.size, None if self._given.is_partial else puzzle_of(self._given)

    def text(self, text: str) -> Iterator[Entry]:
        if self._puzzle:
            return from_text(text, None, own_goals=1, puzzle=self._puzzle._as_parameter_)
        return from_text(text, self.size, own_goals=1, repeats=bool(self._given))

    def entry(self, board: BoardLike) -> Entry:
        """One board, which is not checked yet."""
        return _the_only(self.text(board)) if isinstance(board, str) else (from_numbers(board, self.size), None)

    def problem(self, board: BoardLike) -> tuple[Boards, Boards]:
        entry = self.entry(board)
        return entry[0], self.goal_of(*entry)

    def goal_of(self, board: Boards, own: Boards | None) -> Boards:
        """Checks a board, and gives its goal."""
        check(board, own or self._given, None if own else self._puzzle)
        return self._with_only(own or self._given or self._named(board.size, board))

    def lone_problem(self) -> tuple[Boards, Boards]:
        """A solved board and the goal, for a call that has no board. Each `?` gets a new tile, or the one blank."""
        if self.size is None:
            raise TypeError("which puzzle? pass size=(width, height), or a board as goal")
        goal = self._given or self._named(self.size, None)
        board, used = Boards(goal.size, goal.cells[:]), set(goal.cells)
        unused = (label for label in range(c.ANY) if label not in used)
        free = [cell for cell, label in enumerate(goal.cells) if label == c.ANY and goal.is_partial]
        for cell in free if 0 in goal.cells else free[-1:] + free[:-1]:
            board.cells[cell] = next(unused)
        return board, self._with_only(goal)

    def _named(self, size: Size, board: Boards | None) -> Boards:
        if self._name == c.GOAL_BLANK_ENDS and board and board.cells.count(0) < 2:
            raise BoardError("the goal blank-ends needs a board with two or more blanks")
        c.goal_arrange(self._name, *size, board and board.pointer(), (goal := Boards.empty(size)).pointer())
        return goal

    def _with_only(self, goal: Boards) -> Boards:
        if self._only is None:
            return goal
        kept, labels, scratch = goal.copy(), self._only.encode(), Boards.empty(goal.size, 2)
        with blaming("only"):
            c.goal_keep_only(*kept.size, kept.pointer(), labels, len(labels), 0, scratch.pointer(), c.fault())
        return Boards(kept.size, kept.cells, c.ANY in kept.cells)


def _the_only(entries: Iterator[Entry]) -> Entry:
    entry = next(entries)
    if next(entries, None) is not None:
        raise BoardError("the text has more than one board")
    return entry
