"""Sentries take news to bells, and each incident locks the building down by one lasting stage."""

from pathlib import Path

import pytest
from helpers.runs import advance
from helpers.support import BRIGHT, DARK, Played, corridor, level_text, play, runtime_of

from bamf.geometry import Cell
from bamf.level import parse_level
from bamf.replay.timeline import Run, checkpoints_near
from bamf.sim.guards.ai import start_investigating
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Command
from bamf.textfile import BadFileError

CASES = Path(__file__).parents[2] / "cases"
# A thief on the roof, at y = 1.125, is out of sight from the floor. He gets there by way of the hatch at the left.
HOUSE = """
    ..............................
    ..............................
    ..############################
    ..............................
    ..............................
    {}
    ##############################
    """
LEGEND = "S = sentry facing=left; T = sentry; B = bell"
LOCKABLE = f"{BRIGHT}\nlockdown:"
SEEN_AND_GONE = "30 teleport 0.5 5.125; 31 teleport 0.5 1; 32 teleport 20.5 1.125"


def in_house(floor, actions, legend="", light=BRIGHT, lockdown="lockdown:"):
    return play(HOUSE.format(floor.ljust(30, ".")), actions, f"{LEGEND}; {legend}", f"{light}\n{lockdown}")


def story(trace, *more):
    """Return the types of the events that concern news and bells, in order."""
    types = "loss_noticed", "body_found", "bell_run_started", "bell_rung", "lockdown_advanced", *more
    return [event["type"] for event in trace.events(*types)]


RUNG = ["bell_run_started", "bell_rung", "lockdown_advanced"]


def test_the_crier_runs_for_the_bell_once_he_has_lost_the_thief_while_the_others_search():
    trace = in_house("......@.....S...........T...B", f"{SEEN_AND_GONE}; 600 end")
    [run], [rung] = trace.events("bell_run_started"), trace.events("bell_rung")
    assert (run["guard"], trace.guard("state")[run["tick"] - 2]) == (0, "alert")
    assert trace.guard("state", 1)[run["tick"]] == "searching"
    assert trace.of("lockdown")[rung["tick"] - 1 :] == [0] + [1] * (len(trace) - rung["tick"])


def test_six_criers_are_one_incident_however_far_the_bells():
    trace = in_house("......@..SSSSSS.B...........B", f"{SEEN_AND_GONE}; 1500 end")
    assert story(trace) == RUNG


def test_a_sentry_takes_a_marksmans_cry_to_the_bell():
    trace = in_house("......@.....M.......R...B", f"{SEEN_AND_GONE}; 300 end", "M = marksman facing=left; R = sentry")
    assert [event["guard"] for event in trace.events("bell_rung")] == [1]


@pytest.mark.parametrize(("thing", "actions"), [("$", "0 +left; 8 -left"), ("&", "0 +use")])
def test_an_empty_plinth_or_an_open_safe_is_reported_once(thing, actions):
    floor = f"...1.{thing}@.....B...............P2"
    legend = "P = sentry patrol=2,1; 1 = marker; 2 = marker; & = safe time=0.3"
    trace = in_house(floor, f"{actions}; {SEEN_AND_GONE}; 2600 end", legend)
    assert story(trace, "seen") == ["loss_noticed", *RUNG]
    assert trace.alert_states()[-1] == "calm"


def test_darkness_hides_an_empty_plinth():
    assert story(in_house(".....$@.......S.B", "0 +left; 20 -left; 100 end", light=DARK)) == []


def test_a_colleague_who_is_down_is_reported_once_and_then_woken():
    legend = "Z = guard asleep=yes; P = sentry patrol=2,1; 1 = marker; 2 = marker"
    gone = "55 teleport 0.5 5.125; 56 teleport 0.5 1; 57 teleport 20.5 1.125"
    trace = in_house("...1..@Z....B...............P2", f"0 +use; {gone}; 1200 end", legend)
    assert story(trace) == ["body_found", *RUNG]
    assert trace.alert_states()[:3] == ["calm", "down", "searching"]


def test_a_muffled_bell_advances_nothing_and_the_runner_tries_the_next():
    seen = (
        "0 +use; 95 teleport 12.5 5.125; 125 teleport 0.5 5.125; 126 teleport 0.5 1; 127 teleport 20.5 1.125; 900 end"
    )
    one, two = (in_house(f"...@B..................S.....{last}", seen) for last in ".B")
    assert [event["tick"] for event in one.events("bell_muffled")] == [89]
    assert ([event["muffled"] for event in one.events("bell_rung")], one.last.lockdown.stage) == ([True], 0)
    assert two.last.lockdown.stage == 1


def test_nobody_runs_again_to_a_bell_that_has_been_found_muffled():
    seen = "{} teleport 12.5 5.125; {} teleport 0.5 5.125; {} teleport 0.5 1; {} teleport 20.5 1.125".format
    again = f"1998 teleport 0.5 1; 1999 teleport 0.5 5.125; {seen(2000, 2030, 2031, 2032)}"
    trace = in_house("...@B..................SS", f"0 +use; {seen(95, 125, 126, 127)}; {again}; 2200 end")
    assert (trace.last.tally.seen, story(trace)) == (2, ["bell_run_started", "bell_rung"])


def test_a_bell_only_calls_the_guards_in_a_level_without_a_lockdown():
    trace = in_house("......@..SSS.B", f"{SEEN_AND_GONE}; 1300 end", lockdown="")
    assert (story(trace), trace[-1]["lockdown"]) == (["bell_run_started", "bell_rung"], 0)


def test_a_runner_who_is_shut_off_from_one_bell_goes_to_another():
    rows = HOUSE.format("...B..@.....S.DB..............")
    trace = play(rows, f"{SEEN_AND_GONE}; 400 end", f"{LEGEND}; D = shutter", BRIGHT)
    assert [event["bell"] for event in trace.events("bell_run_started", "bell_rung")] == [1, 0, 0]


def test_a_fall_built_elsewhere_intercepts_the_runner():
    runtime = runtime_of(
        corridor("...........................@.....S.....B", height=14), LEGEND, "ambient: intensity=0.3\nlockdown:"
    )
    lost = "80 teleport 0.5 14.125"
    left, stopped = (
        Played(runtime, f"{lost}; {drop}; 400 end") for drop in ("", "230 teleport 0.5 1; 260 teleport 39.5 10")
    )
    assert (story(left), story(stopped, "knocked_out")) == (RUNG, ["bell_run_started", "knocked_out"])


def test_a_bell_calls_guards_but_bars_no_objective():
    rows = HOUSE.format("......@.....S.B............R..").replace(".....\n    ..#", "...$.\n    ..#")
    trace = play(
        rows, f"{SEEN_AND_GONE}; 300 teleport 28.5 1.125; 310 end", f"{LEGEND}; R = guard asleep=yes", LOCKABLE
    )
    assert (trace.last.lockdown.stage, trace.last.done) == (1, 1)
    assert any(event["radius"] == 60 and event["urgent"] for event in trace.events("noise"))


WATCHED = "..a..b..c....C..\n" + corridor("@sh.............")
WIRED = "C = camera cone=30; a = lamp on=no; b = lamp on=no; c = lamp on=no; s = switch wires=a; h = holdout time=0.1"
STAGES = f"{BRIGHT}\nlockdown: first=a second=b third=c"


def sightings(*ticks):
    return "".join(f"{tick} teleport 13.5 4.125; {tick + 30} teleport 0.5 4.125;" for tick in ticks)


def lamps_lit(trace):
    return [trace.runtime.is_lit(trace.last, lamp) for lamp in range(3)]


@pytest.mark.parametrize(
    ("actions", "stage"),
    [
        (sightings(0, 400) + "500 end", 1),
        ("0 teleport 13.5 4.125; 2000 end", 1),
        (sightings(0, 950) + "1000 end", 2),
        (sightings(0, 950, 1900, 2850) + "2900 end", 3),
        ("0 teleport 2.9 4.125; 2 +use; 60 end", 0),
    ],
    ids=["twice within 15 s", "one long sighting", "two incidents", "four incidents", "a holdout"],
)
def test_a_camera_advances_one_lasting_stage_for_each_incident(actions, stage):
    trace = play(WATCHED, actions, WIRED, STAGES)
    assert trace.events("alarm_sounded")
    assert [event["stage"] for event in trace.events("lockdown_advanced")] == list(range(1, stage + 1))
    assert (trace[-1]["lockdown"], lamps_lit(trace)) == (stage, [lamp < stage for lamp in range(3)])


def test_a_camera_advances_nothing_in_a_level_without_the_setting():
    trace = play(WATCHED, sightings(0) + "60 end", WIRED, BRIGHT)
    assert (bool(trace.events("alarm_sounded")), trace[-1]["lockdown"]) == (True, 0)


@pytest.mark.parametrize(
    "throws", ["0 +use; 1 -use;" + sightings(5), sightings(5) + "40 +use;"], ids=["before", "after"]
)
def test_the_lockdown_overrides_a_switch(throws):
    trace = play(WATCHED, throws + "60 end", WIRED, STAGES)
    assert (len(trace.events("switch_thrown")), lamps_lit(trace)[0]) == (1, True)


def test_a_reserve_is_absent_until_he_is_switched_on_and_out_of_the_thiefs_sight():
    legend = "R = sentry on=no facing=left; s = switch wires=R"
    gone = "99 teleport 0.5 5.125; 100 teleport 0.5 1; 101 teleport 20.5 1.125"
    trace = in_house(".....s@.....R", f"5 +use; 6 -use; 10 teleport 12.5 5.125; {gone}; 110 end", legend)
    assert trace.alert_states()[:2] == ["reserve", "calm"]
    assert [event for event in trace.events() if "guard" in event and event["tick"] < 100] == []
    assert [event["tick"] for event in trace.events("reserve_arrived")] == [100]
    assert in_house(".....s@.....R", f"{SEEN_AND_GONE}; 60 end", legend).alert_states() == ["reserve"]


def test_a_level_with_reserves_and_a_lockdown_plays_without_its_guards():
    level = parse_level(level_text(corridor("@..R.B.>"), "R = sentry on=no; B = bell", "lockdown: first=R"))
    assert Played(LevelRuntime(level.without_guards()), "0 +right; 90 end").status == "won"


@pytest.mark.parametrize(("glyph", "message"), [("x", "is not on the map"), ("G", "is defined as guard; name a")])
def test_a_stage_that_names_the_wrong_glyph_is_an_error(glyph, message):
    with pytest.raises(BadFileError, match=f"second: .{glyph}. {message}"):
        parse_level(level_text(corridor("@.G"), light=f"lockdown: second={glyph}"))


def test_one_hop_out_of_sight_leaves_a_lockdown_and_is_hunted_down_but_two_get_away():
    rows = """
        ..............................
        ..............................
        ..############################
        ..............................
        ...........%%.................
        ...........%%....@...7.U8S.B..
        ##############################
        """
    hop = "30 teleport 13.4 3.9; 31 teleport 3.5 3.9"
    once, twice = (
        play(
            rows,
            f"{hop}; {more}; 1500 end",
            f"{LEGEND}; U = sentry facing=left patrol=7,8; 7 = marker; 8 = marker",
            LOCKABLE,
        )
        for more in ("", "60 teleport 0.5 5.125; 61 teleport 0.5 1; 62 teleport 20.5 1.125")
    )
    assert (once[-1]["lockdown"], once.status) == (1, "dead")
    assert (twice.status, twice.alert_states()[-1]) == ("playing", "calm")


def test_no_checkpoint_is_taken_while_a_runner_is_on_his_way_or_a_sentry_is_searching():
    rows = HOUSE.format("......@.....S...............B.").replace("..........\n    ..#", "!.........\n    ..#")
    run = Run(runtime_of(rows, LEGEND, LOCKABLE))
    advance(run, f"{SEEN_AND_GONE}; 40 end")
    while run.state.guards[0].alert_state != "calm":
        assert not run.checkpoints
        run.advance(Command())
    assert [state.lockdown.stage for state in run.checkpoints] == [1]


@pytest.mark.parametrize(("distance", "is_taken"), [(15, False), (40, True)])
def test_a_search_keeps_a_checkpoint_from_being_taken_only_near_it(distance, is_taken):
    roof = "." * 60
    flag = roof[: 10 + distance] + "!" + roof[11 + distance :]
    rows = "\n".join([roof, flag, ".." + "#" * 58, roof, roof, "......@.....S".ljust(60, "."), "#" * 60])
    run = Run(runtime_of(rows, LEGEND, BRIGHT))
    advance(run, f"{SEEN_AND_GONE.replace('20.5', str(distance + 10.5))}; 300 end")
    assert run.state.guards[0].alert_state == "searching"
    assert bool(run.checkpoints) == is_taken


def test_no_checkpoint_is_taken_on_the_way_of_a_search_that_is_far_off_at_both_ends():
    run = Run(runtime_of(corridor("S" + "." * 27 + "@.....!" + "." * 30), "S = sentry facing=left", DARK))
    searching = start_investigating(run.state.guards[0], AlertState.SEARCHING, Cell(60, 3).centre)
    run.state = run.state.with_guard(0, searching._replace(is_hunting=True))
    advance(run, "5 teleport 34.5 3.1; 10 end")
    assert checkpoints_near(run.runtime, run.state) and not run.checkpoints


def test_a_retry_skips_a_checkpoint_from_which_a_sentry_is_about_to_run_for_a_bell():
    rows = HOUSE.format("1....$@.....B............P....").replace("..........\n    ..#", "!.........\n    ..#")
    run = Run(runtime_of(rows, "P = sentry patrol=1; 1 = marker; B = bell", BRIGHT))
    advance(run, "0 +left; 8 -left; 20 teleport 0.5 5.125; 21 teleport 0.5 1; 22 teleport 20.5 1.125; 200 end")
    assert run.checkpoints and run.state.guards[0].report
    run.retry()
    assert run.state.tick == 0


def case_with_sentries(name, old="", new="", more=""):
    """Play one of the stored exploits of the ordinary guard, with sentries in his place and any edit to its map."""
    text = (CASES / f"{name}.bamf").read_text().replace("= guard", "= sentry").replace(old, new) + "\nB = bell\n"
    text = text.replace("[map]", "lockdown:\n[map]")
    actions = (CASES / f"{name}.replay").read_text().split("\n", 2)[2]
    return Played(LevelRuntime(parse_level(text if "G =" in text else f"{text}G = sentry\n")), actions + more)


@pytest.mark.parametrize("name", ["behind-an-alert-guard", "drop-chain", "free-lure", "overhead-takedown"])
def test_an_exploit_of_the_ordinary_guard_fails_against_a_sentry(name):
    trace = case_with_sentries(name)
    assert (trace.status, trace.last.done) == ("dead", 0)


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [("grab-under-six-guns", ">..................GGG.", "...................GGGB"), ("wait-it-out", "G...", "G..B")],
)
def test_a_grab_or_waiting_it_out_costs_a_stage(name, old, new):
    assert case_with_sentries(name, old, new, "1400 end")[-1]["lockdown"] == 1


@pytest.mark.parametrize(("drop", "arrivals"), [("0 teleport 8.5 1", 0), ("0 teleport 4.5 1", 1)])
def test_a_reserve_stays_away_if_the_boards_at_his_post_are_broken(drop, arrivals):
    rows = "..........\n" * 8 + "..#.......\ns.#.@...R.\n########W#\n########.#\n########.#\n##########"
    back = "60 teleport 8.5 2; 61 teleport 0.5 4; 62 teleport 0.5 9.125; 70 +use; 120 end"
    trace = play(rows, f"{drop}; {back}", "W = boards; R = sentry on=no; s = switch wires=R")
    assert trace.events("switch_thrown") and len(trace.events("boards_broken")) == 1 - arrivals
    assert (len(trace.events("reserve_arrived")), trace.last.tally.takedowns) == (arrivals, 0)
