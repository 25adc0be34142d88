"""Moving a bank with its tiers, series, bookings, withdrawals and ledger."""

import json
from concurrent.futures import ThreadPoolExecutor
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from support.banks import OLD_GRANTS, SqliteBank, as_user, load_release
from support.filling import count

# Where it is about noon, so that no test meets a midnight.
ZONE = f"Etc/GMT{datetime.now(ZoneInfo('UTC')).hour - 12:+}"
PLAN = f"""threads = 1;
tiers = ({{ name = "low"; title = "L'Écho \\"1\\""; rating = "1.0-1.5"; effort = "1-900";
           clues = "30-60"; symmetry = "rotate180"; level = "very-easy"; }},
         {{ name = "kids"; size = "6x6:3x2"; hardest = "hidden-single"; }},
         {{ name = "cages"; size = "6x6:killer"; clues = "0"; }});
stock = ({{ tier = "low"; unshown = 4; }}, {{ tier = "cages"; unshown = 2; }});
series = ({{ name = "gazette"; zone = "{ZONE}"; days_ahead = 3; week = "low"; }});"""
TABLES = [
    "SELECT id, tier, hardest, layout, last_shown, times_shown FROM puzzles ORDER BY id",
    "SELECT * FROM tiers ORDER BY place", "SELECT * FROM series ORDER BY name",
    "SELECT * FROM bookings ORDER BY puzzle_id", "SELECT * FROM withdrawals ORDER BY puzzle_id",
    "SELECT puzzle_id, taken_at, taker FROM takes ORDER BY 1, 2, 3"]
HELD = "last_shown >= '9999-01-01'"


class Desk:
    def __init__(self, bsudoku, bank):
        self.bsudoku, self.bank = bsudoku, bank

    def __call__(self, *args, **options):
        return self.bsudoku(*args, "--database", self.bank.url, **options)

    def json(self, *args, **options):
        return self.bsudoku.json(*args, "--database", self.bank.url, **options)

    def fill(self, plan):
        (self.bsudoku.home / "plan.conf").write_text(plan)
        self("fill", "--config", "plan.conf")

    def publish(self):
        """Gives the bank some of everything."""
        self.fill(PLAN)
        self("fill", "--level", "easy", "--count", 4)
        self("take", "--level", "easy", "--count", 3, "--for", "Zürich 🧩 \\ 'x'")
        self("take", "--level", "easy", "--count", 2)
        self("take", "--tier", "cages")
        days = [row["id"] for row in self.json("calendar", "--series", "gazette")]
        easy = [row["id"] for row in self.json("export", "--level", "easy")]
        killer = self.json("export", "--tier", "cages")[1]["id"]
        self.withdrawn = [days[0], days[2], easy[1], killer]
        self("withdraw", *self.withdrawn)
        self.bank.query("DELETE FROM puzzles WHERE id IN (?, ?)", easy[0], easy[3])
        self.bank.query("UPDATE puzzles SET hardest = NULL WHERE id = ?", easy[2])
        return self

    def dump(self, *options, **keys):
        return self("export", "--format", "json", *options, **keys).stdout

    def load(self, dump, status=0):
        return self("import", stdin=dump, status=status).stderr

    def tables(self):
        def plain(value):
            if isinstance(value, datetime):
                return f"{value:%Y-%m-%d %H:%M:%S.%f}"
            return str(value)
        return [[list(map(plain, row)) for row in self.bank.query(query)] for query in TABLES]


@pytest.fixture
def desk(bsudoku, every_bank):
    return Desk(bsudoku, every_bank)


@pytest.fixture
def other(bsudoku, tmp_path):
    return Desk(bsudoku, SqliteBank(tmp_path / "other.sqlite"))


def as_file(rows):
    return "".join(json.dumps(row) + "\n" for row in rows)


@pytest.mark.parametrize("outward", [True, False])
def test_a_move_loses_nothing_and_doubles_nothing(desk, other, outward):
    old, new = (desk, other)[::1 if outward else -1]
    dump = old.publish().dump()
    assert [json.loads(line)["id"] for line in dump.splitlines()] == \
        [row[0] for row in old.bank.query("SELECT id FROM puzzles ORDER BY id")]
    for _ in range(2):
        assert len(new.load(dump).splitlines()) == 1
        assert new.dump() == dump and new.tables() == old.tables()
    new("check")
    for command in ["stock", "--tiers"], ["calendar", "--series", "gazette"]:
        assert new(*command, status=None).stdout == old(*command, status=None).stdout != ""
    for side in old, new:
        side("withdraw", "--undo", *old.withdrawn)
    assert new.tables() == old.tables() and new.tables()[4] == []


def test_a_cut_export_is_noticed_and_the_whole_one_finishes_it(desk, other):
    dump = other.publish().dump()
    lines = dump.splitlines(keepends=True)
    for part in lines[0] + lines[1][:-9], "".join(lines[:-1]):
        assert ":1: the export that starts here is cut short" in desk.load(part, status=1)
        desk("check")
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(desk.load, [dump] * 3))
    assert desk.dump() == dump
    desk.bank.query("DELETE FROM puzzles")  # which leaves their bookings and takes
    desk.load(dump)
    assert desk.tables() == other.tables()


def with_ledger(desk, counts, taker):
    """Puzzles 1, 3 and 4 are left of nine. Pairs of takes share their time."""
    desk("fill", "--level", "easy", "--count", 4, "--no-rating")
    desk.bank.query("DELETE FROM puzzles WHERE id = 2")
    desk.bank.query("UPDATE sqlite_sequence SET seq = 9 WHERE name = 'puzzles'")
    for puzzle, takes in counts.items():
        desk.bank.query(
            "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < ?) "
            "INSERT INTO takes (puzzle_id, taken_at, taker) "
            "SELECT ?, datetime(1e9 + i / 2, 'unixepoch') || '.000000', ? FROM n",
            takes, puzzle, taker)
    return desk("export", "--format", "json")


def test_a_long_ledger_leaves_one_record_for_each_puzzle(desk, other):
    # 16 and 81 are as many as a grid has cells.
    export = with_ledger(other, {1: 81, 2: 1100, 3: 16, 9: 2000}, "site")
    assert [json.loads(line)["id"] for line in export.stdout.splitlines()] == [1, 3, 4]
    assert export.stderr == ""
    first, *rest = map(json.loads, export.stdout.splitlines())
    parts = [{**first, "takes": first["takes"][:41]},
             {**first, "takes": first["takes"][41:], "continued": True}]
    for rows in parts[:1], parts + rest, parts + rest:
        desk.load(as_file(rows))
    assert desk.dump() == export.stdout and desk.tables() == other.tables()


def test_takes_that_no_line_can_hold_move_in_repeats(bsudoku, sqlite_bank, other):
    desk = Desk(bsudoku, sqlite_bank)
    export = with_ledger(other, {2: 10, 3: 26600, 9: 26600}, "x" * 64)
    lines = export.stdout.splitlines()
    assert [(row["id"], "continued" in row) for row in map(json.loads, lines)] == \
        [(1, False), (3, False), (3, True), (4, False), (4, True)]
    assert "records are repeated" in export.stderr
    assert "3 added, 0 duplicates" in desk.load(export.stdout)
    assert desk.bank.query("SELECT puzzle_id, COUNT(*) FROM takes GROUP BY 1 ORDER BY 1") == \
        [(2, 10), (3, 26600), (9, 26600)]


def test_beside_takers_each_record_agrees_with_its_takes(desk):
    desk("fill", "--level", "very-easy", "--count", 2100, "--no-rating")
    desk("take", "--count", 100)
    with desk.bsudoku.start("export", "--format", "json", "--database", desk.bank.url) as export:
        rows = [json.loads(export.stdout.readline())]
        desk("take", "--count", 2100)
        desk("withdraw", desk.bank.value("SELECT MAX(id) FROM puzzles"))
        rows += map(json.loads, export.stdout)
    assert export.returncode == 0 and "withdrawal" in rows[-1]
    assert [len(row.get("takes", [])) for row in rows] == [row["times_shown"] for row in rows]
    assert rows[200]["times_shown"] == 0 and rows[-1]["times_shown"] == 1


def test_an_export_of_a_kind_has_holds_and_takes_but_no_definitions(bsudoku, sqlite_bank, other):
    desk = Desk(bsudoku, sqlite_bank).publish()
    other.load(desk.dump("--tier", "low"))
    assert other.tables()[1:4] == [[], [], desk.tables()[3]]
    assert other.bank.value("SELECT COUNT(*) FROM takes") == count(other.bank, HELD) == 5
    other("check")


def test_other_formats_leave_held_puzzles_out_and_say_so(other):
    other.publish()
    for form in "line", "grid", "csv", "sql":
        result = other("export", "--format", form, status=1)
        assert "7 booked or withdrawn puzzles are left out" in result.stderr
        found = result.stdout.count(",x'") if form == "sql" else \
            len(other.bsudoku.json("convert", stdin=result.stdout))
        assert found == count(other.bank) - 7 and "9999-" not in result.stdout
    assert "5 booked or withdrawn" in other("export", "--tier", "low").stderr
    other.bank.query("DELETE FROM puzzles WHERE tier = 'low' AND last_shown < '9999-12-31'")
    assert "4 booked or withdrawn" in other("export").stderr
    other.bank.query("DELETE FROM puzzles")
    assert "cannot record tiers" in other("export", "--format", "json", status=1).stderr


def test_csv_has_a_tier_column_only_for_a_caller_who_names_a_tier(bsudoku, sqlite_bank, other):
    other.fill(PLAN)

    def ends(*command):
        header, row = other(*command, "--format", "csv").stdout.splitlines()[:2]
        assert header.count(",") == row.count(",")
        return header.partition("times_shown")[2], row.rpartition(",")[2]

    for command in "export", "take":
        assert ends(command, "--tier", "low") == (",tier", "low")
        assert ends(command, "--tier", "cages") == (",layout,tier", "cages")
        assert ends(command, "--level", "very-easy")[0] == ""
    assert ends("calendar", "--series", "gazette")[0] == ",tier,date"
    killers = other("export", "--tier", "cages", "--format", "csv").stdout
    assert "2 added" in Desk(bsudoku, sqlite_bank).load(killers)


def test_a_bank_keeps_its_own_and_says_what_it_does_not_take(desk, other):
    rows = other.publish().json("export")
    booked = [row for row in rows if "booking" in row and "withdrawal" not in row]
    withdrawn = next(row for row in rows if row["id"] == other.withdrawn[2])
    orphan = next(row for row in rows if "takes_of_deleted" in row)["takes_of_deleted"][0]
    stranger = other.bsudoku.json("generate", "--size", 4)[0]
    desk.load(as_file([{**stranger, "id": orphan["puzzle_id"]},
                       {"puzzle": withdrawn["puzzle"], "size": "9x9", "id": 1000}]))
    desk.fill(f"""tiers = ({{ name = "own"; size = "6x6"; }}); stock = ();
                  series = ({{ name = "gazette"; zone = "{ZONE}"; days_ahead = 1; week = "own"; }});
               """)
    before = desk.tables()
    rows[0]["series"].append({**rows[0]["series"][0], "name": "herald"})
    errors = desk.load(as_file(rows), status=1)
    tomorrow = date.fromisoformat(rows[0]["booking"]["date"]) + timedelta(1)
    for part in ["keeps its own tiers", "keeps its own series gazette",
                 "series herald keeps its days but books no more",
                 f"it is booked for gazette on {tomorrow}, which has puzzle",
                 "it is withdrawn, but the bank has it already as puzzle 1000, which is not",
                 "of the ledger's rows are left out"]:
        assert part in errors
    after = desk.tables()
    assert after[1] == before[1] and after[2][0] == before[2][0]
    assert len(after[3]) == len(before[3]) + len(booked) - 1
    assert desk.bank.value("SELECT COUNT(*) FROM takes JOIN puzzles ON puzzles.id = puzzle_id") == \
        desk.bank.value("SELECT SUM(times_shown) FROM puzzles")
    desk("check")


def test_a_held_record_that_is_not_whole_is_rejected(bsudoku, other):
    rows = other.publish().json("export")
    first, row = rows[0], next(row for row in rows[1:] if "booking" in row)
    for bad, cause in [
            ({**row, "id": None}, "so it needs an id"),
            ({**row, "booking": None}, "marks it as booked, but it has no booking"),
            ({**row, "last_shown": "9999-12-31"}, "but it has no withdrawal"),
            ({**row, "booking": {**row["booking"], "date": "2030-02-30"}}, ":1: booking: "),
            ({**row, "booking": "gazette"}, "not as export writes them"),
            ({**row, "withdrawal": {"last_shown": None}}, "withdrawal: withdrawn_at: "),
            ({**row, "takes": [{**row["takes"][0], "taker": "x" * 65}]}, "takes: taker: "),
            ({**row, "takes_of_deleted": row["takes"]}, "takes_of_deleted: puzzle_id: "),
            ({**first, "tiers": first["tiers"] * 2}, "tiers: low is listed twice"),
            ({**first, "series": [{**first["series"][0], "week": []}]}, "series: week: ")]:
        errors = bsudoku("import", stdin=json.dumps(bad), status=1).stderr
        assert cause in errors and "0 added, 0 duplicates skipped, 1 rejected" in errors
    foreign = {"id": 1, "size": "9x9", "puzzle": row["puzzle"], "takes": 3, "series": [{"no": 1}]}
    assert "1 added" in bsudoku("import", stdin=json.dumps(foreign)).stderr


def test_an_older_schema_or_older_rights_refuse_history(bsudoku, server_bank, other, granted):
    dump = other.publish().dump()
    parts = [dump, other.dump("--tier", "low"), other.dump("--level", "easy")]
    load_release(server_bank)
    server_bank.query("DELETE FROM puzzles")
    desk = Desk(bsudoku, server_bank)
    for part in parts:
        assert "run 'bsudoku migrate'" in desk.load(part, status=3)
    desk("migrate")
    users = granted(OLD_GRANTS)

    def run(role, *args, **options):
        return bsudoku(*args, *as_user(users[role], server_bank), **options).stderr

    for part in parts:
        assert "GRANT" in run("fill", "import", stdin=part, status=3)
    assert count(server_bank) == 0
    desk.load(dump)
    errors = run("reader", "export", "--format", "json", status=1)
    assert "GRANT" in errors and "7 booked or withdrawn puzzles are left out" in errors


def test_check_compares_marks_with_bookings_and_withdrawals(desk):
    desk.publish()
    booked = [row["id"] for row in desk.json("export")
              if "booking" in row and "withdrawal" not in row]
    begun, _, shown, unshown = desk.withdrawn
    faults = [
        (booked[0], "UPDATE puzzles SET last_shown = NULL WHERE id = ?", "it is booked, but"),
        (booked[1], "DELETE FROM bookings WHERE puzzle_id = ?", "marks it as booked"),
        (begun, "DELETE FROM bookings WHERE puzzle_id = ?", "does not agree with its booking"),
        (shown, "UPDATE puzzles SET last_shown = NULL WHERE id = ?", "it is withdrawn, but"),
        (unshown, "DELETE FROM withdrawals WHERE puzzle_id = ?", "marks it as withdrawn")]
    for number, statement, _ in faults:
        desk.bank.query(statement, number)
    lines = desk("check", status=1).stdout.splitlines()
    assert len(lines) == len(faults)
    for line, (number, _, fault) in zip(lines, sorted(faults)):
        assert line.startswith(f"puzzle {number}: ") and fault in line
