"""The files in sql/, and banks left by earlier releases."""

import contextlib
import re
from datetime import datetime, timedelta, timezone

import pymysql
import pytest

from support.banks import ServerBank, SqliteBank, as_user, load_release
from support.program import DATA, SOURCE


def run_query(bank, name, **values):
    """The rows of the last statement in one of the shipped files."""
    text = (SOURCE / "sql" / bank.dialect / "queries" / f"{name}.sql").read_text()
    with contextlib.closing(bank.connect()) as connection:
        cursor = connection.cursor()
        for key, value in values.items() if bank.kind != "sqlite" else []:
            cursor.execute(f"SET @{key} = %s", [value])
        for statement in re.sub(r"--.*", "", text).split(";")[:-1]:
            cursor.execute(statement, *[values] * (bank.kind == "sqlite"))
        return list(cursor.fetchall())


def days_ago(days):
    return f"{datetime.now(timezone.utc) - timedelta(days):%Y-%m-%d %H:%M:%S.%f}"


def test_queries(every_bank, fill):
    bank = every_bank
    fill(bank, 30, "--level", "easy", "--seed", 2**64 - 1)
    fill(bank, 2, "--level", "very-easy")
    ids = [row[0] for row in bank.query("SELECT id FROM puzzles WHERE level = 'easy' ORDER BY id")]
    for first, last, days in (0, 13, 2), (14, 19, 400):
        bank.query("UPDATE puzzles SET last_shown = ?, times_shown = 1 WHERE id BETWEEN ? AND ?",
                   days_ago(days), ids[first], ids[last])
    bank.query("INSERT INTO daily_puzzles VALUES ('9x9', 'easy', '2020-01-01', ?)", ids[14])

    assert run_query(bank, "unshown") == [("9x9", "very-easy", "rotate180", 2, 2),
                                          ("9x9", "easy", "rotate180", 10, 30)]
    assert [row[3:6] for row in run_query(bank, "days-left")] == [(10, 2, 5), (2, 0, None)]
    runs = run_query(bank, "recent-runs")
    assert [row[3:5] for row in runs] == [("done", 2), ("done", 30)]
    assert runs[1][2] >= 0 and int(runs[1][8]) == 2**64 - 1
    assert [row[:3] for row in run_query(bank, "look-up", id=ids[3])] == [(ids[3], "9x9", "easy")]
    assert [run_query(bank, "retire", days=days) for days in (None, 500, 365, 365)] == \
        [[(0,)], [(0,)], [(5,)], [(0,)]]
    assert bank.value("SELECT COUNT(*) FROM puzzles") == 27


def test_queries_on_the_ledger(bsudoku, every_bank, fill):
    bank = every_bank
    fill(bank, 40, "--level", "easy")
    ids = [row[0] for row in bank.query("SELECT id FROM puzzles ORDER BY id")]
    bank.query("INSERT INTO tiers (name, place, title, size) "
               "VALUES ('gentle', 1, 'Gentle', '9x9'), ('empty', 2, 'Empty', '6x6')")
    bank.query("UPDATE puzzles SET tier = 'gentle' WHERE id <= ?", ids[29])
    for number in ids[:16]:
        days, taker = (400, "site") if number < ids[2] else (2, "Le Café")
        bank.query("UPDATE puzzles SET last_shown = ?, times_shown = 1 WHERE id = ?",
                   days_ago(days), number)
        bank.query("INSERT INTO takes (puzzle_id, taken_at, taker) VALUES (?, ?, ?)",
                   number, days_ago(days), taker)
    for number, mark in (ids[2], "9999-01-01"), (ids[3], "9999-12-31"):
        bank.query("UPDATE puzzles SET last_shown = ? WHERE id = ?", f"{mark} 00:00:00.000000",
                   number)

    assert run_query(bank, "days-left") == [("9x9", None, None, 14, 2, 7, "gentle"),
                                            ("9x9", "easy", "rotate180", 24, 2, 12, None),
                                            ("6x6", None, None, 0, 0, None, "empty")]
    assert [run_query(bank, "look-up", id=number)[0][-3:] for number in ids[2:4]] == \
        [(None, 1, "booked"), (None, 1, "withdrawn")]

    def taken(since=None, before=None, taker=None):
        return [row[2] for row in run_query(bank, "taken", since=since, before=before, taker=taker)]

    assert taken() == ids[:16] and taken(before=days_ago(7)[:10]) == ids[:2]
    assert taken(since=days_ago(7)) == taken(taker="Le Café") == ids[2:16]
    assert run_query(bank, "takers", since=days_ago(7), before=None) == \
        [("Le Café", "9x9", "gentle", "easy", 14, 14)]
    assert run_query(bank, "retire", days=0) == [(14,)] and taken() == ids[:16]
    assert [run_query(bank, "prune-ledger", days=days) for days in (None, 365, 365)] == \
        [[(0,)], [(2,)], [(0,)]]
    assert taken() == ids[2:16]


def test_days_left_needs_no_migration_on_a_server(server_bank):
    load_release(server_bank)
    server_bank.query("UPDATE puzzles SET last_shown = ? WHERE id = 1", days_ago(1))
    assert [(row[0], row[3], row[5]) for row in run_query(server_bank, "days-left")] == \
        [("9x9", 2, 14), ("6x6", 1, None)]


def test_days_left_reads_no_more_of_a_larger_bank(every_bank, fill):
    bank = every_bank
    text = (SOURCE / "sql" / bank.dialect / "queries/days-left.sql").read_text()

    def work_after_adding(count):
        fill(bank, count, "--level", "easy")
        bank.query("UPDATE puzzles SET last_shown = ?, times_shown = 1", days_ago(30))
        if bank.kind != "sqlite":
            bank.query("ANALYZE TABLE puzzles")
            status = bank.load(text + "SHOW SESSION STATUS LIKE 'Handler_read%';")
            return sum(map(int, re.findall(r"Handler_read\w+\t(\d+)", status)))
        steps = []
        with contextlib.closing(bank.connect()) as connection:
            connection.set_progress_handler(lambda: steps.append(1), 10)
            connection.execute(text).fetchall()
        return len(steps)

    assert 1.5 * work_after_adding(300) > work_after_adding(3000)


def test_grants_allow_each_job_and_no_more(bsudoku, server_bank, granted, tmp_path):
    bsudoku("migrate", "--database", server_bank.url)
    accounts = granted()

    def run(role, *arguments):
        return bsudoku(*arguments, *as_user(accounts[role], server_bank))

    plan = tmp_path / "plan.conf"
    plan.write_text('stock = ({ size = "9x9"; level = "easy"; unshown = 5; });\n')
    run("fill", "fill", "--config", plan)
    run("fill", "stock", "--check", "--config", plan)
    run("site", "take", "--count", 2)
    with server_bank.connect(accounts["site"]) as site, site.cursor() as cursor:
        assert cursor.execute("CALL take_puzzles('9x9', 'easy', NULL, 2)") == 2
    assert run("reader", "stock").stdout.split()[-2:] == ["5", "1"]
    assert len(run("reader", "export").stdout.splitlines()) == 5
    run("reader", "check")

    everyone = ["DELETE FROM puzzles", "UPDATE puzzles SET id = id", "DROP TABLE runs"]
    alter = "UPDATE puzzles SET solution = ''"
    stamp = "UPDATE puzzles SET last_shown = NULL"
    insert = "INSERT INTO puzzles (size) VALUES ('9x9')"
    take = "CALL take_puzzles('9x9', 'easy', NULL, 1)"
    for role, statements in [("fill", [take]), ("site", [alter, insert]),
                             ("reader", [stamp, alter, insert, take])]:
        with server_bank.connect(accounts[role]) as connection:
            for statement in everyone + statements:
                with pytest.raises(pymysql.Error, match="denied"):
                    connection.query(statement)


def schema(bank):
    if bank.kind == "sqlite":
        return bank.query("SELECT name, sql FROM sqlite_schema ORDER BY name")
    tables = [re.sub(r" AUTO_INCREMENT=\d+", "", bank.query(f"SHOW CREATE TABLE {name}")[0][1])
              for name, in bank.query("SHOW TABLES")]
    return tables, [bank.query(f"SHOW CREATE PROCEDURE {name}")[0][2].split()
                    for name in ("take_puzzles", "take_tier", "take_internal")]


@pytest.mark.parametrize("release", sorted(path.name for path in (DATA / "banks").iterdir()))
def test_a_released_bank_migrates_to_what_a_new_one_is(bsudoku, every_bank, release, tmp_path):
    bank = every_bank
    load_release(bank, release)
    bsudoku("migrate", "--database", bank.url)
    bsudoku("check", "--database", bank.url)
    assert bsudoku.json("show", "--database", bank.url, 1)[0]["times_shown"] == 1
    taken = bsudoku.json("take", "--database", bank.url, "--count", 3)
    assert [row["id"] for row in taken] == {"1.0.0": [2, 3, 1], "1.1.0": [7, 8, 6]}[release]
    bsudoku("fill", "--database", bank.url, "--count", 1)

    with contextlib.ExitStack() as stack:
        if bank.kind == "sqlite":
            new = SqliteBank(tmp_path / "new.sqlite")
        else:
            new = ServerBank(bank.kind, bank.socket)
            stack.callback(new.drop)
        bsudoku("migrate", "--database", new.url)
        assert schema(bank) == schema(new)
