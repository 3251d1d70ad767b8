"""What the thief does with the `carry` button. The rule and the on-screen prompt both ask `available_carry`."""

from collections.abc import Iterator
from typing import NamedTuple

from bamf.geometry import Point, square_distance
from bamf.sim import tuning
from bamf.sim.events import Event, LetGo, PickedUp
from bamf.sim.guards.bodies import has_been_moved
from bamf.sim.items.flight import as_item
from bamf.sim.player.interaction import BlockReason, reach_of
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import AlertState, Item, ItemKind, LooseItem, State


class Carry(NamedTuple):
    """The item that a press of `carry` would pick up or let go, and where its centre is."""

    item: Item
    place: Point
    lets_go: bool = False
    block_reason: BlockReason | None = None


def available_carry(runtime: LevelRuntime, state: State) -> Carry | None:
    """Return what `carry` would act on: the item in hand, or else the nearest one within reach, even in flight."""
    thief = state.thief
    if thief.carrying:
        return Carry(thief.carrying, thief.centre, lets_go=True)
    reach = reach_of(thief)
    solid = runtime.terrain(state.devices).solid
    nearest = min(
        (each for each in _items(state) if each.box.overlaps(reach) and solid.line_is_clear(thief.centre, each.centre)),
        key=lambda each: (square_distance(each.centre, thief.centre), -each.x * thief.facing, each.y, each.item.kind),
        default=None,
    )
    if nearest is None:
        return None
    return Carry(nearest.item, nearest.centre, block_reason=None if thief.captive is None else BlockReason.HANDS_FULL)


def pick_up_or_let_go(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    """Act on a press of `carry`. An item is let go at the thief's feet, with exactly his velocity."""
    carry, thief = available_carry(runtime, state), state.thief
    if carry is None or carry.block_reason:
        return state
    item = carry.item
    if carry.lets_go:
        events.append(LetGo(thief.feet, *item))
        loose = as_item(item, thief)
        return state._replace(thief=thief._replace(carrying=None), loose=(*state.loose, loose)).with_body_at(loose)
    events.append(PickedUp((carry.place[0], carry.place[1] + tuning.CROUCHED_HEIGHT // 2), *item))
    return move_carried_body(state.without_loose(item)._replace(thief=thief._replace(carrying=item)))


def move_carried_body(state: State) -> State:
    """Put a guard whom the thief carries where the thief is."""
    thief = state.thief
    if not thief.carrying:
        return state
    return state.with_body_at(LooseItem(thief.carrying, thief.x, thief.y, thief.facing, is_airborne=True))


def _items(state: State) -> Iterator[LooseItem]:
    """Yield everything that could be picked up, including the guards who still lie where they were knocked out."""
    for each in state.loose:
        if each.item.kind != ItemKind.BODY or state.guards[each.item.target].type.can_be_carried:
            yield each
    for index, guard in enumerate(state.guards if state.tally.takedowns else ()):
        if guard.alert_state == AlertState.DOWN and guard.type.can_be_carried and not has_been_moved(state, index):
            yield LooseItem(Item(ItemKind.BODY, index), guard.x, guard.y, guard.facing)
