"""The game's one cache of pictures: least recently used (LRU), with a budget in bytes.

A picture's size follows the square of the scale, so a fixed budget would either waste memory in a small window or
thrash in a large one. The budget therefore grows with the largest frame that has been drawn.
"""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVarTuple

import pygame

_Arguments = TypeVarTuple("_Arguments")

# This much for each pixel of the frame holds the poses that a level's characters keep coming back to.
_BYTES_PER_PIXEL = 16
_MIN_BUDGET, _MAX_BUDGET = 32 << 20, 72 << 20
# An entry costs this much besides its pixels, so that tiny pictures are limited too.
_ENTRY_BYTES = 1024


@dataclass(eq=False, slots=True)
class _CachedPicture:
    """A cached picture, with the dictionary and key under which its function looks it up."""

    picture: pygame.Surface
    size: int  # in bytes
    index: dict[Any, "_CachedPicture"]
    key: tuple[Any, ...]


class PictureCache:
    """An LRU cache whose one budget is shared by all the functions that it memoises."""

    def __init__(self) -> None:
        self._entries: OrderedDict[_CachedPicture, None] = OrderedDict()  # least recently used first
        self._used = 0
        self._budget = _MIN_BUDGET

    def make_room_for(self, frame_size: tuple[int, int]) -> None:
        """Raise the budget to suit frames of that size."""
        self._budget = min(max(_BYTES_PER_PIXEL * frame_size[0] * frame_size[1], self._budget), _MAX_BUDGET)

    def memoise(self, paint: Callable[[*_Arguments], pygame.Surface]) -> Callable[[*_Arguments], pygame.Surface]:
        """Cache the pictures that a function returns. Its callers share them, and must not draw on them."""
        index: dict[tuple[*_Arguments], _CachedPicture] = {}
        mark_as_used = self._entries.move_to_end

        @wraps(paint)
        def look_up(*arguments: *_Arguments) -> pygame.Surface:
            entry = index.get(arguments)
            if entry is not None:
                mark_as_used(entry)
                return entry.picture
            picture = paint(*arguments)
            size = picture.get_pitch() * picture.get_height() + _ENTRY_BYTES
            self._add(_CachedPicture(picture, size, index, arguments))
            return picture

        return look_up

    def _add(self, entry: _CachedPicture) -> None:
        entry.index[entry.key] = entry
        self._entries[entry] = None
        self._used += entry.size
        while self._used > self._budget and len(self._entries) > 1:
            oldest, _ = self._entries.popitem(last=False)
            del oldest.index[oldest.key]
            self._used -= oldest.size


PICTURES = PictureCache()
cached_picture = PICTURES.memoise
