"""All that the editor works out from one version of a level's text. Each part is worked out when it is first wanted."""

import re
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from bamf.analysis.checks import check_level, message_in_cells
from bamf.art.vector import Rgb
from bamf.editor.editing.document import Document
from bamf.editor.view.wording import in_editor_terms
from bamf.geometry import Cell
from bamf.render.draw import colors
from bamf.sim.runtime import LevelRuntime
from bamf.textfile import Problem


class Finding(NamedTuple):
    """An error or a warning, worded for someone who sees the map and not the file."""

    place: str
    message: str
    is_error: bool
    cell: Cell | None = None
    subject: str | None = None  # the glyph or the setting whose line is at fault

    @property
    def color(self) -> Rgb:
        return colors.DANGER if self.is_error else colors.AMBER


class ParsedLevel:
    """A document's level, however faulty. Making one raises `BadFileError` only if the text passes a limit."""

    def __init__(self, document: Document, folder: Path) -> None:
        self.document = document
        self.level, self._errors = document.draft_level(folder)

    @property
    def has_errors(self) -> bool:
        """Return whether the game would refuse the level."""
        return bool(self._errors)

    @cached_property
    def runtime(self) -> LevelRuntime:
        return LevelRuntime(self.level)

    @cached_property
    def findings(self) -> list[Finding]:
        """Return the errors, and then the warnings. The checks run only on a level that parses."""
        problems = self._errors or check_level(self.runtime)
        return sorted(map(self.locate, problems), key=lambda each: not each.is_error)

    def locate(self, problem: Problem) -> Finding:
        """Turn a problem's line of the file into a cell, a thing or a setting."""
        document, level = self.document, self.level
        message = re.sub(r"\bon line (\d+)\b", self._as_row, in_editor_terms(message_in_cells(level, problem)))
        is_error = problem.severity == "error"
        if 0 <= problem.line - level.map_line < level.height:
            cell = Cell(problem.column - 1, problem.line - level.map_line)
            return Finding(f"{cell.column}, {cell.row}", message, is_error, cell)
        lines = {each.line: name for name, each in (document.entries() | document.sections.plain).items()}
        if not (subject := lines.get(problem.line)):
            return Finding(f"file, line {problem.line}", message, is_error)
        if subject in level.unused:
            message = f"this {document.kind_of(subject)} is nowhere on the map; paint it, or remove it"
        if subject in document.sections.legend and (cells := document.cells_of(subject)):
            return Finding("{}, {}".format(*cells[0]), message, is_error, cells[0], subject)
        return Finding(subject, message, is_error, None, subject)

    def _as_row(self, words: re.Match[str]) -> str:
        row = int(words[1]) - self.level.map_line
        return f"in row {row}" if 0 <= row < self.level.height else words[0]
