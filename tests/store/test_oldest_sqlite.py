"""The bank on SQLite 3.37.0, whose library BSUDOKU_TEST_OLDEST_SQLITE names."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from support.banks import load_release
from support.program import BUILD, commands
from support.site import Site

LIBRARY = os.environ.get("BSUDOKU_TEST_OLDEST_SQLITE")
pytestmark = pytest.mark.skipif(not LIBRARY, reason="BSUDOKU_TEST_OLDEST_SQLITE is not set")
WHOLE = ["--rating", "2.0"]


@pytest.fixture
def oldest(tmp_path):
    """An environment that loads that library, and none of its neighbours."""
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/libsqlite3.so.0").symlink_to(Path(LIBRARY).resolve(strict=True))
    env = {"LD_LIBRARY_PATH": str(tmp_path / "lib")}
    version = subprocess.check_output(
        [sys.executable, "-c", "import sqlite3; print(sqlite3.sqlite_version)"], env=env, text=True)
    assert version == "3.37.0\n"
    return env


def test_contract(oldest, sqlite_bank):
    result = subprocess.run([BUILD / "tests/store/store_contract", sqlite_bank.url], env=oldest,
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                            timeout=250)
    assert result.returncode == 0, result.stdout


def test_a_released_bank_upgrades_itself(bsudoku, oldest, sqlite_bank):
    load_release(sqlite_bank)
    bsudoku.env.update(oldest, BSUDOKU_DATABASE=sqlite_bank.url)
    assert [row["rating"] for row in bsudoku.json("take", "--count", 3)] == [1.5, 1.5, 2]
    assert sqlite_bank.value("SELECT COUNT(*) FROM takes") == 3
    assert sqlite_bank.value("SELECT strict FROM pragma_table_list('puzzles')")
    bsudoku("check")


def test_every_command_with_whole_ratings(bsudoku, oldest, sqlite_bank):
    url = ["--database", sqlite_bank.url]
    bsudoku("migrate", *url)
    schema = sqlite_bank.query("SELECT * FROM sqlite_schema")
    bsudoku.env.update(oldest)

    bsudoku("fill", *url, *WHOLE, "--count", 8, "--seed", 1)
    assert bsudoku.json("take", *url, *WHOLE)[0]["rating"] == 2
    assert bsudoku.json("take", *url)[0]["times_shown"] == 1
    assert bsudoku.json("show", 2, *url)[0]["rating"] == 2
    assert sum(row["unshown"] for row in bsudoku.json("stock", *url)) == 6
    if "pdf" in commands():
        bsudoku("pdf", *url, "--count", 1, "--output", "booklet.pdf")
    sqlite_bank.query("UPDATE puzzles SET rating = NULL")
    bsudoku("check", *url, "--fill-ratings")
    bsudoku("migrate", *url)

    exported = bsudoku("export", *url, "--format", "json").stdout
    bsudoku("import", "--database", "sqlite:copy.sqlite", stdin=exported)
    assert bsudoku("export", "--database", "sqlite:copy.sqlite",
                   "--format", "json").stdout == exported

    assert sqlite_bank.value("SELECT count(*) FROM puzzles WHERE rating = 2.0") == 8
    assert sqlite_bank.query("SELECT * FROM sqlite_schema") == schema
    assert sqlite_bank.value("PRAGMA integrity_check") == "ok"


@pytest.mark.skipif("serve" not in commands(), reason="built without serve")
def test_the_site_on_a_bank_from_a_newer_sqlite(bsudoku, oldest, sqlite_bank):
    bsudoku("fill", "--database", sqlite_bank.url, *WHOLE, "--count", 8, "--seed", 1)
    bsudoku.env.update(oldest)
    with Site(bsudoku, sqlite_bank.url) as site:
        for number in range(3):
            assert site.take()[0]["rating"] == 2
            # Every connection reads the schema again after this.
            sqlite_bank.query(f"CREATE TABLE notes_{number} (note)")
