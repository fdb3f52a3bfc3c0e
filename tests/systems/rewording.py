"""Plays seeded fights and prints all that the rules made of them, as it is or with every label reworded.

It runs as a process of its own, because the bundled records are read once.
"""

import importlib
import json
import pkgutil
import sys
from itertools import count
from random import Random

from affray.engine import bundled
from affray.engine.dice.questions import Choice, Option, Question
from affray.engine.dice.sums import Sum, Term
from affray.engine.state.effects import Effect

RECORDS = ("talents", "traits", "poisons", "qualities", "conditions", "merits", "mutations", "curses")
_numbers = count()


def holds_records(path):
    return path.rpartition("/")[2].removesuffix(".json") in RECORDS and not path.startswith("names/")


def records_in(data):
    if isinstance(data, list):
        return [entry.get("record", entry) for entry in data]
    return [row for table in data.values() for row in table["rows"]]


def reword():
    read_json = bundled.read_json

    def read_reworded(path):
        data = read_json(path)
        for record in records_in(data) if holds_records(path) else ():
            record.update(name=f"Record {next(_numbers)}", text="Words.")
        return data

    bundled.read_json = read_reworded
    Question.name = property(lambda _: "Words", lambda *_: None)
    term, option = Term.__new__, Option.__new__
    Term.__new__ = lambda cls, value, reason, id="": term(cls, value, "words", id)
    Option.__new__ = lambda cls, id, label, *more, **named: option(cls, id, "Words", *more, **named)

    systems = importlib.import_module("affray.systems")
    for found in pkgutil.walk_packages(systems.__path__, "affray.systems."):
        for value in vars(importlib.import_module(found.name)).values():
            if isinstance(value, Effect):
                object.__setattr__(value, "name", f"Effect {next(_numbers)}")


def asked(question):
    """Its id, and the ids and values of its modifiers or options."""
    if isinstance(question, Choice):
        return [question.id, [(option.id, bool(option.closed)) for option in question.options]]
    sums = [getattr(question, name, None) for name in ("chance", "size", "difficulty", "bonus")]
    terms = [term for each in sums if isinstance(each, Sum) for term in each.modifiers]
    assert question.id, f"{question.name} has no id"
    assert all(term.id for term in terms), f"a modifier of {question.name} has no id: {terms}"
    return [question.id, [(term.id, term.value) for term in terms]]


def state(system, fight):
    fighters = fight.fighters.values()
    conditions = [[effect.conditions for effect in fighter.effects] for fighter in fighters]
    health = [(fighter.status, system.script.report(fight, fighter)) for fighter in fighters]
    return [fight.round, fight.turn, health, conditions]


def played(game):
    # Imported only now, so that the games read the reworded records.
    from affray.engine.session.session import Session
    from affray.forecast.lineup import line_up
    from affray.forecast.simulation import SeededTable, fight_out
    from affray.systems import system_for
    from tests.forecast.fights import PARTIES, encounter
    from tests.storage.wandering import wander

    class Watched(SeededTable):
        def ask(self, who, question):
            told.append(asked(question))
            return super().ask(who, question)

    system, told = system_for(game), []
    names = [creature.name for creature in system.creatures]
    for seed in range(0, len(names), 4):
        foes = [{"name": f"Foe {n}", "like": name} for n, name in enumerate(names[seed : seed + 4])]
        prepared = encounter(game, *PARTIES[game], *foes)
        fight = line_up(system, prepared.fight).fight
        fight_out(system, Watched(str(seed)), fight, 4)
        told.append(state(system, fight))

        session = Session(system, prepared, Random(seed))
        for _ in range(25):
            wander(session)
            told += [
                [each.key, asked(each.question)] for each in (session.last.asked if session.last else ())
            ]
            told.append(state(system, session.fight))
    return told


if __name__ == "__main__":
    if "reworded" in sys.argv:
        reword()
    print(json.dumps(played(sys.argv[1])))
