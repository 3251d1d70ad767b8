"""Tests of what `bamf check --deep` proves, and of what it says when it cannot."""

import zipfile
from itertools import count
from pathlib import Path

import pytest
from helpers.effort import is_thorough
from helpers.support import BRIGHT, bamf, level_text, runtime_of

from bamf.analysis.deep_checks import check_deeply
from bamf.analysis.solver.budget import Budget
from bamf.analysis.solver.search import finish, reach
from bamf.level import parse_level
from bamf.replay.format import parse_replay
from bamf.replay.playback import play_back
from bamf.sim.step import first_state

CASES = Path(__file__).parents[1] / "cases"
SWITCHED_CAMERA = level_text(
    ".......c....\n............\n............\ns.@.$..&...>\n############",
    "c = camera cone=40; s = switch wires=c; & = safe time=1",
    BRIGHT,
)
PROOF = (
    "bamf-replay 1\n1 teleport 0.5 3.125\n3 +use\n4 -use\n20 teleport 4.5 3.125\n"
    "40 teleport 7.5 3.125\n42 +use\n110 -use\n111 teleport 11.5 3.125\n"
)


def deep_check(folder, text, *options, replay=None):
    (folder / "a.bamf").write_text(text)
    if replay:
        (folder / "a.replay").write_text(replay)
    return bamf("check", "--deep", folder / "a.bamf", *options)


def test_a_level_that_only_its_guards_make_impossible_is_not_ok(tmp_path):
    text = (CASES / "impossible-with-guards.bamf").read_text()
    result = deep_check(tmp_path, text if is_thorough() else level_text("#c#..\n#&|@>\n#####", "c = camera", BRIGHT))
    assert (result.exit_code, result.stdout) == (1, "")
    assert "error: a win is proven only with the guards taken out" in result.stderr


def test_the_solver_proves_a_level_and_names_only_its_trivial_objective(tmp_path):
    result = deep_check(tmp_path, SWITCHED_CAMERA)
    assert (result.exit_code, result.stdout[-5:]) == (0, ": ok\n")
    assert result.stderr.count("\n") == 1 and ":7:5: note: this loot is trivial" in result.stderr


@pytest.mark.parametrize(
    ("replay", "is_ok", "words"),
    [
        (PROOF, True, ""),
        (PROOF.replace("3 +use", "3 -use"), False, "warning: the replay beside the level does not win it"),
        ("bamf-replay 1\nsoon +jump", False, "a.replay:2:1: warning:"),
        (None, False, "no route was found"),
    ],
    ids=["winning", "losing", "unreadable", "missing"],
)
def test_only_a_winning_replay_beside_a_level_proves_it_with_no_search(tmp_path, replay, is_ok, words):
    result = deep_check(tmp_path, SWITCHED_CAMERA, "--seconds", 0, replay=replay)
    assert (result.exit_code, ": ok" in result.stdout, words in result.stderr) == (not is_ok, is_ok, True)


def test_a_slow_machine_is_not_told_that_a_winning_replay_loses():
    a_second_a_call = count().__next__
    first, *_ = check_deeply(parse_level(SWITCHED_CAMERA), parse_replay(PROOF), Budget(0, clock=a_second_a_call))
    assert first.message.startswith("time ran out before the replay")


def test_no_gate_is_blamed_for_a_secret_that_there_was_no_time_for(tmp_path):
    text = level_text(".....D.\n>.@s.D?\n#######", "D = shutter; s = switch wires=D")
    result = deep_check(tmp_path, text, "--seconds", 0, replay="bamf-replay 1\n0 +left")
    assert (result.exit_code, result.stderr.count("\n")) == (0, 1)
    assert ":5:7: warning: time ran out before a route to this secret" in result.stderr


def test_a_shutter_that_the_lockdown_opens_is_not_called_unwired(tmp_path):
    text = level_text("c...a..\n@.>.a.?\n#######", "c = camera direction=180; a = shutter", "lockdown: first=a")
    assert "only the lockdown works it" in deep_check(tmp_path, text).stderr


def test_a_holdout_is_not_trivial_for_being_easy_to_start(tmp_path):
    rows = "..........c.\n............\n@>........H.\n############"
    legend = "c = camera cone=30 direction=-60 sweep=120 period=8; H = holdout time=0.1 duration=3"
    result = deep_check(tmp_path, level_text(rows, legend, BRIGHT))
    assert (result.exit_code, "this holdout is trivial" in result.stderr) == (0, False)


def test_a_proof_is_read_from_a_zip(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("one.bamf", SWITCHED_CAMERA)
        archive.writestr("one.replay", PROOF)
    assert bamf("check", "--deep", tmp_path / "a.zip", "--seconds", 0).stdout.endswith("one.bamf: ok\n")


def test_the_search_for_a_trivial_objective_stops_after_so_many_moves_on_any_machine():
    level = parse_level(SWITCHED_CAMERA)
    assert [bool(reach(level, 1, Budget(120), moves).replay) for moves in (1, 500)] == [False, True]


def test_a_secret_that_is_walled_in_is_an_error():
    result = bamf("check", "--deep", CASES / "sealed-secret.bamf")
    assert (result.exit_code, ":5:9: error: this secret is walled in" in result.stderr) == (1, True)


@pytest.mark.parametrize(("switch", "words"), [(".", "past this shutter to the secret at 5:7"), ("s", "")])
def test_a_secret_is_searched_for(tmp_path, switch, words):
    legend = "D = shutter" + "; s = switch wires=D" * (switch == "s")
    result = deep_check(tmp_path, level_text(f".....D.\n>.@{switch}.D?\n#######", legend))
    assert (result.exit_code, words in result.stderr, bool(result.stderr)) == (0, True, bool(words))


def test_a_stage_that_could_shut_the_thief_in_a_side_room_is_warned_of(tmp_path):
    legend = "c = camera direction=180; a = shutter open=yes"
    result = deep_check(tmp_path, level_text("c...a..\n@.>.a..\n#######", legend, "lockdown: first=a"))
    assert "no route was found from the floor at 5:6 at stage 1 of the lockdown" in result.stderr


def test_a_level_that_cannot_be_won_unseen_is_proven_by_a_win_that_is_seen(tmp_path):
    rows = ".....c/......\n@...../....&>\n#############"
    result = deep_check(tmp_path, level_text(rows, "c = camera cone=360 radius=4; & = safe time=0.5", BRIGHT))
    assert (result.exit_code, "the ghost medal is not proven" in result.stderr) == (0, True)


def test_a_search_after_a_lockdown_ends_where_it_joins_a_route_that_has_won():
    runtime, winnable = runtime_of("............\n@...$...$..>\n############"), set()
    first = finish(runtime.level, first_state(runtime), Budget(60), winnable)
    taken_one = next(state for state in play_back(runtime, first.replay) if state.taken)
    joined, alone = (finish(runtime.level, taken_one, Budget(60), each).replay for each in (winnable, set()))
    assert joined.length < alone.length
