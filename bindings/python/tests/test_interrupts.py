import os
import signal
import subprocess
import sys
import threading

import pytest

import taquin

SCRIPT = """
import signal, threading, taquin
signal.signal(signal.SIGINT, signal.default_int_handler)
boards = taquin.scramble((7, 7), seed=1, count=4)
threading.Timer(0.3, print, ["working"], {{"flush": True}}).start()
try:
    {}
except KeyboardInterrupt:
    print(taquin.solve("867254301").length)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="it sends a POSIX signal")
@pytest.mark.parametrize(
    "endless",
    [
        "taquin.solve(boards[0], time=None)",
        "taquin.solve(boards[0], time=None, threads=2)",
        "next(taquin.solutions(boards[0], time=None))",
        "taquin.hint(boards[0], time=None)",
        "taquin.distances(boards, threads=2)",
        "taquin.scramble((7, 7), distance=500, time=None)",
        "taquin.best_moves(boards, threads=2)",
        "taquin.check(boards[0], [], grade=True, time=None)",
        "while True: taquin.census((5, 2))",
        "while True: taquin.Table.build((4, 4), memory=32 << 20, threads=2)",
    ],
)
def test_ctrl_c_stops_the_call_and_the_package_still_works(endless):
    with subprocess.Popen([sys.executable, "-c", SCRIPT.format(endless)], stdout=subprocess.PIPE, text=True) as child:
        try:
            assert child.stdout.readline() == "working\n"
            child.send_signal(signal.SIGINT)
            assert child.communicate(timeout=30)[0] == "31\n"
        finally:
            child.kill()


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="it needs a timer signal")
def test_a_hinter_outlives_an_interrupted_hint():
    hinter = taquin.Hinter(taquin.scramble((7, 7), seed=1)[0], memory=0)
    handler = signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.1)
    with pytest.raises(KeyboardInterrupt):
        hinter.hint(time=None)
    signal.signal(signal.SIGALRM, handler)
    hinter.play(next(hint for time in (0.1, 1, 10) if (hint := hinter.hint(time=time)).moves).moves[0])
    assert hinter.hint(time=0).status == "solved"


FORK = """
import os, threading, taquin

[endless] = taquin.scramble((7, 7), seed=1)
eights = taquin.scramble((3, 3), seed=1, count=2000)
threading.Thread(target=lambda: taquin.solve(endless, time=None, threads=2, memory=0), daemon=True).start()
lengths = taquin.distances(eights, threads=2)
if os.fork() == 0:
    print(taquin.distances(eights, threads=2) == lengths, taquin.solve(eights[0], threads=2).length == lengths[0])
else:
    print(os.wait()[1])
"""


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_a_process_forked_during_a_search_works_and_ends():
    assert subprocess.check_output([sys.executable, "-c", FORK], text=True, timeout=60) == "True True\n0\n"


@pytest.mark.skipif(not getattr(sys, "_is_gil_enabled", lambda: True)(), reason="there is no GIL")
def test_other_threads_run_during_a_search():
    [board] = taquin.scramble((7, 7), seed=1)
    events = []

    def search():
        taquin.solve(board, time=0.3, memory=0)
        events.append("searched")

    # With so long an interval, a thread gives up the GIL only when it chooses to.
    interval, thread = sys.getswitchinterval(), threading.Thread(target=search)
    sys.setswitchinterval(100)
    try:
        thread.start()
        events.append("went on")
        thread.join()
    finally:
        sys.setswitchinterval(interval)
    assert events == ["went on", "searched"]


LATE = """
import atexit, threading, taquin

def work():
    boards = taquin.scramble((3, 3), seed=1, count=3000)
    taquin.Table.build((4, 3), memory=100_000, threads=2)
    print(len(taquin.distances(boards, threads=2)), taquin.solve("867254301", threads=2).length)

{}
"""


@pytest.mark.parametrize(
    "late",
    ["threading.Thread(target=lambda: (threading.main_thread().join(), work())).start()", "atexit.register(work)"],
)
def test_work_goes_on_after_the_main_thread_has_ended(late):
    assert subprocess.check_output([sys.executable, "-c", LATE.format(late)], text=True, timeout=60) == "3000 31\n"
