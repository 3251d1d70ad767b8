"""Each function here draws one kind of widget, and adds its control to the GUI."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial

import pygame

from bamf.art.vector import Rgb
from bamf.editor.gui import theme
from bamf.editor.gui.gui import Control, Gui, Point
from bamf.editor.gui.ink import paragraph_picture, text_width
from bamf.editor.gui.text_input import PADDING, TextField

_MIN_LINES = 2  # of a field that wraps
_LINE_HEIGHT = 18
_MENU_HEIGHT = 420
_DIAL_STEP = 5  # degrees


def button(
    gui: Gui, control: Control, label: str = "", icon: str = "", is_on: bool = False, rest: Rgb | None = theme.RAISED
) -> None:
    """Draw a button with a label, an icon or both. It is greyed out if it does nothing. `rest` is its usual colour."""
    box, is_hovered = control.box, gui.add(control) and control.on_click is not None
    if plate := theme.ACCENT if is_on else theme.HOVERED if is_hovered else rest:
        gui.ink.plate(box, plate)
    color = theme.WELL if is_on else theme.TEXT if control.on_click else theme.DISABLED
    if icon:
        gui.ink.icon(icon, (box.left + 16, box.centery) if label else box.center, color, 18 if label else 20)
    if label:
        centre = box.centerx + 10 * bool(icon), box.centery
        gui.ink.text(label, centre, color, "center", within=box.w - 2 * theme.GAP)


def button_width(label: str, has_icon: bool = False) -> int:
    return text_width(label) + 16 + 22 * has_icon


def heading(gui: Gui, words: str, left: int, middle: int) -> None:
    gui.ink.text(words.upper(), (left, middle), theme.QUIET, size=10, is_bold=True)


def text_box(gui: Gui, control: Control, field: TextField, color: Rgb = theme.TEXT, placeholder: str = "") -> None:
    box = control.box
    gui.ink.plate(box, theme.WELL, edge=theme.HOVERED if gui.add(control._replace(field=field)) else None)
    left, width = box.x + PADDING[0], box.w - 2 * PADDING[0]
    words, color = (field.value, color) if field.value else (placeholder, theme.DISABLED)
    if field.wraps:
        gui.ink.paragraph(words, (left, box.y + PADDING[1]), width, color)
    else:
        gui.ink.text(words, (left, box.centery), color, within=width)


def wrapped_height(text: str, width: int) -> int:
    """Return the height of a field that wraps, which shows all of its text and has a line to spare."""
    used = paragraph_picture(text, width - 2 * PADDING[0], theme.TEXT, theme.FONT_SIZE).get_height()
    return max(used + _LINE_HEIGHT, _MIN_LINES * _LINE_HEIGHT) + 2 * PADDING[1]


def toggle(gui: Gui, control: Control, is_on: bool) -> None:
    track = pygame.Rect(control.box.left, control.box.centery - 9, 36, 18)
    is_hovered = gui.add(control)
    gui.ink.plate(track, theme.ACCENT if is_on else theme.HOVERED if is_hovered else theme.RAISED, 9)
    gui.ink.dot((track.right - 9 if is_on else track.left + 9, track.centery), 6, theme.WELL if is_on else theme.QUIET)
    gui.ink.text("yes" if is_on else "no", (track.right + 8, track.centery), theme.TEXT if is_on else theme.QUIET)


def chooser(
    gui: Gui,
    control: Control,
    choices: Sequence[str],
    value: str,
    choose: Callable[[str], None],
    pictures: Callable[[str], pygame.Surface | None] = lambda _: None,
) -> None:
    """Draw a row of buttons if the choices fit in one, and otherwise a button that opens a menu of them."""
    box = control.box
    width = box.w // len(choices)
    if all(button_width(each) <= width + theme.GAP for each in choices) and not pictures(choices[0]):
        for index, each in enumerate(choices):
            part = pygame.Rect(box.x + index * width, box.y, width - 2, box.h)
            pick = Control(f"{control.name}={each}", part, control.help, on_click=partial(choose, each))
            button(gui, pick, each, is_on=each == value)
        return

    def open_this() -> None:
        open_menu(gui, box, {each: partial(choose, each) for each in choices}, value, pictures)

    button(gui, control._replace(on_click=open_this))
    gui.ink.text(value, (box.x + PADDING[0], box.centery), within=box.w - 30)
    gui.ink.icon("down", (box.right - 12, box.centery), theme.QUIET, 14)


def open_menu(
    gui: Gui,
    anchor: pygame.Rect,
    items: Mapping[str, Callable[[], object]],
    current: str = "",
    pictures: Callable[[str], pygame.Surface | None] = lambda _: None,
) -> None:
    """Open a popup list under a box. If the items have pictures, it is a grid of those."""
    has_pictures = any(map(pictures, list(items)[:3]))
    columns, width, height = (5, 84, 84) if has_pictures else (1, max(anchor.w, 220), theme.ROW_HEIGHT)
    size = columns * width + 2 * theme.GAP, min(math.ceil(len(items) / columns) * height, _MENU_HEIGHT) + 2 * theme.GAP

    def choose(item: str) -> None:
        gui.close_popup()
        items[item]()

    def draw(gui: Gui) -> None:
        box = popup_box(gui, anchor, size).inflate(-2 * theme.GAP, -2 * theme.GAP)
        with gui.scrolling("popup", box) as scroll:
            for index, item in enumerate(items):
                cell = pygame.Rect(box.x + index % columns * width, scroll.y + index // columns * height, width, height)
                if cell.colliderect(box):
                    control = Control(f"menu {item}", cell, item, on_click=partial(choose, item))
                    _menu_item(gui, control, item, item == current, pictures(item))
            scroll.y += math.ceil(len(items) / columns) * height

    gui.close_popup()
    row = list(items).index(current) // columns if current in items else 0
    gui.scrolls["popup"].offset = max((row + 1) * height - _MENU_HEIGHT, 0)
    gui.popup = draw


def popup_box(gui: Gui, anchor: pygame.Rect, size: tuple[int, int]) -> pygame.Rect:
    """Draw a popup's background under a box, or as near as it fits in the window, and return its rectangle."""
    box = pygame.Rect((anchor.right - size[0], anchor.bottom + 2), size).clamp(gui.ink.clip)
    gui.ink.plate(box, theme.PANEL, edge=theme.HOVERED)
    gui.add(Control("popup", box))
    return box


def slider(gui: Gui, control: Control, share: float, move_to: Callable[[float], None]) -> None:
    """Draw a slider whose knob is `share` of the way along, from 0 to 1."""
    box = control.box
    track = pygame.Rect(box.x + 8, box.centery - 2, box.w - 16, 4)
    drag = control._replace(on_drag=lambda pixel: move_to(max(0, min((pixel[0] - track.x) / track.w, 1))))
    is_hovered = gui.add(drag)
    gui.ink.fill(track, theme.RAISED)
    gui.ink.fill(pygame.Rect(track.topleft, (round(track.w * share), track.h)), theme.ACCENT)
    gui.ink.dot((track.x + round(track.w * share), track.centery), 7, theme.TEXT if is_hovered else theme.ACCENT)


def dial(gui: Gui, control: Control, degrees: float, turn_to: Callable[[int], None]) -> None:
    """Draw a dial that points at an angle, where 0 is straight down and 90 is to the right."""
    x, y = control.box.center

    def drag(pixel: Point) -> None:
        turn_to(_DIAL_STEP * round(math.degrees(math.atan2(pixel[0] - x, pixel[1] - y)) / _DIAL_STEP))

    is_hovered = gui.add(control._replace(on_drag=drag))
    radius = control.box.h // 2
    gui.ink.dot((x, y), radius, theme.WELL, theme.ACCENT if is_hovered else theme.HOVERED)
    right, down = math.sin(math.radians(degrees)), math.cos(math.radians(degrees))
    for reach, size in ((0, 1), (3, 2), (radius - 5, 3)):
        gui.ink.dot((round(x + reach * right), round(y + reach * down)), size, theme.ACCENT)


def _menu_item(gui: Gui, control: Control, label: str, is_on: bool, picture: pygame.Surface | None) -> None:
    box, color = control.box, theme.WELL if is_on else theme.TEXT
    button(gui, control, is_on=is_on, rest=None)
    if picture:
        gui.ink.picture(picture, picture.get_rect(center=(box.centerx, box.centery - 8)))
    if box.h > theme.ROW_HEIGHT:
        gui.ink.text(label, (box.centerx, box.bottom - 10), color, "center", theme.SMALL_FONT_SIZE, within=box.w - 2)
    else:
        gui.ink.text(label, (box.x + PADDING[0], box.centery), color, within=box.w - 2 * PADDING[0])
