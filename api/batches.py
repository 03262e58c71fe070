"""The routes that make many writes as one change: `batch/` and `import/`."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

import orjson
from django.http import HttpResponse
from rest_framework.parsers import MultiPartParser
from rest_framework.request import Request

from annexes import importing, writing
from annexes.fields import Choice, Declared, GroupField, ListOf, MapOf, Text
from annexes.importing.limits import UPLOAD_BYTES
from annexes.operations import imports
from annexes.problems import BadParameter, InvalidValue, Refused, Remark
from annexes.schema.collections import COLLECTIONS
from annexes.writing import Outcome, Policy
from api import bodies, editing
from api.parameters import DRY_RUN, MESSAGE, switch, text
from api.problems import Problem, remark_as_json
from api.route import Route, json_response
from rules.errors import quoted

MOST_OPERATIONS = 1000

OPERATION = GroupField(
    action=Choice("Action", "As POST, PUT, PATCH or DELETE.", of=get_args(editing.Verb), required=True),
    collection=Choice("Collection", "The record's collection.", of=list(COLLECTIONS), required=True),
    key=Text("Key", "The record's key, for every action but create."),
    record=Declared("Record", "The body of that POST, PUT or PATCH."),
    if_match=Text("If-Match", "The ETag that the record must still have."),
)
BATCH = GroupField(
    message=Text("Message", MESSAGE.help_text, max_length=writing.MESSAGE.longest, lines=True),
    operations=ListOf(
        "Operations", "They may refer to each other.", item=OPERATION, most=MOST_OPERATIONS, required=True
    ),
)


class Batch(Route):
    accepts = {"POST": (DRY_RUN,)}
    costly = True

    def post(self, request: Request) -> HttpResponse:
        """Apply the body's operations as one change, all or nothing, and respond with the report."""
        batch = bodies.accept(BATCH, request)
        if errors := list(_validate_operations(batch["operations"])):
            raise Refused(errors)
        operations = [
            editing.Operation(
                operation["action"],
                COLLECTIONS[operation["collection"]],
                operation["key"],
                operation["record"] or {},
                operation["if_match"],
                ("operations", index, "record"),
            )
            for index, operation in enumerate(batch["operations"])
        ]
        message = batch["message"] or "Batch through the API"
        with writing.writer():
            outcome, references = editing.apply_operations(self, operations, message)
        return json_response(_build_report(outcome, references, documents=DRY_RUN.read(self.given)))


def _validate_operations(operations: list[dict[str, Any]]) -> Iterator[Remark]:
    """Yield an error for each operation that repeats a record, or whose members do not suit its action."""
    seen = set()
    if not operations:
        yield Remark("A batch needs at least one operation.", path=("operations",))
    for index, operation in enumerate(operations):
        action, key, record = operation["action"], operation["key"], operation["record"]
        path = ("operations", index)
        if (action == "create") != (key is None):
            message = "Every action needs a key but create, whose record may hold one."
            yield Remark(message, path=(*path, "key"))
        if (record is not None) if action == "delete" else not isinstance(record, dict):
            yield Remark("Every action needs a record, as an object, but delete.", path=(*path, "record"))
        if action == "create" and operation["if_match"]:
            yield Remark("A new record has no ETag to match.", path=(*path, "if_match"))
        if key and (operation["collection"], key) in seen:
            yield Remark(f"An earlier operation is about {quoted(key)} too.", path=(*path, "key"))
        seen.add((operation["collection"], key))


ANNEX = text("annex", "The collection that a table holds, where its headers leave any doubt.", 60)
MAP = text("map", 'A JSON object that names the field for a column: `{"Tons": "standard_tons"}`.', 8000)
SET = text("set", 'A JSON object of values for every record, as typed in a cell: `{"nation": "us"}`.', 8000)
DEFAULT = text("default", "As `set`, but only for records that have no such value.", 8000)
SHEETS = text(
    "sheets", 'A JSON object that gives a sheet its collection, or skips it: `{"Members": "skip"}`.', 8000
)
SAME = text(
    "same", "Names of likely duplicates to take as the records that they resemble, with `;` between.", 8000
)
SOURCE = text("source", "The title of a source to add to every record.", 200)
FIT = text("fit", "Which of an article's several fits to read; the first if left out.", 200)
CREATE_MISSING = switch("create_missing", "Make a marked stub for each unknown system.")
SKIP_INVALID = switch("skip_invalid", "Report the records with errors in `skipped`, and write the rest.")
REPLACE = switch("replace", "A listing or JSON record replaces the whole record.")
OVERWRITE = switch("overwrite", "The file wins its conflicts.")
WITH_RULES = switch("with_rules", "Take another database's rule tables and Annex Q too.")
ALL_FITS = switch("all_fits", "Bring in an article's other fits too, as dated followers.")
_SWITCHES = (ALL_FITS, CREATE_MISSING, SKIP_INVALID, REPLACE, OVERWRITE, WITH_RULES)


class Import(Route):
    accepts = {"POST": (ANNEX, MAP, SET, DEFAULT, SHEETS, SAME, SOURCE, FIT, *_SWITCHES, MESSAGE, DRY_RUN)}
    parser_classes = [MultiPartParser]
    costly = True

    def initial(self, request: Request, *args: object, **kwargs: object) -> None:
        """Refuse an upload over the size limit with a 413, and then make the usual checks."""
        # The check of a login reads the body, so this one comes first.
        length = request.META.get("CONTENT_LENGTH") or ""
        if length.isdigit() and int(length) > UPLOAD_BYTES:
            raise Problem(413, f"An upload may have at most {UPLOAD_BYTES:,} bytes in all.")
        super().initial(request, *args, **kwargs)

    def post(self, request: Request) -> HttpResponse:
        """Import the uploaded files with the query's options, and respond with the report."""
        files = request.FILES.getlist("file")
        if not files or request.POST or set(request.FILES) != {"file"}:
            detail = "Send one or more files, each as a part named file. Options go in the address."
            raise Problem(400, detail)
        options = importing.Options(
            ANNEX.read(self.given),
            self._json_parameter("map"),
            self._json_parameter("set"),
            fit=FIT.read(self.given),
            defaults=self._json_parameter("default"),
            sheets=self._json_parameter("sheets"),
            replace=REPLACE.read(self.given),
            all_fits=ALL_FITS.read(self.given),
        )
        policy = Policy(
            dry_run=DRY_RUN.read(self.given),
            skip_invalid=SKIP_INVALID.read(self.given),
            create_missing=CREATE_MISSING.read(self.given),
            source=SOURCE.read(self.given),
            same=tuple(self.given.get("same", "").split(";")),
            overwrite=OVERWRITE.read(self.given),
            with_rules=WITH_RULES.read(self.given),
        )
        uploads = [importing.Upload(str(file.name), file.read()) for file in files]
        message, author = MESSAGE.read(self.given) or "", self.reader.viewer
        outcome = imports.import_files(uploads, options, policy, message=message, author=author)
        return json_response(_build_report(outcome, outcome.references, documents=policy.dry_run))

    def _json_parameter(self, name: str) -> dict[str, str]:
        """Parse a query parameter as a JSON object of strings, {} if absent. Raise `BadParameter`."""
        try:
            parsed = orjson.loads(self.given.get(name, "{}"))
            return MapOf(item=Text(required=True, max_length=2000)).convert(parsed)
        except (orjson.JSONDecodeError, InvalidValue, RecursionError):
            raise BadParameter(name, f"{name} must be a JSON object whose values are text.") from None


def _build_report(
    outcome: Outcome, references: Sequence[str | None], *, documents: bool
) -> dict[str, object]:
    """Return the response's body for a write. With `documents`, add each document, as a dry run needs."""
    return {
        "change": outcome.change,
        "records": references,
        "documents": [
            {
                "collection": effect.reference.collection,
                "key": effect.reference.key,
                "action": effect.action.value,
                **({"document": orjson.Fragment(effect.after)} if documents and effect.after else {}),
            }
            for effect in outcome.effects
        ],
        "notices": [remark_as_json(notice) for notice in outcome.notices],
        "skipped": [remark_as_json(error) for error in outcome.skipped],
    }
