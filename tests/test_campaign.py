"""The campaign's levels, each held to its replays."""

from functools import cache
from itertools import pairwise

import pytest

from bamf.data import LEVELS
from bamf.geometry import TILE
from bamf.level import load_level
from bamf.sim import tuning
from bamf.sim.checks import check_level
from bamf.sim.objectives import Medal, medals
from bamf.sim.playback import play_back
from bamf.sim.replay import parse_replay
from bamf.sim.run import Run
from bamf.sim.stage import Stage
from bamf.sim.state import Command, Mood, Stance, Status
from bamf.sim.step import step
from bamf.solver.search import solve
from bamf.solver.verdict import judge
from bamf.textfile import read_text

NAMES = sorted(path.stem for path in LEVELS.glob("*.bamf"))
ROUTES = sorted(path.stem for path in LEVELS.glob("*.replay"))
# Ticks late, and tiles right and down.
SLIPS = [(-4, 0, 0), (4, 0, 0), (0, -0.5, 0), (0, 0.5, 0), (0, 0, -0.5), (0, 0, 0.5), (3, 0.3, -0.3), (-3, -0.3, 0.3)]


@cache
def stage_of(name):
    return Stage(load_level(LEVELS / f"{name}.bamf"))


@cache
def played(route):
    """The stage, the commands, and the state before each command and after the last."""
    stage, replay = stage_of(route.split(".")[0]), parse_replay(read_text(LEVELS / f"{route}.replay"))
    states = [Run(stage).state, *play_back(stage, replay, warn=pytest.fail)]
    return stage, list(replay.commands())[: len(states) - 1], states


def clicks(commands):
    return [tick for tick, command in enumerate(commands) if command.teleport]


@pytest.mark.parametrize("route", ROUTES)
def test_a_replay_wins_at_a_human_pace_with_no_guard_alert(route):
    stage, commands, states = played(route)
    assert states[-1].won
    assert [state.tick for state in states if any(guard.mood == Mood.ALERT for guard in state.guards)] == []
    assert [tick for before, tick in pairwise(clicks(commands)) if tick - before < tuning.ticks(0.3)] == []
    assert medals(stage, states[-1])[Medal.GHOST]


@pytest.mark.parametrize("name", NAMES)
def test_par_is_the_slower_replay_and_a_half_rounded_up_to_five_seconds(name):
    ticks = max(played(route)[2][-1].tick for route in ROUTES if route.split(".")[0] == name)
    assert stage_of(name).level.par == -(-ticks * 1.5 // tuning.ticks(5)) * 5


@pytest.mark.parametrize("name", NAMES)
def test_a_replay_takes_every_secret(name):
    ends = [played(route)[2][-1] for route in ROUTES if route.split(".")[0] == name]
    assert any(medals(stage_of(name), end)[Medal.ALL_LOOT] for end in ends)


@pytest.mark.parametrize("route", ROUTES)
def test_pennants_are_under_a_minute_apart(route):
    stage, _, states = played(route)
    visits = [state.tick for state in states if not stage.checkpoints.isdisjoint(state.thief.box.cells())]
    assert max(later - tick for tick, later in pairwise([0, *visits, states[-1].tick])) < tuning.ticks(60)


def chains(route):
    """Each run of clicks that holds one made in mid-air, from the footing before it to the footing after."""
    _, commands, states = played(route)
    footings = [tick for tick, state in enumerate(states) if state.thief.stance != Stance.AIRBORNE]
    for start, end in pairwise(footings):
        if any(command.teleport for command in commands[start + 1 : end]):
            yield start, end


def fumbled(route, start, end, slip):
    """Where he comes to rest when those clicks slip. The keys follow the clicks, as a player's would."""
    stage, commands, states = played(route)
    late, right, down = slip
    first = next(tick for tick in clicks(commands) if tick > start)
    if late < 0:
        late = max(late, start + 1 - first)
    script = commands[start : first + min(late, 0)] + [Command(commands[first - 1].held)] * late + commands[first:end]
    state = states[start]
    for command in [*script, *[Command(commands[end - 1].held)] * tuning.ticks(1)]:
        aim = command.teleport and (command.teleport[0] + int(right * TILE), command.teleport[1] + int(down * TILE))
        state, _ = step(stage, state, command._replace(teleport=aim))
        landed = state.tick >= start + len(script) and state.thief.stance != Stance.AIRBORNE
        if landed or state.status != Status.PLAYING:
            break
    return state


@pytest.mark.parametrize("route", ROUTES)
def test_mid_air_chains_forgive_a_few_ticks_and_part_of_a_tile(route):
    states, missed = played(route)[2], []
    for start, end in chains(route):
        for slip in SLIPS:
            state, meant = fumbled(route, start, end, slip), states[end]
            near = max(abs(state.thief.x - meant.thief.x), abs(state.thief.y - meant.thief.y)) <= 2 * TILE
            if state.death or not near or state.taken != meant.taken:
                missed.append(f"ticks {start} to {end} with slip {slip}")
    assert not missed, "\n".join(missed)


@pytest.mark.parametrize("name", NAMES)
def test_a_deep_check_is_clean_so_the_guard_blind_route_is_found_and_fails(name):
    level = stage_of(name).level
    assert check_level(stage_of(name)) + judge(level, solve(level, seconds=300)) == []


@pytest.mark.parametrize("name", NAMES)
def test_a_level_has_its_story(name):
    level = stage_of(name).level
    assert level.title and level.intro and level.outro
