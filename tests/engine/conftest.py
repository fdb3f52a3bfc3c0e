from random import Random

import pytest

from affray.engine.script import player
from affray.engine.session.session import Session
from affray.systems import system_for


@pytest.fixture
def session_of():
    """Fighters by name alone, or as a script writes them. The party is whoever's name starts with K."""

    def make(*combatants, started=True, **fields):
        written = [{"name": each} if isinstance(each, str) else each for each in combatants]
        sided = [{"side": "party" if each["name"][0] == "K" else "foes"} | each for each in written]
        system = system_for("wfrp2e")
        read = player.Script.read({"system": system.id, "combatants": sided, **fields})
        encounter = player.play(system, read).encounter if started else player.prepare(system, read)
        return Session(system, encounter, Random(1))

    return make
