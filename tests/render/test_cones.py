"""Every cone that crosses the thief's sight is drawn, tells the truth about the light, and shows nothing else."""

import numpy as np
import pygame
import pytest
from helpers.frames import frame_of
from helpers.recording import SCALE, Recording, hall
from helpers.support import BRIGHT, DARK, DIM

from bamf.geometry import TILE
from bamf.level import parse_level
from bamf.render.display_settings import DisplaySettings
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import COLUMNS, OPACITY, Discs, DrawList, Strokes, X, Y
from bamf.render.draw.rays import Visibility
from bamf.render.draw.software import flattened
from bamf.render.overlay.aiming.cursor import draw_cursor
from bamf.render.overlay.guards.alert_styles import ALERT_STYLES
from bamf.render.overlay.guards.cones import ConePainter
from bamf.render.overlay.guards.light_grid import LightGrid
from bamf.render.overlay.guards.watchers import cones_near
from bamf.render.view import View
from bamf.sim.guards.senses import in_guards_view
from bamf.sim.light import light_at, scene_of
from bamf.sim.preview.aim import Aim
from bamf.sim.state import AlertState

# The watcher's cone comes through a gap at head height, and the thief is above it.
FAR_ROOM = """
    ##############################
    #........#...................#
    #........#...................#
    #.@......#...................#
    #---.....#...................#
    #........#...................#
    #.................c..........#
    #........#........x..........#
    ##############################
"""
HIDDEN_WATCHERS = [
    *(f"x = {kind} facing=left; c = marker" for kind in ("guard", "sentry", "marksman")),
    "x = marker; c = camera direction=-90 sweep=0 radius=18",
]


def cones_alone(recording, cones=None, seconds=1):
    frame, layer = recording.session.frame(), DrawList(recording.view.size)
    cones = cones or cones_near(frame, recording.view)
    ConePainter().draw(Brush(layer, recording.view), Visibility(frame), frame, cones, seconds)
    return layer


def places(layer, kind):
    """Return where the lines or the dots of a layer start, in tiles."""
    starts = [item.vertices[:, 0] if kind is Strokes else item.vertices for item in layer.items if type(item) is kind]
    vertices = np.concatenate([np.empty((0, COLUMNS)), *starts])
    return vertices[vertices[:, OPACITY] > 0][:, [X, Y]]


@pytest.mark.parametrize("legend", HIDDEN_WATCHERS)
@pytest.mark.parametrize("reduced_motion", [False, True])
def test_a_hidden_watcher_shows_by_his_cone_alone(legend, reduced_motion):
    watched, empty = (
        Recording(FAR_ROOM, each, DARK, DisplaySettings(reduced_motion=reduced_motion)).picture()
        for each in (legend, "x = marker; c = marker")
    )
    changed = (watched != empty).any(axis=2)
    assert changed[: 9 * SCALE].sum() > 50
    assert not changed[13 * SCALE :].any()


@pytest.mark.parametrize("legend", HIDDEN_WATCHERS)
@pytest.mark.parametrize(("row", "is_warned"), [(6.5, True), (2, False)])
def test_the_cursor_warns_of_a_hidden_watchers_cone(monkeypatch, legend, row, is_warned):
    said, recording = [], Recording(FAR_ROOM, legend, BRIGHT)
    monkeypatch.setattr(UiCanvas, "label", lambda _, words, *__, **___: said.append(words))
    aim = Aim((6 * TILE, round(row * TILE)))
    draw_cursor(UiCanvas(DrawList((1280, 720))), recording.view, recording.session.frame(), aim)
    assert any(words.startswith("seen") for words in said) == is_warned


def test_a_cone_leaves_the_dark_dark():
    watched, empty = (
        Recording(hall("#.G...................@#"), f"G = {entry}", DARK).picture()[50:180, 60:105].max(axis=2)
        for entry in ("guard facing=right", "marker")
    )
    assert (watched - empty).max() > 100
    assert (watched > empty + 25).mean() < 0.05


@pytest.mark.parametrize(("light", "solid_until"), [(DARK, 0), (DIM, 18), (BRIGHT, 40)])
def test_ripples_are_solid_as_far_as_a_marksman_could_see_in_that_light(light, solid_until):
    layer = cones_alone(Recording(hall("#@M" + "." * 39 + "#"), "M = marksman facing=right", light))
    # Only ripples come near the line of his gaze.
    lines, dots = (
        each[abs(each[:, 1] - 9.5) < 0.35, 0] - 2.5 for each in (places(layer, Strokes), places(layer, Discs))
    )
    assert solid_until - 3.1 < lines.max() < max(solid_until, 2.5)
    assert (dots > solid_until).all()
    assert len(dots) or light == BRIGHT


@pytest.mark.parametrize("lamp", ["lamp radius=4 intensity=2", "lantern radius=4 intensity=2"])
def test_ripples_are_solid_in_a_pool_of_fixed_or_carried_light(lamp):
    layer = cones_alone(Recording(hall("#@G.........a.........#"), f"G = guard facing=right; a = {lamp}", DARK))
    lines = places(layer, Strokes)
    ahead = lines[(lines[:, 1] > 9) & (lines[:, 0] > 6) & (lines[:, 0] < 19), 0]
    assert len(ahead)
    assert (abs(ahead - 12.5) < 4).all()


def test_putting_a_lamp_out_turns_its_ripples_to_dots():
    recording = Recording(
        hall("#G.................a@..#"), "G = guard facing=right; a = lamp radius=5 fragile=yes", DARK
    )
    painter, counts = ConePainter(), []
    for actions in ("1 end", "0 +use; 10 -use; 12 end"):
        frame, layer = recording.after(actions).session.frame(), DrawList(recording.view.size)
        painter.draw(Brush(layer, recording.view), Visibility(frame), frame, cones_near(frame, recording.view), 1)
        lines = places(layer, Strokes)
        counts.append(((lines[:, 0] > 14) & (lines[:, 0] < 19) & (lines[:, 1] > 8)).sum())
    assert counts[0] > counts[1] == 0


@pytest.mark.parametrize("seconds", [0.3, 1.7, 2.9])
def test_ripples_are_only_where_the_rules_say_that_he_looks(seconds):
    rows = hall("#@G.....#.....#........#").replace("#" + "." * 22, "#......##...#..........", 7)
    recording = Recording(rows, "G = sentry facing=right", DARK)
    frame, dots = recording.session.frame(), places(cones_alone(recording, seconds=seconds), Discs)
    nearby = np.array([(0, 0), (0.3, 0), (-0.3, 0), (0, 0.3), (0, -0.3)])
    assert len(dots) > 10
    for dot in dots:
        points = ((dot + nearby) * TILE).astype(int).tolist()
        assert any(in_guards_view(frame.state.guards[0], tuple(point), frame.terrain) for point in points)


def test_overlapping_cones_merge():
    def ink(floor):
        layer = cones_alone(Recording(hall(floor), "G = guard facing=right", BRIGHT))
        return np.count_nonzero(pygame.surfarray.array_alpha(flattened(layer)))

    assert ink("#@GGG......................#") < 1.5 * ink("#@..G......................#")


def test_calm_wary_and_alert_cones_differ_in_form_as_well_as_colour():
    recording = Recording(hall("#@G.............#"), "G = guard facing=right", BRIGHT)
    recording.view = View(0, 0, (510, 360), 30)
    [cone] = cones_near(recording.session.frame(), recording.view)
    states = AlertState.CALM, AlertState.SEARCHING, AlertState.ALERT
    layers = [cones_alone(recording, [cone._replace(ripple=ALERT_STYLES[each].ripple)], 0) for each in states]
    calm, wary, alert = (pygame.surfarray.array_alpha(flattened(layer)) > 150 for layer in layers)
    for one, other in ((calm, wary), (wary, alert), (alert, calm)):
        assert (one != other).sum() > 0.25 * calm.sum()


@pytest.mark.parametrize("reduced_motion", [False, True])
def test_ripples_stand_still_with_reduced_motion(reduced_motion):
    recording = Recording(hall("#@G.............#"), "G = guard facing=right", DARK, DisplaySettings(0, reduced_motion))
    ahead = np.s_[6 * SCALE :]
    assert (recording.picture()[ahead] == recording.after("40 end").picture()[ahead]).all() == reduced_motion


def test_both_back_ends_show_the_same_cones_and_smoke(gl):
    rows, legend = hall("#@G.....a.....S...%%.#"), "G = guard facing=right; S = sentry facing=left; a = lamp radius=5"
    cpu, card = (Recording(rows, legend, DARK, backend=backend).after("30 end").picture() for backend in ("cpu", "gl"))
    assert (abs(cpu - card).max(axis=2) > 12).mean() < 0.005


@pytest.mark.parametrize(("actions", "has_dots"), [("5 end", True), ("0 +carry; 5 end", False)])
def test_no_ripple_says_that_the_dark_would_hide_a_thief_who_carries_a_light(actions, has_dots):
    floor = "#.@L" + "." * 14 + "G" + "." * 20 + "#"
    recording = Recording(hall(floor), "L = lantern; G = guard facing=right", DARK).after(actions)
    assert bool(len(places(cones_alone(recording), Discs))) == has_dots


@pytest.mark.parametrize("middle", ["r", "m"], ids=["glass", "mirror"])
def test_a_cone_is_told_of_a_moving_light_as_glass_and_mirrors_change_it(middle):
    legend = "L = lantern color=#0000ff radius=12\nr = glass color=#ff0000\nm = mirror"
    frame = frame_of(parse_level(f"bamf 1\n[map]\n....{middle}....\n@.L.{middle}...>\n#########\n[legend]\n{legend}"))
    places = [(x * TILE // 2, 3 * TILE // 2) for x in (2, 7, 12)]
    judged = light_at(frame.runtime, scene_of(frame.runtime, frame.state), places)
    assert LightGrid().read(frame, np.divide(places, TILE)) == pytest.approx(judged, abs=1)
    assert judged[0] > 500 and judged[2] == 0
