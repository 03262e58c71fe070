"""A collection's list, a record's detail, and the records that use it."""

from bisect import bisect_right

import orjson
from django.http import HttpResponse, HttpResponseBase
from rest_framework.request import Request

from accounts.roles import Right, right_to_write
from annexes.reading import NOW, Stamp
from annexes.reading.filters import Query
from annexes.schema.collections import COLLECTIONS, Collection
from annexes.writing import writer
from api import bodies, editing
from api.locating import record_url, require_record
from api.paging import Page, bad_cursor_error, paginate
from api.parameters import CURSOR, DRY_RUN, FIELDS, INCLUDE, LIMIT, MESSAGE, RELEASE, YEAR
from api.problems import Problem, with_notices
from api.route import Route, json_response
from api.shaping import Projection
from rules.references import Reference

_WRITE = (MESSAGE, DRY_RUN)


class CollectionRoute(Route):
    collection: Collection = COLLECTIONS["ships"]
    """`as_view` sets it."""

    def right_for(self, method: str) -> Right | None:
        return super().right_for(method) and right_to_write(self.collection.name)

    def reference(self, key: str) -> Reference:
        return Reference.of(self.collection.name, key)


class List(CollectionRoute):
    accepts = {"GET": (LIMIT, CURSOR, FIELDS, INCLUDE, RELEASE), "POST": _WRITE}
    reads_others = True

    def get(self, request: Request) -> HttpResponseBase:
        """Respond with one page of the collection's documents, filtered and sorted, or with a 304."""
        with self.reader.snapshot() as reader:
            reserved = [parameter.name for parameter in self.accepts["GET"]]
            query = reader.parse_query(self.collection, self.given, reserved)
            shape, stamp = Projection.parse(self.collection, self.given), reader.stamp()
            tag = self.catalog_etag(stamp)
            return self.conditional_response(tag, lambda: self._page_response(query, shape, stamp))

    def _page_response(self, query: Query, shape: Projection, stamp: Stamp) -> HttpResponse:
        page = paginate(self.reader.select(query, stamp), self)
        bodies = self.reader.encoded_bodies(page.references)
        results = shape.select_all([bodies[reference] for reference in page.references])
        return json_response(page.as_body(results) | shape.included(bodies, self.reader))

    def post(self, request: Request) -> HttpResponse:
        """Create a record from the body, and respond with its document."""
        record = bodies.require_object(request)
        return editing.write_one(self, editing.Operation("create", self.collection, None, record))


class Detail(CollectionRoute):
    accepts = {"GET": (FIELDS, INCLUDE, RELEASE), "PUT": _WRITE, "PATCH": _WRITE, "DELETE": _WRITE}
    parser_classes = [bodies.JsonParser, bodies.MergePatchParser]

    def get(self, request: Request, key: str) -> HttpResponseBase:
        reference = self.reference(key)
        if not self.given:
            row = require_record(self, reference)
            tag = editing.record_etag(row)
            return self.conditional_response(tag, lambda: HttpResponse(row.body, "application/json"))
        shape = Projection.parse(self.collection, self.given)
        with self.reader.snapshot() as reader:
            row = require_record(self, reference)
            body, tag = str(row.body), editing.record_etag(row)
            if reader.release not in {None, NOW}:
                tag = f"{row.epoch}-at{reader.last_change()}"
            elif shape.includes:
                tag += f"-c{row.change}"
            return self.conditional_response(
                tag, lambda: json_response(shape.select(body) | shape.included({reference: body}, reader))
            )

    def put(self, request: Request, key: str) -> HttpResponse:
        if request.content_type.startswith(bodies.MergePatchParser.media_type):
            raise Problem(415, "A merge patch goes with PATCH. PUT would clear all that it leaves out.")
        return self._write("replace", key, bodies.require_object(request))

    def patch(self, request: Request, key: str) -> HttpResponse:
        """Replace the fields in the body, or merge into them if it is a merge patch."""
        record = bodies.require_object(request)
        with writer():
            if request.content_type.startswith(bodies.MergePatchParser.media_type):
                stored = orjson.loads(str(require_record(self, self.reference(key)).body))
                record = {
                    name: bodies.apply_merge_patch(stored.get(name), patch) for name, patch in record.items()
                }
            return self._write("update", key, record)

    def delete(self, request: Request, key: str) -> HttpResponse:
        return self._write("delete", key, {})

    def _write(self, action: editing.Verb, key: str, record: dict[str, object]) -> HttpResponse:
        """Replace, update or delete the record, subject to If-Match, and return the response."""
        condition = self.request.META.get("HTTP_IF_MATCH")
        return editing.write_one(self, editing.Operation(action, self.collection, key, record, condition))


class PlatformDetail(Detail):
    """A ship or aircraft, of which a year picks the fit."""

    accepts = {**Detail.accepts, "GET": (*Detail.accepts["GET"], YEAR)}

    def get(self, request: Request, key: str) -> HttpResponseBase:
        if (year := YEAR.read(self.given)) is None:
            return super().get(request, key)
        shape = Projection.parse(self.collection, self.given)
        with self.reader.snapshot() as reader:
            require_record(self, self.reference(key))
            # A change to any fit of the class may alter which one the year picks.
            tag = self.catalog_etag(reader.stamp())
            return self.conditional_response(tag, lambda: self._fit_response(key, year, shape))

    def _fit_response(self, key: str, year: int, shape: Projection) -> HttpResponse:
        fit, _, warning = self.reader.pick(key, [self.collection.name], year)
        bodies = self.reader.bodies([fit])
        return with_notices(
            json_response(shape.select(bodies[fit]) | shape.included(bodies, self.reader)), [warning]
        )


class Users(CollectionRoute):
    accepts = {"GET": (LIMIT, CURSOR)}

    def get(self, request: Request, key: str) -> HttpResponseBase:
        """Respond with one page of the records that refer to this one, or with a 304."""
        with self.reader.snapshot() as reader:
            require_record(self, self.reference(key))
            tag = self.catalog_etag(reader.stamp())
            return self.conditional_response(tag, lambda: self._page_response(self.reference(key)))

    def _page_response(self, used: Reference) -> HttpResponse:
        """Return the requested page of the records that refer to `used`."""
        users = self.reader.referrers(used)
        limit, after = LIMIT.read(self.given), Reference(CURSOR.read(self.given) or "")
        if after and after.collection not in COLLECTIONS:
            raise bad_cursor_error()
        start = bisect_right(users, after)
        listed = users[start : start + limit]
        following = self.url_with(cursor=listed[-1]) if start + limit < len(users) else None
        earlier = self.url_with(cursor=users[start - limit - 1] if start > limit else "") if start else None
        names = self.reader.names(listed)
        results = [
            {
                "collection": user.collection,
                "key": user.key,
                "name": names[user],
                "url": record_url(self.request, user),
            }
            for user in listed
        ]
        return json_response(Page(listed, len(users), following, earlier).as_body(results))
