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


def get_json(address: str) -> Any:
    headers = {"Accept-Encoding": "gzip"}
    if token := os.environ.get("ANNEX_TOKEN"):
        headers["Authorization"] = f"Bearer {token}"
    with urlopen(Request(address, headers=headers), timeout=60) as response:
        body = response.read()
        return json.loads(gzip.decompress(body) if response.headers["Content-Encoding"] == "gzip" else body)


def download_all(root: str) -> Copy:
    dump = get_json(f"{root}dump.json")
    documents: dict[str, object] = {}
    for name, records in dump["collections"].items():
        documents |= {f"{name}/{record['key']}": record for record in records}
    return {"epoch": dump["epoch"], "change": dump["change"], "documents": documents}


def catch_up(root: str, copy: Copy) -> Copy:
    """Return the copy updated with every change since it was made."""
    latest: dict[str, str] = {}
    address = f"{root}changes/?since={copy['change']}&epoch={copy['epoch']}"
    while address:
        page = get_json(address)
        for change in page["results"]:
            for entry in change["documents"]:
                latest[f"{entry['collection']}/{entry['key']}"] = entry["action"]
        address = page["next"]
    documents = dict(copy["documents"])
    for reference, action in latest.items():
        documents.pop(reference, None)
        if action != "deleted" and (document := fetch_document(root, reference)):
            documents[reference] = document
    return {"epoch": page["epoch"], "change": page["change"], "documents": documents}


def fetch_document(root: str, reference: str) -> object:
    """Return the document, or None if it was deleted or merged meanwhile. The next run will hear of that."""
    try:
        document = get_json(f"{root}{reference}/")
    except HTTPError as error:
        if error.code != 404:
            raise
        return None
    return document if reference.endswith(f"/{document['key']}") else None


def synchronize(root: str, path: Path) -> Copy:
    """Create or update the copy in the file at `path`, and return it."""
    try:
        copy = catch_up(root, json.loads(path.read_bytes())) if path.exists() else download_all(root)
    except HTTPError as error:
        # 410: the database was restored or replaced, so the copy's change number means nothing there.
        if error.code != 410:
            raise
        copy = download_all(root)
    temporary = path.with_name(f"{path.name}.new")
    temporary.write_text(json.dumps(copy), encoding="utf-8")
    temporary.replace(path)
    return copy


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit(__doc__)
    mirrored = synchronize(sys.argv[1].rstrip("/") + "/", Path(sys.argv[2]))
    print(f"{len(mirrored['documents'])} documents, as of change {mirrored['change']}.")
