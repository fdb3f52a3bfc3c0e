"""Parry and Dodge Blow: when each is open, and at what chance."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple

from affray.engine.dice.questions import DEFENCE, Choice, Option, Test, tabled
from affray.engine.dice.sums import Sum, Term
from affray.systems.wfrp2e.attack.modifiers import craftsmanship, off_hand_penalty
from affray.systems.wfrp2e.harm.fate import WORTH_A_POINT
from affray.systems.wfrp2e.state.conditions import IDLE
from affray.systems.wfrp2e.state.hands import Wielded
from affray.systems.wfrp2e.state.numbers import Numbers
from affray.systems.wfrp2e.state.snapshot import Snapshot

NONE, PARRY, DODGE = "none", "parry", "dodge"
# An option's id starts so when a Fortune Point buys it.
BY_FORTUNE = "fortune-"

_NO_DEFENCE = IDLE | {"snared", "grappled", "grappling", "reckless"}
_LABELS = {PARRY: "Parry", DODGE: "Dodge"}
_STANCE_SPENT = "A parrying stance allows only one parry, and it is already spent"


@dataclass(frozen=True, slots=True, eq=False)
class Threat:
    """What an attack means for whoever defends against it. Made by `threat_of`, and hashed by identity."""

    # The rule that forbids any defence.
    closed: str = ""
    to_both: tuple[Term, ...] = ()
    to_parry: tuple[Term, ...] = ()
    dodge_only: bool = False
    to_dodge: tuple[Term, ...] = ()


threat_of = lru_cache(maxsize=256)(Threat)
# The chance of a parry or a dodge, and the rule that forbids it, if one does.
_Guard = tuple[Sum, str]


class Defences(NamedTuple):
    choice: Choice
    tests: Mapping[str, Test]

    def open(self) -> list[str]:
        return [o.id for o in self.choice.options if o.id in (PARRY, DODGE) and not o.closed]


@lru_cache(maxsize=4096)
def defences(defender: Snapshot, threat: Threat, parried: bool, dodged: bool, fortunate: bool) -> Defences:
    """`fortunate` is whether it has a Fortune Point. A player who keeps the sheet also keeps that count."""
    barred = threat.closed or _why_defenceless(defender)
    parry, dodge = _parry(defender, threat), _dodge(defender, threat)
    return _offered(barred, parry, dodge, parried, dodged, fortunate or not defender.known)


@lru_cache(maxsize=2048)
def _offered(
    barred: str, parrying: _Guard, dodging: _Guard, parried: bool, dodged: bool, fortunate: bool
) -> Defences:
    (parry, no_parry), (dodge, no_dodge) = parrying, dodging
    limits = {id: f"Only one {id} a round, and it is already spent" for id in (PARRY, DODGE)}
    if no_parry is _STANCE_SPENT:
        # A limit like the round's, so Fortune can still buy a parry.
        limits[PARRY], no_parry, parried = limits[PARRY] if parried else no_parry, "", True
    options, extras, tests = [], [], {}
    for id, chance, lacking, used, keys in (
        (PARRY, parry, no_parry, parried, ("P", "F")),
        (DODGE, dodge, no_dodge, dodged, ("D", "Shift+D")),
    ):
        closed = barred or lacking
        words = f"{id} {chance.total}" if chance.known else id
        options.append(Option(id, words.capitalize(), keys[0], closed or (limits[id] if used else "")))
        tests[id] = tests[BY_FORTUNE + id] = tabled(Test(_LABELS[id], chance, id=id))
        if used and fortunate and not closed:
            extras.append(Option(BY_FORTUNE + id, f"Fortune: {words}", keys[1], extra=True, late=True))
    useful = [option.id for option in options if not option.closed and tests[option.id].chance.total > 0]
    best = max(useful, key=lambda id: tests[id].chance.total, default=NONE)
    every = (*options, Option(NONE, "None", "X"), *extras)
    bought = [option.id for option in extras if tests[option.id].chance.total >= WORTH_A_POINT]
    eager = max(bought, key=lambda id: tests[id].chance.total, default="") if best == NONE else ""
    why = "The blow will land unless it is stopped"
    return Defences(Choice("Defence", every, best, NONE, why, leads_on=True, eager=eager, id=DEFENCE), tests)


def _why_defenceless(defender: Snapshot) -> str:
    conditions = defender.conditions
    if "unaware" in conditions:
        word = "surprised, and so unaware" if "surprised" in conditions else "unaware"
        return f"The defender is {word}: a parry or dodge needs awareness of the attack"
    if "all out" in conditions:
        return "No parry or dodge after an all out attack"
    word = min(conditions & _NO_DEFENCE, default="")
    return word and f"The defender is {word}, and cannot parry or dodge"


@lru_cache(maxsize=2048)
def _chance_to_parry(defender: Numbers, threat: Threat, weapon: Wielded | None) -> Sum:
    own = []
    if weapon:
        own = [*weapon.standing.terms("parry"), *craftsmanship(weapon)]
        own += off_hand_penalty(defender, weapon) if defender.house.off_hand_parry_penalty else []
    modifiers = [*own, *threat.to_both, *threat.to_parry]
    return defender.chance("ws", modifiers, kinds=("defence", "parry"), trained=not weapon or weapon.trained)


def _parry(defender: Snapshot, threat: Threat) -> _Guard:
    chance = partial(_chance_to_parry, defender.numbers, threat)
    if threat.dodge_only:
        return chance(None), "This attack can be dodged, but not parried"
    if not defender.known:
        return chance(None), ""
    held = [weapon for weapon in (defender.hands.main, defender.hands.off) if weapon and not weapon.ranged]
    usable = [weapon for weapon in held if not weapon.closed]
    allowed = [weapon for weapon in usable if weapon.off_hand or "parrying stance" in defender.conditions]
    best = max(map(chance, allowed or usable), key=lambda each: each.total, default=chance(None))
    if allowed:
        return best, ""
    if usable and "stance used" in defender.conditions:
        return best, _STANCE_SPENT
    if not held:
        return (
            best,
            "A parry needs a melee weapon in hand: bare hands, natural and missile weapons cannot parry",
        )
    if blocked := next(
        (weapon.closed for weapon in held if weapon.closed and (weapon.off_hand or not usable)), ""
    ):
        return best, f"No parry: {blocked[0].lower()}{blocked[1:]}"
    return best, "A parry needs a parrying stance, or a weapon or shield in the off hand"


@lru_cache(maxsize=1024)
def _chance_to_dodge(defender: Numbers, threat: Threat) -> Sum:
    skill = Term(defender.stats.skill("Dodge Blow") or 0, "Dodge Blow", "dodge-blow")
    return defender.chance("ag", [skill, *threat.to_both, *threat.to_dodge], kinds=("defence", "dodge"))


def _dodge(defender: Snapshot, threat: Threat) -> _Guard:
    chance = _chance_to_dodge(defender.numbers, threat)
    if defender.stats.skill("Dodge Blow") is None and defender.known:
        return chance, "A dodge needs the Dodge Blow skill"
    return chance, "The defender is lame, and cannot dodge" if "lame" in defender.conditions else ""
