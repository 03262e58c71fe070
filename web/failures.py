"""The page for each kind of failure, with what to do next."""

import logging

from django.conf import settings
from django.core.exceptions import DisallowedHost, RequestDataTooBig, TooManyFieldsSent, TooManyFilesSent
from django.db import Error
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string

from annexes.operations import outages
from annexes.problems import AnnexError, Busy, Forbidden, NotFound, Outdated
from annexes.rate_limits import TooOften
from rules.harpoon.game.errors import NotAllowed
from web import resending
from web.accounts.access import reader_for
from web.presenting.messages import format_message

RETRY_SECONDS = 5

_log = logging.getLogger(__name__)
_GO_BACK = "Go back, and what you typed will still be there."


def page_for_error(request: HttpRequest, error: Exception) -> HttpResponse | None:
    """Return the page that explains the error, or None if the error is a bug in the program."""
    match error:
        case NotFound():
            advice = "Search for it, or start from the contents."
            return _error_page(request, 404, "Not found", format_message(error, reader_for(request)), advice)
        case Forbidden():
            message = format_message(error, reader_for(request))
            return _error_page(request, 403, "Not allowed", message, "Nothing was changed.")
        case TooOften():
            return _error_page(request, 429, "Too many requests", str(error), _GO_BACK, error.wait_seconds)
        case Busy():
            return busy_page(error)
        case Outdated():
            advice = "Tell whoever runs it."
            return _error_page(request, 503, "This server is out of date", str(error), advice)
        case AnnexError():
            message = format_message(error, reader_for(request))
            return _error_page(request, 400, "That cannot be done", message, _GO_BACK)
        case NotAllowed():
            return _error_page(request, 403, "Not from this seat", str(error), "Go back to your sheets.")
        case Error() if outages.is_outage(error):
            _log.error(outages.explain_outage(error))
            title = "The database cannot be used"
            advice = "Reload this page in a moment. If it lasts, the server's log says why."
            # Without the request, since finding out who is logged in needs the database.
            return _error_page(None, 503, title, "Nothing was changed.", advice, RETRY_SECONDS)
    return None


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Return the page for a request that Django itself refuses, with the reason."""
    message, advice = "It could not be understood.", _GO_BACK
    if isinstance(exception, DisallowedHost):
        message = "It used a name that this server does not answer to."
        advice = (
            "To serve the site under another name or address, add that to ANNEX_HOSTS and start it again."
        )
    elif isinstance(exception, RequestDataTooBig):
        message = f"A form takes at most {settings.DATA_UPLOAD_MAX_MEMORY_SIZE // 2**20} MB of pasted text."
        advice = "Save the text as a file, and choose that on the Import page."
    elif isinstance(exception, TooManyFieldsSent | TooManyFilesSent):
        message, advice = "It has too many boxes or files.", "Send fewer at a time."
    return _error_page(None, 400, "This request was refused", message, advice)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    """Refuse a post with a bad CSRF token. Offer a form of this site again, since a login outdates its token.

    A browser names the site that posts in `Origin`, so no other site's form is ever offered.
    """
    here = f"{request.scheme}://{request.get_host()}"
    title = "The form had expired"
    if request.headers.get("Origin") != here or resending.CSRF_TOKEN not in request.POST:
        message = "Nothing was changed, because the form does not seem to come from this site."
        return _error_page(request, 403, title, message, _GO_BACK)
    message = "That happens after a login in another tab, or when cookies are off."
    if any("password" in name for name in request.POST):
        message += " You will have to type the password again."
    if request.FILES:
        message += " You will have to choose your files again."
    return resending.render_prompt(request, title, message, [("", "", "Send it again")], status=403)


def busy_page(error: Busy) -> HttpResponse:
    """Return the 503 page. It is rendered without the database, so it does not say who is logged in."""
    return _error_page(None, 503, "Busy", str(error), "Reload this page to try again.", RETRY_SECONDS)


def _error_page(
    request: HttpRequest | None, status: int, title: str, message: str, advice: str, retry_after: int = 0
) -> HttpResponse:
    context = {"title": title, "message": message, "advice": advice}
    headers = {"Retry-After": str(retry_after)} if retry_after else {}
    html = render_to_string("web/failure.html", context, request)
    return HttpResponse(html, status=status, headers=headers)
