"""The library's host, which has the memory, the threads, the clock and the tables. One thread at a time uses each."""

import atexit
import contextlib
import ctypes
import warnings
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from ._abi import c
from ._arguments import Move
from ._boards import Boards
from ._memory import Handle, pack_moves

# Python sees Ctrl-C only between calls of the library, so a long call pauses this often.
PAUSE_MILLISECONDS = 50

# Hosts that wait for the next call, with their buffers and their unfinished builds. The newest is last.
_idle: "list[Host]" = []
_MOST_IDLE = 4

# A host that has built a table of so many bytes is not kept: the others share a copy, and nothing else would give the
# build's pages back. The first host to use a table of some length is taken for its builder.
_LARGE_TABLE = 16 << 20
_large_lengths: set[int] = set()

# The host whose tables and cache all others share, once a call has needed it. It does no work itself.
_root: "list[Host]" = []


class Options(NamedTuple):
    """Those of taquin_host_options that calls choose."""

    metric: int = 0
    threads: int = 1
    shortest_only: bool = False
    memory: int = 0


class Host:
    """After a `with` block that has not failed, a host serves later calls."""

    def __init__(self, options: Options, root: "Host | None") -> None:
        self.options = options
        self._as_parameter_ = ctypes.c_void_p()
        self._table: Handle | None = None
        self._is_working = False
        self._is_worth_keeping = True
        # The module's names may be gone by the time that the last host is.
        self._free = c.host_free
        fields = c.host_options(**options._asdict(), pause_milliseconds=PAUSE_MILLISECONDS, user_cache=True)
        if root:
            c.host_share(root, fields, self._as_parameter_)
        else:
            c.host_new(fields, None, self._as_parameter_)

    def __del__(self) -> None:
        # Only a forked child drops a host that is working: the thread inside it was left with the parent.
        if not self._is_working:
            self._free(self._as_parameter_)

    def __enter__(self) -> "Host":
        return self

    def __exit__(self, failure: object, *_: object) -> None:
        if failure is None and self._is_worth_keeping:
            _idle.append(self)
            del _idle[:-_MOST_IDLE]

    def use_table(self, table: Handle | None) -> None:
        if table is not self._table:
            c.host_use_table(self, table)
            self._table = table

    def start(
        self, board: Boards, goal: Boards, moves: Sequence[Move] = (), checkpoint: str | None = None, **options: int
    ) -> None:
        """Starts a board, with a solution to shorten, a proof to go on with, and taquin_host_start_options."""
        proof = c.checkpoint.from_buffer_copy(bytes.fromhex(checkpoint)) if checkpoint else None
        puzzle = (*board.size, board.pointer(), goal.pointer())
        self.run(c.host_start, *puzzle, c.host_start_options(**options), pack_moves(moves), len(moves), proof)

    def ask(self, question: int, seconds: float) -> tuple[int, Any]:
        """The outcome and the taquin_answer, whose moves last until the next call."""
        answer = c.answer()
        return self.run(c.host_ask, question, seconds, answer), answer

    def run(self, function: Callable[..., int], *arguments: object, on_pause: Callable[[], None] | None = None) -> int:
        """Takes a call through its pauses to its outcome."""
        try:
            outcome = self._enter(function, *arguments)
            while outcome == c.PAUSED:
                if on_pause:
                    on_pause()
                outcome = self._enter(c.host_resume)
        except BaseException:
            # A host that stayed paused in the middle of a table would keep the others from building it.
            c.host_cancel(self)
            self._enter(c.unchecked.host_resume)
            raise
        return outcome

    def describe(self) -> Any:  # noqa: ANN401
        """The taquin_host_info. What it says of the cache becomes a warning."""
        info = c.host_info()
        c.host_describe(self, info)
        if self._table is None and info.table_length >= _LARGE_TABLE and info.table_length not in _large_lengths:
            _large_lengths.add(info.table_length)
            self._is_worth_keeping = False
        if info.warning:
            warnings.warn(info.warning.decode(errors="replace"), RuntimeWarning, stacklevel=1)
        return info

    def _enter(self, function: Callable[..., int], *arguments: object) -> int:
        self._is_working = True
        try:
            return function(self, *arguments)
        finally:
            self._is_working = False


def new_host(options: Options) -> Host:
    # If two threads both make a root, the first serves both.
    if not _root:
        _root.append(Host(Options(), None))
    return Host(options, _root[0])


def take_host(options: Options) -> Host:
    """An idle host with these options, or else a new one."""
    for host in reversed(_idle.copy()):
        if host.options == options:
            # Another thread may be quicker, and then there is nothing to remove.
            with contextlib.suppress(ValueError):
                _idle.remove(host)
                return host
    return new_host(options)


@atexit.register
def free_hosts() -> None:
    """Frees the hosts that are not in use. The last to go waits until the cache is written."""
    _idle.clear()
    _root.clear()
