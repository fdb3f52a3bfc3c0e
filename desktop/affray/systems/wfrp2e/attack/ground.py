"""What the scene does to an attack: range, cover, light, footing, and being in the saddle."""

from affray.engine.dice.sums import Term
from affray.engine.state import line
from affray.engine.state.scene import COVER_LABELS, FOOTING_LABELS, LIGHT_LABELS
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.attack.modifiers import Declared
from affray.systems.wfrp2e.sheet.gear import Weapon
from affray.systems.wfrp2e.sheet.tables import SCENE, applying
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import Wielded
from affray.systems.wfrp2e.state.snapshot import snapshot_of

# The conditions by which a GM can give one fighter bad footing.
_BOGGED = ("in mud", "in deep snow")


def yards_to(fight: WfrpFight, intent: Intent) -> int | None:
    """How far off the target is: as typed for this action, or else as the line has it."""
    if typed := intent.number("yards"):
        return typed
    if intent.target is None:
        return None
    return line.distance(fight, fight.fighters[intent.actor], fight.fighters[intent.target])


def bands(weapon: Weapon) -> dict[str, int]:
    """Each range band, and how far it reaches."""
    further = {"long": weapon.long_range, "extreme": 2 * weapon.long_range} if weapon.long_range else {}
    return {"short": weapon.short_range, **further}


def band_at(weapon: Weapon, yards: int) -> str:
    return next((band for band, reach in bands(weapon).items() if yards <= reach), "beyond")


def band_of(fight: WfrpFight, intent: Intent, wielded: Wielded) -> str:
    """The GM names the band where there is no distance, or the weapon's ranges are on paper."""
    yards = yards_to(fight, intent)
    if "range" in intent.settings or yards is None or wielded.index is None:
        return str(intent.settings.get("range", "short"))
    return band_at(wielded.weapon, yards)


def in_the_scene(
    fight: WfrpFight,
    attacker: WfrpFighter,
    target: WfrpFighter,
    wielded: Wielded,
    intent: Intent,
    declared: Declared,
) -> Declared:
    """What the GM declared, with what the scene settles."""
    band = band_of(fight, intent, wielded) if wielded.ranged else declared.range
    to_hit = [*_light(fight, attacker, wielded, intent, band), *_footing(fight, attacker)]
    to_dodge = _footing(fight, target)
    if wielded.ranged and target.cover in SCENE["cover"]:
        to_hit.append(Term(SCENE["cover"][target.cover], COVER_LABELS[target.cover], "cover"))
    if fight.options.mounted_combat:
        to_hit += _from_the_saddle(fight, attacker, target, wielded)
        to_dodge += applying(("in the saddle", target.mount is not None))
    return declared._replace(
        range=band,
        mounted=declared.mounted or attacker.mount is not None,
        charging=attacker.has("charging"),
        to_hit=tuple(to_hit),
        to_dodge=tuple(to_dodge),
    )


def _light(
    fight: WfrpFight, attacker: WfrpFighter, wielded: Wielded, intent: Intent, band: str
) -> list[Term]:
    """Pitch dark is not here, as it blinds everyone."""
    penalty = SCENE["light on shots" if wielded.ranged else "light in melee"].get(fight.light)
    if penalty is None:
        return []
    if fight.light in ("dim", "night") and (
        sight := snapshot_of(attacker, fight.options).total("night sight")
    ):
        yards = yards_to(fight, intent) if wielded.ranged else 0
        if band == "short" if yards is None else yards <= sight:
            return []
    return [Term(penalty, LIGHT_LABELS[fight.light], "light")]


def _footing(fight: WfrpFight, fighter: WfrpFighter) -> list[Term]:
    if fight.footing == "firm" or fighter.altitude != "ground" or any(map(fighter.has, _BOGGED)):
        return []
    return [Term(SCENE["footing"][fight.footing], FOOTING_LABELS[fight.footing], "footing")]


def _from_the_saddle(
    fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter, wielded: Wielded
) -> list[Term]:
    mount = fight.mount_of(attacker)
    if mount is None:
        return []
    if wielded.ranged:
        return applying(("in the saddle", wielded.weapon.two_handed))
    trained = attacker.profile.stats.skill("Ride") is not None and mount.profile.attacks > 0
    return applying(("riding down", trained and len(fight.pair(target)) == 1))
