"""This kernel lights the faces of walls, as face.frag does on GL. Its arrays are those of sight_kernel.py."""

import numpy as np

from bamf.lighting.jit import Ints, helper, kernel
from bamf.lighting.pixels import LightMap, Pixels, lit_pixel
from bamf.render.compose.cpu.sight_kernel import Bytes, lerp_pixels, tone_mapped
from bamf.render.compose.shading import EDGE_REACH, clamped, shown_light
from bamf.render.compose.wall_faces import AIR, ART, DEPTH, FACE_HARDNESS, LIGHT, RIM, STRIP


@kernel
def light_faces(
    frame: Pixels, world: Pixels, seen: Bytes, light: LightMap, origin: tuple[int, int], faces: Ints, tones: Bytes
) -> None:
    """Light each wall face with the light of the nearest pixel of air, fading out towards the face's depth."""
    for face in range(len(faces)):
        left, top, right, bottom = _box(faces, face, RIM)
        first_x, first_y, end_x, end_y = _box(faces, face, AIR)
        art_left, art_top, art_right, art_bottom = _box(faces, face, ART)
        last_x, last_y, strip = end_x - 1, end_y - 1, faces[face, STRIP]
        per_square = 256 * FACE_HARDNESS / faces[face, DEPTH] ** 2
        # Each pixel of air along the face lights a strip of it, and those at the ends light the corners too.
        for near_y in range(_within(top, first_y, last_y), _within(bottom - 1, first_y, last_y) + 1):
            row = (origin[1] + near_y) % light.shape[1]
            for near_x in range(_within(left, first_x, last_x), _within(right - 1, first_x, last_x) + 1):
                if not seen[near_y + EDGE_REACH, near_x + EDGE_REACH]:
                    continue
                column = (origin[0] + near_x) % light.shape[2]
                red, green, blue = light[0, row, column], light[1, row, column], light[2, row, column]
                # The face's own light gives way to the room's, at half the rate at which that rises.
                white = clamped(np.int16(faces[face, LIGHT] - (max(red, green, blue) >> 9)), 255)
                red, green, blue = shown_light(red, green, blue, white)
                for y in _nearest_to(near_y, first_y, last_y, top, bottom):
                    art_y = _folded(y, art_top, art_bottom - 1, strip)
                    for x in _nearest_to(near_x, first_x, last_x, left, right):
                        share = int(256 * FACE_HARDNESS - ((x - near_x) ** 2 + (y - near_y) ** 2) * per_square)
                        art_x = _folded(x, art_left, art_right - 1, strip)
                        lit = np.uint32(tone_mapped(lit_pixel(world[art_y, art_x], red, green, blue), tones))
                        frame[y, x] = lerp_pixels(frame[y, x], lit, np.uint32(_within(share, 0, 256)))


@helper
def _box(faces: Ints, face: int, column: int) -> tuple[int, int, int, int]:
    return faces[face, column], faces[face, column + 1], faces[face, column + 2], faces[face, column + 3]


@helper
def _folded(place: int, first: int, last: int, strip: int) -> int:
    """Return a place from `first` to `last`. Past either end, the strip at that end is mirrored to and fro."""
    if first <= place <= last:
        return place
    inward = strip - abs(max(first - place, place - last) % (2 * strip) - strip)
    return min(first + inward, last) if place < first else max(last - inward, first)


@helper
def _within(value: int, least: int, most: int) -> int:
    return min(max(value, least), most)


@helper
def _nearest_to(near: int, first: int, last: int, start: int, stop: int) -> range:
    """Return the places from `start` to `stop` to which `near` is the nearest of those from `first` to `last`."""
    return range(start if near == first else max(near, start), stop if near == last else min(near + 1, stop))
