import math
import random
import weakref

import numpy as np
import pygame
import pytest

from bamf.art.cache import cached_pictures
from bamf.art.figures import POSES, draw_figure
from bamf.art.scenery import Scenery
from bamf.art.sprites import draw_sprite
from bamf.art.survey import survey
from bamf.data import ASSETS
from bamf.geometry.masks import number_regions
from bamf.level import parse_level

# A house with a roof hatch, a window, an open door and a balcony, and a tower across an alley.
STREET = parse_level(
    """bamf 1
title: Street
[map]
.............................#####
.............................#...#
..#######...########.........#...#
..#........#.......#.........#...#
..|..*.....#...*...#.........#...#
..|................#####.....#...#
..#................#.........#...#
..#..$.............#.........#...#
..########...#######...*.....#...#
..#................#.........#...#
..#....*.....................#...#
..#..........................#...#
@.#.........................>#...#
##################################
##################################
"""
)
EVERY_POSE = [(who, pose) for who, poses in POSES.items() for pose in poses]


def painted(scenery, left, top, size, scale):
    surface = pygame.Surface(size, pygame.SRCALPHA)
    scenery.paint(surface, left, top, scale)
    return surface


def figure(who, pose, phase=0.3, facing=1, outline=None, scale=40):
    surface = pygame.Surface((4 * scale, 4 * scale), pygame.SRCALPHA)
    draw_figure(surface, who, pose, phase, facing, (2 * scale, 3 * scale), scale, outline)
    return surface


@pytest.mark.parametrize("scale", [1, 3.3, 10.5, 20, 26.67])
def test_chunks_join_exactly(scale):
    scenery, side = Scenery(STREET), 97
    left, top = round(-5 * scale), round(-16 * scale)
    size = round(44 * scale), round(36 * scale)
    joined = pygame.Surface(size, pygame.SRCALPHA)
    for x in range(0, size[0], side):
        for y in range(0, size[1], side):
            joined.blit(painted(scenery, left + x, top + y, (side, side), scale), (x, y))
    whole = painted(Scenery(STREET), left, top, size, scale)
    assert np.array_equal(pygame.surfarray.array3d(joined), pygame.surfarray.array3d(whole))


@pytest.mark.parametrize("seed", range(40))
def test_any_map_paints_every_pixel(seed):
    dice = random.Random(seed)
    width, height = dice.choice([2, 9, 24]), dice.choice([1, 9, 24])
    weights = [*(dice.random() ** 3 for _ in "#|.+"), 0.02, 0.02]
    rows = ["@>".ljust(width, "."), *("".join(dice.choices("#|.+*$", weights, k=width)) for _ in range(height))]
    scenery = Scenery(parse_level("\n".join(("bamf 1", "title: Random", "[map]", "." * width, *rows))))
    for left, top in ((-20, -20), (-9000, 9000)):
        surface = painted(scenery, left, top, (256, 256), dice.choice([1, 4.6, 10.5]))
        assert pygame.surfarray.array_alpha(surface).min() == 255


def test_rooms_stay_indoors_despite_their_openings():
    rooms = survey(STREET).rooms
    upper_left, upper_right, lower, tower = rooms[6, 5], rooms[6, 15], rooms[11, 5], rooms[6, 31]
    assert len({0, upper_left, upper_right, lower, tower}) == 5


def test_an_alley_is_outdoors_even_under_a_balcony():
    assert survey(STREET).outdoors[6:13, 20:29].all()


def test_regions_follow_a_winding_path_but_not_a_corner():
    regions = number_regions(np.array([[1, 0, 1, 0], [1, 1, 1, 0], [0, 0, 0, 1]], np.bool_))
    assert 0 == regions[0, 1] != regions[0, 0] == regions[0, 2] != regions[2, 3]


@pytest.mark.parametrize(("who", "pose"), EVERY_POSE)
def test_every_pose_draws_and_mirrors(who, pose):
    for outline in (None, (255, 255, 255)):
        right, left = (figure(who, pose, facing=facing, outline=outline) for facing in (1, -1))
        assert right.get_bounding_rect().height > 10
        assert pygame.image.tobytes(pygame.transform.flip(left, True, False), "RGBA") == pygame.image.tobytes(
            right, "RGBA"
        )


@pytest.mark.parametrize(("who", "pose"), EVERY_POSE)
def test_no_pose_is_cut_off_or_sinks_into_the_floor(who, pose):
    for step in range(8):
        drawn = figure(who, pose, step / 8).get_bounding_rect(min_alpha=128).move(-80, -120)
        assert pygame.Rect(-48, -84, 96, 87).contains(drawn)


@pytest.mark.parametrize("pose", ["crouch", "crawl", "slide"])
def test_low_poses_fit_under_one_tile(pose):
    for step in range(8):
        assert figure("thief", pose, step / 8).get_bounding_rect().top >= 120 - 40


def test_an_outline_is_hollow():
    chest = 80, 120 - 45
    assert figure("thief", "idle").get_at(chest).a == 255
    assert figure("thief", "idle", outline=(0, 255, 0)).get_at(chest).a == 0


@pytest.mark.parametrize("name", sorted(path.stem for path in (ASSETS / "art" / "sprites").glob("*.svg")))
@pytest.mark.parametrize("scale", [1, 20.5])
def test_every_sprite_draws_by_its_anchor(name, scale):
    surface = pygame.Surface((400, 400), pygame.SRCALPHA)
    draw_sprite(surface, name, (200, 200), scale)
    drawn = surface.get_bounding_rect()
    assert drawn
    assert drawn.inflate(2 * math.ceil(scale), 2 * math.ceil(scale)).collidepoint(200, 200)


def test_the_cache_drops_the_least_recent_picture_when_full():
    picture = cached_pictures(megabytes=1)(lambda _: pygame.Surface((300, 300), 0, 32))
    first, second = weakref.ref(picture(1)), weakref.ref(picture(2))
    picture(1)
    picture(3)
    assert first() is picture(1)
    assert second() is None
