"""A forecast fighter's turn: its fears and chores, and then the actions that it has chosen."""

from functools import lru_cache

from affray.engine.dice.table import Table
from affray.engine.state.scene import ALTITUDES
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.actions import fear, shooting
from affray.systems.wfrp2e.actions.costs import WfrpAction
from affray.systems.wfrp2e.actions.movement import MOVE
from affray.systems.wfrp2e.actions.riding import MOUNT_ATTACK, STAND
from affray.systems.wfrp2e.attack.engagement import in_melee
from affray.systems.wfrp2e.rules import RULES
from affray.systems.wfrp2e.state.conditions import idle, still_fights
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.tactics.choosing import Nature, choose, nature_of
from affray.systems.wfrp2e.tactics.courses import Act
from affray.systems.wfrp2e.tactics.targets import caught, foe_of, patient_of

# After one of these, the next act is checked against the rules, since anything may have happened.
_UNFORESEEABLE = {"cast", "special"}
# After one of these, the fighter chooses again.
_PREPARING = {"ready", "move", "special"}
_MOST_CHOICES = 4

# The same few are declared over and over, and one is quicker to look up than to build.
_intent = lru_cache(maxsize=4096)(Intent)


def take_turn(table: Table, fight: WfrpFight, fighter: WfrpFighter) -> None:
    if fighter.target is None:
        _face_fears(table, fight, fighter)
    foe = foe_of(fight, fighter)
    if foe is None:
        return
    nature = nature_of(fight, fighter)
    if nature.horrible and fight.round > 1:
        _spread_fear(table, fight, fighter)
    if foe.id not in fighter.engaged and fighter.engaged and fighter.mount is None:
        # Only the helpless are left round it.
        fight.leave_melee(fighter)
    fighter.target = foe.id
    if nature.has_chores or fighter.swings or fighter.altitude != "ground":
        if nature.cowed or not _chores(table, fight, fighter, foe, nature):
            return
        nature = nature_of(fight, fighter)
    choices = 1
    while fighter.halves and _play(table, fight, fighter, foe, choose(fight, fighter, foe, nature)):
        choices += 1
        if choices > _MOST_CHOICES:
            break
        nature = nature_of(fight, fighter)
    if fighter.mount is not None and (fighter.id in foe.engaged or fighter.mount in foe.engaged):
        _if_legal(table, fight, MOUNT_ATTACK, Intent(fighter.id, MOUNT_ATTACK.id, foe.id))


def _if_legal(table: Table, fight: WfrpFight, action: WfrpAction, intent: Intent) -> bool:
    if action.refusals(fight, intent):
        return False
    action.perform(table, fight, intent)
    return True


def _face_fears(table: Table, fight: WfrpFight, fighter: WfrpFighter) -> None:
    if fear.unfaced(fight, fighter):
        _test_nerve(table, fight, fighter)


def _test_nerve(table: Table, fight: WfrpFight, fighter: WfrpFighter) -> None:
    _if_legal(table, fight, fear.FACE_FEAR, _intent(fighter.id, fear.FACE_FEAR.id))


def _spread_fear(table: Table, fight: WfrpFight, horror: WfrpFighter) -> None:
    """Those who were in the fight before it came, or before the forecast began, have yet to test."""
    kind = fear.kind_of(horror)
    for other in fight.opponents(horror):
        if other.target is not None and kind not in other.faced and fear.horror_of(fight, other, horror):
            _test_nerve(table, fight, other)


def _chores(table: Table, fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter, nature: Nature) -> bool:
    """What must be done before there is anything to choose. False if that is the end of the turn."""
    if fighter.swings:
        _swing_on(table, fight, fighter, foe, None)
    if nature.forced:
        done = _if_legal(table, fight, nature.forced, Intent(fighter.id, nature.forced.id))
        if not done or nature.forced is not STAND:
            return False
    while fighter.altitude != "ground" and fighter.status == "fighting":
        lower = (
            "ground" if fighter.altitude == "hovering" else ALTITUDES[ALTITUDES.index(fighter.altitude) - 1]
        )
        settings = {"altitude": lower, "stay": bool(fighter.engaged)}
        if not _if_legal(table, fight, MOVE, Intent(fighter.id, MOVE.id, foe.id, settings=settings)):
            return False
    main = fighter.main
    empty = main is not None and not fighter.kit[main].shots and not fighter.kit[main].jammed
    if empty and not in_melee(fight, fighter):
        _if_legal(table, fight, shooting.RELOAD, _intent(fighter.id, shooting.RELOAD.id, None, str(main)))
    return fighter.status == "fighting" and not idle(fighter)


def _play(
    table: Table, fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter, acts: tuple[Act, ...]
) -> bool:
    """True if the fighter is to choose again."""
    last = ""
    for act in acts:
        action, at, weapon = act.action, act.at, act.weapon
        if last and (
            fighter.status != "fighting" or not fighter.halves or (fighter.effects and idle(fighter))
        ):
            return False
        if at == "foe":
            if foe.status != "fighting":
                continue
            intent = _intent(fighter.id, action.id, foe.id, weapon)
        elif at == "no one":
            intent = _intent(fighter.id, action.id, None, weapon)
        else:
            ids = _aimed_at(fight, fighter, foe, at)
            target, others = ids[0] if ids else None, tuple(ids[1:])
            intent = Intent(fighter.id, action.id, target, others=others)
        if act.settings:
            intent = intent._replace(settings=act.settings)
        if action.id in _UNFORESEEABLE or last in _UNFORESEEABLE:
            if not _if_legal(table, fight, action, intent):
                return False
        else:
            action.perform(table, fight, intent)
        if fighter.swings:
            _swing_on(table, fight, fighter, foe, weapon)
        last = action.id
    return last in _PREPARING and fighter.status == foe.status == "fighting" and not idle(fighter)


def _aimed_at(fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter, at: str) -> list[int]:
    if at == "area":
        return caught(fight, fighter, foe)
    return [(patient_of(fight, fighter) or fighter).id]


def _swing_on(
    table: Table, fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter, weapon: str | None
) -> None:
    """The rest of an action's blows. When the foe is down, they go to another that is upon the fighter."""
    action = RULES.actions[fighter.swinging]
    intent = _intent(fighter.id, action.id, foe.id, weapon)
    # A shot may jam or empty its weapon, so each is checked against the rules.
    steady = weapon is not None and foe.id in fighter.engaged
    steady = steady and not snapshot_of(fighter, fight.options).wielded(fighter, weapon).ranged
    for _ in range(fighter.swings):
        if not fighter.swings or fighter.status != "fighting" or (fighter.effects and idle(fighter)):
            return
        if steady and foe.status == "fighting" and still_fights(foe):
            action.perform(table, fight, intent)
            continue
        still_there = _next_foe(fight, fighter, foe)
        if still_there is None:
            return
        foe, intent = still_there, _intent(fighter.id, action.id, still_there.id, weapon)
        # With no weapon named it is the obvious one, such as the other pistol.
        obvious = _intent(fighter.id, action.id, foe.id)
        if not (_if_legal(table, fight, action, intent) or _if_legal(table, fight, action, obvious)):
            return


def _next_foe(fight: WfrpFight, fighter: WfrpFighter, foe: WfrpFighter) -> WfrpFighter | None:
    for each in (foe, *fight.engaged_with(fighter)) if fighter.engaged else (foe,):
        if each.side != fighter.side and each.status == "fighting" and still_fights(each):
            return each
    return None
