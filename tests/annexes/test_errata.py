"""Errata name exactly the sheets and packs that come out of the printer differently."""

from contextlib import suppress
from dataclasses import replace

import pytest

import pdf
from annexes.operations import releasing
from annexes.reading import PrintRequest, Reader
from annexes.reading.print_request import GAME_SYSTEMS, HARPOON
from tests.annexes.maintaining import add, edit

SPRUANCE, OSA, FOXTROT = "ships/us-spruance", "ships/ly-osa-ii", "ships/su-foxtrot"
HELICOPTER, SIDRA = "aircraft/us-sh-2f-seasprite", "forces/gulf-of-sidra"
CARD = "reference card"


def rendered(release):
    """Return the bytes of each record's PDF and of the reference card, by reference and game system.

    A record that a system cannot print is left out.
    """
    reader, files = Reader(release=release), {}
    for reference in reader.revision_numbers(["ships", "aircraft", "forces"]):
        job = replace(reader.build_print_job(PrintRequest([reference])), edition="")
        for system in GAME_SYSTEMS:
            with suppress(pdf.PrintError):
                files[reference, system] = pdf.units(job, [reference], system=system).content
    for system in GAME_SYSTEMS:
        job = replace(reader.build_print_job(PrintRequest(card=system)), edition="")
        files[CARD, system] = pdf.card(job, system).content
    return files


def cell(row, column, value):
    return {"cells": [{"row": row, "column": column, "value": value}]}


@pytest.mark.usefixtures("fleet")
@pytest.mark.parametrize(
    ("reference", "values", "system", "expected"),
    [
        ("sonars/difar", {"passive_range_nm": 3}, HARPOON, {HELICOPTER, SIDRA}),
        (
            "tables/critical-hit-types",
            cell("1", "surface-combatant", "Rudder"),
            HARPOON,
            {SPRUANCE, OSA, SIDRA, CARD},
        ),
        ("missiles/harpoon", {"in_service_year": 1901}, HARPOON, set()),
        ("missiles/harpoon", {"max_range_nm": 61}, HARPOON, {SPRUANCE, SIDRA}),
        (SIDRA, {"sea_state": 4}, HARPOON, {SIDRA}),
        (SPRUANCE, {"aliases": ["Spru-can"]}, HARPOON, set()),
        (SPRUANCE, {"mnr_attack_dice": 5}, "mnr", {SPRUANCE, SIDRA}),
        (OSA, {"cas_size_class": "E"}, "cas", {OSA, SIDRA}),
        ("tables/mnr-dice", cell("submarine-attack", "value", 5), "mnr", {FOXTROT, CARD}),
    ],
)
def test_they_agree_with_the_rendered_sheets(reference, values, system, expected):
    add("sonars", "DIFAR", kind="sonobuoy", passive_range_nm=2)
    releasing.create_release("first")
    assert edit(reference, **values)
    before, after = rendered("first"), rendered(None)
    errata = Reader().errata("first").as_dict()
    systems = errata["reprint_systems"] | {CARD: errata["reprint_cards"]}
    assert (
        {(subject, key) for subject, keys in systems.items() for key in keys}
        == {printout for printout in after if after[printout] != before[printout]}
        == {(subject, system) for subject in expected}
    )
    assert {f"{sheet['collection']}/{sheet['key']}" for sheet in errata["reprint"]} == expected - {CARD}


def test_the_command_tells_of_unpublished_packs_apart_from_the_errata(fleet, annex, tmp_path):
    add("forces", "Ambush", units=["Blue: Spruance"])
    releasing.create_release("first")
    edit("missiles/harpoon", max_range_nm=61)
    for options in ([], ["--json"]):
        run = annex("diff", "first", *options)
        assert ("Spruance" in run.out, "mbush" in run.out, "Ambush" in run.err) == (True, False, True)
    assert "Ambush" in annex("diff", "first", "-o", tmp_path / "errata.txt").err
    assert "mbush" not in (tmp_path / "errata.txt").read_text()
    public = annex("diff", "first", "--public")
    assert "mbush" not in public.out + public.err
    assert "Ambush (unpublished)" in annex("diff", "first", "--secret").out


def test_a_release_knows_a_record_by_its_name_then(fleet):
    releasing.create_release("first")
    edit(SPRUANCE, name="Kinkaid")
    edit(OSA, name="Spruance")
    assert Reader(release="first").find("Spruance") == SPRUANCE
