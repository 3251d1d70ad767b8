"""Tests that one new row in the table of entity types is all that the level package needs for a new kind of thing."""

import pytest
from helpers.support import level_text

from bamf.level import parse_level
from bamf.level.entity_types import ENTITY_TYPES, EntityType, Field
from bamf.level.field_types import Glyphs, Number
from bamf.level.reference import reference_page
from bamf.textfile import BadFileError

TOTEM = EntityType(
    "A test's own thing",
    {"height": Field(Number(1, 9), "2", "Its height"), "faces": Field(Glyphs(), "", "What it faces")},
    wirable=True,
    needs_headroom=True,
)


@pytest.fixture(autouse=True)
def new_rows(monkeypatch):
    monkeypatch.setitem(ENTITY_TYPES, "totem", TOTEM)
    for name, like in {"captain": "guard", "gate": "door", "relic": "loot", "fence": "mesh"}.items():
        monkeypatch.setitem(ENTITY_TYPES, name, ENTITY_TYPES[like]._replace(glyphs=""))


def parsed(rows, legend):
    return parse_level(level_text(rows, legend))


def test_a_row_with_no_role_is_placed_with_its_fields():
    level = parsed("@aT1", "T = totem height=5 faces=1; a = totem; 1 = marker")
    assert level.entities["totem"] == (
        ((1, 0), "a", {"height": 2, "faces": ()}),
        ((2, 0), "T", {"height": 5, "faces": ((3, 0),)}),
    )
    assert parsed("@", "").entities["totem"] == ()


def test_a_new_row_counts_in_the_fingerprint_only_where_it_is_placed(monkeypatch):
    legends = "T = air", "T = totem", "T = totem height=3"
    without, *placed = (parsed("@T", legend).fingerprint for legend in legends)
    assert len({without, *placed}) == 3
    monkeypatch.delitem(ENTITY_TYPES, "totem")
    assert parsed("@T", "T = air").fingerprint == without


def test_a_new_row_is_on_the_reference_page():
    assert "| `height` | 1 to 9 | `2` | Its height |" in reference_page()


def test_a_new_row_can_be_wired_if_it_says_so():
    assert parsed("@Ts", "T = totem; s = switch wires=T").switches[0].wires == ("T",)
    with pytest.raises(BadFileError, match=r"'T' is defined as relic; name a .*lamp .* or totem"):
        parsed("@Ts", "T = relic; s = switch wires=T")


@pytest.mark.parametrize("kind", ["totem", "captain"])
@pytest.mark.parametrize("above", ["wall", "gate", "fence"])
def test_a_tall_thing_needs_headroom_under_whatever_blocks_bodies(kind, above):
    with pytest.raises(BadFileError, match=f"a {kind} is two cells tall"):
        parsed(".A\n@T", f"T = {kind}; A = {above}")


def test_a_second_type_of_a_role_joins_the_first():
    level = parsed("..../D..\n@CGr/DF$", "C = captain facing=left; r = relic; D = gate; F = fence")
    assert [(guard.kind, guard.facing) for guard in level.guards] == [("captain", -1), ("guard", 1)]
    assert [(door.kind, door.area.h, door.opens_by_hand) for door in level.doors] == [
        ("door", 2, True),
        ("gate", 2, True),
    ]
    assert [(each.kind, each.required) for each in level.objectives] == [("loot", True), ("relic", True)]
    assert [(6, 1) in grid for grid in (level.solid, level.teleport_barriers, level.opaque)] == [True, True, False]
