import functools
import multiprocessing
import os
import pickle
import re
import sys
from pathlib import Path

import pytest

import taquin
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
    for threads in (1, 3, 8):
        taquin.Table.build((4, 3), memory=100_000, threads=threads).save(tmp_path / str(threads))
    assert (tmp_path / "1").read_bytes() == (tmp_path / "3").read_bytes() == (tmp_path / "8").read_bytes()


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
    with pytest.raises(taquin.TableError, match="for another"):
        taquin.solve(HARDEST, table=eight, **arguments)


@pytest.mark.parametrize(("size", "memory"), [((4, 4), 10), ((9, 9), SMALL)])
def test_an_impossible_table_is_refused(size, memory):
    with pytest.raises(taquin.TableError, match="no table can be built"):
        taquin.Table.build(size, memory=memory)


def test_a_table_serves_its_goal_under_other_labels(eight):
    assert taquin.solve("8 7 6/5 4 3/0 2 1", goal="8 7 6/5 4 3/2 1 0", table=eight).length == 2
    with pytest.raises(taquin.TableError, match="for another"):
        taquin.solve("1 2/0 3", table=eight)


def test_chosen_groups_make_the_table():
    halves = taquin.Table.build((3, 3), groups="aaa/abb/bb.")
    singles = taquin.Table.build((3, 3), groups="ABC DEF GH.")
    assert taquin.estimate(HARDEST, table=singles) < taquin.estimate(HARDEST, table=halves) <= 31
    assert taquin.solve(HARDEST, table=singles).length == 31
    for groups in ("aaa", "aaa/aab/bbb", "zzz/zzb/bb."):
        with pytest.raises(taquin.TableError, match="groups"):
            taquin.Table.build((3, 3), groups=groups)


def test_a_table_goes_to_another_process(eight):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert pool.map(functools.partial(taquin.estimate, table=eight), [HARDEST]) == [
            taquin.estimate(HARDEST, table=eight)
        ]
    data = bytearray(pickle.dumps(eight))
    data[len(data) // 2] ^= 1
    with pytest.raises(taquin.TableError, match="damaged"):
        pickle.loads(data)


def test_a_save_keeps_the_mode_of_the_old_file(eight, tmp_path):
    (tmp_path / "eight").touch(0o600)
    before = (tmp_path / "eight").stat().st_mode
    eight.save(tmp_path / "eight")
    assert (tmp_path / "eight").stat().st_mode == before


@pytest.mark.skipif(sys.platform != "linux" or not Path("/sys/kernel/mm/transparent_hugepage").exists(), reason="none")
def test_large_memory_asks_for_huge_pages():
    memory = Memory(4 << 20)
    memory.ask_for_huge_pages()
    maps = re.findall(
        r"^(\w+)-(\w+) .*?^VmFlags:(.*?)$", Path("/proc/self/smaps").read_text(), re.MULTILINE | re.DOTALL
    )
    address = memory._as_parameter_.value
    [flags] = [flags.split() for start, end, flags in maps if int(start, 16) <= address < int(end, 16)]
    assert (address % (2 << 20), "hg" in flags, "sh" in flags) == (0, True, False)
