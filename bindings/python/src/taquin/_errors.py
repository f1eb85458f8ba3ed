"""The exceptions of our own."""


class BoardError(ValueError):
    """A board or a goal is unreadable, ambiguous or not a puzzle, or the two do not match."""


class TableError(ValueError):
    """A table is damaged or is for another puzzle, or none can be built."""
