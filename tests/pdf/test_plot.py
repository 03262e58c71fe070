"""The plot of a force's start: its insets, and labels that nothing crosses."""

import math
import random
import re
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pytest

from pdf.drawing.fonts import text_width
from pdf.drawing.shapes import Circle, Path, Rect, Text, flatten
from pdf.forms.figures import Figures
from pdf.job import Job
from pdf.scenario.members import sides_to_print
from pdf.scenario.plot import Plot
from pdf.svg import plot_svg
from tests.pdf.fleet import force, unit

WIDTH = 539


@pytest.fixture
def sides_of(job, catalog):
    def build(units, **fields):
        reference = force(catalog, "plot", units, **fields)
        documents = {**job.documents, reference: catalog.records[reference] | {"derived": {}}}
        return sides_to_print(Figures.of(Job(documents, job.tables), reference))

    return build


def at(east, north, name, course=None, side="Blue", platform="ships/osa"):
    return unit(side, platform, name=name, east_nm=east, north_nm=north, course_deg=course)


def texts(sides):
    rows = Plot(sides).drawings(WIDTH)
    return [mark.text for row in rows for _, _, mark in flatten(row.shapes) if isinstance(mark, Text)]


def outline(mark):
    """Return points along a shape's outline, less than a point apart."""
    if isinstance(mark, Circle):
        return [
            (mark.x + mark.radius * math.cos(n / 8), mark.y + mark.radius * math.sin(n / 8))
            for n in range(51)
        ]
    if isinstance(mark, Rect):
        right, bottom = mark.x + mark.width, mark.y + mark.height
        mark = Path([(mark.x, mark.y), (right, mark.y), (right, bottom), (mark.x, bottom)], closed=True)
    points = []
    for (x1, y1), (x2, y2) in pairwise([*mark.points, *mark.points[: mark.closed]]):
        steps = int(math.hypot(x2 - x1, y2 - y1)) + 1
        points += [(x1 + (x2 - x1) * n / steps, y1 + (y2 - y1) * n / steps) for n in range(steps + 1)]
    return points


def crossed_texts(sides):
    """Return the texts that a line, a symbol or another text touches."""
    crossed = []
    for row in Plot(sides).drawings(WIDTH):
        boxes, ink = [], []
        for x, y, mark in flatten(row.shapes):
            if isinstance(mark, Text):
                left, base, size = x + mark.x, y + mark.y, mark.style.size
                right = left + text_width(mark.text, mark.style)
                boxes.append((mark.text, left, base - 0.8 * size, right, base + 0.2 * size))
            else:
                ink += [(x + across, y + down) for across, down in outline(mark)]
        for text, left, top, right, bottom in boxes:
            crossed += [text] * any(left < x < right and top < y < bottom for x, y in ink)
        for first, second in combinations(boxes, 2):
            crossed += [first[0]] * all(first[n] < second[n + 2] and second[n] < first[n + 2] for n in (1, 2))
    return crossed


def test_no_course_strikes_through_its_own_label(sides_of):
    for course in range(0, 360, 5):
        sides = sides_of([at(0, 0, "Wainwright", course)])
        assert ("A1 Wainwright" in texts(sides), crossed_texts(sides)) == (True, []), course


@pytest.mark.parametrize("seed", range(40))
def test_every_unit_is_named_and_no_label_is_crossed(sides_of, seed):
    dice, units = random.Random(seed), []
    for _ in range(dice.randint(1, 5)):
        east, north = dice.uniform(-150, 150), dice.uniform(-150, 150)
        spread, side = dice.choice([0, 0.5, 3, 20, 60]), dice.choice(["Blue", "Red", "Green", "Neutral"])
        for _ in range(dice.randint(1, 6)):
            place = (round(dice.gauss(center, spread), 2) for center in (east, north))
            name = f"{'Joseph Strauss'[: dice.randint(3, 14)].strip()} {len(units)}"
            platform = dice.choice(["ships/osa", "ships/foxtrot", "aircraft/mig"])
            units.append(at(*place, name, dice.choice([90, 270, dice.randrange(360)]), side, platform))
    sides = sides_of(units)
    assert crossed_texts(sides) == []
    assert {member.label for side in sides for member in side.members} - set(texts(sides)) == set()


def test_a_distant_aircraft_leaves_the_surface_action_an_inset_with_its_own_scale(sides_of):
    ships = [at(0, 0, "Kidd"), at(1, 1, "Fox"), at(2, 0, "Crommelin")]
    assert not any("nset" in text for text in texts(sides_of(ships)))
    shown = texts(sides_of([*ships, at(120, 0, "Gypsy", platform="aircraft/mig")]))
    main, inset = shown[: shown.index("INSET 1") - 2], shown[shown.index("INSET 1") - 2 :]
    assert main[2:] == ["Inset 1", "A1, A2, A3", "A4 Gypsy"]
    assert inset[3:6] == ["A1 Kidd", "A2 Fox", "A3 Crommelin"]
    assert float(main[1].removesuffix(" nm")) >= 20 * float(inset[1].removesuffix(" nm"))


def test_a_plot_too_full_to_name_everyone_says_so(sides_of):
    sides = sides_of([at(n % 20, n // 20, f"Fishing boat {n}", 90) for n in range(60)])
    assert any("no room to name every unit" in text for text in texts(sides))
    assert crossed_texts(sides) == []


def test_teams_have_symbols_of_their_own_and_allies_share_them(sides_of):
    teams = {"A": "West", "B": "neutral", "C": "West", "D": None, "E": None, "F": None}
    entries = [{"name": name, "player": None, "orders": None, "team": team} for name, team in teams.items()]
    sides = sides_of([at(10 * n, 0, name, side=name) for n, name in enumerate(teams)], sides=entries)
    symbols = {}
    for x, _, mark in flatten(Plot(sides).drawings(WIDTH)[0].shapes):
        if isinstance(mark, Circle):
            symbols.setdefault(x + mark.x, []).append((mark.radius, mark.fill))
    looks = [tuple(symbols[x]) for x in sorted(symbols)]
    assert (looks[0] == looks[2], len(set(looks))) == (True, 5)


def test_the_svg_has_the_insets_and_keeps_names_as_text(sides_of):
    sides = sides_of([at(0, 0, "<b>&"), at(1, 0, "Fox"), at(200, 0, "Far")])
    shown = [
        element.text for element in ElementTree.fromstring(plot_svg(sides)) if re.search("text$", element.tag)
    ]
    assert {"A1 <b>&", "A2 Fox", "A3 Far", "Inset 1", "INSET 1"} <= set(shown)
