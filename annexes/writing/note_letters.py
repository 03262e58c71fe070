"""The letters that the book's annexes give in place of remarks, such as the Note L of 2.4."""

import re

from annexes.fields import Flag
from annexes.problems import Kind
from annexes.writing.linking import EntryLinker
from rules.collections import SENSORS, WEAPONS
from rules.records import Record

_LETTERS = re.compile(r"(?:[Nn]otes?:? ?)?[A-Z](?:(?:[,; ]+| and )(?:[Nn]ote )?[A-Z])*\.?")


def read_note_letters(values: Record, current: Record, linker: EntryLinker) -> None:
    """Turn a weapon's or sensor's new remarks such as "Note L" into flags in `values`, with notices."""
    entry, text = linker.entry, values.get("remarks") or ""
    letters = [line for line in text.split("\n") if _LETTERS.fullmatch(line)]
    if entry.collection.name not in (*WEAPONS, *SENSORS) or text == current["remarks"] or not letters:
        return
    prose = "\n".join(line for line in text.split("\n") if line not in letters)
    table, kept = linker.tables.table("annex-notes"), prose or current["remarks"] or ""
    for letter in re.findall(r"\b[A-Z]\b", " ".join(letters)):
        row = table.rows.get(letter, {})
        field = entry.collection.fields.get(row.get("field") or "")
        annex = entry.collection.annex
        if isinstance(field, Flag) and annex in (row.get("annexes") or annex):
            values.setdefault(field.name, True)
            entry.notice(("remarks",), f"Note {letter} sets {field.label}.", Kind.NOTE_LETTERS)
        else:
            reason = f"Note {letter} is not in the table annex-notes for this annex"
            entry.notice(("remarks",), f"{reason}, so it is added to the remarks.", Kind.NOTE_LETTERS)
            kept = kept if f"Note {letter}." in kept else f"{kept} Note {letter}.".strip()
    values["remarks"] = kept or None
