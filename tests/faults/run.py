"""Runs fills, bookings and takers on a private MariaDB under random faults, and audits the bank."""

import argparse
import signal
import sys
import tempfile
from pathlib import Path

from faults.audit import audit
from faults.job import Job
from faults.striking import SIDES, VICTIMS, WORKS, draw_faults
from support.filling import count
from support.servers import MariaDB


def print_counts(job):
    struck = job.faults.struck
    columns = [(victim, side) for victim in VICTIMS for side in SIDES]
    rows = [["", *(victim for victim, _ in columns)], ["", *(SIDES[side] for _, side in columns)]]
    rows += [[work, *(struck[work, victim, side] for victim, side in columns)] for work in WORKS]
    for name, *cells in rows:
        print(f"{name:8}" + "".join(f"{cell:>9}" for cell in cells))
    print(f"{struck.total()} faults struck, {job.faults.at_commit} of them at a COMMIT")
    print(f"{job.bank.value('SELECT COUNT(*) FROM runs')} fills stored {count(job.bank)} puzzles "
          f"and booked {job.bank.value('SELECT COUNT(*) FROM bookings')} days")
    print(f"{sum(order.acknowledged for order in job.orders)} of {len(job.orders)} orders were "
          f"acknowledged; the ledger has {job.bank.value('SELECT COUNT(*) FROM takes')} rows")


def conclude(job):
    """Reports, and gives the exit status."""
    print_counts(job)
    return 0 if audit(job) else 1


def main():
    parser = argparse.ArgumentParser(prog="scripts/faults", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="chooses the faults (default 1)")
    parser.add_argument("--count", type=int, default=1000, help="how many faults (default 1000)")
    options = parser.parse_args()
    if options.count < 1:
        parser.error("--count must be at least 1")
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    with MariaDB().start() as server, tempfile.TemporaryDirectory() as folder:
        job = Job(server, Path(folder), options.seed, draw_faults(options.seed, options.count))
        job.run(lambda: print(f"{job.faults.left()} faults to go", file=sys.stderr))
        return conclude(job)


if __name__ == "__main__":
    sys.exit(main())
