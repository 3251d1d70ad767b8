"""The goal pointer is a small tag at the edge of the screen, with an arrow towards a goal."""

from collections.abc import Sequence

import pygame
from pygame import Vector2

from bamf.render.draw import colors
from bamf.render.draw.brush import Brush
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.text import Typeface, render_line
from bamf.render.frame import RenderFrame
from bamf.render.overlay.wayfinding.goals import Goal, ring_dashes
from bamf.render.view import View

# These lengths are in UI units.
_MARGIN, _ARROW, _STEP = 10, 8, 4
_OPACITY, _FADED_OPACITY, _RING_OPACITY = 0.8, 0.25, 0.45
_ARROWHEAD = (1.1, 0), (-0.9, 0.62), (-0.5, 0), (-0.9, -0.62)


def draw_goal_pointer(ui: UiCanvas, view: View, frame: RenderFrame, goal: Goal, texts: Sequence[pygame.Rect]) -> None:
    """Point to a goal that is off screen. On screen, it gets an arrow over it or, if it has not been seen, its ring."""
    thief, target = Vector2(view.pixel(frame.thief.centre)), Vector2(view.pixel(goal.place))
    screen = ui.layer.rect.inflate(-2 * _MARGIN * ui.unit, -2 * _MARGIN * ui.unit)
    # From a thief who is off screen himself, a line might not cross the screen at all.
    start = thief if screen.collidepoint(thief) else Vector2(screen.center)
    if not screen.collidepoint(target) and start.distance_to(target) > goal.radius * view.scale:
        _draw_at_edge(ui, view, frame, goal, start, (target - start).normalize(), screen, texts)
    elif goal.radius:
        _draw_ring(ui, view, goal, texts)
    else:
        mark = ui.box(-_ARROW, -2 * _ARROW, 2 * _ARROW, 2 * _ARROW, (target.x, target.y - 2 * view.scale))
        if mark.collidelist(texts) < 0:
            _draw_arrow(ui, goal, Vector2(mark.center), Vector2(0, 1))


def _draw_ring(ui: UiCanvas, view: View, goal: Goal, texts: Sequence[pygame.Rect]) -> None:
    """Draw the map's ring faintly on the world, and say whose it is under the list of objectives."""
    dashes = ring_dashes([view.pixel(goal.place)], goal.radius * view.scale)
    clear = [dash for dash in dashes if not any(box.clipline(*dash[[0, -1]].tolist()) for box in texts)]
    if clear:
        Brush(ui.layer, View(0, 0, ui.layer.size, 1)).line(goal.color, clear, ui.unit, _RING_OPACITY)
    top = max((box.bottom for box in texts if max(box.topleft) < 2 * _MARGIN * ui.unit), default=0)
    ui.label(f"{goal.name}: in the ring", (14 * ui.unit, top + _MARGIN * ui.unit), goal.color, "topleft", 12)


def _draw_at_edge(
    ui: UiCanvas,
    view: View,
    frame: RenderFrame,
    goal: Goal,
    start: Vector2,
    heading: Vector2,
    screen: pygame.Rect,
    texts: Sequence[pygame.Rect],
) -> None:
    """Draw the tag where a line from `start` leaves the screen, or as far out along it as nothing is in the way."""
    words = render_line(goal.name, ui.font_size(12), goal.color, Typeface.BOLD)
    arrow = round(3 * _ARROW * ui.unit)
    tag = pygame.Rect(0, 0, words.width + arrow + 4 * ui.unit, max(words.height + 4 * ui.unit, arrow))
    taken = [box.inflate(8 * ui.unit, 8 * ui.unit) for box in texts]
    crossing = screen.clipline(start, start + heading * (ui.width + ui.height))
    edge = Vector2(crossing[1]) if crossing else start
    for step in range(0, ui.width, max(round(_STEP * ui.unit), 1)):
        tag.center = edge - heading * step
        tag.clamp_ip(screen)
        if tag.collidelist(taken) < 0:
            break
    # It fades over the thief and over a guard in sight.
    bodies = [frame.thief.centre, *(guard.centre for guard in frame.state.guards)]
    reach = tag.inflate(view.scale, 2 * view.scale)
    is_in_the_way = any(reach.collidepoint(view.pixel(body)) and frame.sees(body) for body in bodies)
    opacity = _FADED_OPACITY if is_in_the_way else _OPACITY
    ui.panel(tag, 0.8 * opacity)
    if heading.x < 0:
        place, tip = words.get_rect(midleft=(tag.left + arrow, tag.centery)), tag.left + arrow * 0.55
    else:
        place, tip = words.get_rect(midright=(tag.right - arrow, tag.centery)), tag.right - arrow * 0.55
    ui.layer.picture(words, place, opacity / _OPACITY)
    _draw_arrow(ui, goal, Vector2(tip, tag.centery), heading)


def _draw_arrow(ui: UiCanvas, goal: Goal, centre: Vector2, heading: Vector2) -> None:
    """Draw an arrowhead, which is hollow if the goal is known only roughly."""
    corners = [centre + Vector2(corner).rotate(heading.as_polar()[1]) * _ARROW * ui.unit for corner in _ARROWHEAD]
    points = [(x, y) for x, y in corners]
    ui.polygon(colors.NIGHT if goal.radius else goal.color, points, goal.color)
    ui.line(goal.color, [*points, points[0]], 1.5)
