"""Films a replay as a GIF, with no window."""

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
_SMOOTH_UP_TO = tuning.ticks(60)
_LINGER = tuning.ticks(1.5)
_OFF_COLOUR, _MOST_OFF_COLOUR = 16, 0.01  # an error in 255ths, and the share of a frame that may have it


def write_gif(runtime: LevelRuntime, replay: Replay, backend: str, file: BinaryIO, first: int = 0) -> None:
    """From the tick `first` to the replay's end."""
    # A GIF counts time in hundredths of a second, which both of these fit.
    every = 3 if replay.length - first <= _SMOOTH_UP_TO else 6
    frames = _with_palettes(_frames(runtime, replay, backend, every, first))
    milliseconds = 1000 * every // tuning.TICKS_PER_SECOND
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=milliseconds, loop=0)


def _with_palettes(frames: Iterator[Image.Image]) -> Iterator[Image.Image]:
    """A GIF stores only what changes, so a palette is kept for as long as it will do."""
    palette = None
    for frame in frames:
        indexed = palette and frame.quantize(palette=palette, dither=Image.Dither.NONE)
        if not indexed or _share_off_colour(frame, indexed) > _MOST_OFF_COLOUR:
            palette = frame.quantize(255, Image.Quantize.MEDIANCUT, kmeans=2)
            indexed = frame.quantize(palette=palette, dither=Image.Dither.NONE)
        yield indexed


def _share_off_colour(frame: Image.Image, indexed: Image.Image) -> float:
    errors = np.asarray(ImageChops.difference(frame, indexed.convert("RGB")))
    return float((errors > _OFF_COLOUR).mean())


def _frames(runtime: LevelRuntime, replay: Replay, backend: str, every: int, first: int) -> Iterator[Image.Image]:
    session, compositor = Session(Run(runtime)), open_compositor(backend, SIZE)
    commands, length = chain(replay.commands(), repeat(None)), replay.length + _LINGER

    def draw_interface(ui: UiCanvas) -> None:
        session.painter.draw_player_ui(ui, view, frame, None, "E")
        if frame.state.death:
            draw_death(ui, frame.state)

    try:
        for tick in range(0, length, every):
            for command in islice(commands, every):
                session.play(1 / tuning.TICKS_PER_SECOND, partial(next, iter([command])))
            view, frame = session.view(SIZE), session.frame()
            if tick + every <= first:
                session.explored.explore(frame, view)
                continue
            session.paint(compositor, view, frame, draw_interface)
            yield Image.frombytes("RGB", SIZE, pygame.image.tobytes(compositor.picture(), "RGB"))
    finally:
        compositor.close()
