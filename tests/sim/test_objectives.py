"""Objectives, the exit and medals."""

import pytest
from helpers.support import BRIGHT, DARK, Played, corridor, level_text, play

from bamf.level import parse_level
from bamf.sim.runtime import LevelRuntime
from bamf.sim.world.objectives import medals


def test_the_exit_means_nothing_without_the_loot():
    rows = corridor("$..@..>")
    assert play(rows, "0 teleport 6.5 3.125; 60 end").status == "playing"
    assert len(play(rows, "0 teleport 0.5 3.125; 5 teleport 6.5 3.125; 60 end")) == 6


def test_the_exit_is_won_by_standing_and_not_by_crashing_into_it():
    assert play(corridor("@.>", 30), "0 teleport 2.5 25; 200 end").status == "won"
    assert play(corridor("@.>", 30), "0 teleport 2.5 2; 200 end").status == "dead"


def test_loot_is_snatched_in_mid_air():
    assert (
        play(".....\n..$..\n.....\n.....\n@...>\n#####", "0 teleport 2.5 1.5; 1 teleport 4.5 4; 60 end").status == "won"
    )


def test_a_safe_takes_its_time_and_letting_go_starts_it_again():
    rows, leave = corridor("@&.>"), "teleport 3.5 3.125"
    assert play(rows, f"0 +use; 180 {leave}").status == "won"
    assert play(rows, f"0 +use; 179 {leave}").status == "playing"
    assert play(rows, f"0 +use; 100 -use; 102 +use; 200 {leave}").status == "playing"


def test_nothing_is_worked_through_glass():
    assert not play(".|..\n@|&>\n####", "0 +right; 10 +use; 300 end").last.done


def test_glowing_loot_lights_the_thief_who_carries_it():
    light = play(
        corridor("@......$" + "." * 20), "5 teleport 7.5 3.125; 10 teleport 25 3.125; 20 end", "$ = loot glow=4"
    ).of("light")
    assert (light[0], light[-1] > 0.55) == (0, True)


@pytest.mark.parametrize(("height", "floor", "status"), [(3, ".", "won"), (7, ".", "dead"), (25, "~", "won")])
def test_a_captive_goes_through_teleports_and_survives_only_soft_landings(height, floor, status):
    actions = f"0 +use; 100 teleport 5.5 {30 - height}; 250 teleport 9.5 30.125; 260 end"
    assert play(corridor(f"@c...{floor}...>", 30), actions, "c = captive").status == status


def test_captives_go_one_at_a_time():
    rows, out, back = corridor("c@c.....>"), "teleport 8.5 3.125", "teleport 1.5 3.125"
    assert play(rows, f"0 +use; 200 {out}; 400 end", "c = captive").status == "playing"
    assert play(rows, f"0 +use; 200 {out}; 210 {back}; 320 {out}; 400 end", "c = captive").status == "won"


def test_a_holdout_sounds_the_alarm_and_opens_the_way_when_it_is_over():
    trace = play("....D.\nh@..D>\n######", "0 +use; 70 +right; 400 end", "h = holdout duration=3 wires=D; D = shutter")
    assert (trace.states[70].alarm > 0, trace[200]["x"], trace.status) == (True, 3.65, "won")


def test_an_alarm_bars_the_objectives_for_a_while():
    rows = "c.........\n..........\n..........\n@.......$.\n##########"
    trace = play(rows, "30 teleport 8.5 3.125; 1000 end", "c = camera", BRIGHT)
    assert [state.done for state in trace.states].index(1) == pytest.approx(24 + 900, abs=2)


@pytest.mark.parametrize(
    ("actions", "light", "missed"),
    [
        ("0 teleport 12.5 3.125; 1 teleport 15.5 3.125", DARK, set()),
        ("0 teleport 15.5 3.125", DARK, {"all_loot"}),
        ("0 teleport 12.5 3.125; 200 teleport 15.5 3.125", DARK, {"par_time"}),
        ("0 teleport 12.5 3.125; 30 teleport 15.5 3.125", BRIGHT, {"ghost"}),
        ("0 +use; 50 teleport 12.5 3.125; 51 teleport 15.5 3.125", DARK, {"no_takedowns"}),
    ],
)
def test_each_medal_is_lost_only_by_its_own_fault(actions, light, missed):
    trace = Played(
        LevelRuntime(parse_level(level_text(corridor("@G..........?..>"), light=f"{light}\npar: 2"))), actions
    )
    assert trace.status == "won"
    assert {medal for medal, earned in medals(trace.runtime, trace.last).items() if not earned} == missed


@pytest.mark.parametrize(
    ("floor", "offered"),
    [("@$>", set()), ("@?>", {"all_loot"}), ("@c>", {"ghost"}), ("@>G", {"ghost", "no_takedowns"})],
)
def test_a_level_offers_no_medal_that_cannot_be_missed(floor, offered):
    trace = play(corridor(floor), "1 end", "c = camera")
    assert medals(trace.runtime, trace.last).keys() == offered
