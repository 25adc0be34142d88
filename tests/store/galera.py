"""The bank on a three-node Galera cluster on loopback. scripts/galera runs this."""

import contextlib
import subprocess
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pymysql
import pytest

from support.banks import new_bank
from support.filling import assert_ledger_balances, finish, wait_until
from support.program import BUILD
from support.servers import MariaDB, free_port

PROVIDER = Path("/usr/lib/galera/libgalera_smm.so")


def status(node, name):
    return node.query(f"SHOW STATUS LIKE 'wsrep_{name}'")[0][1]


@pytest.fixture(scope="module")
def nodes():
    assert PROVIDER.exists(), "install galera-4"
    addresses = [f"127.0.0.1:{free_port()}" for _ in range(3)]
    with contextlib.ExitStack() as stack:
        # The rsync that copies data to a new node will not write as root.
        cluster = [stack.enter_context(MariaDB(
            "--wsrep-on", f"--wsrep-provider={PROVIDER}", "--binlog-format=ROW",
            "--innodb-autoinc-lock-mode=2", "--wsrep-sync-wait=1",
            f"--wsrep-cluster-address=gcomm://{','.join(addresses)}",
            f"--wsrep-node-address={address}",
            f"--wsrep-sst-receive-address=127.0.0.1:{free_port()}",
            f"--wsrep-provider-options=gmcast.listen_addr=tcp://{address};gcache.size=32M;"
            f"ist.recv_addr=127.0.0.1:{free_port()}", user="nobody")) for address in addresses]
        cluster[0].start("--wsrep-new-cluster")
        for node in cluster[1:]:
            node.start()
        wait_until(lambda: all(status(node, "local_state_comment") == "Synced" for node in cluster),
                   seconds=120)
        yield cluster


def url_of(bank, nodes):
    return f"mysql://root@{','.join(f'127.0.0.1:{node.port}' for node in nodes)}/{bank.name}"


def test_contract(nodes):
    subprocess.run([BUILD / "tests/store/store_contract", url_of(new_bank(nodes[0]), nodes)],
                   check=True)


def test_writers_on_every_node_stay_exact(bsudoku, nodes, tmp_path):
    bank = new_bank(nodes[0])
    plan = tmp_path / "plan.conf"
    plan.write_text('stock = ({ size = "9x9"; level = "easy"; unshown = 6000; });\n')
    bsudoku("migrate", "--database", bank.url)

    def on_every_node(*arguments, times=1):
        with ThreadPoolExecutor(6) as pool:
            return "".join(pool.map(
                lambda node: bsudoku(*arguments, "--database", url_of(bank, [node])).stdout,
                nodes * times)).split()

    on_every_node("fill", "--config", plan)
    assert bank.value("SELECT unshown FROM stock") == 6000
    assert len(set(on_every_node("take", "--count", 100, times=20))) == 6000


def test_every_node_books_and_takes_by_tier(bsudoku, nodes, tmp_path):
    bank, days, orders = new_bank(nodes[0]), 100, 20
    plan = tmp_path / "plan.conf"
    stock = """tiers = ({ name = "low"; level = "easy"; }); no_rating = true; threads = 1;
               stock = ({ tier = "low"; unshown = 1500; });"""
    plan.write_text(stock)
    bsudoku("fill", "--config", plan, "--database", bank.url)
    plan.write_text(f'{stock} series = ({{ name = "echo"; week = "low"; days_ahead = {days}; }});')

    def by_procedure(node):
        ids = []
        with pymysql.connect(unix_socket=str(node.socket), user="root", database=bank.name,
                             autocommit=True) as link, link.cursor() as cursor:
            for _ in range(orders):
                cursor.execute("CALL take_tier('low', 10, NULL, TRUE)")
                ids += [row[0] for row in cursor.fetchall()]
        return ids

    def by_command(node):
        return [row["id"] for _ in range(orders) for row in bsudoku.json(
            "take", "--tier", "low", "--count", 10, "--fresh", "--database", url_of(bank, [node]))]

    fills = [bsudoku.start("fill", "--config", plan, "--database", url_of(bank, [node]))
             for node in nodes]
    with ThreadPoolExecutor(6) as pool:
        takers = [pool.submit(take, node) for take in (by_procedure, by_command) for node in nodes]
    for filling in fills:
        finish(filling)
    taken = [number for taker in takers for number in taker.result()]
    booked = [number for number, in bank.query("SELECT puzzle_id FROM bookings")]
    assert (len(taken), len(booked)) == (6 * orders * 10, days + 1)
    assert len(set(taken + booked)) == len(taken + booked)
    assert sorted(taken + booked) == [row[0] for row in
                                      bank.query("SELECT puzzle_id FROM takes ORDER BY 1")]
    assert_ledger_balances(bank)
    bsudoku("check", "--database", bank.url)


def test_a_fill_outlives_its_node(bsudoku, nodes):
    bank, target = new_bank(nodes[2]), 100_000
    url = url_of(bank, nodes)
    bsudoku("migrate", "--database", url)
    filling = bsudoku.start("fill", "--database", url, "--count", target, "--no-rating")
    wait_until(lambda: bank.value("SELECT COUNT(*) FROM puzzles") > 0)
    nodes[0].kill()
    assert bank.value("SELECT COUNT(*) FROM puzzles") < target
    message = filling.communicate(timeout=600)[1]
    assert filling.returncode == 0, message
    assert bank.value("SELECT COUNT(*) FROM puzzles") == target
    assert bank.query("SELECT outcome, added FROM runs") == [("done", target)]
    bsudoku("check", "--database", url)
