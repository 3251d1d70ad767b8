"""Tests of the solver, on small puzzles and through `bamf solve` and `bamf check --deep`."""

import re
from itertools import count, pairwise
from pathlib import Path

import pytest
from helpers.support import BRIGHT, bamf, corridor, level_text, replay_of, shaft

from bamf.analysis.solver import rollout
from bamf.analysis.solver.budget import Budget
from bamf.analysis.solver.problems import carrier_problems, failure_problems
from bamf.analysis.solver.search import reach, solve, wins
from bamf.level import load_level, parse_level
from bamf.replay.format import format_replay, parse_replay
from bamf.sim.runtime import LevelRuntime

# This is so long that only a search that is lost runs out of it.
TIME_LIMIT = Budget(120)
ROOMS = Path(__file__).parents[2] / "examples" / "rooms"

PUZZLES = {
    "a dog-leg": ("...#.....\n...#.....\n...#.###.\n.....#...\n@....#.>.\n#########", ""),
    "a glass vault": ("......||||\n......|..|\n@.>...|.$|\n##########", ""),
    "a tower": (shaft(3, "........>\n" + "......###\n" * 30 + "@.....###\n#########"), ""),
    "a jump in smoke": ("%%%%%%%%%%%%\n" * 5 + "@%%%%%%%%%%>\n####....####", ""),
    "a crawl": ("...+++...\n...+++...\n@..%%%..>\n#########", ""),
    "a ladder in mesh": ("%%%\n%%>\n+=+\n" + "+=+\n" * 12 + "%=%\n@=%\n###", ""),
    "a key": (".....#...\n.....D...\nk.#@.D..>\n#########", "k = key; D = door key=k"),
    "two switches": (
        "....A..B..\ns@..A.tB.>\n##########",
        "A = shutter; B = shutter; s = switch wires=A; t = switch wires=B",
    ),
    "a timed switch": (
        "...#" + "." * 30 + "D.\n" + "." * 34 + "D.\n" + "." * 34 + "D.\ns@.#" + "." * 30 + "D>\n" + "#" * 36,
        "D = shutter; s = switch wires=D time=1.5",
    ),
    "a lift through smoke": (
        "%%%%%%%%\n%%%%%%%>\n%%%%1%--\n" + "%%%%%%%%\n" * 20 + "s@......\n###LLL##\n########",
        "1 = marker; L = lift to=1 on=no; s = switch wires=L",
    ),
    "a captive down a cliff": (
        shaft(2, "@c..........\n" + "####........\n" * 20 + "####..~....>\n############"),
        "c = captive",
    ),
    "a holdout": ("...D.\nh@.D>\n#####", "h = holdout wires=D; D = shutter"),
    "a safe between bare lamps in a niche": ("###\n**#\n*&#\n@*#\n>##\n###", "* = lamp fragile=yes"),
    "a crumbling floor": ("...\n.@.\n#:#\n...\n..>\n###", ""),
    "a launch through smoke": (
        "........%%%%%%%%%%%%\n" * 15
        + "........%%%%%%$%%%%%\n"
        + "........%%%%%%%%%%%%\n" * 12
        + shaft(2, "@>..................\n##############^#####"),
        "",
    ),
    "boards under a low roof": (shaft(5, "@.........\n#######WW#\n..........\n>.........\n##########"), "W = boards"),
    "two floors of boards": (
        shaft(8, "@.......\n#WW#####\n" + "........\n" * 4 + "#####WW#\n........\n>.......\n########"),
        "W = boards",
    ),
    "a wall of boards far from the chute": (
        (
            ("." * 9 + "#" * 21 + "\n") * 12
            + ".........|"
            + "." * 14
            + "W.....\n"
            + "@..C...~~|"
            + "." * 14
            + "W....>\n"
            + "#" * 30
        ),
        "W = boards; C = chute",
    ),
    "a flight through smoke, far from the chute": (
        ("." * 8 + "#" * 42 + "\n") * 12
        + ("." * 8 + "|" + "." * 15 + "%" * 14 + "." * 12 + "\n") * 3
        + "@..C..~~|"
        + "." * 15
        + "%" * 14
        + "." * 12
        + "\n"
        + ("#" * 24 + "%" * 14 + "." * 12 + "\n") * 4
        + "#" * 24
        + "%" * 14
        + "~" * 10
        + ".>\n"
        + "#" * 24
        + "%" * 14
        + "#" * 12,
        "C = chute",
    ),
    "a climb through smoke between two chutes": (
        "......#%%%%%%%\n" * 3
        + "......#%%%$%%%\n"
        + "......#%%%%%%%\n" * 8
        + ".......%%%%%%%\n@>.C...%%%D%%%\n##############",
        "C = chute; D = chute facing=left",
    ),
    "a sandbag on a plate round a corner": (
        "........#.....D..\n........#.....D..\n..#..#..#..#..D..\n..#..#.....#..D..\nB.#@.#P....#..D.>\n#################",
        "B = sandbag; P = plate wires=D; D = shutter",
    ),
    "three plates and two sandbags": (
        corridor("B.P.B.Q.@.R.......D.>").replace("." * 21, "." * 18 + "D.."),
        "B = sandbag; P = plate wires=D; Q = plate wires=D; R = plate wires=D; D = shutter needs=3",
    ),
    "two plates in turn, each in a pit": (
        "......D..........E.\n" * 2 + "..#...D...#...#..E.\n" * 3 + "P.#@B.D.B.#Q..#..E>\n###################",
        "B = sandbag; P = plate wires=D; Q = plate wires=E; D = shutter; E = shutter",
    ),
    "three dials in three rooms": (
        shaft(2, "......#.......#.......#....D.\ns@....#...s...#....s..#....D>\n" + "#" * 29).replace(
            "." * 29, "." * 27 + "D."
        ),
        "s = switch wires=D time=4; D = shutter needs=3",
    ),
    "a holdout with two pumps": (
        shaft(2, "......#.......#......\np@....#...h...#...p.>\n" + "#" * 21),
        "h = holdout duration=20; p = pump wires=h time=5",
    ),
    "a holdout kept going by a plate": (corridor("@.h....P..>"), "h = holdout duration=9; P = plate wires=h"),
    "a secret that opens the way": ("......D.\n?.#@..D>\n########", "? = secret wires=D; D = shutter"),
    "a jewel that shuts the way in": (
        "...........\n.#D#####E#.\n.#.......#.\n@#...$...#>\n###########",
        "$ = loot wires=D,E; D = shutter open=yes; E = shutter",
    ),
    "a trigger in the air": (
        "T.....D.\n" + "......D.\n" * 6 + "...@..D>\n########",
        "T = trigger wires=D; D = shutter",
    ),
    "a trigger to be avoided": (
        "......#.D.\n......#.D.\n..TT....D.\n@.TT....D.\n######..D.\n######..D>\n##########",
        "T = trigger wires=D; D = shutter open=yes",
    ),
    "a key that a guard carries": (".....D.\nk@.G.D>\n#######", "k = key; D = door key=k; G = guard carries=k"),
}


def assert_solved(level):
    replay = solve(level, TIME_LIMIT).replay
    assert replay
    replay = parse_replay(format_replay(replay))
    assert wins(level.without_guards(), replay)
    teleports = [tick for tick, command in replay.changes.items() if command.teleport]
    assert all(later - earlier >= 18 for earlier, later in pairwise(teleports))


@pytest.mark.parametrize("name", PUZZLES)
def test_the_solver_wins_each_puzzle_at_a_human_pace(name):
    assert_solved(parse_level(level_text(*PUZZLES[name])))


def test_the_solver_spends_no_moves_on_dials_whose_shutters_have_latched():
    rows = [
        "##################################################",
        "........A........B........C.......................",
        "........A........B........C........#.......#......",
        "........A........B........C................#......",
        "@.a.a.a.A.b.b.b..B.c.c.c..C..p.....#..h.........p>",
        "##################################################",
    ]
    locks = [f"{each.lower()} = switch wires={each} time=7; {each} = shutter needs=3 latch=yes" for each in "ABC"]
    legend = "; ".join([*locks, "h = holdout duration=20; p = pump wires=h time=5"])
    assert reach(parse_level(level_text("\n".join(rows), legend)), 0, TIME_LIMIT, most_moves=500).replay


def test_the_command_writes_a_replay_that_wins_without_guards(tmp_path):
    assert bamf("solve", "house", "-o", tmp_path / "a.replay").exit_code == 0
    result = bamf("replay", "house", tmp_path / "a.replay", "--no-guards")
    assert (result.stdout[:3], result.stderr) == ("won", "")


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        ("....+++\n....+$+\n@$.>+++\n#######", ":5:6: error: no route was found to this loot"),
        ("..+.\n@$+>\n####", ":5:4: error: no route was found to this exit"),
    ],
)
def test_with_no_route_the_solver_names_what_it_could_not_reach_and_claims_no_proof(tmp_path, rows, words):
    (tmp_path / "a.bamf").write_text(level_text(rows))
    (tmp_path / "a.replay").write_text("mine")
    result = bamf("solve", tmp_path / "a.bamf", "-o", tmp_path / "a.replay")
    assert (result.exit_code, result.stderr.count("error:"), (tmp_path / "a.replay").read_text()) == (1, 1, "mine")
    assert words in result.stderr and "not a proof" in result.stderr


@pytest.mark.parametrize(
    ("rows", "legend", "column", "words"),
    [
        (
            "...D....Y.\n>@.D.k.$Y.",
            "D = door key=k; k = key; Y = shutter; $ = loot wires=Y",
            4,
            "past this door to the loot at 5:8, .*its key, at 5:6, was never reached",
        ),
        ("....D...\n>@G.D.k$", "D = door key=k; k = key; G = guard carries=k", 5, "the hook of its spare key, at 5:7"),
        (
            "#..X...#\n>@.X..$#",
            "X = shutter open=yes; $ = loot wires=X",
            4,
            "past this shutter to the exit .*taking the loot at 5:7 shuts it",
        ),
        (
            "....#X.\n.#...X.\nP#@L.X>",
            "P = plate wires=X; X = shutter; L = lantern",
            6,
            "needs a sandbag in reach",
        ),
        ("...W..\n>@.W.$", "W = boards", 4, "past these boards .*nothing hit them at loud speed"),
        ("...X..\n>@.Xs$", "X = shutter; s = switch wires=X", 4, "its switch, at 5:5, was never reached"),
        ("...X..\n>@.X.$", "X = shutter", 4, "nothing is wired to it"),
    ],
)
def test_a_failed_search_names_the_gate_that_bars_the_way(rows, legend, column, words):
    floor = "#" * rows.index("\n")
    level = parse_level(level_text(f"{rows}\n{floor}", legend))
    [problem] = failure_problems(level, solve(level, TIME_LIMIT))
    assert problem[:2] == (4, column) and re.search(words, problem.message)


def test_a_long_holdout_does_not_keep_the_search_past_its_time_limit(monkeypatch):
    budget, ticks, step = Budget(500, clock=count().__next__), [], rollout.step
    monkeypatch.setattr(rollout, "step", lambda *arguments: ticks.append(1) or step(*arguments))
    level = parse_level(level_text(corridor("@h.>"), "h = holdout duration=3600"))
    assert solve(level, budget)[:3:2] == (None, True) and len(ticks) < 2000
    assert not wins(
        parse_level(level_text(corridor("@.>"))),
        replay_of("99 teleport 2.5 3.1; 110 end"),
        budget._replace(seconds=50).start(),
    )


def test_a_lamp_that_takes_the_key_press_meant_for_a_door_is_put_out_first(tmp_path):
    level = Path(__file__).parents[1] / "cases" / "false-proof.bamf"
    assert bamf("solve", level, "-o", tmp_path / "a.replay").exit_code == 0
    assert bamf("replay", level, tmp_path / "a.replay", "--no-guards").stdout.startswith("won")


def test_a_route_that_does_not_win_the_real_level_is_never_called_a_proof(monkeypatch):
    open_way = LevelRuntime(parse_level(level_text("....\n@..>\n####")))
    monkeypatch.setattr("bamf.analysis.solver.search._UnlitRuntime", lambda _: open_way)
    assert solve(parse_level(level_text("..+.\n@.+>\n####")), TIME_LIMIT)[:3:2] == (None, False)


def test_the_solver_stops_at_its_time_limit():
    assert solve(load_level("gasworks"), Budget(0))[:3:2] == (None, True)


@pytest.mark.parametrize(("prize", "trivial"), [("$", True), ("&", False)])
def test_a_deep_check_warns_when_ignoring_the_guards_wins(tmp_path, prize, trivial):
    rows = shaft(2, f"..#.........\n@.#..{prize}..G..>\n############")
    (tmp_path / "a.bamf").write_text(level_text(rows, "G = guard facing=left", BRIGHT))
    result = bamf("check", "--deep", tmp_path / "a.bamf")
    assert ("the level is trivial" in result.stderr) == trivial


@pytest.mark.parametrize(
    ("between", "patrol", "warns"), [("|", "", False), ("+", "", True), ("D", "patrol=1,2", False)]
)
def test_a_deep_check_warns_when_only_the_spare_of_a_carried_key_can_be_reached(tmp_path, between, patrol, warns):
    rows = f".D....{between}....\n>Dk@.1{between}.G.2\n###########"
    legend = f"k = key; D = door key=k; G = guard carries=k {patrol}; 1 = marker; 2 = marker"
    (tmp_path / "a.bamf").write_text(level_text(rows, legend))
    result = bamf("check", "--deep", tmp_path / "a.bamf")
    assert (result.exit_code, ":5:9: warning: no route was found that takes the key" in result.stderr) == (warns, warns)


@pytest.mark.parametrize(
    ("rows", "legend", "blamed"),
    [
        (  # Of two guards with keys, only the one behind the mesh is out of reach.
            ".D..E......+....\n>D.kEj@.H..+.G..",
            "j = key; E = door key=j; H = guard carries=j; G = guard carries=k",
            [(5, 14)],
        ),
        (".D....D....\n>Dk@..D.G..", "G = guard carries=k patrol=k", []),  # His one stop is the key's hook.
        (  # His stops are behind locked doors, and he walks between them past the thief.
            "...D.....D....\n>2.D.k@..D.G.1",
            "G = guard carries=k patrol=1,2; 1 = marker; 2 = marker",
            [],
        ),
    ],
)
def test_only_a_carrier_whom_the_thief_cannot_meet_is_warned_of(rows, legend, blamed):
    floor = "#" * rows.index("\n")
    level = parse_level(level_text(f"{rows}\n{floor}", f"k = key; D = door key=k; {legend}"))
    assert [problem[:2] for problem in carrier_problems(level, lambda changed: solve(changed, TIME_LIMIT))] == blamed


@pytest.mark.parametrize("path", sorted(ROOMS.glob("*.bamf")), ids=lambda path: path.stem)
def test_the_solver_wins_each_example_room(path):
    assert_solved(load_level(path))
