"""An objective's look and name decide its picture and its prompts."""

import pygame
import pytest
from helpers.recording import Recording
from helpers.support import BRIGHT, DARK, replay_of, runtime_of

from bamf.app.session import Session
from bamf.art.vector import load_drawing
from bamf.editor.view.kind_icons import look_icon
from bamf.geometry import Cell
from bamf.level.entity_types import CHARACTER_LOOKS, HOLDOUT_LOOKS, LOOT_LOOKS, SAFE_LOOKS
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.draw_list import DrawList
from bamf.render.frame import RenderFrame
from bamf.render.overlay.aiming.prompts import draw_interaction, draw_tooltip
from bamf.render.overlay.hud import Hud
from bamf.render.screenshot import open_compositor
from bamf.render.view import View
from bamf.render.world.actors import thief_pose
from bamf.render.world.entities import EntityIndex
from bamf.replay.timeline import RetryMode, Run
from bamf.sim.step import first_state

WORKED_LOOKS = [*(("safe", look) for look in SAFE_LOOKS), *(("holdout", look) for look in HOLDOUT_LOOKS)]


def shown(entry, light, actions="1 end"):
    """Return the pixels around an objective after the actions, which must leave the thief away from it."""
    session = Session(
        Run(runtime_of("\n".join([*["." * 16] * 4, "..@x............", "#" * 16]), entry, light), RetryMode.CHECKPOINTS)
    )
    for command in replay_of(actions).commands():
        session.play(1 / 60 + 1e-9, lambda command=command: command)
    compositor = open_compositor("cpu", (320, 120))
    session.paint(compositor, View(0, 0, (320, 120), 20), session.frame(), lambda _: None)
    return pygame.surfarray.array3d(compositor.picture())[55:85, 65:100].astype(int)


def test_every_look_is_its_own_and_has_a_gold_line_in_the_dark():
    looks = [*(("loot", look) for look in LOOT_LOOKS), *WORKED_LOOKS]
    pictures = [shown(f"x = {kind} look={look}", DARK) for kind, look in looks]
    assert len({picture.tobytes() for picture in pictures}) == len(looks)
    assert all((picture[..., 0] - picture[..., 2] > 60).sum() > 25 for picture in pictures)


@pytest.mark.parametrize(("kind", "look"), WORKED_LOOKS)
def test_what_is_worked_at_stays_and_looks_done(kind, look):
    sprite = "holdout-bell" if look == "bell" else look
    assert load_drawing(f"sprites/{sprite}-done") != load_drawing(f"sprites/{sprite}")
    leave = "40 +right; 120 end"
    done = shown(f"x = {kind} look={look} time=0.1", BRIGHT, f"5 +use; 30 -use; {leave}")
    assert (done != shown(f"x = {kind} look={look}", BRIGHT, leave)).any()
    assert (done != shown("x = air", BRIGHT, leave)).any()


def words_about(entry, monkeypatch):
    """Return the prompt beside an objective, and its tooltip."""
    runtime, said = runtime_of("....\n....\n.@x.\n####", entry), []
    monkeypatch.setattr(UiCanvas, "label", lambda _, words, *__, **___: said.append(words))
    scene = UiCanvas(DrawList((80, 80))), View(0, 0, (80, 80), 20), RenderFrame(runtime, first_state(runtime))
    draw_interaction(*scene, EntityIndex(runtime.level), "E")
    draw_tooltip(*scene, EntityIndex(runtime.level), Cell(2, 2).centre)
    return said


def test_prompts_follow_an_objectives_look_and_name(monkeypatch):
    prompt, explanation = words_about('x = safe look=desk name="The receipts"', monkeypatch)
    assert (prompt, explanation.split(".")[0]) == ("Hold E: search the desk", "The receipts")
    assert words_about("x = loot look=papers", monkeypatch) == ["Papers. You came for this. Touch it to take it."]
    prompts = {words_about(f"x = {kind} look={look}", monkeypatch)[0] for kind, look in WORKED_LOOKS}
    assert len(prompts) == len(WORKED_LOOKS)


def test_a_captive_can_look_like_a_character_on_the_chair_and_on_the_shoulder():
    looks = "captive", *CHARACTER_LOOKS
    assert len({shown(f"x = captive look={look}", BRIGHT).tobytes() for look in looks}) == len(looks)
    game = Recording("....\n....\n.@x.\n####", "x = captive look=artisan time=0.1").after("5 +use; 30 end")
    assert thief_pose(game.session.frame()).load == "artisan"


def test_a_canvas_shutter_looks_unlike_a_steel_one_and_plays_the_same():
    steel, canvas = "x = shutter", "x = shutter look=canvas"
    assert (shown(steel, BRIGHT) != shown(canvas, BRIGHT)).any()
    assert len({runtime_of("....\n.@x.\n####", entry).level.fingerprint for entry in (steel, canvas)}) == 1


def test_the_editor_has_a_picture_for_each_look_of_a_shutter():
    assert len({pygame.image.tobytes(look_icon("shutter", look, 24), "RGBA") for look in ("steel", "canvas")}) == 2


def test_the_list_of_objectives_follows_the_legend_and_not_the_map(monkeypatch):
    said = []
    monkeypatch.setattr(UiCanvas, "text", lambda _, words, *__, **___: said.append(words))
    run = Recording("....\n....\n@a$b\n####", 'b = safe name="First"; a = loot name="Second"').session.run
    Hud(run.runtime).draw(UiCanvas(DrawList((640, 360))), run.state, is_looking=False)
    assert [words for words in said if words in ("First", "Second", "Loot")] == ["First", "Second", "Loot"]
