"""Pages that start at a position, not at a count, so that they hold still while others write."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass

import orjson

from annexes.problems import BadParameter
from annexes.reading import Selection
from api.parameters import CURSOR, LIMIT
from api.route import Route
from rules.references import Reference

_HELD = {"number": (int, float), "flag": (bool,)}


@dataclass(frozen=True)
class Page:
    references: list[Reference]
    count: int
    next: str | None
    previous: str | None

    def around(self, results: Sequence[object]) -> dict[str, object]:
        return {"count": self.count, "next": self.next, "previous": self.previous, "results": results}


def only_page(results: Sequence[object]) -> dict[str, object]:
    """A list that has no other pages."""
    return Page([], len(results), None, None).around(results)


def page_of(selection: Selection, route: Route) -> Page:
    limit, cursor = LIMIT.read(route.given), CURSOR.read(route.given)
    start, stop = 0, limit
    if cursor is not None:
        direction, position = _decoded(cursor, selection)
        if direction == "after":
            start = selection.index_after(position)
            stop = start + limit
        else:
            stop = selection.index_of(position)
            start = max(0, stop - limit)
    stop = min(stop, len(selection))

    def link(direction: str, index: int) -> str:
        return route.address(cursor=_encoded([direction, _ordering(selection), selection.position(index)]))

    return Page(
        selection.references(start, stop),
        len(selection),
        link("after", stop - 1) if start < stop < len(selection) else None,
        link("before", start) if 0 < start < stop else None,
    )


def _ordering(selection: Selection) -> str:
    return ",".join(
        ("-" if order.descending else "") + order.facet.name for order in selection.query.ordering
    )


def _encoded(cursor: list[object]) -> str:
    return base64.urlsafe_b64encode(orjson.dumps(cursor)).decode().rstrip("=")


def _decoded(cursor: str, selection: Selection) -> tuple[str, list[object]]:
    try:
        decoded = orjson.loads(base64.urlsafe_b64decode(cursor + "=="))
    except ValueError:
        decoded = None
    kinds = [_HELD.get(order.facet.kind, (str,)) for order in selection.query.ordering]
    match decoded:
        case ["after" | "before" as direction, ordering, [*values, str(key)]] if (
            ordering == _ordering(selection)
            and len(values) == len(kinds)
            and all(
                value is None or isinstance(value, kind) for value, kind in zip(values, kinds, strict=True)
            )
        ):
            return direction, [*values, key]
    raise foreign_cursor()


def foreign_cursor() -> BadParameter:
    return BadParameter("cursor", "That cursor is not one of this list's. Follow `next` as it is given.")
