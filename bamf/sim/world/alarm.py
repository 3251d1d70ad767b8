"""The alarm, which calls guards from far away and bars the thief from objectives while it lasts."""

from bamf.geometry import Point
from bamf.sim import tuning
from bamf.sim.events import AlarmSounded, Event, Noise
from bamf.sim.state import State


def sound_alarm(state: State, place: Point, events: list[Event]) -> State:
    """Start the alarm, or restart it, and call the guards to a place."""
    events += AlarmSounded(place), Noise(place, tuning.ALARM_NOISE, urgent=True, muffled=False)
    return state._replace(alarm=tuning.ALARM_LASTS)
