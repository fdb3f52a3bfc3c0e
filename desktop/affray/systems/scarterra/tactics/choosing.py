"""What a fighter in a forecast does next."""

from functools import lru_cache

from affray.engine.model import Value
from affray.engine.state import line
from affray.engine.turn.actions import Intent
from affray.systems.scarterra.actions import costs, legal
from affray.systems.scarterra.actions.costs import DefenceCost
from affray.systems.scarterra.attack import ground, ranges
from affray.systems.scarterra.attack.declared import Declared
from affray.systems.scarterra.attack.defence import Extras, best_defence
from affray.systems.scarterra.attack.plan import Moment
from affray.systems.scarterra.state import hands, willpower
from affray.systems.scarterra.state.conditions import UNFLINCHING, still_fights
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import REMEMBERED, Snapshot, snapshot_of, supposing
from affray.systems.scarterra.tactics import powers
from affray.systems.scarterra.tactics.attacks import (
    NOTHING,
    Duel,
    Worth,
    best_blow,
    best_setup,
    escape_chance,
)

# A blow that takes this share of the target's health is not worth giving up for a setup or another weapon.
_GOOD_ENOUGH = 0.3
# Another weapon costs the round's defence, so it must be this many times as good: less so in a grapple,
# where there is little defence to lose or little attack to fear.
_WORTH_DRAWING, _WORTH_DRAWING_IN_A_GRAPPLE = 2.5, 1.3
_PLAINLY, _ALONE = Declared(), Declared(duel=True)


def opponent(fight: ScarterraFight, fighter: ScarterraFighter) -> ScarterraFighter | None:
    """The last while it stands and is in reach, or else one in melee, the nearest, and the least beset."""
    last = None if fighter.target is None else fight.fighters[fighter.target]
    fights_on = last and last.status == "fighting" and last.side != fighter.side and still_fights(last)
    if last and fights_on and (fighter.at is None or line.adjacent(fight, fighter, last)):
        return last
    reach = ground.paces(fight, fighter).walk + ground.ADJACENT if fighter.at is not None else 0

    def rank(other: ScarterraFighter) -> tuple[int, ...]:
        hidden = other.cover == "full" or line.level(other) != line.level(fighter)
        far = max(reach, line.distance(fight, fighter, other) or 0)
        return hidden, other.id not in fighter.engaged, other.rider is not None, far, len(other.engaged)

    return min((other for other in fight.opponents(fighter) if still_fights(other)), key=rank, default=None)


def next_action(fight: ScarterraFight, fighter: ScarterraFighter) -> Intent | None:
    """Always a legal one. None ends the turn."""
    spent = fighter.a_done >= fighter.a_parts
    if spent and (fighter.extra_attacked or not _attacks_twice(fighter)):
        return None
    target = opponent(fight, fighter) if fighter.status == "fighting" and still_fights(fighter) else None
    if target is None:
        return None
    if spent:
        return _if_legal(fight, Intent(fighter.id, "extra-attack", target.id))
    attack, power = legal.plain_attack(fighter), powers.best_power(fight, fighter, target)
    duel = _duel(fight, fighter, target, ranged=attack == "shoot")
    blow = best_blow(duel, close=attack != "shoot", may_split=fighter.a_parts == 1)
    out_of_reach = attack != "shoot" and not line.adjacent(fight, fighter, target)
    if power and power[0] > (blow.share / 2 if out_of_reach else blow.share):
        return power[1]
    if fighter.rider is None and (first := _preparation(fight, fighter, target, attack)):
        return first
    if attack == "shoot":
        return _shot(fight, fighter, target, duel, blow)
    if out_of_reach or line.level(fighter) != line.level(target):
        return power[1] if power else None
    return _in_melee(fight, fighter, target, duel, blow)


def _attacks_twice(fighter: ScarterraFighter) -> bool:
    return any(weapon.also_attacks for weapon in fighter.profile.weapons)


def _if_legal(fight: ScarterraFight, intent: Intent) -> Intent | None:
    return intent if legal.is_legal(fight, intent) else None


def _duel(
    fight: ScarterraFight, fighter: ScarterraFighter, target: ScarterraFighter, *, ranged: bool
) -> Duel:
    declaration = _ALONE if _duels(fighter, target) else _PLAINLY
    if ranged and fighter.hand is not None and (yards := line.distance(fight, fighter, target)) is not None:
        declaration = Declared(
            range=ranges.band_at(fighter.profile.arsenal[fighter.hand], yards, thrown=False)
        )
    moment = Moment(
        split=costs.next_split_penalty(fighter),
        holder=bool(fighter.effects) and fight.holds(fighter, target),
        scene_dice=ground.dice(fighter, target, ranged=ranged),
        scene_difficulty=ground.difficulty(fight, fighter, target, ranged=ranged),
    )
    return Duel(
        snapshot_of(fighter, fight.options),
        snapshot_of(target, fight.options),
        target.boxes_left,
        cost=costs.defence_cost(fight, target),
        moment=moment,
        declaration=declaration,
        willed=not willpower.barred(fighter),
    )


def _duels(fighter: ScarterraFighter, target: ScarterraFighter) -> bool:
    duelist = fighter.hand is not None and "Duelist" in fighter.profile.arsenal[fighter.hand].traits
    return duelist and fighter.engaged in ((), (target.id,))


def _preparation(
    fight: ScarterraFight, fighter: ScarterraFighter, target: ScarterraFighter, attack: str
) -> Intent | None:
    if attack == "strike" and (bow := _bow_for(fight, fighter, target)):
        return bow
    first = legal.preparation(fight, fighter, target, attack)
    if first is None or first.action != "reload" or costs.simple(fight):
        return first
    if costs.spare_slot(fight, fighter) == "a":
        return _if_legal(fight, Intent(fighter.id, "load-in-haste")) or first
    # An archer keeps half of the B action for a dodge.
    return _if_legal(fight, Intent(fighter.id, "split", settings={"which_action": "b"})) or first


def _bow_for(fight: ScarterraFight, fighter: ScarterraFighter, target: ScarterraFighter) -> Intent | None:
    """For a foe who cannot be reached in this turn."""
    if fighter.at is None or fighter.engaged or fighter.acted or fighter.walked:
        return None
    yards, paces = line.distance(fight, fighter, target) or 0, ground.paces(fight, fighter)
    if yards <= paces.walk + paces.run + ground.ADJACENT and line.level(fighter) == line.level(target):
        return None
    for place in hands.carried(fighter):
        weapon = fighter.profile.arsenal[place]
        if weapon.kind == "bow" and yards <= weapon.range and not hands.unwieldy(fighter, weapon):
            return _if_legal(fight, Intent(fighter.id, "draw", settings={"which": f"{fighter.id}:{place}"}))
    return None


def _shot(
    fight: ScarterraFight, fighter: ScarterraFighter, target: ScarterraFighter, duel: Duel, blow: Worth
) -> Intent | None:
    """One who cannot shoot closes in, and fights there."""
    if blow.action and (shot := _if_legal(fight, _attack(fighter, target, duel, blow))):
        return shot
    if fighter.hand in fighter.unloaded:
        return None
    if not line.adjacent(fight, fighter, target):
        return legal.approach(fight, fighter, target)
    duel = _duel(fight, fighter, target, ranged=False)
    kick = best_blow(duel)
    return _if_legal(fight, _attack(fighter, target, duel, kick)) if kick.action else None


def _in_melee(
    fight: ScarterraFight, fighter: ScarterraFighter, target: ScarterraFighter, duel: Duel, blow: Worth
) -> Intent | None:
    if _should_double_up(duel.attacker) and not fighter.acted and fight.has_turn(fighter):
        return Intent(fighter.id, "double-up")
    if duel.willed and duel.attacker.wounds > 1:
        unhurt = duel._replace(attacker=supposing(duel.attacker, UNFLINCHING), willed=False)
        if best_blow(unhurt).share > blow.share:
            return Intent(fighter.id, "ignore-wounds")
    best = blow
    if blow.share < _GOOD_ENOUGH and not fighter.repeating:
        if other := _other_weapon(fight, fighter, duel, blow):
            return other
        if not (fighter.has("held") or hands.is_beast(fighter.profile)):
            best = max(blow, best_setup(duel, _friends(fight, fighter, target)))
    if fighter.has("held") and _escape(fight, fighter).share > best.share:
        return _if_legal(fight, Intent(fighter.id, "escape", settings={"willpower": duel.willed}))
    return _attack(fighter, target, duel, best) if best.action else None


def _attack(fighter: ScarterraFighter, target: ScarterraFighter, duel: Duel, chosen: Worth) -> Intent:
    settings: dict[str, Value] = {}
    if duel.willed:
        settings["willpower"] = True
    if duel.declaration.duel:
        settings["duel"] = True
    if chosen.split:
        settings["split"] = "2"
    return Intent(fighter.id, chosen.action, target.id, chosen.weapon, settings=settings)


@lru_cache(maxsize=REMEMBERED)
def _should_double_up(own: Snapshot) -> bool:
    """The damage die is free for one who does not parry."""
    if own.hand is None or own.doubled or own.off_hand is not None or hands.other_hand_busy(own):
        return False
    weapon, defence = (
        own.profile.arsenal[own.hand],
        best_defence(own, "weapon", DefenceCost(), Extras(), True),
    )
    if weapon.kind != "melee" or hands.takes_both_hands(own, weapon):
        return False
    return defence is None or defence.kind != "parry"


def _other_weapon(fight: ScarterraFight, fighter: ScarterraFighter, duel: Duel, blow: Worth) -> Intent | None:
    """A dagger for a grapple, say, if the B action is still there to draw it."""
    if len(fighter.profile.weapons) < 2 or fighter.acted or costs.spare_slot(fight, fighter) != "b":
        return None
    grapple = duel.target.has("grappling") or duel.attacker.has("grappling")
    needed = blow.share * (_WORTH_DRAWING_IN_A_GRAPPLE if grapple else _WORTH_DRAWING)
    for place in hands.carried(fighter):
        weapon = fighter.profile.arsenal[place]
        if weapon.kind == "melee" and not hands.unwieldy(fighter, weapon):
            rearmed = duel._replace(attacker=supposing(duel.attacker, hand=place))
            if best_blow(rearmed).share > needed:
                return _if_legal(
                    fight, Intent(fighter.id, "draw", settings={"which": f"{fighter.id}:{place}"})
                )
    return None


def _friends(
    fight: ScarterraFight, fighter: ScarterraFighter, target: ScarterraFighter
) -> tuple[Snapshot, ...]:
    """Those who are at the same target, or have no other to go for."""
    standing = [other for other in fight.present() if other is not fighter and still_fights(other)]
    only_foe = all(other is target or other.side == fighter.side for other in standing)
    return tuple(
        snapshot_of(other, fight.options)
        for other in standing
        if other.side == fighter.side and (only_foe or other.target == target.id)
    )


def _escape(fight: ScarterraFight, fighter: ScarterraFighter) -> Worth:
    """Worth what the holder's friends gain by the hold, as a share of the fighter's own health."""
    holders = fight.holders_of(fighter)
    if not holders:
        return NOTHING
    held, free = snapshot_of(fighter, fight.options), fighter.copy()
    free.lose("grappling")
    spared = 0.0
    for foe in fight.engaged_with(fighter):
        if foe not in holders and still_fights(foe):
            own = snapshot_of(foe, fight.options)
            spared += best_blow(Duel(own, held, fighter.boxes_left)).share
            spared -= best_blow(Duel(own, snapshot_of(free, fight.options), fighter.boxes_left)).share
    return Worth(spared * escape_chance(held, snapshot_of(holders[0], fight.options)), "escape")
