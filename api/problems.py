"""The one shape of an error: an RFC 9457 problem document."""

import json
import logging
from collections.abc import Iterable, Mapping, Sequence
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

import orjson
from django.core.exceptions import RequestDataTooBig, SuspiciousOperation
from django.db import Error as DatabaseError
from django.http import HttpResponse
from rest_framework.exceptions import APIException

import rules
from annexes.operations import outages
from annexes.problems import (
    Advice,
    AnnexError,
    BadParameter,
    FieldPath,
    Forbidden,
    InUse,
    NotFound,
    Refused,
    Remark,
    Unavailable,
    Wording,
)
from annexes.rate_limits import TooOften
from rules.harpoon.game.errors import DieNeeded, IllegalAction, NotAllowed, ReusedId
from suggestions.finding import AlreadyDecided
from suggestions.merging import Conflicting

MEDIA_TYPE = "application/problem+json"
LONGEST_HEADER = 3500
RETRY = {"Retry-After": "5"}
WORDING = Wording(
    {
        Advice.SAY_ANNEX: "Say which with the parameter annex.",
        Advice.MAP_COLUMN: 'To read it, give map={{"HEADER": "FIELD"}}.',
        Advice.MAP_NAME: 'Add one, or say which it is: map={{"HEADER": "name"}}.',
        Advice.MAKE_STUBS: "create_missing=true makes a stub of it.",
        Advice.PICK_FIT: "The parameter fit picks another, and all_fits brings them all.",
        Advice.GIVE_VALUE: 'Give it with set={{"{field}": "VALUE"}}.',
        Advice.GIVE_DEFAULT: 'Add a column or a label for it, or give default={{"{field}": "VALUE"}}.',
        Advice.GIVE_UNIT: 'Say which: map={{"{heading}": "{label} ({unit})"}}.',
        Advice.PICK_NAME: 'If so, give map={{"{heading}": "name"}}.',
        Advice.TAKE_AS_SAME: "If it is, give same={name}.",
        Advice.OVERWRITE: "Make the two agree, or give overwrite=true to take the file's.",
        Advice.REPLACE: "replace=true drops what a listing leaves out.",
        Advice.TAKE_RULES: "with_rules=true takes it.",
    },
    {name: name for name in ("annex", "map", "set", "fit", "default", "sheet")},
)
logger = logging.getLogger(__name__)


class Problem(Exception):
    """An error response, raised as an exception. `members` are added to its document: `errors`, `users`."""

    def __init__(
        self, status: int, detail: str, *, headers: Mapping[str, str] | None = None, **members: object
    ) -> None:
        super().__init__(detail)
        self.status, self.detail, self.headers, self.members = status, detail, dict(headers or {}), members

    def response(self) -> HttpResponse:
        title = HTTPStatus(self.status).phrase
        document = {"type": "about:blank", "title": title, "status": self.status, "detail": self.detail}
        body = orjson.dumps(document | self.members)
        return HttpResponse(body, MEDIA_TYPE, self.status, headers=self.headers)


def handle_exception(error: Exception, context: Mapping[str, Any]) -> HttpResponse:
    """Return the problem document for any exception. Log one that is a fault of the program, as a 500."""
    problem = _client_problem(error) or _service_problem(error)
    if problem is None:
        logger.error("The API failed at %r", context["request"].path, exc_info=error)
        problem = Problem(500, "The server failed, and has logged why. Nothing was written.")
    return problem.response()


def _client_problem(error: Exception) -> Problem | None:
    """Return the 4xx problem for an error in the request, or None if it is of another kind."""
    match error:
        case Problem():
            return error
        case IllegalAction() | NotAllowed() | DieNeeded() | ReusedId():
            return _game_problem(error)
        case InUse():
            return Problem(409, str(error), users=error.users)
        case Forbidden():
            return Problem(403, str(error))
        case Refused():
            return _refused_write_problem(error.errors, 409 if isinstance(error, Conflicting) else 400)
        case AlreadyDecided():
            return Problem(409, str(error))
        case BadParameter():
            return Problem(400, str(error), errors=[{"detail": str(error), "parameter": error.parameter}])
        case NotFound() | rules.UnknownCalculator():
            return Problem(404, str(error))
        case rules.RuleError():
            named = {"parameter": error.argument} if error.argument else {}
            return Problem(400, str(error), errors=[{"detail": str(error), **named}])
        case RequestDataTooBig():
            return Problem(413, "The request is larger than the limit.")
        case SuspiciousOperation():
            return Problem(400, str(error))
    return None


def _game_problem(error: IllegalAction | NotAllowed | DieNeeded | ReusedId) -> Problem:
    """Return the problem for an action that was not applied."""
    match error:
        case IllegalAction():
            return Problem(
                400, str(error), errors=[{"detail": str(error), "pointer": json_pointer(error.path)}]
            )
        case DieNeeded():
            return Problem(422, str(error), needs=error.needs)
    return Problem(403 if isinstance(error, NotAllowed) else 409, str(error))


def _service_problem(error: Exception) -> Problem | None:
    """Return the problem for a rate limit, a failed login or an outage, or None for an unexpected error."""
    match error:
        case TooOften():
            return Problem(429, str(error), headers={"Retry-After": str(error.wait_seconds)})
        case Unavailable():
            return Problem(503, str(error), headers=RETRY)
        case AnnexError():
            return Problem(400, str(error))
        case APIException():
            challenge = {"WWW-Authenticate": "Bearer"} if error.status_code == 401 else {}
            return Problem(error.status_code, str(error.detail), headers=challenge)
        case DatabaseError() if outages.is_outage(error):
            logger.error(outages.explain_outage(error))
            detail = "The database cannot be used just now. The server's log says why."
            return Problem(503, detail, headers=RETRY)
    return None


def _refused_write_problem(errors: Sequence[Remark], status: int) -> Problem:
    """Return a problem that says nothing was written, gives the first error, and lists all in `errors`."""
    more = f" (and {len(errors) - 1:,} more)" if len(errors) > 1 else ""
    first = ": ".join(filter(None, [errors[0].place.describe(WORDING), errors[0].describe(WORDING)]))
    return Problem(status, f"Nothing was written. {first}{more}", errors=list(map(remark_as_json, errors)))


def remark_as_json(remark: Remark) -> dict[str, object]:
    """Return an error or notice with its place: in a file, a parameter, or a JSON pointer into the body."""
    place = remark.place
    location: dict[str, object]
    if place.option and not place.file:
        location = {"parameter": place.option}
    elif place.file:
        location = {name: getattr(place, name) for name in ("file", "sheet", "line", "row", "column", "text")}
    else:
        location = {"pointer": json_pointer(remark.path)}
    return {"detail": remark.describe(WORDING)} | {name: value for name, value in location.items() if value}


def json_pointer(path: FieldPath) -> str:
    """Return the path as a JSON Pointer in URI fragment form, such as `#/mounts/0`."""
    steps = (str(step)[:200].replace("~", "~0").replace("/", "~1") for step in path)
    return "#" + "".join(f"/{quote(step)}" for step in steps)


def with_notices(response: HttpResponse, notices: Iterable[str | None]) -> HttpResponse:
    """Return the response, with any of these notices in its `Annex-Notices` header."""
    if remarks := [Remark(notice) for notice in notices if notice]:
        response["Annex-Notices"] = notices_header(remarks)
    return response


def notices_header(notices: Sequence[Remark]) -> str:
    """Return as many of the notices as fit in a header, as JSON in plain ASCII."""
    entries: list[dict[str, object]] = []
    for notice in notices:
        if len(json.dumps([*entries, remark_as_json(notice)])) > LONGEST_HEADER:
            entries.append({"detail": f"{len(notices) - len(entries)} more. A batch reports every notice."})
            break
        entries.append(remark_as_json(notice))
    return json.dumps(entries)
