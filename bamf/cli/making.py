"""The commands for people who build levels."""

from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bamf.cli.common import Backend, BackendOption, LevelName, WindowBackendOption, busy, check_output, reporting
from bamf.textfile import BadFileError, Problem, atomic_write

if TYPE_CHECKING:
    from bamf.analysis.solver.search import SolveResult
    from bamf.level import Level


class Layer(StrEnum):
    FRAME = auto()
    LIGHT = auto()
    SIGHT = auto()


class Overlay(StrEnum):
    BANDS = auto()
    CONES = auto()
    REACH = auto()
    LINKS = auto()


NewLevel = Annotated[str, typer.Argument(metavar="LEVEL", help="A file; a new one always ends in .bamf.")]
Seconds = Annotated[float, typer.Option(min=0, max=86_400, help="How long to search before giving up.")]


def new(level: NewLevel) -> None:
    """Write a small level to start from."""
    from bamf.data import STARTER
    from bamf.level.files import existing_level, new_level_path

    # Opening a level that has this name already then fails, where a second file would hide it or be hidden.
    path = existing_level(level) or new_level_path(level)
    with reporting():
        try:
            with path.open("xb") as file:
                file.write(STARTER.read_bytes())
        except FileExistsError:
            raise OSError(f"{path} already exists; choose another name") from None
    typer.echo(f"Wrote {path}. Try: bamf play {path}, or: bamf edit {path}")


def edit(level: NewLevel, backend: WindowBackendOption = None) -> None:
    """Edit a level in a window. A file that does not exist yet begins as the starter."""
    from bamf.editor.level_file import LevelFile

    with reporting():
        level_file = LevelFile.for_name(level)
        from bamf.editor.editor import launch_editor

        launch_editor(level_file, backend)


def check(
    levels: Annotated[list[str], typer.Argument(metavar="LEVEL...", help="Files, or names of levels.")],
    deep: Annotated[bool, typer.Option("--deep", help="Also search for a winning route.")] = False,
    seconds: Seconds = 30,
) -> None:
    """List every error and warning in some levels."""
    from bamf.analysis.checks import check_level
    from bamf.level import load_level
    from bamf.sim.runtime import LevelRuntime

    failed = False
    for name in levels:
        try:
            level = load_level(name)
            problems = check_level(LevelRuntime(level))
            if deep and level.exits:
                from bamf.analysis.solver.problems import solver_problems

                problems += solver_problems(level, _search(level, seconds))
        except BadFileError as error:
            problems = error.problems
        if _report(name, problems):
            failed = True
        else:
            typer.echo(f"{name}: ok")
    raise typer.Exit(int(failed))


def solve(
    level: LevelName,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The replay to write.")],
    seconds: Seconds = 30,
) -> None:
    """Prove that a level can be won, guards aside, by finding a replay that wins it."""
    from bamf.level import find_level, load_level
    from bamf.replay.format import format_replay

    with reporting():
        loaded = load_level(level)
        check_output(output, find_level(level), loaded)
        from bamf.analysis.solver.problems import failure_problems

        outcome = _search(loaded, seconds)
        if not outcome.replay:
            _report(level, failure_problems(loaded, outcome))
            raise typer.Exit(1)
        with atomic_write(output) as file:
            file.write(format_replay(outcome.replay).encode())
    typer.echo(
        f"Won in {outcome.replay.length / 60:.1f} s of play. See it: bamf replay {level} {output} --no-guards --watch"
    )


def render(
    level: LevelName,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="A .png or .npy file to write.")],
    layer: Annotated[Layer, typer.Option(help="The finished frame, or one of its layers.")] = Layer.FRAME,
    scale: Annotated[float | None, typer.Option(metavar="PIXELS_PER_TILE", help="20, or less for a huge map.")] = None,
    reveal: Annotated[bool, typer.Option("--reveal", help="Do not cover what the thief cannot see.")] = False,
    overlay: Annotated[
        list[Overlay] | None, typer.Option(help="Draw this over a revealed frame; may be repeated.")
    ] = None,
    backend: BackendOption = Backend.AUTO,
) -> None:
    """Draw a whole level as it is at the start, with no window."""
    if output.suffix.lower() not in (".png", ".npy"):
        raise typer.BadParameter("the file's name must end in .png or .npy", param_hint="-o")
    if scale is not None and not 0 < scale <= 1000:
        raise typer.BadParameter("give a number above 0, up to 1000", param_hint="--scale")
    if overlay and layer != Layer.FRAME:
        raise typer.BadParameter("overlays go on the frame; leave out --layer", param_hint="--overlay")
    from bamf.level import find_level, load_level

    with reporting():
        loaded = load_level(level)
        check_output(output, find_level(level), loaded)
        import numpy as np
        from PIL import Image

        from bamf.render.screenshot import default_scale, render_level

        with busy("Rendering"):
            picture = render_level(
                loaded, layer, scale or default_scale(loaded), backend, reveal or bool(overlay), overlay or ()
            )
        with atomic_write(output) as file:
            if output.suffix.lower() == ".npy":
                np.save(file, picture)
            else:
                Image.fromarray(np.rint(picture * 255).astype(np.uint8)).save(file, "PNG")


def _search(level: "Level", seconds: float) -> "SolveResult":
    from bamf.analysis.solver import search

    words = "Searching: {objectives_reached} of {objectives} objectives reached, {moves_tried:,} moves tried"
    with busy("Searching") as say:
        return search.solve(level, seconds, lambda progress: say(words.format(**progress._asdict())))


def _report(name: str, problems: list[Problem]) -> bool:
    """Print the problems, and say whether any is an error."""
    for problem in problems:
        typer.echo(problem.describe(name), err=True)
    return any(problem.severity == "error" for problem in problems)
