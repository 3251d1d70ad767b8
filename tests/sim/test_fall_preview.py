"""The predicted end of a fall agrees with playing the fall."""

import math
import random

import pytest
from helpers.random_play import RandomPlayer, random_runtime, seeds, undying
from helpers.support import BRIGHT, DARK, DIM, Played, runtime_of, shaft
from hypothesis import given

from bamf.geometry import TILE, Box
from bamf.replay.format import aim_at
from bamf.sim import tuning
from bamf.sim.events import Bounced, Landed
from bamf.sim.preview.aim import Aim
from bamf.sim.preview.fall import predict_flight
from bamf.sim.preview.guard_range import LOOK_AHEAD, could_reach
from bamf.sim.preview.teleport import Preview, preview
from bamf.sim.state import Command, Held, Stance
from bamf.sim.step import first_state, step, step_without_guards


def really_fall(runtime, state, place, guard_ticks):
    """Return the landing that follows a teleport when play goes on with the same buttons and nobody is shot.

    The guards act for `guard_ticks`, and then stand still.
    """
    speeds, bounces, end = [0], [], state.tick + guard_ticks
    while True:
        play = step if state.tick < end else step_without_guards
        (state, events), place = play(runtime, state, Command(state.held, place)), None
        speeds += [event.speed for event in events if isinstance(event, Landed)]
        bounces += [event.place for event in events if isinstance(event, Bounced)]
        if state.death and state.death.cause != "shot":
            return "fatal"
        state = state._replace(death=None)
        if state.thief.stance != Stance.AIRBORNE or len(set(bounces)) < len(bounces):
            return "loud" if max(speeds) >= tuning.LOUD else "soft"


def assert_predicted(runtime, state, x, y, guard_ticks=math.inf):
    predicted = preview(runtime, state, Aim(aim_at(x, y)))
    assert predicted.fall.landing == really_fall(runtime, state, aim_at(x, y), guard_ticks)
    return predicted.fall.landing


@pytest.mark.parametrize(
    ("rows", "legend", "before", "aim", "landing"),
    [
        (shaft(111, "@~.\n###"), "", "", (1.5, 1), "soft"),
        (shaft(1000, "@~.\n###"), "", "", (1.5, 1), "soft"),
        (shaft(1000, "@~.\n###"), "", "", (2.5, 1), "fatal"),
        (shaft(4, "@.~\n#..\n" + "...\n" * 20 + "###"), "", "", (2.5, 2), "fatal"),
        (shaft(20, "@.........\n#^########"), "", "", (1.5, 2), "soft"),
        (shaft(20, "@" + "." * 29 + "\n" + "#" * 9 + "^^" + "#" * 19), "", "0 +right", (1.5, 2), "fatal"),
        (shaft(14, "@.G\n###"), "G = guard asleep=yes", "", (2.5, 1), "loud"),
        (shaft(14, "@.G\n###"), "G = guard asleep=yes helmet=yes", "", (2.5, 1), "fatal"),
        (shaft(14, "@.G...1\n#######"), "G = guard patrol=1; 1 = marker", "", (4.5, 1), "loud"),
        (shaft(14, "@.G\n###"), "G = sentry asleep=yes", "", (2.5, 1), "fatal"),
        (shaft(8, "@c.\n###"), "c = captive time=0.1", "0 +use", (2.5, 2), "fatal"),
        (
            shaft(4, "@....\n#LL1.\n" + ".....\n" * 20 + "#####"),
            "L = lift to=1 wait=0.2; 1 = marker",
            "",
            (1.5, 1),
            "fatal",
        ),
        (
            shaft(4, "s@..\n##DD\n" + "....\n" * 20 + "####"),
            "D = shutter open=yes; s = switch wires=D time=0.3",
            "0 +use",
            (3, 1),
            "fatal",
        ),
        (shaft(4, ".@.\n#:#\n" + "...\n" * 20 + "###"), "", "", (1.5, 1), "fatal"),
    ],
    ids=[
        "110 tiles onto hay",
        "1,000 tiles onto hay",
        "1,000 tiles beside hay",
        "through hay in mid-air",
        "onto a spring",
        "off a spring onto stone",
        "onto a guard",
        "onto a helmet",
        "onto a guard who walks underneath",
        "onto a sentry who ducks",
        "with a captive",
        "where a lift is about to leave",
        "where a timed shutter is about to open",
        "onto a floor that is about to crumble",
    ],
)
def test_the_predicted_landing_is_the_real_one(rows, legend, before, aim, landing):
    played = Played(runtime_of(rows, legend), f"{before}; 12 end")
    assert assert_predicted(played.runtime, played.last, *aim) == landing


@pytest.mark.parametrize("height", range(7, 17))
def test_no_knockout_is_promised_on_a_guard_who_walks_away_in_time(height):
    played = Played(runtime_of(shaft(height, "@.G......1\n##########"), "G = guard patrol=1; 1 = marker"), "12 end")
    runtime, state = played.runtime, played.last
    x = state.guards[0].x / TILE
    assert_predicted(runtime, state, x, 1)
    assert preview(runtime, state, Aim(aim_at(x, 1))).drop is None


@pytest.mark.parametrize(("under", "legend"), [("G", "G = guard asleep=yes helmet=yes"), ("B", "B = boards")])
def test_what_a_falling_sandbag_hits_is_not_put_down_to_the_thief(under, legend):
    rows = "#..#b\n#..#.\n" + "...#.\n" * 8 + f"@F.#{under}\n#####"
    played = Played(runtime_of(rows, f"b = sandbag; F = guard asleep=yes; {legend}"), "12 end")
    predicted = preview(played.runtime, played.last, Aim(aim_at(1.5, 1)))
    assert (predicted.drop, predicted.impacts.boards) == (("downs", 0), ())


@pytest.mark.parametrize("wall", range(2, 8))
def test_the_predicted_path_steers_in_under_a_wall_that_the_thief_was_pushing_against(wall):
    runtime = runtime_of("@.#.....\n" + "#.#.....\n" * wall + "........\n" * 8 + "########", "")
    state, path = first_state(runtime), []
    commands = [Command(Held.RIGHT, aim_at(1.6, 1))]
    predicted = predict_flight(runtime, state, commands).fall.path
    while not path or (state.thief.stance == Stance.AIRBORNE and not state.death):
        state, _ = step(runtime, state, commands.pop() if commands else Command(Held.RIGHT), lazy_light=True)
        path.append(state.thief.feet)
    assert predicted == path


@pytest.mark.parametrize("deeper", [0, 30])
def test_the_prediction_allows_for_a_shutter_that_the_lockdown_opens_during_the_fall(deeper):
    way_down = "@...\n#...\n" + "....\n" * deeper + "..~~\n" * bool(deeper)
    rows = "..C.\n" + shaft(8, way_down + "##DD\n" + "....\n" * 20 + "####")
    runtime = runtime_of(rows, "C = camera cone=20; D = shutter", BRIGHT + "\nlockdown: first=D")
    assert assert_predicted(runtime, first_state(runtime), 2.5, 5) == "fatal"


@pytest.mark.parametrize("lockdown", ["", "lockdown: first=l"])
def test_the_prediction_allows_for_a_trap_that_an_alarm_keeps_from_springing(lockdown):
    rows = "l.C.\n" + shaft(9, "@...\n#.$.\n....\n....\n##DD\n" + "....\n" * 6 + "####")
    legend = "C = camera cone=20; D = shutter; $ = loot wires=D; l = lamp"
    runtime = runtime_of(rows, legend, f"{BRIGHT}\n{lockdown}")
    assert assert_predicted(runtime, first_state(runtime), 2.5, 5) == "loud"


def test_the_prediction_allows_for_a_sandbag_that_the_lockdown_drops_on_a_plate():
    rows = "..C...\n" + shaft(11, "@...#b\n##DD#X\n....#p\n....##\n" + "......\n" * 20 + "######")
    legend = "C = camera cone=20; D = shutter; X = shutter; b = sandbag; p = plate wires=D"
    runtime = runtime_of(rows, legend, BRIGHT + "\nlockdown: first=X")
    assert assert_predicted(runtime, first_state(runtime), 2.5, 3) == "fatal"


@pytest.mark.parametrize(("under", "landing"), [("p\n....##", "fatal"), (".\n...p#^", "loud")])
def test_the_prediction_allows_for_a_sandbag_that_drops_on_a_plate_or_bounces_beside_it(under, landing):
    rows = shaft(11, f"@...#b\n##DD#.\n....#{under}\n...###\n" + "......\n" * 20 + "######")
    played = Played(runtime_of(rows, "D = shutter; b = sandbag; p = plate wires=D"), "2 end")
    assert assert_predicted(played.runtime, played.last, 2.5, 3) == landing


def random_shaft(rng):
    """Return a level that is tall enough for every speed, with guards, devices and things to land on."""
    width, height = 14, rng.choice([20, 30, 70])
    rows = [["."] * width for _ in range(height)]
    for row in [*rng.sample(range(6, height - 3), 5), height - 2]:
        left, glyph = rng.randrange(width), rng.choice("#-~~^:D/")
        for column in range(left, min(left + rng.randint(1, 4), width)):
            rows[row][column] = glyph
    rows[-1] = [rng.choice("########^:.") for _ in range(width)]
    side = rng.choice(".#=~")
    for row in rows[6:-1]:
        row[-1] = side
    for glyph, column in zip("GF12", rng.sample(range(width - 1), 4), strict=True):
        rows[-2][column] = glyph
    lift, end = rng.sample(range(6, height - 3), 2)
    rows[lift][4:7], rows[end][rng.randrange(1, 11)] = "LLL", "3"
    rows[3][:4], rows[4][:3], rows[0][-1] = "s@c.", "#:#", "D"
    rows[-2][-1] = rows[-2][-1].replace(".", "B")
    rows[1][rng.randrange(width)] = "C"
    walker, watcher = rng.choice([("guard", "guard"), ("sentry", "sentry"), ("sentry", "marksman")])
    lockdown = "" if walker == "guard" else "\nlockdown: first=D,L"
    legend = (
        f"G = {walker} patrol=1,2; F = {watcher} facing=left; B = bell; C = camera;"
        "1 = marker; 2 = marker; 3 = marker; c = captive time=0.1;"
        f"L = lift to=3 wait=0.1 speed={rng.choice([2, 15])}; D = shutter; s = switch wires=D,L time=0.7"
    )
    return runtime_of("\n".join(map("".join, rows)), legend, rng.choice([DARK, DIM, BRIGHT]) + lockdown)


@given(seeds)
def test_the_predicted_landing_is_the_real_one_in_any_level(seed):
    rng, player = random.Random(seed), RandomPlayer(seed)
    runtime = random_shaft(rng) if seed % 4 else random_runtime(seed)
    state, level = first_state(runtime), runtime.level
    for _ in range(8):
        player.held = rng.choice([player.held, Held.NOTHING, Held.USE])
        for _ in range(rng.randrange(1, 20)):
            state = undying(step(runtime, state, player.command(state))[0])
        x, y = rng.uniform(0, level.width), rng.uniform(0, level.height * 0.8)
        if isinstance(preview(runtime, state, Aim(aim_at(x, y))), Preview):
            assert_predicted(runtime, state, x, y, LOOK_AHEAD)  # The manual promises no more.


def test_a_guard_near_the_start_of_a_long_fall_does_not_hide_the_one_at_its_end():
    rows = shaft(8, "@./G\n#.##\n" + "....\n" * 60 + ".F..\n####")
    runtime = runtime_of(rows, "G = guard; F = guard asleep=yes")
    assert preview(runtime, first_state(runtime), Aim(aim_at(1.5, 1))).drop == ("downs", 1)


@given(seeds)
def test_no_guard_gets_further_than_the_preview_allows_for(seed):
    runtime, player = random_runtime(seed, momentum=seed % 4 == 0, heist=seed % 2), RandomPlayer(seed)
    states = [first_state(runtime)]
    for _ in range(2 * LOOK_AHEAD):
        states.append(undying(step(runtime, states[-1], player.command(states[-1]), lazy_light=True)[0]))
    for start in range(0, LOOK_AHEAD, 7):
        for ticks in range(1, LOOK_AHEAD, 4):
            state, later = states[start], states[start + ticks]
            for guard, moved in zip(state.guards, later.guards, strict=True):
                feet = Box(moved.x, moved.y, moved.x, moved.y)
                assert moved.alert_state == "down" or could_reach(runtime, state, guard, feet, ticks)
