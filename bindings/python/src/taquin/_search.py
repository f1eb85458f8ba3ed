"""What a solver, a hinter and a distance scrambler have in common."""

import ctypes
import struct
from array import array
from typing import Literal

from . import _abi
from ._abi import library
from ._clock import Clock
from ._ladder import Ladder
from ._memory import Handle, Memory

Status = Literal["solved", "unsolvable", "over-limit", "timeout"]
Move = tuple[int, int]


class Search(Handle):
    """One of the objects that search, on the table that its ladder had when it was made."""

    def __init__(
        self, kind: Literal["solver", "hinter", "distance_scrambler"], ladder: Ladder, **settings: int
    ) -> None:
        self._kind, self._ladder, self._table = kind, ladder, ladder.table
        request = (
            ladder.puzzle,
            self._table and self._table._handle,
            _abi.SolverOptions(metric=ladder.metric, **settings),
        )
        ample, least = ctypes.c_size_t(), ctypes.c_size_t()
        getattr(library, f"{kind}_size")(*request, ample, least)
        super().__init__(getattr(library, f"{kind}_init"), _as_much_as(least.value, ample.value), *request)
        self._run, self._report = getattr(library, f"{kind}_run"), getattr(library, f"{kind}_report")

    def is_stale(self) -> bool:
        """Whether the ladder has a better table by now."""
        return self._table is not self._ladder.table

    def report(self) -> _abi.Report:
        report = _abi.Report()
        self._report(self, report)
        return report

    def run(self, nodes: int) -> tuple[int, int]:
        """Works for about so many nodes. It gives the outcome, and the nodes that it took."""
        before = self.report().nodes
        outcome = self._run(self, nodes)
        spent = self.report().nodes - before
        self._ladder.credit(spent)
        return outcome, spent

    def step(self, clock: Clock) -> int:
        """Works for a slice of the time, and if that does not settle it, perhaps on a better table too."""
        since = clock.elapsed()
        outcome, _ = self.run(clock.slice())
        if outcome == _abi.PAUSED:
            self._ladder.step(clock.elapsed() - since, clock)
        return outcome

    def moves(self) -> list[Move]:
        # A move is read as one number, so that millions of them share a few tuples.
        count = self.report().move_count
        codes = array("I", [0]) * (count + 1)
        getattr(library, f"{self._kind}_moves")(self, 0, _abi.Move.from_buffer(codes), count, ctypes.c_size_t())
        del codes[count:]
        pairs = {code: struct.unpack("HH", struct.pack("I", code)) for code in set(codes)}
        return list(map(pairs.__getitem__, codes))


def _as_much_as(least: int, wanted: int) -> Memory:
    while wanted > least:
        try:
            return Memory(wanted, huge=False)
        except MemoryError:
            wanted //= 4
    return Memory(least)
