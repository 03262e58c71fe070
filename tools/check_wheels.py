"""Check that every locked dependency has a wheel for each platform and each Python that the project allows.

It needs none of those Pythons installed: uv run python -m tools.check_wheels
"""

import os
import subprocess
import sys
import tempfile
import tomllib
from itertools import product
from pathlib import Path

from packaging.specifiers import SpecifierSet

ROOT = Path(__file__).resolve().parent.parent
PLATFORMS = [
    "x86_64-pc-windows-msvc",
    "x86_64-apple-darwin",
    "aarch64-apple-darwin",
    "x86_64-unknown-linux-gnu",
    "aarch64-unknown-linux-gnu",
]


def allowed_pythons(requires_python: str) -> list[str]:
    """Return each minor version of Python that the specifier allows."""
    versions = [f"3.{minor}" for minor in range(100)]
    allowed = list(SpecifierSet(requires_python).filter(versions))
    if versions[-1] in allowed:
        sys.exit("requires-python needs an upper bound, or uv may pick a Python that has no wheels yet.")
    return allowed


def missing_wheels(requirements: bytes, python: str, platform: str) -> str:
    """Return uv's complaint if it cannot install the requirements from wheels alone, or else ""."""
    with tempfile.TemporaryDirectory() as target:
        install = ["uv", "pip", "install", "--quiet", "--dry-run", "--no-build", "--no-deps", "-r", "-"]
        process = subprocess.run(
            [*install, "--target", target, "--python-version", python, "--python-platform", platform],
            input=requirements,
            env=os.environ | {"MACOSX_DEPLOYMENT_TARGET": "13.0"},
            capture_output=True,
        )
    return f"Python {python} on {platform}: {process.stderr.decode()}" if process.returncode else ""


def main() -> None:
    """Exit with an error if a locked dependency lacks a wheel for any platform and allowed Python."""
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    pythons = allowed_pythons(project["requires-python"])
    requirements = subprocess.check_output(
        ["uv", "export", "--quiet", "--locked", "--no-emit-project", "--no-hashes"], cwd=ROOT
    )
    if complaints := "".join(missing_wheels(requirements, *pair) for pair in product(pythons, PLATFORMS)):
        sys.exit(complaints)
    print(f"Python {', '.join(pythons)}: every dependency has a wheel on {len(PLATFORMS)} platforms.")


if __name__ == "__main__":
    main()
