"""The compositor's interface. Each back end has a compositor, and no other code touches a frame's pixels."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import NamedTuple

import pygame

from bamf.lighting import Scene
from bamf.lighting.jit import Ints
from bamf.lighting.renderer import Renderer
from bamf.render.draw.draw_list import DrawList
from bamf.render.view import View


class Layers(NamedTuple):
    """Everything that a compositor combines into one frame. The world and the cover must each cover every pixel."""

    view: View  # from `Compositor.world_view`
    world: DrawList  # drawn as if fully lit
    light: Scene
    sight: Scene  # lit exactly where the thief can see
    cover: DrawList  # shown everywhere else
    faces: Ints  # see `WallFaces.in_view`
    overlay: DrawList  # unlit, and on top
    brightness: float = 0  # from -1 to 1
    overlay_view: View | None = None  # the view that the frame shows, if that is not `view`


class Compositor(ABC):
    """Renders the light and the thief's sight, and combines them with the other layers into a frame."""

    # While this is set a frame must be on time, so some of its art may be a stand-in. Otherwise it is exact.
    is_live = False
    art_shrink = 1  # Chunks are painted at the frame's scale divided by this, and stretched.

    def __init__(self, light: Renderer, sight: Renderer) -> None:
        self.light, self.sight, self.size = light, sight, light.size

    def world_view(self, view: View) -> View:
        """Return the view in which to list the world and the cover of a frame that shows `view`."""
        return view

    def close(self) -> None:
        self.sight.close()
        self.light.close()

    @abstractmethod
    def compose(self, layers: Layers, meanwhile: Callable[[], None] = lambda: None) -> None:
        """Draw the layers, and combine them into a frame.

        `meanwhile` is called before the overlay is drawn, and so may fill it. Another thread may be drawing the rest.
        """

    @abstractmethod
    def show_only(self, layer: DrawList) -> None:
        """Make the frame this layer over black, with no lighting."""

    @abstractmethod
    def picture(self) -> pygame.Surface:
        """Return the last frame. On GL this reads it back from the card."""
