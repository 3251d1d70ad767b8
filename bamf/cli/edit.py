"""`bamf edit` opens the level editor."""

from pathlib import Path

from bamf.archive import is_zip, zip_holding
from bamf.cli.options import NewLevel, WindowBackendOption
from bamf.cli.reporting import report_errors


def edit(level: NewLevel, backend: WindowBackendOption = None) -> None:
    """Edit a level in a window. A file that does not exist yet begins as the starter."""
    from bamf.editor.level_file import LevelFile

    with report_errors():
        if archive := Path(level) if is_zip(Path(level)) else zip_holding(Path(level)):
            raise OSError(f"{archive} is a zip, which is never changed; unzip it, edit a level, and run bamf pack")
        level_file = LevelFile.for_name(level)
        from bamf.editor.editor import launch_editor

        launch_editor(level_file, backend)
