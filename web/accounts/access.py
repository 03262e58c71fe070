"""Asking for a login, and refusing what `accounts.roles` does not allow."""

from collections.abc import Callable
from functools import wraps

from django.contrib import auth
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.models import User
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from accounts import roles
from accounts.roles import Right
from annexes import rate_limits
from annexes.problems import Forbidden, Remark
from annexes.reading import Reader
from annexes.viewers import Viewer
from web.resending import posted_values

View = Callable[..., HttpResponseBase]

_PREFIX = "login"


def viewer_for(request: HttpRequest) -> Viewer:
    return roles.viewer_of(request.user)


def reader_for(request: HttpRequest, release: str | None = None) -> Reader:
    return Reader(viewer_for(request), release or None)


def logged_in_user(request: HttpRequest) -> User:
    """Return the user of a request that has passed `require_login`."""
    assert isinstance(request.user, User)
    return request.user


def require_login(request: HttpRequest) -> HttpResponse | None:
    """Return None for any account, and for a visitor a login form or a redirect to one.

    A redirect would lose a posted form, so the login form carries its values and posts them again. If that
    post has valid credentials, log the user in and return None.
    """
    if request.user.is_active:
        return None
    if request.method != "POST":
        return redirect_to_login(request.get_full_path())
    is_login = f"{_PREFIX}-username" in request.POST
    form = AuthenticationForm(request, request.POST if is_login else None, prefix=_PREFIX)
    if is_login:
        rate_limits.count_request(request, "login")
        if form.is_valid():
            auth.login(request, form.get_user())
            return None
    return render(request, "web/login.html", {"form": form, "carried": posted_values(request)}, status=403)


def require_right(request: HttpRequest, right: Right) -> HttpResponse | None:
    """Return what `require_login` does. Raise `Forbidden` if the account lacks the right."""
    if login_page := require_login(request):
        return login_page
    if not roles.has_right(request.user, right):
        raise Forbidden([Remark(roles.describe_lack(logged_in_user(request), right))])
    return None


def _guard(refuse: Callable[..., HttpResponse | None]) -> Callable[[View], View]:
    """Return a decorator that runs a view only if `refuse`, given the same arguments, returns None."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded_view(request: HttpRequest, **arguments: object) -> HttpResponseBase:
            return refuse(request, **arguments) or view(request, **arguments)

        return guarded_view

    return decorate


def needs(right: Right) -> Callable[[View], View]:
    """Return a decorator for a view that takes this right."""
    return _guard(lambda request, **_: require_right(request, right))


needs_account = _guard(lambda request, **_: require_login(request))

needs_right_to_write = _guard(
    lambda request, collection, **_: require_right(request, roles.right_to_write(collection.name))
)
"""For a view that writes a record of the address's collection."""


def limit_as_costly(view: View) -> View:
    """Decorate a view so that each request counts against the rate limit and takes a printing share."""

    @wraps(view)
    def rate_limited_view(request: HttpRequest, **arguments: object) -> HttpResponseBase:
        rate_limits.admit_costly(request)
        return view(request, **arguments)

    return rate_limited_view
