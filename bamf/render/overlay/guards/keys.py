"""This module draws the keys that guards carry. They are unlit, so that one shows in the dark as its guard does."""

from bamf.art.sprites import sprite_picture
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.rays import Visibility
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.sim import tuning
from bamf.sim.state import AlertState
from bamf.sim.world.keys import keys_on_belts

# From a guard's soles to the tip of the key, which hangs at the back of his belt or lies on top of his body.
_BEHIND, _ON_BELT, _ON_BODY = tuning.length(0.36), tuning.length(0.25), tuning.length(0.45)


def draw_carried_keys(ui: UiCanvas, view: View, sight: Visibility, frame: RenderFrame) -> None:
    """Draw the key of each guard in sight who still has his."""
    for _, index in keys_on_belts(frame.runtime, frame.state):
        guard, (x, y) = frame.state.guards[index], frame.guard_feet(index)
        is_down = guard.alert_state == AlertState.DOWN
        tip = (x, y - _ON_BODY) if is_down else (x - guard.facing * _BEHIND, y - _ON_BELT)
        if view.shows(tip, margin=1) and not guard.is_out_of_reach and sight.sees_any((x, tip[1])):
            ui.layer.picture(*sprite_picture("key-carried", view.pixel(tip), view.scale))
