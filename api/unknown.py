"""The answer for an address under the API that is no route."""

from django.http import HttpRequest, HttpResponse, HttpResponsePermanentRedirect
from django.urls import get_resolver, resolve
from django.views.decorators.csrf import csrf_exempt

import rules
from api.problems import Problem
from rules.errors import quoted
from rules.names import did_you_mean


@csrf_exempt
def unknown_route(request: HttpRequest, rest: str) -> HttpResponse:
    """Redirect if only the final slash is missing. Otherwise answer 404, and suggest a route."""
    if resolve(f"{request.path_info}/").func is not unknown_route:
        address = request.get_full_path(force_append_slash=True)
        return HttpResponsePermanentRedirect(address, preserve_request=request.method not in {"GET", "HEAD"})
    first, _, second = rest.strip("/").partition("/")
    if first == "calc":
        detail = f"There is no calculator {quoted(second)}.{did_you_mean(second, rules.CALCULATORS)}"
    else:
        routes = [str(route.pattern).strip("/") for route in get_resolver("api.urls").url_patterns[:-1]]
        hint = "" if first in routes else did_you_mean(first, routes)
        detail = f"There is no route {quoted(rest)}.{hint} /api/v1/docs/ lists them."
    return Problem(404, detail).response()
