"""Runs the examples of docs/site.md."""

import re
import subprocess
import sys

from support.program import SOURCE
from support.site import Site, stock


def test_both_ways_to_use_the_bank_take_a_puzzle(bsudoku, mariadb_bank, tmp_path):
    bank = mariadb_bank
    stock(bsudoku, bank.url, 3, "--level", "easy")
    (tmp_path / ".my.cnf").write_text(f"[client]\nuser=root\nsocket={bank.socket}\n")
    examples = re.findall(r"```python\n(.*?)```", (SOURCE / "docs/site.md").read_text(), re.DOTALL)
    with Site(bsudoku, bank.url) as site:
        printed = [subprocess.check_output([sys.executable, "-c", example
                                            .replace("http://127.0.0.1:8080", site.url)
                                            .replace('"sudoku"', repr(bank.name))],
                                           env={"HOME": tmp_path}, text=True).split()
                   for example in examples]
    shown = bank.query("SELECT id, puzzle, solution FROM puzzles WHERE times_shown = 1 ORDER BY id")
    assert len(printed) == 2 and printed == [list(map(str, row)) for row in shown]
