"""A force as a file for a plotting program."""

from django.http import HttpResponse, HttpResponseBase
from rest_framework.request import Request

from annexes.downloads import file_response
from annexes.exporting import simplot
from api.locating import require_record
from api.parameters import RELEASE
from api.problems import with_notices
from api.records import CollectionRoute


class SimPlot(CollectionRoute):
    accepts = {"GET": (RELEASE,)}
    costly = True

    def get(self, request: Request, key: str) -> HttpResponseBase:
        """Respond with the force as a SimPlot scenario file, or with a 304."""
        with self.reader.snapshot():
            row = require_record(self, self.reference(key))
            return self.conditional_response(self.file_etag(row), lambda: self._file_response(key))

    def _file_response(self, key: str) -> HttpResponse:
        scenario = simplot.build_scenario(self.reader, self.reference(key))
        response = file_response(scenario.content, "application/json", f"{scenario.name}.json")
        return with_notices(response, scenario.notices)
