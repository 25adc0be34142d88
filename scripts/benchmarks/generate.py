"""Measures `bsudoku generate` on one core, by size and level.

Simon Tatham's Solo takes part if it is installed. Each figure is the best of --runs, output
included.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from jobs import bsudoku_generating, generating, on_one_core
from race import Row, Runner, add_options, figure, print_cells, print_table, race
from timing import Cost, cost_of

SOLO_LEVELS = {"very-easy": "t", "easy": "b", "medium": "i", "hard": "a"}


def solo(board: str, level: str) -> list[Runner]:
    """Solo at its counterpart of a level, if it is installed."""
    path = shutil.which("sgt-solo", path=f"{os.environ['PATH']}:/usr/games")
    parameters = f"{board}d{SOLO_LEVELS[level]}"
    return [generating(f"Solo {parameters}", f"{path} --generate {{count}} {parameters}")
            ] if path else []


def rows(program: str) -> Iterator[Row]:
    ours = partial(bsudoku_generating, "bsudoku", program)
    for box, levels, target in ((3, "very-easy easy medium hard", 50), (4, "easy medium hard", 20),
                                (5, "easy", 20)):
        for level in levels.split():
            yield Row(f"{box * box}x{box * box} {level}",
                      ours(f"--no-rating --size {box * box} --level {level}"),
                      solo(f"{box}x{box}", level), target)
    for size, level in (("30x30", "hard"), ("25x25", "difficult")):
        yield Row(f"{size} {level}, with rating", ours(f"--size {size} --level {level}"))


def variant_rows(program: str) -> Iterator[Row]:
    def row(size: str, level: str) -> tuple[str, Runner]:
        return f"{size} {level}", bsudoku_generating(
            "bsudoku", program, f"--no-rating --size {size} --level {level}")

    for size, board in (("9x9:x", "3x3x"), ("9x9:jigsaw", "9j")):
        for level in ("easy", "hard"):
            yield Row(*row(size, level), solo(board, level), 30)
    for level, target in (("medium", 30), ("hard", 15)):
        yield Row(*row("9x9:killer", level), solo("3x3k", level), target)
    # Most of Solo's basic killers are medium too, and it makes them faster.
    yield Row(*row("9x9:killer", "medium"), solo("3x3k", "easy"), 30)
    # Solo makes almost no difficult killers, and no samurai.
    yield Row(*row("9x9:killer", "difficult"), least_rate=300, most_megabytes=100)
    yield Row(*row("samurai", "hard"), least_rate=50, most_megabytes=100)


def tier_rows(program: str) -> Iterator[Row]:
    """Each tier of the example plan, filled into a new SQLite bank."""
    tiers = Path("conf/bsudoku.conf").read_text().partition("\nstock = ")[0]

    def fill(tier: str, count: int) -> Cost:
        with tempfile.TemporaryDirectory() as folder:
            plan = Path(folder, "plan.conf")
            plan.write_text(f'{tiers}\nstock = ({{ tier = "{tier}"; add = {count}; }});\n')
            return cost_of([program, "fill", "--threads", "1", "--config", str(plan),
                            "--database", f"sqlite:{folder}/bank.sqlite"])

    for tier in re.findall(r'name = "(.*?)"', tiers):
        yield Row(tier, Runner("bsudoku", partial(fill, tier)))


def measure_threads(program: str, runs: int) -> bool:
    """By the clock, unlike the tables."""
    count = 1_000_000
    command = [program, *f"generate --no-rating --format csv --count {count} --threads".split()]
    times = [[cost_of([*command, threads]).seconds for threads in "12"] for _ in range(runs)]
    one, two = (count / min(column) for column in zip(*times))
    met = bool(two >= 1.8 * one)
    print(f"Two threads make {figure(two)} a second, {figure(two / one)} times as many as one. "
          f"Target: 1.8{'' if met else ' MISSED'}")
    return met


def measure_kinds(arguments: argparse.Namespace) -> None:
    levels = ["very-easy", "easy", "medium", "hard", "difficult"]
    sizes = ("6x6 8x8 9x9 twin 12x12 16x16 20x20 25x25 30x30 32x32 "
             "9x9:x 16x16:x 9x9:windoku samurai 9x9:jigsaw 9x9:jigsaw:x 12x12:jigsaw")
    chosen = [size for size in sizes.split() if arguments.only in size]
    if not chosen:
        sys.exit(f"no size has '{arguments.only}' in its name")
    print_cells("Size", *levels)
    print("|---|" + "--:|" * len(levels))
    for size in chosen:
        runners = [generating(level, on_one_core(
            arguments.program, f"generate --size {size} --level {level} --count {{count}}"))
            for level in levels]
        race(runners, arguments)
        print_cells(size, *(figure(each.rate) for each in runners))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    add_options(parser)
    instead = parser.add_mutually_exclusive_group()
    instead.add_argument("--kinds", action="store_true", help="every size and level instead")
    instead.add_argument("--variants", action="store_true",
                         help="X, jigsaw, killer and samurai instead")
    instead.add_argument("--tiers", action="store_true", help="the example plan's tiers instead")
    instead.add_argument("--threads", action="store_true", help="two threads beside one instead")
    arguments = parser.parse_args()
    print(subprocess.check_output([arguments.program, "--version"], text=True))
    if arguments.kinds:
        measure_kinds(arguments)
        return 0
    if arguments.threads:
        return 0 if measure_threads(arguments.program, arguments.runs) else 1
    table = tier_rows if arguments.tiers else variant_rows if arguments.variants else rows
    return 0 if print_table(list(table(arguments.program)), arguments) else 1


if __name__ == "__main__":
    sys.exit(main())
