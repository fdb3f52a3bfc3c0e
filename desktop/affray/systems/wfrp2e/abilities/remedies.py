"""What mends or undoes: healing, a cure for poison, and Dispel."""

from collections.abc import Iterable

from affray.engine.abilities.record import Clause
from affray.engine.abilities.running import amount_of
from affray.engine.dice.questions import Number, pick
from affray.engine.dice.sums import Term
from affray.engine.dice.table import Table
from affray.engine.state.effects import Effect
from affray.systems.wfrp2e.abilities.use import SPELL, WfrpMeanings, WfrpUse, is_spell
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.actions.skills import skill_chance
from affray.systems.wfrp2e.harm.healing import restore, treat
from affray.systems.wfrp2e.state.fighter import WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

_ONCE = "once a fight"


def _healable(use: WfrpUse, clause: Clause) -> int:
    """The most Wounds that the clause could give back."""
    patient = use.subject(clause)
    if patient.profile.on_paper:
        return patient.profile.wounds
    return patient.profile.wounds - patient.wounds - (patient.burnt if "not fire" in clause.tags else 0)


def heals_nothing(use: WfrpUse, clause: Clause) -> bool:
    patient = use.subject(clause)
    if any(effect.ability == use.ability.id and _ONCE in effect.tags for effect in patient.effects):
        return True
    treats = is_spell(use) and any(effect.ends == "treated" for effect in patient.effects)
    return _healable(use, clause) <= 0 and not treats


def heal(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    """However badly hurt the patient is. A spell also counts as treatment."""
    patient, most = use.subject(clause), _healable(use, clause)
    wounds = amount_of(meanings, use, clause.amount, "Wounds healed", id="wounds-healed") if most > 0 else 0
    if wounds > 0:
        restore(use.table, patient, wounds if patient.profile.on_paper else min(wounds, most))
    if is_spell(use):
        treat(use.table, patient)
    if _ONCE in clause.tags:
        name, text = use.ability.name, "It works on them only once in a fight."
        patient.gain(Effect(name, ability=use.ability.id, tags=(_ONCE,), helpful=True, text=text))


def end_effects(table: Table, bearer: WfrpFighter, effects: Iterable[Effect]) -> None:
    """Cut short, so what they have put off never comes."""
    ended = list(effects)
    bearer.effects = tuple(effect for effect in bearer.effects if effect not in ended)
    for name in dict.fromkeys(effect.name for effect in ended):
        table.note("{}: {} ends", bearer, name)


def stop(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    """End whatever this ability has left on its subject."""
    bearer = use.subject(clause)
    end_effects(use.table, bearer, [effect for effect in bearer.effects if effect.ability == use.ability.id])
    use.left.clear()


def _one_of(use: WfrpUse, bearer: WfrpFighter, tag: str) -> Effect | None:
    """An effect of one of the abilities with this tag that are at work on the bearer."""
    found = {effect.ability: effect for effect in bearer.effects if tag in effect.tags}
    if not found:
        use.table.note("{} finds no {} at work on {}", use.ability.name, tag, bearer)
        return None
    if len(found) == 1:
        return next(iter(found.values()))
    labels = {id: effect.name for id, effect in found.items()}
    return found[use.table.ask(use.owner, pick(tag.capitalize(), labels, f"Which {tag} is ended?", id=tag))]


def cure(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    patient = use.subject(clause)
    if chosen := _one_of(use, patient, clause.what):
        end_effects(use.table, patient, [each for each in patient.effects if each.ability == chosen.ability])


def dispel(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    """Channelling, at −10 for each point of the other caster's Magic. It ends on all who bear it."""
    table, fight = use.table, use.fight
    chosen = _one_of(use, use.subject(clause), SPELL)
    if chosen is None:
        return
    other = None if chosen.source is None else fight.fighters.get(chosen.source)
    if other is None or other.profile.on_paper:
        magic = table.ask(use.owner, Number("Magic", f"the Magic of whoever cast {chosen.name}", id="magic"))
    else:
        magic = snapshot_of(other, fight.options).magic
    own = snapshot_of(use.owner, fight.options)
    chance = skill_chance(
        own, "Channelling", more=[Term(-10 * magic, "the other caster's Magic", "the-other-casters-magic")]
    )
    if not attempt(table, use.owner, "Channelling", chance, id="channelling"):
        table.note("{} fails to dispel {}", use.owner, chosen.name)
        return
    table.note("{} dispels {}", use.owner, chosen.name)
    casting = (chosen.ability, chosen.source)
    for bearer in fight.fighters.values():
        end_effects(
            table, bearer, [each for each in bearer.effects if (each.ability, each.source) == casting]
        )
