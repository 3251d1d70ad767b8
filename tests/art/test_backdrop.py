"""The parallax backdrop scrolls, repeats and takes the light."""

from dataclasses import replace
from itertools import combinations, product

import numpy as np
import pytest
from helpers.frames import pixels_of, rendered, shown_share
from helpers.support import level_text
from PIL import Image

from bamf.art.scenery.backdrop import Backdrop
from bamf.art.scenery.skies import SKIES
from bamf.art.scenery.themes import THEMES
from bamf.level import load_level, parse_level
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import flattened
from bamf.render.view import View
from bamf.render.world.backdrop_layer import BackdropLayer

FIELD = parse_level(level_text("........\n@.......\n########", light="ambient:"))
STREET = 2  # the row


def backdrop(left=0, climb=0, scale=10, tiles=(64, 36), pinned=False, **changes):
    """Return the backdrop as seen from `climb` tiles above the camera's place on the street."""
    layer = DrawList((round(tiles[0] * scale), round(tiles[1] * scale)))
    layer.fill((255, 0, 255))
    view = View(round(left * scale), round((STREET + 6 - tiles[1] - climb) * scale), layer.size, scale)
    BackdropLayer(Backdrop(replace(FIELD, **changes), STREET)).draw(layer, view, pinned)
    return pixels_of(flattened(layer))


def slide(before, after):
    """Return how many pixels a strip has moved to the left."""
    return min(range(150), key=lambda by: abs(before[:, by : by + 400] - after[:, :400]).mean())


def test_nearer_layers_slide_faster_and_none_as_fast_as_the_world():
    before, after = backdrop(0), backdrop(10)
    clouds, spires, houses = (slide(before[rows], after[rows]) for rows in np.s_[20:60, 165:190, 270:290])
    assert 0 < clouds < spires < houses < 100


def test_reduced_motion_pins_the_layers_to_the_world():
    views = View(0, -300, (640, 300), 10), View(100, -310, (640, 300), 10)
    for reduced_motion in (True, False):
        before, after = (rendered(FIELD, view=view, reveal=True, reduced_motion=reduced_motion) for view in views)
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
        rendered(parse_level(level_text("@.\n##", light=f"hour: night\nambient: intensity={share}")), view=view)
        for share in (1, 0.4)
    )
    assert abs(dim - shown_share(0.4) * full).max() <= 1


def test_a_background_hides_the_backdrop_only_where_it_is_solid(tmp_path):
    picture = Image.new("RGBA", (80, 30))
    picture.paste((0, 200, 0, 255), (40, 0, 80, 30))
    picture.save(tmp_path / "picture.png")
    (tmp_path / "a.bamf").write_text(
        level_text("........\n@.......\n########", light="ambient:\nbackground: picture.png")
    )
    painted = rendered(load_level(tmp_path / "a.bamf"))
    assert (painted[:20, 90:] == (0, 200, 0)).all()
    assert np.array_equal(painted[:20, 50:70], rendered(FIELD)[:20, 50:70])
