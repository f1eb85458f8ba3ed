"""Puzzles, and what the `goal` and `size` arguments say about them."""

from collections.abc import Iterator

from . import _abi
from ._abi import library
from ._arguments import Size, sides
from ._boards import BoardLike, Boards, from_numbers
from ._errors import BoardError
from ._memory import Handle, Memory, measure
from ._text import read_board, read_boards

_GOALS = {
    None: _abi.GOAL_DEFAULT,
    "blank-last": _abi.GOAL_BLANK_LAST,
    "blank-first": _abi.GOAL_BLANK_FIRST,
    "blank-ends": _abi.GOAL_BLANK_ENDS,
    "snail": _abi.GOAL_SNAIL,
}


class Puzzle(Handle):
    def __init__(self, goal: Boards) -> None:
        memory = Memory(measure(library.puzzle_size, *goal.size))
        super().__init__(library.puzzle_init, memory, *goal.size, goal.pointer())
        self.goal = goal


def check_board(boards: Boards, puzzle: Puzzle | None, index: int = 0) -> None:
    """Raises the library's account of what is wrong with a board, if anything is."""
    scratch = Boards.empty(*boards.size)
    library.board_check(*boards.size, boards.pointer(index), puzzle, scratch.pointer(), _abi.Fault())


class Rules:
    """Reads boards, and finds their puzzle."""

    def __init__(self, goal: BoardLike | None, size: Size | None) -> None:
        self._size = sides(size)
        self._name = _abi.GOAL_DEFAULT
        self._given: Puzzle | None = None
        if goal is None or (isinstance(goal, str) and goal in _GOALS):
            self._name = _GOALS[goal]
            return
        if isinstance(goal, str) and not any(map(str.isdigit, goal)):
            raise BoardError(f"goal must be a board or one of {', '.join(filter(None, _GOALS))}, not {goal!r}")
        try:
            if isinstance(goal, str):
                self._given = Puzzle(read_board(goal, self._size, None, repeats=True))
            else:
                self._given = Puzzle(from_numbers(goal, self._size))
        except BoardError as error:
            raise BoardError(f"goal: {error}") from None

    def board(self, board: BoardLike) -> Boards:
        """One board, which is not checked yet if it came as numbers."""
        return read_board(board, self._size, self._given) if isinstance(board, str) else self.numbers(board)

    def numbers(self, value: object, *, several: bool = False) -> Boards:
        return from_numbers(value, self._given.goal.size if self._given else self._size, several=several)

    def text(self, text: str) -> Iterator[Boards]:
        return read_boards(text, self._size, self._given)

    def puzzle_of(self, board: Boards) -> Puzzle:
        """Checks a board, and gives its puzzle."""
        check_board(board, self._given)
        return self._given or self._named(board.size, board)

    def lone_puzzle(self) -> Puzzle:
        """The puzzle, for a call that has no board."""
        if self._given:
            return self._given
        if self._size is None:
            raise TypeError("which puzzle? pass size=(width, height), or a board as goal")
        return self._named(self._size, None)

    def _named(self, size: Size, board: Boards | None) -> Puzzle:
        goal = Boards.empty(*size)
        try:
            library.goal_arrange(self._name, *size, board.pointer() if board else None, goal.pointer())
        except ValueError:
            if self._name == _abi.GOAL_BLANK_ENDS:
                raise BoardError("the goal blank-ends needs a board with two or more blanks") from None
            raise
        return Puzzle(goal)
