"""The command line. Commands import what they need when they run, so that `--help` and `check` are instant."""

import os

import typer

from bamf.cli import making, measuring, playing
from bamf.cli.common import reporting_imports

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # It would land in the middle of JSON.
os.environ.setdefault("EGL_LOG_LEVEL", "fatal")  # Bamf says in one line of its own when GL fails.

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(reporting_imports()(playing.title))
for command in (
    playing.play,
    playing.replay,
    making.new,
    making.edit,
    making.check,
    making.solve,
    making.render,
    measuring.bench,
):
    app.command()(reporting_imports()(command))
