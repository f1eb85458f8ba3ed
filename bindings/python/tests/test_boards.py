import subprocess
import sys

import numpy
import pytest

import taquin

ROWS = [[4, 1, 3], [7, 2, 6], [0, 5, 8]]


@pytest.mark.parametrize(
    "board",
    [
        ROWS,
        tuple(map(tuple, ROWS)),
        [4, 1, 3, 7, 2, 6, 0, 5, 8],
        "4 1 3/7 2 6/0 5 8",
        "\ufeffLevel 1\r\n4,1,3\r\n7,2,6\r\n,5,8",
        "# " + "é" * 2000 + "\n413726058",
        numpy.array(ROWS),
        numpy.array(ROWS, dtype=">u2").ravel(),
        numpy.asfortranarray(numpy.array(ROWS, dtype=numpy.int8)),
        list(numpy.array(ROWS)),
        [[numpy.uint8(label) for label in row] for row in ROWS],
    ],
    ids=lambda board: type(board).__name__,
)
def test_every_form_gives_the_same_moves(board):
    assert taquin.solve(board).moves == [(3, 6), (0, 3), (1, 0), (4, 1), (7, 4), (8, 7)]


@pytest.mark.parametrize(
    ("board", "cause"),
    [
        ([[1, 2], [3, 0.0]], "integer, not 0.0"),
        ([[True, 2], [3, 0]], "integer, not True"),
        ([[numpy.True_, 2], [3, 0]], "integer, not"),
        ([[1, 2], [3, None]], "integer, not None"),
        (["1 2", "3 0"], "integer, not '1 2'"),
        ([[1, 2], 3, 0], r"integer, not \[1, 2\]"),
        ([[1, 2, 3], [0]], "differ in length"),
        ([[1, 2], [3, -1]], "label -1 is out of range"),
        ([[1, 2], [3, 65536]], "label 65536 is out of range"),
        (numpy.array([[1, 2], [3, 65536]]), "label 65536 is out of range"),
        (numpy.array([[1, 2], [0, -1]], dtype=numpy.int16), "label -1 is out of range"),
        (numpy.array([[1.0, 2], [3, 0]]), "float64"),
        (numpy.array([[True, False]]), "bool"),
        (numpy.ma.array([[1, 2], [3, 0]], mask=[[1, 0], [0, 0]]), "masked"),
        ([1, 2, 3, 0, 5, 4], "6 cells do not make a square"),
        ("1 2 3 0 5 4", r"pass size=\(width, height\)"),
        ([[1, 2, 0, 3]], "4x1 board or a flat 2x2"),
        ([ROWS], "3 dimensions"),
        ([], "empty"),
        ([[]], "empty"),
        ("", "no board"),
        ([list(range(300))], "each side must be 1 to 255"),
        ([[1, 1], [3, 0]], "tile 1 appears twice and tile 2 is missing; to allow any labels, pass goal"),
        ([[1, 2], [3, 4]], "no blank; write it as 0$"),
        ("1 2/3 qq", "is not a tile, a blank or a wall$"),
        ("1 2/3 0\n1 2/0 3", "more than one board"),
    ],
)
def test_a_bad_board_is_refused_with_its_cause(board, cause):
    with pytest.raises(taquin.BoardError, match=cause):
        taquin.solve(board)


@pytest.mark.parametrize("board", [None, 867254301, b"\1\2\3\0", {0, 1, 2, 3}, {0: 1}])
def test_other_types_are_not_boards(board):
    with pytest.raises(TypeError, match="a board must be"):
        taquin.solve(board)


def test_a_list_that_holds_itself_is_refused():
    board = []
    board.append(board)
    with pytest.raises(taquin.BoardError, match="nested"):
        taquin.solve(board)


@pytest.mark.parametrize("board", [[1, 2, 3, 0, 5, 4], "1 2 3 0 5 4"])
def test_size_or_goal_gives_a_flat_board_its_shape(board):
    assert taquin.solve(board, size=(2, 3)).length == 1
    assert taquin.solve(board, size=(3, 2)).status == "unsolvable"
    assert taquin.solve(board, goal="1 2/3 4/5 0").length == 1


@pytest.mark.parametrize(
    ("arguments", "error", "cause"),
    [
        ({"size": (9, 1)}, taquin.BoardError, "is 3x3, but .* 9x1"),
        ({"size": (65539, 3)}, ValueError, "width must be at most 255"),
        ({"size": 3}, TypeError, "width, height"),
        ({"goal": "spiral"}, taquin.BoardError, "snail"),
        ({"goal": "blank-ends"}, taquin.BoardError, "two or more blanks"),
        ({"goal": [[1, 2], [3, 4]]}, taquin.BoardError, "goal: .*no blank"),
        ({"goal": "1 2 3/4 5 6/7 9 0"}, taquin.BoardError, "tile 8"),
        ({"metric": "many"}, ValueError, "'single' or 'multi'"),
        ({"time": -1}, ValueError, "time"),
        ({"time": float("nan")}, ValueError, "time"),
        ({"time": "1s"}, TypeError, "seconds"),
        ({"limt": 1}, TypeError, "unexpected keyword argument 'limt'"),
        ({"lower_bound": -1}, ValueError, "lower_bound"),
        ({"resume": "ab"}, TypeError, "taquin.Answer"),
        ({"threads": 0}, ValueError, "threads"),
        ({"within": 0.9}, ValueError, "within"),
        ({"within": "1.1"}, TypeError, "within"),
        ({"nodes": 0}, ValueError, "nodes"),
        ({"limit": -1}, ValueError, "limit"),
        ({"limit": 2.5}, TypeError, "limit"),
        ({"memory": 2**64}, ValueError, "memory"),
        ({"table": "eight.table"}, TypeError, "Table.load"),
    ],
)
def test_a_bad_argument_is_named(arguments, error, cause):
    with pytest.raises(error, match=cause):
        taquin.solve(ROWS, **arguments)


def test_lists_need_no_numpy():
    script = "import sys; sys.modules['numpy'] = None; import taquin; print(taquin.distances([[1, 2, 0, 3]]))"
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[1]\n"
