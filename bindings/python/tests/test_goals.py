"""Partial goals, and a goal for each board."""

import itertools

import numpy
import pytest

import taquin
from oracle import breadth_first, flat, legal_moves, replay
from taquin import ANY

BOARD = [[0, 2, 5], [1, 4, 3]]
FIRST_ROW = [[1, 2, 3], [ANY, ANY, ANY]]


def nearest(goal):
    """The distance of each board of five tiles from the nearest that agrees with the goal."""
    ends = [
        end for end in itertools.permutations(range(6)) if all(g in (e, ANY) for g, e in zip(goal, end, strict=True))
    ]
    found = {}
    for cells, distance in itertools.chain.from_iterable(breadth_first(end, 3).items() for end in ends):
        found[cells] = min(distance, found.get(cells, distance))
    return found


@pytest.mark.parametrize(
    ("board", "keywords"),
    [
        (BOARD, {"goal": FIRST_ROW}),
        (BOARD, {"goal": numpy.array(FIRST_ROW, dtype=numpy.int8)}),
        (BOARD, {"goal": "1 2 3/? ? ?"}),
        ("0 2 5 1 4 3", {"goal": "1 2 3/? ? ?"}),
        (BOARD, {"only": "1-3"}),
        (BOARD, {"only": "row"}),
        (BOARD, {"only": range(1, 4), "goal": "snake"}),
        (BOARD, {"only": numpy.arange(1, 4), "goal": "1 2 3/5 ? ?"}),
        ("0 2 5/1 4 3 -> 1 2 3/? ? ?", {}),
        ("0 2 5/1 4 3 -> 1 2 3/? ? ?", {"goal": "5 4 3/2 1 0"}),
        ("0 2 5/1 4 3 -> 1 2 3/0 4 5", {"only": [1, 2, 3]}),
    ],
)
def test_every_form_of_a_partial_goal_works_in_every_call(board, keywords):
    length = nearest(flat(FIRST_ROW))[flat(BOARD)]
    answer = taquin.solve(board, **keywords)
    assert (answer.length, answer.optimal) == (length, True)
    assert taquin.play(board, answer.moves, **keywords)[0] == [1, 2, 3]
    assert taquin.distances([board], **keywords) == [length]
    assert taquin.hint(board, **keywords).length == length
    assert taquin.Hinter(board, **keywords).goal == FIRST_ROW
    assert taquin.shorten(board, [(1, 0), (0, 1), *answer.moves], **keywords).length == length
    assert answer.moves in taquin.solutions(board, **keywords)
    assert taquin.estimate(board, **keywords) <= length


@pytest.mark.parametrize("goal", [flat(FIRST_ROW), (ANY, ANY, 1, ANY, 0, ANY), (1, 2, 3, 4, ANY, ANY)])
def test_lengths_and_hints_are_those_of_a_breadth_first_search(goal):
    distance, boards = nearest(goal), list(itertools.permutations(range(6)))
    assert taquin.distances(boards, goal=goal, size=(3, 2)) == [distance.get(cells, -1) for cells in boards]
    for cells in list(distance)[::11]:
        best = [move for move in legal_moves(cells, 3) if distance[replay(cells, 3, [move])] < distance[cells]]
        assert taquin.hint(cells, goal=goal, size=(3, 2)).moves == sorted(best)


@pytest.mark.parametrize("keywords", [{"goal": FIRST_ROW}, {"size": (3, 2), "only": "1-3"}])
def test_scrambles_have_every_tile(keywords):
    distance = nearest(flat(FIRST_ROW))
    assert {distance[flat(board)] for board in taquin.scramble(seed=1, count=9, distance=7, **keywords)} == {7}
    assert all(flat(board) in distance for board in taquin.scramble(seed=1, count=9, **keywords))


def test_each_board_of_a_batch_may_have_its_own_goal():
    boards, goals = ["1 2/0 3", "1 2/0 3", "1 2/0 3", "2 1/3 0"], ["blank-last", "? ?/? ?", "0 2/1 ?", [[1, 2], [3, 0]]]
    assert taquin.distances(boards, goals=goals, threads=2) == [1, 0, 1, -1]
    assert taquin.distances("1 2/0 3\n1 2/0 3 -> 1 2/0 3\n7 8/0 9 -> 7 ?/? 0\n0 2/1 3") == [1, 0, 1, 2]
    starts, ends = numpy.array(taquin.scramble((3, 3), seed=1, count=400)).reshape(2, 200, 9)
    expected = [taquin.solve(start, goal=end).length for start, end in zip(starts, ends, strict=True)]
    assert taquin.distances(starts, goals=ends) == expected
    with pytest.raises(ValueError, match="4 boards but 3 goals"):
        taquin.distances(boards, goals=goals[1:])
    with pytest.raises(taquin.BoardError, match=r"boards\[1\]: .*tile 9"):
        taquin.distances(boards[:2], goals=["snail", "9 ?/? ?"])


@pytest.mark.parametrize(
    ("keywords", "cause"),
    [
        ({"goal": "9 ? ?/? ? ?"}, "tile 9"),
        ({"only": [1, 9]}, "only: .*9"),
        ({"only": "1-"}, "only: "),
        ({"goal": [[65534, ANY, ANY], [ANY, ANY, ANY]]}, "65534 is out of range"),
        ({"goal": "1 ?/? ?"}, "3x2.*2x2"),
    ],
)
def test_a_bad_partial_goal_is_refused_with_its_cause(keywords, cause):
    with pytest.raises(taquin.BoardError, match=cause):
        taquin.solve(BOARD, **keywords)


def test_any_is_no_board_label_and_no_table_goal(eight):
    with pytest.raises(taquin.BoardError, match="out of range"):
        taquin.solve([[1, ANY], [0, 3]])
    with pytest.raises(taquin.TableError, match="partial goal"):
        taquin.Table.build(goal=FIRST_ROW)
    with pytest.raises(taquin.TableError, match="for another"):
        taquin.solve("867254301", only="1-3", table=eight)


@pytest.mark.parametrize("goal", [None, "blank-last", "1 2/? ?"])
def test_the_librarys_any_is_never_a_tile(goal):
    for board in ([[1, 2], [0, 65534]], "1 2/0 65534"):
        with pytest.raises(taquin.BoardError, match="65534"):
            taquin.solve(board, goal=goal)
    with pytest.raises(taquin.BoardError, match=r"boards\[1\]"):
        taquin.distances([[1, 2, 0, 3], [1, 2, 0, 65534]], goal=goal)


@pytest.mark.parametrize(("only", "labels"), [("row", [1, 2, 3]), ("column", [1, 4, 7]), ("fringe", [1, 2, 3, 4, 7])])
def test_a_speed_solvers_step_names_its_tiles(only, labels):
    assert taquin.Hinter("867254301", only=only).goal == taquin.Hinter("867254301", only=labels).goal


@pytest.mark.parametrize("board", ["1 1 2/2 1 2/1 2 0", [[1, 1, 2], [2, 1, 2], [1, 2, 0]]])
def test_a_named_goal_sorts_identical_tiles(board):
    assert taquin.Hinter(board, goal="blank-last").goal == [[1, 1, 1], [1, 2, 2], [2, 2, 0]]


def test_a_goal_may_be_letters():
    assert taquin.solve("A B/0 C", goal="A B/C _").length == 1


def test_pairs_make_every_second_board_a_goal():
    text = "1 2/0 3\n0 2/1 3\n"
    assert (taquin.distances(text), taquin.distances(text, pairs=True)) == ([1, 2], [1])


def test_text_that_could_change_the_answer_is_refused_unless_it_is_ignored():
    text = "# the goal is a spiral\n1 2/0 3"
    with pytest.raises(taquin.BoardError, match=r"unused text.*ignore_unused=True"):
        taquin.solve(text)
    assert taquin.solve(text, ignore_unused=True).length == 1
