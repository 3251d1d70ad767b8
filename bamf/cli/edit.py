"""`bamf edit` opens the level editor."""

from pathlib import Path
from typing import TYPE_CHECKING

from bamf.archive import is_zip, zip_holding
from bamf.cli.options import NewLevel, WindowBackendOption
from bamf.cli.reporting import report_errors

if TYPE_CHECKING:
    from bamf.app.app import App


def edit(level: NewLevel, backend: WindowBackendOption = None) -> None:
    """Edit a level in a window. A file that does not exist yet begins as the starter."""
    from bamf.editor.files.level_file import LevelFile
    from bamf.level.files import existing_level

    with report_errors():
        path = existing_level(level) or Path(level)
        if archive := path if is_zip(path) else zip_holding(path):
            raise OSError(f"{archive} is a zip, which is never changed; unzip it, edit a level, and run bamf pack")
        level_file = LevelFile.for_name(level)
        from bamf.editor.launch import launch_editor

        launch_editor(level_file, backend)


def edit_from_title(app: "App") -> None:
    """Open the editor in the game's window. It is loaded only now, so that it does not slow the game's launch."""
    from bamf.editor import launch

    launch.edit_from_title(app)
