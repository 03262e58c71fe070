"""The API's rates, and how long the site's pages take."""

import json
import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

from benchmarks import load
from benchmarks.processes import ANNEX, running_server
from benchmarks.results import Result

SHIP = "us-spruance"
SHIPS = "/api/v1/ships/"
FILTERED = f"{SHIPS}?nation=us&damage_points__gte=140&size_class=medium"
PAGES = {
    "A ship's page": f"/ships/{SHIP}/",
    "A matchup's page": f"/matchup/?first=ships/{SHIP}&second=ships/ly-osa-ii",
    "A scenario's pack": "/api/v1/forces/gulf-of-sidra/pack.pdf",
}

_UVICORN = ("-m", "uvicorn", "--no-access-log", "benchmarks.baselines.datasette_site:application")
_open = build_opener(ProxyHandler({})).open


def measure_site(home: Path) -> Iterator[Result]:
    """Yield how long one visitor waits for each of `PAGES`."""
    with running_server(home, ANNEX, "serve") as port:
        for work, path in PAGES.items():
            yield Result(work, "ms", 1000 * median(_seconds_to_get(port, path) for _ in range(21)))


def measure_api(home: Path) -> Iterator[Result]:
    """Yield the rates for one ship and for a page of 100, beside Datasette."""
    _copy_for_datasette(home)
    with running_server(home, ANNEX, "serve") as ours, running_server(home, *_UVICORN) as datasette:
        lean = "_json=document&_shape=objects"
        page = f"{lean}&_size=100&_nocount=1&_nofacet=1&_nosuggest=1"
        for work, key, datasette_path, target in [
            ("GET a ship", f"{SHIP}/", f"/documents/ships/{SHIP}.json?{lean}", 3),
            ("GET a page of 100", "", f"/documents/ships.json?{page}", 10),
        ]:
            rates = _median_rates((ours, f"{SHIPS}{key}"), (datasette, datasette_path))
            yield Result(work, "a second", rates[0], "Datasette", rates[1], at_least=target)


def measure_scale(usual_home: Path, large_home: Path) -> Iterator[Result]:
    """Yield the large catalog's first list, and its rates beside those of the usual one."""
    with (
        running_server(usual_home, ANNEX, "serve") as usual,
        running_server(large_home, ANNEX, "serve") as large,
    ):
        _seconds_to_get(large, f"{SHIPS}{SHIP}/")
        yield Result("A worker's first list, ten times the ships", "s", _seconds_to_get(large, FILTERED))
        for work, path in [
            ("a ship", f"{SHIPS}{SHIP}/"),
            ("the last page", ""),
            ("a filtered page", FILTERED),
        ]:
            ours, theirs = _median_rates(*((port, path or _last_page_path(port)) for port in (large, usual)))
            yield Result(
                f"GET {work}, ten times the ships", "a second", ours, "the usual size", theirs, at_least=0.7
            )


def _seconds_to_get(port: int, path: str) -> float:
    start = time.perf_counter()
    _open(f"http://127.0.0.1:{port}{path}").read()
    return time.perf_counter() - start


def _median_rates(*targets: tuple[int, str]) -> list[float]:
    """Return the answers a second for each port and path. They take turns, after a round to warm up."""
    rounds = [[load.measure_rate(*target) for target in targets] for _ in range(4)]
    return [median(rates) for rates in zip(*rounds[1:], strict=True)]


def _last_page_path(port: int) -> str:
    """Follow the API's list of ships to its end, and return the last page's path."""
    site = f"http://127.0.0.1:{port}"
    address = f"{site}{SHIPS}?fields=key"
    while following := json.load(_open(address))["next"]:
        address = following
    return address.removeprefix(site).replace("fields=key&", "")


def _copy_for_datasette(home: Path) -> None:
    """Copy the ships' keys and documents into a fresh `documents.db` in `home`."""
    path = home / "documents.db"
    path.unlink(missing_ok=True)
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("ATTACH ? AS annex", [str(home / "annex.sqlite3")])
        database.execute("CREATE TABLE ships (key TEXT PRIMARY KEY, document TEXT)")
        database.execute(
            "INSERT INTO ships SELECT key, body FROM annex.annexes_document WHERE collection = 'ships'"
        )
