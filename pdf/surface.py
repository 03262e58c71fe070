"""Drawing measured pages with ReportLab. Nothing here decides where anything goes."""

import pickle
import unicodedata
import zlib
from collections.abc import Iterable
from functools import lru_cache
from io import BytesIO

from reportlab.pdfgen.canvas import Canvas

from pdf.drawing.fonts import FONT_FILES, Style, font_name, replace_missing
from pdf.drawing.shapes import HAIR, Circle, Group, Path, Rect, Shape, Stamp, Text
from pdf.layout.pages import Page
from pdf.layout.strips import Bookmark

_KAPPA = 0.5523  # Four Bézier curves with handles this long make a circle.
_MOST_NOTICES = 20

_PlacedText = tuple[float, float, str, Style]


class Surface:
    """A PDF that is being written, page by page."""

    def __init__(self, paper: tuple[float, float], title: str) -> None:
        self.pages = 0
        self._height = paper[1]
        self._file = BytesIO()
        self._bookmarks = 0
        self._lacking: dict[str, str] = {}
        # `invariant` leaves out the clock. Without an initial font of ours, each page would name Helvetica.
        font = font_name("regular")
        self._canvas = Canvas(
            self._file, paper, pageCompression=1, invariant=True, initialFontName=font, lang="en"
        )
        self._canvas.setTitle(title)
        self._canvas.setAuthor("")
        self._canvas.setSubject("")
        self._canvas.setCreator("Harpoon Annex")
        # Shrinking to fit would spoil table distances and the backs of counters.
        self._canvas.setViewerPreference("PrintScaling", "None")

    def compress(self, page: Page) -> None:
        """Replace the page's shapes with a compressed form in `page.drawn`, to save memory."""
        page.drawn, page.shapes = zlib.compress(pickle.dumps(_flatten(page.shapes, self._height)), 1), []

    def page(self, page: Page, footer: Iterable[Shape]) -> None:
        """Add the page to the PDF, with its footer and bookmarks."""
        if page.drawn:
            self._draw(*pickle.loads(zlib.decompress(page.drawn)))
        self._draw(*_flatten([*page.shapes, *footer], self._height))
        for bookmark, y in page.bookmarks:
            self._add_bookmark(bookmark, y)
        self._canvas.showPage()
        self.pages += 1

    def finish(self) -> bytes:
        with FONT_FILES:
            self._canvas.save()
        return self._file.getvalue()

    def notices(self) -> tuple[str, ...]:
        """Return a notice for each drawn character that the font lacks. Past 20, the rest are counted."""
        notices = [
            f"The font has no U+{ord(character):04X} ({unicodedata.name(character, 'unnamed')}); "
            + (f"it is printed as {stand_in!r}." if stand_in else "it is left out.")
            for character, stand_in in self._lacking.items()
        ]
        if len(notices) > _MOST_NOTICES:
            notices[_MOST_NOTICES:] = [f"The font lacks {len(notices) - _MOST_NOTICES} more characters."]
        return tuple(notices)

    def _draw(self, operators: Iterable[str], texts: Iterable[_PlacedText]) -> None:
        """Draw the figures' operators and then the texts on the current page, noting missing characters."""
        # One literal for all the figures is several times faster than a canvas call for each.
        self._canvas.addLiteral("\n".join([f"q 1 0 0 -1 0 {self._height} cm 1 j", *operators, "Q"]))
        writer, last_style = self._canvas.beginText(), None
        for x, y, text, style in texts:
            if style != last_style:
                writer.setFont(font_name(style.face), style.size)
                writer.setFillGray(style.ink)
                last_style = style
            shown, lacking = replace_missing(text)
            self._lacking |= lacking
            writer.setTextOrigin(round(x, 2), round(y, 2))
            writer.textLine(shown)
        self._canvas.drawText(writer)

    def _add_bookmark(self, bookmark: Bookmark, y: float) -> None:
        if bookmark.depth is not None:
            self._bookmarks += 1
            key = f"b{self._bookmarks}"
            self._canvas.bookmarkHorizontalAbsolute(key, self._height - y)
            self._canvas.addOutlineEntry(bookmark.title, key, bookmark.depth)


def _flatten(shapes: Iterable[Shape], page_height: float) -> tuple[list[str], list[_PlacedText]]:
    """Return the PDF operators that draw the figures, and each text with its place in PDF coordinates."""
    operators: list[str] = []
    texts: list[_PlacedText] = []

    def add_shapes(shapes: Iterable[Shape], x: float, y: float) -> None:
        for shape in shapes:
            if isinstance(shape, Text):
                if shape.text:
                    texts.append((x + shape.x, page_height - y - shape.y, shape.text, shape.style))
            elif not isinstance(shape, Group):
                operators.append(_figure_operators(x, y, shape))
            elif isinstance(shape.shapes, Stamp):
                stamp = _cached_stamp_operators(shape.shapes)
                operators.append(f"q 1 0 0 1 {_n(x + shape.x)} {_n(y + shape.y)} cm {stamp} Q")
            else:
                add_shapes(shape.shapes, x + shape.x, y + shape.y)

    add_shapes(shapes, 0, 0)
    return operators, texts


@lru_cache(maxsize=65_536)
def _n(length: float) -> str:
    """Format a length for a PDF operator. It is cached, since most lengths recur."""
    return f"{length:.2f}"


def _cached_stamp_operators(stamp: Stamp) -> str:
    stamp.code = stamp.code or " ".join([_figure_operators(0, 0, figure) for figure in stamp.figures])
    return stamp.code


def _figure_operators(x: float, y: float, shape: Path | Rect | Circle) -> str:
    """Return the PDF operators that stroke or fill the shape, moved by x and y."""
    if isinstance(shape, Rect):
        outline = f"{_n(x + shape.x)} {_n(y + shape.y)} {_n(shape.width)} {_n(shape.height)} re"
    elif isinstance(shape, Path):
        points = [f"{_n(x + px)} {_n(y + py)}" for px, py in shape.points]
        outline = f"{points[0]} m {' l '.join(points[1:])} l{' h' if shape.closed else ''}"
    else:
        outline = _circle_path(x + shape.x, y + shape.y, shape.radius)
    pen = f"{shape.stroke} w {0.5 if shape.stroke == HAIR else 0} G"
    if shape.fill is None:
        return f"{pen} {outline} S"
    return f"{pen} {shape.fill} g {outline} {'B' if shape.stroke else 'f'}"


@lru_cache(maxsize=4096)
def _circle_path(x: float, y: float, radius: float) -> str:
    handle = radius * _KAPPA
    x0, x1, x2, x3, x4 = (_n(x + step) for step in (-radius, -handle, 0, handle, radius))
    y0, y1, y2, y3, y4 = (_n(y + step) for step in (-radius, -handle, 0, handle, radius))
    return (
        f"{x4} {y2} m {x4} {y3} {x3} {y4} {x2} {y4} c {x1} {y4} {x0} {y3} {x0} {y2} c "
        f"{x0} {y1} {x1} {y0} {x2} {y0} c {x3} {y0} {x4} {y1} {x4} {y2} c h"
    )
