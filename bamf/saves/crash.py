"""A crash report holds a log and the files that reproduce the crash."""

import platform
import tempfile
import time
import traceback
from importlib.metadata import version
from pathlib import Path


class CrashError(Exception):
    """The game crashed. Creating this error writes a crash report, and its message says where the report is."""

    def __init__(self, folder: Path, cause: Exception, attachments: dict[str, str]) -> None:
        """Write `crash.log` and the `attachments`, which are texts by file name, to a new folder inside `folder`."""
        versions = ", ".join(f"{name} {version(name)}" for name in ("bamf", "pygame-ce", "numba", "moderngl"))
        trace = "".join(traceback.format_exception(cause))
        log = f"{versions}\nPython {platform.python_version()}, {platform.platform()}\n\n{trace}"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            report = Path(tempfile.mkdtemp(prefix=time.strftime("%Y-%m-%d-%H%M-"), dir=folder))
            for name, text in ({"crash.log": log} | attachments).items():
                (report / name).write_bytes(text.encode(errors="backslashreplace"))
            super().__init__(f"the game crashed ({cause!r}); the log, and the replay that led to it, are in {report}")
        except OSError as error:
            super().__init__(f"the game crashed, and no log could be written ({error}). It follows.\n{log}")
