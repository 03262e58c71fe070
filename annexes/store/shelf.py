"""A mapping of many documents that keeps few of them in memory."""

import weakref
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from tempfile import SpooledTemporaryFile

import orjson

from rules.records import Record

IN_MEMORY_BYTES = 16 * 2**20
KEPT_PARSED = 512


class Shelf(Mapping[str, Record]):
    """Documents in the order of their references. Their text waits in a temporary file until it is asked for.

    A parsed ship takes several times the room of its JSON.
    """

    def __init__(self, bodies: Iterable[tuple[str, str]]) -> None:
        """Write the (reference, JSON text) pairs to a temporary file, which stays in memory while small."""
        self._file = SpooledTemporaryFile(IN_MEMORY_BYTES)  # noqa: SIM115 - it is closed with the shelf
        weakref.finalize(self, self._file.close)
        spans = (
            (reference, (self._file.tell(), self._file.write(body.encode()))) for reference, body in bodies
        )
        self._places = dict(sorted(spans))
        self._parsed = lru_cache(KEPT_PARSED)(lambda reference: orjson.loads(self.body(reference)))

    def body(self, reference: str) -> bytes:
        """Return a document's JSON, unparsed."""
        start, length = self._places[reference]
        self._file.seek(start)
        return self._file.read(length)

    def __getitem__(self, reference: str) -> Record:
        document: Record = self._parsed(reference)
        return document

    def __contains__(self, reference: object) -> bool:
        return reference in self._places

    def __iter__(self) -> Iterator[str]:
        return iter(self._places)

    def __len__(self) -> int:
        return len(self._places)
