"""This module renders a replay as a GIF, with no window."""

from collections.abc import Iterator
from contextlib import closing
from typing import BinaryIO

import numpy as np
from PIL import Image, ImageChops

from bamf.app.export.offscreen import OffscreenPlayback
from bamf.render.screenshot import open_compositor
from bamf.replay.format import Replay
from bamf.sim import tuning
from bamf.sim.runtime import LevelRuntime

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
    with closing(open_compositor(backend, SIZE)) as compositor:
        playback = OffscreenPlayback(runtime, replay, compositor, as_played=False)
        for tick in range(first - first % ticks_per_frame, replay.length + _TAIL_TICKS, ticks_per_frame):
            playback.advance_to(tick + ticks_per_frame)
            yield playback.picture()
