"""drf-spectacular's hooks. The routes have no serializers to inspect, so `operations` describes them."""

from typing import TYPE_CHECKING, cast

from django.conf import settings
from drf_spectacular.openapi import AutoSchema

from api.schema.builders import Schema

if TYPE_CHECKING:
    from api.route import Route


class Described(AutoSchema):
    def get_operation(
        self, path: str, path_regex: str, path_prefix: str, method: str, registry: object
    ) -> Schema | None:
        # Every view's class loads this one, and `operations` needs the views.
        from api.schema import operations

        if self.is_excluded():
            return None
        return operations.describe_operation(cast("Route", self.view), method.upper(), path)


def add_components(result: Schema, **_: object) -> Schema:
    """Add the schemas, error responses and security schemes to the OpenAPI document, and return it."""
    from api.schema import envelopes, games, operations, records, suggestions

    schemas = records.record_schemas() | envelopes.envelope_schemas() | games.game_schemas()
    schemas |= suggestions.suggestion_schemas()
    result["components"] = {
        "schemas": dict(sorted(schemas.items())),
        "responses": operations.problem_responses(),
        "securitySchemes": {
            "token": {
                "type": "http",
                "scheme": "bearer",
                "description": "From /account/, or `annex token USER`.",
            },
            "seat": {"type": "http", "scheme": "bearer", "description": "A seat's, from `POST games/`."},
            "login": {"type": "apiKey", "in": "cookie", "name": settings.SESSION_COOKIE_NAME},
        },
    }
    return result
