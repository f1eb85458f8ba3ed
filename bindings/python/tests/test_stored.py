"""What users stored with release 0.1 opens in every later one. The files are never made again."""

import json
import pickle
from pathlib import Path

import pytest

import taquin
from oracle import solves

STORED = Path(__file__).with_name("stored")

# The board of the stored answers, whose proof had reached 52 of its 54 moves.
BOARD = [[10, 8, 15, 6], [3, 13, 1, 12], [14, 5, 0, 9], [7, 2, 11, 4]]


def unpickle(name):
    return pickle.loads((STORED / name).read_bytes())


@pytest.mark.parametrize("form", ["json", "pickle"])
def test_a_stored_answer_resumes_its_proof(form, fifteen):
    fields = json.loads((STORED / "answer-1.json").read_text())
    stored = taquin.Answer(**fields) if form == "json" else unpickle("answer-1.pickle")
    assert (stored.length, stored.lower_bound, stored.checkpoint) == (54, 52, fields["checkpoint"])
    kept = taquin.solve(BOARD, resume=stored, time=0, memory=0)
    assert (kept.length, kept.lower_bound) == (54, 52)
    done = taquin.solve(BOARD, resume=stored, time=None, table=fifteen)
    assert (done.length, done.optimal) == (54, True)
    assert solves(BOARD, done.moves)


def test_a_stored_hint_and_error_open():
    hint = unpickle("hint-1.pickle")
    assert (type(hint), hint.length, hint.moves, hint.complete) == (taquin.Hint, 31, [(4, 7), (6, 7), (8, 7)], True)
    error = unpickle("move-error-1.pickle")
    assert (type(error), str(error)[:14], error.index, error.board) == (taquin.MoveError, "move 1, (0, 1)", None, None)


def test_a_stored_table_serves_its_puzzle():
    assert taquin.solve("867254301", table=unpickle("table-1.pickle")).length == 31


def test_a_seed_keeps_its_boards():
    assert taquin.scramble((3, 3), seed=1, count=2) == [
        [[6, 5, 4], [1, 7, 8], [2, 0, 3]],
        [[3, 4, 6], [7, 0, 2], [5, 1, 8]],
    ]
    assert taquin.scramble(goal="1 2 3/? ? ?", seed=1, count=2) == [[[2, 3, 1], [4, 0, 5]], [[5, 1, 3], [0, 4, 2]]]
    assert taquin.scramble(goal="? 2 ?/0 ? 7", seed=1, count=2) == [[[0, 3, 1], [2, 4, 7]], [[7, 1, 3], [4, 2, 0]]]
