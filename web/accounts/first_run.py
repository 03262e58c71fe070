"""The one-time link that makes the first account. Its token is a file, so every worker process sees it."""

import secrets
from pathlib import Path

from django.conf import settings
from django.contrib.auth.hashers import UNUSABLE_PASSWORD_PREFIX
from django.urls import reverse
from django.utils.crypto import constant_time_compare
from filelock import FileLock

from accounts.roles import administrators


def setup_path() -> str | None:
    """Return the setup link's path, creating its token. With an administrator, delete it and return None."""
    if has_administrator():
        delete_token()
        return None
    with FileLock(_token_file().with_name("setup.lock")):
        if not _read_token():
            _token_file().touch(mode=0o600)
            _token_file().write_text(secrets.token_urlsafe(24), encoding="ascii")
        return reverse("web:setup", args=[_read_token()])


def has_administrator() -> bool:
    """Return True if an administrator can log in. An account that `annex token` made has no password."""
    return (
        administrators().exclude(password__startswith=UNUSABLE_PASSWORD_PREFIX).exclude(password="").exists()
    )


def is_valid_token(token: str) -> bool:
    """Return True if this is the setup link's token, and no administrator can log in yet."""
    return bool(token) and constant_time_compare(token, _read_token()) and not has_administrator()


def delete_token() -> None:
    _token_file().unlink(missing_ok=True)


def _token_file() -> Path:
    return Path(settings.ANNEX_HOME) / "setup-token"


def _read_token() -> str:
    try:
        return _token_file().read_text(encoding="ascii")
    except FileNotFoundError:
        return ""
