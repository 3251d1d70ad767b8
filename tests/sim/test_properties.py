"""What must hold for any level and any input."""

import random
from itertools import pairwise

import pytest
from helpers.support import level_text
from hypothesis import given
from hypothesis import strategies as st

from bamf.geometry import TILE, Box
from bamf.level import load_level, parse_level, shipped_levels
from bamf.sim import tuning
from bamf.sim.events import Teleported
from bamf.sim.player.controller import MoveInput, steer
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Command, Held, Stance, digest
from bamf.sim.step import first_state, step

WIDTH, HEIGHT = 25, 16
seeds = st.integers(0, 2**32)


def random_rows(dice):
    glyphs = "." * 40 + "#" * 5 + "|+%--==^~:/D"
    rows = [
        [dice.choice("####-=" if row % 5 == 0 < row and dice.random() < 0.8 else glyphs) for _ in range(WIDTH)]
        for row in range(HEIGHT - 1)
    ]
    rows.append(["#"] * WIDTH)
    # The thief faces the middle of the map, so he must not start in it.
    columns = dice.sample([column for column in range(WIDTH) if 2 * column + 1 != WIDTH], 16)
    for glyph, column in zip("@GFZ12**s$&c>L3/", columns, strict=True):
        row = dice.choice([4, 9, 14])
        rows[row - 1][column], rows[row][column], rows[row + 1][column] = "/" if glyph == "/" else ".", glyph, "#"
    rows[0][0] = "D"
    return ["".join(row) for row in rows]


def random_runtime(seed, mirrored=False):
    rows, (left, right) = random_rows(random.Random(seed)), ("right", "left") if mirrored else ("left", "right")
    legend = (
        f"G = guard facing={left} patrol=1,2; F = guard facing={right}; Z = guard facing={left} asleep=yes;"
        "1 = marker; 2 = marker; 3 = marker; L = lift to=3 wait=0.2;"
        "D = shutter; s = switch wires=*,D; c = captive time=0.1"
    )
    light = f"sun: angle={-30 if mirrored else 30} intensity=0.2"
    return LevelRuntime(
        parse_level(level_text("\n".join(row[::-1] if mirrored else row for row in rows), legend, light))
    )


class Masher:
    """Presses keys and clicks about, mostly near the thief."""

    def __init__(self, seed):
        self.dice, self.held = random.Random(seed), Held.NOTHING

    def command(self, state):
        if self.dice.random() < 0.15:
            self.held ^= self.dice.choice(list(Held))
        reach = self.dice.choice([2, 6, 30]) * 20
        aim = tuple(at + self.dice.randint(-reach, reach) * TILE // 20 for at in state.thief.centre)
        return Command(self.held, aim if self.dice.random() < 0.1 else None)


def undying(state):
    return state._replace(death=None, won=False, guards=tuple(guard._replace(aim=0) for guard in state.guards))


def bodies_are_clear(runtime, state):
    solid = runtime.terrain(state.devices).solid
    return not any(solid.overlaps(body.box) for body in (state.thief, *state.guards))


@given(seeds)
def test_no_input_puts_a_body_in_a_solid(seed):
    runtime, masher = random_runtime(seed), Masher(seed)
    state = first_state(runtime)
    for _ in range(300):
        state = undying(step(runtime, state, masher.command(state))[0])
        assert bodies_are_clear(runtime, state)


@given(seeds, st.integers(-3000, 3000), st.integers(-3000, 3000))
def test_no_speed_takes_a_body_out_of_a_sealed_room(seed, vx, vy):
    # Its walls are one cell thick, and at the corners they only touch.
    rows = ["." * 13] * 3 + ["....#|+##....", *["...#.....|..."] * 4, "...+..@..#...", "....##|#+...."] + ["." * 13] * 3
    runtime, masher = LevelRuntime(parse_level(level_text("\n".join(rows)))), Masher(seed)
    state, room = first_state(runtime), Box(4 * TILE, 4 * TILE, 9 * TILE, 9 * TILE)
    for tick in range(60):
        if tick % 6 == 0:
            vx, vy = -vy, vx
            state = state._replace(
                thief=state.thief._replace(vx=tuning.speed(vx), vy=tuning.speed(vy), stance=Stance.AIRBORNE)
            )
        state = undying(step(runtime, state, Command(masher.command(state).held))[0])
        box = state.thief.box
        assert room.left <= box.left and box.right <= room.right and room.top <= box.top and box.bottom <= room.bottom


@given(seeds)
def test_a_teleport_never_changes_velocity(seed):
    runtime, masher = random_runtime(seed), Masher(seed)
    state = first_state(runtime)
    for _ in range(200):
        command = masher.command(state)
        expected = steer(state.thief, MoveInput.read(command.held, state.held), runtime.terrain(state.devices), [])
        state, events = step(runtime, undying(state), command)
        if any(isinstance(event, Teleported) for event in events):
            assert (state.thief.vx, state.thief.vy) == (expected.vx, expected.vy)


def mirror(command):
    swapped = command.held & ~(Held.LEFT | Held.RIGHT)
    swapped |= Held.LEFT * (Held.RIGHT in command.held) | Held.RIGHT * (Held.LEFT in command.held)
    return Command(Held(swapped), command.teleport and (WIDTH * TILE - command.teleport[0], command.teleport[1]))


@given(seeds)
def test_a_mirrored_level_plays_mirrored(seed):
    runtime, other, masher = random_runtime(seed), random_runtime(seed, mirrored=True), Masher(seed)
    state, image = first_state(runtime), first_state(other)
    for _ in range(300):
        command = masher.command(state)
        state, image = step(runtime, undying(state), command)[0], step(other, undying(image), mirror(command))[0]
        a, b = state.thief, image.thief
        assert (a.x, a.y, a.vx, a.vy, state.status) == (WIDTH * TILE - b.x, b.y, -b.vx, b.vy, image.status)
        assert abs(state.light - image.light) <= 1
        seen = sorted((guard.x, guard.y, guard.facing, guard.alert_state) for guard in state.guards)
        assert seen == sorted(
            (WIDTH * TILE - guard.x, guard.y, -guard.facing, guard.alert_state) for guard in image.guards
        )


@given(seeds, st.integers(0, 199))
def test_playing_on_from_a_saved_state_equals_never_stopping(seed, saved):
    runtime, masher = random_runtime(seed), Masher(seed)
    states, commands = [first_state(runtime)], []
    for _ in range(200):
        commands.append(masher.command(states[-1]))
        states.append(undying(step(runtime, states[-1], commands[-1])[0]))
    # A new stage has none of the old one's caches.
    fresh, state = random_runtime(seed), states[saved]
    for command, expected in zip(commands[saved:], states[saved + 1 :], strict=True):
        state = undying(step(fresh, state, command)[0])
        assert digest(state) == digest(expected)


def stir_up(runtime, seed, ticks):
    """Drop the thief on guard after guard, and mash."""
    masher, state, alert_states = Masher(seed), first_state(runtime), set()
    for tick in range(ticks):
        if tick % 150 == 0:
            guard = masher.dice.choice(state.guards)
            state = state._replace(thief=state.thief._replace(x=guard.x, y=guard.y, vx=0, vy=0, stance=Stance.AIRBORNE))
        state = undying(step(runtime, state, masher.command(state))[0])
        assert bodies_are_clear(runtime, state)
        alert_states |= {guard.alert_state for guard in state.guards}
    assert alert_states >= {AlertState.CALM, AlertState.SUSPICIOUS}
    return state


def left_alone(runtime, state):
    """Each guard's last half minute, once the thief has been gone for long enough."""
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


@pytest.mark.parametrize("level", [*(name for name in shipped_levels() if load_level(name).guards), *range(4)])
def test_soak(level):
    runtime, ticks = (random_runtime(level), 900) if isinstance(level, int) else (LevelRuntime(load_level(level)), 1500)
    for index, track in enumerate(left_alone(runtime, stir_up(runtime, 1, ticks))):
        turns = [tick for tick, (was, now) in enumerate(pairwise(track)) if was.facing != now.facing]
        assert all(later - earlier >= 10 for earlier, later in pairwise(turns)), "he jitters"
        assert {AlertState.CALM, AlertState.DOWN} & {guard.alert_state for guard in track}, "he never calms down"
        places = {(guard.x, guard.y) for guard in track}
        if len(places) == 1 and track[-1].alert_state != AlertState.DOWN and not is_at_a_shutter(runtime, track[-1]):
            assert places == {stop.foot for stop in runtime.patrol_stops[index] or [runtime.posts[index]]}, (
                "he is stuck"
            )
