"""Run every case on every back end, and print the results as tables or as JSON."""

import json
import platform
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from rich.console import Console
from rich.progress import Progress
from rich.table import Table

from bamf.bench.accuracy import AccuracySample
from bamf.bench.frames import Playthrough, shipped_run
from bamf.bench.lighting import SIZE, cases, run_case
from bamf.bench.timing import Timing, memory_mb, time_frames
from bamf.lighting import BackendError
from bamf.render.compose.compositor import Compositor
from bamf.render.screenshot import open_compositor

Row = dict[str, Any]
_Measure = Callable[[], tuple[Timing, AccuracySample]]

# The game's frames differ from one another, so they get this many times as long.
_GAME_TIME_FACTOR = 8


def run_and_report(backend: str, seconds: float, as_json: bool) -> None:
    errors = Console(stderr=True)
    with Progress(console=errors, transient=True, disable=not errors.is_terminal, refresh_per_second=2) as progress:
        rows = _run(backend, seconds, progress)
    if as_json:
        print(json.dumps({"machine": platform.platform(), "size": SIZE, "rows": rows}, indent=2))
    else:
        _print_tables(rows)


def _run(backend: str, seconds: float, progress: Progress) -> list[Row]:
    backends = ("cpu", "gl") if backend == "auto" else (backend,)
    task = progress.add_task("Compiling", total=2 * len(backends) * (len(cases()) + 1))
    measured: list[tuple[Row, AccuracySample]] = []
    for name in backends:
        try:
            compositor = open_compositor(name, SIZE)
        except BackendError as error:
            if backend != "auto":
                raise
            progress.console.print(f"bamf: {error}; timing the CPU alone", markup=False, soft_wrap=True)
            continue
        light = compositor.light
        for scene, cached, measure in _measures(compositor, seconds):
            progress.update(task, description=f"{name}: {scene}", advance=1)
            timing, sample = measure()
            row = {"backend": name, "renderer": light.device, "software_gl": light.is_software_gl, "scene": scene}
            measured.append((row | {"cached": cached, **timing._asdict(), "memory_mb": memory_mb()}, sample))
        compositor.close()
    # The reference is compiled only now, so that its memory is in no row.
    for row, sample in measured:
        progress.update(task, description="Checking against the reference", advance=1)
        row["mean_error"], row["p99_error"] = sample.error()
    return [row for row, _ in measured]


def _measures(compositor: Compositor, seconds: float) -> Iterator[tuple[str, bool, _Measure]]:
    """Yield each row's name, whether its light is cached, and the function that measures it."""
    for case in cases():
        yield case.name, case.cached, partial(run_case, compositor.light, case, seconds)
    yield "game frames", True, partial(_time_game, compositor, seconds * _GAME_TIME_FACTOR)


def _time_game(compositor: Compositor, seconds: float) -> tuple[Timing, AccuracySample]:
    game = Playthrough(*shipped_run("house"), compositor)
    return time_frames(game.frame, game.commands(), seconds), game.sample()


def _print_tables(rows: list[Row]) -> None:
    console = Console(markup=False, highlight=False)
    for backend in dict.fromkeys(row["backend"] for row in rows):
        own = [row for row in rows if row["backend"] == backend]
        software = ", software GL" if own[0]["software_gl"] else ""
        table = Table(
            "scene", "cached", title=f"{backend}: {own[0]['renderer']}{software}", box=None, title_justify="left"
        )
        for heading in ("median ms", "p99 ms", "MB", "error", "p99 error"):
            table.add_column(heading, justify="right", no_wrap=True)
        for row in own:
            figures = "{median_ms:.2f} {p99_ms:.2f} {memory_mb:.0f} {mean_error:.2f} {p99_error:.1f}".format(**row)
            table.add_row(row["scene"], "yes" if row["cached"] else "no", *figures.split())
        console.print(table, "")
    console.print("1280 x 720, 256 solids, 32 lamps. Errors are in 255ths, against brute force.")
    console.print("Where glass or mirrors change the light, errors are on those texels alone.")
