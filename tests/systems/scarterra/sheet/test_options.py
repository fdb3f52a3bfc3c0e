"""Each option, beside its default."""

import pytest

from affray.engine.script.format import ScriptStep
from affray.engine.script.player import DiceTable
from affray.engine.turn import turns
from affray.systems.scarterra.system import SYSTEM
from tests.systems.scarterra.bout import PRONE, Bout, who


def option(name, *rows):
    """Rows of the option's value, None for the default, and what follows."""
    return pytest.mark.parametrize(
        ("options", "expected"), [({} if v is None else {name: v}, e) for v, e in rows]
    )


@option("disarm_damage", (None, "6d/6"), ("normal", "7d/6"))
def test_disarms_damage(options, expected):
    assert Bout("Nessa", "Bandit", **options).play("Nessa", "disarm", "Bandit", 1, 0)[1] == expected


@option("trip_damage", (None, ("6d/6", "5d/6", (2, 0, 0))), ("normal", ("7d/6", "3d/6", (0, 2, 0))))
def test_trips_damage(options, expected):
    bout = Bout("Nessa", "Brenna", **options)
    assert (*bout.play("Nessa", "trip", "Brenna", 1, 2, 0, 1)[1:3], bout.wounds("Brenna")) == expected


@option("bypass_soak", (None, ["6d/6"]), ("armour ignored", []))
def test_armour_against_bypass_armor(options, expected):
    bout = Bout("Korg", who("Aldric", start=PRONE), **options)
    assert bout.play("Korg", "bypass-armor", "Aldric", 1, 2, *[0] * len(expected))[2:] == expected


@option("convertible", (None, ["7d/6", "7d/6"]), ("one die fewer", ["7d/6", "6d/6"]))
def test_a_convertible_weapon(options, expected):
    assert Bout("Aldric", "Bandit", **options).play("Aldric", "subdual-strike", "Bandit", 1, 0) == expected


@option("lethal_soak", (None, "3d/6"), ("armour and stamina", "5d/6"))
def test_stamina_against_lethal_needs_armour_either_way(options, expected):
    assert Bout("Korg", "Brenna", **options).play("Korg", "strike", "Brenna", 1, 1, 0)[2] == expected
    assert len(Bout("Korg", "Bandit", **options).play("Korg", "strike", "Bandit", 1, 1)) == 2


@option("ones_on_damage_soak", (None, 2), (False, 3))
def test_ones_on_damage_and_soak(options, expected):
    bout = Bout("Aldric", "Brenna", **options)
    bout.play("Aldric", "strike", "Brenna", "9 9 1 2 2 2 2", "9 9 9 9 1 1 2", "9 1 2")
    assert bout["Brenna"].lethal == expected


@option("wounds_reduce_damage", (None, ["5d/6", "5d/6"]), (False, ["5d/6", "7d/6"]))
def test_wounds_and_damage(options, expected):
    bout = Bout(who("Aldric", start={"lethal": 6}), "Bandit", **options)
    assert bout.play("Aldric", "strike", "Bandit", 1, 0) == expected


@option("lethal_overflow", (None, ((2, 3, 0), "fighting")), ("kills", ((4, 1, 0), "dead")))
def test_lethal_on_a_track_full_of_bashing(options, expected):
    bout = Bout("Aldric", who("Bandit", start={"bashing": 4}), **options)
    bout.play("Aldric", "strike", "Bandit", 1, 3)
    assert (bout.wounds("Bandit"), bout["Bandit"].status) == expected


@option("damaged_shield", (None, ["4d/8", "7d/5"]), ("also halves parry", ["4d/8", "4d/5"]))
def test_a_damaged_shields_parry(options, expected):
    bout = Bout("Bandit", who("Aldric", start={"shield_damage": 4}), **options)
    assert bout.play("Bandit", "strike", "Aldric", 0, 0, defence="shield-parry") == expected


@option("round_mode", (None, "attack (A) left, defending"), ("simple", "no action left"))
def test_a_simple_rounds_defence_costs_the_attack(options, expected):
    bout = Bout("Bandit", "Aldric", **options)
    bout.play("Bandit", "strike", "Aldric", 0, 0, defence="dodge")
    assert SYSTEM.present.budget(bout.fight, bout["Aldric"]) == expected


@option("initiative", (None, ["Aldric", "Korg"]), ("every round", ["Korg", "Aldric"]))
def test_initiative_each_round(options, expected):
    fight = Bout(who("Aldric", side="foes"), "Korg", **options).fight.copy()
    table = DiceTable(ScriptStep(actor="", action="", dice=(1, 10)))
    turns.next_turn(SYSTEM, table, fight)
    turns.next_turn(SYSTEM, table, fight)
    assert [fighter.name for fighter in fight.present()] == expected
