import io

import openpyxl
import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from annexes.store import documents
from tests.annexes.importing.field_samples import RIGHT, assert_right
from tests.web.visiting import document, write
from web.importing import forms


@pytest.fixture
def upload(editor):
    def upload(name, content):
        return editor.open("/import/").press("Check it", files=SimpleUploadedFile(name, content))

    return upload


def test_a_pasted_listing_is_written_only_once_confirmed(editor, samples):
    before = documents.stamp().change
    listing = (samples / "gulf-of-sidra.txt").read_text(encoding="utf-8").replace("Spruance", "Kidd")
    review = editor.open("/import/").press("Check it", text=listing)
    assert "Created 1" in review.texts(".headline div")
    assert documents.stamp().change == before
    done = review.press("Confirm", message="Kidd, from the club's list")
    assert (done.address, document("ships/us-kidd")["crew"]) == (f"/changes/{before + 1}/", 296)
    assert "Kidd, from the club's list" in done.text
    assert "Choose the file again" in editor.open(review.address, 404).text


def test_pasted_text_that_is_refused_comes_back_to_be_mended(editor):
    review = editor.open("/import/").press("Check it", text="Name,Nation\nKöln,Atlantys")
    assert review.follow("mend it and send it again").typed("text") == "Name,Nation\nKöln,Atlantys"


def test_an_unknown_column_is_matched_to_a_field(upload):
    review = upload("ships.csv", b"Name,Nation,Type,Besatzung\nOslo,Norway,FF,150\n")
    assert "Besatzung 150" in review.texts(".survey th")
    assert "--map" not in review.text
    assert "Nation Norway" in review.texts("tr")
    review.press("Check again", field=["name", "nation", "type", "crew"]).press("Confirm")
    assert document("ships/no-oslo")["crew"] == 150


def test_a_table_with_no_known_name_column_or_nation_can_be_read(upload):
    review = upload("list.csv", b"Schiff,Crew\nOslo,150\n")
    assert ("which column is the Name" in review.text, "Schiff Oslo" in review.texts(".survey th")) == (
        True,
        True,
    )
    review = review.press("Check again", lists="ships", field=["name", ""])
    review.press("Check again", default_nation="no").press("Confirm")
    assert document("ships/no-oslo")["crew"] == 150


def test_a_table_that_could_list_several_things_asks_which(upload):
    review = upload("list.csv", b"Name,Nation,Speed\nOslo,Norway,25\n")
    assert "Say what the sheet lists" in review.text
    assert "Created 1" in review.press("Check again", lists="ships").texts(".headline div")


def test_errors_say_where_and_their_rows_can_be_left_out(upload, samples):
    review = upload("mistakes.csv", (samples / "mistakes.csv").read_bytes())
    assert any("row 3" in line and "Atlantys" in line for line in review.texts(".remarks li"))
    assert not review.soup.select('[name="confirm"]')
    review.press("Check again", skip_invalid="on").press("Confirm")
    assert document("ships/gb-good-hope")["standard_tons"] == 2450
    assert document("ships/gb-feather") is None


def test_a_confirmation_counts_only_for_the_dry_run_that_was_seen(upload):
    review = upload("ships.csv", b"Name,Nation,Crew\nOslo,Norway,150\n")
    assert "nothing was written" in review.press("Confirm", nation="us").text
    write("ships", name="Oslo", nation="no", crew=120)
    afresh = review.press("Confirm")
    assert ("Crew 120 150" in afresh.texts("tr"), document("ships/no-oslo")["crew"]) == (True, 120)


def test_an_upload_is_its_owners_alone(upload, colleague):
    colleague.open(upload("ships.csv", b"Name,Nation\nOslo,Norway\n").address, 404)


def test_nothing_or_too_much_is_refused(editor, upload, monkeypatch):
    assert "Choose a file, or paste" in editor.open("/import/").press("Check it").text
    monkeypatch.setattr(forms, "MOST_MEGABYTES", 1)
    assert "up to 1 MB" in upload("ships.csv", b"x" * 1_000_001).text


def test_the_workbook_comes_back_unchanged(editor, upload):
    review = upload("annex.xlsx", editor.open("/workbook.xlsx").response.content)
    assert "It would change nothing" in review.text


def test_a_known_heading_can_be_left_out(upload):
    write("ships", name="Leander", nation="gb", remarks="Ours", number_in_class=26)
    review = upload("ships.csv", b"Name,Nation,Notes,Number,Crew\nLeander,UK,Painted,1,260\n")
    review.press("Check again", field=["name", "nation", "", "", "crew"]).press("Confirm")
    ship = document("ships/gb-leander")
    assert (ship["remarks"], ship["number_in_class"], ship["crew"]) == ("Ours", 26, 260)


def test_a_columns_unit_is_chosen_beside_it(upload, samples):
    review = upload("01-guns.csv", (samples / "field" / "01-guns.csv").read_bytes())
    assert "Choose the unit beside that column." in review.text
    review.press("Check again", unit=["", "m"]).press("Confirm")
    assert document("guns/pike-40mm")["surface_range_nm"] == 2.3


def test_a_sheet_can_be_skipped(upload):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["Name", "Nation", "Type", "Crew"], ["Oslo", "Norway", "FF", 150]):
        book.active.append(row)
    members = book.create_sheet("Members")
    for row in (["Name", "Country", "Type"], ["Kari", "Norway", "Junior"]):
        members.append(row)
    book.save(content)
    review = upload("club.xlsx", content.getvalue()).press("Check again", lists=["ships", "skip"])
    assert "Created 1" in review.texts(".headline div")


def test_a_likely_duplicate_can_be_taken_as_the_same(upload):
    review = upload("missiles.csv", b"Name,Speed (kts)\nRGM-84 Harpoon,560\n")
    review.press("Check again", same="RGM-84 Harpoon").press("Confirm")
    assert (document("missiles/harpoon")["speed_kts"], document("missiles/rgm-84-harpoon")) == (560, None)


@pytest.mark.parametrize("name", RIGHT)
def test_a_field_sample_gives_its_right_result(upload, samples, name):
    upload(name, (samples / "field" / name).read_bytes()).press("Confirm")
    assert_right(name)


def test_a_column_headed_just_hit_can_be_read_as_the_air_hit_chance(editor):
    page = editor.open("/import/").press("Check it", text="Missile,Guidance,Pk\nTeal,SARH,65")
    assert page.typed("field").endswith("hit")
    page.press("Check again", field=["name", "guidance", "air_hit_pct"]).press("Confirm")
    assert document("missiles/teal")["air_hit_pct"] == 65
