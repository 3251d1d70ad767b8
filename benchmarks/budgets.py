"""Measure the lighting's and the game's budgets, each in its own process: `python -m benchmarks.budgets [NAME...]`."""

import time
from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

from bamf.level.files import campaign_names
from benchmarks import (
    bounce_budgets,
    editing,
    frame_budgets,
    lighting_budgets,
    limits,
    mirror_budgets,
    simulation_budgets,
)
from benchmarks.isolated import isolated
from benchmarks.live_frames import HEAVIEST, in_a_window, on_gl

_BUDGETS: dict[str, Callable[[], str]] = {
    "cached-cpu": lighting_budgets.cached_on_the_cpu,
    "cached-gl": lighting_budgets.cached_on_gl,
    "python-gl": lighting_budgets.host_time_on_gl,
    "real-gpu": lighting_budgets.heavy_scene_on_gl,
    **{f"cpu-{name}": partial(in_a_window, [name]) for name in campaign_names()},
    **{f"gl-{name}": partial(on_gl, [name], (1920, 1080)) for name in campaign_names()},
    "cpu-1080p": partial(in_a_window, HEAVIEST, (1920, 1080)),
    "cpu-720p-restless": partial(in_a_window, HEAVIEST[:1], restless=True),
    "cpu-1080p-restless": partial(in_a_window, HEAVIEST[:1], (1920, 1080), restless=True),
    "gl-4k": partial(on_gl, HEAVIEST, (3840, 2160)),
    "gl-1080p-restless": partial(on_gl, HEAVIEST[:1], (1920, 1080), restless=True),
    "gl-4k-restless": partial(on_gl, HEAVIEST[:1], (3840, 2160), restless=True),
    "cpu-quick": partial(in_a_window, HEAVIEST[:1], quick=True),
    "gl-quick": partial(on_gl, HEAVIEST[:1], (1920, 1080), quick=True),
    "area": frame_budgets.ten_times_the_area,
    "largest": frame_budgets.largest_level,
    "hitches": frame_budgets.hitches,
    "launch": frame_budgets.launch,
    "memory-cpu": frame_budgets.memory_on_the_cpu,
    "memory-gl": frame_budgets.memory_on_gl,
    "guards": simulation_budgets.guards,
    "bounce": bounce_budgets.pictures,
    "bounce-tick": bounce_budgets.ticks,
    "mirrors": mirror_budgets.mirrors,
    "mirror-frames": mirror_budgets.mirror_frames,
    "rewind": simulation_budgets.rewind,
    "retry": simulation_budgets.retry,
    "solve": simulation_budgets.solving,
    "limits-check": limits.checking,
    "limits-frame": limits.frames,
    "limits-cursor": limits.cursor,
    "reload": frame_budgets.reloading,
    "edit": editing.edits,
    "edit-cpu-time": partial(editing.edits, time.process_time),
}


def main(names: Annotated[list[str] | None, typer.Argument(help=f"Any of: {', '.join(_BUDGETS)}")] = None) -> None:
    if unknown := set(names or ()) - set(_BUDGETS):
        raise typer.BadParameter(f"there is no budget {', '.join(unknown)}")
    for name in names or _BUDGETS:
        print(f"{name}: {isolated(_BUDGETS[name])}", flush=True)


if __name__ == "__main__":
    typer.run(main)
