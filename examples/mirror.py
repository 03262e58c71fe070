"""Keep a local copy of the catalog in one JSON file. Each run fetches only what changed.

    python mirror.py http://127.0.0.1:8000/api/v1/ catalog.json

It needs nothing but Python. Set ANNEX_TOKEN to read a private service, or unpublished forces.
Use another file if you start or stop doing so, since the feed differs with the token.
"""

import gzip
import json
import os
import sys
from pathlib import Path
from typing import Any, TypedDict
from urllib.error import HTTPError
from urllib.request import Request, urlopen


class Copy(TypedDict):
    epoch: str
    change: int
    documents: dict[str, object]
    """By reference, such as `ships/us-spruance`."""


def get(address: str) -> Any:
    headers = {"Accept-Encoding": "gzip"}
    if token := os.environ.get("ANNEX_TOKEN"):
        headers["Authorization"] = f"Bearer {token}"
    with urlopen(Request(address, headers=headers), timeout=60) as response:
        body = response.read()
        return json.loads(gzip.decompress(body) if response.headers["Content-Encoding"] == "gzip" else body)


def start(root: str) -> Copy:
    dump = get(f"{root}dump.json")
    documents = {
        f"{name}/{one['key']}": one for name, listed in dump["collections"].items() for one in listed
    }
    return {"epoch": dump["epoch"], "change": dump["change"], "documents": documents}


def catch_up(root: str, copy: Copy) -> Copy:
    latest: dict[str, str] = {}
    address = f"{root}changes/?since={copy['change']}&epoch={copy['epoch']}"
    while address:
        page = get(address)
        for change in page["results"]:
            latest |= {f"{one['collection']}/{one['key']}": one["action"] for one in change["documents"]}
        address = page["next"]
    documents = {reference: one for reference, one in copy["documents"].items() if reference not in latest}
    for reference, action in latest.items():
        if action != "deleted" and (document := fetch(root, reference)):
            documents[reference] = document
    return {"epoch": page["epoch"], "change": page["change"], "documents": documents}


def fetch(root: str, reference: str) -> object:
    """The record may have been deleted or merged since the feed was read. The next run will hear of it."""
    try:
        document = get(f"{root}{reference}/")
    except HTTPError as error:
        if error.code != 404:
            raise
        return None
    return document if reference.endswith(f"/{document['key']}") else None


def synchronize(root: str, path: Path) -> Copy:
    try:
        copy = catch_up(root, json.loads(path.read_bytes())) if path.exists() else start(root)
    except HTTPError as error:
        # 410: the database was restored or replaced, so the copy's change number means nothing there.
        if error.code != 410:
            raise
        copy = start(root)
    draft = path.with_name(f"{path.name}.new")
    draft.write_text(json.dumps(copy), encoding="utf-8")
    draft.replace(path)
    return copy


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    mirrored = synchronize(sys.argv[1].rstrip("/") + "/", Path(sys.argv[2]))
    print(f"{len(mirrored['documents'])} documents, as of change {mirrored['change']}.")
