"""Films a replay as a GIF, with no window."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice, repeat
from typing import BinaryIO

import pygame
from PIL import Image

from bamf.app.notices import draw_death
from bamf.app.session import Session
from bamf.render.ink import Ink
from bamf.render.still import open_compositor
from bamf.sim import tuning
from bamf.sim.replay import Replay
from bamf.sim.run import Run
from bamf.sim.stage import Stage

SIZE = 768, 432
# Pillow holds every frame in memory, so a longer run gets fewer frames a second, and a very long one is refused.
LONGEST = tuning.ticks(180)
_SMOOTH_UP_TO = tuning.ticks(60)
_LINGER = tuning.ticks(1.5)


def film(stage: Stage, replay: Replay, backend: str, file: BinaryIO, first: int = 0) -> None:
    """From the tick `first` to the replay's end."""
    # A GIF counts time in hundredths of a second, which both of these fit.
    every = 3 if replay.length - first <= _SMOOTH_UP_TO else 6
    frames = _frames(stage, replay, backend, every, first)
    milliseconds = 1000 * every // tuning.TICKS_PER_SECOND
    next(frames).save(file, "GIF", save_all=True, append_images=frames, duration=milliseconds, loop=0)


def _frames(stage: Stage, replay: Replay, backend: str, every: int, first: int) -> Iterator[Image.Image]:
    session, compositor = Session(Run(stage)), open_compositor(backend, SIZE)
    commands, length = chain(replay.commands(), repeat(None)), replay.length + _LINGER

    def draw_interface(ink: Ink) -> None:
        session.painter.draw_controls(ink, view, moment, None, "E")
        if moment.state.death:
            draw_death(ink, moment.state)

    try:
        for tick in range(0, length, every):
            for command in islice(commands, every):
                session.play(1 / tuning.TICKS_PER_SECOND, partial(next, iter([command])))
            view, moment = session.view(SIZE), session.moment()
            if tick + every <= first:
                session.painter.blueprint.remember(moment.thief.eye, view, moment.terrain)
                continue
            session.painter.paint(compositor, view, moment, draw_interface)
            picture = Image.frombytes("RGB", SIZE, pygame.image.tobytes(compositor.picture(), "RGB"))
            yield picture.quantize(255, Image.Quantize.MEDIANCUT, dither=Image.Dither.NONE)
    finally:
        compositor.close()
