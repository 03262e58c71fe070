"""The WSGI application. It expects a database that `annex serve` or `annex init` has made ready."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
_django = get_wsgi_application()

from config.connections import ConnectionPool  # noqa: E402 - it needs the models to be loaded

application = ConnectionPool(_django)
