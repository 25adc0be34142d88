# ctest-labels: threads
"""The one suite that every store must pass. It is written in C, in contract/."""

import subprocess

from support.program import BUILD


def test_contract(every_bank):
    result = subprocess.run([BUILD / "tests/store/store_contract", every_bank.url],
                            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True,
                            timeout=250)
    assert result.returncode == 0, result.stdout
