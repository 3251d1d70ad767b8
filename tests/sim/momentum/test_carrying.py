"""The thief carries one sandbag, lantern or downed sentry, and lets it go at his own speed."""

import pytest
from helpers.support import corridor, play, shaft
from pytest import approx

from bamf.sim.items.carrying import available_carry
from bamf.sim.preview.release import predict_release

LEGEND = "b = sandbag; l = lantern; W = boards; S = sentry; ) = chute; f = lamp fragile=yes"


def tap(*ticks):
    return "; ".join(f"{tick} +carry; {tick} -carry" for tick in ticks)


def kinds(trace, *types):
    return [each["type"] for each in trace.events(*types)]


def test_an_item_teleports_with_the_thief_and_then_falls_just_as_he_does():
    trace = play(corridor("@b.......", 9), f"{tap(0)}; 1 teleport 6 1; {tap(12)}; 60 end", LEGEND)
    assert (trace[5]["carrying"], trace[5]["loose"]) == ({"kind": "sandbag", "index": 0}, [])
    for line in trace[12:]:
        (bag,) = line["loose"]
        assert (bag["x"], bag["y"] + 0.45, bag["vy"]) == approx((line["x"], line["y"] + 0.875, line["vy"]))


def test_carrying_changes_nothing_about_the_thiefs_movement():
    rows = ".......\n.......\n...=.##\n...=.##\n@b.=.##\n#######"
    moves = "1 +right; 20 +jump; 40 -jump; 90 teleport 3.5 1; 91 -right; 92 +down; 150 end"
    empty, laden = play(rows, moves, LEGEND), play(rows, f"{tap(0)}; {moves}", LEGEND)
    assert laden[-1]["carrying"] and (laden.of("x"), laden.of("y")) == (empty.of("x"), empty.of("y"))


@pytest.mark.parametrize(("height", "radii"), [(9.125, []), (6, [6]), (1, [10])])
def test_a_landing_is_a_lure_and_setting_down_is_silent(height, radii):
    actions = f"{tap(0)}; 2 teleport 6.5 {height}; {tap(2)}; 3 teleport 0.5 9.125; 60 end"
    trace = play(corridor("@b.......", 9), actions, LEGEND)
    assert [each["radius"] for each in trace.events("noise") if each["tick"] > 3] == radii


@pytest.mark.parametrize(
    ("under", "floor", "surface", "rests_at"),
    [("~", "#", "pile", 3.5), (".", "^", "spring", None), (")", "#", "chute", 9.65), (".", "-", "floor", 3.5)],
)
def test_an_item_meets_terrain_as_a_body_does(under, floor, surface, rests_at):
    rows = shaft(9, f"@b.{under}......#\n###{floor}#######")
    trace = play(rows, f"{tap(0)}; 1 teleport 3.5 1; {tap(2)}; 3 teleport 0.5 9.125; 90 end", LEGEND)
    assert trace.events("item_hit")[0]["surface"] == surface
    assert trace[-1]["loose"][0]["x"] == rests_at or trace[-1]["loose"][0]["vy"]


def test_an_item_rides_a_lift_holds_a_door_and_is_lost_in_a_pit():
    lift = play(shaft(3, "@.b.....\n#LLL..1."), "150 end", LEGEND + "; L = lift to=1 wait=0; 1 = marker")
    assert max(line["loose"][0]["x"] for line in lift) == 6.5
    actions = f"{tap(0)}; 1 teleport 3.5 1.125; {tap(3)}; 4 teleport 2.5 1.125; 6 +use; 20 -use; {tap(30)}; 40 end"
    door = play(".../.\n@b./.\n#####", actions, LEGEND + "; / = door open=yes")
    assert [each["tick"] for each in door.events("door_closed")] == [30]
    pit = play(shaft(3, "@b..\n##.."), f"{tap(0)}; 1 teleport 3 1; {tap(2)}; 3 teleport 1 3.125; 60 end", LEGEND)
    assert (kinds(pit, "item_lost"), pit[-1]["loose"]) == (["item_lost"], [])


def test_a_falling_item_breaks_a_fragile_lamp_and_boards_as_its_arc_says():
    rows = shaft(6, "...f.\n.....\n@b...\n###W#\n.....\n#####")
    trace = play(rows, f"{tap(0)}; 1 teleport 3.5 1; {tap(5)}; 6 teleport 0.5 8.125; 90 end", LEGEND)
    assert kinds(trace, "lamp_put_out", "boards_broken") == ["lamp_put_out", "boards_broken"]
    arc = predict_release(trace.runtime, trace.states[4])
    assert (arc.lamps, arc.boards, arc.path[-1]) == ((0,), (0,), trace.last.loose[0][1:3])


SLOW = f"1 teleport 30.5 1; {tap(2)}; 3 teleport 0.5 16.125"
BUILT_HERE = f"1 teleport 26.5 1; 35 teleport 30.5 12; {tap(36)}; 37 teleport 0.5 14"
BUILT_AFAR = f"1 teleport 3.5 1; 35 teleport 30.5 12; {tap(36)}; 37 teleport 0.5 14"


@pytest.mark.parametrize(
    ("target", "drop", "answer", "outcome"),
    [
        ("guard", SLOW, "knocked_out", "downs"),
        ("guard helmet=yes", SLOW, "helmet_hit", "helmet"),
        ("sentry", SLOW, "ducked", "ducked"),
        ("sentry", BUILT_HERE, "ducked", "ducked"),
        ("sentry", BUILT_AFAR, "knocked_out", "downs"),
        ("sentry helmet=yes", BUILT_AFAR, "helmet_hit", "helmet"),
    ],
)
def test_a_sandbag_downs_a_sentry_only_with_a_fall_from_elsewhere(target, drop, answer, outcome):
    trace = play(corridor("~@b" + "." * 27 + "T.", 16), f"{tap(0)}; {drop}; 70 end", f"{LEGEND}; T = {target}")
    assert kinds(trace, "knocked_out", "helmet_hit", "ducked") == [answer]
    before = trace.states[trace.events("let_go")[0]["tick"] - 1]
    assert predict_release(trace.runtime, before).drop == (outcome, 0)


def test_the_arc_allows_for_a_guard_who_walks_under_it():
    actions = f"{tap(0)}; 1 teleport 7.5 1; {tap(2)}; 3 teleport 0.5 16.125; 70 end"
    trace = play(corridor("@b...G......1", 16), actions, f"{LEGEND}; G = guard patrol=1; 1 = marker")
    assert trace.events("knocked_out") and predict_release(trace.runtime, trace.states[1]).drop == ("downs", 0)


def test_a_sandbag_out_of_a_chute_bowls_a_helmeted_sentry_over():
    actions = f"{tap(0)}; 1 teleport 3.5 1; {tap(2)}; 3 teleport 0.5 9.125; 90 end"
    trace = play(corridor("@b.)......H.", 9), actions, LEGEND + "; H = sentry helmet=yes")
    assert [each["blow"] for each in trace.events("knocked_out")] == ["item"]


@pytest.mark.parametrize(("height", "light"), [(7, 0.8), (1, 0)])
def test_a_lantern_lights_its_carrier_and_breaks_in_a_loud_landing(height, light):
    actions = f"{tap(0)}; 1 teleport 20.5 {height}; {tap(3)}; 4 teleport 19.5 9.125; 60 end"
    trace = play(corridor("@l" + "." * 20, 9), actions, LEGEND)
    assert trace[2]["light"] > 0.9 and trace[-1]["light"] == approx(light, abs=0.06)
    assert bool(trace.events("item_lost")) == (not light)


@pytest.mark.parametrize(("kind", "carried"), [("guard", None), ("sentry", "body"), ("marksman", "body")])
def test_only_a_sentry_or_a_marksman_can_be_carried(kind, carried):
    trace = play(corridor("@T"), f"{tap(0)}; 1 +use; {tap(100)}; 101 end", f"T = {kind}")
    assert trace[99]["carrying"] is None and (trace[-1]["carrying"] or {}).get("kind") == carried


def move_body(actions):
    """Down a sentry out of his colleague's sight, and pick him up."""
    rows = corridor("@S.#" + "." * 22 + "P.", 4).replace("." * 28 + "\n@", "...#" + "." * 24 + "\n@")
    actions = f"0 +use; {tap(90)}; 91 teleport 2.5 1; {actions}; 500 end"
    return play(rows, actions, "S = sentry; P = sentry facing=left", "ambient: intensity=0.3")


def leave_body_at(x, tick):
    return f"{tick} teleport {x} 4.125; {tap(tick)}; {tick + 1} teleport 3.5 1; {tick + 2} teleport 0.5 4.125"


def test_a_moved_body_is_found_and_woken_where_it_now_lies():
    trace = move_body(leave_body_at(14.3, 93))
    assert [each["spot"]["x"] for each in trace.events("body_found")] == [14.3]
    woken = trace[trace.first("searching")]
    assert (woken["guards"][0]["x"], woken["loose"]) == (14.5, [])


def test_a_body_that_is_taken_away_is_not_woken_from_afar():
    trace = move_body(f"{leave_body_at(14.3, 93)}; 139 teleport 2.5 1; {leave_body_at(14.3, 140)}; {tap(144)}")
    assert trace.events("body_found") and trace[-1]["guards"][0] == {"x": 0.5, "y": 4.125, "state": "down"}


def test_a_captive_and_an_item_each_fill_the_thiefs_hands():
    rows, legend = corridor("b@c"), LEGEND + "; c = captive time=0.1"
    laden = play(rows, f"{tap(0)}; 1 +use; 20 end", legend)
    assert not laden.events("objective_taken")
    rescuing = play(rows, f"0 +use; {tap(15)}; 20 end", legend)
    assert not rescuing.events("picked_up")
    assert available_carry(rescuing.runtime, rescuing.last).block_reason == "hands_full"


@pytest.mark.parametrize(("thing", "is_heavy"), [("sentry", True), ("sandbag", True), ("lantern", False)])
def test_a_guard_and_a_sandbag_have_weight_and_a_lantern_has_none(thing, is_heavy):
    trace = play(corridor("@...p.D"), "60 end", f"p = plate wires=D; D = shutter; thing = {thing} at=4:2")
    assert bool(trace.events("switch_thrown")) == is_heavy


def test_the_thief_has_weight():
    trace = play(corridor("@...p.D"), "0 teleport 4.5 2; 60 end", "p = plate wires=D; D = shutter")
    assert trace.events("switch_thrown")
