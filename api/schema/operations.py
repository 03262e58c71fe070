"""The OpenAPI operation of each route."""

from collections.abc import Iterator

import rules
from annexes.reading import filters
from annexes.schema.collections import Collection
from annexes.schema.facets import Facet
from api import batches, calculators, games, printing, records, scenarios, search, suggestions, syncing
from api.bodies import MergePatchParser
from api.problems import MEDIA_TYPE
from api.route import Route
from api.schema import examples, rule_types
from api.schema.builders import STRING, Schema, array, described, object_schema, pascal_case, ref
from api.schema.records import schema_name
from rules.arguments import YEAR

PROBLEMS = {
    400: "A parameter or a field is at fault",
    401: "It needs an account's token, or in a game a seat's",
    403: "The role or the seat may not do that, or a login came without its CSRF token",
    404: "There is no such record, release or route",
    409: "The record exists or is in use, a suggestion conflicts or is decided, or an action has that id",
    410: "The database was restored or replaced",
    412: "The record has changed since that ETag",
    413: "The body is larger than the limit",
    415: "The body has another media type",
    422: "The action asked to type its dice, and `needs` has the next",
    429: "Too many such requests in one minute",
    503: "The database is busy or away",
}

_FIXED: dict[type[Route], tuple[str, str, str]] = {
    syncing.Index: ("index", "The collections, and where the database stands", "Index"),
    syncing.Dump: ("dump", "Every document, from one snapshot", "Dump"),
    syncing.Changes: ("changes", "The changes after one, with the documents that each altered", "Changes"),
    syncing.Releases: ("releases", "The releases, oldest first", "Releases"),
    search.Search: ("search", "Search every collection by name", "Hits"),
    calculators.Calculators: ("calculators", "The calculators and their arguments", "Calculators"),
    batches.Batch: ("batch", "Many writes as one change, all or nothing", "Report"),
    batches.Import: ("import_files", "Import listings, spreadsheets or JSON", "Report"),
}
# The name, summary, answer and request body of each method of the games' routes.
_GAMES: dict[tuple[type[Route], str], tuple[str, str, str | None, str | None]] = {
    (games.Games, "GET"): ("list", "The games that this account started", "StartedGames", None),
    (games.Games, "POST"): ("create", "Start a game of a force", "StartedGame", "GameNewGameInput"),
    (games.GameDetail, "GET"): ("retrieve", "What the seat sees. Poll it with its ETag", "GameView", None),
    (games.GameDetail, "DELETE"): (
        "destroy",
        "The referee, or with none the starter, deletes the game",
        None,
        None,
    ),
    (games.Actions, "POST"): ("act", "Apply an action, and get the new view", "GameView", "GameActionInput"),
    (games.Log, "GET"): ("log", "The seat's whole log, oldest first", "GameLog", None),
    (games.Chances, "GET"): ("chances", "A unit's weapons against a kind of target", "GameChances", None),
    (games.Shots, "GET"): ("shots", "What a side's weapons could do at a contact", "GameShots", None),
    (games.Replay, "GET"): (
        "replay",
        "The true plot, turn by turn, once the game has ended",
        "GameReplay",
        None,
    ),
    (games.Report, "GET"): ("report", "The tracks and the outcome, once the game has ended", None, None),
    (games.Join, "POST"): (
        "join",
        "Swap an invitation for a seat's token, once",
        "GameSeat",
        "GameInvitationInput",
    ),
    (games.Weapons, "GET"): ("weapons", "The weapons that a hit can name", "GameWeapons", None),
    (games.Seats, "GET"): (
        "seats",
        "The referee reads every seat's token, or the starter the invitations",
        "StartedGame",
        None,
    ),
    (games.Seats, "POST"): ("replace", "The referee replaces a token", "StartedGame", "GameSeatChoiceInput"),
    (games.Pack, "GET"): ("pack", "The seat's forms as they stand", None, None),
}
_SUGGESTIONS: dict[tuple[type[Route], str], tuple[str, str, str | None, str | None]] = {
    (suggestions.Suggestions, "GET"): ("list", "Your suggestions, or for an editor all", "Suggestions", None),
    (suggestions.Suggestions, "POST"): ("create", "Suggest a correction", "Suggestion", "SuggestionInput"),
    (suggestions.SuggestionDetail, "GET"): ("retrieve", "What became of a suggestion", "Suggestion", None),
    (suggestions.SuggestionDetail, "DELETE"): ("withdraw", "Withdraw your own suggestion", None, None),
    (suggestions.Accept, "POST"): ("accept", "An editor accepts it", "Suggestion", "AcceptanceInput"),
    (suggestions.Decline, "POST"): ("decline", "An editor declines it", "Suggestion", "RefusalInput"),
}
_DETAIL = {
    "GET": ("retrieve", "Read a record"),
    "PUT": ("update", "Replace a record; a field that is left out becomes unknown"),
    "PATCH": ("partial_update", "Replace the fields that are given, each as a whole"),
    "DELETE": ("destroy", "Delete a record that nothing uses"),
}
_SPECIAL = {
    "ordering": (
        STRING,
        "Fields or derived values with commas between: `-damage_points,name`. `-` is descending."
        " Words sort by the alphabet, and unknown values last.",
    ),
    "carries": (STRING, "Only those that carry all of these, with commas between: `missiles/harpoon`."),
    "in_service": (
        {"type": "integer"},
        "Only those in service in this year: of each class, the fit that the year picks."
        " Other filters apply to that fit.",
    ),
}
_TAG = {"ETag": {"schema": STRING}}
_LOCATION = {"Location": {"schema": STRING, "description": "The record's address."}}
_CHANGE = {
    "Annex-Change": {"schema": {"type": "integer"}, "description": "The new change, if anything differed."}
}
_NOTICES = {"Annex-Notices": {"schema": STRING, "description": "A JSON list of `Remark`, if there are any."}}
_WRITTEN = {**_TAG, **_CHANGE, **_NOTICES}


def describe_operation(route: Route, method: str, path: str) -> Schema:
    """Return the OpenAPI operation for one method of a route."""
    if isinstance(route, records.CollectionRoute):
        operation = _collection_operation(route, method) | {"tags": [route.collection.name]}
    elif isinstance(route, calculators.Calculation):
        operation = _calculator_operation(rules.CALCULATORS[route.name])
    elif (type(route), method) in _GAMES:
        operation = _game_operation(route, method)
    elif (type(route), method) in _SUGGESTIONS:
        operation = _suggestion_operation(route, method)
    else:
        operation = _fixed_route_operation(route, method)
    shared = [
        _query_parameter(
            parameter.name, dict(parameter.schema), parameter.help_text, required=parameter.field.required
        )
        for parameter in route.accepts[method]
    ]
    if "{key}" in path:
        key = {"name": "key", "in": "path", "required": True, "schema": STRING}
        example = isinstance(route, records.CollectionRoute) and examples.KEYS.get(route.collection.name)
        shared.insert(0, key | ({"example": example} if example else {}))
    if "{id}" in path:
        shared.insert(0, {"name": "id", "in": "path", "required": True, "schema": {"type": "integer"}})
    is_file = isinstance(route, printing.PdfRoute | scenarios.SimPlot | games.Pack)
    if is_file or (isinstance(route, records.PlatformDetail) and method == "GET"):
        operation["responses"]["200"]["headers"] = _TAG | _NOTICES
    if "304" in operation["responses"]:
        shared.append(_header_parameter("If-None-Match", "Answer 304 if it still has this ETag."))
        shared.append(_header_parameter("If-Match", "Answer 412 unless it has this ETag."))
    statuses = [400, 401, 404, 412, 429, 503] + ([] if method == "GET" else [403, 409, 413, 415])
    statuses += [410] if isinstance(route, syncing.Changes) else []
    statuses += [422] if isinstance(route, games.Actions) else []
    is_restricted = isinstance(route, games.SeatRoute) or route.right_for(method)
    statuses += [403] if is_restricted and method == "GET" else []
    problems = {
        str(status): {"$ref": f"#/components/responses/Problem{status}"} for status in sorted(statuses)
    }
    # The HTTP server gives this one itself, with no body.
    problems["414"] = {"description": "The address is longer than 64 KB"}
    return operation | {
        "parameters": [*shared, *operation.get("parameters", [])],
        "responses": operation["responses"] | problems,
        "security": _security(route, method),
    }


def _security(route: Route, method: str) -> list[Schema]:
    """Return each way in which a request may be authenticated. An empty one means that it need not be."""
    if isinstance(route, games.SeatRoute):
        return [{"seat": []}]
    if isinstance(route, games.Join):
        return [{}]
    return [{"token": []}, {"login": []}, *([] if route.right_for(method) else [{}])]


def problem_responses() -> dict[str, Schema]:
    """Return the OpenAPI response for each error status, by names such as `Problem404`."""
    content = {MEDIA_TYPE: {"schema": ref("Problem")}}
    return {
        f"Problem{status}": {"description": text, "content": content} for status, text in PROBLEMS.items()
    }


def _operation(name: str, summary: str, responses: Schema, **more: object) -> Schema:
    """Return an OpenAPI operation whose id is `name`, with `more` as further members."""
    return {"operationId": name.replace("-", "_"), "summary": summary, "responses": responses, **more}


def _response(schema: Schema, headers: Schema, media_type: str = "application/json") -> Schema:
    """Return an OpenAPI success response with this body and these headers."""
    return {"description": "Done", "headers": headers, "content": {media_type: {"schema": schema}}}


def _responses_with_etag(schema: Schema, media_type: str = "application/json") -> Schema:
    """Return the OpenAPI responses of a conditional GET: a 200 with this body, and a 304."""
    return {"200": _response(schema, _TAG, media_type), "304": {"description": "It still has that ETag"}}


def _request_body(name: str, media_type: str = "application/json") -> Schema:
    return {"required": True, "content": {media_type: {"schema": ref(name)}}}


def _query_parameter(name: str, schema: Schema, text: str, *, required: bool = False) -> Schema:
    parameter = described({"name": name, "in": "query", "schema": schema}, text)
    return parameter | {"required": True} if required else parameter


def _header_parameter(name: str, text: str) -> Schema:
    return described({"name": name, "in": "header", "schema": STRING}, text)


def _fixed_route_operation(route: Route, method: str) -> Schema:
    """Return the operation of a route that belongs to no collection or calculator."""
    name, summary, answer = _FIXED[type(route)]
    if method == "GET":
        tag = "calculators" if isinstance(route, calculators.Calculators) else "catalog"
        return _operation(name, summary, _responses_with_etag(ref(answer)), tags=[tag])
    is_batch = isinstance(route, batches.Batch)
    body = _request_body("Batch") if is_batch else _request_body("Upload", "multipart/form-data")
    return _operation(name, summary, {"200": _response(ref(answer), {})}, tags=["catalog"], requestBody=body)


def _game_operation(route: Route, method: str) -> Schema:
    name, summary, answer, body = _GAMES[type(route), method]
    if isinstance(route, games.Pack):
        responses = _responses_with_etag(STRING | {"format": "binary"}, "application/pdf")
    elif answer is None:
        responses = {"204": {"description": "Deleted"}}
    elif name == "create":
        responses = {"201": _response(ref(answer), _LOCATION)}
    elif method == "GET" and not isinstance(route, games.Games | games.Seats):
        responses = _responses_with_etag(ref(answer))
    else:
        responses = {"200": _response(ref(answer), {})}
    more = {"requestBody": _request_body(body)} if body else {}
    return _operation(f"games_{name}", summary, responses, tags=["games"], **more)


def _suggestion_operation(route: Route, method: str) -> Schema:
    name, summary, answer, body = _SUGGESTIONS[type(route), method]
    if answer is None:
        responses: Schema = {"204": {"description": "Withdrawn"}}
    elif name == "create":
        responses = {"201": _response(ref(answer), _LOCATION)}
    else:
        responses = {"200": _response(ref(answer), _CHANGE | _NOTICES if name == "accept" else {})}
    more = {"requestBody": _request_body(body) | {"required": name != "accept"}} if body else {}
    return _operation(f"suggestions_{name}", summary, responses, tags=["suggestions"], **more)


def _calculator_operation(calculator: rules.Calculator) -> Schema:
    result = rule_types.type_schema(calculator.result_type)
    answer = object_schema({"result": result, "working": array(ref("Step"))})
    headers = _NOTICES if YEAR in calculator.arguments else {}
    return _operation(
        f"calc_{calculator.name}",
        f"{calculator.summary} ({calculator.rule})",
        {"200": _response(answer | {"title": f"{pascal_case(calculator.name)}Answer"}, headers)},
        tags=["calculators"],
        parameters=[rule_types.argument_parameter(argument, calculator) for argument in calculator.arguments],
    )


def _collection_operation(route: records.CollectionRoute, method: str) -> Schema:
    collection = route.collection
    prefix, name = collection.name, schema_name(collection)
    written = _response(ref(name), _WRITTEN)
    moved = {"301": {"description": "It was merged into another record", "headers": _LOCATION}}
    if isinstance(route, printing.PdfRoute):
        form, content = route.file_name.removesuffix(".pdf"), STRING | {"format": "binary"}
        responses = _responses_with_etag(content, "application/pdf") | moved
        return _operation(f"{prefix}_{form}", f"Print {route.file_name}", responses)
    if isinstance(route, scenarios.SimPlot):
        responses = _responses_with_etag({"type": "object"}) | moved
        return _operation("forces_simplot", "The force as a SimPlot scenario", responses)
    if isinstance(route, records.Users):
        responses = _responses_with_etag(ref("Users")) | moved
        return _operation(f"{prefix}_users", "The records that refer to one", responses)
    if isinstance(route, records.List) and method == "GET":
        parameters = list(_filter_parameters(collection))
        responses = _responses_with_etag(ref(f"{name}Page"))
        return _operation(f"{prefix}_list", "List, filter and sort", responses, parameters=parameters)
    body = _request_body(f"{name}Input")
    if isinstance(route, records.List):
        created = _response(ref(name), _WRITTEN | _LOCATION)
        responses = {"201": created, "200": written | {"description": "A dry run"}}
        return _operation(f"{prefix}_create", "Create a record", responses, requestBody=body)
    verb, summary = _DETAIL[method]
    if method == "GET":
        return _operation(f"{prefix}_{verb}", summary, _responses_with_etag(ref(name)) | moved)
    condition = [_header_parameter("If-Match", "Refuse unless it has this ETag.")]
    if method == "DELETE":
        responses = {"204": {"description": "Deleted", "headers": _CHANGE}}
        return _operation(f"{prefix}_{verb}", summary, responses, parameters=condition)
    if method == "PATCH":
        merge_patch = {"type": "object", "description": "RFC 7396."}
        body["content"][MergePatchParser.media_type] = {"schema": merge_patch}
    return _operation(f"{prefix}_{verb}", summary, {"200": written}, parameters=condition, requestBody=body)


def _filter_parameters(collection: Collection) -> Iterator[Schema]:
    """Yield an OpenAPI query parameter for each filter of the collection's list, and for its ordering."""
    for name in filters.special_parameters(collection):
        yield _query_parameter(name, *_SPECIAL[name])
    for name, (facet, lookup) in filters.filter_parameters(collection).items():
        parameter = _query_parameter(name, _filter_schema(facet, lookup), "")
        if lookup == "in":
            parameter["explode"] = False
        unit = rule_types.unit_of(facet.member) if facet.derived and facet.kind == "number" else facet.unit
        yield parameter if lookup else described(parameter, facet.help_text, unit)


def _filter_schema(facet: Facet, lookup: str) -> Schema:
    if lookup == "isnull" or facet.kind == "flag":
        return {"type": "boolean"}
    schema: Schema = {"type": "number"} if facet.kind == "number" else dict(STRING)
    if facet.options:
        schema["enum"] = list(facet.options)
    return array(schema) if lookup == "in" else schema
