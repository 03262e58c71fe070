"""Builds a list's query. The API takes one ship type or one weapon; here a family will do."""

from collections.abc import Mapping
from dataclasses import replace

from annexes.reading import Reader
from annexes.reading.filters import Filter, Query, split_values
from annexes.schema.collections import Collection
from annexes.schema.facets import facets
from rules.collections import CARRIED
from rules.names import fold
from rules.ship_types import TYPES, family_of_word, type_of

FAMILIES = sorted({kind.family for kind in TYPES})


def build_query(reader: Reader, collection: Collection, params: Mapping[str, str]) -> Query:
    """Return the query for a list page's parameters, by name unless ordered. Raises `BadParameter`.

    `type` may be a family such as "frigate", and `carries` a word such as "Exocet", for any of that name.
    """
    strict, conditions = {"ordering": "name", **params}, []
    if collection.name == "ships" and (codes := _type_codes(reader, params.get("type", ""))) is not None:
        conditions.append(Filter(facets(collection)["type"], "in", codes))
        del strict["type"]
    carried = split_values("carries", params["carries"]) if collection.parts and params.get("carries") else []
    families = {text: frozenset[str](reader.find_by_words(text, CARRIED)) for text in carried}
    strict["carries"] = ",".join(text for text in carried if not families[text])
    query = reader.parse_query(collection, {name: text for name, text in strict.items() if text}, ["release"])
    carries = (*query.carries, *filter(None, families.values()))
    return replace(query, conditions=(*query.conditions, *conditions), carries=carries)


def _type_codes(reader: Reader, text: str) -> frozenset[str] | None:
    """Return the catalog's type codes for a word such as "frigate", or None for other text, such as FFG."""
    wanted = fold(text).removesuffix("s")
    kinds = [kind for kind in TYPES if wanted in (fold(kind.family), fold(kind.words))]
    kinds = kinds or [kind for kind in TYPES if kind.family == family_of_word(text.lower())]
    return frozenset(fold(code) for code in reader.ship_types() if type_of(code) in kinds) if kinds else None


def count_unsure(reader: Reader, query: Query) -> int:
    """Count the records that pass the `in_service` filter only because their last year is unknown."""
    if query.in_service is None:
        return 0
    lacking = Filter(facets(query.collection)["out_of_service_year"], "isnull", True)
    return len(reader.select(replace(query, conditions=(*query.conditions, lacking))))
