"""These functions report errors, a level's problems and progress on stderr."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import typer

from bamf.textfile import BadFileError, Problem


@contextmanager
def report_errors() -> Iterator[None]:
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
def report_import_errors() -> Iterator[None]:
    """Turn a library that cannot be loaded into a message and exit status 1. This also works as a decorator."""
    try:
        yield
    except ImportError as error:
        typer.echo(f"bamf: error: {' '.join(str(error).split())}", err=True)
        raise typer.Exit(1) from error


def print_problems(name: str, problems: list[Problem]) -> bool:
    """Print a level's problems, and return whether any is an error."""
    for problem in problems:
        typer.echo(problem.describe(name), err=True)
    return any(problem.severity == "error" for problem in problems)


@contextmanager
def spinner(activity: str) -> Iterator[Callable[[str], None]]:
    """Show a spinner if stderr is a terminal, and yield a function that changes its text."""
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True, quiet=not sys.stderr.isatty()).status(
        Text(f"{activity} (a first run also compiles)")
    ) as status:
        yield lambda words: status.update(Text(words))
