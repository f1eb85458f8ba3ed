import itertools

import numpy
import pytest

import taquin
from oracle import breadth_first, children
from taquin import _host

BOARDS = [[[8, 6, 7], [2, 5, 4], [3, 0, 1]], [[2, 1, 3], [4, 5, 6], [7, 8, 0]], [[1, 2, 3], [4, 5, 6], [7, 8, 0]]]
LINES = ["867254301", "213456780", "123456780"]


@pytest.mark.parametrize(
    "boards",
    [
        BOARDS,
        iter(BOARDS),
        numpy.array(BOARDS),
        numpy.array(BOARDS).reshape(3, 9),
        list(numpy.array(BOARDS)),
        LINES,
        numpy.array(LINES),
        "\n".join(LINES),
        [BOARDS[0], LINES[1], [1, 2, 3, 4, 5, 6, 7, 8, 0]],
    ],
)
def test_every_form_of_a_batch_gives_the_same_labels(boards):
    assert taquin.distances(boards) == [31, -1, 0]


@pytest.mark.parametrize("boards", [[], numpy.zeros((0, 3, 3), int)])
def test_no_boards_give_no_labels(boards):
    assert taquin.distances(boards) == []


@pytest.mark.parametrize("threads", [1, 3])
def test_labels_keep_their_order_across_threads_and_tables(threads, fifteen, cache):
    easy = taquin.scramble((4, 4), seed=1, count=300, distance=12, table=fifteen)
    boards = easy + taquin.scramble((4, 4), seed=2, count=3) + easy
    expected = [taquin.solve(board, table=fifteen, time=None).length for board in boards]
    assert taquin.distances(boards, threads=threads, memory=512 << 10) == expected
    assert cache.files()


@pytest.mark.parametrize("threads", [1, 3])
def test_progress_rises_to_the_total(threads, monkeypatch):
    monkeypatch.setattr(_host, "PAUSE_MILLISECONDS", 1)
    boards, seen = taquin.scramble((3, 3), seed=1, count=1000), []
    taquin.distances(boards, threads=threads, memory=0, progress=lambda *counts: seen.append(counts))
    assert (seen[0] < seen[-1], seen, seen[-1]) == (True, sorted(seen), (1000, 1000))
    with pytest.raises(ZeroDivisionError):
        taquin.distances(boards, threads=threads, progress=lambda *_: 1 / 0)


@pytest.mark.parametrize(
    ("last", "cause"),
    [
        ([[1, 1, 3], [4, 5, 6], [7, 8, 0]], "2 of tile 1"),
        ([[1, 2], [3, 0]], "2x2 but the first is 3x3"),
        ([[1, 2, 3], [4, 5, 6], [7, 8, 0.5]], "not 0.5"),
        ("1 2 3/4 5 6/7 8 q", "is not a tile"),
    ],
)
def test_a_bad_board_is_named_by_its_index(last, cause):
    with pytest.raises(taquin.BoardError, match=rf"boards\[300\]: .*{cause}"):
        taquin.distances([*BOARDS * 100, last], threads=2)


def test_a_bad_board_is_found_before_endless_ones_are_proved():
    with pytest.raises(taquin.BoardError, match=r"boards\[9\]"):
        taquin.distances([*taquin.scramble((7, 7), seed=1, count=9), [[1] * 7] * 7], memory=0)


@pytest.mark.parametrize("metric", ["single", "multi"])
@pytest.mark.parametrize("goal", [(1, 2, 3, 4, 5, 0), (1, 1, 2, 3, 0, 0)])
def test_best_moves_are_those_of_a_breadth_first_search(goal, metric):
    distance, boards = breadth_first(goal, 3, metric), sorted(set(itertools.permutations(goal)))
    lengths, moves = taquin.best_moves(numpy.array(boards), goal=goal, size=(3, 2), metric=metric)
    assert lengths.tolist() == [distance.get(cells, -1) for cells in boards]
    assert moves.shape == (len(boards), goal.count(0) * (4 if metric == "single" else 5), 2)
    for cells, rows in zip(boards, moves.tolist(), strict=True):
        near = children(cells, 3, metric) if cells in distance else {}
        best = sorted(list(move) for move, child in near.items() if distance[child] < distance[cells])
        assert rows == best + [[-1, -1]] * (len(rows) - len(best))


def test_no_boards_have_no_best_moves():
    lengths, moves = taquin.best_moves([])
    assert (lengths.shape, moves.shape) == ((0,), (0, 4, 2))


def test_one_board_is_not_a_batch():
    for board in (BOARDS[0], numpy.array(BOARDS[0]), numpy.arange(9), list(range(9))):
        with pytest.raises((taquin.BoardError, TypeError)):
            taquin.distances(board)
