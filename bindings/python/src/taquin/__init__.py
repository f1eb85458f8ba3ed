"""An optimal sliding-tile solver for any shape, goal and number of blanks.

>>> import taquin
>>> taquin.solve([[8, 6, 7], [2, 5, 4], [3, 0, 1]]).length
31
"""

from ._abi import BoardError, MoveError, TableError
from ._boards import ANY, WALL
from ._distances import distances
from ._hint import Hint, Hinter, hint
from ._moves import invert, play, undo
from ._scramble import scramble
from ._solve import Answer, estimate, shorten, solutions, solve
from ._table import Table

__all__ = ["Answer", "Hint", "Hinter", "distances", "estimate", "hint", "scramble", "shorten", "solutions", "solve"]
__all__ += ["ANY", "WALL", "BoardError", "MoveError", "Table", "TableError", "invert", "play", "undo"]
