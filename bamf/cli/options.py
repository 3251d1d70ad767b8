"""These are the arguments and options that several commands share."""

from enum import StrEnum, auto
from typing import Annotated

import typer


class BackendChoice(StrEnum):
    """These are the values of `--backend`."""

    AUTO = auto()
    GL = auto()
    CPU = auto()


LevelName = Annotated[str, typer.Argument(metavar="LEVEL", help="A level's file, or the name of a shipped or own one.")]
BackendOption = Annotated[BackendChoice, typer.Option(help="Where to light: auto is a graphics card if there is one.")]
WindowBackendOption = Annotated[
    BackendChoice | None,
    typer.Option(help="Where to light: auto is a graphics card if there is one. [default: as in Settings]"),
]
NewLevel = Annotated[str, typer.Argument(metavar="LEVEL", help="A file or a name; a new file ends in .bamf.")]
Seconds = Annotated[float, typer.Option(min=0, max=86_400, help="How long to search before giving up.")]
