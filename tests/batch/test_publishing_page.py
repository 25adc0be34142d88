"""docs/publishing.md: its commands as written, and its PHP page under the site's account."""

import contextlib
import csv
import html
import http.client
import re
import shlex
import shutil
import subprocess

import pytest

from support.filling import assert_ledger_balances, wait_until
from support.program import BINARY, SOURCE, cannot_run, commands
from support.servers import free_port

PAGE = (SOURCE / "docs/publishing.md").read_text()
NAME_THE_BANK, *STEPS, PHP_STEP = re.findall(r"(?ms)^```sh\n(.*?)^```", PAGE)
TITLE = """<b>Très</b> "dur" & 'fin' 難"""


def test_the_commands_work_as_written(bsudoku, bank, tmp_path):
    if "pdf" not in commands():
        pytest.skip("built without pdf")
    environment = {**bsudoku.env, "PATH": f"{BINARY.parent}:{bsudoku.env['PATH']}"}
    for step in STEPS:
        step = NAME_THE_BANK.replace("sqlite:gazette.sqlite", shlex.quote(bank.url)) + step
        result = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", step], cwd=tmp_path,
                                env=environment, capture_output=True, text=True, timeout=120)
        assert result.returncode == 0, step + result.stderr

    def rows(name):
        return list(csv.DictReader((tmp_path / name).read_text().splitlines()))

    assert [4.2 <= float(row["rating"]) <= 5.9 for row in rows("echo.csv")] == [True] * 5
    assert len(rows("calendar.csv")) in (35, 36)  # midnight may have passed
    assert all((tmp_path / name).read_bytes().startswith(b"%PDF")
               for name in ("summer.pdf", "proof.pdf"))
    takers = dict(bank.query("SELECT taker, COUNT(*) FROM takes GROUP BY taker"))
    assert takers.pop("gazette") >= 36 and takers == {"The Echo": 5, "Summer special": 12}
    assert bank.query("SELECT puzzle_id FROM withdrawals") == [(12,)]
    assert_ledger_balances(bank)


@pytest.fixture
def site_account(bsudoku, server_bank, granted):
    bsudoku("migrate", "--database", server_bank.url)
    name = granted()["site"]
    server_bank.query(f"ALTER USER {name} IDENTIFIED BY 'second secret'")
    return name


@pytest.fixture
def page(bsudoku, server_bank, site_account, tmp_path):
    """Runs the last step with this test's names and ports. Gives a function that asks for it."""
    if not shutil.which("php"):
        cannot_run("install php-cli and php-mysql")
    port, step = free_port(), PHP_STEP
    for written, ours in {"3306": server_bank.value("SELECT @@port"), ":8000": f":{port}",
                          "=sudoku": f"={server_bank.name}", "bsudoku_site": site_account,
                          "php -S": "exec php -d display_errors=1 -S"}.items():
        assert step.count(written) == 1
        step = step.replace(written, str(ours))

    def ask(form=None):
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=60)) as link:
            link.request("POST" if form else "GET", "/", form,
                         {"Content-Type": "application/x-www-form-urlencoded"})
            answer = link.getresponse()
            text = answer.read().decode()
            assert text.startswith("<!DOCTYPE") and "example.php" not in text, text
            return answer.status, text

    log = tmp_path / "php.log"
    with log.open("w") as output, subprocess.Popen(["bash", "-e", "-c", step], cwd=SOURCE,
                                                   env=bsudoku.env, stderr=output) as php:
        try:
            wait_until(lambda: "started" in log.read_text())
            yield ask
        finally:
            php.kill()


def test_the_php_page(bsudoku, server_bank, site_account, page, tmp_path):
    plan = tmp_path / "plan.conf"
    plan.write_text('tiers = ({ name = "low"; level = "easy"; }, { name = "kids"; size = "6x6"; });'
                    'stock = ({ tier = ["low", "kids"]; unshown = 2; }); no_rating = true;')
    bsudoku("fill", "--config", plan, "--database", server_bank.url)
    server_bank.query("UPDATE tiers SET title = ?", TITLE)

    status, text = page()
    assert status == 200 and re.findall(r'value="(.*?)"', text) == ["low"]
    for form in "tier=kids", "tier=%3Cb%3E'", "tier[]=low":
        assert page(form)[0] == 400
    assert server_bank.value("SELECT COUNT(*) FROM takes") == 0

    stock = server_bank.query("SELECT id, puzzle FROM puzzles WHERE tier = 'low' ORDER BY id")
    for number, puzzle in stock:
        status, text = page("tier=low")
        assert status == 200 and "<b>" not in text
        assert html.unescape(re.search(r"<h1>(.*)</h1>", text)[1]) == f"{TITLE}, no. {number}"
        assert "".join(cell or "." for cell in re.findall(r"<td>(.*)</td>", text)) == puzzle
    status, text = page("tier=low")
    assert status == 503 and "have run out" in text
    assert server_bank.query("SELECT puzzle_id, taker FROM takes ORDER BY id") == \
        [(number, "website") for number, _ in stock] and len(stock) == 2

    server_bank.query(f"ALTER USER {site_account} IDENTIFIED BY 'another'")
    status, text = page()
    assert status == 503 and "cannot be reached" in text and site_account not in text
