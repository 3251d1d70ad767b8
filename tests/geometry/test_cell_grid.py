"""Tests of merging a grid of cells into rectangles."""

from hypothesis import given
from hypothesis import strategies as st

from bamf.level import parse_level


@given(st.lists(st.text(".#", min_size=1, max_size=12), min_size=1, max_size=10))
def test_rectangles_cover_exactly_the_walls(rows):
    level = parse_level("bamf 1\n[map]\n@\n" + "\n".join(rows))
    covered = [(x + dx, y + dy) for x, y, w, h in level.walls.rectangles() for dx in range(w) for dy in range(h)]
    assert sorted(covered) == sorted(
        (x, y + 1) for y, row in enumerate(rows) for x, glyph in enumerate(row) if glyph == "#"
    )


def test_cells_merge_into_few_rectangles():
    box = "\n".join(["#" * 40, *["#" + "." * 38 + "#"] * 20, "#@" + "." * 37 + "#", *["#" * 40] * 5])
    assert len(list(parse_level(f"bamf 1\n[map]\n{box}").walls.rectangles())) == 4
