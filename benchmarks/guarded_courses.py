"""Seeded guarded courses for the solver: a row of dark rooms, each with a safe in watched light."""

import random
from collections.abc import Callable

from bamf.level import Level, parse_level

_WIDTH, _HEIGHT = 34, 14  # of a room, with its floor, its ceiling and its east wall
_GROUND = _HEIGHT - 2


class _Room:
    """A room being furnished. `safe` is the column of its safe."""

    def __init__(self, rng: random.Random, legend: list[str]) -> None:
        self.rng = rng
        self.rows = [
            ["#"] * _WIDTH if row in (0, _HEIGHT - 1) else [*"." * (_WIDTH - 1), "#"] for row in range(_HEIGHT)
        ]
        self.safe = rng.randint(13, 19)
        self.side = rng.choice((-1, 1))
        self._legend = legend
        self.put(self.safe, _GROUND, f"safe time={rng.uniform(1.5, 3):.1f}")

    def put(self, column: int, row: int, entry: str) -> str:
        """Place a thing, and return its glyph."""
        glyph = chr(0x4E00 + len(self._legend))  # A run of thousands of letters begins here.
        self._legend.append(f"{glyph} = {entry}")
        self.rows[row][column] = glyph
        return glyph

    def light_the_safe(self, options: str = "") -> str:
        return self.put(self.safe + self.rng.randint(-1, 1), _GROUND - 5, f"lamp radius=11 intensity=1.5 {options}")

    def post(self, distance: int, kind: str, side: int) -> None:
        """Post a guard on one side of the safe, facing it."""
        helmet = self.rng.choice(("yes", "no"))
        facing = "left" if side > 0 else "right"
        self.put(self.safe + side * distance, _GROUND, f"{kind} facing={facing} helmet={helmet}")


def _patrol(room: _Room) -> None:
    room.light_the_safe()
    stops = [room.put(column, _GROUND, "marker") for column in (3, _WIDTH - 5)]
    kind, helmet = room.rng.choice(("guard", "sentry")), room.rng.choice(("yes", "no"))
    entry = f"{kind} patrol={','.join(stops[:: room.side])} helmet={helmet}"
    room.put(room.safe + room.side * room.rng.randint(2, 8), _GROUND, entry)


def _sweep(room: _Room) -> None:
    kind = room.rng.choice(("camera", "searchlight"))
    if kind == "camera":
        room.light_the_safe()
    period = room.rng.uniform(8, 12)
    room.put(room.safe, 1, f"{kind} direction={25 * room.side} cone=20 sweep=70 radius=20 period={period:.1f}")


def _stare(room: _Room) -> None:
    room.light_the_safe()
    room.post(room.rng.randint(4, 7), room.rng.choice(("guard", "sentry")), room.side)


def _camera_and_switch(room: _Room) -> None:
    lamp, camera = room.light_the_safe(), room.put(room.safe, 1, "camera cone=40")
    wires, time = room.rng.choice((lamp, camera)), room.rng.choice((0, 6))
    room.put(room.safe + 11 * room.side, _GROUND, f"switch wires={wires} time={time}")


def _marksman_and_switch(room: _Room) -> None:
    lamp = room.light_the_safe()
    room.post(12, "marksman", room.side)
    room.put(room.safe - 12 * room.side, _GROUND - 7, f"switch wires={lamp}")
    room.rows[_GROUND - 6][room.safe - 12 * room.side] = "#"


def _two_guards_and_a_bare_lamp(room: _Room) -> None:
    room.put(room.safe, _GROUND - 7, "lamp radius=13 intensity=1.6 fragile=yes")
    room.rows[_GROUND - 6][room.safe + room.side] = "-"
    for side in (-1, 1):
        room.post(room.rng.randint(4, 5), "guard", side)


def _sleeper_and_patrol(room: _Room) -> None:
    _patrol(room)
    room.put(room.safe - room.side, _GROUND, "guard asleep=yes")


_FURNISHINGS: tuple[Callable[[_Room], None], ...] = (
    _patrol,
    _sweep,
    _stare,
    _camera_and_switch,
    _marksman_and_switch,
    _two_guards_and_a_bare_lamp,
    _sleeper_and_patrol,
)


def guarded_course(seed: int, rooms: int = 6) -> Level:
    """Return a level of random rooms between the start and the exit, joined by doors or by high windows."""
    rng, legend = random.Random(seed), list[str]()
    rows = [[*"###"] if row in (0, _HEIGHT - 1) else [*"..#"] for row in range(_HEIGHT)]
    rows[_GROUND][0] = "@"
    for _ in range(rooms):
        glyph, top = rng.choice((("/", _GROUND - 2), ("|", 2)))
        for row in rows[top : top + 3]:
            row[-1] = glyph
        room = _Room(rng, legend)
        rng.choice(_FURNISHINGS)(room)
        rows = [mine + more for mine, more in zip(rows, room.rows, strict=True)]
    rows[_GROUND][-2] = ">"
    lines = "bamf 1", "ambient: intensity=0.1", "[map]", *map("".join, rows), "[legend]", *legend
    return parse_level("\n".join(lines))
