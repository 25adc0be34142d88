"""The booklet form, with a bank that each case finds unshown."""

import re
import sqlite3
import subprocess

import pytest

from support.browser import CONTROL, TAB
from support.program import Program
from support.site import Site, built_with, eventually, stock

pytestmark = pytest.mark.skipif(not built_with("BSUDOKU_PDF"), reason="this build has no booklets")


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    program = Program(tmp_path_factory.mktemp("booklets"))
    for count, *kind in [(6, "--level", "very-easy"), (6, "--level", "easy"),
                         (2, "--level", "hard"), (90, "--size", "4x4", "--level", "very-easy"),
                         (70, "--size", "30x30", "--level", "very-easy")]:
        stock(program, "sqlite:bank.sqlite", count, "--no-rating", *kind)
    return program


@pytest.fixture
def query(program):
    with sqlite3.connect(program.home / "bank.sqlite", isolation_level=None) as bank:
        bank.execute("UPDATE puzzles SET last_shown = NULL, times_shown = 0")
        yield lambda sql: bank.execute(sql).fetchone()[0]


@pytest.fixture
def form(browser, program, query):
    with Site(program, "sqlite:bank.sqlite", "--take-limit", 80) as site:
        browser.open(f"{site.url}/print")
        browser.wait_for("#supply", "14 unseen")
        yield site


def choose(browser, field, value):
    browser.click(f"[name={field}][value='{value}'] + span")


def ask_for(browser, count):
    browser.click("[name=count]")
    browser.chord(CONTROL, "a")
    browser.press(str(count), TAB)


def offer(browser):
    return [browser.find("[name=count]").get_property(key) for key in ("value", "max")]


def test_any_level_is_a_rising_mix(browser, form):
    ask_for(browser, 8)
    browser.click("button.primary")
    text = subprocess.check_output(["pdftotext", "-layout", "-", "-"],
                                   input=browser.download("sudoku-*.pdf")).decode()
    levels = re.findall("Very easy|Easy|Hard", text)[:8]
    assert levels == 3 * ["Very easy"] + 3 * ["Easy"] + 2 * ["Hard"]


def test_a_download_clears_the_old_warning_and_shows_the_new_stock(browser, form):
    choose(browser, "level", "easy")
    form.take("level=easy&count=4")
    ask_for(browser, 5)
    browser.script("document.querySelector('form[method=post]').submit()")
    browser.wait_for(".notice", "only 2 of the 5")
    ask_for(browser, 1)
    browser.click("button.primary")
    browser.wait_for("#supply", "1 unseen puzzle of")
    assert browser.download("sudoku-11.pdf").startswith(b"%PDF")
    assert "sudoku-11.pdf" in browser.text("#outcome") and not browser.all(".notice")
    assert all("409" in line for line in browser.console())


def test_a_second_download_repeats_only_when_allowed_and_says_so(browser, form, query):
    choose(browser, "level", "easy")
    ask_for(browser, 4)
    browser.click("button.primary")
    browser.wait_for("#supply", "2 unseen")
    assert offer(browser) == ["2", "2"]
    browser.click("#repeats")
    assert offer(browser) == ["4", "6"]
    browser.click("button.primary")
    browser.wait_for("#outcome", "2 of its puzzles have been seen before")
    browser.click("#repeats")
    browser.wait_for("#supply", "allow repeats")
    assert not browser.find("button.primary").is_enabled()
    assert query("SELECT SUM(times_shown) FROM puzzles") == 8


def test_a_stock_that_others_emptied_takes_nothing_and_is_explained(browser, form, query):
    form.take("count=11")
    browser.click("button.primary")
    browser.wait_for("#outcome", "only 3 of the 14")
    browser.wait_for("#supply", "3 unseen")
    assert query("SELECT SUM(times_shown) FROM puzzles") == 11
    assert all("409" in line for line in browser.console())


def test_a_double_click_takes_one_booklet(browser, form, query):
    ask_for(browser, 3)
    browser.script("window.posts = 0; const send = fetch; window.fetch = (url, request) => "
                   "(posts += request?.method === 'POST', send(url, request))")
    browser.double_click("button.primary")
    browser.wait_for("#supply", "11 unseen")
    # The second click of a slow hand, which comes after the booklet.
    browser.script("arguments[0].dispatchEvent(new MouseEvent('click', "
                   "{detail: 2, bubbles: true, cancelable: true}))", browser.find("button.primary"))
    for kind, repeat in ("keyDown", True), ("keyUp", False):  # Enter, still held
        browser.driver.execute_cdp_cmd("Input.dispatchKeyEvent", {
            "type": kind, "key": "Enter", "text": "\r", "autoRepeat": repeat})
    assert browser.script("return posts") == 1
    assert query("SELECT SUM(times_shown) FROM puzzles") == 3


def test_the_count_keeps_to_the_stock_the_size_and_the_readers_limit(browser, form):
    assert offer(browser) == ["14", "14"]
    choose(browser, "size", "4x4")
    assert offer(browser) == ["20", "80"]
    ask_for(browser, 75)
    choose(browser, "size", "30x30")
    eventually(lambda: offer(browser) == ["56", "56"])
    choose(browser, "size", "4x4")
    assert offer(browser) == ["75", "80"]
