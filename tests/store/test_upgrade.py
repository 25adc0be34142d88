"""A bank of release 1.0.0, before, during and after its upgrade."""

import re
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pymysql
import pytest

from support.banks import OLD_GRANTS, as_user, load_release
from support.filling import ENDLESS
from support.program import DATA, SOURCE, commands
from support.proxy import PASS, Proxy
from support.site import Site, eventually

TAKE = "CALL take_puzzles('9x9', NULL, NULL, 1)"
OLD_COLUMNS = ("id, size, symmetry, level, rating, rating_is_lower_bound, effort, clues, puzzle, "
               "solution, fingerprint, run_id, created_at, last_shown, times_shown")


@pytest.fixture
def released(bsudoku):
    """Makes a bank as 1.0.0 left it, and the one that commands use."""
    def load(bank):
        load_release(bank)
        bsudoku.env["BSUDOKU_DATABASE"] = bank.url
        return bank
    return load


def version(bank):
    return bank.value("SELECT MAX(version) FROM schema_migrations")


def rights(bank, user):
    return {re.sub(r"\((.*)\)", lambda columns: str(sorted(columns[1].split(", "))), line)
            .replace(user, "") for line, in bank.query(f"SHOW GRANTS FOR {user}")}


def test_a_file_is_upgraded_by_its_first_write_and_no_read(bsudoku, sqlite_bank, released):
    released(sqlite_bank)
    for command in (["stock"], ["show", 1], ["export", "--format", "json"], ["check"],
                    ["fill", "--dry-run", "--count", 1]):
        bsudoku(*command)
    assert version(sqlite_bank) == 1
    commands = [["take"], ["take"], ["fill", "--count", 1, "--size", 6, "--quiet"]]
    with ThreadPoolExecutor(3) as pool:
        results = list(pool.map(lambda command: bsudoku(*command), commands))
    assert [result.stderr for result in results] == [""] * 3 and version(sqlite_bank) == 2
    assert sorted(sqlite_bank.query("SELECT puzzle_id FROM takes")) == [(2,), (3,)]
    bsudoku("check")


def test_a_server_does_the_old_jobs_until_it_is_migrated(bsudoku, server_bank, released, granted):
    released(server_bank)
    users = granted(OLD_GRANTS)
    (bsudoku.home / "plan.conf").write_text('stock = ({ level = "easy"; unshown = 5; });')
    for role, command in [("fill", "fill --config plan.conf --quiet"), ("site", "take --count 2"),
                          ("site", "show 1"), ("fill", "stock --check --quiet --config plan.conf"),
                          ("reader", "export --format json"), ("reader", "check --quiet")]:
        status = 1 if "--check" in command else 0
        result = bsudoku(*command.split(), *as_user(users[role], server_bank), status=status)
        assert "migrate" not in result.stderr
    bsudoku("import", "--no-rating", DATA / "formats/lines-dots.txt")
    assert "'bsudoku migrate' brings it to 2" in bsudoku("check").stderr
    for command in "take --tier gentle", "take --size killer", "fill --size x --count 1":
        assert "run 'bsudoku migrate'" in bsudoku(*command.split(), status=3).stderr
    assert version(server_bank) == 1


def test_old_grants_on_a_new_schema_name_the_one_that_is_missing(bsudoku, server_bank, granted):
    bsudoku("migrate", "--database", server_bank.url)
    fill = ["fill", "--count", 1, *as_user(granted(OLD_GRANTS)["fill"], server_bank)]
    bsudoku(*fill)
    server_bank.query(re.search("GRANT .*?;", bsudoku(*fill, "--size", "x", status=3).stderr)[0])
    bsudoku(*fill, "--size", "x")
    bsudoku(*fill)
    assert server_bank.query("SELECT hardest IS NULL FROM puzzles WHERE size = '9x9' "
                             "ORDER BY id") == [(1,), (0,)]


def test_migrate_gives_each_account_what_grants_sql_would(bsudoku, server_bank, released, granted):
    released(server_bank)
    old = granted(OLD_GRANTS)
    assert "GRANT" not in bsudoku("migrate").stderr
    new = granted(group="new")
    for role in old:
        assert rights(server_bank, old[role]) == rights(server_bank, new[role])


@pytest.mark.parametrize("rights_held, fills", [
    (["SELECT, UPDATE ON {escaped}.*"], False),
    (["SELECT, INSERT, UPDATE ON {name}.*"], True),
    ([f"SELECT ({OLD_COLUMNS}), UPDATE (last_shown, times_shown) ON puzzles",
      "SELECT ON schema_migrations"], False),
    (["SELECT, UPDATE ON {name}.*", "INSERT ON runs", "INSERT ON quotas", "INSERT ON run_quotas",
      f"INSERT ({OLD_COLUMNS}) ON puzzles"], True)])
def test_rights_to_a_database_or_to_columns_are_extended_too(bsudoku, server_bank, released,
                                                             account, rights_held, fills):
    name, user, owner = released(server_bank).name, account("own"), account("owner", "ALL")
    escaped = "`" + name.replace("_", r"\_") + "`"
    for right in rights_held:
        server_bank.query(f"GRANT {right.format(name=name, escaped=escaped)} TO {user}")
    owners = rights(server_bank, owner)
    bsudoku("migrate")
    assert bsudoku("take", *as_user(user, server_bank)).stderr == ""
    assert server_bank.value("SELECT COUNT(*) FROM takes") == 1
    (bsudoku.home / "plan.conf").write_text("""tiers = ({ name = "small"; size = "4x4"; });
        series = ({ name = "gazette"; week = "small"; days_ahead = 1; });""")
    bsudoku("fill", "--config", "plan.conf", *as_user(user, server_bank), status=0 if fills else 3)
    assert rights(server_bank, owner) == owners


def test_every_right_to_the_procedure_outlasts_it(bsudoku, server_bank, released, account):
    user = account("keeper")
    released(server_bank).query(f"GRANT EXECUTE, ALTER ROUTINE ON PROCEDURE take_puzzles TO {user} "
                                "WITH GRANT OPTION")
    before = rights(server_bank, user)
    bsudoku("migrate")
    assert before < rights(server_bank, user)


@pytest.mark.parametrize("sees_accounts", [True, False])
def test_an_owner_is_told_what_it_cannot_grant(bsudoku, server_bank, granted, account,
                                               sees_accounts):
    owner = account("owner", "ALL")
    script = (DATA / "banks/1.0.0/mysql.sql").read_text()
    server_bank.load(re.sub("CREATE (?=PROCEDURE|SQL SEC)", f"CREATE DEFINER = {owner} ", script))
    site = granted(OLD_GRANTS)["site"]
    if sees_accounts:
        server_bank.query(f"GRANT SELECT ON mysql.* TO {owner}")
    report = bsudoku("migrate", *as_user(owner, server_bank)).stderr
    assert ("grants.sql" in report) != sees_accounts
    assert ("lost that right" in report) == (server_bank.kind == "mysql" and not sees_accounts)
    server_bank.load("".join(re.findall("GRANT .*;", report.replace("bsudoku_site", site))))
    with server_bank.connect(site) as connection:
        assert connection.cursor().execute(TAKE) == 1
        with pytest.raises(pymysql.Error, match="there is no tier"):
            connection.query("CALL take_tier('gentle', 1, NULL, FALSE)")
    assert ("ledger" in bsudoku("take", *as_user(site, server_bank)).stderr) != sees_accounts


def test_an_old_procedure_is_never_left_on_a_new_schema(bsudoku, server_bank, released, account):
    owner = account("owner", "SELECT, INSERT, CREATE, DROP, ALTER, INDEX, CREATE VIEW, EXECUTE")
    released(server_bank).query("DROP VIEW stock")
    report = bsudoku("migrate", *as_user(owner, server_bank), status=3).stderr
    assert "cannot replace procedure take_puzzles" in report and version(server_bank) == 1
    assert report.count("grants.sql") == 1
    bsudoku("take")
    bsudoku("migrate")
    server_bank.query(TAKE)
    assert server_bank.query("SELECT taker FROM takes") == [("sql",)]


@pytest.mark.parametrize("own, name", [
    ("CREATE TABLE series (name TEXT, episodes INT)", "table 'series'"),
    ("ALTER TABLE puzzles ADD tier TEXT", "column 'puzzles.tier'"),
    ("CREATE INDEX by_tier ON puzzles (clues)", "index 'puzzles.by_tier'")])
def test_an_owners_names_stop_the_upgrade_but_not_the_jobs(bsudoku, every_bank, released, own,
                                                           name):
    released(every_bank).query(own)
    assert f"its own {name}" in bsudoku("migrate", status=3).stderr
    assert (name in bsudoku("take").stderr) == (every_bank.kind == "sqlite")
    bsudoku("fill", "--count", 1)
    assert version(every_bank) == 1


def test_an_unfinished_restore_is_repaired_and_then_upgraded(bsudoku, every_bank, released):
    released(every_bank).load("DROP VIEW stock; CREATE TABLE stock (size INT);")
    assert "from schema version 1 to 2" in bsudoku("migrate").stderr
    assert every_bank.value("SELECT SUM(total) FROM stock") == 4


def test_a_column_that_its_owner_widened_is_not_narrowed(bsudoku, server_bank, released):
    released(server_bank).query("ALTER TABLE puzzles MODIFY size VARCHAR(64)")
    bsudoku("migrate")
    assert [server_bank.query(f"SHOW COLUMNS FROM {table} LIKE 'size'")[0][1]
            for table in ("puzzles", "daily_puzzles")] == ["varchar(64)", "varchar(32)"]


def test_an_upgrade_may_stop_after_any_statement(bsudoku, server_bank, released, granted):
    """The program meets each state that a kill could leave, short of replacing a procedure."""
    released(server_bank)
    site = granted(OLD_GRANTS)["site"]
    tables = (SOURCE / "sql/mysql/002-tiers.sql").read_text().split("DELIMITER")[0]
    for statement in re.sub("--.*", "", tables).split(";")[:-1]:
        server_bank.query(statement)
        assert "migrate" not in bsudoku("take", *as_user(site, server_bank)).stderr
    bsudoku("migrate")
    # As MySQL is left by a kill between the DROP and the CREATE.
    server_bank.load("DROP PROCEDURE take_puzzles; DELETE FROM schema_migrations WHERE version = 2")
    bsudoku("migrate")
    bsudoku("check")
    with server_bank.connect(site) as connection:
        assert connection.cursor().execute(TAKE) == 1


def test_takers_carry_on_and_no_row_is_rewritten(bsudoku, every_bank, released):
    bank = released(every_bank)
    rows = f"SELECT {OLD_COLUMNS} FROM puzzles WHERE size = '6x6'"
    # A table that is rebuilt gets another id.
    place = ("SELECT rootpage FROM sqlite_schema WHERE name = 'puzzles'" if bank.kind == "sqlite"
             else f"SELECT table_id FROM information_schema.innodb_"
                  f"{'sys_' * (bank.kind == 'mariadb')}tables WHERE name = '{bank.name}/puzzles'")

    def lasting():
        stamps = dict.fromkeys(["last_shown", "times_shown", "takes"])
        exported = [row | stamps for row in bsudoku.json("export")]
        return exported, bank.query(rows), bank.value(place)

    before, migrated = lasting(), threading.Event()

    def take(_):
        count = 0
        while not migrated.is_set() or count < 2:
            count += len(bsudoku("take").stdout.split())
        return count

    with ThreadPoolExecutor(3) as pool:
        counts = pool.map(take, range(3))
        try:
            bsudoku("migrate")
        finally:
            migrated.set()
        assert sum(counts) + 1 == bank.value("SELECT SUM(times_shown) FROM puzzles")
    assert lasting() == before and version(bank) == 2


def test_migrate_gives_way_to_a_long_transaction(bsudoku, server_bank, released):
    released(server_bank)
    waiting = ("SELECT 1 FROM information_schema.processlist "
               "WHERE db = DATABASE() AND state LIKE '%metadata lock'")
    with server_bank.connect() as backup:
        backup.begin()
        backup.query("SELECT * FROM puzzles")
        with bsudoku.start("migrate", "--database", f"{server_bank.url}&timeout=4") as migrate:
            eventually(lambda: migrate.poll() is not None or server_bank.query(waiting))
            bsudoku("take")
            assert migrate.wait() == 3 and "a long transaction" in migrate.stderr.read()
    bsudoku("migrate")


def test_an_index_may_take_longer_than_the_timeout(bsudoku, server_bank, released):
    delayed = []

    def delay_the_index(statement):
        if "ADD KEY" in statement:
            delayed.append(statement)
            time.sleep(3.5)
        return PASS

    with Proxy(released(server_bank).value("SELECT @@port"), delay_the_index) as proxy:
        bsudoku("migrate", "--database", f"{server_bank.tcp_url(proxy.port)}?timeout=3")
    assert len(delayed) == 1 and version(server_bank) == 2


def test_a_running_daemon_follows_the_upgrade(bsudoku, server_bank, released, granted):
    released(server_bank)
    (bsudoku.home / "plan.conf").write_text(
        f'schedule = "12:00"; threads = 1; stock = ({{ size = "6x6"; add = {ENDLESS}; }});')
    fill = as_user(granted(OLD_GRANTS)["fill"], server_bank)
    with bsudoku.start("daemon", "--quiet", "--config", "plan.conf", *fill) as daemon:
        try:
            eventually(lambda: server_bank.value("SELECT COUNT(*) FROM puzzles") > 4)
            bsudoku("migrate")
            eventually(lambda: server_bank.value("SELECT COUNT(hardest) FROM puzzles"))
        finally:
            daemon.terminate()
    assert server_bank.query("SELECT outcome, added FROM runs ORDER BY id DESC LIMIT 1") == \
        [("stopped", server_bank.value("SELECT COUNT(*) FROM puzzles") - 4)]


@pytest.mark.skipif("serve" not in commands(), reason="built without the site")
def test_a_running_site_follows_the_upgrade(bsudoku, every_bank, released):
    bank = released(every_bank)
    with Site(bsudoku, bank.url) as site:
        site.get("/puzzle/1")
        bsudoku("migrate")
        assert site.take()[0]["id"] == 2
    assert bank.query("SELECT puzzle_id FROM takes") == [(2,)]
