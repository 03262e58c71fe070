"""The base of every API view: access, strict parameters, rate limits, ETags and JSON."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, ClassVar, cast
from urllib.parse import quote, urlencode

import orjson
from django.contrib.auth.models import User
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseNotModified
from django.middleware.gzip import re_accepts_gzip
from rest_framework.negotiation import DefaultContentNegotiation
from rest_framework.renderers import BaseRenderer, JSONRenderer
from rest_framework.request import Request

from accounts.roles import Right, viewer_of
from annexes import rate_limits
from annexes.operations import startup
from annexes.problems import BadParameter
from annexes.reading import DocumentRow, Reader, Stamp
from api import bodies
from api.access import Guarded
from api.parameters import RELEASE, Parameter
from api.problems import Problem
from rules.errors import quoted
from rules.names import did_you_mean


class _OneFormat(DefaultContentNegotiation):
    """Ignores `Accept`, since each route has one format."""

    def select_renderer(
        self, request: Request, renderers: Any, format_suffix: str | None = None
    ) -> tuple[BaseRenderer, str]:
        return renderers[0], renderers[0].media_type


class Route(Guarded):
    parser_classes = [bodies.JsonParser]
    renderer_classes = [JSONRenderer]
    content_negotiation_class = _OneFormat

    accepts: ClassVar[Mapping[str, Sequence[Parameter]]] = {}
    """The query parameters of each method."""

    tolerates: ClassVar[Sequence[str]] = ()
    """Parameters that it takes without offering them, since they have no effect on it."""

    reads_others: ClassVar[bool] = False
    """Its GET has parameters beyond those, and refuses the unknown ones itself."""

    costly: ClassVar[bool] = False

    given: dict[str, str]
    reader: Reader

    def initial(self, request: Request, *args: object, **kwargs: object) -> None:
        """Authenticate, validate the query parameters, set `given` and `reader`, and apply the rate limit."""
        super().initial(request, *args, **kwargs)
        self.given = dict(_single_values(request)) if request.META.get("QUERY_STRING") else {}
        method = "GET" if request.method == "HEAD" else str(request.method)
        if self.given and method in self.accepts and not (method == "GET" and self.reads_others):
            _refuse_unknown_parameters(
                [name for name in self.given if name not in self.tolerates],
                [parameter.name for parameter in self.accepts[method]],
            )
        if method in self.accepts and method != "GET":
            _refuse_conditions(request)
        self.reader = Reader(viewer_of(request.user), RELEASE.read(self.given) or None)
        if self.costly and method == "GET":
            rate_limits.admit_costly(request)
        elif self.costly:
            rate_limits.count_request(request, "costly")

    def options(self, request: HttpRequest, *args: object, **kwargs: object) -> Any:
        """Respond with an empty 204."""
        return HttpResponse(status=204)

    def conditional_response(self, tag: str, respond: Callable[[], HttpResponseBase]) -> HttpResponseBase:
        """Return `respond()` with this ETag, or a 304 without calling it. Raise 412 if If-Match fails."""
        if_match = self.request.META.get("HTTP_IF_MATCH")
        if_none_match = self.request.META.get("HTTP_IF_NONE_MATCH")
        if if_match and not etag_matches(if_match, tag):
            raise Problem(412, "It has changed since that ETag. Read it again without If-Match.")
        is_unchanged = if_none_match and etag_matches(if_none_match, tag)
        response = HttpResponseNotModified() if is_unchanged else respond()
        # Compression weakens the tag and adds to Vary. A 304 is never compressed, yet must say the same.
        may_be_compressed = re_accepts_gzip.search(self.request.META.get("HTTP_ACCEPT_ENCODING", ""))
        response["ETag"] = f'W/"{tag}"' if may_be_compressed else f'"{tag}"'
        if self.request.successful_authenticator:
            response["Cache-Control"] = "private, no-cache"
        else:
            # The second is nginx's word for the first: store this, and check its ETag before each use.
            response["Cache-Control"], response["X-Accel-Expires"] = "no-cache", "@1"
        response["Vary"] = "Authorization, Accept-Encoding"
        return response

    def catalog_etag(self, stamp: Stamp) -> str:
        """Return the ETag of an answer that any change may alter. It differs by account and role."""
        viewer = self.reader.viewer
        sight = f"-u{viewer.account}.{viewer.is_editor + viewer.sees_all}" if viewer.account else ""
        return f"{stamp.epoch}-c{stamp.change}{sight}"

    def file_etag(self, row: DocumentRow) -> str:
        """Return the ETag of a file made from a record, which any change or a newer version may alter."""
        return f"{row.epoch}-c{row.change}-{startup.build_id()}"

    def url_with(self, **parameters: object) -> str:
        """Return this request's URL, with these parameters changed."""
        query = urlencode(self.given | parameters, safe=",/", quote_via=quote)
        return self.request.build_absolute_uri(f"{self.request.path}?{query}")


class AccountRoute(Route):
    """A route that needs one right, to read as well as to write."""

    right: ClassVar[Right]

    def right_for(self, method: str) -> Right | None:
        return None if method == "OPTIONS" else self.right

    @property
    def user(self) -> User:
        return cast(User, self.request.user)


def etag_matches(header: str, tag: str) -> bool:
    """Return True if the header lists this ETag or `*`. A weak one counts, as compression weakens tags."""
    return any(listed.strip().removeprefix("W/").strip('"') in {tag, "*"} for listed in header.split(","))


def json_bytes(value: object) -> bytes:
    return orjson.dumps(value, option=orjson.OPT_UTC_Z)


def json_response(value: object) -> HttpResponse:
    return HttpResponse(json_bytes(value), "application/json")


def unstored_json(value: object, status: int = 200) -> HttpResponse:
    """Return JSON that no cache may keep."""
    response = json_response(value)
    response.status_code, response["Cache-Control"] = status, "no-store"
    return response


def _single_values(request: Request) -> Iterable[tuple[str, str]]:
    """Yield each query parameter and its value. Raise `BadParameter` if it is repeated or holds a NUL."""
    for name, values in request.query_params.lists():
        if len(values) > 1:
            raise BadParameter(name, f"{quoted(name)} is given twice. A list has commas between its values.")
        if "\x00" in values[0]:
            raise BadParameter(name, f"{quoted(name)} holds a NUL character.")
        yield name, values[0]


def _refuse_conditions(request: Request) -> None:
    """Raise a 400 for a write with If-None-Match, or a POST with If-Match, as nothing would check them."""
    if "HTTP_IF_NONE_MATCH" in request.META:
        raise Problem(400, "A write takes no If-None-Match. POST creates a record, and never replaces one.")
    if "HTTP_IF_MATCH" in request.META and request.method == "POST":
        raise Problem(400, "A POST takes no If-Match. In a batch, each operation may have `if_match`.")


def _refuse_unknown_parameters(names: Iterable[str], known: Sequence[str]) -> None:
    for name in names:
        if name not in known:
            takes = f"It takes {', '.join(known)}." if known else "It takes none."
            hint = did_you_mean(name, known)
            raise BadParameter(name, f"This route has no parameter {quoted(name)}.{hint} {takes}")
