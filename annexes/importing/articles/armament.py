"""Parses an infobox's armament into launchers, each with what it fires."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import zip_longest

from annexes.importing.articles.counts import Counts, leading_count, parse_counts, words_to_digits
from annexes.importing.articles.fits import FitEntry
from annexes.importing.articles.infobox import Line
from annexes.importing.articles.matching import (
    Matcher,
    NamedSystem,
    find_designation,
    split_outside_brackets,
    unknown_system,
)
from annexes.notation.system_keywords import caliber_mm, detect_collection
from rules.display import format_number
from rules.records import Record

WEAPONS = ("guns", "missiles", "asw-weapons", "torpedoes")
_LOADS = WEAPONS[1:]
_SMALLEST_GUN_MM = 20
_NO_EFFECT = re.compile(
    r"(?i)decoy|chaff|SRBOC|countermeasure|machine.?guns?|"
    r"\b[HG]?P?MGs?\b|grenade|salut|small arms|minigun|"
    r"flare|\bmines?\b"
)
_ASIDE = re.compile(
    r"(?i)\((?:replac|former|removed|original|planned|to be|later|up to)[^()]*\)?|\([^()]*planned\)"
)
_NEXT = re.compile(r"(?:;|,|\band\b|\+|\bplus\b)\s*(?=\d{1,3}\s?[×x]\s)")
_ALTERNATIVE = re.compile(r"\bor\s+(?=\d{1,3}\s?[×x]\s)")
_CARRIES = re.compile(
    r"(?i)\b(?:for|with|firing|carrying|including|launching|containing|holding)\b|[:;]|(?<=tubes)\s*[,(]"
)
_BETWEEN_LOADS = re.compile(r"(?i),(?!\d{3})|;|\b(?:and/or|and|or|including)\b")
_TUBES = re.compile(r"(?i)torpedo.?(?:tube|launcher)|\btubes?\b.*torpedo|\bTT\b|\d{3} ?mm.{0,20}\btubes?\b")
_VERTICAL = re.compile(r"(?i)\bVLS\b|vertical.?(?:ly )?launch|\bsilos?\b|Sylver|UKSK")
_RACK = re.compile(
    r"(?i)\bMk\.? ?(?:10|11|13|16|21|22|25|26|29|41|48|49|57|112|141|143)\b"
    r"|\bMark (?:10|11|13|26|29|41|48|49)\b|Sylver|UKSK|Albatros|K-VLS"
)
_LAUNCHER = re.compile(r"(?i)launcher|\btubes\b|\bcells?\b")
_DEFENSE = re.compile(r"(?i)(?:anti.?ship )?missile defen[cs]e|anti.?missile")

_NAMES_A_MOUNT = re.compile(r"(?i)launcher|tubes|\bguns?\b|cannon|CIWS|mortar|racks?|VLS")
_PRODUCT_LED = re.compile(r"\d+\s?[×x]\s?(?:\d\b|twin|triple|quad)")

_ROTARY = re.compile(r"(?i)gatling|rotary|phalanx|goalkeeper|AK-630|Type (?:730|1130)|vulcan")


@dataclass
class Launcher:
    """One line's mounts: guns, torpedo tubes, or launchers of missiles or ASW weapons."""

    kind: str
    text: str
    lines: list[Line]
    counts: Counts
    name: str = ""
    loads: list[tuple[NamedSystem, int | None]] = field(default_factory=list)
    """What it fires, each with any stated number. A gun is its own one load."""

    @property
    def is_vertical(self) -> bool:
        return self.kind != "torpedoes" and bool(_VERTICAL.search(self.text))

    @property
    def is_rotary(self) -> bool:
        """Return True if it is a Gatling-type gun, such as Phalanx or AK-630."""
        return self.kind == "guns" and bool(_ROTARY.search(self.text))


@dataclass
class Armament:
    """Reads the entries in order, since a line may only say what an earlier one's launcher holds."""

    matcher: Matcher
    ship: Record
    submarine: bool
    launchers: list[Launcher] = field(default_factory=list)
    unarmed: list[Line] = field(default_factory=list)
    """Understood, but with no effect in the game: decoys, machine guns and mines."""
    unread: list[Line] = field(default_factory=list)
    summaries: list[Line] = field(default_factory=list)
    """They only add up the launchers that are listed under them."""

    def parse(self, entries: Sequence[FitEntry]) -> None:
        """Sort the entries into `launchers`, each with a load, and `unarmed`, `unread` and `summaries`."""
        for entry, following in zip_longest(entries, entries[1:]):
            if following and _is_summary(entry.line, following.line):
                self.summaries.append(entry.line)
                continue
            for clause in _split_clauses(entry.line.text):
                self._parse_clause(clause, entry)
        for launcher in self.launchers:
            if not launcher.loads:
                launcher.loads.append((self._placeholder_load(launcher), None))

    def _parse_clause(self, text: str, entry: FitEntry) -> None:
        """Record a clause as a launcher, as an earlier one's load, or as unarmed (no effect) or unread."""
        line = entry.line
        head = _CARRIES.split(text)[0]
        kind = self._weapon_collection(text, head, entry)
        is_small = kind in ("guns", None) and (caliber_mm(text) or _SMALLEST_GUN_MM) < _SMALLEST_GUN_MM
        is_mixed = kind in _LOADS and not _NO_EFFECT.search(re.split(r"\bor\b|,|\bin\b", head)[0])
        if is_small or (_NO_EFFECT.search(head) and not is_mixed):
            self.unarmed.append(line)
        elif kind == "guns":
            if gun := self._identify_gun(text, line):
                counts = parse_counts(text, kind)
                self.launchers.append(Launcher(kind, text, [line], counts, loads=[(gun, None)]))
            else:
                self.unread.append(line)
        elif (holder := self._find_holder(text, head, kind, line)) is not None:
            holder.lines.append(line)
            about = f"{holder.text} {text}" if kind == holder.kind else text
            holder.loads += self._parse_loads(text, kind or holder.kind, line, about)
            holder.counts.rounds = holder.counts.rounds or (None if holder.loads else leading_count(text))
        elif kind and (launcher := self._build_launcher(text, head, kind, entry)):
            self.launchers.append(launcher)
        else:
            self.unread.append(line)

    def _weapon_collection(self, text: str, head: str, entry: FitEntry) -> str | None:
        """Return the clause's weapon collection, such as "guns", by its words, systems, links or heading."""
        if _TUBES.search(head):
            return "torpedoes"
        kind = detect_collection(_DEFENSE.sub("", head), WEAPONS)
        if kind == "guns" and not caliber_mm(text) and not self._find_system(head, ["guns"], entry.line):
            linked = (detect_collection(page, WEAPONS) for page in entry.line.linked_pages(head)[:1])
            if self._find_system(head, ["missiles"], entry.line) or "missiles" in linked:
                return "missiles"
        if not kind and (known := self._find_system(head, WEAPONS, entry.line)) and not _RACK.search(head):
            return known.collection
        if not kind and _RACK.search(head) and not caliber_mm(text):
            return detect_collection(text, _LOADS) or "missiles"
        clues = (text, *entry.line.linked_pages(text), entry.topic)
        kind = kind or next(filter(None, (detect_collection(clue, WEAPONS) for clue in clues)), None)
        size = caliber_mm(text)
        return kind or ("guns" if size and size < 250 and "rocket" not in text else None)

    def _find_system(self, text: str, among: Sequence[str], line: Line) -> NamedSystem | None:
        """Return the catalog's weapon in the collections `among` that the text names or links to, or None."""
        return self.matcher.find(text, among, line.linked_pages(text), self.ship)

    def _identify_gun(self, text: str, line: Line) -> NamedSystem | None:
        """Return the catalog's gun that the text names, else a new one named from the text, else None."""
        text = re.split(r"(?i)\b(?:or|with|replaced)\b", text)[0]
        if known := self._find_system(text, ["guns"], line):
            return known
        size = caliber_mm(text) or next(filter(None, map(caliber_mm, line.linked_pages(text))), None)
        name = " ".join(filter(None, [find_designation(text), f"{format_number(size)}mm" if size else ""]))
        sized = text if caliber_mm(text) or not size else f"{text} {size} mm"
        is_a_gun = size or detect_collection(text, ["guns"])
        if not (name and is_a_gun):
            return None
        return unknown_system("guns", name if find_designation(text) else f"{name} gun", sized)

    def _find_holder(self, text: str, head: str, kind: str | None, line: Line) -> Launcher | None:
        """Return the earlier launcher whose load this line describes, or None if there is none."""
        if _TUBES.search(head) or _VERTICAL.search(head) or _LAUNCHER.search(head):
            return None
        last = self.launchers[-1] if self.launchers and self.launchers[-1].kind != "guns" else None
        is_introduced = last and last.text.endswith(":") and not leading_count(text)
        is_under = last and (line.depth > last.lines[0].depth or is_introduced)
        if last and is_under and (kind or not last.loads or find_designation(text)):
            return last
        tubes = [launcher for launcher in self.launchers if launcher.kind == "torpedoes"]
        is_portable = re.search(r"(?i)to.air|\bSAM|MANPADS|ballistic|SLBM", text)
        if tubes and (
            (kind == "torpedoes" and not _PRODUCT_LED.match(text))
            or (self.submarine and not is_portable and not _is_battery(text))
        ):
            fitting = [launcher for launcher in tubes if caliber_mm(launcher.text) == caliber_mm(text)]
            return (fitting or tubes)[0 if self.submarine else -1]
        if not last or (last.loads and len(last.lines) == 1):
            return None
        return last if not leading_count(text) or (last.is_vertical and not last.loads) else None

    def _build_launcher(self, text: str, head: str, kind: str, entry: FitEntry) -> Launcher | None:
        """Return the launcher that a clause describes, with its loads, or None if it says too little."""
        launcher = Launcher(kind, text, [entry.line], parse_counts(text, kind))
        rack = _RACK.search(re.sub(r"\([^()]*\)|(?i:(mk|mark))[.-]", r"\1 ", text)) or _RACK.search(text)
        tail, about = text[len(head) :], f"{text} {entry.topic}"
        is_tubes = kind == "torpedoes" and _TUBES.search(head)
        if kind == "torpedoes":
            size = caliber_mm(text)
            model = find_designation(head) if is_tubes else ""
            launcher.name = " ".join(filter(None, [model, f"{format_number(size)}mm" if size else "", "TT"]))
        elif rack or launcher.is_vertical:
            launcher.name = re.sub(r"(?i)^(?:Mark|Mk\.?) ?", "Mk", rack[0]) if rack else ""
            if launcher.is_vertical and "VLS" not in launcher.name:
                launcher.name = f"{launcher.name} VLS".lstrip()
        tail_loads = self._parse_loads(tail, kind, entry.line, about) if tail else []
        if is_tubes:
            inner = self._find_system(_RACK.sub("", head), ["torpedoes"], entry.line)
            launcher.loads = tail_loads or ([(inner, None)] if inner else [])
        else:
            bare = _RACK.sub(" , ", head) if kind != "torpedoes" else head
            head_loads = self._parse_loads(bare, kind, entry.line, about, first_only=True)
            is_known = head_loads and head_loads[0][0].known
            is_launchers_name = tail_loads and not is_known and not re.search(r"(?i)\bmissiles\b", head)
            launcher.loads = tail_loads if is_launchers_name or not head_loads else [(head_loads[0][0], None)]
            if head_loads and is_launchers_name and not launcher.name:
                launcher.name = f"{head_loads[0][0].name} launcher"
        is_mount = is_tubes or launcher.is_vertical or rack or kind == "asw-weapons"
        return launcher if is_mount or launcher.loads or launcher.counts != Counts() else None

    def _parse_loads(
        self, text: str, kind: str, line: Line, context: str, *, first_only: bool = False
    ) -> list[tuple[NamedSystem, int | None]]:
        """Return (weapon, count or None) for each weapon named. Of "A or B", a surface ship takes A."""
        text = text if self.submarine and not first_only else re.split(r"(?i)(?<!/)\bor\b", text)[0]
        loads: dict[str, tuple[NamedSystem, int | None]] = {}
        for piece in [text] if first_only else split_outside_brackets(text, _BETWEEN_LOADS):
            collection = detect_collection(piece, _LOADS) or kind
            among = [collection]
            if collection != "torpedoes" or self.submarine:
                others = [other for other in _LOADS if other != collection]
                among += [other for other in others if other != "torpedoes" or kind == other]
            name = find_designation(_VERTICAL.sub("", re.sub(r"(?i)\bmod\.? ?\d\w*", "", piece)))
            system = self._find_system(piece, among[:1], line) or self._find_system(piece, among, line)
            if not system and name and not _NO_EFFECT.search(piece):
                description = f"{piece} {' '.join(line.linked_pages(piece))}"
                if first_only or collection == "torpedoes" or not detect_collection(piece, _LOADS):
                    description += f" {context}"
                system = unknown_system(collection, name, description)
            count = re.search(
                r"(?i)(?:^\W*|(?:for|with|firing|carrying|handle|of|to)\s+)(\d{1,3})\s"
                r"(?!mm|in\b|cell|round|kt|kg)",
                words_to_digits(piece),
            )
            if system:
                loads.setdefault(system.name, (system, int(count[1]) or None if count else None))
        return list(loads.values())

    def _placeholder_load(self, launcher: Launcher) -> NamedSystem:
        """Return a generic weapon, such as `533mm torpedo`, for a launcher whose load is not named."""
        size = caliber_mm(launcher.text)
        noun = {"torpedoes": "torpedo", "missiles": "missile"}.get(launcher.kind)
        noun = noun or ("depth charge" if re.search(r"(?i)depth|\bDCs?\b", launcher.text) else "ASW rocket")
        name = f"{format_number(size)}mm {noun}" if size else f"Unspecified {noun}"
        known = self.matcher.find_exact(name, launcher.kind)
        return known or unknown_system(launcher.kind, name, launcher.text)


def _is_summary(line: Line, following: Line) -> bool:
    """Return True for a total like `12 × vertically launched missiles:`, with its launchers under it."""
    names_launcher = re.search(r"(?i)\btubes\b|launchers?\b|\bVLS\b|\bcells\b", following.text)
    is_specific = find_designation(line.text) or re.search(r"(?i)\btubes\b|launcher|VLS|cells", line.text)
    is_over_launcher = following.depth > line.depth and bool(names_launcher)
    return line.text.endswith(":") and is_over_launcher and not is_specific


def _is_battery(text: str) -> bool:
    """Return True if a submarine's line counts missiles in their own tubes: `24 × P-700 missiles`."""
    is_counted = re.match(r"\d{1,2}\s?[×x]\s(?!\d{3} ?mm)", text)
    return bool(is_counted) and detect_collection(text, _LOADS) == "missiles" and "torpedo" not in text


def _split_clauses(text: str) -> Iterator[str]:
    """Yield a clause for each counted weapon in a line, dropping asides. A launcher stays with its loads."""
    text = _ASIDE.sub("", text)
    first, *rest = split_outside_brackets(split_outside_brackets(text, _ALTERNATIVE)[0], _NEXT)
    if rest and (_CARRIES.search(first) or "cell" in first):
        yield text
        return
    ends_with_launcher = re.search(r"(?i)launch(?:ers?| system)\W*$", first)
    if len(rest) == 1 and ends_with_launcher and not _NAMES_A_MOUNT.search(rest[0]):
        yield f"{first} with {rest[0]}"
        return
    # In "4 × 533 mm and 2 × 650 mm torpedo tubes", the noun is both clauses'.
    shares_noun = rest and _TUBES.search(rest[-1]) and re.search(r"(?:mm|in\)?)\W*$", first)
    noun = " torpedo tubes" if shares_noun else ""
    yield from (clause.strip() for clause in (first + noun, *rest) if clause.strip())
