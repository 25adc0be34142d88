"""A publisher's nights on one bank: hosts fill and book while takers take, all under faults."""

import itertools
import json
import random
import signal
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date, datetime, timezone
from functools import partial

from faults.striking import Faults, Watcher
from support.banks import GRANTS, new_bank
from support.filling import count, reported
from support.program import Program
from support.proxy import Proxy

FAULTS_A_NIGHT = 25
ORDERS_A_NIGHT = 8  # by each taker
DAYS_AHEAD = 9
EXTRA = 50  # what each `fill --count` adds

# Nobody takes a hard puzzle, and no quota stocks tier `fair`: its puzzles are made for their days.
PLAN = """
threads = 1;
tiers = ({{ name = "gentle"; level = "easy"; }}, {{ name = "fair"; level = "medium"; }});
stock = ({{ tier = "gentle"; unshown = {gentle}; }}, {{ level = "hard"; unshown = {hard}; }},
         {{ size = "6x6"; unshown = {small}; }});
series = ({{ name = "{series}"; days_ahead = {days_ahead};
            week = ["gentle", "fair", "gentle", "fair", "gentle", "fair", "gentle"]; }});
"""
STOCKS = {"gentle": "tier = 'gentle'", "hard": "size = '9x9' AND level = 'hard'",
          "small": "size = '6x6'"}


@dataclass
class Order:
    taker: str
    count: int
    fresh: bool
    acknowledged: bool
    delivered: list


@dataclass
class Night:
    series: str
    targets: dict
    began: date
    ended: date = None
    stock_after_faults: dict = None
    stock_topped_up: dict = None


def today():
    return datetime.now(timezone.utc).date()


class Job:
    """Keeps what the programs said and what the bank showed, for the audit."""

    def __init__(self, server, folder, seed, faults):
        self.server = server
        self.bank = new_bank(server)
        self.bsudoku = Program(home=folder)
        self.plan = folder / "plan.conf"
        self.seed = seed
        self.faults = Faults(faults, server, self.note_bookings)
        self.serials = itertools.count(1)
        self.nights = []
        self.orders = []
        self.extras = {}  # by seed, what each `fill --count` that ended well said it had added
        self.bookings_seen = set()

        self.bsudoku("migrate", "--database", self.bank.url)
        self.bank.load("CREATE USER bsudoku_fill, bsudoku_site, bsudoku_reader;"
                       + GRANTS.read_text())

    def note_bookings(self):
        self.bookings_seen.update(self.bank.query(
            "SELECT series, day, puzzle_id FROM bookings WHERE series = ?", self.nights[-1].series))

    def stock(self):
        return {name: count(self.bank, f"{where} AND last_shown IS NULL")
                for name, where in STOCKS.items()}

    def attempt(self, role, start):
        """Runs the process that `start` makes of a port. It may fail only as the manual allows."""
        watcher = Watcher(self.faults, role)
        crashes = self.faults.crashes_once_up()
        with Proxy(self.server.port, watcher.decide, watcher.strike) as proxy:
            with self.faults.server_up:  # so that no strike comes before the process is known
                watcher.process = process = start(proxy.port)
            try:
                output, messages = process.communicate(timeout=300)
            finally:
                process.kill()
        crashed = self.faults.crashes_once_up() != crashes
        watcher.stand_down()

        allowed = {0}
        if "program" in watcher.struck_by:
            allowed.add(-signal.SIGKILL)
        # A fill outlasts every outage, unless it meets one at its start.
        if (crashed or watcher.struck_by) and not (role == "fill" and watcher.has_written):
            allowed.add(1 if role == "call" else 3)
        assert process.returncode in allowed and "Sanitizer" not in messages, \
            f"{process.args} ended with {process.returncode}: {messages}"
        return process.returncode == 0, output, messages

    def run_program(self, role, user, *arguments):
        return self.attempt(role, lambda port: self.bsudoku.start(
            role, *arguments, "--database", self.bank.tcp_url(port, user)))

    def fill_plan(self):
        while not self.run_program("fill", "bsudoku_fill", "--config", self.plan)[0]:
            pass

    def fill_extra(self):
        done = False
        while not done:
            seed = next(self.serials)
            done, _, messages = self.run_program("fill", "bsudoku_fill", "--level", "very-easy",
                                                 "--count", EXTRA, "--seed", seed, "--threads", 1)
        self.extras[seed] = reported(messages)

    def take(self, taker, wanted, fresh):
        kind = ["--tier", "gentle", "--fresh"] if fresh else ["--size", "6x6"]
        done, output, _ = self.run_program("take", "bsudoku_site", *kind, "--count", wanted,
                                           "--for", taker, "--format", "json")
        ids = [json.loads(line)["id"] for line in output.splitlines()]
        return Order(taker, wanted, fresh, done, ids)

    def call(self, taker, wanted):
        done, output, _ = self.attempt("call", lambda port: subprocess.Popen(
            ["mariadb", "--no-defaults", "--skip-ssl", "--host=127.0.0.1", f"--port={port}",
             "--user=bsudoku_site", "--skip-column-names", self.bank.name,
             f"--execute=CALL take_tier('gentle', {wanted}, '{taker}', TRUE)"],
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True))
        ids = [int(line.split()[0]) for line in output.splitlines()]
        return Order(taker, wanted, True, done, ids)

    def place_orders(self, name, place):
        """Each order has a name of its own, by which the ledger tells it from the others."""
        chance = random.Random(f"{self.seed} {len(self.nights)} {name}")
        for _ in range(ORDERS_A_NIGHT):
            time.sleep(chance.uniform(0, 0.1))
            self.orders.append(place(f"{name} {next(self.serials)}", chance.randint(1, 5)))

    def write_plan(self, number):
        """Each night has higher targets and a new series. The 6x6 run out, and so are repeated."""
        night = Night(f"paper-{number}", {"gentle": 100 + 20 * number, "hard": 40 * number + 1,
                                          "small": 5}, today())
        self.plan.write_text(PLAN.format(series=night.series, days_ahead=DAYS_AHEAD,
                                         **night.targets))
        self.nights.append(night)
        return night

    def top_up(self, night):
        """With no faults and no takers."""
        self.bsudoku("fill", "--config", self.plan, "--database", self.bank.url)
        night.stock_topped_up, night.ended = self.stock(), today()
        self.note_bookings()

    def run_night(self):
        night = self.write_plan(len(self.nights))
        left = self.faults.left()
        self.faults.deal(FAULTS_A_NIGHT)
        workers = [self.fill_plan, self.fill_plan, self.fill_extra,
                   partial(self.place_orders, "fresh", partial(self.take, fresh=True)),
                   partial(self.place_orders, "any", partial(self.take, fresh=False)),
                   partial(self.place_orders, "procedure", self.call)]
        with ThreadPoolExecutor(len(workers)) as pool:
            list(pool.map(lambda work: work(), workers))
        assert self.faults.left() < left, "no fault found any work to strike"
        night.stock_after_faults = self.stock()
        self.note_bookings()
        self.top_up(night)

    def run(self, progress=lambda: None):
        self.top_up(self.write_plan(0))
        while self.faults.left():
            self.run_night()
            progress()
