"""Real processes on a database of their own: SQLite, or a new PostgreSQL database beside DATABASE_URL's."""

import json
import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from urllib.error import HTTPError
from urllib.parse import urlsplit
from urllib.request import ProxyHandler, Request, build_opener

import psycopg
import pytest

ROOT = Path(__file__).parents[2]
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
    for _ in range(1200):
        assert process.poll() is None, process.stderr.read()
        try:
            return server.request("GET", "/health")
        except OSError:
            time.sleep(0.1)
    raise TimeoutError("The server never answered.")


@contextmanager
def _installation(home, like=None):
    if not POSTGRESQL:
        if like:
            shutil.copytree(like.home, home, dirs_exist_ok=True)
        yield Installation(home, "")
        return
    name = f"annex_test_{secrets.token_hex(6)}"
    with psycopg.connect(POSTGRESQL, autocommit=True) as server:
        server.execute(
            f"CREATE DATABASE {name} TEMPLATE {urlsplit(like.url).path[1:] if like else 'template1'}"
        )
        try:
            yield Installation(home, urlsplit(POSTGRESQL)._replace(path=f"/{name}").geturl())
        finally:
            server.execute(f"DROP DATABASE {name} WITH (FORCE)")


@pytest.fixture(scope="module")
def install(tmp_path_factory):
    """Yield a function that returns a new installation, in which no command has run, or a copy of another."""
    with ExitStack() as stack:
        yield lambda like=None: stack.enter_context(_installation(tmp_path_factory.mktemp("home"), like))


@pytest.fixture(scope="session")
def _first_with_fleet(tmp_path_factory):
    with _installation(tmp_path_factory.mktemp("home")) as installation:
        installation.run("init", "--empty")
        installation.run("import", ROOT / "tests" / "fleet")
        yield installation


@pytest.fixture(scope="module")
def with_fleet(install, _first_with_fleet):
    return lambda: install(_first_with_fleet)
