"""The routes that keep a client up to date: the index, the dump, the feed of changes and the releases."""

from collections.abc import Iterator

import orjson
from django.http import HttpResponse, HttpResponseBase
from rest_framework.request import Request

from annexes.downloads import large_file_response
from annexes.reading import FORMAT, Reader, Stamp
from annexes.schema.collections import COLLECTIONS
from api.paging import single_page
from api.parameters import LIMIT, RELEASE, switch, text, whole
from api.problems import Problem
from api.route import Route, json_response

DUMP_BATCH = 500
SINCE = whole("since", "The last change that you have: a dump's `change`, or a feed's.", 0, 2**31 - 1, 0)
EPOCH = text("epoch", "The epoch that you have. The answer is 410 if the database has another.", 32)
PUBLIC = switch("public", "Leave out the unpublished forces and their sources, even with a token or a login.")


class Index(Route):
    accepts = {"GET": ()}

    def get(self, request: Request) -> HttpResponseBase:
        """Respond with the format, epoch, latest change and each collection's URL, or with a 304."""
        stamp = self.reader.stamp()
        answer = index_body(stamp, request.build_absolute_uri(request.path))
        return self.conditional_response(self.catalog_etag(stamp), lambda: json_response(answer))


def index_body(stamp: Stamp, root: str) -> dict[str, object]:
    """Return the API root's body: the format, epoch and latest change, and each collection's URL."""
    collections = [
        {"name": name, "annex": collection.annex or None, "title": collection.title, "url": f"{root}{name}/"}
        for name, collection in COLLECTIONS.items()
    ]
    return {"format": FORMAT, "epoch": stamp.epoch, "change": stamp.change, "collections": collections}


class Dump(Route):
    accepts = {"GET": (RELEASE, PUBLIC)}
    costly = True

    def get(self, request: Request) -> HttpResponseBase:
        """Respond with every document as one JSON file, or with a 304."""
        if PUBLIC.read(self.given):
            self.reader = Reader(release=self.reader.release)
        with self.reader.snapshot():
            self.reader.require_release()
            return self.conditional_response(
                self.catalog_etag(self.reader.stamp()),
                lambda: large_file_response(stream_dump(self.reader), "application/json"),
            )


def stream_dump(reader: Reader) -> Iterator[bytes]:
    """Yield the JSON of every document, from one snapshot, a few hundred at a time."""
    with reader.snapshot():
        head = {"format": FORMAT, "epoch": reader.stamp().epoch, "change": reader.last_change()}
        yield orjson.dumps(head)[:-1] + b',"collections":{'
        for number, name in enumerate(COLLECTIONS):
            yield f'{"," if number else ""}"{name}":['.encode()
            references = list(reader.revision_numbers([name]))
            for start in range(0, len(references), DUMP_BATCH):
                bodies = reader.bodies(references[start : start + DUMP_BATCH])
                yield (("," if start else "") + ",".join(bodies[key] for key in sorted(bodies))).encode()
            yield b"]"
        yield b"}}"


class Changes(Route):
    accepts = {"GET": (SINCE, EPOCH, LIMIT)}

    def get(self, request: Request) -> HttpResponseBase:
        """Respond with a page of the changes after `since`. Raise a 410 if the database was replaced."""
        since, epoch, limit = SINCE.read(self.given), EPOCH.read(self.given), LIMIT.read(self.given)
        with self.reader.snapshot():
            stamp = self.reader.stamp()
            if since > stamp.change or epoch not in {None, stamp.epoch}:
                detail = (
                    "The database was restored or replaced since you read it. Start again from dump.json."
                )
                raise Problem(410, detail, epoch=stamp.epoch)
            tag = self.catalog_etag(stamp)
            return self.conditional_response(tag, lambda: self._page_response(stamp, since, limit))

    def _page_response(self, stamp: Stamp, since: int, limit: int) -> HttpResponse:
        results, until = self.reader.history.feed(since, limit)
        following = self.url_with(since=until, epoch=stamp.epoch) if until < stamp.change else None
        return json_response({"epoch": stamp.epoch, "change": until, "next": following, "results": results})


class Releases(Route):
    accepts = {"GET": ()}

    def get(self, request: Request) -> HttpResponseBase:
        with self.reader.snapshot():
            listed = release_list(self.reader)
            # Any change may reveal or withhold a release's message.
            tag = f"{self.catalog_etag(self.reader.stamp())}-n{listed['count']}"
            return self.conditional_response(tag, lambda: json_response(listed))


def release_list(reader: Reader) -> dict[str, object]:
    """Return the response's body that lists every release, on a single page."""
    results = [
        {"name": release.name, "change": release.change, "at": release.at, "message": release.message}
        for release in reader.releases()
    ]
    return single_page(results)
