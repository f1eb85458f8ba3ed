"""The keywords that most calls share."""

import typing
from collections.abc import Iterable

from ._abi import TableError
from ._arguments import DEFAULT_MEMORY, MetricName, Size, thread_count, whole
from ._boards import BoardLike
from ._host import Host, Options, take_host
from ._rules import Rules
from ._table import Table

if typing.TYPE_CHECKING:
    from typing_extensions import Unpack as Unpack
else:
    Unpack = getattr(typing, "Unpack", dict)  # Python 3.10 has none, and only type checkers need it.

# As the library's `memory`, this allows no table, where 0 would be its default.
_NO_TABLES = 1


class Sizeless(typing.TypedDict, total=False):
    goal: BoardLike | None
    only: str | Iterable[int] | None
    metric: MetricName
    ignore_unused: bool
    table: Table | None
    memory: int


class Keywords(Sizeless, total=False):
    size: Size | None


class Settings(Rules):
    """The rules of one call's puzzle, and the tables that it may use."""

    def __init__(self, **keywords: Unpack[Keywords]) -> None:
        if unknown := keywords.keys() - Keywords.__optional_keys__:
            raise TypeError(f"got an unexpected keyword argument {min(unknown)!r}")
        self._memory = whole("memory", keywords.get("memory", DEFAULT_MEMORY))
        self._table = keywords.get("table")
        if not isinstance(self._table, Table | None):
            raise TypeError(f"table must be a taquin.Table, such as Table.load(path) gives, not {self._table!r}")
        super().__init__(
            goal=keywords.get("goal"),
            only=keywords.get("only"),
            size=keywords.get("size"),
            metric=keywords.get("metric", "single"),
            ignore_unused=keywords.get("ignore_unused", False),
        )

    def host(self, threads: int | None = 1, *, shortest_only: bool = False) -> Host:
        if self._table and self._table.metric != self.metric:
            raise TableError(f"the table is for another puzzle: its metric is {self._table.metric!r}")
        memory = self._memory or _NO_TABLES
        host = take_host(Options(self.metric_code, thread_count(threads), shortest_only, memory))
        host.use_table(self._table._handle if self._table else None)
        return host
