"""A game is never lost or misreported, hints follow the player, and a phone shows what it must."""

import base64
import json
import re
import signal
import subprocess

import pytest

from support.browser import BACKSPACE, CONTROL, DELETE, ENTER, ESCAPE, SHIFT
from support.game import Game, ask_for_a_hint, in_sight, listed, marks, seconds, store, tap
from support.program import DATA, Program
from support.site import Site, eventually, stock

# All that release 1.0.0 left in Chromium's storage after an entry in r1c2 and the marks 5 and 2 in
# r1c5 of this puzzle, and a look at a 4x4.
OLD_STORAGE = json.loads((DATA / "browser-storage-1.0.0.json").read_text())
OLD_PUZZLE = "2.45.....35..............16.....52.4"

PORTRAIT, LANDSCAPE = (360, 640), (640, 360)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    bsudoku = Program(tmp_path_factory.mktemp("site"))
    url = "sqlite:bank.sqlite"
    stock(bsudoku, url, 15, "--size", 4, "--no-rating")
    stock(bsudoku, url, 1, "--rating", "3.2-4.2")
    for size in "16x16", "twin":
        stock(bsudoku, url, 1, "--size", size, "--level", "very-easy", "--no-rating")
    bsudoku("import", "--database", url, "--size", "6x6:3x2", stdin=OLD_PUZZLE)
    with Site(bsudoku, url, "--prefix", "/games") as running:
        yield running


# Games


def test_an_idle_tab_never_wipes_the_game(each_browser, site):
    browser = each_browser
    game, idle = Game(browser, site).open(), browser.tab
    first, second, third = game.empty[:3]
    busy = browser.new_tab(game.url)
    game.fill(first)
    browser.switch_to(idle)
    browser.driver.refresh()
    assert game.shows(first)
    game.fill(second)
    browser.switch_to(busy)
    assert game.shows(first, second)
    game.fill(third)
    browser.chord(CONTROL, "z")
    browser.chord(CONTROL, "z")
    browser.switch_to(idle)
    browser.driver.close()
    browser.switch_to(busy)
    browser.driver.refresh()
    assert game.shows(first)
    tap(browser, "#redo", "#redo")
    assert game.shows(first, second, third)


def test_a_page_restored_by_back_follows(each_browser, site):
    browser = each_browser
    game, left = Game(browser, site).open(), browser.tab
    browser.script("window.restored = true")
    browser.open(site.url)
    browser.new_tab(game.url)
    game.fill(game.empty[0])
    browser.switch_to(left)
    browser.driver.back()
    assert browser.script("return window.restored") and game.shows(game.empty[0])


def test_the_home_page_lists_games_and_leads_back(each_browser, site):
    browser = each_browser
    solved = Game(browser, site)
    solved.open(solved.line_with(*solved.empty[1:]), 125)
    unfinished = Game(browser, site).open()
    unfinished.fill(unfinished.empty[0])
    solved.open().fill(solved.empty[0])
    Game(browser, site).open()
    browser.open(site.url)
    first, second = listed(browser)
    assert f"No. {unfinished.puzzle['id']}," in first
    assert f"1 of {len(unfinished.empty)} cells" in first and "Solved in 2:" in second

    browser.double_click("#games li button")
    assert listed(browser) == [second]
    browser.press(ENTER)  # on Undo
    assert listed(browser) == [first, second]
    browser.click("#games li a")
    assert unfinished.shows(unfinished.empty[0]) and browser.driver.current_url == unfinished.url


def test_puzzles_only_looked_at_push_no_game_out(browser, site):
    game = Game(browser, site).open()
    game.fill(game.empty[0])
    glance = json.loads(OLD_STORAGE["bsudoku 4x4 3.2..4....4..2.3"])
    browser.script("""for (let number = 0; number < 49; number++) {
        localStorage[`bsudoku 4x4 3.2..4....4..2.3 ${number}`] =
          JSON.stringify({ ...arguments[0], savedAt: Date.now() + 1e6 }); }""", glance)
    for puzzle in site.take("size=4x4&count=12"):
        browser.open(f"{site.url}/puzzle/{puzzle['id']}")
    assert game.open().shows(game.empty[0])
    assert browser.script("return localStorage.length") <= 49 + 2 + 10  # a game has two keys


def test_of_fifty_games_a_solved_one_goes_first(browser, site):
    def all_fifty():
        browser.open(site.url)
        tap(browser, "#games-all")
        assert len(browser.all("#games li")) == 50
        return browser.text("#games ul")

    game = Game(browser, site).open()
    browser.script("""return import(arguments[0]).then(({ SavedGame }) => {
        for (let number = 1; number <= 50; number++) {
          const sheet = { values: ['1'], notes: [''] }, solved = number === 30;
          new SavedGame(`4x4 . ${number}`)
            .save({ sheet, past: [], future: [], solved, number: String(number) });
        }})""", f"{site.url}/assets/progress.js")
    tap(browser, "#pause", "#pause")  # which is saved, but makes no game
    game.open()
    assert "Solved" in all_fifty()
    game.open().fill(game.empty[0])
    assert "Solved" not in all_fifty()


def test_a_game_saved_by_1_0_0_opens_whole(each_browser, site):
    browser = each_browser
    game = Game(browser, site, "6x6:3x2")
    store(browser, site, OLD_STORAGE)
    browser.open(site.url)
    assert listed(browser) == ["An earlier game, 6×6:3×2\n1 of 26 cells filled · 0:05"]
    browser.click("#games li a")
    assert game.shows(1) and seconds(browser) >= 5
    browser.driver.refresh()  # now from today's format
    assert game.shows(1) and marks(browser) == {"r1c5": "25"} and seconds(browser) >= 5
    tap(browser, "#undo", "#undo", "#undo")
    assert game.shows() and marks(browser) == {}


def test_games_finished_in_1_0_0_hide_no_unfinished_one(browser, site):
    game = Game(browser, site)
    full = {"sheet": {"values": list(game.solution), "notes": [""] * 16}, "savedAt": 9e12}
    store(browser, site, {**OLD_STORAGE, f"bsudoku 4x4 {game.givens}": json.dumps(full)})
    browser.open(site.url)
    assert [name.split()[3] for name in listed(browser)] == ["6×6:3×2", "4×4"]


@pytest.mark.parametrize("page", ["", "puzzle/{}", "puzzle/{}/solution", "embed?size=4x4"])
def test_a_second_click_takes_no_second_puzzle(browser, site, page):
    browser.open(f"{site.url}/{page.format(Game(browser, site).puzzle['id'])}")
    assert browser.script("""const sent = [];
        addEventListener('submit', (event) => {
          sent.push(!event.defaultPrevented);
          event.preventDefault();
        });
        const take = document.querySelector('form[method=post] button');
        take.click();
        take.click();
        dispatchEvent(new Event('pageshow'));  // as after Back
        take.click();
        return sent""") == [True, False, True]


def test_a_damaged_save_says_so(browser, site):
    game = Game(browser, site)
    game.open("?" * 16)
    assert game.shows() and "could not be read" in browser.text("#message")
    game.fill(game.empty[0])
    assert game.open().shows(game.empty[0])


def test_full_storage_is_reported_and_play_goes_on(each_browser, site):
    browser = each_browser
    store(browser, site, {})
    browser.script("""for (let size = 1 << 22, key = 0; size; key++) {
        try { localStorage[key] = 'x'.repeat(size); } catch { size >>= 1; } }""")
    game = Game(browser, site).open()
    game.fill(*game.empty[:2])
    assert "not being saved" in browser.text("#unsaved") and game.shows(*game.empty[:2])
    browser.script("localStorage.clear()")
    game.fill(game.empty[2])
    assert game.open().shows(*game.empty[:3])


@pytest.mark.parametrize("each_browser", ["firefox"], indirect=True)
def test_the_embedded_player_works_with_storage_blocked(each_browser, site):
    browser, preference = each_browser, "network.cookie.cookieBehavior"
    game = Game(browser, site)
    game.url = f"{site.url}/embed?id={game.puzzle['id']}"
    browser.in_window("Services.prefs.setIntPref(arguments[0], 2)", preference)
    try:
        game.open()
        ask_for_a_hint(browser)
        game.fill(*game.empty)
        assert "Solved" in browser.text("#message") and "blocked" in browser.text("#unsaved")
    finally:
        browser.in_window("Services.prefs.clearUserPref(arguments[0])", preference)


def test_the_clock_counts_each_second_of_play_once(browser, site):
    store(browser, site, {})
    assert browser.script("""return (async (assets) => {
        const { Clock } = await import(`${assets}/clock.js`);
        const { Slot } = await import(`${assets}/storage.js`);
        const windows = [new Clock(new Slot('clock')), new Clock(new Slot('clock'))];
        // At each time, whether the game goes on: two windows, a pause, and a machine that sleeps.
        return [[1, 0], [11, 0], [21, null], [31, 0], [41, 0], [9000, 0], [9005, 0]]
          .map(([second, attempt]) => {
            Date.now = () => second * 1000;
            windows.forEach((clock) => clock.tick(attempt));
            return windows[0].seconds(0);
          });
        })(arguments[0])""", f"{site.url}/assets") == [0, 10, 20, 20, 30, 30, 35]


def test_undo_of_start_again_brings_the_time_back(each_browser, site):
    browser = each_browser
    game = Game(browser, site)
    game.open(game.line_with(*game.empty[1:]), 600)
    tap(browser, "#restart", "#restart")
    assert game.shows() and seconds(browser) < 600
    browser.driver.refresh()
    tap(browser, "#undo")
    game.fill(game.empty[0])
    assert re.search(r"You finished in 1\d:\d\d", browser.text("#message"))


def test_a_pause_outlasts_a_reload(each_browser, site):
    browser = each_browser
    game = Game(browser, site).open()
    tap(browser, "#pause")
    time = seconds(browser)
    browser.driver.refresh()
    assert browser.text("#pause") == "Resume" and seconds(browser) == time
    assert browser.line() == "." * 16
    tap(browser, "#pause")
    assert game.shows()


def test_a_solved_board_stays_solved(each_browser, site):
    browser = each_browser
    game = Game(browser, site)
    game.open(game.line_with(*game.empty[1:])).fill(game.empty[0])
    message = browser.text("#message")
    browser.press(BACKSPACE, DELETE, "1", "2")
    browser.chord(CONTROL, "z")
    assert browser.line() == game.solution
    browser.driver.refresh()
    assert "Solved" in message == browser.text("#message")
    tap(browser, "#restart")
    assert game.shows()


def test_space_switches_the_pencil_after_a_click(each_browser, site):
    browser = each_browser
    game = Game(browser, site).open()
    game.fill(*game.empty[:2])
    browser.click("#undo")
    browser.chord(" ")
    assert game.shows(game.empty[0])
    assert browser.find("#pencil").get_attribute("aria-pressed") == "true"
    browser.find("#redo").send_keys(" ")  # reached by the keyboard, so Space presses it
    assert game.shows(*game.empty[:2])


def test_a_game_on_mariadb(browser, bsudoku, mariadb_bank):
    stock(bsudoku, mariadb_bank.url, 1, "--size", 4)
    with Site(bsudoku, mariadb_bank.url) as site:
        game = Game(browser, site).open()
        ask_for_a_hint(browser)
        tap(browser, "#hint", "#hint", "#hint")
        line = browser.line()
        browser.open(site.url)
        browser.click("#games li a")
        eventually(lambda: browser.line() == line != game.givens)
        game.fill(*game.empty)
        assert "Solved" in browser.text("#message")


# Print


def test_paper_has_no_marks_of_errors_or_hints(browser, site):
    def styles():
        return browser.script("""return [...new Set([...document.querySelectorAll('td:not(.given)')]
            .flatMap((td) => [td, ...td.querySelectorAll('.value')]).map((element) => {
              const { color, boxShadow, textDecorationLine } = getComputedStyle(element);
              const drawn = ['::before', '::after'].map((part) => getComputedStyle(element, part));
              return [color, boxShadow, textDecorationLine, ...drawn.map((part) => part.content)]
                .join();
            }))]""")

    def emulate(media):
        browser.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"media": media})

    game = Game(browser, site).open()
    emulate("print")
    clean = styles()
    emulate("screen")
    ask_for_a_hint(browser)
    tap(browser, "#hint", "#hint")
    assert browser.cells(".placed")
    emulate("print")
    eventually(lambda: browser.line() == game.givens and styles() == clean)
    emulate("screen")
    game.select(game.empty[0])
    browser.press(str(int(game.solution[game.empty[0]]) % 4 + 1))
    browser.chord(ESCAPE)
    tap(browser, "#check")
    assert browser.cells(".wrong")
    emulate("print")
    eventually(lambda: styles() == clean)


def test_the_print_button_gives_a_sheet_blank_or_with_entries(each_browser, site):
    def printed_symbols():
        text = subprocess.run(["pdftotext", "-layout", "-", "-"], check=True, capture_output=True,
                              input=base64.b64decode(browser.driver.print_page())).stdout.decode()
        assert text.count("\f") == 1 and "Hint" not in text
        return "".join(re.findall(r"(?m)^[ 1-4]+$", text)).replace(" ", "")

    browser = each_browser
    game = Game(browser, site).open()
    game.fill(*game.empty[:3])
    tap(browser, "#pause")
    browser.script("window.print = () => { document.title = 'printing'; }")  # no dialog
    browser.click("#print")
    assert browser.driver.title == "printing"
    assert printed_symbols() == game.line_with(*game.empty[:3]).replace(".", "")
    browser.click("#print-entries")
    assert printed_symbols() == game.givens.replace(".", "")


# Hints


@pytest.fixture
def stuck(each_browser, site):
    """A game in which no cell can be filled until a candidate is ruled out."""
    game = Game(each_browser, site, "9x9")
    line = list(game.givens)
    for step in site.post("/api/v1/solve?explain=1", game.givens).json["steps"]:
        if step["remove"]:
            return game.open("".join(line))
        for placed in step["place"]:
            line[int(placed["cell"][1]) * 9 + int(placed["cell"][3]) - 10] = placed["value"]


def test_a_hint_is_applied_to_the_marks_and_the_next_starts_from_them(stuck):
    browser = stuck.browser
    tap(browser, "#candidates")
    before = marks(browser)
    ask_for_a_hint(browser)
    tap(browser, "#hint", "#hint")
    reason = browser.text("#message p")
    removed = browser.script("""return [...document.querySelectorAll('td .removed')]
        .map((mark) => [mark.closest('td').dataset.cell, mark.textContent])""")
    tap(browser, "#hint-apply", "#hint-close")
    after = marks(browser)
    assert removed and sorted(removed) == [[name, symbol] for name in sorted(before)
                                           for symbol in before[name] if symbol not in after[name]]
    ask_for_a_hint(browser)
    tap(browser, "#hint", "#hint")
    assert browser.text("#message p") != reason
    tap(browser, "#hint-close", "#undo")
    assert marks(browser) == before


def test_a_hint_steps_back_and_closes(each_browser, site):
    browser = each_browser
    game = Game(browser, site).open()
    ask_for_a_hint(browser)
    said = [browser.text("#message")]
    for _ in range(2):
        tap(browser, "#hint")
        said.append(browser.text("#message"))
    for earlier in said[1::-1]:
        tap(browser, "#hint-back")
        assert browser.text("#message") == earlier and browser.line() == game.givens
    tap(browser, "#hint", "#hint")
    browser.chord(ESCAPE)
    assert browser.text("#message") == "" and browser.cells(".house") == [] and game.shows()


def test_a_hint_survives_an_edit_until_its_move_is_made(each_browser, site):
    browser = each_browser
    game = Game(browser, site).open()
    ask_for_a_hint(browser)
    tap(browser, "#hint", "#hint")
    said, move = browser.text("#message"), game.names.index(*browser.cells(".placed"))
    game.fill(next(index for index in game.empty if index != move))
    assert browser.text("#message") == said and browser.cells(".placed")
    game.fill(move)
    assert browser.text("#message") == "" and browser.text("#hint") == "Hint"


def test_a_hint_shows_the_selected_cell_and_explains_its_names(each_browser, site):
    browser = each_browser
    game = Game(browser, site, "9x9").open()
    browser.click(f"[data-cell={game.names[game.empty[-1]]}]")
    ask_for_a_hint(browser)
    tap(browser, "#hint", "#hint")
    assert browser.cells(".selected") == [game.names[game.empty[-1]]]
    said = browser.text("#message")
    assert re.search(r"r(\d)c(\d) is the cell in row \1, column \2", said)
    assert "In box" in said and "Boxes are numbered" in said


def test_a_hint_that_hangs_says_so(each_browser, site):
    browser = each_browser
    Game(browser, site).open()
    site.process.send_signal(signal.SIGSTOP)
    try:
        tap(browser, "#hint")
        browser.wait_for("#message", "Still waiting")
        browser.chord(ESCAPE)
        assert browser.text("#message") == ""
        browser.script("document.documentElement.dataset.solveSeconds = -60")  # time is up at once
        tap(browser, "#hint")
        browser.wait_for("#message", "did not answer in time")
    finally:
        site.process.send_signal(signal.SIGCONT)
    browser.script("document.documentElement.dataset.solveSeconds = 60")
    ask_for_a_hint(browser)


def test_fill_in_all_candidates(each_browser, site):
    def peers(a, b):
        return a // 4 == b // 4 or a % 4 == b % 4 or (a // 8, a % 4 // 2) == (b // 8, b % 4 // 2)

    browser = each_browser
    game = Game(browser, site).open()
    every = {game.names[index]: "".join(sorted(set("1234") - {
        game.givens[other] for other in range(16) if peers(index, other)})) for index in game.empty}
    name = max(every, key=lambda name: len(every[name]))
    game.select(game.names.index(name))
    browser.chord(SHIFT, every[name][0])
    tap(browser, "#candidates")
    assert marks(browser) == {**every, name: every[name][0]} != every
    tap(browser, "#candidates")
    assert marks(browser) == every


# Phones


@pytest.mark.parametrize("size, symbols", [("16x16", "123456789abcdefg"), ("twin", "123456789")])
def test_pencil_marks_can_be_read_on_a_phone(each_browser, site, size, symbols):
    browser = each_browser
    browser.resize(*PORTRAIT)
    game = Game(browser, site, size).open()
    game.select(game.empty[-1])
    browser.press(" ", symbols)
    font, room = browser.script("""const mark = document.querySelector('td .note');
        return [parseFloat(getComputedStyle(mark).fontSize), mark.offsetHeight]""")
    assert font >= 8 and room >= 7
    assert browser.script("return document.documentElement.scrollWidth") <= PORTRAIT[0]


def test_board_and_keypad_fit_a_phone_on_its_side(each_browser, site):
    browser = each_browser
    browser.resize(*LANDSCAPE)
    for size in "9x9", "16x16":
        Game(browser, site, size).open()
        browser.script("document.querySelector('.board-frame').scrollIntoView()")
        assert in_sight(browser, "[data-cell], #keypad button, #pencil")


@pytest.mark.parametrize("screen", [PORTRAIT, LANDSCAPE], ids=["portrait", "landscape"])
def test_a_hinted_cell_stays_in_view(each_browser, site, screen):
    browser = each_browser
    browser.resize(*screen)
    game = Game(browser, site, "16x16")
    for left in game.empty[0], game.empty[-1]:
        game.open(game.line_with(*set(game.empty) - {left}))
        browser.script("document.querySelector('[aria-label=\"Zoom in\"]')?.click()")
        browser.script("document.querySelector('#hint').scrollIntoView({ block: 'center' })")
        ask_for_a_hint(browser)
        tap(browser, "#hint", "#hint")
        assert browser.cells(".placed") == [game.names[left]]
        assert in_sight(browser, "td.placed, #hint, #message b")
