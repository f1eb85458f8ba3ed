"""The tables that contexts have built: the latest in this process, and all of them in the command's cache.

Threads and processes share both without locks. A file appears whole, and is verified whenever it is read. Its name is
`WxH-METRIC-KEY-LENGTH.table`, and its time of change is its last use.
"""

import contextlib
import os
import re
import sys
import threading
import time
import warnings
from collections.abc import Callable
from pathlib import Path

from ._abi import TableError
from ._arguments import DEFAULT_MEMORY
from ._table import Table

# A file's name up to the length, and the budget that the table is within.
Key = tuple[str, int]

_NAME = re.compile(r"(\d+x\d+-\w+-[0-9a-f]{16})-(\d+)\.table")

# A part of a file that has not grown for so many seconds was left by a process that was killed.
_ABANDONED = 600

# The newest comes last.
tables: dict[Key, Table] = {}


def keep(key: Key, table: Table) -> None:
    """Holds a table in memory, and as many of the earlier ones as together fit in one table's budget."""
    tables.pop(key, None)
    held = 0
    for other, earlier in reversed(tables.copy().items()):
        if (held := held + earlier.nbytes) > max(key[1], DEFAULT_MEMORY):
            tables.pop(other, None)
    tables[key] = table


def load(key: Key, lengths: range, lend: Callable[[Table], bool]) -> None:
    """Lends the longest cached table that has one of these lengths. A damaged or misnamed one is removed."""
    with contextlib.suppress(OSError, RuntimeError, MemoryError):
        for length, name, path in sorted(_files(), reverse=True):
            if name == key[0] and length in lengths:
                with contextlib.suppress(TableError):
                    if (table := Table.load(path)).nbytes == length and lend(table):
                        keep(key, table)
                        os.utime(path)
                        return
                path.unlink()


def save(key: Key, table: Table) -> None:
    """Keeps a table, and writes it while the search goes on. The process waits for that before it ends."""
    keep(key, table)
    writer = threading.Thread(target=_write, args=(key[0], table), name="taquin-cache", daemon=False)
    try:
        writer.start()
    except RuntimeError:
        writer.run()


def _write(name: str, table: Table) -> None:
    try:
        if (room := _limit() - table.nbytes) < 0:
            return
        _folder().mkdir(parents=True, exist_ok=True)
        # Another process may be quicker to remove a file.
        with contextlib.suppress(FileNotFoundError):
            for part in _folder().glob(".taquin-*.part"):
                if time.time() - part.stat().st_mtime >= _ABANDONED:
                    part.unlink()
            for length, _, path in sorted(_files(), key=lambda file: -file[2].stat().st_mtime):
                if (room := room - length) < 0:
                    path.unlink(missing_ok=True)
        table.save(_folder() / f"{name}-{table.nbytes}.table")
    except (OSError, RuntimeError, ValueError) as error:
        warnings.warn(f"tables cannot be cached: {error}", RuntimeWarning, stacklevel=1)


def _files() -> list[tuple[int, str, Path]]:
    return [(int(match[2]), match[1], path) for path in _folder().iterdir() if (match := _NAME.fullmatch(path.name))]


def _folder() -> Path:
    if chosen := os.environ.get("TAQUIN_CACHE_DIR"):
        return Path(chosen)
    variable, usual = ("LOCALAPPDATA", "AppData/Local") if sys.platform == "win32" else ("XDG_CACHE_HOME", ".cache")
    base = Path(os.environ.get(variable, ""))
    return (base if base.is_absolute() else Path.home() / usual) / "taquin"


def _limit() -> float:
    text = os.environ.get("TAQUIN_CACHE_LIMIT") or "4G"
    if not (amount := re.fullmatch(r"(\d*\.?\d+) *([KMGT]?)(I?B)?", text.strip().upper())):
        raise ValueError(f"TAQUIN_CACHE_LIMIT must be an amount such as 64K, 256M or 2G, not {text!r}")
    return float(amount[1]) * (1 << 10 * ["", "K", "M", "G", "T"].index(amount[2]))
