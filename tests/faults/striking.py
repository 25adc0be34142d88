"""Seeded faults. Each waits for a statement that writes, and strikes before that work is over."""

import random
import re
import threading
from collections import Counter, deque
from dataclasses import dataclass

from support.proxy import DROP_AFTER, DROP_BEFORE, PASS

# The kinds of work, by the program that does one and the statement with which it starts to write.
STAMP = r"UPDATE puzzles .*SET last_shown"
WORKS = {
    "storing": ("fill", r"INSERT INTO puzzles"),
    "booking": ("fill", STAMP),
    "counting": ("fill", r"(INSERT INTO|UPDATE) (runs|quotas|series|tier_sorting)\b"),
    "taking": ("take", STAMP),
    "calling": ("call", r"CALL "),
}
VICTIMS = {"link": 5, "program": 3, "server": 2}  # with their weights
SIDES = {DROP_BEFORE: "before", DROP_AFTER: "after"}


@dataclass
class Fault:
    work: str
    victim: str
    side: int  # of the statement: before the server sees it, or once the server has answered
    spared: int  # how often the work goes unharmed first
    delay: int  # statements from the first write; the transaction's end cuts it short


def draw_faults(seed, count):
    """Any five in a row from the start cover every kind of work."""
    chance, works = random.Random(seed), list(WORKS)
    return [Fault(works[i % len(works)], chance.choices(list(VICTIMS), VICTIMS.values())[0],
                  chance.choice(list(SIDES)), chance.randrange(2), chance.randrange(8))
            for i in range(count)]


class Faults:
    """Those that are dealt lie in wait. `witness` is called before each strikes."""

    def __init__(self, faults, server, witness):
        self.undealt = deque(faults)
        self.waiting = {work: deque() for work in WORKS}
        self.waiting_lock = threading.Lock()
        self.server = server
        self.server_up = threading.Lock()
        self.witness = witness
        self.crashes = 0
        self.struck = Counter()
        self.at_commit = 0

    def left(self):
        return len(self.undealt) + sum(map(len, self.waiting.values()))

    def deal(self, most):
        while self.undealt and self.left() - len(self.undealt) < most:
            fault = self.undealt.popleft()
            self.waiting[fault.work].append(fault)

    def claim(self, work):
        with self.waiting_lock:
            queue = self.waiting[work]
            if queue and queue[0].spared:
                queue[0].spared -= 1
            elif queue:
                return queue.popleft()
        return None

    def give_back(self, fault):
        with self.waiting_lock:
            self.waiting[fault.work].appendleft(fault)

    def crashes_once_up(self):
        with self.server_up:
            return self.crashes


class Watcher:
    """Follows one program's statements through its proxy, and strikes it."""

    def __init__(self, faults, role):
        self.faults = faults
        self.markers = {work: re.compile(start) for work, (by, start) in WORKS.items()
                        if by == role}
        self.process = None
        self.fault = None
        self.countdown = 0
        self.statement = ""
        self.in_transaction = False
        self.crashes_at_login = 0
        self.has_written = False
        self.struck_by = set()

    def stand_down(self):
        """A fault whose work was ended by another fault does not count, and waits again."""
        fault, self.fault = self.fault, None
        if fault:
            self.faults.give_back(fault)

    def decide(self, statement):
        self.statement = statement
        if not re.match("[A-Z]{3}", statement):  # a login or a goodbye
            self.stand_down()
            self.in_transaction, self.crashes_at_login = False, self.faults.crashes
        elif statement in ("START TRANSACTION", "COMMIT", "ROLLBACK"):
            self.in_transaction = statement == "START TRANSACTION"
        for work, marker in self.markers.items():
            if not self.fault and marker.match(statement):
                self.has_written = True
                self.fault = self.faults.claim(work)
                self.countdown = self.fault.delay if self.fault else 0
        if self.fault and (self.countdown == 0 or not self.in_transaction):
            return self.fault.side
        self.countdown -= 1
        return PASS

    def strike(self):
        faults, statement, crashes = self.faults, self.statement, self.crashes_at_login
        fault, self.fault = self.fault, None
        if not fault:
            return
        with faults.server_up:
            if faults.crashes != crashes:
                faults.give_back(fault)
                return
            faults.witness()
            self.struck_by.add(fault.victim)
            faults.struck[fault.work, fault.victim, fault.side] += 1
            faults.at_commit += statement == "COMMIT"
            if fault.victim == "program":
                self.process.kill()
            elif fault.victim == "server":
                faults.server.kill()
                faults.crashes += 1
                faults.server.start()
