"""The site's template tags and filters."""

from collections.abc import Iterable, Mapping

from django import template
from django.contrib.auth.models import User
from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode

from accounts.roles import has_right, right_to_write
from annexes.reading.difference_text import RecordDiff
from annexes.schema.collections import Collection, collection_of
from rules import words
from rules.display import display_value
from suggestions.finding import suggestions_for
from suggestions.models import Suggestion
from web.accounts.access import reader_for
from web.editing.submissions import TOKEN, token_for
from web.presenting import values
from web.presenting.messages import format_message
from web.printing import delivery

register = template.Library()

register.filter("collection_of", collection_of)
register.filter("url_of", values.url_of)
register.filter("link", values.record_link)
register.filter("mark", values.basis_mark)
register.filter("figure", words.format_figure)
register.filter("choice", words.format_choice)
register.filter("step_value", display_value)
register.filter("summary", delivery.summarize_options)


@register.simple_tag(takes_context=True)
def login_url(context: template.Context) -> str:
    """Return the login URL, with this page as `next` unless it is the login page or there is no request."""
    url, request = reverse("web:login"), context.get("request")
    return f"{url}?{urlencode({'next': request.path})}" if request and request.path != url else url


@register.filter
def figure_or_dash(value: object, unit: str = "") -> str:
    return values.UNKNOWN if value is None else words.format_figure(value, unit)


@register.simple_tag
def marked_figure(value: float | None, unit: str, basis: str) -> str:
    """Return a figure with its unit and basis mark, or the unknown dash. A zero gets no mark."""
    return values.format_marked(value, unit, basis if value else "")


@register.simple_tag(takes_context=True)
def message_text(context: template.Context, source: object) -> str:
    """Return a notice or message with names and labels in place of references and field names."""
    return format_message(source, reader_for(context["request"]))


@register.simple_tag(takes_context=True)
def submission_input(context: template.Context) -> str:
    """Return the hidden input whose token tells this copy of a form from every other."""
    return format_html('<input type="hidden" name="{}" value="{}">', TOKEN, token_for(context["request"]))


@register.inclusion_tag("web/parts/secret_forces_note.html", takes_context=True)
def secret_forces_note(context: template.Context, release: str | None = None) -> dict[str, object]:
    """Render the note that downloads omit secret forces, with links to full ones. A visitor gets no note."""
    return {"count": reader_for(context["request"], release).count_secret_forces(), "release": release}


@register.simple_tag
def waiting_suggestions(user: User) -> int:
    """Return how many of the suggestions that the user sees wait for an editor."""
    return suggestions_for(user, status=Suggestion.Status.WAITING).count()


@register.filter
def may_write(user: User, collection: Collection) -> bool:
    return has_right(user, right_to_write(collection.name))


@register.filter
def item(mapping: Mapping[str, object], key: str) -> object:
    return mapping.get(key, "")


@register.filter
def only_recompiled(comparisons: Iterable[RecordDiff]) -> list[RecordDiff]:
    return [comparison for comparison in comparisons or () if comparison.action == "recompiled"]
