"""`bamf new` writes the starter level."""

import typer

from bamf.cli.options import NewLevel
from bamf.cli.reporting import report_errors


def new(level: NewLevel) -> None:
    """Write a small level to start from."""
    from bamf.data import STARTER
    from bamf.level.files import existing_level, new_level_path

    # If a level already has this name, use its path so that the write fails. A second file would hide it or be hidden.
    path = existing_level(level) or new_level_path(level)
    with report_errors():
        try:
            with path.open("xb") as file:
                file.write(STARTER.read_bytes())
        except FileExistsError:
            raise OSError(f"{path} already exists; choose another name") from None
    typer.echo(f"Wrote {path}. Try: bamf play {path}, or: bamf edit {path}")
