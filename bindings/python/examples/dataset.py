"""Makes a balanced, labelled set of boards, and scores a file of attempts at them. Both are JSON Lines.

    python dataset.py make --side 3 --farthest 20 --count 10 >boards.jsonl
    python dataset.py score boards.jsonl attempts.jsonl

An attempt is {"id": 7, "moves": "ULDR"}, with the blank's directions as text or as a list.
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from typing import Any

import taquin

Record = dict[str, Any]


def make(side: int, farthest: int, count: int, seed: int) -> Iterator[Record]:
    """`count` different boards at each distance, or all that exist, each with its best moves."""
    boards = taquin.scramble((side, side), distance=range(1, farthest + 1), count=count, distinct=True, seed=seed)
    lengths, moves = taquin.best_moves(boards)
    for index, board in enumerate(boards):
        best = [taquin.format_moves(board, [move], notation="blank") for move in moves[index] if move[0] >= 0]
        yield {"id": index, "board": board, "distance": int(lengths[index]), "best": best}


def score(problems: list[Record], attempts: list[Record]) -> Iterator[Record]:
    """How the attempts did at each distance."""
    by_id = {problem["id"]: problem for problem in problems}
    verdicts = defaultdict(list)
    for attempt in attempts:
        problem = by_id[attempt["id"]]
        verdict = taquin.check(problem["board"], attempt["moves"], notation="blank", grade=True, time=None)
        verdicts[problem["distance"]].append(verdict)
    for distance, group in sorted(verdicts.items()):
        solved = [verdict for verdict in group if verdict.status == "solved"]
        yield {
            "distance": distance,
            "attempts": len(group),
            "solved": len(solved),
            "shortest": sum(verdict.length == distance for verdict in solved),
            "mean_wasted": mean(len(verdict.grade.wasted) for verdict in group if verdict.grade),
        }


def read(path: str) -> list[Record]:
    return [json.loads(line) for line in Path(path).read_text("utf-8-sig").splitlines() if line.strip()]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    jobs = parser.add_subparsers(dest="job", required=True)
    maker = jobs.add_parser("make")
    for name, default in {"--side": 3, "--farthest": 20, "--count": 10, "--seed": 1}.items():
        maker.add_argument(name, type=int, default=default)
    scorer = jobs.add_parser("score")
    scorer.add_argument("boards")
    scorer.add_argument("attempts")
    arguments = parser.parse_args()
    if arguments.job == "make":
        records = make(arguments.side, arguments.farthest, arguments.count, arguments.seed)
    else:
        records = score(read(arguments.boards), read(arguments.attempts))
    for record in records:
        print(json.dumps(record))


if __name__ == "__main__":
    main()
