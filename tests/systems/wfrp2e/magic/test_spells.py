"""Lores, targets and ranges, and every bundled spell cast once."""

from random import Random

import pytest

from affray.engine.abilities.sentence import sentence
from affray.engine.dice.questions import Answer, Choice
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.sheet.spells import LORE_TALENTS, LORES, SPELLS, taught_by
from affray.systems.wfrp2e.system import SYSTEM
from tests.systems.wfrp2e.magic.wizardry import cast, caster, facing, like, sure
from tests.systems.wfrp2e.scene import BRUNO, THUG, refused, starting

BRUTE = THUG | {"name": "Brute"}


def offered(*talents):
    scene = facing(caster(talents=list(talents)))
    return list(SYSTEM.rules.actions["cast"].settings(scene.fight, Intent(1, "cast"))[0].choices)[:-1]


def test_a_lore_on_the_sheet_offers_its_spells():
    assert offered("Dark Lore (Necromancy)")[:2] == ["Face of Death", "Re-animate"]
    assert offered("Petty Magic (Arcane)", "Lesser Magic (Dispel)") == [
        "Drop",
        "Magic Dart",
        "Sleep",
        "Dispel",
    ]
    assert offered("Lore of the Heavens") == offered("arcane lore: heavens") != []
    assert offered("Academic Knowledge (Magic)", "Lore (Ice)") == []


def test_every_bundled_spell_is_taught_by_a_lore():
    taught = [spell.name for talent in LORE_TALENTS for spell in taught_by(talent).spells]
    assert sorted(taught) == sorted(spell.name for spell in SPELLS)
    assert len(taught) == 133
    assert {spell.lore for spell in SPELLS} == set(LORES)


def test_a_gods_lore_makes_a_priest_whose_petty_spells_are_prayers():
    priest = caster(
        talents=["Divine Lore (Sigmar)", "Lesser Magic", "Armoured Casting"], armour=["Full plate"]
    )
    scene = facing(priest)
    assert scene.chance("cast", spell="Silence") == -2
    assert "Wrath of the Gods" in scene.do("cast", 2, 2, 50, spell="Silence").log


def test_dark_magic_is_a_choice_except_for_the_dark_lores():
    witch = caster("Magic Dart", "Face of Death", talents=["Dark Magic"])
    assert "3 against 6" in facing(witch).do("cast", 1, 2, dark=False).log
    assert "7 against 6" in facing(caster("Face of Death")).do("cast", 1, 3, 4).log


def test_an_arcane_language_ends_hedge_magics_extra_die():
    schooled = caster(talents=["Hedge Magic"], skills={"Speak Arcane Language (Magick)": 0})
    assert "7 against 6" in facing(schooled).do("cast", 3, 4).log


def test_aethyric_attunement_helps_channelling():
    assert facing(caster(talents=["Aethyric Attunement"])).do("channel", 40).needed("Channelling") == 40


def test_a_wound_in_a_long_casting_calls_for_a_channelling_test():
    def disturbed(roll):
        return facing(caster("Healing Hand")).do("cast").attack(16, 4, roll, by="Thug").anka.casting

    assert (disturbed(30), disturbed(31)) == (("Healing Hand", 2), None)


def test_missiles_are_shared_as_declared_and_burning_blood_is_not():
    scene = cast(
        "Fire Ball",
        60,
        4,
        60,
        5,
        60,
        6,
        anka={"magic": 3},
        others=[BRUTE],
        pool=2,
        on="Thug",
        also=["Thug", "Brute"],
    )
    assert (scene.lost(), scene.lost("Brute")) == (9, 6)
    scene = cast("Burning Blood", 1, 60, 1, 60, 1, others=[BRUTE], on="Thug", also=["Brute"])
    assert (scene.lost(), scene.lost("Brute")) == (4, 0)


def test_one_partly_inside_an_area_can_get_clear():
    scene = cast("Lightning Storm", 60, 1, 30, others=[BRUTE], on="Thug", partly=["Brute"])
    assert (scene.lost(), scene.lost("Brute")) == (3, 0)


def test_an_area_hurts_friends_but_not_the_caster_at_its_centre():
    scene = cast("Soulfire", 60, 1, 60, 2, others=[BRUNO], on="Thug", also=["Anka", "Bruno"])
    assert [scene.lost(name) for name in ("Anka", "Thug", "Bruno")] == [0, 1, 2]


def test_a_spell_for_allies_takes_those_in_range_unless_some_are_named():
    band = [BRUNO, BRUNO | {"name": "Far", "at": 13}, BRUNO | {"name": "Near", "at": 12}]

    def blessed(spell, **keys):
        return [each.name for each in cast(spell, others=band, **keys).fight.present() if each.effects]

    assert blessed("Sign of the Raven") == ["Anka", "Bruno", "Near"]
    assert blessed("Skill of Combat", on="Far") == ["Far"]


def test_range_touch_and_sight_follow_from_the_line():
    with refused("17 yards away, and Magic Dart reaches 16"):
        cast("Magic Dart", thug={"at": 17})
    with refused("3 yards away"):
        cast("Sleep", thug={"at": 3})
    with refused("full cover"):
        cast("Magic Dart", thug={"cover": "full"})
    assert cast("Magic Dart", 60, 4, thug={"at": 16, "cover": "most"}).lost() == 4


def test_a_missed_touch_wastes_the_spell_and_the_helpless_need_no_test():
    assert cast("Shock", 41).thug.effects == ()
    assert cast("Destroy Undead", 60, 1, 1, thug=like("Zombie") | starting("helpless")).lost() == 6


def test_more_time_heals_more():
    scene = facing(caster(sure("Earth Blood")) | starting(wounds_left=1))
    assert scene.do("cast", halves=4).next_round().do("cast", 2, 3, halves=4).anka.wounds == 5


def test_with_reminders_only_a_spell_does_its_damage_and_names_the_rest():
    scene = facing(caster(sure("Water Blast")), special_rules="remind").do("cast", 2, 3, 60, 1)
    assert (scene.lost(), scene.thug.effects) == (2, ())
    assert "Thug tests Strength, and on a failure is prone" in scene.log


def test_the_casting_roll_can_be_given_as_a_verdict():
    assert facing(caster("Aethyric Armour")).begin("cast").say(True).anka.effects[0].helpful
    assert facing(caster("Aethyric Armour")).begin("cast").say(False).anka.effects == ()


def test_a_curse_or_a_friends_hostile_spell_is_not_shown_as_a_help():
    assert not facing(caster()).do("cast", 2, 2, 85, 1).anka.effects[0].helpful
    assert not cast("Curse", others=[BRUNO], on="Bruno")["Bruno"].effects[0].helpful


def test_a_caster_kept_on_paper_gives_a_verdict_and_is_asked_for_magic():
    scene = facing({"on_paper": True, "spells": ["Aethyric Armour"]}).begin("cast").say(True, "=3")
    assert scene.anka.effects[0].modifiers == (("armour", 3),)
    scene.reach_for("Dice matched").say("2")
    assert scene.asked == "Tzeentch's Curse, minor"


# Someone on whom each spell that picks its victims has an effect.
VICTIMS = {
    "animal": like("Wolf"),
    "daemon": like("Plaguebearer"),
    "nurgle": like("Plaguebearer"),
    "undead": like("Wight"),
    "lesser undead": like("Zombie"),
    "ethereal": like("Wraith"),
    "armoured": {"armour": ["Mail shirt"]},
}


@pytest.mark.parametrize("spell", list(SPELLS), ids=lambda spell: spell.name)
def test_every_spell_is_cast_does_something_and_undoes(spell):
    SYSTEM.vocabulary.check(spell)
    assert spell.text and sentence(SYSTEM.vocabulary, spell.whole).endswith((".", "”"))
    victim = next((VICTIMS[kind] for clause in spell.do for kind in clause.only if kind in VICTIMS), {})
    hurt = starting("bleeding", "frightened", wounds_left=2)
    anka = caster(sure(spell.name) | {"halves": 1}, ws=100, wp=200) | starting(wounds_left=2)
    scene = facing(anka, victim | {"wounds": 50, "wp": 0}, BRUNO | hurt)
    on = "Thug" if spell.hostile else "Bruno"
    scene.begin("cast", on=on, override=True)
    before, dice = scene.fight.copy(), Random(spell.name)
    while asked := scene.session.question:
        question = asked.question
        if isinstance(question, Choice):
            answer = Answer(choice=question.best)
        elif question.name == "Casting":
            answer = Answer(tuple(range(2, 2 + question.count)))
        else:
            answer = Answer(tuple(dice.randint(sides // 2 + 1, sides - 1) for sides in question.dice))
        scene.session.answer(answer)
    told = scene.log.partition(f"Anka casts {spell.name}")[2].splitlines()[1:]
    assert told
    assert spell.name == "Swift Passing" or not any("does nothing" in line for line in told)
    scene.fight.check()
    scene.session.undo()
    assert scene.fight == before


def test_the_blinded_cannot_aim_a_magic_missile_but_can_cast_on_themselves():
    with refused("cannot see"):
        cast("Magic Dart", 60, 4, anka=starting("blinded"))
    assert "casts Guard of Steel" in cast("Guard of Steel", anka=starting("blinded")).log


def test_the_log_tells_what_lasts_in_plain_words():
    assert "every test for 24 hours" in cast("Curse").log
    tangled = cast("Tanglefoot", 1).log
    assert "Thug has Movement halved for 6 rounds" in tangled
    assert "at the start of each turn for 6 rounds, Thug tests Strength" in tangled


def test_a_badge_counts_rounds_but_not_a_days_worth():
    assert [badge.text for badge in SYSTEM.present.badges(cast("Curse").thug)] == ["Curse"]
    assert SYSTEM.present.badges(cast("Guard of Steel").anka)[0].text == "Guard of Steel 6"
