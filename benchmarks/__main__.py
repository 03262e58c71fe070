"""Run the benchmarks and print the results as a table: `uv run --group benchmarks python -m benchmarks`."""

import argparse
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from benchmarks import commands, serving
from benchmarks.processes import run_python
from benchmarks.results import HEADING, Result, format_row

DEFAULT_PARTS = ["site", "api", "sheets", "import", "commands", "plot"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(DEFAULT_PARTS)}; or the slow scale and size")
    parser.add_argument("--ships", type=int, default=5000, help="the usual size")
    parser.add_argument("--runs", type=int, default=3, help="how many times to run it all")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:

        @cache
        def build_home(ships: int = options.ships) -> Path:
            """Return a data folder whose catalog has this many ships."""
            home = Path(scratch, f"ships-{ships}")
            run_python(home, "-m", "benchmarks.catalog", ships)
            return home

        parts: dict[str, Callable[[], Iterable[Result]]] = {
            "site": lambda: serving.measure_site(build_home()),
            "api": lambda: serving.measure_api(build_home()),
            "sheets": lambda: commands.measure_sheets(build_home()),
            "import": lambda: commands.measure_import(build_home()),
            "commands": lambda: commands.measure_commands(build_home()),
            "plot": lambda: commands.measure_plot(Path(scratch, "plot")),
            "scale": lambda: serving.measure_scale(build_home(), build_home(10 * options.ships)),
            "size": lambda: commands.measure_size(build_home(2000), build_home(10 * options.ships)),
        }
        if unknown := set(options.parts) - parts.keys():
            parser.error(f"There is no part {min(unknown)}.")
        runs = defaultdict(list)
        for number in range(options.runs):
            for part in options.parts or DEFAULT_PARTS:
                print(f"Run {number + 1} of {options.runs}: {part}", file=sys.stderr)
                for result in parts[part]():
                    runs[result.work, result.beside].append(result)
    print(HEADING, *map(format_row, runs.values()), sep="\n")


if __name__ == "__main__":
    main()
