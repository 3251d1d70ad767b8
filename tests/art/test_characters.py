"""Every animation clip draws whole, and in its place."""

from itertools import combinations

import numpy as np
import pygame
import pytest

from bamf.art.characters.figures import CLIPS, OutlineStyle, figure_picture, pose_figure
from bamf.level.entity_types import CHARACTER_LOOKS

LOADS = ["sandbag", "lantern", "captive", "guard", "helmeted sentry", "helmeted marksman", "lord", "lady"]


def figure(character, clip, phase=0.3, facing=1, outline=None, scale=40):
    surface = pygame.Surface((4 * scale, 4 * scale), pygame.SRCALPHA)
    style = OutlineStyle(outline) if outline else None
    surface.blit(*figure_picture(pose_figure(character, clip, phase), facing, (2 * scale, 3 * scale), scale, style))
    return surface


def extent(character, clip, phase, load=None, scale=20):
    """Return the box of a figure from its feet, and that of its whole picture."""
    picture, place = figure_picture(pose_figure(character, clip, phase)._replace(load=load), 1, (0, 0), scale)
    return picture.get_bounding_rect(min_alpha=128).move(place.topleft), place


@pytest.mark.parametrize("character", CLIPS)
@pytest.mark.parametrize("outline", [None, (255, 255, 255)])
def test_a_figure_mirrors(character, outline):
    right, left = (figure(character, "idle", facing=facing, outline=outline) for facing in (1, -1))
    assert right.get_bounding_rect().height > 10
    assert pygame.image.tobytes(pygame.transform.flip(left, True, False), "RGBA") == pygame.image.tobytes(right, "RGBA")


@pytest.mark.parametrize(
    ("character", "load"), [*((each, None) for each in CLIPS), *(("thief", each) for each in LOADS)]
)
def test_no_clip_is_cut_off_or_sinks_into_the_floor(character, load):
    for clip in CLIPS[character]:
        for phase in (0, 0.3, 0.6, 1):
            drawn, whole = extent(character, clip, phase, load)
            assert whole.inflate(-2, -2).contains(drawn), clip
            assert drawn.height > 5, clip
            assert drawn.bottom <= 2, clip


@pytest.mark.parametrize("load", [None, *LOADS])
@pytest.mark.parametrize("clip", ["crouch", "crawl", "slide"])
def test_low_clips_fit_under_one_tile(clip, load):
    for step in range(8):
        assert extent("thief", clip, step / 8, load, scale=40)[0].top >= -40


@pytest.mark.parametrize(("character", "clip"), [("thief", "sneak"), ("guard", "walk"), ("sentry", "walk")])
def test_a_planted_foot_keeps_its_place_on_the_floor(character, clip):
    cycle = CLIPS[character][clip]
    places = [cycle.at(phase).near_foot[0] / 100 + phase * cycle.stride for phase in np.linspace(0, 0.5, 7)]
    assert np.ptp(places) < 0.1


def test_an_outline_is_hollow():
    chest = 80, 120 - 45
    assert figure("thief", "idle").get_at(chest).a == 255
    assert figure("thief", "idle", outline=(0, 255, 0)).get_at(chest).a == 0


GUARDS = [character for character in CLIPS if character not in ("thief", "captive", *CHARACTER_LOOKS)]


@pytest.mark.parametrize("clip", ["idle", "walk", "aim"])
def test_each_kind_of_guard_has_a_silhouette_of_its_own_at_play_size(clip):
    masks = {character: pygame.mask.from_surface(figure(character, clip, scale=20)) for character in GUARDS}
    for one, other in combinations(GUARDS, 2):
        differing = masks[one].count() + masks[other].count() - 2 * masks[one].overlap_area(masks[other], (0, 0))
        assert differing > (12 if other in ("helmeted", f"helmeted {one}") else 60), (one, other)


@pytest.mark.parametrize("character", ["guard", "sentry", "marksman"])
def test_each_state_of_a_guard_has_a_silhouette_of_its_own(character):
    states = "idle", "sleep", "peer", "scan", "sprint", "ready", "aim", "duck", "down"
    masks = {clip: pygame.mask.from_surface(figure(character, clip, 0.5)) for clip in states}
    for one, other in combinations(states, 2):
        shared = masks[one].overlap_area(masks[other], (0, 0))
        assert shared < 0.75 * (masks[one].count() + masks[other].count() - shared), (one, other)


@pytest.mark.parametrize("character", ["thief", *GUARDS])
def test_a_standing_figure_fills_his_box_and_his_hat_clears_a_passage_two_cells_high(character):
    assert 70 <= extent(character, "idle", 0, scale=40)[0].height <= 81
