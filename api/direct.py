"""A visitor's read of one record, without Django's middleware and DRF, which cost several times the read.

The document comes from the database every time. The headers do not depend on which record it is, so they are
those that Django gave the first such request from the same host and origin.
"""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import DatabaseError
from django.middleware.gzip import GZipMiddleware
from django.utils.text import compress_string

from annexes.problems import NotFound
from annexes.reading import Reader
from annexes.schema.collections import COLLECTIONS
from api.editing import tag_of
from api.replay import PERSONAL, SENDER, answer_of
from rules.references import Reference

MOST_SENDERS = 256

_RECORD = re.compile(rf"/api/v1/((?:{'|'.join(COLLECTIONS)})/[a-z0-9-]+)/")
_WORTH_COMPRESSING_BYTES = 300


class Direct:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._headers: dict[tuple[str | None, ...], dict[str, str]] = {}

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_plain = environ["REQUEST_METHOD"] == "GET" and not environ.get("QUERY_STRING")
        named = is_plain and environ.keys().isdisjoint(PERSONAL) and _RECORD.fullmatch(environ["PATH_INFO"])
        if not named:
            return self._application(environ, start_response)
        sender = tuple(map(environ.get, SENDER))
        if headers := self._headers.get(sender):
            return self._read(Reference(named[1]), headers, start_response) or self._application(
                environ, start_response
            )
        status, given, body = answer_of(self._application, environ)
        # A short answer goes uncompressed, and so does not show what this sender accepts.
        if status.startswith("200") and len(body) > _WORTH_COMPRESSING_BYTES:
            if len(self._headers) >= MOST_SENDERS:
                self._headers.clear()
            self._headers[sender] = dict(given)
        start_response(status, given)
        return [body]

    def _read(
        self, reference: Reference, headers: dict[str, str], start_response: StartResponse
    ) -> list[bytes]:
        """Nothing, where the answer is not simply the record."""
        try:
            found = Reader().standing(reference)
        except (NotFound, DatabaseError):
            return []
        if found.body is None:
            return []
        body, weak = found.body.encode(), headers["ETag"].partition('"')[0]
        if "Content-Encoding" in headers:
            body = compress_string(body, max_random_bytes=GZipMiddleware.max_random_bytes)
        own = {"ETag": f'{weak}"{tag_of(found)}"', "Content-Length": str(len(body))}
        start_response("200 OK", [*(headers | own).items()])
        return [body]
