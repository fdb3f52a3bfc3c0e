"""Scarterra's verbs: damage, healing, venom and flight. `vocabulary.json` lists them for the editor."""

from types import MappingProxyType

from affray.engine.abilities.record import Clause
from affray.engine.abilities.running import Meanings, Use, amount_of
from affray.engine.abilities.vocabulary import vocabulary_of
from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.engine.state.effects import Effect
from affray.systems.scarterra.attack.damage import ArmourShare, Harm, damage_pool, soak_pool, soaked
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.pool import MAX_DICE, USUAL, Pool, Score, difficulty, roll
from affray.systems.scarterra.present import narration
from affray.systems.scarterra.sheet.abilities import UNDEAD
from affray.systems.scarterra.sheet.gear import DamageType
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.state import hands, holds
from affray.systems.scarterra.state.conditions import CONDITIONS
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import Snapshot, snapshot_of, standing_of

ScarterraUse = Use[ScarterraFighter, ScarterraOptions]

SUCCESSES, LEVELS = "successes", "levels"

_KINDS: dict[str, DamageType] = {kind: kind for kind in health.KINDS}
_SIMPLE_ROUNDS_A_MINUTE = 12


def _snapshot(use: ScarterraUse, fighter: ScarterraFighter) -> Snapshot:
    return snapshot_of(fighter, use.fight.options)


def _armour_share(clause: Clause) -> ArmourShare:
    if "armour ignored" in clause.tags:
        return "ignored"
    return "halved" if "armour halved" in clause.tags else "whole"


def _damage(use: ScarterraUse, clause: Clause) -> None:
    dice = min(MAX_DICE, amount_of(MEANINGS, use, clause.amount, "damage dice", id="damage-dice"))
    if dice > 0:
        use.table.begin_attack(use.subject(clause))
        pool = damage_pool(
            "Damage", _snapshot(use, use.owner), Sum.of(Term(dice, use.ability.name)), id="damage"
        )
        _inflict(use, clause, roll(use.table, use.owner, pool))


def _levels(use: ScarterraUse, clause: Clause) -> None:
    use.table.begin_attack(use.subject(clause))
    _inflict(use, clause, Score(max(0, amount_of(MEANINGS, use, clause.amount, "levels", id="levels"))))


def _inflict(use: ScarterraUse, clause: Clause, damage: Score) -> None:
    victim, kind = use.subject(clause), _KINDS[clause.what]
    harm = Harm(damage.successes, damage)
    if "no soak" not in clause.tags:
        soak = soak_pool(_snapshot(use, victim), kind, armour=_armour_share(clause))
        harm = soaked(use.table, victim, damage, soak)
    _mark(use, victim, harm, kind)


def _mark(use: ScarterraUse, victim: ScarterraFighter, harm: Harm, kind: DamageType) -> None:
    use.table.record(narration.hazard, use.owner, victim, harm, kind, use.fight.options, use.ability)
    health.hurt(use.table, use.fight, victim, harm.levels, kind, "body")


def _heal(use: ScarterraUse, clause: Clause) -> None:
    levels = max(0, amount_of(MEANINGS, use, clause.amount, "levels healed", id="levels-healed"))
    health.mend(use.table, use.subject(clause), levels, _KINDS.get(clause.what))


def _venom(use: ScarterraUse, clause: Clause) -> None:
    victim, potency = use.subject(clause), amount_of(MEANINGS, use, clause.amount, "potency", id="potency")
    pool = Pool(f"Stamina against {use.ability.name}", _snapshot(use, victim).pool(("stamina",)), id="venom")
    resisted = roll(use.table, victim, pool)
    lost = potency - resisted.successes
    if lost <= 0:
        use.table.note("{} shrugs off {}'s {}", victim, use.owner, use.ability.name)
    elif clause.what == "lethal":
        _mark(use, victim, Harm(lost, Score(potency), resisted), "lethal")
    else:
        health.drain(use.table, use.fight, victim, clause.what, lost)


def _drain(use: ScarterraUse, clause: Clause) -> None:
    dots = amount_of(MEANINGS, use, clause.amount, "dots", id="dots")
    health.drain(use.table, use.fight, use.subject(clause), clause.what, dots)


def _restore(use: ScarterraUse, clause: Clause) -> None:
    patient = use.subject(clause)
    dots = health.restore(patient, amount_of(MEANINGS, use, clause.amount, "dots", id="dots"))
    use.table.note("{} regains {} drained {}", patient, dots, "dot" if dots == 1 else "dots")


def _flee(use: ScarterraUse, clause: Clause) -> None:
    victim = use.subject(clause)
    enough = MEANINGS.successes(use) >= amount_of(
        MEANINGS, use, clause.amount, "successes needed", id="successes-needed"
    )
    if enough and not victim.has("incapacitated"):
        holds.leave(use.fight, victim)
        use.fight.set_status(victim, "fled")
        use.table.note("{} flees from {}'s {}", victim, use.owner, use.ability.name)


def _reflex(table: Table, snapshot: Snapshot, who: ScarterraFighter, test: str, harder: int = 0) -> int:
    """The helpless still have their Stamina and their will, but can do nothing."""
    if who.has("incapacitated") and test not in ("stamina", "willpower"):
        return 0
    size = snapshot.pool(test.split(" + "))
    target = difficulty(USUAL.base, [Term(harder, "for this test", "test")])
    return roll(table, who, Pool(size.base.reason, size, target, id=test, named_for_traits=True)).successes


class ScarterraMeanings(Meanings[ScarterraFighter, ScarterraOptions]):
    vocabulary = vocabulary_of("scarterra")
    conditions = CONDITIONS
    verbs = MappingProxyType(
        {
            "damage": _damage,
            "levels": _levels,
            "heal": _heal,
            "venom": _venom,
            "drain": _drain,
            "restore": _restore,
            "flee": _flee,
        }
    )

    def successes(self, use: ScarterraUse) -> int:
        """What is not cast counts as having one."""
        return use.numbers.get(SUCCESSES, 1)

    def number(self, use: ScarterraUse, name: str) -> int:
        if name == SUCCESSES:
            return self.successes(use)
        return 0 if name == LEVELS else _snapshot(use, use.owner).dots(name)

    def rounds_a_minute(self, fight: ScarterraFight) -> int:
        simple = fight.options.round_mode == "simple"
        return _SIMPLE_ROUNDS_A_MINUTE if simple else self.vocabulary.rounds_a_minute

    def passes(self, use: ScarterraUse, clause: Clause) -> bool:
        """The modifier adds to the difficulty. Opposed, the owner rolls first and must do better."""
        subject, needed = use.subject(clause), 1
        if clause.opposed:
            needed = _reflex(use.table, _snapshot(use, use.owner), use.owner, clause.opposed)
            if not needed:
                return True
        return _reflex(use.table, _snapshot(use, subject), subject, clause.what, clause.modifier) >= needed

    def is_kind(self, fight: ScarterraFight, fighter: ScarterraFighter, kind: str) -> bool:
        if kind == "beast":
            return hands.is_beast(fighter.profile)
        return standing_of(fighter.profile, fighter.effects).has(UNDEAD)

    def is_immune(self, fight: ScarterraFight, fighter: ScarterraFighter, word: str) -> bool:
        return word in standing_of(fighter.profile, fighter.effects).immunities

    def changes_nothing(self, use: ScarterraUse, clause: Clause) -> bool:
        subject = use.subject(clause)
        if clause.verb == "heal" and not subject.profile.on_paper:
            return not (subject.levels if clause.what == "any" else getattr(subject, clause.what))
        if clause.verb == "venom":
            return self.is_immune(use.fight, subject, "poison")
        return clause.verb == "restore" and not subject.has("drained")

    def gains(self, use: ScarterraUse, bearer: ScarterraFighter, effect: Effect) -> None:
        bearer.gain(effect)
        if bearer.has("incapacitated"):
            health.fall(bearer)
            holds.leave(use.fight, bearer)


MEANINGS = ScarterraMeanings()
