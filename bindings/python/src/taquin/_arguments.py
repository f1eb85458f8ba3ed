"""Checks of the arguments that are not boards. ctypes would wrap a number that does not fit, without a word."""

import numbers
import os
from typing import Literal

from ._abi import c

Metric = Literal["single", "multi"]
Move = tuple[int, int]
Size = tuple[int, int]

DEFAULT_MEMORY = 256 << 20


def is_whole(kind: type) -> bool:
    return issubclass(kind, numbers.Integral) and not issubclass(kind, bool)


def whole(name: str, value: int, least: int = 0, most: int = 2**63 - 1) -> int:
    if not is_whole(type(value)):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if not least <= value <= most:
        raise ValueError(f"{name} must be {f'at least {least}' if value < least else f'at most {most}'}, not {value}")
    return int(value)


def codes(kind: str) -> dict[str, int]:
    """The library's goals, metrics or notations by their names, such as "blank-last" for TAQUIN_GOAL_BLANK_LAST."""
    named = ((name.lower().replace("_", "-").partition("-"), code) for name, code in vars(c).items() if name.isupper())
    return {name: code for (prefix, _, name), code in named if prefix == kind and name != "default"}


GOALS, METRICS, NOTATIONS = codes("goal"), codes("metric"), codes("notation")


def code_of(name: str, value: str, known: dict[str, int]) -> int:
    if value not in known:
        raise ValueError(f"{name} must be {' or '.join(map(repr, known))}, not {value!r}")
    return known[value]


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return whole("threads", threads, 1, 1024)
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, 1024)
