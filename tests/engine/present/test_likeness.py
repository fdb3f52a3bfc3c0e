from dataclasses import replace

import pytest

from affray.engine.present.likeness import likeness_of
from affray.engine.present.looks import look_of, suggested_look
from affray.engine.state.effects import Effect
from affray.engine.turn.roster import alone
from affray.systems import TITLES, system_for
from tests.systems.wfrp2e.scene import ANKA, THUG, Scene

WFRP = system_for("wfrp2e")
MEN = {"Aldric", "Archer", "Bandit", "Chaos marauder", "Footpad", "Guard", "Knight", "Sergeant", "Town guard"}
# Their names do not say what they are.
NAMED = {"Brenna": "woman", "Nessa": "woman", "Korg": "dwarf", "Cult magus": "caster"}


def seen(fighter, system=WFRP):
    return likeness_of(system, alone(system, fighter), fighter)


def thug(**profile):
    return WFRP.rules.new_fighter(1, WFRP.profile_type.read({"name": "Thug", **profile}))


@pytest.mark.parametrize("game", TITLES)
def test_every_bundled_creature_has_a_fitting_look_and_keeps_it_under_any_name(game):
    for creature in system_for(game).creatures:
        look = look_of(creature.revised(name="Grug"))
        assert (look.key == "human") == (creature.name in MEN), creature.name
        assert look.id == NAMED.get(creature.name, suggested_look(creature.name).id), creature.name


def test_a_great_axe_is_an_axe_in_both_hands():
    (held,) = seen(thug(weapons=["Great axe"])).held
    assert (held.drawing, held.two_handed) == ("axe", True)


@pytest.mark.parametrize(
    ("condition", "pose"),
    [("prone", "prone"), ("stunned", "stunned"), ("grappled", "held"), ("unconscious", "helpless")],
)
def test_a_condition_gives_a_pose_until_death(condition, pose):
    fighter = thug()
    fighter.gain(WFRP.rules.conditions[condition])
    assert (seen(fighter).pose, seen(replace(fighter, status="dead")).pose) == (pose, "dead")


def test_injuries_stay_on_their_limbs_into_the_next_fight():
    fighter = thug(armour=["Full plate"])
    fighter.dents = ("head",)
    fighter.gain(Effect("Lost the hand", ("hand unusable",), ends="never", zone="left_arm"))
    fighter.gain(Effect("Lame", ("lame",), ends="treated", zone="right_leg"))
    hurts = {("head", "dented"), ("left_arm", "lost hand"), ("right_leg", "useless")}
    assert seen(fighter).injuries == seen(WFRP.rules.carried(fighter)).injuries == hurts


def test_aethyric_armour_shows():
    scene = Scene(ANKA | {"magic": 2, "spells": ["Aethyric Armour"]}, THUG, special_rules="run")
    assert not likeness_of(WFRP, scene.fight, scene.anka).warded
    scene.do("cast", 5, 6, spell="Aethyric Armour")
    assert likeness_of(WFRP, scene.fight, scene.anka).warded
