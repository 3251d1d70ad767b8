"""The cover shows what the thief remembers, as he last saw it, and is never taken for what is in sight."""

from contextlib import closing
from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
from helpers.frames import ROOMS, frame_of, pixels_of, rendered, rooms, session_of
from helpers.scenery import STREET
from helpers.support import level_text

from bamf.art.facades.palette import COVER_PALETTES
from bamf.art.scenery.themes import THEMES
from bamf.geometry import Cell
from bamf.level import parse_level
from bamf.render.cover.cover_layer import CoverLayer
from bamf.render.display_settings import DisplaySettings
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.paint_budget import PaintBudget
from bamf.render.draw.software import flattened
from bamf.render.frame import RenderFrame
from bamf.render.screenshot import open_compositor
from bamf.render.view import View
from bamf.render.world.world_layer import WorldLayer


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


def test_the_plain_cover_is_black_and_leaves_what_is_in_sight_alone():
    drawn, plain = rendered(rooms()), rendered(rooms(), plain_cover=True)
    assert plain[:, 200:].max() == 0 < drawn[:, 200:].min()
    assert np.array_equal(plain[20:100, 20:180], drawn[20:100, 20:180])


@pytest.mark.parametrize(("theme", "hour"), list(zip(THEMES, ("noon", "dusk", "night", "dusk"), strict=True)))
def test_the_cover_is_dull_and_cool_whatever_it_shows(theme, hour):
    level = replace(STREET, theme=theme, hour=hour, start=Cell(31, 12), objectives=(), exits=())
    session = session_of(level)
    session.explored.explore(frame_of(replace(level, start=Cell(6, 7))), View(0, 0, (680, 300), 20))
    cover = rendered(level, session=session)[:, :560]
    assert cover.min() >= 12
    assert np.percentile(cover, 99.9) <= 135
    assert np.ptp(cover, axis=2).max() <= 50
    assert (cover[..., 2] >= cover[..., 0] - 8).all()


def seen_from_the_right(left, change, legend=""):
    """Return the left room as it is remembered from the right one, before and after `change` alters the state."""
    level = parse_level(level_text(ROOMS.replace(".@......#.", f".....{left}..#@"), legend, "ambient:"))
    session, view = session_of(level), View(0, 0, (480, 120), 20)
    session.explored.explore(frame_of(replace(level, start=Cell(2, 4))), view)
    frame = frame_of(level)
    changed = RenderFrame(frame.runtime, change(frame.state))
    with closing(open_compositor("cpu", view.size)) as compositor:
        for each in (frame, changed, changed):
            session.paint(compositor, view, each, lambda ui: None)
            yield pixels_of(compositor.picture())[:, :180]


@pytest.mark.parametrize(
    ("glyph", "legend", "change"),
    [
        ("$", "", lambda state: state._replace(taken=1)),
        ("/", "", lambda state: state._replace(devices=state.devices._replace(shut=0))),
        ("b", "b = boards", lambda state: state._replace(devices=state.devices._replace(broken=1))),
        ("s", "s = sandbag", lambda state: state._replace(loose=())),
    ],
)
def test_a_thing_that_changes_out_of_sight_is_shown_as_it_was_last_seen(glyph, legend, change):
    before, _, after = seen_from_the_right(glyph, change, legend)
    assert np.array_equal(before, after)
    assert not np.array_equal(before, remembering("."))


def test_loot_is_remembered_and_guards_are_not():
    assert np.array_equal(remembering("G"), remembering("."))
    assert not np.array_equal(remembering("$"), remembering("."))


@pytest.mark.parametrize("glyph", "#|+/^=-~*")
def test_the_cover_is_the_same_whatever_has_never_been_seen(glyph):
    assert np.array_equal(rendered(rooms(right=glyph))[:, 200:], rendered(rooms())[:, 200:])


def test_the_cover_does_not_tell_how_thick_a_wall_is():
    thin, thick = (
        rendered(parse_level(level_text(rows, light="ambient:")), view=View(0, 0, (480, 120), 20))
        for rows in (ROOMS, ROOMS.replace("#.............#", "###...........#"))
    )
    assert np.array_equal(thin[:, 199:], thick[:, 199:])


def test_the_cover_grows_as_more_is_seen_and_matches_a_fresh_one():
    level, view = rooms("=", "^"), View(-7, -3, (520, 140), 21.3)
    session, fresh = session_of(level), session_of(level)
    before = rendered(level, view=view, session=session)
    there = frame_of(rooms("=", "^", start=12))
    session.explored.explore(there, view)
    fresh.explored.unpack(session.explored.pack())
    after = rendered(level, view=view, session=session)
    assert not np.array_equal(before, after)
    assert np.array_equal(after, rendered(level, view=view, session=fresh))


@pytest.mark.parametrize("kind", ["boards", "shutter", "door"])
def test_a_way_that_was_seen_open_is_remembered_as_a_gap_until_time_goes_back(kind):
    rows = "############\n#...B......#\n#...B......#\n#.@.B......#\n############"
    level = parse_level(level_text(rows, f"B = {kind}", "ambient:"))
    session, view, start = session_of(level), View(0, 0, (240, 100), 20), frame_of(level)
    session.explored.unpack(b"\xff" * 8)
    cover = CoverLayer(level, WorldLayer(level), session.explored, PaintBudget())

    def doorway(tick, is_open):
        opened = {"broken": is_open} if kind == "boards" else {"shut": 1 - is_open}
        state = start.state._replace(tick=tick, devices=start.state.devices._replace(**opened))
        session.explored.explore(RenderFrame(start.runtime, state), view)
        cover.draw(layer := DrawList(view.size), view, DisplaySettings())
        return pixels_of(flattened(layer))[40:60, 78:102]

    whole, broken, whole_again = doorway(5, 0), doorway(9, 1), doorway(6, 0)
    assert not (broken == COVER_PALETTES[level.hour].edge).all(axis=2).any()
    assert np.array_equal(whole, whole_again)
