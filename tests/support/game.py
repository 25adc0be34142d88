"""Plays a puzzle of the site in a browser."""

import json

from support.site import eventually


class Game:
    def __init__(self, browser, site, size="4x4"):
        self.browser, self.site = browser, site
        self.puzzle, = site.take(f"size={size}")
        self.givens, self.solution = self.puzzle["puzzle"], self.puzzle["solution"]
        self.url = f"{site.url}/puzzle/{self.puzzle['id']}"
        self.empty = [index for index, symbol in enumerate(self.givens) if symbol == "."]

    def open(self, line=None, seconds=0):
        """With a line, the game is under way as release 1.0.0 would have saved it."""
        if line:
            sheet = {"values": [symbol.strip(".") for symbol in line], "notes": [""] * len(line)}
            store(self.browser, self.site, {f"bsudoku {self.puzzle['size']} {self.givens}":
                  json.dumps({"sheet": sheet, "past": [], "seconds": seconds, "savedAt": 1})})
        self.browser.open(self.url)
        self.names = self.browser.cells("[data-cell]")
        return self

    def select(self, index):
        self.browser.script("document.querySelector(arguments[0]).focus()",
                            f"[data-cell={self.names[index]}]")

    def fill(self, *indexes):
        for index in indexes:
            self.select(index)
            self.browser.press(self.solution[index])

    def line_with(self, *indexes):
        return "".join(self.solution[index] if index in indexes else symbol
                       for index, symbol in enumerate(self.givens))

    def shows(self, *indexes):
        return eventually(lambda: self.browser.line() == self.line_with(*indexes))


def store(browser, site, items):
    """Leaves these and nothing else in the browser's storage."""
    browser.open(f"{site.url}/")
    browser.script("localStorage.clear(); Object.assign(localStorage, arguments[0])", items)


def tap(browser, *selectors):
    """Clicks without the pointer, which costs far less and scrolls nothing."""
    for selector in selectors:
        browser.script("document.querySelector(arguments[0]).click()", selector)


def marks(browser):
    return dict(browser.script("""return [...document.querySelectorAll('td:has(.note)')]
        .map((td) => [td.dataset.cell, td.textContent])"""))


def seconds(browser):
    minutes, rest = browser.text("#timer").split(":")
    return int(minutes) * 60 + int(rest)


def listed(browser):
    return [link.text for link in browser.all("#games li a")]


def ask_for_a_hint(browser):
    tap(browser, "#hint")
    browser.wait_for("#message", "This technique")


def in_sight(browser, selector):
    """Whether a finger could touch the middle of all that match, with no scrolling."""
    return browser.script("""
        const all = [...document.querySelectorAll(arguments[0])];
        return all.length > 0 && all.every((element) => {
          const { x, y, width, height } = element.getBoundingClientRect();
          return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
        });""", selector)
