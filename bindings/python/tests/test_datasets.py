"""Boards of known difficulty, and verdicts on attempts."""

import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

import taquin
from oracle import breadth_first, children, flat

GOAL = (1, 2, 3, 4, 5, 0)
BOARD = [[1, 2, 3], [0, 4, 5]]


def test_a_range_gives_as_many_boards_at_each_distance():
    distance = breadth_first(GOAL, 3)
    boards = taquin.scramble((3, 2), distance=range(1, 22), count=3, seed=1)
    assert [distance[flat(board)] for board in boards] == sorted([*range(1, 22)] * 3)
    assert boards == taquin.scramble((3, 2), distance=range(1, 22), count=3, seed=1)
    with pytest.raises(ValueError, match="21 is the most"):
        taquin.scramble((3, 2), distance=range(20, 23))
    for wanted in (range(0), range(1, 9, 2), range(-1, 2)):
        with pytest.raises(ValueError, match="distance must"):
            taquin.scramble((3, 2), distance=wanted)


def test_distinct_gives_the_boards_that_exist_and_says_so():
    everything = sorted(breadth_first(GOAL, 3))
    with pytest.warns(RuntimeWarning, match="2 at distance 1,"):
        boards = taquin.scramble((3, 2), distance=range(22), count=50, distinct=True, seed=1)
    assert sorted(map(flat, boards)) == everything
    with pytest.warns(RuntimeWarning, match="only 360 boards"):
        boards = taquin.scramble((3, 2), count=400, distinct=True, seed=1)
    assert sorted(map(flat, boards)) == everything


@pytest.mark.parametrize("metric", ["single", "multi"])
def test_a_census_is_that_of_a_breadth_first_search(metric):
    distance, census = breadth_first(GOAL, 3, metric), taquin.census((3, 2), metric=metric)
    assert dict(enumerate(census.counts)) == Counter(distance.values())
    farthest = max(distance.values())
    assert sorted(map(flat, census.hardest)) == sorted(cells for cells in distance if distance[cells] == farthest)


def test_a_census_finds_the_hardest_start_for_a_first_row():
    census = taquin.census((3, 2), only="row")
    farthest = max(taquin.distances(list(breadth_first(GOAL, 3)), size=(3, 2), only="row"))
    assert len(census.counts) - 1 == farthest
    assert set(taquin.distances(census.hardest, only="row")) == {farthest}


def test_a_census_of_some_tiles_keeps_the_puzzles_labels_and_blanks():
    rules = {"goal": "5 6 7/8 9 0", "only": [5, 8]}
    assert taquin.distances(taquin.census(**rules).hardest, **rules) == [18, 18]
    with pytest.raises(taquin.BoardError, match="add 0"):
        taquin.census(goal="1 2 3/4 0 0", only=[1])


def test_a_census_that_cannot_fit_is_refused():
    for size in ((4, 4), (9, 9)):
        with pytest.raises(MemoryError):
            taquin.census(size)


@pytest.mark.parametrize(
    ("moves", "status", "length", "row"),
    [
        ([4, 5], "solved", 2, [4, 5, 0]),
        ("4L", "unsolved", 1, [4, 0, 5]),
        ("", "unsolved", 0, [0, 4, 5]),
        ("4L 3D 5L", "illegal", 1, [4, 0, 5]),
        ([(4, 3), (2, 5)], "illegal", 1, [4, 0, 5]),
        ("4L and so on", "invalid", 1, [4, 0, 5]),
    ],
)
def test_check_says_how_far_the_moves_went(moves, status, length, row):
    verdict = taquin.check(BOARD, moves)
    assert (verdict.status, verdict.length, verdict.board, verdict.grade) == (status, length, [[1, 2, 3], row], None)
    assert verdict.error.startswith("move 2") if status in ("illegal", "invalid") else verdict.error is None
    assert taquin.check(BOARD, moves, grade=True).grade.left == 2 - length


@pytest.mark.parametrize("metric", ["single", "multi"])
def test_grades_are_those_of_a_breadth_first_search(metric):
    distance, chance = breadth_first(GOAL, 3, metric), random.Random(1)
    for start in chance.sample(sorted(distance), 20):
        path, moves = [start], []
        while len(moves) < 25:
            move, child = chance.choice(sorted(children(path[-1], 3, metric).items()))
            # Two pushes in a row, in one direction, are one move.
            if metric == "single" or len(path) < 2 or child not in children(path[-2], 3, metric).values():
                path.append(child)
                moves.append(move)
        left = [distance[cells] for cells in path]
        grade = taquin.check(start, moves, size=(3, 2), metric=metric, grade=True).grade
        assert (grade.shortest, grade.left, grade.complete) == (left[0], left[-1], True)
        assert grade.bounds == [(exact, exact) for exact in left]
        assert grade.wasted == [number for number in range(1, len(left)) if left[number] >= left[number - 1]]


def test_a_grade_out_of_time_has_bounds():
    board, moves = taquin.walk((8, 8), steps=900, seed=1)
    grade = taquin.check(board, moves, grade=True, time=0.1, memory=0).grade
    assert (grade.complete, grade.shortest, grade.left) == (False, None, 0)
    assert all(lower <= upper <= 900 - made for made, (lower, upper) in enumerate(grade.bounds))


def test_an_unsolvable_board_has_no_grade():
    verdict = taquin.check("2 1/0 3", [3], grade=True)
    assert (verdict.status, verdict.length, verdict.grade) == ("unsolved", 1, None)


def test_the_example_makes_a_set_and_scores_attempts(tmp_path):
    def run(*arguments):
        example = Path(__file__).parents[1] / "examples/dataset.py"
        return subprocess.run([sys.executable, example, *arguments], capture_output=True, text=True, check=True).stdout

    (tmp_path / "boards").write_text(made := run("make", "--farthest=12", "--count=4"))
    problems = [json.loads(line) for line in made.splitlines()]
    assert Counter(problem["distance"] for problem in problems) == {1: 2} | dict.fromkeys(range(2, 13), 4)
    assert sorted(problem["best"] for problem in problems[:2]) == [["D"], ["R"]]

    problem = problems[-1]
    best = taquin.format_moves(problem["board"], taquin.solve(problem["board"]).moves, notation="blank")
    assert best[0] in problem["best"]
    attempts = [best, list(best + "UD"), best[:-1], "no idea"]
    (tmp_path / "attempts").write_text("\n".join(json.dumps({"id": problem["id"], "moves": m}) for m in attempts))
    score = json.loads(run("score", tmp_path / "boards", tmp_path / "attempts"))
    assert score == {"distance": 12, "attempts": 4, "solved": 2, "shortest": 1, "mean_wasted": 0.25}
