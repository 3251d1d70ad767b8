"""Tests that text with no width, which SDL refuses to render, can still be drawn."""

import pytest

from bamf.render.draw.text import Face, render_paragraph, render_word


@pytest.mark.parametrize("face", Face)
@pytest.mark.parametrize("pixels", [0, 1, 2, 3, 13])
def test_text_with_no_width_can_be_rendered_at_any_size(face, pixels):
    for odd in ("", "\u200b", "\u0301", "\0"):
        assert render_word(odd, pixels, (0, 0, 0), face).get_width() > 0
        assert render_paragraph(odd, pixels, (0, 0, 0), face, 60, True).get_width() > 0
