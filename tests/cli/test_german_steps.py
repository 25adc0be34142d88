"""Steps, hints and verdicts in German say what the English says, in the right cases."""

import csv
import re

import pytest

GERMAN = "--language", "de"
LEFT_OVER = re.compile(r"[{}|\[\]]|\b(the|is|are|of|and|or|has|row|column|box|cage|cell)\b")
SMALL = "1.3.3..2.1.3.32."


def made(bsudoku, size, level, count):
    return bsudoku("generate", "--size", size, "--level", level, "--seed", 1, "--count", count,
                   "--no-rating").stdout


def steps_of(bsudoku, puzzles, *options):
    return [step for row in bsudoku.json("solve", "--explain", *options, stdin=puzzles)
            for step in row["steps"]]


def take_words(step):
    words = [step.pop(key) or "" for key in ("title", "definition", "text")]
    assert "\n".join(step.pop("lines")) == words[-1]
    return " ".join(words + [house.pop("name") for house in step["houses"]])


def figures(words):
    return set(re.findall(r"r\d+c\d+|\d+", words.replace("2-String", "")))


@pytest.mark.parametrize("size, level, count", [
    ("9x9", "difficult", 20), ("x", "hard", 5), ("windoku", "hard", 3), ("jigsaw", "hard", 3),
    ("6x6:killer", "hard", 5), ("twin", "medium", 1),
])
def test_only_the_words_of_a_step_change(bsudoku, size, level, count):
    puzzles = made(bsudoku, size, level, count)
    english, german = steps_of(bsudoku, puzzles), steps_of(bsudoku, puzzles, *GERMAN)
    assert len(english) == len(german) > 0
    for original, translated in zip(english, german):
        words = take_words(translated)
        assert not LEFT_OVER.search(words), words
        assert figures(words) == figures(take_words(original))
        assert translated == original


def test_a_house_takes_the_case_of_its_sentence(bsudoku):
    steps = steps_of(bsudoku, made(bsudoku, "x", "difficult", 5), *GERMAN)
    text = " ".join(step["text"] for step in steps)
    assert set(re.findall(r"(\w+ \w+) (?:fall|steig)(\w+) Diagonale", text)) == {
        ("In der", "enden"), ("in der", "enden"), ("denn die", "ende")}
    assert {house["name"] for step in steps for house in step["houses"]} >= {
        "die fallende Diagonale", "die steigende Diagonale"}


def test_the_verb_of_an_effect_moves(bsudoku):
    text = " ".join(step["text"] for step in
                    steps_of(bsudoku, made(bsudoku, "9x9", "medium", 3), *GERMAN))
    assert re.search(r", also ist r\dc\d eine \d\.", text)
    assert re.search(r": Streichen Sie \d in r\dc\d", text)
    assert not re.search(r"also r\dc\d|: streichen", text)


@pytest.mark.parametrize("entries, sentence", [
    ("143.3..2.1.3.32.", "Falscher Eintrag: r1c2. Korrigieren Sie ihn"),
    ("14323..2.1.3.32.", "Falsche Einträge: r1c2 r1c4. Korrigieren Sie diese"),
])
def test_a_hint_counts_wrong_entries(bsudoku, entries, sentence):
    position = f'{{"puzzle": "{SMALL}", "entries": "{entries}"}}'
    assert sentence in bsudoku("hint", *GERMAN, stdin=position).stdout


@pytest.mark.parametrize("puzzle, reason", [
    ("1..............1 # 4x4:x", "die 1 steht zweimal in der fallenden Diagonale (r1c1, r4c4)"),
    ("1" + "." * 7 + "1" + "." * 144, "die 1 steht zweimal in Zeile 1 des oberen Gitters"),
    ("12" + "." * 14, "mehr als eine Lösung (genau 24; zwei davon"),
    ("123....4........", "keine Lösung (kein Konflikt in den Vorgaben): kein Kandidat in r1c4"),
])
def test_a_verdict_gives_its_reason(bsudoku, puzzle, reason):
    [row] = bsudoku.json("solve", *GERMAN, stdin=puzzle, status=1)
    [english] = bsudoku.json("solve", stdin=puzzle, status=1)
    assert row["reason"].startswith(reason)
    words = {"reason": None, "steps": None}
    assert {**row, **words} == {**english, **words}


def test_quotes_in_a_translated_reason_stay_in_their_csv_field(bsudoku):
    (bsudoku.home / "fr.po").write_text(r'''msgid ""
msgstr "Language: fr\nPlural-Forms: nplurals=2; plural=(n > 1);\n"

msgid "{symbol} twice in {house} ({first},{second})"
msgstr "\"{symbol}\", {house}, {first}, {second} %s"
''')
    output = bsudoku("solve", "--format", "csv", "--language", "fr.po", stdin="1..1" + "." * 12,
                     status=1).stdout
    [row] = csv.DictReader(output.splitlines())
    assert row["reason"] == '"1", row 1, r1c1, r1c4 %s'
