import multiprocessing
import os
import re
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import taquin
from oracle import solves
from taquin import _ladder, _table
from taquin._memory import Memory

HARDEST = [[8, 6, 7], [2, 5, 4], [3, 0, 1]]
SMALL = 512 << 10


def test_a_table_comes_back_from_its_file(eight, tmp_path):
    eight.save(tmp_path / "eight")
    table = taquin.Table.load(tmp_path / "eight")
    assert (table.goal, table.metric) == ([[1, 2, 3], [4, 5, 6], [7, 8, 0]], "single")
    assert table.nbytes == (tmp_path / "eight").stat().st_size
    result = taquin.solve(HARDEST, table=table)
    assert result.length == 31
    assert result.nodes * 10 < taquin.solve(HARDEST, memory=0).nodes


def test_threads_build_the_same_bytes(tmp_path):
    for threads in (1, 3):
        taquin.Table.build((4, 3), memory=100_000, threads=threads).save(tmp_path / str(threads))
    assert (tmp_path / "1").read_bytes() == (tmp_path / "3").read_bytes()


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "damaged"),
        (lambda data: data[:-1], "cut short"),
        (lambda data: b"text" + data, "not a taquin table"),
        (lambda data: b"", "not a taquin table|cut short"),
    ],
)
def test_a_spoilt_file_is_refused(eight, tmp_path, spoil, cause):
    path = tmp_path / "eight"
    eight.save(path)
    path.write_bytes(spoil(path.read_bytes()))
    with pytest.raises(taquin.TableError, match=f"eight: .*({cause})"):
        taquin.Table.load(path)


def test_a_failed_save_leaves_the_old_file_alone(eight, tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "eight").write_text("old")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"No space.*eight"):
        eight.save(tmp_path / "eight")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("arguments", [{"goal": "snail"}, {"metric": "multi"}])
def test_a_table_for_another_puzzle_is_refused(eight, arguments):
    with pytest.raises(taquin.TableError, match="another puzzle"):
        taquin.solve(HARDEST, table=eight, **arguments)


@pytest.mark.parametrize(("size", "memory"), [((4, 4), 10), ((9, 9), SMALL)])
def test_an_impossible_table_is_refused(size, memory):
    with pytest.raises(taquin.TableError, match="no table can be built"):
        taquin.Table.build(size, memory=memory)


def test_an_easy_board_builds_nothing(ladders):
    taquin.solve(HARDEST)
    assert [ladder.held() for ladder in ladders.values()] == [0]


def test_threads_that_solve_fifteen_puzzles_share_one_automatic_table(ladders, fifteen):
    boards = taquin.scramble((4, 4), seed=2, count=3)
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda board: taquin.solve(board, time=None, memory=SMALL), boards))
    [ladder] = ladders.values()
    assert 0 < ladder.table.nbytes <= SMALL
    assert [result.length for result in results] == taquin.distances(boards, table=fifteen)
    assert all(result.optimal and solves(board, result.moves) for board, result in zip(boards, results, strict=True))


def test_no_build_starts_that_the_time_cannot_spare(ladders):
    [board] = taquin.scramble((4, 4), seed=2)
    taquin.solve(board, time=0)
    [ladder] = ladders.values()
    ladder.climb(10**6, 1)
    ladder.credit(10**12)
    taquin.solve(board, time=0.001)
    assert ladder.is_due()
    assert ladder.held() == 0


def test_without_memory_for_a_table_the_search_goes_on(ladders, monkeypatch):
    monkeypatch.setattr(_table, "Memory", lambda length: Memory(2**62))
    assert taquin.distances([HARDEST] * 500) == [31] * 500
    assert [(ladder.table, ladder.is_due(10**12)) for ladder in ladders.values()] == [(None, False)]


def test_the_kept_tables_are_bounded(ladders, monkeypatch):
    monkeypatch.setattr(_ladder, "DEFAULT_MEMORY", 0)
    for goal in ("blank-last", "blank-first", "snail"):
        taquin.distances(taquin.scramble((3, 3), goal=goal, seed=1, count=1000), goal=goal, memory=60_000)
    assert [ladder.table.goal[0] for ladder in ladders.values()] == [[0, 1, 2], [1, 2, 3]]
    for label in range(1, 200):
        taquin.solve([[label, 0]])
    assert len(ladders) == 64


@pytest.mark.skipif(sys.platform != "linux" or not Path("/sys/kernel/mm/transparent_hugepage").exists(), reason="none")
def test_large_memory_asks_for_huge_pages():
    memory = Memory(4 << 20)
    maps = re.findall(
        r"^(\w+)-(\w+) .*?^VmFlags:(.*?)$", Path("/proc/self/smaps").read_text(), re.MULTILINE | re.DOTALL
    )
    [flags] = [flags.split() for start, end, flags in maps if int(start, 16) <= memory.address < int(end, 16)]
    assert (memory.address % (2 << 20), "hg" in flags, "sh" in flags) == (0, True, False)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_a_child_that_is_forked_in_the_middle_of_a_build_makes_its_own_table(ladders):
    taquin.solve(HARDEST)
    [ladder] = ladders.values()

    def label():
        sys.exit(taquin.distances([HARDEST] * 500) != [31] * 500 or ladder.table is None)

    child = multiprocessing.get_context("fork").Process(target=label, daemon=True)
    with ladder._building, _ladder._ladders_lock:
        child.start()
    child.join(60)
    assert (child.exitcode, ladder.table) == (0, None)
