#!/usr/bin/env python3
"""Fits the constants of lib/logic/effort_costs.h to measured solving times.

The corpus is tab-separated, with the columns game, puzzle and mean_seconds. The fit uses the even
game numbers, and the odd ones only measure the result.
"""

import argparse
import csv
import json
import math
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

BOXES = [[(b // 3 * 3 + i // 3) * 9 + b % 3 * 3 + i % 3 for i in range(9)] for b in range(9)]
LINES = [[a * n + b * i for i in range(9)] for a, b in ((9, 1), (1, 9)) for n in range(9)]
PEERS = [{p for house in BOXES + LINES if cell in house for p in house} for cell in range(81)]
CONSTANTS = ["MS_PER_CELL_TO_FILL", "MS_PER_RATING_TENTH", "MS_BOX_PASS", "MS_LINE_PASS",
             "MS_NAKED_PASS", "MS_STUCK_PASS"]
BOX, LINE, NAKED, STUCK = range(2, 6)  # in CONSTANTS


@dataclass
class Pass:
    kind: int
    empty: int
    in_boxes: int
    only_in_lines: int


@dataclass
class Game:
    number: int
    seconds: float
    tenths: int
    effort: int
    passes: list[Pass]


def hidden_singles(candidates: dict[int, set[str]], houses: list[list[int]]) -> set[int]:
    places = ([cell for cell in house if digit in candidates.get(cell, ())]
              for house in houses for digit in "123456789")
    return {cells[0] for cells in places if len(cells) == 1}


def passes_of(puzzle: str, solution: str) -> list[Pass]:
    candidates = {cell: set("123456789") - {puzzle[peer] for peer in PEERS[cell]}
                  for cell in range(81) if puzzle[cell] == "."}
    passes = []
    while candidates:
        in_boxes, in_lines = hidden_singles(candidates, BOXES), hidden_singles(candidates, LINES)
        naked = {cell for cell, digits in candidates.items() if len(digits) == 1}
        tightest = {min(candidates, key=lambda cell: len(candidates[cell]))}
        offers = {BOX: in_boxes, LINE: in_lines, NAKED: naked, STUCK: tightest}
        kind = next(kind for kind, cells in offers.items() if cells)
        passes.append(Pass(kind, len(candidates), len(in_boxes), len(in_lines - in_boxes)))
        for cell in offers[kind]:
            del candidates[cell]
            for peer in PEERS[cell] & candidates.keys():
                candidates[peer].discard(solution[cell])
    return passes


def features(game: Game, line_weight: int) -> list[float]:
    """What each constant is multiplied by."""
    row = [float(game.passes[0].empty), game.tenths, 0, 0, 0, 0]
    for step in game.passes:
        offered = step.in_boxes + step.only_in_lines * line_weight / 100
        row[step.kind] += step.empty * (step.in_boxes / offered if step.kind == BOX else 1)
    return row


def dot(a: list[float], b: list[float]) -> float:
    return sum(x * y for x, y in zip(a, b))


def fit(games: list[Game], line_weight: int) -> tuple[float, list[float]]:
    """Least squares on the logarithm of the time, by Gauss-Newton, one constant at a time."""
    rows = [features(game, line_weight) for game in games]
    targets = [math.log(1000 * game.seconds) for game in games]
    constants = [1000.0] * len(CONSTANTS)
    estimates = [dot(row, constants) for row in rows]
    for _ in range(400):
        for i in range(len(constants)):
            slopes = [row[i] / estimate for row, estimate in zip(rows, estimates)]
            errors = [target - math.log(estimate) for target, estimate in zip(targets, estimates)]
            change = max(dot(slopes, errors) / (dot(slopes, slopes) or 1), -constants[i] / 2)
            constants[i] += change
            estimates = [estimate + change * row[i] for row, estimate in zip(rows, estimates)]
    return dot(errors, errors), constants


def centred_ranks(values: list[float]) -> list[float]:
    ordered = sorted(values)
    return [ordered.index(value) + (ordered.count(value) - len(values)) / 2 for value in values]


def spearman(first: list[float], second: list[float]) -> float:
    a, b = centred_ranks(first), centred_ranks(second)
    return dot(a, b) / math.sqrt(dot(a, a) * dot(b, b))


def load(corpus: Path, program: Path) -> list[Game]:
    with corpus.open(newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    puzzles = "".join(row["puzzle"] + "\n" for row in rows)
    grades, solved = (
        map(json.loads, subprocess.run([program, command, "--format", "json"], input=puzzles,
                                       stdout=subprocess.PIPE, text=True, check=True)
            .stdout.splitlines())
        for command in ("grade", "solve"))
    return [Game(int(row["game"]), float(row["mean_seconds"]), round(10 * grade["rating"]),
                 grade["effort"], passes_of(grade["puzzle"], result["solutions"][0]))
            for row, grade, result in zip(rows, grades, solved)]


def report(games: list[Game], constants: list[float], line_weight: int) -> None:
    seconds = [game.seconds for game in games]
    fitted = [dot(features(game, line_weight), constants) / 1000 for game in games]
    efforts = [float(game.effort) for game in games]
    print(f"\nSpearman correlation with the times of {len(games)} odd games:")
    print(f"  these constants  {spearman(fitted, seconds):.3f}")
    print(f"  the program      {spearman(efforts, seconds):.3f}")
    print(f"  rating alone     {spearman([game.tenths for game in games], seconds):.3f}")
    errors = sorted(abs(effort / time - 1) for effort, time in zip(efforts, seconds))
    print(f"The program's median error is {errors[len(errors) // 2]:.0%}, and it is within "
          f"{max(abs(a - b) for a, b in zip(fitted, efforts)):.0f} s of these constants.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--program", type=Path,
                        default=Path(__file__).parents[1] / "build/bin/bsudoku")
    arguments = parser.parse_args()
    try:
        games = load(arguments.corpus, arguments.program)
    except KeyError as column:
        sys.exit(f"{arguments.corpus} has no column {column}")
    except (OSError, ValueError, subprocess.CalledProcessError) as error:
        sys.exit(str(error))
    even, odd = ([game for game in games if game.number % 2 == half] for half in (0, 1))
    if min(len(even), len(odd)) <= len(CONSTANTS):
        sys.exit(f"{arguments.corpus} has too few games to fit")
    (_, constants), line_weight = min((fit(even, weight), weight) for weight in range(0, 101, 25))
    print(f"Fitted on {len(even)} even games:")
    for name, value in zip(CONSTANTS + ["LINE_SINGLE_WEIGHT"], constants + [line_weight]):
        print(f"    {name} = {value:.0f},")
    report(odd, constants, line_weight)


if __name__ == "__main__":
    main()
