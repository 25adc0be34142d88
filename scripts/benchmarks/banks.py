"""Temporary banks for the benchmarks, in SQLite files or on a private MariaDB, and their sites."""

import contextlib
import http.client
import itertools
import os
import re
import shutil
import sqlite3
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from timing import Cost, cost_of

SOURCE = Path(__file__).resolve().parents[2]
TIERS = """tiers = ({ name = "gentle"; level = "easy"; }, { name = "fair"; level = "medium"; },
                    { name = "tough"; level = "difficult"; });"""
COPIED = "size, symmetry, level, clues, puzzle, solution, created_at"
VERSIONS = {"mysql": "(version INT PRIMARY KEY, applied_at DATETIME(6) NOT NULL) ENGINE=InnoDB",
            "sqlite": "(version INTEGER PRIMARY KEY, applied_at TEXT NOT NULL) STRICT"}


@contextlib.contextmanager
def mariadb(folder: Path, options: list[str]) -> Iterator[tuple[list[str], int]]:
    """Runs a server, and gives the command line of its client, and its process id."""
    common = ["--no-defaults", f"--datadir={folder}/data", *options]
    cost_of(["mariadb-install-db", *common, "--auth-root-authentication-method=normal"])
    program = shutil.which("mariadbd") or "/usr/sbin/mariadbd"
    client = ["mariadb", "--no-defaults", "--user=root", f"--socket={folder}/socket"]
    with subprocess.Popen([program, *common, f"--socket={folder}/socket", "--skip-networking",
                           *(["--user=root"] if os.geteuid() == 0 else [])],
                          stderr=subprocess.DEVNULL) as server:
        try:
            while subprocess.run([*client, "-e", "DO 1"], capture_output=True).returncode:
                if server.poll() is not None:
                    sys.exit("MariaDB did not start")
                time.sleep(0.2)
            yield client, server.pid
        finally:
            server.kill()


@contextlib.contextmanager
def running(command: list[str]) -> Iterator["subprocess.Popen[str]"]:
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextlib.contextmanager
def serving(command: list[str]) -> Iterator[tuple[int, int]]:
    """Runs a `serve` command on a free port of loopback, and gives that port and its process id."""
    with running([*command, "--listen", "0"]) as server:
        greeting = server.stderr.readline() if server.stderr else ""
        if not (port := re.search(r"serving http://.*:(\d+)/", greeting)):
            sys.exit(greeting)
        yield int(port[1]), server.pid


@dataclass
class Bench:
    program: str
    release: str  # the program that works on banks of schema 1
    folder: Path
    client: list[str] | None  # None for SQLite
    server_pid: int | None


class Bank:
    def __init__(self, bench: Bench, name: str, released: bool = False):
        """An empty bank of today's schema, or if `released` of schema 1."""
        self.client, self.name, self.released = bench.client, name, released
        self.program = bench.release if released else bench.program
        self.path = bench.folder / f"{name}.sqlite"
        self.url = f"sqlite:{self.path}"
        if self.client:
            cost_of([*self.client, "-e", f"CREATE DATABASE {name}"])
            self.url = f"mysql://root@localhost/{name}?socket={bench.folder}/socket"
        if released:
            dialect = "mysql" if self.client else "sqlite"
            schema = (SOURCE / f"sql/{dialect}/001-bank.sql").read_text()
            self.run_sql(f"CREATE TABLE schema_migrations {VERSIONS[dialect]};\n{schema}\n"
                         "INSERT INTO schema_migrations VALUES (1, '2020-01-01 00:00:00.000000')")
        else:
            cost_of(self.command("migrate", "--quiet"))

    def command(self, *arguments: object) -> list[str]:
        return [self.program, *map(str, arguments), "--database", self.url]

    def fill(self, rows: int, *options: str) -> Cost:
        return cost_of(self.command("fill", "--count", rows, "--no-rating", "--seed", 1, *options))

    def run_sql(self, script: str) -> None:
        if self.client:
            subprocess.run([*self.client, self.name], input=script, text=True, check=True)
            return
        with contextlib.closing(sqlite3.connect(self.path)) as file:
            file.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; "
                               f"PRAGMA cache_size = -262144; {script}; PRAGMA journal_mode = WAL")

    def number(self, query: str) -> int:
        if self.client:
            return int(subprocess.check_output([*self.client, "-N", self.name, "-e", query]))
        with contextlib.closing(sqlite3.connect(self.path)) as file:
            return int(file.execute(query).fetchone()[0])

    def grow(self, rows: int) -> "Bank":
        """1,000 puzzles over and over, far quicker than a fill. Half of them have been shown, and
        on today's schema those are in the ledger and nearly all have a tier."""
        began, copied = time.perf_counter(), COPIED
        if not self.released:
            plan = self.path.with_suffix(".conf")
            plan.write_text(TIERS + "stock = ();")
            cost_of(self.command("fill", "--config", plan))
            copied += ", tier"
        for symmetry in ("none", "rotate180", "mirror-xy", "diagonal"):
            self.fill(250, "--symmetry", symmetry)
        key = ("UNHEX(LPAD(HEX({}), 32, '0'))" if self.client
               else "CAST(printf('%016d', {}) AS BLOB)")
        statements = []
        count = 1000
        while count < rows:
            more = min(count, rows - count, 250_000)
            statements.append(
                f"INSERT INTO puzzles (id, fingerprint, last_shown, times_shown, {copied}) "
                f"SELECT id + {count}, {key.format(f'id + {count}')}, "
                f"CASE WHEN id % 2 = 0 THEN created_at END, 1 - id % 2, {copied} "
                f"FROM puzzles WHERE id <= {more}")
            count += more
        if not self.released:
            statements += ["INSERT INTO takes (puzzle_id, taken_at, taker) "
                           "SELECT id, last_shown, 'cli' FROM puzzles WHERE times_shown > 0",
                           f"UPDATE tier_sorting SET sorted_to = {rows}"]
        self.run_sql(";".join(statements))
        if (count := self.number("SELECT COUNT(*) FROM puzzles")) != rows:
            sys.exit(f"the bank has {count:,} rows, not {rows:,}")
        print(f"made {rows:,} rows in {time.perf_counter() - began:.0f} s", file=sys.stderr)
        return self

    @contextlib.contextmanager
    def site(self, *options: str) -> Iterator[tuple[http.client.HTTPConnection, int]]:
        """Runs `serve`, and gives a connection to it, and its process id."""
        with serving(self.command("serve", *options)) as (port, pid):
            link = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
            with contextlib.closing(link):
                yield link, pid

    @contextlib.contextmanager
    def session(self) -> Iterator[Callable[[str, int], float]]:
        """Gives a function that calls a procedure for so many puzzles, and gives its seconds."""
        def call(procedure: str, count: int) -> float:
            assert client.stdin and client.stdout
            start = time.perf_counter()
            print(f"CALL {procedure}; SELECT 'end';", file=client.stdin, flush=True)
            rows = list(itertools.takewhile(lambda line: line != "end\n", client.stdout))
            if len(rows) != count:
                sys.exit(f"{procedure} gave {len(rows)} puzzles")
            return time.perf_counter() - start

        with subprocess.Popen([*(self.client or []), "-N", "--unbuffered", self.name], text=True,
                              stdin=subprocess.PIPE, stdout=subprocess.PIPE) as client:
            yield call
