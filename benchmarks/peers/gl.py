"""The timing loop and the read-back that the drivers with a moderngl context share."""

import time
from collections.abc import Callable, Sequence

import moderngl
import numpy as np
from numpy.typing import NDArray

from bamf.bench.scenes import BenchScene
from benchmarks.peers.result import PeerUnavailableError


def missing_gl(cause: Exception) -> PeerUnavailableError:
    return PeerUnavailableError(
        f"headless OpenGL 3.3 is missing ({cause}); on Debian: apt install libegl1 libgl1 libgl1-mesa-dri"
    )


def time_frames(gl: moderngl.Context, draw: Callable[[BenchScene], None], frames: Sequence[BenchScene]) -> list[float]:
    """Return the milliseconds for each frame but the first, in which the GL driver compiles its shaders."""
    milliseconds = []
    for scene in frames:
        start = time.perf_counter()
        draw(scene)
        gl.finish()
        milliseconds.append((time.perf_counter() - start) * 1000)
    return milliseconds[1:]


def read_picture(framebuffer: moderngl.Framebuffer) -> NDArray[np.float32]:
    width, height = framebuffer.size
    texels = np.frombuffer(framebuffer.read(components=4, dtype="f4"), np.float32).reshape(height, width, 4)
    picture: NDArray[np.float32] = texels[::-1, :, :3].clip(0, 1)
    return picture
