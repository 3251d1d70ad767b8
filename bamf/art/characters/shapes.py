"""These functions write SVG markup for the shapes that figures are made of. Their points are in the rig's units."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import pairwise

from bamf.art.characters.rig import RigPoint, along
from bamf.art.vector import Tint, load_drawing

INK = "#16121f"
_INK_WIDTH = 2.4
_FLOOR = 2  # Loose clothes rest on the floor and do not hang through it.
_SHADOW = Tint((24, 14, 64), haze=0.3)


@cache
def shaded(color: str) -> str:
    """Return a colour as it looks on the side away from the light."""
    return _SHADOW.apply(color)


def part(name: str | None, origin: RigPoint, angle: float = 0.0, color: str = INK, folder: str = "figures") -> str:
    """Return a file in `assets/art`, moved and rotated into place, with `color` as its `currentColor`."""
    if name is None:
        return ""
    markup = load_drawing(f"{folder}/{name}").markup.replace("currentColor", color)
    return f'<g transform="translate({_points([origin])}) rotate({angle:.1f})">{markup}</g>'


def tapered(joints: Sequence[RigPoint], radii: Sequence[float], color: str, in_shadow: bool = False) -> str:
    """Return a limb whose thickness changes from joint to joint, with an ink line and a cel-shaded underside."""
    layers = [(INK, _INK_WIDTH, 0.0), (shaded(color), 0.0, 0.0)]
    if not in_shadow:
        layers.append((color, -1.7, 1.2))
    markup = ""
    for fill, growth, shift in layers:
        discs = [((x + shift, y + shift), radius + growth) for (x, y), radius in zip(joints, radii, strict=True)]
        bones = "".join(_capsule(*discs[index], *discs[index + 1]) for index in range(len(discs) - 1))
        markup += f'<path d="{bones}" fill="{fill}"/>'
    return markup


def polygon(corners: Iterable[RigPoint], color: str) -> str:
    """Return a piece of stiff cloth with an ink line."""
    return _inked(f"M{_points(map(_resting, corners))}Z", color)


def ribbon(root: RigPoint, wind: float, phase: float, half_widths: Sequence[float], link: float, color: str) -> str:
    """Return a strip of cloth that leaves `root` at the wind's angle, with a wave that grows towards its free end."""
    spine = root
    left: list[RigPoint] = []
    right: list[RigPoint] = []
    flutter = min(5 + abs(wind) / 2.6, 36)
    for index, half_width in enumerate(half_widths):
        freedom = (index + 1) / len(half_widths)
        angle = 180 + wind + flutter * freedom * math.sin(index * 1.25 - phase * math.tau)
        left.append(_resting(along(spine, angle - 90, half_width)))
        right.append(_resting(along(spine, angle + 90, half_width)))
        spine = along(spine, angle, link)
    return _inked(f"M{_curve(left)}L{_curve(right[::-1])}Z", color)


def _curve(points: Sequence[RigPoint]) -> str:
    """Return path data for a quadratic B-spline from the first point to the last."""
    data = _points(points[:1])
    for (x, y), (next_x, next_y) in pairwise(points[1:]):
        data += f"Q{_points([(x, y), ((x + next_x) / 2, (y + next_y) / 2)])}"
    return f"{data}L{_points(points[-1:])}"


def _capsule(start: RigPoint, start_radius: float, end: RigPoint, end_radius: float) -> str:
    """Return path data for two half discs and the straight sides that join them."""
    length = math.dist(start, end) or 1
    across, up = (end[0] - start[0]) / length, (end[1] - start[1]) / length
    data = ""
    for command, (x, y), radius in (("M", start, -start_radius), ("L", end, end_radius)):
        # One cubic curve whose handles are 4/3 of the radius is close to a half circle.
        side_x, side_y, out_x, out_y = -up * radius, across * radius, across * radius * 4 / 3, up * radius * 4 / 3
        handles = (x + side_x + out_x, y + side_y + out_y), (x - side_x + out_x, y - side_y + out_y)
        data += f"{command}{_points([(x + side_x, y + side_y)])}C{_points([*handles, (x - side_x, y - side_y)])}"
    return data + "Z"


def _inked(data: str, color: str) -> str:
    return f'<path d="{data}" fill="{color}" stroke="{INK}" stroke-width="{_INK_WIDTH}" stroke-linejoin="round"/>'


def _resting(point: RigPoint) -> RigPoint:
    return point[0], max(point[1], _FLOOR)


def _points(points: Iterable[RigPoint]) -> str:
    """Format points for SVG, whose y runs downward."""
    return " ".join([f"{x:.1f},{-y:.1f}" for x, y in points])
