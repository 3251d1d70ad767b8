"""Each level of the campaign can be won by a person, and forgives small slips."""

from itertools import cycle, pairwise

import pytest
from helpers.campaign import ROUTES, UNSEEN_ROUTES, played, routes_of, shipped_runtime
from helpers.effort import is_thorough
from helpers.pace import teleport_ticks

from bamf.analysis.checks import check_level
from bamf.geometry import TILE
from bamf.level.files import campaign_names
from bamf.replay.timeline import checkpoints_near
from bamf.sim import tuning
from bamf.sim.state import AlertState, Command, Stance, Status
from bamf.sim.step import step
from bamf.sim.world.objectives import Medal, medals

pytestmark = pytest.mark.early

# Each slip of the hand is so many ticks late, and so many tiles right and down.
SIMPLE_SLIPS = [(-4, 0, 0), (4, 0, 0), (0, -0.5, 0), (0, 0.5, 0), (0, 0, -0.5), (0, 0, 0.5)]
MIXED_SLIPS = [(3, 0.3, -0.3), (-3, -0.3, 0.3)]


@pytest.mark.parametrize("route", ROUTES)
def test_a_replay_wins_at_a_human_pace(route):
    _, commands, states = played(route)
    assert states[-1].won
    assert len(teleport_ticks(commands)) == states[-1].tally.teleports  # A refused click must not count as one.
    assert [tick for before, tick in pairwise(teleport_ticks(commands)) if tick - before < tuning.ticks(0.3)] == []


@pytest.mark.parametrize("route", UNSEEN_ROUTES)
def test_an_unseen_replay_turns_no_guard_alert(route):
    states = played(route)[2]
    assert [
        state.tick for state in states if any(guard.alert_state == AlertState.ALERT for guard in state.guards)
    ] == []
    assert not states[-1].tally.seen


@pytest.mark.parametrize("name", campaign_names())
def test_par_is_the_slower_replay_and_a_half_rounded_up_to_five_seconds(name):
    ticks = max(played(route)[2][-1].tick for route in routes_of(name))
    assert shipped_runtime(name).level.par == -(-ticks * 1.5 // tuning.ticks(5)) * 5


@pytest.mark.parametrize("name", campaign_names())
def test_a_replay_takes_every_secret(name):
    ends = [played(route)[2][-1] for route in routes_of(name)]
    assert any(medals(shipped_runtime(name), end).get(Medal.ALL_LOOT, True) for end in ends)


@pytest.mark.parametrize("route", UNSEEN_ROUTES)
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


@pytest.mark.parametrize("route", UNSEEN_ROUTES)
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
def test_the_quick_checks_are_clean(name):
    assert check_level(shipped_runtime(name)) == []
