"""The workspace is all of the editor's state that the panels show and the commands change."""

from functools import lru_cache, partial
from pathlib import Path

import pygame

from bamf.editor.editing.areas import Clipboard, cells_in, chief_thing
from bamf.editor.editing.edit_session import EditSession
from bamf.editor.editing.entity_traits import PICTURE, PICTURE_FIELD, is_built_from_cells
from bamf.editor.files.clipboard_file import Copied, read_clipboard, write_clipboard
from bamf.editor.files.file_controller import FileController
from bamf.editor.files.level_file import LevelFile
from bamf.editor.files.pictures import import_picture, picture_stamps, with_pictures_imported
from bamf.editor.forms import BRUSH_TAB, tab_of
from bamf.editor.proving import Prover
from bamf.editor.solving import Route
from bamf.editor.tools import PAINTING_TOOLS, Tool, Tools
from bamf.editor.view.parsed_level import Finding, ParsedLevel
from bamf.editor.view.timeline import Timeline
from bamf.editor.view.viewport import Viewport
from bamf.geometry import Cell, Rect

_LOOK_EVERY = 0.5  # seconds between looks at the pictures' files
LINKS = "links"
WORK_LIGHT = "work light"
OVERLAYS = {
    "bands": "Where it is bright, dim and dark",
    "cones": "All that guards see on their rounds",
    "reach": "Where one teleport goes from the cursor",
    LINKS: "Glyphs, invisible marks, patrols, wires, zones, keys and lifts' tracks",
    WORK_LIGHT: "Extra light to edit by, which is not in the level",
}


class Workspace:
    """One level that is open for editing."""

    def __init__(self, level_file: LevelFile, map_area: pygame.Rect) -> None:
        self._path = level_file.path.resolve()
        self.folder = level_file.path.parent
        # The session parses each edit to see that it is allowed, and the picture is drawn from that same result.
        self._parse = lru_cache(maxsize=2)(partial(ParsedLevel, folder=self.folder))
        self.session = EditSession(level_file.initial_document, self._parse, self.folder)
        self.files = FileController(level_file, self.session, self._save_proof)
        self.viewport = Viewport(map_area, self.session.document.size)
        self.tools = Tools(self.session, self.viewport, lambda: self.parsed.level)
        self.prover = Prover(level_file.path, lambda: self.files.is_saved)
        self.timeline = Timeline(self.parsed.runtime)
        self.overlays = {LINKS, WORK_LIGHT}
        self.tab = BRUSH_TAB
        self.stage = 0  # the stage of the lockdown that the timeline begins at
        self.shows_route = False
        self.findings: list[Finding] = []  # These are brought up to date just after an edit has been shown.
        self.current_finding: Finding | None = None
        self.error = ""  # why the last edit or command was refused
        self.news = ""
        self._picture_stamps = picture_stamps(self.session.document, self.folder)
        self._next_look = _LOOK_EVERY

    @property
    def parsed(self) -> ParsedLevel:
        return self._parse(self.session.document)

    @property
    def route(self) -> Route | None:
        """Return the winning route that is on show."""
        return self.prover.route_for(self.parsed) if self.shows_route else None

    def update_timeline(self, seconds: float) -> None:
        """Let time pass. After an edit, it begins again."""
        runtime, replay, timeline = self.parsed.runtime, self.route and self.route.replay, self.timeline
        stage = 0 if replay else min(self.stage, len(runtime.level.lockdown))
        if timeline.runtime is not runtime or timeline.replay is not replay or timeline.stage != stage:
            self.timeline = Timeline(runtime, replay, stage)
        self.timeline.update(seconds)

    def update_findings(self) -> None:
        self.findings = self.parsed.findings + self.prover.failures_for(self.parsed)

    def follow_disk(self, seconds: float) -> None:
        """Carry on checking the proof, and parse the level again if a picture has come, gone or changed."""
        self.prover.check_proof(self.parsed, seconds)
        self._next_look -= seconds
        if self._next_look <= 0:
            before, self._picture_stamps = self._picture_stamps, picture_stamps(self.session.document, self.folder)
            self._next_look = _LOOK_EVERY
            if not self._picture_stamps.items() <= before.items():
                self._parse.cache_clear()

    def copy(self, area: Rect) -> None:
        """Copy an area, for this level or for any other."""
        self.session.copy(area)
        self._share_clipboard()

    def cut(self, area: Rect) -> None:
        self.session.cut(area)
        self._share_clipboard()

    def paste(self, corner: Cell) -> None:
        """Paste what was last copied in any editor. Select it, and show the fields of its chief thing."""
        session = self.session
        if copied := read_clipboard():
            source, area, _ = copied.clipboard
            glyphs = {glyph for _, glyph in source.things_in(cells_in(area))}
            source = with_pictures_imported(source, glyphs, copied.level.parent, self.folder)
            session.clipboard = Clipboard(source, area, is_foreign=copied.level != self._path)
        area = session.paste(corner)
        self.tools.use(Tool.SELECT)
        self.tools.selection = area
        if thing := chief_thing(session.document, area):
            self.tab, self.tools.focus = BRUSH_TAB, thing.cell
            session.pick_glyph(thing.glyph)

    def choose_brush(self, kind: str) -> None:
        """Set the brush from the palette. Line, Rectangle and Fill stay in use for what is built from many cells."""
        self.session.choose(kind)
        self.tab = BRUSH_TAB
        if self.tools.tool not in PAINTING_TOOLS or not is_built_from_cells(kind):
            self.tools.use(Tool.PAINT)

    def open_tab(self, tab: str) -> None:
        self.tab, self.tools.setting_link = tab, None

    def jump_to(self, finding: Finding) -> None:
        """Show the place of a problem, and the form that may mend it."""
        document = self.session.document
        self.current_finding = finding
        if finding.cell or finding.subject in document.sections.legend:
            self.open_tab(BRUSH_TAB)
            self.tools.use(Tool.PICK if finding.cell else Tool.PAINT)
            self.tools.focus = finding.cell
        elif finding.subject:
            self.open_tab(tab_of(finding.subject))
        if finding.cell:
            self.viewport.jump_to(finding.cell)
            self.session.pick(finding.cell)
        if finding.subject and finding.subject in document.sections.legend:
            self.session.pick_glyph(finding.subject)

    def take_picture(self, path: Path) -> None:
        """Copy a picture into the level's folder, and make it the brush."""
        name = import_picture(path, self.folder)
        self.choose_brush(PICTURE)
        self.session.set_field(PICTURE_FIELD, name)
        self.news = f"Click where the top left corner of {name} is to go"

    def _share_clipboard(self) -> None:
        if self.session.clipboard:
            write_clipboard(Copied(self.session.clipboard, self._path))

    def _save_proof(self) -> None:
        self.news = self.prover.save_proof(self.parsed) or self.news
