"""What lies behind the level, over what is out of sight, and between the light and the player's eye."""

from dataclasses import replace
from itertools import combinations, pairwise, product

import numpy as np
import pygame
import pytest
from helpers.support import level_text
from PIL import Image
from pytest import approx

from bamf.app.session import Session
from bamf.art.paint_area import PaintArea
from bamf.art.scenery.backdrop import Backdrop
from bamf.art.scenery.skies import SKIES
from bamf.art.scenery.themes import THEMES
from bamf.level import load_level, parse_level
from bamf.render.compose.brightness import apply_brightness
from bamf.render.display_settings import DisplaySettings
from bamf.render.draw.canvas import UiCanvas
from bamf.render.fog.explored_map import ExploredMap
from bamf.render.frame import RenderFrame
from bamf.render.overlay.map_view import draw_map
from bamf.render.screenshot import open_compositor
from bamf.render.view import View
from bamf.replay.timeline import Run
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state

FIELD = parse_level(level_text("........\n@.......\n########", light="ambient:"))
STREET = 2  # the row


def pixels_of(surface):
    return pygame.surfarray.array3d(surface).swapaxes(0, 1).astype(int)


def backdrop(left=0, climb=0, scale=10, tiles=(64, 36), pinned=False, **changes):
    """As seen from `climb` tiles above the camera's place on the street."""
    surface = pygame.Surface((round(tiles[0] * scale), round(tiles[1] * scale)), 0, 32)
    surface.fill((255, 0, 255))
    top = round((STREET + 6 - tiles[1] - climb) * scale)
    Backdrop(replace(FIELD, **changes), STREET).paint(PaintArea(surface, round(left * scale), top, scale), pinned)
    return pixels_of(surface)


def slide(before, after):
    """By how many pixels a strip has moved to the left."""
    return min(range(150), key=lambda by: abs(before[:, by : by + 400] - after[:, :400]).mean())


def session_of(level):
    return Session(Run(LevelRuntime(level)))


def frame_of(level):
    runtime = LevelRuntime(level)
    return RenderFrame(runtime, first_state(runtime))


def frame(level, backend="cpu", view=None, session=None, reveal=False, **looks):
    frame, view = frame_of(level), view or View(0, 0, (level.width * 20, level.height * 20), 20)
    session, compositor = session or session_of(level), open_compositor(backend, view.size)
    session.painter.display = DisplaySettings(**looks)
    session.paint(compositor, view, frame, lambda ui: None, reveal)
    picture = pixels_of(compositor.picture())
    compositor.close()
    return picture


def test_nearer_layers_slide_faster_and_none_as_fast_as_the_world():
    before, after = backdrop(0), backdrop(10)
    clouds, spires, houses = (slide(before[rows], after[rows]) for rows in np.s_[20:60, 165:190, 270:290])
    assert 0 < clouds < spires < houses < 100


def test_reduced_motion_pins_the_layers_to_the_world():
    views = View(0, -300, (640, 300), 10), View(100, -310, (640, 300), 10)
    for reduced_motion in (True, False):
        before, after = (frame(FIELD, view=view, reveal=True, reduced_motion=reduced_motion) for view in views)
        assert np.array_equal(before[:-10, 100:], after[10:, :-100]) == reduced_motion


@pytest.mark.parametrize("theme", THEMES)
@pytest.mark.parametrize("scale", [0.3, 2, 10.67])
def test_the_backdrop_leaves_no_gap(theme, scale):
    for left, climb in product((-5000, 0, 1000), (-100, 0, 7, 1000)):
        picture = backdrop(left, climb, scale, (128, 72), theme=theme, hour="night")
        assert not (picture == (255, 0, 255)).all(axis=2).any()


@pytest.mark.parametrize("theme", THEMES)
def test_skylines_meet_without_a_seam(theme):
    # All the layers start afresh at the middle of the map.
    picture = backdrop(FIELD.width / 2 - 2, scale=21.5, tiles=(4, 36), pinned=True, theme=theme)
    steps = abs(np.diff(picture[-7 * 21 :], axis=1)).max(axis=2)
    assert steps[:, 41:45].max() <= 2


def test_the_top_of_a_tower_still_has_a_skyline_below_it():
    detail = np.ptp(backdrop(climb=200), axis=1).max(axis=1)
    assert detail[-40:].min() > 20


def test_a_picture_of_a_whole_tower_has_its_skyline_on_the_street():
    assert np.array_equal(backdrop(tiles=(64, 200))[-360:], backdrop())


def test_a_huge_scale_draws_the_same_backdrop():
    small, huge = (backdrop(20, 4, scale, (4, 4), pinned=True) for scale in (50, 200))
    assert abs(huge.reshape(200, 4, 200, 4, 3).mean(axis=(1, 3)) - small).mean() < 1.5 < small.std(axis=(0, 1)).min()


def test_every_hour_and_theme_looks_different():
    pictures = [backdrop(scale=4, theme=theme, hour=hour) for theme in THEMES for hour in SKIES]
    assert min(abs(one - other).mean() for one, other in combinations(pictures, 2)) > 2


def test_the_light_multiplies_the_backdrop():
    view = View(200, -300, (320, 180), 10)
    full, dim = (
        frame(parse_level(level_text("@.\n##", light=f"hour: night\nambient: intensity={share}")), view=view)
        for share in (1, 0.4)
    )
    assert dim == approx(0.4 * full, abs=1)


def test_a_mural_hides_the_backdrop_only_where_it_is_solid(tmp_path):
    mural = Image.new("RGBA", (80, 30))
    mural.paste((0, 200, 0, 255), (40, 0, 80, 30))
    mural.save(tmp_path / "mural.png")
    (tmp_path / "a.bamf").write_text(
        level_text("........\n@.......\n########", light="ambient:\nbackground: mural.png")
    )
    painted = frame(load_level(tmp_path / "a.bamf"))
    assert (painted[:20, 90:] == (0, 200, 0)).all()
    assert np.array_equal(painted[:20, 50:70], frame(FIELD)[:20, 50:70])


ROOMS = """
    ########################
    #........#.............#
    #........#.............#
    #........#.............#
    #.@......#.............#
    ########################
"""


def rooms(left=".", right=".", light="ambient:", start=2):
    """A thing on the floor of each room, and the thief in some column."""
    floor = list(f"#.....{left}..#......{right}......#")
    floor[start] = "@"
    return parse_level(level_text(ROOMS.replace("#.@......#.............#", "".join(floor)), light=light))


def remembering(left, right="."):
    """The left room, as it is remembered from the right one."""
    level = rooms(left, right, start=12)
    session = session_of(level)
    there = frame_of(rooms(left, right))
    session.explored.explore(there, View(0, 0, (480, 120), 20))
    return frame(level, session=session)[:, :180]


def test_each_kind_of_terrain_is_remembered_as_itself():
    cells = [remembering(glyph)[80:100, 120:140] for glyph in ".#|+/^=-~%:"]
    assert min(abs(one - other).max() for one, other in combinations(cells, 2)) > 40


def test_loot_is_remembered_and_guards_are_not():
    assert np.array_equal(remembering("G"), remembering("."))
    assert not np.array_equal(remembering("$"), remembering("."))


@pytest.mark.parametrize("glyph", "#|+/^=-~*")
def test_the_cover_is_the_same_whatever_has_never_been_seen(glyph):
    assert np.array_equal(frame(rooms(right=glyph))[:, 200:], frame(rooms())[:, 200:])


def test_the_cover_does_not_tell_how_thick_a_wall_is():
    thin, thick = (
        frame(parse_level(level_text(rows, light="ambient:")), view=View(0, 0, (480, 120), 20))
        for rows in (ROOMS, ROOMS.replace("#.............#", "###...........#"))
    )
    assert np.array_equal(thin[:, 199:], thick[:, 199:])


def test_the_cover_grows_as_more_is_seen_and_matches_a_fresh_one():
    level, view = rooms("=", "^"), View(-7, -3, (520, 140), 21.3)
    session, fresh = session_of(level), session_of(level)
    before = frame(level, view=view, session=session)
    there = frame_of(rooms("=", "^", start=12))
    session.explored.explore(there, view)
    fresh.explored.unpack(session.explored.pack())
    after = frame(level, view=view, session=session)
    assert not np.array_equal(before, after)
    assert np.array_equal(after, frame(level, view=view, session=fresh))


@pytest.mark.parametrize("glyph", "=-")
def test_footholds_show_faintly_in_the_dark_and_the_air_stays_black(backend, glyph):
    dark = frame(rooms(glyph, light=""), backend)
    assert 60 < dark[80:100, 120:140].max() < 140
    assert dark[25:75, 100:175].max() == 0 < dark[25:75, 220:].min()


def test_a_spring_in_the_dark_shows_its_blueprint(backend):
    # It blocks sight, so the cover lies under its faces.
    assert frame(rooms("^", light=""), backend)[80:100, 120:140].max() > 100


def test_the_light_rubs_the_chalk_out(backend):
    level = rooms("=", light="ambient: intensity=0.5")
    assert np.array_equal(*(frame(level, backend, reveal=reveal)[80:100, 120:140] for reveal in (False, True)))


@pytest.mark.parametrize("width", [24, 1000])
def test_the_map_draws_what_has_been_seen_at_any_size(width):
    frame = frame_of(parse_level(level_text("." * width + "\n.@\n" + "#" * width)))
    explored, maps = ExploredMap(frame.runtime), []
    for _ in range(2):
        surface = pygame.Surface((640, 360))
        draw_map(UiCanvas(surface), frame, explored)
        maps.append(pixels_of(surface))
        explored.explore(frame, View(0, 0, (width, 3), 1))
    assert maps[0].sum() < maps[1].sum()


@pytest.mark.parametrize("brightness", [-1, -0.3, 0.3, 1])
def test_brightness_moves_the_darks_and_keeps_levels_in_order(brightness):
    levels = [apply_brightness(step / 255, brightness) for step in range(256)]
    assert (levels[0], levels[-1]) == (0, 1)
    assert all(darker < lighter for darker, lighter in pairwise(levels))
    assert (apply_brightness(0.1, brightness) - 0.1) / brightness > 0.04
    assert apply_brightness(0.1, 0) == 0.1


@pytest.mark.parametrize("brightness", [-1, 0.6])
def test_brightness_is_that_curve_on_what_is_in_sight_and_leaves_the_cover_alone(backend, brightness):
    level = rooms("*", light="ambient: intensity=0.1")
    plain, changed = frame(level, backend), frame(level, backend, brightness=brightness)
    expected, air, floor = 255 * apply_brightness(plain / 255, brightness), np.s_[20:100, 100:175], np.s_[100, 100:175]
    assert abs(changed - expected)[air].max() <= 0.5
    # A face is rounded once more, as it is mixed into the cover.
    assert abs(changed - expected)[floor].max() <= 1
    assert np.array_equal(changed[:, 200:], plain[:, 200:])
