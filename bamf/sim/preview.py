"""What a click would do, worked out by the rules themselves."""

from typing import NamedTuple

from bamf.sim.aim import Aim
from bamf.sim.fall import Fall, predict_fall
from bamf.sim.light import light_on, scene_of
from bamf.sim.machines import lift_boxes
from bamf.sim.stage import Stage
from bamf.sim.state import State, Thief
from bamf.sim.steering import Controls
from bamf.sim.teleport import Refusal, arrive, destination


class Preview(NamedTuple):
    """The thief on arriving, the light on him, and the fall that follows if the keys stay as they are."""

    thief: Thief
    light: int
    fall: Fall


def preview(stage: Stage, state: State, aim: Aim) -> Preview | Refusal:
    terrain, commands = stage.terrain(state.machines), aim.commands(state.held)
    centre = destination(state.thief, aim.place, terrain)
    if isinstance(centre, Refusal):
        return centre
    controls = Controls.read(commands[0].held, state.held)
    thief = arrive(state.thief, controls, centre, terrain, lift_boxes(stage, state.machines))
    light = light_on(stage, scene_of(stage, state._replace(thief=thief)), thief.box)
    return Preview(thief, light, predict_fall(stage, state, commands))
