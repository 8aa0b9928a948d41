#!/usr/bin/env python3
"""Measures what a second thread gains, and what saving, resuming and splitting a search cost.

docs/benchmarks.md explains the figures. Run it on a machine that is otherwise idle.
"""

import argparse
import heapq
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from rivals import UNKNOWN

QUESTIONS = {
    "threads": [
        "cram 7x7 --value",
        "cram 5x9 --misere --value",
        "domineering 9x9 --first vertical",
        "animal 19x19 --shape snaky --weak --moves j10,m10",
    ],
    "store": [
        "cram 7x7 --value",
        "domineering 9x9 --first vertical --moves e4-e5,b2-c2",
        "animal 19x19 --shape snaky --weak --moves j10,m10",
        "quadraphage 21x21 --piece knight --quads 2",
    ],
    "cluster": ["pentominoes 7x7", "cram 7x7", "domineering 4x19 --first vertical"],
}
CORES = 256


@dataclass(frozen=True)
class Gridproof:
    path: Path

    def run(self, words: list[str], store: str = "off", kill_after: float | None = None) -> tuple[float, str]:
        """The seconds that one whole process takes, and what it prints."""
        environment = os.environ | {"GRIDPROOF_STORE": store}
        start = time.perf_counter()
        try:
            done = subprocess.run(
                [self.path, *words], env=environment, text=True, capture_output=True, timeout=kill_after
            )
        except subprocess.TimeoutExpired:
            return time.perf_counter() - start, ""
        if done.returncode not in (0, UNKNOWN):
            sys.exit(f"{' '.join(words)} failed: {done.stderr}")
        return time.perf_counter() - start, done.stdout

    def solve(self, question: str, threads: int = 1, store: str = "off", kill_after: float | None = None) -> float:
        return self.run(["solve", *question.split(), "--threads", str(threads)], store, kill_after)[0]


def threads(gridproof: Gridproof, question: str) -> dict[str, float]:
    one, two = gridproof.solve(question), gridproof.solve(question, threads=2)
    return {"One thread, s": one, "Two, s": two, "Speed-up": one / two}


def store(gridproof: Gridproof, question: str) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as folder:
        plain, saving = gridproof.solve(question), gridproof.solve(question, store=f"{folder}/unbroken")
        first_half = gridproof.solve(question, store=f"{folder}/broken", kill_after=saving / 2)
        second_half = gridproof.solve(question, store=f"{folder}/broken")
    return {"No store, s": plain, "Saving": saving / plain, "Killed and resumed": (first_half + second_half) / saving}


def makespan(jobs: list[float]) -> float:
    """When the last of `jobs` ends, if each starts on the first free core."""
    ends = [0.0] * CORES
    for job in jobs:
        heapq.heapreplace(ends, ends[0] + job)
    return max(ends)


def rounds(gridproof: Gridproof, question: str, ways: int, slice_: float) -> tuple[float, float, dict[str, object]]:
    """The seconds of all the steps, the seconds that they would take on many cores, and the answer."""
    total = elapsed = 0.0
    with tempfile.TemporaryDirectory() as folder:
        split = ["cluster", "split", *question.split(), "--dir", folder, "--ways", str(ways), "--slice", str(slice_)]
        while True:
            planning, files = gridproof.run(split)
            jobs = [gridproof.run(["cluster", "work", file, "--threads", "1"])[0] for file in files.splitlines()]
            total, elapsed = total + planning + sum(jobs), elapsed + planning + makespan(jobs)
            if not jobs:
                return total, elapsed, json.loads(gridproof.run(["cluster", "merge", "--dir", folder, "--json"])[1])


def cluster(gridproof: Gridproof, question: str, splits: list[int]) -> dict[str, float]:
    alone, answer = gridproof.run(["solve", *question.split(), "--threads", "1", "--json"])
    figures = {"One process, s": alone}
    for ways in splits:
        total, elapsed, merged = rounds(gridproof, question, ways, alone / 4)
        if merged.get("winner") != json.loads(answer)["winner"]:
            sys.exit(f"the answers to {question} differ")
        figures |= {f"Work, {ways} ways": total / alone, f"Simulated speed-up, {ways} ways": alone / elapsed}
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gridproof", type=Path, default=Path("target/release/gridproof"), metavar="PATH")
    parser.add_argument("--only", nargs="+", choices=QUESTIONS, default=list(QUESTIONS), help="the suites to run")
    parser.add_argument("--question", action="append", help="the arguments of `solve`, in place of the suites' own")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each; the median of each figure counts")
    parser.add_argument("--ways", type=int, nargs="+", default=[16, 256], help="the cluster's splits")
    options = parser.parse_args()
    suites: dict[str, Callable[[Gridproof, str], dict[str, float]]] = {
        "threads": threads,
        "store": store,
        "cluster": partial(cluster, splits=options.ways),
    }
    if not options.gridproof.is_file() or options.rounds < 1:
        parser.error("give at least one round, and the path of a release build")
    for name in options.only:
        for index, question in enumerate(options.question or QUESTIONS[name]):
            runs = [suites[name](Gridproof(options.gridproof.resolve()), question) for _ in range(options.rounds)]
            if index == 0:
                print(f"\n| Question | {' | '.join(runs[0])} |\n|---|{'--:|' * len(runs[0])}")
            figures = (f"{statistics.median(run[column] for run in runs):.2f}" for column in runs[0])
            print(f"| `{question}` | {' | '.join(figures)} |", flush=True)


if __name__ == "__main__":
    main()
