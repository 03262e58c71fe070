"""Giving a recent answer again, for as long as the database has not changed.

Django's middleware and DRF cost several times what reading a document does. So a visitor's read of a record
or a list goes through them once, and after that costs one query, which asks whether anything has changed.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import Error as DatabaseError

from annexes.reading import Reader
from annexes.schema.collections import COLLECTIONS

MOST_BYTES = 64 * 2**20

_ROUTES = re.compile(rf"/api/v1/({'|'.join(COLLECTIONS)})/([^/]+/)?")

PERSONAL = frozenset(["HTTP_AUTHORIZATION", "HTTP_COOKIE", "HTTP_IF_NONE_MATCH", "HTTP_IF_MATCH"])
"""A request with any of these is someone's own."""

SENDER = ("HTTP_HOST", "HTTP_X_FORWARDED_PROTO", "HTTP_ORIGIN", "HTTP_ACCEPT_ENCODING")
"""All that an answer or its headers depend on, besides the address."""

_NOT_REPLAYED = PERSONAL | {"HTTP_CACHE_CONTROL"}
_VARYING = ("PATH_INFO", "QUERY_STRING", *SENDER)
_OVERHEAD_BYTES = 2000


@dataclass
class _Answers:
    stamp: tuple[str, int]
    size: int = 0
    by_request: dict[tuple[str | None, ...], tuple[str, list[tuple[str, str]], bytes]] = field(
        default_factory=dict
    )


class Replay:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._answers = _Answers(("", 0))

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        is_plain = environ["REQUEST_METHOD"] == "GET" and environ.keys().isdisjoint(_NOT_REPLAYED)
        if not is_plain or not _ROUTES.fullmatch(environ["PATH_INFO"]):
            return self._application(environ, start_response)
        try:
            # Read first: an answer is then never older than the stamp that it is kept under.
            stamp = Reader().stamp()
        except DatabaseError:
            return self._application(environ, start_response)
        answers = self._answers
        if answers.stamp != stamp or answers.size > MOST_BYTES:
            answers = self._answers = _Answers(stamp)
        request = tuple(map(environ.get, _VARYING))
        answer = answers.by_request.get(request)
        if answer is None:
            answer = answer_of(self._application, environ)
            if answer[0].startswith("200"):
                answers.by_request[request] = answer
                answers.size += len(answer[2]) + len(repr(request)) + _OVERHEAD_BYTES
        start_response(answer[0], list(answer[1]))
        return [answer[2]]


def answer_of(
    application: WSGIApplication, environ: WSGIEnvironment
) -> tuple[str, list[tuple[str, str]], bytes]:
    """The status, the headers and the body."""
    started: list[Any] = []
    response = application(environ, lambda *head: started.extend(head))  # type: ignore[arg-type]
    try:
        return started[0], started[1], b"".join(response)
    finally:
        getattr(response, "close", lambda: None)()
