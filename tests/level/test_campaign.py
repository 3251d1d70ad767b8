"""Tests of the campaign's levels, most of which play the replays that ship with them."""

from collections import Counter
from itertools import cycle, pairwise, takewhile

import pytest
from helpers.campaign import ROUTES, played, routes_of, shipped_runtime
from helpers.effort import is_thorough

from bamf.analysis.checks import check_level
from bamf.analysis.solver.budget import Budget
from bamf.analysis.solver.search import solve, wins
from bamf.data import LEVELS
from bamf.geometry import TILE
from bamf.level.entity_types import Role, types_with_role
from bamf.level.files import campaign_names
from bamf.level.materials import MATERIALS
from bamf.replay.timeline import checkpoints_near
from bamf.sim import tuning
from bamf.sim.state import AlertState, Command, Stance, Status
from bamf.sim.step import step
from bamf.sim.world.objectives import Medal, medals

pytestmark = pytest.mark.early

HEISTS = "customs", "gasworks", "museum", "opera", "mint"
# Each slip of the hand is so many ticks late, and so many tiles right and down.
SIMPLE_SLIPS = [(-4, 0, 0), (4, 0, 0), (0, -0.5, 0), (0, 0.5, 0), (0, 0, -0.5), (0, 0, 0.5)]
MIXED_SLIPS = [(3, 0.3, -0.3), (-3, -0.3, 0.3)]


def teleport_ticks(commands):
    return [tick for tick, command in enumerate(commands) if command.teleport]


@pytest.mark.parametrize("route", ROUTES)
def test_a_replay_wins_at_a_human_pace_with_no_guard_alert(route):
    _, commands, states = played(route)
    assert states[-1].won
    assert [
        state.tick for state in states if any(guard.alert_state == AlertState.ALERT for guard in state.guards)
    ] == []
    assert [tick for before, tick in pairwise(teleport_ticks(commands)) if tick - before < tuning.ticks(0.3)] == []
    assert not states[-1].tally.seen


@pytest.mark.parametrize("name", campaign_names())
def test_par_is_the_slower_replay_and_a_half_rounded_up_to_five_seconds(name):
    ticks = max(played(route)[2][-1].tick for route in routes_of(name))
    assert shipped_runtime(name).level.par == -(-ticks * 1.5 // tuning.ticks(5)) * 5


@pytest.mark.parametrize("name", campaign_names())
def test_a_replay_takes_every_secret(name):
    ends = [played(route)[2][-1] for route in routes_of(name)]
    assert any(medals(shipped_runtime(name), end).get(Medal.ALL_LOOT, True) for end in ends)


@pytest.mark.parametrize("route", ROUTES)
def test_checkpoints_are_under_a_minute_apart(route):
    runtime, _, states = played(route)
    visits = [state.tick for state in states if checkpoints_near(runtime, state)]
    assert max(later - tick for tick, later in pairwise([0, *visits, states[-1].tick])) < tuning.ticks(60)


def mid_air_chains(route):
    """Yield the ticks of take-off and landing of each flight that has a teleport in mid-air."""
    _, commands, states = played(route)
    footings = [tick for tick, state in enumerate(states) if state.thief.stance != Stance.AIRBORNE]
    for start, end in pairwise(footings):
        if any(command.teleport for command in commands[start + 1 : end]):
            yield start, end


def state_after_slip(route, start, end, slip):
    """Return the state in which the thief lands if a flight's teleports slip. The keys follow the teleports."""
    runtime, commands, states = played(route)
    late, right, down = slip
    first = next(tick for tick in teleport_ticks(commands) if tick > start)
    if late < 0:
        late = max(late, start + 1 - first)
    script = commands[start : first + min(late, 0)] + [Command(commands[first - 1].held)] * late + commands[first:end]
    state = states[start]
    for command in [*script, *[Command(commands[end - 1].held)] * tuning.ticks(1)]:
        aim = command.teleport and (command.teleport[0] + int(right * TILE), command.teleport[1] + int(down * TILE))
        state, _ = step(runtime, state, command._replace(teleport=aim))
        landed = state.tick >= start + len(script) and state.thief.stance != Stance.AIRBORNE
        if landed or state.status != Status.PLAYING:
            break
    return state


@pytest.mark.parametrize("route", ROUTES)
def test_mid_air_chains_forgive_a_few_ticks_and_part_of_a_tile(route):
    states, missed = played(route)[2], []
    for (start, end), in_turn in zip(mid_air_chains(route), cycle(SIMPLE_SLIPS)):
        for slip in MIXED_SLIPS + (SIMPLE_SLIPS if is_thorough() else [in_turn]):
            state, meant = state_after_slip(route, start, end, slip), states[end]
            near = max(abs(state.thief.x - meant.thief.x), abs(state.thief.y - meant.thief.y)) <= 2 * TILE
            if state.death or not near or state.taken != meant.taken:
                missed.append(f"ticks {start} to {end} with slip {slip}")
    assert not missed, "\n".join(missed)


@pytest.mark.parametrize("name", campaign_names())
def test_the_checks_are_clean_and_the_guard_blind_route_is_found_and_fails(name):
    level = shipped_runtime(name).level
    result = solve(level, Budget(300))
    assert check_level(shipped_runtime(name)) == []
    assert not ((level.guards or level.cameras) and wins(level, result.replay))
    assert wins(level.without_guards(), result.replay)


@pytest.mark.parametrize("name", campaign_names())
def test_a_level_has_its_story(name):
    level = shipped_runtime(name).level
    assert level.title and level.intro and level.outro


def test_the_campaign_is_all_that_is_in_the_folder_and_is_as_large_as_it_claims():
    levels = {name: shipped_runtime(name).level for name in campaign_names()}
    assert sorted(path.stem for path in LEVELS.glob("*.bamf")) == sorted(campaign_names())
    assert all(levels[name].width >= 160 and levels[name].height >= 60 for name in HEISTS)
    assert levels[campaign_names()[-1]].width >= 256 and levels[campaign_names()[-1]].height >= 100
    assert sum(bool(level.guards) for level in levels.values()) >= 8
    assert all(any(each.required for each in level.objectives) for level in levels.values())


@pytest.mark.parametrize("name", HEISTS)
def test_a_heists_second_route_goes_in_by_another_way_and_takes_things_in_another_order(name):
    def course(route):
        runtime, _, states = played(route)
        order = [
            taken for before, state in pairwise(states) if (taken := state.taken & ~before.taken & runtime.required)
        ]
        way_in = takewhile(lambda state: not state.taken & runtime.required, states)
        return order, {(state.thief.x // (8 * TILE), state.thief.y // (8 * TILE)) for state in way_in}

    (order, way_in), (other_order, other_way_in) = map(course, routes_of(name))
    assert order != other_order and len(order) >= 3
    assert len(way_in & other_way_in) <= len(way_in | other_way_in) / 3


def mechanics(level):
    """Return, for each mechanic, a value that is true if the level uses it."""
    lamps, objectives = level.lamps, level.objectives
    return {
        **{kind: any(level.terrain[kind].rows) for kind in MATERIALS},
        **{
            kind: any(each.kind == kind for each in (*objectives, *level.doors, *level.cameras))
            for role in (Role.OBJECTIVE, Role.DOOR, Role.CAMERA)
            for kind in types_with_role(role)
        },
        **{kind: any(type(light).__name__ == kind for light in level.daylight) for kind in ("Sun", "Sky")},
        "crumble": level.crumbles,
        "lift": level.lifts,
        "glowing loot": any(each.glow for each in objectives),
        "spot": any(each.light.cone < 360 for each in lamps),
        "bare lamp": any(each.fragile for each in lamps),
        "lamp that starts off": any(not each.on for each in lamps),
        "switch": any(not each.time for each in level.switches),
        "timed switch": any(each.time for each in level.switches),
        "locked door": any(each.key for each in level.doors),
        "patrol": any(each.patrol for each in level.guards),
        "sleeper": any(each.asleep for each in level.guards),
        "helmet": any(each.helmet for each in level.guards),
    }


def test_every_mechanic_is_in_at_least_two_levels():
    uses = Counter()
    for name in campaign_names():
        uses.update({mechanic: bool(has) for mechanic, has in mechanics(shipped_runtime(name).level).items()})
    assert {mechanic: count for mechanic, count in uses.items() if count < 2} == {}
