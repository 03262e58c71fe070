"""Roboto: which characters it has, how wide they are, and where a line of them breaks."""

import threading
import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Literal, NamedTuple, cast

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
        return self.size * 1.25

    @property
    def baseline(self) -> float:
        """How far below the top of a line its letters stand, so that capitals look centered."""
        return self.size * 0.97


@cache
def font(face: Face) -> TTFont:
    name = f"HarpoonAnnex-{face}"
    with FONT_FILES:
        if name not in pdfmetrics.getRegisteredFontNames():
            pdfmetrics.registerFont(TTFont(name, str(_FILES[face])))
        return cast(TTFont, pdfmetrics.getFont(name))


@cache
def _widths(face: Face) -> dict[str, float]:
    return {chr(code): width / 1000 for code, width in font(face).face.charWidths.items() if code >= 32}


def _stand_in(character: str) -> str:
    plain = "".join(c for c in unicodedata.normalize("NFKD", character) if not unicodedata.combining(c))
    return plain if all(c in _widths("regular") for c in plain) else _REPLACEMENT


def printable(text: str) -> tuple[str, dict[str, str]]:
    """The text as the font can show it, and what stands in for each character that it lacks."""
    if text.isascii() and text.isprintable():
        return text, {}
    text = unicodedata.normalize("NFC", text)
    lacking = {c: _stand_in(c) for c in text if c not in _widths("regular")}
    return "".join(lacking.get(c, c) for c in text), lacking


@lru_cache(maxsize=20_000)
def text_width(text: str, style: Style) -> float:
    return sum(map(_widths(style.face).__getitem__, printable(text)[0])) * style.size


def wrap(text: str, style: Style, width: float) -> list[str]:
    """Break at line ends and spaces, and within a word only where it is wider than a whole line."""
    width += 1e-6  # A column is often exactly as wide as its text, summed in another order.
    space = text_width(" ", style)
    lines = []
    for paragraph in text.splitlines():
        line: list[str] = []
        used = 0.0
        for word in paragraph.split():
            for piece in _pieces(word, style, width):
                needed = text_width(piece, style)
                if line and used + needed > width:
                    lines.append(" ".join(line))
                    line, used = [], 0.0
                line.append(piece)
                used += needed + space
        lines.append(" ".join(line))
    return lines


def _pieces(word: str, style: Style, width: float) -> list[str]:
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
