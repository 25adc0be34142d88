"""Tiers, the ledger, series and withdrawals, as readers and API clients meet them."""

import html
import re
import subprocess
import uuid
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from support.openapi import Description
from support.program import DATA, SOURCE
from support.site import Site, board_of, built_with, eventually, stock, unshown

TITLE = "<b>Лёгкая</b> & {{root}}"
PAPER = "The <i>Gazette</i>"
ROUTES = ["/puzzle/{}", "/puzzle/{}/solution", "/puzzle/{}/explanation", "/api/v1/puzzles/{}"]
if built_with("BSUDOKU_PDF"):
    ROUTES += ["/puzzle/{}.svg", "/puzzle/{}/solution.svg"]

# Where it is about noon, so that no test meets a midnight.
HOURS_WEST = datetime.now(ZoneInfo("UTC")).hour - 12
ZONE = f"Etc/GMT{HOURS_WEST:+}"

PLAN = f"""no_rating = true; threads = 1;
tiers = ({{ name = "low"; title = "{TITLE}"; level = "very-easy"; }},
         {{ name = "kids"; size = "6x6"; }}, {{ name = "paper"; size = "8x8"; }});
stock = ({{ tier = ["low", "kids"]; unshown = 4; }});
series = ({{ name = "gazette"; title = "{PAPER}"; zone = "{ZONE}"; days_ahead = 4;
             week = "paper"; }});"""


def day(offset):
    return str(datetime.now(ZoneInfo(ZONE)).date() + timedelta(offset))


def publish(bsudoku, bank):
    """Gives the series' puzzles by day, from two days ago to two days ahead."""
    (bsudoku.home / "plan.conf").write_text(PLAN)
    bsudoku("fill", "--config", "plan.conf", "--database", bank.url)
    for offset in range(5):
        bank.query("UPDATE bookings SET day = ? WHERE day = ?", day(offset - 2), day(offset))
    return dict(enumerate((id for id, in bank.query(
        "SELECT puzzle_id FROM bookings ORDER BY day")), -2))


@pytest.fixture
def booked(bsudoku, bank):
    bsudoku.env["BSUDOKU_DATABASE"] = bank.url
    return publish(bsudoku, bank)


@pytest.fixture
def site(bsudoku, bank, booked):
    with Site(bsudoku, bank.url) as running:
        yield running


def offered(page, field):
    return re.findall(rf'name="{field}" value="([^"]*)"', page)


def shows(page, title):
    return title in html.unescape(page) and title not in page


def test_takes_by_tier_are_fresh_or_nothing_and_in_the_ledger(site, bank):
    assert [(row["tier"], row["size"]) for row in site.take("tier=Kids&count=3&fresh=1")] == \
        [("kids", "6x6")] * 3
    assert "only 1 " in site.post("/api/v1/take?tier=kids&count=2&fresh=true",
                                  status=409).json["error"]
    assert unshown(bank) == 5
    assert [row["times_shown"] for row in site.take("tier=kids&count=2")] == [1, 2]
    assert bank.value("SELECT COUNT(*) FROM takes WHERE taker = 'site'") == 5
    assert site.take("tier=paper") == site.take("size=8") == []
    for query, part in [("tier=nope", "use low, kids or paper"), ("tier=a'b", "tier: "),
                        ("tier=kids&size=9", "none of its puzzles"), ("fresh=yes", "fresh"),
                        ("tier=kids&effort=1-9", "effort"), ("hardest=wing", "hardest")]:
        assert part in site.post(f"/api/v1/take?{query}", status=400).json["error"]
    assert Description(site).check("post", "/api/v1/take", "tier=low&count=5&fresh=1") == 409


def test_effort_and_hardest_choose(bsudoku, bank):
    stock(bsudoku, bank.url, 6, "--level", "medium")
    effort, hardest = bank.query("SELECT effort, hardest FROM puzzles ORDER BY effort DESC")[0]
    with Site(bsudoku, bank.url) as site:
        for key, value, sent in ("effort", effort, f"{effort}-9999"), ("hardest", hardest, hardest):
            count = bank.value(f"SELECT COUNT(*) FROM puzzles WHERE {key} = ?", value)
            assert count < 6
            assert [row[key] for row in site.take(f"{key}={sent}&count=6")] == [value] * count


def test_pages_offer_tiers_first_and_print_their_titles(site, bank, tmp_path):
    home = site.get("/").text
    assert offered(home, "tier") == ["low", "kids"] and shows(home, TITLE)
    assert offered(home, "size") == ["6x6", "9x9"], "booked puzzles are not on offer"
    assert home.index('name="tier"') < home.index('name="level"')
    address = site.post("/take", {"tier": "low"}, status=303).headers["Location"][1:]
    for ending in "/explanation", "/solution", "":
        page = site.get(address + ending).text
        assert f"<h1><bdi>{TITLE}</bdi>" in html.unescape(page) and shows(page, TITLE)
    assert (offered(page, "tier"), offered(page, "level")) == (["low"], [])
    site.post("/take", {"tier": "paper"}, status=404)
    assert f"Daily: <bdi>{TITLE}</bdi> · Very easy 9×9" in html.unescape(site.get("/daily").text)
    assert '<span dir="auto">kids<' in home
    if not built_with("BSUDOKU_PDF"):
        return
    assert offered(site.get("/print").text, "tier") == ["low", "kids"]
    assert offered(site.get("/print?size=9x9").text, "size") == ["6x6", "9x9"]
    order = {"tier": "kids", "symmetry": "rotate180", "clues": "1-30"}
    page = site.post("/print", {**order, "count": 5}, status=409).text
    form = dict(re.findall(r'name="(\w+)" value="([^"]*)"(?: required)? checked', page))
    assert form.items() >= order.items()
    assert bank.value("SELECT COUNT(*) FROM takes WHERE taker = 'site'") == 2, "given back"
    assert site.post("/print", {**form, "count": 4}).body.startswith(b"%PDF")
    for order in {"tier": "low"}, {"level": "very-easy"}:
        (tmp_path / "one.pdf").write_bytes(site.post("/print", {**order, "count": 1}).body)
        assert TITLE in subprocess.check_output(["pdftotext", tmp_path / "one.pdf", "-"]).decode()


def test_another_like_a_booked_puzzle_is_offered_only_from_the_stock(site, bank, booked):
    def offers():
        pages = [site.get(path).text for path in ("/daily?series=gazette", f"/puzzle/{booked[0]}",
                                                  f"/puzzle/{booked[0]}/solution")]
        return {" ".join(re.findall(r'name="(?:tier|size|level)" value="([^"]*)"', page))
                for page in pages}

    assert offers() == {""}
    level = bank.value("SELECT level FROM puzzles WHERE id = ?", booked[0])
    bank.query("DELETE FROM bookings WHERE puzzle_id = ?", booked[2])
    for tier, fields in (None, f"8x8 {level}"), ("paper", "paper"):
        bank.query("UPDATE puzzles SET last_shown = NULL, level = ?, tier = ? WHERE id = ?",
                   level, tier, booked[2])
        eventually(lambda: offers() == {fields})


def test_stock_and_metrics_give_tiers_and_booked_days(site, bank):
    site.take("tier=low")
    bank.query("DELETE FROM bookings WHERE day = ?", day(2))
    counted = site.get("/api/v1/stock").json
    assert [tuple(map(row.get, ["tier", "title", "size", "total", "unshown"]))
            for row in counted["tiers"]] == [
        ("low", TITLE, "9x9", 4, 3), ("kids", "kids", "6x6", 4, 4), ("paper", "paper", "8x8", 5, 0)]
    assert counted["series"] == [{"series": "gazette", "title": PAPER, "zone": ZONE,
                                  "days_ahead": 4, "booked_days": 2, "booked_until": day(1)}]
    assert {'bsudoku_tier_puzzles{tier="low"} 4', 'bsudoku_tier_unshown{tier="low"} 3',
            'bsudoku_series_booked_days{series="gazette"} 2'} <= set(
        site.get("/metrics").text.splitlines())
    assert Description(site).check("get", "/api/v1/stock") == 200


def test_a_series_comes_out_day_by_day(site, bank, booked):
    history = bank.query("SELECT last_shown, times_shown FROM puzzles ORDER BY id")
    assert "daily?series=gazette" in site.get("/daily?size=8", status=404).text
    for offset, date in (0, ""), (-2, day(-2)):
        puzzle = site.get(f"/api/v1/daily?series=Gazette&size=&date={date}").json
        assert (puzzle["id"], puzzle["date"], puzzle["series"], puzzle["series_title"]) == (
            booked[offset], day(offset), "gazette", PAPER)
        assert not puzzle["last_shown"].startswith("9999")
        page = site.get(f"/daily?series=gazette&date={date}").text
        assert board_of(page) == puzzle["puzzle"] and shows(page, PAPER)
        assert set(re.findall(r"date=([-\d]+)", page)) == {day(0), day(-1), day(-2)} - {day(offset)}
        for route in ROUTES:
            site.get(route.format(booked[offset]))
    for route in "/daily", "/api/v1/daily":
        for query, status in [("gazette", 200), (f"gazette&date={day(1)}", 404), ("nope", 404),
                              (f"gazette&date={day(-3)}", 404), ("gazette&date=1970-01-01", 404),
                              ("gazette&date=9999-12-31", 404), ("gazette&date=soon", 400),
                              ("%ff'", 404)]:
            headers = site.get(f"{route}?series={query}", status=status).headers
            assert headers.get_all("Cache-Control") == ["no-cache"]
    site.get("/api/v1/daily?series=gazette&level=easy", status=400)
    assert bank.query("SELECT last_shown, times_shown FROM puzzles ORDER BY id") == history
    assert Description(site).check("get", "/api/v1/daily", "series=gazette") == 200


def test_a_day_begins_in_the_zone_of_its_series(site, bank, booked):
    # These zones are 26 hours apart, so a day that has begun in the first has not in the second.
    today = str(datetime.now(ZoneInfo("Etc/GMT-14")).date())
    id = bank.value("SELECT puzzle_id FROM bookings WHERE day = ?", today)
    for zone, status in ("Etc/GMT+12", 404), ("Etc/GMT-14", 200):
        bank.query("UPDATE series SET zone = ?", zone)
        for path in f"/daily?series=gazette&date={today}", f"/puzzle/{id}":
            site.get(path, status=status)
    assert "midnight, Etc/GMT-14 time" in site.get("/daily?series=gazette").text
    bank.query("UPDATE series SET zone = 'America/Argentina/Buenos_Aires'")
    assert "midnight, Buenos Aires time" in site.get("/daily?series=gazette").text


def test_a_booked_puzzle_looks_like_one_that_does_not_exist(site, bank, booked):
    def answers():
        paths = [route.format(booked[1]) for route in ROUTES] + [
            f"{route}?series=gazette&date={day(1)}" for route in ("/daily", "/api/v1/daily")]
        return [(answer.body, [pair for pair in answer.headers.items() if pair[0] != "Date"])
                for answer in (site.get(path, status=404) for path in paths)]

    hidden = answers()
    bank.query("DELETE FROM bookings WHERE puzzle_id = ?", booked[1])
    bank.query("DELETE FROM puzzles WHERE id = ?", booked[1])
    assert answers() == hidden


def test_a_withdrawn_puzzle_is_gone_until_that_is_undone(site, bsudoku, booked):
    earlier = datetime.now(ZoneInfo("UTC")).date() - timedelta(2)
    by_level = f"daily?level=very-easy&date={earlier}"
    ids = [booked[0], site.get(f"/api/v1/{by_level}").json["id"]]
    paths = [route.format(id) for route in ROUTES for id in ids] + [
        root + path for root in ("/", "/api/v1/") for path in (by_level, "daily?series=gazette")]
    bsudoku("withdraw", *ids)
    for path in paths:
        assert "withdrawn" in site.get(path, status=410).text
    assert f"date={day(-1)}" in site.get("/daily?series=gazette", status=410).text
    assert f"date={day(0)}" not in site.get(f"/daily?series=gazette&date={day(-1)}").text
    assert Description(site).check("get", "/api/v1/daily", "series=gazette") == 410
    assert Description(site).check("get", "/api/v1/puzzles/{id}", id=ids[0]) == 410
    bsudoku("withdraw", *ids, "--undo")
    for path in paths:
        site.get(path)


def test_damaged_tiers_and_series_leave_the_levels_on_offer(site, bank):
    bank.query("UPDATE tiers SET size = 'huge'")
    for _ in range(2):
        home = site.get("/").text
        assert not offered(home, "tier") and "very-easy" in offered(home, "level")
        assert "Very easy 9×9" in site.get(f"/puzzle/{site.take()[0]['id']}").text
    assert site.log.count("table tiers is damaged") == 1
    bank.query("UPDATE series SET zone = 'Mars/Olympus'")
    assert 'booked_days{series="gazette"} 0' in site.get("/metrics").text
    assert "Mars/Olympus" in site.log


def assert_plain(site, reason):
    taken = site.take("size=9x9")[0]["id"]
    for path in "/", "/print", "/daily", f"/puzzle/{taken}", "/metrics":
        page = site.get(path, status=None if path == "/print" else 200).text
        assert "tier" not in page and "series" not in page
    assert list(site.get("/api/v1/stock").json) == ["stock"]
    assert reason in site.post("/api/v1/take?tier=low", status=400).json["error"]
    for path in "/take", "/embed", "/ui/generate":
        page = html.unescape(site.post(path, {"tier": "low"}, status=400).text)
        assert reason in page and "bsudoku fill" not in page
    site.get("/daily?series=gazette", status=404)


def test_a_running_site_follows_the_bank_from_1_0_0_to_tiers(bsudoku, bank):
    dialect = "sqlite" if bank.kind == "sqlite" else "mysql"
    bank.load((DATA / f"banks/1.0.0/{dialect}.sql").read_text())
    with Site(bsudoku, bank.url) as site:
        assert "bsudoku migrate" in site.get("/api/v1/daily?series=a", status=404).json["error"]
        assert_plain(site, "has no tiers" if dialect == "sqlite" else "bsudoku migrate")
        bsudoku("migrate", "--database", bank.url)
        assert_plain(site, "has no tiers")
        publish(bsudoku, bank)
        eventually(lambda: "low" in offered(site.get("/").text, "tier"))
        eventually(lambda: "tiers" in site.get("/api/v1/stock").json)
        site.get("/daily?series=gazette")


def test_an_account_of_1_0_0_has_its_site_and_sees_no_booked_puzzle(bsudoku, mariadb_bank):
    bank, prefix = mariadb_bank, f"u{uuid.uuid4().hex[:8]}_"
    booked = publish(bsudoku, bank)
    accounts = ", ".join(prefix + role for role in ("fill", "site", "reader"))
    bank.query(f"CREATE USER {accounts}")
    try:
        grants = SOURCE / "tests/compat/v1_0_0/data/grants.sql"
        bank.load(grants.read_text().replace("bsudoku_", prefix))
        with Site(bsudoku, bank.url.replace("root@", f"{prefix}site@")) as site:
            assert_plain(site, "grants.sql")
            assert prefix not in site.post("/take", {"tier": "low"}, status=400).text
            site.get(f"/puzzle/{booked[1]}", status=404)
    finally:
        bank.query(f"DROP USER {accounts}")
