"""What is in sight reads at a glance: its bands of light in any colour, its shapes in the dark, and its edge."""

import colorsys
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest
from helpers.frames import frame_of, pixels_of, rendered, rooms
from helpers.support import level_text

from bamf.level import parse_level
from bamf.render.painter import paint_still
from bamf.render.screenshot import open_compositor
from bamf.render.view import View

LUMA = np.array([0.299, 0.587, 0.114])
AIR = np.s_[25:75, 100:175]
# The cell of the left room's glyph, without the line along its floor.
CELL = np.s_[80:98, 120:140]
HUES = ["ffffff", *(bytes(round(255 * c) for c in colorsys.hsv_to_rgb(hue / 6, 1, 1)).hex() for hue in range(6))]


def test_a_band_of_light_in_any_colour_looks_brighter_than_the_band_below_in_any_other(backend):
    # Guards call light dim from 0.18, and bright from 0.55.
    with closing(open_compositor(backend, (100, 40))) as compositor:

        def luma(hue, level):
            frame = frame_of(rooms(light=f"ambient: color=#{hue} intensity={level}"))
            paint_still(compositor, View(40, 12, (100, 40), 10), frame, lambda ui: None)
            return pixels_of(compositor.picture())[:30, :45] @ LUMA

        dark, least_dim, most_dim, bright = ([luma(hue, level) for hue in HUES] for level in (0.14, 0.22, 0.5, 0.59))
    for lower, higher in ((dark, least_dim), (most_dim, bright)):
        assert min(map(np.mean, higher)) > 1.1 * max(map(np.mean, lower))


@pytest.mark.parametrize(("hue", "channel"), [("ff0000", 0), ("00ff00", 1), ("0000ff", 2)])
def test_coloured_light_keeps_its_colour(hue, channel):
    white, lit = (rendered(rooms(light=f"ambient: color=#{each} intensity=0.6"))[AIR] for each in ("ffffff", hue))
    gains = lit.mean(axis=(0, 1)) / white.mean(axis=(0, 1))
    assert gains[channel] > 1.5 * np.delete(gains, channel).max()


@pytest.mark.parametrize("glyph", "=-")
def test_footholds_show_faintly_in_the_dark_and_the_air_stays_black(backend, glyph):
    dark = rendered(rooms(glyph, light=""), backend, plain_cover=True)
    red, _, blue = dark[CELL].max(axis=(0, 1))
    assert 60 < red < 140 and blue < red, "wood keeps its hue"
    assert dark[AIR].max() == 0


def test_a_spring_shows_in_the_dark(backend):
    assert rendered(rooms("^", light=""), backend, plain_cover=True)[CELL].max() > 100


def test_a_lit_foothold_has_no_rim_light(backend):
    half, full = (rendered(rooms("=", light=f"ambient: intensity={level}"), backend)[CELL] for level in (0.45, 1))
    assert abs(half - full * half.sum() / full.sum()).max() <= 1.5


@pytest.mark.parametrize(("hour", "hue"), [("noon", "ffffff"), ("dusk", "60c0ff"), ("night", "80ff90")])
def test_a_dark_room_in_sight_has_more_colour_than_any_part_of_the_cover(hour, hue):
    picture = rendered(replace(rooms(light=f"ambient: color=#{hue} intensity=0.1"), hour=hour))
    room, cover = picture[AIR], picture[:, 200:]
    assert np.median(room @ LUMA) < 40
    violet = [pixels[..., 0] + pixels[..., 2] - 2 * pixels[..., 1] for pixels in (room, cover)]
    assert np.median(violet[0]) > violet[1].max() + 8


@pytest.mark.parametrize("scale", [20, 26.67, 40])
def test_the_edge_of_sight_is_a_strong_straight_line_in_the_dark(backend, scale):
    # The eye is at (0.5, 4.5), and the edge runs on past the corner at (8, 3), rising 1 in 5.
    level = parse_level(level_text(("." * 20 + "\n") * 3 + "........#\n" * 2 + "@.......#\n" + "#" * 20, light=""))
    view = View(0, 0, (round(20 * scale), round(6 * scale)), scale)
    columns = np.arange(round(10 * scale), round(15 * scale))
    expected = (3 - ((columns + 0.5) / scale - 8) / 5) * scale
    rows = np.rint(expected).astype(int) + np.arange(-3, 3)[:, None]
    blue = rendered(level, backend, view, plain_cover=True)[rows, columns, 2]
    middles = ((rows + 0.5) * blue).sum(axis=0) / blue.sum(axis=0)
    assert blue.max(axis=0).min() > 150
    assert (blue > 20).sum(axis=0).max() <= 3
    assert np.ptp(middles - expected) < 0.3, "whole pixels would stray by 0.8"
