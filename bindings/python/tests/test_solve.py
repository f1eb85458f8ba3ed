import itertools

import pytest

import taquin
from oracle import breadth_first, flat, legal_moves, replay, solves
from taquin import WALL

HARDEST = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]


def test_the_hardest_eight_puzzle_needs_31():
    result = taquin.solve(HARDEST)
    assert (result.status, result.length, result.optimal, result.lower_bound) == ("solved", 31, True, 31)
    assert len(result.moves) == 31
    assert solves(HARDEST, result.moves)
    assert result.nodes > 0


@pytest.mark.parametrize("goal", [(1, 2, 3, 4, 5, 0), (1, 1, 2, 2, 0, 0), (1, 2, 3, 0, 9, WALL)])
def test_lengths_and_hints_are_those_of_a_breadth_first_search(goal):
    distance = breadth_first(goal, 3)
    rules = {"goal": goal, "size": (3, 2)}
    boards = sorted({cells for cells in itertools.permutations(goal) if (cells[5] == WALL) == (WALL in goal)})
    assert taquin.distances(boards, **rules) == [distance.get(cells, -1) for cells in boards]
    for cells in boards[::3]:
        result, hint = taquin.solve(cells, **rules), taquin.hint(cells, **rules)
        assert result.length == hint.length == distance.get(cells)
        if cells in distance:
            assert replay(cells, 3, result.moves) == goal
            best = [move for move in legal_moves(cells, 3) if distance[replay(cells, 3, [move])] < distance[cells]]
            assert hint.moves == sorted(best)
        else:
            assert result.status == hint.status == "unsolvable"
            assert (result.moves, result.lower_bound, result.optimal, hint.moves) == (None, None, False, None)
        assert hint.complete


@pytest.mark.parametrize(
    ("goal", "board"),
    [("blank-last", "1 2 3/4 5 6/7 8 0"), ("blank-first", "0 1 2/3 4 5/6 7 8"), ("snail", "1 2 3/8 0 4/7 6 5")],
)
def test_a_named_goal_needs_no_moves(goal, board):
    assert taquin.solve(board, goal=goal, limit=0).moves == []


def test_the_diamond_has_blanks_at_its_ends():
    assert taquin.solve("2/1 0 3/4 5 6 7 8/9 0 11/10").length == 2


def test_a_line_of_tiles_is_one_move_in_the_multi_tile_metric():
    result = taquin.solve("1 2 3/4 5 6/0 7 8", metric="multi")
    assert (result.length, result.moves) == (1, [(7, 6), (8, 7)])


@pytest.mark.parametrize(("board", "length"), [(HARDEST, 31), ("1 2/0 3", 1), ("0 2/1 3", 2)])
def test_the_limit_is_inclusive(board, length):
    assert taquin.solve(board, limit=length).length == taquin.solve(board, limit=2**32 + 1).length == length
    over = taquin.solve(board, limit=length - 1)
    assert (over.status, over.length, over.moves, over.lower_bound) == ("over-limit", None, None, length)


def test_a_large_board_gets_an_unproved_solution():
    [board] = taquin.scramble((8, 8), seed=1)
    result = taquin.solve(board, time=0.5)
    assert (result.status, result.optimal) == ("solved", False)
    assert result.lower_bound < result.length == len(result.moves)
    assert solves(board, result.moves)


def test_no_time_gives_a_timeout():
    [board] = taquin.scramble((40, 40), seed=1)
    result = taquin.solve(board, time=0)
    assert (result.status, result.moves) == ("timeout", None)
    hint = taquin.hint(board, time=0)
    assert (hint.status, hint.length, hint.moves, hint.complete) == ("timeout", None, None, False)


def test_a_solver_that_is_too_small_is_replaced(monkeypatch):
    search = taquin._solve.Search
    capacities = []

    def cramped(*arguments, capacity, **settings):
        capacities.append(capacity)
        return search(*arguments, capacity=capacity or 300, **settings)

    monkeypatch.setattr(taquin._solve, "Search", cramped)
    [board] = taquin.scramble((8, 8), seed=1)
    assert solves(board, taquin.solve(board, time=0.5).moves)
    assert capacities[1] > 300


def test_a_hinter_follows_a_game_to_its_end():
    hinter = taquin.Hinter(HARDEST)
    with pytest.raises(ValueError, match="does not slide"):
        hinter.play((0, 1))
    with pytest.raises(ValueError, match="at most 8"):
        hinter.play((65536 + 6, 7))
    assert hinter.board == HARDEST
    for left in range(31, 0, -1):
        hint = hinter.hint()
        assert (hint.status, hint.length) == ("solved", left)
        hinter.play(hint.moves[-1])
    assert hinter.board == [[1, 2, 3], [4, 5, 6], [7, 8, 0]]


def test_an_incomplete_hint_goes_on_in_the_next_call():
    hinter = taquin.Hinter(HARDEST, memory=0)
    hints = list(itertools.takewhile(lambda hint: not hint.complete, (hinter.hint(time=0) for _ in range(9999))))
    assert 0 < len(hints) < 9999
    assert all(hint.moves for hint in hints if hint.status == "solved")
    assert hinter.hint(time=0).moves == taquin.hint(HARDEST).moves


@pytest.mark.parametrize("metric", ["single", "multi"])
def test_unproved_hints_lead_to_the_goal(metric):
    hinter = taquin.Hinter(taquin.scramble((6, 6), seed=1)[0], metric=metric, memory=0)
    hint = next(hint for hint in (hinter.hint(time=0) for _ in range(9999)) if hint.status != "timeout")
    assert (hint.status, hint.optimal, hint.complete, len(hint.moves)) == ("solved", False, False, 1)
    while hint.length:
        hinter.play(hint.moves[0])
        before, hint = hint.length, hinter.hint(time=0)
        assert hint.lower_bound <= hint.length < before
    assert hinter.board == hinter.goal


def test_scrambles_are_the_solvable_boards():
    boards = taquin.scramble((2, 2), seed=2**64 - 1, count=200)
    assert set(map(flat, boards)) == set(breadth_first((1, 2, 3, 0), 2))
    assert boards == taquin.scramble(goal="1 2/3 0", seed=2**64 - 1, count=200)
    assert boards != taquin.scramble((2, 2), count=200)


def test_scrambles_at_a_distance_are_exact():
    distance = breadth_first((1, 2, 3, 4, 5, 0), 3)
    assert {distance[flat(board)] for board in taquin.scramble((3, 2), seed=1, count=9, distance=12)} == {12}
    with pytest.raises(ValueError, match="no board of this puzzle needs 22 moves"):
        taquin.scramble((3, 2), distance=22)
    with pytest.raises(TimeoutError, match="longer time"):
        taquin.scramble((5, 5), distance=120, time=0)
    with pytest.raises(TypeError, match="which puzzle"):
        taquin.scramble()
