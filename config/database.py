"""Which database to use, and how to connect to it."""

import os
from pathlib import Path
from typing import Any

import dj_database_url
from django.core.exceptions import ImproperlyConfigured

SQLITE = "django.db.backends.sqlite3"
POSTGRESQL = "django.db.backends.postgresql"
WRITER_WAIT_SECONDS = 20


def from_environment(folder: Path) -> dict[str, Any]:
    """Return Django's settings for the database of DATABASE_URL, or else for the folder's SQLite file."""
    url = os.environ.get("DATABASE_URL")
    config = _parse_url(url) if url else {"ENGINE": SQLITE, "NAME": folder / "annex.sqlite3"}
    options = config.setdefault("OPTIONS", {})
    if config["ENGINE"] == SQLITE:
        # IMMEDIATE makes a transaction the writer's lock. WAL lets readers go on beside it.
        options.update(transaction_mode="IMMEDIATE", timeout=WRITER_WAIT_SECONDS)
        # A large import outgrows the usual cache of 2 MB.
        options.update(init_command="PRAGMA journal_mode=WAL; PRAGMA cache_size=-32768")
    else:
        options.setdefault("connect_timeout", 10)
        config["CONN_HEALTH_CHECKS"] = True
    return config | {"CONN_MAX_AGE": None}


def _parse_url(url: str) -> dict[str, Any]:
    # The address may hold a password, so no message repeats it.
    advice = "DATABASE_URL must look like postgresql://user:password@host:5432/name."
    try:
        parsed = dict(dj_database_url.parse(url))
    except ValueError:
        raise ImproperlyConfigured(advice) from None
    if parsed["ENGINE"] not in {SQLITE, POSTGRESQL}:
        raise ImproperlyConfigured(advice)
    return parsed
