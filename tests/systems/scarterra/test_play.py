"""Scarterra as the window and the forecast drive it."""

from collections import Counter
from random import Random

import pytest

from affray.engine.dice.questions import Answer, Choice
from affray.engine.script.format import Script
from affray.engine.script.player import prepare
from affray.engine.session.session import Session
from affray.engine.turn import acting, turns
from affray.engine.turn.actions import Intent
from affray.forecast.odds import odds_of
from affray.forecast.simulation import SeededTable
from affray.storage import encounters
from affray.systems.scarterra import tactics
from affray.systems.scarterra.system import SYSTEM
from tests.systems.scarterra.bout import PRONE, Bout, who

ON_PAPER = {"name": "Wren", "on_paper": True}


def preview(bout, *declared, **settings):
    intent = bout.intent(*declared, **settings)
    return SYSTEM.rules.actions[intent.action].preview(bout.fight, intent)


def test_the_preview_gives_each_number_with_its_reasons():
    shown = preview(Bout(who("Nessa", start={"lethal": 4}), "Guard"), "Nessa", "trip", "Guard")
    assert shown.summary == "6 dice at 9"
    assert [str(total) for total in shown.sums] == [
        "6 Dexterity + Melee + 1 Pole weapon − 1 wounds",
        "7 difficulty + 1 Trip + 1 target's shield",
    ]


def test_a_modifier_that_the_gm_switches_off_is_left_out_of_the_roll():
    bout = Bout("Nessa", "Guard")
    bout.session.act(bout.intent("Nessa", "trip", "Guard")._replace(ignored=frozenset({"target-shield"})))
    assert bout.session.question.question.brief == "7 dice at 8"


def test_a_pool_over_a_hundred_dice_is_refused_and_has_no_odds():
    bout = Bout("Aldric", "Guard")
    bout.refuses(
        "107 dice, and Affray rolls at most 100", "Aldric", "strike", "Guard", extra_dice=100, override=True
    )
    assert odds_of(SYSTEM, bout.fight, bout.intent("Aldric", "strike", "Guard", extra_dice=100)) is None


def test_a_pool_just_under_the_limit_has_odds_and_its_damage_is_rolled():
    bout = Bout("Aldric", "Bandit")
    intent = bout.intent("Aldric", "strike", "Bandit", extra_dice=93, defence="none")
    assert odds_of(SYSTEM, bout.fight, intent).down > 0.99
    assert bout.play("Aldric", "strike", "Bandit", 100, 2, extra_dice=93) == ["100d/6", "106d/6"]


def test_a_blow_shows_its_working_and_keeps_the_numbers_out_of_what_is_read_aloud():
    bout = Bout("Aldric", "Guard")
    bout.play("Aldric", "strike", "Guard", 4, 1, 4, 1, defence="dodge")
    blow = bout.session.latest_blow
    assert bout.log[-1] == "Aldric's long sword hits Guard: 3 lethal"
    assert blow.working == "4 attack − 1 dodge = 3 net; 4 damage − 1 soak = 3 lethal, Health 5 → 2"
    assert blow.aloud == "Aldric's long sword strikes Guard on the torso."


def test_the_odds_count_a_fall_and_what_spills_through_a_shield():
    bout = Bout("Korg", who("Guard", start={"shield_damage": 6}), who("Aldric", natural_armour=30))
    assert odds_of(SYSTEM, bout.fight, bout.intent("Korg", "shield-sunder", "Guard")).mean > 0.1
    odds = odds_of(SYSTEM, bout.fight, bout.intent("Korg", "trip", "Aldric", defence="none"))
    assert odds.damage[1] / odds.hit == pytest.approx(0.7**5 - 0.6**5, abs=0.005)


def test_a_character_on_paper_types_successes_and_marks_their_own_wounds():
    bout = Bout(ON_PAPER, "Bandit")
    bout.session.act(bout.intent("Wren", "trip", "Bandit", defence="none"))
    assert bout.session.question.question.prompt == "Dexterity + Melee at own difficulty + 1 Trip"
    bout.type("3")
    assert bout.session.question.question.prompt.startswith("Strength + soft bonus − 1 for Trip + 2 extra")
    bout.type("0")
    bout["Bandit"].app_rolls = False
    bout.session.act(bout.intent("Bandit", "strike", "Wren"))
    bout.type("3", "1", "4", "1")
    assert bout.log[-1] == "Bandit's hand axe hits Wren: 3 lethal for the player to mark"
    assert (bout["Wren"].levels, bout["Wren"].marks, SYSTEM.present.gauge(bout["Wren"]).full) == (
        0,
        {"body": 3},
        0,
    )


def test_disarming_a_character_on_paper_asks_their_strength():
    bout = Bout("Nessa", ON_PAPER)
    bout.session.act(bout.intent("Nessa", "disarm", "Wren", defence="none"))
    bout.type("1", "3", "2")
    assert [held.state for held in SYSTEM.present.sheet(bout.fight, bout["Wren"]).held] == ["dropped"]


def test_the_figure_shows_a_dropped_weapon_and_a_damaged_shield():
    bout = Bout("Nessa", who("Guard", start={"shield_damage": 4}))
    bout.play("Nessa", "disarm", "Guard", 1, 3)
    held = SYSTEM.present.sheet(bout.fight, bout["Guard"]).held
    assert [(each.shape, each.state) for each in held] == [("pole", "dropped"), ("shield", "damaged")]


def test_an_edited_profile_keeps_the_weapon_in_hand_and_the_wounds_that_fit():
    fighter = Bout(who("Aldric", start={"bashing": 2, "lethal": 4}))["Aldric"]
    SYSTEM.rules.refit(fighter, fighter.profile.revised(weapons=["Mace", "Long sword"], track="expendable"))
    fighter.check()
    assert (fighter.hand, fighter.bashing, fighter.lethal, fighter.has("incapacitated")) == (1, 1, 4, True)


@pytest.mark.parametrize(
    ("fighter", "first"),
    [
        ("Aldric", ["strike", "bypass-armor", "disarm", "double-up", "shield-bash"]),
        (who("Aldric", start=PRONE), ["stand", "strike"]),
        ("Wolf", ["brawl"]),
        (who("Bandit", weapons=["Short bow"]), ["shoot", "aim"]),
    ],
)
def test_the_likeliest_action_is_suggested_first(fighter, first):
    assert (
        SYSTEM.present.suggested(Bout(fighter, "Ogre").fight, Intent(1, "strike", 2))[: len(first)] == first
    )


def anything(setting, dice):
    if setting.choices:
        return dice.choice(list(setting.choices))
    return True if isinstance(setting.default, bool) else dice.randint(-2, 2)


def any_legal_intent(session):
    fight, dice = session.fight, session.dice
    actor = fight.acting
    for action in dice.sample(list(SYSTEM.rules.actions.values()), len(SYSTEM.rules.actions)):
        weapon = dice.choice(list(SYSTEM.rules.weapons(actor)))
        intent = Intent(actor.id, action.id, dice.choice(list(fight.fighters)), weapon)
        settings = action.settings(fight, intent)
        intent = intent._replace(settings={s.id: anything(s, dice) for s in settings if dice.random() < 0.15})
        action.preview(fight, intent)
        if not acting.refusals(SYSTEM, fight, intent):
            return intent
    return None


HEROES = [who(name, side="party") for name in ("Aldric", "Brenna", "Korg", "Nessa", "Mage", "Priest")]
FOES = [
    creature.name for creature in SYSTEM.creatures if creature.name not in {hero["name"] for hero in HEROES}
]


def mixed_fight(seed):
    """Six seeds meet every bundled foe. Half of the fights are placed on the line."""
    foes = [who(name) for name in FOES[seed % 6 :: 6]]
    rider = who("Knight", name="Rider", rides="Steed")
    if seed % 2:
        rider["at"] = foes[0]["at"] = 25
    foes += [rider, who("Warhorse", name="Steed"), who("Sergeant", name="Sleeper", start=PRONE)]
    foes.append(who("Mage", name="Abjurer", schools={"Abjuration": 2}))
    return prepare(SYSTEM, Script.read({"system": "scarterra", "format": 2, "combatants": [*HEROES, *foes]}))


def wander(seed, moves):
    """Yields the session after each step, and the action taken."""
    encounter = mixed_fight(seed)
    mode = "simple" if seed % 3 == 2 else "cinematic"
    encounter.fight.options = encounter.fight.options.revised(round_mode=mode)
    encounter.fight.fighters[6].asks = True
    session = Session(SYSTEM, encounter, Random(seed))
    session.begin(roll=False)
    yield session, None
    for _ in range(moves):
        intent = any_legal_intent(session) if session.fight.acting and session.dice.random() < 0.7 else None
        session.act(intent) if intent else session.next_turn()
        while asked := session.question:
            choice = isinstance(asked.question, Choice)
            session.answer(Answer(choice=asked.question.best)) if choice else session.roll()
        yield session, intent and intent.action


@pytest.mark.parametrize("seed", range(6))
def test_any_legal_play_can_be_shown_saved_and_undone(seed, tmp_path):
    states = []
    for session, _ in wander(seed, 150):
        fight = session.fight
        fight.check()
        states.append(fight.copy())
        for fighter in fight.fighters.values():
            assert SYSTEM.present.sheet(fight, fighter).zones
            full = SYSTEM.present.gauge(fighter).left == 0
            drained = SYSTEM.script.report(fight, fighter)["drained"]
            spent = any(dots >= fighter.profile.dots(name) for name, dots in drained.items())
            assert fighter.has("incapacitated") == (full or spent)
            assert all(rule.sentence for rule in SYSTEM.present.special_rules(fight, fighter))
            assert all(badge.text for badge in SYSTEM.present.badges(fighter))
    blows = [line.blow for line in session.encounter.log if line.blow]
    assert blows
    for blow in blows:
        aloud = blow.aloud
        for fighter in fight.fighters.values():
            aloud = aloud.replace(fighter.name, "")
        for spell in SYSTEM.gear["spells"]:
            aloud = aloud.replace(spell.name, "")
        assert blow.working and aloud and not any(map(str.isdigit, aloud))
    encounters.export(session.encounter, tmp_path / "fight.json")
    loaded = Session(SYSTEM, encounters.load(tmp_path / "fight.json"))
    assert loaded.encounter.log == session.encounter.log
    for state in reversed(states[-100:]):
        assert loaded.fight == state
        loaded.undo()


def test_the_wandering_reaches_the_nine_and_the_forecasts_tactic_is_legal_wherever_it_leads():
    taken = Counter()
    for seed in range(6):
        for session, action in wander(seed, 150):
            taken[action] += 1
            fight, table = session.fight.copy(), SeededTable(str(seed))
            while (
                fight.acting
                and fight.acting.status == "fighting"
                and (intent := tactics.next_action(fight, fight.acting))
            ):
                acting.act(SYSTEM, table, fight, intent)
            turns.next_turn(SYSTEM, table, fight)
    assert {*list(SYSTEM.rules.actions)[:9], "cast", "walk", "mount-attack"} <= set(taken)
