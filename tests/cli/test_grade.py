"""`bsudoku grade`, against independently graded puzzles."""

import csv
import io

from support.program import DATA

CHAINED = "......75..3.2.5.......36..2...9.74..4.....5.7....5.12.9...2...15..79......1..4..."


def reference(name):
    return list(csv.DictReader((DATA / name).open(), delimiter="\t"))


def grade(bsudoku, rows, *options):
    return bsudoku.json("grade", *options, stdin="".join(f"{row['puzzle']}\n" for row in rows))


def test_levels_and_ratings_match_the_reference(bsudoku):
    expected = reference("graded-9x9.tsv")[:100]
    rows = grade(bsudoku, expected)
    assert [(row["puzzle"], row["level"], row["rating"]) for row in rows] == \
        [(row["puzzle"], row["level"], float(row["rating"])) for row in expected]
    for row in rows:
        assert row["clues"] == 81 - row["puzzle"].count(".")
        assert sum(row["techniques"].values()) >= 81 - row["clues"]
        assert row["effort"] > 0


def test_other_sizes_without_a_rating(bsudoku):
    expected = reference("graded-other-sizes.tsv")
    rows = grade(bsudoku, expected, "--no-rating")
    assert [(row["size"], row["level"], row["rating"], row["effort"]) for row in rows] == \
        [(row["size"], row["level"], None, None) for row in expected]
    assert all(row["techniques"] for row in rows)


def test_a_puzzle_that_is_not_unique_is_refused(bsudoku):
    text = f"{'.' * 81}\n{CHAINED}\n11{'.' * 79}\n"
    rows = bsudoku.json("grade", stdin=text, status=1)
    assert [(row["verdict"], row["level"], row["rating"]) for row in rows] == \
        [("multiple", None, None), ("unique", "difficult", 7.3), ("clash", None, None)]
    assert "standard input:3: 1 twice in row 1" in bsudoku("grade", stdin=text, status=1).stderr


def test_every_format_says_the_same_and_reads_back(bsudoku):
    [row] = bsudoku.json("grade", stdin=CHAINED)
    techniques = " ".join(f"{name}={count}" for name, count in row["techniques"].items())
    outputs = {name: bsudoku("grade", "--format", name, stdin=CHAINED).stdout
               for name in ("line", "csv", "grid")}
    assert outputs["line"] == f"{CHAINED} difficult 7.3 {row['effort']}s {techniques}\n"
    [columns] = csv.DictReader(io.StringIO(outputs["csv"]))
    assert [columns[key] for key in ("level", "rating", "effort", "techniques")] == \
        ["difficult", "7.3", str(row["effort"]), techniques]
    assert "Level: difficult\nRating: 7.3\n" in outputs["grid"]
    for output in outputs.values():
        assert bsudoku("convert", "--format", "line", stdin=output).stdout == f"{CHAINED}\n"


def test_techniques_that_stop_at_a_chain_are_marked(bsudoku):
    easy = next(row["puzzle"] for row in reference("graded-9x9.tsv") if row["level"] == "easy")
    text = f"{CHAINED}\n{easy}\n"
    rows = bsudoku.json("grade", "--no-rating", stdin=text)
    assert [row["techniques_truncated"] for row in rows] == [True, False]
    table = bsudoku("grade", "--no-rating", "--format", "csv", stdin=text).stdout
    assert [row["techniques_truncated"] for row in csv.DictReader(io.StringIO(table))] == ["1", "0"]
    for name in ("line", "grid"):
        output = bsudoku("grade", "--no-rating", "--format", name, stdin=text).stdout
        assert output.count(" ...\n") == 1
        assert bsudoku("convert", "--format", "line", stdin=output).stdout == text
