"""The picture cache keeps what a frame needs, within one budget."""

import weakref

import pygame
import pytest

from bamf.art.cache import PictureCache


def painter(cache, megabytes):
    """Return a cached function that paints pictures of this size, and the list of the arguments that it painted."""
    painted = []

    @cache.memoise
    def paint(key):
        painted.append(key)
        return pygame.Surface((1024, 256 * megabytes), 0, 32)

    return paint, painted


def test_the_least_recent_picture_is_dropped_whichever_function_painted_it():
    cache = PictureCache()
    (one, _), (other, _) = painter(cache, 1), painter(cache, 1)
    first, second = weakref.ref(one(1)), weakref.ref(one(2))
    for key in range(60):
        one(1)
        other(key)
    assert first() is one(1)
    assert second() is None


def test_functions_with_equal_arguments_keep_their_own_pictures():
    cache = PictureCache()
    (one, _), (other, _) = painter(cache, 1), painter(cache, 1)
    assert one(1) is not other(1)


@pytest.mark.parametrize(("frame_size", "megabytes"), [((640, 360), 32), ((2048, 1280), 40), ((7680, 4320), 72)])
def test_the_budget_grows_with_the_frame_up_to_a_limit(frame_size, megabytes):
    cache = PictureCache()
    paint, _ = painter(cache, 1)
    cache.make_room_for(frame_size)
    cache.make_room_for((160, 90))  # A thumbnail must not empty the cache.
    pictures = [weakref.ref(paint(key)) for key in range(200)]
    assert megabytes - 1 <= sum(picture() is not None for picture in pictures) <= megabytes
