"""A booklet and a book in German: a line that is too long is left out, so each is looked for."""

import json

from booklet.reading import tool

BOOK = '''title = "Rätsel für Geübte"; paper = "6x9in"; large_print = true;
sections = (
  { title = "Käfige"; size = "6x6:killer:x"; count = 1; },
  { title = "Formen"; size = "4x4"; count = 2; symbols = "● ▲ ■ ★"; }
);
'''


def text_of(path):
    return " ".join(tool("pdftotext", "-raw", path, "-").decode().split())


def bookmarks(path):
    outlines = json.loads(tool("qpdf", "--json", "--json-key=outlines", path))["outlines"]
    return [mark["title"] for mark in outlines]


def test_the_smallest_boards_of_a_booklet_keep_their_words(bsudoku):
    kinds = [("9x9", "difficult"), ("twin", "very-easy"), ("6x6:jigsaw:x", "very-easy")]
    puzzles = "".join(bsudoku("generate", "--size", size, "--level", level, "--seed", 1).stdout
                      for size, level in kinds)
    bsudoku("pdf", "--paper", "a5", "--per-page", 6, "--language", "de", "--output", "a.pdf",
            stdin=puzzles)
    text = text_of(bsudoku.home / "a.pdf")
    for words, count in {"Nr. ": 6, "Lösung auf Seite": 3, "Sehr schwer": 1, "Sehr leicht": 2,
                         "Beide Gitter teilen sich den getönten Block.": 1, "6×6 Chaos X": 1,
                         "Mit 1–6. Dick umrandete Regionen ersetzen die Blöcke.": 1}.items():
        assert text.count(words) == count, words
    assert bookmarks(bsudoku.home / "a.pdf") == ["Rätsel", "Lösungen"]


def test_a_book(bsudoku, sqlite_bank):
    bsudoku.env["BSUDOKU_DATABASE"] = sqlite_bank.url
    for size in "6x6:killer:x", "4x4":
        bsudoku("fill", "--size", size, "--level", "very-easy", "--count", 2, "--seed", 1)
    (bsudoku.home / "book.conf").write_text(BOOK)
    bsudoku("pdf", "--book", "book.conf", "--proof", "--language", "de", "--output", "book.pdf")
    text = text_of(bsudoku.home / "book.pdf")
    for words in ("PROBEDRUCK", "3 Rätsel", "Alle Rechte vorbehalten.", "Sudoku 6×6 Killer X",
                  "jedem Block jede der Ziffern 1 bis 6 genau einmal vorkommt. Jeder Käfig",
                  "4×4 mit Bildern", "jedes dieser Bilder genau einmal vorkommt:",
                  "So fangen Sie an", "Rätsel 2 bis 3"):
        assert words in text
    assert text.count("Lösung auf Seite") == text.count("Sehr leicht") == 3
    assert bookmarks(bsudoku.home / "book.pdf") == [
        "Inhalt", "Spielregeln", "Käfige", "Formen", "Lösungen"]
