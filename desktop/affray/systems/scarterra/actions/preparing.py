"""What comes before an attack: standing, arming, loading and closing in. Each gives its ways, best first."""

from collections.abc import Iterator

from affray.engine.state import line
from affray.systems.scarterra.actions import costs, ready
from affray.systems.scarterra.actions.legal import Way, ways_to
from affray.systems.scarterra.attack import ground
from affray.systems.scarterra.sheet.gear import Weapon
from affray.systems.scarterra.state import hands
from affray.systems.scarterra.state.conditions import still_fights
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter


def plain_attack(fighter: hands.Wielder) -> str:
    """The id of the ordinary attack with what is in hand."""
    for place in hands.in_hand(fighter):
        weapon = fighter.profile.arsenal[place]
        if not hands.unwieldy(fighter, weapon):
            return "shoot" if weapon.kind == "bow" else "strike"
    return "brawl"


def in_melee(fight: ScarterraFight, fighter: ScarterraFighter) -> bool:
    """With someone who can still fight."""
    return any(still_fights(fight.fighters[key]) for key in fighter.engaged)


def preparations(
    fight: ScarterraFight, fighter: ScarterraFighter, target: ScarterraFighter | None, attack: str
) -> Iterator[Way]:
    if fighter.has("prone") and (costs.spare_slot(fight, fighter) == "b" or not fighter.a_done):
        yield from ways_to(fight, fighter, target, "stand")
    if attack == "brawl" or (attack == "shoot" and in_melee(fight, fighter)):
        yield from _better_weapons(fight, fighter, attack)
    if attack == "shoot":
        if fighter.hand in fighter.unloaded:
            yield from ways_to(fight, fighter, target, "reload")
    elif target is not None and not line.adjacent(fight, fighter, target):
        yield from approaches(fight, fighter, target)


def approaches(fight: ScarterraFight, fighter: ScarterraFighter, target: ScarterraFighter) -> Iterator[Way]:
    """The free walk first, and then the slowest pace that gets there, or else the fastest."""
    gap = (line.distance(fight, fighter, target) or 0) - ground.ADJACENT
    paces = ["move", "run"] if ground.paces(fight, fighter).move >= gap else ["run", "move"]
    return ways_to(fight, fighter, target, *(paces if costs.simple(fight) else ["walk", *paces]))


def own_weapons(
    fight: ScarterraFight, fighter: ScarterraFighter, *actions: str
) -> Iterator[tuple[Way, int, Weapon]]:
    """Each way to draw or pick up a weapon of its own that it could use, with the weapon and its place."""
    for way in ways_to(fight, fighter, None, *actions):
        owner, place = ready.chosen(fight, way.intent(fighter, None))
        weapon = owner.profile.arsenal[place]
        if owner is fighter and not hands.unwieldy(fighter, weapon):
            yield way, place, weapon


def _better_weapons(fight: ScarterraFight, fighter: ScarterraFighter, attack: str) -> Iterator[Way]:
    arsenal = fighter.profile.arsenal
    if attack == "brawl" and not (arsenal and arsenal[0].holdable):
        return
    for way, _, weapon in own_weapons(fight, fighter, "pick-up", "draw"):
        if weapon.kind == "melee" or (attack == "brawl" and not in_melee(fight, fighter)):
            yield way
