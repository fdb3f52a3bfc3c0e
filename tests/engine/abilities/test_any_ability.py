"""Whatever the editor lets a GM put together can be played, whoever has it and whenever it fires."""

from random import Random

import pytest

from affray.engine.abilities.record import Ability
from affray.engine.abilities.running import Use, fire
from affray.engine.dice.questions import Answer, Choice
from affray.engine.session.session import Session
from affray.systems import TITLES, system_for
from tests.forecast.fights import encounter

SEEDS = 3
CASES = [(game, verb) for game in TITLES for verb in system_for(game).vocabulary.verbs]


def clause_for(vocabulary, key, dice):
    verb = vocabulary.verbs[key]
    clause = {"verb": key}
    if verb.what:
        clause["what"] = dice.choice(list(vocabulary.words.get(verb.what, ["Wolf", "No such thing"])))
    for field in ("amount", "count"):
        if getattr(verb, field):
            clause[field] = dice.choice([-3, 0, 2, "1d10", *vocabulary.words["numbers"]])
    inner = [{"verb": "cond", "what": "prone"}]
    if key == "test":
        clause |= {"fail": inner, "opposed": dice.choice(["", *vocabulary.words["tests"]])}
    elif verb.nests or key in ("each turn", "later"):
        clause["then"] = inner
    return clause | {"tags": dice.sample(verb.tags, dice.randint(0, min(2, len(verb.tags))))}


def answer_all(session):
    while asked := session.question:
        if isinstance(asked.question, Choice):
            session.answer(Answer(choice=asked.question.best))
        else:
            session.roll()


@pytest.mark.parametrize(("game", "verb"), CASES)
def test_every_effect_runs_outside_a_spell_and_can_be_undone(game, verb):
    system = system_for(game)
    for seed in range(SEEDS):
        dice = Random(seed)
        fields = {"name": "Mine", "when": "on hit", "lasts": 2}
        ability = Ability.read(fields | {"do": [clause_for(system.vocabulary, verb, dice)]})
        system.vocabulary.check(ability)
        wolves = ({"name": name, "like": "Wolf", "side": name} for name in ("One", "Other"))
        session = Session(system, encounter(game, *wolves, special_rules="run"), dice)
        session.begin(roll=False)
        answer_all(session)
        before, steps = session.fight, len(session.encounter.undo)

        def use(table, fight, ability=ability):
            fire(system.rules.meanings, Use(table, fight, ability, *list(fight.fighters.values())[:2]))

        session.do("Use it", use, rolling=True)
        for _ in range(5):
            answer_all(session)
            session.next_turn()
        answer_all(session)
        while len(session.encounter.undo) > steps:
            session.undo()
        assert session.fight == before
