"""Series: booking them, listing them, hiding them, and withdrawing their puzzles."""

import csv
import json
import re
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from support.filling import count, finish, reported, wait_until
from support.program import SOURCE
from support.site import Site, built_with

TIERS = """tiers = ({ name = "low"; level = "very-easy"; }, { name = "mid"; level = "easy"; },
                    { name = "kids"; size = "6x6:3x2"; }, %s);"""
WEEK = ["low", "low", "low", "mid", "mid", "mid", "kids"]
BOOKINGS = "SELECT series, day, puzzle_id, booked_at FROM bookings ORDER BY series, day"
STATE = [BOOKINGS, "SELECT id, last_shown, times_shown FROM puzzles ORDER BY id",
         "SELECT puzzle_id, taken_at, taker FROM takes ORDER BY puzzle_id"]

# Where it is about noon, so that no test meets a midnight.
HOURS_WEST = datetime.now(ZoneInfo("UTC")).hour - 12
ZONE = f"Etc/GMT{HOURS_WEST:+}"
TODAY = datetime.now(ZoneInfo(ZONE)).date()


def day(offset):
    return str(TODAY + timedelta(offset))


def series(name="gazette", week="low", days_ahead=3, zone=ZONE):
    return (f'{{ name = "{name}"; zone = "{zone}"; days_ahead = {days_ahead}; '
            f"week = {json.dumps(week)}; }}")


class Desk:
    def __init__(self, bsudoku, bank):
        self.bsudoku, self.bank = bsudoku, bank

    def __call__(self, *args, **options):
        return self.bsudoku(*args, "--database", self.bank.url, **options)

    def plan(self, *entries, stock="", more="", tier=""):
        path = self.bsudoku.home / "plan.conf"
        path.write_text(f"{TIERS % tier} no_rating = true; threads = 1; stock = ({stock}); {more}\n"
                        f"series = ({', '.join(entries)});")
        return path

    def fill(self, *entries, status=0, **keys):
        return self("fill", "--config", self.plan(*entries, **keys), status=status).stderr

    def calendar(self, *options, name="gazette", status=0):
        return self.bsudoku.json("calendar", "--series", name, *options,
                                 "--database", self.bank.url, status=status)

    def ids(self, *options, **keys):
        return [row["id"] for row in self.calendar(*options, **keys)]

    def state(self):
        assert self.bank.value("SELECT COUNT(*) FROM takes") == \
            self.bank.value("SELECT SUM(times_shown) FROM puzzles")
        return [self.bank.query(query) for query in STATE]

    def let_a_day_pass(self):
        for name, when, *_ in self.bank.query(BOOKINGS):
            self.bank.query("UPDATE bookings SET day = ?, booked_at = '2020-01-01 00:00:00' "
                            "WHERE series = ? AND day = ?",
                            str(date.fromisoformat(str(when)) - timedelta(1)), name, when)


@pytest.fixture
def desk(bsudoku, every_bank):
    return Desk(bsudoku, every_bank)


@pytest.fixture
def file_desk(bsudoku, sqlite_bank):
    return Desk(bsudoku, sqlite_bank)


def test_days_are_booked_on_top_of_the_stock(desk):
    plan = desk.plan(series(week=WEEK, days_ahead=13), series("echo", days_ahead=0),
                     stock='{ tier = "low"; unshown = 5; }, { level = "easy"; unshown = 4; }')
    assert "14  days of series gazette would be" in desk("fill", "--config", plan,
                                                         "--dry-run").stdout
    messages = desk("fill", "--config", plan).stderr
    assert "series gazette: booked 14 days" in messages
    assert reported(messages) == count(desk.bank) == 15 + 9
    assert count(desk.bank, "last_shown IS NULL") == 9
    desk("stock", "--check", "--config", plan)

    before = desk.state()
    days = desk.calendar()
    assert [(row["date"], row["tier"]) for row in days] == \
        [(day(i), WEEK[(TODAY.weekday() + i) % 7]) for i in range(14)]
    assert all(row["last_shown"] < "9000" and row["times_shown"] == 1 for row in days)
    assert "nothing is needed" in desk("fill", "--config", plan).stderr
    assert desk.state() == before
    assert dict(desk.bank.query("SELECT taker, COUNT(*) FROM takes GROUP BY taker")) == \
        {"gazette": 14, "echo": 1}

    # Nobody else gets them, even when the stock has run out and their day has passed.
    desk.let_a_day_pass()
    assert len(desk("take", "--count", 50, status=1).stdout.splitlines()) == 9
    assert len(desk("take", "--tier", "low", "--count", 50, status=1).stdout.splitlines()) == 5
    shown = desk("show", days[5]["id"], "--format", "json")
    assert f"booked for gazette on {day(4)}" in shown.stderr and "9999-" not in shown.stdout


@pytest.mark.parametrize("stock, made", [
    ('{ tier = "low"; unshown = 3; }', 4),
    ('{ tier = "low"; unshown = 9; }', 4),
    ('{ level = "very-easy"; unshown = 3; }', 4),
    ('{ level = "very-easy"; unshown = 9; }, { tier = "low"; unshown = 5; }', 4),
    ('{ tier = "mid"; unshown = 9; }', 4),
    ('{ tier = "low"; unshown = 9; every_days = 7; }', 0),
    ('{ tier = "low"; unshown = 3; every_days = 7; }', 1),
])
def test_a_dry_run_counts_what_bookings_draw_from_the_stock(file_desk, stock, made):
    file_desk.fill(stock=stock)
    plan = file_desk.plan(series(), stock=stock)
    assert f" {made}  in all" in file_desk("fill", "--config", plan, "--dry-run").stdout
    assert reported(file_desk("fill", "--config", plan).stderr) == made


def test_options_override_the_plan_for_the_puzzles_of_a_series(file_desk):
    plan = file_desk.plan(series(), stock='{ tier = "mid"; unshown = 2; }')
    plan.write_text(plan.read_text().replace("no_rating = true;", ""))
    file_desk("fill", "--config", plan, "--no-rating")
    assert count(file_desk.bank, "rating IS NULL") == count(file_desk.bank) == 4 + 2


def test_hosts_book_each_day_once(start, desk):
    desk("migrate")
    plan = desk.plan(series(week=WEEK, days_ahead=40), series("echo", WEEK, 40),
                     stock='{ tier = ["low", "mid"]; unshown = 50; }')
    hosts = [start("fill", "--config", plan, "--database", desk.bank.url) for _ in range(3)]
    assert sum(reported(finish(host)) for host in hosts) == count(desk.bank)
    assert len(set(desk.ids() + desk.ids(name="echo"))) == len(desk.state()[2]) == 82
    desk("stock", "--check", "--config", plan)


def test_a_puzzle_made_for_a_day_is_booked_in_the_transaction_that_stores_it(file_desk):
    """The trigger is a taker who gets whatever a slice of the run has left never-shown."""
    file_desk("migrate")
    file_desk.bank.load("CREATE TRIGGER taker AFTER UPDATE ON run_quotas BEGIN UPDATE puzzles "
                        "SET last_shown = '2020-01-01 00:00:00' WHERE last_shown IS NULL; END")
    assert "booked 21 days" in file_desk.fill(series(week=WEEK, days_ahead=20))
    assert count(file_desk.bank) == len(file_desk.ids()) == 21


def test_a_series_that_is_slow_to_make_does_not_hold_up_the_stock(start, file_desk):
    desk = file_desk
    desk("migrate")
    plan = desk.plan(series(week="rare", days_ahead=1), series("echo"), more="time_limit = 8;",
                     tier='{ name = "rare"; size = "16"; level = "difficult"; clues = "40-50"; }',
                     stock='{ tier = "mid"; unshown = 5; }')
    run = start("fill", "--config", plan, "--database", desk.bank.url)
    wait_until(lambda: count(desk.bank, "last_shown IS NULL") == 5 or run.poll() is not None)
    run.terminate()
    messages = finish(run, status=1)
    assert "tier mid: added 5, " not in messages and "tier rare" not in messages
    assert "gazette: booked 0 days, 2 short" in messages and "with 2 days not booked" in messages
    assert reported(messages) == count(desk.bank) == 4 + 5


def test_days_left_after_the_head_start_are_booked_on_top_of_the_stock(file_desk):
    """The trigger drops every puzzle until the run has begun on the stock."""
    desk = file_desk
    desk("migrate")
    desk.bank.load("CREATE TRIGGER refuse BEFORE INSERT ON puzzles WHEN NOT EXISTS "
                   "(SELECT 1 FROM quotas WHERE name NOT LIKE '%series=%') "
                   "BEGIN SELECT RAISE(IGNORE); END")
    messages = desk.fill(series(week=WEEK, days_ahead=13), more="time_limit = 8;",
                         stock='{ tier = "low"; unshown = 5; }, { level = "easy"; unshown = 4; }')
    assert "booked 14 days" in messages and len(desk.state()[0]) == 14
    assert reported(messages) == count(desk.bank) == 14 + 9


def test_the_documented_example_runs(bsudoku):
    page = (SOURCE / "docs/series.md").read_text()
    plan, commands = re.findall(r"```\w*\n(.*?)```", page, re.S)[:2]
    (bsudoku.home / "plan.conf").write_text(plan)
    for command in commands.splitlines():
        bsudoku(*command.partition("#")[0].split()[1:])
    bsudoku.env["BSUDOKU_DATABASE"] = "sqlite:trial.sqlite"
    assert len(bsudoku.json("calendar", "--series", "gazette")) >= 35
    examples = bsudoku("calendar", "--help").stdout.partition("Examples:\n")[2].splitlines()
    assert examples and all(bsudoku(*example.split()[1:]).stdout for example in examples)


def test_withdrawing_again_books_a_day_that_was_left_open(desk):
    desk.fill(series())
    booked = desk.ids()
    for _ in range(2):
        assert f"no puzzle for {day(2)}" in desk("withdraw", booked[2], status=1).stderr
    desk.fill()
    assert "the series has ended" in desk("withdraw", booked[2], status=1).stderr
    desk("fill", "--tier", "low", "--count", 2)
    assert f"on {day(2)} instead" in desk("withdraw", booked[2]).stderr
    before = desk.state()
    assert desk("withdraw", booked[2]).stderr.count("\n") == 1
    assert desk.state() == before and len(desk.ids()) == 4


def test_dropping_a_tier_that_a_booked_series_needs_is_reported(file_desk):
    file_desk.fill(series(week="odd"), tier='{ name = "odd"; size = "4x4"; }')
    (file_desk.bsudoku.home / "other.conf").write_text(TIERS % "")
    for option in "--dry-run", "--quiet":
        messages = file_desk("fill", "--config", "other.conf", option).stderr
        assert "gazette will run out" in messages and "unknown tier 'odd'" in messages


def test_withdrawing_rebooks_a_future_day_and_undoing_reverses_it(desk):
    desk.fill(series(), stock='{ tier = "low"; unshown = 1; }')
    before, booked = desk.state(), desk.ids()
    assert f"on {day(2)} instead" in desk("withdraw", booked[2]).stderr
    after = desk.ids()
    assert after[2] not in booked and after[:2] + after[3:] == booked[:2] + booked[3:]
    assert len(desk.state()[2]) == 5

    assert f"no puzzle for {day(3)}" in desk("withdraw", booked[3], status=1).stderr
    assert "that day has begun" in desk("withdraw", booked[0]).stderr
    gaps = desk("calendar", "--series", "gazette", "--days", 4, status=1)
    assert len(gaps.stdout.splitlines()) == 2
    assert "withdrawn" in gaps.stderr and f"no puzzle for {day(3)}" in gaps.stderr
    desk("withdraw", "--undo", booked[0], booked[2], booked[3])
    assert desk.state() == before


def test_undoing_leaves_a_replacement_that_readers_have_had(file_desk):
    desk = file_desk
    desk.fill(series(), stock='{ tier = "low"; unshown = 1; }')
    first = desk.ids()[1]
    desk("withdraw", first)
    second = desk.ids()[1]
    desk.bank.query("UPDATE withdrawals SET day = ?", day(0))
    desk.let_a_day_pass()
    assert f"keeps puzzle {second}" in desk("withdraw", "--undo", first).stderr
    assert desk.ids()[0] == second and (first, None, 0) in desk.state()[1]


def test_a_changed_plan_leaves_booked_days_alone(file_desk):
    desk = file_desk
    desk.fill(series(), series("echo"))
    booked = desk.ids()
    messages = desk.fill(series(week="mid", days_ahead=5))
    assert "gazette has a new week" in messages and "echo has left the plan" in messages
    assert desk.ids()[:4] == booked
    assert [row["tier"] for row in desk.calendar()] == ["low"] * 4 + ["mid"] * 2

    # Without the key, the bank's series are kept booked, but not one that has ended.
    desk.let_a_day_pass()
    desk("fill", "--count", 1)
    assert len(desk.ids()) == 5
    (desk.bsudoku.home / "other.conf").write_text('stock = ({ size = "4x4"; unshown = 1; });')
    desk("fill", "--config", "other.conf")
    assert (len(desk.ids()), len(desk.ids(name="echo"))) == (6, 3)
    assert "echo: booked 1 day" in desk.fill(series("echo"))

    desk.bank.query("DELETE FROM puzzles WHERE id = ?", desk.ids(name="echo")[1])
    assert "echo: booked 1 day" in desk.fill(series("echo"))


def test_a_day_that_cannot_be_booked_is_a_shortfall(file_desk):
    desk = file_desk
    keys = {"tier": '{ name = "never"; size = "4x4"; level = "difficult"; }',
            "stock": '{ tier = "mid"; unshown = 2; }'}
    messages = desk.fill(series(week=["low"] * 6 + ["never"], days_ahead=6), status=1, **keys)
    assert "booked 6 days, 1 short" in messages and count(desk.bank, "last_shown IS NULL") == 2

    # The bank's series outlives a tier that it needs.
    (desk.bsudoku.home / "other.conf").write_text(TIERS % "")
    desk("fill", "--config", "other.conf", "--dry-run", status=1)
    messages = desk("fill", "--config", "other.conf", "--quiet", status=1).stderr
    assert "1 short" in messages and "'never'" in messages and "1 day not booked" in messages
    assert desk.bank.query("SELECT outcome FROM runs") == [("short",)] * 2


def test_the_stock_check_notices_open_days_but_allows_for_midnight(file_desk):
    desk = file_desk
    desk.fill(series())

    def check(status):
        return desk("stock", "--check", "--config", "plan.conf", status=status).stderr

    check(0)
    desk.plan(series(days_ahead=4))
    assert f"1 day not booked, the first on {day(4)}" in check(1)
    desk.plan(series())
    desk.let_a_day_pass()
    check(0)
    desk.let_a_day_pass()
    assert "2 days not booked" in check(1)


def test_the_daemon_books(start, file_desk):
    file_desk("migrate")
    plan = file_desk.plan(series(), more='schedule = "03:00";')
    daemon = start("daemon", "--config", plan, "--database", file_desk.bank.url)
    wait_until(lambda: len(file_desk.bank.query(BOOKINGS)) == 4)
    daemon.terminate()
    finish(daemon)


def test_no_listing_carries_a_booked_puzzle_into_another_bank(bsudoku, file_desk):
    desk = file_desk
    desk.fill(series())
    calendar = ["calendar", "--series", "gazette", "--format"]
    assert not desk(*calendar, "sql", status=2).stdout
    shown = desk("show", desk.calendar()[-1]["id"], "--format", "sql", status=1)
    assert not shown.stdout and "left out" in shown.stderr

    other = ["--database", f"sqlite:{bsudoku.home / 'other.db'}"]
    bsudoku("migrate", *other)
    for form in "csv", "json":
        text = desk(*calendar, form, "--from", day(2)).stdout
        assert "from a calendar" in bsudoku("import", *other, stdin=text, status=1).stderr
    assert not bsudoku("export", "--format", "line", *other).stdout


def test_the_calendar_is_a_puzzle_file_in_every_format(bsudoku, file_desk):
    desk = file_desk
    week = ["low", "kids", "odd"] * 3
    desk.fill(series(week=week[-TODAY.weekday() % 3:][:7], days_ahead=6),
              tier='{ name = "odd"; size = "6x6:jigsaw"; }')
    days = desk.calendar()
    puzzles = bsudoku("convert", "--format", "line", stdin="\n".join(map(json.dumps, days))).stdout
    for form in "line", "grid", "csv":
        text = desk("calendar", "--series", "Gazette", "--format", form).stdout
        assert all(row["date"] in text for row in days)
        assert bsudoku("convert", "--format", "line", stdin=text).stdout == puzzles
    table = desk("calendar", "--series", "gazette", "--from", day(1), "--days", 2,
                 "--format", "csv").stdout
    assert [(row["date"], row["tier"]) for row in csv.DictReader(table.splitlines())] == \
        [(row["date"], row["tier"]) for row in days[1:3]]
    assert "it has gazette" in desk("calendar", "--series", "echo", status=2).stderr
    assert "not a day" in desk("calendar", "--series", "gazette", "--from", "2030-02-30",
                               status=2).stderr


@pytest.mark.skipif(not built_with("BSUDOKU_SERVE"), reason="built without serve")
def test_a_puzzle_comes_out_when_its_day_begins_in_its_zone(bsudoku, bank):
    desk = Desk(bsudoku, bank)
    desk.fill(series())
    today, tomorrow, *_ = desk.ids()
    before = desk.state()
    with Site(bsudoku, bank.url) as site:
        assert "9999" not in site.get(f"/api/v1/puzzles/{today}").json["last_shown"]
        hidden = site.get(f"/api/v1/puzzles/{tomorrow}", status=404).text
        assert hidden == site.get("/api/v1/puzzles/777", status=404).text.replace(
            "777", str(tomorrow))
        site.get(f"/puzzle/{tomorrow}/solution", status=404)
        assert desk.state() == before

        # These two zones are never on the same day.
        east, west = "Pacific/Kiritimati", "Etc/GMT+12"
        bank.query("DELETE FROM bookings WHERE puzzle_id <> ?", tomorrow)
        bank.query("UPDATE bookings SET day = ?", str(datetime.now(ZoneInfo(east)).date()))
        for zone, status in (east, 200), (west, 404):
            bank.query("UPDATE series SET zone = ?", zone)
            site.get(f"/puzzle/{tomorrow}", status=status)


@pytest.mark.parametrize("entry, message", [
    (series(zone="Europe/Londn"), "zone: 'Europe/Londn' is not a time zone"),
    (series(week=["low"] * 6), "seven from Monday to Sunday; this has 6"),
    (series(week="high"), "plan.conf:3: week:"),
    (series(name="site"), "the ledger has 'site'"),
    (series(days_ahead=1001), "days_ahead: must be a whole number from 0 to 1000"),
    (series() + "," + series("Gazette"), "series gazette twice"),
    ('{ name = "a"; title = "Caf\\xe9"; week = "low"; }', "title: must be one line of UTF-8"),
    ('{ week = "low"; }', "give each series a name"),
])
def test_a_wrong_series_is_refused_before_anything_is_stored(file_desk, entry, message):
    assert message in file_desk.fill(entry, status=2)
    assert not file_desk.bank.path.exists()


def test_a_fill_of_one_kind_stores_the_series_with_the_tiers(bsudoku, sqlite_bank):
    desk = Desk(bsudoku, sqlite_bank)
    desk.fill(series(week="old"), tier='{ name = "old"; size = "6x6"; }')
    booked = sqlite_bank.query(BOOKINGS)
    plan = desk.plan(series(week="new", days_ahead=5), tier='{ name = "new"; size = "6x6"; }')
    one = "fill", "--config", plan, "--tier", "new", "--count", 1
    assert "booked" not in desk(*one, "--dry-run").stdout
    desk(*one)
    assert sqlite_bank.query(BOOKINGS) == booked
    desk("withdraw", booked[-1][2])
    assert [row["tier"] for row in desk.calendar()] == ["new"] * 4


def test_a_check_needs_no_target_if_the_bank_has_a_series(bsudoku, sqlite_bank):
    desk = Desk(bsudoku, sqlite_bank)
    (bsudoku.home / "bare.conf").write_text("stock = ();")

    def check(status):
        return desk("stock", "--check", "--config", "bare.conf", status=status).stderr

    assert "no 'unshown' target" in check(2)
    desk.fill(series())
    check(0)
    sqlite_bank.query("DELETE FROM bookings WHERE day = ?", day(1))
    assert "series gazette: 1 day not booked" in check(1)
    desk.fill()
    assert "no 'unshown' target" in check(2)
