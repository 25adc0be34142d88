"""Typing, sharing, undoing and explaining on the solver page."""

import json
import re
from urllib.parse import unquote

import pytest

from support.browser import BACKSPACE, CONTROL, END, ESCAPE, HOME, LEFT, RIGHT, SHIFT, TAB
from support.program import Program
from support.site import Site, eventually, stock

PUZZLE = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
SOLUTION = "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
ENDS_IN_DOTS = PUZZLE[:-3] + "1.."
UNSOLVABLE = "531" + PUZZLE[3:]  # no two of its clues clash
SEVERAL = "." * 18 + PUZZLE[18:]
SMALL = "1....2....4....3"
JIGSAW = "size=4x4:jigsaw&puzzle=1000020000400003&layout=1112122233343444"
KILLER = "size=4x4:killer&layout=3:r1c1r1c2"
PHONE, LANDSCAPE = (360, 640), (640, 360)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    bsudoku = Program(tmp_path_factory.mktemp("site"))
    url = "sqlite:bank.sqlite"
    for size in ["9x9", "twin"]:
        stock(bsudoku, url, 1, "--size", size, "--level", "very-easy", "--no-rating")
    with Site(bsudoku, url, "--prefix", "/games") as running:
        yield running


@pytest.fixture(scope="module")
def explanations(site):
    return {size: f"{site.url}/puzzle/{site.take(f'size={size}')[0]['id']}/explanation"
            for size in ["9x9", "twin"]}


def start(browser, site, line="", size="9x9"):
    browser.open(f"{site.url}/solver?size={size}&puzzle={line}")
    browser.find("[role=grid]")


def typed(browser):
    return browser.line().rstrip(".")


def selected(browser):
    name, = browser.cells(".selected")
    return name


def focused(browser):
    return browser.script("return document.activeElement.dataset.cell ?? document.activeElement.id")


def tap(browser, selector):
    """Also within a closed section, and without scrolling."""
    browser.script("document.querySelector(arguments[0]).click()", selector)


def settle(browser):
    eventually(lambda: not browser.all(".busy"))


def choose(browser, selector, value):
    browser.script("""const field = document.querySelector(arguments[0]);
                      field.value = arguments[1];
                      field.dispatchEvent(new Event("change"));""", selector, value)
    settle(browser)


def paste(browser, text):
    browser.script("""const clipboardData = new DataTransfer();
                      clipboardData.setData("text", arguments[0]);
                      document.activeElement.dispatchEvent(
                          new ClipboardEvent("paste", { clipboardData, bubbles: true }));""", text)
    settle(browser)


def ask(browser, selector):
    tap(browser, selector)
    settle(browser)


def refusal(browser):
    """The message for a request that the site refused, which the console logs too."""
    assert "Failed to load resource" in "".join(eventually(browser.console))
    return browser.text("#message")


def test_tab_moves_between_cells_and_escape_leaves(each_browser, site):
    browser = each_browser
    start(browser, site)
    browser.click("[data-cell=r1c1]")
    for key in ["5", "3", TAB, TAB, "7"]:
        browser.chord(key)
    assert typed(browser) == "53..7"
    browser.chord(SHIFT, TAB)
    assert focused(browser) == "r1c5"
    browser.chord(ESCAPE)
    assert focused(browser) == "solve"
    browser.click("[data-cell=r9c9]")
    browser.chord(TAB)
    assert browser.cells(":focus") == []
    assert all(key in browser.text("#typing") for key in ["Tab", "Space", "Backspace", "Esc"])


def test_space_skips_a_blank_even_after_a_click_on_a_button(browser, site):
    start(browser, site, "1" + "." * 15, "4x4")
    browser.click("#clear")
    for key in SMALL.replace(".", " ") + " ":
        browser.chord(key)
    assert browser.line() == SMALL


def test_arrows_wrap_from_row_to_row(browser, site):
    start(browser, site)
    browser.click("[data-cell=r1c9]")
    for key, cell in [(RIGHT, "r2c1"), (LEFT, "r1c9"), (END, "r9c9"), (RIGHT, "r9c9"),
                      (HOME, "r1c1"), (LEFT, "r1c1")]:
        browser.chord(key)
        assert selected(browser) == focused(browser) == cell


def test_backspace_takes_back_the_last_cell(browser, site):
    start(browser, site, "." * 12 + "4..3", "4x4")
    for cell, keys, line in [
            ("r1c3", ["1", "2", "3", BACKSPACE], "..12........4..3"),
            (None, [BACKSPACE, "4"], "..14........4..3"),
            ("r3c4", ["2", BACKSPACE], "..14........4..3"),  # not the clue that it moved on to
            ("r4c3", ["1", "2", BACKSPACE, BACKSPACE], "..14........4..."),
            ("r1c3", [BACKSPACE], "...4........4...")]:
        if cell:
            browser.click(f"[data-cell={cell}]")
        for key in keys:
            browser.chord(key)
        assert browser.line() == line


def test_the_keypad_moves_on(browser, site):
    browser.resize(*PHONE)
    start(browser, site)
    for symbol in "53":
        browser.click(f"#keypad :nth-child({symbol})")
    assert typed(browser) == "53"
    for button in ["#blank", "#blank", "#keypad :nth-child(8)", "#erase", "#keypad :nth-child(7)"]:
        browser.click(button)
    assert typed(browser) == "53..7"


@pytest.mark.parametrize("size, line", [("9x9", ENDS_IN_DOTS), ("4x4:x", "." * 16),
                                        ("16x16", "G1A" + "." * 253)], ids=["9", "empty", "16"])
def test_a_link_never_ends_in_a_dot(browser, site, size, line):
    start(browser, site, line, size)
    tap(browser, "#copy-link")
    browser.wait_for("#message", "/solver?")
    link = browser.text("#message").split()[-1]
    assert link[-1].isalnum() and browser.driver.current_url == link
    for received in [link, link + "."]:
        browser.open(received)
        assert (browser.line(), browser.text("#message")) == (line, "")
    start(browser, site, size="6x6")
    paste(browser, link)
    assert browser.line() == line


@pytest.mark.parametrize("query", [f"puzzle={PUZZLE}", "puzzle=" + PUZZLE.replace(".", "0"),
                                   "puzzle=1" + "0" * 35 + "&box=3x2", JIGSAW, KILLER],
                         ids=["dots", "zeros", "box", "jigsaw", "killer"])
def test_a_full_stop_after_any_field_does_no_harm(site, query):
    assert site.get(f"/solver?{query}.").text == site.get(f"/solver?{query}").text


def test_a_link_among_words_keeps_its_rules(browser, site, tmp_path):
    link = f"example.org/solver?{JIGSAW}"
    for text in [f"<https://{link}>", f"Try {link}, it is fun.\nAnn", f"[{link}](https://{link}).",
                 f'<a href="{link.replace("&", "&amp;")}">', f"{link}\n/solver?{KILLER}"]:
        start(browser, site)
        paste(browser, text)
        assert unquote(browser.driver.current_url).endswith(JIGSAW)
        assert ("first link" in browser.text("#message")) == (KILLER in text)
    (tmp_path / "links.txt").write_text(f"https://example.org/solver?{KILLER}\n")
    browser.find("#file").send_keys(str(tmp_path / "links.txt"))
    eventually(lambda: unquote(browser.driver.current_url).endswith(KILLER))


@pytest.mark.parametrize("size", ["size=9x9&", ""])
def test_an_old_link_that_lost_its_dots_opens_and_says_so(browser, site, size):
    for line in [ENDS_IN_DOTS[:-1], ENDS_IN_DOTS[:-2]]:
        browser.open(f"{site.url}/solver?{size}puzzle={line}")
        assert browser.line() == ENDS_IN_DOTS
        assert f"cut short after cell {len(line)} of 81" in browser.text("#message")


@pytest.mark.parametrize("line", ["100002000040000", "1000.2000040000.", SMALL + "1", "5"])
def test_a_link_that_may_have_lost_more_is_refused(site, line):
    site.get(f"/solver?size=4x4&puzzle={line}", status=400)


def test_typing_and_pasting_go_on_after_a_choice_of_size(browser, site):
    start(browser, site)
    browser.click("#size [value='4x4:x']")
    settle(browser)
    browser.chord("4")
    assert browser.line() == "4" + "." * 15
    browser.find("#size").send_keys(HOME)
    settle(browser)
    assert focused(browser) == "size"
    paste(browser, PUZZLE)
    assert browser.line() == PUZZLE
    browser.click("#paste")
    browser.press(SMALL)
    browser.click("[value=load]")
    eventually(lambda: focused(browser) == "r1c1" and browser.line() == SMALL)


def test_undo_crosses_a_change_of_size(browser, site):
    start(browser, site, PUZZLE)
    choose(browser, "#size", "4x4")
    browser.click("[data-cell=r1c1]")
    browser.chord("2")
    for _ in range(2):
        browser.chord(CONTROL, "z")
    assert browser.line() == PUZZLE and len(browser.all("#keypad button")) == 9
    assert browser.find("#size").get_attribute("value") == "9x9"
    for _ in range(2):
        browser.click("#redo")
    browser.driver.refresh()
    assert browser.line() == "2" + "." * 15


def test_undo_crosses_a_paste(browser, site):
    start(browser, site, PUZZLE)
    for text in [SMALL, SEVERAL]:
        paste(browser, text)
        assert browser.line() == text and "Undo brings back" in browser.text("#message")
    for line in [SMALL, PUZZLE]:
        browser.click("#undo")
        assert browser.line() == line
    ask(browser, "#solve")
    assert browser.line() == SOLUTION


@pytest.mark.parametrize("button", ["#explain", "#next"])
def test_steps_warn_of_no_solution_or_several(browser, site, button):
    for line, warning in [(UNSOLVABLE, "has no solution"), (SEVERAL, "more than one solution"),
                          (PUZZLE, "")]:
        start(browser, site, line)
        ask(browser, button)
        assert warning in browser.text("#result [role=alert]")
        assert bool(browser.all("#result [role=alert]")) == bool(warning)
        browser.chord(END)
        assert ("Solved" in browser.text(".step")) == (line == PUZZLE and button == "#explain")
    start(browser, site, "55" + PUZZLE[2:])
    ask(browser, button)
    assert "clash" in browser.text("#result") and "r1c2" in browser.cells(".conflict")


@pytest.mark.parametrize("route", ["verdict", "steps"])
@pytest.mark.parametrize("line, reason", [
    (UNSOLVABLE, "No place for 1 in column 8; removing r1c3 would make it solvable."),
    (SEVERAL, "At least 100 solutions fit, and two of them differ at r1c3"),
    ("123456780000000009" + "0" * 45 + "300000000045678912", "removing one clue is not enough")],
    ids=["none", "several", "two wrong"])
def test_a_reason_does_not_repeat_its_headline(site, route, line, reason):
    assert reason in site.post(f"/ui/{route}", {"puzzle": line.replace("0", ".")}).text


def test_each_generate_gives_another_puzzle_on_the_readers_clues(browser, site):
    start(browser, site, "123" + "." * 78)
    made = []
    for _ in range(3):
        ask(browser, "#generate")
        made.append(browser.line())
    assert len(set(made)) == 3 and all(line.startswith("123") for line in made)
    browser.click("#undo")
    assert browser.line() == made[1]
    start(browser, site, PUZZLE)
    ask(browser, "#generate")
    assert browser.line() == PUZZLE and "Nothing has changed" in browser.text("#message")


def test_the_selected_cell_shows_after_solve(browser, site):
    start(browser, site, PUZZLE)
    ask(browser, "#solve")
    browser.click("[data-cell=r1c3]")
    assert selected(browser) == "r1c3" and browser.line() == SOLUTION


def test_the_clues_to_blame_show_after_solve(browser, site):
    start(browser, site, UNSOLVABLE)
    ask(browser, "#solve")
    assert "r1c3" in browser.cells(".conflict")
    for name in browser.cells(".conflict"):
        index = 9 * int(name[1]) + int(name[3]) - 10
        assert site.post("/api/v1/solve", f"{UNSOLVABLE[:index]}.{UNSOLVABLE[index + 1:]}").json[
            "solutions"]


@pytest.mark.parametrize("page", ["explanation", "#explain", "#next"])
def test_a_reload_keeps_the_step(browser, site, explanations, page):
    if page == "explanation":
        browser.open(explanations["9x9"])
    else:
        start(browser, site, PUZZLE)
        ask(browser, page)
    for _ in range(2):
        browser.click("[data-go=next]")
    before = browser.text(".step"), browser.line()
    browser.driver.refresh()
    settle(browser)
    assert (browser.text(".step"), browser.line()) == before and "Step 3 of" in before[0]
    browser.open(browser.driver.current_url.replace("step=3", "step=2"))
    browser.wait_for(".step", "Step 2 of")


# Whether the element's middle is on the screen, with nothing over it.
SHOWS = """const shows = (selector) => {
    const element = document.querySelector(selector);
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
};"""


@pytest.mark.parametrize("screen", [PHONE, LANDSCAPE], ids=["upright", "sideways"])
@pytest.mark.parametrize("page", ["9x9", "twin", "solver"])
def test_a_phone_shows_each_steps_cell_with_its_words(browser, site, explanations, page, screen):
    browser.resize(*screen)
    if page == "solver":
        start(browser, site, PUZZLE)
        browser.click("#explain")
    else:
        browser.open(explanations[page])
    browser.click("[data-go=next]")
    assert browser.script(SHOWS + """
        const hidden = [];
        const items = document.querySelectorAll(".history li");
        for (let step = 1; step < 22; step += 1) {
            hidden.push(...["td.placed", "[data-go=next]", ".step b"].filter((it) => !shows(it)));
            if (step % 10) {
                document.querySelector("[data-go=next]").click();
            } else {
                items[step + 1].scrollIntoView();
                items[step + 1].click();
            }
        }
        return hidden;""") == []


@pytest.mark.parametrize("screen", [PHONE, LANDSCAPE], ids=["upright", "sideways"])
def test_a_phone_shows_an_answer_with_the_board(browser, site, screen):
    browser.resize(*screen)
    start(browser, site, SEVERAL)
    browser.script("document.querySelectorAll('details').forEach((box) => { box.open = true; })")
    for button, answer in [("#solve", ".verdict h2"), ("#generate", "#message b")]:
        browser.click(button)
        settle(browser)
        assert browser.script(SHOWS + "return [...arguments].filter((it) => !shows(it))",
                              answer, "[data-cell=r1c1]", "[data-cell=r9c9]") == []


@pytest.mark.parametrize("size, line, choices, words", [
    ("9x9", "55" + "." * 79, {}, "break the rules"),
    ("9x9", UNSOLVABLE, {}, "These clues have no solution"),
    ("twin", "", {"#symmetry": "mirror-xy"}, "does not have that symmetry"),
    ("9x9", PUZZLE, {"#level": "hard"}, "try fewer clues"),
    ("4x4", "", {"#level": "hard"}, "No puzzle of this size"),
    ("4x4:killer", SMALL, {}, "only made on an empty board"),
], ids=["clash", "unsolvable", "outline", "too full", "too small", "no cages"])
def test_generate_refuses_in_the_pages_words(browser, site, size, line, choices, words):
    start(browser, site, line, size)
    for choice in choices.items():
        choose(browser, *choice)
    ask(browser, "#generate")
    message = refusal(browser)
    assert words in message and not re.search(r"base|mirror-|rotate\d|very-easy", message)


def test_only_the_api_gives_a_symmetrys_name(site):
    query = "size=twin&symmetry=mirror-xy"
    assert "does not have that symmetry" in site.post(f"/take?{query}", status=400).text
    assert "mirror-xy" in site.post(f"/api/v1/take?{query}", status=400).json["error"]


def test_save_refuses_in_the_pages_words(browser, site):
    start(browser, site, PUZZLE)
    tap(browser, "details:has(#format) summary")
    browser.click("#format [value=perfect]")
    ask(browser, "#save")
    assert "holds only a 9×9 killer" in refusal(browser)


@pytest.mark.parametrize("write", [
    lambda solution: f"{PUZZLE} {solution}",
    lambda solution: f"puzzle,solution\r\n{PUZZLE},{solution}\r\n",
    lambda solution: json.dumps({"puzzle": PUZZLE, "solution": solution}),
    lambda solution: f"{PUZZLE}\n\nSolution\n{solution}\n",
    lambda solution: "\n".join([*re.findall(".{9}", PUZZLE), "", "SOLUTION.",
                                *re.findall(".{9}", solution)]),
], ids=["line", "csv", "json", "below", "qsudoku"])
def test_a_wrong_stated_solution_is_reported(browser, site, write):
    start(browser, site)
    paste(browser, write("536" + SOLUTION[3:]))
    assert browser.line() == PUZZLE
    assert "The stated solution does not fit" in browser.text("#message")
    paste(browser, write(SOLUTION))
    assert browser.text("#message") == ""


def test_what_follows_a_pasted_puzzle_is_not_dropped_in_silence(browser, site):
    start(browser, site)
    for after, warns in [(SOLUTION[::-1], True), (SOLUTION, False), (ENDS_IN_DOTS[::-1], True)]:
        paste(browser, f"{PUZZLE}\n\nSolution\n{after}\n")
        assert browser.line() == PUZZLE
        assert ("Only the first puzzle" in browser.text("#message")) == warns
