"""A scripted Scarterra fight that also remembers the size and difficulty of each pool it rolled."""

from contextlib import contextmanager
from random import Random
from unittest.mock import patch

import pytest

from affray.engine.errors import Illegal
from affray.engine.script import player
from affray.engine.script.format import Script, ScriptStep
from affray.engine.script.player import ScriptPlayer
from affray.engine.turn import acting
from affray.systems.scarterra.pool import Pool
from affray.systems.scarterra.system import SYSTEM

PRONE = {"conditions": ["prone"]}


def who(like, **changes):
    return {"name": like, "like": like, **changes}


class Bout:
    """The first combatant is the party, and the rest are its foes."""

    def __init__(self, *combatants, scene=None, **options):
        listed = [who(c) if isinstance(c, str) else c for c in combatants]
        listed[0] = {"side": "party"} | listed[0]
        read = Script.read(
            {"system": "scarterra", "format": 2, "combatants": listed, "options": options, **(scene or {})}
        )
        self.player = ScriptPlayer(SYSTEM, read)
        self.player.start()
        self.session = self.player.session
        self.session.dice = Random(1)

    @property
    def fight(self):
        return self.session.fight

    @property
    def log(self):
        return [line.text for line in self.session.encounter.log]

    def __getitem__(self, name):
        return next(fighter for fighter in self.fight.fighters.values() if fighter.name == name)

    def wounds(self, name):
        return self[name].bashing, self[name].lethal, self[name].aggravated

    def weapon(self, name):
        return SYSTEM.script.report(self.fight, self[name])["weapon"]

    def play(self, actor, action, target=None, *rolls, **keys):
        """Each roll is its faces ("9 7 1"), a count of successes, or "botch". Returns each pool as "7d/6"."""
        step = ScriptStep.read({"actor": actor, "action": action, "target": target, **keys})
        with _rolling(list(rolls)) as pools:
            self.player.play(step)
        return pools

    def refuses(self, rule, actor, action, target=None, **keys):
        before = self.fight.copy()
        with pytest.raises(Illegal, match=rule):
            self.play(actor, action, target, **keys)
        assert self.fight == before

    def next_round(self):
        last = self.fight.round
        while self.fight.round == last:
            self.play(self.fight.acting.name, "end-turn")

    def intent(self, actor, action, target=None, **settings):
        intent = player.Intent(self[actor].id, action, target and self[target].id, settings=settings)
        return acting.with_habits(SYSTEM, self.fight, intent)

    def type(self, *texts):
        """Answer the open questions as the window would."""
        for text in texts:
            self.session.answer(self.session.question.question.parse(text, entered=True))


@contextmanager
def _rolling(rolls):
    pools = []

    class Table(player.DiceTable):
        def ask(self, who, question):
            if isinstance(question, Pool):
                pools.append(f"{question.size.total}d/{question.difficulty.total}")
                assert rolls, f"no roll was given for {question.name}, {pools[-1]}"
                self._faces.extend(_faces(rolls.pop(0), question.size.total))
            return super().ask(who, question)

    with patch.object(player, "DiceTable", Table):
        yield pools
    assert not rolls, f"only {pools} were rolled"


def _faces(roll, count):
    if roll == "botch":
        return [1] * count
    if isinstance(roll, int):
        assert roll <= count, f"{count} dice cannot give {roll} successes"
        return [10] * roll + [2] * (count - roll)
    faces = [int(face) for face in roll.split()]
    assert len(faces) == count, f"{count} dice were asked for, not [{roll}]"
    return faces
