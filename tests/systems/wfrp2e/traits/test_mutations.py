"""The table of mutations, and what each writes on the sheet."""

from random import Random

import pytest

from affray.engine.session import edits
from affray.systems.wfrp2e.sheet.profile import CREATURES
from affray.systems.wfrp2e.system import SYSTEM
from affray.systems.wfrp2e.traits.mutations import mutations
from tests.systems.wfrp2e.scene import BODY, duel, talented


def mutated(*rolls, anka=None):
    scene = duel(anka, special_rules="run")
    for dice in rolls:
        scene.gm("mutations", *dice, on="Anka")
    return scene


@pytest.mark.parametrize(
    ("dice", "field", "value"),
    [
        ((3,), "movement", 5),
        ((6, 3, 4), "fel", 23),
        ((14, 5), "s", 25),
        ((17,), "bs", 20),
        ((28, 2), "wounds", 11),
        ((31, 2), "fel", 28),
        ((47, 9), "s", 39),
        ((53,), "t", 40),
        ((59, 4), "ag", 34),
        ((70,), "movement", 3),
        ((94, 1, 2), "int_", 27),
        ((97,), "flying", 6),
        ((8,), "talents", ("Frenzy",)),
        ((15,), "talents", ("Natural Weapons",)),
    ],
)
def test_a_mutation_changes_the_sheet(dice, field, value):
    assert getattr(mutated(dice).anka.profile, field) == value


def test_every_mutation_can_be_gained_and_is_among_the_special_rules():
    for mutation in mutations():
        amounts = [*mutation.changes.values(), *filter(None, [mutation.rating])]
        dice = [1] * sum(abs(amount.dice) for amount in amounts) + ([1, 10] if mutation.spreads else [])
        scene = mutated((mutation.to, *dice))
        assert SYSTEM.present.special_rules(scene.fight, scene.anka)[0].name.startswith(mutation.record.name)


def test_a_repeat_is_rolled_again_but_horns_and_scales_grow():
    assert mutated((1,), (2, 51)).anka.profile.movement == 5
    horns = mutated((39,), (40,), (41,)).anka.profile.weapons[1:]
    assert [(each.name, each.summary) for each in horns] == [("Horns", "SB, Impact")]
    assert mutated(*[(67,)] * 5, (67, 10)).armour("Anka")["body"] == 5


def test_the_frightening_become_terrifying():
    assert "Terrifying" in mutated((43,), anka=talented("Frightening")).anka.profile.talents


def test_a_characteristic_brought_to_nothing_kills():
    assert mutated((12, 10), anka={"s": 10}).anka.status == "dead"


def test_mutations_that_are_rules_run():
    assert mutated((62,)).gm("damage", on="Anka", amount=3).do("end-turn", 30, by="Thug").lost("Anka") == 2
    assert mutated((85,)).chance("grapple") == 50
    assert mutated((25, 1, 1)).chance(by="Thug") == 25
    assert mutated((23,)).attack(BODY, 5, weapon="Fangs").lost() == 3
    quick = mutated((20, 7))
    assert SYSTEM.rules.initiative_bonus(quick.fight, quick.anka).total == 37


def test_six_mutants_each_roll_their_own():
    session = duel(special_rules="run").session
    session.dice = Random(1)
    add = edits.Add([(CREATURES["Mutant"], 6)], varied=True)
    session.do("Add", lambda table, fight: add.apply(SYSTEM, table, fight))
    while session.question:
        session.roll()
    kinds = [each.profile.specials for each in session.fight.fighters.values() if each.group == "Mutant"]
    assert len(set(kinds)) == 6 and all(kinds)
