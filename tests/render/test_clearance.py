"""Text never hides the thief, the place that the cursor is on or a guard in sight."""

import random

import numpy as np
import pygame
import pytest
from helpers.campaign import shipped_runtime
from helpers.recording import Recording, hall
from helpers.support import DARK

from bamf.geometry import TILE
from bamf.level.files import campaign_names
from bamf.render.draw.canvas import UiCanvas
from bamf.render.draw.clearance import Clearance
from bamf.render.draw.draw_list import DrawList
from bamf.render.draw.software import flattened
from bamf.render.overlay.subjects import target_box
from bamf.render.screenshot import open_compositor
from bamf.render.view import View
from bamf.sim.preview.aim import Aim
from bamf.ui.notices import Briefing, Toasts, draw_suspended

SIZE = 640, 360
SEE_THROUGH = 90  # of 255: text, its panel and an icon, each faded, over one another


def canvas(clearance, *subjects):
    ui = UiCanvas(DrawList(SIZE))
    ui.clearance = clearance
    clearance.start_frame(subjects)
    return ui


def opacity_of(ui):
    return pygame.surfarray.array_alpha(flattened(ui.layer))


def under(opacity, box):
    box = box.clip((0, 0), SIZE)
    return opacity[box.left : box.right, box.top : box.bottom].max(initial=0)


def card_top(clearance, *subjects):
    ui = canvas(clearance, *subjects)
    Briefing("A title", "A story").draw(ui)
    return int(np.flatnonzero(opacity_of(ui).any(axis=0))[0]), opacity_of(ui).max()


def test_a_card_moves_once_and_fades_only_when_it_has_nowhere_to_go():
    clearance, low, high = Clearance(), pygame.Rect(600, 310, 10, 24), pygame.Rect(600, 70, 10, 24)
    home, solid = card_top(clearance)
    moved, opacity = card_top(clearance, low)
    assert moved < 180 < home
    assert opacity == solid == 255
    assert card_top(clearance) == (moved, solid)
    assert card_top(clearance, low, high)[1] < SEE_THROUGH
    assert card_top(clearance, high) == (home, solid)


def test_two_cards_that_have_moved_to_the_same_half_do_not_cover_each_other():
    clearance, thief = Clearance(), pygame.Rect(315, 290, 10, 24)
    for cards in (["hint"], ["speech", "hint"]):
        ui = canvas(clearance, thief)
        for card in cards:
            with ui.giving_way(card):
                ui.layer.picture(pygame.Surface((200, 30)), pygame.Rect(220, 290, 200, 30))
    speech, hint = (item.place for item in ui.layer.items)
    assert not speech.colliderect(hint)
    assert thief.collidelist([speech, hint]) < 0


@pytest.mark.parametrize("seed", range(20))
def test_no_cards_cover_each_other_however_many_want_one_place(seed):
    rng, clearance = random.Random(seed), Clearance()
    cards = {name: pygame.Rect(220, rng.choice((70, 280, 290)), 200, rng.randrange(15, 36)) for name in "abcd"}
    for _ in range(4):
        ui = canvas(clearance, pygame.Rect(315, rng.choice((70, 180, 290)), 10, 24))
        for name, box in cards.items():
            with ui.giving_way(name):
                ui.layer.picture(pygame.Surface(box.size), box)
        places = [item.place for item in ui.layer.items]
        assert all(place.collidelistall(places) == [index] for index, place in enumerate(places))
        assert all(map(ui.layer.rect.contains, places))


def test_a_card_fades_under_the_cursor_and_stays_put():
    clearance = Clearance()
    home, _ = card_top(clearance)
    clearance.target = pygame.Rect(600, 310, 10, 24)
    top, opacity = card_top(clearance)
    assert top == home
    assert opacity < SEE_THROUGH


@pytest.mark.parametrize("seed", range(20))
def test_labels_keep_off_a_crowd_and_each_other_and_can_still_be_read(seed):
    rng = random.Random(seed)
    crowd = [pygame.Rect(rng.randrange(280, 360), rng.randrange(160, 200), 12, 24) for _ in range(3)]
    ui = canvas(Clearance(), *crowd)
    for each in crowd:
        ui.label("Who's that?", each.center)
    panels = [item.place for item in ui.layer.items[::2]]
    assert all(item.opacity == 1 for item in ui.layer.items)
    assert all(panel.collidelistall([*panels, *crowd]) == [index] for index, panel in enumerate(panels))


def test_no_text_in_play_hides_anybody_wherever_on_screen_he_is():
    recording = Recording(hall("#.@b.S....#", 3), "S = sentry facing=right; b = sandbag", DARK).after("2 end")
    session, compositor, toasts = recording.session, open_compositor("cpu", SIZE), Toasts()
    frame, briefing, aim = session.frame(), Briefing("A title", "A story"), (8 * TILE, 3 * TILE)
    toasts.add("A problem that the player must hear of")
    for x, y in ((30, 30), (300, 25), (300, 70), (520, 25), (300, 300), (30, 350), (200, 355)):
        view = View(2 * 13 - x, 5 * 13 - y, SIZE, 13)
        session.paint(compositor, view, frame, lambda _: None)
        ui = UiCanvas(DrawList(SIZE))
        session.painter.draw_player_ui(ui, view, frame, None, "E")
        ui.clearance.target = target_box(view, aim)
        briefing.draw(ui)
        draw_suspended(ui)
        toasts.draw(ui)
        opacity = opacity_of(ui)
        assert opacity.max() == 255
        for point in (frame.thief.eye, frame.thief.centre, frame.state.guards[0].centre, aim):
            assert under(opacity, pygame.Rect(view.pixel(point), (1, 1)).inflate(6, 6)) < SEE_THROUGH


def test_the_hud_fades_under_the_cursor():
    recording = Recording(hall("#......@..$#", 9), "", DARK)
    view, opacities = View(0, 0, SIZE, 13), []
    for aim in (None, Aim((7 * TILE, round(1.2 * TILE)))):
        ui = UiCanvas(DrawList(SIZE))
        recording.session.painter.draw_player_ui(ui, view, recording.session.frame(), aim, "E")
        opacities.append(under(opacity_of(ui), pygame.Rect(8, 8, 30, 14)))
    assert opacities[0] == 255
    assert opacities[1] < SEE_THROUGH


@pytest.mark.parametrize("name", campaign_names())
def test_a_briefing_keeps_to_a_corner(name):
    level, ui = shipped_runtime(name).level, UiCanvas(DrawList(SIZE))
    Briefing(level.title, level.intro).draw(ui)
    xs, ys = np.nonzero(opacity_of(ui))
    assert xs.min() > 0.75 * SIZE[0]
    assert ys.min() > SIZE[1] * 2 / 3
