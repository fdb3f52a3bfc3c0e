"""Who is in a melee, and who outnumbers whom there."""

from affray.systems.wfrp2e.state.conditions import idle, still_fights
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter


def in_melee(fight: WfrpFight, fighter: WfrpFighter) -> bool:
    """Standing over the helpless is no melee. A rider is in its mount's, and a mount in its rider's."""
    for each in fight.pair(fighter):
        for key in each.engaged:
            if still_fights(fight.fighters[key]):
                return True
    return False


def turn_on(fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter) -> None:
    """Call it before the attack is counted: a foe who was already struck this round is not released."""
    if attacker.attacked:
        attacker.target = target.id
    if attacker.target != target.id or target.id not in attacker.engaged:
        fight.turn_on(attacker, target)


def outnumbering(fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter, turns: bool) -> int:
    """Able allies to each able foe, from 1 to 3, in the melee as it stands once the two are engaged.

    A rider and its mount count as one.
    """
    side, other_side, bonds = attacker.side, target.side, fight.has_bonds
    others = attacker.engaged
    if side == other_side:
        return 1
    if attacker.target != target.id or target.id not in others:
        others = _once_engaged(fight, attacker, target, turns)
    elif len(target.engaged) == 1 == len(others) and not bonds:
        return 1
    fighters, melee = fight.fighters, [attacker.id, *others]
    allies, foes, only_the_target = 0, 0, (target.id,)
    # The list grows as it is walked, until it holds everyone who is linked to the attacker.
    for key in melee:
        fighter = fighters[key]
        if bonds:
            partner = fighter.rider if fighter.mount is None else fighter.mount
            if partner is not None and partner not in melee:
                melee.append(partner)
        if fighter is attacker:
            allies += fighter.rider is None
            continue
        if fighter.rider is None and not (fighter.effects and idle(fighter)):
            if fighter.side == side:
                allies += 1
            elif fighter.side == other_side:
                foes += 1
        # One who is engaged only with the target leads nowhere new.
        if fighter.engaged != only_the_target:
            for other in fighter.engaged:
                if other not in melee:
                    melee.append(other)
    odds = allies // (foes or 1)
    return 3 if odds > 3 else odds or 1


def _once_engaged(
    fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter, turns: bool
) -> tuple[int, ...]:
    if not attacker.engaged:
        return (target.id,)
    left = fight.let_go_by(attacker) if turns and not attacker.attacked else None
    return target.id, *[key for key in attacker.engaged if key != left and key != target.id]
