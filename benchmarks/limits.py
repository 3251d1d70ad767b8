"""The budgets of levels at the documented limits. Times are CPU time, summed over all threads."""

import statistics
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import product

from bamf.analysis.checks import check_level
from bamf.bench.frames import Playthrough
from bamf.bench.timing import memory_mb
from bamf.level import Level, parse_level
from bamf.level.entity_types import MAX_SIDE
from bamf.render.screenshot import open_compositor
from bamf.replay.format import Replay, aim_at
from bamf.sim.preview.aim import Aim
from bamf.sim.preview.teleport import preview
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, Held
from bamf.sim.step import first_state

_Place = tuple[int, int]
_FIRST_GLYPH = 0x4E00  # Far more glyphs are needed than ASCII has.
_STOREY = 8
_FLOORS = range(MAX_SIDE - 2, _STOREY, -_STOREY)  # the rows that bodies stand in, from the bottom up


def _cpu_ms(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def _tower(things: dict[_Place, str], legend: str, hall: int = 0) -> str:
    """Return the largest map, all floors and ladders, with `hall` open rows at the bottom and a sealed strip on top."""
    rows = [["."] * MAX_SIDE for _ in range(MAX_SIDE)]
    for row in range(MAX_SIDE - 1, _STOREY, -1):
        if not MAX_SIDE - 1 - hall < row < MAX_SIDE - 1:
            if row % _STOREY == _STOREY - 1:
                rows[row] = ["#"] * MAX_SIDE
            # Guards leave a ladder only at its ends, so each storey's ladders are clear of the next one's.
            for column in range(63 - (row + 1) // _STOREY % 2 * 32, MAX_SIDE * (row < MAX_SIDE - 1), 64):
                rows[row][column] = "="
    rows[3] = ["#"] * MAX_SIDE
    for (column, row), glyph in {(1, _FLOORS[0]): "@", (0, _FLOORS[0]): ">", **things}.items():
        rows[row][column] = glyph
    return "bamf 1\nambient: intensity=0.1\n[map]\n" + "\n".join(map("".join, rows)) + f"\n[legend]\n{legend}\n"


def _spread(count: int, first_column: int = 10) -> list[_Place]:
    """Return cells on floors all over the map, clear of the ladders."""
    places = list(product(range(first_column, MAX_SIDE, 16), _FLOORS))
    return places[:: len(places) // count][:count]


def _patrols(guards: int, stop_of: Callable[[int, _Place], _Place]) -> str:
    """Return a level whose guards each patrol between their spawn and the cell that `stop_of` gives."""
    things: dict[_Place, str] = {}
    legend: list[str] = []
    for index, spawn in enumerate(_spread(guards)):
        guard, home, stop = (chr(_FIRST_GLYPH + 3 * index + offset) for offset in range(3))
        things |= {spawn: guard, (spawn[0] + 1, spawn[1]): home, stop_of(index, spawn): stop}
        legend += f"{guard} = guard patrol={stop},{home}", f"{home} = marker", f"{stop} = marker"
    return _tower(things, "\n".join(legend))


def _sealed_stop(index: int, _: _Place) -> _Place:
    return index, 2


def _far_stop(_: int, spawn: _Place) -> _Place:
    return (spawn[0] + MAX_SIDE // 2 + 2) % MAX_SIDE, _FLOORS[(_FLOORS.index(spawn[1]) + 64) % len(_FLOORS)]


def _near_stop(_: int, spawn: _Place) -> _Place:
    return spawn[0] - 20 if spawn[0] % 64 > 20 else spawn[0] + 20, spawn[1]


def _everything() -> str:
    """Return a level with the most allowed of each kind. The switch by the thief works every lamp, door and lift."""
    things = {(2, _FLOORS[0]): "s"}
    kinds = {"*": 4096, "/": 4096, "s": 4095, ":": 4096, "!": 4096, "$": 4096, "G": 512, "C": 512, "S": 512, "L": 512}
    for column, (glyph, count) in enumerate(kinds.items(), start=4):
        things |= {(x, y - 3 * (glyph in "*:CSL")): glyph for x, y in _spread(count, column)}
    return _tower(things, "s = switch wires=*,/,L\nC = camera\nS = searchlight\nL = lift")


def _in_view(glyph: str, count: int, legend: str = "") -> str:
    """Return a level with `count` things of one glyph in the first view."""
    places = list(product(range(3, 61), range(MAX_SIDE - 34, MAX_SIDE - 16)))
    return _tower(dict.fromkeys(places[:: len(places) // count][:count], glyph), legend, hall=40)


def checking() -> str:
    """Time `bamf check` on each level."""
    texts = {
        "no guards": _tower({}, ""),
        "50 stops that cannot be walked to": _patrols(50, _sealed_stop),
        "512 such": _patrols(512, _sealed_stop),
        "50 stops half the map away": _patrols(50, _far_stop),
        "512 such far stops": _patrols(512, _far_stop),
        "every kind at its limit": _everything(),
    }
    seconds = {name: _cpu_ms(partial(_check, text)) / 1000 for name, text in texts.items()}
    return "; ".join(f"{name} {each:.1f} s" for name, each in seconds.items()) + f"; {memory_mb():.0f} MB"


def _check(text: str) -> None:
    check_level(LevelRuntime(parse_level(text)))


def frames() -> str:
    """Time whole frames of each level."""
    texts = {
        "nothing": _tower({}, "", hall=40),
        "64 searchlights in view": _in_view("S", 64, "S = searchlight"),
        "512 in view": _in_view("S", 512, "S = searchlight"),
        "512 cameras in view": _in_view("C", 512, "C = camera sweep=70"),
        "512 guards on patrol": _patrols(512, _near_stop),
        "512 on far patrols": _patrols(512, _far_stop),
        "every kind at its limit": _everything(),
    }
    results = (f"{name} {_frame_ms(parse_level(text))}" for name, text in texts.items())
    return "; ".join(results) + f"; {memory_mb():.0f} MB"


def _frame_ms(level: Level) -> str:
    """Report the median and worst of 30 frames. Part of the way through, the thief throws any switch beside him."""
    with closing(open_compositor("cpu", (1280, 720))) as compositor:
        game = Playthrough(level, Replay({}, 0, {}), compositor)
        commands = (Command(Held.USE if tick == 20 else Held.NOTHING) for tick in range(32))
        times = [_cpu_ms(partial(game.frame, command)) for command in commands][2:]
    return f"{statistics.median(times):.0f} ms (worst {max(times):.0f})"


def cursor() -> str:
    """Time the teleport's preview over falls of several heights."""
    falls = {
        "6 tiles": (6, "...", Held.NOTHING),
        "1,000 tiles onto hay": (1000, "~..", Held.NOTHING),
        "1,000 tiles with a key held": (1000, "...", Held.RIGHT),
        "14 tiles onto a guard": (14, "G..", Held.NOTHING),
        "110 tiles onto hay near a guard": (110, "~.G", Held.NOTHING),
        "1,000 tiles onto hay near a guard": (1000, "~.G", Held.NOTHING),
    }
    results = []
    for name, (height, ground, held) in falls.items():
        rows = ["." * 300] * height + [f"@....{ground}", "#" * 300]
        runtime = LevelRuntime(parse_level("bamf 1\nambient: intensity=0.1\n[map]\n" + "\n".join(rows)))
        look = partial(preview, runtime, first_state(runtime)._replace(held=held), Aim(aim_at(5.5, 1)))
        results.append(f"{name} {statistics.median(_cpu_ms(look) for _ in range(9)):.1f} ms")
    return "; ".join(results)
