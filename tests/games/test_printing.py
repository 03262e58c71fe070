"""A seat's forms as they stand."""

from types import SimpleNamespace

from pdf.layout.cells import Ticks
from tests.annexes.maintaining import add
from tests.games.table import HARPOON, LIBYA, US, table_of
from tests.pdf import reading


def printed(table, by=US):
    response = table.seats[by].get(f"{table.address}pack.pdf")
    assert response["Content-Type"] == "application/pdf", response.content
    return SimpleNamespace(content=response.content)


def crosses(table, monkeypatch):
    """Return how many boxes are crossed off in the side's forms."""
    laid_out, lines = {}, Ticks.lines

    def counting(ticks, width):
        laid_out[id(ticks)] = ticks
        return lines(ticks, width)

    monkeypatch.setattr(Ticks, "lines", counting)
    printed(table)
    return sum(min(ticks.crossed, ticks.count) for ticks in laid_out.values())


def test_the_forms_have_the_damage_the_losses_and_the_log(table):
    table.act("fire", "A1", weapon=HARPOON, rounds=3, target="<b>Osa</b> & co")
    table.act("mode", "A1", director="D1", mode="air")
    table.act("hit", "A1", points=46, rolls=[3, 1, 7, 5, 1, 2])
    table.set("A1", ESM="lost")
    table.set("A2", status="airborne")
    table.act("hit", "A3")
    pdf = printed(table)
    text = reading.text(pdf)
    for expected in [
        "Points lost 46 Points left 98 Top speed now 25 kts",
        "Critical hits: Weapon mount: D2 Mk91; Fire 2: minor.",
        "CANNOT FIRE: director D2 out of action",
        "5 (1 + 4)",
        "ESM No",
        "A3 LOST",
        "In the air, launched 0910.0",
        "Fires 3 × Harpoon from W4.1 at <b>Osa</b> & co",
    ]:
        assert reading.squeezed(expected) in reading.squeezed(text)
    assert reading.faults(pdf) == []


def test_each_loss_and_each_store_that_is_used_crosses_a_box(table, monkeypatch):
    # Both helicopters start armed.
    assert crosses(table, monkeypatch) == 2
    # 1 point, the hit's own box and the mount's.
    table.critical("A1", 1, 7, 1)
    assert crosses(table, monkeypatch) == 5
    # It is no longer aboard and armed, and drops three buoys.
    table.set("A2", status="airborne")
    table.act("fire", "A2", weapon="LOFAR", rounds=3)
    assert crosses(table, monkeypatch) == 7


def test_a_side_prints_its_own_forms_and_the_referee_all(table):
    titles = {by: [title for _, title, _ in reading.bookmarks(printed(table, by))] for by in (LIBYA, None)}
    assert titles[LIBYA] == ["B1 (Osa II)", "B2 (Osa II)", "Log of Libya"]
    assert titles[None][-3:] == titles[LIBYA]
    assert len(titles[None]) == 7


def test_a_long_entry_runs_on_to_another_page(table):
    table.act("hit", "A1", points=99, airburst=True, count=12)
    assert reading.faults(printed(table)) == []


def test_a_gun_pod_has_four_shots_on_the_card_and_in_play(fleet):
    add("air-ordnance", "Pod", kind="gun-pod", gun_rating=2)
    add("aircraft", "Jet", nation="us", kind="jet", loadouts=[{"weapons": [{"count": 2, "weapon": "Pod"}]}])
    table = table_of("Blue: Jet")
    assert table.unit("A1")["rounds"]["air-ordnance/pod"] == 8
    assert "2 × Pod, 8 shots" in reading.text(printed(table, "Blue"))
