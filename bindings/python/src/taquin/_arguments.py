"""Checks of the arguments that are not boards. ctypes would wrap a number that does not fit, without a word."""

import numbers
import os
from typing import Literal

from . import _abi

Metric = Literal["single", "multi"]
Size = tuple[int, int]

DEFAULT_MEMORY = 256 << 20
METRICS: dict[Metric, int] = {"single": _abi.METRIC_SINGLE, "multi": _abi.METRIC_MULTI}


def is_whole(kind: type) -> bool:
    return issubclass(kind, numbers.Integral) and not issubclass(kind, bool)


def whole(name: str, value: int, least: int = 0, most: int = 2**63 - 1) -> int:
    if not is_whole(type(value)):
        raise TypeError(f"{name} must be an integer, not {value!r}")
    if not least <= value <= most:
        raise ValueError(f"{name} must be {f'at least {least}' if value < least else f'at most {most}'}, not {value}")
    return int(value)


def metric_code(metric: Metric) -> int:
    if metric not in METRICS:
        raise ValueError(f"metric must be 'single' or 'multi', not {metric!r}")
    return METRICS[metric]


def sides(size: Size | None) -> Size | None:
    if size is None:
        return None
    if not isinstance(size, tuple | list) or len(size) != 2:
        raise TypeError(f"size must be (width, height), not {size!r}")
    return whole("the width", size[0], 1, _abi.MAX_SIDE), whole("the height", size[1], 1, _abi.MAX_SIDE)


def thread_count(threads: int | None) -> int:
    if threads is not None:
        return whole("threads", threads, 1, 1024)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
