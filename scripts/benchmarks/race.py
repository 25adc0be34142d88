"""Runs rivals at one job in turns, so that a busy spell slows all alike, and prints the table."""

import argparse
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from timing import Cost


@dataclass
class Runner:
    """One program at one job, and its best rate so far."""

    name: str
    work: Callable[[int], Cost]  # does that many rounds, and checks the output
    puzzles_per_round: int = 1
    rounds: int = 1
    rate: float = 0
    megabytes: float = 0

    def run(self) -> float:
        cost = self.work(self.rounds)
        self.rate = max(self.rate, self.rounds * self.puzzles_per_round / cost.cpu_seconds)
        self.megabytes = cost.peak_megabytes
        return cost.cpu_seconds

    def calibrate(self, seconds: float) -> None:
        while (spent := self.run()) < seconds * 0.75:
            self.rounds = int(self.rounds * min(seconds / spent, 30)) + 1
        self.rate = 0


@dataclass
class Row:
    title: str
    ours: Runner
    peers: list[Runner] = field(default_factory=list)
    target: float = 0  # times the fastest peer's rate
    release: Runner | None = None
    release_target: float = 0
    least_rate: float = 0
    most_megabytes: float = math.inf


def positive(text: str) -> float:
    if not 0 < float(text) < math.inf:
        raise argparse.ArgumentTypeError(f"{text} is not a number above 0")
    return float(text)


def run_count(text: str) -> int:
    positive(text)
    return int(text)


def add_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--program", default="build/bin/bsudoku")
    parser.add_argument("--runs", type=run_count, default=5, help="the best of this many counts")
    parser.add_argument("--seconds", type=positive, default=1, help="about how long one run lasts")
    parser.add_argument("--only", metavar="TEXT", default="", help="rows whose title has this")


def race(runners: Sequence[Runner], arguments: argparse.Namespace) -> None:
    for runner in runners:
        runner.calibrate(arguments.seconds)
    for _ in range(arguments.runs):
        for runner in runners:
            runner.run()


def figure(number: float) -> str:
    return f"{float(f'{number:.3g}'):,.0f}" if number >= 100 else f"{number:#.3g}"


def print_cells(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def print_row(row: Row, has_release: bool) -> bool:
    """Says whether the row met its targets."""
    ours = row.ours
    peer = max(row.peers, key=lambda each: each.rate, default=None)
    targets = {}
    if row.release and row.release_target:
        targets[f"{row.release_target:g} × {row.release.name}"] = (
            ours.rate >= row.release_target * row.release.rate)
    if peer and row.target:
        targets[f"{row.target:g} × peer"] = ours.rate >= row.target * peer.rate
    if row.least_rate:
        targets[f"{row.least_rate:g} a second, under {row.most_megabytes:g} MB"] = (
            ours.rate >= row.least_rate and ours.megabytes < row.most_megabytes)

    def beside(rival: Runner | None) -> list[str]:
        return [figure(rival.rate), figure(ours.rate / rival.rate)] if rival else ["", ""]

    print_cells(row.title, figure(ours.rate), f"{ours.megabytes:.0f}",
                *(beside(row.release) if has_release else []),
                peer.name if peer else "", *beside(peer),
                ", ".join(text + ("" if met else " MISSED") for text, met in targets.items()))
    return all(targets.values())


def print_table(rows: Sequence[Row], arguments: argparse.Namespace) -> bool:
    """Measures the rows that --only asks for. Says whether all met their targets."""
    rows = [row for row in rows if arguments.only in row.title]
    if not rows:
        raise SystemExit(f"no row has '{arguments.only}' in its title")
    release = next((row.release for row in rows if row.release), None)
    print_cells("Job", "Puzzles per CPU-second", "MB",
                *([release.name, "Ratio"] if release else []),
                "Peer", "Its rate", "Ratio", "Target")
    print("|---|--:|--:|" + ("--:|--:|" if release else "") + "---|--:|--:|---|")
    met = True
    for row in rows:
        race([row.ours, *([row.release] if row.release else []), *row.peers], arguments)
        met &= print_row(row, release is not None)
    return met
