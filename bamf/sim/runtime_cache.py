"""Caches for functions that take a `LevelRuntime`, which would otherwise keep every level that was played in memory."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

_Function = TypeVar("_Function", bound=Callable[..., Any])

_CLEARERS: list[Callable[[], None]] = []


def runtime_cache(maxsize: int) -> Callable[[_Function], _Function]:
    """Return a decorator like `lru_cache`, whose entries `clear_runtime_caches` drops."""

    def decorate(function: _Function) -> _Function:
        cached = lru_cache(maxsize)(function)
        _CLEARERS.append(cached.cache_clear)
        return cast(_Function, cached)

    return decorate


def clear_runtime_caches() -> None:
    for clear in _CLEARERS:
        clear()
