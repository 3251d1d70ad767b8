"""Explains things where they stand: what `use` would do, what the cursor is on, and where wires lead."""

from bamf.geometry import TILE, Cell, Point
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.overlay.tooltips import tooltip_at
from bamf.render.view import View
from bamf.render.world.entities import EntityIndex, look_of
from bamf.sim.bitset import has
from bamf.sim.player.interaction import BlockReason, Interaction, available_interaction
from bamf.sim.state import InteractionKind

# By look.
_VERBS = {
    "safe": "crack the safe",
    "desk": "search the desk",
    "cabinet": "search the cabinet",
    "chest": "pick the lock",
    "case": "open the case",
    "lectern": "read",
    "bell": "ring the bell",
    "wheel": "turn the wheel",
    "lever": "pull the lever",
    "key": "take the key",
    "captive": "untie",
}
_BLOCK_REASONS = {
    BlockReason.LOCKED: "Locked: find its key",
    BlockReason.ALARM: "Barred until the alarm stops",
    BlockReason.FOOTING: "Stand still first",
    BlockReason.HANDS_FULL: "Carry one at a time",
}


def draw_interaction(ui: UiCanvas, view: View, frame: RenderFrame, entities: EntityIndex, use_key: str) -> None:
    interaction, thief = available_interaction(frame.runtime, frame.state), frame.thief
    if interaction is None:
        return
    above = view.pixel((interaction.place[0], min(interaction.place[1] - TILE, thief.box.top) - TILE // 2))
    if interaction.task == thief.task:
        ui.bar(ui.box(-30, -8, 60, 7, above), thief.progress / interaction.ticks, colors.GOLD)
    elif interaction.task.kind == InteractionKind.GUARD and frame.state.guards[interaction.task.target].startle:
        ui.label("He is about to turn!", above, colors.DANGER, "midbottom")
    elif interaction.block_reason:
        ui.label(_BLOCK_REASONS[interaction.block_reason], above, colors.AMBER, "midbottom")
    else:
        ui.label(
            f"{'Hold ' if interaction.ticks else ''}{use_key}: {_verb(frame, interaction)}", above, anchor="midbottom"
        )
    if interaction.task.kind == InteractionKind.SWITCH:
        _draw_wires(ui, view, frame, entities, interaction.task.target)


def draw_tooltip(ui: UiCanvas, view: View, frame: RenderFrame, entities: EntityIndex, aim: Point) -> None:
    if words := tooltip_at(frame, entities, aim):
        entity = entities.at(Cell(aim[0] // TILE, aim[1] // TILE))
        if entity and entity.kind == "switch":
            _draw_wires(ui, view, frame, entities, entity.target)
        ui.label(f"{words}.", (ui.width / 2, ui.height - 14 * ui.unit), anchor="midbottom")


def _verb(frame: RenderFrame, interaction: Interaction) -> str:
    kind, target = interaction.task
    if kind == InteractionKind.OBJECTIVE:
        return _VERBS[look_of(frame.level, target)]
    if kind == InteractionKind.DOOR:
        return "open" if has(frame.state.devices.shut, target) else "shut"
    return {InteractionKind.GUARD: "take down", InteractionKind.SWITCH: "switch", InteractionKind.LAMP: "put out"}[kind]


def _draw_wires(ui: UiCanvas, view: View, frame: RenderFrame, entities: EntityIndex, index: int) -> None:
    switch = frame.level.switches[index]
    x, y = view.pixel(switch.cell.centre)
    for end_x, end_y in map(view.pixel, entities.wire_ends(switch.cell, switch.wires)):
        ui.line(colors.SAFE, [(x, y), (x, end_y), (end_x, end_y)])
        ui.dot(colors.SAFE, (end_x, end_y), 7, 1)
