"""Reads a level's switches and the conditions on its wires, and finds the wiring that could never work."""

from collections import Counter

from bamf.geometry.regions import connected_regions
from bamf.level.entity_types import ENTITY_TYPES, MAX_NEEDS, Role, types_with_role
from bamf.level.model import Switch
from bamf.level.parser.entries import Entry
from bamf.level.parser.tilemap import TileMap
from bamf.level.wiring import Condition
from bamf.textfile import Errors, quote

_MOST_NAMED = 8  # glyphs in one error


def read_switches(tilemap: TileMap) -> tuple[Switch, ...]:
    """Return the switches type by type, in reading order. Neighbouring cells of one sensor's glyph are one switch."""
    switches: list[Switch] = []
    for kind in types_with_role(Role.SWITCH):
        of_this_kind = []
        for glyph, entry in tilemap.entries(kind).items():
            cells = tilemap.cells_of(glyph)
            for region in connected_regions(cells) if entry.type.is_sensor else [(cell,) for cell in cells]:
                in_order = tuple(sorted(region, key=lambda cell: cell[::-1]))
                of_this_kind.append(Switch(kind, in_order, glyph, **entry.values))
        switches += sorted(of_this_kind, key=lambda switch: switch.cells[0][::-1])
    return tuple(switches)


def read_conditions(tilemap: TileMap, switches: tuple[Switch, ...], errors: Errors) -> dict[str, Condition]:
    """Return the condition of each glyph that has one. A holdout needs all the wires to it, unless it says less."""
    wires_to = Counter(glyph for switch in switches for glyph in set(switch.wires))
    for glyph, entry in tilemap.entries(*types_with_role(Role.OBJECTIVE)).items():
        wires_to.update(_wires_from(tilemap, glyph, entry))
    conditions = {}
    for glyph, entry in tilemap.entries(*(kind for kind, row in ENTITY_TYPES.items() if row.wirable)).items():
        needs, latch, count = entry.values.get("needs", 0), entry.values.get("latch", False), wires_to[glyph]
        if needs > count:
            found = "nothing is" if not count else f"only {count} thing{'s are' if count > 1 else ' is'}"
            remedy = f"put wires={glyph} on more, or need fewer. Plates or triggers that touch count as one"
            errors.add(*entry.place_of("needs"), f"needs: {found} wired to {quote(glyph)}; {remedy}")
        elif latch and not count:
            message = f"latch: nothing is wired to {quote(glyph)}; put wires={glyph} on a switch"
            errors.add(*entry.place_of("latch"), message)
        if entry.kind == "holdout":
            needs = needs or count
            if needs > MAX_NEEDS:
                message = f"{count} things are wired to this holdout; give it needs={MAX_NEEDS} or less"
                errors.add(entry.line, 0, message)
        if needs or latch:
            conditions[glyph] = Condition(needs, latch)
    _check_holdouts_can_run(tilemap, conditions, wires_to, errors)
    return conditions


def check_lockdown_names_no_holdout(tilemap: TileMap, lockdown: Entry, errors: Errors) -> None:
    """Report each holdout that a stage of the lockdown names."""
    holdouts = tilemap.entries("holdout")
    for stage, glyphs in lockdown.values.items():
        for glyph in filter(holdouts.__contains__, glyphs):
            message = f"{stage}: {quote(glyph)} is a holdout, which a lockdown cannot switch; do not name it"
            errors.add(*lockdown.place_of(stage), message)


def _wires_from(tilemap: TileMap, glyph: str, objective: Entry) -> dict[str, int]:
    """Count the wires that lead to each glyph from the objectives with this one."""
    return dict.fromkeys(objective.values["wires"], len(tilemap.cells_of(glyph)))


def _check_holdouts_can_run(
    tilemap: TileMap, conditions: dict[str, Condition], wires_to: Counter[str], errors: Errors
) -> None:
    """Report each holdout that is wired to itself, or whose clock waits on holdouts that wait on one another."""
    holdouts = tilemap.entries("holdout")
    for glyph, entry in holdouts.items():
        if glyph in entry.values["wires"]:
            errors.add(*entry.place_of("wires"), "wires: a holdout cannot keep itself going; wire a pump to it")
            return
    # One that needs more wires than it has is reported already.
    stuck = {glyph for glyph in holdouts if glyph in conditions and conditions[glyph].needs <= wires_to[glyph]}
    live_wires = wires_to.copy()  # those that come from no stuck holdout
    for glyph in stuck:
        live_wires.subtract(_wires_from(tilemap, glyph, holdouts[glyph]))
    to_check = list(stuck)
    while to_check:
        glyph = to_check.pop()
        if glyph in stuck and live_wires[glyph] >= conditions[glyph].needs:
            stuck.remove(glyph)
            live_wires.update(_wires_from(tilemap, glyph, holdouts[glyph]))
            to_check += holdouts[glyph].values["wires"]
    if stuck:
        names = ", ".join(map(quote, sorted(stuck)[:_MOST_NAMED]))
        message = f"these holdouts wait on one another, so their clocks can never run: {names}; unwire one"
        errors.add(holdouts[min(stuck)].line, 0, message)
