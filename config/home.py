"""The data folder, which holds the SQLite database and the secret key."""

import os
import secrets
from pathlib import Path

from django.core.exceptions import ImproperlyConfigured
from filelock import FileLock
from platformdirs import user_data_path


def data_folder() -> Path:
    """Return the folder that ANNEX_HOME names, or else the platform's folder for this app's data."""
    chosen = os.environ.get("ANNEX_HOME")
    return Path(chosen).expanduser().resolve() if chosen else user_data_path("harpoon-annex", appauthor=False)


def secret_key(folder: Path) -> str:
    """Read the folder's key, making the folder and the key on the first start."""
    path = folder / "secret-key"
    try:
        if not path.exists():
            _generate_key(path)
        return path.read_text(encoding="utf-8").strip()
    except OSError as error:
        raise ImproperlyConfigured(
            f"Cannot use the data folder {folder}: {error.strerror}."
            " Set ANNEX_HOME to a folder you can write to."
        ) from error


def _generate_key(path: Path) -> None:
    """Make the secret key, under a lock and in one step, so that two first starts agree on a whole one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_name("start.lock")):
        if not path.exists():
            draft = path.with_suffix(".new")
            draft.touch(mode=0o600)
            draft.write_text(secrets.token_urlsafe(50), encoding="utf-8")
            draft.replace(path)
