"""Lending database connections to requests.

Django keeps one for each thread, and granian ends its idle threads without a word to Django, so each would
leave its connection open for good.
"""

from collections.abc import Iterable
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper

from config.admission import Download

MOST_IDLE = 8


class Pooled:
    def __init__(self, application: WSGIApplication) -> None:
        self._application = application
        self._idle: list[BaseDatabaseWrapper] = []

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        connection = connections[DEFAULT_DB_ALIAS] = self._borrow()
        try:
            response: Any = self._application(environ, start_response)
            if isinstance(response, list | Download):
                return response
            try:
                # Given a list, the server sends it without holding this thread.
                return [b"".join(response)]
            finally:
                response.close()
        finally:
            del connections[DEFAULT_DB_ALIAS]
            if len(self._idle) < MOST_IDLE:
                self._idle.append(connection)
            else:
                connection.close()

    def _borrow(self) -> BaseDatabaseWrapper:
        try:
            return self._idle.pop()
        except IndexError:
            connection = connections.create_connection(DEFAULT_DB_ALIAS)
            connection.inc_thread_sharing()
            return connection
