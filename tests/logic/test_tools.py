"""The scripts that measure the grades, and the page that lists the techniques."""

import re
import subprocess
import sys

from support.program import BINARY, DATA, SOURCE

GRADED = DATA / "graded-9x9.tsv"


def run_script(name, *args):
    return subprocess.run([sys.executable, "-B", SOURCE / "scripts" / name, "--program", BINARY,
                           *args], capture_output=True, text=True, timeout=200)


def test_the_accuracy_check_passes_only_right_ratings(tmp_path):
    header, first, *rest = GRADED.read_text().splitlines()[:40]
    corpus = tmp_path / "corpus.tsv"
    corpus.write_text("\n".join([header, first, *rest]))
    result = run_script("check_rating.py", corpus)
    assert result.returncode == 0 and "39 of 39 exact" in result.stdout

    corpus.write_text("\n".join([header, first[:-3] + "9.9", *rest]))
    result = run_script("check_rating.py", corpus)
    assert result.returncode == 1 and "not 9.9" in result.stdout and "38 of 39" in result.stdout


def test_the_comparison_notices_one_technique_count(tmp_path):
    arguments = DATA / "rare-moves.txt", "--generate", "10"
    result = run_script("compare_grades.py", BINARY, *arguments)
    assert result.returncode == 0 and "36 of 36" in result.stdout and "4 of 4" in result.stdout

    other = tmp_path / "other"
    other.write_text(f"""#!/bin/sh\n'{BINARY}' "$@" | sed '2s/"full-house":/&1/'\n""")
    other.chmod(0o755)
    result = run_script("compare_grades.py", other, *arguments)
    assert result.returncode == 1 and "35 of 36" in result.stdout and "3 of 4" in result.stdout


def test_the_comparison_notices_a_grade_that_generate_leaves_out(tmp_path):
    program = tmp_path / "program"
    program.write_text(f"""#!/bin/sh\n'{BINARY}' "$@" | sed '/"solution"/s/"effort":/"x":/'\n""")
    program.chmod(0o755)
    result = run_script("compare_grades.py", BINARY, "--generate", "1", "--program", program)
    assert result.returncode == 1 and "0 of 1" in result.stdout


def test_the_benchmark_reads_any_corpus_and_runs_the_kernel_that_it_names(tmp_path, monkeypatch):
    monkeypatch.setenv("BSUDOKU_KERNEL", "portable")
    puzzle = GRADED.read_text().splitlines()[1].split()[0]
    corpus = tmp_path / "one.txt"
    corpus.write_text(f"# a comment\r\n{puzzle}\r\n", encoding="utf-16")
    peer = f"sed -n 's/^{puzzle}$/unique/p'"
    checked = f'sh -c "test $BSUDOKU_KERNEL = portable && {peer}"'
    result = run_script("benchmarks/overview.py", "--seconds", "1e-9", "--runs", "1", "--only",
                        "Solve", "--corpus", corpus, "--solver", f"peer={checked}")
    assert "kernel: portable" in result.stdout and "| Solve one |" in result.stdout, result.stderr


def test_the_benchmark_refuses_a_generator_that_makes_no_puzzles():
    result = run_script("benchmarks/overview.py", "--seconds", "1e-9", "--only", "none, rated",
                        "--generator", "counter=seq {count}")
    assert result.returncode == 1 and "answered for 0 of 1" in result.stderr


def test_fitting_to_the_programs_own_efforts_reproduces_them(bsudoku, tmp_path):
    puzzles = [line.split()[0] for line in GRADED.read_text().splitlines()[1:61]]
    grades = bsudoku.json("grade", stdin="\n".join(puzzles))
    corpus = tmp_path / "times.tsv"
    corpus.write_text("game\tpuzzle\tmean_seconds\n" + "".join(
        f"{number}\t{grade['puzzle']}\t{grade['effort']}\n" for number, grade in enumerate(grades)))
    output = run_script("fit_effort.py", corpus).stdout
    assert "LINE_SINGLE_WEIGHT = 25," in output
    assert re.search(r"within [0-3] s", output), output


def test_a_corpus_without_the_columns_is_refused():
    result = run_script("check_rating.py", DATA / "graded-other-sizes.tsv")
    assert result.returncode == 2 and "columns puzzle and rating" in result.stderr


def test_the_page_lists_every_technique_in_order(bsudoku):
    message = bsudoku("generate", "--technique", "guessing", status=2).stderr
    known = re.split(", | or ", re.search(r"use (.*chains-plus)", message)[1])
    rows = re.findall(r"^\| \d+ \| (.*?) \|", (SOURCE / "docs/grading.md").read_text(), re.M)
    assert re.findall(r"`(.*?)`", " ".join(rows)) == known
