"""Parses an infobox from wikitext, alone or within a whole article."""

import re
from collections.abc import Iterator

import mwparserfromhell
from mwparserfromhell import nodes
from mwparserfromhell.wikicode import Wikicode

from annexes.importing import limits
from annexes.importing.articles.infobox import (
    LONGEST_LINE,
    MOST_LINES,
    Infobox,
    Line,
    Subject,
    WikiLink,
    normalize_parameter,
)
from annexes.importing.results import Unusable

_SUBJECTS: dict[Subject, str] = {
    "ship": r"infobox ship",
    "weapon": r"infobox (?:weapon|missile|torpedo)",
    "radar": r"infobox (?:radar|sonar)",
    "aircraft": r"infobox aircraft(?! (?:occurrence|accident|engine))|aircraft spec",
}
_START = re.compile(r"\{\{\s*(?:infobox[ _]|aircraft[ _]spec)", re.IGNORECASE)
_REFERENCE = re.compile(
    r"<ref\b[^<>]{0,300}?/\s*>|<ref\b[^<>]{0,300}>(?:[^<]|<(?!/?ref\b)){0,5000}</ref\s*>", re.IGNORECASE
)
_ORIGIN = re.compile(r"<!--\s*([^\n]{1,200}?)[.,]\s[^\n]{0,60}?\brevision (\d{1,12})")
_LEAD = re.compile(r"(?m)^(?:The )?'{3,5}([^\n]{1,100}?)'{3,5}(?: class)?")
_MOST_OPEN = 60

_CONVERTS = {"convert", "cvt"}
_LISTS = {
    "ubl",
    "ubli",
    "unbulleted list",
    "bulleted list",
    "blist",
    "hlist",
    "collapsible list",
    "ordered list",
}
_FLAGS = {
    "navy",
    "naval",
    "flag",
    "flagcountry",
    "flagu",
    "flagdeco",
    "coast guard",
    "shipboxflag",
    "army",
    "air force",
}
_WRAPPERS = {
    "plainlist",
    "plain list",
    "indented plainlist",
    "flatlist",
    "nowrap",
    "nobr",
    "small",
    "nobold",
    "abbr",
    "ill",
    "tooltip",
    "val",
    "nihongo",
    "start date",
    "start date and age",
}
_SIGNS = {
    "nbsp": " ",
    "sp": " ",
    "spaces": " ",
    "ndash": "–",
    "snd": " – ",
    "times": "×",
    "'": "'",
    "br": "\n",
    "break": "\n",
    "!": "|",
}
_SHIP_PREFIXES = {
    "uss",
    "hms",
    "hmas",
    "hmcs",
    "hmnzs",
    "ins",
    "js",
    "roks",
    "hnlms",
    "hnoms",
    "hswms",
    "ara",
}
_UNIT_WORDS = {
    "LT": "long tons",
    "lt": "long tons",
    "ST": "short tons",
    "MT": "t",
    "kn": "knots",
    "kt": "knots",
    "nmi": "nm",
}
# Within rendered text these enclose a link's target and label, and mark emphasis.
_OPEN, _BAR, _CLOSE, _STRESS = "\x01", "\x02", "\x03", "\x04"
_LINK = re.compile(f"{_OPEN}([^{_BAR}]*){_BAR}([^{_CLOSE}]*){_CLOSE}")


def is_wikitext(text: str) -> bool:
    """Return True if the text has the start of an infobox template, and is not JSON."""
    return bool(_START.search(text)) and not text.lstrip().startswith(('{"', "[{", "{\n"))


def parse_infobox(text: str) -> Infobox:
    """Return the first infobox of a ship, a weapon, a radar or an aircraft, or raise `Unusable`."""
    origin, lead = _ORIGIN.search(text[:1000]), _LEAD.search(text)
    text = _REFERENCE.sub("", re.sub("[\x00-\x08]", "", text))
    # The parser goes back over all the rest of the text for each bracket or tag that is never closed.
    unclosed = max(
        text.count("{{") - text.count("}}"),
        text.count("[[") - text.count("]]"),
        text.count("<!--") - text.count("-->"),
    )
    limits.check(unclosed, _MOST_OPEN, "brackets that are never closed")
    try:
        templates = [
            template
            for part in _infobox_sources(text)
            for template in mwparserfromhell.parse(part, skip_style_tags=True).filter_templates()
        ]
        named = [
            (subject, template)
            for template in templates
            for subject, form in _SUBJECTS.items()
            if re.match(form, _normalized_name(template))
        ]
        if not named:
            raise Unusable("It has no whole infobox of a ship, a weapon, a radar or an aircraft.")
        box = Infobox(named[0][0], title=re.sub("'{2,}", "", lead[1]) if lead else "")
        for subject, template in named:
            for parameter in template.params if subject == box.subject else ():
                name = normalize_parameter(str(parameter.name))
                if name not in box.parameters and (lines := list(_parse_lines(parameter.value))):
                    limits.check(len(lines), MOST_LINES, f"lines in its {name[:30]}")
                    box.parameters[name] = lines
    except RecursionError:
        raise Unusable("Its templates are nested too deep to read.") from None
    if origin:
        box.title, box.revision = origin.groups()
    return box


def _infobox_sources(text: str) -> Iterator[str]:
    """Yield the wikitext of each outermost infobox, adding any closing braces that were not copied."""
    end = 0
    for start in _START.finditer(text):
        if start.start() >= end:
            depth, end = 0, len(text)
            for brace in re.compile(r"\{\{|\}\}").finditer(text, start.start()):
                depth += 1 if brace[0] == "{{" else -1
                if not depth:
                    end = brace.end()
                    break
            limits.check(end - start.start(), 100_000, "characters in one infobox")
            yield text[start.start() : end] + "}}" * depth


def _normalized_name(template: nodes.Template) -> str:
    return " ".join(template.name.strip_code().replace("_", " ").lower().split())


def _parse_lines(value: Wikicode) -> Iterator[Line]:
    """Yield the non-empty lines of a parameter's value as plain text, with links, depth and emphasis."""
    for raw in _render(value).split("\n"):
        links = tuple(WikiLink(_strip_markup(label), target) for target, label in _LINK.findall(raw))
        marked = re.sub("'{2,}", _STRESS, _LINK.sub(r"\2", raw))
        bullets = re.match(r"(?:[\s*#:;•·]|[-–](?=\s))*", marked)
        body = marked[bullets.end() if bullets else 0 :].rstrip()
        lead = "".join((bullets[0] if bullets else "").split())
        if text := _strip_markup(body)[:LONGEST_LINE]:
            is_enclosed = body.startswith(_STRESS) and body.rstrip(": ").endswith(_STRESS)
            is_stressed = is_enclosed and not re.search(r"\d ?[×x]", text)
            yield Line(text, links, len(lead.replace("-", "")), ";" in lead or is_stressed)


def _strip_markup(text: str) -> str:
    """Remove quote marks for emphasis and the link markers, and collapse whitespace."""
    return " ".join(re.sub("'{2,}|[\x01-\x04]", "", text).split())


def _render(code: Wikicode) -> str:
    """Return the text that the wikicode shows, with each link's target and label between markers."""
    return "".join(map(_render_node, code.nodes))


def _render_node(node: nodes.Node) -> str:
    """Return the text that one node shows, with a link between marker characters, or "" if it shows none."""
    match node:
        case nodes.Text():
            return str(node)
        case nodes.HTMLEntity():
            return str(node.normalize())
        case nodes.Wikilink() if not re.match(r"(?i)\s*(?:file|image|category):", str(node.title)):
            label = _LINK.sub(r"\2", _render(node.text or node.title)).replace("\n", " ")
            return f"{_OPEN}{_strip_markup(node.title.strip_code())}{_BAR}{label}{_CLOSE}"
        case nodes.ExternalLink() if node.title:
            return _render(node.title)
        case nodes.Template():
            return _render_template(_normalized_name(node), node)
        case nodes.Tag():
            tag = str(node.tag).lower()
            start = node.wiki_markup or ("\n" if tag in ("br", "li", "p") else "")
            return start + ("" if tag in ("ref", "sup") else _render(node.contents))
    return ""


def _render_template(name: str, template: nodes.Template) -> str:
    """Return the text that the template shows. One not known here, such as a citation, shows nothing."""
    positional = [parameter for parameter in template.params if str(parameter.name).strip().isdigit()]
    arguments = [_render(parameter.value).strip(" ") for parameter in positional]
    if name in _CONVERTS:
        return _render_convert([argument.strip() for argument in arguments])
    if name in _LISTS:
        return "".join(f"\n*{argument}" for argument in arguments)
    if name in _FLAGS or name in _WRAPPERS:
        return "".join(arguments[:1])
    if name.startswith("sclass") and arguments[1:]:
        return f"{arguments[0]}-class {arguments[1]}"
    if name in _SHIP_PREFIXES or name in ("lang", "transl", "ship"):
        return "".join(arguments[:1] if name in _SHIP_PREFIXES else arguments[1:2])
    typed = str(template.name).strip()
    return _SIGNS.get(name) or (typed if re.fullmatch("[A-Z]{2,4}", typed) and not template.params else "")


def _render_convert(arguments: list[str]) -> str:
    """Return `{{convert|3,885|-|3,900|t|LT}}` as its first figure or range and unit: `3,885–3,900 t`."""
    joint = "".join(arguments[1:2]).replace("to", "").replace("and", "").replace("or", "")
    is_range = len(arguments) > 3 and not re.fullmatch(r"[A-Za-z/]+", joint)
    figures = f"{arguments[0]}–{arguments[2]}" if is_range else "".join(arguments[:1])
    unit = arguments[3] if is_range else "".join(arguments[1:2])
    return f"{figures} {_UNIT_WORDS.get(unit, unit)}"
