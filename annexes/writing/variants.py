"""`Based on`: a record that starts as a copy of another, and states only how it differs."""

import re

from annexes.drafts import BASED_ON
from annexes.problems import Kind
from annexes.schema.collections import Collection
from annexes.schema.parts import Labels, Parts
from annexes.writing.linking import EntryLinker
from rules.errors import quoted
from rules.names import did_you_mean, fold
from rules.records import Record

_NOT_COPIED = {"key", "aliases", "hulls", "published"}
_SIGNED = re.compile(r"([-+−–])\s*(\S.*)")


def copy_of(collection: Collection, original: Record) -> Record:
    """The start of a copy, without the figures that a book printed for the original."""
    dropped = {name for name in collection.fields if name in _NOT_COPIED or "printed_" in name}
    record = original | {name: collection.blank[name] for name in dropped}
    return record | {
        "name": f"{original['name'][:190]} copy",
        "citations": {name: cited for name, cited in original["citations"].items() if name not in dropped},
    }


def parent_of(linker: EntryLinker) -> Record | None:
    """The record that the entry is based on, if it names one. It becomes a variant of that."""
    entry = linker.entry
    if not (name := entry.values.pop(BASED_ON, None)):
        return None
    reference = linker.find(str(name), [entry.collection.name], (BASED_ON,))
    parent = linker.record(reference) or None
    if reference and not parent:
        entry.error((BASED_ON,), f"{quoted(name)} must come before the records that are based on it.")
    if parent:
        entry.values.setdefault("variant_of", reference.key)
    return parent


def hint_if_bare(record: Record, linker: EntryLinker) -> None:
    """Say that `Variant of` copies nothing, where a new record seems to count on it."""
    if record.get("variant_of") and not any(record[parts.name] for parts in linker.entry.collection.parts):
        text = (
            "Variant of only links the two, and copies no figure. To start from the other's figures, write"
            " Based on."
        )
        linker.notice(("variant_of",), text, Kind.BARE_VARIANT)


def has_signs(items: list[object]) -> bool:
    return any(isinstance(item, str) and _SIGNED.fullmatch(item) for item in items)


def amended(field: Parts, items: list[object], parts: list[Record], linker: EntryLinker) -> list[Record]:
    """The parts less those on lines that start with a minus, and with those on the other lines."""
    kept = list(parts)
    added: list[object] = []
    for index, item in enumerate(items):
        signed = _SIGNED.fullmatch(item) if isinstance(item, str) else None
        if not signed or signed[1] == "+":
            added.append(signed[2] if signed else item)
        elif going := _named(field, signed[2], kept, linker):
            for part in going:
                kept = _without(kept, part)
        else:
            names = [linker.record(one).get("name", "") for one in field.references(kept)]
            hint = did_you_mean(signed[2], names)
            linker.error((field.name, index), f"{field.label} has no {quoted(signed[2])} to remove.{hint}")
    return field.resolve([*kept, *added], parts, linker)


def _named(field: Parts, text: str, parts: list[Record], linker: EntryLinker) -> list[Record]:
    """The first part whose line this is, or else all that are called so or that carry a system which is."""

    def spellings(part: Record) -> set[str]:
        systems = map(linker.record, field.references([part]) if field.name != "loadouts" else ())
        names = [name for system in systems for name in [system.get("name"), *system.get("aliases", ())]]
        return {fold(name) for name in [part.get("name"), *names] if name}

    def bare(line: str) -> str:
        return fold(re.sub(r"(?: [A-Q],?)+$", "", line))

    labels = Labels({one: linker.catalog.get(one) or {"name": one} for one in field.references(parts)})
    lines = [re.sub(r"^m\d+: ", "", field.lines([part], labels)[0]) for part in parts]
    exact = [part for part, line in zip(parts, lines, strict=True) if bare(line) == bare(text)]
    return exact[:1] or [part for part in parts if {fold(text), bare(text)} & spellings(part)]


def _without(parts: list[Record], gone: Record) -> list[Record]:
    """The list less one part. Directors after a removed mount's own are numbered afresh."""
    index = next(at for at, part in enumerate(parts) if part.get("id", part) == gone.get("id", gone))
    before, after = parts[:index], parts[index + 1 :]
    if not (director := parts[index].get("director")):
        return [*before, *after]
    first = 1 + sum(part["director"]["count"] for part in before if part["director"])
    own = range(first, first + director["count"])

    def renumbered(mount: Record) -> Record:
        numbers = [int(one[1:]) for one in mount["shared_directors"]]
        kept = [number if number < first else number - len(own) for number in numbers if number not in own]
        return mount | {"shared_directors": [f"D{number}" for number in kept]}

    return [*before, *map(renumbered, after)]
