"""A page that holds a posted form in hidden inputs, and asks before it is sent again."""

from collections.abc import Iterable

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

CSRF_TOKEN = "csrfmiddlewaretoken"


def posted_values(request: HttpRequest) -> list[tuple[str, str]]:
    """Return the posted names and values, without the CSRF token or any password."""
    return [
        (name, value)
        for name, values in request.POST.lists()
        if name != CSRF_TOKEN and not name.startswith("login-") and "password" not in name
        for value in values
    ]


def render_prompt(
    request: HttpRequest, title: str, message: str, buttons: Iterable[tuple[str, str, str]], *, status: int
) -> HttpResponse:
    """Render a page whose buttons post the same form again. Each is a name, a value and a label."""
    context = {"title": title, "message": message, "buttons": buttons, "carried": posted_values(request)}
    return render(request, "web/resend.html", context, status=status)
