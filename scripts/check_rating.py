#!/usr/bin/env python3
"""Compares bsudoku's ratings with reference ratings, and fails under 99.9% exact.

A corpus is tab-separated, with the columns puzzle and rating.
"""

import argparse
import csv
import json
import subprocess
import sys
from pathlib import Path

REQUIRED_SHARE = 0.999


def check(corpus: Path, program: Path) -> bool:
    with corpus.open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    if not rows or not {"puzzle", "rating"} <= rows[0].keys():
        raise ValueError(f"{corpus} has no rows under the columns puzzle and rating")
    output = subprocess.run([program, "grade", "--format", "json"], check=True, text=True,
                            input="".join(row["puzzle"] + "\n" for row in rows),
                            stdout=subprocess.PIPE).stdout
    exact = 0
    for row, grade in zip(rows, map(json.loads, output.splitlines())):
        bound = "+" if grade["rating_is_lower_bound"] else ""
        if grade["rating"] == float(row["rating"]) and not bound:
            exact += 1
        else:
            print(f"{row['puzzle']} is rated {grade['rating']}{bound}, not {row['rating']}")
    print(f"{corpus}: {exact} of {len(rows)} exact ({exact / len(rows):.2%})")
    return exact >= REQUIRED_SHARE * len(rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path, nargs="+")
    parser.add_argument("--program", type=Path,
                        default=Path(__file__).parents[1] / "build/bin/bsudoku")
    arguments = parser.parse_args()
    try:
        results = [check(corpus, arguments.program) for corpus in arguments.corpus]
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        print(error, file=sys.stderr)
        return 2
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
