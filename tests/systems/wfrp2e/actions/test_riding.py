"""Riders and fliers."""

import pytest

from affray.engine.turn import roster
from affray.forecast.lineup import foe_kinds, line_up
from affray.systems.wfrp2e.system import SYSTEM
from tests.systems.wfrp2e.scene import BODY, BRUNO, DODGER, MISS, armed, duel, refused, talented

HORSE = {"name": "Horse", "side": "party", "attacks": 0, "movement": 8, "wounds": 12}
CHARGER = HORSE | {"attacks": 1, "ws": 30}
RIDER = {"rides": "Horse", "skills": {"Ride": 0}}
FLIER = {"flying": 6}


def riding(mount=HORSE, anka=None, thug=None, *others, **options):
    return duel(RIDER | (anka or {}), thug, mount, *others, **options)


def test_a_rider_moves_at_the_mounts_pace_and_takes_it_along():
    scene = riding(thug={"at": 60}).do("run", on="Thug")
    assert (scene.anka.at, scene["Horse"].at, scene["Horse"].conditions) == (48, 48, ["running"])


def test_the_two_share_one_turn():
    scene, turns = riding(CHARGER), []
    for _ in range(3):
        turns.append(scene.end_turn().fight.acting.name)
    assert turns == ["Thug", "Anka", "Thug"]


def test_a_loose_horse_takes_no_turn_and_does_not_fight_on_for_its_side():
    scene = duel({}, {}, HORSE).end_turn()
    scene.session.next_turn()
    assert (scene.fight.acting.name, scene.fight.round) == ("Anka", 2)
    scene.fight.set_status(scene.anka, "dead")
    assert roster.is_over(SYSTEM, scene.fight)


def test_a_lance_loses_its_penalty_in_the_saddle():
    lance = armed({"like": "Lance", "trained": True})
    assert riding(anka=lance).chance() == 40 > duel(lance).chance()


@pytest.mark.parametrize(
    ("action", "by"), [("mount-attack", "Anka"), ("charge", "Horse"), ("standard-attack", "Horse")]
)
def test_in_a_charge_both_get_ten_and_the_mount_attacks_once(action, by):
    scene = riding(CHARGER, thug={"at": 20}).do("charge", MISS).do(action, MISS, by=by)
    assert (scene.needed("To hit"), scene.fight.round) == (40, 1)
    with refused("one attack action"):
        scene.do("mount-attack", MISS)
    assert scene.next_round().do("mount-attack", MISS).needed("To hit") == 30


def test_a_mount_with_several_attacks_makes_them_all():
    assert riding(CHARGER | {"attacks": 2}).do("mount-attack", MISS, MISS).log.count("Horse misses") == 2


def test_the_pair_is_one_for_outnumbering():
    scene = riding(CHARGER, {}, {}, BRUNO).do("mount-attack", MISS, on="Thug")
    assert scene.chance(on="Thug") == 40
    assert scene.attack(MISS, on="Thug").chance(by="Bruno", on="Thug") == 50


def test_two_foes_on_rider_and_mount_outnumber_the_pair():
    scene = riding(CHARGER, {}, {}, {"name": "Crook"}).attack(MISS, by="Thug", on="Horse")
    assert scene.chance(by="Crook", on="Anka") == 40


def test_riding_off_draws_a_free_attack_from_one_who_is_at_the_mount():
    scene = riding(CHARGER).attack(MISS, by="Thug", on="Horse").do("move", MISS)
    assert scene.log.count("Thug misses Horse") == 2
    assert scene.thug.engaged == ()


@pytest.mark.parametrize(("roll", "halves"), [(30, 2), (31, 1)])
def test_a_horse_not_bred_for_war_takes_a_ride_test_in_melee(roll, halves):
    assert riding().attack(MISS).end_turn().end_turn(roll).anka.halves == halves


def test_a_destrier_dies_under_its_rider():
    knight = {"ag": 35, "t": 40, "wounds": 13, "armour": ["Full mail"], "weapons": []}
    scene = riding(CHARGER | {"wounds": 1}, knight, minions="drop at 0 Wounds")
    scene.fight.fighters[3].side = "beasts"
    scene.attack(BODY, 9, 30, 5, by="Thug", on="Horse")
    assert (scene.needed("Ride"), scene.anka.wounds, scene.anka.conditions) == (25, 9, ["prone"])
    assert scene.anka.mount is None


def test_a_rider_who_passes_lands_on_foot():
    scene = riding().gm("condition", 30, on="Horse", condition="prone")
    assert (scene.anka.mount, scene.anka.conditions, scene.lost("Anka")) == (None, [], 0)


def test_a_helpless_rider_falls_with_no_test():
    scene = riding(anka={"weapons": []}).gm("condition", 4, on="Anka", condition="helpless")
    assert (scene.anka.mount, scene.lost("Anka")) == (None, 4)


def test_mounting_needs_an_adjacent_mount_and_the_same_action_dismounts():
    with refused("6 yards off"):
        duel({}, {}, HORSE | {"at": 6}).do("mount")
    scene = duel({}, {}, HORSE).do("mount")
    assert scene.anka.mount == 3
    assert scene.do("mount").anka.mount is None


def test_a_mount_takes_its_riders_fear():
    scene = riding(CHARGER, thug=talented("Frightening")).do("face-fear", 99)
    assert scene["Horse"].conditions == ["frightened"]
    assert scene.end_turn().end_turn(1)["Horse"].conditions == []


def test_the_optional_modifiers_in_the_saddle():
    assert riding(CHARGER, mounted_combat=True).chance() == 50
    assert riding(HORSE, mounted_combat=True).chance() == 40
    assert riding(anka=armed("Bow"), mounted_combat=True).chance() == 20
    scene = riding(CHARGER, DODGER, mounted_combat=True)
    assert scene.attack(BODY, 1, by="Thug", defence="dodge").needed("Dodge") == 10


# Flight


def aloft(altitude, anka=None, thug=None):
    return duel(FLIER | {"altitude": altitude, "weapons": [], "wounds": 40} | (anka or {}), thug)


def test_a_move_climbs_one_level_and_a_run_two_at_the_flying_pace():
    scene = aloft("ground", {"at": 50}).do("run", altitude="low")
    assert (scene.anka.altitude, scene.anka.at) == ("low", 14)
    with refused("one level"):
        aloft("ground").do("move", altitude="low")


def test_who_can_reach_whom():
    assert aloft("hovering").chance() == 40
    with refused("same level"):
        aloft("low").attack(MISS)
    assert aloft("low", armed("Bow")).chance() == 40
    with refused("out of all reach"):
        aloft("high", armed("Bow")).attack(MISS)
    assert aloft("high", thug=FLIER | {"altitude": "high"}).chance() == 40


def test_a_charge_dives_to_its_target_and_counts_as_the_move():
    assert aloft("high").do("charge", MISS).end_turn().anka.altitude == "hovering"
    with refused("cannot end its charge flying low"):
        duel(thug=FLIER | {"altitude": "low"}).do("charge", MISS)


def test_climbing_out_of_a_melee_draws_a_free_attack():
    scene = aloft("hovering").attack(MISS).do("move", MISS, altitude="low", stay=True)
    assert ("Thug misses Anka" in scene.log, scene.thug.engaged) == (True, ())


@pytest.mark.parametrize(
    ("altitude", "dice", "lost"), [("hovering", (), 0), ("low", (1,), 9), ("high", (1,), 18)]
)
def test_a_flier_falls_when_it_does_not_move_or_is_stunned(altitude, dice, lost):
    for scene in (
        aloft(altitude).end_turn(*dice),
        aloft(altitude).gm("condition", *dice, on="Anka", condition="stunned"),
    ):
        assert (scene.anka.altitude, scene.anka.has("prone"), scene.lost("Anka")) == ("ground", True, lost)


def test_a_hoverer_that_does_not_move_lands():
    scene = aloft("hovering", talented("Hoverer")).end_turn()
    assert (scene.anka.altitude, scene.anka.conditions) == ("ground", [])


def test_a_rider_falls_with_its_flier():
    scene = riding(CHARGER | FLIER | {"altitude": "low", "wounds": 30}, {"weapons": [], "wounds": 30})
    scene.gm("condition", 1, 2, on="Horse", condition="stunned")
    assert (scene.lost("Horse"), scene.lost("Anka"), scene.anka.altitude) == (9, 10, "ground")


def test_a_griffon_shot_in_the_wing_sinks_to_hovering():
    griffon = {"like": "Griffon", "weapons": [], "altitude": "low", "start": {"wounds_left": 2}}
    scene = duel(armed("Bow"), griffon, hit_charts="bestiary", scene={"format": 2}).attack(32, 6, 65, 40)
    assert (scene.needed("Keep height"), scene.thug.altitude) == (22, "hovering")
    assert SYSTEM.rules.scene.paces(scene.fight, scene.thug)["move"] == 2 * 5


def test_a_loose_horse_in_reserve_is_no_foe_to_the_forecast_either():
    scene = duel({}, {}, HORSE | {"side": "foes", "arrives": 3})
    assert scene["Horse"].status == "waiting"
    assert list(foe_kinds(SYSTEM, line_up(SYSTEM, scene.fight))) == ["Thug"]


@pytest.mark.parametrize(
    ("action", "by"), [("mount-attack", "Anka"), ("charge", "Horse"), ("standard-attack", "Horse")]
)
def test_a_tusked_mount_has_impact_after_its_riders_charge_and_only_then(action, by):
    boar = {"name": "Horse", "like": "Wild boar", "side": "party"}
    scene = (
        riding(boar, thug={"at": 20}, special_rules="run").do("charge", MISS).do(action, BODY, 1, 5, by=by)
    )
    assert scene.lost() == 5
    assert scene.next_round().do("mount-attack", BODY, 1).lost() == 6


@pytest.mark.parametrize(("fought", "charged"), [("Anka", "Horse"), ("Horse", "Anka")])
def test_one_who_fights_either_of_a_pair_cannot_charge_the_other(fought, charged):
    scene = riding(CHARGER).attack(MISS, by="Thug", on=fought).next_round()
    with refused("Too close"):
        scene.begin("charge", by="Thug", on=charged)
