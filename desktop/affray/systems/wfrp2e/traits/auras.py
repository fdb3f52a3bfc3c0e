"""Auras, such as a daemon's flies. One is kept on its victims as an effect, so that it shows in every sum."""

from affray.engine.abilities.standing import Lasting
from affray.engine.abilities.vocabulary import MOD
from affray.engine.state.effects import Effect
from affray.engine.state.line import distance
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

AURA = "aura"


def settle(fight: WfrpFight) -> None:
    """Put each aura on those whom it now reaches, and take it off the rest."""
    sources = [
        (fighter, aura)
        for fighter in fight.present()
        if fighter.profile.stats.has_traits or fighter.effects
        for aura in snapshot_of(fighter, fight.options).auras
    ]
    for victim in fight.fighters.values():
        if not (sources or victim.effects):
            continue
        # Two of the same aura do not add up.
        wanted = {aura.term.id: aura for source, aura in sources if _reaches(fight, source, aura, victim)}
        if {aura.term.reason for aura in wanted.values()} != {
            effect.name for effect in victim.effects if AURA in effect.tags
        }:
            kept = (effect for effect in victim.effects if AURA not in effect.tags)
            victim.effects = (*kept, *map(_effect, wanted.values()))


def between(one: WfrpFighter, other: WfrpFighter) -> bool:
    """Whether engaging the two could change what auras reach."""
    return one.profile.stats.has_aura or other.profile.stats.has_aura


def _reaches(fight: WfrpFight, source: WfrpFighter, aura: Lasting, victim: WfrpFighter) -> bool:
    if victim.side == source.side or victim.status != "fighting":
        return False
    clause, own = aura.clause, snapshot_of(victim, fight.options)
    if (clause.only and not any(map(own.is_, clause.only))) or any(map(own.is_, clause.unless)):
        return False
    yards, apart = aura.term.value, distance(fight, source, victim)
    return victim.id in source.engaged or (yards > 0 and apart is not None and apart <= yards)


def _effect(aura: Lasting) -> Effect:
    modifiers = tuple((each.what, each.amount.base) for each in aura.clause.then if each.verb == MOD)
    return Effect(aura.term.reason, modifiers=modifiers, tags=(AURA,), text="From a foe who is near.")
