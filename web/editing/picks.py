"""The ships and aircraft that a user ticked, as the first units of a force."""

from django.http import HttpRequest

from annexes.problems import AnnexError
from annexes.schema.collections import COLLECTIONS
from rules.collections import PLATFORMS
from rules.records import Record
from rules.references import Reference
from web.accounts.access import reader_for


def picked_units(request: HttpRequest) -> list[Record]:
    """Return a force's unit for each `pick` in the URL, on its nation's side. Raises `AnnexError`."""
    reader, texts = reader_for(request), request.GET.getlist("pick")
    [units] = COLLECTIONS["forces"].parts
    if len(texts) > units.most:
        raise AnnexError(f"A force has at most {units.most:,} rows of units, and {len(texts):,} are picked.")
    picks = [reader.find(text, PLATFORMS) for text in texts]
    documents = reader.fetch(picks)
    nations = {pick: Reference.of("nations", documents[pick]["nation"]) for pick in picks}
    names = reader.names(nations.values())
    return [{"side": names[nations[pick]][:60], "count": 1, "platform": pick} for pick in picks]
