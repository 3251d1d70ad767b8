"""The game's one cache of pictures: least recently used (LRU), with a budget in bytes.

A picture's size follows the square of the scale. One frame uses about 11 MB of pictures at 720p and 100 MB at 4K, so
a fixed budget would either waste memory in a small window or thrash in a large one. The budget is therefore a multiple
of the largest picture held, which is a layer of the backdrop or something else about as big as the screen.
"""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, TypeVarTuple

import pygame

_Arguments = TypeVarTuple("_Arguments")

# A frame uses four to five times the bytes of its largest picture. The rest is for the other zoom and recent frames.
_BUDGET_PER_LARGEST = 8
_MIN_BUDGET = 48 << 20
_MAX_BUDGET = 384 << 20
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
        self._largest = 0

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
        self._largest = max(self._largest, entry.size)
        while self._used > self._budget() and len(self._entries) > 1:
            self._evict_oldest()

    def _budget(self) -> int:
        return min(max(_BUDGET_PER_LARGEST * self._largest, _MIN_BUDGET), _MAX_BUDGET)

    def _evict_oldest(self) -> None:
        entry, _ = self._entries.popitem(last=False)
        del entry.index[entry.key]
        self._used -= entry.size
        # The search is skipped for small pictures, which cannot lift the budget above its minimum.
        if entry.size == self._largest and self._budget() > _MIN_BUDGET:
            self._largest = max(each.size for each in self._entries)


cached_picture = PictureCache().memoise
