"""Simple fixed tactics, and the fights on which the forecast's own is held up against them."""

from dataclasses import replace

from affray.engine.turn import acting
from affray.engine.turn.actions import Intent
from affray.forecast.lineup import line_up
from affray.forecast.simulation import SeededTable, fight_out
from affray.storage.examples import example
from affray.systems.wfrp2e.actions import fear
from affray.systems.wfrp2e.actions.legal import legal_actions
from affray.systems.wfrp2e.state.conditions import idle, still_fights
from affray.systems.wfrp2e.system import SYSTEM
from affray.systems.wfrp2e.tactics import TACTIC, WfrpTactic
from affray.systems.wfrp2e.tactics.targets import foe_of
from tests.forecast.fights import WFRP_PARTY, encounter

SOLDIER = {"name": "Soldier", "side": "party", "ws": 42, "s": 38, "t": 38, "ag": 38, "wounds": 12}
SOLDIER |= {"weapons": ["Hand weapon"]}
WIZARD = {"name": "Wizard", "side": "party", "magic": 2, "wp": 50, "t": 35, "wounds": 11}
WIZARD |= {"weapons": ["Quarter staff"], "skills": {"Channelling": 0}, "spells": ["Magic Dart"]}


def foes(kind, count=1, **more):
    return {"name": kind, "like": kind, "count": count, **more}


def fight_of(*combatants):
    return line_up(SYSTEM, encounter("wfrp2e", *combatants, special_rules="run").fight).fight


def share_won(fight, fights, system=SYSTEM):
    won = (fight_out(system, SeededTable(str(seed)), fight.copy(), 40) == "party" for seed in range(fights))
    return sum(won) / fights


class Fixed(WfrpTactic):
    """The party takes the first legal action of a list, for as long as there is one. Its foes play well."""

    def __init__(self, actions, pick):
        self.actions, self.pick = actions, pick

    def take_turn(self, table, fight, fighter):
        if fighter.side != "party":
            TACTIC.take_turn(table, fight, fighter)
            return
        if fear.unfaced(fight, fighter):
            fear.face_all(table, fight, fighter)
        done = set()
        while (foe := self._foe(fight, fighter)) and fighter.status == "fighting" and not idle(fighter):
            intent = next(self._ways(fight, fighter, foe, done), None)
            if intent is None:
                return
            acting.act(SYSTEM, table, fight, intent)
            if not fighter.swings:
                done.add(intent.action)

    def _foe(self, fight, fighter):
        """Of those upon it, or else of them all. With no `pick`, the forecast's own choice."""
        able = [each for each in fight.opponents(fighter) if still_fights(each) and each.rider is None]
        near = [each for each in able if each.id in fighter.engaged]
        return min(near or able, key=self.pick) if self.pick and able else foe_of(fight, fighter)

    def _ways(self, fight, fighter, foe, done):
        if fighter.swings:
            wanted = [fighter.swinging]
        elif not fighter.halves:
            wanted = []
        else:
            shoots = fighter.main is not None and fighter.profile.weapons[fighter.main].ranged
            opening = ["reload", "standard-attack", "cast"] if shoots else ["cast", "charge"]
            if fighter.at is not None and not fighter.attacked and not shoots:
                opening.append("run")
            wanted = ["stand"] if fighter.has("prone") else self.actions if fighter.engaged else opening
            if shoots and fighter.engaged:
                return iter([] if "ready" in done else [Intent(fighter.id, "ready", weapon="1")])
        weapon = next(iter(SYSTEM.rules.weapons(fighter)))
        legal = legal_actions(
            fight, Intent(fighter.id, "", foe.id, weapon), [a for a in wanted if a not in done]
        )
        return (intent for intent in legal if intent.settings.get("spell") != "Another spell")


FIXED = {
    "aim and strike": ("swift-attack", "aim", "standard-attack"),
    "all out": ("swift-attack", "all-out-attack", "standard-attack"),
    "strike and parry": ("swift-attack", "standard-attack", "parrying-stance"),
    "cast and parry": ("cast", "swift-attack", "parrying-stance", "standard-attack"),
    "cast and strike": ("cast", "swift-attack", "standard-attack"),
    "feint": ("feint", "standard-attack"),
}
TARGETS = {
    "the forecast's target": None,
    "all on the weakest": lambda foe: foe.wounds,
    "one each": lambda foe: len(foe.engaged),
}
VETERANS = [each | {"ws": 55, "s": 45, "wp": 45, "armour": ["Full mail"]} for each in WFRP_PARTY]
VETERANS[1] |= {"attacks": 2}
FIGHTS = {
    "wizard": lambda: fight_of(WIZARD, foes("Orc")),
    "trolls": lambda: fight_of(*VETERANS, foes("Troll", 2)),
    "troll and goblins": lambda: fight_of(*VETERANS[1:], foes("Troll"), foes("Goblin", 3)),
    "example": lambda: line_up(SYSTEM, example("wfrp2e").fight).fight,
}


def playing(actions, pick=None):
    system = replace(SYSTEM)
    system.tactic = Fixed(actions, pick)
    return system
