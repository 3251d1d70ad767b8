"""Properties of chutes, boards, items and wiring that hold for any level, any input and any speed."""

from helpers.random_play import WIDTH, Acrobat, mirror, random_runtime, seeds, undying
from hypothesis import given, settings
from hypothesis import strategies as st

from bamf.geometry import TILE
from bamf.replay.timeline import RetryMode, Run
from bamf.sim import tuning
from bamf.sim.events import (
    Blow,
    BoardsBroken,
    Bounced,
    ChuteEntered,
    Crashed,
    HoldoutResumed,
    HoldoutStalled,
    KnockedOut,
    Landed,
    LetGo,
)
from bamf.sim.preview.fall import predict_flight
from bamf.sim.preview.guard_range import LOOK_AHEAD
from bamf.sim.preview.release import predict_release
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Command, Held, ItemKind, Stance, Status, digest
from bamf.sim.step import first_state, step

# Each example plays many ticks in a crowded level.
few = settings(max_examples=settings().max_examples // 8)


def crowded(seed, mirrored=False):
    """Return a random level with chutes, boards and items. Half of them also have the wiring of a heist."""
    return random_runtime(seed, mirrored, momentum=True, heist=seed % 4 > 1)


def tumble(runtime, seed, ticks):
    """Yield the state before each tick of an acrobat's play, the command, and the state and events after it."""
    player, state = Acrobat(seed), first_state(runtime)
    for _ in range(ticks):
        before = player.shove(runtime.level, state)(runtime, undying(state))
        command = player.command(before)
        state, events = step(runtime, before, command)
        yield before, command, state, events


def test_the_acrobat_starts_holdouts_and_tends_them():
    plays = [tumble(crowded(seed), seed, 150) for seed in (2, 3, 6, 7, 10, 11)]
    happened = [{type(event) for *_, events in each for event in events} for each in plays]
    assert sum(HoldoutStalled in each for each in happened) >= 3 and any(HoldoutResumed in each for each in happened)


@few
@given(seeds)
def test_nothing_enters_a_solid_and_an_item_leaves_with_the_thiefs_velocity(seed):
    runtime = crowded(seed)
    for _, _, state, events in tumble(runtime, seed, 200):
        guards = [guard for guard in state.guards if guard.alert_state != AlertState.RESERVE]
        boxes = [guard.slumped_box if guard.alert_state == AlertState.DOWN else guard.box for guard in guards]
        assert not any(map(runtime.terrain(state.devices).solid.overlaps, [*state.boxes_in_the_way, *boxes]))
        items = [each.item for each in state.loose]
        assert len({*items, state.thief.carrying}) == len(items) + 1
        for each in state.loose:
            if each.item.kind == ItemKind.BODY:
                guard = state.guards[each.item.target]
                assert (guard.x, guard.y, guard.alert_state) == (each.x, each.y, AlertState.DOWN)
        if any(isinstance(event, LetGo) for event in events):
            assert (state.loose[-1].vx, state.loose[-1].vy) == (state.thief.vx, state.thief.vy)


@few
@given(seeds)
def test_a_mirrored_level_plays_mirrored_at_any_speed(seed):
    runtime, other = crowded(seed), crowded(seed, mirrored=True)
    state, image, player = first_state(runtime), first_state(other), Acrobat(seed)

    def picture(runtime, state, way):
        def across(x):
            return x if way > 0 else WIDTH * TILE - x

        solid = runtime.terrain(state.devices).solid
        return (
            (across(state.thief.x), state.thief.y, way * state.thief.vx, state.thief.vy, state.status),
            sorted((across(each.x), each.y, way * each.vx, each.vy, each.item.kind) for each in state.loose),
            sorted((across(guard.x), guard.y, way * guard.facing, guard.alert_state) for guard in state.guards),
            solid.columns[::way],
            (runtime.flipped(state), state.taken.bit_count(), state.devices.spares.bit_count(), state.holding_out),
        )

    for _ in range(150):
        shove, command = player.shove(runtime.level, state), player.command(state)
        state = step(runtime, shove(runtime, undying(state)), command)[0]
        image = step(other, shove(other, undying(image), -1), mirror(command))[0]
        assert picture(runtime, state, 1) == picture(other, image, -1)


@few
@given(seeds)
def test_any_tick_plays_the_same_on_a_fresh_runtime(seed):
    ticks = list(tumble(crowded(seed), seed, 150))
    fresh = crowded(seed)
    for before, command, after, _ in ticks[::-5]:
        assert digest(step(fresh, before, command)[0]) == digest(after)


@few
@given(seeds, st.integers(1, 100))
def test_rewinding_brings_back_boards_and_items(seed, back):
    runtime, player = crowded(seed), Acrobat(seed)
    thief = first_state(runtime).thief._replace(vx=tuning.speed(seed % 61 - 30), vy=tuning.speed(25))
    run = Run(runtime, RetryMode.REWIND, thief)
    states = [run.state]
    while run.state.status == Status.PLAYING and run.state.tick < 100:
        run.advance(player.command(run.state))
        states.append(run.state)
    run.rewind(back)
    assert run.state == states[max(len(states) - 1 - back, 0)]


def really_fly(runtime, state, command):
    """Return the path, the events and the last state of a flight in which the buttons stay and nobody is shot."""
    path, events, turns = [], [], []
    while True:
        state, happened = step(runtime, state, command)
        command = Command(command.held)
        path.append(state.thief.feet)
        events += happened
        turns += [getattr(each, "chute", each.place) for each in happened if isinstance(each, Bounced | ChuteEntered)]
        state = state._replace(death=None) if state.death and state.death.cause == "shot" else state
        is_flying = state.thief.stance == Stance.AIRBORNE or state.thief.is_hurtling
        if state.status != Status.PLAYING or not is_flying or len(set(turns)) < len(turns):
            return path, events, state


@few
@given(seeds)
def test_the_predicted_flight_is_the_real_one(seed):
    runtime = crowded(seed)
    # Beyond the look-ahead, a prediction is exact only where nothing moves by itself.
    is_still = seed % 2
    runtime = LevelRuntime(runtime.level.without_guards()) if is_still else runtime
    for before, command, _, _ in tumble(runtime, seed, 150):
        if max(abs(before.thief.vx), abs(before.thief.vy)) < tuning.LOUD or before.tick % 3:
            continue
        if is_still:
            before = before._replace(loose=(), thief=before.thief._replace(carrying=None))
        predicted = predict_flight(runtime, before, [command])
        path, events, end = really_fly(runtime, before, command)
        if not is_still and len(path) > LOOK_AHEAD:
            assert predicted.fall.path[0] == path[0]
            continue
        is_loud = any(isinstance(each, Landed | Crashed) and each.speed >= tuning.LOUD for each in events)
        assert predicted.fall.landing == ("fatal" if end.death else "loud" if is_loud else "soft")
        bowled = [each.guard for each in events if isinstance(each, KnockedOut) and each.blow == Blow.BOWLING]
        assert list(predicted.impacts.bowled) == bowled
        if is_still:
            assert predicted.fall.path == path
            assert list(predicted.impacts.boards) == [each.boards for each in events if isinstance(each, BoardsBroken)]


@few
@given(seeds)
def test_the_predicted_arc_of_an_item_is_the_real_one(seed):
    runtime = LevelRuntime(crowded(seed).level.without_guards())
    for _, _, state, _ in tumble(runtime, seed, 100):
        state = undying(state)._replace(loose=(), held=state.held & ~Held.CARRY)
        arc = None if state.tick % 5 else predict_release(runtime, state)
        if arc:
            state, _ = step(runtime, state, Command(state.held | Held.CARRY))
            # The thief keeps out of the item's way from here on.
            away, path = state.thief._replace(x=-9 * TILE, y=0, vx=0, vy=0), [state.loose[0][1:3]]
            while state.loose and len(path) < len(arc.path):
                state, _ = step(runtime, undying(state._replace(thief=away)), Command())
                path += [each[1:3] for each in state.loose]
            assert (arc.path[: len(path)], arc.is_lost) == (path, not state.loose)
