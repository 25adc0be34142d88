"""Banks whose schema is damaged, restored, shared or short of rights."""

import json
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from support.banks import ServerBank, as_user, load_release
from support.program import BINARY, DATA, SOURCE, cannot_run
from support.servers import MySQL

TAKE = "CALL take_puzzles('9x9', NULL, NULL, 1)"


@pytest.fixture
def stocked(bsudoku):
    """Puts three puzzles in a bank, and makes it the one that commands use."""
    def stock(bank):
        bsudoku.env["BSUDOKU_DATABASE"] = bank.url
        bsudoku("import", "--no-rating", DATA / "formats" / "lines-dots.txt")
        return bank
    return stock


def takes(bank, user):
    with bank.connect(user) as connection:
        return connection.cursor().execute(TAKE) == 1


def assert_found_and_repaired(bsudoku, faults, *options, status=1):
    listed = bsudoku("check", *options, status=status).stdout.splitlines()
    assert len(listed) == len(faults), listed
    for line, fault in zip(listed, faults):
        assert re.match(fault, line)
    report = bsudoku("migrate", *options).stderr
    assert "up to date" not in report
    assert bsudoku("check", "--quiet", *options).stderr == ""
    assert "up to date" in bsudoku("migrate", *options).stderr
    return report


def test_missing_objects(bsudoku, every_bank, stocked):
    bank = stocked(every_bank)
    before = bsudoku("export", "--format", "json").stdout
    on = "" if bank.kind == "sqlite" else " ON puzzles"
    bank.load(f"""DROP INDEX by_kind{on}; DROP INDEX by_grade{on};
        CREATE INDEX by_grade ON puzzles (size); CREATE INDEX mine ON puzzles (clues);
        DROP VIEW stock;""")
    assert_found_and_repaired(bsudoku, [
        "index puzzles.by_kind is missing", r"index puzzles.by_grade is '\(size\)', not",
        "view stock is missing",
        *[f"procedure {name} cannot be called: .*by_kind"
          for name in ("take_internal", "take_puzzles") if bank.kind != "sqlite"]])
    assert bsudoku("export", "--format", "json").stdout == before
    assert bank.value("SELECT SUM(total) FROM stock") == 3
    bank.query(f"DROP INDEX mine{on}")
    bsudoku("fill", "--count", 1)
    bsudoku("take", "--clues", "17-60")


def test_lost_data_is_a_failure_until_it_is_accepted(bsudoku, every_bank, stocked):
    stocked(every_bank).load("DROP TABLE daily_puzzles; ALTER TABLE puzzles DROP times_shown;")
    for _ in range(2):
        report = bsudoku("migrate", status=3).stderr
        assert report.count("--accept-loss") == 2 and "added" not in report
    assert "table daily_puzzles is missing" in bsudoku("check", status=3).stdout
    assert bsudoku("migrate", "--accept-loss").stderr.count("without the data that it had") == 2
    bsudoku("check")


def test_wider_and_added_columns_are_no_fault(bsudoku, every_bank, stocked):
    bank = stocked(every_bank)
    bank.load("ALTER TABLE puzzles ADD note TEXT; CREATE INDEX mine ON puzzles (clues, id);")
    if bank.kind != "sqlite":
        bank.load("""ALTER TABLE runs MODIFY host VARCHAR(500) DEFAULT 'here', MODIFY plan LONGTEXT;
            ALTER TABLE puzzles MODIFY rating DECIMAL(6,1), MODIFY effort BIGINT,
              MODIFY puzzle TEXT NOT NULL,
              MODIFY level ENUM('very-easy', 'easy', 'medium', 'hard', 'difficult', 'my own');""")
    assert "up to date" in bsudoku("migrate").stderr
    bsudoku("fill", "--count", 1)
    assert "4 checked, 0 bad" in bsudoku("check").stderr


def test_no_repair_rounds_a_value(bsudoku, server_bank, stocked):
    stocked(server_bank).load("""ALTER TABLE puzzles MODIFY rating DECIMAL(5,3);
        UPDATE puzzles SET rating = 1.234; ALTER TABLE daily_puzzles MODIFY day DATETIME NOT NULL;
        INSERT INTO daily_puzzles VALUES ('9x9', 'easy', '2030-01-31 02:30:00', 1);""")
    report = bsudoku("migrate", "--accept-loss", status=3).stderr
    assert server_bank.query("SELECT DISTINCT CONCAT(rating), CONCAT(day) FROM puzzles, "
                             "daily_puzzles") == [("1.234", "2030-01-31 02:30:00")]
    server_bank.load(";".join(re.findall("run: (.*)", report)))
    assert "up to date" in bsudoku("migrate").stderr


def test_changes_that_keep_the_names(bsudoku, server_bank, stocked):
    unused = "INVISIBLE" if server_bank.kind == "mysql" else "IGNORED"
    stocked(server_bank).load(f"""ALTER TABLE puzzles ALTER INDEX by_grade {unused};
        ALTER TABLE puzzles DROP KEY by_fingerprint, ADD UNIQUE by_fingerprint (fingerprint(2));
        ALTER TABLE runs ALTER outcome DROP DEFAULT, MODIFY host VARCHAR(9) NOT NULL,
          MODIFY ended_at DATETIME(6) NOT NULL;""")
    assert_found_and_repaired(bsudoku, [
        "index puzzles.by_fingerprint is", "index puzzles.by_grade is .* ignored",
        "column runs.ended_at is", "column runs.outcome is", "column runs.host is"])
    bsudoku("fill", "--count", 1)
    bsudoku("take", "--clues", "17-60")


def test_a_repair_that_fails_drops_nothing(bsudoku, server_bank, stocked, account):
    owner, site = account("owner", "ALL"), account("site")
    stocked(server_bank).load(f"""GRANT EXECUTE ON PROCEDURE take_puzzles TO {site};
        ALTER TABLE puzzles RENAME COLUMN last_shown TO seen;""")
    bsudoku("migrate", *as_user(owner, server_bank), status=3)
    server_bank.query("ALTER TABLE puzzles RENAME COLUMN seen TO last_shown")
    assert server_bank.value("SELECT SUM(total) FROM stock") == 3 and takes(server_bank, site)


def test_changed_tables_on_a_server(bsudoku, server_bank, stocked):
    stocked(server_bank).load("""ALTER TABLE daily_puzzles ENGINE=MyISAM;
        ALTER TABLE puzzles MODIFY id BIGINT NOT NULL, DROP PRIMARY KEY, DROP KEY by_fingerprint,
          MODIFY last_shown DATETIME, DROP COLUMN grade_key;""")
    assert_found_and_repaired(bsudoku, [
        "column puzzles.id is", r"column puzzles.last_shown is 'datetime', not 'datetime\(6\)'",
        "column puzzles.grade_key is missing", "index puzzles.PRIMARY is missing",
        "index puzzles.by_fingerprint is missing", "index puzzles.by_grade is",
        "table daily_puzzles is in an engine without transactions"], status=3)
    bsudoku("fill", "--count", 1)


@pytest.mark.parametrize("placeholder", [
    "VIEW stock AS SELECT NULL AS size, NULL AS level, NULL AS symmetry, NULL AS total, "
    "NULL AS unshown",
    "TABLE stock (size INT, level INT, symmetry INT, total INT, unshown INT)"])
def test_a_placeholder_for_the_view(bsudoku, every_bank, stocked, placeholder):
    stocked(every_bank).load(f"DROP VIEW stock; CREATE {placeholder};")
    assert sum(row["total"] for row in bsudoku.json("stock")) == 3
    assert_found_and_repaired(bsudoku, ["view stock "])
    assert every_bank.value("SELECT SUM(total) FROM stock") == 3


def test_what_cannot_be_repaired_fails_and_is_kept(bsudoku, every_bank, stocked):
    stocked(every_bank).load("""DROP VIEW stock; CREATE TABLE stock (item TEXT);
        INSERT INTO stock VALUES ('pencils'); ALTER TABLE runs DROP COLUMN host;""")
    report = bsudoku("migrate", status=3).stderr
    assert "holds rows" in report and "runs.host is missing" in report
    assert "up to date" not in report and every_bank.value("SELECT item FROM stock") == "pencils"
    every_bank.query("DROP TABLE puzzles")
    assert "no table 'puzzles'" in bsudoku("migrate", status=3).stderr


@pytest.mark.parametrize("damage, fault", [
    ("DROP USER {maker}", "cannot be called: .*1449"),
    ("REVOKE ALL PRIVILEGES, GRANT OPTION FROM {maker}", "cannot be called: .*1370"),
    ("REVOKE SELECT ON {name}.* FROM {maker}", "cannot be called: .*114[23]")])
def test_an_unusable_procedure_is_replaced_and_keeps_its_callers(bsudoku, server_bank, stocked,
                                                                 account, damage, fault):
    maker, site = account("maker", "ALL"), account("site")
    bsudoku("migrate", *as_user(maker, server_bank))
    stocked(server_bank).query(f"GRANT EXECUTE ON PROCEDURE take_puzzles TO {site}")
    server_bank.query(damage.format(maker=maker, name=server_bank.name))
    faults = [f"procedure {name} {fault}" for name in ("take_tier", "take_puzzles")]
    assert "GRANT" not in assert_found_and_repaired(bsudoku, faults)
    assert server_bank.value("SELECT SUM(times_shown) FROM puzzles") == 0
    assert takes(server_bank, site)


def test_an_owner_repairs_the_procedure_and_is_told_of_lost_grants(bsudoku, server_bank, stocked,
                                                                   account):
    owner, site = account("owner", "ALL"), account("site")
    options = as_user(owner, server_bank)
    stocked(server_bank).query("DROP PROCEDURE take_puzzles")
    grant = "GRANT EXECUTE ON PROCEDURE take_puzzles TO "
    assert grant in assert_found_and_repaired(bsudoku, ["procedure take_puzzles is missing"],
                                              *options)
    server_bank.load(f"""DROP PROCEDURE take_puzzles;
        CREATE DEFINER = {owner} PROCEDURE take_puzzles() DELETE FROM puzzles; {grant}{site};""")
    report = assert_found_and_repaired(bsudoku, ["procedure take_puzzles differs"], *options)
    assert grant in report if server_bank.kind == "mysql" else takes(server_bank, site)
    assert takes(server_bank, owner)


def test_the_reader_checks_what_it_can_see(bsudoku, server_bank, stocked, account, granted):
    stocked(server_bank)
    reader = granted()["reader"]
    monitor = account("monitor")
    server_bank.query(f"GRANT SELECT ON *.* TO {monitor}")  # sees the procedure, but cannot call it
    for user in reader, monitor:
        assert "take_puzzles is not checked" in bsudoku("check", *as_user(user, server_bank)).stderr
    server_bank.load("""DROP INDEX by_lease ON runs; DROP TABLE quotas; CREATE OR REPLACE VIEW stock
        AS SELECT 1 AS size, 1 AS level, 1 AS symmetry, 1 AS total, 1 AS unshown;""")
    assert bsudoku("check", *as_user(reader, server_bank), status=1).stdout.splitlines() == [
        "view stock is a placeholder from an unfinished restore", "index runs.by_lease is missing",
        "table quotas is missing"]
    assert "denied" in bsudoku("migrate", *as_user(reader, server_bank), status=3).stderr
    bsudoku("migrate", "--accept-loss")
    bsudoku("check", *as_user(reader, server_bank))


@pytest.mark.parametrize("more", ["", ", EXECUTE"])
def test_without_create_routine(bsudoku, server_bank, account, more):
    owner = account("owner", "SELECT, INSERT, UPDATE, DELETE, CREATE, DROP, ALTER, INDEX, "
                             "CREATE VIEW" + more)
    options = as_user(owner, server_bank)
    for command in ["fill", "--count", 2], ["migrate"], ["check"]:
        report = bsudoku(*command, *options).stderr
        assert "only the procedures are missing" in report and "up to date" not in report
    bsudoku("take", *options)
    server_bank.query(f"GRANT CREATE ROUTINE ON {server_bank.name}.* TO {owner}")
    assert "added procedure take_puzzles" in bsudoku("migrate", *options).stderr
    assert takes(server_bank, owner)


def client_programs(bank):
    if bank.kind == "mysql":
        folder = Path(MySQL.program()).parent
        programs = folder / "mysqldump", folder / "mysql"
    else:
        programs = "mariadb-dump", "mariadb"
    if not all(map(shutil.which, programs)):
        cannot_run(f"install {programs[0]} and {programs[1]}")
    return programs


@pytest.mark.parametrize("with_definers", [False, True])
def test_the_documented_restore_as_another_user(bsudoku, server_bank, stocked, account, request,
                                                with_definers):
    dump, client = client_programs(server_bank)
    stocked(server_bank).query("DELETE FROM puzzles WHERE id = 3")
    bsudoku("take")
    copy = ServerBank(server_bank.kind, server_bank.socket)
    request.addfinalizer(copy.drop)
    owner = account("owner", "ALL", copy)
    dumper = "root" if with_definers else account("dumper", "ALL")

    section = (SOURCE / "docs/operations.md").read_text().split("## Back up")[1]
    script = "".join(re.findall(r"(?s)```sh\n(.*?)```", section)[:2])
    script = re.sub(r"(?m)^.*(CREATE DATABASE|grants.sql).*\n", "", script)  # root's part
    script = re.sub(r"\bsudoku\b", server_bank.name, script).replace("restored", copy.name)
    script = script.replace(f"mysql://root@localhost/{copy.name}",
                            f"'mysql://{owner}@localhost/{copy.name}?socket={copy.socket}'")
    login = f"--no-defaults -S {copy.socket} -u"
    gtids = " --set-gtid-purged=OFF" * (copy.kind == "mysql")
    script = re.sub(r"(?m)^mariadb ", f"{client} {login}{owner} ", script)
    script = re.sub(r"(?m)^mariadb-dump ", f"{dump} {login}{dumper}{gtids} ", script)
    script = re.sub(r"(?m)^bsudoku ", f"{BINARY} ", script)
    if with_definers:
        script = re.sub(r"--ignore-table=\S+", "--routines", script)
    result = subprocess.run(["sh", "-c" if with_definers else "-ec", script], env=bsudoku.env,
                            cwd=bsudoku.home, capture_output=True, text=True)
    assert result.returncode == 0 and "2 checked, 0 bad" in result.stderr, result.stderr
    assert ("ERROR 1227" in result.stderr) == with_definers, result.stderr
    restored = bsudoku.json("export", *as_user(owner, copy))
    assert restored == bsudoku.json("export") and restored[-1]["last_id"] >= 3
    assert copy.value("SELECT SUM(unshown) FROM stock") == 1 and takes(copy, owner)


def test_the_backup_before_an_upgrade_needs_no_repair(bsudoku, server_bank, request):
    dump, client = client_programs(server_bank)
    load_release(server_bank)
    copy = ServerBank(server_bank.kind, server_bank.socket)
    request.addfinalizer(copy.drop)
    section = (SOURCE / "docs/operations.md").read_text().split("## Upgrade")[1]
    options = re.search(r"mariadb-dump (.*) sudoku >", section)[1].split()
    options += ["--set-gtid-purged=OFF"] * (copy.kind == "mysql")
    login = "--no-defaults", "-S", copy.socket, "-uroot"
    subprocess.run([client, *login, copy.name], check=True,
                   input=subprocess.check_output([dump, *login, *options, server_bank.name]))
    assert "at schema version 1" in bsudoku("check", "--database", copy.url).stderr


@pytest.mark.parametrize("columns, rows", [
    ("version VARCHAR(255) NOT NULL PRIMARY KEY", ["'1'", "'20300131023000'"]),  # Rails
    ("version BIGINT NOT NULL PRIMARY KEY, dirty BOOLEAN NOT NULL", ["1, 0", "7, 0"]),
    ("version INTEGER PRIMARY KEY, applied_at TEXT NOT NULL", ["1, 'then'", "7, 'then'"])])
def test_another_programs_versions_are_refused_untouched(bsudoku, every_bank, columns, rows):
    bank = every_bank
    bank.query(f"CREATE TABLE schema_migrations ({columns})")
    for count, row in enumerate([None, *rows]):
        if row:
            bank.query(f"INSERT INTO schema_migrations VALUES ({row})")
        image = bank.path.read_bytes() if bank.kind == "sqlite" else None
        for command in ["migrate"], ["fill", "--count", 1], ["stock"]:
            message = bsudoku(*command, "--database", bank.url, status=3).stderr
            assert "a table 'schema_migrations'" in message
        assert bank.value("SELECT COUNT(*) FROM schema_migrations") == count
        assert bank.path.read_bytes() == image if image else len(bank.query("SHOW TABLES")) == 1


def test_another_programs_procedure_is_left_alone(bsudoku, server_bank):
    server_bank.query("CREATE PROCEDURE take_puzzles() SELECT 7")
    message = bsudoku("migrate", "--database", server_bank.url, status=3).stderr
    assert "procedure 'take_puzzles' that bsudoku did not make" in message
    assert server_bank.value("CALL take_puzzles()") == 7 and not server_bank.query("SHOW TABLES")


def test_no_value_crashes_a_command(bsudoku, bank, stocked):
    """Tables of nullable text hold a sound row, and copies of it with one odd value each."""
    stocked(bank)
    row = bsudoku.json("export")[0]
    columns = list(dict.fromkeys([*row, "fingerprint", "run_id", "grade_key", "tier", "hardest",
                                  "layout"]))
    typed = {"id": "BIGINT", "fingerprint": "BLOB"}
    bank.load(f"""DROP VIEW stock; CREATE TABLE kept AS SELECT * FROM puzzles WHERE id = 1;
        DROP TABLE puzzles; DROP TABLE daily_puzzles;
        CREATE TABLE puzzles ({', '.join(f"{c} {typed.get(c, 'VARCHAR(99)')}" for c in columns)});
        CREATE INDEX by_kind ON puzzles (size); CREATE INDEX by_grade ON puzzles (size);
        CREATE TABLE daily_puzzles (size TEXT, level TEXT, day TEXT, puzzle_id TEXT);
        {"ALTER TABLE puzzles ADD PRIMARY KEY (id);" * (bank.kind != "sqlite")}""")
    changes = [{column: value} for column in columns[1:]
               for value in ("NULL", "''", "'x'", "-1", 2**63 - 1)]
    bank.load("".join(
        f"INSERT INTO puzzles SELECT {number}, "
        f"{', '.join(str(change.get(c, c)) for c in columns[1:])} FROM kept;"
        for number, change in enumerate([{}, *changes], 1)))
    assert "its size is not a known name" in bsudoku("check", status=1).stdout
    assert bsudoku.json("export", status=1)[0] == row
    assert bsudoku.json("stock")
    for values in "'9x9', 'easy', NULL, 1", "NULL, NULL, NULL, NULL":
        bank.query(f"INSERT INTO daily_puzzles VALUES ({values})")
        assert "daily_puzzles is damaged" in bsudoku("export", "--format", "json", status=3).stderr
    for command in (["show", *range(1, len(changes) + 2)], ["take", "--count", 99],
                    ["take", "--clues", "17-60"], ["export", "--format", "sql"], ["migrate"],
                    ["import"]):
        assert bsudoku(*command, stdin=json.dumps(row), status=None).returncode in (0, 1, 3)
