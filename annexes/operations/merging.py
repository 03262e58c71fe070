"""Merging a duplicate into its twin, and moving a weapon or sensor to the right annex."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from annexes.drafts import Draft, Scope
from annexes.fields import Declared, Link, Number
from annexes.models import Document
from annexes.problems import Ambiguous, AnnexError, InvalidValue, NotFound, Place, Refused, Remark
from annexes.reading import Reader
from annexes.reading.secrecy import View
from annexes.schema.collections import COLLECTIONS, Collection, collection_named, collection_of
from annexes.schema.parts.base import Labels, Parts
from annexes.store import documents, rows
from annexes.store.transactions import writer
from annexes.viewers import OPERATOR, Viewer
from annexes.writing import Outcome, Policy, apply, three_way
from annexes.writing.concealing import concealed_errors
from annexes.writing.ownership import hidden_from_writer
from annexes.writing.provenance import NOT_CITABLE
from rules.collections import SENSORS, WEAPONS
from rules.display import display_value
from rules.errors import quoted
from rules.messages import Message, join_messages
from rules.names import KEY, fold
from rules.records import Record
from rules.references import Reference


def related_collections(collection: str) -> tuple[str, ...]:
    """Return the collections that a record of this one can move or merge into: a weapon stays a weapon."""
    return next((group for group in (WEAPONS, SENSORS) if collection in group), (collection,))


def find_to_remove(text: str, among: Sequence[str] = tuple(COLLECTIONS)) -> Reference:
    """Return the reference that the text names. Raise for a merged key, lest its target be removed."""
    reference = Reader(OPERATOR).find(text, among, by_hull=False)
    typed = text.strip().removeprefix(f"{reference.collection}/")
    merged = Document.objects.filter(collection=reference.collection, merged_into__isnull=False)
    if typed != reference.key and KEY.fullmatch(typed) and merged.filter(key=typed).exists():
        raise AnnexError(f"{typed} was merged into {reference}. If you mean that record, name it.")
    return reference


def find_pair(duplicate: str, into: str) -> tuple[str, str]:
    """Return the references of the duplicate and the record to keep. Either may settle the other's annex."""
    try:
        kept = Reader(OPERATOR).find(into)
    except Ambiguous:
        removed = find_to_remove(duplicate)
        return removed, Reader(OPERATOR).find(into, [removed.collection])
    try:
        return find_to_remove(duplicate), kept
    except Ambiguous:
        return find_to_remove(duplicate, [kept.collection]), kept


def merge_records(
    duplicate: str, into: str, *, message: str = "", author: Viewer = OPERATOR, policy: Policy = Policy()
) -> Outcome:
    """Delete the duplicate and point its references at `into`, which gains only its names, as aliases."""
    collection, duplicate, into = collection_of(duplicate), Reference(duplicate), Reference(into)
    if into.collection not in related_collections(collection.name):
        raise AnnexError(
            Message("{} and {} are in different annexes, so they cannot be merged.", duplicate, into)
        )
    if duplicate == into:
        raise AnnexError(Message("{} cannot be merged into itself.", duplicate))
    with writer(), concealed_errors(hidden_from_writer(author)):
        current = documents.fetch({duplicate, into, *rows.users([duplicate])})
        if missing := {duplicate, into} - current.keys():
            raise NotFound(f"There is no {min(missing)}.")
        old = current.pop(duplicate)
        # The write path moves a force's units, with their loads and carriers.
        is_platform = collection.is_platform
        users = {user: current[user] for user in current if not (is_platform and user.startswith("forces/"))}
        records = _redirect_all(users, duplicate, into)
        kept = records[into]
        for reference, record in records.items():
            if "mounts" in record:
                # The duplicate's names become aliases, so its mounts would otherwise go on using them.
                pairs = zip(current[Reference(reference)]["mounts"], record["mounts"], strict=True)
                record["mounts"] = [
                    mount | {"name": kept["name"]} if stored["weapon"] == duplicate else mount
                    for stored, mount in pairs
                ]
        if {old.get("category"), kept.get("category")} - {None} > {"submarine"}:
            raise AnnexError(
                f"Only one of {old['name']} and {kept['name']} is a submarine, so they cannot be merged."
            )
        # A secret's names must not pass to a record that anyone can see.
        if View().filter_visible([duplicate, into]) != [into]:
            aliases = [name for name in [old["name"], *old["aliases"]] if fold(name) != fold(kept["name"])]
            kept["aliases"] = [*kept["aliases"], *aliases]
        outcome = apply(
            [_whole_draft(reference, record) for reference, record in records.items()],
            delete=[duplicate],
            merged={duplicate: into} if collection_of(into) is collection else {},
            message=message or f"Merge {old['name']} into {kept['name']}",
            author=author,
            policy=replace(policy, reaches_hidden=True),
        )
    lost = _lost_value_notices(collection, collection.record_of(old), kept)
    return replace(outcome, notices=[*lost, *outcome.notices])


def move_record(
    reference: str, annex: str, *, message: str = "", author: Viewer = OPERATOR, policy: Policy = Policy()
) -> Outcome:
    """Move a weapon or sensor to another annex, with the figures that fit there. References follow it."""
    source, reference = collection_of(reference), Reference(reference)
    if not (others := [name for name in related_collections(source.name) if name != source.name]):
        raise AnnexError(Message("Only a weapon or a sensor can be moved, and {} is neither.", reference))
    if not (target := collection_named(annex)) or target.name not in others:
        raise AnnexError(f"{reference} can be moved to {', '.join(others)}, but not to {quoted(annex)}.")
    with writer(), concealed_errors(hidden_from_writer(author)):
        users = documents.fetch({reference, *rows.users([reference])})
        if reference not in users:
            raise NotFound(f"There is no {reference}.")
        old = source.record_of(users.pop(reference))
        new = Reference.of(target.name, old["key"])
        if documents.fetch([new]):
            raise AnnexError(Message("There is a {} already. Merge {} into it instead.", new, reference))
        record = _convert_record(old, target)
        lost = [
            f"{field.label} ({display_value(old[name], 80)}) is left behind: {target.name} cannot have it."
            for name, field in source.fields.items()
            if name not in record and old[name] != source.blank[name]
        ]
        drafts = [replace(_whole_draft(new, record), revives=True)]
        drafts += (_whole_draft(*pair) for pair in _redirect_all(users, reference, new).items())
        message = message or f"Move {old['name']} to {target.title}"
        policy = replace(policy, reaches_hidden=True)
        outcome = apply(drafts, delete=[reference], message=message, author=author, policy=policy)
    return replace(outcome, notices=[*map(Remark, lost), *outcome.notices])


def _whole_draft(reference: str, record: Record) -> Draft:
    """Return a draft that replaces the whole of a record."""
    return Draft(Reference(reference).collection, record, Scope.WHOLE, Place(record=Reference(reference)))


def _convert_record(old: Record, target: Collection) -> Record:
    """Return the values of `old` that the target collection accepts, with their estimates and citations."""
    record: Record = {}
    for name, field in target.fields.items():
        with suppress(InvalidValue):
            record |= {name: field.accept(old[name])} if name in old and name != "variant_of" else {}
    return record | {
        "estimated": [name for name in old["estimated"] if name in record],
        "citations": {name: cited for name, cited in old["citations"].items() if name in record},
    }


def _redirect_all(users: Mapping[str, Record], old: Reference, new: Reference) -> dict[str, Record]:
    """Return the users' records, in order, with `new` in place of `old`. Refuse if any cannot carry `new`."""
    records: dict[str, Record] = {}
    unable = defaultdict(list)
    for user in sorted(map(Reference, users)):
        try:
            records[user] = redirect_references(user, users[user], old, new)
        except InvalidValue as place:
            rule = f"{collection_of(user).title} cannot carry {collection_of(new).title.lower()} {place}"
            unable[rule].append(user)
    if unable:
        text = "{}, and {} is used there by {}."
        raise Refused(
            [Remark(Message(text, rule, old, join_messages(unable[rule], limit=8))) for rule in unable]
        )
    return records


def redirect_references(reference: str, document: Record, old: str, new: str) -> Record:
    """Return the document's record with `old` changed to `new`. Raise `InvalidValue` if it cannot fit."""
    collection = collection_of(reference)
    record, new_key = collection.record_of(document), Reference(new).key
    for link in collection.links:
        if f"{link.target}/{record[link.name]}" == old:
            if reference != new and link.target != Reference(new).collection:
                raise InvalidValue(f"as their {link.label.lower()}")
            record[link.name] = None if reference == new else new_key
    for parts in collection.parts:
        record[parts.name] = parts.replace_reference(record[parts.name], old, new)
    if record.get("own_figures"):
        record["own_figures"] = [re.sub(f": {old}$", f": {new}", name) for name in record["own_figures"]]
    moved = {source: new_key if f"sources/{source}" == old else source for source in record["sources"]}
    record["citations"] = {
        name: cited | {"source": moved[cited["source"]]} for name, cited in record["citations"].items()
    }
    return record | {"sources": list(moved.values())}


def _lost_value_notices(collection: Collection, old: Record, kept: Record) -> list[Remark]:
    """Return a notice for each known value of the duplicate `old` that differs from the kept record's."""

    def describe(field: Declared, value: Any) -> str:
        """Format a field's value for a notice: a link by its name, a figure with its unit."""
        if isinstance(field, Link) and value:
            return Reader(OPERATOR).names([f"{field.target}/{value}"]).popitem()[1]
        if isinstance(field, Parts) and value:
            labels = Labels(documents.fetch(field.references(value)))
            return display_value("; ".join(field.format_lines(value, labels)), 80)
        is_figure = isinstance(field, Number) and value is not None and field.unit != "year"
        if isinstance(value, str) and field.name == "remarks":
            return quoted(value)
        return f"{display_value(value)} {field.unit}".strip() if is_figure else display_value(value, 80)

    differing = three_way.changed_fields(old, {name: kept.get(name) for name in old})
    notices = []
    for name, field in collection.fields.items():
        if name not in {*NOT_CITABLE, "name"} and name in differing and old[name] != collection.blank[name]:
            stays, lost = describe(field, kept.get(name)), describe(field, old[name])
            notices.append(Remark(f"{field.label} stays {stays}. The duplicate had {lost}."))
    return notices
