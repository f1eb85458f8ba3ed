"""Solvability, taps and levels."""

import itertools

import pytest

import taquin
from oracle import breadth_first, flat, pushes, solves
from taquin import WALL


@pytest.mark.parametrize(
    ("goal", "width"),
    [((1, 2, 3, 4, 5, 0), 3), ((1, 1, 2, 3, 4, 0), 2), ((1, 2, 3, 0, 0, WALL), 3), ((1, 2, 3, 0, 0), 5)],
)
def test_the_solvable_boards_are_those_that_a_search_reaches(goal, width):
    boards = {cells for cells in itertools.permutations(goal) if (cells[-1] == WALL) == (WALL in goal)}
    size = (width, len(goal) // width)
    solvable = {cells for cells in boards if taquin.is_solvable(cells, goal=goal, size=size)}
    assert solvable == set(breadth_first(goal, width))


def test_the_swap_of_14_and_15_is_unsolvable_unless_they_do_not_matter():
    board = [*range(1, 14), 15, 14, 0]
    assert (taquin.is_solvable(board), taquin.is_solvable(board, only="1-13")) == (False, True)


def test_a_large_board_is_judged_without_search():
    [board] = taquin.scramble((255, 255), seed=1)
    assert taquin.is_solvable(board)
    row = next(row for row in board if 0 not in row)
    row[:2] = row[1], row[0]
    assert not taquin.is_solvable(board)


def test_a_tap_pushes_a_line_and_nothing_else():
    cells = (1, 2, 3, 4, 0, 5, 6, 7, 8, 9, 10, 11)
    legal = dict(pushes(cells, 4))
    for move in itertools.product(range(12), repeat=2):
        if move in legal:
            assert flat(taquin.push(cells, move, size=(4, 3))) == legal[move]
        else:
            with pytest.raises(taquin.MoveError):
                taquin.push(cells, move, size=(4, 3))


def test_hints_survive_a_tap():
    hinter = taquin.Hinter(taquin.scramble((6, 6), seed=1)[0], memory=0)
    before = next(hint for time in (0.3, 3, 30) if (hint := hinter.hint(time=time)).moves)
    move, child = next((move, child) for move, child in pushes(flat(hinter.board), 6) if abs(move[0] - move[1]) == 2)
    with pytest.raises(taquin.MoveError):
        hinter.play(move)
    hinter.push(move)
    assert flat(hinter.board) == child
    assert hinter.hint(time=0).length <= before.length + 2


@pytest.mark.parametrize("steps", [0, 1, 70])
def test_a_walk_comes_with_its_solution(steps):
    board, moves = taquin.walk((5, 5), steps=steps, seed=1)
    assert len(moves) == steps
    assert solves(board, moves)
    assert taquin.walk((5, 5), steps=steps, seed=1) == (board, moves)


def test_a_walk_takes_any_goal_of_a_rectangle():
    board, moves = taquin.walk(goal="1 2 3/? ? ?", steps=9, seed=1)
    assert taquin.play(board, moves)[0] == [1, 2, 3]
    with pytest.raises(ValueError, match="walls"):
        taquin.walk(goal="1 2 3/4 0 =", steps=9)
