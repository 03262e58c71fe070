"""The three-way merge of records, which needs no database."""

from collections import Counter

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from annexes.schema.collections import COLLECTIONS
from annexes.writing.three_way import Conflict, as_if_unknown, merge, strip_linked_text


def record(collection, **values):
    return {**COLLECTIONS[collection].blank, "key": "it", "name": "It", **values}


def sensors(text):
    """Return a ship's record with these sensors: `a 2b` is one of the radar a, and two of b."""
    fittings = [{"count": int(word[:-1] or 1), "sensor": f"radars/{word[-1]}"} for word in text.split()]
    return record("ships", sensors=fittings)


def mount(number, gun, count=1, directors=0, shares=()):
    return {
        "id": f"m{number}",
        "line": None,
        "arcs": [[]] * count,
        "barrels": 1,
        "rotary": False,
        "count": count,
        "name": gun,
        "pad": None,
        "weapon": f"guns/{gun}",
        "loads": [],
        "director": {"count": directors, "key": f"of-{gun}"} if directors else None,
        "shared_directors": list(shares),
    }


def ship(*mounts):
    return record("ships", mounts=list(mounts))


def unit(side, platform, **members):
    blank = COLLECTIONS["forces"].fields["units"].shape.with_every_member({})
    return blank | {"count": 1, "side": side, "platform": f"ships/{platform}", **members}


def force(sides, *units):
    listed = [{"name": name, "player": None, "orders": None} for name in sides.split()]
    return record("forces", sides=listed, units=list(units))


def cleanly(base, first, second):
    merged, conflicts = merge(base, first, second)
    assert (conflicts, merge(base, second, first)) == ([], (merged, []))
    return merged


@pytest.mark.parametrize(
    ("first", "second", "merged"),
    [
        ("2a b c", "a 2b c", "2a 2b c"),
        ("a c", "a b 2c", "a 2c"),
        ("a b c e", "a b c d", "a b c d e"),
        ("a b c d", "d a b c", "d a b c"),
        ("a b c d d", "a b c d", "a b c d d"),
        ("b c a", "b c", "b c"),
        ("b c a", "2a b c", "b c 2a"),
        ("c a b", "a b c d", "c a b d"),
        ("d b c", "a b c d", "d b c"),
        ("b a c", "b c a", "b c a"),
        ("", "a b c d", "d"),
    ],
)
def test_lists_merge_by_item(first, second, merged):
    assert cleanly(sensors("a b c"), sensors(first), sensors(second)) == sensors(merged)


@pytest.mark.parametrize(
    ("current", "edited", "path", "kept", "overwritten"),
    [
        ("a 2b c", "a 3b 2c", (1,), "a 2b 2c", "a 3b 2c"),
        ("a c d", "a 2b c", (1,), "a c d", "a 2b c d"),
        ("a x c", "a y c", (1,), "a x c", "a y c"),
        ("a x c", "a 2b c", (1,), "a x c", "a 2b c"),
        ("a b c d", "b c 2d", (3,), "b c d", "b c 2d"),
        ("b a 2c", "a c b", (), "b a 2c", "a 2c b"),
    ],
)
def test_the_winner_takes_only_the_conflict(current, edited, path, kept, overwritten):
    for edit_wins, expected in ((False, kept), (True, overwritten)):
        merged, conflicts = merge(sensors("a b c"), sensors(current), sensors(edited), edit_wins=edit_wins)
        assert (merged, [conflict.path for conflict in conflicts]) == (
            sensors(expected),
            [("sensors", *path)],
        )


def test_of_two_identical_items_each_side_can_remove_its_own():
    assert cleanly(sensors("a b a"), sensors("b a"), sensors("a b")) == sensors("b")


def test_names_only_come_and_go():
    base, first, second = (record("ships", aliases=[*names]) for names in ("abc", "bax", "ayb"))
    assert sorted(cleanly(base, first, second)["aliases"]) == [*"abxy"]


def test_a_row_of_figures_is_one_value():
    rows = [30, 22, 15, 8, 0], [32, 22, 15, 8, 0], [30, 22, 15, 7, 0]
    _, conflicts = merge(*(record("ships", printed_speed_row=row) for row in rows))
    assert conflicts == [Conflict(("printed_speed_row",), *rows[1:])]


def test_a_list_that_was_confirmed_is_not_added_to():
    base = as_if_unknown(sensors("a b"), ["sensors"], COLLECTIONS["ships"].blank)
    merged, [conflict] = merge(base, sensors("a b"), sensors("a c") | {"estimated": ["sensors"]})
    assert (merged, conflict.path) == (sensors("a b"), ("sensors",))


@pytest.mark.parametrize(
    ("estimate", "other", "is_marked"),
    [("a b c", "2a b", True), ("a b c", "a b c d", True), ("a b", "a b c", True), ("a", "b c", False)],
)
def test_a_list_is_an_estimate_while_any_of_an_estimate_is_in_it(estimate, other, is_marked):
    merged = cleanly(sensors("a b"), sensors(estimate) | {"estimated": ["sensors"]}, sensors(other))
    assert merged["estimated"] == ["sensors"] * is_marked


def test_a_citation_goes_with_the_figure_that_it_was_for():
    base = record("ships", crew=1)
    cited = base | {"citations": {"crew": {"source": "book", "page": "7"}}}
    assert cleanly(base, cited, base | {"crew": 2}) == base | {"crew": 2}


def test_an_id_that_both_gave_to_a_new_mount_goes_to_neither():
    old = mount(1, "a")
    merged = cleanly(ship(old), ship(old, mount(2, "b")), ship(old, mount(2, "c")))
    assert merged == ship(old, mount(3, "b"), mount(4, "c"))
    assert merge(ship(old), merged, ship(old, mount(2, "c"))) == (merged, [])


def test_a_mount_conflicts_with_the_removal_of_the_director_that_it_shares():
    first, second = mount(1, "a", directors=1), mount(2, "b", directors=1)
    base, removed = ship(first, second), ship(second, mount(3, "c"))
    shared = ship(first, second, mount(3, "d", shares=["D1"]))
    for edit_wins, guns in ((False, "bc"), (True, "abcd")):
        merged, conflicts = merge(base, removed, shared, edit_wins=edit_wins)
        assert ("".join(mount["name"] for mount in merged["mounts"]), len(conflicts)) == (guns, 1)


def test_a_mount_conflicts_with_a_move_that_puts_its_director_after_it():
    first, second = mount(1, "a", directors=1), mount(2, "b")
    shared = ship(first, mount(2, "b", shares=["D1"]))
    for edit_wins, expected in ((False, ship(second, first)), (True, shared)):
        merged, conflicts = merge(ship(first, second), ship(second, first), shared, edit_wins=edit_wins)
        assert (merged, len(conflicts)) == (expected, 1)


def test_new_units_follow_a_renamed_side_and_a_renamed_ship():
    ship, lynx = unit("Blue", "oslo", name="Oslo"), unit("Blue", "lynx", aboard="Oslo")
    renamed = ship | {"side": "Norway", "name": "Bergen"}
    merged = cleanly(force("Blue", ship), force("Norway", renamed), force("Blue", ship, lynx))
    assert merged == force("Norway", renamed, lynx | {"side": "Norway", "aboard": "Bergen"})


def test_a_new_unit_conflicts_with_the_removal_of_its_side():
    blue, red, new = unit("Blue", "oslo"), unit("Red", "osa"), unit("Red", "kilo")
    base, removed = force("Blue Red", blue, red), force("Blue", blue | {"count": 2})
    added = force("Blue Red", blue, red, new)
    merged, conflicts = merge(base, removed, added)
    assert (merged, [conflict.path for conflict in conflicts]) == (removed, [("sides", 1)])
    assert merge(base, removed, added, edit_wins=True)[0] == force("Blue Red", blue | {"count": 2}, red, new)


def test_a_new_cell_conflicts_with_the_removal_of_its_column():
    base, added = with_rows([("low", 1)]), with_rows([("low", 1), ("high", 2)])
    removed = base | {"columns": base["columns"][:1], "rows": [{"roll": "low"}]}
    merged, [conflict] = merge(base, removed, added)
    assert (merged["rows"], conflict.path) == ([{"roll": "low"}, {"roll": "high"}], ("columns", 1))
    assert merge(base, removed, added, edit_wins=True)[0] == added


def test_one_side_corrects_a_units_class_and_the_other_its_count():
    base, corrected, counted = (
        force("Blue", unit("Blue", platform, count=count))
        for platform, count in (("a", 1), ("b", 1), ("a", 2))
    )
    assert cleanly(base, corrected, counted) == force("Blue", unit("Blue", "b", count=2))


def test_an_id_that_was_given_again_does_not_hide_a_deletion():
    base, edited = ship(mount(1, "a"), mount(2, "b")), ship(mount(1, "b", count=2))
    _, conflicts = merge(base, edited, ship(mount(1, "a")))
    assert [conflict.path for conflict in conflicts] == [("mounts", 1)]


def test_a_position_is_one_value():
    base, east, north = (
        force("Blue", unit("Blue", "oslo", east_nm=x, north_nm=y)) for x, y in ((0, 0), (5, 0), (0, 5))
    )
    merged, conflicts = merge(base, east, north)
    assert (merged, len(conflicts)) == (east, 1)


# An item is drawn as a name and a count, and each kind of list spells that in its own way.
NAMES = "abcdefgh"


@st.composite
def edits(draw, items, names):
    items = list(items)
    for action in draw(st.lists(st.sampled_from(["add", "remove", "move", "count"]), max_size=3)):
        if action == "add":
            items.insert(draw(st.integers(0, len(items))), (draw(names), draw(st.integers(1, 2))))
        elif items:
            item = items.pop(at := draw(st.integers(0, len(items) - 1)))
            if action == "move":
                items.insert(draw(st.integers(0, len(items))), item)
            elif action == "count":
                items.insert(at, (item[0], draw(st.integers(1, 3))))
    return items


@st.composite
def histories(draw, *, unique):
    """Draw a list and two edited versions of it. Unless `unique`, any name may come several times."""
    base = [(name, 1) for name in draw(st.lists(st.sampled_from(NAMES[:5]), max_size=5, unique=unique))]
    sides = [draw(edits(base, st.sampled_from(NAMES[5:] if unique else NAMES))) for _ in range(2)]
    return [base, *(list(dict(side).items()) if unique else side for side in sides)]


def with_mounts(items):
    """Return a ship with a mount for each name and count.

    Mounts a and b have directors. Each c and f shares the latest one before it.
    """
    mounts, directors = [], 0
    for name, count in items:
        shares = [f"D{directors}"] if name in "cf" and directors else []
        mounts.append(mount(len(mounts) + 1, name, count, count * (name in "ab"), shares))
        directors += count * (name in "ab")
    return ship(*mounts)


def with_rows(items):
    columns = [{"name": name, "label": None, "kind": None, "unit": None} for name in ("roll", "hits")]
    return record("tables", columns=columns, rows=[{"hits": count, "roll": name} for name, count in items])


SPELLINGS = {
    "mounts": with_mounts,
    "sensors": lambda items: sensors(" ".join(f"{count}{name}" for name, count in items)),
    "units": lambda items: force("Blue", *(unit("Blue", name, count=count) for name, count in items)),
    "hulls": lambda items: record(
        "ships", hulls=[{"name": name, "number": f"{name}{n}"} for name, n in items]
    ),
    "loadouts": lambda items: record(
        "aircraft",
        loadouts=[
            {"name": name, "weapons": [{"count": n, "weapon": f"missiles/{name}"}]} for name, n in items
        ],
    ),
    "aliases": lambda items: record("ships", aliases=list(dict.fromkeys(f"{name}{n}" for name, n in items))),
    "rows": with_rows,
}


@pytest.mark.parametrize("name", [*SPELLINGS, "remarks"])
@given(history=histories(unique=False))
def test_the_laws_of_a_merge(name, history):
    spell = SPELLINGS.get(name) or (lambda items: record("ships", remarks="\n".join(map(str, items)) or None))
    base, first, second = map(spell, history)
    for versions in ((first, base), (base, first), (first, first)):
        assert merge(base, *versions) == (first, [])
    merged, conflicts = merge(base, first, second)
    swapped, swapped_conflicts = merge(base, second, first, edit_wins=True)
    assert len(conflicts) == len(swapped_conflicts)
    assert merged == swapped
    assert conflicts or merge(base, second, first) == (merged, [])


def unplaced(mount):
    return mount | {"id": None, "shared_directors": len(mount["shared_directors"])}


def may_edit_two_cells_of_a_row(history):
    """Return True if one side may have renamed a row while the other changed its count.

    The two edits then merge into one new row.
    """
    base, *sides = map(dict, history)
    return any(
        first.keys() - base.keys() and any(second.get(name, 1) != 1 for name in base.keys() - first.keys())
        for first, second in (sides, sides[::-1])
    )


@pytest.mark.parametrize("name", SPELLINGS)
@given(history=histories(unique=True), edit_wins=st.booleans())
def test_no_edit_is_lost_without_a_conflict(name, history, edit_wins):
    assume(name not in ("units", "rows") or not may_edit_two_cells_of_a_row(history))
    versions = [SPELLINGS[name](items) for items in history]
    merged, conflicts = merge(*versions, edit_wins=edit_wins)

    def contents(record):
        items = strip_linked_text(record[name])
        return [repr(unplaced(item) if name == "mounts" else item) for item in items]

    base, first, second, result = map(contents, [*versions, merged])
    added, removed = {*first, *second} - {*base}, {*base} - ({*first} & {*second})
    if not conflicts:
        assert Counter(result) == Counter(added | ({*base} - removed))
        for side in (first, second):
            kept = [item for item in side if item in result and item in base]
            moved = [(a, b) for at, a in enumerate(kept) for b in kept[at:] if base.index(a) > base.index(b)]
            assert all(result.index(a) < result.index(b) for a, b in moved)
    else:
        winner = second if edit_wins else first
        assert {*winner} - {*base} <= {*result}


def shared_directors(ship):
    """Return a set of (gun, (owner, index)): each gun that shares a director, and whose director it is."""
    listed, found = [], set()
    for mount in ship["mounts"]:
        found |= {(mount["name"], listed[int(name[1:]) - 1]) for name in mount["shared_directors"]}
        listed += [
            (mount["name"], at) for at in range(mount["director"]["count"] if mount["director"] else 0)
        ]
    return found


@given(history=histories(unique=True), edit_wins=st.booleans())
def test_merged_mounts_have_their_own_ids_and_share_the_directors_that_they_did(history, edit_wins):
    versions = list(map(with_mounts, history))
    merged, _ = merge(*versions, edit_wins=edit_wins)
    assert len({mount["id"] for mount in merged["mounts"]}) == len(merged["mounts"])
    assert shared_directors(merged) <= shared_directors(versions[1]) | shared_directors(versions[2])
