"""A frame on the real clock may cull, use stand-ins and draw fewer pixels, and still shows the same place."""

from contextlib import closing
from itertools import count

import numpy as np
import pytest
from helpers.frames import pixels_of, session_of

from bamf.geometry import Rect
from bamf.level import load_level, parse_level
from bamf.render.compose.cpu.culling import CulledLayer, Culler
from bamf.render.draw.blit_kernel import picture_row
from bamf.render.draw.chunks import ChunkCache
from bamf.render.draw.draw_list import DrawList, Picture, PlacedMosaic
from bamf.render.draw.paint_budget import PaintBudget
from bamf.render.draw.software import flattened
from bamf.render.screenshot import open_compositor
from bamf.render.view import View

SIZE = 480, 270


@pytest.fixture
def screen(monkeypatch):
    """Return a function that paints the house round its start. Each chunk seems to take 5 ms."""
    monkeypatch.setattr("bamf.render.draw.paint_budget.perf_counter", count(step=0.005).__next__)
    session = session_of(load_level("house"))
    with closing(open_compositor("cpu", SIZE)) as compositor:

        def paint(scale, is_live, render_scale=1, reveal=True, right=0):
            compositor.is_live, compositor.render_scale = is_live, render_scale
            view = View.around(
                (session.run.runtime.level.start.column + 0.3, session.run.runtime.level.start.row), SIZE, scale
            )
            session.paint(compositor, view._replace(left=view.left + right), session.frame(), lambda _: None, reveal)
            return pixels_of(compositor.picture())

        yield paint


@pytest.mark.parametrize("change", [{"scale": 26.67}, {"scale": 11}, {"scale": 20, "right": 900}])
def test_stand_ins_show_a_new_view_at_once_and_give_way_to_exact_chunks(screen, change):
    screen(20, is_live=True)
    frames = [screen(is_live=True, **change) for _ in range(40)]
    exact = screen(is_live=False, **change)
    assert 0 < abs(frames[0] - exact).mean() < 8
    assert np.array_equal(frames[-1], exact)


def test_a_still_waits_for_exact_chunks_and_ignores_the_render_scale(screen):
    screen(20, is_live=True)
    first = screen(26.67, is_live=False, render_scale=0.5)
    assert np.array_equal(first, screen(26.67, is_live=False))


@pytest.mark.parametrize("render_scale", [5 / 6, 2 / 3, 1 / 2])
def test_a_reduced_render_scale_moves_nothing(screen, render_scale):
    reduced, exact = screen(36, True, render_scale, right=3), screen(36, False, right=3)
    errors = {
        (right, down): abs(np.roll(reduced, (down, right), (0, 1)) - exact)[2:-2, 2:-2].mean()
        for right in (-1, 0, 1)
        for down in (-1, 0, 1)
    }
    assert min(errors, key=errors.get) == (0, 0) and errors[0, 0] > 0


def _everything(_, layer, *__):
    """Return every picture of a list whole, to be blended as those that are culled would be."""
    steps, sources = [], []
    for item in layer.items:
        if isinstance(item, PlacedMosaic):
            moved = (
                Picture(each.surface, each.place.move(item.offset), each.clip.move(item.offset), 1)
                for each in item.mosaic.pictures
            )
            steps.append(np.array([picture_row(each, sources) for each in moved]))
        else:
            steps.append(np.array([picture_row(item, sources)]) if isinstance(item, Picture) else item)
    return CulledLayer(steps, sources)


@pytest.mark.parametrize("scale", [13.3, 40])
def test_culling_changes_no_pixel(screen, monkeypatch, scale):
    for _ in range(2):  # The first frames explore.
        screen(scale, False, reveal=False, right=77)
        screen(scale, False, reveal=False)
    screen(scale, False, reveal=False, right=77)  # This leaves other pixels wherever too much is culled.
    culled = screen(scale, False, reveal=False)
    monkeypatch.setattr(Culler, "cull", _everything)
    assert np.array_equal(culled, screen(scale, False, reveal=False))


def test_a_live_frame_is_the_same_as_a_still_although_two_threads_draw_it(screen):
    for _ in range(2):  # The first frames explore.
        still = screen(20, False, reveal=False)
    assert np.array_equal(screen(20, True, reveal=False), still)


@pytest.mark.parametrize("is_live", [False, True])
def test_loading_links_all_of_a_levels_bounced_light_but_a_still_does_not(is_live):
    level = parse_level(f"bamf 1\nbounce: reach=4\n[map]\n#@*{'.' * 90}#\n{'#' * 94}\n")
    session = session_of(level)
    with closing(open_compositor("cpu", SIZE)) as compositor:
        compositor.is_live = is_live
        session.paint(compositor, session.view(SIZE), session.frame(), lambda _: None)
        steps = compositor.light.bounce_cache.work_ahead(Rect(0, 0, level.width, level.height))
        assert (next(steps, None) is None) == is_live


def test_art_that_changes_is_shown_all_at_once_and_soon_however_busy_frames_are(monkeypatch):
    monkeypatch.setattr("bamf.render.draw.paint_budget.perf_counter", count(step=0.02).__next__)
    budget, shade = PaintBudget(), 0
    chunks = ChunkCache(lambda area: area.surface.fill((shade, 0, 0)), budget, lambda _: shade)

    def shades(is_live):
        layer = DrawList((600, 300))
        budget.start_frame(is_live)
        chunks.draw(layer, View(0, 0, layer.size, 20), revision=shade)
        budget.end_frame()
        return set(np.unique(pixels_of(flattened(layer))[..., 0]).tolist())

    shades(is_live=False)
    shade = 9
    frames = [shades(is_live=True) for _ in range(30)]
    assert frames[0] == {0} and frames[-1] == {9} and {0, 9} not in frames
    shade = 5
    assert shades(is_live=True) == {9} and shades(is_live=False) == {5}


def test_inherited_chunks_that_were_dropped_do_not_come_back_with_the_view():
    earlier, chunks = (ChunkCache(lambda area, shade=shade: area.surface.fill((shade, 0, 0))) for shade in (5, 9))
    here = View(0, 0, (200, 100), 20)
    earlier.draw(DrawList(here.size), here)
    chunks.inherit(earlier)
    chunks.draw(DrawList(here.size), here)
    for view in (here._replace(left=2000), here):
        layer = DrawList(view.size)
        assert not chunks.catch_up(view, layer.rect)
        chunks.draw(layer, view)
    assert (pixels_of(flattened(layer))[..., 0] == 9).all()
