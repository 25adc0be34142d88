"""Real banks for tests: SQLite files, and private MariaDB and MySQL servers.

    bank          an empty database on SQLite, then on MariaDB
    every_bank    the same, then on MySQL too
    server_bank   on MariaDB, then on MySQL
    sqlite_bank, mariadb_bank
    own_server    a MariaDB server for this test alone, to kill, pause and restart
    account, granted    accounts on server_bank: one, or the three of a grants.sql

With BSUDOKU_TEST_ONE_STORE set, `bank` is SQLite alone and `every_bank` MariaDB alone.
MySQL is tested when BSUDOKU_TEST_MYSQLD names its mysqld. `python3 -m support.banks COMMAND...`
runs a command with one server of each make for all its tests to share.
"""

import contextlib
import os
import shutil
import signal
import sqlite3
import subprocess
import sys
import uuid

import pymysql
import pytest

from support.program import DATA, SOURCE, cannot_run
from support.servers import FRESH_DATA_VARIABLE, MariaDB, MySQL

SOCKET_VARIABLES = {MariaDB: "BSUDOKU_TEST_MARIADB_SOCKET", MySQL: "BSUDOKU_TEST_MYSQL_SOCKET"}
SERVER_KINDS = ["mariadb", "mysql"] if os.environ.get("BSUDOKU_TEST_MYSQLD") else ["mariadb"]
ONE_STORE = bool(os.environ.get("BSUDOKU_TEST_ONE_STORE"))
GRANTS = SOURCE / "sql/mysql/grants.sql"
OLD_GRANTS = SOURCE / "tests/compat/v1_0_0/data/grants.sql"


class SqliteBank:
    kind = dialect = "sqlite"

    def __init__(self, path):
        self.path = path
        self.url = f"sqlite:{path}"

    def connect(self):
        return sqlite3.connect(self.path, timeout=30, isolation_level=None)

    def query(self, sql, *values):
        """Runs one statement, with ? for each value, and gives a list of tuples."""
        with contextlib.closing(self.connect()) as connection:
            return connection.execute(sql, values).fetchall()

    def value(self, sql, *values):
        return self.query(sql, *values)[0][0]

    def load(self, script):
        with contextlib.closing(self.connect()) as connection:
            connection.executescript(script)


class ServerBank:
    """A new, empty database on the server at `socket`."""

    dialect = "mysql"

    def __init__(self, kind, socket):
        self.kind = kind
        self.socket = str(socket)
        self.name = f"bank_{uuid.uuid4().hex[:12]}"
        self.url = f"mysql://root@localhost/{self.name}?socket={socket}"
        with pymysql.connect(unix_socket=self.socket, user="root") as connection:
            connection.cursor().execute(f"CREATE DATABASE {self.name}")

    def tcp_url(self, port=None, user="root"):
        """The URL over loopback; `port` may be a proxy's."""
        return f"mysql://{user}@127.0.0.1:{port or self.value('SELECT @@port')}/{self.name}"

    def connect(self, user="root", **options):
        return pymysql.connect(unix_socket=self.socket, user=user, database=self.name,
                               autocommit=True, read_timeout=120, **options)

    def query(self, sql, *values):
        """Runs one statement, with ? for each value, and gives a list of tuples."""
        if values:
            sql = sql.replace("%", "%%").replace("?", "%s")
        with self.connect() as connection, connection.cursor() as cursor:
            cursor.execute(sql, values or None)
            return list(cursor.fetchall())

    def value(self, sql, *values):
        return self.query(sql, *values)[0][0]

    def load(self, script):
        """Feeds a script to the command-line client, and gives what it prints."""
        client = shutil.which("mariadb") or "mysql"
        result = subprocess.run([client, "--no-defaults", "-uroot", "-S", self.socket, self.name],
                                input=script, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def drop(self):
        self.query(f"DROP DATABASE IF EXISTS {self.name}")


def load_release(bank, release="1.0.0"):
    """Makes an empty database the bank that a release left."""
    bank.load((DATA / "banks" / release / f"{bank.dialect}.sql").read_text())


def as_user(user, bank):
    return "--database", bank.url.replace("root@", f"{user}@")


def new_bank(server):
    return ServerBank(server.kind, server.socket)


def started(make):
    if not make.program():
        cannot_run(make.how_to_get)
    return make().start()


def shared_socket(make):
    if os.environ.get(SOCKET_VARIABLES[make]):
        yield os.environ[SOCKET_VARIABLES[make]]
    else:
        with started(make) as server:
            yield server.socket


@pytest.fixture(scope="session")
def mariadb_socket():
    yield from shared_socket(MariaDB)


@pytest.fixture(scope="session")
def mysql_socket():
    yield from shared_socket(MySQL)


@pytest.fixture
def own_server():
    """`new_bank(own_server)` makes a database on it."""
    with started(MariaDB) as server:
        yield server


@pytest.fixture
def sqlite_bank(tmp_path):
    return SqliteBank(tmp_path / "bank.sqlite")


@pytest.fixture
def mariadb_bank(mariadb_socket):
    made = ServerBank("mariadb", mariadb_socket)
    yield made
    made.drop()


@pytest.fixture
def mysql_bank(mysql_socket):
    made = ServerBank("mysql", mysql_socket)
    yield made
    made.drop()


@pytest.fixture(params=["sqlite"] if ONE_STORE else ["sqlite", "mariadb"])
def bank(request):
    return request.getfixturevalue(f"{request.param}_bank")


@pytest.fixture(params=["mariadb"] if ONE_STORE else ["sqlite", *SERVER_KINDS])
def every_bank(request):
    return request.getfixturevalue(f"{request.param}_bank")


@pytest.fixture(params=SERVER_KINDS)
def server_bank(request):
    return request.getfixturevalue(f"{request.param}_bank")


@pytest.fixture
def account(server_bank):
    """Makes an account with rights to a whole database. Servers are shared, so names are unique."""
    prefix, made = f"u{uuid.uuid4().hex[:8]}_", []

    def make(role, rights=None, bank=server_bank):
        made.append(prefix + role)
        bank.query(f"CREATE USER {made[-1]}")
        if rights:
            bank.query(f"GRANT {rights} ON {bank.name}.* TO {made[-1]}")
        return made[-1]

    yield make
    for name in made:
        server_bank.query(f"DROP USER IF EXISTS {name}")


@pytest.fixture
def granted(server_bank, account):
    """Makes the accounts of a grants.sql, and gives their names by role."""
    def grant(script=GRANTS, group=""):
        names = {role: account(group + role) for role in ("fill", "site", "reader")}
        prefix = names["fill"].removesuffix("fill")
        server_bank.load(script.read_text().replace("bsudoku_", prefix))
        return names
    return grant


def run_with_shared_servers(command):
    for stop in signal.SIGINT, signal.SIGTERM:
        signal.signal(stop, lambda number, _: sys.exit(128 + number))
    with contextlib.ExitStack() as stack:
        if MariaDB.program():
            fresh = stack.enter_context(MariaDB())
            fresh.install()
            os.environ[FRESH_DATA_VARIABLE] = str(fresh.data)
        sockets = {variable: str(stack.enter_context(make().start()).socket)
                   for make, variable in SOCKET_VARIABLES.items()
                   if make.program() and not os.environ.get(variable)}
        return subprocess.call(command, env={**os.environ, **sockets})


if __name__ == "__main__":
    sys.exit(run_with_shared_servers(sys.argv[1:]))
