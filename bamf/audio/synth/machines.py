"""The sounds of doors, switches, floors and lamps."""

from bamf.audio.synth.waves import (
    Dice,
    Wave,
    after,
    contour,
    cycles,
    mix,
    noise,
    puff,
    resonate,
    ring,
    swell,
    thump,
)


def door_opens(dice: Dice) -> Wave:
    hinge = cycles(contour(0.32, *dice.uniform(55, 130, 4))) % 1 - 0.5
    return mix(_click(dice, 1300), after(0.04, 0.5 * resonate(hinge, (720, 1250, 1900), 120) * swell(0.32)))


def door_shuts(dice: Dice) -> Wave:
    wood = mix(thump(0.2, 140, 75), 0.5 * ring(0.15, [190, 310, 520]), 0.6 * puff(dice, 0.08, 200, 1500))
    return mix(wood, after(0.045, 0.5 * _click(dice, 1500)))


def shutter(dice: Dice) -> Wave:
    slats = (after(0.028 * slat, 0.35 * _click(dice, dice.uniform(650, 950))) for slat in range(9))
    return mix(*slats, 0.4 * noise(dice, 0.28, 120, 700) * swell(0.28), after(0.25, lift_jolt(dice)))


def switch(dice: Dice) -> Wave:
    return mix(0.5 * _click(dice, 1700), after(0.04, mix(_click(dice, 1050), 0.6 * thump(0.07, 260, 160))))


def tick(dice: Dice) -> Wave:
    return _click(dice, dice.uniform(1300, 1700))


def crack(dice: Dice) -> Wave:
    return mix(0.5 * puff(dice, 0.3, 120, 600), _rubble(dice, 0.35, 9, 1000, 5000))


def collapse(dice: Dice) -> Wave:
    return mix(0.7 * thump(0.3, 110, 50), puff(dice, 0.7, 70, 600, attack=0.02), _rubble(dice, 0.55, 18, 400, 2600))


def lamp_out(dice: Dice) -> Wave:
    shards = (after(dice.uniform(0.02, 0.3), 0.25 * ring(0.14, [dice.uniform(2800, 7000)])) for _ in range(10))
    return mix(0.7 * thump(0.05, 700, 300), puff(dice, 0.12, 1800, 9000), *shards)


def lift_jolt(dice: Dice) -> Wave:
    return mix(thump(0.2, 120, 65), 0.5 * ring(0.3, [233, 391, 647, 1030]), 0.4 * puff(dice, 0.04, 500, 3000))


def _click(dice: Dice, pitch: float) -> Wave:
    return mix(ring(0.045, [pitch, 1.6 * pitch, 2.7 * pitch]), 0.7 * puff(dice, 0.012, 1000, 6000, attack=0.0005))


def _rubble(dice: Dice, seconds: float, pieces: int, low: float, high: float) -> Wave:
    """Ever fewer and fainter."""
    shares = (piece / pieces for piece in range(pieces))
    return mix(
        *(after(seconds * share * dice.uniform(0.7, 1), (1 - share) * puff(dice, 0.04, low, high)) for share in shares)
    )
