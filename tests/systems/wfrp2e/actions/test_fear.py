import pytest

from affray.engine.turn import roster
from affray.systems.wfrp2e.system import SYSTEM
from tests.systems.wfrp2e.scene import ANKA, DODGER, MISS, Scene, duel, refused, talented

FRIGHTENING, TERRIFYING, UNSETTLING = map(talented, ("Frightening", "Terrifying", "Unsettling"))


def test_fear_is_faced_once_for_each_kind_of_creature():
    scene = duel(thug=FRIGHTENING | {"count": 3}).do("face-fear", 30)
    assert (scene.anka.conditions, scene.anka.halves) == ([], 2)
    with refused("nothing new to fear"):
        scene.do("face-fear", 30)


def test_the_frightened_do_nothing_until_a_retest_passes_but_are_not_helpless():
    scene = duel(DODGER, FRIGHTENING).do("face-fear", 31)
    with refused("frightened"):
        scene.do("move")
    assert (scene.defences("Anka"), scene.chance(by="Thug")) == ([], 30)
    assert scene.end_turn().end_turn(31).anka.has("frightened")
    assert not scene.end_turn().end_turn(30).anka.has("frightened")


def test_fear_ends_without_a_roll_once_its_cause_is_gone():
    scene = duel(thug=FRIGHTENING).do("face-fear", 99)
    scene.session.do(
        "Flee", lambda table, fight: roster.set_status(None, table, fight, [fight.fighters[2]], "fled")
    )
    assert scene.end_turn().anka.conditions == []


def test_terror_costs_one_insanity_point_and_leaves_only_flight():
    scene = duel(thug=TERRIFYING).do("face-fear", 99)
    with refused("must run"):
        scene.attack(MISS)
    scene.do("run").end_turn().end_turn(99)
    assert (scene.anka.conditions, scene.anka.insanity) == (["terrified"], 1)


def test_the_unsettled_fight_on_at_minus_ten():
    assert duel(thug=UNSETTLING).do("face-fear", 99).chance() == 30


def test_to_the_fearless_terror_is_only_fear():
    anka = duel(talented("Fearless"), TERRIFYING).do("face-fear", 99).anka
    assert (anka.conditions, anka.insanity) == (["frightened"], 0)


@pytest.mark.parametrize(
    ("talent", "horror"),
    [("Fearless", "Fear"), ("Fearless", "Unsettling"), ("Will of Iron", "Terror"), ("Undead", "Terror")],
)
def test_some_need_no_test(talent, horror):
    assert "stands firm" in duel(thug=talented(talent)).gm("fear", horror=horror).log


@pytest.mark.parametrize(("horror", "chance"), [("Fear", 40), ("Terror", 40), ("Unsettling", 30)])
def test_stout_hearted_helps_against_fear_and_terror(horror, chance):
    assert duel(thug=talented("Stout-hearted")).gm("fear", 1, horror=horror).needed(horror) == chance


def test_threats_are_lost_on_the_fearless_and_resisted_by_the_stout_hearted():
    threat = {"on": "Thug", "test": "Intimidate", "opposed": "wp"}
    assert "does not win" in duel(thug=talented("Fearless")).do("use-skill", **threat).log
    assert duel(thug=talented("Stout-hearted")).do("use-skill", 1, 99, **threat).needed("Intimidate") == 40


def test_fear_names_its_cause_and_one_test_covers_all_of_a_kind():
    dead = [{"name": name, "like": "Skeleton"} for name in ("Rattler", "Old bones")]
    scene = Scene(ANKA, *dead, {"name": "Troll", "like": "Troll"}, special_rules="run")
    scene.gm("nerve", 99, 1, on="Anka")
    assert "Anka is frightened by Rattler" in scene.log and "Anka stands firm against Troll" in scene.log
    assert SYSTEM.present.badges(scene.anka)[0].tip.startswith("Frightened by Rattler.")
    # The other skeleton keeps her frightened.
    scene.gm("critical", 1, on="Rattler", value=10).do("end-turn", 99, by="Troll")
    assert scene.anka.has("frightened")
