#!/usr/bin/env python3
"""Times questions that have no rival, with the size of each proof and the time to check it.

Each line of standard input is the arguments of one `gridproof solve`. Add `--proof` for a proof.
Run it on a machine that is otherwise idle.
"""

import argparse
import json
import shlex
import sys
import tempfile
from pathlib import Path

from rivals import run

FACTS = ["winner", "nimber", "length", "score", "score_at_least", "score_at_most"]


def row(gridproof: Path, question: str, limit: float) -> list[str]:
    with tempfile.TemporaryDirectory() as folder:
        proof = Path(folder, "proof")
        words = [f"--proof={proof}" if word == "--proof" else word for word in shlex.split(question)]
        solved = run([str(gridproof), "solve", *words, "--json"], "", limit)
        answer = json.loads(solved.output or "{}")
        facts = ", ".join(f"{fact} {answer[fact]}" for fact in FACTS if fact in answer) or "unfinished"
        cells = [f"`{question.replace('|', '/')}`", facts, f"{solved.seconds:.3g} s", f"{solved.megabytes:.0f} MB"]
        if not proof.exists():
            return [*cells, ""]
        checked = run([str(gridproof), "check", str(proof)], "", limit)
        verdict = f"checked in {checked.seconds:.2g} s" if checked.output else "not checked in time"
        return [*cells, f"{proof.stat().st_size / 1000:,.0f} kB, {verdict}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--gridproof", type=Path, default=Path("target/release/gridproof"), metavar="PATH")
    parser.add_argument("--limit", type=float, default=600, help="seconds after which a run is stopped")
    options = parser.parse_args()
    if not options.gridproof.is_file():
        parser.error(f"{options.gridproof} is not a file")
    print("| Question | Answer | Time | Memory | Proof |\n|---|---|--:|--:|---|")
    for question in filter(None, map(str.strip, sys.stdin)):
        print(f"| {' | '.join(row(options.gridproof.resolve(), question, options.limit))} |", flush=True)


if __name__ == "__main__":
    main()
