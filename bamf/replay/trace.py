"""The lines that `bamf replay --trace` prints. Their keys and values are public; docs/commands.md lists them."""

import re
from collections.abc import Iterable
from dataclasses import fields
from typing import Any

from bamf.geometry import TILE, Point
from bamf.sim import tuning
from bamf.sim.events import Event
from bamf.sim.state import Item, LooseItem, State, Thief

# An event's field of one of these names is divided by this, to give tiles, tiles a second or a share of a full meter.
_UNITS = {
    "radius": TILE,
    "speed": tuning.speed(1),
    "boost": tuning.speed(1),
    "meter": tuning.METER,
    "gain": tuning.METER,
}
# `place` becomes the event's own x and y, and `departed` only repeats the line before.
_NOT_COPIED = "place", "departed"


def trace_line(state: State, events: Iterable[Event]) -> dict[str, Any]:
    """Return one tick of the trace, ready for JSON, given the state after the tick and its events."""
    return {
        "tick": state.tick - 1,
        "status": state.status,
        **_in_tiles(state.thief.centre),
        **_velocity(state.thief),
        "light": state.light / 1000,
        "lockdown": state.lockdown.stage,
        "guards": [{**_in_tiles(guard.centre), "state": guard.alert_state} for guard in state.guards],
        "carrying": state.thief.carrying and _name(state.thief.carrying),
        "loose": [{**_name(each.item), **_in_tiles(each.centre), **_velocity(each)} for each in state.loose],
        "events": [_describe(event) for event in events],
    }


def event_type_name(event_type: type[Event]) -> str:
    """Return an event's `type` in the trace, which is its class's name in snake case."""
    return re.sub(r"(?<!^)(?=[A-Z])", "_", event_type.__name__).lower()


def _describe(event: Event) -> dict[str, Any]:
    described: dict[str, Any] = {"type": event_type_name(type(event)), **_in_tiles(event.place)}
    for name in (field.name for field in fields(event) if field.name not in _NOT_COPIED):
        value = getattr(event, name)
        if name == "bend" and value is None:  # Only a line that goes by a mirror has one.
            continue
        if name in _UNITS:
            value /= _UNITS[name]
        elif isinstance(value, tuple):
            value = _in_tiles(value)
        described[name] = value
    return described


def _in_tiles(point: Point) -> dict[str, float]:
    return {"x": point[0] / TILE, "y": point[1] / TILE}


def _velocity(body: Thief | LooseItem) -> dict[str, float]:
    return {"vx": body.vx / _UNITS["speed"], "vy": body.vy / _UNITS["speed"]}


def _name(item: Item) -> dict[str, Any]:
    return {"kind": item.kind, "index": item.target}
