"""Reads a booklet back with tools that know nothing of how it was drawn."""

import html
import itertools
import re
import shutil
import subprocess
from typing import NamedTuple

from support.program import cannot_run

MM = 72 / 25.4


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float
    text: str = ""

    def holds(self, other):
        return (self.left < (other.left + other.right) / 2 < self.right
                and self.top < (other.top + other.bottom) / 2 < self.bottom)


def tool(*command, stdin=None):
    if not shutil.which(command[0]):
        cannot_run(f"{command[0]} is not installed")
    result = subprocess.run(list(map(str, command)), input=stdin, capture_output=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def reading_order(words):
    return sorted(words, key=lambda word: (round(word.bottom / 4), word.left))


class Board:
    """One outlined square, or the twin's two, with what is written in and around it."""

    def __init__(self, page, squares):
        self.page = page
        self.squares = squares
        self.box = Box(*map(min, list(zip(*squares))[:2]), *map(max, list(zip(*squares))[2:4]))

    def text_between(self, top, bottom):
        band = Box(self.box.left - 2, top, self.box.right + 2, bottom)
        return " ".join(word.text for word in reading_order(filter(band.holds, self.page.words)))

    @property
    def caption(self):
        return self.text_between(self.box.top - 11 * MM, self.box.top)

    @property
    def note(self):
        return self.text_between(self.box.bottom, self.box.bottom + 4 * MM)

    @property
    def number(self):
        return int(re.search(r"No\. (\d+)", self.caption)[1])

    def line(self, side):
        """The puzzle as one line, from where each symbol stands."""
        cell = (self.squares[0].right - self.squares[0].left) / side
        symbols = {}
        for word in filter(self.box.holds, self.page.words):
            row = int(((word.top + word.bottom) / 2 - self.box.top) // cell)
            first = int((word.left - self.box.left) // cell)
            symbols.update({(row, first + i): symbol for i, symbol in enumerate(word.text)})
        corners = [round((square.left - self.box.left) / cell) for square in self.squares]
        cells = {(corner + row, corner + column) for corner in corners
                 for row in range(side) for column in range(side)}
        assert symbols.keys() <= cells
        return "".join(symbols.get(place, ".") for place in sorted(cells))


class Page:
    def __init__(self, path, number, layout, drawing):
        self.path = path
        self.number = number
        self.width, self.height = map(float, re.findall(r'"([\d.]+)"', layout)[:2])
        self.words = [Box(*map(float, found[:4]), html.unescape(found[4])) for found in re.findall(
            r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>', layout)]
        self.boards = []
        for found in re.findall(r"(\S+) (\S+) (\S+) (\S+) re\s+S", drawing):
            x, y, width, height = map(float, found)
            square = Box(x, y, x + width, y + height)
            last = self.boards[-1].box if self.boards else Box(0, 0, 0, 0)
            if last.left < square.right < last.right and last.top < square.bottom < last.bottom:
                self.boards[-1] = Board(self, [last, square])
            else:
                self.boards.append(Board(self, [square]))

    @property
    def heading(self):
        return " ".join(word.text for word in self.words if word.bottom < self.boards[0].box.top
                        and word.top < 20 * MM)

    @property
    def footer(self):
        return reading_order(word for word in self.words if word.top > self.height - 17 * MM)

    def picture(self, area, dpi):
        """The area in shades of grey, as a PGM file."""
        x, y, right, bottom = (round(length * dpi / 72) for length in area[:4])
        return tool("pdftoppm", "-gray", "-r", dpi, "-f", self.number, "-l", self.number,
                    "-x", x, "-y", y, "-W", right - x, "-H", bottom - y, self.path)

    def rule_widths(self, left, right, y):
        """The width, in pixels, of each black line that a level cut crosses."""
        _, size, _, pixels = self.picture(Box(left, y, right, y + 1), 1200).split(b"\n", 3)
        row = pixels[:int(size.split()[0])]
        return [len(list(run)) for dark, run in itertools.groupby(row, lambda grey: grey < 128)
                if dark]

    def scan(self, area):
        """What a scanner reads in the area, at the resolution of a modest camera."""
        picture = self.path.with_suffix(".pgm")
        picture.write_bytes(self.picture(area, 200))
        return tool("zbarimg", "-q", "--raw", "-Sdisable", "-Sqr.enable", picture).decode().split()


class Booklet:
    """Opening one also checks its structure, and that it is all vectors and embedded fonts."""

    def __init__(self, path):
        tool("qpdf", "--check", path)
        fonts = tool("pdffonts", path).decode().splitlines()[2:]
        assert fonts and all(font.split()[-5] == "yes" for font in fonts), fonts
        source = tool("qpdf", "--qdf", "--object-streams=disable", path, "-").decode("latin-1")
        assert "/Subtype /Image" not in source

        drawings = re.findall(r"%% Contents for page \d+\n(.*?)endstream", source, re.S)
        layouts = tool("pdftotext", "-bbox", path, "-").decode().split("<page ")[1:]
        assert len(drawings) == len(layouts)
        self.pages = [Page(path, number, *parts)
                      for number, parts in enumerate(zip(layouts, drawings), 1)]
        self.puzzles, self.solutions = [], []
        for page in self.pages:
            (self.solutions if page.heading == "Solutions" else self.puzzles).extend(page.boards)

    @property
    def numbers(self):
        return [board.number for board in self.puzzles]
