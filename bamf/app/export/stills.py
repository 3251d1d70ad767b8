"""This module renders moments of a replay as a player with the default settings sees them."""

from collections.abc import Iterable, Iterator
from contextlib import closing

from PIL import Image

from bamf.app.export.offscreen import OffscreenPlayback
from bamf.render.screenshot import open_compositor
from bamf.replay.format import Replay
from bamf.sim.runtime import LevelRuntime

SIZE = 1280, 720


def stills(
    runtime: LevelRuntime, replay: Replay, ticks: Iterable[int], backend: str = "cpu", size: tuple[int, int] = SIZE
) -> Iterator[Image.Image]:
    """Yield a picture after each of these numbers of ticks, earliest first. The replay is played only once."""
    with closing(open_compositor(backend, size)) as compositor:
        playback = OffscreenPlayback(runtime, replay, compositor, as_played=True)
        for tick in sorted(ticks):
            playback.advance_to(tick)
            yield playback.picture()
