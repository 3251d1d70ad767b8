"""Tests of the warnings that `bamf check` gives about bells, reserves, marksmen and the lockdown."""

import pytest
from helpers.support import bamf, level_text, runtime_of

from bamf.analysis.checks import check_level

KINDS = {
    "S": "sentry",
    "R": "sentry on=no",
    "M": "marksman",
    "W": "marksman facing=left",
    "B": "bell",
    "a": "lamp on=no",
    "c": "camera",
    "s": "switch wires=R",
}


def warnings(floor, lockdown):
    """Return the line, column and message of each warning. The setting is on line 2, and the floor on line 5."""
    legend = ";".join(f"{glyph} = {kind}" for glyph, kind in KINDS.items() if glyph in floor)
    rows = "".join("#" if glyph == "#" else "." for glyph in floor) + f"\n{floor}\n" + "#" * len(floor)
    setting = "" if lockdown is None else f"lockdown: {lockdown}"
    return [problem[:3] for problem in check_level(runtime_of(rows, legend, setting))]


@pytest.mark.parametrize(
    ("floor", "lockdown", "place", "words"),
    [
        ("@>.S.a", "first=a", (2, 1), "nothing can advance"),
        ("@>.S.B", "", (2, 1), "switches nothing"),
        ("@>.S.B", None, (5, 6), "no lockdown to advance"),
        ("@>caS#B", "first=a", (5, 7), "no sentry can walk"),
        ("@>caGMB", "first=a", (5, 7), "no sentry can walk"),
        ("@>.R", None, (5, 4), "nothing switches this reserve"),
        ("@>.S.B", "first=S", (5, 4), "on duty already"),
        ("@>" + "." * 55 + "W", None, (5, 1), "start is in view of the marksman"),
        ("@>#!" + "." * 55 + "W", None, (5, 4), "checkpoint is in view of the marksman"),
    ],
)
def test_each_warning_is_given_at_its_place(floor, lockdown, place, words):
    [(line, column, message)] = warnings(floor, lockdown)
    assert ((line, column), words in message) == (place, True)


@pytest.mark.parametrize(
    ("floor", "lockdown"),
    [("@>.SaRB", "first=a second=R"), ("@>ca", "first=a"), ("@>sR", None), ("@>" + "." * 65 + "W", None)],
)
def test_sound_wiring_gets_no_warning(floor, lockdown):
    assert warnings(floor, lockdown) == []


def test_a_sentry_reaches_a_bell_on_a_floor_that_his_ladder_only_passes():
    rows = "....=..\n....=..\n....=.B\n####=##\n....=..\n@>aS=..\n#######"
    runtime = runtime_of(rows, "S = sentry; B = bell; a = lamp", "lockdown: first=a")
    assert check_level(runtime) == []


@pytest.mark.parametrize(
    ("stages", "stage"),
    [("first=a", None), ("first=a third=b", 3), ("first=a,b", 1), ("first=a second=a third=b", None)],
)
def test_a_deep_check_warns_of_a_stage_that_shuts_every_way(tmp_path, stages, stage):
    rows = "c...#...\n....a...\n....a...\n....#...\n....b...\n@s..b.&>\n########"
    legend = "a = shutter open=yes; b = shutter open=yes; s = switch wires=b; c = camera direction=180"
    (tmp_path / "a.bamf").write_text(level_text(rows, legend, f"lockdown: {stages}"))
    found = [line for line in bamf("check", "--deep", tmp_path / "a.bamf").stderr.splitlines() if "stage" in line]
    assert [f":2:1: warning: no route was found from the start at stage {stage}" in line for line in found] == (
        [True] if stage else []
    )
    assert all("the way is barred at 5:5" in line for line in found)


def test_the_solver_muffles_a_bell_that_takes_the_key_press_meant_for_a_door(tmp_path):
    text = level_text("######\n..B/..\n@.B/.>\n######", "B = bell")
    (tmp_path / "a.bamf").write_text(text)
    assert bamf("solve", tmp_path / "a.bamf", "-o", tmp_path / "a.replay").exit_code == 0
