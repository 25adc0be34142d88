"""What `cmake --install` and the .deb put on a machine, used as its operator would.

One file, since two installs from one build folder must not run at once.
"""

import json
import os
import re
import shutil
import subprocess

import pytest

from support.program import BUILD, SOURCE, cannot_run, commands

COMMANDS = commands()
BARE = {"PATH": "/usr/bin:/bin"}


def run(*command, **options):
    if not shutil.which(command[0]):
        cannot_run(f"{command[0]} is not installed")
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result


def files_below(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("prefix")
    run("cmake", "--install", BUILD, "--prefix", folder)
    return folder


@pytest.fixture(scope="module")
def deb(tmp_path_factory):
    if not shutil.which("dpkg-shlibdeps"):
        cannot_run("making a .deb needs dpkg-dev")
    folder = tmp_path_factory.mktemp("deb")
    run("cpack", "-B", folder, "-D", "CPACK_DEBIAN_COMPRESSION_TYPE=gzip", cwd=BUILD)
    [package] = folder.glob("bsudoku_*.deb")
    return package


@pytest.fixture(scope="module")
def unpacked(deb):
    run("dpkg-deb", "--extract", deb, deb.parent / "root")
    return deb.parent / "root" / "usr"


@pytest.mark.parametrize("tree", ["prefix", "unpacked"])
def test_the_nightly_job_needs_nothing_from_the_checkout(tree, request, tmp_path):
    root = request.getfixturevalue(tree)
    program, plan = root / "bin/bsudoku", root / "share/bsudoku/conf/bsudoku.conf"
    # A program that does not know where the checkout is cannot read from it.
    for folder in (SOURCE, BUILD):
        assert bytes(folder) + b"/" not in program.read_bytes()

    bank = ["--config", plan, "--database", f"sqlite:{tmp_path}/bank.sqlite"]
    night = run(program, "fill", "--quiet", *bank, cwd="/", env=BARE)
    assert night.stdout + night.stderr == ""
    run(program, "stock", "--check", *bank, cwd="/", env=BARE)
    taken = run(program, "take", "--format", "json", *bank, cwd="/", env=BARE)
    assert json.loads(taken.stdout)["times_shown"] == 1


def test_the_deb_holds_what_an_install_does(prefix, unpacked, deb):
    installed = files_below(prefix)
    assert installed == files_below(unpacked)
    assert {f"share/bsudoku/sql/{name}" for name in files_below(SOURCE / "sql")} < installed
    assert {"share/doc/bsudoku/docs/library.md", "share/doc/bsudoku/copyright"} < installed
    assert {"share/bsudoku/po/bsudoku.pot", "share/bsudoku/po/de.po"} < installed
    depends = run("dpkg-deb", "--field", deb, "Depends").stdout
    assert "libmariadb3" in depends and "libsqlite3" in depends
    for line in run("dpkg-deb", "--contents", deb).stdout.splitlines():
        assert re.match(r"(l.{9}|[d-]rw.r-.r-.) root/root ", line)


def test_the_units_start_the_installed_program(prefix, unpacked):
    for root, program in [(prefix, f"{prefix}/bin/bsudoku"), (unpacked, "/usr/bin/bsudoku")]:
        units = root / "lib/systemd/system"
        assert list(units.glob("*.timer"))
        text = "".join(unit.read_text() for unit in units.glob("*.service"))
        assert set(re.findall(r"(?m)^ExecStart=(\S+)", text)) == {program}


def manual(prefix, name):
    page = run("man", "--warnings", "--no-hyphenation", "-M", prefix / "share/man", name,
               env={**BARE, "LC_ALL": "C.UTF-8", "MANWIDTH": "200"})
    assert page.stderr == ""
    return " ".join(page.stdout.replace("\N{HYPHEN}", "-").split())


def test_the_manual_has_every_command_option_and_example(prefix, bsudoku):
    overview = manual(prefix, "bsudoku")
    for command in COMMANDS:
        assert f"bsudoku-{command}(1)" in overview
        page = manual(prefix, f"bsudoku-{command}")
        options, examples = bsudoku(command, "--help").stdout.split("\nExamples:\n")
        for text in re.findall(r"(?m)^  (--[a-z-]+)", options) + examples.splitlines():
            assert " ".join(text.split()) in page


@pytest.mark.parametrize("name, example, known_key", [
    ("bsudoku.conf", "bsudoku.conf", "unshown"),
    ("bsudoku-book", "book-large-print.conf", "large_print"),
    ("bsudoku-book", "book-children.conf", "symbols"),
])
def test_a_files_page_has_every_key_of_its_example(prefix, name, example, known_key):
    page = manual(prefix, name)
    keys = set(re.findall(r"(\w+) = ", (prefix / "share/bsudoku/conf" / example).read_text()))
    assert known_key in keys and [key for key in keys if key not in page] == []
    assert "`" not in page and "|--" not in page


@pytest.mark.parametrize("words, offers", [
    ([""], COMMANDS),
    (["gen"], ["generate"]),
    (["--v"], ["--version"]),
    (["help", "gen"], ["generate"]),
    (["generate", "--sy"], ["--symmetry"]),
    (["generate", "--no-rating", "--he"], ["--help"]),
    (["generate", "--symmetry", "mirror-x"], ["mirror-xy", "mirror-x"]),
    (["take", "--level", "=", "h"], ["hard"]),
    (["take", "--level", "="], ["very-easy", "easy", "medium", "hard", "difficult"]),
    (["generate", "--count", ""], []),
    (["solve", "--exp"], ["--explain"]),
    (["solve", ""], ["FILES"]),
    (["fill", "--config", ""], ["FILES"]),
])
def test_completion(prefix, words, offers):
    script = """
        source "$1"; shift
        compopt() { echo FILES; }
        COMP_WORDS=(bsudoku "$@") COMP_CWORD=$#
        _bsudoku; echo "${COMPREPLY[@]}"
    """
    completion = prefix / "share/bash-completion/completions/bsudoku"
    assert run("bash", "-c", script, "bash", completion, *words).stdout.split() == offers


def library_in(prefix):
    [library] = prefix.glob("lib*/**/libbsudoku.so.1")
    return library


def test_the_library_exports_its_header_and_needs_little(prefix):
    library = library_in(prefix)
    header = (prefix / "include/bsudoku/bsudoku.h").read_text()
    exported = run("nm", "--dynamic", "--defined-only", library).stdout.split()[2::3]
    assert set(exported) == set(re.findall(r"\b(bsudoku_\w+)\(", header))
    dynamic = run("readelf", "--dynamic", library).stdout
    assert re.findall(r"SONAME.*\[(.*)\]", dynamic) == ["libbsudoku.so.1"]
    needed = set(re.findall(r"NEEDED.*\[(lib\w+)\.", dynamic))
    assert "libc" in needed and needed <= {"libc", "libm", "libxxhash"}


def test_the_example_builds_against_the_installed_library(prefix, bsudoku, tmp_path):
    folder = library_in(prefix).parent
    flags = run("pkg-config", "--cflags", "--libs", "bsudoku",
                env={**os.environ, "PKG_CONFIG_PATH": folder / "pkgconfig"}).stdout.split()
    assert f"-I{prefix}/include" in flags
    run("cc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror",
        prefix / "share/doc/bsudoku/docs/example.c", *flags, "-o", tmp_path / "example")
    output = run(tmp_path / "example", env={"LD_LIBRARY_PATH": folder}).stdout

    [made] = bsudoku.json("generate", "--seed", 42, "--level", "hard", "--count", 1)
    assert dict(line.split() for line in output.splitlines()) == {
        "puzzle": made["puzzle"], "verdict": "unique", "solution": made["solution"],
        "level": "hard", "rating": f"{made['rating']:.1f}"}
