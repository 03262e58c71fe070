"""A real server, whose threads and connections no client can use up."""

import json
import os
import socket
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack, closing, contextmanager
from http.client import HTTPConnection
from itertools import islice
from urllib.parse import urlsplit

import psycopg
import pytest

from annexes.shares import SHARES
from annexes.store.transactions import WRITER_LOCK

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's signals and socket buffers")


@pytest.fixture(scope="module")
def installation(with_fleet, tmp_path_factory):
    """Return an installation whose dump is 18 MB, which is more than the sockets' buffers take."""
    installation, file = with_fleet(), tmp_path_factory.mktemp("long") / "sources.json"
    file.write_text(json.dumps([{"name": f"Book {n}", "remarks": "word " * 5999} for n in range(600)]))
    installation.run("import", file)
    return installation


@pytest.fixture(scope="module")
def server(installation):
    with installation.serving(token=installation.run("token", "ann").strip()) as server:
        yield server


def answers_plain_reads(server):
    return [server.request("GET", path)[0] for path in ("/health", "ships/", "/ships/us-spruance/")] == [
        200
    ] * 3


@contextmanager
def writers_lock(installation):
    if installation.url:
        with psycopg.connect(installation.url) as database:
            database.execute("SELECT pg_advisory_xact_lock(%s)", [WRITER_LOCK])
            yield
    else:
        with closing(sqlite3.connect(installation.home / "annex.sqlite3")) as database:
            database.execute("BEGIN IMMEDIATE")
            yield


def test_waiting_writers_get_only_their_share(server, installation):
    with ThreadPoolExecutor(30) as pool:
        with writers_lock(installation):
            writes = [
                pool.submit(server.request, "PATCH", "ships/us-spruance/", {"crew": n}) for n in range(30)
            ]
            refused = [write.result() for write in islice(as_completed(writes), 30 - SHARES["writing"])]
            assert {(status, headers["Retry-After"]) for status, headers, _ in refused} == {(503, "5")}
            assert answers_plain_reads(server)
        assert [write.result()[0] for write in writes].count(200) == SHARES["writing"]


def test_paused_downloads_get_only_their_share_and_hold_no_transaction(server, installation):
    statuses = []
    with ExitStack() as stack:
        for _ in range(8):
            client = stack.enter_context(closing(HTTPConnection("127.0.0.1", server.port)))
            client.sock = socket.socket()
            client.sock.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            client.sock.connect(("127.0.0.1", server.port))
            client.request("GET", "/api/v1/dump.json")
            statuses.append(stack.enter_context(client.getresponse()).status)
        assert statuses == [200] * 4 + [503] * 4
        assert answers_plain_reads(server)
        if installation.url:
            with psycopg.connect(installation.url) as database:
                query = (
                    "SELECT count(*) FROM pg_stat_activity WHERE datname = current_database() AND state ~"
                    " 'in trans'"
                )
                assert database.execute(query).fetchone() == (0,)
    assert any(time.sleep(0.1) or server.request("GET", "dump.json")[0] == 200 for _ in range(100))


def test_a_chunked_upload_is_read(server):
    part = b'--b\r\nContent-Disposition: form-data; name="file"; filename="radars.csv"\r\n\r\n'
    headers = {"Content-Type": "multipart/form-data; boundary=b", "Authorization": f"Bearer {server.token}"}
    with closing(HTTPConnection("127.0.0.1", server.port)) as client:
        client.request("POST", "/api/v1/import/", iter([part, b"Name\nAWS-9\n", b"\r\n--b--\r\n"]), headers)
        assert json.load(client.getresponse())["records"] == ["radars/aws-9"]


def test_workers_end_with_a_killed_parent(installation):
    with installation.serving("--workers", 2) as server:
        server.process.kill()
    # The workers held the other end of its pipes, which `serving` has read to their end.
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.1", server.port))


def test_threads_that_end_leave_no_connection_behind(installation, tmp_path):
    (tmp_path / "visit.py").write_text(THREADS_THAT_END)
    assert installation.run(script=tmp_path / "visit.py").split() == ["200"] * 20 + ["1"]


THREADS_THAT_END = """
import threading
from wsgiref.util import setup_testing_defaults
from django.db.backends.signals import connection_created
from config.wsgi import application

opened = []
connection_created.connect(lambda connection, **_: opened.append(connection), weak=False)
for _ in range(20):
    environ = {"PATH_INFO": "/health"}
    setup_testing_defaults(environ)
    thread = threading.Thread(target=application, args=[environ, lambda status, _: print(status[:3])])
    thread.start()
    thread.join()
print(len(opened))
"""


def test_a_user_who_does_not_own_the_database_is_told_what_to_do(install):
    installation = install()
    if not installation.url:
        pytest.skip("needs DATABASE_URL")
    address = urlsplit(installation.url)
    guest = f"guest_{address.path[-8:]}"
    with psycopg.connect(installation.url, autocommit=True) as database:
        database.execute(f"CREATE ROLE {guest} LOGIN")
        url = address._replace(netloc=f"{guest}@{address.hostname}:{address.port}").geturl()
        refused = installation.attempt("init", DATABASE_URL=url)
        database.execute(f"DROP ROLE {guest}")
    assert f"OWNER TO {guest}" in refused.stderr
