"""`--year` and `year=` on the command line."""

import pytest

from tests.refits import add_refits
from tests.web.visiting import text_of_pdf


@pytest.fixture(autouse=True)
def _refits(fleet):
    add_refits()


def test_show_picks_a_fit_and_warns_on_stderr(annex):
    assert annex("show", "Fife", "--year", 1990, "--json").json["key"] == "us-kidd-vls"
    early = annex("show", "Kidd", "--year", 1970, "--json")
    assert (early.json["key"], early.err.split(":")[0]) == ("us-kidd", "Warning")


def test_print_picks_fits_and_loads(annex, tmp_path):
    run = annex("print", "Fife", "Seahawk", "Perry", "--year", 1976, "-o", tmp_path / "early.pdf")
    assert "Perry was not in service in 1976" in run.err
    annex("print", "Fife", "Seahawk", "--year", 1995, "-o", tmp_path / "late.pdf")
    early, late = (text_of_pdf((tmp_path / f"{name}.pdf").read_bytes()) for name in ("early", "late"))
    assert ("Kidd (VLS)" in early, "Kidd (VLS)" in late) == (False, True)
    assert "Fife DD-991" in late
    assert "Strike" in late
    assert early.count("Penguin") < late.count("Penguin")


def test_another_games_card_has_the_hulls_name(annex, tmp_path):
    annex("print", "Fife", "--system", "cas", "-o", tmp_path / "card.pdf")
    assert "Fife DD-991" in text_of_pdf((tmp_path / "card.pdf").read_bytes())


def test_a_year_with_no_effect_gets_a_notice(annex, tmp_path):
    options = "--year", 1990, "-o", tmp_path / "out.pdf"
    assert (
        "set it on the force itself" in annex("print", "--force", "gulf-of-sidra", "--form", 3, *options).err
    )
    assert "The year has no effect" in annex("print", "--blank", 1, *options).err


def test_a_bad_year_is_refused(annex, tmp_path):
    for command in (["show", "Kidd"], ["print", "Kidd", "-o", tmp_path / "out.pdf"]):
        run = annex(*command, "--year", "90")
        assert (run.code, 'year must be a whole number from 1000 to 2999, not "90".' in run.err) == (1, True)


def test_calc_takes_a_year(annex):
    run = annex("calc", "matchup", "first=Fife", "second=Sheffield", "year=2004", "--json")
    assert run.json["result"]["first"]["name"] == "Kidd (VLS)"
    assert "Fife has no fit for 2004" in run.err
