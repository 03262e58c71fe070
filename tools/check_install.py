"""Install the product into a clean environment outside the checkout, and there import, print and serve.

uv run python -m tools.check_install [--wheel] [--git]
"""

import argparse
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from itertools import compress
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

ROOT = Path(__file__).resolve().parent.parent
PROGRAMS = "Scripts" if os.name == "nt" else "bin"


def install_wheel(folder: Path) -> None:
    """Build a wheel of the working tree, and install it into a new `venv` in the folder."""
    subprocess.run(["uv", "build", "--quiet", "--wheel", "--out-dir", folder, ROOT], check=True)
    subprocess.run(["uv", "venv", "--quiet", "--python", sys.executable, folder / "venv"], check=True)
    wheel = next(folder.glob("*.whl"))
    subprocess.run(["uv", "pip", "install", "--quiet", "--python", folder / "venv", wheel], check=True)


def install_from_git(folder: Path) -> None:
    """Install the last commit with pip into a new `venv` in the folder."""
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    pip = folder / "venv" / PROGRAMS / "pip"
    subprocess.run([pip, "install", "--quiet", f"git+{ROOT.as_uri()}"], check=True)


def smoke_test(folder: Path) -> None:
    """Import, print, export and serve with the installed `annex`, in an ASCII-only locale."""
    kept = {
        name: value for name, value in os.environ.items() if not re.match("PYTHON|DJANGO_|DATABASE_URL", name)
    }
    environment = kept | {
        "ANNEX_HOME": str(folder / "home"),
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
    }
    program = folder / "venv" / PROGRAMS / "annex"

    def run_annex(*arguments: str) -> str:
        return subprocess.check_output([program, *arguments], cwd=folder, env=environment).decode()

    shutil.copy(ROOT / "tests" / "samples" / "club-ships.csv", folder)
    run_annex("import", "club-ships.csv", "--annex", "ships")
    assert "Hvidbjørnen" in run_annex("show", "Hvidbjornen")
    run_annex("print", "Spruance", "Hvidbjornen", "-o", "ships.pdf")
    assert b"/FontFile2" in (folder / "ships.pdf").read_bytes()
    run_annex("export", "catalog.xlsx")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([program, "serve", "--port", str(port)], cwd=folder, env=environment) as server:
        try:
            check_site(f"http://127.0.0.1:{port}")
        finally:
            server.terminate()


def check_site(site: str) -> None:
    """Wait for the server to start, then assert that it serves pages, static files, a PDF and the schema."""
    fetch = build_opener(ProxyHandler({})).open
    for _ in range(300):
        try:
            fetch(f"{site}/health")
            break
        except OSError:
            time.sleep(0.1)
    for page in ("/", "/api/v1/docs/", "/admin/login/"):
        files = re.findall(r'"(/static/[^"]+)"', fetch(site + page).read().decode())
        assert files, f"{page} has no style sheet."
        assert all(fetch(site + file).read() for file in files)
    assert fetch(f"{site}/api/v1/ships/us-spruance/form1.pdf").read().startswith(b"%PDF-")
    assert b'"openapi"' in fetch(f"{site}/api/v1/schema/").read()


def main() -> None:
    """Install from a wheel, from git or (by default) both, in temporary folders, and smoke-test each."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wheel", action="store_true", help="from a wheel of the working tree")
    parser.add_argument("--git", action="store_true", help="with pip, from the last commit")
    options = parser.parse_args()
    installers = [install_wheel, install_from_git]
    for install in list(compress(installers, [options.wheel, options.git])) or installers:
        with tempfile.TemporaryDirectory(prefix="annex [test] ") as folder:
            install(Path(folder))
            smoke_test(Path(folder))
        print(f"{install.__name__}: it imports, prints and serves.")


if __name__ == "__main__":
    main()
