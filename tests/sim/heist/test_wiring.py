"""Plates, triggers, wired prizes, things that count their wires, and holdouts that need tending."""

import pytest
from helpers.support import BRIGHT, corridor, level_text, play, replay_of, runtime_of, shaft

from bamf.geometry import TILE
from bamf.level import parse_level
from bamf.replay.timeline import RetryMode, Run
from bamf.sim.preview.fall import predict_flight
from bamf.sim.preview.release import predict_release
from bamf.sim.state import Command
from bamf.sim.step import first_state, step
from bamf.textfile import BadFileError

PLATE = "P = plate wires=X; X = shutter"


def ticks_of(trace, *types):
    return [event["tick"] for event in trace.events(*types)]


def door_moves(trace):
    return [(event["tick"], event["type"][5:]) for event in trace.events("door_opened", "door_closed")]


def visit(*columns, every=10, use=0):
    """Return the actions that teleport to each column of a corridor in turn, and hold `use` there for some ticks."""
    actions = []
    for turn, column in enumerate(columns):
        tick = turn * every
        actions += [f"{tick} teleport {column + 0.5} 3.125", *[f"{tick + 1} +use; {tick + 1 + use} -use"] * bool(use)]
    return "; ".join(actions)


def test_a_plate_is_on_only_while_the_thief_stands_on_it():
    trace = play(corridor("@.P...X"), f"{visit(0, 2, 4, 2)}; 40 +jump; 50 end", PLATE)
    assert door_moves(trace) == [(10, "opened"), (20, "closed"), (30, "opened"), (40, "closed")]


def test_a_plate_with_a_time_stays_on_that_long_after_the_last_step_off_it():
    trace = play(corridor("@.P...X"), f"{visit(2, 4, 2, 4)}; 99 end", "P = plate time=0.5 wires=X; X = shutter")
    assert door_moves(trace) == [(0, "opened"), (59, "closed")]


@pytest.mark.parametrize(("thing", "holds"), [("sandbag", True), ("lantern", False)])
def test_a_sandbag_holds_a_plate_and_a_lantern_does_not(thing, holds):
    actions = "0 +carry; 1 -carry; 2 teleport 3.5 3.125; 5 +carry; 10 teleport 0.5 3.125; 30 end"
    trace = play(corridor("@b.P..X"), actions, f"{PLATE}; b = {thing}")
    assert door_moves(trace) == [(2, "opened")] + [(10, "closed")] * (not holds)


def test_a_guard_works_a_plate_as_he_passes_and_his_body_holds_it():
    legend = f"{PLATE}; G = guard patrol=1; 1 = marker"
    assert [move for _, move in door_moves(play(corridor("@G.P.1.X"), "120 end", legend))] == ["opened", "closed"]
    downed = play(
        corridor("@G....P..X"),
        "0 +use; 90 +carry; 92 teleport 6.5 3.125; 93 -carry; 95 +carry; 100 teleport 0.5 3.125; 129 end",
        f"{PLATE}; G = sentry",
    )
    assert door_moves(downed) == [(92, "opened")]


@pytest.mark.parametrize(("floor", "moves"), [("@.PP..X", 1), ("@.P.P.X", 1), ("@.P.Q.X", 2)])
def test_plates_with_one_glyph_never_undo_each_other(floor, moves):
    rows = f"..b....\n{floor}\n#######"
    trace = play(shaft(2, rows), "30 teleport 4.2 3.125; 40 end", f"{PLATE}; Q = plate wires=X; b = sandbag")
    assert len(door_moves(trace)) == moves


def test_a_guard_does_not_try_to_throw_a_trigger_back():
    legend = "t = trigger wires=a; a = lamp; G = guard facing=left"
    trace = play(corridor("@t......a.G"), f"{visit(1, 0)}; 400 end", legend)
    assert trace.alert_states() == ["calm"] and ticks_of(trace, "switch_thrown") == [0]


@pytest.mark.parametrize(
    ("actions", "is_tripped"), [("0 +right", True), (visit(2), True), (visit(4), False), ("0 teleport 2.5 1", False)]
)
def test_a_trigger_feels_the_thief_enter_on_foot_or_by_teleport_but_not_teleport_past(actions, is_tripped):
    trace = play(corridor("@.t...X"), f"{actions}; 12 end", "t = trigger wires=X; X = shutter")
    assert bool(door_moves(trace)) == is_tripped


@pytest.mark.parametrize(("time", "moves"), [(0, [(0, "opened")]), (0.5, [(0, "opened"), (79, "closed")])])
def test_a_trigger_stays_tripped_unless_it_has_a_time(time, moves):
    trace = play(
        corridor("@.t...X"), f"{visit(2, 4, every=50)}; 120 end", f"t = trigger time={time} wires=X; X = shutter"
    )
    assert door_moves(trace) == moves


def test_guards_pass_through_a_trigger():
    legend = "t = trigger wires=X; X = shutter; G = guard patrol=1; 1 = marker"
    trace = play(corridor("@G.t.1.X"), "120 end", legend)
    assert trace.guard("x")[-1] == 5.5 and not door_moves(trace)


@pytest.mark.parametrize("kind", ["loot", "secret", "safe time=0.1", "key time=0.1", "captive time=0.1"])
def test_taking_a_prize_throws_its_wires_in_that_tick(kind):
    trace = play(corridor("@..o..X"), f"{visit(3, use=20)}; 30 end", f"o = {kind} wires=X; X = shutter open=yes")
    assert ticks_of(trace, "objective_taken") == ticks_of(trace, "trap_sprung") == ticks_of(trace, "door_closed") != []


def test_a_second_jewel_does_not_undo_the_first_but_a_plate_does():
    trace = play(
        corridor("@.$.$.P..X"), f"{visit(2, 4, 6)}; 30 end", "$ = loot wires=X; P = plate wires=X; X = shutter"
    )
    assert door_moves(trace) == [(0, "opened"), (20, "closed")]


@pytest.mark.parametrize(
    ("fields", "every", "moves"),
    [
        ("needs=3", 20, [(41, "opened"), (60, "closed")]),
        ("needs=3", 31, []),
        ("needs=3 latch=yes", 20, [(41, "opened")]),
        ("needs=1", 20, [(1, "opened"), (100, "closed")]),
        ("latch=yes", 20, [(1, "opened")]),
    ],
)
def test_a_shutter_opens_while_enough_dials_are_on_at_once(fields, every, moves):
    legend = f"d = switch time=1 wires=X; X = shutter {fields}"
    trace = play(corridor("@.d...d...d..X"), f"{visit(2, 6, 10, every=every, use=1)}; 130 end", legend)
    assert door_moves(trace) == moves
    assert ticks_of(trace, "interlock_changed") == [tick for tick, _ in moves]


def test_a_lamp_can_count_sources_of_different_kinds():
    legend = "$ = loot wires=a; P = plate wires=a; a = lamp on=no needs=2"
    lights = play(corridor("@.$.P.a"), f"{visit(4, 2, 4)}; 30 end", legend).of("light")
    assert max(lights[:20]) == 0 < lights[20]


def test_the_lockdown_overrides_a_latch():
    legend = "P = plate wires=X; X = shutter open=yes latch=yes; C = camera direction=0 cone=30"
    rows = "....C...\n........\n........\n@.P....X\n########"
    trace = play(rows, f"{visit(2, 4)}; 90 end", legend, f"{BRIGHT}\nlockdown: first=X")
    assert trace[-1]["lockdown"] == 1 and door_moves(trace) == [(0, "closed")]


PUMP_HOUSE = corridor("@H...p...p")
PUMPS = "H = holdout time=0.1 duration=2 {}; p = pump time=1.5 wires=H"


def test_a_holdout_with_two_pumps_cannot_be_won_standing_at_one():
    trace = play(PUMP_HOUSE, "0 +use; 10 teleport 5.5 3.125; 600 end", PUMPS.format(""))
    assert len(trace.events("switch_thrown")) > 10 and trace.last.holding_out == ((0, 120),)
    assert len(trace.events("holdout_stalled")) == 1


def test_a_holdouts_clock_runs_for_its_duration_while_every_pump_is_going():
    trace = play(PUMP_HOUSE, f"{visit(1, 5, 9, 0, 0, 5, 9, 5, 9, 5, every=40, use=30)}; 400 end", PUMPS.format(""))
    (start, again), (_, stop) = ticks_of(trace, "holdout_resumed"), ticks_of(trace, "holdout_stalled")
    (end,) = ticks_of(trace, "objective_completed")
    assert (stop - start) + (end - again) == 120 and again > stop


def test_rewinding_a_tended_holdout_returns_to_the_very_state():
    actions = f"{visit(1, 5, 9, 0, 0, 5, 9, every=40, use=30)}; 300 end"
    run = Run(runtime_of(PUMP_HOUSE, PUMPS.format("")), RetryMode.REWIND)
    for command in replay_of(actions).commands():
        run.advance(command)
    states = play(PUMP_HOUSE, actions, PUMPS.format("")).states
    while run.state.tick > 37:
        run.rewind(37)
        assert run.state == states[run.state.tick - 1]


def test_holdouts_may_be_wired_in_a_ring_if_a_pump_can_start_one():
    legend = "H = holdout needs=1 wires=J; J = holdout wires=H; p = pump wires=H"
    assert runtime_of(corridor("@HJp"), legend).level.conditions == {"H": (1, False), "J": (1, False)}


def test_a_holdout_can_ask_for_fewer_pumps():
    trace = play(PUMP_HOUSE, "0 +use; 10 teleport 5.5 3.125; 200 end", PUMPS.format("needs=1"))
    assert trace.events("objective_completed")


def test_a_pump_needs_footing():
    assert not play(corridor("@p"), "0 +use; 0 +jump; 35 end", "p = pump").events("switch_thrown")


@pytest.mark.parametrize("source", ["trigger wires=X", "loot wires=X"])
def test_the_preview_allows_for_a_floor_that_the_fall_itself_opens(source):
    rows = shaft(3, ".t.\n...\n...\n@..\n#X#\n" + "#.#\n" * 14 + "###")
    runtime = runtime_of(rows, f"t = {source}; X = shutter")
    state = first_state(runtime)
    click = Command(teleport=(state.thief.x * 3, state.thief.height // 2))
    assert predict_flight(runtime, state, [click]).fall.landing == "fatal"
    assert play(rows, "0 teleport 1.5 0.875; 99 end", f"t = {source}; X = shutter").status == "dead"


@pytest.mark.parametrize(("floor", "landing"), [("G.P1", "fatal"), ("G.1P", "soft")])
def test_the_preview_allows_for_a_far_guard_who_steps_on_a_plate(floor, landing):
    rows = shaft(4, f"@..#{'.' * 30}{floor}\n#X{'#' * 36}\n" + "#.#\n" * 15 + "###")
    legend = "P = plate time=9 wires=X; X = shutter; G = guard patrol=1; 1 = marker"
    state = play(rows, "15 end", legend).last
    runtime, click = runtime_of(rows, legend), Command(teleport=(state.thief.x * 3, state.thief.height // 2))
    assert predict_flight(runtime, state, [click]).fall.landing == landing
    state, _ = step(runtime, state, click)
    for _ in range(99):
        state, _ = step(runtime, state, Command())
    assert bool(state.death) == (landing == "fatal")


def test_the_arc_of_an_item_allows_for_a_sandbag_that_holds_a_plate():
    rows = shaft(3, "....b..\nb@..P.L\n##X####\n##.#\n####")
    legend = "P = plate wires=X; X = shutter open=yes; b = sandbag; L = lift"
    trace = play(rows, "30 +carry; 31 -carry; 32 teleport 2.5 1; 33 end", legend)
    arc = predict_release(trace.runtime, trace.last)
    assert arc.path[-1] == (2.5 * TILE, 5 * TILE)


@pytest.mark.parametrize(
    ("rows", "legend", "row"),
    [
        # The sandbag slides over a plate, and then through the hatch that this has opened.
        ("@b)P......\n####XXXXXX\n..........\n##########", "P = plate time=9 wires=X; X = shutter", 8),
        # It comes to rest across a plate and the hatch, which then opens under it.
        ("@bP.\n##X#\n##.#\n####", "P = plate time=9 wires=X; X = shutter", 8),
        # Another sandbag keeps the hatch open.
        ("@b..c\n##X#P\n##.##\n#####", "P = plate wires=X; X = shutter; c = sandbag", 8),
    ],
)
def test_the_arc_of_a_sandbag_allows_for_the_plates(rows, legend, row):
    actions = "20 +carry; 21 -carry; 22 teleport 2.5 2; 24 +carry; 25 teleport 0.5 5.125; 120 end"
    trace = play(shaft(5, rows), actions, f"{legend}; b = sandbag; ) = chute")
    arc = predict_release(trace.runtime, trace.states[23])
    assert arc.path == [state.loose[-1][1:3] for state in trace.states[24 : 24 + len(arc.path)]]
    assert arc.path[-1][1] == row * TILE


@pytest.mark.parametrize(
    ("floor", "legend", "error"),
    [
        ("@ssX", "s = switch wires=X; X = shutter needs=3", "needs: only 2 things are wired to 'X'"),
        ("@PPX", "P = plate wires=X; X = shutter needs=2", "only 1 thing is wired.*that touch count as one"),
        ("@X", "X = shutter latch=yes", "latch: nothing is wired to 'X'"),
        ("@sX", "s = switch wires=X; X = shutter needs=0.5", "not a whole number"),
        ("@H", "H = holdout wires=H", "cannot keep itself going"),
        ("@HJ", "H = holdout wires=J; J = holdout wires=H", "can never run: 'H', 'J'"),
        ("@HJp", "H = holdout wires=J; J = holdout wires=H; p = pump wires=H", "can never run: 'H', 'J'"),
        ("@Hppppppppp", "H = holdout; p = pump wires=H", "9 things are wired to this holdout"),
        ("@P$", "P = plate wires=$", "'.' is defined as loot; name a"),
        ("@$", "$ = loot wires=X", "'X' is not on the map"),
        ("@G", "G = guard wait=2", "he has no patrol"),
        ("@G12", "G = guard patrol=1,2 wait=1,2,3; 1 = marker; 2 = marker", "3 times for a patrol of 2"),
        ("@G1", "G = guard patrol=1 wait=soon; 1 = marker", "wait: 'soon' is not a number"),
        ("@G$", "G = guard carries=$", "is defined as loot; name a key"),
        ("@GGk", "G = guard carries=k; k = key", "'G' is on the map 2 times"),
        ("@Gkk", "G = guard carries=k; k = key", "'k' is on the map 2 times"),
        ("@GFk", "G = guard carries=k; F = guard carries=k; k = key", "'G' carries 'k' already"),
        ("@Rk", "R = sentry on=no carries=k; k = key", "a reserve may never come on duty"),
    ],
)
def test_bad_wiring_and_bad_orders_get_one_error_that_names_the_cause(floor, legend, error):
    with pytest.raises(BadFileError, match=error) as raised:
        runtime_of(corridor(floor), legend)
    assert str(raised.value).count("error:") == 1


def test_a_lockdown_cannot_switch_a_holdout():
    with pytest.raises(BadFileError, match="'H' is a holdout"):
        runtime_of(corridor("@H"), "H = holdout", "lockdown: first=H")


def test_the_fingerprint_follows_which_sources_share_a_glyph_but_not_the_glyphs():
    legend = f"{PLATE}; Q = plate wires=X"
    one, renamed, two = (parse_level(level_text(row, legend)).fingerprint for row in ("@P.PX", "@Q.QX", "@P.QX"))
    assert one == renamed != two
