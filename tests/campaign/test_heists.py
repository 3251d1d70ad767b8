"""Each heist has two ways through, a lockdown that can be survived, a getaway and a use for kept velocity."""

import math
from itertools import pairwise

import pytest
from helpers.campaign import HEISTS, played, routes_of, shipped_runtime
from helpers.effort import is_thorough

from bamf.analysis.solver.budget import Budget
from bamf.analysis.solver.search import reach
from bamf.geometry import TILE
from bamf.level.files import campaign_names
from bamf.sim import tuning
from bamf.sim.bitset import has, indices
from bamf.sim.guards.senses import in_guards_view
from bamf.sim.player import movement
from bamf.sim.state import OUT_OF_ACTION, Command, Held
from bamf.sim.step import step_without_guards

pytestmark = pytest.mark.early

MOST_MOVES = 6000  # that the solver tries for one objective


def blocks_visited(states):
    """Return the blocks of 8 by 8 tiles that the thief is in."""
    return {(state.thief.x // (8 * TILE), state.thief.y // (8 * TILE)) for state in states}


def way_in(route):
    runtime, _, states = played(route)
    return blocks_visited(state for state in states if not state.taken & runtime.required)


def way_out(route):
    runtime, _, states = played(route)
    return blocks_visited(state for state in states if not runtime.required & ~state.taken)


def order_taken(route):
    runtime, _, states = played(route)
    return [taken for before, state in pairwise(states) if (taken := state.taken & ~before.taken & runtime.required)]


def overlap(first, second):
    return len(first & second) / len(first | second)


@pytest.mark.parametrize("name", HEISTS)
def test_the_second_route_goes_in_by_another_way_and_takes_things_in_another_order(name):
    first, second = routes_of(name)
    assert order_taken(first) != order_taken(second) and len(order_taken(first)) >= 3
    assert overlap(way_in(first), way_in(second)) <= 1 / 3


@pytest.mark.parametrize("name", HEISTS)
def test_a_prize_moves_a_door_and_the_getaway_differs_from_the_way_in(name):
    level = shipped_runtime(name).level
    wired = {glyph for each in level.objectives if each.required for glyph in each.wires}
    assert wired & {door.glyph for door in level.doors}
    assert all(overlap(way_in(route), way_out(route)) <= 1 / 3 for route in routes_of(name))


@pytest.mark.parametrize("name", HEISTS)
def test_each_of_three_lockdown_stages_opens_or_shuts_a_way(name):
    level = shipped_runtime(name).level
    ways = {each.glyph for each in (*level.doors, *level.lifts, *level.reflectors)}
    assert [bool(ways.intersection(stage)) for stage in level.lockdown] == [True] * 3


@pytest.mark.parametrize("name", HEISTS)
def test_the_loud_replay_takes_an_objective_after_the_second_stage(name):
    runtime, _, states = played(f"{name}.loud")
    assert any(state.lockdown.stage >= 2 and runtime.required & ~state.taken for state in states)


@pytest.mark.parametrize("name", HEISTS)
def test_most_guards_watch_a_colleague_or_are_watched_by_one(name):
    runtime, _, states = played(name)
    covered = set()
    for state in states[:: tuning.ticks(1)]:
        terrain = runtime.terrain(state.devices)
        on_duty = {index: guard for index, guard in enumerate(state.guards) if guard.alert_state not in OUT_OF_ACTION}
        for index, guard in on_duty.items():
            seen = {i for i, other in on_duty.items() if i != index and in_guards_view(guard, other.centre, terrain)}
            covered |= {index, *seen} if seen and not guard.asleep else set()
    assert len(covered) > sum(guard.on for guard in runtime.level.guards) / 2


@pytest.mark.skipif(not is_thorough(), reason="a long search, which only the thorough profile makes")
@pytest.mark.parametrize("name", HEISTS)
def test_an_objective_is_out_of_reach_if_a_teleport_loses_its_velocity(name, monkeypatch):
    runtime, arrive = shipped_runtime(name), movement.arrive

    def is_reached(objective):
        return bool(reach(runtime.level, objective, Budget(math.inf), MOST_MOVES).replay)

    reached = [objective for objective in indices(runtime.required) if is_reached(objective)]
    monkeypatch.setattr(movement, "arrive", lambda thief, *rest: arrive(thief._replace(vx=0, vy=0), *rest))
    assert not all(map(is_reached, reached))


@pytest.mark.parametrize("name", campaign_names())
def test_no_holdout_is_won_by_standing_still(name):
    """The thief stops wherever he worked during the holdout's first half, and goes on pressing the use key."""
    runtime, _, states = played(name)
    for index, holdout in enumerate(runtime.level.objectives):
        if holdout.kind != "holdout":
            continue
        duration = tuning.ticks(holdout.duration)
        stops = [
            state
            for before, state in pairwise(states)
            if before.thief.task and not state.thief.task and dict(state.holding_out).get(index, 0) > duration // 2
        ]
        assert stops
        for state in stops:
            for tick in range(2 * duration):
                state, _ = step_without_guards(runtime, state, Command(Held.USE if tick % 60 else Held.NOTHING))
            assert not has(state.done, index)
