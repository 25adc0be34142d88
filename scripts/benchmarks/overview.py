"""Measures generating, grading and solving 9x9 puzzles on one core, in one table.

Each row runs this build, an earlier release and the peers in turns, and shows the fastest peer.
Reading and writing are part of every figure. A peer is NAME=COMMAND, and the command:

  --generator  has {symmetry} and {count} in it, and prints that many fully dug puzzles, one a line
  --rater      gives a line for each puzzle, with the puzzle and then its rating
  --solver     gives a line for each puzzle, with the word "unique" once it has proved that

It runs in a new folder, so give its full path. The puzzles are on standard input and in
puzzles.txt there, and the answers go to standard output or to a new file.

With BSUDOKU_KERNEL=avx2, this build runs the kernel that release 1.0.0 does.
"""

import argparse
import json
import shlex
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from jobs import bsudoku_generating, generating, grading, on_one_core, solving
from race import Row, Runner, add_options, print_table

SYMMETRIES = ("none", "rotate180", "mirror-xy")
GRADED_PUZZLES = 1000


def version_of(program: str) -> str:
    return subprocess.check_output([program, "--version"], text=True).strip()


@dataclass
class Builds:
    program: str
    release: str | None

    def row(self, title: str, runner: Callable[[str, str], Runner], peers: list[Runner],
            target: float = 0, release_target: float = 0) -> Row:
        """`runner` takes a name and a program."""
        release = (runner(version_of(self.release).split()[1], self.release) if self.release
                   else None)
        return Row(title, runner("bsudoku", self.program), peers, target, release, release_target)


def generate_rows(builds: Builds, generators: list[tuple[str, str]]) -> Iterator[Row]:
    def ours(options: str, kernel: str = "") -> Callable[[str, str], Runner]:
        return partial(bsudoku_generating, options=f"--seed 1 {options}", kernel=kernel)

    def peers(symmetry: str) -> list[Runner]:
        return [generating(f"{name}, unrated", command.replace("{symmetry}", symmetry))
                for name, command in generators]

    for symmetry in SYMMETRIES:
        yield builds.row(f"Generate {symmetry}, rated", ours(f"--symmetry {symmetry}"),
                         peers(symmetry), release_target=3)
    for symmetry in SYMMETRIES:
        yield builds.row(f"Generate {symmetry}, unrated",
                         ours(f"--no-rating --symmetry {symmetry}"), peers(symmetry), 8)
    title = "Generate rotate180, unrated"
    if shutil.which("qqwing"):
        yield Row(title, ours("--no-rating")("bsudoku", builds.program), [
            generating("QQWing", "qqwing --generate {count} --one-line --symmetry rotate180")])
    if "avx512" in version_of(builds.program):
        yield Row(f"{title}, avx512 kernel", ours("--no-rating")("bsudoku", builds.program),
                  [ours("--no-rating", "avx2")("avx2 kernel", builds.program)], 1.2)
    yield builds.row(f"{title}, portable kernel", ours("--no-rating", "portable"),
                     peers("rotate180"), 2)


def grade_row(builds: Builds, raters: list[tuple[str, str]]) -> Row:
    minimal = f"generate --symmetry none --no-rating --seed 1 --count {GRADED_PUZZLES}"
    puzzles = subprocess.check_output([builds.program, *minimal.split()], text=True).split()
    return builds.row(
        "Grade minimal puzzles",
        lambda name, program: grading(name, on_one_core(program, "grade --format json"), puzzles),
        [grading(name, command, puzzles) for name, command in raters])


def puzzles_in(corpus: Path, program: str) -> list[str]:
    """As plain lines, so that every solver reads the same whatever the file's format."""
    solved = subprocess.run([program, "solve", "--format", "json", corpus], stdout=subprocess.PIPE)
    if solved.returncode != 0:
        sys.exit(f"{corpus} must hold puzzles that each have one solution")
    return [json.loads(line)["puzzle"] for line in solved.stdout.splitlines()]


def solve_row(builds: Builds, solvers: list[tuple[str, str]], corpus: Path) -> Row:
    puzzles = puzzles_in(corpus, builds.program)
    return builds.row(
        f"Solve {corpus.stem}",
        lambda name, program: solving(name, on_one_core(program, "solve --format line"), puzzles),
        [solving(name, command, puzzles) for name, command in solvers], 1)


def peer(text: str) -> tuple[str, str]:
    name, _, command = text.partition("=")
    try:
        if not shlex.split(command):
            raise ValueError("write it as NAME=COMMAND")
    except ValueError as error:
        raise argparse.ArgumentTypeError(f"{text}: {error}") from error
    return name, command


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    add_options(parser)
    parser.add_argument("--release", metavar="PROGRAM", help="a build of release 1.0.0")
    for kind in ("--generator", "--rater", "--solver"):
        parser.add_argument(kind, metavar="NAME=COMMAND", type=peer, action="append", default=[])
    parser.add_argument("--corpus", metavar="FILE", type=Path, action="append", default=[],
                        help="9x9 puzzles to solve, each with one solution")
    arguments = parser.parse_args()
    if not all("{count}" in command for _, command in arguments.generator):
        parser.error("a generator's command needs {count} in it")
    if arguments.solver and not arguments.corpus:
        parser.error("--solver needs a --corpus to solve")
    builds = Builds(arguments.program, arguments.release)
    print(version_of(builds.program), end="\n\n")
    rows = [*generate_rows(builds, arguments.generator), grade_row(builds, arguments.rater),
            *(solve_row(builds, arguments.solver, corpus) for corpus in arguments.corpus)]
    return 0 if print_table(rows, arguments) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(str(error))
