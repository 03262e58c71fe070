"""The read API as files, for any static host. A route that ends in a slash becomes its `index.json`."""

import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import pdf
from annexes.problems import AnnexError
from annexes.reading import PrintRequest, Reader
from annexes.schema.collections import COLLECTIONS
from api import syncing
from api.paging import single_page
from api.route import json_bytes
from api.schema.views import openapi_document
from rules.references import Reference

File = tuple[str, Iterable[bytes]]


def write_site(folder: Path) -> int:
    """Write the public API as files, replacing `api/v1` in the folder, and return how many.

    Raise `AnnexError` if that folder holds anything but an earlier export, or cannot be written.
    """
    target = folder / "api" / "v1"
    try:
        if target.exists() and any(target.iterdir()) and not (target / "dump.json").exists():
            raise AnnexError(f"{target} holds files that are not a static export. Choose another folder.")
        target.parent.mkdir(parents=True, exist_ok=True)
        # Not a temporary folder of Python's, whose private permissions its files would keep on Windows.
        scratch = target.with_name(f".{secrets.token_hex(6)}")
        try:
            with Reader().snapshot() as reader:
                count = sum(_save(scratch / "new" / name, content) for name, content in _all_files(reader))
            if target.exists():
                target.rename(scratch / "old")
            (scratch / "new").rename(target)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    except OSError as error:
        raise AnnexError(f"Cannot write {target}: {error.strerror or error}.") from error
    return count


def _save(path: Path, content: Iterable[bytes]) -> int:
    """Write one file, and return 1 for the count."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.writelines(content)
    return 1


def _json_file(route: str, value: object) -> File:
    """Return (path, content) for the `index.json` that serves this value at this route."""
    return f"{route}index.json", [json_bytes(value)]


def _all_files(reader: Reader) -> Iterator[File]:
    """Yield (path, content) for every JSON and PDF file of the static API."""
    stamp = reader.stamp()
    yield _json_file("", syncing.index_body(stamp, ""))
    yield _json_file("schema/", openapi_document())
    yield _json_file("releases/", syncing.release_list(reader))
    yield "dump.json", syncing.stream_dump(reader)
    changes, since = [], 0
    while since < stamp.change:
        page, since = reader.history.feed(since, 1000)
        changes += page
    yield _json_file("changes/", {**stamp._asdict(), "next": None, "results": changes})
    job = reader.build_print_job(PrintRequest())
    for name in COLLECTIONS:
        references = reader.revision_numbers([name])
        yield _json_file(f"{name}/", single_page([job.documents[reference] for reference in references]))
        for reference in references:
            yield _json_file(f"{reference}/", job.documents[reference])
            yield from _pdf_files(job, reference)


def _pdf_files(job: pdf.Job, reference: Reference) -> Iterator[File]:
    """Yield the record's PDF, if it has one: Form 1, Form 2 or a force's pack."""
    if form := {"ships": 1, "aircraft": 2}.get(reference.collection):
        yield f"{reference}/form{form}.pdf", [pdf.sheets(job, [reference]).content]
    elif reference.collection == "forces" and job.documents[reference]["units"]:
        with suppress(pdf.PrintError):  # The API refuses a pack past the limit too.
            yield f"{reference}/pack.pdf", [pdf.pack(job, reference).content]
