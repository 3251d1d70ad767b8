"""Tests of the warnings that `bamf check` gives about a level that parses."""

from pathlib import Path

import pytest
from helpers.support import runtime_of, shaft

from bamf.analysis.checks import check_level, message_in_cells
from bamf.level import load_level
from bamf.sim.runtime import LevelRuntime


@pytest.mark.parametrize(
    ("rows", "legend", "place", "words"),
    [
        ("...\n@..\n###", "", (4, 1), "no exit"),
        (".....\n@.>.G\n#####", "G = guard facing=left", (5, 1), "start is in view of the guard at 5:5"),
        (
            ">#.......\n@#!..1G.2\n#########",
            "G = guard patrol=2,1; 1 = marker; 2 = marker",
            (5, 3),
            "checkpoint is in view",
        ),
        ("..\n@.\n" + "..\n" * 15 + ".>\n##", "", (5, 1), "start is over a fatal drop"),
        ("...\n@>!\n##.", "", (5, 3), "checkpoint is over a fatal drop"),
        ("..#.....\n@>#G...1\n#####.##", "G = guard patrol=1; 1 = marker", (5, 8), "cannot walk to this stop"),
        ("...\n@s>\n###", "s = switch", (5, 2), "wired to nothing"),
        ("..\n@>\n##", "a = lamp", (8, 1), "'a' is not used"),
        ("..>\n...\n...\n@..\n###", "", (4, 3), "no floor to stand on at this exit"),
        ("..#G\n..#.\n@>#.\n####", "", (4, 4), "guard has no floor"),
        ("....\n@>PP\n####", "P = plate", (5, 4), "plate is wired to nothing"),
        ("..P\n@>*\n###", "P = plate wires=*", (4, 3), "nothing can rest on this plate"),
        ("..p\n...\n...\n@>*\n###", "p = pump wires=*", (4, 3), "no floor to stand on at this pump"),
        ("TT.\n@>*\n###", "T = trigger wires=*", (4, 1), "starts in this trigger"),
        ("...\n@>k\n###", "k = key", (5, 3), "key unlocks nothing"),
        (".......\n@#>...G\n#######", "G = guard facing=left", (5, 1), "start is in view"),  # by his head alone
        (".....\n@>.C#\n#####", "C = chute", (5, 4), "chute faces a wall"),
        ("...#.\n@>.C.\n#####", "C = chute", (5, 4), "nothing can fall into this chute"),
        ("...#.\n...W.\n@>.W.\n#####", "W = boards", (5, 4), "add a chute"),
        ("....#.\n@>C.##\n####W#\n######", "W = boards; C = chute", (6, 5), "clear a cell beside them"),
        ("..L\n" + "...\n" * 6 + "@>.\n###", "L = lantern", (4, 3), "lantern falls and breaks"),
        ("..B\n" + "...\n" * 6 + "@>.\n##W\n###", "B = sandbag; W = boards", (12, 3), "falls through these boards"),
        ("...\n@>B\n##.", "B = sandbag", (5, 3), "sandbag falls out of the map"),
        pytest.param("..B\n" + "...\n" * 300 + "@>.\n##.", "B = sandbag", (4, 3), "falls out", id="a long fall"),
        ("..C.\n@>#.\n####", "C = chute", (4, 3), "nothing can fall into this chute"),
        ("....\n@>.C\n####", "C = chute", (5, 4), "chute faces a wall"),
        ("#....\nW#...\n##@>C\n#####", "W = boards; C = chute facing=left", (5, 1), "clear a cell beside them"),
        *(
            ("......\n@>~X~*\n######", f"X = {thing}", (5, 4), "hole in the pile")
            for thing in ("plate wires=*", "trigger wires=*", "lamp", "room", "place")
        ),
    ],
)
def test_each_warning_is_given_at_its_place(rows, legend, place, words):
    [problem] = check_level(runtime_of(rows, legend))
    assert (problem[:2], words in problem.message) == (place, True)


@pytest.mark.parametrize(
    ("rows", "legend"),
    [
        (".....\n@.>.G\n#####", ""),
        (".....\n@.>.G\n#####", "G = guard facing=left asleep=yes"),
        ("..\n@.\n" + "..\n" * 300 + "~>\n##", ""),
    ],
    ids=["behind a sentry", "before a sleeper", "over a pile"],
)
def test_a_safe_start_gets_no_warning(rows, legend):
    assert check_level(runtime_of(rows, legend)) == []


@pytest.mark.parametrize(
    ("rows", "legend"),
    [
        ("....#.\n....W.\n@>.CW.\n######", "W = boards; C = chute"),
        ("...#\n...W\n....\n@>..\n###^", "W = boards"),
        ("...\n@>.\n##W", "W = boards"),
        ("..L\n...\n@>.\n##^", "L = lantern"),
        (".T....\n@>PPP*\n##-W:#", "P = plate wires=*; T = trigger wires=*; W = boards"),
        ("....\n@>k*\n####", "k = key wires=*"),
        (".....\n@>.P*\n##LL#", "P = plate wires=*; L = lift"),
    ],
)
def test_things_that_work_get_no_warning(rows, legend):
    assert check_level(runtime_of(rows, legend)) == []


def test_a_glyph_in_a_shallow_pile_is_a_hole_and_a_lift_is_a_floor():
    [hole] = check_level(runtime_of(shaft(2, "@.~~!~~.>\n#########")))
    assert (hole.column, "hole in the pile" in hole.message) == (5, True)
    rows = "......&..\n..LLL...1\n" + ".........\n" * 3 + "@~~~....>\n#########"
    assert check_level(runtime_of(rows, "L = lift to=1; 1 = marker")) == []
    assert "no floor" in check_level(runtime_of(rows, "L = lift; 1 = marker"))[0].message


VAULT = "......V....Y.\n>@.d.dV.$..Y.\n#############"


@pytest.mark.parametrize(
    ("legend", "words"),
    [
        ("V = shutter needs=2 latch=yes", "cannot shut 'V', which has latched open by then; to make a trap, wire it"),
        ("V = shutter latch=yes", "which has latched open"),
        ("V = shutter needs=2", "only counts it among the wires that open it"),
        ("V = shutter needs=3 latch=yes", "this loot is behind the shutter 'V', which cannot open without it"),
    ],
)
def test_a_prize_that_is_wired_to_its_own_vault_is_an_error(legend, words):
    [problem] = check_level(runtime_of(VAULT, f"{legend}; d = switch wires=V; $ = loot wires=V,Y; Y = shutter"))
    assert (problem[:2], problem.severity, words in problem.message) == ((5, 9), "error", True)


def test_a_dial_that_its_vault_needs_cannot_be_inside_it():
    legend = "V = shutter needs=3; d = switch wires=V; $ = switch wires=V; Y = wall"
    [problem] = check_level(runtime_of(VAULT, legend))
    assert problem.message.endswith("cannot open without it; move it out, or need fewer")


@pytest.mark.parametrize(
    ("rows", "legend"),
    [
        ("......V.\n@$.d.dV>\n########", "V = shutter needs=3 latch=yes; $ = loot wires=V"),
        (VAULT, "V = shutter needs=2; $ = switch wires=V; Y = wall"),
        (
            "...Y.....V.\n@e.Y.$.d.V>\n###########",
            "V = shutter needs=2; $ = loot wires=V; Y = shutter; e = switch wires=Y",
        ),
    ],
    ids=["a prize outside", "a spare switch inside", "a prize behind another shutter"],
)
def test_a_vault_that_can_work_is_no_error(rows, legend):
    assert check_level(runtime_of(rows, f"{legend}; d = switch wires=V")) == []


def test_a_guard_whose_ladder_passes_his_floor_is_not_told_to_add_one():
    level = load_level(Path(__file__).parents[1] / "cases" / "ladder-past-floor.bamf")
    [problem] = check_level(LevelRuntime(level))
    assert "only at its ends" in problem.message and "join them" not in problem.message


def test_a_problem_on_the_map_can_be_told_in_cells():
    runtime = runtime_of(".....\n@.>.G\n#####", "G = guard facing=left")
    [problem] = check_level(runtime)
    assert problem.cell == (0, 1)
    assert "in view of the guard at cell (4, 1);" in message_in_cells(runtime.level, problem)
