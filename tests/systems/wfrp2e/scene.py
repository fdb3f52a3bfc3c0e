"""A fight at the table, with its dice written down. Anka of the party and a thug are in most of them."""

import re

import pytest

from affray.engine.dice.questions import Answer
from affray.engine.errors import Illegal
from affray.engine.script.format import Script, ScriptStep
from affray.engine.script.player import DiceTable, ScriptPlayer
from affray.engine.turn import gm_tools
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.system import SYSTEM

# Every number that is not given is 30, with 10 Wounds: SB and TB are 3.
ANKA = {"name": "Anka", "side": "party", "ws": 40, "bs": 40, "weapons": ["Hand weapon"]}
THUG = {"name": "Thug", "weapons": ["Hand weapon"]}
BRUNO = ANKA | {"name": "Bruno"}
SHIELD = {"off_hand": "Shield"}
DODGER = {"skills": {"Dodge Blow": 0}}
# Rolls to hit that land on each location, all of them 40 or under.
HEAD, RIGHT_ARM, LEFT_ARM, BODY, RIGHT_LEG, LEFT_LEG = 10, 12, 14, 16, 18, 19
MISS = 90


def armed(*weapons, **more):
    return {"weapons": list(weapons), **more}


def talented(*talents, **more):
    return {"talents": list(talents), **more}


def starting(*conditions, **start):
    return {"start": {"conditions": list(conditions), **start}}


def duel(anka=None, thug=None, *others, **options):
    return Scene(ANKA | (anka or {}), THUG | (thug or {}), *others, **options)


def refused(rule):
    return pytest.raises(Illegal, match=rule)


class Scene:
    def __init__(self, *combatants, scene=None, **options):
        script = Script.read(
            {"system": "wfrp2e", "combatants": combatants, "options": options, **(scene or {})}
        )
        self._player = ScriptPlayer(SYSTEM, script)
        self.session = self._player.session

    def __getitem__(self, name):
        return next(fighter for fighter in self.fight.fighters.values() if fighter.name == name)

    fight = property(lambda self: self.session.fight)
    anka = property(lambda self: self["Anka"])
    thug = property(lambda self: self["Thug"])

    # Whole steps, which fail if a die is missing or left over

    def do(self, action, *dice, by="Anka", on=None, **keys):
        self._player.play(self._step(action, dice, by, on, keys))
        return self

    def attack(self, *dice, **keys):
        return self.do("standard-attack", *dice, **keys)

    def end_turn(self, *dice):
        self._player.start()
        return self.do("end-turn", *dice, by=self.fight.acting.name)

    def next_round(self):
        now = max(1, self.fight.round)
        while self.fight.round <= now:
            self.end_turn()
        return self

    def gm(self, tool, *dice, on="Thug", **values):
        return self.do(f"gm-{tool}", *dice, by=on, **values)

    def afterwards(self, tool, *dice, on="Anka", **values):
        found, key = next(each for each in SYSTEM.rules.aftermath_tools if each.id == tool), self[on].id
        table = DiceTable(ScriptStep(actor=on, action=tool, dice=dice))
        self.session.apply(tool, table, lambda _, fight: gm_tools.use(found, table, fight, [key], values))
        table.finish()
        return self

    def _step(self, action, dice, by, on, keys):
        return ScriptStep.read({"actor": by, "action": action, "target": on, "dice": dice, **keys})

    # One answer at a time, as in the window

    def begin(self, action="standard-attack", by="Anka", on="Thug", **declared):
        self._player.start()
        self.session.act(Intent(self[by].id, action, self[on].id, **declared))
        return self

    def say(self, *answers):
        """A number is a die, a truth a verdict, "=11" a total, and any other word a choice."""
        for given in answers:
            if isinstance(given, bool):
                answer = Answer(verdict=given)
            elif isinstance(given, int):
                answer = Answer((given,))
            else:
                answer = Answer(total=int(given[1:])) if given[0] == "=" else Answer(choice=given)
            self.session.answer(answer)
        return self

    def reach_for(self, label):
        key, option = next(
            e for e in (self.session.step or self.session.last).extras() if label in e[1].label
        )
        self.session.take_extra(key, option.id)
        return self

    @property
    def asked(self):
        return self.session.question and self.session.question.question.name

    # What the GM sees

    def preview(self, action="standard-attack", by="Anka", on=None, **keys):
        fight, intent = self._player.declare(self._step(action, (), by, on, keys))
        return SYSTEM.rules.actions[action].preview(fight, intent)

    def chance(self, action="standard-attack", **keys):
        return self.preview(action, **keys).sums[0].total

    def needed(self, test):
        """The number that the log shows for the latest roll of this name."""
        rolls = [text for line in self.session.encounter.log for text in (line.text, *line.details)]
        return int(re.search(r"against (-?\d+)", [r for r in rolls if r.startswith(f"{test}, ")][-1])[1])

    @property
    def log(self):
        return "\n".join(line.text for line in self.session.encounter.log)

    def lost(self, name="Thug"):
        return self[name].profile.wounds - self[name].wounds

    def armour(self, name="Thug"):
        return SYSTEM.script.report(self.fight, self[name])["armour_points"]

    def defences(self, name="Thug"):
        return SYSTEM.present.defences(self.fight, self[name])
