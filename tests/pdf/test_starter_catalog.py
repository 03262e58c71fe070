"""Every starter record is printed, on one paper or the other, read back, and compared with its document."""

import pytest

import pdf
from annexes.store import documents
from pdf.forms.deck import DeckPlan
from pdf.forms.figures import Figures
from rules.collections import LETTERS
from tests.pdf import reading
from tests.pdf.reading import squeezed
from tests.pdf.test_deck_plan import WIDTH, assert_nothing_overlaps

# The figures that a sheet shows of each thing that a platform carries.
FIGURES = {
    "guns": "air_range_nm air_hit_pct surface_range_nm surface_hit_pct damage ceiling_m bursts_per_turn",
    "missiles": "guidance max_range_nm speed_kts air_hit_pct surface_hit_pct damage",
    "asw-weapons": "max_range_nm speed_kts hit_pct damage salvo reload_turns",
    "torpedoes": "guidance range_nm slow_range_nm speed_kts slow_speed_kts hit_pct damage",
    "air-ordnance": "guidance max_range_nm speed_kts hit_pct damage",
    "air-to-air-missiles": "guidance range_nm speed_kts ceiling_m rating",
    "nuclear-weapons": "yield_kt ship_kill_radius_nm ship_damage_radius_nm submarine_kill_radius_nm",
    "radars": "large_nm small_nm very_small_nm detect_pct",
    "air-radars": "large_nm small_nm very_small_nm detect_pct",
    "sonars": "active_range_nm active_detect_pct passive_range_nm passive_detect_pct convergence_zones",
}
SHIP_ITEMS = {
    "2 Class": "name",
    "3 Type": "type",
    "5 Speed": "speed_kts",
    "6 Propulsion": "propulsion",
    "7 Crew": "crew",
    "8 Total mounts": "total_mounts",
    "9 Aircraft": "aircraft_carried",
    "Damage points": "damage_points",
    "Turn": "turn_deg",
    "Safe sea state": "safe_sea_state",
}
AIRCRAFT_ITEMS = {
    "1 Type": "name",
    "2 Mission": "mission",
    "3 Ceiling": "ceiling_m",
    "4 ATA": "ata",
    "5 D-ATA loaded": "d_ata_loaded",
    "D-ATA unloaded": "d_ata_unloaded",
    "Range": "range_nm",
}


@pytest.fixture(params=["a4", "letter"])
def job(request, starter):
    return pdf.Job(documents.fetch_all(), documents.tables(), request.param, "change 1")


def figure(document, field, starred=True):
    """Return the field's value as it should print, with its sign and an estimate's star, or None if blank."""
    value = document["derived"].get(field, document.get(field))
    if value is None:
        return None
    sign = {"pct": "%", "deg": "°"}.get(field.rpartition("_")[2], "")
    star = "*" * (starred and field in document["estimated"])
    value = round(value) if field.endswith("_nm") and value >= 100 else value
    return f"{value if isinstance(value, str) else format(value, 'g')}{sign}{star}"


def has_row(text, system, fields):
    """Return True if the system's name is somewhere closely followed by its figures, in order.

    If the text has "(all*)", the figures may all lack their stars.
    """
    return any(
        in_order(rest, [squeezed(value) for field in fields if (value := figure(system, field, starred))])
        for starred in ([True, False] if "(all*)" in text else [True])
        for rest in following(text, system)
    )


def in_order(text, figures):
    for value in figures:
        _, found, text = text.partition(value)
        if not found:
            return False
    return True


def following(text, system):
    name, start = squeezed(system["name"]), -1
    while (start := text.find(name, start + 1)) >= 0:
        yield text[start + len(name) : start + len(name) + 260]


def expected_of_ship(ship):
    derived = ship["derived"]
    yield from (" ".join(f"{value:g}" for value in row) for row in derived["breakdown"].values() if row)
    yield from (f"{director['id']} {director['name']}" for director in derived["directors"])
    yield from (f"W{n} {mount['line'].split()[0]}" for n, mount in enumerate(ship["mounts"], 1))


def expected_of_aircraft(aircraft, text):
    for band in aircraft["derived"]["altitudes"]:
        if speed := figure(
            aircraft, f"{band['altitude'].replace('-', '_')}_speed_kts", "SPEEDANDALTITUDE(all*)" not in text
        ):
            yield f"{speed} {band['min_speed_kts']}"
    for load in aircraft["derived"]["ordnance_loads"]:
        yield from (f"{weapon['count']} × {weapon['name']}" for weapon in load["weapons"])


def missing_from_sheet(text, reference, job):
    platform = job.documents[reference]
    if reference.startswith("ships/"):
        items, expected, weapons = SHIP_ITEMS, expected_of_ship(platform), platform["derived"]["weapons"]
    else:
        items, expected = AIRCRAFT_ITEMS, expected_of_aircraft(platform, text)
        weapons = [weapon for load in platform["derived"]["ordnance_loads"] for weapon in load["weapons"]]
    labeled = [f"{label} {value}" for label, field in items.items() if (value := figure(platform, field))]
    remarks = (platform["remarks"] or "").split()
    yield from (words for words in [*labeled, *expected, *remarks] if squeezed(words) not in text)
    sensors = [fitting["sensor"] for fitting in platform["sensors"]]
    for carried in [weapon["weapon"] for weapon in weapons] + sensors:
        if not has_row(text, job.documents[carried], FIGURES[carried.partition("/")[0]].split()):
            yield carried


def test_every_sheet_agrees_with_its_document(job):
    references = [reference for reference in job.documents if reference.startswith(("ships/", "aircraft/"))]
    references = sorted({*references[job.paper == "letter" :: 2], "ships/us-spruance"})
    printed = pdf.sheets(job, references)
    pages = reading.quick_pages(printed)
    starts = [page - 1 for _, _, page in reading.bookmarks(printed)]
    sheets = {
        reference: pages[start:end]
        for reference, start, end in zip(references, starts, [*starts[1:], None], strict=True)
    }
    missing = {
        reference: list(missing_from_sheet(squeezed("".join(sheets[reference])), reference, job))
        for reference in sheets
    }
    assert {reference: what for reference, what in missing.items() if what} == {}
    assert len(sheets["ships/us-spruance"]) == 1
    assert reading.faults(printed) == []
    assert printed.notices == ()


@pytest.mark.parametrize("job", ["letter"], indirect=True)
def test_the_book_has_every_record(job):
    printed = pdf.book(job)
    text = squeezed(reading.text(printed))
    unmarked = text.replace("*", "")
    for reference, document in job.documents.items():
        collection = reference.partition("/")[0]
        if collection in LETTERS:
            fields = (
                ["range_nm", "speed_kts"]
                if collection == "torpedoes"
                else FIGURES.get(collection, "").split()
            )
            assert has_row(text, document, fields), reference
            assert all(squeezed(mount["line"]) in unmarked for mount in document.get("mounts", ())), reference
    assert reading.faults(printed) == []
    assert printed.notices == ()


def test_every_force_prints_a_sound_pack(job):
    assert "forces/gulf-of-sidra" in job.documents
    forces = [reference for reference in job.documents if reference.startswith("forces/")]
    assert len(forces) > 1
    for reference in forces[job.paper == "letter" :: 2]:
        assert reading.faults(pdf.pack(job, reference)) == [], reference
    assert "1 Name Kinkaid DD-965" in reading.text(pdf.pack(job, "forces/gulf-of-sidra", form=1))


@pytest.mark.parametrize("job", ["a4"], indirect=True)
def test_no_deck_plan_has_overlapping_symbols(job):
    plans = []
    for reference in job.documents:
        if reference.startswith("ships/"):
            plans += DeckPlan(Figures.of(job, reference)).drawings(WIDTH)
    assert plans
    for plan in plans:
        assert_nothing_overlaps(plan)
