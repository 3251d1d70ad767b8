"""Mirrors, reflectors and stained glass read in the dark, in memory and on the map, and tell of nothing unseen."""

from dataclasses import replace

import numpy as np
import pytest
from helpers.frames import frame_of, pixels_of, rendered, session_of
from helpers.support import level_text

from bamf.art.layout.exterior import analyse_exterior
from bamf.art.scenery.themes import THEMES
from bamf.geometry import TILE, Cell
from bamf.level import parse_level
from bamf.render.cover.blueprint import paint_plan
from bamf.render.cover.remembered_reflectors import remembered_reflectors
from bamf.render.frame import RenderFrame
from bamf.render.overlay.aiming.tooltips import tooltip_at
from bamf.render.view import View
from bamf.render.world.animation import Animator
from bamf.render.world.entities import EntityIndex
from bamf.render.world.reflectors import reflectors_in_view
from bamf.sim.events import ReflectorTurned

ROOMS = """
    ##################
    #........#.......#
    #...xxx..M???....#
    #...xxx..M???....#
    #.@.xxx..M???....#
    ##################
"""
VIEW = View(0, 0, (360, 120), 20)
THING = np.s_[40:100, 80:140]


def level_of(thing="air", wall="wall", hidden="air", light=""):
    legend = f"x = {thing}; M = {wall}; y = {hidden}"
    return parse_level(level_text(ROOMS.replace("?", "y"), legend, light))


def frame_with(level, turned=0, column=2.5):
    frame = frame_of(level)
    state = frame.state._replace(
        devices=frame.state.devices._replace(turned=turned), thief=frame.state.thief._replace(x=round(column * TILE))
    )
    return RenderFrame(frame.runtime, state)


@pytest.mark.parametrize("theme", THEMES)
def test_stained_glass_glows_in_its_colour_between_dark_leading(theme):
    clear, green = (rendered(replace(level_of(f"glass color=#{c}"), theme=theme))[THING] for c in ("fff", "2f2"))
    red, own, blue = np.median(green, axis=(0, 1))
    assert own > 100 and own > 2 * max(red, blue) and np.median(clear) < 30
    assert 0.05 < (green[4:-4, 4:-4, 1] < 0.7 * own).mean() < 0.5


def test_a_mirror_is_silver_in_the_dark_and_only_on_its_face(backend):
    wall, mirror = (rendered(level_of(wall=each), backend) for each in ("wall", "mirror"))
    face, far_side = np.s_[45:95, 182:185], np.s_[45:95, 194:200]
    assert np.median(mirror[face]) > np.median(wall[face]) + 100
    assert np.array_equal(mirror[far_side], wall[far_side])


@pytest.mark.parametrize("wall", ["wall", "mirror"])
def test_nothing_beyond_a_wall_or_a_mirror_shows(wall):
    hidden = ("air", "wall", "mirror", "reflector", "glass color=#f00")
    first, *others = (rendered(level_of(wall=wall, hidden=each, light="ambient:")) for each in hidden)
    assert all(np.array_equal(first, other) for other in others)


@pytest.mark.parametrize(("angle", "on", "off"), [(45, (50, 90), (90, 90)), (-45, (90, 90), (50, 90))])
def test_a_reflector_shows_at_its_angle_in_the_dark(backend, angle, on, off):
    picture = rendered(level_of(f"reflector angle={angle}"), backend)
    assert picture[on].min() > 180 and picture[off].max() < 120


def test_a_reflector_swings_round_unless_motion_is_reduced():
    frame, animator = frame_with(level_of("reflector angle=0 turn=60"), turned=1), Animator()

    def shown_angle():
        ((_, points),) = reflectors_in_view(VIEW, frame, animator)
        return round(np.degrees(np.arctan2(*(points[-1] - points[0]))))

    animator.add_event(ReflectorTurned((0, 0), 0, True), frame.thief)
    angles = []
    for _ in range(5):
        angles.append(shown_angle())
        animator.update(0.1)
    assert angles[0] == 0 < angles[1] < angles[2] < angles[4] == 60
    animator.elastic = False
    animator.add_event(ReflectorTurned((0, 0), 0, True), frame.thief)
    assert shown_angle() == 60


def test_a_reflector_is_remembered_as_it_was_last_seen():
    level = level_of("reflector angle=0 turn=90")
    explored = session_of(level).explored

    def spans_after(frame):
        explored.explore(frame, VIEW)
        return [np.ptp(points, axis=0).tolist() for points in remembered_reflectors(level, explored, VIEW)]

    assert spans_after(frame_with(level)) == [[0, 3]]
    assert spans_after(frame_with(level, turned=1, column=15)) == [[0, 3]]
    assert spans_after(frame_with(level, turned=1)) == [[3, 0]]


def test_a_reflector_is_remembered_only_as_far_as_it_was_seen():
    level = level_of("reflector angle=90")
    explored = session_of(level).explored
    explored.explore(frame_of(level), VIEW._replace(size=(100, 120)))
    (points,) = remembered_reflectors(level, explored, VIEW)
    assert points[[0, -1], 0].tolist() == [4, 5]


def test_the_map_shows_mirrors_and_each_pane_in_its_colour_once_they_are_seen():
    level = level_of("glass color=#20ff20", "mirror", "reflector")
    explored = session_of(level).explored
    explored.explore(frame_of(level), VIEW)
    plan = paint_plan(level, analyse_exterior(level), explored, VIEW, 1)
    red, green, blue = np.median(pixels_of(plan.picture)[THING], axis=(0, 1))
    assert sorted(plan.terrain) == ["mirror", "stained-glass"] and green > 3 * max(red, blue)


@pytest.mark.parametrize(("color", "name"), [("fff", "Glass."), ("f00", "Stained glass.")])
def test_a_tooltip_tells_stained_glass_from_clear(color, name):
    level = level_of(f"glass color=#{color}")
    assert tooltip_at(frame_of(level), EntityIndex(level), Cell(4, 3).centre).startswith(name)
