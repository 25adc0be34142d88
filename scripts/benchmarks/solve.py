"""Measures `bsudoku solve` on one core, beside other solvers in the same run.

Each CORPUS has one puzzle a line. A peer is a command that reads such lines on standard input,
decides whether each has exactly one solution, and writes a line for each that has the word
"unique" if so. Reading and writing are part of every figure.
"""

import argparse
import shlex
import sys
import tempfile
from pathlib import Path

from timing import cost_of

MIN_SECONDS = 0.5  # a short corpus is repeated until bsudoku takes about this long


def measure(command: list[str], puzzles: bytes, kernel: str = "") -> tuple[float, int]:
    """Gives the CPU-seconds that a command takes, and how many puzzles it calls unique."""
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as answers:
        source.write(puzzles)
        source.seek(0)
        cost = cost_of(command, stdin=source, stdout=answers,
                       environment={"BSUDOKU_KERNEL": kernel}, statuses=(0, 1))
        answers.seek(0)
        lines = answers.readlines()
    if len(lines) != puzzles.count(b"\n"):
        sys.exit(f"{shlex.join(command)} did not answer every puzzle")
    return cost.cpu_seconds, sum(b"unique" in line for line in lines)


def compare(corpus: Path, program: str, peers: dict[str, list[str]], runs: int) -> None:
    ours = [program, "solve", "--threads", "1", "--format", "line"]
    solvers = {"bsudoku": (ours, ""), "bsudoku, portable": (ours, "portable")}
    solvers.update({name: (command, "") for name, command in peers.items()})
    puzzles = b"".join(line + b"\n" for line in corpus.read_bytes().splitlines() if line)
    puzzles *= 1 + int(MIN_SECONDS / measure(ours, puzzles)[0])

    best = dict.fromkeys(solvers, float("inf"))
    unique_counts = set()
    for _ in range(runs):  # in turns, so that a busy spell slows all alike
        for name, (command, kernel) in solvers.items():
            seconds, unique = measure(command, puzzles, kernel)
            best[name] = min(best[name], seconds)
            unique_counts.add(unique)
    if len(unique_counts) > 1:
        sys.exit(f"{corpus}: the solvers disagree on how many puzzles are unique")
    count = puzzles.count(b"\n")
    for name, seconds in best.items():
        print(f"| {corpus.stem} | {name} | {count / seconds:,.0f} "
              f"| {seconds / best['bsudoku']:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", metavar="CORPUS", nargs="+", type=Path)
    parser.add_argument("--program", default="build/bin/bsudoku")
    parser.add_argument("--peer", metavar="NAME=COMMAND", action="append", default=[])
    parser.add_argument("--runs", type=int, default=3, help="the best of this many counts")
    arguments = parser.parse_args()
    peers = {}
    for peer in arguments.peer:
        name, _, command = peer.partition("=")
        if not command:
            parser.error(f"--peer {peer}: write it as NAME=COMMAND")
        peers[name] = shlex.split(command)
    print("| Corpus | Solver | Puzzles per CPU-second | bsudoku's speed-up |\n|---|---|---|---|")
    for corpus in arguments.corpora:
        compare(corpus, arguments.program, peers, arguments.runs)


if __name__ == "__main__":
    main()
