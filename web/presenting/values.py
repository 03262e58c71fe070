"""Any value of a document as HTML. Every piece of text is escaped."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from django.urls import reverse
from django.utils.html import escape, format_html, format_html_join
from django.utils.safestring import SafeString

from annexes.fields import Choice, Declared, GroupField, Link, ListOf, Text
from annexes.notation.bands import format_band
from rules import words
from rules.basis import ESTIMATED, MARKS
from rules.fits import format_years
from rules.harpoon.derived.ship import fastest_field
from rules.records import Record
from rules.references import Reference

UNKNOWN = SafeString('<span class="unknown" role="img" aria-label="unknown" title="Unknown">–</span>')
_WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)
_YEARS = ("from_year", "to_year")
_OWN_WORDS = {"name", "id", "line", "key", "side", "aboard", "hull_number", "loadout", "area"}


def url_of(reference: str, page: str = "record", release: str | None = None) -> str:
    query = {"release": release} if release else None
    record = Reference(reference)
    return reverse(f"web:{page}", args=[record.collection, record.key], query=query)


def record_link(reference: str, name: str, release: str | None = None) -> SafeString:
    return format_html('<a href="{}">{}</a>', url_of(reference, release=release), name)


def basis_mark(basis: str | None) -> SafeString:
    """Return the printed forms' sign for this basis as HTML, or empty text for a firm figure."""
    if basis not in MARKS:
        return SafeString()
    return format_html('<abbr class="mark" title="{}">{}</abbr>', words.format_choice(basis), MARKS[basis])


def estimate_mark(document: Record, name: str) -> SafeString:
    """Return the estimate mark if the document's field `name` is an estimate, or else empty text."""
    return basis_mark(ESTIMATED if name in document["estimated"] else None)


def join_html(separator: str, items: Iterable[object]) -> SafeString:
    return format_html_join(separator, "{}", ((item,) for item in items))


def format_marked(value: float | None, unit: str, basis: str) -> SafeString:
    """Return a figure with its unit and the sign of its basis, or the sign for unknown."""
    return UNKNOWN if value is None else join_html("", [words.format_figure(value, unit), basis_mark(basis)])


def is_short(value: object) -> bool:
    """Return True unless the value has nested lists or mappings, which need a table."""
    members = value.values() if isinstance(value, Mapping) else value if isinstance(value, list) else ()
    return not any(isinstance(member, Mapping | list) for member in members)


@dataclass(frozen=True)
class Printer:
    """Formats values as HTML. `documents` names the linked records, and `names` maps mount ids to names."""

    documents: Mapping[str, Record] = field(default_factory=dict)
    names: Mapping[str, str] = field(default_factory=dict)
    unsaved: frozenset[str] = frozenset()
    release: str | None = None
    """Links stay within it."""

    def link(self, reference: str) -> SafeString:
        """Return a link to the record, or only its name if it is unsaved."""
        document = self.documents.get(reference)
        name = document["name"] if document else reference
        return escape(name) if reference in self.unsaved else record_link(reference, name, self.release)

    def format_entered(self, declared: Declared, value: Any, *, units: bool = True) -> SafeString:
        """Return a declared field's value as HTML, or the unknown dash if it is empty."""
        if value is None or value in ([], {}):
            return UNKNOWN
        if isinstance(declared, Link):
            return self.link(f"{declared.target}/{value}")
        if isinstance(declared, ListOf):
            return self._format_list(declared, value)
        if isinstance(declared, GroupField):
            return self._format_group(declared, value)
        if isinstance(declared, Text):
            return _format_text(declared, value)
        if isinstance(declared, Choice):
            return escape(words.format_choice(value))
        unit = declared.unit if units or declared.unit == "year" else ""
        return escape(words.format_figure(value, unit))

    def _format_group(self, declared: GroupField, value: Record) -> SafeString:
        """Return an object's known members as HTML. A hull's years follow in brackets."""
        names = [name for name in declared.members if value.get(name) and name not in _YEARS]
        parts: list[str] = [self.format_entered(declared.members[name], value[name]) for name in names]
        years = format_years(*map(value.get, _YEARS))
        return join_html(" ", [*parts, f"({years})"] if years else parts)

    def _format_list(self, declared: ListOf, value: list[Any]) -> SafeString:
        if declared.name == "sources":
            return join_html("; ", (self.link(f"sources/{key}") for key in value))
        if declared.name == "damage_modifiers":
            return join_html(", ", map(words.format_choice, value))
        if declared.name == "bands":
            return format_html_join("", "<div>{}</div>", ((format_band(band),) for band in value))
        separator = " " if declared.length else ", "
        return join_html(separator, (self.format_entered(declared.item, member) for member in value))

    def format_derived(self, value: object, name: str = "", *, units: bool = True) -> SafeString:
        """Return HTML for a value that has no declared field. Its `name` gives its unit."""
        if value is None:
            return UNKNOWN
        if isinstance(value, Mapping | list) and not value:
            return SafeString("None")
        if isinstance(value, Mapping):
            return self._format_mapping(value)
        if isinstance(value, list):
            return self._format_sequence(value, name, units)
        if not isinstance(value, str):
            return escape(words.format_figure(value, words.label_and_unit(name)[1] if units else ""))
        if value in self.documents:
            return self.link(value)
        return escape(value if name in _OWN_WORDS else self.names.get(value) or words.format_choice(value))

    def _format_mapping(self, value: Mapping[str, object]) -> SafeString:
        """Return the known members as an HTML definition list, or the unknown dash if there are none."""
        pairs = (
            (self.names.get(name) or words.label_and_unit(name)[0], self.format_derived(member, name))
            for name, member in value.items()
            if member is not None
        )
        items = format_html_join("", "<div><dt>{}</dt><dd>{}</dd></div>", pairs)
        style = "pairs" if is_short(value) else "nested"
        return format_html('<dl class="{}">{}</dl>', style, items) if items else UNKNOWN

    def _format_sequence(self, value: list[Any], name: str, units: bool) -> SafeString:
        """Return a list as HTML: a table if it holds mappings, or else its items joined."""
        if all(isinstance(item, int | float) for item in value):
            # The unit stands once, after the last figure.
            last = self.format_derived(value[-1], name, units=units)
            return join_html(", ", [*map(words.format_figure, value[:-1]), last])
        if not all(isinstance(item, Mapping) for item in value):
            separator = ", " if is_short(value) else "; "
            return join_html(separator, (self.format_derived(member, name, units=units) for member in value))
        names = [
            name
            for name in dict.fromkeys(name for item in value for name in item)
            if any(item.get(name) not in (None, []) for item in value)
        ]
        has_link = any(isinstance(cell, str) and cell in self.documents for cell in value[0].values())
        if has_link and "name" in names:
            names.remove("name")
        rows = [[self.format_derived(item.get(name), name, units=False) for name in names] for item in value]
        return html_table(map(words.column_heading, names), rows)


def format_top_speed(ship: Record, printer: Printer, *, units: bool = True) -> SafeString:
    """Return a ship's top speed as HTML. A submarine's says whether it is surfaced or submerged."""
    name = fastest_field(ship)
    shown = printer.format_derived(ship[name], name, units=units) + estimate_mark(ship, name)
    if ship["category"] != "submarine" or ship[name] is None:
        return shown
    return format_html("{} <small>{}</small>", shown, "surfaced" if name == "speed_kts" else "submerged")


def html_table(headings: Iterable[str], rows: Iterable[Iterable[object]]) -> SafeString:
    def wrap_each(markup: str, items: Iterable[object]) -> SafeString:
        return format_html_join("", markup, ((item,) for item in items))

    return format_html(
        '<div class="scroll" tabindex="0">'
        '<table class="small"><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>',
        wrap_each('<th scope="col">{}</th>', headings),
        wrap_each("<tr>{}</tr>", (wrap_each("<td>{}</td>", row) for row in rows)),
    )


def _format_text(declared: Text, value: str) -> SafeString:
    """Return a text field's value as HTML: a link if it is the `url` field, or else the escaped text."""
    if declared.name == "url" and _WEB_ADDRESS.fullmatch(value):
        return format_html('<a href="{0}" rel="nofollow noreferrer">{0}</a>', value)
    return format_html('<span class="prose">{}</span>' if declared.lines else "{}", value)
