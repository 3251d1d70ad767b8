"""Ink draws the interface's shapes, text and icons, and clips them as a scrolling panel needs."""

from collections.abc import Iterator
from contextlib import contextmanager

import pygame

from bamf.art.cache import cached_picture
from bamf.art.sprites import art_picture
from bamf.art.vector import Rgb, Tint, rasterise
from bamf.editor.gui import theme
from bamf.render.draw.draw_list import DrawList, Picture
from bamf.render.draw.text import Typeface, render_word, wrap_text
from bamf.render.view import Pixel


class Ink:
    """Adds pictures and rectangles to a draw list. Nothing shows outside `clip`, and no text is read as markup."""

    def __init__(self, layer: DrawList) -> None:
        self._layer = layer
        self.clip = layer.rect

    @contextmanager
    def clipped(self, box: pygame.Rect) -> Iterator[None]:
        outer, self.clip = self.clip, self.clip.clip(box)
        yield
        self.clip = outer

    def picture(self, surface: pygame.Surface, place: pygame.Rect, opacity: float = 1) -> pygame.Rect:
        if shown := place.clip(self.clip):
            self._layer.items.append(Picture(surface, place, shown, opacity))
        return place

    def fill(self, box: pygame.Rect, color: Rgb, opacity: float = 1) -> None:
        self._layer.rectangle(color, box.clip(self.clip), opacity)

    def plate(self, box: pygame.Rect, color: Rgb, radius: float = theme.RADIUS, edge: Rgb | None = None) -> None:
        """Draw a box with rounded corners, and a line round it if `edge` gives a colour."""
        if box.colliderect(self.clip):
            self.picture(_plate(box.size, color, radius, edge), box)

    def dot(self, centre: Pixel, radius: int, color: Rgb, edge: Rgb | None = None) -> None:
        self.plate(pygame.Rect(centre, (0, 0)).inflate(2 * radius, 2 * radius), color, radius, edge)

    def icon(self, name: str, centre: Pixel, color: Rgb, size: int = 20) -> None:
        """Draw an icon from `assets/art/editor`."""
        self.picture(*art_picture(f"editor/{name}", centre, size, Tint(color)))

    def text(
        self,
        words: str,
        place: Pixel,
        color: Rgb = theme.TEXT,
        anchor: str = "midleft",
        size: int = theme.FONT_SIZE,
        is_bold: bool = False,
        within: int = 2000,
    ) -> pygame.Rect:
        """Draw one line, cut short with an ellipsis if it is wider than `within`, and return its rectangle."""
        picture = line_picture(words, size, color, is_bold, within)
        return self.picture(picture, picture.get_rect(**{anchor: place}))

    def paragraph(self, words: str, corner: Pixel, width: int, color: Rgb, size: int = theme.FONT_SIZE) -> pygame.Rect:
        """Draw wrapped text from its top left corner, and return its rectangle."""
        picture = paragraph_picture(words, width, color, size)
        return self.picture(picture, picture.get_rect(topleft=corner))


def text_width(words: str, size: int = theme.FONT_SIZE) -> int:
    return line_picture(words, size, theme.TEXT, False, 2000).get_width()


@cached_picture
def line_picture(words: str, size: int, color: Rgb, is_bold: bool, within: int) -> pygame.Surface:
    typeface = Typeface.BOLD if is_bold else Typeface.PLAIN
    words = words[:400]
    picture = render_word(words, size, color, typeface)
    while picture.get_width() > within and words:
        words = words[: min(len(words) * max(within, 0) // picture.get_width(), len(words) - 1)]
        picture = render_word(f"{words}\u2026", size, color, typeface)
    return picture


@cached_picture
def paragraph_picture(words: str, width: int, color: Rgb, size: int) -> pygame.Surface:
    return wrap_text(words, size, color, Typeface.PLAIN, width)


@cached_picture
def _plate(size: tuple[int, int], color: Rgb, radius: float, edge: Rgb | None) -> pygame.Surface:
    inset = 0.75 if edge else 0
    box = f'x="{inset}" y="{inset}" width="{size[0] - 2 * inset}" height="{size[1] - 2 * inset}" rx="{radius}"'
    stroke = f'stroke="rgb{edge}" stroke-width="1.5"' if edge else ""
    return rasterise(f'<rect {box} fill="rgb{color}" {stroke}/>', pygame.Rect((0, 0), size), 100, 100)
