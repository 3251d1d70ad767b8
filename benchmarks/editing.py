"""Time edits in the editor, on the largest level that comes with Bamf."""

import gc
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial

import pygame

from bamf.app.launch import opened
from bamf.editor.editor import Editor
from bamf.editor.files.level_file import LevelFile
from bamf.geometry import Cell, Rect
from bamf.level import load_level
from bamf.level.files import campaign_names

_PLACES = 5  # Each kind of edit is made by this many guards.


def edits(clock: Callable[[], float] = time.perf_counter) -> str:
    """Time each kind of edit to its frame, to the next, which has new scenery round it, and until all is up to date.

    The window is 1280 x 720, and draws on the CPU.
    """
    name = max(campaign_names(), key=lambda each: (level := load_level(each)).width * level.height)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(BAMF_HOME=home, SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
        with opened("cpu") as app:
            pygame.font.init()
            editor = Editor(app, LevelFile.for_name(name))
            frames = app.window.frames()
            next(frames)  # Frames are live from here on, and so use a second thread.
            _settle(editor)
            gc.freeze()
            times: dict[str, list[list[float]]] = {}
            for guard in editor.space.parsed.level.guards[:_PLACES]:
                editor.space.viewport.jump_to(guard.cell)
                for label, edit in _edits_by(editor, guard.cell):
                    _settle(editor)
                    times.setdefault(label, []).append(_timed(editor, edit, clock))
                while editor.space.session.can_undo:
                    editor.space.session.undo()
            editor.finish()
    figures = []
    for label, rows in times.items():
        shown, dressed, settled = (statistics.median(each) for each in zip(*rows, strict=True))
        worst = max(row[0] for row in rows)
        figures.append(f"{label} {shown:.0f} ms (worst {worst:.0f}, scenery {dressed:.0f}, all {settled:.0f})")
    return f"{name}: {', '.join(figures)}"


def _edits_by(editor: Editor, guard: Cell) -> Iterator[tuple[str, Callable[[], object]]]:
    space, (column, row) = editor.space, guard
    session = space.session

    def click(right: int, down: int, erasing: bool = False) -> None:
        space.tools.press(space.viewport.view().pixel(Cell(column + right, row + down).centre), erasing)
        space.tools.release()

    space.choose_brush("wall")
    yield "wall", partial(click, 1, 0)  # It touches the floor, and so joins all the walls that the floor does.
    space.choose_brush("ladder")
    yield "ladder", partial(click, 2, -2)
    yield "erase", partial(click, 2, 1, erasing=True)
    space.choose_brush("lamp")
    yield "lamp", partial(click, 3, -1)
    yield "radius", lambda: session.set_field("radius", "6")
    yield "move a guard", lambda: session.move(Rect(*guard, 1, 1), -1, 0)
    yield "undo", session.undo


def _timed(editor: Editor, edit: Callable[[], object], clock: Callable[[], float]) -> list[float]:
    started, times = clock(), []
    edit()
    for step in (partial(editor.frame, 0, []), partial(editor.frame, 0, []), partial(_settle, editor)):
        step()
        times.append(1000 * (clock() - started))
    return times


def _settle(editor: Editor) -> None:
    editor.frame(0, [])
    while not editor.is_settled:
        editor.frame(0, [])
