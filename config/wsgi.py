"""The WSGI application. It expects a database that `annex serve` or `annex init` has made ready."""

import os
from collections.abc import Iterable
from contextlib import closing
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created

from config.database import close_when_thread_ends

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_django = get_wsgi_application()
connection_created.connect(close_when_thread_ends)

from config.admission import Download  # noqa: E402 - it needs the models, which Django has just loaded


def application(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    """Run Django, and return all but a large download as a list, which granian sends without a thread."""
    response = _django(environ, start_response)
    if isinstance(response, Download):
        return response
    with closing(response):
        return [b"".join(response)]
