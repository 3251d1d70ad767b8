"""Tests of a level's `background:` picture: how it is drawn, and which files it may name."""

import pytest
from helpers.frames import shown_share
from helpers.support import level_text, shaft
from PIL import Image
from pytest import approx

from bamf.level import load_level
from bamf.render.screenshot import render_level
from bamf.textfile import BadFileError


@pytest.fixture
def painted(tmp_path):
    (tmp_path / "mine").mkdir()
    picture = Image.new("RGB", (40, 20), (200, 0, 0))
    picture.paste((0, 200, 0), (20, 0, 40, 20))
    for path in ("mine/Back wall.png", "secret.png", "mine/picture.bmp"):
        picture.save(tmp_path / path)
    (tmp_path / "mine" / "cut.png").write_bytes((tmp_path / "secret.png").read_bytes()[:60])
    Image.new("1", (9000, 1)).save(tmp_path / "mine" / "huge.png")

    def level_with(name):
        (tmp_path / "mine" / "a.bamf").write_text(
            level_text(
                shaft(19, "@" + "." * 39 + "\n" + "#" * 40), light=f"background: {name}\nambient: intensity=0.5"
            ),
            "utf-8",
        )
        return load_level(tmp_path / "mine" / "a.bamf")

    return level_with


def test_a_background_is_stretched_behind_the_walls_and_lit(painted):
    frame = render_level(painted("Back wall.png"), "frame", 20, "cpu", True) * 255
    lit = 200 * shown_share(0.5)
    assert (frame[100, 100], frame[100, 700]) == (approx((lit, 0, 0), abs=1), approx((0, lit, 0), abs=1))
    assert frame[402:406, 300:380, 1].mean() > 20


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("../secret.png", "outside"),
        ("..\\secret.png", "outside"),
        ("{}/secret.png", "outside"),
        ("C:secret.png", "for a drive"),
        ("none.png", "no file"),
        ("a\0.png", "no file"),
        ("a.bamf", "PNG or JPEG"),
        ("picture.bmp", "PNG or JPEG"),
        ("cut.png", "PNG or JPEG"),
        ("huge.png", "8,192"),
    ],
)
def test_a_background_reaches_nothing_but_a_picture_in_its_folder(painted, tmp_path, name, words):
    with pytest.raises(BadFileError, match=f":2:13: error: background: .*{words}"):
        painted(name.format(tmp_path))


def test_a_background_reaches_nothing_through_a_link(painted, tmp_path):
    try:
        (tmp_path / "mine" / "link.png").symlink_to(tmp_path / "secret.png")
    except OSError:
        pytest.skip("needs the right to make symbolic links")
    with pytest.raises(BadFileError, match=r":2:13: error: background: .*outside"):
        painted("link.png")
