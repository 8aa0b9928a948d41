"""Ctrl-C, threads, other processes, and the command."""

import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import pytest

import gridproof as gp

HARD = gp.Position("cram", "9x9")
COMMAND = Path(sys.executable).with_name("gridproof")


@contextmanager
def interrupted() -> Iterator[None]:
    """The timer is a Python thread, so it fires only if the search has let go of the GIL."""
    timer = threading.Timer(0.3, os.kill, [os.getpid(), signal.SIGINT])
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            yield
    finally:
        timer.cancel()
        signal.signal(signal.SIGINT, before)


@pytest.mark.parametrize(
    "endless",
    [
        lambda: gp.solve(HARD),
        lambda: list(gp.solve_many([HARD] * 100)),
        lambda: gp.Opponent(time_limit=1e6).choose(HARD),
        lambda: gp.Value("domineering(9x9)"),
        lambda: gp.census("domineering", cells=16, hottest=1),
        lambda: gp.table("cram", "9..20"),
        lambda: gp.puzzles(HARD, win_in=19),
    ],
)
def test_ctrl_c_ends_a_search_and_nothing_else(endless: Callable[[], object]) -> None:
    with interrupted():
        endless()
    assert gp.solve("cram", "3x6", value=True).nimber == 4


def test_a_solver_outlives_ctrl_c() -> None:
    solver = gp.Solver()
    with interrupted():
        solver.solve(HARD)
    assert solver.solve("cram", "3x6", value=True).nimber == 4


def test_threads_share_positions() -> None:
    positions = [gp.Position("cram", (3, n)) for n in range(3, 8)] * 4
    with ThreadPoolExecutor(4) as threads:
        assert [it.nimber for it in threads.map(partial(gp.solve, value=True), positions)] == [0, 1, 1, 4, 1] * 4


@pytest.mark.filterwarnings("ignore:.*multi-threaded")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_other_processes_solve_while_this_one_does(method: str) -> None:
    running = gp.solve_many([gp.Position("cram", "2x2"), HARD], threads=2)
    assert next(running).winner == "second"
    positions = [gp.Position("cram", "3x6"), gp.Position("cram", "3x7")]
    with multiprocessing.get_context(method).Pool(2) as pool:
        answers = pool.map_async(partial(gp.solve, value=True, threads=2), positions).get(120)
        with pytest.raises(gp.InputError, match="unknown game"):
            pool.apply_async(gp.solve, ["crumb", "3x3"]).get(120)
    running.close()
    assert [(answer.position, answer.nimber) for answer in answers] == list(zip(positions, [4, 1], strict=True))


def test_unfinished_work_hangs_neither_a_fork_nor_the_exit() -> None:
    script = """
import gridproof as gp, os, threading
easy, hard = gp.Position("cram", "2x2"), gp.Position("cram", "9x9")
answers = gp.solve_many([easy] + [hard] * 99, threads=2)
next(answers)
if os.fork() == 0:
    try:
        next(answers)
    except RuntimeError as error:
        print(error, next(gp.solve_many([easy])).winner, flush=True)
else:
    os.wait()
    threading.Thread(target=gp.solve, args=[hard], daemon=True).start()
    gp.solve(hard, time_limit=0.1)
"""
    done = subprocess.run([sys.executable, "-Wignore", "-c", script], capture_output=True, text=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, "") and done.stdout.endswith("forked; call it again second\n")


def test_the_command() -> None:
    env = {"GRIDPROOF_STORE": "off"}
    assert "Nimber: 4" in subprocess.check_output([COMMAND, "solve", "cram", "3x6", "--value"], env=env, text=True)
    assert subprocess.run([COMMAND, "solve", "cram", "0x0"], env=env, capture_output=True).returncode == 2
    batch = [str(COMMAND), "solve", "--batch", "-", "--json"]
    with subprocess.Popen(batch, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        assert run.stdin and run.stdout
        run.stdin.write(b"cram 2x2\ncram 9x9\n")
        run.stdin.flush()
        run.stdout.readline()
        run.send_signal(signal.SIGINT)
        assert b"Traceback" not in run.communicate(timeout=120)[1] and run.returncode == 130
