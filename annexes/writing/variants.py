"""`Based on`: a record that starts as a copy of another and follows it, and states only how it differs."""

import re

from annexes.drafts import BASED_ON
from annexes.problems import Kind
from annexes.schema.collections import Collection
from annexes.schema.parts import Labels, Parts
from annexes.schema.parts.shared_directors import keep_directors
from annexes.writing.entry import DraftEntry
from annexes.writing.linking import EntryLinker
from rules.errors import quoted
from rules.fits import is_fit_of
from rules.names import did_you_mean, fold
from rules.records import Record
from rules.records.common_fields import NAMING
from rules.references import Reference

_NOT_INHERITED = {*NAMING, "hulls", "published", "variant_of", "follows", "own_figures", "fit_year"}
_YEAR_ADDED = re.compile(r" \(\d{4}\)$")
_SIGNED = re.compile(r"([-+−–])\s*(\S.*)")


def is_inherited(name: str) -> bool:
    """Return True if a field passes from a record to its copies and followers. Printed figures do not."""
    return name not in _NOT_INHERITED and "printed_" not in name


def copy_of(collection: Collection, original: Record) -> Record:
    """Return the record named "... copy", with only its inherited fields and what it is a variant of."""
    dropped = {name for name in collection.fields if not is_inherited(name)} - {"name", "variant_of"}
    record = original | {name: collection.blank[name] for name in dropped}
    return record | {
        "name": f"{original['name'][:190]} copy",
        "citations": {name: cited for name, cited in original["citations"].items() if name not in dropped},
        "estimated": [name for name in original["estimated"] if name not in dropped],
    }


def base_on_draft(entry: DraftEntry, parent: DraftEntry | None) -> None:
    """Base the entry on the record of its parent's draft, or add an error if that has none."""
    if parent and parent.key:
        entry.values[BASED_ON] = parent.reference
    else:
        entry.error((), "It is based on a record that cannot be imported.")


def name_refit(linker: EntryLinker) -> None:
    """Add the fit year to the name of a keyless draft that is based on a record which has that name."""
    values, index = linker.entry.values, linker.catalog.index(linker.entry.collection.name)
    if "key" in values or not (values.get(BASED_ON) and values.get("fit_year") and values.get("name")):
        return
    based_on = str(values[BASED_ON])
    parents = {based_on, Reference(based_on).key, *(known.key for known in index.named(based_on))}
    if fold(based_on) == fold(values["name"]) or parents & {
        known.key for known in index.named(values["name"])
    }:
        values["name"] = f"{_YEAR_ADDED.sub('', values['name'])[:190]} ({values['fit_year']})"


def take_parent(linker: EntryLinker) -> Record | None:
    """Pop `Based on` from the entry, make the entry follow that record, and return it or None."""
    entry = linker.entry
    if not (name := entry.values.pop(BASED_ON, None)):
        return None
    reference = linker.find(str(name), [entry.collection.name], (BASED_ON,))
    if reference == entry.reference:
        entry.error(("name",), "This is the record that it is based on. Give it another name, or a fit year.")
        return None
    parent = linker.record(reference) or None
    if reference and not parent:
        entry.error((BASED_ON,), f"{quoted(name)} must come before the records that are based on it.")
    if parent:
        entry.values.setdefault("variant_of", reference.key)
        entry.values.setdefault("follows", True)
    return parent


def hint_if_parent_is_hidden(record: Record, linker: EntryLinker) -> None:
    """Add a notice if this fit dates from its class's start, so that no year picks its undated parent."""
    parent = linker.record(f"{linker.entry.collection.name}/{record['variant_of']}")
    is_undated = parent and is_fit_of(record, parent) and not parent["fit_year"]
    if is_undated and record["fit_year"] <= (parent["in_service_year"] or 0):
        text = (
            f"{parent['name']} has no fit year, so no year picks it now. Enter the year from which it dates."
        )
        linker.notice(("fit_year",), text, Kind.UNDATED_PARENT)


def hint_if_bare(record: Record, linker: EntryLinker) -> None:
    """Add a notice that `Variant of` copies nothing, if a new variant has no parts of its own."""
    if record.get("variant_of") and not any(record[parts.name] for parts in linker.entry.collection.parts):
        advice = "To start from the other's figures, write Based on."
        text = f"Variant of only links the two, and copies no figure. {advice}"
        linker.notice(("variant_of",), text, Kind.BARE_VARIANT)


def has_signs(items: list[object]) -> bool:
    """Return True if any line starts with a plus or a minus."""
    return any(isinstance(line, str) and _SIGNED.fullmatch(line) for line in items)


def amend_parts(field: Parts, items: list[object], parts: list[Record], linker: EntryLinker) -> list[Record]:
    """Return the parts less those on "-" lines, plus those on other lines. An unmatched "-" is an error."""
    kept = list(parts)
    added: list[object] = []
    for index, item in enumerate(items):
        signed = _SIGNED.fullmatch(item) if isinstance(item, str) else None
        if not signed or signed[1] == "+":
            added.append(signed[2] if signed else item)
        elif removed := _find_parts(field, signed[2], kept, linker):
            for part in removed:
                kept = without_part(kept, part)
        else:
            names = [linker.record(used).get("name", "") for used in field.references(kept)]
            hint = did_you_mean(signed[2], names)
            linker.error((field.name, index), f"{field.label} has no {quoted(signed[2])} to remove.{hint}")
    return field.resolve([*kept, *added], parts, linker)


def _find_parts(field: Parts, text: str, parts: list[Record], linker: EntryLinker) -> list[Record]:
    """Return the first part whose line is `text`, or else all that have that name or a system with it."""

    def folded_names(part: Record) -> set[str]:
        """Return the part's name and the names and aliases of its systems, folded."""
        systems = map(linker.record, field.references([part]) if field.name != "loadouts" else ())
        names = [name for system in systems for name in [system.get("name"), *system.get("aliases", ())]]
        return {fold(name) for name in [part.get("name"), *names] if name}

    def fold_without_annex(line: str) -> str:
        return fold(re.sub(r"(?: [A-Q],?)+$", "", line))

    labels = Labels({used: linker.catalog.get(used) or {"name": used} for used in field.references(parts)})
    lines = [re.sub(r"^m\d+: ", "", field.format_lines([part], labels)[0]) for part in parts]
    bare = fold_without_annex(text)
    exact = [part for part, line in zip(parts, lines, strict=True) if fold_without_annex(line) == bare]
    wanted = {fold(text), bare}
    return exact[:1] or [part for part in parts if wanted & folded_names(part)]


def without_part(parts: list[Record], gone: Record) -> list[Record]:
    """Return the list less one part. The directors after a removed mount's own are renumbered."""
    index = next(i for i, part in enumerate(parts) if part.get("id", part) == gone.get("id", gone))
    kept = [*parts[:index], *parts[index + 1 :]]
    return keep_directors(kept, parts) if parts[index].get("director") else kept
