"""Reads the figures in a cell: converted, sorted into fields by their labels, and never guessed."""

import re
from collections import defaultdict
from collections.abc import Mapping
from decimal import Decimal

from annexes.fields import Number
from annexes.notation.headings import Family, Heading, words_of
from annexes.notation.meaning import Meaning, Style
from annexes.notation.numerals import is_doubtful, numeral, plain
from annexes.notation.phrases import LABELS, Lexicon, Phrase, Role, Token, attach_words, phrases_in
from annexes.notation.units import is_measure, rounded, unit_named
from annexes.problems import Kind, Unfit
from rules.errors import quoted

LONGEST_FIGURE_CELL = 1000

PAIRS = {"speed_kts": "submerged_speed_kts", "d_ata_loaded": "d_ata_unloaded"}
"""What `16/15` means, by the field of its first figure (2.2.1, 2.2.2)."""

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
    """Reads the cells of one column."""

    def __init__(
        self, fields: Mapping[str, Number], heading: Heading, family: Family | None, style: Style
    ) -> None:
        self.fields, self.heading, self.family, self.style = fields, heading, family, style
        self.field = fields[heading.name]
        self.unit = unit_named(self.field.unit)
        nouns = [word for text in (self.field.label, *self.field.also) for word in words_of(text)]
        self.lexicon = Lexicon(self.unit, family.qualifiers if family else {}, nouns)
        self.takes_digits = heading.unit in (None, self.unit) and not heading.vague

    def __call__(self, text: str) -> Meaning:
        if len(text) > LONGEST_FIGURE_CELL:
            raise Unfit(f"is longer than the limit of {LONGEST_FIGURE_CELL:,} characters for figures.")
        text = text.translate(_FULL_WIDTH)
        if _NEGATIVE_IN_ACCOUNTS.fullmatch(text) and self.field.unit != "year":
            raise Unfit("may be a negative figure. Write it without the brackets or the dash.")
        if _DATE.fullmatch(text):
            return self._year_of(text)
        tokens = self.lexicon.tokens(text)
        phrases, tail = phrases_in(tokens)
        if not phrases:
            raise Unfit("holds no figure. Write one, or leave it blank if it is unknown.")
        phrases, tail = self._without_conversions(phrases, tail)
        attach_words(phrases, tail)
        meaning = Meaning({})
        chosen = self._pair(phrases, meaning) or self._by_label(phrases, meaning)
        if tokens[-1].depth and any(phrase.depth for phrase in chosen.values()):
            raise Unfit("has a bracket that is never closed. Close it.")
        for name, phrase in chosen.items():
            meaning.values[name] = self._value(phrase, phrases, self.fields.get(name, self.field), meaning)
        return meaning

    def _year_of(self, text: str) -> Meaning:
        year = re.search(r"\d{4}", text)
        # A year in a cell that is formatted as a date shows as a day in 1905.
        if self.field.unit != "year" or not year or text.startswith("1905-"):
            raise Unfit(TURNED_INTO_A_DATE)
        return Meaning({self.heading.name: int(year[0])}, [Kind.YEAR])

    def _number(self, phrase: Phrase) -> Decimal:
        unit = phrase.unit or self.heading.unit or self.unit
        scale = unit.size / self.unit.size if unit.size and self.unit.size else Decimal(1)
        value = numeral(phrase.numeral, self.field, self.style.mark, self.style.usual_mark, scale)
        return -value if phrase.negative else value

    def _without_conversions(
        self, phrases: list[Phrase], tail: list[Token]
    ) -> tuple[list[Phrase], list[Token]]:
        """Drop a figure that repeats the one before it in another unit: `33 kn (61 km/h; 38 mph)`."""
        kept = [phrases[0]]
        carried: list[Token] = []
        for phrase, after in zip(phrases[1:], [*(one.before for one in phrases[2:]), tail], strict=False):
            phrase.before = carried + phrase.before
            following = next((token.kind for token in after if token.kind is not Role.HEDGE), None)
            unlabelled = not any(token.kind in LABELS or token.kind is Role.COLON for token in phrase.before)
            stands_alone = following in (Role.CLOSE, Role.BREAK) if phrase.depth else following is None
            if (unlabelled or phrase.depth) and stands_alone and self._agree(kept[-1], phrase):
                carried = [token for token in phrase.before if token.kind is not Role.BREAK]
            else:
                kept.append(phrase)
                carried = []
        return kept, carried + tail

    def _agree(self, first: Phrase, second: Phrase) -> bool:
        unit = first.unit or self.heading.unit or self.unit
        if not second.unit or second.unit == unit or not second.unit.size:
            return False
        repeated = self._number(second)
        converted = self._number(first) * unit.size / second.unit.size
        last_digit = Decimal(10) ** int(repeated.normalize().as_tuple().exponent)
        tolerance = repeated * Decimal("0.03") + min(last_digit / 2, repeated / 20 + 1)
        return abs(converted - repeated) <= tolerance

    def _pair(self, phrases: list[Phrase], meaning: Meaning) -> dict[str, Phrase]:
        texts_before = [[token.text for token in phrase.before] for phrase in phrases]
        if self.heading.name == "damage" and texts_before == [[], ["/"]]:
            # Form 1 gives a gun's damage near and far, and the second follows from the first.
            meaning.kinds.append(Kind.LEFT_OUT)
            return {"damage": phrases[0]}
        second = self.heading.second or PAIRS.get(self.heading.name, "")
        if second not in self.fields or len(phrases) != 2:
            return {}
        if [token.text for token in phrases[1].before if token.kind is not Role.HEDGE] != ["/"]:
            return {}
        if any(phrase.having(Role.WORD, *LABELS) for phrase in phrases):
            raise Unfit("has labels that could belong to either figure. Put each label beside its own.")
        meaning.kinds.append(Kind.PAIR)
        return {self.heading.name: phrases[0], second: phrases[1]}

    def _by_label(self, phrases: list[Phrase], meaning: Meaning) -> dict[str, Phrase]:
        by_field = defaultdict(list)
        for phrase in phrases:
            if not phrase.having(Role.OTHER_MEASURE) and not _is_in_remark(phrase, phrases[0]):
                by_field[self._field_of(phrase, len(phrases))].append(phrase)
        if not by_field:
            measure = quoted(phrases[0].having(Role.OTHER_MEASURE)[0].text)
            raise Unfit(f"is labelled {measure}, which is another measure. Give the right figure, or none.")
        chosen = {}
        for name, rivals in by_field.items():
            plainest = [phrase for phrase in rivals if not phrase.having(Role.OCCASION)] or rivals
            if len(plainest) > 1:
                figures = " and ".join(phrase.numeral for phrase in plainest[:3])
                raise Unfit(f"has {figures} for one figure. Keep one{self._or_label()}.")
            chosen[name] = plainest[0]
            if len(phrases) > 1:
                self._check_among_others(plainest[0], phrases[0])
        if len(chosen) < len(phrases):
            meaning.kinds.append(Kind.LEFT_OUT)
        elif list(chosen) != [self.heading.name] and not chosen.keys() & UNPLACED:
            meaning.kinds.append(Kind.LABELLED)
        return chosen

    def _check_among_others(self, phrase: Phrase, first: Phrase) -> None:
        """A figure with no label is its column's, unless brackets or strange words set it apart."""
        if not phrase.having(*LABELS) and (phrase.depth > first.depth or phrase.having(Role.WORD)):
            raise Unfit(f"does not say what {phrase.numeral} is. Keep one figure{self._or_label()}.")

    def _field_of(self, phrase: Phrase, figures: int) -> str:
        qualifiers = phrase.having(Role.QUALIFIER)
        names = {token.meaning for token in qualifiers}
        if self.family and len(names) > 1:
            # The first member is the plain one: "surfaced, full load" is a full load.
            names.discard(self.family.members[0])
        if len(names) > 1:
            raise Unfit(f"gives {phrase.numeral} two labels. Keep one.")
        if not names and figures == 1 and self.heading.vague and self.family and self.family.noun in UNPLACED:
            return self.family.noun
        if not names and (self.heading.vague or (figures > 1 and phrase.unit_text == "lt")):
            raise Unfit(
                f"does not say what {phrase.numeral} is. Give it a column of its own{self._or_label()}."
            )
        name: str = names.pop() if names else self.heading.name
        # "15 kts max" under Submerged speed is still a submerged speed.
        says_only_max = all(token.text in ("max", "maximum", "top") for token in qualifiers)
        keeps_column = says_only_max and figures == 1 and self.family and name == self.family.members[0]
        return self.heading.name if keeps_column else name

    def _or_label(self) -> str:
        labels = [self.fields[name].label.lower() for name in self.family.members] if self.family else []
        return f", or label each ({', '.join(labels)})" if labels else ""

    def _value(self, phrase: Phrase, phrases: list[Phrase], field: Number, meaning: Meaning) -> int | float:
        words = phrase.having(Role.WORD, Role.OCCASION, Role.STATED)
        stray = [word for word in words if word.kind is Role.WORD and not word.depth]
        # With no unit of its own, a word beside a figure may be a unit that is not known here.
        if stray and not phrase.unit:
            wanted = f"a figure in {field.unit}" if is_measure(self.unit) else "just the figure"
            raise Unfit(f"has {quoted(stray[0].text)}, which is no unit or label that fits. Write {wanted}.")
        value = self._number(phrase)
        doubts = {
            Kind.WORDS: words,
            Kind.HEDGE: phrase.having(Role.HEDGE),
            Kind.SEPARATOR: is_doubtful(phrase.numeral, abs(value)),
        }
        meaning.kinds.extend(kind for kind, found in doubts.items() if found)
        given = (other.unit for other in (phrase, *phrases))
        unit = next(filter(None, given), self.heading.unit or self.unit)
        if not unit.size:
            raise Unfit(f"is in {unit.name}, which may be nautical or statute. Write nm or mi instead.")
        if value.adjusted() > 15:
            return float(value)
        if unit != self.unit:
            meaning.kinds.append(Kind.CONVERTED)
            exact = value * unit.size / self.unit.size
            return plain(rounded(exact, min(self.unit.places, field.places)) or rounded(exact, field.places))
        fitted = rounded(value, field.places)
        if fitted != value and is_measure(unit) and abs(fitted - value) <= value / 200:
            meaning.kinds.append(Kind.ROUNDED)
            return plain(fitted)
        return plain(value)


def _is_in_remark(phrase: Phrase, first: Phrase) -> bool:
    """`45 knots (in sea state 3)`"""
    return phrase.depth > first.depth and bool(phrase.having(Role.WORD)) and not phrase.having(*LABELS)
