"""An optimal sliding-tile solver for any shape, goal and number of blanks.

>>> import taquin
>>> taquin.solve([[8, 6, 7], [2, 5, 4], [3, 0, 1]]).length
31
"""

from ._abi import BoardError, MoveError, TableError
from ._batch import BestMoves, best_moves, distances
from ._boards import ANY, WALL
from ._census import Census, census
from ._check import Grade, Verdict, check
from ._hint import Hint, Hinter, hint
from ._moves import format_moves, invert, play, push, undo
from ._scramble import scramble, walk
from ._solve import Answer, estimate, is_solvable, shorten, solutions, solve
from ._table import Table

__all__ = [
    "ANY",
    "WALL",
    "Answer",
    "BestMoves",
    "BoardError",
    "Census",
    "Grade",
    "Hint",
    "Hinter",
    "MoveError",
    "Table",
    "TableError",
    "Verdict",
    "best_moves",
    "census",
    "check",
    "distances",
    "estimate",
    "format_moves",
    "hint",
    "invert",
    "is_solvable",
    "play",
    "push",
    "scramble",
    "shorten",
    "solutions",
    "solve",
    "undo",
    "walk",
]
