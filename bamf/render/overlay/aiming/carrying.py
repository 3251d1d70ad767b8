"""This module draws the carry key's prompt, and the arc that the carried thing would take if it were let go now."""

from bamf.geometry import TILE
from bamf.render.draw import colors
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.rays import Visibility
from bamf.render.frame import RenderFrame
from bamf.render.overlay.aiming import flights
from bamf.render.view import View
from bamf.sim import tuning
from bamf.sim.items.carrying import available_carry
from bamf.sim.preview.fall import DropOutcome, Landing
from bamf.sim.preview.release import ARC_TICKS, Arc, predict_release
from bamf.sim.state import ItemKind

_SHORTEST_ARC = 4  # ticks; a thing that is merely put down has no arc


def draw_carrying(ui: UiCanvas, view: View, frame: RenderFrame, carry_key: str) -> None:
    """Draw the prompt to pick up what is in reach or, with the arc, to let go of what is in hand."""
    carry = available_carry(frame.runtime, frame.state)
    if carry is None:
        return
    # The use key's prompt is above the thief, so this one is below.
    below = view.pixel((frame.thief.x if carry.lets_go else carry.place[0], frame.thief.y + TILE // 3))
    if carry.block_reason:
        ui.label("Your hands are full", below, colors.AMBER, "midtop")
    elif not carry.lets_go:
        name = "him" if carry.item.kind == ItemKind.BODY else f"the {carry.item.kind}"
        ui.label(f"{carry_key}: carry {name}", below, anchor="midtop")
    elif (arc := predict_release(frame.runtime, frame.state)) and len(arc.path) >= _SHORTEST_ARC:
        outcomes = _draw_arc(ui, Brush(ui.layer, view), frame, arc)
        # The arc starts at his feet, so the words go beside him.
        side, anchor = (-1, "midright") if frame.thief.vx > 0 else (1, "midleft")
        beside = view.pixel((frame.thief.x + side * TILE, frame.thief.centre[1]))
        ui.label(" · ".join([f"{carry_key}: let go", *outcomes]), beside, anchor=anchor, size=11)
    else:
        ui.label(f"{carry_key}: put down", below, colors.FAINT, "midtop", size=11)


def _draw_arc(ui: UiCanvas, brush: Brush, frame: RenderFrame, arc: Arc) -> list[str]:
    """Draw an arc as far as it is in sight, and return words for what it would break there."""
    sight, (x, y), outcomes = Visibility(frame), arc.path[-1], []
    flights.draw_path(brush, sight, arc.path)
    if flights.draw_cracks(brush, frame, sight, arc.boards):
        outcomes.append("breaks boards")
    for lamp in arc.lamps:
        flights.draw_burst(brush, sight, frame.level.lamps[lamp].cell.centre, colors.AMBER)
    if len(arc.path) < ARC_TICKS:
        is_loud = any(noise.radius >= tuning.LANDING_NOISE for noise in arc.noises)
        landing = Landing.FATAL if arc.is_lost else Landing.LOUD if is_loud else Landing.SOFT
        flights.draw_landing(brush, sight, (x, y), landing)
    if arc.is_lost and y < frame.level.height * TILE and sight.sees_any((x, y - TILE // 4)):
        outcomes.append("shatters")
    if arc.drop and sight.sees_any(frame.state.guards[arc.drop.guard].eye):
        downs = arc.drop.outcome == DropOutcome.DOWNS
        words, color = ("knockout", colors.SAFE) if downs else (flights.FAILED_DROPS[arc.drop.outcome], colors.DANGER)
        flights.label_guard(ui, brush, frame, arc.drop.guard, words, color)
    return outcomes
