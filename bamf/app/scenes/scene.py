from abc import ABC, abstractmethod

from bamf.app.session import Session
from bamf.render.draw.canvas import UiCanvas
from bamf.render.frame import RenderFrame
from bamf.render.view import Pixel, View
from bamf.saves.bindings import Action


class AppScene(ABC):
    """What fills the window behind any menu: a level being played, a replay, or the title's backdrop."""

    session: Session
    reveals = False  # what the thief cannot see
    is_running = False  # and so is heard
    draws_its_own_cursor = False

    @abstractmethod
    def update(self, seconds: float, under_a_menu: bool) -> None: ...

    @abstractmethod
    def draw_interface(self, ui: UiCanvas, view: View, frame: RenderFrame, under_a_menu: bool) -> None: ...

    def press(self, control: str, action: Action | None, pixel: Pixel) -> None:  # noqa: B027 - most take no input
        """Never called under a menu."""

    def release(self, control: str, pixel: Pixel) -> None:  # noqa: B027
        """Called under a menu too, or the key would stay down."""

    def hold(self) -> None:  # noqa: B027
        """The player has gone to another window."""

    def leave(self) -> None:  # noqa: B027
        """The last chance to save."""
