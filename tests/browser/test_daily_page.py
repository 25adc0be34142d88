"""The daily page's links."""

import datetime

import pytest

from support.site import Site, eventually, stock


@pytest.fixture
def site(bsudoku, sqlite_bank):
    stock(bsudoku, sqlite_bank.url, 12, "--level", "easy", "--no-rating")
    with Site(bsudoku, sqlite_bank.url) as running:
        yield running


def days_ago(site, count):
    today = datetime.date.fromisoformat(site.get("/api/v1/daily").json["date"])
    return today - datetime.timedelta(days=count)


def linked_days(browser):
    return [link.get_property("href")[-10:] for link in browser.all("a[rel~=prev], a[rel~=next]")]


def test_it_leads_to_its_solution_and_explanation(browser, site):
    solution = site.get("/api/v1/daily").json["solution"]
    browser.open(f"{site.url}/daily")
    browser.click(".tabs a[href$='/solution']")
    eventually(lambda: browser.line() == solution)
    browser.open(f"{site.url}/daily")
    browser.click(".tabs a[href$='/explanation']")
    eventually(lambda: browser.driver.current_url.split("#")[0].endswith("/puzzle/1/explanation"))


def test_it_links_only_to_days_that_open(browser, bsudoku, sqlite_bank, site):
    browser.open(f"{site.url}/daily?date={days_ago(site, 7)}")
    assert linked_days(browser) == [str(days_ago(site, 6))]

    for day in days_ago(site, 8), days_ago(site, 20):
        sqlite_bank.query("INSERT INTO daily_puzzles (size, level, day, puzzle_id) "
                          f"VALUES ('9x9', 'easy', '{day}', 1)")
    withdrawn = site.get(f"/api/v1/daily?date={days_ago(site, 6)}").json["id"]
    bsudoku("withdraw", withdrawn, "--database", sqlite_bank.url)
    browser.driver.refresh()
    assert linked_days(browser) == [str(days_ago(site, 8))]
    browser.open(f"{site.url}/daily?date={days_ago(site, 20)}")
    assert browser.all("#game") and linked_days(browser) == []
