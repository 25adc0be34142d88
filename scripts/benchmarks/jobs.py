"""Generating, grading and solving, each as a runner that checks the work was done."""

import re
import shlex
import sys
import tempfile
from collections.abc import Iterable, Sequence
from pathlib import Path

from race import Runner
from timing import Cost, cost_of

# In any program's notation: it has a clue, and is no shorter than a 4x4.
PUZZLE_LINE = r"^(?=.*\d).{16}"


def run_on(command: str, puzzles: Iterable[str], answer: str, expected: int,
           kernel: str = "") -> Cost:
    """Ends the benchmark unless the command writes `expected` lines that match `answer`.

    It runs in a folder that holds the puzzles as puzzles.txt, which is also its standard input, and
    may write to new files there. Nothing is held whole, since a child's peak memory includes ours.
    """
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "puzzles.txt")
        with source.open("w") as file:
            file.writelines(puzzle + "\n" for puzzle in puzzles)
        with source.open("rb") as stdin, Path(folder, "output").open("wb") as stdout:
            cost = cost_of(shlex.split(command), stdin=stdin, stdout=stdout, cwd=folder,
                           environment={"BSUDOKU_KERNEL": kernel} if kernel else None)
        source.unlink()
        answers = 0
        for path in Path(folder).iterdir():
            with path.open() as file:
                answers += sum(map(bool, map(re.compile(answer).search, file)))
    if answers < expected:
        sys.exit(f"{command} answered for {answers} of {expected} puzzles")
    return cost


def on_one_core(program: str, command: str) -> str:
    return f"{shlex.quote(str(Path(program).resolve()))} {command} --threads 1"


def generating(name: str, command: str, kernel: str = "") -> Runner:
    """The command has {count} in it, and prints that many puzzles."""
    return Runner(name, lambda count: run_on(command.replace("{count}", str(count)), [],
                                             PUZZLE_LINE, count, kernel))


def bsudoku_generating(name: str, program: str, options: str, kernel: str = "") -> Runner:
    command = on_one_core(program, f"generate --format csv --count {{count}} {options}")
    return generating(name, command, kernel)


def answering(name: str, command: str, puzzles: Sequence[str], answer: str) -> Runner:
    """For each puzzle, the command writes a line that matches `answer`."""
    return Runner(name, lambda rounds: run_on(command, [*puzzles] * rounds, answer,
                                              len(puzzles) * rounds), len(puzzles))


def grading(name: str, command: str, puzzles: Sequence[str]) -> Runner:
    return answering(name, command, puzzles, r"[.0-9]{81}.*\d\.\d")


def solving(name: str, command: str, puzzles: Sequence[str]) -> Runner:
    return answering(name, command, puzzles, r"\bunique\b")
