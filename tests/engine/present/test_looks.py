import pytest

from affray.engine.errors import AffrayError
from affray.engine.present.looks import gear_drawing, look_of
from affray.engine.state.profile import Profile

NAMES = {
    "human": "Klaus; Wolfgang; Bar brawler; Rat catcher; Witch hunter; "
    "Knight of the White Wolf; Horseman; Maren; Cate; Craven thug; Sadler",
    "elf": "Elves; Elfy; Waldelf",
    "woman": "Dame Roswitha; Swordswoman",
    "caster": "Bright wizard; Czarodziej; Sorcier; Zauberer; Hechicero; Wolf priest",
    "dwarf": "Dwarf priest; Troll Slayer; Krasnolud; Guerrier nain; Zwergenkrieger; Enano; Chaos dwarf",
    "goblin": "Goblin 3; Goblin shaman; Goblin wolf rider; Gobliny; Gobelin de la nuit; Nachtgoblin",
    "orc": "Black orc; Orki; Orque; Orco salvaje",
    "skaven": "Gutter Runners; Rat ogre; Homme-rat; Szczuroczlek",
    "troll": "Höhlentroll; River trolls",
    "skeleton": "Skelettkrieger; Szkielet; Squelette; Esqueleto",
    "vampire": "Blood dragon; Wampir",
    "wolf": "Dire wolf; War dog; Wilk; Loup géant; Wölfe; Lobo",
    "bear": "Bär; Niedzwiedz; Ours brun; Oso",
    "spider": "Giant spider; Wielki pająk; Araignée géante; Riesenspinne; Araña gigante",
    "bat": "Vampire bat; Chauve-souris",
    "dragon": "Zombie dragon; Smok",
}


@pytest.mark.parametrize("look", NAMES)
def test_a_name_suggests_a_look(look):
    names = NAMES[look].split("; ")
    assert {name: look_of(Profile(name=name)).id for name in names} == dict.fromkeys(names, look)


def test_the_gms_choice_beats_the_name():
    assert look_of(Profile(name="Wolf", look="Dwarf")).id == "dwarf"


def test_a_beast_from_an_old_file_stays_on_four_legs():
    assert look_of(Profile(name="Goblin's pet", figure="beast")).id == "wolf"
    assert look_of(Profile(name="Riding horse", figure="beast")).id == "horse"


def test_added_wings_change_the_body_plan_and_a_colour_only_itself():
    plain = look_of(Profile(name="Horse"))
    changed = look_of(Profile(name="Horse", styling={"wings": True, "skin": "#ffffff"}))
    assert (plain.body, changed.body) == ("quadruped", "winged quadruped")
    assert (changed.skin, changed.hair) == ("#ffffff", plain.hair)
    assert look_of(Profile(name="Pegasus")).body == "winged quadruped"


def test_an_unknown_look_is_refused_by_name():
    with pytest.raises(AffrayError, match=r"look.*'gobin'.*goblin"):
        Profile.read({"name": "Snik", "look": "gobin"})


@pytest.mark.parametrize(
    ("name", "shape", "drawn"),
    [
        ("Great axe", "blade", "axe"),
        ("Hand Weapon (Warhammer)", "blade", "hammer"),
        ("Crossbow pistol", "bow", "crossbow"),
        ("Repeater crossbow", "bow", "crossbow"),
        ("Hochland long rifle", "pole", "long gun"),
        ("Sword-breaker", "blade", "dagger"),
        ("Large metal", "shield", "metal shield"),
        ("Shield", "shield", "wooden shield"),
        ("Old Faithful", "pole", "spear"),
    ],
)
def test_a_weapons_name_suggests_its_drawing(name, shape, drawn):
    assert gear_drawing(name, shape=shape) == drawn
    assert gear_drawing(name, "flail", shape) == "flail"


def test_clergy_do_not_wear_a_wizards_hat():
    names = ("Priest of Ulric", "Kapłanka", "Bright wizard", "Dwarf priest")
    assert [look_of(Profile(name=name)).key for name in names] == ["priest", "priestess", "caster", "dwarf"]
