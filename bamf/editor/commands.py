"""The one table of what the editor can be told to do. The toolbar and the shortcuts both follow from it."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bamf.editor.editing.areas import cells_in
from bamf.editor.tools import HINTS, Tool
from bamf.editor.trials import Trials
from bamf.editor.workspace import OVERLAYS, Workspace
from bamf.geometry import Cell, Rect

_TOOL_KEYS = dict(zip(Tool, "bnrfiml", strict=True))


class Command(NamedTuple):
    """A command's function, its shortcuts by `shortcut_name`, and how its button looks."""

    run: Callable[[], object]
    keys: tuple[str, ...] = ()
    help: str = ""
    is_on: Callable[[], bool] = lambda: False
    is_enabled: Callable[[], bool] = lambda: True


def make_commands(space: Workspace, trials: Trials, cursor: Callable[[], Cell | None]) -> dict[str, Command]:
    """Return the commands by name. `cursor` gives the cell under the pointer, or None if that is over a panel."""
    session, tools = space.session, space.tools

    def selection() -> Rect:
        if tools.selection is None:
            raise ValueError("select something first with M, or the whole level with Ctrl+A")
        return tools.selection

    def selection_or_all() -> Rect:
        return tools.selection or Rect(0, 0, *session.document.size)

    def select(area: Rect) -> None:
        tools.use(Tool.SELECT)
        tools.selection = area

    def paste() -> None:
        if (corner := cursor()) is None:
            raise ValueError("point at the map, where the paste is to go")
        space.paste(corner)

    def zoom(steps: int) -> None:
        space.viewport.zoom(steps, space.viewport.area.center)

    def next_problem() -> None:
        if findings := space.findings:
            index = findings.index(space.current_finding) + 1 if space.current_finding in findings else 0
            space.jump_to(findings[index % len(findings)])

    def tool_command(tool: Tool) -> Command:
        return Command(partial(tools.use, tool), (_TOOL_KEYS[tool],), HINTS[tool], lambda: tools.tool == tool)

    def overlay_command(number: int, name: str) -> Command:
        toggle = partial(space.overlays.symmetric_difference_update, {name})
        return Command(toggle, (str(number),), OVERLAYS[name], lambda: name in space.overlays)

    flip_help = "Mirrors the selection, and turns its facings and angles. Ctrl+A selects the whole level"
    return {
        **{str(tool): tool_command(tool) for tool in Tool},
        **{name: overlay_command(number, name) for number, name in enumerate(OVERLAYS, 1)},
        "Flip across": Command(lambda: session.flip(selection()), ("h",), flip_help),
        "Flip over": Command(lambda: session.flip(selection(), is_vertical=True), ("v",), flip_help),
        "Undo": Command(session.undo, ("ctrl+z",), "Takes back an edit", is_enabled=lambda: session.can_undo),
        "Redo": Command(
            session.redo, ("ctrl+y", "ctrl+shift+z"), "Makes it again", is_enabled=lambda: session.can_redo
        ),
        "Zoom to fit": Command(
            lambda: space.viewport.fit(selection_or_all()),
            ("z", "home"),
            "Shows the selection, or else the whole level",
        ),
        "Zoom in": Command(partial(zoom, 1), ("=", "+", "[+]")),
        "Zoom out": Command(partial(zoom, -1), ("-", "[-]")),
        "Select all": Command(lambda: select(Rect(0, 0, *session.document.size)), ("ctrl+a",)),
        "Copy": Command(lambda: space.copy(selection()), ("ctrl+c",)),
        "Cut": Command(lambda: space.cut(selection()), ("ctrl+x",)),
        "Paste": Command(paste, ("ctrl+v",)),
        "Erase": Command(lambda: session.erase(cells_in(selection())), ("delete", "backspace")),
        "Cancel": Command(tools.cancel, ("escape",)),
        "Next problem": Command(next_problem, ("e",)),
        "Run time": Command(lambda: space.timeline.toggle_playing(), ("space",), "Starts or stops the clock"),
        "Save": Command(space.files.save, ("ctrl+s",), "Writes the level's file"),
        "Close": Command(space.files.close, ("ctrl+q",), "Leaves the editor, and asks first if the level is not saved"),
        "Solve": Command(
            trials.toggle_search,
            ("ctrl+r",),
            "Searches for a win that alerts nobody, while you carry on. Press it again to stop",
            lambda: space.prover.progress is not None,
        ),
        "Watch": Command(trials.watch_route, ("w",), "Shows the winning route as the player would see it"),
        "Play": Command(
            trials.play, ("ctrl+p",), "Plays from the start, and saves a win as the proof. P plays from the cursor"
        ),
        "Play from the cursor": Command(lambda: trials.play(cursor()), ("p",)),
    }
