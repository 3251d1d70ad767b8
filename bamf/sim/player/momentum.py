"""What chutes, boards, piles and walls do to a body at speed. collision.py asks as it moves the thief or an item."""

from bamf.geometry import TILE, Box, sign
from bamf.level.model import Chute
from bamf.sim import tuning
from bamf.sim.events import BoardsBroken, ChuteEntered, Crashed, Event, FellIntoPile, Noise
from bamf.sim.state import Stance, Thief
from bamf.sim.terrain import Terrain


def fall_into_chute(body: Thief, fall: int, terrain: Terrain, events: list[Event]) -> Thief | None:
    """Return the body on its way out of a chute, if a fall of this length takes any of it to the bottom of one."""
    box = body.box
    reached = [
        each
        for each in _chutes_in(Box(box.left, body.y - 1, box.right, body.y + fall), terrain)
        if each.cell.box.bottom <= body.y + fall
    ]
    if not reached:
        return None

    def rank(each: Chute) -> tuple[int, int, int]:
        x = each.cell.centre[0]
        return each.cell.row, abs(x - body.x), -x * body.facing

    chute = min(reached, key=rank)
    turned = _afresh(body)._replace(y=chute.cell.box.bottom, vx=chute.facing * body.vy, vy=0, facing=chute.facing)
    events.append(ChuteEntered(turned.feet, chute.number, body.vy, upward=False))
    # Under a chute with no floor the body starts just below it, or the chute would catch it again.
    gap = terrain.drop(turned.box, 1, ())
    return turned._replace(y=turned.y + gap, stance=Stance.AIRBORNE if gap else Stance.STANDING)


def fly_into_chute(body: Thief, terrain: Terrain, events: list[Event]) -> Thief | None:
    """Return the body on its way up, if this tick's mostly sideways flight takes it into a chute by the mouth."""
    if abs(body.vx) < abs(body.vy):
        return None
    way, dx = sign(body.vx), terrain.sweep_x(body.box, body.vx)
    soles = body.box._replace(top=body.y - 1)
    entered = []
    for each in _chutes_in(soles.union(soles.moved(dx, 0)), terrain):
        ahead = (each.cell.centre[0] - body.x) * way
        if each.facing == -way and -TILE // 2 < ahead <= abs(dx):
            entered.append((max(ahead, 0), each.number))
    if not entered:
        return None
    ahead, chute = min(entered)
    speed = abs(body.vx)
    turned = _afresh(body)._replace(x=body.x + way * ahead, vx=0, vy=-speed, stance=Stance.AIRBORNE, launched=True)
    events.append(ChuteEntered(turned.feet, chute, speed, upward=True))
    return turned


def plough_into_pile(body: Thief, terrain: Terrain, events: list[Event]) -> Thief:
    """Take a sideways flight in silence, if the body is in a pile."""
    if not terrain.level.cushions.overlaps(body.box):
        return body
    events.append(FellIntoPile(body.feet, abs(body.vx)))
    return body._replace(vx=sign(body.vx) * tuning.PILE_SINK)


def break_through(body: Thief, way: tuple[int, int], terrain: Terrain, events: list[Event]) -> Thief | None:
    """Return the body slowed but still going, if at loud speed it is up against boards in this direction."""
    speed = body.vx * way[0] + body.vy * way[1]
    groups = terrain.boards_in(body.box.moved(*way)) if speed >= tuning.LOUD else None
    if not groups:
        return None
    already = {event.boards for event in events if isinstance(event, BoardsBroken)}
    for group in sorted(groups - already):
        events += BoardsBroken(body.centre, group, speed), Noise(body.centre, tuning.BOARDS_NOISE)
    lost = speed // tuning.BOARDS_TAKE
    # Nobody on the far side of the boards has heard this fall coming.
    slowed = body._replace(arrived_slowly=False, fall_built_at=None)
    return slowed._replace(vx=body.vx - way[0] * lost, vy=body.vy - way[1] * lost)


def crash(body: Thief, way: tuple[int, int], terrain: Terrain, events: list[Event]) -> None:
    """Report a blow at loud speed against a wall or a ceiling. The map's edge cannot be seen, so it does no harm."""
    speed = body.vx * way[0] + body.vy * way[1]
    if speed >= tuning.LOUD and terrain.solid.overlaps(body.box.moved(*way)):
        events += Crashed(body.feet, speed, overhead=way[1] < 0), Noise(body.centre, tuning.LANDING_NOISE)


def _chutes_in(box: Box, terrain: Terrain) -> list[Chute]:
    level = terrain.level
    cells = box.cells() if level.chutes.overlaps(box) else ()
    return [level.chute_at[cell] for cell in cells if cell in level.chute_at]


def _afresh(body: Thief) -> Thief:
    """Return the body without what it remembers of its last jump or fall."""
    return body._replace(jumping=False, coyote=0, fallen=0, arrived_slowly=False, fall_built_at=None)
