"""The parser for weapon lines as people type them (2.2.1.5, 2.2.1.7.2, 4.3.5.1.2)."""

import re
from collections.abc import Callable, Container, Iterable
from typing import NamedTuple, NoReturn

from rules.errors import WeaponLineError, quoted
from rules.harpoon.weapon_line import MARKER, Counted, WeaponLine
from rules.tables import default_tables

LONGEST_LINE = 1000
MOST_MOUNTS = MOST_BARRELS = 1000
MOST_ROUNDS = 100_000
MOST_DIRECTORS = 100
MOST_RATE = 200


def _compile_ignoring_case(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


_PADS = {"aft": "aft", "mid": "midships", "ami": "midships", "for": "forward", "fwd": "forward"}
_PAD = _compile_ignoring_case(r"(aft|a?midships?|mid|forward|fwd)[ -]*(?:heli)?pad(?![a-z])")
_ARCS_AHEAD = _compile_ignoring_case(r"\d*+( *+)([a-z]++)(?: *+[&/] *+\d*+ *+[a-z]++)*+ *+(\(|\d)")
_DIGITS = _compile_ignoring_case(r"\d+")
_CODE = _compile_ignoring_case(r"[a-z]+")
_MEASUREMENT = _compile_ignoring_case(r"[.,]\d|[mc]m|in\b|-")
_COUNT = _compile_ignoring_case(r'(\d{1,3}(?:,\d{3})++|\d++)(?: *[x×] +| +|(?=")|(?![mc]m|in\b)(?=[a-z]{2}))')
_QUOTED = _compile_ignoring_case(r'"((?:[^"]|"")*+)"')
_SHARED = _compile_ignoring_case(r"D *(\d+)")
_NEXT_SHARED = _compile_ignoring_case(r", *(?=D *\d)")
_LETTERS = _compile_ignoring_case(r"[a-q](?: *+, *+[a-q])*+ *+$")
_ASCII_PUNCTUATION = str.maketrans("“”„‟″‘’‐‑–−", '"""""' + "''----")


class _ArcGroup(NamedTuple):
    mounts: int | None
    codes: tuple[str, ...]


def parse_weapon_line(
    text: str, *, arcs: Container[str] | None = None, is_known: Callable[[str], bool] | None = None
) -> WeaponLine:
    """Parse a weapon line, or raise `WeaponLineError` with the position of the mistake.

    `arcs` holds the arc codes. `is_known` says whether a system has a whole name, such as Front Door C.
    """
    if len(text) > LONGEST_LINE:
        raise WeaponLineError(f"A weapon line has at most {LONGEST_LINE:,} characters.", text, LONGEST_LINE)
    arcs = default_tables().arcs if arcs is None else arcs
    return _Parser(text, arcs, is_known or (lambda _: False)).parse_line()


class _Parser:
    def __init__(self, typed: str, arcs: Container[str], is_known: Callable[[str], bool]) -> None:
        self.typed, self.arcs, self.is_known = typed, arcs, is_known
        # Every character keeps its place, so that an error can point into what was typed.
        self.text = re.sub(r"[\s\u200b\ufeff]", " ", typed).translate(_ASCII_PUNCTUATION).rstrip()
        self.pos = 0
        self.notices: list[str] = []

    def parse_line(self) -> WeaponLine:
        for position, character in enumerate(self.text):
            if not character.isprintable():
                self.fail("This character cannot be part of a weapon line.", position)
        pad = self.take(_PAD)
        groups = [] if pad else self.parse_arc_groups()
        barrels, rotary = self.parse_bracket(pad=bool(pad))
        count = self.parse_number("the number of mounts", MOST_MOUNTS)
        count_pos = self.pos - 1
        if _MEASUREMENT.match(self.text, self.pos):
            self.fail("Expected the number of mounts, then a space, before the name.", count_pos)
        arcs = () if pad else self.split_arcs(groups, count, count_pos)
        name = self.parse_name(required=False)
        loads, director, shared, rate = self.parse_clauses()
        return WeaponLine(
            arcs=arcs,
            barrels=barrels,
            rotary=rotary,
            count=count,
            name=name,
            pad=_PADS[pad[1][:3].lower()] if pad else None,
            loads=loads,
            director=director,
            shared_directors=shared,
            annexes=self.parse_annexes(),
            notices=tuple(self.notices),
            rate_of_fire=rate,
        )

    def parse_arc_groups(self) -> list[_ArcGroup]:
        if not self.starts_with_arcs():
            return []
        groups = [self.parse_arc_group()]
        while self.skip("/"):
            groups.append(self.parse_arc_group())
        return groups

    def starts_with_arcs(self) -> bool:
        """Return True if arcs come next, as in `2F/A(3)3`, and not a count, as in `2 Mk9 DC rail`."""
        if not _DIGITS.match(self.text, self.pos):
            return bool(_CODE.match(self.text, self.pos))
        ahead = _ARCS_AHEAD.match(self.text, self.pos)
        if not ahead:
            return False
        joined, known, bracket = not ahead[1], ahead[2].upper() in self.arcs, ahead[3] == "("
        return joined + known + bracket >= 2

    def parse_arc_group(self) -> _ArcGroup:
        """Parse one group such as `2P&S`: an optional number of mounts, then arc codes joined by &."""
        counted = _DIGITS.match(self.text, self.skip_spaces())
        mounts = self.parse_number("the number of mounts", MOST_MOUNTS) if counted else None
        codes = [self.parse_arc_code()]
        while self.skip("&"):
            codes.append(self.parse_arc_code())
        return _ArcGroup(mounts, tuple(dict.fromkeys(codes)))

    def parse_arc_code(self) -> str:
        match = self.take(_CODE) or self.fail("Expected an arc, such as F, A, P or S.")
        if match[0].upper() not in self.arcs:
            known = f" The arcs are {', '.join(self.arcs)}." if isinstance(self.arcs, Iterable) else ""
            message = f"{quoted(match[0])} is not an arc.{known} A line starts like F(1)2, (1)2 or 2."
            self.fail(message, match.start())
        return match[0].upper()

    def parse_bracket(self, *, pad: bool) -> tuple[int | None, bool]:
        """Parse an optional `(2)` or `(R)`, and return the barrels and whether the gun is rotary."""
        if not self.skip("("):
            return None, False
        rotary = not pad and (self.skip("R") or self.skip("r"))
        what = "the number of launch spots" if pad else "the number of barrels (or R)"
        barrels = None if rotary else self.parse_number(what, MOST_BARRELS)
        if not self.skip(")"):
            self.fail("Expected a closing bracket.")
        return barrels, rotary

    def split_arcs(self, groups: list[_ArcGroup], count: int, position: int) -> tuple[tuple[str, ...], ...]:
        """Return each mount's arc codes. Add a notice if `count` splits unevenly, and fail if it cannot."""
        if not groups:
            return ((),) * count
        if any(group.mounts for group in groups):
            shares = [group.mounts or 1 for group in groups]
            if sum(shares) != count:
                self.fail(f"The arcs count {sum(shares)} mounts, but the line has {count}.", position)
        else:
            per_group, extra = divmod(count, len(groups))
            if not per_group:
                message = f"The arcs need at least {len(groups)} mounts. Join the arcs of one mount with &."
                self.fail(message, position)
            shares = [per_group + (index < extra) for index in range(len(groups))]
            if extra:
                split = "/".join(f"{n}{'&'.join(arc.codes)}" for n, arc in zip(shares, groups, strict=True))
                self.notices.append(f"{count} mounts do not split evenly among the arcs; read as {split}.")
        return tuple(group.codes for share, group in zip(shares, groups, strict=True) for _ in range(share))

    def parse_clauses(self) -> tuple[tuple[Counted, ...], Counted | None, tuple[str, ...], int | None]:
        """Parse and return the loads, the line's own director, its shared directors and its rate of fire."""
        loads: list[Counted] = []
        director, shared, rate = None, list[str](), None
        while marker := self.take(MARKER):
            if marker["rate"] and rate:
                self.fail("A line has one rate of fire.", marker.start())
            elif marker["rate"]:
                rate = self.check_range(marker["rate"], "The rate of fire", MOST_RATE, marker.start())
            elif not marker["director"]:
                loads.append(self.parse_counted("rounds", MOST_ROUNDS, in_list=True))
                while self.skip(",") and not MARKER.match(self.text, self.skip_spaces()):
                    loads.append(self.parse_counted("rounds", MOST_ROUNDS, in_list=True))
            elif self.skip("="):
                shared.append(self.parse_shared_director())
                while self.take(_NEXT_SHARED):
                    shared.append(self.parse_shared_director())
            elif director:
                self.fail("A line has one kind of director of its own.", marker.start())
            else:
                director = self.parse_counted("directors", MOST_DIRECTORS)
        return tuple(loads), director, tuple(dict.fromkeys(shared)), rate

    def parse_shared_director(self) -> str:
        """Parse the number of an earlier line's director, and return it as in "D1"."""
        match = self.take(_SHARED) or self.fail("Expected the number of an earlier director, such as D1.")
        return f"D{self.check_range(match[1], 'The number of a director', MOST_ROUNDS, match.start())}"

    def parse_counted(self, noun: str, most: int, *, in_list: bool = False) -> Counted:
        """Parse a name with an optional count before it, such as `8 RIM-7M`. The count defaults to 1."""
        start = self.skip_spaces()
        match = _COUNT.match(self.text, start)
        whole = self.text[start : self.name_end(in_list=in_list)].strip()
        if whole.isdecimal() and not self.is_known(whole):
            self.fail("Expected a name after the count.", start + len(whole))
        count = 1
        # A known name may start with digits, as 91RE1 does.
        if match and (match[0].endswith(" ") or not self.is_known(whole)):
            count = self.check_range(match[1].replace(",", ""), f"The number of {noun}", most, start)
            self.pos = match.end()
        return Counted(count, self.parse_name(required=True, in_list=in_list))

    def parse_name(self, *, required: bool, in_list: bool = False) -> str:
        """Parse a quoted or bare name, and collapse its spaces. Fail if it is `required` and empty."""
        start = self.skip_spaces()
        if self.text.startswith('"', start):
            match = self.take(_QUOTED) or self.fail("This quote is never closed.")
            name = match[1].replace('""', '"')
        else:
            self.pos = self.name_end(in_list=in_list)
            if self.pos == len(self.text):
                self.pos = self.last_name_end(start, required=required)
            name = self.text[start : self.pos].rstrip(", ")
        if required and not name.strip():
            self.fail("Expected a name.", start)
        return " ".join(name.split())

    def name_end(self, *, in_list: bool) -> int:
        """Return the index where the name ends: at a marker, or in a list at a comma before a new load."""
        marker = MARKER.search(self.text, self.pos)
        end = marker.start() if marker else len(self.text)
        comma = self.text.find(",", self.pos, end) if in_list else -1
        while comma >= 0:
            rest = self.text[comma + 1 : end].lstrip()
            following = rest.partition(",")[0].strip()
            if _COUNT.match(rest) or rest.startswith('"') or self.names_a_system(following):
                return comma
            comma = self.text.find(",", comma + 1, end)
        return end

    def names_a_system(self, text: str) -> bool:
        """Return True if the text is a known name, with or without an annex letter after it."""
        return len(text) > 1 and (self.is_known(text) or (text[-2] == " " and self.is_known(text[:-2])))

    def last_name_end(self, start: int, *, required: bool) -> int:
        """Return the index where the last name ends, before any annex letters outside a known name."""
        end = len(self.text)
        while (
            end > start + required
            and self.text[end - 1] in "ABCDEFGHIJKLMNOPQabcdefghijklmnopq"
            and self.text[end - 2] in " ,"
            and not self.is_known(" ".join(self.text[start:end].split()))
        ):
            before = self.text[start : end - 1].rstrip()
            end = start + len(before.rstrip(", "))
            if not before.endswith(","):
                break
        return end

    def parse_annexes(self) -> tuple[str, ...]:
        """Parse the annex letters that end the line. Raise `WeaponLineError` if other text is left."""
        self.skip(",")
        letters = self.take(_LETTERS)
        if self.pos < len(self.text):
            self.fail("Expected w/ and a load, // and a director, or an annex letter.")
        return tuple(dict.fromkeys(letters[0].upper().replace(",", " ").split())) if letters else ()

    def parse_number(self, label: str, most: int) -> int:
        """Parse a whole number from 1 to `most`, or fail with a message that calls it `label`."""
        match = self.take(_DIGITS) or self.fail(f"Expected {label}.")
        return self.check_range(match[0], label[0].upper() + label[1:], most, match.start())

    def check_range(self, digits: str, label: str, most: int, position: int) -> int:
        """Return the digits as an int. Raise `WeaponLineError` unless it is from 1 to `most`."""
        if not 1 <= int(digits) <= most:
            self.fail(f"{label} must be from 1 to {most:,}.", position)
        return int(digits)

    def skip_spaces(self) -> int:
        """Move past any spaces, and return the new position."""
        while self.text.startswith(" ", self.pos):
            self.pos += 1
        return self.pos

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Move past the pattern and return its match, or return None if it does not come next."""
        if match := pattern.match(self.text, self.skip_spaces()):
            self.pos = match.end()
        return match

    def skip(self, character: str) -> bool:
        """Move past the character if it comes next, and return True if it did."""
        is_next = self.text.startswith(character, self.skip_spaces())
        self.pos += is_next
        return is_next

    def fail(self, message: str, position: int | None = None) -> NoReturn:
        raise WeaponLineError(message, self.typed, self.pos if position is None else position)
