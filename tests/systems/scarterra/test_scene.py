"""Distance, cover, light, footing and riders."""

import pytest

from affray.systems.scarterra.system import SYSTEM
from tests.systems.scarterra.bout import PRONE, Bout, who


@pytest.mark.parametrize(
    ("fighter", "paces"),
    [
        ("Aldric", {"walk": 7, "move": 15, "run": 29}),
        ("Wolf", {"walk": 14, "move": 30, "run": 58}),
        (who("Aldric", start={"lethal": 6}), {"walk": 3, "move": 7, "run": 14}),
        (who("Aldric", start={"lethal": 8}), {"walk": 3, "move": 7}),
        (who("Aldric", start={"lethal": 9}), {"walk": 1, "move": 1}),
        (who("Aldric", start=PRONE), {"walk": 1, "move": 1}),
    ],
)
def test_paces_follow_dexterity_and_wounds(fighter, paces):
    bout = Bout(fighter, "Korg")
    assert SYSTEM.rules.scene.paces(bout.fight, bout.fight.fighters[1]) == paces


def test_a_walk_is_free_once_and_a_run_takes_the_defence():
    bout = Bout("Aldric", who("Korg", at=30))
    bout.refuses("Korg is 30 yards off: run there first", "Aldric", "strike", "Korg")
    bout.play("Aldric", "walk", "Korg")
    bout.refuses("free walk", "Aldric", "walk", "Korg")
    bout.play("Aldric", "run", "Korg")
    assert (bout["Aldric"].at, bout.log[-1]) == (28, "Aldric runs 21 yards, to 28")
    bout.play("Aldric", "strike", "Korg", 0)
    bout.refuses("no action left to defend", "Korg", "strike", "Aldric", defence="dodge")


def test_a_move_can_be_shortened_or_turned_away_and_leaves_cover():
    bout = Bout(who("Aldric", cover="half"), who("Korg", at=10))
    bout.play("Aldric", "move", "Korg", away=True, yards=4)
    assert (bout["Aldric"].at, bout["Aldric"].cover) == (-4, "none")


def test_overruling_the_distance_puts_the_attacker_beside_the_target():
    bout = Bout("Aldric", who("Korg", at=90))
    bout.play("Aldric", "strike", "Korg", 0, override=True)
    assert bout["Aldric"].at == 88


@pytest.mark.parametrize(
    ("target", "scene", "keys", "pool"),
    [
        ({"at": 2}, {}, {}, "6d/5"),
        ({"at": 120}, {}, {}, "6d/6"),
        ({"at": 121}, {}, {}, "6d/7"),
        ({"at": 121}, {}, {"yards": 30}, "6d/6"),
        ({"at": 40, "cover": "half"}, {}, {}, "6d/8"),
        ({"at": 40}, {"light": "night"}, {}, "6d/8"),
        ({"at": 40, "cover": "little"}, {"light": "dim", "footing": "mud"}, {}, "6d/9"),
    ],
)
def test_a_shot_takes_its_band_from_the_line_and_counts_the_scene(target, scene, keys, pool):
    assert Bout("Archer", who("Korg", **target), scene=scene).play("Archer", "shoot", "Korg", 0, **keys) == [
        pool
    ]


@pytest.mark.parametrize(
    ("target", "scene", "rule"),
    [
        ({"at": 241}, {}, "Out of range"),
        ({"cover": "full"}, {}, "full cover"),
        ({}, {"light": "dark"}, "pitch dark"),
    ],
)
def test_what_cannot_be_reached_or_seen_cannot_be_shot(target, scene, rule):
    Bout("Archer", who("Korg", **target), scene=scene).refuses(rule, "Archer", "shoot", "Korg")


def test_snow_hinders_attacks_and_dodges_but_not_parries_and_gives_its_reason():
    bout = Bout("Aldric", "Brenna", scene={"footing": "snow"})
    preview = SYSTEM.rules.actions["strike"].preview(bout.fight, bout.intent("Aldric", "strike", "Brenna"))
    assert str(preview.sums[1]) == "6 difficulty + 3 deep snow"
    assert bout.play("Aldric", "strike", "Brenna", 0, 0, defence="dodge") == ["7d/9", "7d/9"]
    assert bout.play("Brenna", "strike", "Aldric", 0, 0, defence="parry")[1] == "7d/6"


def test_a_rider_goes_at_the_mounts_pace_gains_a_die_and_the_mount_attacks_too():
    bout = Bout(who("Knight", rides="Warhorse", at=0), "Warhorse", who("Korg", at=16))
    bout.play("Knight", "walk", "Korg")
    assert (bout["Knight"].at, bout["Warhorse"].at) == (14, 14)
    assert bout.play("Knight", "strike", "Korg", 0) == ["8d/7"]
    assert bout.play("Knight", "mount-attack", "Korg", 0) == ["5d/7"]
    bout.refuses("already used", "Knight", "mount-attack", "Korg")


@pytest.mark.parametrize(("successes", "prone"), [(1, False), (0, True)])
def test_a_rider_whose_mount_falls_rolls_to_land_standing(successes, prone):
    bout = Bout(who("Knight", rides="Warhorse"), "Warhorse")
    assert bout.play("Warhorse", "gm-damage", None, successes, amount=11, soak=False) == ["3d/6"]
    assert (bout["Knight"].mount, bout["Knight"].has("prone")) == (None, prone)


def test_an_effect_of_the_gms_own_changes_attacks_on_its_bearer():
    bout = Bout("Aldric", "Korg")
    bout.play("Korg", "gm-effect", name="Blur", stat="difficulty to be hit", amount=2)
    assert bout.play("Aldric", "strike", "Korg", 0) == ["7d/8"]


def test_a_holder_who_strikes_someone_else_stays_engaged_with_the_held():
    bout = Bout("Korg", "Nessa", "Guard")
    bout.play("Korg", "grapple", "Nessa", 1)
    bout.next_round()
    bout.play("Korg", "strike", "Guard", 0)
    assert bout["Nessa"].engaged == (bout["Korg"].id,)


def test_an_archer_beside_only_a_fallen_foe_keeps_to_the_bow():
    bout = Bout("Archer", "Bandit", "Korg")
    bout.play("Bandit", "strike", "Archer", 0)
    bout.play("Bandit", "gm-condition", condition="unconscious")
    assert SYSTEM.present.suggested(bout.fight, bout.intent("Archer", "shoot", "Korg"))[0] == "shoot"


@pytest.mark.parametrize(("pace", "pool"), [("walk", "7d/6"), ("run", "6d/6")])
def test_aim_is_lost_on_a_target_that_goes_faster_than_a_walk(pace, pool):
    bout = Bout("Archer", who("Korg", at=60))
    bout.play("Archer", "aim", "Korg")
    bout.play("Korg", pace, "Archer")
    assert bout.play("Archer", "shoot", "Korg", 0) == [pool]


def test_with_the_target_far_off_the_panel_offers_the_way_there():
    bout = Bout("Aldric", who("Korg", at=20))
    suggested = SYSTEM.present.suggested(bout.fight, bout.intent("Aldric", "strike", "Korg"))
    assert suggested == ["walk", "strike", "move", "run", "draw"]


@pytest.mark.parametrize(("at", "offered"), [(1, False), (2, False), (40, True), (None, True)])
def test_a_move_of_no_yards_is_not_suggested(at, offered):
    bout = Bout("Archer", who("Korg", at=at))
    assert ("move" in SYSTEM.present.suggested(bout.fight, bout.intent("Archer", "shoot", "Korg"))) == offered


def test_an_attack_split_between_two_foes_engages_both():
    bout = Bout("Aldric", "Wolf", "Korg")
    bout.play("Aldric", "split")
    bout.play("Aldric", "strike", "Wolf", 0)
    bout.play("Aldric", "strike", "Korg", 0)
    assert bout["Aldric"].engaged == (bout["Wolf"].id, bout["Korg"].id)


def test_those_with_wings_can_be_put_in_the_air():
    bout = Bout("Aldric", "Griffin", "Wyvern", "Warhorse")
    fliers = [f.name for f in bout.fight.fighters.values() if SYSTEM.rules.scene.can_fly(bout.fight, f)]
    assert fliers == ["Griffin", "Wyvern"]
