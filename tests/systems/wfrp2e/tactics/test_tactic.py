"""The forecast's fighters, on seeded dice."""

import re
from functools import cache
from math import sqrt

import pytest

from affray.engine.dice.table import LoggingTable
from affray.engine.turn import turns
from affray.forecast.simulation import SeededTable, fight_out
from affray.systems.wfrp2e.sheet.spells import LORE_TALENTS
from affray.systems.wfrp2e.system import SYSTEM
from affray.systems.wfrp2e.tactics import TACTIC
from affray.systems.wfrp2e.tactics.targets import foe_of
from tests.systems.wfrp2e.tactics.fixed import (
    FIGHTS,
    FIXED,
    SOLDIER,
    WIZARD,
    fight_of,
    foes,
    playing,
    share_won,
)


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


def test_up_to_three_gang_up_on_a_foe_and_an_archer_shoots_at_one_in_no_melee():
    archer = SOLDIER | {"name": "Archer", "bs": 40, "weapons": ["Longbow"]}
    fight = fight_of(SOLDIER | {"count": 4}, archer, foes("Orc", 3))
    *soldiers, archer = (each for each in fight.fighters.values() if each.side == "party")
    for soldier in soldiers:
        fight.turn_on(soldier, foe_of(fight, soldier))
    assert [len(orc.engaged) for orc in fight.opponents(archer)] == [3, 1, 0]
    assert not foe_of(fight, archer).engaged


def test_friends_screen_a_caster():
    fight = fight_of(WIZARD, SOLDIER, foes("Orc", 4))
    for orc in fight.opponents(fight.fighters[1]):
        fight.turn_on(orc, foe_of(fight, orc))
    assert [len(fight.fighters[key].engaged) for key in (1, 2)] == [1, 3]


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


@pytest.mark.parametrize(
    ("name", "fights", "rivals"),
    [
        ("wizard", 150, ["cast and parry", "all out"]),
        ("trolls", 50, ["strike and parry", "all out"]),
        ("troll and goblins", 40, ["aim and strike"]),
        ("example", 25, ["strike and parry"]),
    ],
)
def test_the_tactic_is_within_five_points_of_the_best_fixed_ones(name, fights, rivals):
    """On few fights, so it allows one standard error. The benchmark plays every rival on many more."""
    fight = FIGHTS[name]()
    best = max(share_won(fight, fights, playing(FIXED[rival])) for rival in rivals)
    assert share_won(fight, fights) >= best - 0.05 - margin(fights) / 2


# Against orcs these have nothing that a forecast can weigh, or that beats a blow of a staff.
SUBTLE = re.compile("Ranald|Myrmidia|Taal|Necromancy")


@pytest.mark.parametrize(
    "lore", [each for each in LORE_TALENTS if "Lore" in each and not SUBTLE.search(each)]
)
def test_a_master_of_a_lore_casts_in_a_forecast(lore):
    master = WIZARD | {"magic": 4, "spells": [], "talents": [lore], "wounds": 30}
    if "Shallya" in lore:
        master["start"] = {"wounds_left": 4}
    fight, table = fight_of(master, SOLDIER, foes("Orc", 2)), Watched()
    fight_out(SYSTEM, table, fight, 4)
    fight.check()
    assert any(re.match("Wizard (casts|fails to cast|is casting)", line.text) for line in table.lines)
