"""What a write did, or would do."""

from collections import Counter
from dataclasses import dataclass, field

from annexes.models import Revision
from annexes.problems import Remark
from rules.references import Reference


@dataclass(frozen=True, slots=True)
class Effect:
    """One document's JSON before and after. None is no document."""

    reference: Reference
    action: Revision.Action
    before: str | None
    after: str | None


@dataclass(frozen=True)
class Outcome:
    change: int | None = None
    """The new change's number. There is none after a dry run, or where nothing differed."""

    effects: list[Effect] = field(default_factory=list)
    references: list[Reference | None] = field(default_factory=list)
    """For each draft, the record that it turned out to be. None if it was skipped."""

    notices: list[Remark] = field(default_factory=list)
    skipped: list[Remark] = field(default_factory=list)
    """The errors of the drafts that were left out."""

    def has_created(self, reference: str | None) -> bool:
        """Return True if the record is new."""
        return any(effect.reference == reference and not effect.before for effect in self.effects)

    def counts(self) -> Counter[str]:
        """Count the records by action, and the drafts' records that stayed as they were as `unchanged`."""
        unchanged = {*filter(None, self.references)} - {effect.reference for effect in self.effects}
        return Counter(effect.action.value for effect in self.effects) + Counter(unchanged=len(unchanged))
