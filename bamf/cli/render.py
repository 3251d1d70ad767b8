"""`bamf render` draws a whole level to a file."""

from enum import StrEnum, auto
from pathlib import Path
from typing import Annotated

import typer

from bamf.cli.options import BackendChoice, BackendOption, LevelName
from bamf.cli.output_files import check_output
from bamf.cli.reporting import report_errors, spinner
from bamf.textfile import atomic_write


class LayerChoice(StrEnum):
    """These are the values of `--layer`."""

    FRAME = auto()
    LIGHT = auto()
    SIGHT = auto()


class OverlayChoice(StrEnum):
    """These are the values of `--overlay`."""

    BANDS = auto()
    CONES = auto()
    REACH = auto()
    LINKS = auto()


def render(
    level: LevelName,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="A .png or .npy file to write.")],
    layer: Annotated[LayerChoice, typer.Option(help="The finished frame, or one of its layers.")] = LayerChoice.FRAME,
    scale: Annotated[float | None, typer.Option(metavar="PIXELS_PER_TILE", help="20, or less for a huge map.")] = None,
    reveal: Annotated[bool, typer.Option("--reveal", help="Do not cover what the thief cannot see.")] = False,
    overlay: Annotated[
        list[OverlayChoice] | None, typer.Option(help="Draw this over a revealed frame; may be repeated.")
    ] = None,
    backend: BackendOption = BackendChoice.AUTO,
) -> None:
    """Draw a whole level as it is at the start, with no window."""
    if output.suffix.lower() not in (".png", ".npy"):
        raise typer.BadParameter("the file's name must end in .png or .npy", param_hint="-o")
    if scale is not None and not 0 < scale <= 1000:
        raise typer.BadParameter("give a number above 0, up to 1000", param_hint="--scale")
    if overlay and layer != LayerChoice.FRAME:
        raise typer.BadParameter("overlays go on the frame; leave out --layer", param_hint="--overlay")
    from bamf.level import find_level, load_level

    with report_errors():
        loaded = load_level(level)
        check_output(output, find_level(level), loaded)
        import numpy as np
        from PIL import Image

        from bamf.render.screenshot import default_scale, render_level

        with spinner("Rendering"):
            picture = render_level(
                loaded, layer, scale or default_scale(loaded), backend, reveal or bool(overlay), overlay or ()
            )
        with atomic_write(output) as file:
            if output.suffix.lower() == ".npy":
                np.save(file, picture)
            else:
                Image.fromarray(np.rint(picture * 255).astype(np.uint8)).save(file, "PNG")
