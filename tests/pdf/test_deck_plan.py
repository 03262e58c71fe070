"""The deck plan (2.2.1.7) and the arc diagrams, as shapes and as SVG."""

from collections import Counter
from itertools import combinations
from xml.etree import ElementTree

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import pdf
import rules
from pdf.drawing.deck_plan import CENTERLINE, PORT, STARBOARD, Fitting, Place, deck_plans, place_of
from pdf.drawing.fonts import text_width
from pdf.drawing.shapes import Group, Text
from pdf.drawing.symbols import SHAPES, SIZE, Symbol
from pdf.forms.deck import DeckPlan
from pdf.forms.figures import Figures
from tests.pdf.reading import overlap

WIDTH = 539
SVG = "{http://www.w3.org/2000/svg}"


def symbols(plan):
    """Return the plan's symbols, which are the groups that follow the hull."""
    return [shape for shape in plan.shapes[0].shapes[1:] if isinstance(shape, Group)]


def kind_of(group):
    drawn = (symbol for symbol in Symbol if list(group.shapes[: len(SHAPES[symbol])]) == list(SHAPES[symbol]))
    return max(drawn, key=lambda symbol: len(SHAPES[symbol]), default=Symbol.DIRECTOR)


def texts(group):
    return [shape for shape in group.shapes if isinstance(shape, Text)]


def boxes(group):
    yield group.x - SIZE / 2, group.y - SIZE / 2, group.x + SIZE / 2, group.y + SIZE / 2
    for text in texts(group):
        x, y = group.x + text.x, group.y + text.y
        yield x, y - 0.75 * text.style.size, x + text_width(text.text, text.style), y + 0.2 * text.style.size


def assert_nothing_overlaps(plan):
    placed = [(n, box) for n, group in enumerate(symbols(plan)) for box in boxes(group)]
    assert not [(a, b) for (m, a), (n, b) in combinations(placed, 2) if m != n and overlap(a, b)]
    top = plan.shapes[0].y
    assert all(
        x0 >= 0 and x1 <= WIDTH and -top <= y0 and y1 <= plan.height - top for _, (x0, y0, x1, y1) in placed
    )


def plans(job, key):
    return DeckPlan(Figures.of(job, f"ships/{key}")).drawings(WIDTH)


def test_spruance_has_one_symbol_for_each_mount_sensor_and_director(job):
    (plan,) = plans(job, "spruance")
    assert Counter(kind_of(group).name for group in symbols(plan)) == {
        "GUN": 2,
        "POINT_DEFENSE": 2,
        "SAM": 1,
        "SSM": 4,
        "STANDOFF": 1,
        "TORPEDO_TUBE": 2,
        "PAD": 1,
        "AIR_RADAR": 2,
        "SURFACE_RADAR": 2,
        "HULL_SONAR": 1,
        "DIRECTOR": 2,
    }


def test_a_submarine_is_laid_out_from_stern_to_bow_with_tube_counts(job):
    (plan,) = plans(job, "foxtrot")
    in_order = sorted(symbols(plan), key=lambda group: group.x)
    assert [[text.text for text in texts(group)] for group in in_order] == [
        *(["SQR-19"], ["4", "533mm TT"], ["S", "SPS-55"], ["6", "533mm TT"], ["SQS-53"])
    ]


def test_a_director_is_wired_to_its_weapons_alone(job):
    (plan,) = plans(job, "spruance")
    joints = [shape for shape in plan.shapes[0].shapes if getattr(shape, "radius", None)]
    names = {group.x: texts(group)[-1].text for group in symbols(plan) if abs(group.y) < SIZE}
    wires = {joint.y: sorted(names[other.x] for other in joints if other.y == joint.y) for joint in joints}
    assert list(wires.values()) == [["D1", "Mk45 127mm/54", "Mk45 127mm/54"], ["D2", "NATO Sea Sparrow"]]


@pytest.mark.parametrize(
    ("sectors", "lane", "along"),
    [
        ([(210, 150)], CENTERLINE, 1),
        ([(30, 330)], CENTERLINE, -1),
        ([(210, 330)], PORT, 0),
        ([(90, 180)], STARBOARD, -0.71),
        ([(270, 360), (0, 90)], CENTERLINE, 1),
    ],
)
def test_a_mount_stands_where_its_arcs_point(sectors, lane, along):
    assert place_of(sectors) == (lane, along)


@pytest.mark.parametrize("key", ["osa", "foxtrot", "spruance", "iowa", "nimitz", "arsenal"])
def test_symbols_and_labels_never_overlap(job, key):
    drawn = plans(job, key)
    assert any(map(symbols, drawn))
    for plan in drawn:
        assert_nothing_overlaps(plan)


FITTINGS = st.builds(
    Fitting,
    symbol=st.sampled_from([symbol for symbol in Symbol if symbol is not Symbol.DIRECTOR]),
    place=st.builds(Place, st.sampled_from([PORT, CENTERLINE, STARBOARD]), st.floats(-2, 2)),
    name=st.text("Wi 5", min_size=1, max_size=60),
    tag=st.just("W12"),
    tubes=st.none() | st.integers(2, 1000),
    directors=st.lists(st.sampled_from(["D1", "D2", "D30"]), unique=True).map(tuple),
)


@settings(max_examples=30)
@given(st.lists(st.tuples(FITTINGS, st.integers(1, 8)), max_size=20), st.booleans())
def test_any_fittings_are_all_drawn_apart(lines, submarine):
    drawn = deck_plans([[fitting] * count for fitting, count in lines], WIDTH, submarine)
    kinds = [kind_of(group) for plan in drawn for group in symbols(plan)]
    assert len(kinds) - kinds.count(Symbol.DIRECTOR) == sum(count for _, count in lines)
    for plan in drawn:
        assert_nothing_overlaps(plan)


def test_the_svg_escapes_text_and_has_no_styles_or_fixed_colors(catalog):
    ship = catalog.ship('"><script>', ["F(1)1 <i>&Ram"], ["SPS-40"])
    job = catalog.job()
    root = ElementTree.fromstring(pdf.deck_plan_svg(job, ship))
    assert root.get("aria-label") == 'Deck plan of "><script>'
    assert {"<i>&Ram", "SPS-40", "Air search"} <= {text.text for text in root.iter(f"{SVG}text")}
    assert {element.tag.removeprefix(SVG) for element in root} <= {
        "text",
        "polygon",
        "polyline",
        "circle",
        "rect",
    }
    assert not any("style" in element.attrib for element in root.iter())
    colors = {element.get(paint, "none") for element in root for paint in ("fill", "stroke")}
    assert colors == {"currentColor", "Canvas", "none"}


def test_an_arc_diagram_shades_the_side_that_bears():
    root = ElementTree.fromstring(pdf.arc_svg([["P"], ["P"]], rules.default_tables()))
    (shaded,) = [element for element in root if element.get("fill-opacity")]
    center = float(root.find(f"{SVG}circle").get("cx"))
    assert max(float(point.split(",")[0]) for point in shaded.get("points").split()) == center
    assert root.get("aria-label") == "Firing arcs: P"


def test_an_arc_that_the_table_lacks_is_a_question_mark():
    assert ">?</text>" in pdf.arc_svg([["ZZ"]], rules.default_tables())


def test_arcs_that_overlap_are_shaded_once():
    root = ElementTree.fromstring(pdf.arc_svg([["P", "PB", "SB"], ["P", "S"]], rules.default_tables()))
    assert len([element for element in root if element.get("fill-opacity")]) == 1 + 2


def test_on_a_crowded_deck_directors_share_symbols(catalog):
    lines = [f"F/A(2)2 {name} //6 Mk91" for name in ("Mk10", "Mk11", "Mk26", "Mk29")]
    ship = catalog.ship("Crowded", lines, ["SPS-40", "SPS-55"])
    (plan,) = DeckPlan(Figures.of(catalog.job(), ship)).drawings(WIDTH)
    directors = [texts(group)[0].text for group in symbols(plan) if kind_of(group) is Symbol.DIRECTOR]
    assert directors == ["D1–D6", "D7–D12", "D13–D18", "D19–D24"]


def test_two_lines_with_very_many_directors_keep_their_own(catalog):
    ship = catalog.ship("Bristling", ["F(2)1 Mk10 //9 Mk91", "A(2)1 Mk11 //9 Mk91"])
    (plan,) = DeckPlan(Figures.of(catalog.job(), ship)).drawings(WIDTH)
    directors = [texts(group)[0].text for group in symbols(plan) if kind_of(group) is Symbol.DIRECTOR]
    assert directors == ["9 × D for W1", "9 × D for W2"]
