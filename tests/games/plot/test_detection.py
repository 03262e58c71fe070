"""What each sensor finds on the plot, at what range and chance, and what it tells (5)."""

import pytest

from tests.games.plot.sea import blue, helicopter, plane, red, sea_of, ship, submarine

NOT_FOUND = {"A1 to find": 100}
PASSIVE, ACTIVE = "A1 to find B1 with passive", "A1 to find B1 with active"


def shown(sea, *members, true_id="B1"):
    contact = sea.contact(true_id)
    return contact and tuple(contact[member] for member in members)


def sensors_on(sea, true_id="B1"):
    """Return the sensors that held a contact in the last turn."""
    contact = sea.contact(true_id)
    return [seen["sensor"] for seen in contact["sightings"]] if contact and not contact["age_turns"] else []


@pytest.mark.parametrize(
    ("radar", "target", "altitude", "reach_nm", "chance"),
    [
        ("search", ship(points=139), None, 20, 80),  # Its range for a Small contact
        ("search", ship(points=140), None, 24, 80),  # The horizon: 1.22 × 2 × √95 ft
        ("search", helicopter(), "low", 20, 80),
        ("lookup", helicopter(), "medium", 100, 70),
        ("lookup", helicopter(), "low", 5, 70),  # 5% of 100
    ],
)
def test_radar_reaches_by_size_altitude_and_horizon(radar, target, altitude, reach_nm, chance):
    inside, outside = (red(target, 0, reach_nm + more, 0, 0, altitude=altitude) for more in (0, 0.1))
    sea = sea_of(blue(ship(radar)), inside, outside).run()
    assert (sea.chances("find B1"), sea.chances("find B2")) == ([chance], [])


def test_radar_is_rolled_until_it_is_made_and_then_held_while_it_is_on():
    sea = sea_of(blue(ship("search")), red(ship(), 18, 0, 90, 12))
    assert sea.run(dice={"search": [81]}).contact("B1") is None
    sea.run(dice={"search": [80]}).run(2, NOT_FOUND)
    assert (sea.rolled, sensors_on(sea)) == ([], ["search"])
    members = "kind", "east_nm", "north_nm", "course_deg", "speed_kts", "name"
    assert shown(sea, *members) == ("ship", 18.4, 0, 90, 12, None)
    sea.order("A1", radar=False)
    assert sensors_on(sea.run()) == []
    sea.order("A1", radar=True)
    assert sea.run().chances("search") == [80]


def test_a_radar_that_is_lost_finds_nothing():
    sea = sea_of(blue(ship("search")), red(ship(), 18, 0)).run()
    sea.set("A1", S1="lost")
    assert shown(sea.run(), "age_turns") == (1,)


@pytest.mark.parametrize(
    ("course_deg", "found"), [(60, ("plane", "high")), (300, ("plane", "high")), (62, None)]
)
def test_an_aircrafts_radar_keeps_to_its_arc(course_deg, found):
    # They fly side by side, so the bearing stays 000. Night keeps the contrail out of sight.
    flights = blue(plane("nose"), 0, 0, course_deg), red(plane(), 0, 30, course_deg, altitude="high")
    assert shown(sea_of(*flights, night=True).run(), "kind", "altitude") == found


def test_esm_gives_a_bearing_and_the_strongest_radar_beyond_the_horizon():
    # 110% of the horizon of 24 nm is 26.
    sea = sea_of(blue(ship(esm=True)), red(ship("search", "lookup"), 26, 0), red(ship("search"), 27, 0))
    assert sea.run(2).chances("A1 to find") == [80]
    assert shown(sea, "bearing_deg", "range_nm", "east_nm", "emitter") == (90, None, None, "lookup")
    sea.order("B1", radar=False)
    assert sensors_on(sea.run()) == []


@pytest.mark.parametrize(("missile", "chances"), [("ssm", [80]), ("heat", [])])
def test_esm_hears_an_active_seeker_at_five_miles(missile, chances):
    sea = sea_of(blue(ship(esm=True)), red(ship(f"(4)1 Box w/4 {missile}"), 0, 12.5)).run()
    sea.fire("B1", missile, "A1")
    assert sea.run().chances("find B1-1") == []  # At 8.5 nm
    assert sea.run().chances("find B1-1") == chances  # At 4.5 nm


@pytest.mark.parametrize(
    ("weather", "target", "seen_nm", "unseen_nm"),
    [
        ({}, ship(), 16, 16.1),  # 1.15 × 2 × √46 ft
        ({"visibility_pct": 50}, ship(), 8, 8.1),
        ({"start_time": "2300"}, ship(), 5, 5.5),
        ({"start_time": "2300", "night": False}, ship(), 16, 16.1),
        ({}, helicopter(), 3, 3.1),
        ({}, helicopter(size="large"), 6, 6.1),
    ],
)
def test_the_eye_gives_a_position_and_a_class_with_no_roll(weather, target, seen_nm, unseen_nm):
    sea = sea_of(
        blue(ship()), red(target, seen_nm, 0, 0, 0), red(target, unseen_nm, 0, 0, 0), **weather
    ).run()
    assert (shown(sea, "east_nm", "name", "stance"), sea.rolled) == ((seen_nm, target["name"], "hostile"), [])
    assert sea.contact("B2") is None


def test_night_falls_with_the_clock():
    sea = sea_of(blue(ship()), red(ship(), 10, 0), start_time="1759")
    assert [shown(sea.run(), "age_turns") for _ in range(3)] == [(0,), (0,), (1,)]


def test_infrared_gives_a_bearing_and_a_ships_class_in_the_dark():
    sea = sea_of(blue(ship("scanner")), red(ship(), 12, 0), night=True).run()
    assert shown(sea, "bearing_deg", "range_nm", "name") == (90, None, "Frigate")


@pytest.mark.parametrize(
    ("depth", "speed_kts", "weather", "chances"),
    [
        ("periscope", 5, {"sea_state": 4}, [6]),  # The example of 5.4.4: 30 − 2² − 4 × 5
        ("periscope", 5, {"sea_state": 4, "night": True}, [2]),
        ("periscope", 6, {}, []),
        ("shallow", 5, {}, []),
    ],
)
def test_lookouts_roll_for_a_mast_and_learn_no_class(depth, speed_kts, weather, chances):
    sea = sea_of(blue(ship()), red(submarine(), 0, 2, 180, speed_kts, depth=depth), **weather).run()
    assert sea.chances("A1 to find") == chances
    assert shown(sea, "kind", "name") == (("submarine", None) if chances else None)


@pytest.mark.parametrize(("sea_state", "chances"), [(4, [80]), (5, [])])
def test_radar_finds_a_mast_only_up_to_sea_state_four(sea_state, chances):
    sea = sea_of(blue(ship("search")), red(submarine(), 0, 7, depth="periscope"), sea_state=sea_state)
    assert sea.run().chances("with search") == chances


@pytest.mark.parametrize(
    ("depth", "speed_kts", "found"),
    [("periscope", 5, ("Frigate",)), ("periscope", 6, None), ("shallow", 5, None)],
)
def test_a_periscope_needs_its_depth_and_five_knots(depth, speed_kts, found):
    sea = sea_of(blue(submarine(), speed_kts=speed_kts, depth=depth), red(ship(), 7, 0), night=True)
    assert shown(sea.run(), "name") == found


@pytest.mark.parametrize(
    ("sonar", "depth", "mode", "reach_nm"),
    [
        ("hull", "shallow", "active", 8),
        ("hull", "intermediate", "active", 4),
        ("hull", "shallow", "passive", 6),
        ("hull", "deep", "passive", 3),
        ("array", "shallow", "passive", 3),
        ("array", "intermediate", "passive", 6),
    ],
)
def test_the_layer_halves_a_sonars_range(sonar, depth, mode, reach_nm):
    inside, outside = (red(submarine(), 0, reach_nm + more, 90, depth=depth) for more in (-0.1, 0.1))
    sea = sea_of(blue(ship(sonar)), inside, outside)
    sea.order("A1", active_sonar=True)
    sea.run()
    assert [len(sea.chances(f"find {boat} with {mode}")) for boat in ("B1", "B2")] == [1, 0]


def test_active_sonar_starts_off_is_rolled_in_every_turn_and_gives_no_depth():
    sea = sea_of(blue(ship("hull")), red(submarine(), 0, 3.5, 0, 12, depth="deep"))
    assert sea.run().rolled == []
    sea.order("A1", active_sonar=True)
    assert sea.run(2).chances(ACTIVE) == [80, 80]
    members = "kind", "north_nm", "course_deg", "speed_kts", "altitude", "name"
    assert shown(sea, *members) == ("submarine", 3.8, 0, 12, None, None)


@pytest.mark.parametrize(
    ("own_kts", "target_kts", "active", "passive"),
    [(10, 5, 80, 60 - 10), (11, 6, 80 - 5, 60 - 15), (21, 16, 80 - 20, 60 - 35 + 20)],
)
def test_both_speeds_change_a_sonars_chance(own_kts, target_kts, active, passive):
    sea = sea_of(blue(ship("hull"), speed_kts=own_kts), red(submarine(), 0, 4, 0, target_kts))
    sea.order("A1", active_sonar=True)
    assert (sea.run().chances(ACTIVE), sea.chances(PASSIVE)) == ([active], [passive])


@pytest.mark.parametrize(
    ("sonar", "bearing_deg", "is_heard"),
    [
        ("hull", 149, True),
        ("hull", 151, False),
        ("hull", 209, False),
        ("hull", 211, True),
        ("fish", 180, True),
    ],
)
def test_only_a_hull_sonar_is_blind_astern(sonar, bearing_deg, is_heard):
    sea = sea_of(blue(ship(sonar), course_deg=360 - bearing_deg), red(submarine(), 0, 2))
    assert bool(sea.run().contact("B1")) is is_heard


@pytest.mark.parametrize(
    ("range_nm", "water", "chances"),
    [
        (27.4, "deep", []),
        (27.6, "deep", [60]),
        (32.4, "deep", [60]),
        (32.6, "deep", []),
        (60, "deep", [30]),  # The second of two zones
        (90, "deep", []),
        (30, "shallow", []),
    ],
)
def test_a_convergence_zone_is_a_ring_that_ignores_the_layer(range_nm, water, chances):
    sea = sea_of(blue(ship("bow")), red(submarine(), 0, range_nm, 90, 10, depth="deep"))
    sea.set(water=water)
    assert sea.run().chances(PASSIVE) == chances


def test_a_ship_that_pings_is_heard_at_twice_the_range():
    sea = sea_of(blue(submarine("hull")), red(ship("hull"), 11.9, 0), red(ship("hull"), 12.1, 0))
    assert sea.run().contact("B1") is None
    sea.order("B1", active_sonar=True, group=["B2"])
    assert (shown(sea.run(), "kind", "bearing_deg", "range_nm"), sea.contact("B2")) == (
        ("ship", 90, None),
        None,
    )


@pytest.mark.parametrize(("speed_kts", "chances"), [(25, [60 - 35]), (26, [])])
def test_a_towed_sonar_is_deaf_above_25_knots(speed_kts, chances):
    sea = sea_of(blue(ship("array"), speed_kts=speed_kts), red(submarine(), 2, 0, 0, 10))
    assert sea.run().chances(PASSIVE) == chances


@pytest.mark.parametrize(("sonar", "deaf_turns"), [("array", 10), ("fish", 0)])
def test_only_an_array_is_deaf_for_five_minutes_after_a_turn(sonar, deaf_turns):
    sea = sea_of(blue(ship(sonar), speed_kts=10), red(submarine(), 2, 0, 0, 10))
    sea.order("A1", course_deg=1)
    assert [bool(sea.run().contact("B1")) for _ in range(deaf_turns + 1)] == [False] * deaf_turns + [True]


@pytest.mark.parametrize(
    ("platform", "altitude", "speed_kts", "is_heard"),
    [
        (helicopter("dipper"), "very-low", 0, True),
        (helicopter("dipper"), "very-low", 10, False),
        (helicopter("dipper"), "low", 0, False),
        (ship("dipper"), None, 0, True),
        (ship("dipper"), None, 1, False),
    ],
)
def test_a_dipping_sonar_works_only_at_rest_and_then_at_any_depth(platform, altitude, speed_kts, is_heard):
    listener = blue(platform, speed_kts=speed_kts, altitude=altitude)
    assert bool(sea_of(listener, red(submarine(), 0, -5, depth="deep")).run().contact("B1")) is is_heard


def buoys_dropped(kind, *easts_nm, **boat):
    """Drop a buoy from a hovering helicopter at each place, with a submarine 4 nm north of the origin."""
    droppers = [blue(helicopter(sonobuoys=10), east, 0, 0, 0, altitude="very-low") for east in easts_nm]
    sea = sea_of(*droppers, red(submarine(), 0, 4, **boat))
    for number in range(1, len(droppers) + 1):
        sea.act("fire", f"A{number}", weapon=f"sonars/{kind}")
    return sea.run()


@pytest.mark.parametrize(
    ("kind", "easts_nm", "north_nm"),
    [
        ("difar", [0], None),
        ("dicass", [0], 4.042),
        ("difar", [0, 0.6], None),  # They cross at 8°.
        ("difar", [0, 0.75], 4.042),  # At 11°
    ],
)
def test_a_position_needs_an_active_buoy_or_two_bearings_that_cross(kind, easts_nm, north_nm):
    assert shown(buoys_dropped(kind, *easts_nm), "north_nm") == (north_nm,)


@pytest.mark.parametrize(
    ("kind", "depth", "speed_kts", "is_found"),
    [
        ("difar", "deep", 5, False),
        ("difar", "deep", 6, True),
        ("difar", "intermediate", 5, True),
        ("dicass", "deep", 5, True),
    ],
)
def test_a_slow_deep_submarine_hides_from_passive_buoys(kind, depth, speed_kts, is_found):
    assert bool(buoys_dropped(kind, 0, depth=depth, speed_kts=speed_kts).contact("B1")) is is_found


def test_a_buoy_listens_in_every_turn_of_its_endurance():
    sea = buoys_dropped("difar", 0)
    assert [len(sea.run().chances("A1-1 to find")) for _ in range(4)] == [1, 1, 1, 0]  # Two minutes in all


def test_a_line_of_buoys_keeps_its_spacing():
    sea = sea_of(blue(helicopter(sonobuoys=15)))
    sea.act("fire", "A1", weapon="sonars/difar", rounds=3, spacing_nm=1.5)
    sea.run(3)
    # The helicopter flies 0.5 nm in a phase. Its third buoy is still to go.
    assert [buoy.place[1] / 24_000 for buoy in sea.state.plot.pictures["Blue"].buoys] == [0.5, 2]


def test_a_line_of_buoys_is_not_stretched_by_the_aircrafts_moves():
    sea = sea_of(blue(helicopter(sonobuoys=15)))
    sea.act("fire", "A1", weapon="sonars/difar", rounds=3, spacing_nm=0.75)
    sea.run(3)
    places = [buoy.place[1] / 24_000 for buoy in sea.state.plot.pictures["Blue"].buoys]
    assert places == [0.5, 1.25, 2]


@pytest.mark.parametrize(
    ("altitude", "depth", "abeam_nm", "is_found"),
    [
        ("low", "shallow", 0.9, True),
        ("low", "shallow", 1.1, False),
        ("low", "intermediate", 0.4, True),
        ("low", "intermediate", 0.6, False),
        ("low", "deep", 0, False),
        ("medium", "shallow", 0, False),
    ],
)
@pytest.mark.parametrize("ahead_nm", [1, 3], ids=["first move", "second move"])
def test_mad_sweeps_the_whole_track_with_no_roll(altitude, depth, abeam_nm, is_found, ahead_nm):
    sea = sea_of(blue(plane(mad=True), altitude=altitude), red(submarine(), abeam_nm, ahead_nm, depth=depth))
    assert (shown(sea.run(2), "east_nm"), sea.rolled) == ((abeam_nm,) if is_found else None, [])


@pytest.mark.parametrize(
    ("roll", "name", "sound"),
    [
        (15, "Eel", "SS, Diesel-electric, SU"),
        (35, None, "SS, Diesel-electric, SU"),
        (55, None, "Diesel-electric"),
        (56, None, None),
    ],
)
def test_the_third_passive_detection_tells_what_the_example_of_5_3_5_does(roll, name, sound):
    sea = sea_of(blue(ship("hull")), red(submarine(type="SS", nation="su"), 0, 4)).run(2)
    assert shown(sea.run(dice={"hears of": [roll]}), "name", "sound", "range_nm") == (name, sound, None)


def test_pinging_and_a_radar_each_make_a_ship_easier_to_name():
    sea = sea_of(blue(ship("hull", esm=True)), red(ship("hull", "search"), 0, 10), night=True)
    sea.order("B1", active_sonar=True)
    assert sea.run().chances("Blue hears of") == [5 + 20 + 20]


def listening(*others):
    sea = sea_of(blue(ship("hull")), *others, red(submarine(), 0, 4, 90, 10)).run()
    sea.act("solve", "A1", target="B1")
    return sea


def test_a_passive_solution_is_rolled_from_the_sixth_turn_and_then_gives_a_position():
    sea = listening()
    assert sea.run(4).chances("solution") == []
    assert (sea.run(dice={"solution": [61]}).chances("solution"), shown(sea, "north_nm")) == ([60], (None,))
    assert shown(sea.run(dice={"solution": [60]}), "north_nm") == (4,)
    sea.run(dice=NOT_FOUND).run()
    assert (sea.chances("solution"), shown(sea, "north_nm")) == ([], (4,))
    assert shown(sea.run(6, NOT_FOUND).run(), "north_nm") == (None,)


def test_a_missed_turn_starts_a_solution_again():
    sea = listening().run(3).run(dice=NOT_FOUND)
    assert (sea.run(5).chances("solution"), sea.run().chances("solution")) == ([], [60])


def test_a_solution_gains_from_a_second_listener_and_time_and_loses_from_a_maneuver():
    sea = listening(blue(ship("hull"), 2, 0))
    assert sea.run(11).chances("solution") == [60 + 20] * 6 + [60 + 20 + 10]
    sea.order("B1", course_deg=100)
    assert sea.run().chances("solution") == [60 + 20 + 10 - 20]


def test_a_ship_works_on_her_last_two_solutions():
    sea = sea_of(blue(ship("hull")), *(red(submarine(), east, 4, 0, 5) for east in (-1, 0, 1))).run()
    for boat in ("B1", "B2", "B3"):
        sea.act("solve", "A1", target=boat)
    sea.run(5)
    assert [sea.chances(f"solution on {boat}") for boat in ("B1", "B2", "B3")] == [[], [60], [60]]


def test_a_contact_is_lost_after_six_turns_where_it_was_and_keeps_its_track():
    sea = sea_of(blue(ship("search")), red(ship(), 18, 0, 0, 12)).run()
    sea.order("A1", radar=False)
    assert shown(sea.run(5), "lost", "age_turns") == (False, 5)
    assert shown(sea.run(), "lost", "track", "east_nm", "north_nm") == (True, 1, 18, 0.1)
    sea.order("A1", radar=True)
    assert shown(sea.run(), "lost", "track", "north_nm") == (False, 1, 0.8)


def test_only_passive_sonar_hears_a_torpedo():
    sea = sea_of(blue(ship("hull")), red(ship("(1)1 Tube w/1 homer"), 0, 4)).run()
    sea.order("A1", active_sonar=True)
    sea.fire("B1", "homer", "A1")
    sea.run()
    assert (sea.chances("B1-1 with passive"), sea.chances("B1-1 with active")) == ([60 + 20], [])
    assert shown(sea, "kind", "range_nm", true_id="B1-1") == ("torpedo", None)


@pytest.mark.parametrize(("depth", "rounds"), [("periscope", 1), ("shallow", 0)])
def test_below_periscope_depth_a_submarine_fires_on_no_contact_of_her_teams(depth, rounds):
    boat = blue(submarine("(1)1 Tube w/1 ssm"), depth=depth)
    sea = sea_of(boat, blue(ship("sure"), 10, 0), red(ship(), 30, 0)).run()
    assert sea.shot("A1", "ssm", "B1")["can_fire"] == rounds


@pytest.mark.parametrize(("depth", "rounds"), [("periscope", 1), ("shallow", 0)])
def test_below_periscope_depth_only_she_fires_on_her_contact(depth, rounds):
    boat = blue(submarine("hull", "(1)1 Tube w/1 homer"), depth=depth)
    sea = sea_of(boat, blue(ship("(1)1 Tube w/1 homer"), 1, 0), red(submarine(), 0, 4))
    sea.order("A1", active_sonar=True)
    sea.run()
    assert [sea.shot(unit, "homer", "B1")["can_fire"] for unit in ("A1", "A2")] == [1, rounds]


def test_a_submarines_starting_speed_is_no_maneuver():
    sea = sea_of(blue(ship("hull")), red(submarine(), 0, 4)).run()
    sea.act("solve", "A1", target="B1")
    assert sea.run(5).chances("solution") == [60]
