"""A new row of the guard table gets its own body, senses, speeds and timings, with no other change to the rules."""

import pytest
from helpers.support import BRIGHT, Played, corridor, play, runtime_of, shaft
from pytest import approx

from bamf.geometry import TILE
from bamf.level.entity_types import ENTITY_TYPES, Role
from bamf.replay.format import aim_at
from bamf.sim.guard_types import GUARD_TYPES
from bamf.sim.preview.aim import Aim
from bamf.sim.preview.teleport import preview
from bamf.sim.step import first_state
from bamf.sim.tuning import METER, length, speed, ticks


@pytest.fixture
def add_scout(monkeypatch):
    """Return a function that adds a `scout`, who is an ordinary guard except for the given fields."""

    def add(**fields):
        monkeypatch.setitem(ENTITY_TYPES, "scout", ENTITY_TYPES["guard"]._replace(glyphs=""))
        monkeypatch.setitem(GUARD_TYPES, "scout", GUARD_TYPES["guard"]._replace(**fields))

    return add


def test_every_guard_that_a_level_can_place_has_a_row_whose_body_fits_the_navigation_grid():
    assert GUARD_TYPES.keys() == {name for name, row in ENTITY_TYPES.items() if row.role == Role.GUARD}
    assert all(2 * row.half_width <= TILE and row.height <= 2 * TILE for row in GUARD_TYPES.values())


def test_a_row_has_its_own_sight_range_and_its_own_times_to_notice_and_to_aim(add_scout):
    add_scout(sight_range=length(60), notice_bright=METER // 10, aim_time=ticks(1.2))
    trace = play(corridor("@" + "." * 40 + "GS"), "200 end", "G = guard facing=left; S = scout facing=left", BRIGHT)
    assert [(event["index"], event["tick"]) for event in trace.events("seen")] == [(1, 9)]
    assert [(event["guard"], event["tick"]) for event in trace.events("shot_fired")] == [(1, 9 + 72)]


@pytest.mark.parametrize(("kind", "sees"), [("guard", True), ("scout", False)])
def test_a_row_has_its_own_cone(add_scout, kind, sees):
    add_scout(cone_degrees=20)
    rows = ".........\n@........\n-........\n.........\n.........\n........S\n#########"
    assert bool(play(rows, "60 end", f"S = {kind} facing=left", BRIGHT).events("seen")) == sees


def test_a_row_has_its_own_speed_and_its_own_rest(add_scout):
    add_scout(walk_speed=speed(5), patrol_rest=ticks(3))
    legend = "G = guard patrol=1,2; S = scout patrol=1,2; 1 = marker; 2 = marker"
    trace = play(corridor("@.2.GS....1"), "300 end", legend)
    assert (trace.guard("x", 0)[59], trace.guard("x", 1)[59]) == (4.5 + 2.5, 5.5 + 5)
    assert [trace.guard("x", index).count(10.5) for index in (0, 1)] == [approx(90, abs=2), approx(180, abs=2)]


def test_a_row_has_its_own_reaction_time(add_scout):
    add_scout(reaction_time=ticks(0.1))
    trace = play(corridor("@.....G...S"), "0 teleport 8.5 3.125; 30 end", "G = guard facing=left; S = scout")
    assert (trace.first("suspicious", 0), trace.first("suspicious", 1)) == (24, 6)


@pytest.mark.parametrize(("kind", "centre", "sees"), [("guard", 3.125, True), ("scout", 3.5, False)])
def test_a_short_row_cannot_see_over_a_low_wall(add_scout, kind, centre, sees):
    add_scout(height=length(1))
    trace = play(corridor("@.......#S"), "60 end", f"S = {kind} facing=left", BRIGHT)
    assert (trace.guard("y")[0], bool(trace.events("seen"))) == (centre, sees)


@pytest.mark.parametrize(("kind", "landing"), [("guard", "fatal"), ("scout", "loud")])
def test_a_wide_row_breaks_a_fall_that_misses_a_guard_and_the_preview_knows(add_scout, kind, landing):
    add_scout(half_width=length(0.5))
    runtime = runtime_of(shaft(14, "@.S..\n#####"), f"S = {kind} asleep=yes")
    assert preview(runtime, first_state(runtime), Aim(aim_at(3.3, 1))).fall.landing == landing
    assert bool(Played(runtime, "0 teleport 3.3 1; 70 end").events("knocked_out")) == (landing == "loud")
