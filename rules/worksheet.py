"""The worksheet on which a record's values are derived. Each inherits the bases of its inputs."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple, TypedDict

import orjson

from rules.basis import ESTIMATED, MISSING, PRINTED, RULEBOOK, Basis, weakest
from rules.errors import RuleError
from rules.figures import entered_value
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


def one_step(rule: str, value: Any, text: str, basis: Basis = RULEBOOK) -> Worked:
    """Return a value whose working is a single step."""
    return Worked(value, basis, (Note(rule, value, text, (), basis),))


def work_out(tables: Tables, rule: Rule, *arguments: Any) -> Worked:
    """Call a rule, and return its value with its working. A `RuleError` becomes a null with a `fault`."""
    work = Working(tables)
    try:
        value = rule(work, *arguments)
    except RuleError as error:
        return Worked(None, MISSING, [*work.notes, Note("", None, str(error), (), MISSING)], str(error))
    return UNKNOWN if value is None else Worked(value, work.basis, work.notes)


def recall(tables: Tables, rule: Rule, *arguments: Any) -> Worked:
    """Return `work_out`'s result, cached by rule and arguments. It is shared, so nobody may change it."""
    return tables.remember((rule, arguments), lambda: work_out(tables, rule, *arguments))


class Worksheet:
    """Collects one record's derived values. An input is a value already here, or else a record's field."""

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
        """Return the derived value of this name, or else the record's field."""
        return self.values[name] if name in self.values else self._field_value(name)

    def _field_value(self, name: str) -> Any:
        """Return the field as entered in the record, never a derived value."""
        return entered_value(self.collection, self.record, name)

    def basis_of(self, name: str) -> Basis:
        """Return the basis of a derived value, or for a record's field `estimated` or `printed`."""
        return self.bases.get(name) or (ESTIMATED if name in self._estimated else PRINTED)

    def put(self, name: str, worked: Worked, *inputs: str) -> None:
        """Store a derived value and its working, with the weakest of its own basis and its known inputs'."""
        input_bases = [self.basis_of(source) for source in inputs if self[source] is not None]
        self.values[name], self.bases[name] = worked.value, weakest(worked.basis, *input_bases)
        self._working[name] = inputs, worked.notes

    def apply(self, name: str, rule: Rule, *needed: str, given: tuple[str, ...] = ()) -> None:
        """Store what the rule gives for the named inputs. It is unknown if a `needed` one is unknown."""
        inputs = needed + given
        arguments = [self[source] for source in inputs]
        known = None not in arguments[: len(needed)]
        self.put(name, recall(self.tables, rule, *arguments) if known else UNKNOWN, *inputs)

    def take(self, name: str, field: str, rule: str) -> None:
        """Store an entered field, unchanged, as the derived value `name`."""
        value = self._field_value(field)
        self.put(name, UNKNOWN if value is None else one_step(rule, value, "Used as entered", PRINTED), field)

    def assume(self, field: str, estimate: Any) -> None:
        """Make later rules read an estimate in place of a field that nobody has entered."""
        self.record, self._estimated = {**self.record, field: estimate}, (*self._estimated, field)

    def take_or_apply(
        self, field: str, section: str, rule: Rule, *needed: str, given: tuple[str, ...] = ()
    ) -> None:
        """Store the entered field as a derived value or, if it is empty, what the rule gives."""
        if self._field_value(field) is None:
            self.apply(field, rule, *needed, given=given)
        else:
            self.take(field, field, section)

    def copy(self, name: str, original: str) -> None:
        """Store the derived value `original`, with its basis and working, as `name` too."""
        self.values[name], self.bases[name] = self.values[original], self.bases[original]
        self._working[name] = self._working[original]

    def prefer_printed(self, name: str, rule: str) -> None:
        """Store `printed_<name>`, or else `computed_<name>`, as `name`. Add a notice if they differ."""
        field, computed = f"printed_{name}", f"computed_{name}"
        if self[field] is None:
            self.copy(name, computed)
            return
        self.take(name, field, rule)
        if self[computed] not in (None, self[field]):
            label = name.replace("_", " ")
            notice = f"The printed {self[field]} {label} are used. The rules give {self[computed]}."
            self.notices.append((field, notice))

    def override(self, name: str, member: str, field: str, rule: str) -> None:
        """Replace one member of the gathered value `name` with an entered field."""
        basis = self.bases[f"{name}.{member}"] = self.basis_of(field)
        value = self.values[name] = {**self.values[name], member: self[field]}
        self.bases[name] = weakest(*(self.bases[f"{name}.{key}"] for key in value if value[key]))
        inputs, notes = self._working[name]
        note = Note(rule, self[field], "The entered {} is used", (field,), basis)
        self._working[name] = inputs, [*notes, note]

    def skip(self, *names: str) -> None:
        """Store values that do not apply to this sort of record as null, but not as missing."""
        for name in names:
            self.put(name, _NOT_APPLICABLE)

    def gather(self, name: str, *members: str) -> None:
        """Combine the values `<name>.<member>` into one dict, `name`. Each member keeps its own basis too."""
        paths = {member: f"{name}.{member}" for member in members}
        value = {member: self.values.pop(path) for member, path in paths.items()}
        known = [self.bases[path] for member, path in paths.items() if value[member] is not None]
        working = [self._working.pop(path) for path in paths.values()]
        notes = [note for _, steps in working if steps is not _NOT_APPLICABLE.notes for note in steps]
        self.values[name], self.bases[name] = value, weakest(*known) if known else MISSING
        self._working[name] = tuple({source: None for inputs, _ in working for source in inputs}), notes

    def need(self, *names: str) -> None:
        """Add to `gaps` each of these fields or derived values that is None or an empty list."""
        self.gaps += [Gap(name) for name in names if self[name] is None or self[name] == []]

    def derivation(self) -> Derivation:
        """Return a copy of the derived values and their bases, with the notices, warnings and gaps."""
        # The values share parts with what the tables remember. JSON is the quickest deep copy.
        values = orjson.loads(orjson.dumps({**self.values, "basis": self.bases}))
        warnings, gaps = tuple(dict.fromkeys(self.warnings)), tuple(dict.fromkeys(self.gaps))
        return Derivation(values, tuple(self.notices), warnings, gaps)

    def explanation(self) -> dict[str, list[Step]]:
        """Return the steps of each derived value, led by a step for each of its inputs."""
        steps: dict[str, list[Step]] = {}
        for name, (inputs, notes) in self._working.items():
            input_notes = [self._input_note(source, derived=source in steps) for source in inputs]
            steps[name] = [note.as_step() for note in (*filter(None, input_notes), *notes)]
        return steps

    def _input_note(self, name: str, *, derived: bool) -> Note | None:
        """Return the note that says a value uses this input, or None for an empty field."""
        if derived:
            return Note("", self.values[name], "Uses the derived {}", (name,), self.bases[name], "derived")
        value = self._field_value(name)
        if value is None:
            return None
        basis: Basis = ESTIMATED if name in self._estimated else PRINTED
        has_parts = isinstance(value, list) and any(isinstance(item, Mapping) for item in value)
        return Note("", len(value) if has_parts else value, "Uses the entered {}", (name,), basis, "entered")
