"""One tick of the game, in the order that it happens."""

from bamf.geometry import TILE, sign
from bamf.lighting import Scene
from bamf.sim.bitset import bitset_of
from bamf.sim.events import Died, Event
from bamf.sim.guards.ai import first_guards, move_guards, report_alert_changes
from bamf.sim.guards.held_doors import hold_doors
from bamf.sim.guards.perception import could_be_seen, perceive
from bamf.sim.guards.reserves import call_up_reserves
from bamf.sim.items.carrying import move_carried_body, pick_up_or_let_go
from bamf.sim.items.falling_guards import drop_unsupported_guards
from bamf.sim.items.flight import carry_items_on_lifts, move_items
from bamf.sim.light import light_on, scene_of
from bamf.sim.player.collision import find_footing, ride_lifts
from bamf.sim.player.combat import strike_guards
from bamf.sim.player.falling import fall_death
from bamf.sim.player.interaction import interact
from bamf.sim.player.movement import move_thief
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, Detection, Devices, Held, Item, ItemKind, LooseItem, State, Status, Thief
from bamf.sim.world.lifts import lift_boxes
from bamf.sim.world.rules import WORLD_RULES

_DARKNESS = Scene()


def step(runtime: LevelRuntime, state: State, command: Command, lazy_light: bool = False) -> tuple[State, list[Event]]:
    """Return the state after one tick, and the tick's events. A run that has ended stays as it is.

    Light is most of a tick's cost. With `lazy_light` it reads 0 unless somebody could use it, and nothing else differs.
    """
    events: list[Event] = []
    if state.status != Status.PLAYING:
        return state, events
    before = state
    state = act(runtime, state, command, events)

    # Guards look last, so what they judge is exactly what the next frame shows.
    needs_light = not lazy_light or _uses_light_on_thief(runtime, state)
    scene = scene_of(runtime, state) if needs_light or _uses_light_elsewhere(runtime, state) else _DARKNESS
    light = light_on(runtime, scene, state.thief.box) if needs_light else 0
    if light != state.light:
        state = state._replace(light=light)
    if state.status == Status.PLAYING:
        state = perceive(runtime, state, scene, events)

    report_alert_changes(before.guards, state.guards, events)
    if state.death:
        events.append(Died(state.thief.centre, state.death.cause))
    return state, events


def act(runtime: LevelRuntime, state: State, command: Command, events: list[Event]) -> State:
    """Run a tick as far as the guards' looking and listening."""
    # The thief acts first, so a click is judged against the very world that was on screen.
    state = update_thief(runtime, state, command, events)
    state = _update_items(runtime, state, command, events)
    state = move_guards(runtime, state, events)
    state = hold_doors(runtime, state)
    state = update_world(runtime, state, command, events)
    return call_up_reserves(runtime, state, events)


def step_without_guards(runtime: LevelRuntime, state: State, command: Command) -> tuple[State, list[Event]]:
    """Run only the part of a tick that moves the thief, the items and the world. Guards stand still, and are blind."""
    events: list[Event] = []
    state = update_thief(runtime, state, command, events)
    state = _update_items(runtime, state, command, events)
    return update_world(runtime, state, command, events), events


def first_state(runtime: LevelRuntime, thief: Thief | None = None) -> State:
    """Return the state before the first tick. A `thief`, as in a playtest, replaces the one at the level's start."""
    state = unlit_first_state(runtime, thief)
    return state._replace(light=light_on(runtime, scene_of(runtime, state), state.thief.box))


def unlit_first_state(runtime: LevelRuntime, thief: Thief | None = None) -> State:
    """Return the first state without reading the light on the thief, which would load the lighting kernels."""
    level = runtime.level
    devices = Devices((0,) * len(level.lifts), shut=bitset_of([not door.open for door in level.doors]))
    x, y = level.start.foot
    towards_the_middle = sign(level.width * TILE - 2 * x) or 1
    thief = thief or Thief(x, y, facing=towards_the_middle)
    thief = find_footing(thief, runtime.terrain(devices), lift_boxes(runtime, devices))
    loose = tuple(
        LooseItem(Item(kind, index), *placement.cell.foot, thief.facing)
        for kind in (ItemKind.SANDBAG, ItemKind.LANTERN)
        for index, placement in enumerate(level.entities[kind])
    )
    return State(thief, first_guards(runtime), (Detection(),) * len(level.cameras), devices, loose=loose)


def _uses_light_on_thief(runtime: LevelRuntime, state: State) -> bool:
    """Return whether somebody has the thief in view, or a sentry may hold a door on him in the next tick."""
    return could_be_seen(runtime, state) or (runtime.has_wary_guards and bool(state.devices.ajar))


def _uses_light_elsewhere(runtime: LevelRuntime, state: State) -> bool:
    """Return whether a guard may look for a trail, a theft or a fallen colleague."""
    return runtime.has_wary_guards or state.tally.takedowns > 0


def update_thief(runtime: LevelRuntime, state: State, command: Command, events: list[Event]) -> State:
    """Move the thief, apply what he hits, and act on `use` if he is still alive."""
    before = state.thief
    state = move_thief(runtime, state, command, events)
    state = strike_guards(runtime, before, state, events)
    if death := fall_death(runtime, state.thief, events):
        return state._replace(death=death)
    use_held = Held.USE in command.held
    return interact(runtime, state, use_held, use_held and Held.USE not in state.held, events)


def _update_items(runtime: LevelRuntime, state: State, command: Command, events: list[Event]) -> State:
    """Move the loose items, and then act on `carry`, so that an item first moves on the tick after it is let go."""
    if state.loose:
        state = move_items(runtime, state, events)
    if state.devices.broken:
        state = drop_unsupported_guards(runtime, state, events)
    if command.held != state.held and Held.CARRY in command.held & ~state.held and not state.death:
        state = pick_up_or_let_go(runtime, state, events)
    return state


def update_world(runtime: LevelRuntime, state: State, command: Command, events: list[Event]) -> State:
    """Run the rules of the placed things, let the lifts carry what is on them, and advance the clock."""
    earlier = state.devices
    for rule in WORLD_RULES:
        state = rule(runtime, state, events)
    if state.devices.lift_clocks != earlier.lift_clocks:
        terrain = runtime.terrain(state.devices)
        before, after = lift_boxes(runtime, earlier), lift_boxes(runtime, state.devices)
        state = state._replace(thief=ride_lifts(state.thief, terrain, before, after))
        if state.loose:
            state = carry_items_on_lifts(state, terrain, before, after)
    if state.thief.carrying:
        state = move_carried_body(state)
    return state._replace(tick=state.tick + 1, held=command.held)
