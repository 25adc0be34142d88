"""Tiers in the plan and the bank: stocking them, and sorting rows into them."""

import itertools

import pytest

from support.banks import load_release
from support.filling import ENDLESS, count, finish, wait_until, write_plan
from support.program import SOURCE, skip_under_sanitizers

# They overlap, so their order matters, and they leave some puzzles out.
TIERS = ('{ name = "quick"; title = "Vite, l\'été"; effort = "1-380"; }',
         '{ name = "plain"; level = "easy"; }',
         '{ name = "wing"; hardest = "xy-wing"; }',
         '{ name = "small"; size = "6x6"; }')


def tier_of(row):
    if row["size"] == "6x6":
        return "small"
    return ("quick" if row["effort"] and row["effort"] <= 380 else
            "plain" if row["level"] == "easy" else
            "wing" if row["hardest"] == "xy-wing" else None)


def plan(folder, *entries, tiers=TIERS, **keys):
    path = write_plan(folder, *entries, **{"no_rating": False, **keys})
    path.write_text(path.read_text() + "\ntiers = (" + ",\n".join(tiers) + ");")
    return path


@pytest.fixture
def run(bsudoku, bank):
    bsudoku.env["BSUDOKU_DATABASE"] = bank.url
    return bsudoku


def assert_sorted(run):
    rows = run.json("export")
    assert [row["tier"] for row in rows] == [tier_of(row) for row in rows]
    return rows


def unshown(run):
    return {row["tier"]: row["unshown"] for row in run.json("stock", "--tiers")}


def add_copies(bank, rows):
    """Makes the bank large without the cost of making puzzles."""
    columns = "size, symmetry, level, rating, effort, clues, puzzle, solution, created_at"
    key = "randomblob(16)" if bank.kind == "sqlite" else "RANDOM_BYTES(16)"
    while count(bank) < rows:
        bank.query(f"INSERT INTO puzzles ({columns}, fingerprint) "
                   f"SELECT {columns}, {key} FROM puzzles LIMIT {rows - count(bank)}")


def test_a_tier_quota_counts_only_what_lands_in_its_tier(run, bank, tmp_path):
    config = plan(tmp_path, 'tier = ["plain", "wing", "small"]; unshown = 12;', no_rating=True)
    run("fill", "--config", config)
    assert len(assert_sorted(run)) == 36
    assert list(unshown(run).items()) == [("quick", 0), ("plain", 12), ("wing", 12), ("small", 12)]
    assert count(bank, "tier = 'plain' AND effort > 380") == 12
    assert bank.value("SELECT title FROM tiers WHERE name = 'quick'") == "Vite, l'été"
    assert "nothing is needed" in run("fill", "--config", config).stderr

    run("take", "--tier", "small", "--count", 5)
    assert "tier small: 7 unshown, under the target of 12" in \
        run("stock", "--check", "--quiet", "--config", config, status=1).stderr
    run("fill", "--config", config)
    run("stock", "--check", "--config", config)
    assert run("stock", "--tiers", "--format", "csv").stdout.splitlines()[::4] == \
        ["tier,total,unshown", "small,17,12"]


def test_every_way_in_gives_the_first_tier_that_fits(run, tmp_path):
    run("fill", "--count", 40)
    assert "set the tier of" in run("fill", "--config", plan(tmp_path)).stderr
    run("import", stdin=run("generate", "--count", 40).stdout)
    assert_sorted(run)
    assert "set the tier of" not in run("fill", "--count", 40).stderr
    run("fill", "--tier", "Plain", "--symmetry", "diagonal", "--count", 3)
    rows = assert_sorted(run)
    assert [(row["tier"], row["symmetry"]) for row in rows[120:]] == [("plain", "diagonal")] * 3
    run("check")

    del rows[0]["tiers"], rows[0]["series"], rows[-1]["last_id"]  # only of a whole bank
    for options, meets in [
            (["--tier", "plain"], lambda row: row["tier"] == "plain"),
            (["--tier", "plain", "--effort", "400-600"],
             lambda row: row["tier"] == "plain" and 400 <= row["effort"] <= 600),
            (["--hardest", "hidden-single"], lambda row: row["hardest"] == "hidden-single")]:
        assert run.json("export", *options) == list(filter(meets, rows)) != []


def test_a_plan_without_tiers_stocks_the_banks(run, tmp_path):
    other = write_plan(tmp_path, 'tier = "small"; unshown = 4;', name="other.conf")
    assert "other.conf:3: tier: unknown tier 'small'; there are none" in \
        run("fill", "--config", other, status=2).stderr
    run("fill", "--config", plan(tmp_path))
    run("fill", "--config", other)
    assert unshown(run) == {"quick": 0, "plain": 0, "wing": 0, "small": 4}
    assert len(run.json("export", "--tier", "small")) == 4
    for command in "export", "take", "fill":
        assert "use quick, plain, wing or small" in run(command, "--tier", "big", status=2).stderr
        assert "tier small is 6x6" in run(command, "--tier", "small", "--size", 9, status=2).stderr

    run("fill", "--config", plan(tmp_path, tiers=()))
    assert unshown(run) == {} and {row["tier"] for row in run.json("export")} == {None}


def test_a_dry_run_foresees_new_tiers_and_writes_nothing(run, bank, tmp_path):
    run("fill", "--count", 60)
    before = run.json("export")
    lacking = 50 - sum(tier_of(row) == "plain" for row in before)
    config = plan(tmp_path, 'tier = "plain"; unshown = 50;')
    assert run("fill", "--config", config, "--dry-run").stdout.split()[0] == str(lacking)
    assert run.json("export") == before and unshown(run) == {}
    run("fill", "--config", config)
    assert count(bank) == 60 + lacking


def test_overlapping_tiers_and_levels_make_nothing_twice(run, bank, tmp_path):
    run("fill", "--config", plan(tmp_path, 'level = "easy"; unshown = 30;',
                                 'tier = "plain"; unshown = 20;'))
    assert count(bank) == 30 and count(bank, "tier = 'plain'") >= 20


def test_rows_loaded_by_sql_are_sorted_before_stock_is_counted(run, bank, tmp_path):
    config = plan(tmp_path, 'tier = "small"; unshown = 5;')
    run("fill", "--config", config)
    add_copies(bank, 4500)
    bank.query("UPDATE puzzles SET last_shown = created_at WHERE id <= 5")
    assert "added 0 puzzles" in run("fill", "--config", config).stderr
    assert count(bank, "tier = 'small'") == 4500
    bank.query("UPDATE puzzles SET tier = NULL")  # as after emptying and reloading the table
    assert "set the tier of 4500" in run("fill", "--config", config).stderr


def test_a_killed_sorting_goes_on_from_where_it_was(run, bank, start, tmp_path):
    run("fill", "--size", 6, "--count", 20)
    add_copies(bank, 30000)
    config = plan(tmp_path)
    process = start("fill", "--config", config)
    wait_until(lambda: count(bank, "tier = 'small'") > 0)
    process.kill()
    process.wait()
    run("take", "--tier", "small")
    finish(start("fill", "--config", config))
    assert count(bank, "tier = 'small'") == 30000


def test_a_run_stops_when_another_host_changes_its_tiers(run, bank, start, tmp_path):
    run("migrate")
    first = start("fill", "--config", plan(tmp_path, f'tier = "plain"; unshown = {ENDLESS};',
                                           threads=1))
    wait_until(lambda: count(bank) > 0)
    other = plan(tmp_path, name="other.conf", tiers=['{ name = "plain"; clues = "17-27"; }'])
    assert "replaced the bank's tiers" in run("fill", "--config", other).stderr
    assert "another run changed the bank's tiers" in finish(first, status=1)
    assert count(bank, "(tier IS NOT NULL) <> (clues <= 27)") == 0


def test_check_verifies_and_fill_ratings_mends(run, bank, tmp_path):
    run("fill", "--level", "easy", "--count", 20, "--no-rating")
    run("fill", "--config", plan(tmp_path, 'tier = "wing"; unshown = 3;'))
    first, second, third = (row["id"] for row in run.json("export", "--tier", "wing"))
    bank.query("UPDATE puzzles SET tier = 'plain' WHERE id = ?", first)
    bank.query("UPDATE puzzles SET hardest = 'bug', tier = NULL WHERE id = ?", second)
    bank.query("UPDATE puzzles SET hardest = NULL, tier = NULL WHERE id = ?", third)
    result = run("check", status=1)
    assert result.stdout.splitlines() == [
        f"puzzle {first}: its tier is wing, not plain (--fill-ratings moves it)",
        f"puzzle {second}: its hardest technique is xy-wing, not bug"]
    assert "20 unrated" in result.stderr and "1 without a hardest technique" in result.stderr

    bank.query("UPDATE puzzles SET hardest = NULL WHERE id = ?", second)
    run("check", "--fill-ratings")
    assert all(row["hardest"] for row in assert_sorted(run)) and unshown(run)["wing"] == 3
    run("check")


def test_counts_leave_withdrawn_puzzles_out(run, bank, tmp_path):
    run("fill", "--config", plan(tmp_path, 'tier = "small"; level = "very-easy"; unshown = 5;'))
    bank.query("UPDATE puzzles SET last_shown = '9999-12-31 00:00:00.000000' WHERE id = 1")
    bank.query("UPDATE puzzles SET last_shown = '9999-01-01 00:00:00.000000' WHERE id = 2")
    for row in run.json("stock")[0], run.json("stock", "--tiers")[3]:
        assert (row["total"], row["unshown"]) == (4, 3)


@pytest.mark.parametrize("tiers, reason", [
    (['level = "easy"; rating = "5-6";'], "easy puzzles are rated 2.3 at most"),
    (['level = "easy";', 'level = "easy"; clues = "30-40";'], "an earlier tier (t0)"),
    (['rating = "1-2.3";', 'level = "easy";'], "an earlier tier (t0)"),
    (['effort = "1-500";', 'size = "6";', 'effort = "501-900";', 'effort = "400-600";'],
     "an earlier tier (t0, t2)"),
    (['size = "4"; rating = "5-6";'], "every 4x4 puzzle is very-easy"),
    (['size = "4x4:x"; hardest = "x-wing";'], "is harder than easy"),
    (['rating = "3-4";', 'hardest = "x-wing";'], "an earlier tier (t0)"),
    (['effort = "1-500";', 'effort = "502-900";', 'effort = "400-600";'], None),
    (['symmetry = "rotate180";', ''], None),
])
def test_a_tier_that_can_get_no_puzzle_is_reported(bsudoku, tmp_path, tiers, reason):
    last = f"t{len(tiers) - 1}"
    config = plan(tmp_path, f'tier = "{last}"; unshown = 1;', 'size = "4"; add = 2;',
                  tiers=[f'{{ name = "t{i}"; {limits} }}' for i, limits in enumerate(tiers)])
    for flag in "--dry-run", "--quiet":
        messages = bsudoku("fill", "--config", config, flag, status=1 if reason else 0).stderr
        assert not reason or f"tier {last} can get no puzzle" in messages and reason in messages
    assert len(bsudoku.json("export")) == (2 if reason else 3)


def test_the_example_plans_tiers_climb(bsudoku, sqlite_bank):
    skip_under_sanitizers()
    bsudoku.env["BSUDOKU_DATABASE"] = sqlite_bank.url
    bsudoku("fill", "--config", SOURCE / "conf/bsudoku.conf")
    tiers = sqlite_bank.query("SELECT title, min_rating, max_rating, min_effort, max_effort "
                              "FROM tiers ORDER BY place")
    assert len(tiers) == 6 and all(title.istitle() for title, *_ in tiers)
    for lower, higher in itertools.pairwise(tiers):
        assert lower[2] <= higher[1] and lower[4] < higher[3]
    assert min(unshown(bsudoku).values()) >= 100
    assert bsudoku.json("take", "--tier", "gentle")[0]["clues"] >= 36


def test_a_1_0_0_file_is_foreseen_and_then_upgraded_and_sorted(bsudoku, sqlite_bank, tmp_path):
    bsudoku.env["BSUDOKU_DATABASE"] = sqlite_bank.url
    load_release(sqlite_bank)
    held = count(sqlite_bank, "size = '9x9' AND last_shown IS NULL")
    config = plan(tmp_path, f'tier = "any"; unshown = {held + 2};', tiers=['{ name = "any"; }'])
    assert held and bsudoku("fill", "--config", config, "--dry-run").stdout.split()[0] == "2"
    assert sqlite_bank.value("SELECT MAX(version) FROM schema_migrations") == 1
    assert "added 2 puzzles" in bsudoku("fill", "--config", config).stderr
    assert "given their hardest technique" in bsudoku("check", "--fill-ratings").stderr
    assert "without a hardest" not in bsudoku("check").stderr


def test_an_old_server_asks_for_migrate(bsudoku, server_bank, tmp_path):
    bsudoku.env["BSUDOKU_DATABASE"] = server_bank.url
    load_release(server_bank)
    config = plan(tmp_path, 'tier = "small"; unshown = 2;')
    for command in (["fill", "--config", config], ["fill", "--config", config, "--dry-run"],
                    ["fill", "--hardest", "x-wing"], ["export", "--hardest", "x-wing"],
                    ["fill", "--hardest", "x-wing", "--dry-run"], ["stock", "--tiers"]):
        assert "run 'bsudoku migrate'" in bsudoku(*command, status=3).stderr
    bsudoku("fill", "--effort", "300-400", "--count", 2)
    bsudoku("check", "--fill-ratings")
