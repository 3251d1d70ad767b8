"""This module draws the use key's prompt, and the tooltip for what the cursor is on."""

from bamf.geometry import TILE, Point
from bamf.render.draw import colors
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.overlay.aiming.tooltips import tooltip_at
from bamf.render.overlay.wiring import count_beyond, draw_wires, draw_wires_to, label_wires, trap_near
from bamf.render.view import View
from bamf.render.world.entities import Entity, EntityIndex
from bamf.render.world.entity_styles import style_of
from bamf.sim.bitset import has
from bamf.sim.player.interaction import BlockReason, available_interaction
from bamf.sim.state import Guard, InteractionKind, Task
from bamf.sim.world.keys import keys_on_belts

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
    guard = _guard_of(frame, interaction.task)
    entity = None if guard else entities.at(interaction.place)
    above = view.pixel((interaction.place[0], min(interaction.place[1] - TILE, thief.box.top) - TILE // 2))
    if interaction.task == thief.task:
        bar = ui.box(-30, -8, 60, 7, above)
        # Work is done in the dark, where a bar without a pale rim always looks full.
        ui.layer.rectangle(colors.FAINT, bar.inflate(4, 4))
        ui.bar(bar, thief.progress / interaction.ticks, colors.GOLD)
    elif guard and guard.startle:
        ui.label("He is about to turn!", above, colors.DANGER, "midbottom")
    elif interaction.block_reason == BlockReason.LOCKED and not has(frame.state.devices.shut, interaction.task.target):
        is_ajar = interaction.task.target in dict(frame.state.devices.ajar)
        words = "It will swing shut and lock" if is_ajar else "You need its key to shut it"
        ui.label(words, above, colors.FAINT, "midbottom")
    elif interaction.block_reason:
        ui.label(_BLOCK_REASONS[interaction.block_reason], above, colors.AMBER, "midbottom")
    else:
        key = f"Hold {use_key}" if interaction.ticks else use_key
        ui.label(f"{key}: {_verb(frame, interaction.task, entity)}", above, anchor="midbottom")
    if entity:
        draw_wires(ui, view, frame, entities, entity)


def draw_tooltip(ui: UiCanvas, view: View, frame: RenderFrame, entities: EntityIndex, aim: Point) -> None:
    """Draw the tooltip for the point `aim` at the bottom of the screen, and the wires that lead from there."""
    tooltip, trap = tooltip_at(frame, entities, aim), trap_near(frame, entities, aim)
    entity = entities.at(aim) if tooltip else None
    sources = [each for each in (entity, trap) if each and style_of(each.kind).wires(frame, each)]
    for source in sources:
        draw_wires(ui, view, frame, entities, source)
    if sources:
        label_wires(ui, view, frame, entities, sources[0])
    if tooltip:
        draw_wires_to(ui, view, frame, aim)
        ui.label(f"{tooltip}.", (ui.width / 2, ui.height - 14 * ui.unit), anchor="midbottom")


def _verb(frame: RenderFrame, task: Task, entity: Entity | None) -> str:
    """Return what the use key would do, with whatever else the player needs to know before he presses it."""
    if entity:
        verb, count = style_of(entity.kind).verb(frame, entity), count_beyond(frame, entity)
        return f"{verb} ({count})" if count else verb
    if task.kind == InteractionKind.POCKET:
        return "take his key"
    has_a_key = any(guard == task.target for _, guard in keys_on_belts(frame.runtime, frame.state))
    return "take down, or crouch to pick his pocket" if has_a_key else "take down"


def _guard_of(frame: RenderFrame, task: Task) -> Guard | None:
    """Return the guard whose back or pocket a task is about, if it is about one."""
    if task.kind == InteractionKind.POCKET:
        return frame.state.guards[frame.level.key_carriers[task.target]]
    return frame.state.guards[task.target] if task.kind == InteractionKind.GUARD else None
