"""The campaign as a whole: its story, what it teaches and when, and the mechanics that it uses."""

from collections import Counter

import pytest
from helpers.campaign import HEISTS, shipped_runtime

from bamf.data import LEVELS
from bamf.level.entity_types import Role, types_with_role
from bamf.level.files import campaign_names
from bamf.level.materials import MATERIALS

pytestmark = pytest.mark.early


@pytest.fixture(scope="module")
def levels():
    return {name: shipped_runtime(name).level for name in campaign_names()}


@pytest.mark.parametrize("name", campaign_names())
def test_a_level_has_its_story(name):
    level = shipped_runtime(name).level
    assert level.title and level.intro and level.outro


def test_the_campaign_is_all_that_is_in_the_folder_and_is_as_large_as_it_claims(levels):
    assert sorted(path.stem for path in LEVELS.glob("*.bamf")) == sorted(campaign_names())
    assert all(levels[name].width >= 160 and levels[name].height >= 60 for name in HEISTS if name != "gaol")
    assert levels[campaign_names()[-1]].width >= 256 and levels[campaign_names()[-1]].height >= 100
    assert all(any(each.required for each in level.objectives) for level in levels.values())


def test_somebody_is_awake_from_the_second_level_and_there_are_sentries_from_the_fourth(levels):
    awake = [{guard.kind for guard in level.guards if guard.on and not guard.asleep} for level in levels.values()]
    assert awake[:3] == [set(), {"guard"}, {"guard"}]
    assert all("sentry" in kinds for kinds in awake[3:])


def test_no_hint_is_in_two_levels(levels):
    told = Counter(text for level in levels.values() for text in {hint.text for hint in level.hints})
    assert [text for text, count in told.items() if count > 1] == []


def mechanics(level):
    """Return, for each mechanic, a value that is true if the level uses it."""
    lamps, objectives = level.lamps, level.objectives
    placed = {each.kind for each in (*objectives, *level.doors, *level.cameras, *level.guards, *level.switches)}
    motions = [each.motion for each in lamps if each.motion]
    return {
        **{kind: any(level.terrain[kind].rows) for kind in MATERIALS},
        **{
            kind: kind in placed
            for role in (Role.OBJECTIVE, Role.DOOR, Role.CAMERA, Role.GUARD, Role.SWITCH)
            for kind in types_with_role(role)
        },
        **{kind: level.entities[kind] for kind in ("bell", "chute", "boards", "sandbag", "lantern", "mirror")},
        **{kind: any(type(light).__name__ == kind for light in level.daylight) for kind in ("Sun", "Sky")},
        "crumble": level.crumbles,
        "lift": level.lifts,
        "reflector": level.reflectors,
        "stained glass": level.panes,
        "bounce": level.bounce,
        "glowing loot": any(each.glow for each in objectives),
        "spot": any(each.light.cone < 360 for each in lamps),
        "bare lamp": any(each.fragile for each in lamps),
        "lamp that starts off": any(not each.on for each in lamps),
        "flickering lamp": any(each.flicker for each in motions),
        "moving lamp": any(each.moves for each in motions),
        "dial": any(each.kind == "switch" and each.time for each in level.switches),
        "needs": any(each.needs > 1 for each in level.conditions.values()),
        "latch": any(each.latch for each in level.conditions.values()),
        "locked door": any(each.key for each in level.doors),
        "keyhole": any(each.keyhole for each in level.doors),
        "patrol": any(each.patrol for each in level.guards),
        "sleeper": any(each.asleep for each in level.guards),
        "helmet": any(each.helmet for each in level.guards),
        "key on a belt": level.key_carriers,
        "reserve": any(not each.on for each in level.guards),
    }


def test_every_mechanic_is_in_at_least_two_levels(levels):
    uses = Counter()
    for level in levels.values():
        uses.update({mechanic: bool(has) for mechanic, has in mechanics(level).items()})
    assert {mechanic: count for mechanic, count in uses.items() if count < 2} == {}
