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
from django.urls import resolve
from django.utils import timezone
from django.utils.html import conditional_escape
from django.utils.safestring import mark_safe

from annexes.reading import Reader
from annexes.writing import writer
from rules.references import Reference
from web import resending
from web.accounts.access import View, author, challenge

TOKEN = "submission"
KEPT = timedelta(days=2)


@dataclass(frozen=True)
class Submission:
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
    def sent(self) -> QueryDict:
        return QueryDict(self.query)

    @property
    def record(self) -> Reference | None:
        """Return the record whose page the save led to, if it led to one."""
        page = resolve(urlsplit(self.location).path)
        if page.view_name != "web:record":
            return None
        return Reference.of(page.kwargs["collection"].name, page.kwargs["key"])


def token_for(request: HttpRequest) -> str:
    """Return the token for a form on this page. A form that is drawn again is still the same copy."""
    # An edit form is drawn again from a newer version of its record, which makes it a new copy.
    is_same_copy = TOKEN in request.POST and "version" not in request.POST
    return request.POST.get(TOKEN, "") if is_same_copy else secrets.token_hex(12)


def earlier(request: HttpRequest) -> Submission | None:
    """What this copy of the form last saved, if anything."""
    kept = SessionStore(_key(request)).get("saved") if TOKEN in request.POST else None
    return Submission(**kept) if kept else None


def once(writes: Callable[[QueryDict], bool] = lambda sent: True) -> Callable[[View], View]:
    """Answer an exact repeat of a post that `writes` as the first was answered, and do nothing."""

    def decorate(view: View) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, **arguments: object) -> HttpResponseBase:
            if TOKEN not in request.POST or not writes(request.POST):
                return view(request, **arguments)
            if refusal := challenge(request):
                return refusal
            # The second click waits here until the first is done.
            with writer():
                first, query = earlier(request), urlencode(resending.typed(request))
                if first and first.query == query:
                    return _again(request, first)
                since = first.since if first else Reader().stamp().change
                response = view(request, **arguments)
                if response.status_code == 302:
                    change, location = Reader().stamp().change, response["Location"]
                    _remember(request, Submission(query, change, location, _waiting(request), since))
                return response

        return guarded

    return decorate


def _again(request: HttpRequest, first: Submission) -> HttpResponse:
    """The browser dropped the first answer, and its messages with it."""
    waiting = _waiting(request)
    for level, html in first.said:
        if (level, html) not in waiting:
            messages.add_message(request, level, mark_safe(html))
    return redirect(first.location)


def _remember(request: HttpRequest, saved: Submission) -> None:
    SessionStore.clear_expired()
    kept = {
        "session_data": SessionStore().encode({"saved": asdict(saved)}),
        "expire_date": timezone.now() + KEPT,
    }
    Session.objects.update_or_create(session_key=_key(request), defaults=kept)


def _waiting(request: HttpRequest) -> list[tuple[int, str]]:
    """The messages that the next page will show."""
    storage: Any = messages.get_messages(request)
    found = [(message.level, str(conditional_escape(message.message))) for message in storage]
    storage.used = False
    return found


def _key(request: HttpRequest) -> str:
    owned = repr((author(request), request.path, request.POST[TOKEN]))
    return hashlib.sha256(owned.encode(errors="replace")).hexdigest()[:40]
