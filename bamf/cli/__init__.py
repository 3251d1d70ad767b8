"""This package is the command line, with one module for each command.

Commands import what they need when they run, so that `--help` and `check` are instant. A command's docstring is its
help text.
"""

import os

import typer

from bamf.cli import bench, check, edit, new, pack, play, render, replay, solve, title
from bamf.cli.reporting import report_import_errors

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")  # pygame's greeting would land in the middle of JSON.
os.environ.setdefault("EGL_LOG_LEVEL", "fatal")  # Bamf says in one line of its own when GL fails.

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
app.callback(invoke_without_command=True)(report_import_errors()(title.title))
for command in (
    play.play,
    replay.replay,
    new.new,
    edit.edit,
    check.check,
    solve.solve,
    pack.pack,
    render.render,
    bench.bench,
):
    app.command()(report_import_errors()(command))
