"""The OpenAPI document, and the page that browses it."""

from functools import cache

from django.http import HttpResponseBase
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularSwaggerSplitView
from rest_framework.request import Request
from rest_framework.response import Response

from annexes.operations import startup
from api.access import Guarded
from api.parameters import choice
from api.route import Route, json_response

POLICY = "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'"


@cache
def openapi_document() -> dict[str, object]:
    document: dict[str, object] = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
    return document


class Schema(Route):
    accepts = {"GET": (choice("format", "The document is JSON, which YAML readers read too.", "json"),)}

    @extend_schema(exclude=True)
    def get(self, request: Request) -> HttpResponseBase:
        self.accepts["GET"][0].read(self.given)
        return self.conditional_response(startup.build_id(), lambda: json_response(openapi_document()))


class Browser(Guarded, SpectacularSwaggerSplitView):
    url_name = "api:schema"

    def finalize_response(
        self, request: Request, response: Response, *args: object, **kwargs: object
    ) -> Response:
        response = super().finalize_response(request, response, *args, **kwargs)
        response["Content-Security-Policy"] = POLICY
        return response
