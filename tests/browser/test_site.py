"""The site in a real browser, under a path prefix. Any message on the console fails a test."""

import json

import pytest

from support.browser import Browser
from support.program import DATA, Program
from support.site import Site, eventually, stock

# WebDriver's codes for keys.
SHIFT, CONTROL, RELEASE, DELETE = "\ue008", "\ue009", "\ue000", "\ue017"
LEFT, RIGHT, DOWN, END = "\ue012", "\ue014", "\ue015", "\ue010"

CHAINS = next(row.split("\t")[0] for row in (DATA / "graded-9x9.tsv").read_text().splitlines()
              if row.endswith("\t7.3"))
# Arto Inkala's puzzle of 2012. Its first guess is wrong, at any work limit from the default up.
NEEDS_GUESSES = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    bsudoku = Program(tmp_path_factory.mktemp("site"))
    url = "sqlite:bank.sqlite"
    stock(bsudoku, url, 10, "--level", "easy")
    stock(bsudoku, url, 5, "--size", 4, "--level", "very-easy")
    stock(bsudoku, url, 1, "--rating", "7.2-7.3")
    stock(bsudoku, url, 1, "--size", "twin", "--level", "very-easy")
    with Site(bsudoku, url, "--prefix", "/games") as running:
        yield running


@pytest.fixture(scope="module")
def shared_browser(site, tmp_path_factory):
    with Browser(tmp_path_factory.mktemp("browser")) as started:
        yield started


@pytest.fixture
def browser(shared_browser):
    yield shared_browser
    assert shared_browser.console() == []


def cell(index, side=9):
    return f"r{index // side + 1}c{index % side + 1}"


def at(name):
    return f"[data-cell={name}]"


def show_first(browser, wanted):
    steps = json.loads(browser.find("#walk").get_attribute("data-steps"))
    index = next(i for i, step in enumerate(steps) if wanted(step))
    browser.script("document.querySelectorAll('.history li')[arguments[0]].click()", index)
    return steps[index]


def test_take_a_puzzle_and_play_it_to_the_end(browser, site):
    browser.driver.get(site.url)
    browser.click("[value='4x4'] + span")
    assert not browser.find("[value=easy]").is_enabled()
    browser.wait_for("#supply", "5 unseen")
    browser.click("button.primary")
    number = browser.find("#game").get_attribute("data-id")
    browser.find("[role=grid]")
    puzzle = site.get(f"/api/v1/puzzles/{number}").json
    assert browser.line() == puzzle["puzzle"]

    first = puzzle["puzzle"].index(".")
    browser.click(at(cell(first, 4)))
    browser.click(f"#keypad :nth-child({puzzle['solution'][first]})")
    browser.click("#check")
    browser.wait_for("#message", "No mistakes so far")
    eventually(lambda: browser.text("#timer") != "0:00")
    before = browser.line()
    browser.driver.refresh()
    assert browser.line() == before != puzzle["puzzle"] and browser.text("#timer") != "0:00"

    browser.click(at("r1c1"))
    rows = [puzzle["solution"][start:start + 4] for start in range(0, 16, 4)]
    browser.press((DOWN + LEFT * 3).join(RIGHT.join(row) for row in rows))
    browser.wait_for("#message", "Solved")
    assert browser.line() == puzzle["solution"]


def test_a_count_that_stopped_at_its_cap_says_so(browser, bsudoku, sqlite_bank):
    stock(bsudoku, sqlite_bank.url, 230, "--level", "easy", "--no-rating")
    with Site(bsudoku, sqlite_bank.url) as full:
        browser.driver.get(full.url)
        browser.wait_for("#supply", "At least 200 unseen puzzles")
        browser.driver.get("about:blank")


def test_guesses_contradictions_and_backtracks_differ(browser, site):
    browser.driver.get(f"{site.url}/solver?puzzle={NEEDS_GUESSES}")
    browser.click("#explain")
    guess = show_first(browser, lambda step: step["kind"] == "guess")["place"][0]
    assert browser.cells(".guess") == [guess["cell"]] and browser.cells(".supposed") == []
    show_first(browser, lambda step: step["kind"] == "contradiction")
    assert browser.cells(".contradiction") and browser.cells(".supposed")
    undone = show_first(browser, lambda step: step["kind"] == "backtrack")
    name = undone["remove"][0]["cell"]
    assert browser.cells(".cancelled") == [name] and browser.cells(".contradiction") == []
    assert len(browser.cells(".guess")) == undone["depth"]
    assert browser.find(at(name)).get_attribute("aria-label").endswith("cancelled guess")


def test_pencil_conflicts_undo_and_a_hint_after_a_wrong_entry(browser, site):
    puzzle, = site.take("level=easy")
    givens = puzzle["puzzle"]
    browser.driver.get(f"{site.url}/puzzle/{puzzle['id']}")
    index = next(i for i in range(81) if givens[i] == "." and givens[i // 9 * 9:][:9] != "." * 9)
    name, clash = cell(index), givens[index // 9 * 9:].lstrip(".")[0]
    browser.click(at(name))
    browser.press(SHIFT, "1", RELEASE, " 7 ", clash)
    assert name in browser.cells(".conflict") and browser.cells(".conflict.given")
    browser.press(CONTROL, "z")
    assert browser.find(at(name)).accessible_name.endswith("empty, pencilled 1, 7")
    browser.click("#redo")

    browser.click("#hint")
    browser.wait_for("#message", "1 entry is wrong")
    assert browser.cells(".wrong") == [name]
    browser.press(DELETE)
    browser.click("#hint")
    browser.wait_for("#message", "This technique")
    assert browser.cells(".house") == []
    browser.click("#hint")
    browser.wait_for("#message", "Look at")
    where = browser.cells(".house")
    assert browser.line() == givens
    browser.click("#hint")
    move, = browser.cells(".placed")
    assert move in where and move in browser.text("#message")
    browser.click("#hint")
    assert browser.cells(".placed") == []
    assert [(cell(i), symbol) for i, symbol in enumerate(browser.line()) if symbol != givens[i]] \
        == [(cell(i), symbol) for i, symbol in enumerate(puzzle["solution"]) if cell(i) == move]


def test_a_hint_teaches_a_chain_and_heeds_pencil_marks(browser, site):
    puzzle, = site.take("level=difficult")
    steps = site.post("/api/v1/solve?explain=1", puzzle["puzzle"]).json["steps"]
    before = next(i for i, step in enumerate(steps) if len(step["lines"]) > 2)
    values = {cell(i): symbol.strip(".") for i, symbol in enumerate(puzzle["puzzle"])}
    notes = dict.fromkeys(values, "")
    for step in steps[:before]:
        values.update((placed["cell"], placed["value"]) for placed in step["place"])
        for gone in step["remove"]:
            notes[gone["cell"]] = (notes[gone["cell"]] or "123456789").replace(gone["value"], "")
    sheet = {"values": list(values.values()), "notes": list(notes.values())}
    browser.driver.get(site.url)
    browser.script("localStorage.setItem(...arguments)", f"bsudoku 9x9 {puzzle['puzzle']}",
                   json.dumps({"sheet": sheet, "past": [], "seconds": 0}))
    browser.driver.get(f"{site.url}/puzzle/{puzzle['id']}")

    chain = steps[before]
    browser.click("#hint")
    browser.wait_for("#message", chain["definition"])
    browser.click("#hint")
    browser.click("#hint")
    assert [item.text for item in browser.all("#message li")] == chain["lines"]
    assert set(browser.cells(":has(.removed)")) == {gone["cell"] for gone in chain["remove"]}

    for gone in chain["remove"]:
        browser.click(at(gone["cell"]))
        browser.press(" ", "" if notes[gone["cell"]] else "123456789", gone["value"], " ")
        notes[gone["cell"]] = "marked"
    index = next(i for i, symbol in enumerate(browser.line())
                 if symbol == "." and not notes[cell(i)])
    browser.click(at(cell(index)))
    browser.press(" ", str(int(puzzle["solution"][index]) % 9 + 1), " ")
    browser.click("#hint-close")
    browser.click("#hint")
    browser.wait_for("#message", f"Your pencil marks in {cell(index)} lack")
    browser.click("#hint")
    browser.click("#hint")
    assert chain["lines"][-1] not in browser.text("#message")


@pytest.fixture
def tabs(browser):
    first = browser.driver.current_window_handle
    browser.driver.switch_to.new_window("tab")
    second = browser.driver.current_window_handle
    yield first, second
    browser.driver.switch_to.window(second)
    browser.driver.close()
    browser.driver.switch_to.window(first)


def test_two_tabs_play_one_game_by_hints(browser, site, tabs):
    puzzle, = site.take("level=easy")
    for tab in tabs:
        browser.driver.switch_to.window(tab)
        browser.driver.get(f"{site.url}/puzzle/{puzzle['id']}")
    line = puzzle["puzzle"]
    for tab in tabs * 2:
        browser.driver.switch_to.window(tab)
        eventually(lambda: browser.line() == line)
        browser.click("#hint")
        browser.wait_for("#message", "This technique")
        for _ in range(3):
            browser.click("#hint")
        assert browser.line().count(".") == line.count(".") - 1
        line = browser.line()
    browser.driver.switch_to.window(tabs[0])
    browser.driver.refresh()
    eventually(lambda: browser.line() == line)


def test_two_tabs_of_the_solver_keep_apart(browser, site, tabs):
    lines = CHAINS, CHAINS[::-1]
    for tab, line in zip(tabs, lines):
        browser.driver.switch_to.window(tab)
        browser.driver.get(f"{site.url}/solver?puzzle={line}")
        browser.click("#explain")
    for tab, line in zip(tabs, lines):
        browser.driver.switch_to.window(tab)
        browser.find("#walk")
        browser.click("[data-go=next]")
        browser.press(END)
        assert [browser.line()] == site.post("/api/v1/solve", line).json["solutions"]
        browser.click("#edit")
        assert browser.line() == line


def test_step_through_an_explanation_of_the_twin_on_a_phone(browser, site):
    puzzle, = site.take("size=twin")
    browser.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", {
        "width": 360, "height": 740, "deviceScaleFactor": 1, "mobile": True})
    browser.driver.get(f"{site.url}/puzzle/{puzzle['id']}/explanation")
    assert browser.script("return document.documentElement.scrollWidth") == 360
    browser.driver.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})
    assert browser.cells("[data-shaded]") == [f"r{r}c{c}" for r in (7, 8, 9) for c in (7, 8, 9)]
    start = browser.line()
    browser.click("[data-go=next]")
    assert "Step 2 of" in browser.text(".step") and browser.line() != start
    browser.press(LEFT)
    assert browser.line() == start
    browser.press(END)
    assert browser.line() == puzzle["solution"]


def test_chains_and_next_steps_in_the_solver(browser, site):
    browser.driver.get(f"{site.url}/solver?puzzle={CHAINS}")
    for placed in [3, 6]:
        browser.click("#next")
        eventually(lambda: sum(bool(step["place"]) for step in json.loads(browser.script(
            "return document.querySelector('#walk')?.dataset.steps ?? '[]'"))) == placed)
    browser.click("#explain")
    eventually(lambda: len(browser.all(".history li")) >= CHAINS.count("."))
    step = show_first(browser, lambda step: step["links"] and step["remove"])
    assert len(browser.all(".links path")) == len(step["links"])
    assert set(browser.cells(":has(.removed)")) == {removal["cell"] for removal in step["remove"]}
    browser.click("#edit")
    assert browser.line() == CHAINS


def test_paste_a_6x6_then_solve_save_and_generate(browser, site):
    line = "12.456" "4.6123" "231.64" "564.31" "3126.5" "645312"
    solution = "123456" "456123" "231564" "564231" "312645" "645312"
    browser.driver.get(f"{site.url}/solver")
    browser.click("#paste")
    browser.press(line)
    browser.click("[value=load]")
    eventually(lambda: browser.line() == line)
    assert browser.find("#size").get_attribute("value") == "6x6"
    browser.click("#solve")
    browser.wait_for("#result", "One solution")
    assert browser.line() == solution and "Very easy" in browser.text("#result")
    assert "r1c1" in browser.cells(".redundant")

    browser.script("document.querySelectorAll('details').forEach((box) => { box.open = true; })")
    browser.click("#with-solution")
    browser.click("#save")
    saved = "".join(filter(str.isdigit, browser.download("sudoku.txt").decode()))
    assert saved == line.replace(".", "") + solution
    browser.click("#copy-link")
    browser.wait_for("#message", f"{site.url}/solver?size=6x6&puzzle={line.replace('.', '0')}")

    browser.click("#clear")
    browser.click(at("r1c1"))
    browser.press("6.4")
    browser.click("#solve")
    browser.wait_for("#result", "More than one solution")
    first = browser.line()
    browser.click("[name=view][value='1'] + span")
    assert browser.line() != first and "." not in browser.line()
    browser.click("#generate")
    browser.wait_for("#message", "one solution")
    assert browser.line()[0:3:2] == "64"
    browser.find("#file").send_keys(str(browser.downloads / "sudoku.txt"))
    eventually(lambda: browser.line() == line)


def test_playing_by_tier_and_reading_a_series(browser, bsudoku):
    (bsudoku.home / "plan.conf").write_text("""
        tiers = ({ name = "low"; level = "very-easy"; },
                 { name = "kids"; title = "<Kids>"; size = "4x4"; });
        stock = ({ tier = "low"; unshown = 2; }, { tier = "kids"; unshown = 3; });
        series = ({ name = "gazette"; title = "The Gazette"; week = "low"; days_ahead = 1; });""")
    bsudoku("fill", "--config", "plan.conf")
    with Site(bsudoku, None) as site:
        browser.driver.get(site.url)
        browser.wait_for("#supply", "2 unseen puzzles")
        browser.click("[name=tier][value=kids] + span")
        browser.wait_for("#supply", "3 unseen puzzles")
        browser.find("#pattern [data-size='4x4']")
        browser.click("button.primary")
        browser.wait_for("h1", "<Kids> · 4×4")
        first = browser.text(".eyebrow")
        browser.click(".again button")
        eventually(lambda: browser.text(".eyebrow") not in ("", first))
        browser.wait_for("h1", "<Kids> · 4×4")
        browser.driver.get(f"{site.url}/daily")
        browser.click(".series a")
        browser.wait_for("h1", "The Gazette: low")
        browser.find(".keypad button")
