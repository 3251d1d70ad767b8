"""Multiplies a frame's layers together. This is the only drawing that exists twice, once for each back end."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from bamf.lighting import Scene
from bamf.lighting.jit import Ints
from bamf.lighting.renderer import Renderer
from bamf.render.view import View


class Layers(NamedTuple):
    view: View
    world: pygame.Surface
    light: Scene
    sight: Scene
    cover: NDArray[np.uint8]  # red, green, blue and a spare byte for each of the view's cells, with a margin of one
    faces: Ints

    @property
    def stripe(self) -> int:
        """The width of the cover's stripes, which tell what is out of sight from what is merely dark."""
        return max(round(self.view.scale / 4), 1)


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
