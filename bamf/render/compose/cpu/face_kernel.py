"""This kernel lights the faces of walls, as face.frag does on GL. Its arrays are those of sight_kernel.py."""

import numpy as np

from bamf.lighting.jit import Ints, helper, kernel
from bamf.lighting.pixels import LightMap, Pixels, lit_pixel
from bamf.render.compose.cpu.sight_kernel import Bytes, tone_mapped
from bamf.render.compose.cpu.upscale import lerp_pixels
from bamf.render.compose.shading import EDGE_REACH, clamped, shown_light
from bamf.render.compose.wall_faces import FACE_HARDNESS


@kernel
def light_faces(
    frame: Pixels, world: Pixels, seen: Bytes, light: LightMap, origin: tuple[int, int], faces: Ints, tones: Bytes
) -> None:
    """Light each wall face with the light of the nearest pixel of air, fading out towards the face's depth."""
    for face in range(len(faces)):
        left, top, right, bottom = faces[face, 0], faces[face, 1], faces[face, 2], faces[face, 3]
        first_x, first_y, last_x, last_y = faces[face, 4], faces[face, 5], faces[face, 6] - 1, faces[face, 7] - 1
        is_floor, per_square = left <= last_x and first_x < right, 256 * FACE_HARDNESS / faces[face, 8] ** 2
        # Each pixel of air along the face lights a strip of it, and those at the ends light the corners too.
        for near_y in range(_within(top, first_y, last_y), _within(bottom - 1, first_y, last_y) + 1):
            row = (origin[1] + near_y) % light.shape[1]
            for near_x in range(_within(left, first_x, last_x), _within(right - 1, first_x, last_x) + 1):
                if not seen[near_y + EDGE_REACH, near_x + EDGE_REACH]:
                    continue
                column = (origin[0] + near_x) % light.shape[2]
                red, green, blue = light[0, row, column], light[1, row, column], light[2, row, column]
                # The face's own light gives way to the room's, at half the rate at which that rises.
                white = clamped(np.int16(faces[face, 9] - (max(red, green, blue) >> 9)), 255)
                red, green, blue = shown_light(red, green, blue, white)
                for y in _nearest_to(near_y, first_y, last_y, top, bottom):
                    for x in _nearest_to(near_x, first_x, last_x, left, right):
                        share = int(256 * FACE_HARDNESS - ((x - near_x) ** 2 + (y - near_y) ** 2) * per_square)
                        art_x = _within(2 * near_x - x, first_x, last_x) if is_floor else x
                        art_y = y if is_floor else _within(2 * near_y - y, first_y, last_y)
                        lit = np.uint32(tone_mapped(lit_pixel(world[art_y, art_x], red, green, blue), tones))
                        frame[y, x] = lerp_pixels(frame[y, x], lit, np.uint32(_within(share, 0, 256)))


@helper
def _within(value: int, least: int, most: int) -> int:
    return min(max(value, least), most)


@helper
def _nearest_to(near: int, first: int, last: int, start: int, stop: int) -> range:
    """Return the places from `start` to `stop` to which `near` is the nearest of those from `first` to `last`."""
    return range(start if near == first else max(near, start), stop if near == last else min(near + 1, stop))
