"""What the search makes of the state of the world: which states differ, which are further on, and where to go next."""

from collections.abc import Hashable
from functools import cache

from bamf.geometry import TILE, Cell, Point, sign
from bamf.sim import tuning
from bamf.sim.bitset import bitset_of, has, indices
from bamf.sim.runtime import LevelRuntime
from bamf.sim.state import State, Thief
from bamf.sim.world.objectives import exit_is_open

Goal = tuple[Cell, ...]  # Any one of its cells will do.

# Progress is counted in moves, since it is taken off the effort that a subsearch has had.
_DEVICE_PROGRESS = 150


class Worlds:
    """Judges the states of one level. With no guards about, a wire matters only to what moves, or to a holdout."""

    _objective_progress = 2000

    def __init__(self, runtime: LevelRuntime) -> None:
        level = runtime.level
        self._runtime = runtime
        self._level = level
        moved = {each.glyph for each in level.doors} | {each.glyph for each in level.lifts}
        moved |= {each.glyph for each in level.reflectors}
        self._holdouts = [index for index, each in enumerate(level.objectives) if each.kind == "holdout"]
        tended = {level.objectives[index].glyph for index in self._holdouts}
        self._movers = self._switches_wired_to(moved)
        self._wired = self._switches_wired_to(moved | tended)
        self._counted = self._switches_wired_to({each.glyph for each in level.wiring.interlocks if each.needs})
        self._spent = cache(self._spent_switches)
        opens_a_way = [each.kind == "key" or not moved.isdisjoint(each.wires) for each in level.objectives]
        self._wanted = runtime.required | bitset_of(opens_a_way)
        self._plate_at = {cell: index for cell, index in runtime.plate_at.items() if has(self._wired, index)}
        self.uses_weights = bool(self._plate_at and level.entities["sandbag"])
        self.opened_by_guards = 0  # the doors that a patrol goes through
        self.uses_speed = bool(level.chute_at or level.board_groups)

    def key(self, state: State) -> Hashable:
        """Return the part of a state that decides which subsearch it belongs to."""
        devices = state.devices
        clocks = tuple(left // tuning.TICKS_PER_SECOND for _, left in state.holding_out)
        weights = (state.thief.carrying, self._weights(state)) if self.uses_weights else None
        pace = _pace(state.thief) if self.uses_speed else None
        wires = devices.thrown & self._wired & ~self._spent(devices.met), devices.met
        return state.taken, state.done, clocks, wires, devices.pushed, devices.broken, weights, pace

    def lasting_key(self, state: State) -> Hashable:
        """Return a state's `key` without the doors that the thief has pushed, which he can push again."""
        return self.key(state._replace(devices=state.devices._replace(pushed=0)))

    def progress(self, state: State) -> int:
        """Return a score that grows as objectives are done and ways are opened."""
        devices = state.devices
        opened = devices.pushed.bit_count() - devices.shut.bit_count() + devices.broken.bit_count()
        opened += (devices.thrown & self.useful_switches(state) | self._spent(devices.met)).bit_count()
        if self.uses_weights:
            opened += (state.thief.carrying is not None) + 2 * len(self._weighed_plates(state))
        begun = (self._level.objectives[index].duration for index in self._holdouts if has(state.taken, index))
        held_out = (
            sum(map(tuning.ticks, begun)) - sum(left for _, left in state.holding_out)
        ) // tuning.TICKS_PER_SECOND
        objectives = state.taken.bit_count() + state.done.bit_count()
        return self._objective_progress * objectives + _DEVICE_PROGRESS * (opened + held_out)

    def useful_switches(self, state: State) -> int:
        """Return the bitset of the switches that are worth throwing. A holdout's are once it has begun."""
        movers = self._movers & ~self._spent(state.devices.met)
        if not state.holding_out:
            return movers
        return movers | self._switches_wired_to({self._level.objectives[i].glyph for i, _ in state.holding_out})

    def plate_under(self, base: Point) -> int | None:
        """Return the index among the switches of the plate that matters under the middle of an item's base."""
        return self._plate_at.get(cell_over(base))

    def goals(self, state: State) -> list[list[Goal]]:
        """Return the places where the thief could change the world, in groups from the most promising down."""
        level, thief = self._level, state.thief
        prizes: list[Goal] = [
            (level.objectives[index].cell,)
            for index in indices(self._wanted & ~state.taken)
            if not (level.objectives[index].kind == "captive" and thief.captive is not None)
        ]
        if level.exits and (exit_is_open(self._runtime, state) or thief.captive is not None):
            prizes.append(level.exits)
        if thief.vy >= tuning.LOUD:
            prizes += [(cell,) for cell in level.chute_at]
        useful, thrown = self.useful_switches(state), state.devices.thrown
        lacking = useful & self._counted & ~thrown
        # Any other switch may only undo what has been done, so it comes after everything else.
        others = useful & ~lacking & ~(thrown & self._runtime.sensors)
        needed, spare = ([level.switches[index].cells for index in indices(each)] for each in (lacking, others))
        if self.uses_weights and thief.carrying:
            bare = sorted(set(self._plate_at.values()) - self._weighed_plates(state))
            return [[level.switches[index].cells for index in bare], prizes, needed, spare]
        for each in state.loose if self.uses_weights else ():
            if each.item.is_heavy:
                base = each.x, each.y
                (needed if self.plate_under(base) is None else spare).append((cell_over(base),))
        return [prizes, needed, spare]

    def _switches_wired_to(self, glyphs: set[str]) -> int:
        return bitset_of([not glyphs.isdisjoint(switch.wires) for switch in self._level.switches])

    def _spent_switches(self, met: int) -> int:
        """Return the bitset of the switches that can do nothing more, since all that they work has latched."""
        interlocks = self._level.wiring.interlocks
        latched = {interlocks[index].glyph for index in indices(met) if interlocks[index].latch}
        return self._movers & bitset_of([latched.issuperset(switch.wires) for switch in self._level.switches])

    def _weights(self, state: State) -> Hashable:
        """Return where the sandbags lie, whichever is which. All the places on one plate count as one."""
        bases = [(each.x, each.y) for each in state.loose if each.item.is_heavy and not each.is_moving]
        elsewhere = frozenset(cell_over(base) for base in bases if self.plate_under(base) is None)
        return self._weighed_plates(state), elsewhere, len(bases)

    def _weighed_plates(self, state: State) -> frozenset[int]:
        resting = (each for each in state.loose if each.item.is_heavy and not each.is_moving)
        return frozenset(plate for each in resting if (plate := self.plate_under((each.x, each.y))) is not None)


def cell_over(base: Point) -> Cell:
    """Return the cell that holds the lowest part of a body, given the middle of its base."""
    return Cell(base[0] // TILE, (base[1] - 1) // TILE)


def _pace(thief: Thief) -> Hashable:
    """Return which way the thief is going at speed, if he is, and whether that speed would kill him at a wall.

    Speed is rare among a search's states. Each pace has its own subsearch, so that slow states cannot crowd it out.
    """
    if thief.is_hurtling:
        return sign(thief.vx), abs(thief.vx) >= tuning.LOUD, abs(thief.vx) >= tuning.FATAL
    return thief.vy >= tuning.LOUD
