"""How a command finds its plan and its bank, and the files in conf/."""

import re
import shutil
import subprocess

from support.banks import load_release
from support.filling import reported, write_plan
from support.program import BINARY, SOURCE, cannot_run, skip_under_sanitizers


def banks(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*.sqlite"))


def test_flag_beats_environment_beats_plan(bsudoku, tmp_path):
    (tmp_path / "etc").mkdir()
    write_plan(tmp_path / "etc", "add = 1;", database="sqlite:plan.sqlite")
    fill = ["fill", "--config", "etc/plan.conf"]
    environment = {"BSUDOKU_DATABASE": "sqlite:environment.sqlite"}
    bsudoku(*fill, "--database", "sqlite:flag.sqlite", env=environment)
    assert banks(tmp_path) == ["flag.sqlite"]
    bsudoku(*fill, env=environment)
    assert banks(tmp_path) == ["environment.sqlite", "flag.sqlite"]
    bsudoku(*fill)
    assert banks(tmp_path) == ["environment.sqlite", "etc/plan.sqlite", "flag.sqlite"]


def test_defaults_are_in_the_users_folders(bsudoku, tmp_path):
    assert "--config FILE" in bsudoku("fill", status=2).stderr
    (tmp_path / ".config/bsudoku").mkdir(parents=True)
    write_plan(tmp_path / ".config/bsudoku", "add = 3;", name="bsudoku.conf")
    assert reported(bsudoku("fill").stderr) == 3
    bsudoku("fill", env={"XDG_DATA_HOME": str(tmp_path / "data")})
    assert banks(tmp_path) == [".local/share/bsudoku/bank.sqlite", "data/bsudoku/bank.sqlite"]


def test_a_bad_url_is_placed_and_its_password_kept_back(bsudoku, tmp_path):
    plan = write_plan(tmp_path, "add = 1;", database="postgres://me:hunter2@localhost/sudoku")
    messages = bsudoku("fill", "--config", plan, status=2).stderr
    assert "plan.conf:3: database: " in messages and "hunter2" not in messages


def test_a_plan_without_stock_is_refused(bsudoku, tmp_path):
    assert "lists nothing" in bsudoku("fill", "--config", write_plan(tmp_path), status=2).stderr


def run_from_the_manual(bsudoku, words):
    """Runs the block of operations.md that has these words, with the home as /etc/bsudoku."""
    blocks = re.findall(r"(?s)```sh\n(.*?)```", (SOURCE / "docs/operations.md").read_text())
    [script] = [block for block in blocks if words in block]
    script = script.replace("/etc/bsudoku", ".").replace("/usr/share/bsudoku", f"'{SOURCE}'")
    result = subprocess.run(["/bin/sh", "-ec", script.replace("runuser -u bsudoku -- ", "")],
                            cwd=bsudoku.home, capture_output=True, text=True,
                            env={**bsudoku.env, "PATH": f"{BINARY.parent}:{bsudoku.env['PATH']}"})
    assert result.returncode == 0, result.stderr
    return result


def test_the_manuals_monitor_is_silent_on_a_full_bank(bsudoku):
    targets = {"4x4": 3, "6x6": 10, "9x9": 25}
    entries = (f'size = "{size}"; unshown = {count};' for size, count in targets.items())
    bsudoku("fill", "--config", write_plan(bsudoku.home, *entries, name="bsudoku.conf"))
    assert run_from_the_manual(bsudoku, "alarm.conf").stderr == ""
    alarm = (bsudoku.home / "alarm.conf").read_text()
    assert re.findall(r"unshown = (\d+)", alarm) == ["1", "1", "2"]


def test_the_manual_gives_an_old_bank_tiers_and_a_series_once(bsudoku, sqlite_bank):
    load_release(sqlite_bank)
    write_plan(bsudoku.home, "unshown = 1;", name="bsudoku.conf", database=sqlite_bank.url)
    for _ in range(2):
        assert "fiendish" in run_from_the_manual(bsudoku, "series = (").stdout
    assert sqlite_bank.value("SELECT COUNT(*) FROM bookings") in (8, 9)  # midnight may have passed


def test_the_cron_entry_fills_the_example_plan_in_silence(bsudoku, tmp_path):
    skip_under_sanitizers()
    entry = (SOURCE / "conf/bsudoku.cron").read_text().splitlines()[-1]
    command = entry.split(maxsplit=6)[6].replace("/etc/bsudoku", f"'{SOURCE}/conf'")
    result = subprocess.run(["/bin/sh", "-c", command], cwd="/", capture_output=True, text=True,
                            env={**bsudoku.env, "PATH": str(BINARY.parent)})
    assert (result.returncode, result.stdout, result.stderr) == (0, "", "")
    bsudoku("stock", "--check", "--config", SOURCE / "conf/bsudoku.conf")


def test_systemd_accepts_the_units(tmp_path):
    if not shutil.which("systemd-analyze"):
        cannot_run("install systemd")
    units = [*(SOURCE / "conf").glob("*.service"), *(SOURCE / "conf").glob("*.timer")]
    assert len(units) == 3
    for unit in units:
        (tmp_path / unit.name).write_text(unit.read_text().replace("/usr/bin/bsudoku", str(BINARY)))
    result = subprocess.run(["systemd-analyze", "verify", "--man=no", *tmp_path.iterdir()],
                            capture_output=True, text=True)
    assert result.returncode == 0 and "bsudoku" not in result.stderr, result.stderr
