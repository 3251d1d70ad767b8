"""This module draws the sandbags and lanterns that nobody is carrying. A loose body is drawn as its guard."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bamf.art.tilted_sprites import tilted_picture
from bamf.geometry import TILE, Point
from bamf.render.draw.draw_list import DrawList
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.confinement import confine
from bamf.sim import tuning
from bamf.sim.state import Item, ItemKind, LooseItem

_MAX_TILT = 72  # degrees, at loud sideways speed
_MAX_WRECK_FALL = 40 * TILE


class ItemSprite(NamedTuple):
    """How a loose item looks: a file in `assets/art/sprites`, the middle of its base, and its clockwise tilt."""

    name: str
    foot: Point
    tilt: float = 0


def item_sprites(frame: RenderFrame) -> Iterator[ItemSprite]:
    """Yield the sprite of each loose sandbag and lantern, interpolated between ticks."""
    before = {each.item: each for each in frame.before.loose}
    for loose in frame.state.loose:
        if loose.item.kind != ItemKind.BODY:
            was = before.get(loose.item, loose)
            yield ItemSprite(loose.item.kind.value, frame.interpolate((was.x, was.y), (loose.x, loose.y)), _tilt(loose))


def draw_items(layer: DrawList, view: View, frame: RenderFrame, shattered: Mapping[Item, Point]) -> None:
    """Draw the loose items, and on the floor the wreck of each lantern that was `shattered` at a place."""
    for name, foot, tilt in (*_wrecks(frame, shattered), *item_sprites(frame)):
        if view.shows(foot, margin=2):
            first = len(layer.items)
            layer.picture(*tilted_picture(name, tilt, view.pixel(foot), view.scale))
            confine(layer, first, view, frame, (foot[0], foot[1] - TILE // 4))


def _tilt(loose: LooseItem) -> float:
    """Return a tilt by which the heavy base leads in flight. On a floor the base drags, and the top leads."""
    share = min(max(loose.vx / tuning.LOUD, -1), 1)
    return -_MAX_TILT * share if loose.is_airborne else _MAX_TILT / 6 * share


def _wrecks(frame: RenderFrame, shattered: Mapping[Item, Point]) -> Iterator[ItemSprite]:
    for item, (x, y) in shattered.items():
        # A rewind makes the lantern whole again.
        if item != frame.state.thief.carrying and all(each.item != item for each in frame.state.loose):
            fall = frame.terrain.drop(LooseItem(item, x, y, 1).box, _MAX_WRECK_FALL, ())
            if fall < _MAX_WRECK_FALL:
                yield ItemSprite("lantern-broken", (x, y + fall))
