"""These tests work the menus and the display settings as a player does."""

import pygame
import pytest
from helpers.hint_yard import ROWS, win_the_yard
from helpers.player import LEGIBLE, launched
from helpers.support import level_text

from bamf.ui.page import Page

pytestmark = pytest.mark.usefixtures("no_display")


def visit_every_menu(player, hint_yard):
    """Go to each menu in turn, and yield while it is open."""
    for labels in ([], ["Levels"], [-14], ["Back", "Your own levels"], ["Back", "Back", "Settings"]):
        for label in labels:
            player.choose(player.labels[label] if isinstance(label, int) else label)
        yield
    for tab in ("Picture", "Sound", "Keys"):
        player.choose(tab)
        yield
    player.drop(hint_yard)
    player.keys("ESCAPE")
    yield
    player.keys("ESCAPE")
    player.click_tile(9.5, 28)
    player.wait(0.2)
    player.keys("BACKSPACE SPACE")
    player.wait(0.2)
    player.keys("ESCAPE")
    player.choose("Earlier runs")
    yield
    player.keys("ESCAPE ESCAPE")
    win_the_yard(player)
    yield
    player.choose("Watch")
    yield


def test_the_arrow_keys_reach_everything_on_every_menu(hint_yard):
    with launched() as player:
        for _ in visit_every_menu(player, hint_yard):
            page, labels = player.app.pages[-1], player.labels
            start = page._focus
            reached, waiting = {start}, [start]
            while waiting:
                origin = waiting.pop()
                for key in ("UP", "DOWN", "LEFT", "RIGHT")[: 2 if hasattr(page.widgets()[origin], "value") else 4]:
                    page._focus = origin
                    Page.handle(page, pygame.Event(pygame.KEYDOWN, scancode=getattr(pygame, f"KSCAN_{key}")))
                    if page._focus not in reached:
                        reached.add(page._focus)
                        waiting.append(page._focus)
            page._focus = start
            assert [label for index, label in enumerate(labels) if index not in reached] == []


def test_both_back_ends_show_the_same_menus(gl, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "offscreen")
    pictures = {}
    for backend in ("cpu", gl):
        with launched(LEGIBLE, backend) as player:
            player.choose("Settings", "Picture")
            pictures[backend] = player.picture()
    assert (abs(pictures["cpu"] - pictures[gl]).max(axis=2) > 6).mean() < 0.004


def test_text_size_enlarges_the_words_and_brightness_lifts_the_dark(tmp_path):
    (tmp_path / "dark.bamf").write_text(level_text(ROWS.replace("h", "."), light="ambient: intensity=0.15"))
    pictures = []
    for keys in ("", "RIGHT DOWN RIGHT RIGHT RIGHT RIGHT RIGHT DOWN LEFT"):
        with launched(LEGIBLE) as player:
            player.choose("Settings")
            player.keys(keys)
            player.drop(tmp_path / "dark.bamf")
            pictures.append(player.picture())
    text_pixels = [(picture[540:, :40].min(axis=2) > 120).sum() for picture in pictures]
    assert text_pixels[1] > 1.5 * text_pixels[0]
    assert pictures[1][200:500, 100:200].mean() > 1.25 * pictures[0][200:500, 100:200].mean()
