"""Who holds whom in a grapple."""

from dataclasses import replace

from affray.systems.scarterra.state.conditions import HELD, HOLDING, HUGGING
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter

_OTHER_ROLE = {"held": "holding", "holding": "held"}


def partners(fight: ScarterraFight, fighter: ScarterraFighter, role: str) -> list[ScarterraFighter]:
    """For the role "held", those who hold the fighter; for "holding", those it holds."""
    causes = [effect.cause for effect in fighter.effects if role in effect.conditions]
    return [other for other in fight.fighters.values() if str(other.id) in causes] if causes else []


def holds(holder: ScarterraFighter, victim: ScarterraFighter) -> bool:
    return _has(holder, "holding", victim)


def _has(fighter: ScarterraFighter, role: str, other: ScarterraFighter) -> bool:
    return any(role in effect.conditions and effect.cause == str(other.id) for effect in fighter.effects)


def seize(holder: ScarterraFighter, victim: ScarterraFighter, *, hug: bool) -> None:
    release(holder, victim)
    holder.doubled = False
    holder.gain(replace(HUGGING if hug else HOLDING, cause=str(victim.id)))
    victim.gain(replace(HELD, cause=str(holder.id)))


def release(holder: ScarterraFighter, victim: ScarterraFighter) -> None:
    for fighter, role, other in ((holder, "holding", victim), (victim, "held", holder)):
        fighter.effects = tuple(
            e for e in fighter.effects if not (role in e.conditions and e.cause == str(other.id))
        )


def leave(fight: ScarterraFight, fighter: ScarterraFighter) -> None:
    if fighter.has("grappling"):
        for holder in partners(fight, fighter, "held"):
            release(holder, fighter)
        for victim in partners(fight, fighter, "holding"):
            release(fighter, victim)
        fighter.lose("grappling")


def pair(fight: ScarterraFight) -> None:
    """One who is marked as holding and one who is marked as held are in the same grapple."""
    holders, victims = (
        [fighter for fighter in fight.fighters.values() if mark in fighter.effects]
        for mark in (HOLDING, HELD)
    )
    if len(holders) == len(victims) == 1 and holders[0] is not victims[0]:
        for fighter, mark in ((holders[0], HOLDING), (victims[0], HELD)):
            fighter.effects = tuple(effect for effect in fighter.effects if effect != mark)
        seize(holders[0], victims[0], hug=False)


def settle(fight: ScarterraFight) -> None:
    """A grapple ends when either is down or gone, or the GM takes it off one of the two."""
    pair(fight)
    grapplers = [fighter for fighter in fight.fighters.values() if fighter.has("grappling")]
    for fighter in grapplers:
        if fighter.status not in ("fighting", "waiting") or fighter.has("incapacitated"):
            leave(fight, fighter)
    by_id = {str(fighter.id): fighter for fighter in grapplers}
    for fighter in grapplers:
        for effect in fighter.effects:
            role = next((word for word in effect.conditions if word in _OTHER_ROLE), "")
            other = by_id.get(effect.cause)
            if role and effect.cause and not (other and _has(other, _OTHER_ROLE[role], fighter)):
                fighter.effects = tuple(kept for kept in fighter.effects if kept is not effect)
