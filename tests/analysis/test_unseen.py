"""Tests of the solver with the guards in, on small puzzles and through `bamf solve --unseen`."""

import pickle
from itertools import chain, count, pairwise, takewhile
from pathlib import Path

import pytest
from helpers.effort import is_thorough
from helpers.support import BRIGHT, bamf, corridor, level_text
from hypothesis import given
from hypothesis import strategies as st

from bamf.analysis.proof import prove_unseen
from bamf.analysis.solver.budget import Budget
from bamf.analysis.solver.search import solve, wins
from bamf.analysis.solver.stealth.timing import Window, plan_waits
from bamf.level import load_level, parse_level
from bamf.replay.format import read_replay
from bamf.replay.playback import play_with_events
from bamf.sim.events import Seen
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState
from bamf.sim.step import first_state, step

# This is so long that only a search that is lost runs out of it.
TIME_LIMIT = Budget(120)
ROOMS = Path(__file__).parents[2] / "examples" / "rooms"
IMPOSSIBLE = parse_level(level_text("#c#..\n#&|@>\n#####", "c = camera", BRIGHT))
CASE = Path(__file__).parents[1] / "cases" / "impossible-with-guards.bamf"
DUSK = "ambient: intensity=0.1"

# Each has its map, its legend, its light, and what must be true of the last state.
PUZZLES = {
    "a wait for a camera": (
        "..#......c......\n" + "..#.............\n" * 3 + "..|.............\n@.|......&....>.\n################",
        "c = camera cone=30 sweep=60 period=16",
        BRIGHT,
        lambda end: end.tick > 4 * 60,
    ),
    "a wait for a searchlight": (
        "..#......c......\n" + "..#.............\n" * 3 + "..|.............\n@.|......&....>.\n################",
        "c = searchlight cone=30 sweep=60 period=16",
        DUSK,
        lambda end: end.tick > 4 * 60,
    ),
    "a switch for a camera": (
        ".......c....\n............\n............\ns.@....&...>\n############",
        "c = camera cone=40; s = switch wires=c",
        BRIGHT,
        lambda end: end.devices.thrown,
    ),
    "a lamp to put out": (
        "...........c....\n................\n................\n@.>...*....&....\n################",
        "c = camera cone=40; * = lamp radius=14 intensity=2 fragile=yes",
        DUSK,
        lambda end: end.devices.snuffed,
    ),
    "a takedown": (
        corridor("@>......G.....&", 1),
        "G = guard helmet=yes; & = safe time=20",
        BRIGHT,
        lambda end: end.tally.takedowns,
    ),
    "a lure for a guard behind glass": (
        "....|.|.......\n@>..|G|......&\n##############",
        "G = guard helmet=yes; & = safe time=1.5",
        BRIGHT,
        lambda end: not end.tally.takedowns,
    ),
    "a sentry's key": (
        ".D............\n>D@......S...k\n##############",
        "D = door key=k; k = key; S = sentry carries=k",
        BRIGHT,
        lambda end: end.taken,
    ),
    "a camera that would report during a holdout's alarm": (
        "..........c.\n............\n@>........H.\n############",
        "c = camera cone=30 direction=-60 sweep=120 period=8; H = holdout time=0.1 duration=3",
        BRIGHT,
        lambda end: end.done,
    ),
    "a marksman": (
        corridor("@>.....M" + "." * 30 + "&", 1),
        "M = marksman; & = safe time=8",
        BRIGHT,
        lambda end: end.tally.takedowns,
    ),
}


def won_unseen(level):
    """Return the last state of the solver's route, having checked the route on the real simulation."""
    replay, problems = prove_unseen(level, TIME_LIMIT)
    assert replay and not problems
    states, events = zip(*play_with_events(LevelRuntime(level), replay), strict=True)
    assert not any(isinstance(event, Seen) for event in chain(*events))
    assert states[-1].won and not states[-1].tally.seen
    assert not any(guard.alert_state == AlertState.ALERT for state in states for guard in state.guards)
    teleports = [tick for tick, command in replay.changes.items() if command.teleport]
    assert all(later - earlier >= 18 for earlier, later in pairwise(teleports))
    return states[-1]


@pytest.mark.parametrize("name", PUZZLES)
def test_the_solver_wins_unseen_where_ignoring_the_guards_does_not(name):
    *text, is_as_expected = PUZZLES[name]
    level = parse_level(level_text(*text))
    assert not wins(level, solve(level, TIME_LIMIT).replay, unseen=True)
    assert is_as_expected(won_unseen(level))


def test_a_level_that_needs_a_guard_to_open_its_door_is_won(tmp_path):
    rows = "..........D......#k\n@....1....D..G..>##\n###################"
    text = level_text(rows, "D = door key=k; k = key; G = guard patrol=1; 1 = marker")
    assert not solve(parse_level(text), TIME_LIMIT).replay
    won_unseen(parse_level(text))
    (tmp_path / "a.bamf").write_text(text)
    assert bamf("check", "--deep", tmp_path / "a.bamf").stdout.endswith(": ok\n")


def test_the_command_writes_a_replay_that_wins_unseen(tmp_path):
    (tmp_path / "a.bamf").write_text(level_text(*PUZZLES["a switch for a camera"][:3]))
    assert bamf("solve", tmp_path / "a.bamf", "--unseen", "-o", tmp_path / "a.replay").exit_code == 0
    result = bamf("replay", tmp_path / "a.bamf", tmp_path / "a.replay")
    assert (result.stdout[:3], "seen 0" in result.stdout, result.stderr) == ("won", True, "")


def test_a_failure_names_the_objective_and_its_watcher_and_can_cross_processes():
    proof = prove_unseen(IMPOSSIBLE, TIME_LIMIT)
    replay, [problem] = pickle.loads(pickle.dumps(proof))
    assert (replay, problem.cell, problem.severity) == (None, (1, 1), "error")
    assert "this safe unseen" in problem.message and "seen by the camera at 4:2" in problem.message


def test_a_search_reports_its_progress_and_can_be_cancelled():
    reports = []
    proof = prove_unseen(load_level(CASE), Budget(120, reports.append, is_cancelled=lambda: bool(reports)))
    assert proof.replay is None
    assert [each.describe() for each in reports] == [
        "Searching with the guards in: 0 of 1 objectives reached, 100 moves tried"
    ]


def test_a_route_that_is_seen_on_the_real_level_is_never_called_a_proof(monkeypatch):
    monkeypatch.setattr("bamf.sim.step.could_be_seen", lambda *_: False)
    assert prove_unseen(IMPOSSIBLE, TIME_LIMIT).replay is None


MOMENTS = st.integers(0, (1 << 12) - 1)


@given(st.lists(st.builds(Window, MOMENTS, MOMENTS, st.integers(0, 3)), min_size=1, max_size=3))
def test_planned_waits_are_safe_and_as_short_as_any(windows):
    def plans(now, left):
        if not left:
            yield []
            return
        for wait in takewhile(lambda wait: not wait or left[0].may_wait >> now + wait & 1, count()):
            if left[0].may_leave >> now + wait & 1:
                yield from ([wait, *rest] for rest in plans(now + wait + left[0].steps, left[1:]))

    safe, waits = list(plans(0, windows)), plan_waits(windows)
    assert (waits in safe and sum(waits) == min(map(sum, safe))) if safe else waits is None


SAMPLE_ROOMS = ["pickpocket"]
OTHER_ROOMS = ["bell", "getaway", "hiding", "keyhole", "lockdown", "looking-up", "lure", "marksman", "plate", "trail"]


@pytest.mark.parametrize("name", SAMPLE_ROOMS + OTHER_ROOMS * is_thorough())
def test_the_solver_wins_example_rooms_unseen(name):
    won_unseen(load_level(ROOMS / f"{name}.bamf"))


ALL_ROOMS = sorted(path.stem for path in ROOMS.glob("*.bamf"))


@pytest.mark.parametrize("name", ALL_ROOMS if is_thorough() else ["bell", "hiding", "trail"])
def test_reading_the_light_lazily_changes_nothing_else(name):
    runtime, replay = LevelRuntime(load_level(ROOMS / f"{name}.bamf")), read_replay(ROOMS / f"{name}.replay")
    lazy = first_state(runtime)
    for command, (state, events) in zip(replay.commands(), play_with_events(runtime, replay), strict=False):
        lazy, lazy_events = step(runtime, lazy, command, lazy_light=True)
        assert (lazy._replace(light=state.light), lazy_events) == (state, events)
