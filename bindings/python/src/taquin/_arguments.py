"""Checks of the arguments that are not boards. ctypes would wrap a number that does not fit, without a word."""

import math
import numbers
import secrets
from collections.abc import Mapping
from typing import Literal, TypeVar

from ._abi import c

Metric = Literal["single", "multi"]
MetricName = Metric | Literal["stm", "mtm"]
Move = tuple[int, int]
Size = tuple[int, int]

_Meaning = TypeVar("_Meaning")


class DefaultTime(float):
    """The time of a caller who has not chosen one."""


DEFAULT_TIME: float = DefaultTime(10)
DEFAULT_MEMORY = 256 << 20

# The library's limit.
_MOST_THREADS = 1024

# Speed-solvers' names stand for the single-tile metric and the multi-tile metric.
_METRIC_NAMES: dict[str, Metric] = {"single": "single", "multi": "multi", "stm": "single", "mtm": "multi"}


def is_whole(kind: type) -> bool:
    return issubclass(kind, numbers.Integral) and not issubclass(kind, bool)


def whole(name: str, value: int, least: int = 0, most: int = 2**63 - 1) -> int:
    if not is_whole(type(value)):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if not least <= value <= most:
        raise ValueError(f"{name} must be {f'at least {least}' if value < least else f'at most {most}'}, not {value}")
    return int(value)


def real(name: str, value: float, least: float, meaning: str) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise TypeError(f"{name} must be {meaning}, not {value!r}")
    if not float(value) >= least:
        raise ValueError(f"{name} must be at least {least}, not {value}")
    return float(value)


def codes(kind: str) -> dict[str, int]:
    """The library's goals, metrics or notations by their names, such as "blank-last" for TAQUIN_GOAL_BLANK_LAST."""
    named = ((name.lower().replace("_", "-").partition("-"), code) for name, code in vars(c).items() if name.isupper())
    return {name: code for (prefix, _, name), code in named if prefix == kind and name != "default"}


GOALS = codes("goal")
METRICS = codes("metric")
NOTATIONS = codes("notation")


def meaning_of(name: str, value: str, known: Mapping[str, _Meaning]) -> _Meaning:
    if value not in known:
        raise ValueError(f"{name} must be {' or '.join(map(repr, known))}, not {value!r}")
    return known[value]


def metric_of(name: MetricName) -> Metric:
    return meaning_of("metric", name, _METRIC_NAMES)


def seconds_of(time: float | None) -> float:
    return math.inf if time is None else real("time", time, 0, "a number of seconds or None")


def seed_of(seed: int | None) -> int:
    return secrets.randbits(64) if seed is None else whole("seed", seed, 0, 2**64 - 1)


def size_of(size: Size) -> Size:
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise TypeError(f"size must be (width, height), not {size!r}")
    return whole("the width", size[0], 1, c.MAX_SIDE), whole("the height", size[1], 1, c.MAX_SIDE)


def thread_count(threads: int | None) -> int:
    """To the library, 0 is one for each core."""
    return 0 if threads is None else whole("threads", threads, 1, _MOST_THREADS)
