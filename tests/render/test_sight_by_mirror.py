"""The screen shows what the thief sees in a mirror and nothing more, and gives a sign of whoever sees him in one."""

import random

import numpy as np
import pygame
import pytest
from helpers.frames import frame_of, rendered
from helpers.recording import SCALE, Recording
from helpers.support import BRIGHT, level_text

from bamf.geometry import TILE, Cell
from bamf.level import parse_level
from bamf.lighting import open_renderer
from bamf.render.cover.explored_map import ExploredMap
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import OPACITY, DrawList, Strokes, X, Y
from bamf.render.draw.rays import Visibility
from bamf.render.draw.software import flattened
from bamf.render.framing import Axis
from bamf.render.look import near_known
from bamf.render.overlay.aiming.cursor import draw_cursor
from bamf.render.overlay.aiming.trails import draw_trails
from bamf.render.overlay.glints import draw_glints
from bamf.render.overlay.guards.cones import ConePainter
from bamf.render.overlay.guards.threats import ThreatOverlay
from bamf.render.overlay.guards.watchers import cones_near
from bamf.render.overlay.hatching import draw_hatching
from bamf.render.overlay.smoke import draw_smoke
from bamf.render.sight import sight_scene
from bamf.render.view import View
from bamf.sim.guards.senses import guards_line_to
from bamf.sim.player.teleport import Refusal, destination
from bamf.sim.preview.aim import Aim

# The reflector shows the thief the middle of the upper room, and each ? is out of his sight.
PERISCOPE = """
    ######################
    ###########??.....??##
    ###########??..u..??##
    ###########??..x..??##
    ##############|||#####
    ##############www#####
    #........|||||zzz|||?#
    #......vv|||||zzz|||?#
    #.@....vv|||||zzz|||?#
    ##############|||#####
    ##############???#####
    ######################
"""
BEND, UPSTAIRS = (15.5, 7.5), (15.5, 3.1)
DEFAULTS = {"z": "reflector angle=-45", "w": "glass", "u": "marker", "v": "marker", "x": "marker", "q": "marker"}


def periscope(**entries):
    legend = "; ".join(f"{glyph} = {entry}" for glyph, entry in (DEFAULTS | entries).items())
    return Recording(PERISCOPE.replace("?", "q"), legend)


def units(point):
    return round(point[0] * TILE), round(point[1] * TILE)


def drawn(recording, draw):
    """Return the layer that `draw(brush, sight, frame)` draws."""
    frame, layer = recording.session.frame(), DrawList(recording.view.size)
    draw(Brush(layer, recording.view), Visibility(frame), frame)
    return layer


def is_inked(layer, place, radius=0.5):
    x, y, reach = (round(each * SCALE) for each in (*place, radius))
    return pygame.surfarray.array_alpha(flattened(layer))[x - reach : x + reach, y - reach : y + reach].any()


def scattered(seed, contents="#" * 3 + "m" * 4 + "yz" + "." * 90):
    """Return a frame of a hall with walls, mirrors and reflectors all over it. The thief is at a keyhole in some."""
    rng = random.Random(seed)
    cells = [[rng.choice(contents) for _ in range(24)] for _ in range(12)]
    cells = [
        [each if each not in "yz" or (x + y) % 2 else "." for x, each in enumerate(row)] for y, row in enumerate(cells)
    ]
    for row, text in zip((6, 7, 8), (("m...k", "m..@k") if seed % 2 else (".....", "...@.")) + ("#####",), strict=True):
        cells[row][8:13] = text
    rows = "\n".join(["m" * 26, *("m" + "".join(row) + "#" for row in cells), "#" * 26])
    legend = f"m = mirror; y = reflector angle=45; z = reflector angle={rng.randrange(-80, 80)}; k = door keyhole=yes"
    frame = frame_of(parse_level(level_text(rows, legend, BRIGHT)))
    assert bool(frame.sight.keyhole) == bool(seed % 2)
    return frame


@pytest.mark.parametrize("seed", range(4))
def test_the_picture_and_the_overlay_see_what_the_simulation_does(backend, seed):
    # At this scale no pixel's line just grazes a corner, which rounding could decide either way.
    frame, view = scattered(seed), View(0, 0, (206, 111), 7.9371)
    with open_renderer(backend, view.size) as renderer:
        picture = renderer.render(sight_scene(frame, view), view.tiles).to_array()[..., 0] > 0.5
    pixels = np.random.default_rng(seed).integers(0, view.size, (700, 2))
    points = (pixels + 0.5) / view.scale
    lines = [frame.sight.line_to(units(point)) for point in points]
    expected = [line is not None for line in lines]
    assert sum(bool(line and line.bend) for line in lines) > 15
    assert Visibility(frame).sees(points).tolist() == expected
    assert picture[pixels[:, 1], pixels[:, 0]].tolist() == expected


def test_a_mirror_far_off_screen_shows_a_place_on_screen(backend):
    air = "." * 150
    rows = f"####{air}m\n#..#{air}m\n#...{air}m\n####{air}m\n#...{air}m\n#.@.{air}m\n" + "#" * 155
    frame, view = frame_of(parse_level(level_text(rows, "m = mirror"))), View(0, 0, (64, 56), 8)
    with open_renderer(backend, view.size) as renderer:
        picture = renderer.render(sight_scene(frame, view), view.tiles).to_array()[..., 0]
    assert frame.sight.line_to(units((1.5, 2.5))).bend
    assert (picture[20, 12], picture[9, 20]) == (1, 0)


@pytest.mark.parametrize("hidden", ["loot", "smoke"])
def test_what_no_mirror_shows_changes_nothing_on_screen(hidden):
    empty = periscope().picture()
    assert (periscope(q=hidden).picture() == empty)[:, 2 * SCALE :].all()
    assert (periscope(u=hidden).picture() != empty)[15 * SCALE : 16 * SCALE, 2 * SCALE : 3 * SCALE].any()


def test_the_back_ends_show_the_same_by_mirror(gl):
    level = periscope(x="guard").session.run.runtime.level
    on_cpu, on_gl = (rendered(level, backend, View(0, 0, (220, 120), 10)) for backend in ("cpu", gl))
    assert (abs(on_cpu - on_gl).max(axis=2) > 24).mean() < 0.005


def test_the_map_gains_what_a_mirror_shows():
    recording = periscope()
    frame = recording.session.frame()
    explored = ExploredMap(frame.runtime)
    explored.explore(frame, recording.view)
    assert all(Cell(*cell) in explored for cell in [(15, 1), (15, 3), (15, 7)])
    assert not any(Cell(*cell) in explored for cell in [(11, 3), (19, 1), (20, 7), (15, 10)])


def test_looking_far_follows_a_line_past_its_mirror():
    frame, axes = periscope().session.frame(), (Axis(0, 1, 22), Axis(1, 1, 12))
    assert near_known((15.5, 2), axes, frame, ExploredMap(frame.runtime)) == (15.5, 2)
    assert near_known((11.5, 2), axes, frame, ExploredMap(frame.runtime))[0] > 13


def test_only_a_mirror_that_shows_something_hidden_glints():
    def glints(brush, _, frame):
        draw_glints(brush, frame, 0)

    assert is_inked(drawn(periscope(), glints), BEND)
    assert not drawn(Recording("######\n#....m\n#.@..m\n######", "m = mirror"), glints).items


@pytest.mark.parametrize("seed", [0, 2])
def test_hatching_is_only_where_no_line_to_a_place_in_sight_is_free(seed):
    frame, layer = scattered(seed, "#mm+++" + "." * 40), DrawList((260, 140))
    draw_hatching(Brush(layer, View(0, 0, (260, 140), 10)), frame)
    middles = layer.items[0].vertices[..., [X, Y]].mean(axis=1) + np.array([0.003, 0.001])
    refused = [destination(frame.thief, units(each), frame.terrain) == Refusal.MESH for each in middles]
    assert len(refused) > 20
    assert np.mean(refused) > 0.9  # A stretch is tested at points, between which a sliver can pass.


@pytest.mark.parametrize("mesh", [{}, {"v": "mesh"}, {"w": "mesh"}], ids=["none", "first leg", "second leg"])
def test_mesh_on_either_leg_hatches_the_place_and_the_cursor_draws_both_legs(monkeypatch, mesh):
    recording, said = periscope(**mesh), []
    monkeypatch.setattr(UiCanvas, "label", lambda _, words, *__, **___: said.append(words))
    hatching = drawn(recording, lambda brush, _, frame: draw_hatching(brush, frame))
    cursor = drawn(
        recording, lambda brush, _, frame: draw_cursor(UiCanvas(brush.layer), brush.view, frame, Aim(units(UPSTAIRS)))
    )
    assert is_inked(hatching, UPSTAIRS) == bool(mesh)
    assert said == [Refusal.MESH] * len(mesh)
    assert all(is_inked(cursor, place) for place in [(10, 7.6), BEND, (15.5, 6.2)])
    assert not is_inked(cursor, (9, 5.5))


def test_smoke_shows_in_a_mirror():
    layer = drawn(periscope(u="smoke"), lambda brush, _, frame: draw_smoke(brush, frame, False, 0))
    assert is_inked(layer, (15.5, 2.5))


def test_a_teleports_streak_and_trail_follow_both_legs():
    teleport = "1 teleport 15.5 3.1; 3 end"
    streak = periscope().after(teleport).effects_alone().any(axis=2)
    assert all(
        streak[round(x * SCALE), round(y * SCALE) - 4 : round(y * SCALE) + 4].any() for x, y in [(11, 7.7), (15.5, 6.5)]
    )
    watched = Recording(
        PERISCOPE.replace("???#", "|||#").replace("?", ".").replace("x..", "x.S"),
        "z = reflector angle=-45; w = glass; u = marker; v = marker; x = marker; S = sentry facing=right",
    )
    trail = drawn(watched.after(teleport), draw_trails)
    assert all(is_inked(trail, place) for place in [(11, 7.7), BEND, (15.5, 5.5)])


# The guard has his back to the thief, and faces a mirror.
BEHIND_HIM = """
    ################
    #..............m
    #..............m
    #..............m
    #@.....x...G...m
    ################
"""
BEHIND_HIM_LEGEND = "m = mirror; G = guard facing=right; x = marker"


def test_ripples_go_on_past_a_mirror_by_the_whole_path():
    recording = Recording(BEHIND_HIM, BEHIND_HIM_LEGEND)
    frame = recording.session.frame()
    (guard,), cones = frame.state.guards, cones_near(frame, recording.view)
    layer = drawn(recording, lambda brush, sight, _: ConePainter().draw(brush, sight, frame, cones, 1))
    marks = np.concatenate([item.vertices.mean(axis=1) for item in layer.items if type(item) is Strokes])
    level = marks[(marks[:, OPACITY] > 0) & (abs(marks[:, Y] - guard.eye[1] / TILE) < 0.2)][:, [X, Y]]
    lines = [guards_line_to(guard, units((x + 0.05, y)), frame.terrain) for x, y in level]
    assert all(lines)
    paths = {
        is_bent: [line.square_length**0.5 / TILE for line in lines if bool(line.bend) == is_bent]
        for is_bent in (False, True)
    }
    assert paths[False]
    rim = guard.type.sight_range / TILE
    ripples = [(each - paths[False][0]) / 2.6 for each in paths[True] if each < rim - 0.2]
    assert len({round(each) for each in ripples}) >= 2
    assert all(abs(each - round(each)) < 0.07 for each in ripples)


def test_a_look_by_mirror_is_warned_of_and_then_drawn(monkeypatch):
    recording, said = Recording(BEHIND_HIM, BEHIND_HIM_LEGEND), []
    monkeypatch.setattr(UiCanvas, "label", lambda _, words, *__, **___: said.append(words))

    def threats(brush, sight, frame):
        ThreatOverlay(UiCanvas(brush.layer), brush, sight, frame, recording.effects.animator).draw()

    drawn(
        recording, lambda brush, _, frame: draw_cursor(UiCanvas(brush.layer), brush.view, frame, Aim(units((7.5, 4.1))))
    )
    assert said == ["seen in a mirror"]
    assert not is_inked(drawn(recording, threats), (14.6, 3.5))
    assert is_inked(drawn(recording.after("1 teleport 7.5 4.1; 5 end"), threats), (14.6, 3.5))


def test_a_paused_aim_draws_no_line_of_fire_through_a_wall():
    rows = "#mmmmmmmmmmmmm#\n" + "#.............#\n" * 2 + "#......#......#\n" * 2 + "#.@....#....G.#\n" + "#" * 15
    recording = Recording(rows, "m = mirror; G = guard facing=left")
    recording.after("26 teleport 10.5 5.1; 36 teleport 2.5 5.1; 40 end")
    assert recording.session.frame().state.guards[0].aim

    def threats(brush, sight, frame):
        ThreatOverlay(UiCanvas(brush.layer), brush, sight, frame, recording.effects.animator).draw()

    layer = drawn(recording, threats)
    assert is_inked(layer, (2.5, 4), 0.4) and not is_inked(layer, (7.5, 5), 0.4)
