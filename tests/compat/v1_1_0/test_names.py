"""The flags, keys, routes and SQL names that release 1.1.0 added."""

import json
import re
import shutil
from pathlib import Path

import pytest

from compat.v1_0_0.samples import needs_pdf, needs_serve
from compat.v1_0_0.shapes import assert_same
from support.banks import as_user, load_release
from support.site import Site

FROZEN = Path(__file__).resolve().parent / "data"
KEYS = json.loads((FROZEN / "keys.json").read_text())
POSITION = json.dumps({"puzzle": "31.2........24.1", "entries": "..4............."})

FLAGS = {
    "calendar": "series from days format",
    "check": "ids",
    "draw": "output id series from days solution width dpi",
    "generate": "effort hardest",
    "hint": "all technique format language",
    "migrate": "accept-loss",
    "pdf": "book proof fresh for tier language",
    "serve": "allow-origin theme language",
    "solve": "path language",
    "stock": "tiers",
    "take": "effort hardest tier fresh for",
    "withdraw": "undo",
}

TABLES = {
    "puzzles": "tier hardest layout",
    "tier_stock": "tier total unshown",
    "takes": "id puzzle_id taken_at taker",
    "tiers": "name place title size level symmetry hardest min_rating max_rating min_clues "
             "max_clues min_effort max_effort",
    "series": "name title zone days_ahead week ended",
    "bookings": "series day puzzle_id booked_at",
    "withdrawals": "puzzle_id withdrawn_at",
}


@pytest.fixture
def released(bsudoku):
    def load(bank):
        load_release(bank, "1.1.0")
        bsudoku.env["BSUDOKU_DATABASE"] = bank.url
        bsudoku("migrate")
        shutil.copytree(FROZEN, bsudoku.home, dirs_exist_ok=True)
        return bank
    return load


def keys_of(value, path=""):
    """Every key at any depth, as in "steps.marks.cell"."""
    if isinstance(value, list):
        return {key for item in value for key in keys_of(item, path)}
    if isinstance(value, dict):
        return {key for name, item in value.items()
                for key in {path + name, *keys_of(item, f"{path}{name}.")}}
    return set()


def exported(bank):
    lines = (FROZEN / f"export-{bank.dialect}.json").read_text().splitlines()
    return [json.loads(line) for line in lines]


def test_a_bank_of_the_release_opens_whole(bsudoku, every_bank, released):
    released(every_bank)
    bsudoku("check")
    assert_same(bsudoku.json("export"), exported(every_bank))
    for table, columns in TABLES.items():
        assert every_bank.query(f"SELECT {', '.join(columns.split())} FROM {table}")
    assert [row["id"] for row in bsudoku.json("take", "--tier", "wings", "--count", 2)] == [7, 6]
    bsudoku("withdraw", 3, "--undo")
    bsudoku("fill", "--config", "plan.conf")
    bsudoku("check")


def test_an_export_of_the_release_restores_whole(bsudoku, bank):
    bsudoku.env["BSUDOKU_DATABASE"] = bank.url
    bsudoku("import", FROZEN / f"export-{bank.dialect}.json")
    assert_same(bsudoku.json("export"), exported(bank))


def test_the_accounts_of_the_release_do_their_jobs(bsudoku, server_bank, released, granted):
    released(server_bank)
    users = granted(FROZEN / "grants.sql")
    with server_bank.connect(users["site"]) as connection, connection.cursor() as cursor:
        cursor.execute("CALL take_tier('wings', 1, 'paper', TRUE)")
        assert [row[0] for row in cursor.fetchall()] == [7]
    for role, command in [("fill", "fill --config plan.conf"),
                          ("site", "take --tier gentle --fresh --for paper"),
                          ("reader", "stock --tiers"), ("reader", "export --format json")]:
        bsudoku(*command.split(), *as_user(users[role], server_bank))
    assert server_bank.value("SELECT COUNT(*) FROM takes WHERE taker = 'paper'") == 2


@needs_pdf
@needs_serve
def test_flags(bsudoku):
    for command, flags in FLAGS.items():
        offered = re.findall(r"(?m)^  --([\w-]+)", bsudoku(command, "--help").stdout)
        assert set(flags.split()) <= set(offered), command


def test_keys_of_commands(bsudoku, sqlite_bank, released):
    released(sqlite_bank)
    for command, keys in KEYS["commands"].items():
        assert set(keys.split()) <= keys_of(bsudoku.json(*command.split(), stdin=POSITION)), command


@needs_serve
def test_routes(bsudoku, sqlite_bank, released):
    with Site(bsudoku, released(sqlite_bank).url) as site:
        for request, keys in KEYS["routes"].items():
            body = POSITION if "hint" in request else None
            assert set(keys.split()) <= keys_of(site.request(*request.split(), body).json), request
        for path in ("/daily?series=gazette&date=2026-12-31", "/embed?id=6", "/embed?tier=wings",
                     "/embed?size=9x9&level=easy", "/puzzle/6.svg", "/puzzle/6/solution.svg"):
            site.get(path)
        site.get("/puzzle/3", status=410)


@needs_pdf
def test_a_book_is_set_again_from_its_ids(bsudoku, sqlite_bank, released):
    released(sqlite_bank)
    for kind in ["--tier", "wings"], ["--size", "4x4:killer"]:
        bsudoku("take", *kind, "--for", "book")
    bsudoku("pdf", "--book", "book.conf", "--output", "book.pdf")
    assert (bsudoku.home / "book.pdf").read_bytes().startswith(b"%PDF")
    assert sqlite_bank.value("SELECT COUNT(*) FROM takes WHERE taker = 'book'") == 2
