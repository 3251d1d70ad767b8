"""The brute-force reference, against answers that can be worked out by hand."""

import math

import numpy as np
import pytest

from bamf.lighting import Glass, Lamp, Mirror, Rect, Sky, Sun, reference

FLOOR, ON_FLOOR = Rect(-100, 0, 200, 10), Mirror(-50, 0, 50, 0, color=(1, 0.5, 0))
SCREEN = Rect(-1, -100, 2, 90)  # Only light that the floor reflects gets under it.


def test_a_mirror_on_a_face_reflects_a_lamp_that_fades_and_aims_along_the_whole_path():
    def lit(**spot):
        lamp = Lamp(-40, -30, radius=200, size=2, **spot)
        return reference.light_at([FLOOR, SCREEN], [lamp], np.array([(40, -30.0)]), mirrors=[ON_FLOOR])[0]

    assert lit() == pytest.approx((0.5, 0.25, 0))
    assert lit(direction=53, cone=10) == pytest.approx((0.5, 0.25, 0))
    assert not lit(direction=127, cone=10).any()


def test_a_pane_tints_each_leg_once_and_the_sky_is_not_reflected():
    solids, points = [FLOOR, Rect(-1, -1000, 2, 990)], np.array([(40, -40.0), (3, -3.0)])
    glass = [Glass(Rect(-6, -6, 12, 6), (0.5, 0.5, 0.5))]
    light = reference.light_at(solids, [Sun(45, 0, intensity=0.5)], points, glass, [ON_FLOOR])
    assert light == pytest.approx(np.array([(0.125, 0.0625, 0), (0.375, 0.3125, 0.25)]))
    with_mirror = reference.light_at(solids, [Sky()], points, mirrors=[ON_FLOOR])
    assert with_mirror == pytest.approx(reference.light_at(solids, [Sky()], points))


def test_light_on_a_surface_is_weighted_by_the_cosine():
    points, normals = np.array([(5, 0.0), (5, 10.0)]), np.array([(0, -1.0), (0, 1.0)])
    for light, expected in ((Sun(60, 0), 0.5), (Sky(), 2 / math.pi), (Lamp(45, -30, 100, 0), 0.3)):
        on_faces = reference.light_on_surfaces([FLOOR], [light], points, normals)
        assert on_faces[:, 0] == pytest.approx((expected, 0), abs=1e-4)
