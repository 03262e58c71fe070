"""Real processes on a database of their own: SQLite, or a new PostgreSQL database beside DATABASE_URL's."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import psycopg
from filelock import FileLock

ROOT = Path(__file__).parents[1]
POSTGRESQL = os.environ.get("DATABASE_URL", "")


class Server:
    def __init__(self, port, token=""):
        self.port, self.token = port, token
        self.site = f"http://127.0.0.1:{port}"
        self.root = f"{self.site}/api/v1/"

    def request(self, method, path, body=None, **headers):
        """Send a request, and return the response's status, headers and body."""
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        headers |= {"Content-Type": "application/json"} | (
            {"Authorization": f"Bearer {self.token}"} if self.token else {}
        )
        address = (
            path
            if path.startswith("http")
            else self.site + path
            if path.startswith("/")
            else self.root + path
        )
        request = Request(
            address, None if body is None else json.dumps(body).encode(), headers, method=method
        )
        try:
            response = build_opener(ProxyHandler({})).open(request, timeout=60)
        except HTTPError as error:
            response = error
        with response:
            return response.status, response.headers, response.read()

    def read(self, path):
        status, _, body = self.request("GET", path)
        assert status == 200, body
        return json.loads(body)


class Installation:
    def __init__(self, home, url):
        self.home, self.url = home, url
        inherited = {
            name: value for name, value in os.environ.items() if not name.startswith(("DJANGO_", "ANNEX_"))
        }
        self.environment = inherited | {"ANNEX_HOME": str(home), "DATABASE_URL": url, "PYTHONPATH": str(ROOT)}

    def start(self, *arguments, script=ROOT / "manage.py", **environment):
        command = [sys.executable, str(script), *map(str, arguments)]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "encoding": "utf-8"}
        return subprocess.Popen(command, env=self.environment | environment, **pipes)

    def attempt(self, *arguments, **options):
        with self.start(*arguments, **options) as process:
            out, err = process.communicate(timeout=300)
        assert "Traceback" not in err, err
        return subprocess.CompletedProcess(arguments, process.returncode, out, err)

    def run(self, *arguments, **options):
        done = self.attempt(*arguments, **options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    @contextmanager
    def serving(self, *arguments, token="", **environment):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            server = Server(probe.getsockname()[1], token)
        with self.start("serve", "--port", server.port, *arguments, **environment) as process:
            server.process = process
            try:
                wait_for(server, process)
                yield server
            finally:
                process.terminate()
                server.log = process.communicate(timeout=30)[1]


def wait_for(server, process):
    for _ in range(6000):
        assert process.poll() is None, process.stderr.read()
        try:
            return server.request("GET", "/health")
        except OSError:
            time.sleep(0.02)
    raise TimeoutError("The server never answered.")


def create(home, server, like=None):
    """Return a new installation, in which no command has run, or a copy of another.

    Its database is on the PostgreSQL `server`, or in a SQLite file if that is empty.
    """
    if not server:
        if like:
            shutil.copytree(like.home, home, dirs_exist_ok=True)
        return Installation(home, "")
    name = f"annex_test_{secrets.token_hex(6)}"
    with psycopg.connect(server, autocommit=True) as admin:
        admin.execute(f"CREATE DATABASE {name} TEMPLATE {_database(like.url) if like else 'template1'}")
    return Installation(home, urlsplit(server)._replace(path=f"/{name}").geturl())


def drop_database(url):
    if url:
        with psycopg.connect(POSTGRESQL, autocommit=True) as admin:
            admin.execute(f"DROP DATABASE {_database(url)} WITH (FORCE)")


def _database(url):
    return urlsplit(url).path[1:]


class Originals:
    """The installations `empty`, `fleet` and `starter`, which tests copy and never change.

    The first worker that needs one builds it, in a folder that all the workers of a run share.
    """

    def __init__(self, folder):
        self.folder = folder

    @contextmanager
    def borrow(self, kind, server=POSTGRESQL):
        """Yield an original to one worker at a time, since PostgreSQL copies no database that is in use."""
        place = self.folder / f"{kind}-{'postgresql' if server else 'sqlite'}"
        place.mkdir(parents=True, exist_ok=True)
        with FileLock(place / "lock"):
            if not (place / "url").exists():
                (place / "url").write_text(self._build(kind, place / "home", server).url)
            yield Installation(place / "home", (place / "url").read_text())

    def copy(self, kind, home, server=POSTGRESQL):
        with self.borrow(kind, server) as original:
            return create(home, server, like=original)

    def _build(self, kind, home, server):
        if kind == "fleet":
            installation = self.copy("empty", home, server)
            command = ["import", ROOT / "tests" / "fleet", "--message", "The fleet"]
        else:
            installation = create(home, server)
            command = ["init", "--empty"] if kind == "empty" else ["init"]
        try:
            installation.run(*command)
        except BaseException:
            drop_database(installation.url)
            raise
        return installation

    def remove(self):
        for note in self.folder.glob("*/url"):
            drop_database(note.read_text())
        shutil.rmtree(self.folder, ignore_errors=True)
