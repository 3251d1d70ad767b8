"""The cursor, the HUD and the banner say what wires and the lockdown do, and hatching says where no teleport goes."""

import numpy as np
import pygame
import pytest
from helpers.recording import SCALE, Recording, hall
from helpers.support import BRIGHT, DARK, corridor, level_text

from bamf.geometry import TILE
from bamf.level import parse_level
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.rays import Visibility
from bamf.render.draw.software import flattened
from bamf.render.overlay.hatching import draw_hatching
from bamf.render.overlay.lockdown import draw_banner
from bamf.render.overlay.wire_effects import effects_of, summary_of
from bamf.render.overlay.wiring import draw_wiring
from bamf.render.world.entities import EntityIndex
from bamf.sim.light import LightBand
from bamf.sim.player.teleport import Refusal, destination
from bamf.sim.preview.aim import Aim
from bamf.sim.preview.teleport import preview


@pytest.fixture
def words(monkeypatch):
    """Return a function that lists the labels on the HUD and by the cursor, which is at a place in tiles."""
    said = []
    monkeypatch.setattr(UiCanvas, "label", lambda _, words, *__, **___: said.append(words))

    def words(recording, *place):
        said.clear()
        aim = Aim(tuple(round(each * TILE) for each in place)) if place else None
        session = recording.session
        session.painter.draw_player_ui(UiCanvas(DrawList((640, 360))), recording.view, session.frame(), aim, "E")
        return list(said)

    return words


TRAP = hall("#@.......x.....c..G#", height=4)


@pytest.mark.parametrize("kind", ["trigger", "plate", "loot"])
@pytest.mark.parametrize("height", [5.125, 3.5])
def test_the_cursor_allows_for_the_lamp_that_arriving_or_landing_would_light(words, kind, height):
    legend = f"x = {kind} wires=c; c = lamp on=no radius=20 intensity=2; G = guard facing=left"
    recording = Recording(TRAP, legend, DARK)
    assert "seen · trips the wires" in words(recording, 9.5, height)
    assert not any("seen" in each or "trips" in each for each in words(recording, 6.5, height))
    assert any(frame.state.guards[0].detection.meter for frame in recording.play(f"0 teleport 9.5 {height}; 30 end"))


@pytest.mark.parametrize(("on", "band"), [("no", LightBand.BRIGHT), ("yes", LightBand.DARK)])
def test_the_previewed_light_is_the_light_on_arriving_in_tripwires(on, band):
    recording = Recording(TRAP, f"x = trigger wires=c; c = lamp on={on} radius=20 intensity=2", DARK)
    run = recording.session.run
    light = preview(run.runtime, run.state, Aim((19 * TILE // 2, 41 * TILE // 8))).light
    recording.after("0 teleport 9.5 5.125; 1 end")
    assert (light, LightBand.of(light)) == (run.state.light, band)


def test_a_prizes_wires_say_what_each_would_do(words):
    legend = "$ = loot wires=X,Y,c; X = shutter open=yes; Y = shutter; c = lamp on=no"
    assert {"shuts", "opens", "lights"} <= set(words(Recording(hall("#@...$..X.c.Y#"), legend), 5.5, 10.5))


@pytest.mark.parametrize(
    ("is_open", "prompt"), [("no", "Locked: find its key"), ("yes", "You need its key to shut it")]
)
def test_a_door_is_called_locked_only_while_it_is_shut(words, is_open, prompt):
    assert prompt in words(Recording(hall("#@/...k#"), f"/ = door key=k open={is_open}; k = key"))


def test_a_locked_door_that_a_guard_has_opened_is_said_to_be_about_to_shut(words):
    recording = Recording(hall("#@/...k#"), "/ = door key=k; k = key")
    run = recording.session.run
    run.state = run.state._replace(devices=run.state.devices._replace(shut=0, ajar=((0, 30),)))
    assert "It will swing shut and lock" in words(recording)


def test_a_holdouts_wires_say_that_they_wait_for_its_end(words):
    recording = Recording(hall("#@...H..X.....#"), "H = holdout wires=X; X = shutter open=yes")
    assert "shuts at the end" in words(recording, 5.5, 10.5)


def test_one_of_several_dials_promises_nothing_until_it_is_the_last(words):
    recording = Recording(hall("#@d....d...V#"), "d = switch time=5 wires=V; V = shutter needs=2")
    assert "opens" not in words(recording, 7.5, 10.5)
    assert "opens" in words(recording.after("0 +use; 2 end"), 7.5, 10.5)


@pytest.mark.parametrize(("latch", "countdowns"), [("no", ["DIALS  3 · 5"]), ("yes", [])])
def test_each_dial_counts_down_until_its_door_has_latched(words, latch, countdowns):
    recording = Recording(hall("#@d....d...V#"), f"d = switch time=5 wires=V; V = shutter needs=2 latch={latch}")
    assert "DIAL  5" in words(recording.after("0 +use; 2 -use; 3 end"))
    recording.after("120 teleport 7.5 10.125; 122 +use; 124 -use; 130 end")
    assert [each for each in words(recording) if "DIAL" in each] == countdowns


def test_a_count_stands_in_a_shut_doorway_and_leaves_an_open_one_clear(monkeypatch):
    heights = []
    monkeypatch.setattr(UiCanvas, "dot", lambda _, color, place, *__, **___: heights.append(place[1] / SCALE))
    recording = Recording(hall("#@d....d...V#"), "d = switch time=5 wires=V; V = shutter needs=2")
    for actions in ("1 end", "2 +use; 4 -use; 6 teleport 7.5 10.125; 8 +use; 10 -use; 30 end"):
        frame = recording.after(actions).session.frame()
        ui, entities = UiCanvas(DrawList((640, 360))), EntityIndex(frame.level)
        draw_wiring(ui, recording.view, Visibility(frame, False), frame, entities)
    assert (sum(heights[:2]) / 2, sum(heights[2:]) / 2) == pytest.approx((10.5, 9), abs=0.1)


def test_a_pump_counts_down_under_its_own_name(words):
    assert "PUMP  9" in words(Recording(hall("#@p..*#"), "p = pump time=9 wires=*").after("0 +use; 40 end"))


def test_the_banner_says_what_its_own_stage_has_changed(monkeypatch):
    said = []
    monkeypatch.setattr(UiCanvas, "text", lambda _, words, *__, **___: said.append(words))
    legend = "Z = shutter open=yes; r = lamp on=no; R = sentry on=no; c = camera"
    frame = Recording(hall("#@.Z.r.R.c#"), legend, "lockdown: first=Z,R second=r third=Z").session.frame()
    for stage, changes in enumerate(
        (["Shutters drop", "Reserves come on duty"], ["Lamps light"], ["Shutters open"]), 1
    ):
        said.clear()
        frame.state = frame.state._replace(lockdown=frame.state.lockdown._replace(stage=stage))
        draw_banner(UiCanvas(DrawList((333, 187))), frame, 1)
        assert said[1:-1] == changes


@pytest.mark.parametrize(
    ("legend", "refusal"), [("x = mesh", Refusal.MESH), ("x = door keyhole=yes", Refusal.KEYHOLE), ("x = glass", None)]
)
def test_hatching_is_on_what_is_seen_and_cannot_be_teleported_to_and_on_nothing_else(legend, refusal):
    rows = "\n".join(
        ["#" * 24, *["#.....#................#"] * 3, "#.....x................#", "#....@x................#", "#" * 24]
    )
    recording = Recording(rows, legend, BRIGHT).after("0 +right; 10 end")
    frame, layer = recording.session.frame(), DrawList(recording.view.size)
    draw_hatching(Brush(layer, recording.view), frame)
    pixels = np.argwhere(pygame.surfarray.array_alpha(flattened(layer)) > 20)
    points = [(x, y) for x, y in ((pixels + 0.5) * TILE / SCALE).astype(int).tolist()]
    assert (len(points) > 300) if refusal else not points
    # A line's last pixel may lie across the edge.
    assert sum(destination(frame.thief, point, frame.terrain) == refusal for point in points) >= 0.9 * len(points)


def test_the_banner_names_the_places_nearest_to_the_doors():
    legend = "X = shutter open=yes; Y = shutter; a = lamp; w = place name=West; e = place name=East; h = place name=Mid"
    level = parse_level(level_text(corridor("@wX.X....hY.a....X.e"), legend))
    lines = summary_of(level, effects_of(level, "XYa", flipped="XYa"))
    assert lines == ["Shutters drop: West, East", "Shutters open: Mid", "Lamps go out"]
