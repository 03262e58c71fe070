"""Running and timing the processes that are compared. POSIX only, for a child's peak memory."""

import os
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
ANNEX = "manage.py"


class Cost(NamedTuple):
    seconds: float
    megabytes: float
    output: str


def _start_python(home: Path, arguments: tuple[object, ...]) -> "subprocess.Popen[str]":
    environment = os.environ | {"ANNEX_HOME": str(home), "DATABASE_URL": "", "PYTHONDONTWRITEBYTECODE": ""}
    with (home.parent / "errors.log").open("w") as log:
        command = [sys.executable, *map(str, arguments)]
        return subprocess.Popen(
            command, cwd=ROOT, env=environment, stdout=subprocess.PIPE, stderr=log, text=True
        )


def run_python(home: Path, *arguments: object) -> Cost:
    """Run Python with these arguments on the data folder, and return its time, memory and output."""
    start = time.perf_counter()
    with _start_python(home, arguments) as process:
        output = process.stdout.read() if process.stdout else ""
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    assert status == 0, (home.parent / "errors.log").read_text()[-3000:]
    return Cost(seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), output)


@contextmanager
def running_server(home: Path, *arguments: object) -> Iterator[int]:
    """Start a server on a free port, yield the port once it listens, and then stop it."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with _start_python(home, (*arguments, "--port", port)) as process:
        try:
            while process.poll() is None and not _is_listening(port):
                time.sleep(0.1)
            yield port
        finally:
            process.terminate()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
