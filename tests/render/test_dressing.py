"""Props, tints, signs, pictures and moving lamps, from level text to pixels."""

import numpy as np
import pytest
from helpers.frames import pixels_of, rendered
from helpers.recording import SCALE, Recording
from helpers.scenery import painted
from helpers.support import level_text
from PIL import Image

from bamf.geometry import Cell
from bamf.level import parse_level
from bamf.render.display_settings import DisplaySettings
from bamf.render.overlay.aiming.tooltips import tooltip_at
from bamf.render.world.entities import EntityIndex

ROOMS = """
    ..................................
    ##################################
    #...................#............#
    #...................#............#
    #...................#............#
    #...................#............#
    #@..................#............#
    ##################################
"""
SIZE = 34 * 16, 8 * 16
RED, BLUE = (255, 0, 0), (0, 0, 255)


def level_of(legend="", settings="ambient:", folder=None, rows=ROOMS):
    return parse_level(level_text(rows, legend, settings), folder=folder)


def art(*arguments, **options):
    return pixels_of(painted(level_of(*arguments, **options), 0, 0, SIZE, 16))


def changed_columns(before, after):
    return set((np.flatnonzero((before != after).any(axis=(0, 2))) // 16).tolist())


@pytest.fixture
def folder(tmp_path):
    """A folder with a picture that is red on the left and blue on the right."""
    picture = Image.new("RGB", (400, 200), RED)
    picture.paste(BLUE, (200, 0, 400, 200))
    picture.save(tmp_path / "flag.png")
    return tmp_path


def test_a_spot_a_room_or_the_level_can_be_kept_bare_and_the_rest_stays_as_it_was():
    usual, empty = art(), art(settings="props: no")
    furnished = changed_columns(usual, empty)
    assert min(furnished) < 20 < max(furnished)
    room = art("b = bare over=room at=2:2")
    assert (room[32:, :320] == empty[32:, :320]).all() and (room[:, 320:] == usual[:, 320:]).all()
    spot = min(changed_columns(usual[32:], empty[32:])) + 1
    cleared = art(f"b = bare at={spot}:6")
    assert spot in changed_columns(usual, cleared) <= set(range(spot - 4, spot + 5))
    assert spot not in changed_columns(cleared[32:], empty[32:])


def test_a_prop_of_any_theme_takes_the_place_of_what_was_there_and_can_be_flipped():
    legend = "p = prop look=skeleton at=10:6"
    empty, alone, among_others = art(settings="props: no"), art(legend, "props: no"), art(legend)
    columns = sorted(changed_columns(empty, alone))
    span = np.s_[32:, columns[0] * 16 : columns[-1] * 16]
    assert 10 in columns and (among_others[span] == alone[span]).all()
    shape, flipped = (
        (each != empty).any(axis=2)[:, : 21 * 16] for each in (alone, art(f"{legend} flip=yes", "props: no"))
    )
    assert (shape != flipped).sum() > 10 * (shape != flipped[:, ::-1]).sum()


def test_a_tint_colours_one_room_or_the_masonry_alone():
    usual = art()
    room = art("t = tint color=#40ff40 at=25:3")
    assert changed_columns(usual, room) == set(range(21, 33))
    assert room[56, 400, 1] > 2 * room[56, 400, 0]
    masonry = art("# = wall tint=#4040ff")
    assert (masonry[32:112, 16:320] == usual[32:112, 16:320]).all()
    red, _, blue = masonry[32:112, 320:336].mean(axis=(0, 1))
    assert blue > 2 * red and usual[32:112, 320:336, 2].mean() < usual[32:112, 320:336, 0].mean()


def test_a_sign_shows_its_words_as_they_are_written():
    texts = "Банк", "Τράπεζα", "<b>a</b>", "a", "&amp;", "&", "\u200b", "a|a"
    pictures = {
        art(f's = sign text="{text}" at=10:3'.replace("&amp;", "&amp"), "props: no").tobytes() for text in texts
    }
    assert len(pictures) == len(texts)


def test_a_picture_keeps_its_shape_stays_behind_walls_and_moves_with_its_anchor(folder):
    legend = "p = picture file=flag.png width=6 at=@+16:-4"
    empty, picture = art(settings="props: no"), art(legend, "props: no", folder)
    assert changed_columns(empty, picture) == {17, 18, 19, 21, 22}
    assert (picture[32:80, 17 * 16 : 19 * 16] == RED).all() and (picture[32:80, 21 * 16 : 23 * 16] == BLUE).all()
    assert (picture[80:] == empty[80:]).all()
    assert (art(f"{legend} flip=yes", folder=folder)[32:80, 17 * 16 : 19 * 16] == BLUE).all()
    grown = "\n".join(".." + row for row in ROOMS.split())
    assert (art(legend, folder=folder, rows=grown)[32:80, 19 * 16 : 21 * 16] == RED).all()


@pytest.mark.parametrize("glyph", "G$=#/")
def test_what_matters_shows_through_a_picture_in_front(folder, glyph):
    legend = "p = picture file=flag.png width=16 height=5 front=yes at=4:2"
    rows = ROOMS.replace("#@.......", f"#@......{glyph}")
    hidden = art(legend, folder=folder)
    assert (hidden[32:112, 64:180] == RED).all()
    assert np.abs(art(legend, folder=folder, rows=rows) - hidden)[96:112, 128:144].max(axis=2).mean() > 30


def test_no_dressing_shows_through_the_cover(folder):
    legend = (
        "p = picture file=flag.png width=4 front=yes at=21:2; q = picture file=flag.png at=26:2; t = tint at=25:3;"
        's = sign text="Vault" at=23:5; c = character name="Mott" at=21:6; a = lamp radius=0 path=c at=30:4'
    )
    assert (rendered(level_of(legend, folder=folder)) == rendered(level_of())).all()


def test_a_moving_lamps_fitting_is_where_its_light_is():
    game = Recording(ROOMS, "a = lamp color=#ff00ff intensity=0 path=b speed=5 at=4:3; b = marker at=16:3")
    for expected in (9.5, 14.5):
        red, green, blue = np.moveaxis(game.after("60 end").picture(), 2, 0)
        magenta = np.minimum(red, blue) - green > 80
        assert np.argwhere(magenta)[:, 0].mean() / SCALE == pytest.approx(expected, abs=0.1)


@pytest.mark.parametrize(("guard", "is_steady"), [("", True), ("; G = guard at=30:6", False)])
def test_reduced_motion_steadies_a_lamp_only_where_nobody_judges_its_light(guard, is_steady):
    game = Recording(ROOMS, f"a = lamp flicker=1 swing=40 at=12:4{guard}", "", DisplaySettings(reduced_motion=True))
    first, second = (game.after("50 end").picture()[7 * SCALE : 19 * SCALE] for _ in range(2))
    assert (first == second).all() == is_steady


@pytest.mark.parametrize(("on", "words"), [("yes", "You cannot put it out by hand"), ("no", "Switched off")])
def test_a_moving_lamps_tooltip_goes_with_it(on, words):
    frame = (
        Recording(ROOMS, f"a = lamp on={on} path=b speed=5 at=4:3; b = marker at=16:3").after("60 end").session.frame()
    )
    tooltips = {column: tooltip_at(frame, EntityIndex(frame.level), Cell(column, 3).centre) for column in range(20)}
    assert {column: each for column, each in tooltips.items() if each} == {9: f"Lamp. {words}"}
