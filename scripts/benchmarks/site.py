"""Loads `bsudoku serve` on loopback: each client takes a puzzle and views one, without a pause.

A fill adds to the bank meanwhile, on every core. The run fails on any error, any puzzle given
twice, a fill that adds nothing, or a 99th percentile of 100 ms or more.
"""

import argparse
import asyncio
import contextlib
import json
import random
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field

from banks import running, serving

TARGET_MS = 100
LEVELS = ["very-easy", "easy", ""]  # the empty one is any


@dataclass
class Results:
    seconds: dict[str, list[float]] = field(default_factory=lambda: {"take": [], "view": []})
    taken: list[int] = field(default_factory=list)
    repeats: int = 0
    errors: list[str] = field(default_factory=list)


async def client(port: int, number: int, end: float, most: int, results: Results) -> None:
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    chance = random.Random(number)

    async def ask(kind: str, line: str) -> bytes | None:
        start = time.perf_counter()
        writer.write(f"{line} HTTP/1.1\r\nHost: localhost\r\nContent-Length: 0\r\n\r\n".encode())
        head = await reader.readuntil(b"\r\n\r\n")
        body = await reader.readexactly(int(head.split(b"Content-Length: ")[1].split()[0]))
        results.seconds[kind].append(time.perf_counter() - start)
        if head.split()[1] == b"200":
            return body
        results.errors.append(f"{line}: {head.splitlines()[0].decode()}")
        return None

    with contextlib.closing(writer):
        while time.monotonic() < end and len(results.taken) < most:
            if body := await ask("take", f"POST /api/v1/take?level={chance.choice(LEVELS)}"):
                puzzle, = json.loads(body)["puzzles"]
                results.taken.append(puzzle["id"])
                results.repeats += puzzle["times_shown"] != 1
                await ask("view", f"GET /puzzle/{chance.choice(results.taken)}")


async def load(port: int, clients: int, seconds: float, most: int) -> Results:
    results = Results()
    end = time.monotonic() + seconds
    everyone = asyncio.gather(*(client(port, n, end, most, results) for n in range(clients)))
    await asyncio.wait_for(everyone, seconds + 60)
    results.repeats = max(results.repeats, len(results.taken) - len(set(results.taken)))
    return results


def count(program: str, database: str) -> tuple[int, int]:
    """The 9x9 puzzles in all, and the fewest that a level of the run has never shown."""
    output = subprocess.check_output([program, "stock", "--format", "json", "--database", database])
    rows = [row for row in map(json.loads, output.splitlines()) if row["size"] == "9x9"]
    return (sum(row["total"] for row in rows),
            min(sum(row["unshown"] for row in rows if level in ("", row["level"]))
                for level in LEVELS))


def report(results: Results, seconds: float, bank: int, added: int) -> bool:
    print("| Request | Count | A second | p50, ms | p99, ms | Slowest, ms |\n|---|" + "--:|" * 5)
    met = not results.errors and not results.repeats and added > 0
    for kind, times in results.seconds.items():
        ordered = sorted(1000 * each for each in times) or [float("inf")]
        median, p99 = ordered[len(ordered) // 2], ordered[len(ordered) * 99 // 100]
        print(f"| {kind} | {len(times):,} | {len(times) / seconds:,.0f} | {median:.1f} "
              f"| {p99:.1f} | {ordered[-1]:.1f} |")
        met = met and p99 < TARGET_MS
    print(f"\n{len(results.errors)} errors and {results.repeats} repeats in {seconds:.0f} s, on a "
          f"bank of {bank:,}; the fill added {added:,}.", *results.errors[:5], sep="\n")
    return met


def measure(arguments: argparse.Namespace, database: str) -> bool:
    program = str(arguments.program)
    fill = [program, "fill", "--database", database, "--quiet", "--no-rating", "--count"]
    subprocess.run([program, "migrate", "--database", database], check=True, capture_output=True)
    if (missing := arguments.bank_size - count(program, database)[0]) > 0:
        subprocess.run([*fill, str(missing)], check=True)
    before, unshown = count(program, database)

    serve = [program, "serve", "--database", database, "--take-limit", "0"]
    endless_fill = ["nice", "-n", str(arguments.fill_niceness), *fill, "1000000000"]
    with serving(serve) as (port, _), running(endless_fill):
        start = time.monotonic()
        # Once a level runs out, a repeat is the right answer, so stop short of that.
        most = unshown - arguments.clients
        results = asyncio.run(load(port, arguments.clients, arguments.seconds, most))
        seconds = time.monotonic() - start
    return report(results, seconds, before, count(program, database)[0] - before)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--program", default="build/bin/bsudoku")
    parser.add_argument("--database", help="a scratch bank (default: a temporary SQLite file)")
    parser.add_argument("--bank-size", type=int, default=1_000_000)
    parser.add_argument("--clients", type=int, default=32)
    parser.add_argument("--seconds", type=float, default=30)
    parser.add_argument("--fill-niceness", type=int, default=10,
                        help="default: 10, as in conf/bsudoku.conf")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        return measure(arguments, arguments.database or f"sqlite:{folder}/bank.sqlite")


if __name__ == "__main__":
    sys.exit(0 if main() else 1)
