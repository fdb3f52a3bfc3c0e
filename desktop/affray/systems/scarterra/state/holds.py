"""Taking and leaving a hold. Who holds whom is among the fight's relations."""

from affray.systems.scarterra.state.conditions import HELD, HOLDING, HUGGING
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter


def seize(fight: ScarterraFight, holder: ScarterraFighter, victim: ScarterraFighter, *, hug: bool) -> None:
    """It takes a hand, so the holder is no longer doubling up."""
    fight.let_go(holder, victim)
    holder.doubled = False
    fight.take_hold(holder, victim, HUGGING if hug else HOLDING, HELD)
    fight.engage(holder, victim)


def leave(fight: ScarterraFight, fighter: ScarterraFighter) -> None:
    if fighter.has("grappling"):
        fight.end_holds(fighter)
        fighter.lose("grappling")


def settle(fight: ScarterraFight) -> None:
    """One marked as holding and one marked as held are in the same grapple, until either is down."""
    fighters = fight.fighters.values()
    holders, victims = (
        [fighter for fighter in fighters if mark in fighter.effects] for mark in (HOLDING, HELD)
    )
    if len(holders) == len(victims) == 1 and holders[0] is not victims[0]:
        for fighter, mark in ((holders[0], HOLDING), (victims[0], HELD)):
            fighter.effects = tuple(effect for effect in fighter.effects if effect != mark)
        seize(fight, holders[0], victims[0], hug=False)
    for fighter in fighters:
        if fighter.status not in ("fighting", "waiting") or fighter.has("incapacitated"):
            leave(fight, fighter)
