"""The JSON API, on both stores, and its OpenAPI description."""
# ctest-labels: threads

import datetime
import re
from concurrent.futures import ThreadPoolExecutor
from functools import reduce

import jsonschema
import pytest

from support.program import DATA, SOURCE
from support.site import Site, stock

CHAINS = next(row.split("\t")[0] for row in (DATA / "graded-9x9.tsv").read_text().splitlines()
              if row.endswith("\t7.3"))


@pytest.fixture
def site(bsudoku, bank):
    stock(bsudoku, bank.url, 40, "--level", "easy")
    with Site(bsudoku, bank.url) as running:
        yield running


@pytest.fixture
def small_site(bsudoku, sqlite_bank):
    stock(bsudoku, sqlite_bank.url, 5, "--level", "easy")
    with Site(bsudoku, sqlite_bank.url, "--solve-seconds", 60) as running:
        yield running


def unshown(bank):
    return bank.value("SELECT COUNT(*) FROM puzzles WHERE last_shown IS NULL")


def day(offset):
    now = datetime.datetime.now(datetime.timezone.utc)
    return (now + datetime.timedelta(days=offset)).date().isoformat()


def test_take_gives_what_show_gives_and_never_repeats(site, bank, bsudoku):
    first, = site.take("size=9&level=easy&symmetry=&rating=&count=")
    assert [first] == bsudoku.json("show", first["id"], "--database", bank.url)
    with ThreadPoolExecutor(13) as clients:
        batches = list(clients.map(site.take, ["count=3"] * 13))
    assert len({first["id"], *(puzzle["id"] for batch in batches for puzzle in batch)}) == 40
    assert site.take()[0]["id"] == first["id"]
    assert len(site.take("count=100")) == 40
    assert site.take("level=hard") == site.take("size=6") == site.take("rating=9-10") == []
    assert site.get("/api/v1/stock").json == {
        "stock": bsudoku.json("stock", "--database", bank.url)}


def test_only_a_shown_puzzle_can_be_viewed_and_viewing_moves_its_time(site, bank):
    number = bank.value("SELECT MIN(id) FROM puzzles")
    paths = [f"/api/v1/puzzles/{number}",
             *(f"/puzzle/{number}{page}" for page in ["", "/solution", "/explanation"])]
    for path in paths:
        site.get(path, status=404)
    for path in ["/take", "/api/v1/take"]:
        for method in ["GET", "HEAD", "PUT"]:
            assert site.request(method, path, status=405).headers["Allow"] == "POST"
    assert unshown(bank) == 40

    assert site.take()[0]["id"] == number
    for path in paths:
        before = bank.value("SELECT MAX(last_shown) FROM puzzles")
        site.get(path)
        assert bank.value("SELECT MAX(last_shown) FROM puzzles") > before
    assert unshown(bank) == 39


def test_the_daily_puzzle_is_shared_and_stored(site, bank, bsudoku):
    def daily(date, on=site, **options):
        return on.get(f"/api/v1/daily?size=9x9&level=easy&date={date}", **options).json

    today, yesterday = day(0), day(-1)
    with ThreadPoolExecutor(8) as clients:
        number, = {puzzle["id"] for puzzle in clients.map(daily, [today] * 8)}
    assert daily(yesterday)["id"] != number
    before = bank.value("SELECT MAX(last_shown) FROM puzzles")
    assert f"No. {number}<" in site.get(f"/daily?date={today}").text
    assert bank.value(f"SELECT last_shown FROM puzzles WHERE id = {number}") > before
    assert "no Easy 6×6 puzzle" in site.get("/daily?size=6", status=404).text
    assert "not out yet" in daily(day(2), status=404)["error"]
    assert "not out yet" in site.get(f"/daily?date={day(2)}", status=404).text
    daily(day(-8), status=404)
    assert unshown(bank) == 38

    bank.query(f"UPDATE daily_puzzles SET day = '2001-01-01' WHERE day = '{today}'")
    with Site(bsudoku, bank.url) as another:
        assert daily("2001-01-01", on=another)["id"] == number


def test_solve_gives_what_the_command_gives(small_site, bsudoku):
    for text in [CHAINS, "." * 16, "11" + "." * 34, "12..\n...3\n..4.\n....\n"]:
        for query, flags in [("steps=&explain=", []), ("steps=2", ["--steps", 2]),
                             ("explain=1&redundant=true", ["--explain", "--redundant"])]:
            answer = small_site.post(f"/api/v1/solve?{query}", text).json
            assert [answer] == bsudoku.json("solve", *flags, stdin=text, status=None)
    tall = small_site.post("/api/v1/solve?size=6x6:3x2", "." * 36).json
    assert tall["size"] == "6x6:3x2"


def test_bad_input_is_named(small_site, sqlite_bank):
    for path, body, part in [
        ("take?count=101", None, "count: '101' is not a whole number from 1 to 100"),
        ("take?count=-1", None, "count"),
        ("take?level=evil", None, "unknown level 'evil'"),
        ("take?level=%ff%fe", None, "unknown level '??'"),
        ("take?levle=hard", None, "unknown parameter 'levle'"),
        ("solve?explian=1", CHAINS, "unknown parameter 'explian'"),
        ("solve", {"puzzle": CHAINS}, "text itself"),
        ("take?size=7", None, "size"),
        ("take?rating=6-4", None, "rating"),
        ("take?size=twin&symmetry=mirror-x", None, "twin"),
        ("take", '{"level": "hard"}', "send the fields in the query"),
        ("solve", "", "no puzzle"),
        ("solve", f"{CHAINS}\n{CHAINS}\n", "more than one puzzle"),
        ("solve?size=9", CHAINS[:-1], "line 1"),
        ("solve?explain=maybe", CHAINS, "explain"),
    ]:
        assert part in small_site.post(f"/api/v1/{path}", body, status=400).json["error"]
    for date in ["2023-02-30", "2023-2-3", "yesterday", "2023-02-03x", "0001-01-01"]:
        assert "date" in small_site.get(f"/api/v1/daily?date={date}", status=400).json["error"]
    assert "'levle'" in small_site.get("/api/v1/daily?levle=hard", status=400).json["error"]
    assert "clues" in small_site.post("/take", {"clues": "20-24"}, status=400).text
    for number in ["0", "-1", "1x", "9" * 30]:
        small_site.get(f"/api/v1/puzzles/{number}", status=404)
    assert unshown(sqlite_bank) == 5


def closed(schema):
    """The same description, but refusing keys that it does not list."""
    if not isinstance(schema, dict):
        return schema
    more = {"additionalProperties": False} if "properties" in schema else {}
    return {**{key: closed(value) for key, value in schema.items()}, **more}


def test_the_description_matches_the_routes(small_site):
    api = small_site.get("/api/v1/openapi.json").json
    routes = re.findall(r'seconds_total{method="(\w+)",route="(.*)"}',
                        small_site.get("/metrics").text)
    assert {(method.lower(), path) for method, path in routes
            if path.startswith(("/api/", "/healthz", "/metrics"))} == {
        (method, path) for path, methods in api["paths"].items() for method in methods}
    manual = (SOURCE / "docs" / "site.md").read_text()
    for _, path in routes:
        assert path.replace("{id}", "ID") in manual or path.startswith(("/ui/", "/assets/"))

    def follow(part):
        return reduce(dict.get, part["$ref"].split("/")[1:], api) if "$ref" in part else part

    def check(method, path, query, body):
        answer = small_site.request(method.upper(), f"{path.format(id=1)}?{query}", body, None)
        response = follow(api["paths"][path][method]["responses"][str(answer.status)])
        kind = answer.headers.get_content_type()
        schema = {"allOf": [closed(response["content"][kind]["schema"])],
                  "components": closed(api["components"])}
        jsonschema.Draft7Validator(schema).validate(
            answer.json if kind == "application/json" else answer.text)
        return answer.status

    assert check("get", "/api/v1/puzzles/{id}", "", None) == 404
    for path, methods in api["paths"].items():
        for method, operation in methods.items():
            body = CHAINS if "requestBody" in operation else None
            assert check(method, path, "", body) == 200
            for parameter in map(follow, operation.get("parameters", [])):
                if parameter["in"] == "query":
                    assert check(method, path, f"{parameter['name']}=x", body) == 400
    for text in [CHAINS, "." * 16, "12.....3..4....."]:
        assert check("post", "/api/v1/solve", "explain=true&redundant=true", text) == 200


def test_metrics_count_stock_and_traffic(small_site):
    small_site.take("count=2")
    small_site.get("/nowhere", status=404)
    lines = small_site.get("/metrics").text.splitlines()
    assert {
        "bsudoku_bank_up 1",
        "bsudoku_taken_total 2",
        'bsudoku_stock_unshown{size="9x9",level="easy",symmetry="rotate180"} 3',
        'bsudoku_http_responses_total{method="POST",route="/api/v1/take",status="2xx"} 1',
        'bsudoku_http_responses_total{method="other",route="other",status="4xx"} 1',
    } <= set(lines)
