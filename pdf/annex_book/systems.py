"""Annexes C to Q, which are tables with a row for each record."""

from collections.abc import Iterator, Mapping, Sequence

from pdf.annex_book.entries import NAME, TEXT, BookCatalog, field_cell, index_entries
from pdf.forms.figures import NONE, Figures, with_units
from pdf.forms.rule_tables import table_title
from pdf.layout.blocks import Passage, Together
from pdf.layout.cells import LABEL, Cell, Words, inline, stack
from pdf.layout.pages import Columns
from pdf.layout.strips import Block
from pdf.layout.tables import Column, Row, Table
from rules.basis import MARKS
from rules.collections import LETTERS
from rules.display import format_number
from rules.labels import label_for
from rules.records import Record

_REACH = {"min_range_nm": "Min {nm}", "max_range_nm": "Max {nm}", "speed_kts": "Kts"}
_EFFECT = {"warhead_kg": "Warhead kg", "damage": "Damage"}
_SEA = {"sea_state": "Sea state", "wind_kts": "Wind kts", "wave_height_ft": "Waves ft"}
_RADAR = {
    "types": "Searches",
    "large_nm": "Large {nm}",
    "small_nm": "Small {nm}",
    "very_small_nm": "VSmall {nm}",
    "detect_pct": "Detect",
}

# The fields that have a column, with their labels. All others are printed under the row.
COLUMNS: Mapping[str, Mapping[str, str]] = {
    "guns": {
        "caliber_mm": "Caliber mm",
        "air_range_nm": "Air {nm}",
        "air_hit_pct": "Air hit",
        "surface_range_nm": "Surface {nm}",
        "surface_hit_pct": "Surface hit",
        "damage": "Damage",
        "ceiling_m": "Ceiling m",
        "bursts_per_turn": "Bursts",
    },
    "missiles": {
        "role": "Role",
        "guidance": "Guidance",
        **_REACH,
        "min_altitude": "Min altitude",
        "max_altitude": "Max altitude",
        "air_hit_pct": "Air hit",
        "surface_hit_pct": "Surface hit",
        **_EFFECT,
        "rate_of_fire": "ROF",
    },
    "asw-weapons": {
        "kind": "Kind",
        **_REACH,
        "hit_pct": "Hit",
        "damage": "Damage",
        "salvo": "Salvo",
        "reload_turns": "Reload turns",
    },
    "torpedoes": {
        "diameter_mm": "Diameter mm",
        "guidance": "Guidance",
        "targets": "Targets",
        "range_nm": "Range {nm}",
        "speed_kts": "Kts",
        "slow_range_nm": "Slow {nm}",
        "slow_speed_kts": "Slow kts",
        "hit_pct": "Hit",
        **_EFFECT,
    },
    "air-ordnance": {"kind": "Kind", "guidance": "Guidance", **_REACH, "hit_pct": "Hit", **_EFFECT},
    "air-to-air-missiles": {
        "guidance": "Guidance",
        "range_nm": "Range {nm}",
        "speed_kts": "Kts",
        "ceiling_m": "Ceiling m",
        "rating": "Rating",
    },
    "nuclear-weapons": {
        "yield_kt": "Yield kt",
        "ship_kill_radius_nm": "Ship kill {nm}",
        "ship_damage_radius_nm": "Ship damage {nm}",
        "submarine_kill_radius_nm": "Submarine kill {nm}",
    },
    "radars": _RADAR,
    "directors": {"mode": "Mode", "controls": "Controls"},
    "air-radars": _RADAR,
    "sonars": {
        "kind": "Kind",
        "active_range_nm": "Active {nm}",
        "active_detect_pct": "Active detect",
        "passive_range_nm": "Passive {nm}",
        "passive_detect_pct": "Passive detect",
        "convergence_zones": "CZs",
    },
}
_KINDS: Mapping[str, Mapping[str, tuple[str, Mapping[str, str]]]] = {
    "environment": {
        "sea-state": ("Sea states", {**_SEA, "chance_pct": "Chance"}),
        "visibility": ("Visibility", {"visibility_pct": "Visibility", "chance_pct": "Chance"}),
    },
    "conversions": {
        "unit": ("Units", {"quantity": "Measures", "factor": "In meters, meters per hour or kilograms"}),
        "scale": ("Table scales", {"ratio": "1 to"}),
    },
}


def system_annex(catalog: BookCatalog, collection: str) -> Iterator[Block]:
    """Yield the table of an annex of weapons or sensors, with each record's notes under its row."""
    columns = {"nation": "Origin", "in_service_year": "Year", **COLUMNS[collection]}
    rows = []
    for record in catalog.records(collection):
        notes = Words(catalog.notes(record, columns), LABEL)
        cells = [Words(record["name"], NAME), *(_cell_or_dash_if_moot(record, field) for field in columns)]
        rows.append(Row(cells, under=notes, bookmarks=index_entries(record, LETTERS[collection])))
    yield Table(_table_columns(catalog, "Name", columns), rows)


def kinds_annex(catalog: BookCatalog, collection: str) -> Iterator[Block]:
    """Yield the tables of Annex N or Q, one for each kind of record."""
    records = list(catalog.records(collection))
    for scheme in (record for record in records if record["kind"] == "damage-points"):
        yield _damage_scheme_block(catalog, scheme)
    for kind, (title, columns) in [*_KINDS[collection].items(), (None, ("Other", {}))]:
        rows = []
        for record in records:
            if record["kind"] == kind:
                name = Words(record["name"] + _basis_mark(record), NAME)
                notes = Words(catalog.notes(record, {*columns, "kind", "basis", "rule"}), LABEL)
                rows.append(Row([name, *(field_cell(record, field) for field in columns), notes]))
        yield Table([*_table_columns(catalog, title, columns), Column("Notes", left=True)], rows, gap=8)


def sources_annex(catalog: BookCatalog, collection: str) -> Iterator[Columns]:
    rows = []
    for source in catalog.records(collection):
        details = [source.text(field) for field in ("author", "year", "url", "license")]
        notes = catalog.notes(source, {"author", "year", "url", "license"})
        entry = stack(Words(source["name"], NAME), Words(" · ".join(filter(None, [*details, notes])), LABEL))
        number = f"{LETTERS[collection]}{catalog.source_numbers[source['key']]}"
        rows.append(Row([Words(number, NAME), entry]))
    yield Columns([Table([Column("No.", left=True, grow=0), Column("Source", left=True)], rows)])


def abbreviations_annex(catalog: BookCatalog, collection: str) -> Iterator[Columns]:
    rows = []
    for term in catalog.records(collection):
        notes = Words(catalog.notes(term, {"meaning"}), LABEL)
        rows.append(Row([Words(term["name"], NAME), inline(field_cell(term, "meaning"), notes)]))
    yield Columns([Table([Column("Term", left=True, grow=0), Column("Meaning", left=True)], rows)])


def _table_columns(catalog: BookCatalog, first_label: str, labels: Mapping[str, str]) -> list[Column]:
    others = [Column(with_units(catalog.job, label)) for label in labels.values()]
    return [Column(first_label, left=True, grow=3), *others]


def _cell_or_dash_if_moot(record: Figures, field: str) -> Cell:
    return Words(NONE, TEXT) if record.is_moot(field) else field_cell(record, field)


def _basis_mark(record: Figures) -> str:
    """Return the sign, such as that of a house rule, of the basis of a record of Annex N or Q, or ""."""
    collection = record.reference.collection
    fields = {"bands", "modifiers", "rounding"}.union(*(labels for _, labels in _KINDS[collection].values()))
    return MARKS.get(record.job.tables.basis_of(collection, record["key"], *fields), "")


def _damage_scheme_block(catalog: BookCatalog, scheme: Figures) -> Block:
    """Return a damage point scheme's table of formulas by tonnage, with its modifiers and notes."""
    title = f"Damage points: {scheme['name']}{_basis_mark(scheme)}"
    bands, percentages = scheme["bands"] or (), scheme["modifiers"] or ()
    rows = [Row([Words(_tonnage_range(band), TEXT), Words(_formula_text(band), NAME)]) for band in bands]
    modifiers = ", ".join(f"{label_for(modifier['name'])} {modifier['pct']:+g}%" for modifier in percentages)
    notes = catalog.notes(scheme, {"kind", "basis", "rule", "bands", "modifiers"})
    columns = [Column("Displacement", left=True), Column("Damage points", left=True)]
    blocks: Sequence[Block] = [
        Table(columns, rows, gap=8, title=table_title(title, "")),
        Passage(Words(modifiers and f"Modifiers add up, then apply once: {modifiers}.", TEXT)),
        Passage(Words(notes, LABEL)),
    ]
    return Together(blocks)


def _tonnage_range(band: Record) -> str:
    """Return text such as `Over 350 tons, up to 5,000 tons`, or `Any` if the band has no limits."""
    ends = {"over": band.get("over_tons"), "up to": band.get("up_to_tons")}
    return ", ".join(f"{word} {tons:,} tons" for word, tons in ends.items() if tons).capitalize() or "Any"


def _formula_text(band: Record) -> str:
    """Return the band's formula for damage points from tonnage, as printed."""
    forms = {"coefficient": "{} × ", "": "tons", "exponent": "^{}", "divisor": " / {}"}
    terms = (
        form.format(format_number(band.get(name) or 0))
        for name, form in forms.items()
        if not name or band.get(name) is not None
    )
    offset = band.get("offset")
    return "".join(terms) + (f" {'+' if offset > 0 else '−'} {format_number(abs(offset))}" if offset else "")
