"""Loose items fall, slide and ride lifts. Each moves by the thief's own collision rules, as if he were crouching."""

from collections.abc import Sequence

from bamf.geometry import Box, sign
from bamf.sim import tuning
from bamf.sim.events import (
    BoardsBroken,
    Bounced,
    ChuteEntered,
    Crashed,
    Event,
    FellIntoPile,
    ItemHit,
    ItemLost,
    Landed,
    Noise,
    Surface,
)
from bamf.sim.player.collision import move_and_collide, ride_lifts
from bamf.sim.player.combat import bowl_over, drop_on_guards
from bamf.sim.player.controller import MoveInput
from bamf.sim.player.falling import forget_finished_fall, is_in_pit
from bamf.sim.player.interaction import put_out_lamp
from bamf.sim.runtime import LevelRuntime
from bamf.sim.runtime_cache import runtime_cache
from bamf.sim.state import Held, InteractionKind, Item, ItemKind, LooseItem, Stance, State, Thief
from bamf.sim.terrain import Terrain
from bamf.sim.world.boards import remove_broken_boards
from bamf.sim.world.lifts import lift_boxes

_NO_INPUT = MoveInput.read(Held.NOTHING, Held.NOTHING)
# The collision rules speak of the thief. For an item, each of these events becomes an `ItemHit`.
_SURFACES = {
    Landed: Surface.FLOOR,
    Crashed: Surface.WALL,
    Bounced: Surface.SPRING,
    FellIntoPile: Surface.PILE,
    ChuteEntered: Surface.CHUTE,
}


def move_items(runtime: LevelRuntime, state: State, events: list[Event]) -> State:
    """Move each loose item by one tick. All of them meet the boards as they stood before any of them moved."""
    terrain, lifts = runtime.terrain(state.devices), lift_boxes(runtime, state.devices)
    moving = [each for each in state.loose if each.is_moving or _is_unsupported(each, terrain, lifts)]
    if not moving:
        return state
    # Guards turn to the last noise that they hear, so the order must be the same in a mirror image.
    moving.sort(key=lambda each: (each.y, each.x * state.thief.facing))
    after: dict[Item, LooseItem | None] = {}
    for each in moving:
        state, after[each.item] = _move_item(runtime, state, each, terrain, lifts, events)
    loose = tuple(moved for each in state.loose if (moved := after.get(each.item, each)))
    return remove_broken_boards(state._replace(loose=loose), events)


def is_at_rest(runtime: LevelRuntime, state: State, loose: LooseItem) -> bool:
    """Return whether an item lies still, with something under it."""
    devices = state.devices
    return not (loose.is_moving or _is_unsupported(loose, runtime.terrain(devices), lift_boxes(runtime, devices)))


def carry_items_on_lifts(state: State, terrain: Terrain, before: Sequence[Box], after: Sequence[Box]) -> State:
    """Move the loose items along with the lifts, which have gone from `before` to `after`."""
    loose = []
    for each in state.loose:
        is_near = any(now.top < each.y <= was.top or each.y == was.top for was, now in zip(before, after, strict=True))
        if is_near and (ridden := ride_lifts(body := stand_in_for(each), terrain, before, after)) is not body:
            each = as_item(each.item, ridden)
            state = state.with_body_at(each)
        loose.append(each)
    return state._replace(loose=tuple(loose))


def stand_in_for(loose: LooseItem) -> Thief:
    """Return the crouching thief who stands in for an item in the collision rules."""
    _, x, y, facing, vx, vy, is_airborne, arrived_slowly, fall_built_at = loose
    stance = Stance.AIRBORNE if is_airborne else Stance.STANDING
    return Thief(x, y, facing, vx, vy, stance, True, arrived_slowly=arrived_slowly, fall_built_at=fall_built_at)


def as_item(item: Item, body: Thief) -> LooseItem:
    """Return an item with the place and the velocity of the thief or of its stand-in."""
    is_airborne = body.stance != Stance.STANDING
    fall = body.arrived_slowly, body.fall_built_at
    return LooseItem(item, body.x, body.y, body.facing, body.vx, body.vy, is_airborne, *fall)


def fly(body: Thief, terrain: Terrain, lifts: Sequence[Box], events: list[Event]) -> Thief:
    """Move an item's stand-in by one tick. The air does not slow it, and a floor brakes it as it does the thief."""
    if body.stance == Stance.AIRBORNE:
        body = body._replace(vy=min(body.vy + tuning.GRAVITY, tuning.TERMINAL), launched=True)
    else:
        braking = tuning.SLIDE_FRICTION if body.is_hurtling else tuning.GROUND_GRIP
        body = body._replace(vx=sign(body.vx) * max(abs(body.vx) - braking, 0))
    return forget_finished_fall(move_and_collide(body, _NO_INPUT, terrain, lifts, events))


def _is_unsupported(loose: LooseItem, terrain: Terrain, lifts: Sequence[Box]) -> bool:
    return not _is_on_a_floor(loose, terrain) and terrain.drop(loose.box, 1, lifts) > 0


@runtime_cache(maxsize=64)  # Most items lie still for the whole of a run.
def _is_on_a_floor(loose: LooseItem, terrain: Terrain) -> bool:
    return not terrain.drop(loose.box, 1, ())


def _move_item(
    runtime: LevelRuntime, state: State, loose: LooseItem, terrain: Terrain, lifts: Sequence[Box], events: list[Event]
) -> tuple[State, LooseItem | None]:
    """Return the state after what an item hits in this tick, and the item unless it is lost."""
    item, before = loose.item, stand_in_for(loose)
    collisions: list[Event] = [event for event in events if isinstance(event, BoardsBroken)]
    known = len(collisions)  # Boards that something else has just broken are not reported twice.
    body = fly(before, terrain, lifts, collisions)
    hardest = _report_hits(item, body, collisions[known:], events)
    if max(abs(before.vx), abs(before.vy)) >= tuning.ITEM_KNOCK:
        state = _break_lamps(runtime, state, before.box.union(body.box), events)
    if item.is_heavy:
        state, body = drop_on_guards(runtime, state, before, body, events, is_item=True)
        state, body = bowl_over(state, before, body, events, is_item=True)
    moved = as_item(item, body)
    is_shattered = item.kind == ItemKind.LANTERN and hardest >= tuning.LOUD
    if is_shattered or is_in_pit(runtime, body):
        events.append(ItemLost(body.feet, *item, is_shattered))
        return state.with_body_at(moved), None
    return state.with_body_at(moved), moved


def _report_hits(item: Item, body: Thief, collisions: Sequence[Event], events: list[Event]) -> int:
    """Raise an item's own events and noises, and return the speed of its hardest blow against a floor or a wall."""
    hardest = 0
    for event in collisions:
        if isinstance(event, BoardsBroken):
            events += event, Noise(event.place, tuning.BOARDS_NOISE)
        elif isinstance(event, Landed | Crashed | Bounced | FellIntoPile | ChuteEntered):
            surface = _SURFACES[type(event)]
            events.append(ItemHit(event.place, *item, surface, event.speed))
            if surface in (Surface.FLOOR, Surface.WALL):
                hardest = max(hardest, event.speed)
    if hardest >= tuning.ITEM_KNOCK:
        events.append(Noise(body.centre, tuning.LANDING_NOISE if hardest >= tuning.LOUD else tuning.ITEM_NOISE))
    return hardest


def _break_lamps(runtime: LevelRuntime, state: State, swept: Box, events: list[Event]) -> State:
    """Put out each lit, fragile lamp in a cell that an item passes through."""
    for cell in swept.cells():
        task = runtime.tasks_at.get(cell)
        if task and task.kind == InteractionKind.LAMP and runtime.is_lit(state, task.target):
            state = put_out_lamp(runtime, state, task.target, events)
    return state
