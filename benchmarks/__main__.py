"""Run every benchmark and print the results as a table: `uv run --group benchmarks python -m benchmarks`."""

import argparse
import tempfile
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from benchmarks import commands, serving
from benchmarks.processes import of_earlier_commit, run
from benchmarks.results import EARLIER_COMMIT, HEADING, Result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts",
        nargs="*",
        help="api, import, sheets, detection, show, start, api-scale, list, growth or scale; all if left out",
    )
    parser.add_argument("--ships", type=int, default=5000, help="the usual size")
    parser.add_argument("--repeats", type=int, default=3, help="runs of each long command")
    options = parser.parse_args()
    repeats = options.repeats
    with tempfile.TemporaryDirectory() as scratch:

        @cache
        def folder(earlier: bool) -> Path:
            return of_earlier_commit(Path(scratch, "earlier"), EARLIER_COMMIT) if earlier else Path(scratch)

        @cache
        def catalog(ships: int = options.ships, earlier: bool = False) -> Path:
            home = folder(earlier) / f"ships-{ships}"
            run(home, "-m", "benchmarks.catalog", ships)
            return home

        many = 10 * options.ships
        parts: dict[str, Callable[[], Iterable[Result]]] = {
            "api": lambda: serving.beside_others(catalog(), repeats),
            "import": lambda: commands.importing(catalog(), repeats),
            "sheets": lambda: commands.printing(catalog(), repeats),
            "detection": lambda: commands.detecting(
                folder(False) / "starter", of_earlier_commit(Path(scratch, "0.2.0"), "8d5c702") / "starter", 5
            ),
            "show": lambda: commands.showing(catalog(), repeats),
            "start": lambda: commands.starting(folder(False) / "first", folder(True) / "first", repeats),
            "growth": lambda: commands.growing(catalog(2000), catalog(2000, True)),
            "api-scale": lambda: serving.at_scale(catalog(), catalog(many), repeats),
            "list": lambda: serving.first_list(catalog(many), catalog(many, True), repeats),
            "scale": lambda: commands.memory(catalog(), catalog(many), catalog(many, True)),
        }
        if unknown := set(options.parts) - parts.keys():
            parser.error(f"There is no part {min(unknown)}.")
        print(HEADING)
        for part in options.parts or parts:
            for result in parts[part]():
                print(result.row(), flush=True)


if __name__ == "__main__":
    main()
