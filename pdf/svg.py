"""The deck plan and the firing-arc diagram as SVG, for web pages.

There are no styles, only attributes, so a strict Content-Security-Policy allows them. Ink is `currentColor`.
What is white on paper is the page's `Canvas` color, and has the class `paper` for a style sheet to change.
"""

import re
from collections.abc import Sequence
from html import escape

import rules
from pdf.drawing.arcs import arc_diagram
from pdf.drawing.fonts import text_width
from pdf.drawing.shapes import WHITE, Circle, Drawing, Mark, Path, Text, flatten
from pdf.forms.deck import DeckPlan
from pdf.forms.figures import Figures
from pdf.job import Job
from pdf.layout.cells import SMALL, Words, flow
from pdf.scenario.plot import Plot
from rules.harpoon.arcs import sectors_of
from rules.harpoon.forces import Side

_PLAN_WIDTH = 540
_PIXELS_PER_POINT = 1.6
_EDGE = 1  # Half of an outline lies outside its shape.
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


def deck_plan_svg(job: Job, reference: str) -> str:
    """Return a ship's deck plan and legend as SVG."""
    ship = Figures.of(job, reference)
    plan = DeckPlan(ship)
    drawings = [*plan.drawings(_PLAN_WIDTH), *flow(plan.legend(), _PLAN_WIDTH, 7)]
    return _stack_as_svg(drawings, "deck-plan", f"Deck plan of {ship['name']}")


def arc_svg(arcs: Sequence[Sequence[str]], tables: rules.Tables) -> str:
    """Return SVG with a diagram for each distinct arc of a mount, such as `[["P", "PB"], ["S"]]`."""
    distinct = dict.fromkeys(tuple(arc) for arc in arcs or [[]])
    unknown = Words("?", SMALL).lines(10)[0]
    coverage = [sectors_of(tables, arc) for arc in distinct]
    roses = [unknown if sectors is None else arc_diagram(sectors) for sectors in coverage]
    names = ", ".join("&".join(arc) or "all round" for arc in distinct)
    return _stack_as_svg(flow(roses, _PLAN_WIDTH, 2), "arcs", f"Firing arcs: {names}")


def plot_svg(sides: Sequence[Side]) -> str:
    """Return an SVG map of where the sides' units start, or "" if none has a position."""
    drawings = Plot(sides).drawings(_PLAN_WIDTH)
    return _stack_as_svg(drawings, "deck-plan", "Where the units start") if drawings else ""


def _stack_as_svg(drawings: Sequence[Drawing], css_class: str, label: str) -> str:
    elements = []
    top = 0.0
    for drawing in drawings:
        in_order = sorted(flatten(drawing.shapes, 0, top), key=lambda placed: isinstance(placed[2], Text))
        elements += [_svg_element(*placed) for placed in in_order]
        top += drawing.height + 2 * _EDGE
    width = max(drawing.width for drawing in drawings) + 2 * _EDGE
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="{css_class}" role="img"'
        f' aria-label="{_escape_xml(label)}" viewBox="{-_EDGE} {-_EDGE} {width:.1f} {top:.1f}"'
        f' width="{width * _PIXELS_PER_POINT:.0f}" height="{top * _PIXELS_PER_POINT:.0f}"'
        f' font-family="Roboto, sans-serif" stroke-linejoin="round">{"".join(elements)}</svg>'
    )


def _svg_element(x: float, y: float, mark: Mark) -> str:
    """Return the SVG element of a text, path, circle or rectangle, moved by x and y."""
    if isinstance(mark, Text):
        # The reader's font may be wider than ours, so each text is held to the width that was measured.
        return (
            f'<text x="{x + mark.x:.1f}" y="{y + mark.y:.1f}" font-size="{mark.style.size}"'
            + ' font-weight="bold"' * (mark.style.face == "bold")
            + f' textLength="{text_width(mark.text, mark.style):.1f}" lengthAdjust="spacingAndGlyphs"'
            f" {_fill_attributes(mark.style.ink)}>{_escape_xml(mark.text)}</text>"
        )
    if isinstance(mark, Path):
        points = " ".join(f"{x + px:.1f},{y + py:.1f}" for px, py in mark.points)
        outline = f'{"polygon" if mark.closed else "polyline"} points="{points}"'
    elif isinstance(mark, Circle):
        outline = f'circle cx="{x + mark.x:.1f}" cy="{y + mark.y:.1f}" r="{mark.radius:.1f}"'
    else:
        size = f'width="{mark.width}" height="{mark.height}"'
        outline = f'rect x="{x + mark.x:.1f}" y="{y + mark.y:.1f}" {size}'
    stroke = f' stroke="currentColor" stroke-width="{mark.stroke}"' if mark.stroke else ""
    return f"<{outline} {_fill_attributes(mark.fill)}{stroke}/>"


def _fill_attributes(ink: float | None) -> str:
    if ink is None:
        return 'fill="none"'
    if ink == WHITE:
        return 'class="paper" fill="Canvas"'
    return 'fill="currentColor"' + (f' fill-opacity="{1 - ink:.1f}"' if ink else "")


def _escape_xml(text: str) -> str:
    return escape(_NOT_IN_XML.sub(" ", text))
