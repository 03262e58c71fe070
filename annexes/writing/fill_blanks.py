"""An article fills only what the catalog does not know, and reports where it differs."""

from annexes.drafts import BASED_ON, Draft
from annexes.problems import Kind
from annexes.schema.parts import Parts
from annexes.writing import rebasing
from annexes.writing.bases import Base
from annexes.writing.linking import STUB, EntryLinker
from rules import unsettled
from rules.display import display_value
from rules.records import Record
from rules.records.common_fields import FIGURE_MARKS

NOT_COMPARED = {"key", "name", "nation", "remarks", *FIGURE_MARKS}


def drop_known_values(linker: EntryLinker, stored: Record) -> None:
    """Drop from `entry.values` the fields that the stored record has, with a notice where they differ.

    The stored citations and estimate marks are added to those of the values that remain.
    """
    entry = linker.entry
    values, collection = entry.values, entry.collection
    values.pop(BASED_ON, None)
    differing = rebasing.differences(linker, Base(stored, is_exact=True))
    known = {name for name in values if stored[name] != collection.blank[name]}
    for pair in collection.ordered_pairs:
        low, high = (stored[name] or values.get(name) for name in (pair.low, pair.high))
        known |= {pair.low, pair.high} & values.keys() if low and high and low > high else set()
    for name in (name for name in values if name in known - NOT_COMPARED and name in differing):
        field = collection.fields[name]
        if isinstance(field, Parts):
            offered = "; ".join(values[name])
            text = f"{field.label} stay as the catalog has them. The article gives: {offered}."
        else:
            kept, offered = display_value(stored[name]), display_value(values[name])
            text = f"{field.label} stays {kept}. The article gives {offered}."
        entry.notice((name,), text, Kind.DIFFERS)
    fresh = {name: value for name, value in values.items() if name not in known or name == "key"}
    if "mounts" in known and "sensors" in known:
        # The remarks hold the lines that were left out of lists which are now not taken at all.
        fresh.pop("remarks", None)
    if "mounts" in known and "mounts" in differing:
        # The record shows another fit than the article's.
        fresh.pop("fit_year", None)
    if collection.name == "ships":
        fresh |= _update_unsettled(entry.draft, stored, fresh)
    if stored["remarks"] == STUB:
        fresh["remarks"] = None
    cited = {name: citation for name, citation in values.get("citations", {}).items() if name in fresh}
    marks = [*stored["estimated"], *(name for name in values.get("estimated", ()) if name in fresh)]
    entry.values = fresh | {"citations": stored["citations"] | cited, "estimated": marks}


def _update_unsettled(draft: Draft, stored: Record, fresh: Record) -> Record:
    """Return the remarks and mounts that keep the marks of an incomplete weapon list true to that list.

    A list that the article fills takes its marks. One that is known gains the lines that can now be read.
    """
    offered, remarks = unsettled.unsettled_lines(draft.values.get("remarks")), stored["remarks"]
    settled = [line for line in unsettled.unsettled_lines(remarks) if line in draft.settles.keys() - offered]
    remarks = unsettled.without_lines(fresh.get("remarks", remarks), settled)
    if not stored["mounts"]:
        marks = [unsettled.LABEL + line for line in offered if line not in unsettled.unsettled_lines(remarks)]
        return {"remarks": "\n".join(filter(None, [remarks, *marks])) or None} if marks or settled else {}
    if settled:
        added = [text for line in settled for text in draft.settles[line]]
        return {"remarks": remarks, "mounts": [*stored["mounts"], *added]}
    return {"remarks": unsettled.without_lines(remarks, offered)} if "remarks" in fresh else {}
