"""Everything that a fighter can do, in the order it is listed."""

from affray.systems.scarterra import arming, deeds, grappling, manoeuvres, shooting
from affray.systems.scarterra.attacking import ScarterraAction, action

THE_NINE = (
    action(manoeuvres.STRIKE),
    action(manoeuvres.BYPASS_ARMOR),
    action(manoeuvres.DISARM),
    arming.DOUBLE_UP,
    action(manoeuvres.SHIELD_BASH),
    action(manoeuvres.SHIELD_SUNDER),
    action(manoeuvres.SUBDUAL_STRIKE),
    action(manoeuvres.TRIP),
    action(manoeuvres.WEAPON_BASH),
)
_OTHERS = (
    action(manoeuvres.BRAWL),
    action(manoeuvres.GRAPPLE),
    action(manoeuvres.BEAR_HUG),
    grappling.SQUEEZE,
    grappling.ESCAPE,
    grappling.LET_GO,
    action(manoeuvres.SHOOT),
    action(manoeuvres.THROW),
    shooting.AIM,
    shooting.RELOAD,
    shooting.LOAD_IN_HASTE,
    deeds.STAND,
    deeds.MOVE,
    arming.DRAW,
    arming.PICK_UP,
    arming.ONE_HAND,
    deeds.SPLIT,
    deeds.FULL_DEFENCE,
    deeds.IGNORE_WOUNDS,
)

ACTIONS: dict[str, ScarterraAction] = {each.id: each for each in (*THE_NINE, *_OTHERS)}
