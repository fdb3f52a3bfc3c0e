"""Seeded random fights, in which some things must hold whatever is done."""

from contextlib import suppress
from random import Random

import pytest

from affray.engine.dice.questions import Answer, Choice
from affray.engine.errors import Illegal
from affray.engine.turn import acting, gm_tools
from affray.engine.turn.actions import Intent
from affray.forecast.lineup import line_up
from affray.forecast.odds import odds_of
from affray.forecast.simulation import SeededTable, fight_out
from affray.storage import encounters
from affray.systems.wfrp2e.sheet.gear import ARMOUR, WEAPONS
from affray.systems.wfrp2e.sheet.profile import CREATURES
from affray.systems.wfrp2e.sheet.talents import TALENTS
from affray.systems.wfrp2e.system import SYSTEM
from tests.systems.wfrp2e.scene import Scene

OPTIONS = {
    "armour": ["advanced", "basic"],
    "minions": ["criticals", "sudden death", "drop at 0 Wounds"],
    "fury": ["everyone", "players only"],
    "initiative": ["once", "every round"],
    "separate_location": [False, True],
}
# The bundled creatures are dealt into this many fights.
TROUPES = 16
TOOLS = [*gm_tools.all_tools(SYSTEM), *SYSTEM.rules.aftermath_tools]


def some(dice, catalogue, count):
    return [each.name for each in dice.sample(list(catalogue), count)]


def hero(dice, name):
    spell = {
        "name": "Spell",
        "kind": dice.choice(["missile", "touch"]),
        "halves": dice.randint(1, 3),
        "damage": 2,
    }
    return {
        "name": name,
        "side": "party",
        "ws": 45,
        "bs": 45,
        "attacks": dice.randint(1, 3),
        "fate": dice.randint(0, 2),
        "magic": dice.choice([0, 0, 2]),
        "weapons": some(dice, WEAPONS, 2),
        "off_hand": dice.choice([None, None, "Shield", "Pistol", *some(dice, WEAPONS, 1)]),
        "armour": some(dice, ARMOUR, 2),
        "talents": some(dice, TALENTS, 8),
        "skills": {"Dodge Blow": 0, "Heal": 0, "Channelling": 0},
        "spells": [spell],
    }


def gathered(seed, creatures=(), **chosen_options):
    dice = Random(seed)
    foes = [{"name": name, "like": name} for name in creatures or some(dice, CREATURES, 3)]
    on_paper = {"name": "Carla", "side": "party", "on_paper": True}
    options = {name: dice.choice(choices) for name, choices in OPTIONS.items()} | chosen_options
    session = Scene(hero(dice, "Anka"), hero(dice, "Bruno"), on_paper, *foes, **options).session
    session.dice = dice
    session.begin()
    finish(session)
    return session


def finish(session):
    dice = session.dice
    while asked := session.question:
        question = asked.question
        if isinstance(question, Choice):
            session.answer(Answer(choice=dice.choice([o.id for o in question.options if not o.closed])))
        elif question.rollable:
            session.roll()
        else:
            session.answer(Answer(verdict=dice.random() < 0.5) if question.takes_verdict else Answer(total=9))


def chosen(dice, settings):
    def value(setting):
        if setting.choices:
            return dice.choice(list(setting.choices))
        if isinstance(setting.default, int) and not isinstance(setting.default, bool):
            return dice.randint(max(setting.low, -9), min(setting.high, 9))
        return not setting.default if isinstance(setting.default, bool) else "Hex"

    return {setting.id: value(setting) for setting in settings if dice.random() < 0.4}


def act(session):
    """Something legal for whoever's turn it is. The panel's descriptions are drawn on the way."""
    fight, dice = session.fight, session.dice
    actor = fight.acting
    if actor is None or not actor.halves:
        return session.next_turn()
    target = dice.choice(fight.opponents(actor) or [actor])
    intent = Intent(actor.id, "aim", target.id, dice.choice([None, None, *SYSTEM.rules.weapons(actor)]))
    for action in [
        *dice.sample(list(SYSTEM.rules.actions), dice.choice([0, 3])),
        *SYSTEM.present.suggested(fight, intent),
    ]:
        intent = intent._replace(action=action, settings={})
        intent = intent._replace(settings=chosen(dice, SYSTEM.rules.actions[action].settings(fight, intent)))
        SYSTEM.rules.actions[action].preview(fight, intent)
        if not acting.refusals(SYSTEM, fight, intent):
            if dice.random() < 0.1 and (odds := odds_of(SYSTEM, fight, intent)):
                assert sum(odds.damage.values()) == pytest.approx(1)
            return session.act(intent)
    return session.next_turn()


def use_tool(session):
    tool, key = session.dice.choice(TOOLS), session.dice.choice(session.fight.order)
    values = chosen(session.dice, tool.settings)
    with suppress(Illegal):
        session.do(tool.label, lambda table, fight: gm_tools.use(tool, table, fight, [key], values))


def reach_for_an_extra(session):
    if session.last and (extras := session.last.extras()):
        key, option = session.dice.choice(extras)
        session.take_extra(key, option.id)


def move(session):
    session.dice.choices([act, use_tool, reach_for_an_extra], [8, 2, 3])[0](session)
    finish(session)


@pytest.mark.parametrize("seed", range(20))
def test_any_fight_holds_together_and_can_be_undone_saved_and_redone(seed, tmp_path):
    wander(gathered(seed), tmp_path, 90)


@pytest.mark.parametrize("seed", range(TROUPES))
def test_every_creature_plays_with_its_special_rules_and_a_faithful_undo(seed, tmp_path):
    names = [creature.name for creature in CREATURES][seed::TROUPES]
    charts = "bestiary" if seed % 2 else "rulebook"
    wander(gathered(seed, names, special_rules="run", hit_charts=charts), tmp_path, 80)


def wander(session, tmp_path, moves):
    zones = (6, 8) if session.fight.options.hit_charts == "bestiary" else (6,)
    encounter = session.encounter
    states = {len(encounter.undo): (session.fight, list(encounter.log))}
    for _ in range(moves):
        before = session.fight
        move(session)
        fight = session.fight
        fight.check()
        for fighter in fight.fighters.values():
            assert 0 <= fighter.wounds <= fighter.profile.wounds
            assert min(fighter.fate, fighter.fortune, fighter.halves, fighter.swings) >= 0
            assert len(SYSTEM.present.sheet(fight, fighter).zones) in zones
            assert all(rule.sentence for rule in SYSTEM.present.special_rules(fight, fighter))
            assert SYSTEM.present.aftermath(fighter)
            assert all(badge.text for badge in SYSTEM.present.badges(fighter))
        if fight.turn not in (None, before.turn):
            assert before.fighters[fight.turn].status != "dead"
        states[len(encounter.undo)] = (fight, list(encounter.log))

    encounters.export(encounter, tmp_path / "fight.json")
    assert encounters.load(tmp_path / "fight.json") == encounter

    for steps, travel in ((sorted(states, reverse=True), session.undo), (sorted(states), session.redo)):
        for depth in steps[1:]:
            travel()
            assert (session.fight, encounter.log) == states[depth]


@pytest.mark.parametrize("seed", range(30))
def test_the_forecasts_tactic_takes_only_legal_actions(seed, monkeypatch):
    taken = []

    def watched(perform):
        def checked(table, fight, intent):
            if isinstance(table, SeededTable):
                taken.append(intent.action)
                assert acting.refusals(SYSTEM, fight, intent) == [], (intent, fight.fighters[intent.actor])
            perform(table, fight, intent)

        return checked

    for action in SYSTEM.rules.actions.values():
        monkeypatch.setitem(vars(action), "perform", watched(action.perform))

    # Forecasts start from wherever play has got to.
    session = gathered(seed)
    for number in range(12):
        if len({f.side for f in session.fight.present() if not f.profile.on_paper}) > 1:
            fight = line_up(SYSTEM, session.fight).fight
            fight_out(SYSTEM, SeededTable(f"{seed}/{number}"), fight, fight.round + 12)
            fight.check()
        for _ in range(4):
            move(session)
    assert taken
