"""Whatever breaks, nothing committed is lost or stored twice, and the counts are true."""

import contextlib
import random
import resource
import signal
import threading
import time

import pytest

from support.banks import new_bank
from support.filling import (ENDLESS, SCALE, assert_books_balance, count, finish, reported,
                             wait_until, write_plan)
from support.proxy import DROP_AFTER, DROP_BEFORE, GO_SILENT, PASS, Proxy
from support.servers import free_port

TARGET = 6000
INSERT = "INSERT INTO puzzles"


@pytest.fixture
def fill(start, tmp_path):
    def started(url, entry=f"unshown = {TARGET};", popen=None, **keys):
        plan = write_plan(tmp_path, entry, database=url, **keys)
        return start("fill", "--config", plan, **(popen or {}))
    return started


@pytest.fixture
def migrated(bsudoku):
    def migrate(bank):
        bsudoku("migrate", "--database", bank.url)
        return bank
    return migrate


def proxy_to(bank, decide):
    return Proxy(bank.value("SELECT @@port"), decide)


def at_nth(prefix, n, action):
    """For a proxy: calls `action` at the nth statement that starts so, and does what it gives."""
    def decide(statement):
        decide.seen += statement.startswith(prefix)
        return (action() or PASS) if statement.startswith(prefix) and decide.seen == n else PASS
    decide.seen = 0
    return decide


def assert_whole(process, bank):
    messages = finish(process)
    assert reported(messages) == TARGET and "duplicate" not in messages
    assert_books_balance(bank, TARGET)
    return messages


@pytest.mark.parametrize("drop", [DROP_BEFORE, DROP_AFTER], ids=["before", "after"])
def test_the_link_drops_around_every_other_commit(fill, migrated, server_bank, drop):
    commits = []

    def decide(statement):
        commits.extend([statement] * (statement == "COMMIT"))
        return drop if statement == "COMMIT" and len(commits) % 2 == 1 else PASS

    with proxy_to(migrated(server_bank), decide) as proxy:
        process = fill(server_bank.tcp_url(proxy.port), f"add = {TARGET};")
        assert "trying again" in assert_whole(process, server_bank)
    assert server_bank.query("SELECT outcome FROM runs") == [("done",)]


def test_the_link_goes_silent_with_a_transaction_open(fill, migrated, mariadb_bank):
    with proxy_to(migrated(mariadb_bank), at_nth("COMMIT", 4, lambda: GO_SILENT)) as proxy:
        process = fill(mariadb_bank.tcp_url(proxy.port) + "?timeout=1")
        assert "trying again" in assert_whole(process, mariadb_bank)


def test_a_signal_ends_a_run_whose_server_is_silent(fill, migrated, mariadb_bank):
    decide = at_nth(INSERT, 2, lambda: GO_SILENT)
    with proxy_to(migrated(mariadb_bank), decide) as proxy:
        process = fill(mariadb_bank.tcp_url(proxy.port) + "?timeout=3600")
        wait_until(lambda: decide.seen == 2)
        process.terminate()
        assert f"added at least {count(mariadb_bank)} puzzles" in finish(process, status=3)


def test_the_server_crashes_restarts_and_at_last_stays_down(fill, migrated, own_server):
    bank = migrated(new_bank(own_server))
    crash, shut_down = at_nth(INSERT, 2, own_server.kill), at_nth(INSERT, 4, own_server.stop)
    with proxy_to(bank, lambda statement: crash(statement) or shut_down(statement)) as proxy:
        process = fill(bank.tcp_url(proxy.port))
        for _ in range(2):
            wait_until(lambda: own_server.process.returncode is not None)
            own_server.start()
        assert_whole(process, bank)

    process = fill(bank.url, f"add = {ENDLESS};", retry_time=1)
    wait_until(lambda: count(bank) > TARGET)
    own_server.kill()
    assert "connect" in finish(process, status=3).splitlines()[-1]


def test_the_server_closes_the_connection(fill, migrated, mariadb_bank):
    def close_it():
        for connection, in mariadb_bank.query(
                "SELECT id FROM information_schema.processlist "
                "WHERE db = DATABASE() AND host LIKE '%:%'"):
            mariadb_bank.query(f"KILL {connection}")

    with proxy_to(migrated(mariadb_bank), at_nth(INSERT, 2, close_it)) as proxy:
        assert_whole(fill(mariadb_bank.tcp_url(proxy.port)), mariadb_bank)


def test_wait_timeout_closes_an_idle_connection(fill, migrated, own_server):
    bank = migrated(new_bank(own_server))
    own_server.query("SET GLOBAL wait_timeout = 1")
    aborted = "SHOW GLOBAL STATUS LIKE 'Aborted_clients'"
    before = own_server.query(aborted)
    decide = at_nth("START TRANSACTION", 4, lambda: wait_until(
        lambda: own_server.query(aborted) != before))
    with proxy_to(bank, decide) as proxy:
        assert_whole(fill(bank.tcp_url(proxy.port)), bank)
    assert decide.seen > 4


def test_a_lock_timeout_is_retried(fill, migrated, mariadb_bank):
    with migrated(mariadb_bank).connect() as other:
        other.cursor().execute("LOCK TABLES puzzles READ")
        process = fill(mariadb_bank.url + "&timeout=2")
        assert "Lock wait timeout" in process.stderr.readline()
    assert_whole(process, mariadb_bank)


def test_a_deadlock_is_retried(fill, migrated, mariadb_bank):
    """The run holds its quota and wants its own row; a heavier transaction does the reverse."""
    def close_the_circle():
        cursor.execute("UPDATE quotas SET remaining = remaining")
        cursor.execute("ROLLBACK")

    def cross_locks():
        cursor.execute("BEGIN")
        cursor.execute("INSERT INTO ballast SELECT seq FROM seq_1_to_20000")
        cursor.execute("UPDATE runs SET lease_until = lease_until")
        waiter.start()

    def deadlocks():
        return int(mariadb_bank.query("SHOW GLOBAL STATUS LIKE 'Innodb_deadlocks'")[0][1])

    migrated(mariadb_bank).query("CREATE TABLE ballast (n INT)")
    before = deadlocks()
    waiter = threading.Thread(target=close_the_circle)
    with mariadb_bank.connect() as other, other.cursor() as cursor:
        with proxy_to(mariadb_bank, at_nth(INSERT, 1, cross_locks)) as proxy:
            assert_whole(fill(mariadb_bank.tcp_url(proxy.port)), mariadb_bank)
        waiter.join()
    assert deadlocks() > before


def test_wrong_credentials_are_not_retried(fill, mariadb_bank):
    with proxy_to(mariadb_bank, lambda _: PASS) as proxy:
        messages = finish(fill(mariadb_bank.tcp_url(proxy.port, "root:hunter2")), status=3)
        assert len(proxy.sockets) == 3  # the listener, and the two ends of one connection
    assert "Access denied" in messages and "hunter2" not in messages


def test_an_unreachable_database_is_reported_before_any_generating(fill):
    port = free_port()
    messages = finish(fill(f"mysql://root@127.0.0.1:{port}/bank", retry_time=0), status=3)
    assert len(messages.splitlines()) == 1 and str(port) in messages


def test_sqlite_is_busy(fill, migrated, sqlite_bank):
    with contextlib.closing(migrated(sqlite_bank).connect()) as other:
        other.execute("BEGIN IMMEDIATE")
        process = fill(sqlite_bank.url)
        time.sleep(0.5)
        assert process.poll() is None
    assert_whole(process, sqlite_bank)


def test_the_disk_fills_under_sqlite(bsudoku, fill, migrated, sqlite_bank):
    def limit_file_size():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (2**21, 2**21))

    process = fill(migrated(sqlite_bank).url, popen={"preexec_fn": limit_file_size})
    stored = reported(finish(process, status=3))
    assert 0 < stored < TARGET
    assert_books_balance(sqlite_bank, stored)
    assert reported(finish(fill(sqlite_bank.url))) == TARGET - stored
    assert_books_balance(sqlite_bank, TARGET)


def test_the_disk_fills_under_the_server(fill, migrated, own_server):
    own_server.stop()
    own_server.start("--innodb-file-per-table=0",
                     "--innodb-data-file-path=ibdata1:12M:autoextend:max:13M")
    bank = migrated(new_bank(own_server))
    messages = finish(fill(bank.url, f"add = {ENDLESS};"), status=3)
    assert "is full" in messages
    stored = reported(messages)
    assert_books_balance(bank, stored)

    own_server.stop()
    own_server.start()
    finish(fill(bank.url, f"unshown = {stored + 100};"))
    assert_books_balance(bank, stored + 100)


@pytest.mark.parametrize("nth", [1, 3, 6])
def test_killed_in_a_migration(fill, mariadb_bank, nth):
    decide = at_nth("CREATE", nth, lambda: GO_SILENT)
    with proxy_to(mariadb_bank, decide) as proxy:
        process = fill(mariadb_bank.tcp_url(proxy.port))
        wait_until(lambda: decide.seen == nth)
        process.kill()
    finish(fill(mariadb_bank.url, "unshown = 10;"))
    assert_books_balance(mariadb_bank, 10)


def test_random_kills(bsudoku, fill, migrated, own_server):
    """Each kill comes while a run is writing. BSUDOKU_TEST_SCALE=13 makes it over 50 kills."""
    def added():
        return bank.value("SELECT COALESCE(SUM(added), 0) FROM runs")

    bank = migrated(new_bank(own_server))
    chance = random.Random(1)
    process = None
    for _ in range(4 * SCALE):
        process = process or fill(bank.url, f"unshown = {ENDLESS};")
        seen = added()
        wait_until(lambda: added() > seen)
        time.sleep(chance.uniform(0, 0.05))
        committed = added()
        if chance.random() < 0.5:
            own_server.restart()
        else:
            process.kill()
            process.wait()
            process = None
        assert added() >= committed
    if process:
        process.terminate()
        finish(process, status=1)
    target = count(bank) + 3000
    finish(fill(bank.url, f"unshown = {target};"))
    assert_books_balance(bank, target)
    bsudoku("check", "--database", bank.url)
