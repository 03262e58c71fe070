"""Where one record's derived values are worked out, each from named inputs whose bases it inherits."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, TypedDict

import orjson

from rules.basis import ESTIMATED, MISSING, PRINTED, RULEBOOK, Basis, weaker
from rules.errors import RuleError
from rules.figures import entered
from rules.records import Record
from rules.table_gaps import Gap
from rules.tables import Tables
from rules.working import Note, Step, Working

Rule = Callable[..., Any]


class Derived(TypedDict):
    basis: Annotated[dict[str, Basis], "Each value's weakest basis. `missing` marks a null that is unknown."]


@dataclass(frozen=True)
class Derivation:
    """`values` is a document's `derived`. Notices and warnings are (field, message)."""

    values: dict[str, Any]
    notices: tuple[tuple[str, str], ...] = ()
    warnings: tuple[tuple[str, str], ...] = ()
    gaps: tuple[Gap, ...] = ()


class Worked(NamedTuple):
    """A value with its basis and working. `fault` says why a rule refused to give one."""

    value: Any
    basis: Basis
    notes: Sequence[Note]
    fault: str | None = None


UNKNOWN = Worked(None, MISSING, (Note("", None, "Unknown until its figures are entered", (), MISSING),))
_NOT_APPLICABLE = Worked(None, RULEBOOK, (Note("", None, "It does not apply", (), RULEBOOK),))


def noted(rule: str, value: Any, text: str, basis: Basis = RULEBOOK) -> Worked:
    """A value whose working is one step."""
    return Worked(value, basis, (Note(rule, value, text, (), basis),))


def work_out(tables: Tables, rule: Rule, *arguments: Any) -> Worked:
    work = Working(tables)
    try:
        value = rule(work, *arguments)
    except RuleError as error:
        return Worked(None, MISSING, [*work.notes, Note("", None, str(error), (), MISSING)], str(error))
    return UNKNOWN if value is None else Worked(value, work.basis, work.notes)


def recall(tables: Tables, rule: Rule, *arguments: Any) -> Worked:
    """`work_out`, cached for each set of arguments. The value is shared, so nobody may change it."""
    return tables.remember((rule, arguments), lambda: work_out(tables, rule, *arguments))


class Worksheet:
    """Collects one record's derived values.

    An input is a value already here, or else a field of the record.
    """

    def __init__(
        self, collection: str, record: Record, related: Mapping[str, Record], tables: Tables
    ) -> None:
        self.collection, self.record, self.related, self.tables = collection, record, related, tables
        self.values: dict[str, Any] = {}
        self.bases: dict[str, Basis] = {}
        self.notices: list[tuple[str, str]] = []
        self.warnings: list[tuple[str, str]] = []
        self.gaps: list[Gap] = []
        self._estimated = record.get("estimated") or ()
        self._working: dict[str, tuple[Sequence[str], Sequence[Note]]] = {}

    def __getitem__(self, name: str) -> Any:
        return self.values[name] if name in self.values else self._entered(name)

    def _entered(self, name: str) -> Any:
        return entered(self.collection, self.record, name)

    def basis_of(self, name: str) -> Basis:
        return self.bases.get(name) or (ESTIMATED if name in self._estimated else PRINTED)

    def put(self, name: str, worked: Worked, *inputs: str) -> None:
        basis = weaker(
            worked.basis, *(self.basis_of(source) for source in inputs if self[source] is not None)
        )
        self.values[name], self.bases[name] = worked.value, basis
        self._working[name] = inputs, worked.notes

    def apply(self, name: str, rule: Rule, *needed: str, given: tuple[str, ...] = ()) -> None:
        """Calls the rule with the inputs in order. It is unknown unless all that are `needed` are known."""
        inputs = needed + given
        arguments = [self[one] for one in inputs]
        known = None not in arguments[: len(needed)]
        self.put(name, recall(self.tables, rule, *arguments) if known else UNKNOWN, *inputs)

    def take(self, name: str, field: str, rule: str) -> None:
        """An entered figure, used as it stands."""
        value = self._entered(field)
        self.put(name, UNKNOWN if value is None else noted(rule, value, "Used as entered", PRINTED), field)

    def assume(self, field: str, estimate: Any) -> None:
        """From here on, read an estimate in place of a field that nobody has entered."""
        self.record, self._estimated = {**self.record, field: estimate}, (*self._estimated, field)

    def take_or_apply(
        self, field: str, section: str, rule: Rule, *needed: str, given: tuple[str, ...] = ()
    ) -> None:
        """The entered figure, or what the rule gives where that is left unknown."""
        if self._entered(field) is None:
            self.apply(field, rule, *needed, given=given)
        else:
            self.take(field, field, section)

    def copy(self, name: str, original: str) -> None:
        self.values[name], self.bases[name] = self.values[original], self.bases[original]
        self._working[name] = self._working[original]

    def prefer_printed(self, name: str, rule: str) -> None:
        """`printed_name` where there is one, and else `computed_name`. A difference is a notice."""
        field, computed = f"printed_{name}", f"computed_{name}"
        if self[field] is None:
            self.copy(name, computed)
            return
        self.take(name, field, rule)
        if self[computed] not in (None, self[field]):
            label = name.replace("_", " ")
            self.notices.append(
                (field, f"The printed {self[field]} {label} are used. The rules give {self[computed]}.")
            )

    def override(self, name: str, member: str, field: str, rule: str) -> None:
        """An entered figure takes the place of one member of a gathered value."""
        basis = self.bases[f"{name}.{member}"] = self.basis_of(field)
        value = self.values[name] = {**self.values[name], member: self[field]}
        self.bases[name] = weaker(*(self.bases[f"{name}.{key}"] for key in value if value[key]))
        inputs, notes = self._working[name]
        note = Note(rule, self[field], "The entered {} is used", (field,), basis)
        self._working[name] = inputs, [*notes, note]

    def skip(self, *names: str) -> None:
        """Values that a record of this sort does not have. They are null, but not missing."""
        for name in names:
            self.put(name, _NOT_APPLICABLE)

    def gather(self, name: str, *members: str) -> None:
        """Makes one object of the values `name.member`. Each member keeps a basis of its own as well."""
        paths = {member: f"{name}.{member}" for member in members}
        value = {member: self.values.pop(path) for member, path in paths.items()}
        known = [self.bases[path] for member, path in paths.items() if value[member] is not None]
        working = [self._working.pop(path) for path in paths.values()]
        notes = [note for _, steps in working if steps is not _NOT_APPLICABLE.notes for note in steps]
        self.values[name], self.bases[name] = value, weaker(*known) if known else MISSING
        self._working[name] = tuple({one: None for inputs, _ in working for one in inputs}), notes

    def need(self, *names: str) -> None:
        """Notes which of these figures, which a form has a box for, are unknown."""
        self.gaps += [Gap(name) for name in names if self[name] is None or self[name] == []]

    def derivation(self) -> Derivation:
        # The values share parts with what the tables remember. JSON is the quickest deep copy.
        values = orjson.loads(orjson.dumps({**self.values, "basis": self.bases}))
        return Derivation(
            values, tuple(self.notices), tuple(dict.fromkeys(self.warnings)), tuple(dict.fromkeys(self.gaps))
        )

    def explanation(self) -> dict[str, list[Step]]:
        steps: dict[str, list[Step]] = {}
        for name, (inputs, notes) in self._working.items():
            given = [self._input(one, derived=one in steps) for one in inputs]
            steps[name] = [note.as_step() for note in (*filter(None, given), *notes)]
        return steps

    def _input(self, name: str, *, derived: bool) -> Note | None:
        if derived:
            return Note("", self.values[name], "Uses the derived {}", (name,), self.bases[name], "derived")
        value = self._entered(name)
        if value is None:
            return None
        basis: Basis = ESTIMATED if name in self._estimated else PRINTED
        parts = isinstance(value, list) and any(isinstance(item, Mapping) for item in value)
        return Note("", len(value) if parts else value, "Uses the entered {}", (name,), basis, "entered")
