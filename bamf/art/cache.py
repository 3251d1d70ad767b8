"""A cache of pictures with a limit in bytes, since a picture's size follows the square of the scale."""

from collections import OrderedDict
from collections.abc import Callable
from functools import wraps
from typing import TypeVarTuple

import pygame

_Arguments = TypeVarTuple("_Arguments")
_Painter = Callable[[*_Arguments], pygame.Surface]

# What an entry costs besides its pixels, so that tiny pictures are limited too.
_ENTRY_BYTES = 1024


def cached_pictures(megabytes: int) -> Callable[[_Painter[*_Arguments]], _Painter[*_Arguments]]:
    """Remember the pictures used most recently. Callers share them, and must not draw on them."""

    def decorate(paint: _Painter[*_Arguments]) -> _Painter[*_Arguments]:
        pictures: OrderedDict[tuple[*_Arguments], pygame.Surface] = OrderedDict()
        room = megabytes << 20

        @wraps(paint)
        def recall(*arguments: *_Arguments) -> pygame.Surface:
            nonlocal room
            picture = pictures.get(arguments)
            if picture is not None:
                pictures.move_to_end(arguments)
                return picture
            picture = paint(*arguments)
            room -= _cost(picture)
            while room < 0 and pictures:
                room += _cost(pictures.popitem(last=False)[1])
            pictures[arguments] = picture
            return picture

        return recall

    return decorate


def _cost(picture: pygame.Surface) -> int:
    return picture.get_pitch() * picture.get_height() + _ENTRY_BYTES
