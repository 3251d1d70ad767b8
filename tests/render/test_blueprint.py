"""The map's plan is painted only where it is looked at."""

import numpy as np
import pytest
from helpers.frames import pixels_of, session_of
from helpers.scenery import STREET

from bamf.art.layout.exterior import analyse_exterior
from bamf.render.cover.blueprint import paint_plan
from bamf.render.view import View


@pytest.mark.parametrize("scale", [0.9, 7.3, 24])
def test_a_part_of_the_plan_painted_alone_matches_the_whole(scale):
    explored = session_of(STREET).explored
    explored.seen[:, : STREET.width // 2] = True
    width, height = int(STREET.width * scale), int(STREET.height * scale)
    left, top = width // 5, height // 3
    whole, part = (
        pixels_of(paint_plan(STREET, analyse_exterior(STREET), explored, view, 1).picture)
        for view in (View(0, 0, (width, height), scale), View(left, top, (width - left, height - top), scale))
    )
    assert np.array_equal(whole[top + 1 :, left + 1 :], part[1:, 1:])
