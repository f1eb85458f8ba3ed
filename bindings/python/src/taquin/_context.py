"""Gives the library's context what it cannot have by itself: memory, a clock, threads and stored tables."""

import contextlib
import ctypes
import os
import struct
from array import array
from collections.abc import Callable
from typing import Any

from . import _store
from ._abi import TableError, c
from ._arguments import Move
from ._boards import Boards
from ._clock import Clock, together
from ._memory import Handle, Memory
from ._rules import Rules
from ._table import Table, copy_table

# It is enough to start any board, which then says what it can use.
_FIRST_SIZE = 16 << 20

# Buffers that wait for the next call, with their accounts of search and their unfinished builds. The newest is last.
_idle: "list[_Buffer]" = []
_MOST_IDLE = 4

# After so many seconds, a search repays huge pages, as does any build but a small one.
_LONG_SEARCH = 0.2

# The context that is building each table, while the others only search.
_builders: "dict[_store.Key, Context]" = {}
if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_builders.clear)


class _Buffer(Handle):
    """A context in `wanted` bytes, or in as many as can be had."""

    def __init__(self, options: ctypes.Structure, wanted: int) -> None:
        self.options, self.wanted, memory = options, wanted, None
        self.lent: list[Table | None] = [None]
        # The tables that it has given to the store, and the last reason to look in the cache.
        self.saved, self.looked = set[object](), object()
        while memory is None and wanted > c.CONTEXT_MIN_SIZE:
            with contextlib.suppress(MemoryError):
                memory = Memory(wanted, huge=False)
            wanted //= 2
        super().__init__(c.context_init, memory or Memory(c.CONTEXT_MIN_SIZE), options)


def _take(options: ctypes.Structure) -> _Buffer:
    # Another thread may be quicker, and then there is nothing to remove.
    with contextlib.suppress(StopIteration, ValueError):
        _idle.remove(buffer := next(idle for idle in _idle[::-1] if bytes(idle.options) == bytes(options)))
        return buffer
    return _Buffer(options, _FIRST_SIZE)


class Context:
    """A context that has started a board. After a `with` block that has not failed, its buffer serves later calls."""

    def __init__(self, rules: Rules, board: Boards, goal: Boards, *, limit: int = 0, **settings: int) -> None:
        if not isinstance(rules.table, Table | None):
            raise TypeError(f"table must be a taquin.Table, such as Table.load(path) gives, not {rules.table!r}")
        self._rules, self._budget = rules, 1 if rules.table else max(rules.memory, 1)
        options = c.context_options(metric=rules.metric_code, table_budget=self._budget, **settings)
        self._buffer, self.info = _take(options), c.context_info()
        self.options = c.solve_options(move_limit=limit)
        self.start(board, goal)

    def __enter__(self) -> "Context":
        return self

    def __exit__(self, failure: object = None, *_: object) -> None:
        # The store has a copy of a large table, and nothing else would give the build's pages back.
        if failure is None and self.info.built_length < _FIRST_SIZE:
            _idle.append(self._buffer)
            del _idle[:-_MOST_IDLE]

    @property
    def _as_parameter_(self) -> ctypes.c_void_p:
        return self._buffer._as_parameter_

    def start(self, board: Boards, goal: Boards) -> None:
        self.goal, self.options.goal, table = goal, ctypes.pointer(goal.pointer()), self._rules.table
        c.context_start(self, *board.size, board.pointer(), self.options)
        c.context_describe(self, self.info)
        if self.info.full_size > self._buffer.wanted:
            self._buffer = _Buffer(self._buffer.options, self.info.full_size * 5 // 4)
            self.start(board, goal)
        elif table and not (table.metric == self._rules.metric and self._lend(table)):
            raise TableError(f"the table is for another puzzle: goal={table.goal}, metric={table.metric!r}")
        elif self._budget == 1:
            self._lend(table)
        else:
            self.borrow()

    def report(self) -> Any:  # noqa: ANN401
        c.context_report(self, report := c.report())
        return report

    def moves(self) -> list[Move]:
        # A move is read as one number, so that millions of them share a few tuples.
        codes = array("I", [0]) * (self.report().move_count + 1)
        c.context_moves(self, 0, c.move.from_buffer(codes), len(codes), ctypes.c_size_t())
        codes.pop()
        pairs = {code: struct.unpack("HH", struct.pack("I", code)) for code in set(codes)}
        return list(map(pairs.__getitem__, codes))

    def offer(self, moves: list[Move]) -> None:
        cells = array("H", [cell for source, target in (*moves, (0, 0)) for cell in (source, target)])
        c.context_offer(self, c.move.from_buffer(cells), len(moves))

    def run(self, clock: Clock, call: Callable[["Context", int], int] = c.context_run) -> int:
        """Gives `call` slices of nodes until it has an outcome or the time is up."""
        key, is_held = self._key(), False
        try:
            while True:
                self.borrow()
                if not self.info.building_length and _builders.get(key) is self:
                    del _builders[key]
                if is_held != (self.info.building_length > 0 and _builders.setdefault(key, self) is not self):
                    c.context_hold_tables(self, is_held := not is_held)
                if (outcome := self.step(clock, call)) != c.PAUSED or clock.is_over():
                    return outcome
        finally:
            if is_held:
                c.context_hold_tables(self, False)
            if _builders.get(key) is self:
                del _builders[key]

    def step(self, clock: Clock, call: Callable[["Context", int], int] = c.context_run) -> int:
        """One slice, after the threads' part of it."""
        c.context_set_clock(self, int(clock.elapsed() * 1e6), int(min(clock.allowed * 1e6, 2**64 - 1)))
        nodes, count, threads = clock.slice(), ctypes.c_size_t(), self._buffer.options.threads
        if self.info.building_length > _FIRST_SIZE // 8 or clock.elapsed() > _LONG_SEARCH:
            self._buffer.memory.ask_for_huge_pages()
        if threads and c.context_split(self, count) == c.OK:
            together(threads, count.value, lambda item, _: c.context_run_item(self, item, nodes))
        outcome = call(self, nodes)
        self.describe()
        return outcome

    def describe(self) -> None:
        """Renews `info`, and gives the store a table that is new."""
        c.context_describe(self, self.info)
        length, saved = self.info.built_length, self._buffer.saved
        if length == self.info.table_length > 0 and (self._key(), length) not in saved:
            saved.add((self._key(), length))
            c.context_table(self, address := ctypes.c_void_p(), ctypes.c_size_t())
            with contextlib.suppress(MemoryError):
                _store.save(self._key(), copy_table(address, length))

    def borrow(self) -> None:
        """Takes a better table from the process, or from the cache once the search has paid for loading it."""
        info, key = self.info, self._key()
        if (table := _store.tables.get(key)) and table.nbytes > info.table_length:
            self._lend(table)
        reason = (key, info.worth_loading.bit_length(), info.building_length)
        if info.table_key and info.worth_loading > max(info.table_length, 1) and reason != self._buffer.looked:
            self._buffer.looked = reason
            _store.load(key, range(info.table_length + 1, info.worth_loading + 1), self._lend)

    def _key(self) -> _store.Key:
        return f"{self.goal.width}x{self.goal.size[1]}-{self._rules.metric}-{self.info.table_key:016x}", self._budget

    def _lend(self, table: Table | None) -> bool:
        """Tells whether the table is then in use."""
        if (lent := self._buffer.lent) != [table]:
            # Wherever Ctrl-C comes, the table that the library borrows is on the list.
            lent.append(table)
            c.context_use_table(self, table and table._handle)
            del lent[:-1]
            c.context_describe(self, self.info)
        return bool(table and self.info.table_length == table.nbytes)
