"""Properties of the rules that hold for any level and any input."""

import random
from itertools import pairwise

import pytest
from helpers.effort import examples, is_thorough
from helpers.random_play import WIDTH, RandomPlayer, mirror, random_runtime, seeds, undying
from helpers.support import level_text, play, shaft
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from bamf.geometry import TILE, Box
from bamf.level import load_level, parse_level, shipped_levels
from bamf.replay.timeline import RetryMode, Run
from bamf.replay.trace import trace_line
from bamf.sim import tuning
from bamf.sim.events import Teleported
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Command, Stance, Status, digest
from bamf.sim.step import first_state, step


def bodies_are_clear(runtime, state):
    solid = runtime.terrain(state.devices).solid
    on_duty = (guard for guard in state.guards if guard.alert_state != AlertState.RESERVE)
    boxes = (guard.slumped_box if guard.alert_state == AlertState.DOWN else guard.box for guard in on_duty)
    return not any(solid.overlaps(box) for box in (state.thief.box, *boxes))


@given(seeds)
def test_no_input_puts_a_body_in_a_solid(seed):
    runtime, player = random_runtime(seed), RandomPlayer(seed)
    state = first_state(runtime)
    for _ in range(300):
        state = undying(step(runtime, state, player.command(state))[0])
        assert bodies_are_clear(runtime, state)


@given(seeds, st.integers(-3000, 3000), st.integers(-3000, 3000))
def test_no_speed_takes_a_body_out_of_a_sealed_room(seed, vx, vy):
    # Its walls are one cell thick, and at the corners they only touch.
    rows = ["." * 13] * 3 + ["....#|+##....", *["...#.....|..."] * 4, "...+..@..#...", "....##|#+...."] + ["." * 13] * 3
    runtime, player = LevelRuntime(parse_level(level_text("\n".join(rows)))), RandomPlayer(seed)
    state, room = first_state(runtime), Box(4 * TILE, 4 * TILE, 9 * TILE, 9 * TILE)
    for tick in range(60):
        if tick % 6 == 0:
            vx, vy = -vy, vx
            state = state._replace(
                thief=state.thief._replace(vx=tuning.speed(vx), vy=tuning.speed(vy), stance=Stance.AIRBORNE)
            )
        state = undying(step(runtime, state, Command(player.command(state).held))[0])
        box = state.thief.box
        assert room.left <= box.left and box.right <= room.right and room.top <= box.top and box.bottom <= room.bottom


@given(seeds)
def test_a_teleport_adds_only_one_tick_of_gravity_to_a_fast_flight(seed):
    runtime, player = random_runtime(seed), RandomPlayer(seed)
    state, teleports = first_state(runtime), 0
    for attempt in range(100):
        # Air drag stops above the running speed of 9. Gravity is 40 tiles a second squared, up to a speed of 40.
        vx, vy = player.rng.choice([-1, 1]) * player.rng.randint(10, 60), player.rng.randint(-60, 40)
        flying = state.thief._replace(vx=tuning.speed(vx), vy=tuning.speed(vy), stance=Stance.AIRBORNE)
        # The thief starts in clear air, so the first aim, at where he already is, is never refused.
        aim = tuple(at + player.rng.randint(-3 * TILE, 3 * TILE) * bool(attempt) for at in flying.centre)
        after, events = step(runtime, undying(state._replace(thief=flying)), Command(teleport=aim))
        if any(isinstance(event, Teleported) for event in events):
            state, teleports = after, teleports + 1
            line = trace_line(after, events)
            assert (line["vx"], line["vy"]) == approx((vx, min(vy + 40 / 60, 40)))
    assert teleports


@given(seeds)
def test_teleports_leave_the_velocity_as_it_would_have_been_whatever_is_pressed(seed):
    rng = random.Random(seed)
    # The thief starts in open air, and nothing is within reach in the half second that follows.
    rows = shaft(20, "." * 20 + "@" + "." * 20 + "\n" + ("." * 41 + "\n") * 20)
    buttons = ["left", "right", "up", "down", "jump", "sneak"]
    presses = [(tick, rng.choice("+-") + rng.choice(buttons)) for tick in range(30)]
    clicks = [(tick, f"teleport {rng.randint(10, 30)} {rng.randint(10, 30)}") for tick in rng.sample(range(30), 8)]
    plain, blinked = (
        play(rows, "".join(f"{tick} {action};" for tick, action in sorted(actions)) + "30 end")
        for actions in (presses, presses + clicks)
    )
    assert len(blinked.events("teleported")) == 8
    assert (blinked.of("vx"), blinked.of("vy")) == (plain.of("vx"), plain.of("vy"))


@examples(20)
@given(seeds)
def test_a_mirrored_level_plays_mirrored(seed):
    runtime, other, player = random_runtime(seed), random_runtime(seed, mirrored=True), RandomPlayer(seed)
    state, image = first_state(runtime), first_state(other)
    for _ in range(300):
        command = player.command(state)
        state, image = step(runtime, undying(state), command)[0], step(other, undying(image), mirror(command))[0]
        a, b = state.thief, image.thief
        assert (a.x, a.y, a.vx, a.vy, state.status) == (WIDTH * TILE - b.x, b.y, -b.vx, b.vy, image.status)
        assert state.lockdown.stage == image.lockdown.stage
        assert abs(state.light - image.light) <= 1
        seen = sorted((guard.x, guard.y, guard.facing, guard.alert_state) for guard in state.guards)
        assert seen == sorted(
            (WIDTH * TILE - guard.x, guard.y, -guard.facing, guard.alert_state) for guard in image.guards
        )


@examples(20)
@given(seeds, st.integers(0, 199))
def test_playing_on_from_a_saved_state_equals_never_stopping(seed, saved):
    runtime, player = random_runtime(seed), RandomPlayer(seed)
    states, commands = [first_state(runtime)], []
    for _ in range(200):
        commands.append(player.command(states[-1]))
        states.append(undying(step(runtime, states[-1], commands[-1])[0]))
    # A new runtime has none of the old one's caches.
    fresh, state = random_runtime(seed), states[saved]
    for command, expected in zip(commands[saved:], states[saved + 1 :], strict=True):
        state = undying(step(fresh, state, command)[0])
        assert digest(state) == digest(expected)


@given(seeds, st.integers(1, 200))
def test_rewinding_returns_to_the_very_state(seed, back):
    run, player = Run(random_runtime(seed), RetryMode.REWIND), RandomPlayer(seed)
    states = [run.state]
    while run.state.status == Status.PLAYING and run.state.tick < 200:
        run.advance(player.command(run.state))
        states.append(run.state)
    run.rewind(back)
    assert run.state == states[max(len(states) - 1 - back, 0)]


def stir_up(runtime, seed, ticks):
    """Drop the thief on one guard after another while playing at random, and return the last state."""
    player, state, alert_states = RandomPlayer(seed), first_state(runtime), set()
    for tick in range(ticks):
        if tick % 150 == 0:
            guard = player.rng.choice(state.guards)
            state = state._replace(thief=state.thief._replace(x=guard.x, y=guard.y, vx=0, vy=0, stance=Stance.AIRBORNE))
        state = undying(step(runtime, state, player.command(state))[0])
        assert bodies_are_clear(runtime, state)
        alert_states |= {guard.alert_state for guard in state.guards}
    assert alert_states >= {AlertState.CALM, AlertState.SUSPICIOUS}
    return state


def left_alone(runtime, state):
    """Return each guard's states over the last half minute of a long time without the thief."""
    history, gone = [], state.thief._replace(x=-100 * TILE, y=0, vx=0, vy=0, task=None)
    for _ in range(tuning.ticks(75)):
        state = undying(step(runtime, state._replace(thief=gone), Command())[0])
        history.append(state.guards)
    return zip(*history[-tuning.ticks(30) :], strict=True)


def is_at_a_shutter(runtime, guard):
    shutters = (
        box for box, door in zip(runtime.door_boxes, runtime.level.doors, strict=True) if door.kind == "shutter"
    )
    return any(box.overlaps(guard.box.grown(TILE, TILE + 1)) for box in shutters)


STIRRED_LEVELS = shipped_levels() if is_thorough() else ("belfry", "house", "customs", "museum")


@pytest.mark.parametrize("level", [*(name for name in STIRRED_LEVELS if load_level(name).guards), *range(4)])
def test_guards_who_were_stirred_up_settle_down_when_left_alone(level):
    runtime, ticks = (random_runtime(level), 900) if isinstance(level, int) else (LevelRuntime(load_level(level)), 1500)
    for index, track in enumerate(left_alone(runtime, stir_up(runtime, 1, ticks))):
        if track[-1].alert_state == AlertState.RESERVE:
            continue
        turns = [tick for tick, (was, now) in enumerate(pairwise(track)) if was.facing != now.facing]
        assert all(later - earlier >= 10 for earlier, later in pairwise(turns)), "he jitters"
        assert {AlertState.CALM, AlertState.DOWN} & {guard.alert_state for guard in track}, "he never calms down"
        places = {(guard.x, guard.y) for guard in track}
        if len(places) == 1 and track[-1].alert_state != AlertState.DOWN and not is_at_a_shutter(runtime, track[-1]):
            assert places == {stop.foot for stop in runtime.patrol_stops[index] or [runtime.posts[index]]}, (
                "he is stuck"
            )
