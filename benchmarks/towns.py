"""Levels of any size, made by repeating one storey, for measuring how costs grow."""

from bamf.level import Level, parse_level

_STOREY = (
    "....#########################-=-############################....",
    "....#...............#.........=.........#.........b........#....",
    "....|.......a.......#.........=.........#..................|....",
    "....|...............#.........=.........#..................|....",
    "....|.........................=............................|....",
    "....|.........................=............................|....",
    "....#.........................=............................#....",
    "....#...#.....................=.............##.............#....",
)
_HEADER = "bamf 1\nambient: intensity=0.1\nsun: angle=65 intensity=0.6\nsky: intensity=0.4\n[map]\n"
_LEGEND = """
[legend]
a = lamp radius=11 color=#ffd9a0
b = lamp radius=11 color=#80b0ff
s = switch wires=a,b
"""
_FIRST_GLYPH = 0x4E00  # Far more glyphs are needed than ASCII has.


def town_text(width: int, height: int, guards: int = 0, kind: str = "guard") -> str:
    """Return a level of flats under a strip of sky. The thief starts on the top storey, between a door and a switch."""
    rows = [["."] * width for _ in range(8)]
    rows += [list((_STOREY[row % 8] * (width // 64 + 1))[:width]) for row in range((height - 9) // 8 * 8)]
    rows += [["#"] * width for _ in range(height - len(rows))]
    rows[15][5:7] = "@s"
    for row in (12, 13, 14, 15):
        rows[row][4] = "/"
    legend = _LEGEND
    floors = [(row, left) for row in range(23, height - 1, 8) for left in range(0, width - 63, 64)]
    for index in range(guards):
        row, left = floors[index % len(floors)]
        guard, there, back = (chr(_FIRST_GLYPH + 3 * index + offset) for offset in range(3))
        shift = left + index // len(floors)
        rows[row][shift + 22], rows[row][shift + 48], rows[row][shift + 10] = guard, there, back
        legend += f"{guard} = {kind} patrol={there},{back}\n{there} = marker\n{back} = marker\n"
    return _HEADER + "\n".join(map("".join, rows)) + legend


def town(width: int, height: int, guards: int = 0, kind: str = "guard") -> Level:
    return parse_level(town_text(width, height, guards, kind))
