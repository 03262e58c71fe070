"""Replacing the names in a draft's values with the references that a record holds."""

from annexes.fields import Link
from annexes.schema.parts.base import Parts
from annexes.writing import provenance, variants
from annexes.writing.linking import EntryLinker
from rules.records import Record


def linked_values(linker: EntryLinker, stored: Record, parent: Record | None = None) -> Record:
    """Return the entry's values with a reference for every name. The nation was linked earlier."""
    entry = linker.entry
    values = {name: value for name, value in entry.values.items() if name != "cells"}
    for name, value in values.items():
        field = entry.collection.fields[name]
        if not value or name == "nation":
            continue
        if isinstance(field, Parts) and parent and variants.has_signs(value):
            values[name] = variants.amend_parts(field, value, parent[name], linker)
        elif isinstance(field, Parts):
            values[name] = field.resolve(value, stored[name], linker)
        elif isinstance(field, Link):
            values[name] = key_of(value, field.target, name, linker)
        elif name == "sources":
            values[name] = list(dict.fromkeys(key_of(title, "sources", name, linker) for title in value))
        elif name == "estimated":
            values[name] = [provenance.field_named(word, entry.collection, name, linker) for word in value]
        elif name == "own_figures":
            values[name] = [_own_figure(text, linker) for text in value]
        elif name == "citations":
            cited = {
                provenance.field_named(word, entry.collection, name, linker): citation
                for word, citation in value.items()
            }
            values[name] = {
                figure: cited[figure] | {"source": key_of(cited[figure]["source"], "sources", name, linker)}
                for figure in sorted(cited)
                if figure
            }
    return values


def _own_figure(text: str, linker: EntryLinker) -> str:
    """Return an entry of `own_figures` with its field's name in place of any label: `mounts: Mk16`."""
    word, colon, line = text.partition(":")
    return provenance.field_named(word, linker.entry.collection, "own_figures", linker) + colon + line


def key_of(name: str, collection: str, field: str, linker: EntryLinker) -> str:
    """Return the key of the record that `name` means, or add an error on `field` and return ""."""
    return linker.find(name, [collection], (field,)).key
