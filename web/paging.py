"""Pages of a long list."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, TypeVar

from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest

PAGE = "page"

T = TypeVar("T")


def paginate(request: HttpRequest, items: Sequence[T] | QuerySet[Any, T], size: int = 50) -> Page[T]:
    """Return the page that the request asks for: the first if it is no number, the last if out of range."""
    return Paginator(items, size).get_page(request.GET.get(PAGE))
