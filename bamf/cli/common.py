"""What the commands share: their usual arguments, and how they report."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from enum import StrEnum, auto
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bamf.textfile import BadFileError

if TYPE_CHECKING:
    from bamf.level import Level


class Backend(StrEnum):
    AUTO = auto()
    GL = auto()
    CPU = auto()


LevelName = Annotated[str, typer.Argument(metavar="LEVEL", help="A level's file, or the name of a shipped or own one.")]
BackendOption = Annotated[Backend, typer.Option(help="Where to light: auto is a graphics card if there is one.")]
WindowBackendOption = Annotated[
    Backend | None,
    typer.Option(help="Where to light: auto is a graphics card if there is one. [default: as in Settings]"),
]


@contextmanager
def reporting() -> Iterator[None]:
    """Turn the errors that are the user's to mend into a message and exit status 1."""
    from bamf.lighting import BackendError, SceneError
    from bamf.saves.crash import CrashError

    try:
        yield
    except BadFileError as error:
        typer.echo(error, err=True)
        raise typer.Exit(1) from error
    except BrokenPipeError:
        raise  # Typer leaves quietly, as `| head` expects.
    except (BackendError, SceneError, CrashError, OSError) as error:
        typer.echo(f"bamf: error: {error}", err=True)
        raise typer.Exit(1) from error


@contextmanager
def reporting_imports() -> Iterator[None]:
    """Turn a library that cannot be loaded into a message and exit status 1. It also decorates a command."""
    try:
        yield
    except ImportError as error:
        typer.echo(f"bamf: error: {' '.join(str(error).split())}", err=True)
        raise typer.Exit(1) from error


@contextmanager
def busy(doing: str) -> Iterator[Callable[[str], None]]:
    """Show a spinner on a terminal. The callable changes its words."""
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True, quiet=not sys.stderr.isatty()).status(
        Text(f"{doing} (a first run also compiles)")
    ) as status:
        yield lambda words: status.update(Text(words))


def check_output(path: Path, level_file: Path, level: "Level", *other_inputs: Path) -> None:
    """Raise OSError if `path` cannot be written, or if that would destroy or hide the level or any other input."""
    inputs = level_file, *filter(None, [level.background]), *other_inputs
    if path.suffix.lower() == ".bamf":
        raise OSError(f"{path} is a level's name; write to another file")
    if not path.exists() and Path(f"{path}.bamf").is_file():
        raise OSError(f"{path} is a level's name, and would hide {path}.bamf; write to another file")
    if path.exists() and any(map(path.samefile, inputs)):
        raise OSError(f"{path} is one of the files being read; write to another")
    if path.is_dir() or not os.access(path if path.exists() else path.resolve().parent, os.W_OK):
        raise OSError(f"cannot write {path}; name a file in a folder that exists and is writable")
