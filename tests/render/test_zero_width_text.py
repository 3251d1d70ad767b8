"""Tests that text with no width, which SDL refuses to render, can still be drawn."""

import pytest

from bamf.render.draw.text import Typeface, render_paragraph, render_word


@pytest.mark.parametrize("typeface", Typeface)
@pytest.mark.parametrize("pixels", [0, 1, 2, 3, 13])
def test_text_with_no_width_can_be_rendered_at_any_size(typeface, pixels):
    for odd in ("", "\u200b", "\u0301", "\0"):
        assert render_word(odd, pixels, (0, 0, 0), typeface).get_width() > 0
        assert render_paragraph(odd, pixels, (0, 0, 0), typeface, 60, True).get_width() > 0
