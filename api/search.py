from dataclasses import asdict, replace

from django.http import HttpResponse, HttpResponseBase
from rest_framework.request import Request

from annexes.reading import LONGEST_QUERY
from annexes.schema.collections import COLLECTIONS
from api.locating import record_url
from api.paging import offset_page
from api.parameters import YEAR, choice, text, whole
from api.route import Route, json_response

Q = text(
    "q", "Words from a name, alias, key, hull, hull number, type or nation.", LONGEST_QUERY, required=True
)
AMONG = choice("collection", "Search this collection alone.", *COLLECTIONS)
BEST = whole("limit", "How many of the best matches to give. `count` counts them all.", 1, 1000, 20)
SKIPPED = whole("offset", "How many better matches to skip. It comes from `next`.", 0, 1_000_000, 0)
IN_YEAR = replace(
    YEAR, help_text="Give the fit of this year for each class or hull, and let it decide namesakes."
)


class Search(Route):
    accepts = {"GET": (Q, AMONG, BEST, SKIPPED, IN_YEAR)}

    def get(self, request: Request) -> HttpResponseBase:
        return self.conditional_response(self.catalog_etag(self.reader.stamp()), self._results_response)

    def _results_response(self) -> HttpResponse:
        among, limit, start = (parameter.read(self.given) for parameter in (AMONG, BEST, SKIPPED))
        hits = self.reader.search(
            Q.read(self.given), [among] if among else COLLECTIONS, year=IN_YEAR.read(self.given)
        )
        shown = hits[start : start + limit]
        results = [asdict(hit) | {"url": record_url(self.request, hit.reference)} for hit in shown]
        return json_response(offset_page(self, len(hits), start, limit).as_body(results))
