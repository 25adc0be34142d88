"""--language, with a shipped language or a translator's file."""

import subprocess

import pytest

from support.languages import MARKUP, english_in, entry, header, pseudo, write_pseudo_language
from support.program import SOURCE, commands
from support.site import stock

PUZZLE = "1.3.3..2.1.3.32."
COMMANDS = [("solve", "--explain"), ("hint",)]


@pytest.mark.parametrize("command", COMMANDS)
def test_only_the_option_chooses_the_language(bsudoku, command):
    def output(*options, **env):
        return bsudoku(*command, *options, stdin=PUZZLE, env=env).stdout
    german = output("--language", "de")
    assert german == output("--language", "DE") == output("--language", SOURCE / "po/de.po")
    assert german != output() == output("--language", "en")
    assert output(LANG="de_DE.UTF-8", LC_ALL="de_DE.UTF-8", LANGUAGE="de") == output()


@pytest.mark.parametrize("command", COMMANDS)
def test_no_english_is_left_in_the_text(bsudoku, command):
    path = write_pseudo_language(bsudoku.home / "ru.po")
    output = bsudoku(*command, "--language", path, stdin=PUZZLE).stdout
    assert MARKUP in output and english_in(output) == set()


def without_words(value):
    if isinstance(value, dict):
        return {key: without_words(item) for key, item in value.items()
                if key not in ("title", "definition", "text", "lines", "name", "reason")}
    return [without_words(item) for item in value] if isinstance(value, list) else value


@pytest.mark.parametrize("command", COMMANDS)
def test_json_changes_only_in_its_sentences(bsudoku, command):
    path = write_pseudo_language(bsudoku.home / "ru.po")
    english = bsudoku.json(*command, stdin=PUZZLE)
    translated = bsudoku.json(*command, "--language", path, stdin=PUZZLE)
    assert translated != english and without_words(translated) == without_words(english)


def test_standard_error_stays_english(bsudoku):
    path = write_pseudo_language(bsudoku.home / "ru.po")
    english = bsudoku("solve", stdin="1" * 80, status=None)
    translated = bsudoku("solve", "--language", path, stdin="1" * 80, status=english.returncode)
    assert "80 cells found, 81 expected" in english.stderr and translated.stderr == english.stderr


@pytest.mark.skipif("pdf" not in commands(), reason="built without pdf")
def test_a_booklet_prints_markup_as_text(bsudoku, sqlite_bank):
    stock(bsudoku, sqlite_bank.url, 1, "--size", 4)
    bsudoku("pdf", "--database", sqlite_bank.url, "--size", 4, "--count", 1, "--output", "a.pdf",
            "--title", "Судоку", "--language", write_pseudo_language(bsudoku.home / "ru.po"))
    text = subprocess.run(["pdftotext", bsudoku.home / "a.pdf", "-"], capture_output=True,
                          text=True, check=True).stdout
    assert MARKUP + pseudo("Very easy") in text and english_in(text) == set()


@pytest.mark.parametrize("encoding, newline", [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"),
                                               ("cp1252", "\n"), ("utf-8", "\r")])
def test_a_file_is_read_however_it_was_saved(bsudoku, encoding, newline):
    (bsudoku.home / "saved.po").write_text((SOURCE / "po/de.po").read_text(), encoding, "replace",
                                           newline)
    saved, shipped = (bsudoku("hint", "--language", name, stdin=PUZZLE).stdout
                      for name in ("saved.po", "de"))
    assert saved == shipped and not saved.isascii()


@pytest.mark.parametrize("name, cause", [
    ("fr", "unknown language 'fr'; use en, de or the path of a .po file"),
    ("", "unknown language ''"),
    ("absent.po", "No such file"),
    ("de.mo", "give the .po file that it was made from"),
    (SOURCE / "po/bsudoku.pot", "it needs a code such as fr"),
    ("bad.po", 'bad.po:4: the translation of "{size} X" lacks the placeholder {size}'),
])
def test_a_bad_language_stops_the_command(bsudoku, name, cause):
    (bsudoku.home / "bad.po").write_text(header("fr") + entry(msgid="{size} X", msgstr="X"))
    result = bsudoku("solve", "--language", name, stdin=PUZZLE, status=2)
    assert cause in result.stderr and "--language" in result.stderr and result.stdout == ""
