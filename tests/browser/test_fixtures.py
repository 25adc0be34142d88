"""The other files pass only if the console is empty, so here it must be seen to fill."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from support.site import eventually

PAGES = {
    "/plain": "<input>",
    "/breach": "<script>document.title = 'ran'</script>",
    "/error": "<script src=/error.js></script>",
    "/error.js": "noSuchFunction()",
    "/framed": "<iframe src=/error></iframe>",
}


class Pages(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript" if ".js" in self.path else "text/html")
        self.send_header("Content-Security-Policy", "default-src 'self'")
        self.end_headers()
        self.wfile.write(PAGES.get(self.path, "").encode())


@pytest.fixture(scope="module")
def url():
    with ThreadingHTTPServer(("127.0.0.1", 0), Pages) as server:
        threading.Thread(target=server.serve_forever).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_faults_are_reported_and_nothing_stays_behind(each_browser, url):
    browser = each_browser
    for path, words in [("/error", "noSuchFunction"), ("/framed", "noSuchFunction"),
                        ("/breach", "default-src")]:
        browser.open(url + path)
        assert words in eventually(browser.console)[0]

    browser.script("localStorage.game = sessionStorage.game = document.cookie = 'saved'")
    browser.resize(320, 480)
    browser.dark()
    is_dark = "return matchMedia('(prefers-color-scheme: dark)').matches"
    eventually(lambda: browser.script(is_dark))
    browser.open(f"{url}/error")
    browser.new_tab(f"{url}/plain")
    assert "noSuchFunction" in "".join(browser.reset())
    browser.open(f"{url}/plain")
    assert browser.script("return [localStorage.length, sessionStorage.length, document.cookie,"
                          "innerWidth, innerHeight]") == [0, 0, "", 1280, 900]
    assert len(browser.driver.window_handles) == 1 and not browser.script(is_dark)
