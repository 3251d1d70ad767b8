"""This module draws a draw list on GL, as one instanced draw of shape.vert and shape.frag."""

from collections.abc import Callable
from struct import Struct
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import moderngl
import numpy as np

from bamf.lighting.gl.context import Gpu, ShaderPass, blend
from bamf.lighting.jit import Singles
from bamf.render.compose.gl import shape_table
from bamf.render.compose.gl.shape_table import PICTURE, RECTANGLE, ROW_LENGTH
from bamf.render.compose.gl.texture_atlas import PAGE, Piece, PieceGroup, TextureAtlas
from bamf.render.draw.brush import packed
from bamf.render.draw.brush_kernel import SHADOW_COLOR, SHADOW_OPACITY
from bamf.render.draw.draw_list import Discs, DrawList, Mosaic, Picture, PlacedMosaic, Rectangle, Strokes, Triangles

_SHADOW = (*(channel / 255 for channel in SHADOW_COLOR.to_bytes(3)), SHADOW_OPACITY)
_ROW = Struct(f"{ROW_LENGTH}f")  # Packing is several times quicker than assigning a tuple to an array.


class _MosaicRows(NamedTuple):
    """The rows that draw a mosaic at the offset `x`, `y`, for as long as its pieces stay in the atlas."""

    rows: Singles
    pieces: PieceGroup
    x: int
    y: int


class ShapeBatch:
    """Gathers a list's shapes into a table and draws them, in order. Use it on the context's own thread."""

    def __init__(self, gpu: Gpu, atlas_texels: int) -> None:
        self._gl = gpu.gl
        self._atlas = TextureAtlas(gpu, atlas_texels, self._flush)
        self._pass = ShaderPass(gpu, "shape.vert", "shape.frag", head=4, first=4, second=4, third=4)
        self._table = np.empty((1024, ROW_LENGTH), np.float32)
        self._memory = self._table.data  # Asking numpy for this takes as long as packing a row.
        self._count = self._flushes = 0
        self._mosaics: WeakKeyDictionary[Mosaic, _MosaicRows] = WeakKeyDictionary()
        self._size = 1, 1
        self._adders: dict[type, Callable[[Any], object]] = {
            Picture: self._add_picture,
            PlacedMosaic: self._add_mosaic,
            Rectangle: self._add_rectangle,
            Strokes: self._add_strokes,
            Discs: self._add_discs,
            Triangles: self._add_triangles,
        }

    def draw(self, layer: DrawList) -> None:
        """Blend a list into the target that is bound, which has the list's size."""
        blend(self._gl, moderngl.FUNC_ADD)
        self._gl.blend_func = moderngl.ONE, moderngl.ONE_MINUS_SRC_ALPHA
        self._size = layer.size
        for item in layer.items:
            self._adders[type(item)](item)
        self._flush()

    def _flush(self) -> None:
        rows, self._count = self._table[: self._count], 0
        self._pass.draw(rows, frame_size=self._size, atlas=self._atlas.texture, shadow_color=_SHADOW)
        self._atlas.end_batch()
        self._flushes += 1

    def _reserve(self, rows: int) -> None:
        if self._count + rows > len(self._table):
            self._table = np.resize(self._table, (2 * (self._count + rows), ROW_LENGTH))
            self._memory = self._table.data

    def _add_row(self, *numbers: float) -> None:
        if self._count == len(self._table):
            self._reserve(1)
        _ROW.pack_into(self._memory, self._count * _ROW.size, *numbers)
        self._count += 1

    def _add_picture(self, picture: Picture) -> list[Piece]:
        """Add a row for each of the picture's pieces that shows, and return those pieces."""
        surface, (x, y, w, h), clip, opacity = picture
        width, height = surface.size
        if width == w <= PAGE and height == h <= PAGE:  # Nearly all pictures are like this.
            piece = self._atlas.locate(surface, (0, 0))
            u, v = piece.slot
            shown = u + clip.left - x, v + clip.top - y, u + clip.right - x, v + clip.bottom - y
            self._add_row(PICTURE, 0, opacity, 0, *clip.topleft, *clip.bottomright, *shown, u, v, u + w, v + h)
            return [piece]
        pieces = []
        for corner_y, top, bottom, v0, v1, rows in _pieces_shown(height, y, h, clip.top, clip.bottom):
            for corner_x, left, right, u0, u1, columns in _pieces_shown(width, x, w, clip.left, clip.right):
                pieces.append(piece := self._atlas.locate(surface, (corner_x, corner_y)))
                u, v = piece.slot
                sampled = u + u0, v + v0, u + u1, v + v1, u, v, u + columns, v + rows
                self._add_row(PICTURE, 0, opacity, 0, left, top, right, bottom, *sampled)
        return pieces

    def _add_mosaic(self, placed: PlacedMosaic) -> None:
        """Copy the rows that the mosaic had in an earlier frame, or else add its pictures and remember their rows."""
        mosaic, (x, y) = placed
        known = self._mosaics.get(mosaic)
        if known and self._atlas.hold(known.pieces):
            self._reserve(len(known.rows))
            self._count = shape_table.add_moved(self._table, self._count, known.rows, x - known.x, y - known.y)
            return
        first, flushes, pieces = self._count, self._flushes, []
        for picture in placed.pictures():
            pieces += self._add_picture(picture)
        if flushes == self._flushes:
            self._mosaics[mosaic] = _MosaicRows(self._table[first : self._count].copy(), PieceGroup(pieces), x, y)

    def _add_rectangle(self, rectangle: Rectangle) -> None:
        place, color, opacity = rectangle
        self._add_row(RECTANGLE, packed(color), opacity, 0, *place.topleft, *place.bottomright, *[0] * 8)

    def _add_strokes(self, strokes: Strokes) -> None:
        self._reserve(strokes.vertices.shape[0] * strokes.vertices.shape[1])
        self._count = shape_table.add_segments(self._table, self._count, *strokes)

    def _add_discs(self, discs: Discs) -> None:
        self._reserve(len(discs.vertices))
        self._count = shape_table.add_discs(self._table, self._count, *discs)

    def _add_triangles(self, triangles: Triangles) -> None:
        self._reserve(len(triangles.vertices))
        self._count = shape_table.add_triangles(self._table, self._count, *triangles)


def _pieces_shown(
    texels: int, start: int, length: int, first: int, last: int
) -> list[tuple[int, float, float, float, float, int]]:
    """Cut one axis of a picture into pages. It covers `length` pixels from `start`, and shows from `first` to `last`.

    Return each piece's first texel, the two pixels that it shows between, their texels in the piece, and its length.
    """
    per_pixel = texels / length
    if texels <= PAGE:
        return [(0, first, last, (first - start) * per_pixel, (last - start) * per_pixel, texels)]
    pieces: list[tuple[int, float, float, float, float, int]] = []
    for corner in range(0, texels, PAGE):
        near, far = max(start + corner / per_pixel, first), min(start + (corner + PAGE) / per_pixel, last)
        if near < far:
            in_piece = (near - start) * per_pixel - corner, (far - start) * per_pixel - corner
            pieces.append((corner, near, far, *in_piece, min(texels - corner, PAGE)))
    return pieces
