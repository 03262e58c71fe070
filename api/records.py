"""A collection's list, a record's detail, and the records that use it."""

from bisect import bisect_right

import orjson
from django.http import HttpResponse, HttpResponseBase
from rest_framework.request import Request

from annexes.reading import NOW, Stamp
from annexes.reading.filters import Query
from annexes.schema.collections import COLLECTIONS, Collection
from annexes.writing import writer
from api import bodies, editing
from api.locating import address_of, located
from api.paging import Page, foreign_cursor, page_of
from api.parameters import CURSOR, DRY_RUN, FIELDS, INCLUDE, LIMIT, MESSAGE, RELEASE
from api.problems import Problem
from api.route import Route, json_response
from api.shaping import Shape
from rules.references import Reference

_WRITE = (MESSAGE, DRY_RUN)


class CollectionRoute(Route):
    collection: Collection = COLLECTIONS["ships"]
    """`as_view` sets it."""

    def reference(self, key: str) -> Reference:
        return Reference.of(self.collection.name, key)


class List(CollectionRoute):
    accepts = {"GET": (LIMIT, CURSOR, FIELDS, INCLUDE, RELEASE), "POST": _WRITE}
    reads_others = True

    def get(self, request: Request) -> HttpResponseBase:
        with self.reader.snapshot() as reader:
            query = reader.query(
                self.collection, self.given, [parameter.name for parameter in self.accepts["GET"]]
            )
            shape, stamp = Shape.parse(self.collection, self.given), reader.stamp()
            return self.tagged(self.catalog_tag(stamp), lambda: self._page(query, shape, stamp))

    def _page(self, query: Query, shape: Shape, stamp: Stamp) -> HttpResponse:
        page = page_of(self.reader.select(query, stamp), self)
        bodies = self.reader.encoded(page.references)
        results = shape.documents([bodies[reference] for reference in page.references])
        return json_response(page.around(results) | shape.included(bodies, self.reader))

    def post(self, request: Request) -> HttpResponse:
        return editing.single(
            self, editing.Operation("create", self.collection, None, bodies.object_of(request))
        )


class Detail(CollectionRoute):
    accepts = {"GET": (FIELDS, INCLUDE, RELEASE), "PUT": _WRITE, "PATCH": _WRITE, "DELETE": _WRITE}
    parser_classes = [bodies.Json, bodies.MergePatch]

    def get(self, request: Request, key: str) -> HttpResponseBase:
        reference = self.reference(key)
        if not self.given:
            row = located(self, reference)
            return self.tagged(editing.tag_of(row), lambda: HttpResponse(row.body, "application/json"))
        shape = Shape.parse(self.collection, self.given)
        with self.reader.snapshot() as reader:
            row = located(self, reference)
            body, tag = str(row.body), editing.tag_of(row)
            if reader.release not in {None, NOW}:
                tag = f"{row.epoch}-at{reader.change()}"
            elif shape.includes:
                tag += f"-c{row.change}"
            return self.tagged(
                tag, lambda: json_response(shape.parsed(body) | shape.included({reference: body}, reader))
            )

    def put(self, request: Request, key: str) -> HttpResponse:
        if request.content_type.startswith(bodies.MergePatch.media_type):
            raise Problem(415, "A merge patch goes with PATCH. PUT would clear all that it leaves out.")
        return self._write("replace", key, bodies.object_of(request))

    def patch(self, request: Request, key: str) -> HttpResponse:
        record = bodies.object_of(request)
        with writer():
            if request.content_type.startswith(bodies.MergePatch.media_type):
                stored = orjson.loads(str(located(self, self.reference(key)).body))
                record = {
                    name: bodies.merge_patched(stored.get(name), patch) for name, patch in record.items()
                }
            return self._write("update", key, record)

    def delete(self, request: Request, key: str) -> HttpResponse:
        return self._write("delete", key, {})

    def _write(self, action: editing.Verb, key: str, record: dict[str, object]) -> HttpResponse:
        condition = self.request.META.get("HTTP_IF_MATCH")
        return editing.single(self, editing.Operation(action, self.collection, key, record, condition))


class Users(CollectionRoute):
    accepts = {"GET": (LIMIT, CURSOR)}

    def get(self, request: Request, key: str) -> HttpResponseBase:
        with self.reader.snapshot() as reader:
            located(self, self.reference(key))
            return self.tagged(self.catalog_tag(reader.stamp()), lambda: self._page(self.reference(key)))

    def _page(self, used: Reference) -> HttpResponse:
        users = self.reader.users(used)
        limit, after = LIMIT.read(self.given), Reference(CURSOR.read(self.given) or "")
        if after and after.collection not in COLLECTIONS:
            raise foreign_cursor()
        start = bisect_right(users, after)
        listed = users[start : start + limit]
        following = self.address(cursor=listed[-1]) if start + limit < len(users) else None
        earlier = self.address(cursor=users[start - limit - 1] if start > limit else "") if start else None
        names = self.reader.names(listed)
        results = [
            {
                "collection": user.collection,
                "key": user.key,
                "name": names[user],
                "url": address_of(self.request, user),
            }
            for user in listed
        ]
        return json_response(Page(listed, len(users), following, earlier).around(results))
