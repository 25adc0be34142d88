"""What must hold after a job, whatever struck it. Each check raises AssertionError."""

from collections import Counter, defaultdict
from datetime import timedelta

from faults.job import DAYS_AHEAD, EXTRA
from support.filling import assert_books_balance, assert_ledger_balances, count


def ledger(job):
    """The puzzles' ids by taker."""
    taken = defaultdict(list)
    for taker, puzzle in job.bank.query("SELECT taker, puzzle_id FROM takes ORDER BY puzzle_id"):
        taken[taker].append(puzzle)
    return taken


def quotas_are_exact(job):
    for night in job.nights:
        assert night.stock_topped_up == night.targets, night
    for night in job.nights[1:]:
        # What takers had during a fill is left to the next one.
        stock = night.stock_after_faults
        assert stock["hard"] == night.targets["hard"], night
        assert all(stock[name] <= target for name, target in night.targets.items()), night
    assert job.stock() == job.nights[-1].targets, job.stock()
    stored = dict(job.bank.query(
        "SELECT seed, COUNT(*) FROM runs JOIN puzzles ON run_id = runs.id GROUP BY seed"))
    for seed, said in job.extras.items():
        assert said == stored.get(seed) == EXTRA, (seed, said, stored.get(seed))


def each_run_counted_what_it_stored(job):
    assert_books_balance(job.bank, count(job.bank))


def no_fresh_take_is_repeated(job):
    taken = ledger(job)
    times = Counter(puzzle for puzzles in taken.values() for puzzle in puzzles)
    fresh = [order for order in job.orders if order.fresh]
    for taker in [order.taker for order in fresh] + [night.series for night in job.nights]:
        assert all(times[puzzle] == 1 for puzzle in taken[taker]), taker
    delivered = Counter(puzzle for order in fresh for puzzle in order.delivered)
    assert set(delivered.values()) <= {1}, delivered.most_common(1)


def every_acknowledged_take_is_in_the_ledger(job):
    """An order that was cut off is there whole or not at all, and none is there twice."""
    taken = ledger(job)
    for order in job.orders:
        rows = taken[order.taker]
        if order.acknowledged:
            assert sorted(order.delivered) == rows and len(rows) == order.count, (order, rows)
        else:
            assert set(order.delivered) <= set(rows) and len(rows) in (0, order.count), \
                (order, rows)


def each_day_has_one_booking_that_never_changed(job):
    bookings = set(job.bank.query("SELECT series, day, puzzle_id FROM bookings"))
    assert bookings == job.bookings_seen, bookings ^ job.bookings_seen
    taken, ahead = ledger(job), timedelta(DAYS_AHEAD)
    for night in job.nights:
        days, puzzles = zip(*sorted(row[1:] for row in bookings if row[0] == night.series))
        assert list(days) == [days[0] + timedelta(i) for i in range(len(days))], (night, days)
        # A night may span midnight.
        assert {days[0], days[-1] - ahead} <= {night.began, night.ended}, (night, days)
        assert sorted(puzzles) == taken[night.series], night


def the_ledger_equals_the_stamps(job):
    assert_ledger_balances(job.bank)


def check_is_clean(job):
    result = job.bsudoku("check", "--database", job.bank.tcp_url(user="bsudoku_reader"),
                         status=None, timeout=None)
    assert result.returncode == 0, result.stdout + result.stderr


CHECKS = [quotas_are_exact, each_run_counted_what_it_stored, no_fresh_take_is_repeated,
          every_acknowledged_take_is_in_the_ledger, each_day_has_one_booking_that_never_changed,
          the_ledger_equals_the_stamps, check_is_clean]


def audit(job):
    """Prints each check's outcome, and gives whether all of them passed."""
    passed = True
    for check in CHECKS:
        name = check.__name__.replace("_", " ")
        try:
            check(job)
            print(f"passed  {name}")
        except AssertionError as error:
            print(f"FAILED  {name}  {error}")
            passed = False
    return passed
