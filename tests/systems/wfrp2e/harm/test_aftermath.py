"""After the fight, and from one fight to the next."""

import pytest

from affray.systems.wfrp2e.system import SYSTEM
from tests.systems.wfrp2e.scene import BODY, BRUNO, MISS, SHIELD, armed, duel, refused, starting, talented


def maimed(anka=None, *others):
    """Anka's left hand is crushed."""
    scene = duel((anka or {}) | starting(wounds_left=0), None, *others)
    return scene.gm("critical", 5, on="Anka", value=2, where="left_arm")


def refitted(scene, **changes):
    anka = scene.anka.copy()
    SYSTEM.rules.refit(anka, anka.profile.revised(**changes))
    anka.check()
    return anka


def test_the_aftermath_lists_what_is_left_and_what_is_due():
    assert SYSTEM.present.aftermath(maimed({"fate": 2}).anka) == [
        "Wounds 0 of 10, heavily wounded",
        "Arm unusable (left arm) until treated",
        "Bleeding (left arm) until treated",
        "Sudden death until treated",
        "A Toughness test is due to keep the hand (left arm)",
        "Fate 2, Fortune 2",
        "Insanity Points 1",
    ]


def test_the_sides_best_healer_makes_the_test():
    scene = maimed({"skills": {"Heal": 0}}, BRUNO | {"skills": {"Heal": 20}}).afterwards("heal-test", 50)
    assert ("Bruno tends Anka" in scene.log, scene.anka.wounds, scene.anka.conditions) == (
        True,
        1,
        ["at risk"],
    )
    with refused("Heal skill"):
        maimed().afterwards("heal-test", 1)


def test_a_limb_is_kept_on_a_toughness_test_or_lost_for_good():
    assert maimed().afterwards("draught").afterwards("keep-limb", 50, surgeon=True).anka.effects == ()
    lost = maimed().afterwards("keep-limb", 31).afterwards("draught").anka
    assert [effect.name for effect in SYSTEM.rules.carried(lost).effects] == ["Lost the hand"]


@pytest.mark.parametrize(("left", "days", "after"), [(4, 3, 7), (3, 6, 3), (2, 16, 6), (9, 30, 10)])
def test_rest_mends_the_heavily_wounded_a_week_at_a_time(left, days, after):
    assert duel(starting(wounds_left=left)).afterwards("rest", days=days).anka.wounds == after


def test_fortune_comes_back_to_the_fate_that_is_left():
    scene = duel(talented("Luck", fate=3)).gm("critical", 1, on="Anka", value=9, accept=["fate"])
    assert scene.afterwards("rest").anka.fortune == 3


def test_repairs_mend_dents_and_jams():
    scene = duel(armed("Pistol", armour=["Mail shirt"])).attack(97).gm("critical", 35, on="Anka")
    assert {"Dented armour: body", "Pistol is jammed"} <= {*SYSTEM.present.aftermath(scene.anka)}
    scene.afterwards("repair")
    assert (scene.armour("Anka")["body"], scene.anka.kit[0].jammed) == (2, False)


def test_a_disorder_takes_six_insanity_points():
    assert duel({"insanity": 7}).afterwards("disorder").anka.insanity == 1


def test_wounds_injuries_and_points_are_carried_but_stances_and_dropped_weapons_are_not():
    scene = (
        duel({"fate": 2}).do("fortune").do("parrying-stance").attack(MISS).gm("damage", on="Anka", amount=4)
    )
    anka = SYSTEM.rules.carried(scene.gm("critical", 55, on="Anka", where="right_arm").anka)
    assert (anka.wounds, anka.fortune, anka.insanity, anka.conditions) == (6, 1, 1, ["hand unusable"])
    assert (anka.main, anka.engaged, anka.attacked, anka.halves) == (0, (), False, 2)


def test_arrows_stay_spent_and_a_burst_gun_stays_gone():
    archer = SYSTEM.rules.carried(duel(armed({"like": "Bow", "ammunition": 10})).attack(MISS).anka)
    assert (archer.kit[0].shots, archer.kit[0].spent) == (1, 1)
    assert SYSTEM.rules.carried(duel(armed("Pistol")).attack(100, 60, 1).anka).main is None


def test_editing_the_sheet_keeps_the_harm_taken():
    scene = duel().attack(BODY, 4, by="Thug")
    assert (refitted(scene, wounds=14).wounds, refitted(scene, wounds=2).wounds) == (10, 0)


def test_a_weapon_that_is_still_carried_keeps_its_state():
    anka = refitted(
        duel(armed("Crossbow") | {"fate": 1}).attack(MISS), weapons=["Dagger", "Crossbow"], **SHIELD
    )
    assert ([item.shots for item in anka.kit], anka.main, anka.off) == ([1, 0, 1], 0, 2)


def test_new_armour_has_no_dents_and_the_rest_keep_theirs():
    scene = duel({"armour": ["Mail shirt"]}).gm("critical", 35, on="Anka")
    assert refitted(scene, armour=["Mail shirt", "Mail coif"]).dents == ("body",)
    assert refitted(scene, armour=["Plate breastplate"]).dents == ()
