"""The forecast's fighters, on seeded dice."""

import re
from dataclasses import replace
from functools import cache
from math import sqrt

import pytest

from affray.engine.dice.table import LoggingTable
from affray.engine.turn import acting, turns
from affray.engine.turn.actions import Intent
from affray.forecast.lineup import line_up
from affray.forecast.simulation import SeededTable, fight_out
from affray.storage.examples import example
from affray.systems.wfrp2e.actions import fear
from affray.systems.wfrp2e.actions.legal import legal_actions
from affray.systems.wfrp2e.choosing.targets import foe_of
from affray.systems.wfrp2e.state.conditions import idle
from affray.systems.wfrp2e.system import SYSTEM
from affray.systems.wfrp2e.tactics import TACTIC, WfrpTactic
from tests.forecast.fights import WFRP_PARTY, encounter

SOLDIER = {"name": "Soldier", "side": "party", "ws": 42, "s": 38, "t": 38, "ag": 38, "wounds": 12}
SOLDIER |= {"weapons": ["Hand weapon"]}
WIZARD = {"name": "Wizard", "side": "party", "magic": 2, "wp": 50, "t": 35, "wounds": 11}
WIZARD |= {"weapons": ["Quarter staff"], "skills": {"Channelling": 0}, "spells": ["Magic Dart"]}


def foes(kind, count=1, **more):
    return {"name": kind, "like": kind, "count": count, **more}


def fight_of(*combatants):
    return line_up(SYSTEM, encounter("wfrp2e", *combatants, special_rules="run").fight).fight


class Watched(LoggingTable):
    def __init__(self):
        super().__init__()
        self._dice = SeededTable("watched")

    def ask(self, who, question):
        return self._dice.ask(who, question)


def first_turn(*combatants, engaged=False, prepare=lambda fight: None):
    """The fight after the first combatant's turn, and what the log says of it."""
    fight, table = fight_of(*combatants), Watched()
    turns.begin(SYSTEM, table, fight, roll=False)
    if engaged:
        fight.engage(fight.fighters[1], fight.fighters[2])
    prepare(fight)
    TACTIC.take_turn(table, fight, fight.fighters[1])
    return fight, "\n".join(line.text for line in table.lines)


@pytest.mark.parametrize(
    ("fighter", "foe", "engaged", "told"),
    [
        (WIZARD, foes("Orc"), True, "cast(s)? Magic Dart"),
        (WIZARD | {"magic": 3, "talents": ["Arcane Lore (Fire)"]}, foes("Orc"), False, "cast(s)? Fire Ball"),
        (WIZARD | {"spells": ["Lightning Storm"], "magic": 4}, foes("Orc", 3), False, "Lightning Storm"),
        (
            WIZARD | {"spells": ["Sleep", "Cure Poison"], "ws": 70},
            foes("Chaos warrior", wp=20),
            True,
            "cast(s)? Sleep",
        ),
        (WIZARD | {"spells": ["Cure Wounds"], "start": {"wounds_left": 2}}, foes("Orc"), True, "Cure Wounds"),
        (foes("Troll", side="party"), foes("Chaos warrior", attacks=1), True, "Vomit"),
        (
            SOLDIER | {"ws": 80},
            SOLDIER | {"name": "Eel", "side": "foes", "ws": 10, "ag": 80, "skills": {"Dodge Blow": 10}},
            True,
            "feint",
        ),
        (SOLDIER | {"weapons": ["Bow", "Hand weapon"]}, foes("Orc"), True, "readies Hand weapon"),
        (SOLDIER, foes("Orc", at=60), False, "runs 24 yards"),
        (SOLDIER, foes("Orc", at=24), False, "moves 8 yards, to 16"),
        (SOLDIER | {"weapons": ["Hand weapon", "Longbow"]}, foes("Orc", at=55), False, "readies Longbow"),
        (SOLDIER | {"weapons": ["Bow"]}, foes("Orc", at=20, cover="full"), False, "moves"),
    ],
)
def test_a_fighter_does_what_is_worth_most(fighter, foe, engaged, told):
    assert re.search(told, first_turn(fighter, foe, engaged=engaged)[1])


def test_one_who_is_not_attacked_goes_all_out_and_one_who_is_keeps_its_guard():
    def flanking(fight):
        fight.turn_on(fight.fighters[2], fight.fighters[3])

    guarded = SOLDIER | {"ws": 60, "off_hand": "Shield"}
    band = (guarded, foes("Orc", off_hand=None), guarded | {"name": "Friend"})
    assert first_turn(*band, engaged=True, prepare=flanking)[0].fighters[1].has("all out")
    assert not first_turn(*band, engaged=True)[0].fighters[1].has("all out")


def test_a_rider_charges_at_its_mounts_pace_and_the_mount_strikes_too():
    fight, log = first_turn(
        SOLDIER | {"rides": "Destrier"}, foes("Orc", at=30, wounds=99), foes("Destrier", side="party")
    )
    assert (fight.fighters[1].at, fight.fighters[3].attacked) == (28, True), log


def test_everyone_tests_fear_and_not_only_the_monsters_opponent():
    fight, _ = first_turn(SOLDIER, foes("Goblin"), foes("Troll"), engaged=True)
    assert fight.fighters[1].faced == ("Troll",)


def test_fortune_is_spent():
    fight = fight_of(SOLDIER | {"fate": 2, "wounds": 40}, foes("Orc", wounds=40))
    fight_out(SYSTEM, SeededTable("fortune"), fight, 20)
    assert fight.fighters[1].fortune == 0


def share_won(fight, fights, system=SYSTEM):
    won = (fight_out(system, SeededTable(str(seed)), fight.copy(), 40) == "party" for seed in range(fights))
    return sum(won) / fights


def margin(fights):
    """Two standard errors of the difference between two shares, at the worst."""
    return 2 * sqrt(0.5 / fights)


DUELS = 250


@cache
def plain_share():
    return share_won(fight_of(SOLDIER, foes("Orc")), DUELS)


@pytest.mark.parametrize(
    "better",
    [
        [SOLDIER | {"ws": 52}],
        [SOLDIER | {"skills": {"Dodge Blow": 0}}],
        [SOLDIER | {"off_hand": "Shield"}],
        [SOLDIER | {"armour": ["Full leather"]}],
        [SOLDIER | {"wounds": 16}],
        [SOLDIER | {"magic": 1, "spells": ["Magic Dart"]}],
        [SOLDIER, foes("Goblin", side="party")],
    ],
    ids=["skill", "dodge", "shield", "armour", "wounds", "spell", "ally"],
)
def test_more_of_a_good_thing_never_lowers_the_chance(better):
    assert share_won(fight_of(*better, foes("Orc")), DUELS) >= plain_share() - margin(DUELS) / 2


class Fixed(WfrpTactic):
    """The party takes the first legal action of a list, for as long as there is one. Its foes play well."""

    def __init__(self, actions):
        self.actions = actions

    def take_turn(self, table, fight, fighter):
        if fighter.side != "party":
            TACTIC.take_turn(table, fight, fighter)
            return
        if fear.unfaced(fight, fighter):
            fear.face_all(table, fight, fighter)
        done = set()
        while (foe := foe_of(fight, fighter)) and fighter.status == "fighting" and not idle(fighter):
            intent = next(self._ways(fight, fighter, foe, done), None)
            if intent is None:
                return
            acting.act(SYSTEM, table, fight, intent)
            if not fighter.swings:
                done.add(intent.action)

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
VETERANS = [each | {"ws": 55, "s": 45, "wp": 45, "armour": ["Full mail"]} for each in WFRP_PARTY]
VETERANS[1] |= {"attacks": 2}
FIGHTS = {
    "wizard": lambda: fight_of(WIZARD, foes("Orc")),
    "trolls": lambda: fight_of(*VETERANS, foes("Troll", 2)),
    "troll and goblins": lambda: fight_of(*VETERANS[1:], foes("Troll"), foes("Goblin", 3)),
    "example": lambda: line_up(SYSTEM, example("wfrp2e").fight).fight,
}


def playing(actions):
    system = replace(SYSTEM)
    system.tactic = Fixed(actions)
    return system
