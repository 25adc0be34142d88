"""Each limit, an outage of the database, and starting up."""
# ctest-labels: threads

import os
import select
import socket
from concurrent.futures import ThreadPoolExecutor

import pytest

from support.banks import new_bank
from support.program import DATA
from support.site import Site, eventually, stock


@pytest.fixture
def url(bsudoku, sqlite_bank):
    stock(bsudoku, sqlite_bank.url, 10, "--level", "easy", "--no-rating")
    return sqlite_bank.url


def test_a_large_body_is_refused_before_it_is_sent(bsudoku, url):
    with Site(bsudoku, url) as site:
        site.post("/api/v1/solve", ("." * 16).ljust(256 * 1024, "\n"))
        answer = site.post("/api/v1/solve", headers={"Content-Length": 256 * 1024 + 1}, status=413)
        assert "256 KiB" in answer.json["error"]
        site.post("/api/v1/solve", iter([b"." * 8, b"." * 8]))
        site.post("/api/v1/solve", iter([b"\n" * 1024] * 257), status=413)


def test_connections_over_the_limit_are_told_so(bsudoku, url):
    with Site(bsudoku, url, "--max-connections", 2, "--idle-seconds", 600) as site:
        with site.connect(), site.connect():
            assert site.get("/healthz", status=503).headers["Retry-After"]
        eventually(lambda: site.get("/healthz", status=None).status == 200)


def test_silent_and_trickling_connections_are_closed(bsudoku, url):
    def is_closed(link):
        try:
            return select.select([link], [], [], 0)[0] and link.recv(1) == b""
        except ConnectionError:
            return True

    with Site(bsudoku, url, "--idle-seconds", 1) as site, \
            site.connect() as silent, site.connect() as slow:
        slow.sendall(b"GET / HTTP/1.1\r\nX-Slow: ")
        eventually(lambda: is_closed(slow) or not slow.send(b"x"), seconds=30)
        eventually(lambda: is_closed(silent))


def test_takes_are_limited_for_each_client(bsudoku, url, sqlite_bank):
    def forwarded(chain):
        return {"X-Forwarded-For": chain}

    with Site(bsudoku, url, "--take-limit", 3) as site:
        assert site.take("level=hard&count=3") == []
        assert "ask for fewer" in site.post("/api/v1/take?count=4", status=429).json["error"]
        site.take("count=3")
        answer = site.post("/take", headers=forwarded("192.0.2.1"), status=429)
        assert 0 < int(answer.headers["Retry-After"]) <= 1200
        site.get("/puzzle/1")
    assert sqlite_bank.value("SELECT COUNT(last_shown) FROM puzzles") == 3

    with Site(bsudoku, url, "--take-limit", 1, "--behind-proxy") as site:
        site.take(headers=forwarded("192.0.2.1"))
        site.take(headers=forwarded("192.0.2.1, 192.0.2.2"))
        site.post("/take", headers=forwarded("192.0.2.3, 192.0.2.1"), status=429)


def test_long_work_is_cut_and_leaves_pages_served(bsudoku, url):
    def ask_too_much(_):
        fields = {"size": 32, "level": "difficult", "symmetry": "none"}
        return site.post("/ui/generate", fields, status=None)

    crowd = 2 * len(os.sched_getaffinity(0)) + 8
    with Site(bsudoku, url, "--solve-seconds", 1) as site, ThreadPoolExecutor(crowd) as clients:
        answers = clients.map(ask_too_much, range(crowd))
        eventually(lambda: "bsudoku_workers_busy 0" not in site.get("/metrics").text)
        site.get("/")
        site.take()
        answers = list(answers)
        refused = [answer for answer in answers if answer.status != 404]
        assert 0 < len(refused) < crowd
        assert all(answer.status in (429, 503) and answer.headers["Retry-After"]
                   for answer in refused)

        endless = (DATA / "crowded-20x20.txt").read_text()
        report = site.post("/api/v1/solve?explain=1", endless).json
        assert report["truncated"] and len(report["steps"]) <= 3000


def test_an_outage_gives_503_and_ends_by_itself(bsudoku, own_server):
    bank = new_bank(own_server)
    stock(bsudoku, bank.url, 5, "--level", "easy", "--no-rating")
    with Site(bsudoku, bank.url) as site:
        number = site.take()[0]["id"]
        own_server.kill()
        with Site(bsudoku, bank.url) as started_meanwhile:
            for path in [f"/puzzle/{number}", "/healthz", "/api/v1/daily"]:
                answer = site.get(path, status=503)
                assert answer.headers["Retry-After"] and bank.name not in answer.text
            site.post("/api/v1/take", status=503)
            started_meanwhile.get("/", status=503)
            assert "bsudoku_bank_up 0" in site.get("/metrics").text
            site.get("/solver")
            site.post("/api/v1/solve", "." * 16)

            own_server.start()
            assert site.take()[0]["id"] != number
            started_meanwhile.get("/")
            started_meanwhile.get(f"/puzzle/{number}")
        assert site.log.count("answering again") == 1


def test_mistakes_at_the_start_are_explained(bsudoku, url, tmp_path):
    def refusal(*options, status=2, database=url):
        return bsudoku("serve", "--database", database, *options, status=status).stderr

    for address in ["127.0.0.1", "127.0.0.1:65536", ":0"]:
        assert "write HOST:PORT" in refusal("--listen", address)
    assert "--prefix" in refusal("--listen", "0", "--prefix", "sudoku")
    assert "--site-url" in refusal("--listen", "0", "--site-url", "example")
    assert "absent" in refusal("--listen", "0", database=f"sqlite:{tmp_path}/absent", status=3)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        assert "another port" in refusal("--listen", taken.getsockname()[1], status=3)
