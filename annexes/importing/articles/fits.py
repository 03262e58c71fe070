"""Picks one fit (a batch, variant or refit) from a list of several, and tells headings from entries."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from annexes.importing.articles.infobox import Line
from rules.names import fold

_TOPIC = re.compile(
    r"(?i)(?:(?:anti|air|aircraft|ship|surface|submarine|land|attack|cruise|naval|main|secondary|close|in|"
    r"warfare|defen[cs]e|missiles?|guns?|artillery|torpedo(?:es|s)?|rockets?|weapons?|systems?|ciws|asw|aaw|"
    r"asuw|sams?|ssms?|aa|to|and|others?|radars?|sonars?|sensors?|fire|control|search|navigation|combat|"
    r"data|management|electronic|countermeasures|es|ew|decoys?|mines?|small|arms|armament|light|tubes?|vls|"
    r"periscopes?|optronics?|communications?|processing|surveillance|esm|ecm|iff|towed|arrays?|helicopters?)"
    r"[\s/&,-]*)+"
)
_NOT_FITTED = re.compile(
    r"(?i)fitted for|provision for|space (?:and weight )?for|\bplanned\b|\bfuture\b|"
    r"to be (?:fitted|installed)"
)
_FIT_WORD = (
    r"batch|flight|block|group|phase|project|version|variant|series|subclass|refit|upgrade\w*|"
    r"moderni[sz]\w*|as built|original\w*|initial\w*|later|current\w*|early|hulls?"
)
_NAMES_A_FIT = re.compile(
    rf"(?i)\b(?:{_FIT_WORD}|fit|class|ships?|navy|as|after|since|from)\b|\b(?:19|20)\d\d\b"
)
_TAG = re.compile(r"\(([^()]*)\)\W*(?:or)?$")
_NAME_TAG = re.compile(r"\(([A-Z][a-z]+(?: [A-Z][a-z]+)?)\)")
_LATER = re.compile(
    r"(?i)\bonly\b|\bafter\b|\brefit|\bupgraded\b|\bsome\b|\bexport\b|\bsince\b|"
    r"\b(?:II|III|IV)\b|(?:batch|flight|group) [2-9]"
)
_STILL_FIRST = re.compile(r"(?i)removed|retained|\S for export|\bI\b|(?:batch|flight|group) 1")

_COUNTED = re.compile(r"\d\s?[×x]|^\d{1,3} ")


@dataclass(frozen=True)
class FitEntry:
    line: Line
    topic: str = ""
    """The heading that it stands under, such as Guns."""


@dataclass
class Fit:
    entries: list[FitEntry] = field(default_factory=list)
    name: str = ""
    names: list[str] = field(default_factory=list)
    """The names of all the fits."""
    set_aside: list[Line] = field(default_factory=list)
    """The lines of other fits, and of what is only planned."""


def select_fit(lines: Sequence[Line], wanted: str | None) -> Fit:
    """Return the equipment fit named like `wanted`, else the first, with the entries common to all fits."""
    named_entries = _apply_bracket_tags(_entries_with_fit_names(lines))
    names = list(dict.fromkeys(name for _, name in named_entries if name and not _NOT_FITTED.search(name)))
    matching = [name for name in names if wanted and _mentions(name, wanted)]
    # Several lines ahead of the first fit's heading are a fit themselves: the ship as she was built.
    leading = next((index for index, (_, name) in enumerate(named_entries) if name), 0)
    is_unnamed = leading > 1 and len(names) == 1 and not matching
    chosen = min(matching, key=len) if matching else "".join(names[:1])
    fit = Fit(name="" if is_unnamed else chosen, names=names)
    for index, (entry, name) in enumerate(named_entries):
        bracket = _TAG.search(entry.line.text)
        note = bracket[1] if bracket else ""
        tag = note if _LATER.search(note) and not _STILL_FIRST.search(note) else ""
        if tag and tag not in fit.names:
            fit.names.append(tag)
        is_tag_wanted = bool(tag and wanted and _mentions(tag, wanted))
        follows_or = index > 0 and re.search(r"\bor$", named_entries[index - 1][0].line.text)
        is_alternative = follows_or or entry.line.text.startswith("or ")
        in_fit = not name or bool(fit.name and _mentions(name, fit.name))
        is_planned = _NOT_FITTED.search(re.sub(r"\(.*\)", "", entry.line.text))
        if in_fit and not is_planned and (is_tag_wanted or not (tag or is_alternative)):
            fit.entries.append(entry)
        else:
            fit.set_aside.append(entry.line)
    return fit


def has_fit(names: Sequence[str], wanted: str) -> bool:
    """Return True if one of the fits' names contains the words of `wanted`."""
    return any(_mentions(name, wanted) for name in names)


def _mentions(name: str, part: str) -> bool:
    """Return True if `name` contains `part` as whole words, ignoring case and punctuation."""
    words, wanted = (" ".join(map(fold, re.findall(r"[^\W_]+", text))) for text in (name, part))
    return f" {wanted} " in f" {words} "


def _apply_bracket_tags(entries: list[tuple[FitEntry, str]]) -> list[tuple[FitEntry, str]]:
    """Return the (entry, fit name) pairs, naming blank fits by tags like (Italy) if several recur."""
    tags = ["".join(_NAME_TAG.findall(entry.line.text)[-1:]) for entry, _ in entries]
    recurring = {tag for tag in tags if tag and tags.count(tag) > 1}
    return [
        (entry, name or (tag if tag in recurring and len(recurring) > 1 else ""))
        for (entry, name), tag in zip(entries, tags, strict=True)
    ]


def _entries_with_fit_names(lines: Sequence[Line]) -> list[tuple[FitEntry, str]]:
    """Return each line that is no heading as an entry, with the name of the fit that it is under, or ""."""
    entries: list[tuple[FitEntry, str]] = []
    topic, fit, seen = "", "", list[str]()
    topics_are_outer = None
    for line in lines:
        label, rest = _split_heading(line, seen)
        line_fit = ""
        if label and _TOPIC.fullmatch(label):
            topics_are_outer = topics_are_outer is not False
            topic, fit = label, "" if topics_are_outer or _NOT_FITTED.search(fit) else fit
        elif label and not _NOT_FITTED.search(fit):
            topics_are_outer = bool(topics_are_outer)
            line_fit, fit = (label, fit) if rest and label in seen else ("", label)
            seen.append(label)
        if rest:
            entries.append((FitEntry(replace(line, text=rest), topic), line_fit or fit))
    return entries


def _split_heading(line: Line, fit_names: list[str]) -> tuple[str, str]:
    """Return (heading, rest of the text), where a heading names a topic or a fit. Either may be ""."""
    label, colon, rest = (part.strip() for part in line.text.partition(":"))
    if _COUNTED.search(label) or "(NATO" in label or len(label) > 80:
        return "", line.text
    if _TOPIC.fullmatch(label) and (colon or line.emphasized or not line.links):
        return label, rest
    if colon and rest:
        return (label, rest) if label in fit_names or _NAMES_A_FIT.search(label) else ("", line.text)
    is_short = not line.links and len(label.split()) < 5
    is_bare_name = is_short and re.match(rf"(?i)(?:\w+ )?(?:{_FIT_WORD})\b", label)
    is_carrier = re.search(r"(?i)tubes|launch|VLS|cells|torpedo|missile|following", label)
    return (label, "") if line.emphasized or ((colon or is_bare_name) and not is_carrier) else ("", line.text)
