"""The envelope of parallel light: where each of its rays first meets a face.

The light travels along (dx, dy), down and to the right. The ray through (x, y) is numbered `x * dy - y * dx`. The
envelope is a sorted list of pieces, each the face that stops the rays from its `start` to the next piece's. One more
entry after the last piece holds only the end.
"""

import numpy as np

from bamf.lighting.jit import Record, Records, helper, record

# An upright face is the line x = place; any other is the line y = place.
PIECE = record(start=np.float64, place=np.float64, upright=np.bool_)
HIDDEN = -1


@helper
def open_envelope(pieces: Records, width: float, height: float, dx: float, dy: float) -> int:
    """Begin with every ray running on to the far sides of a box. Give the number of pieces."""
    _set(pieces[0], -height * dx, False, height)
    _set(pieces[1], width * dy - height * dx, True, width)
    _set(pieces[2], width * dy, False, 0.0)
    return 2


@helper
def first_open(
    pieces: Records, size: int, start: float, end: float, left: float, top: float, dx: float, dy: float
) -> int:
    """The first piece with a ray from `start` to `end` that gets both right of `left` and below `top`, or HIDDEN."""
    i = _find(pieces, size, start)
    while i < size and pieces[i].start < end:
        piece = pieces[i]
        if piece.upright:
            if piece.place > left and max(piece.start, start) < piece.place * dy - top * dx:
                return i
        elif piece.place > top and min(pieces[i + 1].start, end) > left * dy - piece.place * dx:
            return i
        i += 1
    return HIDDEN


@helper
def add_face(
    pieces: Records,
    spare: Records,
    size: int,
    first: int,
    start: float,
    end: float,
    upright: bool,
    place: float,
    dx: float,
    dy: float,
) -> int:
    """Let a face stop those rays from `start` to `end` that meet it first. Give the new number of pieces.

    Pieces before `first` are known to stay as they are.
    """
    if end <= max(start, pieces[first].start):
        return size
    while pieces[first + 1].start <= start:
        first += 1
    last, made = first, 0
    while last < size and pieces[last].start < end:
        piece, piece_end = pieces[last], pieces[last + 1].start
        won_from, won_to = max(start, piece.start), min(end, piece_end)
        if piece.upright == upright:
            won_to = won_to if place <= piece.place else won_from
        elif upright:
            won_from = max(won_from, place * dy - piece.place * dx)
        else:
            won_to = min(won_to, piece.place * dy - place * dx)
        if won_from >= won_to:
            won_from = won_to = piece_end
        made = _append(spare, made, piece.start, won_from, piece.upright, piece.place)
        made = _append(spare, made, won_from, won_to, upright, place)
        made = _append(spare, made, won_to, piece_end, piece.upright, piece.place)
        last += 1
    # Join up with equal neighbours, or a wall of many solids would stay as many pieces.
    skipped = int(first > 0 and _same_face(pieces[first - 1], spare[0].upright, spare[0].place))
    last += int(last < size and _same_face(pieces[last], spare[made - 1].upright, spare[made - 1].place))
    growth = made - skipped - (last - first)
    if growth > 0:
        for i in range(size, last - 1, -1):
            pieces[i + growth] = pieces[i]
    elif growth < 0:
        for i in range(last, size + 1):
            pieces[i + growth] = pieces[i]
    for i in range(skipped, made):
        pieces[first + i - skipped] = spare[i]
    return size + growth


@helper
def _find(pieces: Records, size: int, ray: float) -> int:
    """The piece that stops a ray."""
    low = 0
    while size > 1:
        half = size >> 1
        low += half if pieces[low + half].start <= ray else 0
        size -= half
    return low


@helper
def _append(pieces: Records, size: int, start: float, end: float, upright: bool, place: float) -> int:
    if start >= end or (size and _same_face(pieces[size - 1], upright, place)):
        return size
    _set(pieces[size], start, upright, place)
    return size + 1


@helper
def _same_face(piece: Record, upright: bool, place: float) -> bool:
    return bool(piece.upright == upright and piece.place == place)


@helper
def _set(piece: Record, start: float, upright: bool, place: float) -> None:
    piece.start, piece.upright, piece.place = start, upright, place
