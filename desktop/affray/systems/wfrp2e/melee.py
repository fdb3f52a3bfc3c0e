"""Who outnumbers whom."""

from affray.systems.wfrp2e.conditions import idle
from affray.systems.wfrp2e.fighter import WfrpFight, WfrpFighter


def outnumbering(fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter, turns: bool) -> int:
    """Able allies to each able foe, from 1 to 3, in the melee as it stands once the two are engaged."""
    side, other_side = attacker.side, target.side
    if side == other_side or (len(attacker.engaged) == 1 and target.engaged == (attacker.id,)):
        return 1
    fighters = fight.fighters
    left = fight.let_go_by(attacker) if turns and attacker.target != target.id else None
    melee, allies, foes = [attacker.id, target.id], 0, 0
    for key in melee:
        fighter = fighters[key]
        if fighter is attacker or not (fighter.effects and idle(fighter)):
            if fighter.side == side:
                allies += 1
            elif fighter.side == other_side:
                foes += 1
        for other in fighter.engaged:
            if other not in melee and (other != left or fighter is not attacker):
                melee.append(other)
    odds = allies // (foes or 1)
    return 3 if odds > 3 else odds or 1
