"""One import in progress: the user's options, checked, and the drafts so far."""

import re
from collections.abc import Mapping
from dataclasses import replace

from annexes.drafts import Draft
from annexes.importing.grids import Grid
from annexes.importing.results import Options, Reading, Survey, Unusable
from annexes.notation.cells import CellReader
from annexes.notation.headings import Heading, vocabulary
from annexes.notation.meaning import Style
from annexes.problems import FieldPath, Kind, Place, Unfit
from annexes.schema.collections import COLLECTIONS, Collection, collection_named
from rules.errors import quoted
from rules.names import did_you_mean, fold

_PROGRESS_STEP = 500
_IGNORE = ("", "ignore", "skip")
_POSITION = re.compile(r"(?:.*!)?#\d{1,5}", re.DOTALL)


class Job:
    def __init__(self, options: Options) -> None:
        self.options, self.reading = options, Reading()
        self.annex = collection_named(options.annex) if options.annex else None
        if options.annex and not self.annex:
            hint = did_you_mean(options.annex, COLLECTIONS) or f" Choose from {', '.join(COLLECTIONS)}."
            self.reading.refuse(
                f"There is no collection {quoted(options.annex)}.{hint}", Place(option="annex")
            )
        self._mapping = {_spelling(header): (header, name) for header, name in options.mapping.items()}
        self._unused_mappings = {header for header in options.mapping if "!#" not in header}
        self._unused_settings = {(option, name) for option, given in self._givens.items() for name in given}
        self._unused_sheets = set(options.sheets)
        self._settings: dict[tuple[Collection, str], dict[str, object]] = {}
        self._sheet = ""

    @property
    def _givens(self) -> dict[str, Mapping[str, str]]:
        return {"set": self.options.settings, "default": self.options.defaults}

    def begin(self, sheet: Grid) -> str:
        """Turn to a sheet, and give what the user says that it is, if anything."""
        self._sheet = sheet.id
        self.reading.surveys.append(Survey(sheet.id, sheet.place))
        names = [name for name in self.options.sheets if name == sheet.id or fold(name) == fold(sheet.name)]
        self._unused_sheets -= set(names)
        return self.options.sheets[names[0]] if names else ""

    def mapped(self, text: str, at: int | None = None) -> tuple[str, str] | None:
        """The entry of --map for the column with this heading and index."""
        keys = [] if at is None else [f"{self._sheet}!#{at + 1}", f"#{at + 1}"]
        return next(filter(None, map(self._mapping.get, [*keys, *([_spelling(text)] if text else [])])), None)

    def heading(self, collection: Collection, text: str, at: int | None = None) -> Heading | None:
        """The field that a heading names: by --map, or else by its own words."""
        words = vocabulary(collection)
        if (mapped := self.mapped(text, at)) is None:
            return words.find(text) if text else None
        found = words.find(mapped[1])
        return found and replace(words.with_unit_of(found, text), rank=-1)

    def is_mapped_away(self, collection: Collection, text: str, at: int | None = None) -> bool:
        """Whether --map says to ignore a heading that is in use. It must otherwise lead to a field."""
        if (mapped := self.mapped(text, at)) is None:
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
        """The values that --set, or --default, gives the records of this collection."""
        if (collection, option) not in self._settings:
            values = self._settings[collection, option] = {}
            for name, text in self._givens[option].items():
                if heading := vocabulary(collection).find(name):
                    values |= self._setting(collection, heading, name, text.strip(), option)
        return self._settings[collection, option]

    def _setting(
        self, collection: Collection, heading: Heading, name: str, text: str, option: str
    ) -> dict[str, object]:
        self._unused_settings.discard((option, name))
        try:
            meaning = CellReader(collection, heading, Style())(text) if text else None
            values = meaning.implied | meaning.values if meaning else {}
            if values.keys() - collection.fields.keys():
                raise Unfit("does not say which figure it is. Name the field in full.")
            if heading.name not in [parts.name for parts in collection.parts]:
                for field, value in values.items():
                    collection.fields[field].accept(value)
        except Unfit as unfit:
            self.reading.refuse(f"{name} {quoted(text)} {unfit.message}", Place(option=option))
            return {}
        return values or {heading.name: None}

    def add(self, draft: Draft) -> None:
        if self.options.defaults and not draft.origin:
            defaults = self.settings(COLLECTIONS[draft.collection], "default")
            missing = {
                name: value for name, value in defaults.items() if draft.values.get(name) in (None, [])
            }
            draft.values |= missing
            draft.defaulted = frozenset(missing)
        if self.options.settings:
            self._apply_settings(draft)
        self.reading.drafts.append(draft)
        if self.options.progress and len(self.reading.drafts) % _PROGRESS_STEP == 0:
            self.options.progress(draft.place.file, len(self.reading.drafts))

    def _apply_settings(self, draft: Draft) -> None:
        settings, locate = self.settings(COLLECTIONS[draft.collection]), draft.locate
        for name, value in settings.items():
            if draft.values.get(name) not in (None, [], value):
                message = (
                    f"{quoted(value)}, which is set for every record, replaces {quoted(draft.values[name])}."
                )
                self.reading.notice(Kind.REPLACED, message, draft.where((name,)))

        def located(path: FieldPath) -> Place | None:
            if path[0] in settings:
                return replace(draft.place, option="set", text="")
            return locate(path) if locate else None

        draft.values |= settings
        draft.defaulted -= settings.keys()
        draft.locate = located

    def finish(self) -> Reading:
        """What was read. An option that had no effect is an error, since it is most likely misspelled."""
        if not self.reading.fatal:
            for header in sorted(self._unused_mappings):
                self.reading.refuse(
                    f"There is no column {header}."
                    if _POSITION.fullmatch(header)
                    else f"No column is headed {quoted(header)}.",
                    Place(option="map"),
                )
            fields = [name for collection, _ in self._settings for name in collection.fields]
            for option, name in sorted(self._unused_settings) if fields else []:
                message = f"These records have no field {quoted(name)}.{did_you_mean(name, fields)}"
                self.reading.refuse(message, Place(option=option))
            for name in sorted(self._unused_sheets):
                self.reading.refuse(f"No sheet is called {quoted(name)}.", Place(option="sheet"))
        return self.reading


def _spelling(header: str) -> str:
    return header if _POSITION.fullmatch(header) else fold(header[:400]) or header.strip()
