"""Times taquin.distances and best_moves against the command's solve, with the same boards, table and threads.

Usage: python bench.py build/bin/taquin [SIDE COUNT TABLE_BYTES THREADS]
"""

import json
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy

import taquin

ROUNDS = 5


def timed(work: Callable[[], object]) -> tuple[float, float]:
    """The wall and CPU seconds, those of child processes included."""

    def clocks() -> tuple[float, float]:
        return time.perf_counter(), time.process_time() + sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before = clocks()
    work()
    after = clocks()
    return after[0] - before[0], after[1] - before[1]


def race(command: str, side: int = 4, count: int = 300, memory: int = 4 << 20, threads: int = 2) -> None:
    boards = taquin.scramble((side, side), seed=1, count=count)
    array = numpy.array(boards)
    with tempfile.TemporaryDirectory() as folder:
        text, table = Path(folder, "boards.txt"), Path(folder, "table")
        text.write_text("".join("/".join(" ".join(map(str, row)) for row in board) + "\n" for board in boards))
        taquin.Table.build((side, side), memory=memory).save(table)
        line = [command, "solve", str(text), "--json", "--time=inf", f"--table={table}", f"--threads={threads}"]
        lengths = [json.loads(answer)["length"] for answer in subprocess.check_output(line).splitlines()]

        def label(value: "list[list[list[int]]] | numpy.typing.NDArray[numpy.int64]") -> None:
            if taquin.distances(value, table=taquin.Table.load(table), threads=threads) != lengths:
                sys.exit("the lengths differ from the command's")

        runners: dict[str, Callable[[], object]] = {
            "command": lambda: subprocess.run(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, check=True),
            "array": lambda: label(array),
            "lists": lambda: label(boards),
            "best": lambda: taquin.best_moves(array, table=taquin.Table.load(table), threads=threads),
        }
        rounds = [[timed(runner) for runner in runners.values()] for _ in range(ROUNDS)]
    medians = [[statistics.median(kind) for kind in zip(*runs, strict=True)] for runs in zip(*rounds, strict=True)]
    for name, (wall, cpu) in zip(runners, medians, strict=True):
        print(f"{name:8} wall {wall:.3f} s ({wall / medians[0][0]:.2f}), CPU {cpu:.3f} s ({cpu / medians[0][1]:.2f})")


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    race(sys.argv[1], *map(int, sys.argv[2:]))
