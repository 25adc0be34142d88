"""The routes that read and stamp the bank, on both stores."""
# ctest-labels: threads

import datetime
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urljoin

import pytest

from support.program import SOURCE
from support.site import Site, board_of, stock, unshown


@pytest.fixture
def site(bsudoku, bank):
    stock(bsudoku, bank.url, 40, "--level", "easy")
    with Site(bsudoku, bank.url) as running:
        yield running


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


def test_every_size_is_taken_shown_solved_and_explained(bsudoku, bank):
    sizes = ["4x4", "6x6:3x2", "9x9", "16x16", "twin"]
    for size in sizes:
        stock(bsudoku, bank.url, 1, "--size", size, "--level", "very-easy", "--no-rating")
    with Site(bsudoku, bank.url) as site:
        assert re.findall(r'name="size" value="(.*?)"', site.get("/").text) == sizes
        for size in sizes:
            answer = site.post("/take", {"size": size, "level": "", "symmetry": ""}, status=303)
            path = urljoin("/take", answer.headers["Location"])
            puzzle = site.get(f"/api/v1/puzzles/{path.split('/')[-1]}").json
            assert puzzle["size"] == size
            assert board_of(site.get(path).text) == puzzle["puzzle"]
            assert board_of(site.get(f"{path}/solution").text) == puzzle["solution"]
            steps = site.get(f"{path}/explanation").text.count('<li class="deduce">')
            assert steps >= puzzle["puzzle"].count(".")
        assert "try another level" in site.post("/take", {"level": "hard"}, status=404).text


def test_both_examples_in_the_manual_take_a_puzzle(bsudoku, mariadb_bank, tmp_path):
    bank = mariadb_bank
    stock(bsudoku, bank.url, 3, "--level", "easy")
    (tmp_path / ".my.cnf").write_text(f"[client]\nuser=root\nsocket={bank.socket}\n")
    examples = re.findall(r"```python\n(.*?)```", (SOURCE / "docs/site.md").read_text(), re.DOTALL)
    with Site(bsudoku, bank.url) as site:
        printed = [subprocess.check_output([sys.executable, "-c", example
                                            .replace("http://127.0.0.1:8080", site.url)
                                            .replace('"sudoku"', repr(bank.name))],
                                           env={"HOME": tmp_path}, text=True).split()
                   for example in examples]
    shown = bank.query("SELECT id, puzzle, solution FROM puzzles WHERE times_shown = 1 ORDER BY id")
    assert len(printed) == 2 and printed == [list(map(str, row)) for row in shown]
