"""The state of one import in progress."""

import re
from dataclasses import replace

from annexes.drafts import Draft
from annexes.importing.earlier_exports import reread_earlier_export
from annexes.importing.grids import Grid
from annexes.importing.results import Options, Reading, Survey, Unusable
from annexes.notation.cells import CellReader
from annexes.notation.headings import Heading, vocabulary
from annexes.notation.parsed_cell import FileStyle
from annexes.problems import FieldPath, InvalidValue, Kind, Place
from annexes.schema.collections import COLLECTIONS, Collection, collection_named
from rules.errors import quoted
from rules.names import did_you_mean, fold

_PROGRESS_STEP = 500
_IGNORE = ("", "ignore", "skip")
_POSITION = re.compile(r"(?:.*!)?#\d{1,5}", re.DOTALL)


class ImportJob:
    """One import's checked options, and the drafts, errors and notices so far."""

    def __init__(self, options: Options) -> None:
        """Start an empty reading, and record an error in it if `options.annex` names no collection."""
        self.options, self.reading = options, Reading()
        self.annex = collection_named(options.annex) if options.annex else None
        if options.annex and not self.annex:
            hint = did_you_mean(options.annex, COLLECTIONS) or f" Choose from {', '.join(COLLECTIONS)}."
            message = f"There is no collection {quoted(options.annex)}.{hint}"
            self.reading.refuse(message, Place(option="annex"))
        self._mapping = {_mapping_key(header): (header, name) for header, name in options.mapping.items()}
        self._unused_mappings = {header for header in options.mapping if "!#" not in header}
        self._option_values = {"set": options.settings, "default": options.defaults}
        self._unused_settings = {
            (option, name) for option, values in self._option_values.items() for name in values
        }
        self._unused_sheets = set(options.sheets)
        self._settings: dict[tuple[Collection, str], dict[str, object]] = {}
        self._sheet = ""

    def begin_sheet(self, sheet: Grid) -> str:
        """Make the sheet current and start its survey. Return the user's collection for it, `SKIP` or ""."""
        self._sheet = sheet.id
        self.reading.surveys.append(Survey(sheet.id, sheet.place))
        names = [name for name in self.options.sheets if name == sheet.id or fold(name) == fold(sheet.name)]
        self._unused_sheets -= set(names)
        return self.options.sheets[names[0]] if names else ""

    def find_mapping(self, text: str, index: int | None = None) -> tuple[str, str] | None:
        """Return the --map entry (header, field name) for the column with this heading or index, or None."""
        keys = [] if index is None else [f"{self._sheet}!#{index + 1}", f"#{index + 1}"]
        keys += [_mapping_key(text)] if text else []
        return next(filter(None, map(self._mapping.get, keys)), None)

    def parse_heading(self, collection: Collection, text: str, index: int | None = None) -> Heading | None:
        """Return the field that a column names, by --map or else by its heading's words, or None."""
        headings = vocabulary(collection)
        if (mapped := self.find_mapping(text, index)) is None:
            return headings.find(text) if text else None
        heading = headings.find(mapped[1])
        return heading and replace(headings.with_unit_of(heading, text), rank=-1)

    def is_ignored_column(self, collection: Collection, text: str, index: int | None = None) -> bool:
        """Return True if --map says to ignore the column. Raise `Unusable` if it maps it to no field.

        Either way, the entry is marked as used.
        """
        if (mapped := self.find_mapping(text, index)) is None:
            return False
        header, name = mapped
        self._unused_mappings.discard(header)
        if fold(name) not in _IGNORE and not vocabulary(collection).find(name):
            hint = did_you_mean(name, collection.fields)
            raise Unusable(
                f"{quoted(header)} is mapped to {quoted(name)}, which {collection.name} do not have.{hint}"
            )
        return fold(name) in _IGNORE

    def settings(self, collection: Collection, option: str = "set") -> dict[str, object]:
        """Return the values that --set, or --default, gives this collection. A bad one is a fatal error."""
        if (collection, option) not in self._settings:
            values = self._settings[collection, option] = {}
            for name, text in self._option_values[option].items():
                if heading := vocabulary(collection).find(name):
                    values |= self._parse_setting(collection, heading, name, text.strip(), option)
        return self._settings[collection, option]

    def _parse_setting(
        self, collection: Collection, heading: Heading, name: str, text: str, option: str
    ) -> dict[str, object]:
        """Return the field values of one --set or --default, or {} after recording an error."""
        self._unused_settings.discard((option, name))
        try:
            parsed = CellReader(collection, heading, FileStyle())(text) if text else None
            values = parsed.implied | parsed.values if parsed else {}
            if values.keys() - collection.fields.keys():
                raise InvalidValue("does not say which figure it is. Name the field in full.")
            if heading.name not in [parts.name for parts in collection.parts]:
                for field, value in values.items():
                    collection.fields[field].accept(value)
        except InvalidValue as unfit:
            self.reading.refuse(f"{name} {quoted(text)} {unfit.message}", Place(option=option))
            return {}
        return values or {heading.name: None}

    def add(self, draft: Draft) -> None:
        """Apply --default and --set to a draft, add it to the results, and report progress."""
        if self.options.defaults and not draft.origin:
            defaults = self.settings(COLLECTIONS[draft.collection], "default")
            missing = {name: defaults[name] for name in defaults if draft.values.get(name) in (None, [])}
            draft.values |= missing
            draft.defaulted = frozenset(missing)
        if self.options.settings:
            self._apply_settings(draft)
        reread_earlier_export(draft, self.reading)
        self.reading.drafts.append(draft)
        if self.options.progress and len(self.reading.drafts) % _PROGRESS_STEP == 0:
            self.options.progress(draft.place.file, len(self.reading.drafts))

    def _apply_settings(self, draft: Draft) -> None:
        """Overwrite the draft's values and their places with --set's, with a notice for each replaced."""
        settings, locate = self.settings(COLLECTIONS[draft.collection]), draft.locate
        for name, value in settings.items():
            if draft.values.get(name) not in (None, [], value):
                replaced = quoted(draft.values[name])
                message = f"{quoted(value)}, which is set for every record, replaces {replaced}."
                self.reading.notice(Kind.REPLACED, message, draft.place_of((name,)))

        def locate_field(path: FieldPath) -> Place | None:
            """Return where a field's value came from: the --set option, or else its place in the file."""
            if path[0] in settings:
                return replace(draft.place, option="set", text="")
            return locate(path) if locate else None

        draft.values |= settings
        draft.defaulted -= settings.keys()
        draft.locate = locate_field

    def finish(self) -> Reading:
        """Return the results, with an error for each unused option, since it is likely misspelled."""
        if not self.reading.fatal:
            for header in sorted(self._unused_mappings):
                if _POSITION.fullmatch(header):
                    self.reading.refuse(f"There is no column {header}.", Place(option="map"))
                else:
                    self.reading.refuse(f"No column is headed {quoted(header)}.", Place(option="map"))
            fields = [name for collection, _ in self._settings for name in collection.fields]
            for option, name in sorted(self._unused_settings) if fields else []:
                message = f"These records have no field {quoted(name)}.{did_you_mean(name, fields)}"
                self.reading.refuse(message, Place(option=option))
            for name in sorted(self._unused_sheets):
                self.reading.refuse(f"No sheet is called {quoted(name)}.", Place(option="sheet"))
        return self.reading


def _mapping_key(header: str) -> str:
    """Return the key that a header has in --map: its folded text, or a position such as `#1` unchanged."""
    return header if _POSITION.fullmatch(header) else fold(header[:400]) or header.strip()
