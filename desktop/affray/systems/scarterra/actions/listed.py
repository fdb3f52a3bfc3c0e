"""Everything that a fighter can do, in the order it is listed."""

from affray.systems.scarterra.actions import grapple, movement, ready, riding, shooting, special, stances
from affray.systems.scarterra.actions.attacks import ScarterraAction, action
from affray.systems.scarterra.attack import manoeuvres
from affray.systems.scarterra.magic import casting

THE_NINE = (
    action(manoeuvres.STRIKE),
    action(manoeuvres.BYPASS_ARMOR),
    action(manoeuvres.DISARM),
    ready.DOUBLE_UP,
    action(manoeuvres.SHIELD_BASH),
    action(manoeuvres.SHIELD_SUNDER),
    action(manoeuvres.SUBDUAL_STRIKE),
    action(manoeuvres.TRIP),
    action(manoeuvres.WEAPON_BASH),
)
_OTHERS = (
    action(manoeuvres.BRAWL),
    action(manoeuvres.EXTRA_ATTACK),
    riding.MOUNT_ATTACK,
    action(manoeuvres.GRAPPLE),
    action(manoeuvres.BEAR_HUG),
    grapple.SQUEEZE,
    grapple.ESCAPE,
    grapple.LET_GO,
    action(manoeuvres.SHOOT),
    action(manoeuvres.THROW),
    shooting.AIM,
    shooting.RELOAD,
    shooting.LOAD_IN_HASTE,
    casting.CAST,
    special.SPECIAL,
    movement.STAND,
    movement.WALK,
    movement.MOVE,
    movement.RUN,
    ready.DRAW,
    ready.PICK_UP,
    ready.ONE_HAND,
    stances.SPLIT,
    stances.FULL_DEFENCE,
    stances.IGNORE_WOUNDS,
)

ACTIONS: dict[str, ScarterraAction] = {each.id: each for each in (*THE_NINE, *_OTHERS)}
