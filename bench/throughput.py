#!/usr/bin/env python3
"""Measures what a question costs in a batch, on one thread: trivial ones, and labelled moves.

Each figure is for a whole process, and a round has positions of its own.
Run it on a machine that is otherwise idle.
"""

import argparse
import json
import random
import statistics
import sys
from collections.abc import Callable
from pathlib import Path

from rivals import run


def cell(row: int, col: int) -> str:
    return f"{chr(ord('a') + col)}{row + 1}"


def trivial(dice: random.Random) -> str:
    return dice.choice(["cram 2x2", "domineering 2x3", "nim 3,4,5", "cram ..#|...", "animal 2x2 --shape el"])


def domineering(dice: random.Random) -> str:
    """6x6, after four to eight random dominoes."""
    free = {(row, col) for row in range(6) for col in range(6)}
    moves = []
    for turn in range(dice.randint(4, 8)):
        down, right = (0, 1) if turn % 2 else (1, 0)
        places = sorted((row, col) for row, col in free if (row + down, col + right) in free)
        if not places:
            break
        row, col = dice.choice(places)
        free -= {(row, col), (row + down, col + right)}
        moves.append(f"{cell(row, col)}-{cell(row + down, col + right)}")
    return f"domineering 6x6 --first vertical --moves {','.join(moves)} --analyse"


def boxes(dice: random.Random) -> str:
    """3x3 boxes, after eight to sixteen of its 24 lines."""
    across = [f"{cell(row, col)}-{cell(row, col + 1)}" for row in range(4) for col in range(3)]
    down = [f"{cell(row, col)}-{cell(row + 1, col)}" for row in range(3) for col in range(4)]
    return f"dots-and-boxes 3x3 --moves {','.join(dice.sample(across + down, dice.randint(8, 16)))} --analyse"


def four_in_a_row(dice: random.Random) -> str:
    """4x4, after four to seven stones."""
    cells = [cell(row, col) for row in range(4) for col in range(4)]
    return f"animal 4x4 --shape row4 --moves {','.join(dice.sample(cells, dice.randint(4, 7)))} --analyse"


WORK: list[tuple[str, Callable[[random.Random], str], int]] = [
    ("Trivial questions", trivial, 50_000),
    ("Moves of Domineering 6x6", domineering, 3000),
    ("Moves of 3x3 boxes", boxes, 3000),
    ("Moves of four in a row on 4x4", four_in_a_row, 3000),
]


def rate(gridproof: Path, lines: list[str]) -> float:
    """Moves a second, or questions a second where no moves are listed."""
    done = run([str(gridproof), "solve", "--batch", "-", "--json", "--threads", "1"], "\n".join(lines), 600)
    if done.output is None:
        sys.exit("the batch did not finish")
    answers = [json.loads(line) for line in done.output.splitlines()]
    return sum(len(answer.get("moves", [None])) for answer in answers) / done.seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gridproof", type=Path, default=Path("target/release/gridproof"), metavar="PATH")
    parser.add_argument("--rounds", type=int, default=5)
    options = parser.parse_args()
    print("| A second | Median | Worst |\n|---|--:|--:|")
    for title, question, count in WORK:
        rounds = map(random.Random, range(options.rounds))
        rates = [rate(options.gridproof, [question(dice) for _ in range(count)]) for dice in rounds]
        print(f"| {title} | {statistics.median(rates):,.0f} | {min(rates):,.0f} |", flush=True)


if __name__ == "__main__":
    main()
