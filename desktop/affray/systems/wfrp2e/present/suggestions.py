"""The few legal actions that fit a fighter best, so that the panel stays calm."""

from affray.engine.state import line
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.actions import fear, shooting
from affray.systems.wfrp2e.actions.costs import FULL, halves_in_hand
from affray.systems.wfrp2e.actions.legal import legal_actions
from affray.systems.wfrp2e.actions.reach import paces
from affray.systems.wfrp2e.actions.ready import stowed
from affray.systems.wfrp2e.actions.riding import free_mounts
from affray.systems.wfrp2e.attack.engagement import in_melee
from affray.systems.wfrp2e.attack.ground import band_of, yards_to
from affray.systems.wfrp2e.magic.repertoire import repertoire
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
    "wandering": ["run"],
    "lashing out": ["all-out-attack", "charge"],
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
        "cast": actor.casting,
    }
    first = [action for action, holds in urgent.items() if holds]
    usual = _usual(fight, actor, intent)
    if any(traits.AT_THE_GMS_WORD not in each.tags for each in traits.own_actions(fight, actor).values()):
        usual.insert(1, traits.ID)
    if actor.at is not None:
        usual = _at_a_distance(fight, actor, intent, usual)
    ranked = list(dict.fromkeys([*first, *_mounted_or_aloft(fight, actor, usual)]))
    legal = _legal(fight, actor, intent, ranked) or ranked
    # A stray digit must meet the rule against a second attack, and start nothing else.
    spent = ["standard-attack"] if actor.attacked and ranked[0] == "standard-attack" else []
    return list(dict.fromkeys([*spent, *legal]))[:_MOST]


def _legal(fight: WfrpFight, actor: WfrpFighter, intent: Intent, ranked: list[str]) -> list[str]:
    """Until a target is chosen, the nearest foe stands for it."""
    foe = line.nearest_foe(fight, actor) if intent.target is None else fight.fighters[intent.target]
    weapon = snapshot_of(actor, fight.options).wielded(actor, intent.weapon).id
    facing = Intent(actor.id, "", foe.id if foe else None, weapon)
    return [action for action in ranked if any(legal_actions(fight, facing, [action]))]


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
    if not in_melee(fight, actor) and any(
        line.adjacent(fight, actor, each) for each in free_mounts(fight, actor)
    ):
        usual = [*usual[:2], "mount", *usual[2:]]
    if actor.altitude != "ground" and not actor.moved and usual[0] not in ("charge", "run"):
        # It falls if its turn ends without a move.
        usual = ["move", *usual]
    return usual


def _usual(fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> list[str]:
    """In the order that a table reaches for them. What the rules refuse is taken out afterwards."""
    own = snapshot_of(actor, fight.options)
    wielded = own.wielded(actor, intent.weapon)
    full = halves_in_hand(fight, actor) >= FULL
    spells = []
    if repertoire(own.stats).spells and not actor.has_cast:
        spells = ["cast", "channel"] if full else ["cast"]
    if actor.has("channelled"):
        return ["cast", "standard-attack", "move"]
    ready = ["ready"] if stowed(actor) else []
    # A sheet on paper allows a swift attack, but gives no reason to suggest one.
    blows = (
        ["swift-attack", "standard-attack"] if own.attacks > 1 and not actor.attacked else ["standard-attack"]
    )
    if wielded.ranged:
        silent = shooting.why_silent(actor, wielded)
        hemmed_in = in_melee(fight, actor) and not wielded.weapon.fires_in_melee
        if hemmed_in or (silent and actor.kit[wielded.index or 0].shots):
            return ["ready", "disengage" if actor.engaged else "move", *spells, "standard-attack"]
        return [*(["reload"] if silent else []), *blows, "aim", *spells, "move", *ready]
    if actor.has("frenzied") or actor.has("furious"):
        return ["charge", *blows, "all-out-attack", "move"]
    guard = ["parrying-stance"] if own.hands.main and not own.hands.off else []
    if not full or actor.attacked:
        return [*blows, *spells, *guard, "aim", "move"]
    if intent.target not in actor.engaged:
        return [*spells, *blows, "charge", "aim", *ready, "move", "all-out-attack"]
    return [*blows, *spells[:1], "aim", "all-out-attack", *guard, "guarded-attack", "feint"]
