"""Collect, as text, everything that a client can get from every route and every export."""

import re
import zipfile
from functools import cache
from io import BytesIO
from itertools import product

import orjson
from django.urls import URLResolver, get_resolver
from django.utils.regex_helper import normalize

from annexes.models import Change, Document
from annexes.schema.collections import COLLECTIONS
from tests.web.visiting import text_of_pdf

NEAR_MISS = "operation-zebrafis"
"""A slip for the secret force's key, which draws search results, completions and "Did you mean"."""

SEARCHES = ["q=zebrafis", "q=sealed", "q=operation"]
QUERIES = {
    "web:search": SEARCHES,
    "web:names": SEARCHES,
    "api:search": SEARCHES,
    "web:loads": ["q=Lynx"],
    "web:compare": [f"pick={NEAR_MISS}&pick=forces/{NEAR_MISS}"],
    "web:pack": [f"pick={NEAR_MISS}"],
    "web:print": [f"names={NEAR_MISS}%0Aforces/{NEAR_MISS}"],
    "web:sheet": ["pack_of=Red", "year=1987"],
    "web:matchup": [f"first={NEAR_MISS}&second=Oslo"],
    "web:workbook": [f"force={NEAR_MISS}"],
    "web:errata": ["from=before"],
    "web:errata-pdf": ["from=before"],
    "web:sqlite": ["secret=yes"],
    "api:forces-list": ["include=systems", "name__contains=zebra"],
    "api:ships-list": ["include=systems", f"sources={NEAR_MISS}", f"carries={NEAR_MISS}"],
    "api:sources-list": ["include=systems"],
}
"""What each route is asked besides its bare address."""


def routes(resolver=None, prefix="", namespace=""):
    """Yield each route's name, its path as a format string, and the names of its parameters."""
    for entry in (resolver or get_resolver()).url_patterns:
        regex = prefix + entry.pattern.regex.pattern.removeprefix("^")
        if isinstance(entry, URLResolver):
            yield from routes(entry, regex, entry.namespace or namespace)
        else:
            [(path, parameters)] = normalize(regex)
            yield f"{namespace}:{entry.name}", f"/{path}", parameters


def addresses(release):
    """Yield addresses for every route. A parameter that has no values here raises `KeyError`."""
    may_be_secret = Document.objects.filter(collection__in=["forces", "sources"]).exclude(key="fjord")
    records = [*may_be_secret.values_list("collection", "key"), ("forces", NEAR_MISS), ("ships", "no-storm")]
    values = {
        "collection": ["forces", "sources", "ships"],
        "key": sorted({key for _, key in records}),
        "number": Change.objects.filter(number__gt=1).values_list("number", flat=True),
        "name": ["matchup"],
        "rest": [NEAR_MISS],
        **{name: ["1"] for name in ["token", "code", "id", "object_id", "content_type_id", "url"]},
        "app_label": ["auth"],
    }
    for name, path, parameters in routes():
        for chosen in product(*(values[parameter] for parameter in parameters)):
            arguments = dict(zip(parameters, chosen, strict=True))
            address = path % arguments
            if "key" in arguments and not _is_worth_asking(address, arguments["key"], records):
                continue
            yield address
            yield from (f"{address}?{query}" for query in QUERIES.get(name, []))
            if release:
                yield f"{address}?{'to' if 'errata' in name else 'release'}={release}"


def _is_worth_asking(address, key, records):
    """Return True if the key is of the address's collection. Other routes get the near miss."""
    collection = next((part for part in address.split("/") if part in COLLECTIONS), None)
    is_listed = any(collection == listed for listed, _ in records)
    return (collection, key) in records if is_listed else key == NEAR_MISS


def sweep(client, release=None):
    """Return the headers and text of every answer, by address. With a release, ask for that too."""
    answers = {}
    for address in addresses(release):
        response = client.get(address)
        if response.status_code == 405:
            response = client.post(address)
        assert response.status_code < 500, address
        assert response.status_code != 429, address
        content = response.getvalue()
        if address == "/api/v1/changes/":
            content = without_withdrawals(content)
        text = f"{response.headers} {text_of(content)}"
        # An error or a login link repeats the address, which tells the client nothing new.
        if response.status_code != 200:
            for key in re.findall(r"\w+(?:-\w+)+", address):
                text = re.sub(rf"{key}(?![\w-])", "", text)
        answers[address] = text
    return answers


def without_withdrawals(feed):
    """Remove the keys of deleted documents, which the feed must give so that mirrors drop their copies."""
    changes = orjson.loads(feed)["results"]
    for change in changes:
        change["documents"] = [entry for entry in change["documents"] if entry["action"] != "deleted"]
    return orjson.dumps(changes)


def read_files(folder):
    """Return the name and text of every file under the folder, by path."""
    files = {}
    for path in filter(lambda path: path.is_file(), folder.rglob("*")):
        name, content = path.relative_to(folder).as_posix(), path.read_bytes()
        if name.endswith("changes/index.json"):
            content = without_withdrawals(content)
        files[name] = f"{name} {text_of(content)}"
    return files


@cache
def text_of(content):
    if content.startswith(b"%PDF"):
        return f"{text_of_pdf(content)} {content.decode('latin-1')}"
    if content.startswith(b"PK"):
        with zipfile.ZipFile(BytesIO(content)) as archive:
            return " ".join(archive.read(name).decode() for name in archive.namelist())
    return content.decode(errors="replace")
