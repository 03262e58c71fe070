import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

import rules
from annexes.drafts import Draft, Scope
from annexes.models import Change, Mount, Revision, Ship, State
from annexes.operations import verifying
from annexes.problems import InUse, Outdated, Refused
from annexes.store import documents
from annexes.writing import Policy, apply, recompile
from tests.annexes.maintaining import operator

pytestmark = pytest.mark.usefixtures("fleet")

SEA_SPARROW = "A(8)1 NATO Sea Sparrow w/8 RIM-7M //1 Mk91"


def frigates(numbers):
    ship = {
        "nation": "Norway",
        "standard_tons": 1450,
        "speed_kts": 25,
        "mounts": [SEA_SPARROW],
        "sensors": ["SPS-55"],
    }
    return [Draft("ships", ship | {"name": f"Frigate {number}"}) for number in numbers]


def test_a_write_is_one_change_with_a_revision_for_each_record():
    before = documents.stamp().change
    outcome = apply(frigates([1, 2]), message="Two frigates", author=operator("ann"))
    change = Change.objects.get(number=before + 1)
    assert (outcome.change, change.author, change.message) == (before + 1, "ann", "Two frigates")
    assert sorted(change.revisions.values_list("key", "action")) == [
        ("no-frigate-1", "created"),
        ("no-frigate-2", "created"),
    ]


def test_ships_link_to_their_systems_by_foreign_key():
    mount = Mount.objects.get(owner="us-spruance", name="NATO Sea Sparrow")
    assert (mount.director.name, mount.loads.get().missile.name) == ("Mk91", "RIM-7M")
    assert Ship.objects.get(key="us-spruance").sensors.filter(radar__name="SPS-55").exists()


def test_changing_a_missile_recompiles_its_carriers_and_no_other(write):
    apply(frigates([1]))
    outcome = write("missiles", key="rim-7m", max_range_nm=9.5)
    assert {effect.reference: effect.action for effect in outcome.effects} == {
        "missiles/rim-7m": "updated",
        "ships/us-spruance": "recompiled",
        "ships/no-frigate-1": "recompiled",
    }


def test_renaming_a_missile_keeps_its_key_and_rewrites_the_lines_that_name_it(write, read):
    write("missiles", key="rim-7m", name="RIM-7P")
    assert read("missiles/rim-7m")["name"] == "RIM-7P"
    assert read("ships/us-spruance")["mounts"][2]["line"] == "A(8)1 NATO Sea Sparrow w/8 RIM-7P //1 Mk91 D"


def test_one_bad_record_stops_all_and_every_error_comes_at_once():
    before = documents.bodies(), documents.stamp().change
    bad = [
        Draft(
            "ships",
            {"name": "Sunk", "nation": "Norway", "standard_tons": -5, "mounts": ["F(1)1 Mk45 127mm/55"]},
        ),
        Draft("missiles", {"name": "Backwards", "min_range_nm": 9, "max_range_nm": 3}),
    ]
    with pytest.raises(Refused) as caught:
        apply([*frigates([1]), *bad])
    assert [error.path[0] for error in caught.value.errors] == ["standard_tons", "mounts", "min_range_nm"]
    assert "Did you mean Mk45 127mm/54?" in caught.value.errors[1].message
    assert (documents.bodies(), documents.stamp().change) == before


def test_a_failure_while_storing_leaves_nothing(monkeypatch):
    monkeypatch.setattr("annexes.writing.storing.store_change", lambda *args, **kwargs: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        apply(frigates([1]))
    assert not Ship.objects.filter(nation="no").exists()


def test_a_dry_run_gives_the_documents_and_writes_nothing(read):
    outcome = apply(frigates([1]), policy=Policy(dry_run=True))
    assert outcome.change is None
    assert '"damage_points":' in outcome.effects[0].after
    assert read("ships/no-frigate-1") is None


def test_writing_what_is_there_makes_no_change():
    records = [
        Draft(
            reference.partition("/")[0],
            {name: value for name, value in document.items() if name != "derived"},
            Scope.WHOLE,
        )
        for reference, document in documents.fetch_all().items()
    ]
    assert apply(records).effects == []


def test_there_is_no_query_per_record(write):
    def queries(action):
        with CaptureQueriesContext(connection) as captured:
            action()
        return len(captured)

    few = (
        queries(lambda: apply(frigates(range(2)))),
        queries(lambda: write("missiles", key="rim-7m", max_range_nm=9)),
    )
    many = (
        queries(lambda: apply(frigates(range(2, 200)))),
        queries(lambda: write("missiles", key="rim-7m", max_range_nm=10)),
    )
    assert few == many


def test_a_record_in_use_cannot_be_deleted_and_the_error_lists_its_users():
    with pytest.raises(InUse) as caught:
        apply(delete=["torpedoes/mk46"])
    assert caught.value.users == ["aircraft/us-sh-2f-seasprite", "asw-weapons/asroc", "ships/us-spruance"]


def test_a_record_may_go_together_with_its_users(read):
    apply(delete=["ships/su-foxtrot", "torpedoes/set-65"])
    assert read("torpedoes/set-65") is None
    assert not Mount.objects.filter(owner="su-foxtrot").exists()


def test_an_older_version_cannot_write(write):
    State.objects.update(rules_version=rules.VERSION + 1)
    with pytest.raises(Outdated):
        write("missiles", key="rim-7m", max_range_nm=9)


def test_a_mount_keeps_its_id_through_edits(write, read):
    lines = [mount["line"] for mount in read("ships/us-spruance")["mounts"]]
    write(
        "ships", key="us-spruance", mounts=[lines[2].replace("w/8", "w/24"), "F(1)1 Mk15 Phalanx", lines[0]]
    )
    ids = [mount["id"] for mount in read("ships/us-spruance")["mounts"]]
    assert (ids[0], ids[2]) == ("m3", "m1")
    assert len(set(ids)) == 3


@pytest.mark.parametrize(
    ("edit", "barrels"),
    [
        ({"barrels": 4}, 4),
        ({"line": SEA_SPARROW.replace("(8)", "(2)")}, 2),
        ({"barrels": 2, "line": SEA_SPARROW.replace("(8)", "(2)")}, 2),
    ],
)
def test_of_a_line_and_its_parts_the_one_that_differs_counts(write, read, edit, barrels):
    write("ships", key="us-spruance", mounts=[read("ships/us-spruance")["mounts"][2] | edit])
    (mount,) = read("ships/us-spruance")["mounts"]
    assert (mount["id"], mount["barrels"], mount["line"][:4]) == ("m3", barrels, f"A({barrels})")


def test_a_line_and_parts_that_both_differ_must_agree(refusal, read):
    mount = read("ships/us-spruance")["mounts"][2] | {"barrels": 4, "line": SEA_SPARROW.replace("(8)", "(2)")}
    assert "barrels" in refusal("ships", key="us-spruance", mounts=[mount])


def test_verify_finds_a_stale_document_and_a_recompile_mends_it(read):
    Ship.objects.filter(key="us-spruance").update(speed_kts=30)
    assert [finding.reference for finding in verifying.verify() if finding.level == "error"] == [
        "ships/us-spruance"
    ]
    outcome = recompile(message="Repair")
    assert Revision.objects.get(change=outcome.change, key="us-spruance").action == "recompiled"
    assert read("ships/us-spruance")["derived"]["breakdown"]["speed_kts"] == [30, 22, 15, 8, 0]
    assert not [finding for finding in verifying.verify() if finding.level == "error"]


def test_a_record_cannot_be_both_written_and_deleted(read):
    with pytest.raises(Refused, match="both written and deleted"):
        apply(
            [Draft("ships", {"key": "su-foxtrot", "name": "Foxtrot", "nation": "su"})],
            delete=["ships/su-foxtrot"],
        )
    assert read("ships/su-foxtrot")


def test_a_missile_cannot_have_its_floor_above_its_ceiling(write):
    with pytest.raises(Refused, match=r"Min altitude \(high\) cannot be above Max altitude \(low\)"):
        write("missiles", key="rim-7m", min_altitude="high", max_altitude="low")
