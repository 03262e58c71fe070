"""Middleware for every page: the content policy, a private site's login, and error pages."""

import re

from django.contrib.auth.views import redirect_to_login
from django.db import Error
from django.http import HttpRequest, HttpResponse, QueryDict
from django.urls import reverse
from django.utils.deprecation import MiddlewareMixin

from accounts import roles
from annexes.problems import AnnexError
from web import failures
from web.accounts import access
from web.parameters import Parameters

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self';"
    " frame-ancestors 'none'"
)
_TRACKING = re.compile(r"(utm|mc|pk|mtm|_hs)_?\w+|\w+clid|[gw]braid|igshi?d?|_g[al]|si|ref(_src)?|mibextid")


class ContentSecurityPolicy(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        # A browser's PDF viewer is itself an object, which the policy would block.
        if response.get("Content-Type") != "application/pdf":
            response.setdefault("Content-Security-Policy", POLICY)
        return response


class Pages(MiddlewareMixin):
    """Applies to the site's and the admin's pages. The API and the health check handle their own errors."""

    def process_view(self, request: HttpRequest, view: access.View, *_: object) -> HttpResponse | None:
        """Drop tracking tags, make the site refuse repeated parameters, and return any login response."""
        if not _is_site_or_admin(request):
            return None
        _drop_tracking_tags(request)
        if request.resolver_match and request.resolver_match.namespace == "web":
            request.GET = Parameters(request.GET.urlencode())  # type: ignore[assignment]
        try:
            return _require_login(request, view)
        except (AnnexError, Error) as error:
            # Django offers `process_exception` only what the view itself raises.
            if page := failures.page_for_error(request, error):
                return page
            raise

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return failures.page_for_error(request, error) if _is_site_or_admin(request) else None


def _is_site_or_admin(request: HttpRequest) -> bool:
    return request.resolver_match is not None and request.resolver_match.namespace in {"web", "admin"}


def _drop_tracking_tags(request: HttpRequest) -> None:
    """Remove from the query string the parameters that mail and social sites add to a shared link."""
    if tags := [name for name in request.GET if _TRACKING.fullmatch(name)]:
        query = request.GET.copy()
        for name in tags:
            del query[name]
        request.META["QUERY_STRING"] = query.urlencode()
        request.GET = QueryDict(query.urlencode())


def _require_login(request: HttpRequest, view: access.View) -> HttpResponse | None:
    """Return a login response for a private site or the admin, or None to go on. May raise `Forbidden`."""
    if request.resolver_match and request.resolver_match.namespace == "admin":
        if request.path == reverse("admin:login") and request.method != "GET":
            # The site's own login limits guessing, and the admin's does not.
            return redirect_to_login(reverse("admin:index"))
        return access.require_right(request, roles.Right.MANAGE_ACCOUNTS)
    if getattr(view, "login_required", True) and not roles.may_read(request.user):
        return access.require_login(request)
    return None
