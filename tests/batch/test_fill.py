"""One run of a plan, with a database that works."""

import os
import pty
import random

import pytest

from support.filling import SCALE, assert_books_balance, count, reported, write_plan

LEVELS = '[ "very-easy", "easy", "medium", "hard", "difficult" ]'


@pytest.fixture
def fill(bsudoku, sqlite_bank, tmp_path):
    def run(*entries, flags=(), status=0, **keys):
        plan = write_plan(tmp_path, *entries, **{"database": sqlite_bank.url, **keys})
        return bsudoku("fill", "--config", plan, *flags, status=status)
    return run


def test_tops_up_to_exactly_the_target(bsudoku, fill, bank):
    entry = f'level = {LEVELS}; symmetry = [ "rotate180", "mirror-xy" ]; unshown = 30;'
    assert reported(fill(entry, database=bank.url).stderr) == 300
    assert [row[0] for row in bank.query("SELECT unshown FROM stock")] == [30] * 10
    assert "nothing is needed" in fill(entry, database=bank.url).stderr

    bank.query("UPDATE puzzles SET last_shown = created_at WHERE id IN "
               "(SELECT id FROM (SELECT id FROM puzzles ORDER BY puzzle LIMIT 7) AS chosen)")
    result = fill(entry, database=bank.url, flags=["--quiet"])
    assert (result.stdout, result.stderr) == ("", "")
    assert [row[0] for row in bank.query("SELECT unshown FROM stock")] == [30] * 10
    assert_books_balance(bank, 307)
    assert bank.value("SELECT COUNT(DISTINCT solution) FROM puzzles") == 307
    assert bank.query("SELECT outcome, added FROM runs WHERE ended_at >= started_at ORDER BY id") \
        == [("done", 300), ("done", 0), ("done", 7)]


def test_stored_grades_are_the_graders(bsudoku, fill, sqlite_bank):
    fill(f"level = {LEVELS}; add = 4;", 'size = "6x6"; add = 3; no_rating = true;', no_rating=False)
    rows = sqlite_bank.query("SELECT puzzle, level, rating, effort FROM puzzles WHERE size = '9x9'")
    graded = bsudoku.json("grade", stdin="\n".join(row[0] for row in rows))
    assert [(g["puzzle"], g["level"], g["rating"], g["effort"]) for g in graded] == rows
    assert count(sqlite_bank, "size = '6x6' AND rating IS NULL") == 3


def test_overlapping_kinds_count_the_same_puzzles(fill, sqlite_bank):
    entries = ["unshown = 100;", 'level = "difficult"; unshown = 40;',
               'level = "difficult"; rating = "4.0-6.0"; unshown = 15;',
               'level = "very-easy"; clues = "36-45"; unshown = 20;']
    assert " 100  in all" in fill(*entries, flags=["--dry-run"]).stdout
    fill(*entries)
    assert count(sqlite_bank) == 100
    assert count(sqlite_bank, "level = 'difficult'") >= 40
    assert count(sqlite_bank, "level = 'difficult' AND rating BETWEEN 4 AND 6") >= 15
    assert count(sqlite_bank, "level = 'very-easy' AND clues BETWEEN 36 AND 45") >= 20
    assert reported(fill(*entries).stderr) == 0


def test_any_plan_is_met_and_a_second_run_adds_nothing(bsudoku, fill, sqlite_bank, tmp_path):
    chance = random.Random(1)
    kinds = [f"{level} {limit}" for level in ("", 'level = "easy";', 'level = "very-easy";')
             for limit in ("", 'clues = "28-34";', 'clues = "32-40";', 'rating = "1.2-2.3";')]
    for _ in range(3 * SCALE):
        entries = [f"{kind} unshown = {chance.randrange(60)};"
                   for kind in chance.sample(kinds, chance.randint(2, 6))]
        fill(*entries, threads=chance.randint(1, 4), seed=chance.randrange(3))
        bsudoku("stock", "--check", "--config", tmp_path / "plan.conf")
        assert reported(fill(*entries).stderr) == 0
        sqlite_bank.query("UPDATE puzzles SET last_shown = created_at WHERE id % 5 <> ?",
                          chance.randrange(5))


def test_room_left_for_an_impossible_kind_is_used(fill, sqlite_bank):
    fill('size = "4x4"; unshown = 20;', 'size = "4x4"; rating = "7-8"; unshown = 15;', status=1)
    assert count(sqlite_bank) == 20


def test_add_and_every_days(fill, sqlite_bank):
    entries = ['level = "easy"; add = 5;', 'level = "hard"; add = 2; every_days = 7;']
    assert [reported(fill(*entries).stderr) for _ in range(2)] == [7, 5]
    assert "0  9x9 hard rotate180 (add 2; not due" in fill(*entries, flags=["--dry-run"]).stdout
    for days_ago, added in [(5, 5), (7, 7)]:
        sqlite_bank.query("UPDATE quotas SET met_at = "
                          f"strftime('%Y-%m-%d %H:%M:%S.000000', 'now', '-{days_ago} days')")
        assert reported(fill(*entries).stderr) == added


def test_a_seed_gives_the_same_puzzles_on_any_threads(fill, sqlite_bank):
    made = []
    for threads in (1, 3):
        fill(f"level = {LEVELS}; unshown = 150;", 'size = "6x6"; add = 50;', threads=threads,
             flags=["--seed", 2**64 - 1])
        made.append(sqlite_bank.query("SELECT puzzle FROM puzzles ORDER BY puzzle"))
        sqlite_bank.query("DELETE FROM puzzles")
    assert made[0] == made[1]
    assert {int(seed) for seed, in sqlite_bank.query("SELECT seed FROM runs")} == {2**64 - 1}


def test_a_used_seed_still_reaches_the_target(fill, sqlite_bank):
    for _ in range(3):
        messages = fill('level = [ "easy", "hard" ]; add = 40;', seed=7).stderr
        assert reported(messages) == 80
    assert "duplicates" in messages
    assert_books_balance(sqlite_bank, 240)
    assert sqlite_bank.value("SELECT COUNT(DISTINCT solution) FROM puzzles") == 240


def test_impossible_and_exhausted_kinds_end_and_say_why(fill, sqlite_bank, tmp_path):
    (tmp_path / "base.txt").write_text("123434122143....\n")
    entries = ['size = "4x4"; level = "difficult"; add = 1;', 'clues = "16"; add = 1;',
               'base = "base.txt"; symmetry = "none"; add = 100;', 'level = "easy"; unshown = 10;']
    for added in (1, 0):
        messages = fill(*entries, flags=["--quiet"], status=1).stderr
        assert "4x4 difficult rotate180: added 0, 1 short: every 4x4 puzzle is" in messages
        assert " 16 clues: added 0, 1 short: no 9x9 puzzle" in messages
        assert f"on a base: added {added}, {100 - added} short: " in messages
    assert_books_balance(sqlite_bank, 11)
    assert sqlite_bank.query("SELECT DISTINCT outcome FROM runs") == [("short",)]
    assert "every 4x4 puzzle is" in fill(*entries, flags=["--dry-run"], status=1).stdout


def test_options_add_one_kind_in_place_of_the_plan(fill, sqlite_bank):
    for _ in range(2):
        fill("add = 50;", flags=["--box", "3x2", "--level", "easy", "--count", 6])
    assert sqlite_bank.query("SELECT size, level, total FROM stock") == [("6x6:3x2", "easy", 12)]
    assert "luck" in fill(flags=["--technique", "luck", "--count", 1], status=2).stderr
    assert "add --count" in fill("add = 1;", flags=["--level", "hard"], status=2).stderr


def test_a_dry_run_changes_nothing(fill, sqlite_bank):
    assert fill('level = "easy"; unshown = 9;', flags=["--dry-run"]).stdout == (
        "         9  9x9 easy rotate180 (unshown 9)\n"
        "         9  in all would be made\n")
    assert not sqlite_bank.path.exists()
    fill('level = "easy"; add = 4;')
    assert " 5  9x9 easy" in fill('level = "easy"; unshown = 9;', flags=["--dry-run"]).stdout
    assert sqlite_bank.value("SELECT COUNT(*) FROM runs") == 1


def test_a_terminal_gets_a_progress_bar(start, sqlite_bank):
    screen, terminal = pty.openpty()
    process = start("fill", "--count", 50, "--database", sqlite_bank.url, stderr=terminal)
    assert process.wait(timeout=60) == 0
    shown = os.read(screen, 65536).decode()
    os.close(screen)
    os.close(terminal)
    assert "\r[------------------------]   0%  0 of 50" in shown
    assert "\r\033[Kbsudoku: added 50 puzzles" in shown
