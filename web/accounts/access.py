"""Who may do what. An editor is any active user who has logged in."""

from collections.abc import Callable
from functools import wraps

from django.contrib import auth
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import render

from annexes import rate_limits
from annexes.reading import Reader
from web.resending import posted_values

View = Callable[..., HttpResponseBase]

_PREFIX = "login"


def is_editor(request: HttpRequest) -> bool:
    """Return True if the user is logged in. Every active account is an editor."""
    return request.user.is_active


def reader_for(request: HttpRequest, release: str | None = None) -> Reader:
    return Reader(is_editor(request), release or None)


def author(request: HttpRequest) -> str:
    return request.user.get_username()


def require_login(request: HttpRequest) -> HttpResponse | None:
    """Return None for an editor, and for anyone else a login form or a redirect to one.

    A redirect would lose a posted form, so the login form carries its values and posts them again. If that
    post has valid credentials, log the user in and return None.
    """
    if is_editor(request):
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


def editors_only(view: View) -> View:
    @wraps(view)
    def view_after_login(request: HttpRequest, **arguments: object) -> HttpResponseBase:
        return require_login(request) or view(request, **arguments)

    return view_after_login


def limit_as_costly(view: View) -> View:
    """Decorate a view so that each request counts against the rate limit and takes a printing share."""

    @wraps(view)
    def rate_limited_view(request: HttpRequest, **arguments: object) -> HttpResponseBase:
        rate_limits.admit_costly(request)
        return view(request, **arguments)

    return rate_limited_view
