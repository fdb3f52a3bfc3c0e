"""A spell that has been cast takes effect: the touch, the missiles, and then the rest on each target."""

from affray.engine.abilities.record import Amount, Clause
from affray.engine.abilities.running import Use, matters, reminder, run
from affray.engine.abilities.sentence import clauses_in_words
from affray.engine.abilities.vocabulary import REMIND
from affray.engine.dice.questions import Number
from affray.engine.dice.table import Table
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.abilities.damage import AT_LEAST_MAGIC, times_over
from affray.systems.wfrp2e.abilities.meanings import MEANINGS
from affray.systems.wfrp2e.abilities.reach import gets_clear
from affray.systems.wfrp2e.abilities.use import WfrpUse
from affray.systems.wfrp2e.attack.apply import strike
from affray.systems.wfrp2e.attack.location import HIT as LANDED
from affray.systems.wfrp2e.attack.modifiers import Manner
from affray.systems.wfrp2e.attack.plan import plan_attack
from affray.systems.wfrp2e.magic.declared import Casting
from affray.systems.wfrp2e.magic.targets import chosen
from affray.systems.wfrp2e.sheet.spells import HIT, MISSILE, Spell
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter

TOUCH = Manner(melee_only=True, purpose="touch")
_ONE = Amount(base=1)


def take_effect(table: Table, fight: WfrpFight, intent: Intent, casting: Casting) -> None:
    caster, spell = fight.fighters[intent.actor], casting.spell
    numbers = {"halves": casting.halves, "magic": _magic(table, caster, casting)}
    targets = chosen(fight, intent, spell)
    uses = [Use(table, fight, spell, caster, target, dict(numbers)) for target in targets]
    if not uses:
        table.note("{} reaches no one", spell.name)
        return
    if spell.reach == "touch" and spell.hostile and not _touches(table, fight, caster, targets[0], intent):
        return
    clauses = [_aimed(clause, intent.zone) for clause in spell.do]
    if spell.missile and spell.reach != "area":
        uses = _shoot(uses, [clause for clause in clauses if clause.verb == MISSILE])
        clauses = [clause for clause in clauses if clause.verb != MISSILE]
    if not spell.do and (spell.text or spell.lasts):
        clauses = [Clause(verb=REMIND)]
    for use in uses if clauses else ():
        if not matters(MEANINGS, use, clauses):
            if use.target.status == "fighting":
                table.note("{} does nothing to {}", spell.name, use.target)
        elif use.target.id not in intent.partly or not gets_clear(table, fight, use.target, spell):
            _apply(use, spell, clauses)


def _magic(table: Table, caster: WfrpFighter, casting: Casting) -> int:
    """That of a caster kept on paper is asked for, if the spell depends on it."""
    if caster.profile.on_paper and not casting.magic and casting.spell.scales_with_magic:
        return table.ask(caster, Number("Magic", f"{caster}'s Magic", id="magic"))
    return casting.magic


def _aimed(clause: Clause, zone: str | None) -> Clause:
    """The GM may say where a missile or a hit lands."""
    return clause.model_copy(update={"what": zone}) if zone and clause.verb in (MISSILE, HIT) else clause


def _touches(
    table: Table, fight: WfrpFight, caster: WfrpFighter, target: WfrpFighter, intent: Intent
) -> bool:
    if target is caster:
        return True
    plan = plan_attack(fight, caster, target, TOUCH, intent)
    if caster.status == "fighting":
        fight.turn_on(caster, target)
    return strike(table, fight, caster, target, plan) == LANDED


def _shoot(uses: list[WfrpUse], missiles: list[Clause]) -> list[WfrpUse]:
    """The missiles go round the targets in turn. Returns a use for each target that was struck."""
    singles = [clause.model_copy(update={"count": _ONE, "tags": _single(clause)}) for clause in missiles]
    struck = {}
    for number in range(times_over(MEANINGS, uses[0], missiles[0])):
        use = uses[number % len(uses)]
        run(MEANINGS, use, singles)
        struck[use.target.id] = use
    return list(struck.values())


def _single(missile: Clause) -> tuple[str, ...]:
    return tuple(tag for tag in missile.tags if tag != AT_LEAST_MAGIC)


def _apply(use: WfrpUse, spell: Spell, clauses: list[Clause]) -> None:
    """When special rules are only named, a spell still does its plain damage."""
    if use.fight.options.special_rules == "run":
        run(MEANINGS, use, clauses)
        return
    run(MEANINGS, use, [clause for clause in clauses if clause.verb in (MISSILE, HIT)])
    if further := [clause for clause in clauses if clause.verb not in (MISSILE, HIT)]:
        words = f"{use.target} {clauses_in_words(MEANINGS.vocabulary, spell, further)}"
        use.table.record(reminder, spell.name, words, use.owner, use.target)
