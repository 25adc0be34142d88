"""`convert`, and the promise that whatever bsudoku writes reads back as the same puzzles."""

import csv

import pytest

from support.program import DATA

SAMPLES = DATA / "formats"
TALL = {"size": "6x6:3x2", "puzzle": ".4.1......32..3.1..2.3..46......5.2."}
with open(DATA / "graded-other-sizes.tsv") as table:
    OF_SIZE = {row["size"]: {"size": row["size"], "puzzle": row["puzzle"]}
               for row in csv.DictReader(table, delimiter="\t")}


def line_of(row):
    return f"{row['puzzle']} # {row['size']}\n"


@pytest.mark.parametrize("format", ["line", "grid", "csv", "json", "qsudoku", "sdk", "sdm",
                                    "opensudoku"])
def test_every_size_survives_every_format(bsudoku, format):
    rows = [TALL, *OF_SIZE.values()]
    text = bsudoku("convert", "--format", format, stdin="".join(map(line_of, rows))).stdout
    assert bsudoku.json("convert", stdin=text) == rows


@pytest.mark.parametrize("format", ["line", "grid", "csv", "json"])
@pytest.mark.parametrize("command", [["solve"], ["grade"]])
def test_answers_read_back_as_their_puzzles(bsudoku, command, format):
    files = [SAMPLES / "6x6-tall-boxes.txt", SAMPLES / "lines-dots.txt", "-",
             *(SAMPLES / "bad" / f"{name}.txt"
               for name in ("clash", "no-solution", "two-solutions"))]
    others = line_of(OF_SIZE["twin"]) + "." * 16 + "\n1" + "." * 15 + "\n"
    puzzles = bsudoku.json("convert", *files, stdin=others)
    text = bsudoku(*command, *files, "--format", format, stdin=others, status=1).stdout
    assert len(puzzles) == 10
    assert bsudoku.json("convert", stdin=text) == puzzles


@pytest.mark.parametrize("flags", [["--explain", "--redundant"], ["--steps", 2]])
def test_explanations_read_back_as_their_puzzles(bsudoku, flags):
    files = [SAMPLES / "lines-dots.txt", SAMPLES / "16x16-numbers.txt"]
    text = bsudoku("solve", *files, *flags, "--format", "grid").stdout
    assert bsudoku.json("convert", stdin=text) == bsudoku.json("convert", *files)


@pytest.mark.parametrize("format", ["line", "grid", "csv"])
@pytest.mark.parametrize("size", ["4x4", "6x6:3x2", "twin"])
def test_generated_puzzles_read_back(bsudoku, size, format):
    request = ["generate", "--size", size, "--count", 16, "--seed", 1, "--level", "very-easy"]
    made = [{"size": size, "puzzle": row["puzzle"]} for row in bsudoku.json(*request)]
    assert bsudoku.json("convert", stdin=bsudoku(*request, "--format", format).stdout) == made


def test_qsudoku_is_written_as_that_program_saves_it(bsudoku):
    saved = SAMPLES / "qsudoku-saved-with-solution.txt"
    assert bsudoku("convert", saved, "--format", "qsudoku", "--with-solution").stdout \
        == saved.read_text()


def test_qsudoku_gets_both_of_two_solutions(bsudoku):
    file = SAMPLES / "bad" / "two-solutions.txt"
    result = bsudoku("convert", file, "--format", "qsudoku", "--with-solution", status=1)
    _, first, second = result.stdout.split("SOLUTION.")
    assert {"".join(grid.split()) for grid in (first, second)} \
        == set(bsudoku.json("solve", file, status=1)[0]["solutions"])
    assert bsudoku.json("convert", stdin=result.stdout) == bsudoku.json("convert", file)


def test_sdm_is_written_as_other_programs_read_it(bsudoku):
    file = SAMPLES / "collection-crlf.sdm"
    assert bsudoku("convert", file, "--format", "sdm").stdout == file.read_text()


def test_sql_is_not_misread(bsudoku):
    text = bsudoku("convert", "--format", "sql", stdin=line_of(TALL)).stdout
    assert bsudoku.json("convert", stdin=text) == [TALL]


def test_usage(bsudoku):
    assert "needs --format" in bsudoku("convert", status=2).stderr
    assert "qsudoku" in bsudoku("convert", "--format", "sdk", "--with-solution", status=2).stderr


def test_a_bad_file_does_not_stop_the_others(bsudoku, tmp_path):
    good = SAMPLES / "lines-dots.txt"
    for bad, status, cause in [("absent.txt", 3, "No such file"), (tmp_path, 3, "directory"),
                               (TALL["puzzle"], 3, "pipe it in"),
                               (SAMPLES / "bad" / "empty.txt", 1, "empty")]:
        result = bsudoku("convert", bad, good, "--format", "line", status=status)
        assert result.stdout == good.read_text()
        assert str(bad) in result.stderr and cause in result.stderr


@pytest.mark.parametrize("operand", ["x12" * 27, "." * 625, "0" * 80, "2x2:b1c4b4c3b"],
                         ids=["marks", "large", "short", "solo"])
def test_a_puzzle_given_as_a_file_name_gets_advice(bsudoku, operand):
    assert "echo PUZZLE | bsudoku" in bsudoku("solve", operand, status=3).stderr
