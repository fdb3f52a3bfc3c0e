"""What is particular to poison: a dose from the GM, and the antitoxin that may undo one."""

from collections.abc import Mapping

from affray.engine.abilities.running import Use, fire, run
from affray.engine.abilities.vocabulary import TEST
from affray.engine.dice.sums import Term
from affray.engine.dice.table import Table
from affray.engine.errors import Illegal
from affray.engine.model import Value
from affray.engine.turn.actions import Setting, Tool
from affray.systems.wfrp2e.abilities.meanings import MEANINGS
from affray.systems.wfrp2e.abilities.remedies import end_effects
from affray.systems.wfrp2e.abilities.use import WfrpUse
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.harm.healing import restore
from affray.systems.wfrp2e.sheet.options import WfrpOptions
from affray.systems.wfrp2e.sheet.talents import TALENTS
from affray.systems.wfrp2e.state.fighter import Poisoning, WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of


def work(use: WfrpUse, *, on_purpose: bool = False) -> None:
    """Set an ability off. A poison's failed Toughness test is remembered, for an antitoxin."""
    victim, ability = use.target, use.ability
    wounds, effects = victim.wounds, victim.effects
    if on_purpose:
        run(MEANINGS, use, ability.do)
    else:
        fire(MEANINGS, use)
    tested = ability.do and (ability.do[0].verb, ability.do[0].what) == (TEST, "t")
    if tested and "poison" in ability.tags and (victim.wounds, victim.effects) != (wounds, effects):
        victim.poisoning = Poisoning(ability.id, ability.do[0].modifier, max(0, wounds - victim.wounds))


def _dose(table: Table, fight: WfrpFight, victim: WfrpFighter, values: Mapping[str, Value]) -> None:
    poison = TALENTS[str(values["poison"])]
    immune = snapshot_of(victim, fight.options).immune("poison")
    table.note("{} is {} {}", victim, "immune to" if immune else "dosed with", poison.name)
    work(Use(table, fight, poison, victim, victim), on_purpose=True)


def _antitoxin(table: Table, fight: WfrpFight, patient: WfrpFighter, values: Mapping[str, Value]) -> None:
    poisoning = patient.poisoning
    if poisoning is None or patient.status == "dead":
        raise Illegal(f"{patient} is dead, or has no failed test against poison to make again")
    patient.poisoning = None
    chance = snapshot_of(patient, fight.options).chance(
        "t", [Term(poisoning.modifier, "poison", "poison")], kinds=("poison",)
    )
    if not attempt(table, patient, "Toughness", chance, id="toughness"):
        table.note("The antitoxin does nothing for {}", patient)
        return
    table.note("The antitoxin saves {} from the poison", patient)
    end_effects(table, patient, [effect for effect in patient.effects if effect.ability == poisoning.ability])
    if poisoning.wounds:
        restore(table, patient, poisoning.wounds)


def tools() -> tuple[Tool[WfrpFighter, WfrpOptions], ...]:
    names = {name: name for name in TALENTS.names_where("category", "poison")}
    return (
        Tool(
            "poison",
            "Poison",
            "A dose that is swallowed, or that came by something other than a blow.",
            _dose,
            (Setting("poison", "Poison", next(iter(names)), names),),
        ),
        Tool(
            "antitoxin",
            "Antitoxin",
            "It takes two full actions. The last failed Toughness test against poison is made again.",
            _antitoxin,
        ),
    )
