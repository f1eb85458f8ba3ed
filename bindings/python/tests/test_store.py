"""The automatic tables: in the process, and in the cache that it shares with the command."""

import multiprocessing
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import taquin
from oracle import solves
from taquin import _context, _store

SMALL = 512 << 10
EIGHTS = taquin.scramble((3, 3), seed=1, count=1000)


def label(**keywords):
    """Work that pays for one table."""
    return taquin.distances(EIGHTS, threads=1, **keywords)


@pytest.fixture
def built(monkeypatch):
    """The lengths of the tables that contexts have finished."""
    lengths, save = [], _store.save
    monkeypatch.setattr(_store, "save", lambda key, table: (lengths.append(table.nbytes), save(key, table)))
    return lengths


def test_an_easy_board_builds_nothing(cache):
    taquin.solve("867254301")
    assert (_store.tables, cache.folder.exists()) == ({}, False)


def test_many_easy_calls_earn_a_table():
    nodes = [taquin.solve(board).nodes for board in EIGHTS]
    assert _store.tables
    assert sum(nodes[-50:]) * 3 < sum(nodes[:50])


def test_threads_that_solve_fifteen_puzzles_share_their_tables(fifteen, built):
    boards = taquin.scramble((4, 4), seed=2, count=3)
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda board: taquin.solve(board, time=None, memory=SMALL), boards))
    assert 0 < max(built) <= SMALL
    assert len(set(built)) == len(built)
    assert [result.length for result in results] == taquin.distances(boards, table=fifteen)
    assert all(result.optimal and solves(board, result.moves) for board, result in zip(boards, results, strict=True))


def test_a_later_process_loads_what_an_earlier_one_built(cache, built):
    lengths = label()
    cache.restart()
    files = cache.files()
    assert all(re.fullmatch(rf"3x3-single-[0-9a-f]{{16}}-{path.stat().st_size}\.table", path.name) for path in files)
    for path in files:
        os.utime(path, (0, 0))
    built.clear()
    assert (label(), built, cache.files()) == (lengths, [], files)
    assert any(path.stat().st_mtime > 0 for path in files)


@pytest.mark.skipif("TAQUIN_COMMAND" not in os.environ, reason="it needs the command")
def test_the_command_and_the_package_use_each_others_tables(cache, built):
    def command(*arguments):
        boards = "".join("".join(str(label) for row in board for label in row) + "\n" for board in EIGHTS)
        return subprocess.run(
            [os.environ["TAQUIN_COMMAND"], *arguments], input=boards.encode(), capture_output=True, check=True
        )

    command("solve", "--threads=1")
    assert cache.files()
    label()
    assert (built, len(_store.tables)) == ([], 1)
    command("cache", "clear")
    cache.restart()
    label()
    assert cache.files()
    assert b"3x3" in command("cache", "list").stdout


@pytest.mark.parametrize("fault", ["damaged", "misnamed"])
def test_a_bad_file_in_the_cache_is_replaced(cache, fault):
    lengths = label()
    cache.restart()
    good = {path: path.read_bytes() for path in cache.files()}
    for path, data in good.items():
        path.write_bytes(data[:-1] + bytes([data[-1] ^ 1]))
        if fault == "misnamed":
            taquin.Table.build((3, 3), goal="snail", memory=len(data)).save(path)
            path.rename(path.with_name(f"{path.name.rpartition('-')[0]}-{path.stat().st_size}.table"))
    assert label() == lengths
    assert {path: path.read_bytes() for path in cache.files()} == good


def test_the_cache_keeps_to_its_limit_and_to_its_own_files(cache, monkeypatch):
    cache.folder.mkdir()
    old, new = (f"5x5-single-{key * 16}-600000.table" for key in "ab")
    for name, age in {old: 2000, new: 1000, "notes.table": 9000, ".taquin-a.part": 700, ".taquin-b.part": 0}.items():
        (cache.folder / name).touch()
        os.utime(cache.folder / name, (time.time() - age,) * 2)
    monkeypatch.setenv("TAQUIN_CACHE_LIMIT", "1.0 MiB")
    label()
    assert [path.name for path in cache.files() if "3x3" not in path.name] == [".taquin-b.part", new, "notes.table"]


@pytest.mark.parametrize(("limit", "memory"), [("0", SMALL), ("4G", 0)])
def test_nothing_is_written_without_room_or_memory(cache, monkeypatch, limit, memory):
    monkeypatch.setenv("TAQUIN_CACHE_LIMIT", limit)
    label(memory=memory)
    assert (cache.files(), bool(_store.tables)) == ([], memory > 0)


def test_memory_bounds_what_is_loaded(cache):
    label()
    cache.restart()
    label(memory=min(path.stat().st_size for path in cache.files()) - 1)
    assert all(table.nbytes <= budget for (_, budget), table in _store.tables.items())


@pytest.mark.parametrize(("limit", "cause"), [("4G", "taquin"), ("lots", "TAQUIN_CACHE_LIMIT must be")])
def test_a_cache_that_cannot_be_written_is_only_a_warning(cache, monkeypatch, limit, cause):
    cache.folder.touch()
    monkeypatch.setenv("TAQUIN_CACHE_LIMIT", limit)
    script = "import taquin; print(set(taquin.distances(['867254301'] * 500)))"
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert done.stdout == "{31}\n"
    assert re.search(f"tables cannot be cached: .*{cause}", done.stderr)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has another variable")
def test_the_usual_folder_is_the_commands(monkeypatch, tmp_path):
    with monkeypatch.context() as patch:
        patch.setenv("TAQUIN_CACHE_DIR", "")
        patch.setenv("HOME", str(tmp_path))
        for variable, base in [("relative", tmp_path / ".cache"), (str(tmp_path), tmp_path)]:
            patch.setenv("XDG_CACHE_HOME", variable)
            assert _store._folder() == base / "taquin"


def test_the_tables_and_buffers_that_are_kept_are_bounded(monkeypatch):
    monkeypatch.setattr(_store, "DEFAULT_MEMORY", 0)
    goals = ["blank-last", "blank-first", "snail", "1 0 2/3 4 5/6 7 8"]
    for goal in goals:
        taquin.distances(taquin.scramble((3, 3), goal=goal, seed=1, count=1000), goal=goal, memory=60_000)
    *earlier, _ = _store.tables.values()
    assert (len(earlier) < len(goals) - 1, sum(table.nbytes for table in earlier) <= 60_000) == (True, True)
    for memory in range(20):
        taquin.solve("1 2/0 3", memory=memory)
    assert len(_context._idle) == 4


def test_more_memory_than_there_is_does_no_harm():
    assert label(memory=2**62) == label(memory=0)


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_a_child_does_not_leave_a_build_to_its_parent(cache, monkeypatch):
    monkeypatch.setenv("TAQUIN_CACHE_LIMIT", "0")
    label()
    [key] = _store.tables
    cache.restart()

    def solve_all():
        for board in EIGHTS:
            taquin.solve(board, time=None)
        sys.exit(not _store.tables)

    monkeypatch.setitem(_context._builders, key, object())
    child = multiprocessing.get_context("fork").Process(target=solve_all, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
