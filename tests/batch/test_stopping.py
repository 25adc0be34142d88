# ctest-labels: threads
"""Runs that would not end by themselves."""

import os
import signal

from support.filling import (ENDLESS, assert_books_balance, count, finish, reported, wait_until,
                             write_plan)

# Each uniqueness check of this kind goes on for hours.
GLACIAL = 'size = "32x32"; level = "difficult"; call_limit = 1000000000; add = 5;'


def test_a_slow_kind_starves_nothing_and_a_signal_keeps_the_work(
        bsudoku, start, sqlite_bank, tmp_path):
    bsudoku("migrate", "--database", sqlite_bank.url)
    plan = write_plan(tmp_path, GLACIAL, 'level = "easy"; add = 2000;', threads=1, nice=1)
    process = start("fill", "--config", plan, "--database", sqlite_bank.url)
    wait_until(lambda: count(sqlite_bank) == 2000)
    assert os.getpriority(os.PRIO_PROCESS, process.pid) == max(os.nice(0), 1)
    process.send_signal(signal.SIGINT)
    messages = finish(process, status=1)
    assert "32x32 difficult rotate180: added 0, 5 short" in messages
    assert "stopped by a signal" in messages
    assert sqlite_bank.query("SELECT outcome, added FROM runs") == [("stopped", 2000)]


def test_the_time_limit_keeps_the_work(bsudoku, sqlite_bank, tmp_path):
    plan = write_plan(tmp_path, GLACIAL, f"add = {ENDLESS}; no_rating = false;",
                      database=sqlite_bank.url, time_limit=3600)
    messages = bsudoku("fill", "--config", plan, "--time-limit", 1, status=1).stderr
    assert "reached the time limit" in messages
    assert_books_balance(sqlite_bank, reported(messages))
    assert sqlite_bank.value("SELECT outcome FROM runs") == "short"
