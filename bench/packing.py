#!/usr/bin/env python3
"""Times packing games against a plain memoised search, on the largest size that it finishes.

Each kind of game has a ladder of sizes. The plain search climbs it until it runs out of time, and
gridproof then solves the last size that it finished, on one thread. No size is one that mirror play
settles. Build both programs first, and run this on a machine that is otherwise idle, with 4 GB free:

    cargo build --release --bins --example plain_packing
"""

import argparse
import json
import random
import sys
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from rivals import Run, median, run


@dataclass(frozen=True)
class Question:
    size: str
    game: str
    board: str
    tile: str | None = None
    torus: bool = False

    def setup(self) -> str:
        tiles = [self.tile] if self.tile else []
        return json.dumps({"game": self.game, "boards": [self.board], "tile": tiles, "torus": self.torus})

    def arguments(self) -> list[str]:
        return [self.game, self.board, *(["--tile", self.tile] if self.tile else []), *["--torus"] * self.torus]


def boards(sizes: str, tile: str, torus: bool = False) -> list[Question]:
    return [Question(size, "tiles", size, tile, torus) for size in sizes.split()]


def graphs(orders: range, degree: int) -> list[Question]:
    """Random graphs of this mean degree, the same on every run."""

    def graph(order: int) -> Question:
        edges = random.Random(order).sample(list(combinations(range(order), 2)), order * degree // 2)
        return Question(f"{order} vertices", "arc-kayles", " ".join(f"{one}-{other}" for one, other in edges))

    return [graph(order) for order in orders]


LADDERS = {
    "bent": ("Bent trominoes", boards("5x5 5x6 5x7 6x6 5x8 6x7 5x9 7x7", "##|#.")),
    "torus": ("Bent trominoes on a torus", boards("5x5 3x9 3x11 5x7 3x13 5x9 7x7", "##|#.", torus=True)),
    "graph": ("Arc Kayles, mean degree 3", graphs(range(28, 50), 3)),
    "straight": ("Straight trominoes", boards("5x7 5x8 6x7 5x9 7x7 5x10 6x9 5x11 7x8", "###")),
    "straight-torus": ("Straight trominoes on a torus", boards("5x5 5x7 3x13 5x9 7x7", "###", torus=True)),
    "dense": ("Arc Kayles, mean degree 8", graphs(range(20, 40, 2), 8)),
}


def climb(ladder: list[Question], plain: Path, limit: float) -> tuple[Question, Run] | None:
    """The last question that the plain search finishes before it first fails, and that run."""
    last = None
    for question in ladder:
        attempt = run([str(plain)], question.setup(), limit)
        if attempt.output is None:
            break
        last = question, attempt
    return last


def row(title: str, question: Question, theirs: Run, gridproof: Path, rounds: int, limit: float) -> list[str]:
    command = [str(gridproof), "solve", *question.arguments(), "--threads", "1", "--json"]
    runs = [run(command, "", limit) for _ in range(rounds)]
    winners = {json.loads(one.output or "{}").get("winner") for one in [theirs, *runs]}
    if len(winners) != 1:
        sys.exit(f"{title}, {question.size}: the answers are {winners}")
    ours, worst = median(runs), max(one.seconds for one in runs)
    times = [f"{seconds:.3g} s" for seconds in (theirs.seconds, ours.seconds, worst)]
    return [title, question.size, *times, f"{theirs.seconds / ours.seconds:.0f}x"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--gridproof", type=Path, default=Path("target/release/gridproof"), metavar="PATH")
    parser.add_argument("--plain", type=Path, default=Path("target/release/examples/plain_packing"), metavar="PATH")
    parser.add_argument("--limit", type=float, default=60, help="seconds that the plain search is given")
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 100), metavar="N", help="runs of gridproof")
    parser.add_argument("--kinds", nargs="+", choices=LADDERS, default=["bent", "torus", "graph"])
    options = parser.parse_args()
    for program in (options.gridproof, options.plain):
        if not program.is_file():
            parser.error(f"{program} is not a file")
    print("| Game | Size | Plain search | gridproof, median | Worst | Ratio |\n|---|---|--:|--:|--:|--:|")
    for title, ladder in (LADDERS[kind] for kind in options.kinds):
        last = climb(ladder, options.plain.resolve(), options.limit)
        if last is None:
            sys.exit(f"{title}: the plain search finished no size; raise --limit")
        cells = row(title, *last, options.gridproof.resolve(), options.rounds, options.limit)
        print(f"| {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
