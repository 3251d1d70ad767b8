"""The picture cache keeps what a frame needs, within one budget."""

import weakref

import pygame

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


def test_frames_of_large_pictures_do_not_thrash_and_their_memory_is_given_back():
    cache = PictureCache()
    (large, painted), (small, _) = painter(cache, 16), painter(cache, 1)
    pictures = []
    for frame in range(10):
        for layer in range(5):
            large(layer)
        pictures += [weakref.ref(small((frame, index))) for index in range(10)]
    assert painted == list(range(5))

    pictures += [weakref.ref(small(key)) for key in range(140)]
    assert 40 < sum(picture() is not None for picture in pictures) <= 48
