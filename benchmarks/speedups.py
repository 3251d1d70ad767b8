"""Time the lighting against another version of Bamf: `python -m benchmarks.speedups FOLDER_OR_GIT_REF [ROW...]`.

Each version runs speedup_worker.py in a process of its own. The two take turns frame by frame, so that both meet the
same load on the machine, and each ratio is the median over those pairs of frames.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import psutil
import typer

_HERE = Path(__file__).parents[1]
_WORKER = Path(__file__).with_name("speedup_worker.py")
_WARM_UP_FRAMES, _MIN_FRAMES = 2, 3

Cost = tuple[float, float]  # milliseconds on the clock, and milliseconds of CPU time summed over all threads


class Comparison(NamedTuple):
    """The back end and the scene (see speedup_worker.py) of one row."""

    backend: str
    scene: str
    against: str | None = None  # a scene of this same version, to stand in for the other version


_COMPARISONS = {
    "cpu-house": Comparison("cpu", "house"),
    "cpu-rubble": Comparison("cpu", "rubble"),
    "cpu-sky": Comparison("cpu", "sky"),
    "gl-house": Comparison("gl", "house"),
    "gl-sky": Comparison("gl", "sky"),
    "cpu-4096-solids": Comparison("cpu", "4096 solids"),
    "gl-host": Comparison("gl without drawing", "256 lamps"),
    "cpu-triangles": Comparison("cpu", "triangles", against="rubble"),
    "gl-triangles": Comparison("gl", "triangles", against="rubble"),
    "cpu-triangles-sky": Comparison("cpu", "triangles, sky", against="rubble, sky"),
    **{
        f"{backend}-{change}": Comparison(backend, change)
        for backend in ("cpu", "gl")
        for change in ("still", "scrolling", "flickering", "fading")
    },
}
_ROWS = (*_COMPARISONS, "launch")


def main(
    baseline: Annotated[str, typer.Argument(help="A checkout's folder, or a git ref of this repository")],
    rows: Annotated[list[str] | None, typer.Argument(help=f"Any of: {', '.join(_ROWS)}")] = None,
    seconds: Annotated[float, typer.Option(help="How long to time each row")] = 4,
) -> None:
    if unknown := set(rows or ()) - set(_ROWS):
        raise typer.BadParameter(f"there is no row {', '.join(unknown)}")
    with _checkout(baseline) as other:
        print(f"{'':18}{'against ms':>12}{'this ms':>10}{'speed-up':>10}{'in CPU time':>13}")
        for row in rows or _ROWS:
            if row == "launch":
                pairs = [(_first_launch(other), _first_launch(_HERE))]
            else:
                pairs = _take_turns(_COMPARISONS[row], other, seconds)
            costs = np.array(pairs)
            (before, after), (clock, cpu) = np.median(costs[..., 0], 0), np.median(costs[:, 0] / costs[:, 1], 0)
            print(f"{row:18}{before:12.2f}{after:10.2f}{clock:9.2f}x{cpu:12.2f}x", flush=True)


@contextmanager
def _checkout(baseline: str) -> Iterator[Path]:
    """Yield a folder that holds that version's files."""
    if Path(baseline, "bamf", "lighting").is_dir():
        yield Path(baseline).resolve()
        return
    archive = subprocess.run(["git", "archive", "--end-of-options", baseline], cwd=_HERE, capture_output=True)
    if archive.returncode:
        raise typer.BadParameter(f"{baseline} is neither a checkout of Bamf nor a git ref")
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(["tar", "-x", "-C", folder], input=archive.stdout, check=True)
        yield Path(folder)


def _take_turns(comparison: Comparison, other: Path, seconds: float) -> list[tuple[Cost, Cost]]:
    backend, scene, against = comparison
    with (
        _frames(_HERE if against else other, backend, against or scene) as before,
        _frames(_HERE, backend, scene) as after,
    ):
        for _ in range(_WARM_UP_FRAMES):
            before(), after()
        pairs: list[tuple[Cost, Cost]] = []
        deadline = time.monotonic() + seconds
        while len(pairs) < _MIN_FRAMES or time.monotonic() < deadline:
            pairs.append((before(), after()))
    return pairs


@contextmanager
def _frames(checkout: Path, backend: str, scene: str) -> Iterator[Callable[[], Cost]]:
    """Yield a function that has a version of Bamf draw its next frame, and returns what that cost."""

    def next_frame(worker: subprocess.Popen[str]) -> Cost:
        assert worker.stdin and worker.stdout
        print(file=worker.stdin, flush=True)
        if not (answer := worker.stdout.readline()):
            raise SystemExit(f"the worker for {checkout} stopped")
        clock, cpu = json.loads(answer)
        return clock, cpu

    command, pipe = [sys.executable, str(_WORKER), backend, scene], subprocess.PIPE
    with subprocess.Popen(command, env=_environment(checkout), stdin=pipe, stdout=pipe, text=True) as worker:
        yield partial(next_frame, worker)


def _first_launch(checkout: Path) -> Cost:
    """Return the cost of going from starting Python to the title screen, with no kernel compiled yet."""

    def now() -> Cost:
        used = psutil.Process().cpu_times()
        return 1000 * time.perf_counter(), 1000 * (used.children_user + used.children_system)

    with tempfile.TemporaryDirectory() as home:
        video = "x11" if "DISPLAY" in os.environ else "dummy"
        settings = {"NUMBA_CACHE_DIR": home, "BAMF_HOME": home, "SDL_VIDEODRIVER": video, "SDL_AUDIODRIVER": "dummy"}
        start = now()
        subprocess.run([sys.executable, _WORKER, "launch"], env=_environment(checkout) | settings, check=True)
        end = now()
    return end[0] - start[0], end[1] - start[1]


def _environment(checkout: Path) -> dict[str, str]:
    return os.environ | {"PYTHONPATH": str(checkout), "PYGAME_HIDE_SUPPORT_PROMPT": "1"}


if __name__ == "__main__":
    typer.run(main)
