"""The pages as a reader without JavaScript gets them, and what the site's scripts ask for."""

import html
import re
import subprocess
from urllib.parse import quote, urljoin, urlsplit

import pytest

from support.program import DATA
from support.site import Site, board_of, built_with, stock

MARKUP = "<script>alert('x')</script>\"><img src=x>"


@pytest.fixture
def site(bsudoku, sqlite_bank):
    stock(bsudoku, sqlite_bank.url, 14, "--level", "easy")
    qr_codes = ["--site-url", "https://example.org/sudoku"] if built_with("BSUDOKU_PDF") else []
    with Site(bsudoku, sqlite_bank.url, *qr_codes) as running:
        yield running


@pytest.mark.parametrize("prefix", ["", "/games/sudoku"])
def test_a_crawler_finds_no_broken_link_and_takes_only_dailies(bsudoku, sqlite_bank, prefix):
    stock(bsudoku, sqlite_bank.url, 20, "--level", "easy")
    with Site(bsudoku, sqlite_bank.url, "--prefix", f"{prefix}/") as site:
        waiting, seen, missing = [prefix or "/"], set(), []
        while waiting:
            if (path := waiting.pop()) in seen:
                continue
            seen.add(path)
            assert path.startswith(prefix) and not urlsplit(path).netloc
            answer = site.get(path, status=None)
            missing += [path] * (answer.status >= 400)
            assert "default-src 'none'" in answer.headers["Content-Security-Policy"]
            assert "unsafe" not in answer.headers["Content-Security-Policy"]
            links = re.findall(r'(?:href=|src=|from )"([^"#][^"]*)"', answer.text)
            links += answer.headers.get_all("Location", [])
            waiting += [urljoin(path, html.unescape(link)) for link in links]
        assert f"{prefix}/assets/editor.js" in seen and f"{prefix}/puzzle/1/solution" in seen
        assert missing == []
        site.get("/solver")
    assert sqlite_bank.value("SELECT SUM(times_shown) FROM puzzles") == 8


def test_a_printed_number_is_found(site):
    for text, number in [("7", 7), ("No. 1234", 1234), (" #1,234 ", 1234)]:
        answer = site.get(f"/puzzle?id={quote(text)}", status=303)
        assert answer.headers["Location"] == f"./puzzle/{number}"
    puzzle, = site.take()
    page = site.get(f"/puzzle/{puzzle['id']}/").text
    assert board_of(page) == puzzle["puzzle"] and 'href="./../../assets/page.css"' in page
    assert board_of(site.get("/solver/?puzzle=1000020000400003").text) == "1....2....4....3"
    for text in ["", "seven", "1x", "9" * 40]:
        assert "Type the number" in site.get(f"/puzzle?id={text}", status=400).text


def test_text_from_users_stays_text(bsudoku, sqlite_bank):
    stock(bsudoku, sqlite_bank.url, 1, "--level", "easy")
    with Site(bsudoku, sqlite_bank.url, "--title", MARKUP) as site:
        pages = [site.get("/"), site.post("/take", {"level": MARKUP}, status=400),
                 site.post("/print", {"title": MARKUP, "paper": MARKUP}, status=None),
                 *(site.get(f"/{path}={quote(MARKUP)}", status=400)
                   for path in ["daily?date", "daily?size", "solver?size", "solver?puzzle"])]
    for page in pages:
        assert "<script>" not in page.text and "<img" not in page.text
        assert MARKUP in html.unescape(page.text)


def test_assets_are_revalidated(site):
    tag = site.get("/assets/page.css").headers["ETag"]
    assert site.get("/assets/page.css", headers={"If-None-Match": tag}, status=304).body == b""
    site.get("/assets/board.css", headers={"If-None-Match": tag})
    assert "Disallow: /puzzle" in site.get("/robots.txt").text
    site.get("/assets/absent.css", status=404)


def test_an_empty_default_bank_still_gives_a_site(bsudoku):
    with Site(bsudoku, None) as site:
        for path in ["/", "/daily"]:
            assert "no puzzles in stock yet" in site.get(path).text
        assert board_of(site.get("/solver?size=30").text) == "." * 900


def test_verdicts_are_put_in_words(site):
    puzzle, level, rating = (DATA / "graded-9x9.tsv").read_text().splitlines()[2].split("\t")
    page = site.post("/ui/verdict", {"puzzle": puzzle}).text
    assert "One solution" in page and f">{level.title()}<" in page and f">{rating}<" in page
    for line, words in [("." * 16, "Second"), ("11" + "." * 14, "twice in row 1"),
                        ("12.....3..4.....", "No solution")]:
        assert words in site.post("/ui/verdict", {"size": "4", "puzzle": line}).text


def test_a_generated_puzzle_keeps_the_clues_and_saves_in_every_format(site, bsudoku):
    base = {"size": "6x6:3x2", "puzzle": "123" + "." * 33}
    line = site.post("/ui/generate", base).json["puzzle"]
    report, = bsudoku.json("solve", "--size", "6x6:3x2", stdin=line)
    assert line.startswith("123") and report["verdict"] == "unique"
    for name in ["grid", "line", "qsudoku", "sdk", "sdm", "opensudoku"]:
        for solution in [0, 1] if name in ["grid", "line", "qsudoku"] else [0]:
            fields = {**base, "puzzle": line, "format": name, "solution": solution}
            text = site.post("/ui/save", fields).text
            assert bsudoku.json("convert", stdin=text) == [{"size": "6x6:3x2", "puzzle": line}]
            assert (report["solutions"][0] in re.sub(r"\W", "", text)) == bool(solution)
            page = site.post("/ui/board?size=9", text).text
            assert board_of(page) == line and 'data-size="6x6:3x2"' in page
    assert 'data-size="6x6:3x2"' in site.post("/ui/board?size=6x6:3x2", "." * 36).text
    site.post("/ui/save", {**base, "solution": 1}, status=400)
    site.post("/ui/generate", {**base, "puzzle": "11" + "." * 34}, status=400)


def test_a_booklet_comes_whole_or_takes_nothing(site, sqlite_bank):
    def shown():
        return sqlite_bank.value("SELECT COUNT(last_shown) FROM puzzles")

    if not built_with("BSUDOKU_PDF"):
        assert "cannot make booklets" in site.post("/print", status=501).text
        assert "./print" not in site.get("/").text
        return
    page = site.post("/print", {"level": "easy", "count": 20, "title": "Mine"}, status=409).text
    assert "Only 14 of the 20" in page and "widen the choice to any level" in page
    assert 'value="Mine"' in page
    for bad in [{"count": 201}, {"paper": "a0"}, {"per_page": 3}, {"count": 2, "title": "x" * 500},
                {"count": 2, "levle": "hard"}]:
        site.post("/print", bad, status=400)
    assert shown() == 0

    answer = site.post("/print", {"count": 14, "title": "Воскресенье & co", "paper": "a5"})
    assert answer.headers["Content-Type"] == "application/pdf"
    text = subprocess.run(["pdftotext", "-", "-"], input=answer.body, capture_output=True,
                          check=True).stdout.decode()
    assert "Воскресенье & co" in text
    assert set(re.findall(r"No\.\s(\d+)", text)) == {str(number) for number in range(1, 15)}
    assert shown() == 14 and "bsudoku_taken_total 14\n" in site.get("/metrics").text


@pytest.mark.skipif(not built_with("BSUDOKU_PDF"), reason="this build has no booklets")
def test_a_booklet_of_any_level_mixes_them_and_repeats_last(bsudoku, bank):
    def times_shown():
        return [int(row[0]) for row in bank.query(
            "SELECT SUM(times_shown) FROM puzzles GROUP BY level ORDER BY MIN(id)")]

    for level, count in ("very-easy", 6), ("medium", 1), ("hard", 4):
        stock(bsudoku, bank.url, count, "--level", level, "--no-rating")
    with Site(bsudoku, bank.url) as site:
        site.post("/print", {"count": 7, "fresh": 1})
        assert times_shown() == [3, 1, 3]
        assert "only 4 of the 5" in site.post("/print", {"count": 5, "fresh": 1}, status=409).text
        assert "Only 11 of the 12" in site.post("/print", {"count": 12}, status=409).text
        assert times_shown() == [3, 1, 3]
        assert site.post("/print", {"count": 7}).headers["X-Repeats"] == "3"
        assert times_shown() == [7, 2, 5]
        site.post("/print", {"count": 9})  # all repeats, and most levels have none
        assert times_shown() == [11, 3, 9]
