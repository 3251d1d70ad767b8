"""This module chooses the particles and the screen shake for what speed does: chutes, crashes, boards and blows."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from bamf.geometry import TILE, Point, sign
from bamf.render.frame import RenderFrame
from bamf.render.fx import particles
from bamf.render.fx.particles import Burst
from bamf.sim import tuning
from bamf.sim.events import Blow, BoardsBroken, ChuteEntered, Crashed, Event, ItemHit, ItemLost, KnockedOut, Surface

_MAX_SPLINTERING_CELLS = 12
_CLOUD = particles.DUST._replace(amount=7, spread=70, size=0.24)


class Emission(NamedTuple):
    """A burst, aimed in degrees clockwise from up."""

    burst: Burst
    place: Point
    aim: float = 0
    force: float = 1


def emissions_of(event: Event, frame: RenderFrame) -> Iterator[Emission]:
    """Yield the bursts for an event, given the frame after it."""
    thief, (x, y) = frame.thief, event.place
    low = x, y - TILE // 4
    match event:
        case BoardsBroken(boards=group):
            cells = sorted(frame.level.board_groups[group], key=lambda cell: math.dist(cell.centre, event.place))
            for cell in cells[:_MAX_SPLINTERING_CELLS]:
                away = math.degrees(math.atan2(cell.centre[0] - x, y - cell.centre[1]))
                yield Emission(particles.SAWDUST, cell.centre)
                yield Emission(particles.SPLINTERS, cell.centre, away)
        case Crashed(speed=speed, overhead=overhead):
            side = 1 if frame.terrain.solid.overlaps(thief.box.moved(1, 0)) else -1
            place = (x, y - thief.height + TILE // 4) if overhead else (x + side * tuning.HALF_WIDTH // 2, y - TILE)
            for burst in (_CLOUD, particles.GRIT, particles.IMPACT):
                yield Emission(burst, place, 180 if overhead else -70 * side, speed / tuning.LOUD)
        case ChuteEntered(upward=upward):
            yield Emission(particles.SPARKS._replace(amount=8, spread=25), low, 0 if upward else 65 * sign(thief.vx))
        case KnockedOut(guard=guard, blow=Blow.BOWLING | Blow.ITEM):
            victim = frame.state.guards[guard]
            yield Emission(particles.IMPACT._replace(amount=12), victim.centre, force=1.6)
            yield Emission(_CLOUD, (victim.x, victim.y - TILE // 4), force=2)
        case ItemHit(surface=Surface.PILE, speed=speed) if speed > tuning.PILE_RUSTLE:
            yield Emission(particles.STRAW, low)
        case ItemHit(surface=Surface.FLOOR | Surface.WALL, speed=speed) if speed >= tuning.ITEM_KNOCK:
            yield Emission(_CLOUD, low, force=1.6 * speed / tuning.LOUD)
        case ItemLost(shattered=True):
            yield Emission(particles.SHARDS, low, force=1.5)
            yield Emission(particles.SPARKS, low)


def is_jolt(event: Event, frame: RenderFrame) -> bool:
    """Return whether an event is a blow that the thief himself feels."""
    if isinstance(event, BoardsBroken):
        return math.dist(event.place, frame.thief.centre) < TILE
    return isinstance(event, Crashed) or (isinstance(event, KnockedOut) and event.blow == Blow.BOWLING)
