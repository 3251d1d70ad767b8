"""`bamf` with no command opens the game at its title screen."""

import typer

from bamf.cli.edit import edit_from_title
from bamf.cli.options import WindowBackendOption
from bamf.cli.reporting import report_errors


def title(context: typer.Context, backend: WindowBackendOption = None) -> None:
    """Bamf, a stealth platformer with an unlimited teleport. With no command, play from the title screen."""
    if context.invoked_subcommand:
        # A --backend that comes before the command becomes that command's default.
        context.default_map = {context.invoked_subcommand: {"backend": backend.value}} if backend else None
        return
    from bamf.app import launch

    with report_errors():
        launch.play_from_title(backend, editor=edit_from_title)
