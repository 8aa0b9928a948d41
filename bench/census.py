#!/usr/bin/env python3
"""Times the census: beside the `cgt` crate's exhaustive search, and alone up to 15 cells.

docs/census.md says what the rival is. Run it on a machine that is otherwise idle.
"""

import argparse
import json
import sys
from fractions import Fraction
from pathlib import Path
from typing import Any

from rivals import Run, median, run


def census(gridproof: Path, options: str, limit: float) -> tuple[Run, dict[str, Any]]:
    """One census of Domineering for its two hottest regions, and what it found."""
    done = run([str(gridproof), "census", "domineering", *options.split(), "--hottest", "2", "--json"], "", limit)
    if done.output is None:
        sys.exit(f"gridproof did not finish the census {options}")
    return done, json.loads(done.output)


def cost(runs: list[Run]) -> str:
    middle, worst = median(runs), max(one.seconds for one in runs)
    over = "over " if middle.output is None else ""
    return f"{over}{middle.seconds:.3g} s (worst {worst:.3g} s), {middle.megabytes:.0f} MB"


def duel(gridproof: Path, cgt: Path, size: str, rounds: int, limit: float) -> None:
    ours: list[Run] = []
    theirs: list[Run] = []
    for _ in range(rounds):
        done, found = census(gridproof, f"--within {size} --threads 1", limit)
        ours.append(done)
        theirs.append(run([str(cgt), *size.split("x")], "", limit))
        hottest, second_opinion = found["positions"][0]["temperature"], theirs[-1].output
        if second_opinion is not None and Fraction(second_opinion) != Fraction(hottest):
            sys.exit(f"the highest temperatures within {size} differ: {hottest} and {second_opinion}")
    over = "over " if median(theirs).output is None else ""
    ratio = median(theirs).seconds / median(ours).seconds
    print(f"| `--within {size}` | {cost(ours)} | {cost(theirs)} | {over}{ratio:.0f} |", flush=True)


def alone(gridproof: Path, cells: int, rounds: int, limit: float) -> None:
    results = [census(gridproof, f"--cells 1..{cells}", limit) for _ in range(rounds)]
    found = results[0][1]
    hottest = " and ".join(position["temperature"] for position in found["positions"])
    print(f"| `--cells 1..{cells}` | {cost([done for done, _ in results])} | {found['examined']:,} | {hottest} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gridproof", type=Path, default=Path("target/release/gridproof"), metavar="PATH")
    parser.add_argument("--cgt", type=Path, metavar="PATH", help="the rival; without it there is no comparison")
    parser.add_argument("--within", nargs="+", default=["4x5", "5x5"], metavar="SIZE", help="the rectangles compared")
    parser.add_argument("--cells", type=int, default=15, help="the largest regions of the census on all cores")
    parser.add_argument("--rounds", type=int, default=3, help="runs of each program; the median counts")
    parser.add_argument("--limit", type=float, default=300, help="seconds after which a run is stopped")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("give at least one round")
    for path in filter(None, [options.gridproof, options.cgt]):
        if not path.is_file():
            parser.error(f"{path} is not a file")

    gridproof = options.gridproof.resolve()
    print("| Domineering, on all cores | gridproof | Regions | Two highest temperatures |\n|---|--:|--:|--:|")
    alone(gridproof, options.cells, options.rounds, options.limit)
    if options.cgt:
        print("\n| Domineering, on one thread | gridproof | cgt | Ratio |\n|---|--:|--:|--:|")
        for size in options.within:
            duel(gridproof, options.cgt.resolve(), size, options.rounds, options.limit)


if __name__ == "__main__":
    main()
