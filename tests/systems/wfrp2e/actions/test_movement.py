"""The line, cover, light and footing."""

import pytest

from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.system import SYSTEM
from tests.systems.wfrp2e.scene import (
    BODY,
    BRUNO,
    DODGER,
    MISS,
    THUG,
    armed,
    duel,
    refused,
    starting,
    talented,
)

ARCHER = armed("Bow")


def test_with_no_one_placed_a_move_places_no_one():
    scene = duel().do("move", on="Thug")
    assert (scene.anka.at, scene.thug.at) == (None, None)


@pytest.mark.parametrize(
    ("start", "action", "keys", "end"),
    [
        (40, "move", {"on": "Thug"}, 32),
        (40, "run", {"on": "Thug"}, 16),
        (-7, "move", {"on": "Thug"}, -2),
        (7, "move", {}, 0),
        (1, "move", {"on": "Thug"}, 1),
        (40, "move", {"on": "Thug", "yards": 3}, 37),
        (40, "run", {"on": "Thug", "away": True}, 64),
        (-5, "retreat", {}, -13),
        (-1, "disengage", {}, -9),
        (0, "disengage", {}, 8),
    ],
)
def test_where_a_move_ends(start, action, keys, end):
    assert duel({"at": start}).do(action, **keys).anka.at == end


def test_the_terrified_run_from_the_nearest_foe():
    scene = duel({"at": 10}, {"at": 13}, THUG | {"name": "Far", "at": -30})
    scene.gm("condition", on="Anka", condition="terrified").do("run", on="Far")
    assert scene.anka.at == -14


@pytest.mark.parametrize(("start", "end"), [(16, 2), (-16, -2), (3, 2), (1, 1), (0, 0)])
def test_a_charge_ends_two_yards_short_and_is_never_too_near(start, end):
    scene = duel({"at": start}).do("charge", MISS)
    assert (scene.anka.at, scene.anka.engaged) == (end, (2,))


def test_a_charge_beyond_its_reach_is_refused_unless_the_gm_types_the_yards():
    with refused("16 yards at most.*17"):
        duel({"at": 17}).do("charge", MISS)
    assert duel({"at": 17}).do("charge", MISS, yards=10).anka.at == 2


@pytest.mark.parametrize(("yards", "way"), [(10, "move or charge"), (16, "charge"), (17, "run")])
@pytest.mark.parametrize("action", ["standard-attack", "feint"])
def test_melee_from_afar_names_the_distance_and_the_way_there(action, yards, way):
    with refused(f"{yards} yards off: {way}$"):
        duel({"at": yards}).do(action, MISS)


def test_overruled_melee_puts_the_attacker_adjacent():
    assert duel({"at": 30}).attack(MISS, override=True).anka.at == 2


def test_a_manoeuvre_shifts_the_foe_and_the_winner_follows():
    scene = duel({"at": 2}).do("manoeuvre", 1, 99)
    assert (scene.thug.at, scene.anka.at, scene.anka.engaged) == (-2, 0, (2,))


@pytest.mark.parametrize(("yards", "chance"), [(24, 40), (25, 20), (48, 20)])
def test_the_range_band_follows_the_line(yards, chance):
    assert duel(ARCHER | {"at": yards}).chance() == chance


def test_typed_yards_replace_the_lines_for_one_shot():
    scene = duel(ARCHER | {"at": 40}).attack(MISS, yards=10)
    assert (scene.needed("To hit"), scene.anka.at) == (40, 40)
    with refused("out of range, 97 yards off"):
        duel(ARCHER | {"at": 97}).attack(MISS)


@pytest.mark.parametrize(("cover", "chance"), [("little", 30), ("half", 20), ("most", 10)])
def test_cover_hinders_shots_and_not_blows(cover, chance):
    assert (duel(ARCHER, {"cover": cover}).chance(), duel(thug={"cover": cover}).chance()) == (chance, 40)


def test_full_cover_blocks_sight_both_ways():
    for anka, thug in (({"cover": "full"}, {}), ({}, {"cover": "full"})):
        with refused("line of sight"):
            duel(ARCHER | anka, thug).attack(MISS)


@pytest.mark.parametrize("place", [{}, {"at": 10}])
def test_cover_is_lost_by_moving(place):
    assert duel({"cover": "half"} | place).do("move").anka.cover == "none"


@pytest.mark.parametrize(
    ("light", "shot", "blow", "owl_shot"),
    [
        ("dim", 30, 40, 40),
        ("mist", 30, 40, 30),
        ("night", 20, 30, 40),
        ("fog", 20, 30, 20),
        ("dark", 0, 20, 0),
    ],
)
def test_light(light, shot, blow, owl_shot):
    owl = ARCHER | talented("Night Vision")
    found = [duel(anka, scene={"light": light}).chance() for anka in (ARCHER, {}, owl)]
    assert found == [shot, blow, owl_shot]


def test_night_vision_ends_at_thirty_yards():
    owl = armed("Crossbow") | talented("Night Vision")
    reasons = [
        [term.reason for term in duel(owl | {"at": at}, scene={"light": "night"}).preview().sums[0].modifiers]
        for at in (30, 31)
    ]
    assert reasons == [[], ["long range", "night"]]


@pytest.mark.parametrize(("footing", "attack", "dodge"), [("mud", 30, 20), ("snow", 10, 0)])
def test_footing_hinders_attacks_and_dodges(footing, attack, dodge):
    scene = duel(thug=DODGER, scene={"footing": footing}).attack(1, 99, 1, defence="dodge")
    assert (scene.needed("To hit"), scene.needed("Dodge")) == (attack, dodge)


def test_one_already_in_mud_is_not_in_it_twice():
    assert duel(starting("in mud"), scene={"footing": "mud"}).chance() == 30


def test_difficult_ground_halves_the_pace_and_forbids_running():
    rough = {"difficult_ground": True}
    assert duel({"at": 20}, scene=rough).do("move").anka.at == 16
    with refused("difficult ground"):
        duel({"at": 20}, scene=rough).do("run")


@pytest.mark.parametrize(("stat", "shot", "blow"), [("shots-on", 25, 40), ("melee-on", 40, 25)])
def test_an_effect_of_the_gms_own_changes_attacks_against_its_bearer(stat, shot, blow):
    blurred = [duel(anka).gm("effect", name="Blur", stat=stat, amount=-15) for anka in (ARCHER, {})]
    assert [scene.chance() for scene in blurred] == [shot, blow]


@pytest.mark.parametrize(("yards", "first"), [(2, "standard-attack"), (16, "charge"), (17, "run")])
def test_the_first_suggestion_is_what_reaches_the_target(yards, first):
    scene = duel({"at": yards}).gm("effect", name="Started")
    assert SYSTEM.present.suggested(scene.fight, Intent(1, "", 2))[0] == first


def test_a_hold_ends_when_a_third_stuns_the_holder():
    scene = duel({}, {}, BRUNO).do("grapple", BODY, 99, on="Thug")
    assert scene.fight.holds(scene.anka, scene.thug)
    scene.gm("condition", on="Anka", condition="stunned")
    assert (scene.fight.held_by(scene.anka), scene.thug.conditions) == ([], [])
