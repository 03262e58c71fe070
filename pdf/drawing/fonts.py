"""Roboto: which characters it has, how wide they are, and where a line of them breaks."""

import threading
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

Face = Literal["regular", "bold"]

_FOLDER = Path(__file__).parent / "roboto"
_FILES = {"regular": _FOLDER / "Roboto-Regular.ttf", "bold": _FOLDER / "Roboto-Bold.ttf"}
_REPLACEMENT = "\N{REPLACEMENT CHARACTER}"

# A font has one read position in its file, which loading it and embedding it both move.
FONT_FILES = threading.Lock()


class Style(NamedTuple):
    """A size in points, and an ink from 0 (black) to 1 (white)."""

    size: float
    face: Face = "regular"
    ink: float = 0

    @property
    def leading(self) -> float:
        """Return the height of a line, in points."""
        return self.size * 1.25

    @property
    def baseline(self) -> float:
        """Return the distance from a line's top to its baseline, such that capitals look centered."""
        return self.size * 0.97


@cache
def font_name(face: Face) -> str:
    """Register the face with ReportLab if need be, and return the name that it is registered under."""
    name = f"HarpoonAnnex-{face}"
    with FONT_FILES:
        if name not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(TTFont(name, str(_FILES[face])))
    return name


@cache
def _character_widths(face: Face) -> dict[str, float]:
    """Return the width, at a size of 1, of every character that the font has."""
    # ReportLab has no public list of them. The file is the output of `fc-query -f '%{charset}'`.
    spans = (span.split("-") for span in (_FOLDER / "charset.txt").read_text().split())
    codes = (code for span in spans for code in range(int(span[0], 16), int(span[-1], 16) + 1))
    return {chr(code): pdfmetrics.stringWidth(chr(code), font_name(face), 1000) / 1000 for code in codes}


def _substitute(character: str) -> str:
    """Return the character without its accents if the font has that, or else the replacement character."""
    base = "".join(c for c in unicodedata.normalize("NFKD", character) if not unicodedata.combining(c))
    return base if all(c in _character_widths("regular") for c in base) else _REPLACEMENT


def replace_missing(text: str) -> tuple[str, dict[str, str]]:
    """Return the text with substitutes for characters that the font lacks, and a map of the substitutes."""
    if text.isascii() and text.isprintable():
        return text, {}
    text = unicodedata.normalize("NFC", text)
    lacking = {c: _substitute(c) for c in text if c not in _character_widths("regular")}
    return "".join(lacking.get(c, c) for c in text), lacking


@lru_cache(maxsize=20_000)
def text_width(text: str, style: Style) -> float:
    return sum(map(_character_widths(style.face).__getitem__, replace_missing(text)[0])) * style.size


def wrap(text: str, style: Style, width: float) -> list[str]:
    """Split the text into lines that fit the width. A word is broken only if it is wider than a line."""
    width += 1e-6  # A column is often exactly as wide as its text, summed in another order.
    space = text_width(" ", style)
    lines = []
    for paragraph in text.splitlines():
        line: list[str] = []
        used = 0.0
        for word in paragraph.split():
            for piece in _break_long_word(word, style, width):
                needed = text_width(piece, style)
                if line and used + needed > width:
                    lines.append(" ".join(line))
                    line, used = [], 0.0
                line.append(piece)
                used += needed + space
        lines.append(" ".join(line))
    return lines


def _break_long_word(word: str, style: Style, width: float) -> list[str]:
    if text_width(word, style) <= width:
        return [word]
    pieces, used = [""], 0.0
    for character in unicodedata.normalize("NFC", word):
        needed = text_width(character, style)
        if pieces[-1] and used + needed > width:
            pieces.append("")
            used = 0.0
        pieces[-1] += character
        used += needed
    return pieces
