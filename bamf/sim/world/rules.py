"""The table of rules that placed things follow on every tick.

To give a new kind of thing a behaviour, write a `WorldRule` in this package and add it to `WORLD_RULES`.
"""

from collections.abc import Callable

from bamf.sim.events import Event
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State
from bamf.sim.world.crumbling import crumble_floors
from bamf.sim.world.doors import operate_doors
from bamf.sim.world.interlocks import update_interlocks
from bamf.sim.world.keys import hang_spares_for_walled_in_guards, update_carried_keys
from bamf.sim.world.lifts import move_lifts
from bamf.sim.world.lockdown import advance_lockdown
from bamf.sim.world.objectives import update_objectives
from bamf.sim.world.reflectors import turn_reflectors
from bamf.sim.world.sensors import update_sensors
from bamf.sim.world.switches import reset_timed_switches

# A rule returns the next state, or the same one. It may read the tick's events so far, and append its own.
WorldRule = Callable[[LevelRuntime, State, list[Event]], State]

# The rules run in this order, after the thief and the guards have moved and before the guards look and listen.
# The solver runs them too, so each should return early when it has nothing to do. The preview of a fall skips them
# while the thief is in the air, so a rule that can change a fall must also be allowed for in fast_forward.py.
WORLD_RULES: list[WorldRule] = [
    advance_lockdown,
    update_objectives,
    update_carried_keys,
    crumble_floors,
    move_lifts,
    update_sensors,
    reset_timed_switches,
    update_interlocks,
    operate_doors,
    turn_reflectors,
    hang_spares_for_walled_in_guards,
]
