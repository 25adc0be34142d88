"""An SQLite bank that several users share, or that some of them can only read."""

import json
import re
import stat

import pytest

from support.banks import SqliteBank, load_release
from support.program import SOURCE
from support.users import User, as_root, public_folder

OWNER, OTHER, GROUP = 61001, 61002, 61003
# The name has what a URI would read as an escape, a query and a fragment.
NAME = "bank %41?#.sqlite"
URL = ["--database", f"sqlite:state/{NAME}"]
READING = [["stock"], ["check"], ["export"], ["show", 2], ["fill", "--dry-run", "--count", 1]]


@pytest.fixture
def home():
    with public_folder() as folder:
        as_root("install", "-d", "-m", "775", "-o", OWNER, "-g", GROUP, folder / "state")
        yield folder


def fill(user, count=3, *kind):
    user("fill", *URL, *kind, "--count", count, "--no-rating", "--threads", 1)


@pytest.fixture
def owner(home):
    user = User(home, OWNER, GROUP)
    fill(user)
    as_root("chgrp", GROUP, home / "state" / NAME)
    return user


def files(home):
    return sorted(path.name.removeprefix(NAME) for path in (home / "state").iterdir())


def answers(user):
    return [user(*command, *URL).stdout for command in READING]


def paused_export(user):
    """It holds the bank open, because its output does not fit in the pipe."""
    export = user.start("export", *URL, "--format", "json")
    assert export.stdout.readline(), export.stderr.read()
    return export


def test_a_reader_leaves_an_older_bank_as_it_is(home, sqlite_bank):
    load_release(sqlite_bank)
    bank = SqliteBank(home / "state" / NAME)
    as_root("install", "-m", "644", "-o", OWNER, sqlite_bank.path, bank.path)
    image, reader = bank.path.read_bytes(), User(home, OTHER, OTHER)
    assert len(answers(reader)[2].splitlines()) == 4
    assert len(reader("take", *URL, status=3).stderr.splitlines()) == 1
    assert bank.path.read_bytes() == image and files(home) == [""]


@pytest.mark.parametrize("umask, mode", [(0o007, 0o660), (0o022, 0o644), (0o077, 0o600)])
def test_the_bank_follows_the_umask(bsudoku, sqlite_bank, umask, mode):
    with bsudoku.start("migrate", "--database", sqlite_bank.url, umask=umask) as migrate:
        assert migrate.wait() == 0
    assert stat.S_IMODE(sqlite_bank.path.stat().st_mode) == mode


@pytest.mark.parametrize("name, folder_mode, umask", [
    ("bsudoku-fill.service", r"(?m)^StateDirectoryMode=(\d+)", r"(?m)^UMask=(\d+)"),
    ("bsudoku-daemon.service", r"(?m)^StateDirectoryMode=(\d+)", r"(?m)^UMask=(\d+)"),
    ("bsudoku.cron", r"chmod (\d+) /var/lib/bsudoku", r"umask (\d+) &&"),
])
def test_each_set_up_lets_the_group_take(home, name, folder_mode, umask):
    text = (SOURCE / "conf" / name).read_text()
    as_root("chmod", re.search(folder_mode, text)[1], home / "state")
    job = User(home, OWNER, GROUP, umask=re.search(umask, text)[1])
    fill(job)
    assert len(User(home, OTHER, GROUP, umask="077").json("take", *URL)) == 1
    fill(job)


def test_a_user_who_can_only_read_leaves_nothing_behind(home, owner):
    as_root("chmod", "640", home / "state" / NAME)
    reader = User(home, OTHER, GROUP)
    assert answers(reader) == answers(owner)
    refusal = reader("take", *URL, status=3).stderr
    assert f"{NAME}: Permission denied (owner {OWNER}, group {GROUP}, mode 640)" in refusal
    assert files(home) == [""]
    fill(owner)


def test_the_log_of_a_second_writer_is_open_to_the_first(home, owner):
    fill(owner, 1200)
    with paused_export(User(home, OTHER, GROUP, umask="077")) as export:
        assert (home / "state" / f"{NAME}-wal").stat().st_uid == OTHER
        fill(owner)
        export.stdout.read()
    assert export.returncode == 0


def test_a_reader_follows_a_writer_that_comes_later(home, owner):
    fill(owner, 2499)
    fill(owner, 1, "--size", "6x6")
    as_root("chmod", "640", home / "state" / NAME)
    reader = User(home, OTHER, GROUP)
    with paused_export(reader) as export:
        assert files(home) == [""]
        owner("take", *URL, "--size", "6x6")
        rows = [json.loads(line) for line in export.stdout]
    assert export.returncode == 0
    assert [row["id"] for row in rows] == list(range(2, 2504))
    assert rows[-1]["times_shown"] == 1

    # The reader kept the log from being removed, and the take is still only there.
    assert files(home) == ["", "-shm", "-wal"]
    assert reader.json("show", 2503, *URL)[0]["times_shown"] == 1
    as_root("rm", home / "state" / f"{NAME}-shm")
    assert "-wal file has no -shm file" in reader("stock", *URL, status=3).stderr
    assert files(home) == ["", "-wal"]
    assert owner.json("show", 2503, *URL)[0]["times_shown"] == 1


def test_a_read_only_folder(home, owner):
    expected = answers(owner)
    as_root("chmod", "555", home / "state")
    assert answers(owner) == expected
    for command in ["take"], ["fill", "--count", 1]:
        assert f"the folder {home}/state: Permission denied" in owner(*command, *URL,
                                                                      status=3).stderr


def test_a_read_only_mount(home, owner):
    mounted = User(home, OWNER, GROUP, read_only_mount=home / "state")
    assert answers(mounted) == answers(owner)
    for command in ["take"], ["fill", "--count", 1]:
        assert "Read-only file system" in mounted(*command, *URL, status=3).stderr


def test_a_log_left_by_another_program_is_named(home, owner):
    for suffix in "-wal", "-shm":
        as_root("install", "-m", "644", "-o", OTHER, "/dev/null",
                home / "state" / f"{NAME}{suffix}")
    refusal = owner("fill", *URL, "--count", 1, status=3).stderr
    assert f"{NAME}-wal: Permission denied (owner {OTHER}," in refusal
