"""The bundled gear and opponents."""

import pytest

from affray.engine.errors import AffrayError
from affray.systems.wfrp2e.sheet.gear import WEAPONS
from affray.systems.wfrp2e.sheet.profile import CREATURES
from affray.systems.wfrp2e.sheet.spells import taught_by
from affray.systems.wfrp2e.sheet.talents import read_talent
from tests.systems.wfrp2e.scene import BODY, Scene, armed, duel

# Head, arms, body and legs. Every other opponent has none.
ARMOURED = {
    (0, 0, 1, 0): ["Goblin", "Bandit", "Footpad", "Night runner", "Skryre skirmisher", "Cult poisoner"],
    (0, 0, 1, 1): ["Giant"],
    (0, 1, 1, 0): ["Beastman", "Zombie", "Minotaur", "Town guard", "Centigor"],
    (0, 1, 3, 0): ["Priest of Sigmar"],
    (1, 0, 1, 0): ["Skeleton"],
    (1, 1, 1, 0): ["Skaven clanrat"],
    (1, 1, 1, 1): ["Hobgoblin"],
    (1, 1, 3, 0): ["Orc"],
    (2, 0, 0, 1): ["Chaos marauder"],
    (2, 1, 3, 1): ["Ogre"],
    (2, 2, 2, 2): ["Dragon ogre", "Bloodletter", "Giant spider"],
    (3, 1, 3, 1): ["Elven corsair"],
    (3, 3, 3, 3): ["Wight", "Bestigor", "Treeman", "Von Carstein", "Hydra"],
    (4, 4, 4, 4): ["Wyvern"],
    (5, 3, 3, 3): ["Chaos dwarf"],
    (5, 3, 5, 3): ["Black orc"],
    (5, 5, 5, 5): ["Chaos warrior", "Blood dragon", "Dragon"],
}
# What each weapon adds to the die in the hands of SB 5.
ADDS = {
    1: "Buckler, Improvised, Unarmed, Bola, Whip",
    2: "Dagger, Gauntlet, Main gauche, Sword-breaker, Crossbow pistol, Repeater crossbow, Throwing star",
    3: "Foil, Quarter staff, Shield, Bow, Elfbow, Longbow, Shortbow, Sling, Throwing hammer",
    4: "Sabre, Horns, Crossbow, Firearm, Hochland long rifle, Javelin, Pistol, Repeater firearm, Staff sling",
    5: "Demilance, Great weapon, Halberd, Hand weapon, Morning star, Spear, Thrown spear",
    6: "Flail, Lance, Orc choppa",
}


@pytest.mark.parametrize("creature", list(CREATURES), ids=lambda creature: creature.name)
def test_an_opponents_pieces_add_up_and_its_talents_are_known(creature):
    points = Scene({"name": "Thug", "like": creature.name}).armour()
    expected = next((each for each, names in ARMOURED.items() if creature.name in names), (0, 0, 0, 0))
    assert tuple(points[zone] for zone in ("head", "left_arm", "body", "right_leg")) == expected
    assert all(read_talent(talent)[0] or taught_by(talent) for talent in creature.talents)


@pytest.mark.parametrize(
    ("name", "adds"), [(n, adds) for adds, names in ADDS.items() for n in names.split(", ")]
)
def test_each_weapon_deals_its_damage(name, adds):
    dice = [4] * (1 + ("Impact" in WEAPONS[name].qualities))
    assert duel(armed(name.upper(), s=50), {"t": 0}).attack(BODY, *dice).lost() == 4 + adds


@pytest.mark.parametrize(
    ("fields", "fault"),
    [
        (armed("Spoon"), "no weapon called 'Spoon'"),
        ({"ws": True}, "ws: must be a number"),
        ({"armour_points": {"tail": 1}}, "armour_points.tail"),
        ({"start": {"wounds_left": 11}}, "wounds_left: must be from 0 to 10"),
    ],
)
def test_a_faulty_profile_names_its_field(fields, fault):
    with pytest.raises(AffrayError, match=fault):
        duel(fields)
