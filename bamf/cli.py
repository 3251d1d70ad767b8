"""The command line. Commands import what they need when they run, so that `--help` and `check` are instant."""

import json
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from bamf.textfile import BadFileError, read_text, replacing

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # It would land in the middle of JSON.
os.environ.setdefault("EGL_LOG_LEVEL", "fatal")  # Bamf says in one line of its own when GL fails.

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


class Backend(StrEnum):
    AUTO = auto()
    GL = auto()
    CPU = auto()


class Layer(StrEnum):
    FRAME = auto()
    LIGHT = auto()
    SIGHT = auto()


class Failure(StrEnum):
    CHECKPOINTS = auto()
    REWIND = auto()
    IRONMAN = auto()


LevelName = Annotated[str, typer.Argument(metavar="LEVEL", help="A level file, or the name of a shipped level.")]
BackendOption = Annotated[Backend, typer.Option(help="Where to light: auto is a graphics card if there is one.")]


@app.callback(invoke_without_command=True)
def main(context: typer.Context, backend: BackendOption = Backend.AUTO) -> None:
    """Bamf, a stealth platformer with an unlimited teleport. With no command, play from the title screen."""
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"backend": backend.value}}
        return
    from bamf.app.launch import launch
    from bamf.level import load_level, shipped_levels

    with _reporting():
        launch(load_level(str(shipped_levels()["house"])), backend, from_title=True)


@app.command()
def play(
    level: LevelName,
    record: Annotated[Path | None, typer.Option(metavar="FILE", help="Write the run as a replay on closing.")] = None,
    mode: Annotated[Failure, typer.Option(help="What a death costs.")] = Failure.CHECKPOINTS,
    backend: BackendOption = Backend.AUTO,
) -> None:
    """Play one level."""
    from bamf.level import load_level

    with _reporting():
        loaded = load_level(level)
        if record:
            _check_output(record, level)
        from bamf.app.launch import launch
        from bamf.sim.run import Mode

        launch(loaded, backend, Mode(mode), record)


@app.command()
def render(
    level: LevelName,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="A .png or .npy file to write.")],
    layer: Annotated[Layer, typer.Option(help="The finished frame, or one of its layers.")] = Layer.FRAME,
    scale: Annotated[float | None, typer.Option(metavar="PIXELS_PER_TILE", help="20, or less for a huge map.")] = None,
    reveal: Annotated[bool, typer.Option("--reveal", help="Do not cover what the thief cannot see.")] = False,
    backend: BackendOption = Backend.AUTO,
) -> None:
    """Draw a whole level as it is at the start, with no window."""
    if output.suffix.lower() not in (".png", ".npy"):
        raise typer.BadParameter("the file's name must end in .png or .npy", param_hint="-o")
    if scale is not None and not 0 < scale <= 1000:
        raise typer.BadParameter("give a number above 0, up to 1000", param_hint="--scale")
    from bamf.level import load_level

    with _reporting():
        loaded = load_level(level)
        _check_output(output, level)
        import numpy as np
        from PIL import Image

        from bamf.render.still import render_level, usual_scale

        with _busy("Rendering"):
            picture = render_level(loaded, layer, scale or usual_scale(loaded), backend, reveal)
        with replacing(output) as file:
            if output.suffix.lower() == ".npy":
                np.save(file, picture)
            else:
                Image.fromarray(np.rint(picture * 255).astype(np.uint8)).save(file, "PNG")


@app.command()
def replay(
    level: LevelName,
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A replay file.")],
    trace: Annotated[bool, typer.Option("--trace", help="Print the state after each tick as a line of JSON.")] = False,
    no_guards: Annotated[bool, typer.Option("--no-guards", help="Take out the guards and the cameras.")] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Show it in a window.")] = False,
    backend: BackendOption = Backend.AUTO,
) -> None:
    """Run a replay, and say how it ends."""
    from bamf.level import load_level
    from bamf.sim.replay import parse_replay

    with _reporting():
        loaded, recorded = load_level(level), parse_replay(read_text(file), str(file))
        from bamf.sim import playback
        from bamf.sim.stage import Stage

        def warn(*messages: str) -> None:
            for message in messages:
                typer.echo(f"{file}: warning: {message}", err=True)

        warn(*playback.mismatches(recorded, playback.setting_digests(loaded)))
        if no_guards:
            loaded = replace(loaded, posts=(), watchers=())
        if watch:
            from bamf.app.launch import launch

            launch(loaded, backend, watch=recorded)
        # A recording's missed clicks are part of the run. In a hand-written replay they are mistakes.
        stage, quiet = Stage(loaded), trace or bool(recorded.digests)
        for state in playback.play_back(stage, recorded, lambda message: None if quiet else warn(message)):
            if trace:
                print(json.dumps(playback.trace_line(state)))
        if not no_guards:
            warn(*playback.mismatches(recorded, playback.outcome_digest(state)))
        if not trace:
            print(playback.summary(stage, state))


@app.command()
def check(levels: Annotated[list[str], typer.Argument(metavar="LEVEL...", help="Files, or shipped levels.")]) -> None:
    """List every error and warning in some levels."""
    from bamf.level import check_level, load_level

    failed = False
    for name in levels:
        try:
            problems = check_level(load_level(name))
        except BadFileError as error:
            problems = error.problems
        for problem in problems:
            typer.echo(problem.describe(name), err=True)
        if any(problem.severity == "error" for problem in problems):
            failed = True
        else:
            typer.echo(f"{name}: ok")
    raise typer.Exit(int(failed))


@app.command()
def bench(
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")] = False,
    backend: Annotated[Backend, typer.Option(help="Which to time: auto is every one that works here.")] = Backend.AUTO,
    seconds: Annotated[float, typer.Option(min=0, max=600, help="About how long to time each row.")] = 1.0,
) -> None:
    """Time the lighting and whole frames with no window, and measure the lighting's error."""
    from bamf.bench.report import run_and_report

    with _reporting():
        run_and_report(backend, seconds, as_json)


@contextmanager
def _reporting() -> Iterator[None]:
    """Turn the errors that are the user's to mend into a message and exit status 1."""
    from bamf.lighting import BackendError, SceneError

    try:
        yield
    except BadFileError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from error
    except BrokenPipeError:
        raise  # Typer leaves quietly, as `| head` expects.
    except (BackendError, SceneError, OSError) as error:
        typer.echo(f"bamf: error: {error}", err=True)
        raise typer.Exit(1) from error


@contextmanager
def _busy(doing: str) -> Iterator[None]:
    from rich.console import Console

    with Console(stderr=True, quiet=not sys.stderr.isatty()).status(
        f"{doing} (the first run also compiles the lighting)"
    ):
        yield


def _check_output(path: Path, level: str) -> None:
    """Refuse before any work is done, and before anything could be lost."""
    if path.suffix.lower() == ".bamf" or (path.exists() and Path(level).exists() and path.samefile(level)):
        raise OSError(f"{path} is a level's name; write to another file")
    if path.is_dir() or not os.access(path if path.exists() else path.resolve().parent, os.W_OK):
        raise OSError(f"cannot write {path}; name a file in a folder that exists and is writable")
