"""The automatic tables: in the process, and in the cache that it shares with the command."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import taquin
from oracle import solves
from taquin import _host

SMALL = 512 << 10
EIGHTS = taquin.scramble((3, 3), seed=1, count=1000)
LABEL = "import taquin; print(set(taquin.distances(['867254301'] * 500)))"


def label(**keywords):
    """Work that pays for one table."""
    return taquin.distances(EIGHTS, threads=1, **keywords)


def has_table():
    """Whether the hardest 8-puzzle is now solved with few nodes."""
    return taquin.solve("867254301").nodes * 5 < taquin.solve("867254301", memory=0).nodes


def identities(files):
    """A file that is written again is a new one."""
    return {path: path.stat().st_ino for path in files}


def test_an_easy_board_builds_nothing(cache):
    assert not has_table()
    assert cache.files() == []


def test_many_easy_calls_earn_a_table():
    nodes = [taquin.solve(board).nodes for board in EIGHTS]
    assert sum(nodes[-50:]) * 3 < sum(nodes[:50])


def test_threads_that_solve_fifteen_puzzles_keep_to_the_memory(fifteen, cache):
    boards = taquin.scramble((4, 4), seed=2, count=3)
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda board: taquin.solve(board, time=None, memory=SMALL), boards))
    assert 0 < max(path.stat().st_size for path in cache.files()) <= SMALL
    assert [result.length for result in results] == taquin.distances(boards, table=fifteen)
    assert all(result.optimal and solves(board, result.moves) for board, result in zip(boards, results, strict=True))


def test_a_later_process_loads_what_an_earlier_one_built(cache):
    lengths = label()
    before = identities(cache.files())
    for path in before:
        assert re.fullmatch(rf"3x3-single-[0-9a-f]{{16}}-{path.stat().st_size}\.table", path.name)
        os.utime(path, (0, 0))
    assert (label(), identities(cache.files())) == (lengths, before)
    assert any(path.stat().st_mtime > 0 for path in before)


def test_a_process_writes_its_table_before_it_ends(cache):
    subprocess.run([sys.executable, "-c", LABEL], capture_output=True, check=True)
    assert {path.suffix for path in cache.files()} == {".table"}


@pytest.mark.skipif("TAQUIN_COMMAND" not in os.environ, reason="it needs the command")
def test_the_command_and_the_package_use_each_others_tables(cache):
    def command(*arguments):
        boards = "".join("".join(str(label) for row in board for label in row) + "\n" for board in EIGHTS)
        return subprocess.run(
            [os.environ["TAQUIN_COMMAND"], *arguments], input=boards.encode(), capture_output=True, check=True
        )

    command("solve", "--threads=1")
    before = identities(cache.files())
    assert before
    label()
    assert has_table()
    assert identities(cache.files()) == before
    command("cache", "clear")
    label()
    assert cache.files()
    assert b"3x3" in command("cache", "list").stdout


def test_shortening_thousands_of_moves_leaves_the_cache_alone(cache):
    boards = taquin.scramble((4, 4), seed=2, count=3)
    lengths = taquin.distances(boards, threads=1, memory=SMALL)
    found = taquin.solve(boards[0], memory=SMALL, time=None).moves
    before = {path: path.read_bytes() for path in cache.files()}
    assert before
    detour = (found + taquin.invert(boards[0], found)) * (1500 // len(found) + 1) + found
    wander, way = taquin.walk((4, 4), steps=3000, seed=1)
    assert taquin.shorten(boards[0], detour, time=None, memory=SMALL).length == lengths[0]
    cache.restart()
    assert taquin.shorten(wander, way, time=None, memory=SMALL).optimal
    assert before.items() <= {path: path.read_bytes() for path in cache.files()}.items()


def test_a_damaged_file_in_the_cache_is_replaced(cache):
    lengths = label()
    good = {path: path.read_bytes() for path in cache.files()}
    for path, data in good.items():
        path.write_bytes(data[:-1] + bytes([data[-1] ^ 1]))
    with pytest.warns(RuntimeWarning, match="damaged"):
        assert label() == lengths
    assert {path: path.read_bytes() for path in cache.files()} == good


def test_without_room_a_table_is_only_kept_in_the_process(cache, monkeypatch):
    monkeypatch.setenv("TAQUIN_CACHE_LIMIT", "0")
    label()
    assert has_table()
    assert cache.files() == []


def test_without_memory_nothing_is_built(cache):
    label(memory=0)
    assert not has_table()
    assert cache.files() == []


@pytest.mark.parametrize(("limit", "cause"), [("4G", "cache"), ("lots", "TAQUIN_CACHE_LIMIT")])
def test_a_cache_that_cannot_be_written_is_only_a_warning(cache, monkeypatch, limit, cause):
    cache.folder.touch()
    monkeypatch.setenv("TAQUIN_CACHE_LIMIT", limit)
    done = subprocess.run([sys.executable, "-c", LABEL], capture_output=True, text=True, check=True)
    assert done.stdout == "{31}\n"
    assert re.search(f"RuntimeWarning: .*{cause}", done.stderr)


def test_few_hosts_are_kept():
    for memory in range(20):
        taquin.solve("1 2/0 3", memory=memory)
    assert len(_host._idle) == 4


def test_a_host_that_has_built_a_large_table_is_not_kept(monkeypatch):
    monkeypatch.setattr(_host, "_LARGE_TABLE", 1000)
    monkeypatch.setattr(_host, "_large_lengths", set())
    kept = [(taquin.solve(board), len(_host._idle))[1] for board in EIGHTS]
    assert (kept[0], min(kept), kept[-1]) == (1, 0, 1)


def test_more_memory_than_there_is_does_no_harm():
    assert label(memory=2**62) == label(memory=0)
