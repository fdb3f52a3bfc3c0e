"""What a fight leaves behind, and the tests and treatments that follow it."""

from collections.abc import Sequence
from dataclasses import dataclass

from affray.engine.dice.questions import TenSided
from affray.engine.dice.sums import Term
from affray.engine.dice.table import Table
from affray.engine.errors import Illegal
from affray.engine.turn.actions import Setting
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.actions.gm_tools import HEAL, Values, WfrpTool
from affray.systems.wfrp2e.actions.skills import clear_jams, skill_chance, untrained
from affray.systems.wfrp2e.attack.location import label
from affray.systems.wfrp2e.harm import healing
from affray.systems.wfrp2e.harm.criticals import AT_RISK, loss
from affray.systems.wfrp2e.harm.insanity import insanity_due
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

_DISORDER = 6
_MOST_SOUGHT = 100


def left_with(fighter: WfrpFighter) -> list[str]:
    profile = fighter.profile
    if fighter.status == "dead":
        return ["Dead"]
    heavy = ", heavily wounded" * healing.heavily_wounded(fighter)
    told = [
        "Wounds are on paper" if profile.on_paper else f"Wounds {fighter.wounds} of {profile.wounds}{heavy}"
    ]
    for effect in fighter.effects:
        where = f" ({label(effect.zone, profile.figure).lower()})" if effect.zone else ""
        if AT_RISK in effect.conditions:
            told.append(f"A Toughness test is due to keep {effect.cause}{where}")
        elif effect.ends in ("treated", "never"):
            told.append(f"{effect.name}{where} {effect.duration}")
    if fighter.dents:
        told.append(
            f"Dented armour: {', '.join(label(zone).lower() for zone in dict.fromkeys(fighter.dents))}"
        )
    for index, (weapon, item) in enumerate(zip(profile.stats.gear, fighter.kit, strict=True)):
        states = {"destroyed": item.destroyed, "jammed": item.jammed, "broken": index in fighter.snapped}
        told += [f"{weapon.name} is {state}" for state, holds in states.items() if holds]
        if item.loosed and weapon.special == "arrows" and weapon.ammunition is not None:
            told.append(f"{weapon.name}: {item.loosed} to look for")
    if profile.fate or fighter.fortune:
        told.append(f"Fate {fighter.fate}, Fortune {fighter.fortune}")
    if fighter.insanity:
        told.append(insanity_due(fighter) or f"Insanity Points {fighter.insanity}")
    return told


def _alive(fighter: WfrpFighter) -> None:
    if fighter.status == "dead":
        raise Illegal(f"{fighter} is dead")


def _heal_test(table: Table, fight: WfrpFight, patient: WfrpFighter, values: Values) -> None:
    _alive(patient)
    healers = [
        (skill_chance(snapshot_of(other, fight.options), "Heal", int(values["modifier"])), other)
        for other in fight.fighters.values()
        if other.side == patient.side and other.status != "dead" and not other.has("helpless")
        if not untrained(other, "Heal")
    ]
    if not healers:
        raise Illegal(f"No one on {patient}'s side has the Heal skill and can use it")
    chance, healer = max(healers, key=lambda each: (each[0].known, each[0].total))
    healing.tend(table, healer, patient, chance, poultice=bool(values["poultice"]))


def _draught(table: Table, fight: WfrpFight, patient: WfrpFighter, values: Values) -> None:
    _alive(patient)
    healing.drink(table, patient)


def _keep_limb(table: Table, fight: WfrpFight, patient: WfrpFighter, values: Values) -> None:
    risks = [effect for effect in patient.effects if AT_RISK in effect.conditions]
    chance = snapshot_of(patient, fight.options).chance("t", [Term(20 * bool(values["surgeon"]), "Surgery")])
    patient.lose(AT_RISK)
    for risk in risks:
        kept = attempt(table, patient, "Toughness", chance)
        table.note("{} {} {}", patient, "keeps" if kept else "loses", risk.cause)
        if not kept:
            patient.gain(loss(risk))
    if not risks:
        table.note("{} has nothing at risk", patient)


def _rest(table: Table, fight: WfrpFight, patient: WfrpFighter, values: Values) -> None:
    _alive(patient)
    healing.rest(table, patient, int(values["days"]))


@dataclass(frozen=True, slots=True)
class _Found(TenSided[int]):
    def read(self, faces: Sequence[int]) -> int:
        return sum(face > 5 for face in faces)


def _gather(table: Table, fight: WfrpFight, archer: WfrpFighter, values: Values) -> None:
    for index, (weapon, item) in enumerate(zip(archer.profile.stats.gear, archer.kit, strict=True)):
        if item.loosed and weapon.special == "arrows":
            found = table.ask(
                archer, _Found("Arrows", min(item.loosed, _MOST_SOUGHT), ", each found on 6 or more")
            )
            archer.change_item(index, spent=max(0, item.spent - found), loosed=0)
            table.note("{} finds {} of {} for {}", archer, found, item.loosed, weapon.name)


def _repair(table: Table, fight: WfrpFight, owner: WfrpFighter, values: Values) -> None:
    clear_jams(table, fight, owner)
    for index in range(len(owner.kit)):
        owner.change_item(index, destroyed=False, spent=0, loosed=0)
    owner.dents, owner.snapped = (), ()
    table.note("{}'s gear is made good", owner)


def _disorder(table: Table, fight: WfrpFight, fighter: WfrpFighter, values: Values) -> None:
    fighter.insanity = max(0, fighter.insanity - _DISORDER)
    table.note("{} takes a disorder, and has {} Insanity Points left", fighter, fighter.insanity)


AFTERMATH_TOOLS = (
    WfrpTool(
        "heal-test",
        "Heal test",
        "The side's best healer tests. A pass treats injuries and restores Wounds, once for this fight.",
        _heal_test,
        (Setting("modifier", "Difficulty", 0, low=-100, high=100), healing.POULTICE),
    ),
    WfrpTool(
        "draught", "Healing draught", "Treats injuries, and gives the lightly wounded 4 Wounds.", _draught
    ),
    WfrpTool(
        "keep-limb",
        "Test to keep a limb",
        "A Toughness test for each part at risk. A failure is for good.",
        _keep_limb,
        (Setting("surgeon", "A surgeon attends (+20)"),),
    ),
    WfrpTool(
        "rest",
        "Rest",
        "A Wound a day, or one a week while 3 or fewer are left. Fortune comes back.",
        _rest,
        (Setting("days", "Days", 1, low=1),),
    ),
    HEAL,
    WfrpTool(
        "arrows", "Gather arrows", "Each arrow or bolt that was shot has an even chance to be found.", _gather
    ),
    WfrpTool("repair", "Repair and restock", "Mends dents and weapons, and refills ammunition.", _repair),
    WfrpTool(
        "disorder", "Take a disorder", "Removes 6 Insanity Points. The disorder is the GM's.", _disorder
    ),
)
