"""Runs the built program as cron would: in a bare environment, with a private home."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BSUDOKU_BUILD", SOURCE / "build"))
BINARY = BUILD / "bin" / "bsudoku"
DATA = SOURCE / "tests" / "data"


def cannot_run(reason):
    """Skips the test, loudly. In CI it fails instead."""
    if os.environ.get("CI"):
        pytest.fail(f"CANNOT RUN: {reason}")
    pytest.skip(f"CANNOT RUN: {reason}")


def skip_under_sanitizers():
    """For a slow case whose paths through the C are all taken by other cases too."""
    if re.search(r"(?m)^BSUDOKU_SANITIZE:\w+=\w", (BUILD / "CMakeCache.txt").read_text()):
        pytest.skip("the plain build runs it")


def commands():
    """The names of the commands in this build."""
    overview = subprocess.run([BINARY, "--help"], capture_output=True, text=True, check=True)
    return re.findall(r"(?m)^  ([a-z]+)  ", overview.stdout)


class Program:
    def __init__(self, home):
        self.home = home
        self.command = [BINARY]
        self.env = {"HOME": str(home), "PATH": "/usr/bin:/bin"}
        self.env.update({k: v for k, v in os.environ.items() if k.endswith("SAN_OPTIONS")})

    def start(self, *args, env=None, **popen):
        popen = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True,
                 "stdin": subprocess.DEVNULL, "cwd": self.home, **popen}
        return subprocess.Popen([*self.command, *map(str, args)], env={**self.env, **(env or {})},
                                **popen)

    def __call__(self, *args, stdin="", status=0, env=None, timeout=120):
        """Runs to the end and checks the exit status, unless `status` is None."""
        result = subprocess.run(
            [*self.command, *map(str, args)], input=stdin, capture_output=True, text=True,
            cwd=self.home, env={**self.env, **(env or {})}, timeout=timeout)
        assert "Sanitizer" not in result.stderr and "runtime error:" not in result.stderr, \
            result.stderr
        assert status is None or result.returncode == status, result.stderr
        return result

    def json(self, *args, **options):
        """The rows that the command gives with --format json."""
        output = self(*args, "--format", "json", **options).stdout
        return [json.loads(line) for line in output.splitlines()]
