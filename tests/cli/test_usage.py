"""How the command line is read, and the help of every command."""

import re
import shlex
import subprocess
from pathlib import Path

import pytest

from support.program import commands

COMMANDS = commands()


def options_in(help_text):
    return re.findall(r"(?m)^  (--[a-z-]+)", help_text)


def test_the_overview_lists_the_commands_that_every_build_has(bsudoku):
    assert set(COMMANDS) >= {"generate", "solve", "grade", "convert", "fill", "daemon", "stock",
                             "take", "show", "import", "export", "check", "migrate"}
    assert bsudoku("-h").stdout == bsudoku("help").stdout == bsudoku("--help").stdout


def test_the_version_names_the_kernel(bsudoku):
    assert re.fullmatch(r"bsudoku \d+\.\d+\.\d+ \(kernel: \w+\)\n", bsudoku("--version").stdout)
    assert "portable" in bsudoku("--version", env={"BSUDOKU_KERNEL": "portable"}).stdout


@pytest.mark.parametrize("kernel, flag", [("avx2", "avx2"), ("avx512", "avx512_vbmi2")])
def test_a_kernel_can_be_forced_if_the_cpu_has_it(bsudoku, kernel, flag):
    env = {"BSUDOKU_KERNEL": kernel}
    if flag in Path("/proc/cpuinfo").read_text().split():
        assert f"(kernel: {kernel})" in bsudoku("--version", env=env).stdout
    else:
        refused = bsudoku("generate", env=env, status=2)
        assert f"BSUDOKU_KERNEL is {kernel}, which this CPU cannot run" in refused.stderr


def test_an_unknown_kernel_gets_a_warning_and_the_best_one(bsudoku):
    best = bsudoku("--version").stdout
    unknown = bsudoku("--version", env={"BSUDOKU_KERNEL": "sse"})
    assert unknown.stdout == best and "not portable, avx2 or avx512" in unknown.stderr
    empty = bsudoku("--version", env={"BSUDOKU_KERNEL": ""})
    assert (empty.stdout, empty.stderr) == (best, "")


@pytest.mark.parametrize("command", COMMANDS)
def test_help_fits_a_terminal_and_does_nothing_else(bsudoku, command):
    result = bsudoku(command, "--help")
    assert result.stdout.startswith(f"Usage: bsudoku {command} ")
    assert result.stdout == bsudoku("help", command).stdout
    assert [line for line in result.stdout.split("\nExamples:\n")[0].splitlines()
            if len(line) > 80] == []
    assert len(set(options_in(result.stdout))) == len(options_in(result.stdout)) > 0
    assert result.stderr == "" and list(bsudoku.home.iterdir()) == []


@pytest.mark.parametrize("command", COMMANDS)
def test_examples_use_options_and_values_that_exist(bsudoku, command):
    examples = bsudoku(command, "--help").stdout.split("\nExamples:\n")[1].replace("\\\n", "")
    calls = re.findall(r"\bbsudoku ((?:%s)\b[^|<>#\n]*)" % "|".join(COMMANDS), examples)
    assert command in [call.split()[0] for call in calls]
    for call in calls:
        # Options are checked as they are read, so a final --help is reached only past good ones.
        assert bsudoku(*shlex.split(call), "--help").stdout.startswith("Usage:")


@pytest.mark.parametrize("command", COMMANDS)
def test_an_unknown_option_is_answered_with_the_known_ones(bsudoku, command):
    result = bsudoku(command, "--colour", status=2)
    assert "'--colour'" in result.stderr and result.stdout == ""
    for option in options_in(bsudoku(command, "--help").stdout):
        assert option in result.stderr


@pytest.mark.parametrize("line, message", [
    ("", "no command given"),
    ("generat", "unknown command 'generat'"),
    ("help generat", "unknown command 'generat'"),
    ("generate --coun 3", "no option '--coun'"),
    ("generate -xcount 3", "no option '-xcount'"),
    ("generate 3", "takes only options"),
    ("generate --count", "--count needs a value"),
    ("generate --count --seed 1", "--count needs a value"),
    ("generate --count=", "--count: '' is not a whole number"),
    ("generate --count 0", "--count: '0' is not a whole number from 1"),
    ("generate --count -3", "--count: '-3' is not a whole number"),
    ("generate --count 1 --count 2", "--count is given twice"),
    ("generate --seed 18446744073709551616", "--seed"),
    ("generate --no-rating=yes", "--no-rating takes no value"),
    ("generate --level tough", "very-easy, easy, medium, hard or difficult"),
    ("generate --rating 6-4", "lowest first"),
    ("generate --size 3x3", "--box 3x3"),
    ("generate --size 9 --box 2x3", "--box: boxes of 2x3 make a 6x6 board"),
    ("generate --size 6x6:3x2 --box 2x3", "not size 6x6:3x2"),
    ("generate --size twin --symmetry mirror-x", "none, rotate180 or diagonal"),
])
def test_bad_usage_names_its_cause_in_one_line(bsudoku, line, message):
    result = bsudoku(*line.split(), status=2)
    assert message in result.stderr
    assert result.stderr.count("\n") == 1 and result.stdout == ""


@pytest.mark.parametrize("line", ["{}", "--database={}", "stock {}", "stock --databse={}",
                                  "stock --databse {}", "generate --database={}"])
def test_a_misplaced_url_keeps_its_password(bsudoku, line):
    words = line.format("mysql://me:hunter2@localhost/bank").split()
    assert "hunter2" not in bsudoku(*words, status=2).stderr


def test_both_ways_to_give_a_value_agree(bsudoku):
    spaced = bsudoku("generate", "--box", "3x2", "--seed", 7, "--count", 3).stdout
    assert spaced == bsudoku("generate", "--count=3", "--seed=7", "--size=6x6:3x2").stdout
    assert len(spaced.splitlines()) == 3


def test_a_double_dash_ends_the_options(bsudoku):
    (bsudoku.home / "--help").write_text("1234341221434...\n")
    assert bsudoku("convert", "--format", "line", "--", "--help").stdout == "1234341221434...\n"


def test_output_that_cannot_be_written_is_a_failure(bsudoku):
    with open("/dev/full", "w") as full:
        process = bsudoku.start("--help", stdout=full, stderr=subprocess.PIPE)
        assert "No space left" in process.communicate()[1]
    assert process.returncode == 3
