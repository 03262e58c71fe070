"""Remembering what each copy of a form has saved, so that sending it again does the right thing.

A double click sends a form twice, and the Back button brings back one that was saved. Each copy carries a
random token, and its last save is kept under that token as a session of its own, which expires.
"""

import hashlib
import secrets
from collections.abc import Callable
from dataclasses import asdict, dataclass
from datetime import timedelta
from functools import wraps
from typing import Any
from urllib.parse import urlencode, urlsplit

from django.contrib import messages
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect
from django.urls import ResolverMatch, resolve
from django.utils import timezone
from django.utils.html import conditional_escape
from django.utils.safestring import mark_safe

from annexes.reading import Reader
from annexes.writing import writer
from rules.references import Reference
from web import resending
from web.accounts.access import View, require_login

TOKEN = "submission"
KEPT = timedelta(days=2)


@dataclass(frozen=True)
class Submission:
    """The last save of one copy of a form."""

    query: str
    """The form's data, as in an address."""
    change: int
    """The latest change once it was saved."""
    location: str
    said: list[tuple[int, str]]
    """The level and the HTML of each message."""
    since: int = 0
    """The latest change before this copy of the form first saved."""

    @property
    def posted_data(self) -> QueryDict:
        return QueryDict(self.query)

    @property
    def page(self) -> ResolverMatch:
        """Return the view and the arguments of the page that the save led to."""
        return resolve(urlsplit(self.location).path)

    @property
    def record(self) -> Reference | None:
        """Return the record whose page the save led to, if it led to one."""
        page = self.page
        if page.view_name != "web:record":
            return None
        return Reference.of(page.kwargs["collection"].name, page.kwargs["key"])


def token_for(request: HttpRequest) -> str:
    """Return the posted token if the form is drawn again, or else a new one. An edit form's is new."""
    # An edit form is drawn again from a newer version of its record, which makes it a new copy.
    is_same_copy = TOKEN in request.POST and "version" not in request.POST
    return request.POST.get(TOKEN, "") if is_same_copy else secrets.token_hex(12)


def last_submission(request: HttpRequest) -> Submission | None:
    """Return what this copy of the form last saved, or None."""
    saved = SessionStore(_session_key(request)).get("saved") if TOKEN in request.POST else None
    return Submission(**saved) if saved else None


def write_once(writes: Callable[[QueryDict], bool] = lambda sent: True) -> Callable[[View], View]:
    """Return a view decorator that answers an exact repeat of a post as before, without writing again.

    `writes` tells from the posted data whether a post writes.
    """

    def decorate(view: View) -> View:
        @wraps(view)
        def view_once(request: HttpRequest, **arguments: object) -> HttpResponseBase:
            """Run the view and remember its save, or replay the response if this post is a repeat."""
            if TOKEN not in request.POST or not writes(request.POST):
                return view(request, **arguments)
            if refusal := require_login(request):
                return refusal
            # The second click waits here until the first is done.
            with writer():
                first, query = last_submission(request), urlencode(resending.posted_values(request))
                if first and first.query == query:
                    return _replay(request, first)
                since = first.since if first else Reader().stamp().change
                response = view(request, **arguments)
                if response.status_code == 302:
                    change, location = Reader().stamp().change, response["Location"]
                    saved = Submission(query, change, location, _pending_messages(request), since)
                    _store_save(request, saved)
                return response

        return view_once

    return decorate


def _replay(request: HttpRequest, first: Submission) -> HttpResponse:
    """Repeat the first save's redirect and messages, since the browser dropped that response."""
    waiting = _pending_messages(request)
    for level, html in first.said:
        if (level, html) not in waiting:
            messages.add_message(request, level, mark_safe(html))
    return redirect(first.location)


def _store_save(request: HttpRequest, saved: Submission) -> None:
    """Keep the submission for two days under this copy of the form's key, and clear expired sessions."""
    SessionStore.clear_expired()
    data = SessionStore().encode({"saved": asdict(saved)})
    columns = {"session_data": data, "expire_date": timezone.now() + KEPT}
    Session.objects.update_or_create(session_key=_session_key(request), defaults=columns)


def _pending_messages(request: HttpRequest) -> list[tuple[int, str]]:
    """Return the level and HTML of each message that the next page will show, without consuming them."""
    storage: Any = messages.get_messages(request)
    pending = [(message.level, str(conditional_escape(message.message))) for message in storage]
    storage.used = False
    return pending


def _session_key(request: HttpRequest) -> str:
    """Return the key of this form copy's last save: a hash of the user, the path and the posted token."""
    owned = repr((request.user.get_username(), request.path, request.POST[TOKEN]))
    return hashlib.sha256(owned.encode(errors="replace")).hexdigest()[:40]
