from hypothesis import given
from hypothesis import strategies as st

import rules
from tests.rules.records import SEASPRITE, derived, result

TONS = st.integers(1, 1_000_000) | st.sampled_from([499, 500, 4999, 5000, 11_999, 12_000])
HEIGHTS = st.sampled_from(rules.CALCULATORS["horizon"].arguments[1].choices)


@given(
    TONS,
    st.integers(0, 3) | st.integers(0, 9000),
    st.sampled_from(["harpoon-3", "admiralty-2012"]),
    st.integers(-99, 100),
)
def test_more_tonnage_never_gives_fewer_points(tons, more, scheme, pct):
    lighter, heavier = (
        result("damage-points", displacement_tons=displacement, scheme=scheme, modifier_pct=pct)[
            "damage_points"
        ]
        for displacement in (tons, min(1_000_000, tons + more))
    )
    assert 1 <= lighter <= heavier


@given(
    st.integers(1, 3000),
    st.integers(0, 2000).map(lambda tenths: tenths / 10),
    st.integers(0, 3000),
    st.integers(0, 300),
)
def test_speed_never_rises_with_damage(points, speed, taken, more):
    before, after = (
        result("breakdown", damage_points=points, speed_kts=speed, damage_taken=damage)
        for damage in (taken, taken + more)
    )
    assert speed >= before["max_speed_kts"] >= after["max_speed_kts"] >= 0
    assert before["damage"] == sorted(before["damage"])
    assert before["sunk"] == (taken >= points)


@given(st.sampled_from(["radar", "visual", "esm"]), HEIGHTS, HEIGHTS)
def test_line_of_sight_is_the_same_both_ways(medium, height, other):
    assert result("horizon", medium=medium, observer=height, target=other) == result(
        "horizon", medium=medium, observer=other, target=height
    )


@given(st.integers(0, 5000).map(lambda tenths: tenths / 10))
def test_a_smaller_target_is_never_seen_further_off(large):
    found = result("radar-ranges", large_nm=large)
    assert large >= found["small_nm"] >= found["very_small_nm"] >= 0


@given(st.integers(1, 1000))
def test_sonobuoys_add_up_to_the_load_and_stay_near_their_shares(count):
    mix = derived("aircraft", SEASPRITE | {"sonobuoys": count})["sonobuoy_mix"]
    assert sum(mix.values()) == count
    assert all(abs(mix[buoy] - count * share) < 1 for buoy, share in {"LOFAR": 0.5, "DICASS": 0.1}.items())


NAMES = (
    st.text('MkwDFax× 1279/,.-&()="ö', min_size=1, max_size=14)
    .map(lambda text: " ".join(text.split()))
    .filter(bool)
)
ARCS = st.lists(st.sampled_from(list(rules.default_tables().arcs)), min_size=1, max_size=3, unique=True).map(
    tuple
)


@st.composite
def weapon_lines(draw):
    count, pad = (
        draw(st.integers(1, 6)),
        draw(st.sampled_from([None, None, None, "aft", "midships", "forward"])),
    )
    arcs = () if pad else draw(st.just(((),) * count) | st.tuples(*[ARCS] * count))
    rotary = not pad and draw(st.booleans())
    counted = st.builds(rules.Counted, st.integers(1, 100), NAMES)
    return rules.WeaponLine(
        arcs=arcs,
        barrels=None if rotary else draw(st.none() | st.integers(1, 61)),
        rotary=rotary,
        count=count,
        name=draw(st.just("") | NAMES),
        pad=pad,
        loads=tuple(draw(st.lists(counted, max_size=3))),
        director=draw(st.none() | counted),
        shared_directors=tuple(draw(st.lists(st.sampled_from(["D1", "D2", "D10"]), unique=True))),
        rate_of_fire=draw(st.none() | st.integers(1, 200)),
        annexes=tuple(draw(st.lists(st.sampled_from("BCDEF"), unique=True, max_size=2))),
    )


@given(weapon_lines())
def test_a_weapon_line_survives_writing_and_reading(line):
    assert rules.parse_weapon_line(rules.write_weapon_line(line)) == line


@given(st.text('FAPS/&()12R w,="Dk\t', max_size=25))
def test_any_text_is_read_or_refused_at_a_character(text):
    try:
        line = rules.parse_weapon_line(text)
    except rules.WeaponLineError as error:
        position = error.position
    else:
        position = 0
        assert rules.parse_weapon_line(rules.write_weapon_line(line)) == line
    assert 0 <= position <= len(text)
