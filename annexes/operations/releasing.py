"""Cutting a release.

A release is a name for a change. Revisions hold whole documents and are never rewritten, so it costs one row.
"""

import re

from django.utils import timezone

from annexes.models import Release
from annexes.problems import AnnexError, InvalidValue
from annexes.reading.releases import NOW
from annexes.store.transactions import writer
from annexes.writing import MESSAGE
from rules.errors import quoted

_NAME = re.compile(r"\w([\w .+-]{0,58}\w)?")


def create_release(name: str, *, message: str = "", author: str = "") -> Release:
    """Give the latest change a release name. Raises `AnnexError` if the name is invalid or taken."""
    if not _NAME.fullmatch(name) or name.lower() == NOW:
        raise AnnexError(
            f"{quoted(name)} cannot name a release. Use up to 60 letters, digits, spaces, dots and hyphens,"
            f" such as 1988.1, but not the word {NOW}."
        )
    try:
        message = MESSAGE.accept(message) or ""
    except InvalidValue as unfit:
        raise AnnexError(f"The message {unfit.message}") from None
    with writer() as state:
        if name.casefold() in {taken.casefold() for taken in Release.objects.values_list("name", flat=True)}:
            raise AnnexError(f"There is a release {quoted(name)} already, and a release never changes.")
        return Release.objects.create(
            name=name, change=state.change, at=timezone.now(), author=author, message=message
        )
