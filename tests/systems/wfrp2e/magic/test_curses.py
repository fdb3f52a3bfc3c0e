import pytest

from affray.systems.wfrp2e.magic.curses import tables
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.system import SYSTEM
from tests.systems.wfrp2e.magic.wizardry import caster, facing, like
from tests.systems.wfrp2e.scene import BRUNO, refused, starting

CASTING_DICE = {"minor": (2, 2), "major": (2, 2, 2), "catastrophic": (2, 2, 2, 2)}


def cursed(table, *dice, others=(), **keys):
    """The spell fails, so all the dice after the casting roll are the curse's."""
    scene = facing(caster(magic=4), None, *others)
    thrown = CASTING_DICE[table]
    return scene.do("cast", *thrown, *dice, pool=len(thrown), number=99, **keys)


def praying(*dice, spell="Cure Wounds", **keys):
    return facing(caster(spell) | starting(wounds_left=1)).do("cast", *dice, **keys)


def now(scene):
    return snapshot_of(scene.anka, scene.fight.options)


@pytest.mark.parametrize("name", ["minor", "major", "catastrophic", "wrath"])
def test_each_table_covers_the_d100_in_the_games_own_words(name):
    rows = tables()[name].rows
    assert [row.to for row in rows] == sorted({row.to for row in rows})
    assert rows[-1].to == 100
    for row in rows:
        SYSTEM.vocabulary.check(row)


def test_a_curse_is_asked_for_under_its_own_heading():
    scene = facing(caster("Magic Dart")).begin("cast")
    scene.session.answer(scene.session.question.question.parse("4,4", entered=True))
    assert (scene.asked, scene.session.question.question.grave) == ("Tzeentch's Curse, minor", True)


def test_an_omen_changes_nothing():
    scene = cursed("minor", 35)
    assert ("Bristling hair" in scene.log, scene.anka.effects, scene.lost("Anka")) == (True, (), 0)


def test_the_worst_of_each_table_leads_to_the_next():
    assert cursed("minor", 96, 100, 85).anka.status == "dead"


def test_the_gm_picks_a_result():
    scene = facing(caster("Magic Dart")).begin("cast")
    scene.session.answer(scene.session.question.question.parse("2,2", entered=True))
    assert scene.say(93, "stinging-backlash").lost("Anka") == 1


def test_lost_magic_adds_up_and_at_none_there_is_no_casting():
    scene = facing(caster(magic=2, talents=["Dark Magic"])).do("cast", 2, 2, 5, 85, 9, number=99)
    scene.next_round().do("cast", 3, 3, 85, 2, number=99)
    assert now(scene).magic == 0
    with refused("no Magic"):
        scene.next_round().do("cast", 5, 6)


def test_a_stolen_voice_casts_nothing():
    with refused("silenced"):
        cursed("major", 15, 2).next_round().do("cast", 5, pool=1)


def test_an_imp_comes_next_round_for_the_caster():
    imp = cursed("major", 35)["Daemon imp"]
    assert (imp.side, imp.status, imp.arrives, imp.target) == ("foes", "waiting", 2, 1)


def test_a_catastrophe_brings_a_daemon_for_each_point_of_magic():
    assert [f.side for f in cursed("catastrophic", 65).fight.present()[2:]] == ["foes"] * 4


def test_loose_magic_lashes_those_within_thirty_yards():
    scene = cursed("catastrophic", 5, others=[BRUNO | {"at": 31}])
    assert [scene.lost(name) for name in ("Anka", "Thug", "Bruno")] == [1, 1, 0]


def test_a_critical_from_within_costs_no_wounds():
    scene = cursed("catastrophic", 35, 60, 1, 95)
    assert (scene.anka.wounds, scene.anka.conditions) == (10, ["winded"])


def test_madness_and_frailty():
    assert cursed("catastrophic", 45, 7).anka.insanity == 7
    assert now(cursed("catastrophic", 15, 1)).tb == 1


def test_burnt_out_magic_outlasts_the_fight_and_comes_back_a_point_a_day():
    scene = cursed("catastrophic", 55)
    assert snapshot_of(SYSTEM.rules.carried(scene.anka)).magic == 0
    assert now(scene.afterwards("rest", days=3)).magic == 3


def test_a_warpstone_token_adds_three_and_makes_a_double_a_triple():
    log = cursed("minor", 5, warpstone=True).log
    assert ("7 against 99" in log, "major" in log) == (True, True)


def test_a_protective_circle_rolls_one_die_again():
    assert "casts Another spell: 11 against 6" in cursed_in_circle().log


def cursed_in_circle():
    return facing(caster()).do("cast", 2, 2, 9, circle=True)


def test_the_gods_answer_once_however_many_sets_match():
    scene = facing(caster(magic=4, divine=True)).do("cast", 2, 2, 3, 3, 70)
    assert (scene.log.count("Wrath of the Gods"), now(scene).scores["wp"]) == (1, 20)


def test_wrath_can_ask_for_one_more_half_action():
    scene = praying(4, 4, 20, 3)
    assert (scene.anka.wounds, scene.anka.halves) == (6, 0)


def test_a_prayer_kept_waiting_takes_effect_next_turn_with_no_second_roll():
    scene = facing(caster("Armour of Righteousness")).do("cast", 4, 4, 20)
    assert now(scene).armour.at("body") == 0
    scene.next_round().do("cast")
    assert (now(scene).armour.at("body"), scene.anka.halves) == (1, 1)


def test_a_failed_prayer_kept_waiting_costs_half_of_the_next_turn():
    assert facing(caster("Armour of Righteousness")).do("cast", 2, 2, 20).next_round().anka.halves == 1


def test_an_unheard_priest_keeps_this_spell_and_is_granted_no_other():
    scene = praying(4, 4, 40, 2, 3)
    assert scene.anka.wounds == 6
    with refused("grant"):
        scene.next_round().do("cast", 3, 4, 1)


def test_living_magic_grows_with_the_group_and_feeds_on_it_in_place_of_a_curse():
    scene = facing({}, None, like("Horror", name="Horror", count=3))
    scene.do("cast", 2, 2, 100, 60, 3, 1, by="Horror 1", on="Anka", spell="Tzeentch's Fire")
    assert (scene["Horror 3"].status, scene.lost("Anka")) == ("dead", 4)


def test_with_reminders_only_no_curse_is_rolled():
    scene = facing(caster(), special_rules="remind").do("cast", 2, 2)
    assert "minor, on Anka: roll a minor manifestation" in scene.log
