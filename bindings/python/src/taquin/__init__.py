"""An optimal sliding-tile solver for any shape, goal and number of blanks.

>>> import taquin
>>> taquin.solve([[8, 6, 7], [2, 5, 4], [3, 0, 1]]).length
31
"""

from ._abi import WALL
from ._distances import distances
from ._errors import BoardError, TableError
from ._hint import Hint, Hinter, hint
from ._scramble import scramble
from ._solve import Answer, solve
from ._table import Table

__all__ = [
    "WALL",
    "Answer",
    "BoardError",
    "Hint",
    "Hinter",
    "Table",
    "TableError",
    "distances",
    "hint",
    "scramble",
    "solve",
]
