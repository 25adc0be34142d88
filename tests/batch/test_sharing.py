"""Several runs of one plan, with only the database between them."""

import signal

import pytest

from support.filling import (ENDLESS, assert_books_balance, count, finish, reported, wait_until,
                             write_plan)


def test_three_runs_make_one_bank_and_meet_the_plan_exactly(start, every_bank, tmp_path):
    plan = write_plan(tmp_path, 'level = [ "easy", "difficult" ]; unshown = 1500;',
                      'level = "easy"; clues = "36-40"; unshown = 500;', seed=1, threads=1)
    runs = [start("fill", "--config", plan, "--database", every_bank.url) for _ in range(3)]
    assert sum(reported(finish(run)) for run in runs) == 3000
    assert_books_balance(every_bank, 3000)
    assert count(every_bank, "level = 'easy'") == 1500


@pytest.mark.parametrize("mode", ["unshown", "add"])
def test_others_finish_the_work_of_a_run_that_is_killed(bsudoku, start, bank, tmp_path, mode):
    bsudoku("migrate", "--database", bank.url)
    plan = write_plan(tmp_path, f'symmetry = "none"; {mode} = 6000;',
                      database=bank.url, threads=1, no_rating=False)
    victim = start("fill", "--config", plan)  # rating keeps it from finishing first
    wait_until(lambda: count(bank) > 0)
    others = [start("fill", "--config", plan, "--no-rating") for _ in range(2)]
    victim.kill()
    for run in others:
        finish(run)
    assert victim.wait() == -signal.SIGKILL
    assert_books_balance(bank, 6000)


def test_the_lease_of_a_dead_run_expires(bsudoku, start, sqlite_bank, tmp_path):
    bsudoku("migrate", "--database", sqlite_bank.url)
    victim = start("fill", "--config",
                   write_plan(tmp_path, f"add = {ENDLESS};", database=sqlite_bank.url))
    wait_until(lambda: count(sqlite_bank) > 0)
    victim.kill()
    victim.wait()
    sqlite_bank.query("UPDATE runs SET lease_until = started_at")
    plan = write_plan(tmp_path, "add = 10;", database=sqlite_bank.url)
    assert reported(bsudoku("fill", "--config", plan).stderr) == 10
    assert sqlite_bank.query("SELECT outcome FROM runs ORDER BY id") == [("abandoned",), ("done",)]
