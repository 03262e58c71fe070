"""Whatever is edited, imported, restored, reverted, merged and deleted, in any order, the documents stay true
and no import loses an edit."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from annexes import importing
from annexes.exporting import ExportOptions, export
from annexes.exporting.delimited import csv_chunks
from annexes.exporting.extract import load_extract
from annexes.exporting.sheets import build_sheets
from annexes.models import Change, State
from annexes.models.history import new_epoch
from annexes.operations import backup, merging, releasing, reverting, verifying
from annexes.problems import AnnexError, Refused
from annexes.reading.releases import release_change
from annexes.store import documents
from annexes.writing import Policy, apply
from annexes.writing.catalog import Catalog
from annexes.writing.plan import plan
from tests.annexes.clubs import Clubs, exported, records
from tests.annexes.maintaining import assert_compiled, bring_in, edit, enter_fleet, latest, thin_out, wipe
from tests.recording import record_rows

SHIPS = st.sampled_from(["Oslo", "Storm", "Hauk"])
MISSILES = st.sampled_from(["Penguin", "Terne", "Seacat"])
RADARS = st.sampled_from(["DRBV-22", "TM-1226", "AWS-9"])
ANY = st.integers(0, 1000)
FORMATS = st.sampled_from(["all.json", "all.json", "all", "all.txt", "all.xlsx"])
FIGURE = st.sampled_from([None, 20, 36, 150])
LOADS = st.sampled_from(["ASW: 2 Stingray", "Hunt: 2 Stingray", "1 Stingray", "Ferry:"])
EDITS = st.one_of(
    st.tuples(st.just("aircraft"), st.fixed_dictionaries({"loadouts": st.lists(LOADS, max_size=3)})),
    st.tuples(st.just("ships"), st.fixed_dictionaries({"name": SHIPS})),
    st.tuples(
        st.just("ships"), st.fixed_dictionaries({"category": st.sampled_from(["submarine", "aviation"])})
    ),
    st.tuples(st.just("forces"), st.fixed_dictionaries({"sides": st.just([{"name": "Red"}])})),
    st.tuples(st.just("forces"), st.fixed_dictionaries({"published": st.booleans()})),
    st.tuples(st.just("ships"), st.fixed_dictionaries({"speed_kts": FIGURE})),
    st.tuples(st.just("ships"), st.fixed_dictionaries({"crew": ANY})),
    st.tuples(st.just("ships"), st.fixed_dictionaries({"sensors": st.lists(RADARS, max_size=2)})),
    st.tuples(st.just("ships"), st.fixed_dictionaries({"variant_of": SHIPS})),
    st.tuples(st.just("missiles"), st.fixed_dictionaries({"max_range_nm": FIGURE, "warhead_kg": FIGURE})),
    st.tuples(st.just("missiles"), st.fixed_dictionaries({"name": MISSILES})),
    st.tuples(st.just("radars"), st.fixed_dictionaries({"name": RADARS})),
    st.tuples(st.just("torpedoes"), st.fixed_dictionaries({"name": st.sampled_from(["Mk46", "Stingray"])})),
    st.tuples(st.just("guns"), st.fixed_dictionaries({"aliases": st.just(["Bofors"]), "caliber_mm": FIGURE})),
)


FOLLOWED = ("name", "speed_kts", "crew", "standard_tons", "max_range_nm", "warhead_kg", "published")


def figures():
    """Return a reference, a field and a value for each figure that the test follows."""
    return {
        (reference, name, record[name])
        for reference, record in records().items()
        for name in FOLLOWED
        if record.get(name) is not None
    }


@dataclass
class Export:
    files: list
    figures: set
    known: set
    """Every figure that its database had held or been sent by then."""
    epoch: str
    is_json: bool


@dataclass
class Backup:
    path: Path
    known: set
    frozen: dict


class Maintainer(RuleBasedStateMachine):
    """Keeps our database, and swaps exports with a club whose database began with the same rows."""

    def __init__(self):
        super().__init__()
        self.put_back, self.folder = record_rows(), TemporaryDirectory()
        self.checked = self.first = latest()
        self.frozen, self.copy = {}, self.old_copy()
        self.clubs, self.known = Clubs(), {"ours": figures(), "theirs": figures()}
        self.exports, self.backups = [], []
        self.export("all.json")
        self.back_up()
        self.clubs.visit("theirs")
        backup.restore(self.backups[0].path, replace=True)
        self.clubs.visit("ours")

    def teardown(self):
        self.folder.cleanup()
        wipe()
        self.put_back()
        State.objects.update(epoch=new_epoch())

    def attempt(self, write):
        """Call `write`, which may be refused. Assert that no document changed unless a change was logged."""
        before, bodies = latest(), documents.bodies()
        with suppress(AnnexError):
            write()
        if latest() == before:
            assert documents.bodies() == bodies
        self.known[self.clubs.present] |= figures()

    def take(self, export, overwrite=False, replace=False):
        """Import an untouched export. It may replace only what it knew of, and must bring all that is new."""
        before, known = figures(), self.known[self.clubs.present]
        with suppress(Refused):
            bring_in(*export.files, overwrite=overwrite, replace=replace and export.is_json)
            assert overwrite or before - figures() <= export.known
            assert export.figures - known <= figures()
            assert bring_in(*export.files, overwrite=overwrite).change is None
            known |= export.known
            return
        assert figures() == before
        assert export.epoch != State.objects.get().epoch, "An untouched export of our own was refused."

    def pick(self, collection, index):
        keys = sorted(documents.live_rows().filter(collection=collection).values_list("key", flat=True)) or [
            "none"
        ]
        return f"{collection}/{keys[index % len(keys)]}"

    def each_export_imports_again(self):
        """Assert that an export would import into a blank catalog, which checks every record afresh.

        The formats take turns, to save time.
        """
        with TemporaryDirectory() as folder:
            target = Path(folder, ["all.json", "all.xlsx", "all"][latest() % 3])
            export(target, ExportOptions())
            reading = importing.read_files([target])
        entries = plan(reading.drafts, Catalog(blank=True), Policy())
        assert entries
        assert [*reading.errors, *(error for entry in entries for error in entry.errors)] == []

    def old_copy(self):
        return next(
            sheet
            for sheet in build_sheets(load_extract(ExportOptions(force="fjord")))
            if sheet.file_stem == "ships"
        )

    @rule(change=EDITS, index=ANY)
    def edit(self, change, index):
        self.attempt(lambda: edit(self.pick(change[0], index), **change[1]))

    @rule(divisor=st.sampled_from([10, 30]))
    def make_a_house_rule(self, divisor):
        self.attempt(lambda: edit("conversions/harpoon-3", bands=[{"divisor": divisor}]))

    @rule(ship=SHIPS, missile=MISSILES, radar=RADARS, tons=st.sampled_from([100, 1450, 5200]))
    def import_a_listing(self, ship, missile, radar, tons):
        text = f"{ship}\nNation: Norway\nDisplacement: {tons}\n"
        text += f"Weapons:\nF(2)1 Box w/2 {missile} D\nSensors:\n{radar} J\n"
        self.attempt(lambda: bring_in(importing.Upload("ships.txt", text.encode()), create_missing=True))

    @rule(tons=st.sampled_from([b"1450", b"1500"]))
    def import_an_old_copy(self, tons):
        content = b"".join(csv_chunks(self.copy)).replace(b'"1450"', b'"' + tons + b'"')
        self.attempt(lambda: bring_in(importing.Upload("ships.csv", content)))

    @rule(index=ANY, crew=ANY)
    def import_a_short_listing(self, index, crew):
        before, reference = records(), self.pick("ships", index)
        if ship := before.get(reference):
            text = f"{ship['name']}\nKey: {ship['key']}\nCrew: {crew}\n"
            self.attempt(lambda: bring_in(importing.Upload("ships.txt", text.encode())))
            marks = [name for name in ship["estimated"] if name != "crew" or crew == ship["crew"]]
            assert records() == before | {reference: ship | {"crew": crew, "estimated": marks}}

    @rule(name=FORMATS)
    def export(self, name):
        (folder := Path(self.folder.name, str(len(self.exports)))).mkdir()
        held = figures()
        if name == "all.txt":
            held = {figure for figure in held if figure[0].collection in ("ships", "aircraft")}
        known, epoch = set(self.known[self.clubs.present]), State.objects.get().epoch
        self.exports.append(Export(exported(folder, name), held, known, epoch, name == "all.json"))

    @rule(back=st.integers(1, 4), overwrite=st.sampled_from([False, False, True]), replace=st.booleans())
    def import_an_export(self, back, overwrite, replace):
        self.take(self.exports[-back:][0], overwrite, replace)

    @rule(is_sent=st.booleans(), changes=st.lists(st.tuples(EDITS, ANY), max_size=3), name=FORMATS)
    def swap_with_the_other_club(self, is_sent, changes, name):
        if is_sent:
            self.export(name)
        self.clubs.visit("theirs")
        self.take(self.exports[-1])
        for change, index in changes:
            self.edit(change, index)
        self.export(name)
        self.clubs.visit("ours")
        self.take(self.exports[-1])

    @rule()
    def back_up(self):
        path = Path(self.folder.name, f"{len(self.backups)}.zip")
        backup.backup(path)
        self.backups.append(Backup(path, set(self.known["ours"]), dict(self.frozen)))

    @rule()
    def restore(self):
        kept = self.backups[-1]
        backup.restore(kept.path, replace=True)
        self.known["ours"], self.frozen, self.checked = set(kept.known), dict(kept.frozen), None

    @rule(back=st.integers(0, 3))
    def revert(self, back):
        number = max(self.first + 1, latest() - back)
        was_latest = number == latest()
        self.attempt(lambda: reverting.revert(number))
        if was_latest:
            assert documents.bodies() == documents.bodies(at=number - 1)

    @rule(collection=st.sampled_from(["ships", "missiles", "radars"]), index=ANY)
    def merge(self, collection, index):
        self.attempt(
            lambda: merging.merge_records(self.pick(collection, index), self.pick(collection, index + 1))
        )

    @rule(collection=st.sampled_from(["ships", "missiles", "radars"]), index=ANY)
    def delete(self, collection, index):
        self.attempt(lambda: apply(delete=[self.pick(collection, index)]))

    @rule()
    def release(self):
        self.frozen[releasing.create_release(f"r{len(self.frozen)}").name] = documents.bodies()

    @invariant()
    def documents_equal_a_full_recompile(self):
        if latest() != self.checked:
            self.checked = latest()
            assert_compiled()
            assert documents.bodies(at=latest()) == documents.bodies()
            assert Change.objects.count() == latest()
            assert [finding for finding in verifying.verify() if finding.level == "error"] == []
            self.each_export_imports_again()
            for name, bodies in self.frozen.items():
                assert documents.bodies(at=release_change(name)) == bodies


@pytest.fixture
def fleet_of_our_own(transactional_db, first_start):
    """Enter the small fleet outside a test transaction, since a restore commits."""
    first_start("empty")
    thin_out()
    enter_fleet()


@pytest.mark.usefixtures("fleet_of_our_own")
def test_documents_always_equal_a_full_recompile_and_no_edit_is_lost():
    effort = settings(max_examples=4, stateful_step_count=25, suppress_health_check=list(HealthCheck))
    run_state_machine_as_test(Maintainer, settings=effort)


@pytest.mark.usefixtures("fleet_of_our_own")
def test_each_kind_of_step_does_write():
    """A search in which every write was refused would prove nothing."""
    maintainer = Maintainer()
    for step in (
        lambda: maintainer.edit(("ships", {"speed_kts": 20}), 0),
        lambda: maintainer.make_a_house_rule(10),
        lambda: maintainer.import_a_listing("Hauk", "Seacat", "AWS-9", 100),
        lambda: maintainer.import_an_old_copy(b"1500"),
        lambda: maintainer.import_a_short_listing(1, 99),
        lambda: maintainer.swap_with_the_other_club(True, [(("ships", {"crew": 7}), 2)], "all"),
        lambda: maintainer.merge("missiles", 0),
        lambda: maintainer.revert(0),
        lambda: maintainer.delete("ships", 0),
    ):
        before = latest()
        step()
        assert latest() == before + 1
        maintainer.documents_equal_a_full_recompile()
    maintainer.restore()
    maintainer.import_an_export(1, overwrite=False, replace=False)
    assert {("ships/no-oslo", "crew", 99), ("ships/no-storm", "crew", 7)} <= figures()
