"""This module draws the use key's prompt, the tooltip for what the cursor is on, and where wires lead."""

from bamf.geometry import TILE, Point
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.overlay.tooltips import tooltip_at
from bamf.render.view import View
from bamf.render.world.entities import Entity, EntityIndex
from bamf.render.world.entity_styles import style_of
from bamf.sim.player.interaction import BlockReason, available_interaction
from bamf.sim.state import InteractionKind

_BLOCK_REASONS = {
    BlockReason.LOCKED: "Locked: find its key",
    BlockReason.ALARM: "Barred until the alarm stops",
    BlockReason.FOOTING: "Stand still first",
    BlockReason.HANDS_FULL: "Carry one at a time",
}


def draw_interaction(ui: UiCanvas, view: View, frame: RenderFrame, entities: EntityIndex, use_key: str) -> None:
    """Draw the prompt above the thing in reach, or a progress bar while the thief works on it."""
    interaction, thief = available_interaction(frame.runtime, frame.state), frame.thief
    if interaction is None:
        return
    is_takedown = interaction.task.kind == InteractionKind.GUARD
    entity = None if is_takedown else entities.at(interaction.place)
    above = view.pixel((interaction.place[0], min(interaction.place[1] - TILE, thief.box.top) - TILE // 2))
    if interaction.task == thief.task:
        ui.bar(ui.box(-30, -8, 60, 7, above), thief.progress / interaction.ticks, colors.GOLD)
    elif is_takedown and frame.state.guards[interaction.task.target].startle:
        ui.label("He is about to turn!", above, colors.DANGER, "midbottom")
    elif interaction.block_reason:
        ui.label(_BLOCK_REASONS[interaction.block_reason], above, colors.AMBER, "midbottom")
    else:
        key = f"Hold {use_key}" if interaction.ticks else use_key
        verb = style_of(entity.kind).verb(frame, entity) if entity else "take down"
        ui.label(f"{key}: {verb}", above, anchor="midbottom")
    if entity:
        _draw_wires(ui, view, frame, entities, entity)


def draw_tooltip(ui: UiCanvas, view: View, frame: RenderFrame, entities: EntityIndex, aim: Point) -> None:
    """Draw the tooltip for the point `aim` at the bottom of the screen."""
    if tooltip := tooltip_at(frame, entities, aim):
        if entity := entities.at(aim):
            _draw_wires(ui, view, frame, entities, entity)
        ui.label(f"{tooltip}.", (ui.width / 2, ui.height - 14 * ui.unit), anchor="midbottom")


def _draw_wires(ui: UiCanvas, view: View, frame: RenderFrame, entities: EntityIndex, source: Entity) -> None:
    wires = style_of(source.kind).wires(frame, source)
    if not wires:
        return
    x, y = view.pixel(source.cell.centre)
    for end_x, end_y in map(view.pixel, entities.wire_ends(source.cell, wires)):
        ui.line(colors.SAFE, [(x, y), (x, end_y), (end_x, end_y)])
        ui.dot(colors.SAFE, (end_x, end_y), 7, 1)
