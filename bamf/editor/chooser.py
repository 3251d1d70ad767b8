"""The chooser asks which level to edit: a new one, one of the user's own, or a copy of one that comes with Bamf."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import count
from pathlib import Path, PurePosixPath

import pygame

from bamf.app.window.window import Window
from bamf.editor.files.level_file import LevelFile
from bamf.editor.gui import theme, widgets
from bamf.editor.gui.gui import Control, Gui
from bamf.editor.gui.text_input import TextField
from bamf.level.files import SUFFIX, shipped_levels, user_levels_folder, with_suffix
from bamf.render.draw import colors
from bamf.render.draw.draw_list import DrawList
from bamf.textfile import BadFileError

_WIDTH, _ROW_HEIGHT = 620, 30
_NOT_IN_NAMES = '<>:"|?*'  # Windows refuses these, and a level should be able to go anywhere.


class Chooser:
    """A page that ends with `chosen` set, or with `is_done` alone if the user goes back."""

    def __init__(self, window: Window) -> None:
        self._window = window
        window.is_letterboxed = False
        self.gui = Gui()
        self.chosen: LevelFile | None = None
        self.is_done = False
        self._name = self._error = ""
        folder = user_levels_folder()
        paths = (path for pattern in ("*", "*/*") for path in folder.glob(pattern) if path.suffix.lower() == SUFFIX)
        self._own = {path.relative_to(folder).with_suffix("").as_posix(): path for path in sorted(paths)}
        self._shipped = {name: path for name, path in shipped_levels().items() if name not in self._own}

    def loop(self) -> None:
        self.frame(0, [])
        self.gui.start_typing(next(each for each in self.gui.controls if each.field))
        for seconds, events in self._window.frames():
            self.frame(seconds, events)
            if self.is_done:
                break
        self.gui.finish_typing(keep=False)

    def frame(self, seconds: float, events: Sequence[pygame.Event]) -> None:
        for event in events:
            try:
                self._handle(event)
            except (ValueError, OSError, BadFileError) as error:
                self._error = str(error).split("\n")[0]
        if self.gui.typing:
            self.gui.typing.update(seconds)
        compositor = self._window.compositor()
        layer = DrawList(compositor.size)
        with self.gui.drawing_on(layer):
            self._draw(layer.rect)
        compositor.show_only(layer)
        self._window.present()

    def _handle(self, event: pygame.Event) -> None:
        key = event.key if event.type == pygame.KEYDOWN else None
        if event.type == pygame.QUIT:
            pygame.event.post(event)  # It is for the title screen to act on.
        if event.type == pygame.QUIT or key == pygame.K_ESCAPE:
            self._go_back()
        elif event.type == pygame.DROPFILE:
            self._open(partial(LevelFile, Path(event.file)))
        else:
            self.gui.handle(event)
            if key in (pygame.K_RETURN, pygame.K_KP_ENTER) and self._name and not self.gui.typing:
                self._create()

    def _draw(self, window: pygame.Rect) -> None:
        gui, ink = self.gui, self.gui.ink
        ink.fill(window, theme.WELL)
        card = pygame.Rect(window.centerx - _WIDTH // 2, 30, _WIDTH, window.h - 60)
        ink.plate(card, theme.PANEL, 10)
        left, width = card.left + 24, card.w - 48
        ink.text("Make a level", (left, card.top + 36), theme.HEADING, size=24, is_bold=True)
        back = pygame.Rect(left + width - 70, card.top + 22, 70, 28)
        widgets.button(gui, Control("Back", back, on_click=self._go_back), "Back")
        widgets.heading(gui, "A new level", left, card.top + 82)
        name = pygame.Rect(left, card.top + 96, width - 96, 28)
        field = TextField(self._name, partial(setattr, self, "_name"))
        widgets.text_box(gui, Control("name", name), field, placeholder="Its name")
        create = Control("Create", pygame.Rect(name.right + 8, name.top, 88, name.h), on_click=self._create)
        widgets.button(gui, create, "Create", is_on=True)
        note = f"It goes in {user_levels_folder()}. A name such as heist/bank puts it in a folder, which is a pack."
        color = colors.DANGER if self._error else theme.QUIET
        top = ink.paragraph(self._error or note, (left, name.bottom + 8), width, color, 12).bottom + 8
        with gui.scrolling("levels", pygame.Rect(left, top, width + 12, card.bottom - 16 - top)) as scroll:
            own = {name: partial(LevelFile, path) for name, path in self._own.items()}
            copies = {name: partial(self._copy, name, path) for name, path in (self._own | self._shipped).items()}
            scroll.y = self._draw_list("open", "Your levels", own, pygame.Rect(left, scroll.y, width, 0))
            heading = "Start from a copy, with any name that you have typed"
            scroll.y = self._draw_list("copy", heading, copies, pygame.Rect(left, scroll.y, width, 0))

    def _draw_list(self, verb: str, heading: str, levels: dict[str, partial[LevelFile]], start: pygame.Rect) -> int:
        """Draw a heading and three columns of buttons, and return the y of their bottom."""
        if not levels:
            return start.top
        widgets.heading(self.gui, heading, start.left, start.top + 22)
        width, box = start.w // 3, start
        for index, (name, load) in enumerate(levels.items()):
            row, column = divmod(index, 3)
            box = pygame.Rect(
                start.left + column * width, start.top + 36 + row * (_ROW_HEIGHT + 4), width - 4, _ROW_HEIGHT
            )
            widgets.button(self.gui, Control(f"{verb} {name}", box, on_click=partial(self._open, load)), name)
        return box.bottom

    def _create(self) -> None:
        self._open(partial(LevelFile, self._typed_path()))

    def _copy(self, name: str, original: Path) -> LevelFile:
        """Begin a level as a copy of another. With no name typed, it takes the first free one like the original's."""
        names = (name if number == 1 else f"{name}-{number}" for number in count(1))
        paths = (user_levels_folder() / with_suffix(each) for each in names)
        path = self._typed_path() if self._name.strip() else next(each for each in paths if not each.exists())
        return LevelFile(path, original)

    def _typed_path(self) -> Path:
        parts = [part.strip() for part in PurePosixPath(self._name.strip().replace("\\", "/")).parts]
        if not parts:
            raise ValueError("Type a name first.")
        if len(parts) > 2 or any(not part or part[0] in "./" or set(part) & set(_NOT_IN_NAMES) for part in parts):
            raise ValueError(
                f"Give a name such as bank or heist/bank, with no dot at its start and none of {_NOT_IN_NAMES}"
            )
        path = user_levels_folder() / with_suffix("/".join(parts))
        if path.exists():
            raise ValueError("You have a level of that name already. Open it below, or give another name.")
        return path

    def _open(self, load: Callable[[], LevelFile]) -> None:
        self.chosen, self.is_done = load(), True

    def _go_back(self) -> None:
        self.is_done = True
