"""Files that wait between an import's dry run and its confirmation.

Each is kept as a session of its own, so it expires, and every server on the database can find it.
"""

from base64 import b64decode, b64encode
from collections.abc import Sequence
from dataclasses import asdict

from django.contrib.sessions.backends.db import SessionStore

from annexes.importing import Upload
from annexes.importing.articles.infobox import Infobox
from annexes.problems import NotFound

KEPT_SECONDS = 4 * 3600


def store_files(files: Sequence[Upload | Infobox], owner: str) -> str:
    """Store the files for a few hours, and return the token that finds them again."""
    SessionStore.clear_expired()
    store = SessionStore()
    store.update({"owner": owner, "files": list(map(_serialize, files))})
    store.set_expiry(KEPT_SECONDS)
    store.create()
    return str(store.session_key)


def load_files(token: str, owner: str) -> list[Upload | Infobox]:
    """Return the files stored under the token. Raises `NotFound` if they are gone or another user's."""
    store = SessionStore(token if token.isalnum() else None)
    if store.get("owner") != owner:
        raise NotFound(
            "That upload has been imported, or was kept too long. Choose the file again under Import."
        )
    return [
        Infobox.from_dict(file) if isinstance(file, dict) else Upload(file[0], b64decode(file[1]))
        for file in store["files"]
    ]


def _serialize(file: Upload | Infobox) -> object:
    return asdict(file) if isinstance(file, Infobox) else (file.name, b64encode(file.content).decode())


def delete_files(token: str) -> None:
    SessionStore(token).delete()
