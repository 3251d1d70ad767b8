"""Random levels and random input, for property tests of the rules."""

import random

from hypothesis import strategies as st

from bamf.geometry import TILE
from bamf.level import parse_level
from bamf.sim import tuning
from bamf.sim.bitset import has
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import Command, Held, Stance
from helpers.support import level_text

WIDTH, HEIGHT = 25, 16
seeds = st.integers(0, 2**32)


def random_rows(rng, extra=""):
    glyphs = "." * 40 + "#" * 5 + "|+%--==^~:/D" + extra
    rows = [
        [
            rng.choice("####-=" + "WW" * bool(extra) if row % 5 == 0 < row and rng.random() < 0.8 else glyphs)
            for _ in range(WIDTH)
        ]
        for row in range(HEIGHT - 1)
    ]
    rows.append(["#"] * WIDTH)
    # The thief faces the middle of the map, so he must not start in it.
    columns = rng.sample([column for column in range(WIDTH) if 2 * column + 1 != WIDTH], 20)
    for glyph, column in zip("@GFZ12**s$&c>L3/BBRC", columns, strict=True):
        row = rng.choice([4, 9, 14])
        rows[row - 1][column], rows[row][column], rows[row + 1][column] = "/" if glyph == "/" else ".", glyph, "#"
    rows[0][0] = "D"
    return ["".join(row) for row in rows]


def with_wiring(rows, rng):
    """Return the rows with plates, pumps and a holdout on floors, and triggers, wired loot and a hook anywhere."""
    rows = [list(row) for row in rows]
    air = [(x, y) for y in range(HEIGHT - 1) for x in range(WIDTH) if rows[y][x] == "."]
    rng.shuffle(air)
    floors = [(x, y) for x, y in air if rows[y + 1][x] in "#-W"][:9]
    others = [place for place in air if place not in floors]
    for glyph, (x, y) in [*zip("HpPPPQQQp", floors, strict=False), *zip("kttttuuuu$$", others, strict=False)]:
        rows[y][x] = glyph
    return ["".join(row) for row in rows]


def random_runtime(seed, mirrored=False, momentum=False, heist=False):
    """Return a small level with every material, four guards, and one of most other things.

    Two seeds in three give sentries, a marksman, a reserve and a lockdown. The third gives ordinary guards.
    With `momentum` it also has chutes, boards, sandbags, lanterns and fragile lamps.
    With `heist` it also has every source of wires, things that count them, keyholes, waits and a carried key.
    """
    rows = random_rows(random.Random(seed), "." * 40 + "WW(())bblf" if momentum else "")
    left, right = ("right", "left") if mirrored else ("left", "right")
    is_wary = seed % 3 > 0
    kind, watcher, reserve = ("sentry", "marksman", "sentry on=no") if is_wary else ("guard",) * 3
    legend = (
        f"G = {kind} facing={left} patrol=1,2; F = {watcher} facing={right}; Z = {kind} facing={left} asleep=yes;"
        f"R = {reserve} facing={right}; B = bell; C = camera cone=120;"
        "1 = marker; 2 = marker; 3 = marker; L = lift to=3 wait=0.2;"
        "D = shutter; s = switch wires=*,D; c = captive time=0.1;"
        f"( = chute facing={left}; ) = chute facing={right}; W = boards; b = sandbag; l = lantern radius=4;"
        "f = lamp radius=3 fragile=yes"
    )
    if heist:
        rows = with_wiring(rows, random.Random(seed))
        legend = legend.replace("patrol=1,2", "patrol=1,2 wait=0.2,0 carries=k").replace(
            "wait=0.2;", "wait=0.2 needs=2;"
        )
        legend += (
            "; P = plate wires=D,L; Q = plate time=0.2 wires=/,*; t = trigger time=0.1 wires=D,L,H;"
            "u = trigger wires=/;"
            "$ = loot wires=D,L; p = pump time=1 wires=H; H = holdout time=0.1 duration=1 needs=1 wires=D;"
            "k = key time=0.1 wires=*; / = door keyhole=yes key=k; * = lamp needs=1 latch=yes"
        )
    light = f"sun: angle={-30 if mirrored else 30} intensity=0.2"
    light += "\nlockdown: first=R,D second=*,L third=D,/" * is_wary
    return LevelRuntime(
        parse_level(level_text("\n".join(row[::-1] if mirrored else row for row in rows), legend, light))
    )


class RandomPlayer:
    """A player who presses buttons and clicks at random, mostly near the thief."""

    def __init__(self, seed):
        self.rng, self.held = random.Random(seed), Held.NOTHING

    def command(self, state):
        if self.rng.random() < 0.15:
            self.held ^= self.rng.choice(list(Held))
        reach = self.rng.choice([2, 6, 30]) * 20
        aim = tuple(at + self.rng.randint(-reach, reach) * TILE // 20 for at in state.thief.centre)
        return Command(self.held, aim if self.rng.random() < 0.1 else None)


class Acrobat(RandomPlayer):
    """A random player who also picks things up, and is now and then put beside something or given a high speed.

    Sometimes he is stood at a holdout or a pump, and works at it for as long as it takes.
    """

    working = 0  # ticks

    def command(self, state):
        if self.working:
            self.working -= 1
            return Command(Held.USE)
        command = super().command(state)
        return command._replace(held=command.held & ~Held.CARRY | Held.CARRY * (self.rng.random() < 0.12))

    def shove(self, level, state):
        """Return a function that changes a state if given 1, or its mirror image if given -1."""
        rng = self.rng
        if self.working or rng.random() > 0.12:
            return lambda runtime, state, way=1: state
        if (job := _next_job(level, state)) and rng.random() < 0.3:
            cell, self.working = job
            return _placing(*cell.foot, vx=0, vy=0)
        vx, vy = (tuning.speed(rng.randint(-40, 40)) * rng.randint(0, 1) for _ in "xy")
        guards = [(guard.x, guard.y) for guard in state.guards if guard.y <= HEIGHT * TILE]
        items = [(each.x, each.y) for each in state.loose]
        chutes = [cell.foot for cell in level.chute_at]
        on_boards = [(cell.foot[0], cell.box.top) for cell in level.board_group_at]
        wired = [[source.cell.foot for source in level.wiring.sources if source.wires]] if level.conditions else []
        x, y = rng.choice(rng.choice([guards, items, chutes, on_boards, *wired]) or [state.thief.feet])
        return _placing(x, y, vx, vy)


def _next_job(level, state):
    """Return the cell of a holdout that has not begun, or of a pump while one has, and the ticks to spend there."""
    for index, each in enumerate(level.objectives):
        if each.kind == "holdout" and not has(state.taken, index):
            return each.cell, tuning.ticks(each.time) + 2
    pumps = [each.cell for each in level.switches if each.kind == "pump"]
    return (pumps[0], tuning.PUMP + 2) if pumps and state.holding_out else None


def _placing(x, y, vx, vy):
    def apply(runtime, state, way=1):
        thief = state.thief._replace(vx=way * vx, vy=vy, stance=Stance.AIRBORNE, jumping=False)
        there = thief._replace(x=x if way > 0 else WIDTH * TILE - x, y=y)
        return state._replace(thief=there if runtime.terrain(state.devices).fits(there.box) else thief)

    return apply


def undying(state):
    """Return the state with its ending undone and the guards' aim reset, so that play can go on."""
    return state._replace(death=None, won=False, guards=tuple(guard._replace(aim=0) for guard in state.guards))


def mirror(command):
    """Return the command that does the same in a mirrored random level."""
    swapped = command.held & ~(Held.LEFT | Held.RIGHT)
    swapped |= Held.LEFT * (Held.RIGHT in command.held) | Held.RIGHT * (Held.LEFT in command.held)
    return Command(Held(swapped), command.teleport and (WIDTH * TILE - command.teleport[0], command.teleport[1]))
