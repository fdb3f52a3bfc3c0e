"""The verbs that hurt: missiles, hits, lost Wounds, criticals and death."""

from functools import lru_cache

from affray.engine.abilities.record import Clause
from affray.engine.abilities.running import amount_of
from affray.engine.dice.sums import Sum, Term
from affray.engine.session.log import Blow, Line
from affray.engine.state.sides import PARTY
from affray.systems.wfrp2e.abilities.use import WfrpMeanings, WfrpUse, WoundingUse, is_spell, tags_of
from affray.systems.wfrp2e.actions.action_rolls import passes
from affray.systems.wfrp2e.attack.damage import FIRE, LIGHTNING, Harm, fury_rule, harm_of, soak_of
from affray.systems.wfrp2e.attack.defence import BY_FORTUNE, NONE, threat_of
from affray.systems.wfrp2e.attack.location import location_roll
from affray.systems.wfrp2e.attack.plan import defences_against
from affray.systems.wfrp2e.harm import wounds
from affray.systems.wfrp2e.harm.criticals import critical_hit
from affray.systems.wfrp2e.harm.fate import Spent, die, pay
from affray.systems.wfrp2e.sheet.spells import MISSILE
from affray.systems.wfrp2e.state.fighter import WfrpFighter
from affray.systems.wfrp2e.state.numbers import Numbers
from affray.systems.wfrp2e.state.snapshot import Exposure, snapshot_of

# Among the numbers of a use: the Wounds that the target has just lost, whether that killed it, and whether
# it has dodged, which spares it all that follows.
LOST, SLAIN, DODGED = "lost", "slain", "dodged"
AT_LEAST_MAGIC = "at least Magic"
_ELEMENTS = frozenset({FIRE, LIGHTNING})


def times_over(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> int:
    count = amount_of(meanings, use, clause.count, "how many", id="how-many")
    if AT_LEAST_MAGIC in clause.tags:
        return max(count, use.numbers["magic"] if "magic" in use.numbers else meanings.number(use, "magic"))
    return count


def _is_magical(use: WfrpUse, clause: Clause) -> bool:
    if clause.verb == MISSILE or is_spell(use) or use.ability.category == "curse":
        return True
    own = snapshot_of(use.owner, use.fight.options)
    if snapshot_of(use.subject(clause), use.fight.options).has("ethereal") and (
        own.has("daemon") or own.has("ethereal")
    ):
        return True
    return own.has("magical-attacks")


def passes_through(use: WfrpUse, clause: Clause) -> bool:
    """A hit that is not magical does nothing to the ethereal."""
    return snapshot_of(use.subject(clause), use.fight.options).has("ethereal") and not _is_magical(
        use, clause
    )


def harm_from(use: WfrpUse, clause: Clause, damage: int) -> Harm:
    """Only a missile or a touch is an attack, which can bring Fury and has one more die for the helpless."""
    options, tags = use.fight.options, tags_of(use, clause)
    own, other = snapshot_of(use.owner, options), snapshot_of(use.subject(clause), options)
    missile = clause.verb == MISSILE
    return _harm(
        own.numbers,
        other.exposure,
        Term(damage, use.ability.name, use.ability.id),
        tags,
        missile=missile,
        attacks=missile or (is_spell(use) and use.ability.reach == "touch"),
        magical=_is_magical(use, clause),
        in_the_party=use.owner.side == PARTY,
    )


@lru_cache(maxsize=1024)
def _harm(
    own: Numbers,
    target: Exposure,
    damage: Term,
    tags: frozenset[str],
    *,
    missile: bool,
    attacks: bool,
    magical: bool,
    in_the_party: bool,
) -> Harm:
    return harm_of(
        [damage, *(own.terms("missile damage") if missile else ())],
        soak_of(
            target,
            magical=magical,
            armour="magical" if "magical AP only" in tags else "no AP" not in tags,
            tags=tags & _ELEMENTS,
        ),
        attacker=own,
        fury=fury_rule(own.house, in_the_party=in_the_party) if attacks else "none",
        confirm=own.chance("wp") if attacks else None,
        helpless=attacks and target.helpless,
    )


def hit(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    """A missile or a hit. Each has a location and damage of its own, and needs no roll to land."""
    table, fight, victim = use.table, use.fight, use.subject(clause)
    before = victim.wounds
    for _ in range(times_over(meanings, use, clause)):
        if victim.status != "fighting":
            break
        table.begin_attack(victim)
        zone = clause.what or ("head" if "to the head" in clause.tags else None)
        if "dodge only" in tags_of(use, clause):
            zone = zone or table.ask(use.owner, location_roll(snapshot_of(victim, fight.options).chart))
            if _dodges(use, victim, zone):
                use.numbers[DODGED] = 1
                break
        harm = harm_from(use, clause, amount_of(meanings, use, clause.amount, "Damage", id="damage"))
        wounds.hit(
            table, fight, attacker=use.owner, victim=victim, cause=use.ability.name, harm=harm, zone=zone
        )
    _count_loss(use, clause, before - victim.wounds)


def _dodges(use: WfrpUse, victim: WfrpFighter, zone: str) -> bool:
    table = use.table
    choice, tests = defences_against(use.fight, victim, threat_of(dodge_only=True))
    defence = table.ask(victim, choice)
    if defence == NONE:
        return False
    spent: Spent = [victim] if defence.startswith(BY_FORTUNE) else []
    dodged = passes(table, victim, tests[defence], spent)
    victim.dodged = True
    if dodged:
        table.record(_dodge_line, use.owner, victim, use.ability.name, zone)
    pay(table, spent)
    return dodged


def _dodge_line(attacker: WfrpFighter, victim: WfrpFighter, name: str, zone: str) -> Line:
    told = f"{victim} dodges {attacker}'s {name}"
    return Line(told, "blow", blow=Blow(attacker.id, victim.id, "Dodged", zone=zone, aloud=f"{told}."))


def lose(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    victim = use.subject(clause)
    amount, before = amount_of(meanings, use, clause.amount, "Wounds lost", id="wounds-lost"), victim.wounds
    if amount > 0:
        attacker = None if victim is use.owner else use.owner
        tags = tags_of(use, clause) & _ELEMENTS
        joining = use.loss if isinstance(use, WoundingUse) else None
        wounds.lose(
            use.table, use.fight, attacker, victim, use.ability.name, amount, tags=tags, joining=joining
        )
    _count_loss(use, clause, amount if victim.profile.on_paper else before - victim.wounds)


def _count_loss(use: WfrpUse, clause: Clause, lost: int) -> None:
    use.numbers[LOST] = max(0, lost)
    use.numbers[SLAIN] = int(use.subject(clause).status == "dead")


def critical(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    """At a random location. No Wounds are lost."""
    victim = use.subject(clause)
    use.table.begin_attack(victim)
    zone = use.table.ask(use.owner, location_roll(snapshot_of(victim, use.fight.options).chart))
    value = Term(
        max(1, amount_of(meanings, use, clause.amount, "Critical Value", id="critical-value")),
        use.ability.name,
    )
    critical_hit(use.table, use.fight, use.owner, victim, zone, Sum.of(value))


def slay(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    victim = use.subject(clause)
    fate = "is banished" if snapshot_of(victim, use.fight.options).has("daemon") else "is slain"
    use.table.note("{}: {} {}", use.ability.name, victim, fate)
    die(use.table, use.fight, victim)
    use.numbers[SLAIN] = int(victim.status == "dead")
