"""A still of a replay is the picture that a player would have had."""

import numpy as np
import pygame
from helpers.player import LEGIBLE, launched
from helpers.support import BRIGHT, level_text, replay_of, shaft

from bamf.app.export.stills import stills
from bamf.level import parse_level
from bamf.render.draw.canvas import UiCanvas
from bamf.sim.runtime import LevelRuntime

HINT = 'h = hint radius=4 text="{jump} {sneak} {map} {up} {look}"'
LEVEL = level_text(shaft(20, ".@h" + "." * 45 + "\n" + "#" * 48), HINT, BRIGHT)


def test_a_still_matches_the_game_even_to_the_names_of_the_keys(no_display, tmp_path):
    earlier, still = stills(LevelRuntime(parse_level(LEVEL)), replay_of("200 end"), [63, 1], size=LEGIBLE)
    (tmp_path / "a.bamf").write_text(LEVEL)
    with launched(LEGIBLE) as player:
        player.drop(tmp_path / "a.bamf")
        player.keys("LSHIFT")
        player.wait(1)
        player.app.frame(0.05 + 1e-9, [])
        played = player.picture().swapaxes(0, 1)
    errors = [(np.abs(np.asarray(each) - played).max(axis=2) > 24).sum() for each in (still, earlier)]
    assert errors[0] < 50 and errors[1] > 1000


def test_a_still_has_the_notices_that_a_player_gets(monkeypatch):
    said = []
    monkeypatch.setattr(UiCanvas, "label", lambda _, words, *__, **___: said.append(words) or pygame.Rect())
    level = parse_level(level_text(shaft(20, ".@.......!..\n" + "#" * 12)))
    replay = replay_of("0 teleport 9.5 20.1; 40 teleport 3 1; 200 end")
    list(stills(LevelRuntime(level), replay, [30, 150], size=(64, 36)))
    assert {"Checkpoint", "R: retry"} <= set(said)
