"""No lure or chain of lures keeps a sentry's eyes off what he watches for long, and pestering him costs a stage."""

import random
from functools import cache

import pytest
from helpers.support import BRIGHT, DARK, DIM, Played, corridor, play, runtime_of

from bamf.geometry import TILE
from bamf.sim.guards.senses import SightTarget, guard_notices
from bamf.sim.light import LightBand
from bamf.sim.state import Thief

# The thief starts on a perch at the left end, and has another at the right. The floor is at y = 12.
HALL = """
    ############################################################
    #..........................................................#
    #..........................................................#
    #b.@.w................................................f.b..#
    #-----................................................-----#
    #..........................................................#
    #..........................................................#
    #..........................................................#
    #.......................a.........a........................#
    #..........................................................#
    #..........................................................#
    #{floor}#
    ############################################################
"""
LEGEND = "a = lamp radius=7 intensity=1.3; f = lamp radius=20 intensity=0.1 fragile=yes; b = sandbag; B = bell"
LEGEND += "; w = switch wires=f"
WATCHES = {
    "posted": ({40: "S"}, "S = sentry facing=left helmet=yes"),
    "in file": ({40: "S", 42: "T"}, "S = sentry facing=left helmet=yes; T = sentry facing=left"),
    "face to face": ({25: "S", 35: "T"}, "S = sentry facing=right helmet=yes; T = sentry facing=left"),
    "sent to a post": ({44: "S", 40: "1"}, "S = sentry facing=right helmet=yes patrol=1; 1 = marker"),
    "marksman": ({40: "S"}, "S = marksman facing=left helmet=yes"),
    "facing the gloom": ({40: "S"}, "S = sentry facing=right"),
    "short round": ({34: "1", 38: "S", 42: "2"}, "S = sentry helmet=yes patrol=1,2; 1 = marker; 2 = marker"),
    "long round": ({14: "1", 38: "S", 46: "2"}, "S = sentry helmet=yes patrol=1,2; 1 = marker; 2 = marker"),
}
# Places where a thief could crouch at a lit prize.
ON_THE_FLOOR = [(round((x + 0.4) * TILE), 12 * TILE) for x in range(8, 53, 2)]
ON_A_LEDGE = [(round((x + 0.4) * TILE), 7 * TILE) for x in range(8, 53, 4)]


@cache
def hall(watch, light=DARK, bell="B"):
    things, legend = WATCHES[watch]
    floor = "".join({50: bell, **things}.get(x, ".") for x in range(1, 59))
    return runtime_of(
        HALL.format(floor=floor), f"{legend}; {LEGEND if bell == 'B' else LEGEND.replace('; B = bell', '')}", light
    )


def clicks(*moves, start=0):
    """Return a script of teleports, each given as (x, y, ticks to wait afterwards)."""
    script = ""
    for x, y, wait in moves:
        script += f"{start} teleport {x:.2f} {y:.2f};"
        start += wait
    return script


def random_lures(seed, ticks):
    """Return a script of trails, overhead clicks, noises, glimpses, a dropped sandbag and a lamp put out."""
    rng, script, tick = random.Random(seed), "", 100
    while tick < ticks - 200:
        x, click, home = rng.uniform(8, 52), rng.randint(15, 22), (rng.choice((3.5, 56.5)), 3.1, 0)
        match rng.choice(("trail", "trail", "overhead", "floor", "sandbag", "switch", "lamp")):
            case "trail":
                ends = rng.sample((3, 57), 2)
                script += clicks((ends[0], 11, click), (ends[1], 11, click), (ends[1], 2.5, click), home, start=tick)
            case "overhead":
                script += clicks((x, 2.5, click), home, start=tick)
            case "floor":
                script += clicks((x, 11.1, click), home, start=tick)
            case "sandbag":
                script += (
                    clicks((rng.choice((1.5, 56.5)), 3.1, 0), start=tick) + f"{tick + 10} +carry; {tick + 12} -carry;"
                )
                script += clicks((x, 2, 0), start=tick + 20) + f"{tick + 25} +carry; {tick + 27} -carry;"
                script += clicks(home, start=tick + 20 + click)
            case thing:
                script += clicks((5.5 if thing == "switch" else 54.5, 3.1, 0), start=tick)
                script += f"{tick + 10} +use; {tick + 65} -use;"
        tick += rng.choice((70, 100, 200, 420))
    return f"{script} {ticks} end"


def longest_unwatched(trace, place):
    """Return the most ticks in a row on which nobody had a place in view, until the thief is seen or reported."""
    longest, gap, target = 0, 0, SightTarget(Thief(*place, facing=1, crouched=True), LightBand.BRIGHT, False)
    for state in trace.states[100:]:
        if state.tally.seen or state.tally.takedowns or any(guard.report for guard in state.guards):
            break
        terrain = trace.runtime.terrain(state.devices)
        if any(guard_notices(guard, target, terrain) for guard in state.guards):
            gap = 0
        elif all(guard.detection.unseen for guard in state.guards):  # A thief who is being looked at steals nothing.
            gap += 1
        longest = max(longest, gap)
    return longest


@cache
def watched_on_duty(watch, place):
    return longest_unwatched(left_alone(watch), place) == 0


@cache
def left_alone(watch, ticks=110):
    return Played(hall(watch), f"{ticks} end")


def longest_window(trace, watch, places=ON_THE_FLOOR):
    return max(longest_unwatched(trace, place) for place in places if watched_on_duty(watch, place))


TWO_TRAILS = clicks((3, 11, 18), (57, 11, 90), (3, 11, 18), (4, 2.8, 18), (56, 2.8, 0), start=100)
LURES = {
    "two trails": ("face to face", DARK, TWO_TRAILS),
    "a click overhead just in front": ("posted", DARK, clicks((38, 2.5, 16), (3.5, 3.1, 0), start=100)),
    "a trail that ends behind him": ("in file", DARK, clicks((3, 11, 18), (57, 11, 18), (57, 2.5, 0), start=100)),
    "glimpses": (
        "facing the gloom",
        DIM,
        clicks(*[move for x in (56.5, 57.5) for move in ((x, 11.1, 15), (3.5, 3.1, 260))], start=100),
    ),
}


@pytest.mark.parametrize("lure", LURES)
def test_a_lure_buys_a_window_but_only_until_his_next_glance(lure):
    watch, light, script = LURES[lure]
    trace = Played(hall(watch, light), f"{script} 1100 end")
    assert "suspicious" in trace.alert_states() and not trace.events("seen", "bell_run_started")
    assert 60 <= longest_window(trace, watch) <= 2 * 60 + 12
    assert max(abs(x - trace.guard("x")[0]) for x in trace.guard("x")) <= 12


@pytest.mark.parametrize(("seed", "watch"), list(enumerate(list(WATCHES)[:5])))
def test_no_chain_of_lures_keeps_his_eyes_off_the_floor_that_he_watches(seed, watch):
    trace = Played(hall(watch, (DARK, DIM)[seed % 2], bell="."), random_lures(seed, 1200))
    assert len(trace.alert_states()) > 1
    assert longest_window(trace, watch) <= 2 * 60 + 12


def test_a_lured_sentry_glances_up_at_a_ledge_that_he_has_walked_under():
    trace = Played(
        hall("posted"), clicks((57, 3.1, 18), (57, 11, 18), (3, 11, 18), (3.5, 3.1, 0), start=100) + "900 end"
    )
    assert min(trace.guard("x")) == 28.5
    assert longest_window(trace, "posted", ON_A_LEDGE) <= 4 * 60


def test_a_lure_holds_up_a_round_only_until_the_first_glance():
    lured = Played(hall("long round"), f"{TWO_TRAILS} 900 end")
    at_the_far_stop = [trace.guard("x").index(14.5) for trace in (left_alone("long round", 900), lured)]
    assert "searching" in lured.alert_states()
    assert at_the_far_stop[1] - at_the_far_stop[0] <= 2.6 * 60


@pytest.mark.parametrize(("lures", "rings"), [(2, 0), (3, 1)])
@pytest.mark.parametrize("watch", ["posted", "in file"])
def test_a_disturbance_during_a_search_sends_him_to_the_bell(watch, lures, rings):
    trace = Played(hall(watch), clicks(*[(38, 2.5, 16), (3.5, 3.1, 110)] * lures) + "700 end")
    assert (len(trace.events("bell_rung")), trace.events("seen")) == (rings, [])


def test_a_sentry_who_has_seen_the_thief_hunts_beyond_his_watch():
    trace = Played(hall("posted", BRIGHT, bell="."), clicks((24.5, 11.1, 20), (3.5, 3.1, 0)) + "600 end")
    assert trace.events("seen") and min(trace.guard("x")) < 28.5


@pytest.mark.parametrize("kind", ["guard", "sentry"])
def test_no_pocket_is_picked_before_its_owner_turns_to_a_teleport(kind):
    legend = f"G = {kind} carries=k; k = key time=0.1; D = door key=k"
    trace = play(corridor("k@......G....D"), "0 +down; 0 +use; 10 teleport 7.6 3.5; 80 end", legend)
    assert any(state.thief.task for state in trace.states) and not trace.events("pocket_picked")


@pytest.mark.parametrize(("watch", "sightings"), [("posted", 1), ("face to face", 1), ("face to face", 2)])
def test_being_seen_and_laying_a_false_trail_does_not_empty_the_room(watch, sightings):
    show_and_flee = (33, 11.1, 22), (3, 11.1, 16), (3, 2.8, 16), (56, 2.8, 0)
    script = "".join(clicks(*show_and_flee, start=10 + 700 * each) for each in range(sightings))
    trace = Played(hall(watch), f"{script} {700 * sightings} end")
    assert (trace.last.tally.seen, trace.last.lockdown.stage) == (sightings, 0)
    # The trail ends at x = 3, and the nearest end of anybody's watch is at 23.
    assert all(max(guard.x for guard in state.guards) >= 23 * TILE for state in trace.states)


def test_a_takedown_does_not_fit_between_the_glances_of_a_lured_partner():
    lure = clicks((39, 1.5, 17), (3.2, 2.5, 18), (21.9, 11.4, 0), start=30)
    trace = Played(hall("face to face"), f"{lure} 66 +sneak; 66 +right; 66 +use; 110 -right; 200 end")
    assert any(state.thief.task for state in trace.states)
    assert trace.last.tally.seen


@pytest.mark.parametrize("witness", ["sentry facing=left", "camera direction=-90 sweep=0"])
@pytest.mark.parametrize(("duty", "comes"), [("", False), ("patrol=1,2", True)])
def test_an_alarm_next_door_draws_off_a_sentry_on_a_round_but_not_one_at_a_post(witness, duty, comes):
    floor = "@...S.B" + "." * 20 + "%" + "." * 17 + "1.T.2"
    air, wall = "." * len(floor), "#" * len(floor)
    rows = "\n".join([air, air, "." + wall[1:], air[:27] + "%" + air[28:], floor, wall])
    legend = f"S = {witness}; T = sentry {duty}; B = bell; 1 = marker; 2 = marker"
    trace = play(rows, "50 teleport 0.5 1; 51 teleport 9 1.125; 700 end", legend, BRIGHT)
    assert trace.status == "playing" and any(state.guards[-1].investigation for state in trace.states)
    assert (min(state.guards[-1].x for state in trace.states) < 45 * TILE) == comes


@pytest.mark.parametrize(("duty", "gap", "stage"), [("", 12, 1), ("", 30, 0), ("patrol=1,2", 30, 1)])
def test_muffling_his_bell_sends_no_posted_sentry_to_a_far_one(duty, gap, stage):
    floor = "@B" + "." * 4 + "S" + "." * (gap - 10) + "1..2B" + "." * 5
    air, wall = "." * len(floor), "#" * len(floor)
    rows = "\n".join([air, air, "." + wall[1:], air, floor, wall])
    legend = f"S = sentry {duty}; B = bell; 1 = marker; 2 = marker"
    actions = "0 +use; 95 -use; 101 teleport 14.5 4.125"
    trace = play(
        rows,
        f"{actions}; 130 teleport 0.5 4; 131 teleport 0.5 1; 132 teleport 9 1.125; 900 end",
        legend,
        f"{BRIGHT}\nlockdown:",
    )
    assert [each["muffled"] for each in trace.events("bell_rung")] == [True, False][: 1 + stage]


@pytest.mark.parametrize(("duty", "comes"), [("", False), ("patrol=1,2", True)])
def test_a_cry_next_door_draws_off_a_sentry_on_a_round_but_not_one_at_a_post(duty, comes):
    floor = "@...G....1.T.2"
    air, wall = "." * len(floor), "#" * len(floor)
    rows = "\n".join([air, air, "." + wall[1:], "......%.......", floor, wall])
    legend = f"G = guard facing=left; T = sentry {duty}; 1 = marker; 2 = marker"
    trace = play(rows, "40 teleport 0.5 1; 41 teleport 9 1.125; 400 end", legend, BRIGHT)
    assert any(state.guards[-1].investigation for state in trace.states)
    assert (min(state.guards[-1].x for state in trace.states) < 9 * TILE) == comes


@pytest.mark.parametrize(("doorway", "nearest"), [(".", 28.5), ("D", 34.5)])
def test_no_lure_draws_a_sentry_through_a_door(doorway, nearest):
    rows = "\n".join(["." * 41, "." * 33 + doorway + "." * 7, "." * 33 + doorway + ".@....S", "#" * 41])
    trace = play(rows, "0 teleport 2.5 2.125; 400 end", "S = sentry facing=left; D = door open=yes", BRIGHT)
    assert min(state.guards[0].x for state in trace.states) == nearest * TILE


@pytest.mark.parametrize(
    ("kind", "lock", "opens"), [("sentry", "key=k", False), ("sentry", "", True), ("guard", "key=k", True)]
)
def test_a_searching_sentry_unlocks_no_door_for_the_thief(kind, lock, opens):
    rows = "\n".join(["." * 16, "." * 16, "#" * 9 + ".######", "." * 10 + "D.....", "k..S.....@D.....", "#" * 16])
    trace = play(
        rows, "40 teleport 9.9 1; 41 teleport 14 1.125; 700 end", f"S = {kind}; D = door {lock}; k = key", BRIGHT
    )
    assert "searching" in trace.alert_states()
    assert bool(trace.events("door_opened")) == opens


def test_no_lure_draws_a_sentry_over_a_prize_that_he_watches_from_a_catwalk():
    air = "." * 30
    rows = "\n".join([air, "S" + air[1:], "-" * 20 + air[20:], air, air, air, "......@......$" + air[14:], "#" * 30])
    trace = play(rows, "0 teleport 28.5 6.125; 500 end", "S = sentry", BRIGHT)
    # The prize is 6 below his eye, so his cone loses it from 5 tiles short.
    assert max(state.guards[0].x for state in trace.states) == 7.5 * TILE


@pytest.mark.parametrize("delay", [16, 20, 24])
def test_a_falling_sandbag_does_not_cover_an_arrival_at_a_sentrys_back(delay):
    rows = corridor("b@" + "." * 28 + "S....", 6)
    drop = "0 +carry; 2 -carry; 10 teleport 23.5 1; 11 +carry; 12 +use"
    trace = play(
        rows, f"{drop}; {10 + delay} teleport 31.5 6.125; 200 end", "S = sentry facing=left; b = sandbag", DARK
    )
    assert any(state.thief.task for state in trace.states) and not trace.last.tally.takedowns
