"""Parsing a request's JSON body, within limits on its size and depth."""

from collections.abc import Iterable, Mapping
from typing import IO, Any

import orjson
from django.conf import settings
from rest_framework.parsers import BaseParser
from rest_framework.request import Request

from annexes.fields import GroupField
from annexes.problems import InvalidValue, Refused, Remark
from api.problems import Problem

MAX_DEPTH = 16
"""A document, even within a batch, nests half as deep."""


class JsonParser(BaseParser):
    media_type = "application/json"

    def parse(
        self,
        stream: IO[bytes],
        media_type: str | None = None,
        parser_context: Mapping[str, object] | None = None,
    ) -> Any:
        """Return the parsed body. Raise a 413 if it is too large, or a 400 if invalid or nested too deep."""
        limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE
        content = stream.read(limit + 1)
        if len(content) > limit:
            raise Problem(413, f"A JSON body may have at most {limit // 2**20} MB.")
        try:
            body = orjson.loads(content.removeprefix(b"\xef\xbb\xbf"))
        except orjson.JSONDecodeError as error:
            raise Problem(400, f"The body is not JSON: {error}.") from None
        level = [body]
        for _ in range(MAX_DEPTH):
            level = [item for node in level if isinstance(node, dict | list) for item in _children(node)]
        if level:
            raise Problem(400, f"The body nests deeper than the limit of {MAX_DEPTH} levels.")
        return body


class MergePatchParser(JsonParser):
    media_type = "application/merge-patch+json"


def apply_merge_patch(stored: object, patch: object) -> object:
    """Return `stored` with the patch applied by RFC 7396: objects merge by member, and null removes one."""
    if not isinstance(patch, dict):
        return patch
    old = stored if isinstance(stored, dict) else {}
    merged = old | {name: apply_merge_patch(old.get(name), value) for name, value in patch.items()}
    return {name: value for name, value in merged.items() if patch.get(name, True) is not None}


def _children(container: dict[str, object] | list[object]) -> Iterable[object]:
    return container.values() if isinstance(container, dict) else container


def require_object(request: Request) -> dict[str, Any]:
    """Return the request's JSON object. Refuse a missing body, which as a PUT would clear the record."""
    if request.stream is None or not isinstance(request.data, dict):
        raise Problem(400, "The body must be a JSON object.")
    return request.data


def accept(shape: GroupField, request: Request) -> dict[str, Any]:
    """Return the request's JSON object, checked against the shape. Raise `Refused` if it is unfit."""
    try:
        return dict(shape.accept(require_object(request)))
    except InvalidValue as error:
        subject = next((step for step in reversed(error.path) if isinstance(step, str)), "The body")
        raise Refused([Remark(f"{subject} {error.message}", path=error.path)]) from None
