import dataclasses
import itertools
import json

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
    [
        ("blank-last", "1 2 3/4 5 6/7 8 0"),
        ("blank-first", "0 1 2/3 4 5/6 7 8"),
        ("snail", "1 2 3/8 0 4/7 6 5"),
        ("snake", "1 2 3/6 5 4/7 8 0"),
    ],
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


def test_a_maze_gets_its_long_solution():
    goal = [
        [WALL if row % 2 and column not in (0, 14) else 15 * row + column for column in range(15)] for row in range(15)
    ]
    [board] = taquin.scramble(goal=goal, seed=1)
    answer = next(found for time in (0.3, 3, 30) if (found := taquin.solve(board, goal=goal, time=time)).moves)
    assert solves(board, answer.moves, flat(goal))


def test_a_known_lower_bound_saves_search():
    told, untold = (taquin.solve(HARDEST, memory=0, lower_bound=bound) for bound in (31, 0))
    assert (told.length, told.optimal, told.nodes < untold.nodes) == (31, True, True)
    assert taquin.hint(HARDEST, memory=0).length == 31


def test_within_stops_at_a_solution_that_is_good_enough():
    [board] = taquin.scramble((7, 7), seed=1)
    answer = taquin.solve(board, within=2.5, time=None, memory=0)
    assert answer.lower_bound < answer.length <= 2.5 * answer.lower_bound
    assert solves(board, answer.moves)
    assert taquin.solve(HARDEST, within=1).optimal


def test_a_limit_on_nodes_repeats_exactly():
    [board] = taquin.scramble((6, 6), seed=1)
    first, second = (taquin.solve(board, nodes=500_000, memory=0) for _ in range(2))
    assert (first, first.status, first.optimal) == (second, "solved", False)
    assert 450_000 < first.nodes < 550_000


def test_threads_share_one_board():
    answer = taquin.solve("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", goal="blank-first", threads=3, time=None)
    assert (answer.length, answer.optimal) == (57, True)


def test_a_proof_goes_on_from_a_stored_answer(fifteen):
    board, keywords = "10 8 15 6/3 13 1 12/14 5 0 9/7 2 11 4", {"table": fifteen}
    first = answer = taquin.solve(board, time=0, **keywords)
    while not answer.optimal:
        before, stored = answer, taquin.Answer(**json.loads(json.dumps(dataclasses.asdict(answer))))
        assert taquin.solve(board, time=0, resume=stored, **keywords).lower_bound >= before.lower_bound
        answer = taquin.solve(board, time=0.3, resume=stored, **keywords)
        assert before.length is None or answer.length <= before.length
    assert (answer.length, answer.checkpoint) == (54, None)
    with pytest.raises(ValueError, match="another board"):
        taquin.solve(HARDEST, resume=first)


def test_estimates_are_lower_bounds_that_a_table_raises(eight):
    boards = taquin.scramble((3, 3), seed=1, count=50)
    plain, strong = ([taquin.estimate(board, table=table) for board in boards] for table in (None, eight))
    assert all(0 < max(values) <= exact for *values, exact in zip(plain, strong, taquin.distances(boards), strict=True))
    assert sum(plain) < sum(strong)
    assert plain == [taquin.estimate(board) for board in boards]
    assert (taquin.estimate("1 2/0 3"), taquin.estimate("1 2/3 0"), taquin.estimate("2 1/3 0")) == (1, 0, None)


def test_all_shortest_solutions_come_once_and_in_order():
    found = list(taquin.solutions(HARDEST))
    assert len(set(map(tuple, found))) == 40
    assert found == sorted(found)
    assert all(len(moves) == 31 and solves(HARDEST, moves) for moves in found)
    assert (list(taquin.solutions("1 2/3 0")), list(taquin.solutions("2 1/3 0"))) == ([[]], [])
    with pytest.raises(TimeoutError, match="longer time"):
        next(taquin.solutions(taquin.scramble((5, 5), seed=1)[0], time=0))
    with pytest.raises(taquin.BoardError):
        taquin.solutions("1 1/3 0")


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


def test_successive_scrambles_at_a_distance_are_independent():
    boards = taquin.scramble((4, 4), seed=1, count=600, distance=12)
    assert sum(first == second for first, second in itertools.pairwise(boards)) < 5


def test_scrambles_at_a_distance_are_exact():
    distance = breadth_first((1, 2, 3, 4, 5, 0), 3)
    assert {distance[flat(board)] for board in taquin.scramble((3, 2), seed=1, count=9, distance=12)} == {12}
    with pytest.raises(ValueError, match="no board of this puzzle needs 22 moves"):
        taquin.scramble((3, 2), distance=22)
    with pytest.raises(TimeoutError, match="longer time"):
        taquin.scramble((5, 5), distance=120, time=0)
    with pytest.raises(TypeError, match="which puzzle"):
        taquin.scramble()
