"""Generating, grading and solving, each as a runner that checks the work was done."""

import re
import shlex
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from race import Runner
from timing import Cost, cost_of


def run_on(command: str, puzzles: Sequence[str] = (), kernel: str = "") -> tuple[Cost, list[str]]:
    """Gives the command's cost, and the lines that it writes to standard output or to new files.

    It runs in a folder that holds the puzzles as puzzles.txt, which is also its standard input.
    """
    with tempfile.TemporaryDirectory() as folder:
        source = Path(folder, "puzzles.txt")
        source.write_text("".join(puzzle + "\n" for puzzle in puzzles))
        with source.open("rb") as stdin, Path(folder, "output").open("wb") as stdout:
            cost = cost_of(shlex.split(command), stdin=stdin, stdout=stdout, cwd=folder,
                           environment={"BSUDOKU_KERNEL": kernel})
        source.unlink()
        return cost, [line for path in Path(folder).iterdir()
                      for line in path.read_text().splitlines()]


def on_one_core(program: str, command: str) -> str:
    return f"{shlex.quote(str(Path(program).resolve()))} {command} --threads 1"


def generating(name: str, command: str, kernel: str = "") -> Runner:
    """The command has {count} in it, and prints that many puzzles."""
    def work(count: int) -> Cost:
        cost, lines = run_on(command.replace("{count}", str(count)), kernel=kernel)
        if len(lines) < count:
            sys.exit(f"{command} made fewer than {count} puzzles")
        return cost

    return Runner(name, work)


def bsudoku_generating(name: str, program: str, options: str, kernel: str = "") -> Runner:
    command = on_one_core(program, f"generate --format csv --count {{count}} {options}")
    return generating(name, command, kernel)


def answering(name: str, command: str, puzzles: Sequence[str], answer: str) -> Runner:
    """For each puzzle, the command writes a line that matches `answer`."""
    def work(rounds: int) -> Cost:
        cost, lines = run_on(command, [*puzzles] * rounds)
        if sum(bool(re.search(answer, line)) for line in lines) != len(puzzles) * rounds:
            sys.exit(f"{command} did not answer every puzzle with a line that matches {answer}")
        return cost

    return Runner(name, work, len(puzzles))


def grading(name: str, command: str, puzzles: Sequence[str]) -> Runner:
    return answering(name, command, puzzles, r"[.0-9]{81}.*\d\.\d")


def solving(name: str, command: str, puzzles: Sequence[str]) -> Runner:
    return answering(name, command, puzzles, r"\bunique\b")
