"""Pattern tables: building, loading and saving them."""

import contextlib
import ctypes
import os
import secrets
import shutil
from collections.abc import Callable
from pathlib import Path

from ._abi import TableError, c
from ._arguments import DEFAULT_MEMORY, Metric, MetricName, Size, thread_count, whole
from ._boards import BoardLike, Boards, Rows
from ._host import Options, new_host
from ._memory import Handle, Memory, memory_for
from ._rules import Rules


class Table:
    """A pattern table, which makes the search on one puzzle many times faster. Threads may share it, and it pickles.

    `Table.build` and `Table.load` make one.
    """

    _bytes: memoryview
    _handle: Handle
    _goal: Boards
    metric: Metric
    """The metric that the table is for."""
    nbytes: int
    """Its length, in memory and in a file."""

    def __init__(self) -> None:
        raise TypeError("make a table with Table.build or Table.load")

    @staticmethod
    def build(
        size: Size | None = None,
        *,
        goal: BoardLike | None = None,
        metric: MetricName = "single",
        memory: int = DEFAULT_MEMORY,
        threads: int | None = None,
        groups: str | None = None,
    ) -> "Table":
        """Builds the strongest table of at most `memory` bytes, on every core unless `threads` says otherwise.

        `groups` chooses the groups, as in "aab/aab/bb.": a letter for each tile of the goal, and "." for the rest.
        """
        rules = Rules(goal=goal, size=size, metric=metric)
        _, home = rules.lone_problem()
        if home.is_partial:
            raise TableError("no table can be built for a partial goal, which needs none")
        if not isinstance(groups, str | None):
            raise TypeError(f"groups must be text such as 'aab/aab/bb.', not {groups!r}")
        letters = "".join((groups or "").replace("/", " ").split()).encode()
        host = new_host(Options(rules.metric_code, thread_count(threads), memory=whole("memory", memory, 1)))
        address = ctypes.c_void_p()
        length = ctypes.c_size_t()
        try:
            host.run(c.host_build_table, *home.size, home.pointer(), letters or None, address, length)
        except ValueError as error:
            advice = "; groups needs the single-tile metric, a letter from a to p for each tile, and . for the rest"
            cause = f"{error}{advice if letters and type(error) is ValueError else ''}"
            raise TableError(f"no table can be built for {home.width}x{home.size[1]}: {cause}") from None
        return copy_table(address, length.value)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Table":
        """Reads a file that `save` or the command wrote, and verifies its checksum."""
        with Path(path).open("rb") as file:
            content = Memory(os.fstat(file.fileno()).st_size)
            content.ask_for_huge_pages()
            content.length = file.readinto(content.view)
        try:
            return _open(content)
        except TableError as error:
            raise TableError(f"{os.fspath(path)}: {error}") from None

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a file. It appears whole or not at all, and until then any old one stays."""
        target = Path(path).resolve()
        if target.exists() and not target.is_file():
            raise FileExistsError(f"{os.fspath(path)} exists, and is not a regular file")
        part = target.with_name(f".taquin-{secrets.token_hex(8)}.part")
        try:
            with part.open("xb") as file:
                file.write(self._bytes)
                file.flush()
                os.fsync(file.fileno())
            with contextlib.suppress(OSError):
                shutil.copymode(target, part)
            part.replace(target)
        except OSError as error:
            raise OSError(error.errno, error.strerror, os.fspath(path)) from None
        finally:
            part.unlink(missing_ok=True)

    @property
    def goal(self) -> Rows:
        """The goal that the table was built for. It also serves that goal under other labels."""
        return self._goal.rows()

    def __reduce__(self) -> tuple[Callable[[bytes, int], "Table"], tuple[bytes, int]]:
        return copy_table, (bytes(self._bytes), self.nbytes)

    def __repr__(self) -> str:
        return f"<taquin.Table of {self.nbytes:,} bytes for goal={self.goal}, metric={self.metric!r}>"


def copy_table(source: bytes | ctypes.c_void_p, length: int) -> Table:
    """Stored pickles name this function, so it keeps its name and its place."""
    content = Memory(length)
    content.ask_for_huge_pages()
    ctypes.memmove(content._as_parameter_, source, length)
    return _open(content)


def _open(content: Memory) -> Table:
    table = object.__new__(Table)
    info = c.table_info()
    table._handle = Handle(c.table_init, memory_for(c.table_size), content, content.length)
    c.table_describe(table._handle, info)
    goal = Boards.empty((info.width, info.height))
    c.table_goal(table._handle, goal.pointer(), goal.area)
    table._bytes = content.view[: info.table_length]
    table._goal = goal
    table.nbytes = info.table_length
    table.metric = "multi" if info.metric == c.METRIC_MULTI else "single"
    return table
