"""Reads a weapon line as people type it (2.2.1.5, 2.2.1.7.2, 4.3.5.1.2)."""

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


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE | re.ASCII)


_PADS = {"aft": "aft", "mid": "midships", "ami": "midships", "for": "forward", "fwd": "forward"}
_PAD = _pattern(r"(aft|a?midships?|mid|forward|fwd)[ -]*(?:heli)?pad(?![a-z])")
_ARCS_AHEAD = _pattern(r"\d*+( *+)([a-z]++)(?: *+[&/] *+\d*+ *+[a-z]++)*+ *+(\(|\d)")
_DIGITS = _pattern(r"\d+")
_CODE = _pattern(r"[a-z]+")
_A_MEASURE = _pattern(r"[.,]\d|[mc]m|in\b|-")
_COUNT = _pattern(r'(\d{1,3}(?:,\d{3})++|\d++)(?: *[x×] +| +|(?=")|(?![mc]m|in\b)(?=[a-z]{2}))')
_QUOTED = _pattern(r'"((?:[^"]|"")*+)"')
_SHARED = _pattern(r"D *(\d+)")
_NEXT_SHARED = _pattern(r", *(?=D *\d)")
_LETTERS = _pattern(r"[a-q](?: *+, *+[a-q])*+ *+$")
_SAME_LENGTH = str.maketrans("“”„‟″‘’‐‑–−", '"""""' + "''----")


class _ArcGroup(NamedTuple):
    mounts: int | None
    codes: tuple[str, ...]


def parse_weapon_line(
    text: str, *, arcs: Container[str] | None = None, is_known: Callable[[str], bool] | None = None
) -> WeaponLine:
    """`arcs` holds the arc codes. `is_known` says whether a system has a whole name, such as Front Door C."""
    if len(text) > LONGEST_LINE:
        raise WeaponLineError(f"A weapon line has at most {LONGEST_LINE:,} characters.", text, LONGEST_LINE)
    arcs = default_tables().arcs if arcs is None else arcs
    return _Reader(text, arcs, is_known or (lambda _: False)).line()


class _Reader:
    def __init__(self, typed: str, arcs: Container[str], is_known: Callable[[str], bool]) -> None:
        self.typed, self.arcs, self.is_known = typed, arcs, is_known
        # Every character keeps its place, so that an error can point into what was typed.
        self.text = re.sub(r"[\s\u200b\ufeff]", " ", typed).translate(_SAME_LENGTH).rstrip()
        self.at = 0
        self.notices: list[str] = []

    def line(self) -> WeaponLine:
        for position, character in enumerate(self.text):
            if not character.isprintable():
                self.fail("This character cannot be part of a weapon line.", position)
        pad = self.take(_PAD)
        groups = [] if pad else self.arc_groups()
        barrels, rotary = self.bracket(pad=bool(pad))
        count = self.number("the number of mounts", MOST_MOUNTS)
        count_at = self.at - 1
        if _A_MEASURE.match(self.text, self.at):
            self.fail("Expected the number of mounts, then a space, before the name.", count_at)
        arcs = () if pad else self.share_out(groups, count, count_at)
        name = self.name(required=False)
        loads, director, shared, rate = self.after_the_name()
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
            annexes=self.annexes(),
            notices=tuple(self.notices),
            rate_of_fire=rate,
        )

    def arc_groups(self) -> list[_ArcGroup]:
        if not self.starts_with_arcs():
            return []
        groups = [self.arc_group()]
        while self.skip("/"):
            groups.append(self.arc_group())
        return groups

    def starts_with_arcs(self) -> bool:
        """`2F/A(3)3` starts with arcs, and `2 Mk9 DC rail` with its number of mounts."""
        if not _DIGITS.match(self.text, self.at):
            return bool(_CODE.match(self.text, self.at))
        ahead = _ARCS_AHEAD.match(self.text, self.at)
        if not ahead:
            return False
        joined, known, bracket = not ahead[1], ahead[2].upper() in self.arcs, ahead[3] == "("
        return joined + known + bracket >= 2

    def arc_group(self) -> _ArcGroup:
        counted = _DIGITS.match(self.text, self.start())
        mounts = self.number("the number of mounts", MOST_MOUNTS) if counted else None
        codes = [self.arc()]
        while self.skip("&"):
            codes.append(self.arc())
        return _ArcGroup(mounts, tuple(dict.fromkeys(codes)))

    def arc(self) -> str:
        found = self.take(_CODE) or self.fail("Expected an arc, such as F, A, P or S.")
        if found[0].upper() not in self.arcs:
            known = f" The arcs are {', '.join(self.arcs)}." if isinstance(self.arcs, Iterable) else ""
            self.fail(
                f"{quoted(found[0])} is not an arc.{known} A line starts like F(1)2, (1)2 or 2.",
                found.start(),
            )
        return found[0].upper()

    def bracket(self, *, pad: bool) -> tuple[int | None, bool]:
        if not self.skip("("):
            return None, False
        rotary = not pad and (self.skip("R") or self.skip("r"))
        what = "the number of launch spots" if pad else "the number of barrels (or R)"
        barrels = None if rotary else self.number(what, MOST_BARRELS)
        if not self.skip(")"):
            self.fail("Expected a closing bracket.")
        return barrels, rotary

    def share_out(self, groups: list[_ArcGroup], count: int, position: int) -> tuple[tuple[str, ...], ...]:
        """Each mount's arcs."""
        if not groups:
            return ((),) * count
        if any(group.mounts for group in groups):
            shares = [group.mounts or 1 for group in groups]
            if sum(shares) != count:
                self.fail(f"The arcs count {sum(shares)} mounts, but the line has {count}.", position)
        else:
            each, extra = divmod(count, len(groups))
            if not each:
                self.fail(
                    f"The arcs need at least {len(groups)} mounts. Join the arcs of one mount with &.",
                    position,
                )
            shares = [each + (index < extra) for index in range(len(groups))]
            if extra:
                taken = "/".join(f"{n}{'&'.join(one.codes)}" for n, one in zip(shares, groups, strict=True))
                self.notices.append(f"{count} mounts do not split evenly among the arcs; read as {taken}.")
        return tuple(group.codes for share, group in zip(shares, groups, strict=True) for _ in range(share))

    def after_the_name(self) -> tuple[tuple[Counted, ...], Counted | None, tuple[str, ...], int | None]:
        loads: list[Counted] = []
        director, shared, rate = None, list[str](), None
        while marker := self.take(MARKER):
            if marker["rate"] and rate:
                self.fail("A line has one rate of fire.", marker.start())
            elif marker["rate"]:
                rate = self.within(marker["rate"], "The rate of fire", MOST_RATE, marker.start())
            elif not marker["director"]:
                loads.append(self.counted("rounds", MOST_ROUNDS, in_list=True))
                while self.skip(",") and not MARKER.match(self.text, self.start()):
                    loads.append(self.counted("rounds", MOST_ROUNDS, in_list=True))
            elif self.skip("="):
                shared.append(self.shared_director())
                while self.take(_NEXT_SHARED):
                    shared.append(self.shared_director())
            elif director:
                self.fail("A line has one kind of director of its own.", marker.start())
            else:
                director = self.counted("directors", MOST_DIRECTORS)
        return tuple(loads), director, tuple(dict.fromkeys(shared)), rate

    def shared_director(self) -> str:
        found = self.take(_SHARED) or self.fail("Expected the number of an earlier director, such as D1.")
        return f"D{self.within(found[1], 'The number of a director', MOST_ROUNDS, found.start())}"

    def counted(self, what: str, most: int, *, in_list: bool = False) -> Counted:
        start = self.start()
        found = _COUNT.match(self.text, start)
        whole = self.text[start : self.name_end(in_list=in_list)].strip()
        if whole.isdecimal() and not self.is_known(whole):
            self.fail("Expected a name after the count.", start + len(whole))
        count = 1
        # A known name may start with digits, as 91RE1 does.
        if found and (found[0].endswith(" ") or not self.is_known(whole)):
            count = self.within(found[1].replace(",", ""), f"The number of {what}", most, start)
            self.at = found.end()
        return Counted(count, self.name(required=True, in_list=in_list))

    def name(self, *, required: bool, in_list: bool = False) -> str:
        start = self.start()
        if self.text.startswith('"', start):
            found = self.take(_QUOTED) or self.fail("This quote is never closed.")
            name = found[1].replace('""', '"')
        else:
            self.at = self.name_end(in_list=in_list)
            if self.at == len(self.text):
                self.at = self.before_letters(start, required=required)
            name = self.text[start : self.at].rstrip(", ")
        if required and not name.strip():
            self.fail("Expected a name.", start)
        return " ".join(name.split())

    def name_end(self, *, in_list: bool) -> int:
        """A comma ends a load's name only where a count, a quote or a known name comes next."""
        marker = MARKER.search(self.text, self.at)
        end = marker.start() if marker else len(self.text)
        comma = self.text.find(",", self.at, end) if in_list else -1
        while comma >= 0:
            rest = self.text[comma + 1 : end].lstrip()
            following = rest.partition(",")[0].strip()
            if _COUNT.match(rest) or rest.startswith('"') or self.names_a_system(following):
                return comma
            comma = self.text.find(",", comma + 1, end)
        return end

    def names_a_system(self, text: str) -> bool:
        return len(text) > 1 and (self.is_known(text) or (text[-2] == " " and self.is_known(text[:-2])))

    def before_letters(self, start: int, *, required: bool) -> int:
        """Where the line's last name ends. A trailing letter is an annex's, unless it ends a known name."""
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

    def annexes(self) -> tuple[str, ...]:
        self.skip(",")
        letters = self.take(_LETTERS)
        if self.at < len(self.text):
            self.fail("Expected w/ and a load, // and a director, or an annex letter.")
        return tuple(dict.fromkeys(letters[0].upper().replace(",", " ").split())) if letters else ()

    def number(self, what: str, most: int) -> int:
        found = self.take(_DIGITS) or self.fail(f"Expected {what}.")
        return self.within(found[0], what[0].upper() + what[1:], most, found.start())

    def within(self, digits: str, what: str, most: int, position: int) -> int:
        if not 1 <= int(digits) <= most:
            self.fail(f"{what} must be from 1 to {most:,}.", position)
        return int(digits)

    def start(self) -> int:
        """Moves past any spaces."""
        while self.text.startswith(" ", self.at):
            self.at += 1
        return self.at

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self.text, self.start()):
            self.at = found.end()
        return found

    def skip(self, character: str) -> bool:
        found = self.text.startswith(character, self.start())
        self.at += found
        return found

    def fail(self, message: str, position: int | None = None) -> NoReturn:
        raise WeaponLineError(message, self.typed, self.at if position is None else position)
