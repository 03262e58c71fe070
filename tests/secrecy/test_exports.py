"""An export holds a secret force only on request, and says how many it left out."""

import pytest

from annexes.drafts import Draft
from annexes.operations import releasing
from annexes.writing import Policy, apply
from tests.annexes.maintaining import add, edit, thin_out
from tests.secrecy.sweeping import read_files, text_of

each_format = pytest.mark.parametrize(
    "name", ["a.xlsx", "a.json", "a.txt", "a.sqlite", "forces.csv", "tables"]
)


@pytest.fixture(autouse=True)
def secret_forces(fleet):
    thin_out()
    sides = [{"name": "Red", "orders": "Strike at Narvik"}]
    force = {"name": "Zebrafish", "sides": sides, "units": ["Red: Storm"], "sources": ["Quokka papers"]}
    apply([Draft("forces", force)], policy=Policy(create_sources=True))
    releasing.create_release("1988")
    add("forces", "Marlin")
    apply(delete=[add("forces", "Discarded")])


def secrets_in(text):
    return [word for word in ("zebrafish", "narvik", "quokka", "marlin") if word in text.lower()]


@pytest.fixture
def export(annex, tmp_path):
    def run(name, *options):
        done = annex("export", tmp_path / name, *options)
        assert done.code == 0, done.err
        return secrets_in(" ".join(read_files(tmp_path).values())), done.err

    return run


@each_format
def test_the_command_includes_them_only_on_request(export, name):
    left_out = "Left out 2 unpublished forces. Add --secret for a file that has every force.\n"
    assert export(name) == export(name, "--public") == ([], left_out)
    assert export(name, "--secret") == (["zebrafish", "narvik", "quokka", "marlin"], "")


@each_format
def test_a_named_force_is_included_and_no_other(export, name):
    assert export(name, "--force", "Zebrafish") == (["zebrafish", "narvik", "quokka"], "")


def test_a_release_leaves_out_what_was_secret_then_or_is_so_now(export):
    edit("forces/zebrafish", published=True)
    edit("forces/fjord", published=False)
    found, said = export("a.json", "--release", "1988")
    assert (found, said.partition(".")[0]) == ([], "Left out 2 unpublished forces")


def test_a_file_that_never_holds_forces_counts_none(export):
    assert export("ships.csv") == export("gaps.xlsx", "--gaps") == ([], "")


def test_the_static_export_counts_them_and_never_holds_them(annex, tmp_path):
    assert "cannot go with --secret" in annex("export", "--static", tmp_path, "--secret").err
    assert annex("export", "--static", tmp_path).err == "Left out 2 unpublished forces.\n"


def test_options_that_contradict_each_other_write_nothing(annex, tmp_path):
    for target in ([tmp_path / "a.json"], ["--simplot", tmp_path / "a.json"]):
        assert "is not published" in annex("export", *target, "--public", "--force", "Zebrafish").err
    assert annex("export", tmp_path / "a.json", "--public", "--secret").code != 0
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("address", "count", "public_link", "full_link"),
    [
        ("/print/", "2 unpublished forces", "The workbook (.xlsx)", "full workbook"),
        ("/import/", "2 unpublished forces", "download the workbook", "full workbook"),
        ("/releases/", "1 unpublished force", "Workbook", "full workbook"),
        ("/releases/", "1 unpublished force", "SQLite", "full SQLite file"),
        ("/releases/", "1 unpublished force", "JSON", "full JSON"),
    ],
)
def test_the_site_tells_an_editor_and_offers_them(editor, visitor, address, count, public_link, full_link):
    page = editor.open(address)
    assert f"Downloads leave out {count}." in page.text
    assert "unpublished" not in visitor.open(address).text
    public, full = (page.follow(link) for link in (public_link, full_link))
    assert secrets_in(text_of(public.response.getvalue())) == []
    assert secrets_in(text_of(full.response.getvalue()))[:3] == ["zebrafish", "narvik", "quokka"]
    assert secrets_in(text_of(visitor.open(full.address).response.getvalue())) == []


def test_a_workbook_with_secrets_says_so_on_its_first_sheet(editor):
    for query, is_said in [
        ("", False),
        ("?secret=no", False),
        ("?secret=yes", True),
        ("?force=marlin", True),
    ]:
        workbook = text_of(editor.open(f"/workbook.xlsx{query}").response.content)
        assert ("holds unpublished forces" in workbook) == is_said, query
