"""Multiplies a frame's layers together. This is the only drawing that exists twice, once for each back end."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

import pygame

from bamf.lighting import Scene
from bamf.lighting.jit import Ints
from bamf.lighting.renderer import Renderer
from bamf.render.view import View

# In 255ths. What the cover's green has over this, less the light, is chalked on to what is in sight.
# So the blueprint's brightest lines, such as a ladder's, show faintly in the dark and not at all in the light.
CHALK_FROM = 72
# Added to the covered pixels that touch one in sight, so that the edge of sight shows even in the dark.
EDGE_OF_SIGHT = 14, 26, 34


class Layers(NamedTuple):
    view: View
    world: pygame.Surface
    light: Scene
    sight: Scene
    fog: pygame.Surface
    faces: Ints
    brightness: float = 0


class Compositor(ABC):
    def __init__(self, light: Renderer, sight: Renderer) -> None:
        self.light, self.sight, self.size = light, sight, light.size

    def close(self) -> None:
        self.sight.close()
        self.light.close()

    @abstractmethod
    def compose(self, layers: Layers, draw_overlay: Callable[[pygame.Surface], None]) -> None:
        """`draw_overlay` may get the frame or a clear sheet over it, so it must draw only in ways that suit both."""

    @abstractmethod
    def show_only(self, picture: pygame.Surface) -> None:
        """Make the frame this picture, with no lighting."""

    @abstractmethod
    def picture(self) -> pygame.Surface:
        """The last frame. On GL this reads it back."""
