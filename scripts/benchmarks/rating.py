"""Measures `bsudoku grade` on one core, beside other raters in the same run.

The puzzles are minimal 9x9s from `generate --symmetry none`, or the lines of each CORPUS. bsudoku's
time includes proving each puzzle unique, and its level and effort. A peer is a command that runs in
a folder holding the puzzles as puzzles.txt, which is also its standard input. It must give a line
for each that starts with the puzzle and has the rating as its first decimal number, on standard
output or in a new file. For skfr: --peer 'skfr=/path/to/skfr --input=puzzles'
"""

import argparse
import json
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import cost_of


def measure(command: list[str], puzzles: list[str]) -> tuple[float, str]:
    """Gives the CPU-seconds that a command takes, and all that it writes."""
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "puzzles.txt")
        source.write_text("".join(puzzle + "\n" for puzzle in puzzles))
        with source.open("rb") as stdin, Path(folder, "output").open("wb") as stdout:
            cost = cost_of(command, stdin=stdin, stdout=stdout, cwd=folder)
        source.unlink()
        return cost.cpu_seconds, "\n".join(path.read_text() for path in Path(folder).iterdir())


def ratings_in(name: str, output: str, puzzles: list[str]) -> list[float]:
    if name == "bsudoku":
        return [json.loads(line)["rating"] for line in output.splitlines()]
    found = dict(re.findall(r"^([.0-9]{81})\D+(\d+\.\d)", output, re.MULTILINE))
    if not found.keys() >= set(puzzles):
        sys.exit(f"{name} did not rate every puzzle")
    return [float(found[puzzle]) for puzzle in puzzles]


def compare(title: str, puzzles: list[str], raters: dict[str, list[str]], runs: int) -> None:
    best = dict.fromkeys(raters, float("inf"))
    ratings = {}
    for _ in range(runs):  # in turns, so that a busy spell slows all alike
        for name, command in raters.items():
            seconds, output = measure(command, puzzles)
            best[name] = min(best[name], seconds)
            ratings[name] = ratings_in(name, output, puzzles)
    for name, seconds in best.items():
        same = sum(a == b for a, b in zip(ratings[name], ratings["bsudoku"])) / len(puzzles)
        print(f"| {title} | {name} | {len(puzzles) / seconds:,.0f} "
              f"| {seconds / best['bsudoku']:.2f} | {same:.1%} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", metavar="CORPUS", nargs="*", type=Path)
    parser.add_argument("--program", type=Path, default=Path("build/bin/bsudoku"))
    parser.add_argument("--peer", metavar="NAME=COMMAND", action="append", default=[])
    parser.add_argument("--count", type=int, default=5000, help="how many puzzles to generate")
    parser.add_argument("--runs", type=int, default=3, help="the best of this many counts")
    arguments = parser.parse_args()
    if min(arguments.count, arguments.runs) < 1:
        parser.error("--count and --runs must be 1 or more")
    program = str(arguments.program.resolve())
    raters = {"bsudoku": [program, "grade", "--threads", "1", "--format", "json"]}
    for peer in arguments.peer:
        name, _, command = peer.partition("=")
        if not command or name in raters:
            parser.error(f"--peer {peer}: write it as NAME=COMMAND, with a name of its own")
        raters[name] = shlex.split(command)

    corpora = {path.stem: path.read_text() for path in arguments.corpora} or {
        "minimal 9x9": subprocess.check_output(
            [program, "generate", "--symmetry", "none", "--no-rating", "--seed", "1",
             "--count", str(arguments.count)], text=True)}
    print("| Puzzles | Rater | Puzzles per CPU-second | bsudoku's speed-up | Same rating |")
    print("|---|---|---|---|---|")
    for title, text in corpora.items():
        compare(title, text.split(), raters, arguments.runs)


if __name__ == "__main__":
    main()
