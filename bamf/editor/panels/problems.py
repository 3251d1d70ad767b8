"""The list of problems is under the inspector. Clicking one goes to its place."""

from functools import partial

import pygame

from bamf.editor.gui import theme
from bamf.editor.gui.gui import Control, Gui
from bamf.editor.gui.ink import paragraph_picture
from bamf.editor.proving import ProofState
from bamf.editor.view.parsed_level import Finding
from bamf.editor.workspace import Workspace
from bamf.render.draw import colors

_HEADER_HEIGHT, _INDENT, _FONT_SIZE = 30, 24, 12
_LARGEST_SHARE = 0.38  # of the side's height
_HINT_WIDTH = 60
_PROOF_COLORS = {ProofState.PROVEN: colors.SAFE, ProofState.FAILING: colors.AMBER}
_PROOF_HELP = "A proof is a replay beside the level that wins it. Solve makes one, and so does a win from the start"


def problems_box(side: pygame.Rect, findings: list[Finding]) -> pygame.Rect:
    """Return the bottom of the side, as much as the list needs and may have."""
    height = min(_HEADER_HEIGHT + sum(_height_of(each, side.w) for each in findings), int(side.h * _LARGEST_SHARE))
    return pygame.Rect(side.left, side.bottom - height, side.w, height)


def draw_problems(gui: Gui, box: pygame.Rect, space: Workspace) -> None:
    findings, ink = space.findings, gui.ink
    gui.panel("problems panel", box)
    ink.fill(pygame.Rect(box.topleft, (box.w, 1)), theme.RULE)
    middle = box.top + _HEADER_HEIGHT // 2
    summary = ink.text(
        _summary(findings),
        (box.left + theme.MARGIN, middle),
        findings[0].color if findings else colors.SAFE,
        is_bold=True,
    )
    state = space.prover.state_of(space.parsed)
    color = _PROOF_COLORS.get(state, theme.QUIET)
    proof = ink.text(state, (box.right - theme.MARGIN, middle), color, "midright", _FONT_SIZE)
    gui.add(Control("proof", proof, _PROOF_HELP))
    if findings and summary.right + _HINT_WIDTH < proof.left:
        ink.text("E: next", (summary.right + theme.MARGIN, middle), theme.DISABLED, size=theme.SMALL_FONT_SIZE)
    body = pygame.Rect(box.left, box.top + _HEADER_HEIGHT, box.w, box.h - _HEADER_HEIGHT)
    with gui.scrolling("problems", body) as scroll:
        for number, each in enumerate(findings, 1):
            row = pygame.Rect(box.left, scroll.y, box.w, _height_of(each, box.w))
            scroll.y = row.bottom
            if not row.colliderect(body):
                continue
            is_hovered = gui.add(Control(f"problem {number}", row, on_click=partial(space.jump_to, each)))
            if is_hovered or each == space.current_finding:
                ink.fill(row, theme.RAISED)
            ink.dot((row.left + 14, row.top + 12), 4, each.color)
            ink.picture(
                picture := _picture_of(each, box.w), picture.get_rect(topleft=(row.left + _INDENT, row.top + 3))
            )


def _summary(findings: list[Finding]) -> str:
    errors = sum(each.is_error for each in findings)
    counts = {"error": errors, "warning": len(findings) - errors}
    return ", ".join(f"{count} {name}{'s' * (count > 1)}" for name, count in counts.items() if count) or "No problems"


def _picture_of(finding: Finding, width: int) -> pygame.Surface:
    words = f"{finding.place}: {finding.message}"
    return paragraph_picture(words, width - _INDENT - theme.MARGIN, theme.TEXT, _FONT_SIZE)


def _height_of(finding: Finding, width: int) -> int:
    return _picture_of(finding, width).get_height() + 8
