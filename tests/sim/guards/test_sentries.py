"""Sentries and marksmen look up, see the teleport's trail, glance back, and always warn before they shoot."""

from itertools import pairwise
from pathlib import Path

import pytest
from helpers.support import BRIGHT, DARK, DIM, Played, corridor, play, runtime_of, shaft

from bamf.geometry import TILE
from bamf.level import parse_level
from bamf.replay.format import aim_at
from bamf.sim.guards.ai import start_investigating
from bamf.sim.player.interaction import available_interaction
from bamf.sim.preview.aim import Aim
from bamf.sim.preview.teleport import preview
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Command
from bamf.sim.step import first_state, step

CASES = Path(__file__).parents[2] / "cases"
WARY = pytest.mark.parametrize("kind", ["sentry", "marksman"])
# The floor is at y = 21, and the top of the guard's head at (12.5, 19.25).
HALL = corridor("@...........S............", height=20)
BUILT_FALL = "0 teleport 0.5 0.9"


def ticks_of(trace, kind):
    return [event["tick"] for event in trace.events(kind)]


@WARY
@pytest.mark.parametrize(
    ("x", "y", "is_heard"),
    [(12.5, 6.3, True), (12.5, 6.2, False), (7.5, 15, True), (7.4, 15, False), (8.5, 20.1, False)],
)
def test_an_arrival_is_heard_13_tiles_overhead_and_5_to_the_side(kind, x, y, is_heard):
    trace = play(HALL, f"0 teleport {x} {y}; 26 end", f"S = {kind}")
    assert (bool(trace.events("thief_heard")), trace.guard("state")[-1] == "suspicious") == (is_heard, is_heard)


def test_an_arrival_above_a_ceiling_is_not_heard():
    rows = ".........\n@........\n#########\n" + corridor("....S....")
    assert not play(rows, "0 teleport 4.5 1.125; 30 end", "S = sentry").events("thief_heard")


@pytest.mark.parametrize(("kind", "turns"), [("guard", False), ("sentry", True), ("marksman", True)])
def test_a_soft_landing_beside_him_is_heard(kind, turns):
    rows = "..@.......\n" + corridor("....S.....")
    assert ("suspicious" in play(rows, "70 end", f"S = {kind}").alert_states()) == turns


@pytest.mark.parametrize(("kind", "sees"), [("guard", False), ("sentry", True)])
def test_a_sentry_looks_up_at_what_he_heard(kind, sees):
    rows = shaft(2, "......-...\n" + corridor("@...S.....", height=5))
    assert bool(play(rows, "0 teleport 6.5 1.125; 150 end", f"S = {kind}", DIM).events("seen")) == sees


@WARY
@pytest.mark.parametrize(
    ("actions", "outcome"),
    [
        ("0 teleport 12.5 12", "ducked"),
        ("0 teleport 12.5 6.2", "ducked"),
        (f"{BUILT_FALL}; 29 teleport 12.5 15.5", "ducked"),
        (f"{BUILT_FALL}; 30 teleport 12.5 15.5", "downs"),
        (f"{BUILT_FALL}; 30 teleport 12.5 18.3", "downs"),
        ("0 teleport 2.5 1; 30 teleport 12.5 15.5", "ducked"),
    ],
    ids=["one click", "from out of earshot", "just too slow", "built elsewhere", "aimed low", "built within earshot"],
)
def test_only_a_fall_built_out_of_earshot_downs_him_and_the_preview_knows(kind, actions, outcome):
    runtime = runtime_of(HALL, f"S = {kind}")
    trace = Played(runtime, f"{actions}; 70 end")
    assert [event["type"] for event in trace.events("ducked", "knocked_out")] == [
        {"ducked": "ducked", "downs": "knocked_out"}[outcome]
    ]
    tick, _, x, y = actions.split(";")[-1].split()
    before = [first_state(runtime), *trace.states][int(tick)]
    assert preview(runtime, before, Aim(aim_at(float(x), float(y)))).drop == (outcome, 0)


def test_the_preview_tells_of_a_helmet_and_of_a_drop_that_misses():
    trace = play(HALL, f"{BUILT_FALL}; 30 end", "S = sentry helmet=yes")
    previews = [preview(trace.runtime, trace.last, Aim(aim_at(x, 15.5))) for x in (12.5, 10.5, 3.5)]
    assert [(each.drop, each.heard_by) for each in previews] == [(("helmet", 0), (0,)), (None, (0,)), (None, ())]


@WARY
def test_a_fall_from_a_ledge_downs_him_although_the_thief_teleported_onto_it(kind):
    rows = shaft(3, "...-......\n" + corridor("@..S......", height=9))
    runtime = runtime_of(rows, f"S = {kind}")
    trace = Played(runtime, "0 teleport 3.5 1.5; 420 +down; 422 +jump; 500 end")
    assert [event["from_above"] for event in trace.events("knocked_out")] == [True]


@pytest.mark.parametrize(("kind", "is_downed"), [("guard", True), ("sentry", False), ("marksman", False)])
def test_a_searching_sentry_cannot_be_taken_from_behind(kind, is_downed):
    runtime = runtime_of(corridor("....@S...."), f"S = {kind}")
    state = first_state(runtime)
    searching = start_investigating(state.guards[0], AlertState.SEARCHING, state.guards[0].centre)
    assert available_interaction(runtime, state) is not None
    assert (available_interaction(runtime, state.with_guard(0, searching)) is not None) == is_downed


def test_a_searching_sentrys_torch_finds_a_thief_on_a_perch():
    rows = ".....@..........\n.....-..........\n" + corridor("........S.......", height=2)
    found = {}
    for kind in ("guard", "sentry"):
        runtime = runtime_of("................\n" + rows, f"S = {kind}")
        state = first_state(runtime)
        state = state.with_guard(0, start_investigating(state.guards[0], AlertState.SEARCHING, state.guards[0].centre))
        for _ in range(500):
            state, _ = step(runtime, state, Command())
        found[kind] = state.tally.seen
    assert found == {"guard": 0, "sentry": 1}


# A spot lights the middle of the floor, from x = 9 to 12, and nothing above itself.
BEAM = ".....................\n" * 3 + "..........L..........\n" + corridor("...@...............S.")
BEAM_LEGEND = "L = lamp cone=60 radius=12 intensity=2; S = {} facing=left"


@pytest.mark.parametrize(
    ("kind", "actions", "sees"),
    [
        ("sentry", "0 teleport 14.5 7.125", True),
        ("marksman", "0 teleport 14.5 7.125", True),
        ("guard", "0 teleport 14.5 7.125", False),
        ("sentry", "0 teleport 10.5 1; 2 teleport 14.2 5", False),
    ],
    ids=["sentry", "marksman", "guard", "round the light"],
)
def test_a_trail_is_seen_only_where_it_is_bright(kind, actions, sees):
    trace = play(BEAM, f"{actions}; 25 end", BEAM_LEGEND.format(kind))
    assert [event["leads_to"] for event in trace.events("trail_seen")] == [{"x": 14.5, "y": 7.125}] * sees
    assert not sees or trace.alert_states()[-1] == "suspicious"


def test_the_preview_gives_the_trail_that_the_click_leaves_and_who_sees_it():
    runtime = runtime_of(BEAM, BEAM_LEGEND.format("sentry"))
    through, short = (preview(runtime, first_state(runtime), Aim(aim_at(x, 7.125))) for x in (14.5, 6.5))
    assert (through.trail,) == Played(runtime, "0 teleport 14.5 7.125; 1 end").states[0].trails
    [(start, end)] = through.trail.bright
    assert aim_at(8, 7) < start < aim_at(9.5, 7) < aim_at(11.5, 7) < end < aim_at(13, 7)
    assert (through.trail_seen_by, short.trail.bright, short.trail_seen_by) == ((0,), (), ())


def test_a_trail_lasts_a_second_and_a_level_of_ordinary_guards_has_none():
    for kind, ticks in (("sentry", 60), ("guard", 0)):
        trace = play(BEAM, "0 teleport 6.5 7.125; 70 end", BEAM_LEGEND.format(kind))
        assert sum(bool(state.trails) for state in trace.states) == ticks


@WARY
def test_an_alert_sentry_swings_round_after_a_trail_and_keeps_his_aim(kind):
    rows, legend = corridor("..@.....S......"), f"S = {kind} facing=left"
    stayed, hopped = (play(rows, f"{hop}; 200 end", legend, BRIGHT) for hop in ("", "45 teleport 13.5 3.125"))
    assert ticks_of(hopped, "shot_fired") == ticks_of(stayed, "shot_fired") != []


@WARY
@pytest.mark.parametrize("away", [1, 10, 36, 80, 200])
def test_every_shot_follows_a_full_warning_and_time_away_beyond_a_second_is_given_back(kind, away):
    # The thief is taken out of the level one tick before he would be shot, and later put back in the guard's face.
    rows, aim_time = corridor("........@..S........"), {"sentry": 36}.get(kind, 72)
    runtime = runtime_of(rows, f"S = {kind} facing=left", BRIGHT)
    state, seen_aiming, warned = first_state(runtime), [], []
    shown, hidden = state.thief, state.thief._replace(x=-100 * TILE)
    leaves = 23 + aim_time
    while not state.death:
        is_away = leaves <= state.tick < leaves + away
        guard = state.guards[0]
        state = state._replace(thief=hidden if is_away else shown._replace(x=guard.x + guard.facing * TILE))
        state, _ = step(runtime, state, Command())
        seen_aiming.append(not is_away and state.guards[0].alert_state == AlertState.ALERT)
        # The ring round the thief is drawn for as long as a guard has any aim, even while he is out of sight.
        warned.append(bool(state.guards[0].aim and state.guards[0].investigation))
    assert sum(seen_aiming) > aim_time and all(warned[-aim_time:])
    assert sum(seen_aiming[leaves + away :]) >= min(away - 58, aim_time)


@WARY
def test_a_lured_sentry_glances_back_every_two_seconds(kind):
    trace = play(
        corridor("......S......@"), "0 teleport 9 3.125; 1 teleport 13.5 3.125; 330 end", f"S = {kind} facing=left"
    )
    glances = ticks_of(trace, "glanced_back")
    assert [later - earlier for earlier, later in pairwise([trace.first("suspicious"), *glances])] == [119, 120]
    assert [trace.states[glances[0] + after].guards[0].facing for after in (-1, 0, 35, 36)] == [1, -1, -1, 1]


@pytest.mark.parametrize(
    ("kind", "wait", "searches"),
    [("sentry", 30, False), ("sentry", 100, True), ("sentry", 1300, False), ("guard", 100, False)],
)
def test_a_second_disturbance_starts_a_search_that_colleagues_in_earshot_join(kind, wait, searches):
    rows = corridor("F" + "." * 14 + "N........S......@")
    lure = "{} teleport 27 3.125; {} teleport 31.5 3.125;".format
    legend = f"S = {kind} facing=left; N = {kind} facing=left; F = {kind} facing=left"
    trace = play(rows, lure(0, 1) + lure(wait, wait + 1).replace("27 3.125", "27 1.2") + f"{wait + 55} end", legend)
    assert ["searching" in trace.alert_states(index) for index in range(3)] == [False, searches, searches]


@pytest.mark.parametrize(("kind", "arrives"), [("guard", False), ("sentry", True)])
def test_a_sentry_takes_a_ladder_from_a_floor_that_it_passes(kind, arrives):
    text = (CASES / "ladder-past-floor.bamf").read_text().replace("= guard", f"= {kind}")
    trace = Played(LevelRuntime(parse_level(text)), "300 end")
    assert ({"x": 7.5, "y": 1.125, "state": "calm"} in [line["guards"][0] for line in trace]) == arrives


@pytest.mark.parametrize(
    ("distance", "light", "shot"),
    [(59, BRIGHT, 23 + 72), (61, BRIGHT, None), (17, DIM, 71 + 72), (19, DIM, None), (5, DARK, None)],
)
def test_a_marksman_sees_far_only_in_bright_light_and_aims_for_longer(distance, light, shot):
    trace = play(corridor("@" + "." * (distance - 1) + "M"), "160 end", "M = marksman facing=left", light)
    assert ticks_of(trace, "shot_fired") == [shot] * bool(shot)


def test_a_marksman_has_a_narrow_cone_and_keeps_his_post():
    rows = "............\n@...........\n-...........\n" + corridor("...........M", height=3)
    trace = play(rows, "60 teleport 11.5 1; 61 teleport 0.5 1.125; 500 end", "M = marksman facing=left", BRIGHT)
    assert (trace.alert_states(), set(trace.guard("x"))) == (["calm", "suspicious", "calm"], {11.5})
