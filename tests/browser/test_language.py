"""In a pseudo-language of Cyrillic letters, an English word on a page is one that nobody marked."""

import pytest

from support.languages import MARKUP, english_in, entry, header, messages, write_pseudo_language
from support.program import Program
from support.site import Site, built_with, eventually, stock

URL = "sqlite:bank.sqlite"
MISSING = "/nowhere", "/puzzle/999"

# Gathers all that is ever shown or spoken, hidden or not, and counts the requests under way.
WATCH = """
    window.words = new Set();
    const note = () => {
      const walker = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
      while (walker.nextNode()) {
        const { parentElement, data } = walker.currentNode;
        if (!parentElement.closest("noscript")) words.add(data);
      }
      for (const name of ["alt", "aria-label", "label", "placeholder", "title"]) {
        for (const each of document.querySelectorAll(`[${name}]`)) {
          words.add(each.getAttribute(name));
        }
      }
      words.add(document.querySelector("meta[name=description]")?.content ?? "");
      if (document.querySelector("u")) words.add("unescaped markup");
    };
    note();
    new MutationObserver(note).observe(document, { subtree: true, childList: true,
                                                   attributes: true, characterData: true });
    window.confirm = (question) => Boolean(words.add(question));
    window.print = () => {};
    window.requests = 0;
    const fetch = window.fetch;
    window.fetch = async (...request) => {
      requests++;
      try {
        const answer = await fetch(...request);
        await answer.clone().blob();
        return answer;
      } finally {
        setTimeout(() => requests--);
      }
    };
    addEventListener("submit", (event) => event.preventDefault());"""

# Presses a button that has not been pressed yet, if there is one.
PRESS = """
    window.pressed ??= new Set();
    const name = (button) => button.id || button.textContent.replace(/\\d+/g, "");
    const buttons = [...document.querySelectorAll("button:enabled")]
      .filter((button) => button.offsetParent && !pressed.has(name(button)));
    const button = buttons.find((each) => !window.seen?.has(each)) ?? buttons[0];
    window.seen = new Set(buttons);
    if (button) pressed.add(name(button));
    button?.click();
    return Boolean(button);"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    bsudoku = Program(tmp_path_factory.mktemp("site"))
    stock(bsudoku, URL, 3, "--level", "easy")
    stock(bsudoku, URL, 1, "--size", "6x6:killer", "--level", "medium")
    path = write_pseudo_language(bsudoku.home / "ru.po")
    with Site(bsudoku, URL, "--language", path, "--title", "Судоку") as running:
        [classic], [killer] = running.take(), running.take("size=6x6:killer")
        running.puzzles = {"classic": classic, "killer": killer}
        yield running


@pytest.mark.parametrize("path", [
    "/", "/daily", "/puzzle/{classic[id]}", "/puzzle/{killer[id]}", "/puzzle/{killer[id]}/solution",
    "/puzzle/{classic[id]}/explanation", "/puzzle/{killer[id]}/explanation", "/solver",
    "/solver?puzzle={classic[puzzle]}", "/embed?id={classic[id]}", "/embed?level=easy", *MISSING,
    *["/print"] * built_with("BSUDOKU_PDF")])
def test_no_word_is_left_unmarked(browser, site, path):
    path = path.format(**site.puzzles)
    site.get(path, status=404 if path in MISSING else 200)
    browser.open(site.url + path)
    browser.script(WATCH)
    while browser.script(PRESS):
        eventually(lambda: browser.script("return requests === 0"))
    texts = browser.script("return [...words]")
    # A missing page is logged too, and so is a file chooser that no real click opened.
    assert [line for line in browser.console() if "Uncaught" in line or "Policy" in line] == []
    assert any(MARKUP in text for text in texts)
    unmarked = [text for text in texts if english_in(text)]
    assert not unmarked, "\n".join(unmarked)


def test_the_board_is_not_mirrored_in_a_language_written_from_the_right(browser, bsudoku):
    stock(bsudoku, URL, 1, "--size", 4)
    (bsudoku.home / "he.po").write_text(header("he"))
    with Site(bsudoku, URL, "--language", "he.po") as hebrew:
        browser.open(f"{hebrew.url}/puzzle/{hebrew.take('size=4x4')[0]['id']}")
        first, second, brand, menu = (browser.find(selector).rect["x"] for selector in (
            "[data-cell=r1c1]", "[data-cell=r1c2]", ".brand", "nav"))
        assert first < second and menu < brand


def test_a_script_chooses_plurals_and_writes_numbers_as_the_language_does(browser, bsudoku):
    hints = next(message for message in messages() if "msgid_plural" in message.keys
                 and message.files[0].endswith(".js") and message.keys["msgid"].count("{") == 1)
    rule = "nplurals=3; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 && (n%100<10 || n%100>=20) ? 1 : 2);"
    (bsudoku.home / "pl.po").write_text(header("pl", rule) + entry(
        **hints.keys, msgstr0="pole", msgstr1="{count} pola", msgstr2="{count} pól"))
    stock(bsudoku, URL, 1, "--size", 4)
    with Site(bsudoku, URL, "--language", "pl.po") as polish:
        browser.open(polish.url)
        assert browser.script("""
            return import("/assets/words.js").then(({ plural }) =>
              [1, 3, 12, 101, 122, 20012].map((count) => plural(...arguments, count)));""",
                              hints.keys["msgid"], hints.keys["msgid_plural"]) == [
            "pole", "3 pola", "12 pól", "101 pól", "122 pola", "20\u00a0012 pól"]


def test_german_keeps_each_row_of_controls_on_one_line(browser, bsudoku):
    stock(bsudoku, URL, 1, "--level", "easy")
    with Site(bsudoku, URL, "--language", "de") as german:
        puzzle = f"/puzzle/{german.take()[0]['id']}"
        for path in puzzle, f"{puzzle}/explanation", "/solver":
            browser.open(german.url + path)
            for size in (360, 640), (640, 360):
                browser.resize(*size)
                rows = browser.script("""
                    return [...document.querySelectorAll(".masthead, .tools .buttons")].map((row) =>
                      [row.innerText, [...row.children].filter((child) => child.offsetParent)
                        .map((child) => child.getBoundingClientRect())
                        .some((box, _, [first]) => box.top >= first.bottom)]);""")
                assert len(rows) > 1
                assert [words for words, wraps in rows if wraps] == [], (path, size)
