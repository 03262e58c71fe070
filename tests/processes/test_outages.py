"""Each fault gives a clear message and loses nothing."""

import json
import os
import select
import socket
import sqlite3
import threading
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

import pytest

CONFINED = Path(__file__).with_name("confined.py")
on_sqlite = pytest.mark.skipif(bool(os.environ.get("DATABASE_URL")), reason="a fault of SQLite's file")
on_postgresql = pytest.mark.skipif(not os.environ.get("DATABASE_URL"), reason="needs DATABASE_URL")
on_posix = pytest.mark.skipif(os.name != "posix", reason="needs POSIX's limits and permissions")


@pytest.fixture(scope="module")
def installation(with_fleet):
    return with_fleet()


def failure(installation, *arguments, **options):
    done = installation.attempt(*arguments, **options)
    assert (done.returncode, done.stdout) == (1, "")
    return done.stderr


def assert_intact(installation):
    assert json.loads(installation.run("verify", "--json"))["counts"]["error"] == 0
    assert len(json.loads(installation.run("history", "--json"))) == 2


@pytest.fixture
def many_ships(tmp_path):
    rows = "".join(f"Boat {number},Norway,500\n" for number in range(300))
    (tmp_path / "ships.csv").write_text(f"Name,Nation,Displacement\n{rows}")
    return tmp_path / "ships.csv"


@on_sqlite
@on_posix
def test_a_full_disk_under_the_database(installation, many_ships):
    assert "is full" in failure(installation, "import", many_ships, script=CONFINED, NO_MORE_PAGES="1")
    assert "has room" in failure(installation, "import", many_ships, script=CONFINED, LARGEST_FILE="100000")
    assert_intact(installation)


@on_posix
@pytest.mark.parametrize(
    "command", [["print", "--book", "-o", "out.pdf"], ["backup", "out.zip"], ["export", "out.json"]]
)
def test_a_full_disk_under_a_file_leaves_the_old_one(installation, tmp_path, command):
    target = tmp_path / command[-1]
    installation.run(*command[:-1], target)
    before = target.read_bytes()
    assert f"Cannot write {target}" in failure(
        installation, *command[:-1], target, script=CONFINED, LARGEST_FILE="40000"
    )
    assert ([*tmp_path.iterdir()], target.read_bytes()) == ([target], before)


@on_sqlite
@on_posix
def test_a_read_only_data_folder(install, installation, many_ships):
    for target in (install(), installation):
        paths = [target.home, *target.home.iterdir()]
        for path in paths:
            path.chmod(0o500 if path.is_dir() else 0o400)
        try:
            said = failure(target, "import", many_ships, script=CONFINED, OBEY_PERMISSIONS="1")
        finally:
            for path in paths:
                path.chmod(0o700)
        assert str(target.home) in said
        assert "ANNEX_HOME" in said
    assert_intact(installation)


@on_sqlite
@pytest.mark.parametrize("start", [0, 4096], ids=["header", "pages"])
def test_a_corrupt_database_file_is_left_for_the_user_to_move(install, installation, start):
    damaged = install()
    path = damaged.home / "annex.sqlite3"
    with (
        closing(sqlite3.connect(installation.home / path.name)) as source,
        closing(sqlite3.connect(path)) as copy,
    ):
        source.backup(copy)
    content = path.read_bytes()[:start].ljust(path.stat().st_size, b"x")
    path.write_bytes(content)
    assert "annex restore" in failure(damaged, "show", "Spruance")
    assert path.read_bytes() == content


def test_a_port_in_use(installation):
    with installation.serving() as server:
        said = failure(installation, "serve", "--port", server.port)
        assert server.read("ships/")["count"] == 3
    assert f"port {server.port}" in said
    assert "--port" in said


@contextmanager
def relay(port, address):
    """Pass connections on to PostgreSQL while the block lasts, and then drop them all."""
    listener, pairs, closed = socket.create_server(("127.0.0.1", port)), {}, threading.Event()

    def work():
        while not closed.is_set():
            for ready in select.select([listener, *pairs], [], [], 0.05)[0]:
                if ready is listener:
                    near, far = listener.accept()[0], socket.create_connection(address)
                    pairs.update({near: far, far: near})
                elif ready in pairs:
                    with suppress(OSError):
                        if data := ready.recv(65536):
                            pairs[ready].sendall(data)
                            continue
                    other = pairs.pop(ready)
                    pairs.pop(other).close()
                    other.close()

    thread = threading.Thread(target=work)
    thread.start()
    try:
        yield
    finally:
        closed.set()
        thread.join()
        for endpoint in (listener, *pairs):
            endpoint.close()


@on_postgresql
def test_postgresql_going_away_and_coming_back(installation):
    url, token = urlsplit(installation.url), installation.run("token", "ann").strip()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    relayed = url._replace(netloc=f"{url.netloc.rpartition('@')[0]}@127.0.0.1:{port}").geturl()
    address = (url.hostname, url.port or 5432)
    with ExitStack() as servers:
        with relay(port, address):
            server = servers.enter_context(installation.serving(token=token, DATABASE_URL=relayed))
            before = server.read("ships/")
        for method, path in [
            ("GET", "ships/"),
            ("DELETE", "ships/su-foxtrot/"),
            ("GET", "/"),
            ("GET", "/health"),
        ]:
            assert server.request(method, path)[0] == 503
        assert "PostgreSQL" in failure(installation, "show", "Spruance", DATABASE_URL=relayed)
        with relay(port, address):
            assert all(server.read("ships/") == before for _ in range(10))
    assert_intact(installation)
