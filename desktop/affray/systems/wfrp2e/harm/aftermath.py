"""What a fight leaves behind, and the tests and treatments that follow it."""

from collections.abc import Sequence
from dataclasses import dataclass

from affray.engine.dice.questions import TenSided
from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.engine.errors import Illegal
from affray.engine.turn.actions import Setting
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.actions.gm_tools import HEAL, Values, WfrpTool
from affray.systems.wfrp2e.actions.skills import clear_jams, skill_chance, untrained
from affray.systems.wfrp2e.harm import healing
from affray.systems.wfrp2e.harm.criticals import AT_RISK, loss
from affray.systems.wfrp2e.harm.insanity import gain_insanity, insanity_due
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

_DISORDER = 6
_MOST_SOUGHT = 100


def left_with(fighter: WfrpFighter) -> list[str]:
    profile = fighter.profile
    if fighter.status == "dead":
        return ["Dead"]
    heavy = ", heavily wounded" if healing.heavily_wounded(fighter) else ""
    told = [
        "Wounds are on paper" if profile.on_paper else f"Wounds {fighter.wounds} of {profile.wounds}{heavy}"
    ]
    for effect in fighter.effects:
        where = f" ({profile.stats.label(effect.zone).lower()})" if effect.zone else ""
        if AT_RISK in effect.conditions:
            told.append(f"A Toughness test is due to keep {effect.cause}{where}")
        elif "haunted" in effect.conditions:
            told.append("A Will Power test is due, against the memory of the howl")
        elif "broken wing" in effect.conditions:
            told.append(f"{effect.name}{where} while heavily wounded")
        elif effect.ends in ("treated", "never"):
            told.append(f"{effect.name}{where} {effect.duration}")
    if fighter.dents:
        dented = (profile.stats.label(zone).lower() for zone in dict.fromkeys(fighter.dents))
        told.append(f"Dented armour: {', '.join(dented)}")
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


def _healers(fight: WfrpFight, modifier: int = 0) -> list[tuple[WfrpFighter, Sum]]:
    """All who have the skill and can use it, with their chances, the best first."""
    able = [
        (other, skill_chance(snapshot_of(other, fight.options), "Heal", modifier))
        for other in fight.fighters.values()
        if other.status != "dead" and not other.has("helpless") and not untrained(other, "Heal")
    ]
    return sorted(able, key=lambda each: (each[1].known, each[1].total), reverse=True)


def _who_heals(fight: WfrpFight, patient: WfrpFighter) -> list[Setting]:
    friends: dict[str, str] = {}
    others: dict[str, str] = {}
    for healer, chance in _healers(fight):
        words = f"{healer} ({chance.total if chance.known else 'on paper'})"
        (friends if healer.side == patient.side else others)[str(healer.id)] = words
    choices = (friends or {"": "No one on its side can"}) | others
    return [Setting("healer", "Who heals", next(iter(choices)), choices)]


def _healer(fight: WfrpFight, patient: WfrpFighter, values: Values) -> tuple[WfrpFighter, Sum]:
    """The one who was chosen, or else the best on the patient's side."""
    _alive(patient)
    chosen = values.get("healer")
    for healer, chance in _healers(fight, int(values["modifier"])):
        if chosen == str(healer.id) or (not chosen and healer.side == patient.side):
            return healer, chance
    raise Illegal(f"No one on {patient}'s side has the Heal skill and can use it")


def _heal_test(table: Table, fight: WfrpFight, patient: WfrpFighter, values: Values) -> None:
    healer, chance = _healer(fight, patient, values)
    healing.tend(table, healer, patient, chance, poultice=bool(values["poultice"]))


def _needs(tester: WfrpFighter, chance: Sum) -> str:
    if not chance.known:
        return f"{tester} tests on paper: {chance}"
    return f"{tester} needs {chance.total} or less: {chance}"


def _heal_preview(fight: WfrpFight, patient: WfrpFighter, values: Values) -> str:
    return _needs(*_healer(fight, patient, values))


def _limb_chance(fight: WfrpFight, patient: WfrpFighter, values: Values) -> Sum:
    surgery = [Term(20, "Surgery", "surgery")] if values["surgeon"] else []
    return snapshot_of(patient, fight.options).chance("t", surgery)


def _limb_preview(fight: WfrpFight, patient: WfrpFighter, values: Values) -> str:
    if not patient.has(AT_RISK):
        return f"{patient} has nothing at risk"
    return _needs(patient, _limb_chance(fight, patient, values))


def _draught(table: Table, fight: WfrpFight, patient: WfrpFighter, values: Values) -> None:
    _alive(patient)
    healing.drink(table, patient)


def _keep_limb(table: Table, fight: WfrpFight, patient: WfrpFighter, values: Values) -> None:
    risks = [effect for effect in patient.effects if AT_RISK in effect.conditions]
    chance = _limb_chance(fight, patient, values)
    patient.lose(AT_RISK)
    for risk in risks:
        kept = attempt(table, patient, "Toughness", chance, id="toughness")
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
                archer,
                _Found("Arrows", min(item.loosed, _MOST_SOUGHT), ", each found on 6 or more", id="arrows"),
            )
            archer.change_item(index, spent=max(0, item.spent - found), loosed=0)
            table.note("{} finds {} of {} for {}", archer, found, item.loosed, weapon.name)


def _repair(table: Table, fight: WfrpFight, owner: WfrpFighter, values: Values) -> None:
    clear_jams(table, fight, owner)
    for index in range(len(owner.kit)):
        owner.change_item(index, destroyed=False, spent=0, loosed=0)
    owner.dents, owner.snapped, owner.used = (), (), {}
    table.note("{}'s gear is made good", owner)


def _lay_the_howl(table: Table, fight: WfrpFight, fighter: WfrpFighter, values: Values) -> None:
    if not fighter.has("haunted"):
        table.note("{} is not haunted", fighter)
        return
    fighter.lose("haunted")
    if attempt(
        table, fighter, "Will Power", snapshot_of(fighter, fight.options).chance("wp"), id="will-power"
    ):
        table.note("{} puts the howl out of mind", fighter)
    else:
        gain_insanity(table, fighter)


def _disorder(table: Table, fight: WfrpFight, fighter: WfrpFighter, values: Values) -> None:
    fighter.insanity = max(0, fighter.insanity - _DISORDER)
    table.note("{} takes a disorder, and has {} Insanity Points left", fighter, fighter.insanity)


AFTERMATH_TOOLS = (
    WfrpTool(
        "heal-test",
        "Heal test",
        "A pass treats injuries and restores Wounds, once for this fight.",
        _heal_test,
        (Setting("modifier", "Modifier", 0, low=-100, high=100, step=10), healing.POULTICE),
        settings_for=_who_heals,
        preview=_heal_preview,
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
        preview=_limb_preview,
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
    WfrpTool(
        "repair", "Repair and restock", "Mends dents and weapons, and refills ammunition and poison.", _repair
    ),
    WfrpTool(
        "haunting",
        "Test against a howl",
        "One who is haunted tests WP, or gains an Insanity Point.",
        _lay_the_howl,
    ),
    WfrpTool(
        "disorder", "Take a disorder", "Removes 6 Insanity Points. The disorder is the GM's.", _disorder
    ),
)
