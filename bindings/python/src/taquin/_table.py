"""Pattern tables: building, loading and saving them."""

import ctypes
import os
import secrets
from pathlib import Path

from . import _abi
from ._abi import library
from ._arguments import DEFAULT_MEMORY, METRICS, Metric, Size, metric_code, thread_count, whole
from ._boards import BoardLike, Boards, Rows
from ._clock import LONGEST_SLICE, Clock, together
from ._errors import TableError
from ._memory import Handle, Memory, measure
from ._puzzle import Puzzle, Rules

# Enough that the threads end a level together, and that Ctrl-C is seen soon.
_ITEMS = 256


class Table:
    """A pattern table, which makes the search on one puzzle many times faster. Threads may share it.

    `Table.build` and `Table.load` make one.
    """

    _bytes: Memory
    _handle: Handle
    _goal: Boards
    _info: _abi.TableInfo

    def __init__(self) -> None:
        raise TypeError("make a table with Table.build or Table.load")

    @staticmethod
    def build(
        size: Size | None = None,
        *,
        goal: BoardLike | None = None,
        metric: Metric = "single",
        memory: int = DEFAULT_MEMORY,
        threads: int | None = None,
    ) -> "Table":
        """Builds the strongest table of at most `memory` bytes, on every core unless `threads` says otherwise."""
        options = _abi.BuilderOptions(metric=metric_code(metric), budget=whole("memory", memory, 1))
        return Build(Rules(goal, size).lone_puzzle(), options).finish(thread_count(threads))

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Table":
        """Reads a file that `save` or the command wrote, and verifies its checksum."""
        with Path(path).open("rb") as file:
            content = Memory(os.fstat(file.fileno()).st_size)
            content.length = file.readinto(content.view)
        try:
            table = Table._open(content)
            library.table_verify(table._handle)
        except TableError as error:
            raise TableError(f"{os.fspath(path)}: {error}") from None
        return table

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file. It appears whole or not at all, and until then any old one stays."""
        target = Path(path).resolve()
        if target.exists() and not target.is_file():
            raise FileExistsError(f"{os.fspath(path)} exists, and is not a regular file")
        partial = target.with_name(f".taquin-{secrets.token_hex(8)}")
        try:
            with partial.open("xb") as file:
                file.write(self._bytes.view[: self.nbytes])
                file.flush()
                os.fsync(file.fileno())
            partial.replace(target)
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        finally:
            partial.unlink(missing_ok=True)

    @property
    def goal(self) -> Rows:
        """The goal that the table is for."""
        return self._goal.rows()

    @property
    def metric(self) -> Metric:
        """The metric that the table is for."""
        return next(name for name, code in METRICS.items() if code == self._info.metric)

    @property
    def nbytes(self) -> int:
        """Its length, in memory and in a file."""
        return int(self._info.table_length)

    def __repr__(self) -> str:
        return f"<taquin.Table of {self.nbytes:,} bytes for goal={self.goal}, metric={self.metric!r}>"

    @staticmethod
    def _open(content: Memory) -> "Table":
        table = object.__new__(Table)
        table._bytes, table._info = content, _abi.TableInfo()
        table._handle = Handle(library.table_init, Memory(measure(library.table_size)), content.address, content.length)
        library.table_describe(table._handle, table._info)
        table._goal = Boards.empty(table._info.width, table._info.height)
        library.table_goal(table._handle, table._goal.pointer(), table._goal.area)
        return table


class Build:
    """A table that is planned, and perhaps partly built. It takes its memory only when the work starts."""

    def __init__(self, puzzle: Puzzle, options: _abi.BuilderOptions) -> None:
        options.items = _ITEMS
        scratch, length, work = ctypes.c_size_t(), ctypes.c_size_t(), ctypes.c_uint64()
        try:
            library.builder_size(puzzle, options, scratch, length, work)
        except ValueError as error:
            raise TableError(f"no table can be built for {puzzle.goal.width}x{puzzle.goal.height}: {error}") from None
        self._request, self._scratch, self._length = (puzzle, options), scratch.value, length.value
        self._started: tuple[Handle, Memory] | None = None
        self.work = work.value

    def held(self) -> int:
        """The bytes that it has taken."""
        return self._scratch + self._length if self._started else 0

    def run(self, nodes: int) -> Table | None:
        """Does about so many nodes' worth of work, and gives the table if that ends it."""
        builder, content = self._start()
        return Table._open(content) if library.builder_run(builder, nodes) == _abi.OK else None

    def finish(self, threads: int) -> Table:
        while True:
            if threads > 1:
                self._share_level(threads)
            if table := self.run(LONGEST_SLICE):
                return table

    def _share_level(self, threads: int) -> None:
        builder, count = self._start()[0], ctypes.c_size_t()
        library.builder_split(builder, count)
        items = iter(range(count.value))

        def work(clock: Clock) -> None:
            while not clock.is_over() and (item := next(items, None)) is not None:
                library.builder_run_item(self._start()[0], item)

        together(min(threads, count.value) or 1, work)

    def _start(self) -> tuple[Handle, Memory]:
        if self._started is None:
            content = Memory(self._length)
            builder = Handle(library.builder_init, Memory(self._scratch), *self._request, content.address, self._length)
            self._started = builder, content
        return self._started
