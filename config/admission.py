"""Middleware that gives writes and large downloads only their share of a worker's threads."""

import io
import shutil
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from django.core.handlers.wsgi import LimitedStream, WSGIRequest
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse

from annexes import shares
from annexes.importing.limits import UPLOAD_BYTES
from annexes.problems import Busy
from api import problems
from web import failures

LARGE_BYTES = 4 * 2**20
"""A smaller file is handed to the HTTP server whole, so a paused download of it holds no thread."""

_CHUNK_BYTES = 2**18


class Admission:
    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        """Serve the request, holding a share for a write or large download. If none is free, answer 503."""
        try:
            with shares.request_scope():
                if request.method not in {"GET", "HEAD", "OPTIONS"}:
                    # Any of these may wait for the writer's lock, or for its own body.
                    shares.take("writing")
                    request = _buffer_chunked_body(request)
                return _stream_if_large(self.get_response(request))
        except Busy as busy:
            if request.path_info.startswith("/api/"):
                return problems.handle_exception(busy, {"request": request})
            return failures.busy_page(busy)


def _buffer_chunked_body(request: HttpRequest) -> HttpRequest:
    """Return the request with a chunked body read ahead, since Django reads no more than Content-Length."""
    environ = request.META
    if environ.get("CONTENT_LENGTH") or not environ.get("wsgi.input_terminated"):
        return request
    body = tempfile.SpooledTemporaryFile(LARGE_BYTES)  # noqa: SIM115 - it goes with the request
    shutil.copyfileobj(LimitedStream(environ["wsgi.input"], UPLOAD_BYTES + 1), body)
    length = body.tell()
    body.seek(0)
    return WSGIRequest(environ | {"CONTENT_LENGTH": str(length), "wsgi.input": body})


def _stream_if_large(response: HttpResponseBase) -> HttpResponseBase:
    """Return a large file as a `Download`, which holds a share until it is closed, and the rest as it is."""
    is_file = response.streaming or response.has_header("Content-Disposition")
    if not is_file or int(response.get("Content-Length", "0")) < LARGE_BYTES:
        return response
    try:
        shares.acquire("downloading")
    except Busy:
        response.close()
        raise
    source = [response.content] if isinstance(response, HttpResponse) else response
    chunks = _split_into_chunks(source)
    download = Download(chunks, status=response.status_code, headers=dict(response.items()))
    download.cookies, download.original = response.cookies, response
    return download


def _split_into_chunks(source: Any) -> Iterator[bytes]:
    """Yield each byte string of the iterable `source` in pieces of at most `_CHUNK_BYTES`."""
    for part in source:
        yield from iter(partial(io.BytesIO(part).read, _CHUNK_BYTES), b"")


class Download(StreamingHttpResponse):
    original: HttpResponseBase

    def close(self) -> None:
        """Give back the download's share, and close the response that it streams."""
        if not self.closed:
            shares.release("downloading")
            self.original.close()
        super().close()
