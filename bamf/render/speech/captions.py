"""This module draws spoken lines, and the outlines and names of characters.

A speaker in sight has a bubble, except while the player looks far. Any other line is a subtitle, which does not give
away where its speaker is.
"""

import pygame

from bamf.art.cache import cached_picture
from bamf.art.characters.figures import OutlineStyle
from bamf.art.vector import Rgb
from bamf.geometry import TILE, Cell, Point, within
from bamf.render.draw import colors
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.rays import Visibility
from bamf.render.draw.text import Typeface, render_line, render_paragraph
from bamf.render.frame import RenderFrame
from bamf.render.speech.dialogue import Caption
from bamf.render.view import View
from bamf.render.world.bystanders import bystanders_in_view

_HEAD, _OVER_HEAD = TILE * 3 // 2, TILE * 21 // 10  # above the feet
_NAMED_WITHIN = 6 * TILE
_OUTLINE = OutlineStyle((214, 196, 168))
# These lengths are in UI units.
_BUBBLE_WIDTH, _SUBTITLE_WIDTH = 250, 520
_TAIL_LENGTH, _TAIL_WIDTH = 11, 12
_SUBTITLE_FROM_BOTTOM = 84
# Each is the colour of a card, of its heading and of its words.
_BUBBLE = (246, 238, 218), (140, 58, 40), colors.NIGHT
_SUBTITLE = colors.NIGHT, colors.GOLD, colors.PAPER


def draw_bystanders(ui: UiCanvas, brush: Brush, sight: Visibility, frame: RenderFrame, speaking: Cell | None) -> None:
    """Outline each character in sight, so that he shows in the dark, and name those near the thief."""
    for each, actor in bystanders_in_view(frame, brush.view, speaking):
        x, y = actor.feet
        if sight.sees_any((x, y - _HEAD), each.cell.centre):
            actor.draw_unlit(brush, _OUTLINE, 0.7)
            if each.name and speaking is None and within(actor.feet, frame.thief.feet, _NAMED_WITHIN):
                ui.label(each.name, brush.view.pixel((x, y - _OVER_HEAD)), anchor="midbottom", size=11)


def draw_caption(ui: UiCanvas, view: View, frame: RenderFrame, caption: Caption) -> None:
    feet = _feet_of(caption, frame)
    is_in_sight = feet and view.shows(head := (feet[0], feet[1] - _HEAD)) and frame.sees(head)
    if feet and is_in_sight and not view.is_looking_far:  # In the far view a bubble would hide a whole room.
        _draw_bubble(ui, caption, view.pixel((feet[0], feet[1] - _OVER_HEAD)))
        return
    heading = f"{caption.heading or 'A voice'}, out of sight" if feet and not is_in_sight else caption.heading
    card = _card(heading, caption.words, _SUBTITLE, ui.font_size(16), round(_SUBTITLE_WIDTH * ui.unit))
    with ui.giving_way("speech" if feet else "objective"):
        ui.layer.picture(card, card.get_rect(midbottom=(ui.width / 2, ui.height - _SUBTITLE_FROM_BOTTOM * ui.unit)))


def _feet_of(caption: Caption, frame: RenderFrame) -> Point | None:
    if caption.guard is not None:
        return frame.guard_feet(caption.guard)
    return caption.speaker.cell.foot if caption.speaker else None


def _draw_bubble(ui: UiCanvas, caption: Caption, tip: tuple[float, float]) -> None:
    card = _card(caption.heading, caption.words, _BUBBLE, ui.font_size(14), round(_BUBBLE_WIDTH * ui.unit))
    box, opacity = card.get_rect(midbottom=(tip[0], tip[1] - _TAIL_LENGTH * ui.unit)).clamp(ui.layer.rect), 1.0
    if ui.clearance:
        box, opacity = ui.clearance.place_label(box, ui.layer.rect)
    if opacity == 1 and box.bottom < tip[1]:
        half = _TAIL_WIDTH * ui.unit / 2
        root = min(max(tip[0], box.left + 2 * half), box.right - 2 * half)
        ui.polygon(_BUBBLE[0], [tip, (root - half, box.bottom - 2), (root + half, box.bottom - 2)], _BUBBLE[0])
    ui.layer.picture(card, box, opacity)


@cached_picture
def _card(heading: str, words: str, palette: tuple[Rgb, Rgb, Rgb], pixels: int, width: int) -> pygame.Surface:
    """Return a rounded card with any heading over the words, whose type is `pixels` high."""
    paper, heading_color, ink = palette
    text = render_paragraph(words, pixels, ink, Typeface.STORY, width, True)
    drawn = text.get_bounding_rect()
    parts = [render_line(heading, round(pixels * 0.8), heading_color, Typeface.BOLD)] if heading else []
    parts.append(text.subsurface(drawn.x, 0, drawn.w, text.height))
    top = pixels // 3
    size = max(part.width for part in parts) + pixels * 3 // 2, sum(part.height for part in parts) + 2 * top
    card = pygame.Surface(size, pygame.SRCALPHA)
    pygame.draw.rect(card, (*paper, 240), card.get_rect(), border_radius=pixels * 2 // 3)
    for part in parts:
        top = card.blit(part, part.get_rect(midtop=(size[0] // 2, top))).bottom
    return card
