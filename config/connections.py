"""A pool of database connections, which requests borrow.

Django keeps a connection for each thread, and granian ends its idle threads without telling Django, so each
would stay open for good. `docs/architecture.md` says why Django's own remedies do not serve.
"""

from collections.abc import Iterable
from contextlib import closing
from wsgiref.types import StartResponse, WSGIEnvironment

from django.core.handlers.wsgi import WSGIHandler
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from config.admission import Download

MOST_IDLE = 8


class ConnectionPool:
    """WSGI middleware that lends each request a connection."""

    def __init__(self, application: WSGIHandler) -> None:
        self._application = application
        self._idle: list[BaseDatabaseWrapper] = []

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Run the request on a borrowed connection. Return its body whole, unless it is a large download."""
        connection = connections[DEFAULT_DB_ALIAS] = self._borrow()
        try:
            response = self._application(environ, start_response)
            if isinstance(response, Download):
                return response
            with closing(response):
                return [b"".join(response)]  # The server sends a list without holding this thread.
        finally:
            del connections[DEFAULT_DB_ALIAS]
            if len(self._idle) < MOST_IDLE:
                self._idle.append(connection)
            else:
                connection.close()

    def _borrow(self) -> BaseDatabaseWrapper:
        """Return an idle connection, or else a new one that any thread may use."""
        try:
            return self._idle.pop()
        except IndexError:
            connection = connections.create_connection(DEFAULT_DB_ALIAS)
            connection.inc_thread_sharing()
            return connection
