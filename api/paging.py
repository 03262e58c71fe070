"""The pages of a list. One with a cursor starts at a position, so it holds still while others write."""

import base64
from collections.abc import Sequence
from dataclasses import dataclass

import orjson

from annexes.problems import BadParameter
from annexes.reading import Selection
from api.parameters import CURSOR, LIMIT
from api.route import Route
from rules.references import Reference

_CURSOR_TYPES = {"number": (int, float), "flag": (bool,)}


@dataclass(frozen=True)
class Page:
    references: list[Reference]
    count: int
    next: str | None
    previous: str | None

    def as_body(self, results: Sequence[object]) -> dict[str, object]:
        """Return the response's body: the results, with the count and the links."""
        return {"count": self.count, "next": self.next, "previous": self.previous, "results": results}


def single_page(results: Sequence[object]) -> dict[str, object]:
    """Return the body of a list that has no other pages."""
    return Page([], len(results), None, None).as_body(results)


def offset_page(route: Route, count: int, start: int, limit: int) -> Page:
    """Return the count and the links for a list that is paged by `offset`."""
    following = route.url_with(offset=start + limit) if start + limit < count else None
    return Page([], count, following, route.url_with(offset=max(0, start - limit)) if start else None)


def paginate(selection: Selection, route: Route) -> Page:
    """Return the page that the request's `limit` and `cursor` ask for."""
    limit, cursor = LIMIT.read(route.given), CURSOR.read(route.given)
    start, stop = 0, limit
    if cursor is not None:
        direction, position = _decode_cursor(cursor, selection)
        if direction == "after":
            start = selection.index_after(position)
            stop = start + limit
        else:
            stop = selection.index_of(position)
            start = max(0, stop - limit)
    stop = min(stop, len(selection))

    def page_url(direction: str, index: int) -> str:
        target: list[object] = [direction, _format_ordering(selection), selection.position(index)]
        return route.url_with(cursor=_encode_cursor(target))

    return Page(
        selection.references(start, stop),
        len(selection),
        page_url("after", stop - 1) if start < stop < len(selection) else None,
        page_url("before", start) if 0 < start < stop else None,
    )


def _format_ordering(selection: Selection) -> str:
    """Return the list's sort order as `ordering` spells it: `-damage_points,name`."""
    ordering = selection.query.ordering
    return ",".join(("-" if order.descending else "") + order.facet.name for order in ordering)


def _encode_cursor(cursor: list[object]) -> str:
    return base64.urlsafe_b64encode(orjson.dumps(cursor)).decode().rstrip("=")


def _decode_cursor(cursor: str, selection: Selection) -> tuple[str, list[object]]:
    """Return the cursor's direction and position. Raise `BadParameter` if it is not one of this list's."""
    try:
        decoded = orjson.loads(base64.urlsafe_b64decode(cursor + "=="))
    except ValueError:
        decoded = None
    kinds = [_CURSOR_TYPES.get(order.facet.kind, (str,)) for order in selection.query.ordering]
    match decoded:
        case ["after" | "before" as direction, ordering, [*values, str(key)]] if (
            ordering == _format_ordering(selection)
            and len(values) == len(kinds)
            and all(
                value is None or isinstance(value, kind) for value, kind in zip(values, kinds, strict=True)
            )
        ):
            return direction, [*values, key]
    raise bad_cursor_error()


def bad_cursor_error() -> BadParameter:
    return BadParameter("cursor", "That cursor is not one of this list's. Follow `next` as it is given.")
