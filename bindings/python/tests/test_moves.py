import pickle

import numpy
import pytest

import taquin
from oracle import flat, replay, solves

GOAL = [[1, 2, 3], [4, 5, 6], [7, 8, 0]]
BOARD = [[1, 2, 3], [0, 5, 6], [4, 7, 8]]
PAIRS = [(6, 3), (7, 6), (8, 7)]


@pytest.mark.parametrize(
    ("moves", "keywords"),
    [
        (PAIRS, {}),
        ([[6, 3], [8, 6]], {"metric": "multi"}),
        ("4U 7L 8L", {}),
        ("4, 7, 8", {}),
        ("4U 8L2", {"metric": "multi"}),
        ("drr", {"notation": "blank"}),
        ([4, 7, 8], {}),
        (numpy.array([4, 7, 8]), {}),
        (numpy.array(PAIRS), {}),
        (["4U", "7 left", 8], {}),
        (["4U", "8L2"], {"metric": "mtm"}),
        (list("DRR"), {"notation": "blank", "metric": "stm"}),
        (["up", "left", "left"], {"notation": "tile"}),
        ("UL2", {"notation": "tile"}),
    ],
)
def test_every_form_of_moves_is_played_undone_inverted_and_shortened(moves, keywords):
    assert taquin.play(BOARD, moves, **keywords) == GOAL
    assert taquin.undo(moves, size=(3, 3), **keywords) == taquin.undo(moves, goal=GOAL, **keywords) == BOARD
    assert taquin.invert(BOARD, moves, **keywords) == [(7, 8), (6, 7), (3, 6)]
    assert taquin.shorten(BOARD, moves, **keywords).moves == PAIRS


@pytest.mark.parametrize("moves", [[], ""])
def test_no_moves_change_nothing(moves):
    assert taquin.play(GOAL, moves) == taquin.undo(moves, goal=GOAL) == GOAL
    assert taquin.invert(GOAL, moves) == taquin.shorten(GOAL, moves).moves == []


@pytest.mark.parametrize(
    ("moves", "cause"),
    [
        ([(6, 3), (8, 6)], r"move 2, \(8, 6\): .*does not slide"),
        ([(6, 3), (5, 6)], r"move 2, \(5, 6\)"),
        ([(6, 3), (65536 + 7, 6)], "move 2, .*at most 8"),
        ([(6, 3, 0)], "move 1, "),
        ("4U 3L", "move 2"),
        ("4U 8", "move 2.*metric='multi'"),
        ("DRR", "move 1.*notation='blank'"),
    ],
)
@pytest.mark.parametrize("call", [taquin.play, taquin.invert, taquin.shorten])
def test_a_bad_move_is_named(call, moves, cause):
    with pytest.raises(taquin.MoveError, match=cause):
        call(BOARD, moves)


@pytest.mark.parametrize("moves", [[(6, 3), (8, 6)], "4U 8L", "4U\n\n8L", [4, 8], ["4U # first", "what"]])
def test_a_move_error_has_the_index_and_the_board_even_after_pickling(moves):
    with pytest.raises(taquin.MoveError) as caught:
        taquin.play(BOARD, moves)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.index, error.board) == (1, [[1, 2, 3], [4, 5, 6], [0, 7, 8]])


@pytest.mark.parametrize(
    ("notation", "single", "multi"),
    [("slide", "4U 7L 8L", "4U 8L2"), ("blank", "DRR", "DR2"), ("tile", "ULL", "UL2"), ("number", "4 7 8", "4 8")],
)
def test_moves_are_written_in_each_notation(notation, single, multi):
    assert taquin.format_moves(BOARD, PAIRS, notation=notation) == single
    assert taquin.format_moves(BOARD, PAIRS, notation=notation, metric="multi") == multi
    assert taquin.format_moves(BOARD, [], notation=notation) == ""


def test_moves_that_solve_nothing_are_refused():
    with pytest.raises(taquin.MoveError, match=r"move 2, \(7, 6\), is the last, but cell 7 then has 0 .* goal has 8"):
        taquin.shorten(BOARD, PAIRS[:2])
    for moves in ([(0, 1), (8, 7)], "1R 8L"):
        with pytest.raises(taquin.MoveError, match="move 1"):
            taquin.undo(moves, size=(3, 3))
    with pytest.raises(taquin.BoardError, match="names every tile"):
        taquin.undo(PAIRS, size=(3, 3), only=[1])
    with pytest.raises(TypeError, match=r"move 1, 4\.0"):
        taquin.play(BOARD, [4.0, 7, 8])
    with pytest.raises(ValueError, match="notation must be"):
        taquin.play(BOARD, "U", notation="arrows")


def test_a_long_detour_is_cut_and_no_time_makes_nothing_longer():
    [board] = taquin.scramble((8, 8), seed=1)
    found = next(answer.moves for time in (0.1, 1, 10) if (answer := taquin.solve(board, time=time)).moves)
    detour = found + taquin.invert(board, found) + found
    assert flat(taquin.play(board, detour[:999])) == replay(flat(board), 8, detour[:999])
    assert taquin.shorten(board, detour, time=0).length <= len(detour)
    answer = taquin.shorten(board, detour, time=0.5)
    assert answer.length < len(detour)
    assert solves(board, answer.moves)
