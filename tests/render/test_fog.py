"""The fog shows what the thief remembers, and gives nothing else away."""

from itertools import combinations

import numpy as np
import pytest
from helpers.frames import ROOMS, frame_of, pixels_of, rendered, rooms, session_of
from helpers.support import level_text

from bamf.level import parse_level
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import flattened
from bamf.render.fog.explored_map import ExploredMap
from bamf.render.overlay.map_view import draw_map
from bamf.render.view import View


def remembering(left, right="."):
    """Return a picture of the left room, as it is remembered from the right one."""
    level = rooms(left, right, start=12)
    session = session_of(level)
    there = frame_of(rooms(left, right))
    session.explored.explore(there, View(0, 0, (480, 120), 20))
    return rendered(level, session=session)[:, :180]


def test_each_kind_of_terrain_is_remembered_as_itself():
    cells = [remembering(glyph)[80:100, 120:140] for glyph in ".#|+/^=-~%:"]
    assert min(abs(one - other).max() for one, other in combinations(cells, 2)) > 40


def test_loot_is_remembered_and_guards_are_not():
    assert np.array_equal(remembering("G"), remembering("."))
    assert not np.array_equal(remembering("$"), remembering("."))


@pytest.mark.parametrize("glyph", "#|+/^=-~*")
def test_the_fog_is_the_same_whatever_has_never_been_seen(glyph):
    assert np.array_equal(rendered(rooms(right=glyph))[:, 200:], rendered(rooms())[:, 200:])


def test_the_fog_does_not_tell_how_thick_a_wall_is():
    thin, thick = (
        rendered(parse_level(level_text(rows, light="ambient:")), view=View(0, 0, (480, 120), 20))
        for rows in (ROOMS, ROOMS.replace("#.............#", "###...........#"))
    )
    assert np.array_equal(thin[:, 199:], thick[:, 199:])


def test_the_fog_grows_as_more_is_seen_and_matches_a_fresh_one():
    level, view = rooms("=", "^"), View(-7, -3, (520, 140), 21.3)
    session, fresh = session_of(level), session_of(level)
    before = rendered(level, view=view, session=session)
    there = frame_of(rooms("=", "^", start=12))
    session.explored.explore(there, view)
    fresh.explored.unpack(session.explored.pack())
    after = rendered(level, view=view, session=session)
    assert not np.array_equal(before, after)
    assert np.array_equal(after, rendered(level, view=view, session=fresh))


@pytest.mark.parametrize("glyph", "=-")
def test_footholds_show_faintly_in_the_dark_and_the_air_stays_black(backend, glyph):
    dark = rendered(rooms(glyph, light=""), backend)
    assert 60 < dark[80:100, 120:140].max() < 140
    assert dark[25:75, 100:175].max() == 0 < dark[25:75, 220:].min()


def test_a_spring_in_the_dark_shows_its_blueprint(backend):
    # It blocks sight, so the fog lies under its faces.
    assert rendered(rooms("^", light=""), backend)[80:100, 120:140].max() > 100


def test_a_lit_foothold_has_no_hint_drawn_over_it(backend):
    level = rooms("=", light="ambient: intensity=0.5")
    assert np.array_equal(*(rendered(level, backend, reveal=reveal)[80:100, 120:140] for reveal in (False, True)))


@pytest.mark.parametrize("width", [24, 1000])
def test_the_map_draws_what_has_been_seen_at_any_size(width):
    frame = frame_of(parse_level(level_text("." * width + "\n.@\n" + "#" * width)))
    explored, maps = ExploredMap(frame.runtime), []
    for _ in range(2):
        layer = DrawList((640, 360))
        draw_map(UiCanvas(layer), frame, explored)
        maps.append(pixels_of(flattened(layer)))
        explored.explore(frame, View(0, 0, (width, 3), 1))
    assert maps[0].sum() < maps[1].sum()
