"""This module poses the characters that a level places."""

from collections.abc import Iterator
from typing import cast

from bamf.art.characters.figures import pose_figure
from bamf.art.characters.rig import Character
from bamf.geometry import Cell
from bamf.level.dressing import Bystander
from bamf.render.frame import RenderFrame
from bamf.render.view import View
from bamf.render.world.actors import Actor

_CYCLE_SECONDS = {"idle": 3.2, "talk": 1.6}


def bystanders_in_view(frame: RenderFrame, view: View, speaking: Cell | None) -> Iterator[tuple[Bystander, Actor]]:
    """Yield each character on screen, posed. The one whose cell is `speaking` gestures."""
    for each in frame.level.dressing.bystanders:
        if view.shows(each.cell.centre, margin=3):
            clip = "talk" if each.cell == speaking else "idle"
            phase = frame.seconds / _CYCLE_SECONDS[clip] + each.cell.column * 0.37  # They do not breathe in step.
            yield each, Actor(pose_figure(cast(Character, each.look), clip, phase), each.facing, each.cell.foot)
