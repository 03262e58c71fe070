"""Keeping a record's estimate marks and citations true to its figures."""

from collections.abc import Collection as Names
from functools import cache

from annexes.schema.collections import Collection
from annexes.schema.parts.base import Linker
from rules.errors import quoted
from rules.names import did_you_mean, fold
from rules.records import Record
from rules.records.common_fields import NOT_FIGURES

NOT_CITABLE = NOT_FIGURES - {"name", "remarks"}
"""The fields that take no citation and no estimate mark."""


@cache
def _citable_fields(collection: Collection) -> dict[str, str]:
    """Map the folded name and label of each field that can be cited or marked to the field's name."""
    fields = {name: field for name, field in collection.fields.items() if name not in NOT_CITABLE}
    return {fold(field.label): name for name, field in fields.items()} | {fold(name): name for name in fields}


def field_named(word: str, collection: Collection, error_field: str, linker: Linker) -> str:
    """Return the citable field's name that `word` means, or add an error on `error_field` and return ""."""
    if name := _citable_fields(collection).get(fold(word)):
        return name
    hint = did_you_mean(word, map(collection.label_of, _citable_fields(collection).values()))
    label = collection.label_of(error_field)
    linker.error((error_field,), f"{label} names {quoted(word)}, which is not a field.{hint}")
    return ""


def drop_outdated(record: Record, before: Record, *, entered: Names[str], keep: Names[str]) -> None:
    """Drop the estimate marks of entered figures, and the citations of changed ones.

    `keep` names those of `estimated` and `citations` that the same draft states.
    """
    if "estimated" not in keep:
        record["estimated"] = [name for name in record["estimated"] if name not in entered]
    if "citations" not in keep:
        record["citations"] = {
            name: citation
            for name, citation in record["citations"].items()
            if citation != before["citations"].get(name)
            or (record[name] == before[name] and citation["source"] in record["sources"])
        }


def keep_unmentioned(record: Record, before: Record, given: Names[str]) -> None:
    """Put back the marks and citations of the figures that a file's record does not give.

    A record with no figure at all is about the marks or citations themselves, and states them whole.
    """
    if set(given) - {*NOT_CITABLE, "name", "nation", "type"}:
        marks = [name for name in before["estimated"] if name not in given]
        cited = {name: citation for name, citation in before["citations"].items() if name not in given}
        record["estimated"] = [*record["estimated"], *marks]
        record["citations"] = dict(sorted((cited | record["citations"]).items()))


def tidy(record: Record, collection: Collection) -> None:
    """Put marks in field order, on known figures only, and add whatever is cited to the sources."""
    if marked := set(record["estimated"]):
        record["estimated"] = [
            name for name in collection.fields if name in marked and record[name] not in (None, [])
        ]
    if cited := [citation["source"] for citation in record["citations"].values()]:
        record["sources"] = list(dict.fromkeys([*record["sources"], *cited]))
