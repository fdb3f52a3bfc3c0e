"""The few actions that fit a fighter now, so that the panel stays calm."""

from affray.engine.state import line
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.actions import fear, shooting
from affray.systems.wfrp2e.actions.costs import FULL, halves_in_hand
from affray.systems.wfrp2e.actions.reach import paces
from affray.systems.wfrp2e.actions.ready import stowed
from affray.systems.wfrp2e.attack.engagement import in_melee
from affray.systems.wfrp2e.attack.ground import band_of, yards_to
from affray.systems.wfrp2e.magic import casting
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.traits import actions as traits

_MOST = 5
_SPELLS = ("cast", "channel")
_WITHIN_REACH = (
    "standard-attack",
    "swift-attack",
    "all-out-attack",
    "guarded-attack",
    "feint",
    "aim",
    "charge",
)

# What a condition leaves, where it leaves little.
_FORCED = {
    "grappled": ["break-free"],
    "snared": ["break-free"],
    "grappling": ["hold", "release"],
    "terrified": ["run", "disengage"],
}


def suggested(fight: WfrpFight, intent: Intent) -> list[str]:
    actor = fight.fighters[intent.actor]
    if actor.swings:
        return [actor.swinging]
    forced = next((actions for word, actions in _FORCED.items() if actor.has(word)), None)
    if forced:
        return forced
    dropped = actor.main is None and any(item.dropped for item in actor.kit)
    urgent = {
        "face-fear": fear.unfaced(fight, actor),
        "stand": actor.has("prone"),
        "douse": actor.has("burning"),
        "ready": dropped and not snapshot_of(actor).hurt,
        "cast": actor.casting and actor.casting[0] in casting.spells(actor, harmful=True),
        "cast-other": actor.casting and actor.casting[0] not in casting.spells(actor, harmful=True),
    }
    first = [action for action, holds in urgent.items() if holds]
    usual = _usual(fight, actor, intent)
    if any(traits.AT_THE_GMS_WORD not in each.tags for each in traits.own_actions(fight, actor).values()):
        usual.insert(1, traits.ID)
    if actor.at is not None:
        usual = _at_a_distance(fight, actor, intent, usual)
    return list(dict.fromkeys([*first, *_mounted_or_aloft(fight, actor, usual)]))[:_MOST]


def _at_a_distance(fight: WfrpFight, actor: WfrpFighter, intent: Intent, usual: list[str]) -> list[str]:
    """What would bring the target within reach comes before what cannot reach it."""
    foe = line.nearest_foe(fight, actor)
    intent = intent._replace(target=foe.id) if foe and intent.target is None else intent
    yards, far = yards_to(fight, intent) or 0, paces(fight, actor)
    wielded = snapshot_of(actor, fight.options).wielded(actor, intent.weapon)
    full = halves_in_hand(fight, actor) >= FULL
    closing = ["run", "move"] if full and "run" in far else ["move"]
    if wielded.ranged:
        band = band_of(fight, intent, wielded)
        if band == "beyond":
            return [*closing, *usual]
        aims = band == "extreme" and not actor.has("aiming") and usual[0] != "reload"
        return ["aim", *usual] if aims else [*usual, "retreat"]
    if yards <= line.ADJACENT:
        return usual
    if full and not actor.attacked and yards <= far.get("charge", yards):
        closing = ["charge", "move"]
    from_afar = [action for action in usual if action not in _WITHIN_REACH]
    return [*(action for action in from_afar if action in _SPELLS), *closing, *from_afar]


def _mounted_or_aloft(fight: WfrpFight, actor: WfrpFighter, usual: list[str]) -> list[str]:
    mount = fight.mount_of(actor)
    if mount and mount.profile.attacks and not mount.attacked and in_melee(fight, actor):
        usual = ["mount-attack", *usual] if actor.attacked else [*usual[:1], "mount-attack", *usual[1:]]
    if actor.altitude != "ground" and not actor.moved and usual[0] not in ("charge", "run"):
        # It falls if its turn ends without a move.
        usual = ["move", *usual]
    return usual


def _usual(fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> list[str]:
    own = snapshot_of(actor, fight.options)
    way = own.wielded(actor, intent.weapon)
    full = halves_in_hand(fight, actor) >= FULL
    swift = full and own.attacks > 1
    casts = actor.profile.magic and not actor.has_cast and casting.spells(actor, harmful=True)
    spells = ["cast", *["channel"] * (full and own.stats.skill("Channelling") is not None)] if casts else []
    if way.ranged:
        silent = shooting.why_silent(actor, way)
        if (in_melee(fight, actor) and not way.weapon.fires_in_melee) or (
            silent and actor.kit[way.index or 0].shots
        ):
            return ["ready", "disengage" if actor.engaged else "move", *spells, "standard-attack"]
        shots = [*["swift-attack"] * (swift and shooting.shoots_swiftly(actor, way)), "standard-attack"]
        return [*["reload"] * bool(silent), *shots, "aim", *spells, "move", *["ready"] * bool(stowed(actor))]
    closing = intent.target not in actor.engaged
    if actor.has("frenzied"):
        return [*["charge"] * closing, *["swift-attack"] * swift, "all-out-attack", "move"]
    guard = ["parrying-stance"] if own.hands.main and not own.hands.off else []
    if not full or actor.attacked:
        return ["standard-attack", *spells, *guard, "aim", "move"]
    blows = [*["swift-attack"] * swift, "standard-attack"]
    if closing:
        return [*spells, *blows, "charge", "aim", *["ready"] * bool(stowed(actor)), "move", "all-out-attack"]
    return [*blows, *spells[:1], "aim", "all-out-attack", *guard, "guarded-attack", "feint"]
