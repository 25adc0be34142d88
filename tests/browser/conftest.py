"""A file's cases share one browser of each make, and each case finds it with nothing saved.

    browser        Chromium
    each_browser   Chromium, then Firefox

A case fails if it leaves a script error or a breach of the Content-Security-Policy on the console.
One that expects a message takes it with `browser.console()`.
"""

import pytest

from support.browser import DESKTOP, Browser, Firefox


def running(make, tmp_path_factory):
    with make(tmp_path_factory.mktemp(make.name)) as started:
        started.resize(*DESKTOP)
        yield started


def for_one_case(shared):
    yield shared
    assert shared.reset() == []


@pytest.fixture(scope="module")
def chromium(tmp_path_factory):
    yield from running(Browser, tmp_path_factory)


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    yield from running(Firefox, tmp_path_factory)


@pytest.fixture
def browser(chromium):
    yield from for_one_case(chromium)


@pytest.fixture(params=["chromium", "firefox"])
def each_browser(request):
    yield from for_one_case(request.getfixturevalue(request.param))
