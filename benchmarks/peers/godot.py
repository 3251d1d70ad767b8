"""The driver for Godot 3's Light2D and LightOccluder2D, on GLES3 under Xvfb. godot_project/ builds the scene."""

import json
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from bamf.bench.scenes import VIEW, BenchScene
from bamf.lighting import Lamp
from benchmarks.peers.lamps import linear_lamps
from benchmarks.peers.processes import child, find_program, private_display, unwinding_on_sigterm
from benchmarks.peers.result import EngineRun, PeerUnavailableError, UnsupportedSceneError

NAME = "Godot"
# Of background tiles from 40 to 192 pixels, this size is the fastest on llvmpipe.
TILE_PIXELS = 128
# With more texels hard shadows are slower and hardly better.
HARD_SHADOW_TEXELS = 1024
# PCF13 blurs by a fixed angle, which this size sets. Any other size, or any smoothing, is further from true penumbrae.
SOFT_SHADOW_TEXELS = 2048

_PROJECT = Path(__file__).with_name("godot_project")


def run(frames: Sequence[BenchScene], size: tuple[int, int]) -> EngineRun:
    runner = find_program("godot3-runner", "godot3-runner")
    job = _job(frames, size)
    with unwinding_on_sigterm(), TemporaryDirectory(prefix="bamf-godot-") as name, private_display() as display:
        folder = Path(name)
        (folder / "job.json").write_text(json.dumps(job), "utf-8")
        command = [runner, "--path", str(_PROJECT), "--audio-driver", "Dummy", "--disable-render-loop"]
        environment = {
            "DISPLAY": display,
            "BAMF_GODOT_JOB": name,
            # Godot would leave a folder for the project in the user's home.
            "XDG_DATA_HOME": name,
            # With a dialog program in reach, Godot shows a fatal error in it and waits for a click.
            "PATH": "",
        }
        with child(command, environment) as godot:
            output, _ = godot.communicate()
        if "OpenGL ES 3.0 Renderer" not in output:
            raise PeerUnavailableError(
                f"{NAME} found no OpenGL 3.3 under Xvfb; on Debian: apt install libgl1 libglx-mesa0 libgl1-mesa-dri"
            )
        if "SCRIPT ERROR" in output or not (folder / "result.json").exists():
            raise RuntimeError(f"{NAME} failed with status {godot.returncode}:\n{output[-2000:]}")
        result = json.loads((folder / "result.json").read_text("utf-8"))
        picture = np.fromfile(folder / "picture.f32", np.float32).reshape(size[1], size[0], 3)
    milliseconds = [float(time) for time in result["milliseconds"][1:]]
    return EngineRun(f"{result['renderer']}, {NAME} {result['version']}", milliseconds, picture)


def _job(frames: Sequence[BenchScene], size: tuple[int, int]) -> dict[str, Any]:
    """Return the scene in pixels for Godot: each lamp's and solid's settings, and their positions in each frame."""
    scale = size[0] / VIEW.w
    if abs(VIEW.h * scale - size[1]) >= 1:
        raise UnsupportedSceneError(f"the driver for {NAME} needs a size in the proportion {VIEW.w}:{VIEW.h}")

    def place(x: float, y: float) -> tuple[float, float]:
        return (x - VIEW.x) * scale, (y - VIEW.y) * scale

    return {
        "size": size,
        "tile": TILE_PIXELS,
        "lamps": [_lamp_settings(lamp, scale) for lamp in linear_lamps(frames[0].lights, NAME)],
        "solids": [(solid.w * scale, solid.h * scale) for solid in frames[0].solids],
        "frames": [
            {
                "lamps": [place(lamp.x, lamp.y) for lamp in linear_lamps(scene.lights, NAME)],
                "solids": [place(solid.x, solid.y) for solid in scene.solids],
            }
            for scene in frames
        ],
    }


def _lamp_settings(lamp: Lamp, scale: float) -> dict[str, Any]:
    return {
        "radius": lamp.radius * scale,
        "color": [channel * lamp.intensity for channel in lamp.color],
        "soft": lamp.size > 0,
        "shadow_texels": SOFT_SHADOW_TEXELS if lamp.size else HARD_SHADOW_TEXELS,
    }
