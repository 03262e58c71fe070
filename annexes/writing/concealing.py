"""Keeping other people's secrets out of what a write tells its author.

A correction to a ship reaches every force that has her, and so may its notices and errors. Those can quote a
unit or a side as well as the force, so each is dropped or replaced whole.
"""

from collections.abc import Container, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from annexes.problems import Kind, Refused, Remark
from annexes.writing.outcome import Outcome
from rules.messages import references_in

UNSEEN_FORCE = "a force that you may not see"
_IN_THE_WAY = f"This cannot be done because of {UNSEEN_FORCE}. An administrator can see which."


def conceal_outcome(outcome: Outcome, hidden: Container[str]) -> Outcome:
    """Return the outcome without what it says of the hidden records."""
    return replace(
        outcome,
        effects=[effect for effect in outcome.effects if effect.reference not in hidden],
        references=[
            reference for reference in outcome.references if not reference or reference not in hidden
        ],
        notices=[notice for notice in outcome.notices if not _is_about(notice, hidden)],
        skipped=conceal_errors(outcome.skipped, hidden),
    )


@contextmanager
def concealed_errors(hidden: Container[str]) -> Iterator[None]:
    """Apply `conceal_errors` to any `Refused` that is raised within."""
    try:
        yield
    except Refused as refused:
        if any(_is_about(error, hidden) for error in refused.errors):
            raise Refused(conceal_errors(refused.errors, hidden)) from None
        raise


def conceal_errors(errors: Iterable[Remark], hidden: Container[str]) -> list[Remark]:
    """Return the errors, with a general sentence in place of each that is about a hidden record."""
    concealed = (
        Remark(_IN_THE_WAY, replace(error.place, record=""), kind=Kind.BREAKS)
        if _is_about(error, hidden)
        else error
        for error in errors
    )
    return list(dict.fromkeys(concealed))


def _is_about(remark: Remark, records: Container[str]) -> bool:
    """Return True if the remark is placed in one of the records, or names one."""
    return any(
        name in records for name in (remark.place.record, *remark.records, *references_in(remark.text))
    )
