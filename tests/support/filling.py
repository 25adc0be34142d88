"""What the tests of `fill` and `daemon` share."""

import os
import re
import time

SCALE = int(os.environ.get("BSUDOKU_TEST_SCALE", 1))

# More than any test waits for, so the run is still going when something is done to it.
ENDLESS = 10**9


def write_plan(folder, *entries, name="plan.conf", **keys):
    """Each entry is the inside of one { }. Puzzles are not rated unless a key says so."""
    keys = {"no_rating": True, "threads": 2, **keys}
    lines = [f'{key} = "{value}";' if isinstance(value, str) else f"{key} = {value};"
             for key, value in keys.items()]
    lines.append("stock = (" + ",\n".join(f"{{ {entry} }}" for entry in entries) + ");")
    path = folder / name
    path.write_text("\n".join(lines))
    return path


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)


def count(bank, where="1 = 1"):
    return bank.value(f"SELECT COUNT(*) FROM puzzles WHERE {where}")


def finish(process, status=0):
    """Waits for a started program and gives its messages."""
    _, messages = process.communicate(timeout=120)
    assert "Sanitizer" not in messages and process.returncode == status, messages
    return messages


def reported(messages):
    """The total that a run says it added."""
    return int(re.search(r"added (\d+) puzzles? to", messages)[1])


def assert_same_rows(rows, others):
    assert rows == others, sorted(set(rows) ^ set(others), key=str)[:6]


def assert_books_balance(bank, total):
    """The bank holds `total` different puzzles, and each run's record counts its own exactly."""
    assert_same_rows(bank.query("SELECT COUNT(*), COUNT(DISTINCT puzzle) FROM puzzles"),
                     [(total, total)])
    assert_same_rows(
        bank.query("SELECT id, added FROM runs WHERE added > 0 ORDER BY id"),
        bank.query("SELECT run_id, COUNT(*) FROM puzzles GROUP BY run_id ORDER BY run_id"))


def assert_ledger_balances(bank):
    """Each puzzle has a row in the ledger for each time it was shown, the last at its stamp."""
    assert_same_rows(bank.query(
        "SELECT puzzle_id, COUNT(*), MAX(taken_at) FROM takes GROUP BY puzzle_id ORDER BY 1"
    ), bank.query(
        "SELECT id, times_shown, COALESCE(b.booked_at, w.booked_at, w.last_shown, p.last_shown) "
        "FROM puzzles AS p LEFT JOIN bookings AS b ON b.puzzle_id = id "
        "LEFT JOIN withdrawals AS w ON w.puzzle_id = id WHERE times_shown > 0 ORDER BY 1"))
