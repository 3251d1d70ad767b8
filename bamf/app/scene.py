"""This is the base class of scenes. The scenes themselves are in `bamf.app.scenes`."""

from abc import ABC, abstractmethod

from bamf.app.session import Session
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.view import Pixel, View
from bamf.saves.bindings import Action


class AppScene(ABC):
    """A scene fills the window behind any menu: it is a level being played, a replay, or the title's backdrop."""

    session: Session
    reveals_all = False  # Whether the cover is lifted from what the thief cannot see.
    is_running = False  # Whether time is passing, in which case the level is heard.
    draws_cursor = False  # Whether the scene draws a cursor in place of the system's.

    @property
    def hides_level(self) -> bool:
        """Whether the scene's interface covers every pixel, unless a menu is open."""
        return False

    @abstractmethod
    def update(self, seconds: float, is_menu_open: bool) -> None:
        """Let `seconds` of real time pass."""

    @abstractmethod
    def draw_interface(self, ui: UiCanvas, view: View, frame: RenderFrame, is_menu_open: bool) -> None:
        """Draw the scene's HUD and notices over the picture of the level."""

    def press(self, control: str, action: Action | None, pixel: Pixel) -> None:  # noqa: B027 - most take no input
        """Respond to a key or button going down. This is never called while a menu is open."""

    def release(self, control: str, pixel: Pixel) -> None:  # noqa: B027
        """Respond to a key or button coming up. This is called under a menu too, or the key would stay down."""

    def zoom(self, steps: int) -> None:  # noqa: B027
        """Respond to the wheel, whose steps are positive for zooming in. This is called under a menu too."""

    def on_focus_lost(self) -> None:  # noqa: B027
        """Respond to the player going to another window."""

    def leave(self) -> None:  # noqa: B027
        """Save whatever must be saved, since the scene may be about to be replaced."""
