"""Measures the short path against the rating's, and the time of hints, on one core.

The puzzles come from `generate --seed 11`. Times are CPU time, and include starting the program and
writing the answer. CASES is a tab-separated file with the columns technique, position and removes
(such as "r1c5-3 r3c5-3"); a case is found if one move of `hint --all --technique` removes all of
those.
"""

import argparse
import csv
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path
from statistics import median
from typing import Any

from timing import cost_of

BASIC = re.compile(r"full-house|.*(single|pointing|claiming)|.*(naked|hidden)-(pair|triple|quad)")
VARIANTS = [("killer", "easy"), ("killer", "hard"), ("killer", "difficult"),
            ("jigsaw", "difficult"), ("x", "difficult"), ("samurai", "difficult")]


def run(command: list[str], text: str) -> tuple[float, str]:
    """Gives the CPU-seconds that a command takes on the text, and its output."""
    with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout:
        stdin.write(text.encode())
        stdin.seek(0)
        cost = cost_of([*command, "--threads", "1"], stdin=stdin, stdout=stdout, statuses=(0, 1))
        stdout.seek(0)
        return cost.cpu_seconds, stdout.read().decode()


def rows(command: list[str], text: str) -> list[Any]:
    return [json.loads(line) for line in run([*command, "--format", "json"], text)[1].splitlines()]


def generate(program: str, kind: str, count: int) -> str:
    return subprocess.check_output(
        [program, "generate", *kind.split(), "--seed", "11", "--count", str(count)], text=True)


def compare_paths(program: str, puzzles: str) -> bool:
    """Says whether the targets are met, here and below."""
    means = []
    print("| Path | Steps beyond the basics, mean | Most | Guesses | ms a puzzle |")
    print("|---|--:|--:|--:|--:|")
    for path in "rating", "short":
        command = [program, "solve", "--explain", "--path", path]
        walks = [row["steps"] for row in rows(command, puzzles)]
        hard = [sum(step["kind"] == "deduce" and not BASIC.fullmatch(step["technique"])
                    for step in steps) for steps in walks]
        guesses = sum(step["kind"] == "guess" for steps in walks for step in steps)
        seconds, _ = run(command, puzzles)
        means.append(sum(hard) / len(hard))
        milliseconds = 1000 * seconds / len(walks)
        print(f"| {path} | {means[-1]:.2f} | {max(hard)} | {guesses} | {milliseconds:.1f} |")
    return means[1] <= means[0] / 2 and guesses == 0 and milliseconds < 20


def time_hints(program: str, puzzles: str) -> bool:
    """Plays each puzzle by hints and with no marks, which leaves each hint the most to do."""
    times = []
    for puzzle in puzzles.split():
        entries = ["."] * len(puzzle)
        for _ in range(puzzle.count(".")):
            position = json.dumps({"puzzle": puzzle, "entries": "".join(entries)})
            seconds, output = run([program, "hint", "--format", "json"], position)
            times.append(seconds)
            [placed] = json.loads(output)["steps"][-1]["place"]
            entries[int(placed["cell"][1]) * 9 + int(placed["cell"][3]) - 10] = placed["value"]
    print(f"\nSlowest of {len(times):,} hints on puzzles rated 8.3 to 9.0: "
          f"{1000 * max(times):.0f} ms")
    return max(times) < 0.2


def explain_variants(program: str, count: int) -> bool:
    """Takes one puzzle at a time, since a few hard ones would decide a mean."""
    met = True
    print("\n| Kind | Explained without a guess | Steps, median | Of them trials "
          "| First hint: steps, median | ms, median | ms, most |\n|---|--:|--:|--:|--:|--:|--:|")
    for size, level in VARIANTS:
        puzzles = generate(program, f"--size {size} --level {level}", count)
        walks = [row["steps"] for row in rows([program, "solve", "--explain"], puzzles)
                 if not row["guessed"] and not row["truncated"]]
        trials = [sum(step["technique"] == "trial" for step in steps) for steps in walks]
        hints = [run([program, "hint", "--format", "json"], line) for line in puzzles.splitlines()]
        lengths = [len(json.loads(output)["steps"]) for _, output in hints]
        times = [1000 * seconds for seconds, _ in hints]
        print(f"| {level} {size} | {len(walks)} of {count} | {median(map(len, walks)):.0f} "
              f"| {median(trials):.0f} | {median(lengths):.0f} | {median(times):.0f} "
              f"| {max(times):.0f} |")
        met &= len(walks) >= (0.9 if level == "difficult" else 1) * count
    return met


def score_cases(program: str, corpus: Path) -> bool:
    total: Counter[str] = Counter()
    found: Counter[str] = Counter()
    for case in csv.DictReader(corpus.read_text().splitlines(), delimiter="\t"):
        name = case["technique"]
        answers = rows([program, "hint", "--all", "--technique", name], case["position"])
        total[name] += 1
        found[name] += any(
            {f"{gone['cell']}-{gone['value']}" for gone in step["remove"]}
            >= set(case["removes"].split()) for answer in answers for step in answer["steps"])
    print("\n| Technique | Cases | Found |\n|---|--:|--:|")
    for name in sorted(total):
        print(f"| {name} | {total[name]} | {found[name]} |")
    print(f"| all | {total.total()} | {found.total()} |")
    return found.total() >= 0.95 * total.total() > 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", metavar="CASES", nargs="?", type=Path)
    parser.add_argument("--program", type=Path, default=Path("build/bin/bsudoku"))
    parser.add_argument("--count", type=int, default=1000, help="puzzles to explain, of 6.5 to 7.3")
    parser.add_argument("--hinted", type=int, default=100, help="puzzles to play, of 8.3 to 9.0")
    parser.add_argument("--variants", type=int, default=50, help="puzzles of each kind of variant")
    arguments = parser.parse_args()
    if min(arguments.count, arguments.hinted, arguments.variants) < 1:
        parser.error("--count, --hinted and --variants must be 1 or more")
    program = str(arguments.program.resolve())
    explained = generate(program, "--rating 6.5-7.3", arguments.count)
    met = {"the short path": compare_paths(program, explained),
           "hints": time_hints(program, generate(program, "--rating 8.3-9.0", arguments.hinted)),
           "variants": explain_variants(program, arguments.variants),
           "the cases": not arguments.cases or score_cases(program, arguments.cases)}
    if not all(met.values()):
        sys.exit("missed the target for " + " and ".join(name for name in met if not met[name]))


if __name__ == "__main__":
    main()
