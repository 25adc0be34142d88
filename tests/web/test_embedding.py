"""/embed, --allow-origin and --theme, as HTTP shows them."""

import html
import re
from urllib.parse import urljoin

import pytest

from support.openapi import Description
from support.program import Program
from support.site import Site, board_of, stock, unshown

PLAN = """no_rating = true; threads = 1;
tiers = ({ name = "kids"; title = "<b>Kids</b>"; size = "6x6"; }, { name = "bare"; size = "8x8"; });
stock = ({ tier = "kids"; unshown = 3; });
series = ({ name = "paper"; title = "The <i>Paper</i>"; days_ahead = 2; week = "kids"; });"""
POLICY = ("default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src "
          "'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'self'")
OURS = "https://example.org"
PREFLIGHT = {"Access-Control-Request-Method": "POST"}
LOGO = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><title>Süd</title></svg>'


@pytest.fixture(scope="module")
def sharing(tmp_path_factory):
    bsudoku = Program(tmp_path_factory.mktemp("sharing"))
    stock(bsudoku, "sqlite:bank.sqlite", 2, "--level", "easy", "--no-rating")
    typed = ["HTTPS://Example.ORG:443/", "http://a.example:80", "http://a.example:443", OURS]
    with Site(bsudoku, "sqlite:bank.sqlite", "--site-url", "http://Own.example/games",
              *(f"--allow-origin={origin}" for origin in typed)) as site:
        yield site


@pytest.fixture
def url(bsudoku, sqlite_bank):
    bsudoku("migrate", "--database", sqlite_bank.url)
    return sqlite_bank.url


def cors(answer):
    return {name: value for name, value in answer.headers.items()
            if name.startswith("Access-Control") or name == "Vary"}


def taken(bank):
    return bank.value("SELECT COUNT(*) FROM takes WHERE taker = 'site'")


def test_only_the_button_takes(bsudoku, bank):
    (bsudoku.home / "plan.conf").write_text(PLAN)
    bsudoku("fill", "--config", "plan.conf", "--database", bank.url)
    with Site(bsudoku, bank.url) as site:
        for query in ["", "tier=kids", "size=6x6&level=", "size=killer", "size=samurai"]:
            assert 'id="game"' not in site.get(f"/embed?{query}").text
        assert "<h2>&#60;b&#62;Kids" in site.get("/embed?tier=kids").text
        daily = site.get("/embed?series=paper").text
        assert board_of(daily) == site.get("/api/v1/daily?series=paper").json["puzzle"]
        assert "The &#60;i&#62;Paper" in daily and 'method="post"' not in daily
        assert taken(bank) == 0

        before = unshown(bank)
        place = site.post("/embed?tier=kids&clues=1-36", status=303).headers["Location"]
        number = re.fullmatch(r"\./embed\?clues=1-36&tier=kids&id=(\d+)", place)[1]
        assert board_of(site.get(place[1:]).text) == board_of(site.get(f"/puzzle/{number}").text)
        assert 'method="post"' not in site.get(f"/embed/?id={number}").text
        assert (taken(bank), unshown(bank)) == (1, before - 1)

        bsudoku("withdraw", number, "--database", bank.url)
        for method, query, status, words in [
                ("GET", f"id={number}", 410, "withdrawn"), ("GET", "id=99", 404, "number 99"),
                ("GET", "id=x", 400, "'x'"), ("GET", "tier=none", 400, "none"),
                ("GET", "series=none", 404, "no series"), ("GET", "levl=easy", 400, "levl"),
                ("GET", "series=paper&id=1", 400, "'id'"), ("GET", "date=2030-01-01", 400, "needs"),
                ("GET", "series=paper&date=2999-01-01", 404, "not out yet"),
                ("POST", "tier=bare", 404, "in stock"), ("POST", "id=1", 400, "'id'")]:
            page = site.request(method, f"/embed?{query}", status=status).text
            assert words in html.unescape(page) and "masthead" not in page
        assert taken(bank) == 1


def test_a_frame_works_under_a_prefix(bsudoku):
    stock(bsudoku, "sqlite:bank.sqlite", 1, "--size", 4, "--no-rating")
    with Site(bsudoku, "sqlite:bank.sqlite", "--prefix", "/games", "--allow-origin", OURS) as site:
        for page in ["/games/embed", "/games/embed/"]:
            start = site.get(f"{page}?size=4")
            assert start.headers["Content-Security-Policy"] == f"{POLICY} {OURS}"
            action = urljoin(page, re.search(r'method="post" action="(.*?)"', start.text)[1])
            place = site.post(html.unescape(action), status=303).headers["Location"]
            assert urljoin(action, place) == "/games/embed?size=4&id=1"
        shared = cors(site.get("/games/api/v1/puzzles/1", headers={"Origin": OURS}))
        assert shared["Access-Control-Allow-Origin"] == OURS


def test_without_origins_nothing_is_shared(bsudoku, url):
    with Site(bsudoku, url) as site:
        for answer in [site.get("/embed"), site.post("/api/v1/take", headers={"Origin": OURS}),
                       site.request("OPTIONS", "/api/v1/take", None, 405,
                                    {"Origin": OURS, **PREFLIGHT})]:
            assert answer.headers["Content-Security-Policy"] == POLICY and cors(answer) == {}


def test_origins_may_frame_the_player_alone(sharing):
    def policy(path):
        return sharing.get(path, status=None).headers["Content-Security-Policy"]

    for path in ["/embed", "/embed/", "/embed?id=99"]:
        assert policy(path) == f"{POLICY} {OURS} http://a.example http://a.example:443"
    for path in ["/", "/solver", "/embed/x", "/api/v1/stock"]:
        assert policy(path) == POLICY


def test_an_allowed_origin_may_call_the_api(sharing):
    shared = {"Vary": "Origin", "Access-Control-Allow-Origin": OURS,
              "Access-Control-Expose-Headers": "Retry-After, Age"}
    ours = {"Origin": OURS, "Sec-Fetch-Site": "cross-site"}
    assert cors(sharing.post("/api/v1/take", headers=ours)) == shared
    assert cors(sharing.get("/api/v1/puzzles/99", status=404, headers=ours)) == shared
    assert cors(sharing.request("OPTIONS", "/api/v1/hint", None, 204, {**ours, **PREFLIGHT})) == {
        **shared, "Access-Control-Allow-Methods": "GET, HEAD, POST",
        "Access-Control-Allow-Headers": "Content-Type", "Access-Control-Max-Age": "600"}
    assert cors(sharing.get("/api/v1/stock")) == {"Vary": "Origin"}
    assert cors(sharing.get("/metrics", headers=ours)) == {}


@pytest.mark.parametrize("origin", [
    "http://example.org", "https://example.org:8443", "https://www.example.org", "null",
    "https://example.or", "https://example.org.example", f"{OURS} http://a.example"])
def test_any_other_origin_is_refused(sharing, origin):
    other = {"Origin": origin}
    before = re.search(r"\nbsudoku_taken_total \d+\n", sharing.get("/metrics").text)[0]
    for answer in [sharing.get("/api/v1/stock", headers=other),
                   sharing.request("OPTIONS", "/api/v1/hint", None, 403, {**other, **PREFLIGHT}),
                   sharing.post("/api/v1/take", status=403, headers=other)]:
        assert cors(answer) == {"Vary": "Origin"}
    assert "--allow-origin" in answer.json["error"]
    sharing.post("/embed", status=403, headers=other)
    assert before in sharing.get("/metrics").text


def test_the_refusal_is_described(sharing):
    paths = Description(sharing).api["paths"]
    for path in [path for path in paths if "post" in paths[path]]:
        sharing.post(path, status=403, headers={"Origin": "null"})
        assert "403" in paths[path]["post"]["responses"]


def test_the_sites_own_pages_still_post(sharing):
    for headers in [{"Origin": sharing.url}, {"Origin": "http://own.example"},
                    {"Origin": "https://proxy.example", "Sec-Fetch-Site": "same-origin"}]:
        sharing.post("/take", status=303, headers=headers)


def test_many_origins_fit_the_policy_or_are_refused(bsudoku, url):
    origins = [f"--allow-origin=https://edition-{number}.example.org" for number in range(100)]
    with Site(bsudoku, url, *origins[:90]) as site:
        assert site.get("/embed").headers["Content-Security-Policy"].endswith("-89.example.org")
    assert "one header" in bsudoku("serve", *origins, status=2).stderr


@pytest.mark.parametrize("origin, cause", [
    ("example.org", "start with https://"), ("", "start with https://"), ("*", "wildcards"),
    ("https://*.example.org", "wildcards"), ("https://", "needs a host"),
    ("https://Example.org/games/", "write https://example.org\n"), (f"{OURS}:0", "port"),
    (f"{OURS}:", "port"), (f"{OURS},{OURS}", "repeat the option"), (f"{OURS};x", "only letters"),
    ("https://bücher.example", "xn--"), ("http://[::1]:8000", "IPv6"),
    (f"{OURS}.", "the dot"), ("https://ann:hunter2@example.org", "password")])
def test_a_wrong_origin_is_explained(bsudoku, origin, cause):
    message = bsudoku("serve", "--listen", 0, "--allow-origin", origin, status=2).stderr
    assert "--allow-origin" in message and cause in message and "hunter2" not in message


def write_theme(bsudoku, files, encoding="utf-8"):
    (bsudoku.home / "look").mkdir()
    for name, text in files.items():
        (bsudoku.home / "look" / name).write_text(text, encoding, newline="\r\n")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_theme_is_served_however_it_was_saved(bsudoku, url, encoding):
    write_theme(bsudoku, {
        "theme.css": "/* Süd url(data:) */\n", "icon.svg": LOGO, ".DS_Store": "", "notes.txt": "",
        "logo.svg": f'\n<?xml version="1.0" encoding="{encoding}"?>{LOGO}', "logo.png": "",
        "header.html": '<a href="daily">Süd {{root}}</a>\n<img src=logo.svg><!-- <style> -->',
        "footer.html": '<a href="/about">1 < 2</a>\n<img src="https://example.org/a.png">',
    }, encoding)
    with Site(bsudoku, url, "--theme", "look/") as site:
        assert site.get("/assets/theme.css").text == "/* Süd url(data:) */\n"
        assert site.get("/assets/logo.svg").text == site.get("/assets/icon.svg").text == LOGO + "\n"
        answer = site.get("/no/page", status=404)
        assert answer.headers["Content-Security-Policy"] == POLICY
        assert '<a href="./../daily">Süd &#123;{root}}</a>\n<img src=./../assets/logo.svg>' \
            in answer.text
        assert '<a href="/about">1 < 2</a>' in answer.text
        frame = site.get("/embed").text
        assert "theme.css" in frame and "logo.svg" in frame and "Süd" not in frame
        site.get("/assets/notes.txt", status=404)
        site.get("/assets/header.html", status=404)
        assert "look/notes.txt is not used" in site.log and "look/footer.html:2:" in site.log


def test_a_logo_can_stand_for_the_title(bsudoku, url):
    write_theme(bsudoku, {"logo.svg": LOGO, "footer.html": ""})
    with Site(bsudoku, url, "--theme", "look", "--title", "") as site:
        page = site.get("/no/page", status=404).text
        assert "<title>Not found</title>" in page
        assert re.search(r'class="brand"[^>]* aria-label="Play"><img', page)
        assert "look/footer.html is empty" in site.log


@pytest.mark.parametrize("files, cause", [
    (None, "cannot read the folder look"), ({}, "look has no theme.css"),
    ({"Logo.svg": LOGO}, "save it as logo.svg"), ({"logo.png": ""}, "save it as logo.svg"),
    ({"logo.svg": ""}, "not an SVG"), ({"icon.svg": "<svg/>"}, "xmlns"),
    ({"logo.svg": "\x89PNG\r\n\x1a\n\0\0"}, "look/logo.svg"),
    ({"logo.svg": LOGO[:-3]}, "logo.svg:1: browsers"),
    ({"logo.svg": f"<p>{LOGO}</p>"}, "start with"),
    ({"icon.svg": '<?xml version="1.0"\n?>' + LOGO.replace("ü", "\n&uuml;")}, "icon.svg:3: "),
    ({"header.html": '<b>1</b>\n<A href="/">Home<a>'}, "header.html:2: this <a> lacks its </a>"),
    ({"footer.html": '<script src="/a.js"/>'}, "lacks its </script>"),
    ({"header.html": '<a href="javascript:history.back()">Back</a>'}, "scripts"),
    ({"theme.css": "<style>"}, "theme.css:1: this is HTML"),
    ({"theme.css": "\n@font-face {}"}, "theme.css:2: the Content-Security-Policy blocks web fonts"),
    ({"theme.css": "a { background: url('data:,') }"}, "data:"),
    ({"header.html": "\n\n<p STYLE='color: red'>"}, "header.html:3: the Content-Security-Policy"),
    ({"header.html": "<style></style>"}, "theme.css"), ({"header.html": "<iframe>"}, "frames"),
    ({"footer.html": "<a onclick=go()>"}, "scripts"), ({"footer.html": "<script>"}, "scripts"),
    ({"header.html": '<a href="x>'}, "never ends"), ({"header.html": "<!-- x"}, "never ends")])
def test_a_theme_that_cannot_work_is_explained(bsudoku, url, files, cause):
    if files is not None:
        write_theme(bsudoku, files)
    message = bsudoku("serve", "--listen", 0, "--database", url, "--theme", "look",
                      status=2).stderr
    assert "--theme" in message and cause in message
