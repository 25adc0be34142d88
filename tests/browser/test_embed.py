"""The player in a frame, on a page of another site."""

import re
import shlex
import textwrap
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, quote, urlsplit

import pytest

from support.browser import DOWN, LEFT, RIGHT
from support.program import SOURCE, Program
from support.site import Site, eventually, stock

MANUAL = (SOURCE / "docs" / "embedding.md").read_text()
LOGO = ('<svg xmlns="http://www.w3.org/2000/svg" width="3" height="1">'
        '<path d="M0 0h3v1H0z" style="fill: #0b6b57"/></svg>')
FRAMES = [(320, 480), (600, 600), (480, 320)]

# What is cut off by the frame, lies under something else, or has to be scrolled.
HIDDEN = """
    const hidden = (element) => {
        const { left, top, right, bottom } = element.getBoundingClientRect();
        const hit = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
        return left < 0 || top < 0 || right > innerWidth || bottom > innerHeight
            || !element.contains(hit);
    };
    const scrolls = (box) =>
        box.scrollHeight > box.clientHeight + 1 || box.scrollWidth > box.clientWidth + 1
        || (box.matches(".board-frame") && box.offsetWidth > box.clientWidth);
    const shown = (selector) =>
        [...document.querySelectorAll(selector)].filter((each) => each.getClientRects().length);
    return [...shown("#game td, button, a, #message:not(:empty), .offer").filter(hidden),
            ...shown("html, .board-frame, #message, .offer, button").filter(scrolls)]
        .map((element) => element.outerHTML.slice(0, 80));"""


class Publisher(BaseHTTPRequestHandler):
    """Serves the page whose body is in the query."""

    def do_GET(self):
        body = parse_qs(urlsplit(self.path).query).get("body", [""])[0]
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(f'<!doctype html><link rel="icon" href="data:,">{body}'.encode())

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def port():
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server.server_port
        server.shutdown()


def example(language):
    return textwrap.dedent(re.search(rf"```{language}\n(.*?) *```", MANUAL, re.DOTALL)[1])


@pytest.fixture(scope="module")
def bsudoku(tmp_path_factory):
    program = Program(tmp_path_factory.mktemp("publisher"))
    program.env["BSUDOKU_DATABASE"] = "sqlite:bank.sqlite"
    return program


@pytest.fixture(scope="module")
def site(bsudoku, port):
    """The manual's site. To a browser, localhost is another site than 127.0.0.1."""
    (bsudoku.home / "theme").mkdir()
    (bsudoku.home / "theme/theme.css").write_text(example("css"))
    (bsudoku.home / "theme/logo.svg").write_text(LOGO)
    (bsudoku.home / "theme/header.html").write_text('<div class="wrapper"><p>News')
    (bsudoku.home / "gazette.conf").write_text(example("conf"))
    commands = example("sh").replace("https://example.org", f"http://localhost:{port}")
    fill, serve = map(shlex.split, commands.splitlines())
    assert serve[:2] == ["bsudoku", "serve"]
    bsudoku(*fill[1:])
    stock(bsudoku, "sqlite:bank.sqlite", 12, "--size", 4, "--level", "very-easy")
    stock(bsudoku, "sqlite:bank.sqlite", 1, "--level", "very-easy")
    with Site(bsudoku, None, *serve[2:]) as running:
        yield running


@pytest.fixture
def visit(site, port):
    def open_page(browser, query=None, size=(600, 600), host="localhost"):
        body = example("html").replace("https://puzzles.example.org", site.url)
        if query:
            body = (f'<iframe src="{site.url}/embed?{query}" width={size[0]} height={size[1]} '
                    'sandbox="allow-scripts allow-same-origin allow-forms"></iframe>')
        browser.open(f"http://{host}:{port}/?body={quote(body)}")
    return open_page


def call(browser, site, source):
    source = source.replace("https://puzzles.example.org", site.url)
    return browser.script(f"return (async () => {{ {source} }})().catch(() => 'refused')")


def ask_for_hint(puzzle):
    """JSON makes the browser send a preflight."""
    return f"""const answer = await fetch("https://puzzles.example.org/api/v1/hint", {{
        method: "POST", headers: {{"Content-Type": "application/json"}},
        body: JSON.stringify({{puzzle: "{puzzle}"}})}});
        return (await answer.json()).verdict;"""


def taken(site):
    return int(re.search(r"\nbsudoku_taken_total (\d+)", site.get("/metrics").text)[1])


def game(browser):
    """The puzzle's number, once its script has run."""
    browser.find("#keypad button")
    browser.find("#menu #restart")
    return browser.find("#game").get_attribute("data-id")


def fill_in(browser, count=None):
    """Types all the missing symbols, or the first few, and taps the last of them."""
    solution = browser.find("#game").get_attribute("data-solution")
    cells = browser.all("[data-cell]")
    *typed, last = [index for index, symbol in enumerate(browser.line()) if symbol == "."][:count]
    side, keys = len(browser.all("#game tr")), ""
    for start, end in zip([0, *typed], typed):
        down, right = end // side - start // side, end % side - start % side
        keys += DOWN * down + RIGHT * right + LEFT * -right + solution[end]
    cells[0].click()
    browser.press(keys)
    cells[last].click()
    browser.all("#keypad button")[int(solution[last]) - 1].click()


def test_the_manual_gives_a_branded_daily_puzzle(each_browser, site, visit):
    browser, before = each_browser, taken(site)
    today = site.get("/api/v1/daily?series=daily").json
    visit(browser)
    assert call(browser, site, example("js") + "return puzzle") == today["puzzle"]
    assert call(browser, site, ask_for_hint(today["puzzle"])) == "unique"
    browser.dark()
    with browser.frame():
        assert game(browser) == str(today["id"]) and browser.text("h1") == "Daily Sudoku"
        assert browser.script("""const style = (s) => getComputedStyle(document.querySelector(s));
            return [style("#hint").backgroundColor, style("html").backgroundColor,
                    style(".given .value").color]
            """) == ["rgb(11, 107, 87)", "rgb(255, 248, 238)", "rgb(29, 31, 36)"]
        assert browser.script("""const canvas = document.createElement("canvas").getContext("2d");
            canvas.drawImage(document.querySelector(".logo"), 0, 0, 9, 3);
            return [...canvas.getImageData(1, 1, 1, 1).data]""") == [11, 107, 87, 255]
        fill_in(browser)
        browser.wait_for("#message", "Solved")
        assert browser.line() == today["solution"]
    assert taken(site) == before


def test_the_same_page_is_refused_at_another_origin(browser, site, visit):
    before = taken(site)
    visit(browser, host="127.0.0.1")
    with browser.frame():
        assert browser.all("#game") == []
    take = 'await fetch("https://puzzles.example.org/api/v1/take", {method: "POST"})'
    for source in [example("js"), ask_for_hint("." * 16), take]:
        assert call(browser, site, source) == "refused"
    logged = "".join(browser.console())
    assert "frame-ancestors" in logged and "CORS" in logged
    assert taken(site) == before


def test_a_reader_comes_back_to_the_same_game(each_browser, site, visit):
    browser, before = each_browser, taken(site)
    visit(browser, "size=4x4")
    with browser.frame():
        assert taken(site) == before
        browser.script("const play = arguments[0]; play.click(); setTimeout(() => play.click())",
                       browser.find(".offer button"))
        first = game(browser)
        fill_in(browser, 2)
        played = browser.line()
    browser.open("about:blank")
    visit(browser, "size=4x4")
    with browser.frame():
        assert (game(browser), browser.line(), taken(site)) == (first, played, before + 1)
        browser.click("#more")
        browser.click("#restart")
        eventually(lambda: browser.line().count(".") == played.count(".") + 2)
        fill_in(browser)
        browser.click(".next button")
        eventually(lambda: browser.all(f"#game:not([data-id='{first}'])"))
        second = game(browser)
    browser.driver.refresh()
    with browser.frame():
        assert (game(browser), taken(site)) == (second, before + 2)


def test_a_withdrawn_game_gives_way_to_a_new_one(browser, bsudoku, visit):
    visit(browser, "size=4x4", FRAMES[0])
    with browser.frame():
        browser.click(".offer button")
        first = game(browser)
    bsudoku("withdraw", first)
    browser.driver.refresh()
    with browser.frame():
        browser.wait_for(".offer", "Withdrawn")
        assert browser.script(HIDDEN) == []
        browser.click(".offer button")
        assert game(browser) != first
    assert all("410" in message for message in browser.console())


def test_a_frame_leaves_the_page_around_it_alone(browser, site, port):
    frame = example("html").replace("https://puzzles.example.org", site.url)
    browser.open(f"http://localhost:{port}/?body=" + quote(f'<p style="height: 200vh"></p>{frame}'))
    with browser.frame():
        game(browser)
        browser.script("document.querySelector('#check').click()")
        browser.wait_for("#message", "No mistakes")
    assert browser.script("return [scrollY, document.activeElement.tagName]") == [0, "BODY"]


def test_the_clock_waits_for_the_reader(browser, visit):
    half_a_minute = """const now = Date.now, tick = new Event("visibilitychange");
        document.dispatchEvent(tick);
        Date.now = () => now() + 30000;
        document.dispatchEvent(tick);
        return document.querySelector("#timer").textContent"""
    visit(browser)
    with browser.frame():
        game(browser)
        assert browser.script(half_a_minute) == "0:00"
        browser.click("[data-cell]")
        assert browser.script(half_a_minute) >= "0:30"


def test_a_frame_prints_a_blank_sheet(browser, site):
    browser.open(f"{site.url}/embed?series=daily")
    game(browser)
    clues = browser.text("table").split()
    fill_in(browser, 2)
    browser.click("#more")
    browser.click("#print-entries")
    browser.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": "print"})
    assert browser.text("table").split() == clues and browser.find("h1").is_displayed()
    assert not any(button.is_displayed() for button in browser.all("button"))


def test_an_unclosed_tag_stays_in_the_header(browser, site):
    browser.open(site.url)
    assert browser.text(".theme-header") == "News" and browser.all("body > main")


@pytest.mark.parametrize("size", FRAMES, ids=str)
def test_everything_fits_the_frame(browser, visit, size):
    visit(browser, "level=very-easy", size)
    with browser.frame():
        assert browser.script(HIDDEN) == []
        browser.click(".offer button")
        game(browser)
        assert browser.script(HIDDEN) == []
        browser.click("#pause")
        assert browser.script(HIDDEN) == []
        browser.click("#pause")
        for offer in ["Where?", "Show the move", "Fill it in"]:
            browser.click("#hint")
            browser.wait_for("#hint", offer)
            assert browser.script(HIDDEN) == []
            assert browser.find("[data-cell]").size["width"] >= 24
        browser.click("#hint")
        fill_in(browser)
        browser.wait_for("#message", "Solved")
        assert browser.script(HIDDEN) == [] and browser.find(".next button").is_displayed()

    visit(browser, "size=16x16", size)
    with browser.frame():
        browser.click(".offer button")
        browser.wait_for(".offer", "in stock")
        assert browser.script(HIDDEN) == []
        browser.click(".offer a")
        browser.wait_for(".offer", "Play a new puzzle")
    assert all("404" in message for message in browser.console())
