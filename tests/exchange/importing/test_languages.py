import pytest

from affray.engine.bundled import read_json
from affray.engine.stat_block.words import LANGUAGES, key_of
from affray.systems.scarterra.sheet import abilities as scarterra_abilities
from affray.systems.scarterra.sheet import gear as scarterra_gear
from affray.systems.scarterra.stat_block import names as scarterra
from affray.systems.wfrp2e.sheet import gear, talents
from affray.systems.wfrp2e.stat_block import names as wfrp
from tests.exchange.blocks import MAIN_VALUES, SECOND_VALUES, only, poacher, points

BUNDLED = [
    (wfrp, "weapon", gear.WEAPONS),
    (wfrp, "armour", gear.ARMOUR),
    (wfrp, "talent", talents.TALENTS),
    (wfrp, "skill", talents.SKILLS),
    (wfrp, "quality", talents.QUALITIES),
    (scarterra, "weapon", scarterra_gear.WEAPONS),
    (scarterra, "armour", scarterra_gear.ARMOUR),
    (scarterra, "shield", scarterra_gear.SHIELDS),
    (scarterra, "merit", scarterra_abilities.MERITS),
]
HEADERS = {
    "pl": ("WW US K Odp Zr Int SW Ogd", "A Żyw S Wt Sz Mag PO PP"),
    "fr": ("CC CT F E Ag Int FM Soc", "A B BF BE M Mag PF PD"),
    "de": ("KG BF ST WI GE IN WK CH", "A LP SB WB B Mag WP SP"),
    "es": ("HA HP F R Ag Int V Em", "A H BF BR M Mag PL PD"),
}


@pytest.mark.parametrize(("game", "kind", "catalogue"), BUNDLED, ids=[kind for _, kind, _ in BUNDLED])
def test_everything_bundled_has_a_name_of_its_own_in_each_language(game, kind, catalogue):
    """A weapon's quality that a sheet cannot list, such as a shield's own rule, needs none."""
    rows = {name: row for path in game.FILES for name, row in read_json(path).get(kind, {}).items()}
    listable = {"quality": gear.Quality.__args__}.get(kind)
    wrong = []
    for name in (each.name for each in catalogue if not listable or each.name in listable):
        for language, called in zip(LANGUAGES[1:], rows.get(name, [""] * 5)[1:], strict=True):
            meaning = game.lexicon().meaning(key_of(called.split(",")[0]), [kind], language)
            if meaning is None or catalogue.find(meaning.name).name != name:
                wrong.append((name, language))
    assert wrong == []


def written_in(language, lines):
    main, second = HEADERS[language]
    return only(f"Poacher\n{main}\n{MAIN_VALUES}\n{second}\n{SECOND_VALUES}\n{lines}")


def test_a_name_is_looked_up_in_the_blocks_own_language_first():
    assert written_in("fr", "Weapons: lance").profile.weapons[0].name == "Spear"
    assert poacher("Armes : lance").profile.weapons[0].name == "Spear"
    assert poacher("Weapons: lance").profile.weapons[0].name == "Lance"


@pytest.mark.parametrize(
    ("language", "lines"),
    [
        ("pl", "Zdolności: silny cios\nUzbrojenie: topór, kusza z 8 bełtami\nZbroja: (g2, r0, k3, n0)"),
        ("fr", "Talents : coups puissants\nArmes : hache, arbalète et 8 carreaux\nPA : T2 B0 C3 J0"),
        ("de", "Talente: Mächtiger Hieb\nWaffen: Axt, Armbrust mit 8 Bolzen\nRP: Kopf 2, Körper 3"),
        ("es", "Talentos: golpe poderoso\nArmas: hacha, ballesta y 8 virotes\nArmadura: cabeza 2, cuerpo 3"),
    ],
)
def test_the_same_fighter_comes_from_each_language(language, lines):
    creature = written_in(language, lines)
    axe, crossbow = creature.profile.weapons
    assert (axe.name, axe.drawing, crossbow.name, crossbow.ammunition) == (
        "Hand weapon",
        "axe",
        "Crossbow",
        8,
    )
    assert (creature.profile.talents, points(creature)) == (("Strike Mighty Blow",), (2, 0, 0, 3, 0, 0))
    assert creature.to_check == []


def test_scarterra_is_read_in_other_languages_too():
    profile = only(
        "Brigand\nForce 3, Dextérité 2, Vigueur 4, Mêlée 2\nArmes : lance\nArmure : armure légère"
    ).profile
    assert (profile.stamina, profile.melee, profile.weapons[0].name, profile.armour.name) == (
        4,
        2,
        "Spear",
        "Light",
    )
