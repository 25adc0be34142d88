#!/usr/bin/env python3
"""Checks that this build grades puzzles exactly as another build does, such as an earlier release.

Every key of the other build's `grade --format json` must agree, technique counts included. A corpus
is any file that `grade` reads. --generate adds new 9x9 puzzles, shared among three symmetries, and
also checks the grades that `generate` gave them, since it skips part of the solve path.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from itertools import zip_longest
from pathlib import Path
from typing import Any, Iterable, Iterator

SYMMETRIES = ["rotate180", "none", "mirror-xy"]
MADE_KEYS = ["puzzle", "clues", "level", "rating", "rating_is_lower_bound", "effort", "hardest"]
Record = dict[str, Any]


def output_of(program: Path, *arguments: str) -> Iterator[Record]:
    with subprocess.Popen([program, *arguments, "--format", "json"],
                          stdout=subprocess.PIPE) as process:
        assert process.stdout
        yield from map(json.loads, process.stdout)
    # Status 1 is for a puzzle without one solution, whose verdict is compared like any other.
    if process.returncode not in (0, 1):
        raise subprocess.CalledProcessError(process.returncode, process.args)


def compare(title: str, pairs: Iterable[tuple[Record | None, Record | None]]) -> bool:
    count = same = 0
    for ours, theirs in pairs:
        count += 1
        if ours and theirs and all(ours.get(key) == value for key, value in theirs.items()):
            same += 1
        else:
            print(f"{json.dumps(ours)}\n  is not {json.dumps(theirs)}")
    print(f"{title}: {same:,} of {count:,} the same", flush=True)
    return same == count > 0


def check_corpus(title: str, corpus: Path, program: Path, other: Path) -> bool:
    return compare(title, zip_longest(output_of(program, "grade", str(corpus)),
                                      output_of(other, "grade", str(corpus))))


def check_generated(symmetry: str, count: int, seed: int, program: Path, other: Path) -> bool:
    def with_own_grades(corpus: Path) -> Iterator[Record]:
        """Yields each puzzle's grade, or what `generate` said of it where that differs."""
        grades = output_of(program, "grade", str(corpus))
        with corpus.open() as lines:
            for made, grade in zip(map(json.loads, lines), grades):
                yield grade if all(made.get(key) == grade[key] for key in MADE_KEYS) else made

    with tempfile.TemporaryDirectory() as folder:
        corpus = Path(folder, "puzzles.json")
        with corpus.open("wb") as file:
            subprocess.run([program, "generate", "--symmetry", symmetry, "--count", str(count),
                            "--seed", str(seed), "--format", "json"], stdout=file, check=True)
        return compare(f"generated, {symmetry}",
                       zip_longest(with_own_grades(corpus), output_of(other, "grade", str(corpus))))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, help="the program to compare with")
    parser.add_argument("corpus", type=Path, nargs="*")
    parser.add_argument("--generate", metavar="COUNT", type=int, default=0)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--program", type=Path,
                        default=Path(__file__).parents[1] / "build/bin/bsudoku")
    arguments = parser.parse_intermixed_args()
    if arguments.generate < 0 or not (arguments.generate or arguments.corpus):
        parser.error("name a corpus, or give --generate a count of 1 or more")
    programs = arguments.program.absolute(), arguments.other.absolute()
    try:
        results = [check_corpus(str(corpus), corpus, *programs) for corpus in arguments.corpus]
        for index, symmetry in enumerate(SYMMETRIES):
            if count := len(range(index, arguments.generate, len(SYMMETRIES))):
                results.append(check_generated(symmetry, count, arguments.seed, *programs))
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
