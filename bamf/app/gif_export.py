"""This module renders a replay as a GIF, with no window."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice, repeat
from typing import BinaryIO

import numpy as np
import pygame
from PIL import Image, ImageChops

from bamf.app.session import Session
from bamf.render.draw.canvas import UiCanvas
from bamf.render.screenshot import open_compositor
from bamf.replay.format import Replay
from bamf.replay.timeline import Run
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime
from bamf.ui.notices import draw_death

SIZE = 768, 432
# Pillow holds every frame in memory, so a longer run gets fewer frames a second, and a very long one is refused.
MAX_TICKS = tuning.ticks(180)
_MAX_SMOOTH_TICKS = tuning.ticks(60)
_TAIL_TICKS = tuning.ticks(1.5)
# A frame gets a new palette once more than this fraction of it is off by more than this many 255ths.
_MAX_OFF_COLOUR = 0.01
_COLOUR_TOLERANCE = 16


def write_gif(runtime: LevelRuntime, replay: Replay, backend: str, file: BinaryIO, first: int = 0) -> None:
    """Write a GIF of a replay, from the tick `first` to a little after the replay's end."""
    # A GIF counts time in hundredths of a second, which both of these fit.
    ticks_per_frame = 3 if replay.length - first <= _MAX_SMOOTH_TICKS else 6
    frames = _with_palettes(_frames(runtime, replay, backend, ticks_per_frame, first))
    milliseconds = 1000 * ticks_per_frame // tuning.TICKS_PER_SECOND
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=milliseconds, loop=0)


def _with_palettes(frames: Iterator[Image.Image]) -> Iterator[Image.Image]:
    """Quantize frames by median cut. A GIF stores only what changes, so a palette is kept while it will do."""
    palette = None
    for frame in frames:
        indexed = palette and frame.quantize(palette=palette, dither=Image.Dither.NONE)
        if not indexed or _fraction_off_colour(frame, indexed) > _MAX_OFF_COLOUR:
            palette = frame.quantize(255, Image.Quantize.MEDIANCUT, kmeans=2)
            indexed = frame.quantize(palette=palette, dither=Image.Dither.NONE)
        yield indexed


def _fraction_off_colour(frame: Image.Image, indexed: Image.Image) -> float:
    errors = np.asarray(ImageChops.difference(frame, indexed.convert("RGB")))
    return float((errors > _COLOUR_TOLERANCE).mean())


def _frames(
    runtime: LevelRuntime, replay: Replay, backend: str, ticks_per_frame: int, first: int
) -> Iterator[Image.Image]:
    session = Session(Run(runtime))
    compositor = open_compositor(backend, SIZE)
    commands = chain(replay.commands(), repeat(None))
    length = replay.length + _TAIL_TICKS

    def draw_interface(ui: UiCanvas) -> None:
        session.painter.draw_player_ui(ui, view, frame, None, "E")
        if frame.state.death:
            draw_death(ui, frame.state)

    try:
        for tick in range(0, length, ticks_per_frame):
            for command in islice(commands, ticks_per_frame):
                session.play(1 / tuning.TICKS_PER_SECOND, partial(next, iter([command])))
            view, frame = session.view(SIZE), session.frame()
            if tick + ticks_per_frame <= first:
                session.explored.explore(frame, view)
                continue
            session.paint(compositor, view, frame, draw_interface)
            yield Image.frombytes("RGB", SIZE, pygame.image.tobytes(compositor.picture(), "RGB"))
    finally:
        compositor.close()
