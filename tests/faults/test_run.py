"""A tiny fault run passes its audit, and each of the audit's checks can fail."""

import contextlib

import pytest

from faults import audit
from faults.job import Job
from faults.run import conclude
from faults.striking import VICTIMS, WORKS, draw_faults
from support.banks import started
from support.servers import MariaDB

SEED, FAULTS = 1, 10


@pytest.fixture(scope="module")
def job(tmp_path_factory):
    with started(MariaDB) as server:
        done = Job(server, tmp_path_factory.mktemp("job"), SEED, draw_faults(SEED, FAULTS))
        done.run()
        yield done


@contextlib.contextmanager
def damaged(bank, table, statement):
    bank.query(f"CREATE OR REPLACE TABLE intact SELECT * FROM {table}")
    bank.query(statement)
    try:
        yield
    finally:
        # Strict mode refuses a value for a generated column.
        bank.load(f"SET sql_mode = ''; DELETE FROM {table}; INSERT {table} SELECT * FROM intact;")


def test_every_fault_strikes_and_the_audit_passes(job):
    assert conclude(job) == 0
    works, victims, _ = zip(*job.faults.struck.elements())
    assert (len(works), set(works), set(victims)) == (FAULTS, set(WORKS), set(VICTIMS))


@pytest.mark.parametrize("check, table, statement", [
    (audit.quotas_are_exact, "puzzles", "DELETE FROM puzzles WHERE level = 'hard' LIMIT 1"),
    (audit.quotas_are_exact, "puzzles",
     "DELETE FROM puzzles WHERE level = 'very-easy' AND size = '9x9' ORDER BY id DESC LIMIT 1"),
    (audit.each_run_counted_what_it_stored, "runs", "UPDATE runs SET added = added + 1 LIMIT 1"),
    (audit.no_fresh_take_is_repeated, "takes",
     "INSERT INTO takes (puzzle_id, taken_at, taker) "
     "SELECT puzzle_id, taken_at, 'other' FROM takes WHERE taker LIKE 'fresh %' LIMIT 1"),
    (audit.every_acknowledged_take_is_in_the_ledger, "takes",
     "DELETE FROM takes WHERE taker LIKE 'procedure %'"),
    (audit.each_day_has_one_booking_that_never_changed, "bookings", "DELETE FROM bookings LIMIT 1"),
    (audit.the_ledger_equals_the_stamps, "puzzles",
     "UPDATE puzzles SET times_shown = times_shown + 1 WHERE times_shown > 0 LIMIT 1"),
    (audit.check_is_clean, "puzzles", "UPDATE puzzles SET solution = REVERSE(solution) LIMIT 1"),
], ids=lambda value: getattr(value, "__name__", ""))
def test_a_check_notices_damage(job, check, table, statement):
    with damaged(job.bank, table, statement), pytest.raises(AssertionError):
        check(job)
    check(job)


def test_a_failed_check_fails_the_run(job, capsys):
    with damaged(job.bank, "takes", "DELETE FROM takes LIMIT 1"):
        assert conclude(job) == 1
    assert "FAILED  the ledger equals the stamps" in capsys.readouterr().out
