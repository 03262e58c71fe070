"""Parsing the figures in a cell: units are converted, labels pick the fields, and nothing is guessed."""

import re
from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal

from annexes.fields import Number
from annexes.notation.headings import Family, Heading, normalize_words
from annexes.notation.numerals import parse_numeral, to_int_or_float, was_read_as_non_english
from annexes.notation.parsed_cell import FileStyle, ParsedCell
from annexes.notation.phrases import LABELS, Lexicon, Phrase, Role, Token, attach_words, split_phrases
from annexes.notation.units import is_measure, round_half_up, unit_named
from annexes.problems import InvalidValue, Kind
from rules.errors import quoted

LONGEST_FIGURE_CELL = 1000

PAIRS = {"speed_kts": "submerged_speed_kts", "d_ata_loaded": "d_ata_unloaded"}
"""For a pair such as `16/15`, maps the first figure's field to the second's (2.2.1, 2.2.2)."""

UNPLACED = {"speed", "hit"}
"""Under these nouns, a lone figure gets its field from the rest of its record: by the kind or the role."""
_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)}
_NEGATIVE_IN_ACCOUNTS = re.compile(r"\([\d.,]+\)|[\d.,]+ ?[-−–]")
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DATE = re.compile(
    rf"\d{{4}}-\d\d-\d\d(?:[ T][\d:]+)?|\d\d?([./-])\d\d?\1\d{{2,4}}|{_MONTH}[ -](?:\d\d?,? )?\d{{2,4}}"
    rf"|\d\d?\.?[ -]{_MONTH}(?:[ -]\d{{2,4}})?",
    re.IGNORECASE,
)
TURNED_INTO_A_DATE = (
    "is a date, where a figure is needed. A spreadsheet may have changed it: format the cell as text and "
    "type the figure again."
)


class FigureReader:
    """Parses the cells of one numeric column."""

    def __init__(
        self, fields: Mapping[str, Number], heading: Heading, family: Family | None, style: FileStyle
    ) -> None:
        self.fields, self.heading, self.family, self.style = fields, heading, family, style
        self.field = fields[heading.name]
        self.unit = unit_named(self.field.unit)
        nouns = [word for text in (self.field.label, *self.field.also) for word in normalize_words(text)]
        self.lexicon = Lexicon(self.unit, family.qualifiers if family else {}, nouns)
        self.takes_digits = heading.unit in (None, self.unit) and not heading.vague

    def __call__(self, text: str) -> ParsedCell:
        """Parse the cell's figures into values by field name. Raise `InvalidValue` if it is unclear."""
        if len(text) > LONGEST_FIGURE_CELL:
            raise InvalidValue(f"is longer than the limit of {LONGEST_FIGURE_CELL:,} characters for figures.")
        text = text.translate(_FULL_WIDTH)
        if _NEGATIVE_IN_ACCOUNTS.fullmatch(text) and self.field.unit != "year":
            raise InvalidValue("may be a negative figure. Write it without the brackets or the dash.")
        if _DATE.fullmatch(text):
            return self._parse_year_from_date(text)
        tokens = self.lexicon.tokenize(text)
        phrases, tail = split_phrases(tokens)
        if not phrases:
            raise InvalidValue("holds no figure. Write one, or leave it blank if it is unknown.")
        phrases, tail = self._drop_conversions(phrases, tail)
        attach_words(phrases, tail)
        parsed = ParsedCell({})
        chosen = self._assign_pair(phrases, parsed) or self._assign_by_label(phrases, parsed)
        if tokens[-1].depth and any(phrase.depth for phrase in chosen.values()):
            raise InvalidValue("has a bracket that is never closed. Close it.")
        for name, phrase in chosen.items():
            field = self.fields.get(name, self.field)
            parsed.values[name] = self._convert_to_field(phrase, phrases, field, parsed)
        return parsed

    def _parse_year_from_date(self, text: str) -> ParsedCell:
        """Parse a date as its year. Raise `InvalidValue` unless the field is a year and the date has one."""
        year = re.search(r"\d{4}", text)
        # A year in a cell that is formatted as a date shows as a day in 1905.
        if self.field.unit != "year" or not year or text.startswith("1905-"):
            raise InvalidValue(TURNED_INTO_A_DATE)
        return ParsedCell({self.heading.name: int(year[0])}, [Kind.YEAR])

    def _parse_signed_number(self, phrase: Phrase) -> Decimal:
        """Return the phrase's number with its sign, not yet converted to the field's unit."""
        unit = phrase.unit or self.heading.unit or self.unit
        scale = unit.size / self.unit.size if unit.size and self.unit.size else Decimal(1)
        value = parse_numeral(phrase.numeral, self.field, self.style, scale)
        return -value if phrase.negative else value

    def _drop_conversions(self, phrases: list[Phrase], tail: list[Token]) -> tuple[list[Phrase], list[Token]]:
        """Return (phrases, tail) without figures that repeat one in another unit: `33 kn (61 km/h)`."""
        kept = [phrases[0]]
        carried: list[Token] = []
        for phrase, after in zip(phrases[1:], [*(later.before for later in phrases[2:]), tail], strict=False):
            phrase.before = carried + phrase.before
            following = next((token.kind for token in after if token.kind is not Role.HEDGE), None)
            unlabelled = not any(token.kind in LABELS or token.kind is Role.COLON for token in phrase.before)
            stands_alone = following in (Role.CLOSE, Role.BREAK) if phrase.depth else following is None
            if (unlabelled or phrase.depth) and stands_alone and self._is_conversion(kept[-1], phrase):
                carried = [token for token in phrase.before if token.kind is not Role.BREAK]
            else:
                kept.append(phrase)
                carried = []
        return kept, carried + tail

    def _is_conversion(self, first: Phrase, second: Phrase) -> bool:
        """Return True if the second figure is roughly the first in another unit."""
        unit = first.unit or self.heading.unit or self.unit
        if not second.unit or second.unit == unit or not second.unit.size:
            return False
        repeated = self._parse_signed_number(second)
        converted = self._parse_signed_number(first) * unit.size / second.unit.size
        last_digit = Decimal(10) ** int(repeated.normalize().as_tuple().exponent)
        tolerance = repeated * Decimal("0.03") + min(last_digit / 2, repeated / 20 + 1)
        return abs(converted - repeated) <= tolerance

    def _assign_pair(self, phrases: list[Phrase], parsed: ParsedCell) -> dict[str, Phrase]:
        """Return `16/15` as {field: figure}, noting it in `parsed`, or {} if the figures are no such pair.

        A gun's damage keeps only the first. Raise `InvalidValue` if a pair has labels.
        """
        texts_before = [[token.text for token in phrase.before] for phrase in phrases]
        if self.heading.name == "damage" and texts_before == [[], ["/"]]:
            # Form 1 gives a gun's damage near and far, and the second follows from the first.
            parsed.kinds.append(Kind.LEFT_OUT)
            return {"damage": phrases[0]}
        second = self.heading.second or PAIRS.get(self.heading.name, "")
        if second not in self.fields or len(phrases) != 2:
            return {}
        if [token.text for token in phrases[1].before if token.kind is not Role.HEDGE] != ["/"]:
            return {}
        if any(phrase.words_with(Role.WORD, *LABELS) for phrase in phrases):
            raise InvalidValue(
                "has labels that could belong to either figure. Put each label beside its own."
            )
        parsed.kinds.append(Kind.PAIR)
        return {self.heading.name: phrases[0], second: phrases[1]}

    def _assign_by_label(self, phrases: list[Phrase], parsed: ParsedCell) -> dict[str, Phrase]:
        """Return {field: figure} by label, with notices in `parsed`. Raise `InvalidValue` if unclear."""
        by_field = defaultdict(list)
        for phrase in phrases:
            if not phrase.words_with(Role.OTHER_MEASURE) and not _is_in_remark(phrase, phrases[0]):
                by_field[self._field_name_for(phrase, is_lone=len(phrases) == 1)].append(phrase)
        if not by_field:
            measure = quoted(phrases[0].words_with(Role.OTHER_MEASURE)[0].text)
            raise InvalidValue(
                f"is labelled {measure}, which is another measure. Give the right figure, or none."
            )
        chosen = {}
        for name, rivals in by_field.items():
            plainest = [phrase for phrase in rivals if not phrase.words_with(Role.OCCASION)] or rivals
            if len(plainest) > 1:
                figures = " and ".join(phrase.numeral for phrase in plainest[:3])
                raise InvalidValue(f"has {figures} for one figure. Keep one{self._label_hint()}.")
            chosen[name] = plainest[0]
            if len(phrases) > 1:
                self._check_not_set_apart(plainest[0], phrases[0])
        if len(chosen) < len(phrases):
            parsed.kinds.append(Kind.LEFT_OUT)
        elif list(chosen) != [self.heading.name] and not chosen.keys() & UNPLACED:
            parsed.kinds.append(Kind.LABELLED)
        return chosen

    def _check_not_set_apart(self, phrase: Phrase, first: Phrase) -> None:
        """Raise `InvalidValue` if a figure has no label and is set apart by brackets or unknown words."""
        if not phrase.words_with(*LABELS) and (phrase.depth > first.depth or phrase.words_with(Role.WORD)):
            raise InvalidValue(f"does not say what {phrase.numeral} is. Keep one figure{self._label_hint()}.")

    def _field_name_for(self, phrase: Phrase, is_lone: bool) -> str:
        """Return the field that the figure's label, else its column, names, or raise `InvalidValue`."""
        qualifiers = phrase.words_with(Role.QUALIFIER)
        names = {token.meaning for token in qualifiers}
        if self.family and len(names) > 1:
            # The first member is the plain one: "surfaced, full load" is a full load.
            names.discard(self.family.members[0])
        if len(names) > 1:
            raise InvalidValue(f"gives {phrase.numeral} two labels. Keep one.")
        if not names and is_lone and self.heading.vague and self.family and self.family.noun in UNPLACED:
            return self.family.noun
        if not names and (self.heading.vague or (not is_lone and phrase.unit_text == "lt")):
            raise InvalidValue(
                f"does not say what {phrase.numeral} is. Give it a column of its own{self._label_hint()}."
            )
        name: str = names.pop() if names else self.heading.name
        # "15 kts max" under Submerged speed is still a submerged speed.
        says_only_max = all(token.text in ("max", "maximum", "top") for token in qualifiers)
        keeps_column = says_only_max and is_lone and self.family and name == self.family.members[0]
        return self.heading.name if keeps_column else name

    def _label_hint(self) -> str:
        """Return ", or label each (...)" to end an error message, or "" if the field has no family."""
        labels = [self.fields[name].label.lower() for name in self.family.members] if self.family else []
        return f", or label each ({', '.join(labels)})" if labels else ""

    def _convert_to_field(
        self, phrase: Phrase, phrases: list[Phrase], field: Number, parsed: ParsedCell
    ) -> int | float:
        """Return the figure in the field's unit, with notices in `parsed`, or raise `InvalidValue`."""
        words = phrase.words_with(Role.WORD, Role.OCCASION, Role.STATED)
        stray = [word for word in words if word.kind is Role.WORD and not word.depth]
        # With no unit of its own, a word beside a figure may be a unit that is not known here.
        if stray and not phrase.unit:
            wanted = f"a figure in {field.unit}" if is_measure(self.unit) else "just the figure"
            raise InvalidValue(
                f"has {quoted(stray[0].text)}, which is not a unit or label here. Write {wanted}."
            )
        value = self._parse_signed_number(phrase)
        notices = {
            Kind.WORDS: words,
            Kind.HEDGE: phrase.words_with(Role.HEDGE),
            Kind.SEPARATOR: was_read_as_non_english(phrase.numeral, abs(value)),
        }
        parsed.kinds.extend(kind for kind, applies in notices.items() if applies)
        units = (other.unit for other in (phrase, *phrases))
        unit = next(filter(None, units), self.heading.unit or self.unit)
        if not unit.size:
            raise InvalidValue(
                f"is in {unit.name}, which may be nautical or statute. Write nm or mi instead."
            )
        if value.adjusted() > 15:
            return float(value)
        if unit != self.unit:
            parsed.kinds.append(Kind.CONVERTED)
            exact = value * unit.size / self.unit.size
            places = min(self.unit.places, field.places)
            return to_int_or_float(round_half_up(exact, places) or round_half_up(exact, field.places))
        fitted = round_half_up(value, field.places)
        if fitted != value and is_measure(unit) and abs(fitted - value) <= value / 200:
            parsed.kinds.append(Kind.ROUNDED)
            return to_int_or_float(fitted)
        return to_int_or_float(value)


def _is_in_remark(phrase: Phrase, first: Phrase) -> bool:
    """Return True if the figure is part of a remark in brackets, like the 3 in `45 kts (sea state 3)`."""
    is_bracketed = phrase.depth > first.depth
    return is_bracketed and bool(phrase.words_with(Role.WORD)) and not phrase.words_with(*LABELS)
