"""Every animation clip draws whole, and in its place."""

from itertools import combinations

import pygame
import pytest

from bamf.art.characters.figures import CLIPS, draw_figure

EVERY_CLIP = [(character, clip) for character, clips in CLIPS.items() for clip in clips]


def figure(character, clip, phase=0.3, facing=1, outline=None, scale=40):
    surface = pygame.Surface((4 * scale, 4 * scale), pygame.SRCALPHA)
    draw_figure(surface, character, clip, phase, facing, (2 * scale, 3 * scale), scale, outline)
    return surface


@pytest.mark.parametrize(("character", "clip"), EVERY_CLIP)
def test_every_clip_draws_and_mirrors(character, clip):
    for outline in (None, (255, 255, 255)):
        right, left = (figure(character, clip, facing=facing, outline=outline) for facing in (1, -1))
        assert right.get_bounding_rect().height > 10
        assert pygame.image.tobytes(pygame.transform.flip(left, True, False), "RGBA") == pygame.image.tobytes(
            right, "RGBA"
        )


@pytest.mark.parametrize(("character", "clip"), EVERY_CLIP)
def test_no_clip_is_cut_off_or_sinks_into_the_floor(character, clip):
    for step in range(8):
        drawn = figure(character, clip, step / 8).get_bounding_rect(min_alpha=128).move(-80, -120)
        assert pygame.Rect(-48, -84, 96, 87).contains(drawn)


@pytest.mark.parametrize("clip", ["crouch", "crawl", "slide"])
def test_low_clips_fit_under_one_tile(clip):
    for step in range(8):
        assert figure("thief", clip, step / 8).get_bounding_rect().top >= 120 - 40


def test_an_outline_is_hollow():
    chest = 80, 120 - 45
    assert figure("thief", "idle").get_at(chest).a == 255
    assert figure("thief", "idle", outline=(0, 255, 0)).get_at(chest).a == 0


GUARDS = [character for character in CLIPS if character not in ("thief", "captive")]


@pytest.mark.parametrize("clip", ["idle", "walk", "aim"])
def test_each_kind_of_guard_has_a_silhouette_of_its_own_at_play_size(clip):
    masks = {character: pygame.mask.from_surface(figure(character, clip, scale=20)) for character in GUARDS}
    for one, other in combinations(GUARDS, 2):
        differing = masks[one].count() + masks[other].count() - 2 * masks[one].overlap_area(masks[other], (0, 0))
        if one == "guard" and other == "helmeted":
            assert differing
        else:
            assert differing > (12 if other == f"helmeted {one}" else 60), (one, other)
