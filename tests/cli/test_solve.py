# ctest-labels: threads
"""`bsudoku solve`, as an editor and a stuck player use it."""

import csv
import io
import os
import pty
import re

import pytest

from support.program import DATA

EASY = "5........2..4658...369...259836.........4.........367935...614...2154..7........8"
SOLVED = "598237416271465893436918725983671254627549381145823679359786142862154937714392568"
MISPRINT = "1" + EASY[1:]
VERDICTS = list(csv.reader((DATA / "verdicts.tsv").open(), delimiter="\t"))[1:]


def cell_index(name, side=9):
    row, column = map(int, re.fullmatch(r"r(\d+)c(\d+)", name).groups())
    return (row - 1) * side + column - 1


def replay(puzzle, steps, side=9):
    """The grid after the steps, with failed guesses taken back."""
    grid, saved = list(puzzle), []
    for step in steps:
        if step["kind"] == "guess":
            saved.append(grid.copy())
        elif step["kind"] == "backtrack":
            grid = saved.pop()
        assert step["depth"] == len(saved)
        for placement in step["place"]:
            index = cell_index(placement["cell"], side)
            assert grid[index] == "."
            grid[index] = placement["value"]
    return "".join(grid)


def grids_in(text):
    rows = [re.sub(r"[| ]", "", line) for line in text.splitlines() if line.startswith("|")]
    return ["".join(rows[start:start + 9]) for start in range(0, len(rows), 9)]


def test_grids_from_bug_reports_get_their_verdicts(bsudoku):
    rows = bsudoku.json("solve", stdin="".join(f"{v[0]}\n" for v in VERDICTS), status=1)
    assert [[row["puzzle"], row["verdict"]] for row in rows] == [v[:2] for v in VERDICTS]
    for row, (puzzle, verdict, cause) in zip(rows, VERDICTS):
        if verdict == "unique":
            assert (row["solutions"], row["reason"]) == ([cause], None)
        elif verdict == "clash":
            assert (row["solutions"], row["reason"]) == ([], cause)
        elif verdict == "multiple":
            first, second = row["solutions"]
            side = 9 if len(puzzle) == 81 else 4
            assert [cell_index(name, side) for name in row["conflicts"]] == \
                [i for i in range(len(puzzle)) if first[i] != second[i]] != []
            count = cause.split()[0]
            assert (f"exactly {count};" if count.isdigit() else "at least") in row["reason"]
        else:
            assert row["steps"][-1]["kind"] == "contradiction"
            assert (cause if cause.startswith("no candidate") else "no place for") in row["reason"]


def test_a_misprint_is_reported_with_its_line_and_the_givens_to_blame(bsudoku, tmp_path):
    (tmp_path / "book.txt").write_text(f"{EASY}\n{MISPRINT}\n")
    result = bsudoku("solve", "book.txt", status=1)
    assert re.fullmatch(r"bsudoku: book.txt:2: no solution \(no givens clash\): .*"
                        r"removing .*r1c1.* would make it solvable\n", result.stderr)
    assert "Contradiction: " in result.stdout
    assert "r1c1" in bsudoku.json("solve", stdin=MISPRINT, status=1)[0]["culprits"]


def test_each_format_gives_the_solution(bsudoku):
    assert grids_in(bsudoku("solve", stdin=EASY).stdout) == [SOLVED]
    assert bsudoku("solve", "--format", "line", stdin=EASY).stdout == f"{EASY} unique {SOLVED}\n"
    text = bsudoku("solve", "--format", "csv", stdin=f"{EASY}\n{MISPRINT}\n", status=1).stdout
    good, bad = csv.DictReader(io.StringIO(text))
    assert (good["solution"], good["reason"]) == (SOLVED, "")
    assert bad["reason"].endswith("solvable") and bad["redundant"] == ""


@pytest.mark.parametrize("options", ["--format=line", "--format=csv", "--format=json",
                                     "--format=grid", "--explain", "--steps=2"])
def test_output_reads_back_as_the_same_puzzles(bsudoku, options):
    text = "".join(f"{v[0]}\n" for v in VERDICTS[2:]) + "1" + "." * 35 + " # 6x6:3x2\n"
    output = bsudoku("solve", options, stdin=text, status=1).stdout
    assert bsudoku("convert", "--format", "line", stdin=output).stdout == text


@pytest.mark.parametrize("extra", [[], ["--explain"]])
def test_steps_reveal_nothing_more(bsudoku, extra):
    [row] = bsudoku.json("solve", "--steps", 3, *extra, stdin=EASY)
    assert row["solutions"] == []
    reached = replay(EASY, row["steps"])
    assert reached.count(".") == EASY.count(".") - 3
    assert all(symbol in (".", right) for symbol, right in zip(reached, SOLVED))
    assert grids_in(bsudoku("solve", "--steps", 3, *extra, stdin=EASY).stdout) == [EASY, reached]


def test_an_explanation_names_what_it_places_and_what_to_highlight(bsudoku):
    puzzle = "......75..3.2.5.......36..2...9.74..4.....5.7....5.12.9...2...15..79......1..4..."
    [row] = bsudoku.json("solve", "--explain", stdin=puzzle)
    assert replay(puzzle, row["steps"]) == row["solutions"][0]
    assert (row["guessed"], row["truncated"]) == (False, False)
    assert max(step["rating"] for step in row["steps"]) == 7.3
    assert any(step["links"] for step in row["steps"])
    for step in row["steps"]:
        assert step["marks"] or step["houses"]
        assert all(placement["cell"] in step["text"] for placement in step["place"])


def test_guesses_contradictions_and_backtracks_are_steps(bsudoku):
    puzzle = (DATA / "needs-guesses-16x16.txt").read_text().strip()
    [row] = bsudoku.json("solve", "--explain", "--work-limit", 600, stdin=puzzle)
    assert {step["kind"] for step in row["steps"]} == \
        {"deduce", "guess", "contradiction", "backtrack"}
    assert row["guessed"] and not row["truncated"]
    assert replay(puzzle, row["steps"], 16) == row["solutions"][0]


def test_a_history_is_cut_after_1000_guesses(bsudoku):
    puzzle = (DATA / "crowded-20x20.txt").read_text()
    text = bsudoku("solve", "--explain", stdin=puzzle, status=1).stdout
    assert "10 cells of row 1 have only 9 candidates" in text
    assert text.count("Guess: ") == 1000 and "these steps include 1000 guesses" in text
    assert "cut here, at the guess limit" in text


def test_the_work_limit_gives_undecided(bsudoku):
    [row] = bsudoku.json("solve", "--work-limit", 2, stdin="." * 625, status=1)
    assert row["verdict"] == "undecided"
    assert "work limit" in row["reason"]


def test_redundant_givens(bsudoku):
    [row] = bsudoku.json("solve", "--redundant", stdin=EASY)
    givens = [i for i in range(81) if EASY[i] != "."]
    without = "".join(f"{EASY[:i]}.{EASY[i + 1:]}\n" for i in givens)
    verdicts = [each["verdict"] for each in bsudoku.json("solve", stdin=without, status=1)]
    assert [cell_index(name) for name in row["redundant"]] == \
        [i for i, verdict in zip(givens, verdicts) if verdict == "unique"] != []
    assert " ".join(row["redundant"]) in bsudoku("solve", "--redundant", stdin=EASY).stdout


def test_order_depends_on_neither_threads_nor_kernel(bsudoku):
    puzzles = [line.split()[0] for line in (DATA / "graded-9x9.tsv").read_text().splitlines()[1:]]
    text = "\n".join((puzzles + [v[0] for v in VERDICTS]) * 2)
    one = bsudoku("solve", "--format=line", "--threads=1", stdin=text, status=1,
                  env={"BSUDOKU_KERNEL": "portable"})
    many = bsudoku("solve", "--format=line", "--threads=5", stdin=text, status=1)
    assert [line.split()[0] for line in one.stdout.splitlines()] == text.split()
    assert (one.stdout, one.stderr) == (many.stdout, many.stderr)


@pytest.mark.parametrize("env, bold", [({}, 81 - EASY.count(".")), ({"NO_COLOR": "1"}, 0)])
def test_a_terminal_tells_givens_apart(bsudoku, tmp_path, env, bold):
    (tmp_path / "puzzle.txt").write_text(EASY)
    screen, terminal = pty.openpty()
    with bsudoku.start("solve", "puzzle.txt", stdout=terminal, env=env) as process:
        assert process.wait() == 0
    shown = b""
    while not shown.endswith(b"\r\n\r\n"):
        shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert shown.count(b"\033[1m") == bold


@pytest.mark.parametrize("options", [["--explain", "--format=csv"], ["--steps=1", "--format=line"],
                                     ["--redundant", "--format=line"]])
def test_a_format_that_would_drop_what_was_asked_is_refused(bsudoku, options):
    assert "has no room for" in bsudoku("solve", *options, stdin=EASY, status=2).stderr
