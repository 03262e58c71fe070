"""The ships and aircraft that a user ticked or named, as the first units of a force."""

from django.http import HttpRequest

from annexes.problems import AnnexError
from annexes.reading import Reader
from annexes.schema.collections import COLLECTIONS
from rules.collections import PLATFORMS
from rules.fits import class_key
from rules.records import Record
from rules.references import Reference
from web.accounts.access import reader_for

PICKED_AS = "picked_as"
"""A picked unit's extra member: the hull's name or number that was given, or else ""."""


def picked_units(request: HttpRequest, year: int | None = None) -> list[Record]:
    """Return a force's unit for each `pick` in the URL, on its nation's side. Raises `AnnexError`.

    One whose fit the `year` picked names its class, so that the form's year picks again.
    """
    reader, texts = reader_for(request), request.GET.getlist("pick")
    check_pick_count(len(texts))
    units = {text: _picked_unit(reader, text, year) for text in dict.fromkeys(texts)}
    return [units[text] for text in texts]


def check_pick_count(count: int) -> None:
    """Raise `AnnexError` if a force cannot have so many rows."""
    [units] = COLLECTIONS["forces"].parts
    if count > units.most:
        raise AnnexError(f"A force has at most {units.most:,} rows of units, and {count:,} are picked.")


def _picked_unit(reader: Reader, text: str, year: int | None) -> Record:
    reference, hull, _ = reader.pick(text, PLATFORMS, year, for_force=True)
    is_dated = year and reference == reader.pick(text, PLATFORMS, year).reference
    nation = Reference.of("nations", reader.document(reference)["nation"])
    return {
        "side": reader.names([nation])[nation][:60],
        "count": 1,
        "platform": (base_fit(reader, reference) if is_dated else None) or reference,
        "name": hull["name"] if hull else None,
        PICKED_AS: text.strip() if hull else "",
    }


def base_fit(reader: Reader, reference: Reference) -> Reference | None:
    """Return the record that a class's fits go back to, or None if it has no other. Raises `NotFound`."""
    fits = {fit["key"]: fit for fit in reader.fits(reference)}
    key = class_key(fits[reference.key], fits.get)
    return Reference.of(reference.collection, key) if len(fits) > 1 else None
