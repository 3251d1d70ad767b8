"""What the thief overhears, and how it is shown."""

from itertools import groupby
from pathlib import Path

import pygame
import pytest
from helpers.recording import Recording, hall
from helpers.support import DARK, bamf

from bamf.render.draw.draw_list import Picture
from bamf.render.screenshot import open_compositor
from bamf.render.view import View

ROOMS = """
    ########################################
    #.............................#........#
    #.............................#........#
    #.............................#........#
    #.............................#........#
    #.............................#........#
    #@............................#........#
    ########################################
"""
PAIR = 'G = guard name="Al" to=H says="One | Three" at=32:6; H = guard says="Two" at=34:6'
VIEW = View(0, -100, (640, 360), 14)
NEAR, FAR = "0 teleport 28 6.1; ", "0 teleport 3 6.1; "


def heard(game, actions):
    """Return each line that is shown, with the ticks for which it is."""
    captions = [game.effects.dialogue.caption for _ in game.play(actions)]
    return [(caption.words, len(list(ticks))) for caption, ticks in groupby(captions) if caption]


def words_heard(game, actions):
    return [words for words, _ in heard(game, actions)]


def test_a_conversation_is_overheard_through_a_wall_in_turns_and_once():
    game = Recording(ROOMS, PAIR, DARK)
    assert heard(game, "60 end") == []
    lines = heard(game, NEAR + "700 end")
    assert [words for words, _ in lines] == ["One", "Two", "Three"]
    assert all(ticks >= 120 for _, ticks in lines)


def test_a_line_stays_when_the_thief_leaves_and_the_rest_waits_for_him():
    game = Recording(ROOMS, PAIR, DARK)
    ((words, ticks),) = heard(game, NEAR + "30 teleport 3 6.1; 300 end")
    assert words == "One" and ticks >= 120
    assert words_heard(game, NEAR + "320 end") == ["Two", "Three"]


def test_a_conversation_is_held_again_only_after_a_long_absence():
    game = Recording(ROOMS, 'c = character says="Hello" at=33:6', DARK)
    assert words_heard(game, NEAR + "200 teleport 3 6.1; 300 teleport 28 6.1; 340 end") == ["Hello"]
    assert words_heard(game, FAR + "1830 teleport 28 6.1; 1860 end") == ["Hello"]


@pytest.mark.parametrize(("action", "state"), [("teleport 12.5 4", "down"), ("teleport 15 13.1", "alert")])
def test_a_guard_who_is_downed_or_alarmed_stops_at_once(action, state):
    game = Recording(hall("#@" + "." * 30 + "#", height=12), f'G = guard says="{"la " * 50}| More" at=12:13')
    seen = [
        (frame.state.guards[0].alert_state, bool(game.effects.dialogue.caption))
        for frame in game.play(f"40 {action}; 200 end")
    ]
    assert ("calm", True) in seen and (state, False) in seen
    assert not any(is_talking for alert_state, is_talking in seen if alert_state != "calm")


def test_a_sleeper_is_silent_and_an_objectives_lines_show_once_and_cut_nobody_short():
    legend = (
        'G = guard asleep=yes says="Zzz" at=32:6; c = character says="Hello | Goodbye" at=33:6;'
        '$ = loot says="Mine | All mine" at=26:6,24:6'
    )
    actions = NEAR + "40 teleport 26.5 6.1; 60 teleport 24.5 6.1; 600 end"
    game = Recording(ROOMS, legend, DARK)
    shown = [(game.effects.dialogue.caption, game.effects.dialogue.objective_caption) for _ in game.play(actions)]
    assert [caption.words for caption, _ in groupby(line for _, line in shown) if caption] == ["Mine", "All mine"]
    talk = [(caption.words, len(list(ticks))) for caption, ticks in groupby(line for line, _ in shown) if caption]
    assert talk == heard(Recording(ROOMS, legend, DARK), NEAR + "600 end")
    assert [words for words, _ in talk] == ["Hello", "Goodbye"]


def test_an_objectives_line_and_a_subtitle_show_together_and_apart():
    game = Recording(ROOMS, 'c = character says="Hello" at=33:6; $ = loot says="Mine" at=28:6').after(NEAR + "30 end")
    objective, subtitle = (each.place for each in pictures_of(game)[-2:])
    assert objective.centerx == subtitle.centerx == VIEW.size[0] // 2
    assert not objective.colliderect(subtitle)


def card_of(game, view=VIEW):
    """Return the caption's card, which is the last picture of the interface."""
    return pictures_of(game, view)[-1]


def pictures_of(game, view=VIEW):
    frame, painter, items = game.session.frame(), game.session.painter, []

    def interface(ui):
        painter.draw_player_ui(ui, view, frame, None, "E")
        items.extend(item for item in ui.layer.items if isinstance(item, Picture))

    assert game.effects.dialogue.caption
    game.session.paint(open_compositor("cpu", view.size), view, frame, interface)
    return items


def test_a_subtitle_does_not_tell_where_its_speaker_is():
    legends = (f'c = character says="Hello" at={column}:6' for column in (32, 37))
    one, other = (card_of(Recording(ROOMS, legend).after(NEAR + "30 end")) for legend in legends)
    assert one == other and one.place.centerx == VIEW.size[0] // 2


def test_a_bubble_is_over_its_speaker_unless_the_thief_is_there():
    legend = 'c = character says="A long line, which makes a wide bubble" at=10:6; p = crumble at=11:5'
    game = Recording(ROOMS, legend)
    usual = card_of(game.after("20 end")).place
    assert usual.centerx == pytest.approx(10.5 * VIEW.scale, abs=1)
    card = card_of(game.after("0 teleport 11.5 4.1; 6 end"))
    box = game.session.frame().thief.box
    (left, top), (right, bottom) = VIEW.pixel(box[:2]), VIEW.pixel(box[2:])
    thief = pygame.Rect(left, top, right - left, bottom - top)
    assert usual.colliderect(thief) and card.opacity == 1 and not card.place.colliderect(thief)


def test_a_line_is_a_subtitle_while_the_player_looks_far():
    game = Recording(ROOMS, 'c = character says="Hello" at=10:6').after("20 end")
    assert card_of(game, VIEW._replace(scale=7)).place.centerx == VIEW.size[0] // 2


def test_the_example_has_no_warnings_and_its_replay_wins_unseen():
    level = Path(__file__).parents[2] / "examples" / "pawnshop" / "pawnshop.bamf"
    assert bamf("check", level).output.strip() == f"{level}: ok"
    result = bamf("replay", level, level.with_suffix(".replay")).stdout
    assert result.startswith("won") and "seen 0" in result
