"""Getting Wounds back, and treating injuries."""

from dataclasses import replace

from affray.engine.dice.questions import D10
from affray.engine.dice.sums import Sum
from affray.engine.dice.table import Table
from affray.engine.turn.actions import Intent, Preview, Refusal, Setting
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.actions.costs import DIFFICULTY, FULL, action, target_of
from affray.systems.wfrp2e.actions.skills import skill_chance, untrained
from affray.systems.wfrp2e.state.conditions import ROUNDS_A_DAY, ROUNDS_AN_HOUR
from affray.systems.wfrp2e.state.fighter import HEAVILY_WOUNDED, WfrpFight, WfrpFighter, daily_fortune
from affray.systems.wfrp2e.state.snapshot import snapshot_of

POULTICE = Setting("poultice", "Poultice", help="The heavily wounded count as lightly wounded.")
_DRAUGHT, _WEEK = 4, 7
_RESTORED = D10("Healing", why=" Wounds", id="healing")


def heavily_wounded(patient: WfrpFighter) -> bool:
    return patient.wounds <= HEAVILY_WOUNDED and patient.wounds < patient.profile.wounds


def restore(table: Table, patient: WfrpFighter, wounds: int) -> None:
    if patient.profile.on_paper:
        table.note("{} regains up to {} Wounds, for the player to apply", patient, wounds)
        return
    before = patient.wounds
    patient.regain(wounds)
    table.note("{} regains {}: Wounds {} → {}", patient, patient.wounds - before, before, patient.wounds)


def treat(table: Table, patient: WfrpFighter) -> None:
    """One treatment ends every injury that waits for one."""
    ended = [effect.name.lower() for effect in patient.effects if effect.ends == "treated"]
    if ended:
        patient.expire("treated")
        table.note("{} is treated, which ends: {}", patient, ", ".join(dict.fromkeys(ended)))


def drink(table: Table, patient: WfrpFighter) -> None:
    table.note("{} drinks a healing draught", patient)
    restore(table, patient, 0 if heavily_wounded(patient) else _DRAUGHT)
    treat(table, patient)


def tend(table: Table, healer: WfrpFighter, patient: WfrpFighter, chance: Sum, *, poultice: bool) -> None:
    if not attempt(table, healer, "Heal", chance, id="heal"):
        table.note("{} fails to heal {}", healer, patient)
        return
    table.note("{} tends {}", healer, patient)
    if patient.tended:
        table.note("{} has already had Wounds back from a Heal test", patient)
    elif patient.wounds < patient.profile.wounds or patient.profile.on_paper:
        slight = 1 + snapshot_of(healer).total("heavy healing")
        heavy = heavily_wounded(patient) and not poultice
        restore(table, patient, slight if heavy else table.ask(healer, _RESTORED))
        if patient.profile.on_paper and not poultice:
            table.note("If {} is heavily wounded, that is only {}", patient, slight)
        patient.tended = True
    treat(table, patient)


def rest(table: Table, patient: WfrpFighter, days: int) -> None:
    """The heavily wounded regain a Wound a week, and the rest one a day. Fortune comes back each day."""
    wounds, left = patient.wounds, days
    while wounds < patient.profile.wounds and left >= (needed := _WEEK if wounds <= HEAVILY_WOUNDED else 1):
        wounds, left = wounds + 1, left - needed
    patient.fortune, patient.tended = daily_fortune(patient.profile, patient.fate), False
    table.note("{} rests for {} day{}", patient, days, "s" if days > 1 else "")
    if wounds > patient.wounds:
        restore(table, patient, wounds - patient.wounds)
    for effect in [effect for effect in patient.effects if effect.turns > ROUNDS_AN_HOUR]:
        patient.shed(effect)
        if effect.turns > days * ROUNDS_A_DAY:
            patient.gain(effect.lasting(effect.turns - days * ROUNDS_A_DAY))
        else:
            table.note("{}: {} ends", patient, effect.name)
    _regain_blood(table, patient, 24 * days)


def _regain_blood(table: Table, patient: WfrpFighter, hours: int) -> None:
    """A point of the Strength that a vampire drained comes back each hour."""
    for drain in [effect for effect in patient.effects if effect.ability == "blood-drain"]:
        drained = -sum(by for _, by in drain.modifiers)
        back = min(drained, hours)
        hours -= back
        patient.shed(drain)
        if back < drained:
            patient.gain(
                replace(drain, modifiers=(("s score", back - drained),), text=f"−{drained - back} Strength.")
            )
        if back:
            table.note("{} regains {} Strength", patient, back)


def _chance(fight: WfrpFight, intent: Intent) -> Sum:
    own = snapshot_of(fight.fighters[intent.actor], fight.options)
    return skill_chance(own, "Heal", intent.number("modifier"), intent.ignored)


def _heal(table: Table, fight: WfrpFight, healer: WfrpFighter, intent: Intent) -> None:
    poultice = bool(intent.settings.get("poultice"))
    tend(table, healer, target_of(fight, intent), _chance(fight, intent), poultice=poultice)


def _rules(fight: WfrpFight, healer: WfrpFighter, intent: Intent) -> list[Refusal]:
    patient = target_of(fight, intent)
    return (
        [Refusal(f"{patient} is dead", final=True)] if patient.status == "dead" else untrained(healer, "Heal")
    )


def _preview(fight: WfrpFight, intent: Intent) -> Preview:
    chance, whom = _chance(fight, intent), f"on {target_of(fight, intent)}"
    return Preview(f"{chance.total} {whom}" if chance.known else whom, (chance,))


HEAL = action(
    "heal",
    "Heal test",
    key="Shift+L",
    halves=FULL,
    rule="On the selected fighter. A pass treats injuries, "
    "and restores 1d10 Wounds, or 1 to the heavily wounded.",
    then=_heal,
    rules=_rules,
    settings=lambda *_: [DIFFICULTY, POULTICE],
    preview=_preview,
    targets="anyone",
)
