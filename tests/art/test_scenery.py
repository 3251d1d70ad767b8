"""The scenery fills the game's world layer, with no gaps and no seams."""

import random
from dataclasses import replace

import numpy as np
import pygame
import pytest
from helpers.scenery import INDOOR_STYLES, hall, hill, level_of, painted

from bamf.art.paint_area import PaintArea
from bamf.art.scenery.scenery import Scenery
from bamf.art.scenery.themes import THEMES
from bamf.level.entity_types import BLOCK_LOOKS, ROOM_STYLES
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import flattened
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.animation import Animator
from bamf.render.world.backdrop_layer import BackdropLayer
from bamf.replay.playback import version_digests
from bamf.sim.runtime import LevelRuntime
from bamf.sim.step import first_state


@pytest.mark.parametrize("scale", [1, 3.3, 10.5, 20, 26.67])
@pytest.mark.parametrize("theme", THEMES)
def test_the_games_chunks_join_into_the_picture_painted_in_one_piece(scale, theme):
    level = replace(hall(30, 16, [(9, 6, "s"), (20, 5, "*")], "s = lamp cone=40 direction=70"), theme=theme)
    # The game's chunks have a corner at pixel (0, 0), so that this view has seams at every scale.
    left, top = round(-5 * scale), round(-8 * scale)
    size = round(44 * scale), round(36 * scale)
    chunked = painted(level, left, top, size, scale)

    scenery, runtime = Scenery(level), LevelRuntime(level)
    whole, view = DrawList(size), View(left, top, size, scale)
    BackdropLayer(scenery.backdrop).draw(whole, view, pinned=True)
    foreground = pygame.Surface(size, pygame.SRCALPHA)
    scenery.paint_foreground(PaintArea(foreground, left, top, scale))
    whole.picture(foreground)
    Animator().thief(RenderFrame(runtime, first_state(runtime))).draw(whole, view)
    assert np.array_equal(pygame.surfarray.array3d(chunked), pygame.surfarray.array3d(flattened(whole)))


@pytest.mark.parametrize(("seed", "theme"), list(enumerate([*THEMES] * 12)))
def test_any_map_paints_every_pixel(seed, theme):
    rng = random.Random(seed)
    width, height = rng.choice([2, 9, 24]), rng.choice([1, 9, 24])
    weights = [*(rng.random() ** 3 for _ in "#|.+X"), *[0.02] * 5]
    rows = ["@>".ljust(width, "."), *("".join(rng.choices("#|.+X*$/ro", weights, k=width)) for _ in range(height))]
    legend = f"X = block look={rng.choice(BLOCK_LOOKS)}\nr = room style={rng.choice(INDOOR_STYLES)}"
    level = level_of("." * width, *rows, legend=f"{legend}\no = room style=outdoors")
    level = replace(level, theme=theme)
    for left, top in ((-20, -20), (-9000, 9000)):
        surface = painted(level, left, top, (256, 256), rng.choice([1, 4.6, 10.5]))
        assert pygame.surfarray.array_alpha(surface).min() == 255


def test_a_place_name_changes_neither_the_picture_nor_the_digest():
    plain, named = hall(30, 10), hall(30, 10, [(9, 6, "p")], 'p = place name="East wing"')
    before, after = (pygame.image.tobytes(painted(level, 0, 0, (340, 140), 10), "RGB") for level in (plain, named))
    assert named.place_names and before == after and version_digests(named) == version_digests(plain)


def test_blocks_and_room_marks_change_the_picture_but_not_the_digest():
    levels = [hill("#"), *(hill("X", f"X = block look={look}") for look in BLOCK_LOOKS)]
    marked = [hall(30, 10, [(9, 6, "r")], f"r = room style={style}") for style in ROOM_STYLES if style != "usual"]
    for alike in (levels, [hall(30, 10), *marked]):
        pictures = {pygame.image.tobytes(painted(level, 0, 0, (340, 140), 10), "RGB") for level in alike}
        assert len(pictures) == len(alike)
        assert len({version_digests(level)["level"] for level in alike}) == 1
