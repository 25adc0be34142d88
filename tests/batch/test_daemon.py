# ctest-labels: threads

import signal
import time

from support.filling import ENDLESS, count, finish, wait_until, write_plan


def zone_where_noon_is_in(seconds):
    """A time zone, to the second, whose clock is about to show 12:00."""
    west = (int(time.time()) + seconds) % 86400 - 12 * 3600
    hours, rest = divmod(abs(west), 3600)
    return {"TZ": f"TST{'-' if west < 0 else ''}{hours}:{rest // 60:02}:{rest % 60:02}"}


def read_until(process, text):
    for line in process.stderr:
        if text in line:
            return line
    raise AssertionError(f"the daemon ended without saying {text!r}")


def test_catches_up_a_missed_run_once(start, sqlite_bank, tmp_path):
    plan = write_plan(tmp_path, "add = 10;", database=sqlite_bank.url, schedule="12:00")
    for _ in range(2):
        daemon = start("daemon", "--config", plan, env=zone_where_noon_is_in(-3600))
        assert "12:00 TST" in read_until(daemon, "next run at")
        assert count(sqlite_bank) == 10
        daemon.terminate()
        finish(daemon)


def test_runs_at_the_scheduled_local_time(bsudoku, start, sqlite_bank, tmp_path):
    plan = write_plan(tmp_path, "add = 10;", database=sqlite_bank.url, schedule="12:00")
    bsudoku("fill", "--config", plan)
    earliest = time.time() + 1
    daemon = start("daemon", "--config", plan, "--quiet", env=zone_where_noon_is_in(2))
    wait_until(lambda: count(sqlite_bank, "run_id > 1") == 10)
    assert time.time() >= earliest
    daemon.send_signal(signal.SIGINT)
    assert finish(daemon) == ""
    assert count(sqlite_bank) == 20


def test_hangup_reloads_a_good_plan_and_not_a_bad_one(start, sqlite_bank, tmp_path):
    plan = write_plan(tmp_path, "add = 1;", database=sqlite_bank.url, schedule="12:00")
    daemon = start("daemon", "--config", plan, env=zone_where_noon_is_in(-3600))
    read_until(daemon, "next run at")

    write_plan(tmp_path, "add = 1;", database=sqlite_bank.url, schedule="25:00")
    daemon.send_signal(signal.SIGHUP)
    assert "plan.conf:4: schedule" in read_until(daemon, "keeping the old plan")

    write_plan(tmp_path, "add = 1;", database=sqlite_bank.url, schedule="18:45")
    daemon.send_signal(signal.SIGHUP)
    assert "18:45" in read_until(daemon, "next run at")
    daemon.terminate()
    finish(daemon)


def test_a_signal_during_a_run_commits_and_ends(bsudoku, start, sqlite_bank, tmp_path):
    bsudoku("migrate", "--database", sqlite_bank.url)
    plan = write_plan(tmp_path, f"add = {ENDLESS};", database=sqlite_bank.url, schedule="12:00")
    daemon = start("daemon", "--config", plan)
    wait_until(lambda: count(sqlite_bank) > 0)
    daemon.terminate()
    finish(daemon)
    assert sqlite_bank.query("SELECT outcome, added FROM runs") == [("stopped", count(sqlite_bank))]


def test_faults_that_waiting_cannot_cure_end_it_at_the_start(bsudoku, tmp_path):
    plan = write_plan(tmp_path, "add = 1;")
    assert "schedule = " in bsudoku("daemon", "--config", plan, status=2).stderr
    (tmp_path / "notes.txt").write_text("This is not a database.\n" * 100)
    plan = write_plan(tmp_path, "add = 1;", database="sqlite:notes.txt", schedule="12:00")
    assert "notes.txt" in bsudoku("daemon", "--config", plan, status=3).stderr
