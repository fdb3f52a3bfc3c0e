"""The keys that a script gives a WFRP combatant or step."""

from collections.abc import Mapping

from affray.engine.bundled import plain
from affray.engine.errors import AffrayError
from affray.engine.parts import ScriptDialect
from affray.engine.state.line import ADJACENT
from affray.engine.turn.acting import default_target
from affray.engine.turn.actions import Intent, Setting, checked
from affray.systems.wfrp2e.actions.attacks import SHORTEST_CHARGE
from affray.systems.wfrp2e.actions.costs import DIFFICULTY, WfrpAction
from affray.systems.wfrp2e.actions.movement import YARDS
from affray.systems.wfrp2e.actions.shooting import why_silent
from affray.systems.wfrp2e.attack.engagement import in_melee
from affray.systems.wfrp2e.attack.ground import band_at, yards_to
from affray.systems.wfrp2e.magic.casting import CAST
from affray.systems.wfrp2e.magic.script import CAST_OTHER, cast_intent
from affray.systems.wfrp2e.rules import RULES
from affray.systems.wfrp2e.sheet.gear import WEAPONS
from affray.systems.wfrp2e.sheet.options import WfrpOptions
from affray.systems.wfrp2e.sheet.talents import TALENTS
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import UNARMED, Wielded
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.system import SYSTEM
from affray.systems.wfrp2e.traits import actions as traits

_WEAPON = Setting("weapon", "Weapon", "")
_MAY_SHOOT = ("standard-attack", "swift-attack")


def start_as(fighter: WfrpFighter, start: Mapping[str, object]) -> None:
    settings = (
        Setting("wounds_left", "", 0, high=fighter.profile.wounds),
        Setting("fortune", "", 0),
        Setting("loaded", "", True),
    )
    given = checked(settings, start)
    fighter.wounds = int(given.get("wounds_left", fighter.wounds))
    fighter.fortune = int(given.get("fortune", fighter.fortune))
    if not given.get("loaded", True):
        for index in range(len(fighter.kit)):
            fighter.change_item(index, shots=0)


def script_intent(action: WfrpAction, fight: WfrpFight, intent: Intent, keys: Mapping[str, object]) -> Intent:
    actor = fight.fighters[intent.actor]
    keys = {key: value for key, value in keys.items() if value is not None}
    if actor.swings:
        # It was settled with the swift attack's first blow.
        keys.pop("lightning", None)
    if actor.mount is not None:
        keys.pop("mounted", None)
    if actor.at is None or action.id in ("disengage", "retreat"):
        # There is no direction to turn round.
        keys.pop("away", None)
    common = checked(
        (_WEAPON, YARDS, DIFFICULTY), {k: keys.pop(k) for k in ("weapon", "yards", "modifier") if k in keys}
    )
    # The window's 0 means any distance; here it is a distance.
    yards = max(1, int(common["yards"])) if "yards" in common else 0
    apart = yards or yards_to(fight, intent) or 0
    far = apart > ADJACENT and action.id in _MAY_SHOOT
    near = action.id not in _MAY_SHOOT or (in_melee(fight, actor) and not far)
    wielded = _weapon(fight, actor, str(common.pop("weapon", "")), far=far, near=near)
    intent = intent._replace(weapon=wielded.id if wielded else None)
    if action.id == CAST.id:
        intent = cast_intent(fight, intent, keys)
        return intent._replace(settings={**common, **intent.settings})
    if intent.target is None and action.id == traits.ID:
        chosen = intent._replace(settings=checked(action.settings(fight, intent), keys))
        if action.takes(fight, chosen).kind == "opponent":
            intent = intent._replace(target=default_target(SYSTEM, fight, actor))
    aimless = action.targets == "opponent" and intent.target is None
    settings = common | ({} if aimless else checked(action.settings(fight, intent), keys))
    wielded = wielded or snapshot_of(actor, fight.options).wielded(actor, None)
    ranged = wielded.ranged and wielded.index is not None
    if yards:
        settings |= {"yards": yards} | ({"range": band_at(wielded.weapon, yards)} if ranged else {})
    elif "charg" in action.id and actor.rider is None:
        settings["yards"] = max(SHORTEST_CHARGE, apart)
    return intent._replace(settings=settings)


def _weapon(fight: WfrpFight, actor: WfrpFighter, name: str, *, far: bool, near: bool) -> Wielded | None:
    """Of several that fit the name, one that can be used now: a spear thrown far, a javelin held near."""
    hands = snapshot_of(actor, fight.options).hands
    if not name:
        first = hands.ready[0]
        return next(
            (wielded for wielded in hands.ready if far and wielded.thrown and wielded.index == first.index),
            None,
        )
    listed, gear = WEAPONS.find(name), actor.profile.stats.gear
    names = {plain(name), plain(listed.name if listed else name)}
    fitting = [
        wielded
        for wielded in hands.by_id.values()
        if plain(wielded.weapon.name) in names
        or (wielded.index is not None and plain(gear[wielded.index].name) in names)
    ]
    if not fitting and listed and listed.name in ("Unarmed", "Natural weapons"):
        return hands.by_id[UNARMED]
    if not fitting and plain(name) == "bow":
        # The goblin's is now a shortbow, and older scripts still call it a bow.
        fitting = [each for each in hands.by_id.values() if each.weapon.name == "Shortbow"]
    if not fitting:
        raise AffrayError(f"weapon: {actor} has no {name!r} in hand or carried")
    return min(
        fitting,
        key=lambda wielded: (
            not wielded.in_hand,
            wielded.off_hand and not wielded.ranged,
            wielded.ranged and bool(why_silent(actor, wielded)),
            near if wielded.ranged else far,
            plain(wielded.weapon.name) not in names,
        ),
    )


class WfrpScript(ScriptDialect[WfrpFighter, WfrpOptions]):
    start_as = staticmethod(start_as)

    def intent(self, fight: WfrpFight, intent: Intent, keys: Mapping[str, object], defence: str) -> Intent:
        return script_intent(RULES.actions[intent.action], fight, intent, keys)

    def special_action(
        self, fight: WfrpFight, actor: WfrpFighter, name: str
    ) -> tuple[str, dict[str, str]] | None:
        if name == CAST_OTHER:
            return CAST.id, {CAST_OTHER: name}
        bundled = TALENTS.find(name)
        for ability in traits.own_actions(fight, actor).values():
            if plain(name) in (plain(ability.id), plain(ability.name)) or (
                bundled and bundled.id == ability.id
            ):
                return traits.ID, {traits.WHICH: ability.id}
        return None

    def report(self, fight: WfrpFight, fighter: WfrpFighter) -> dict[str, object]:
        return {
            "wounds_left": fighter.wounds,
            "armour_points": dict(snapshot_of(fighter, fight.options).armour.points),
            "fate": fighter.fate,
            "fortune": fighter.fortune,
            "insanity": fighter.insanity,
        }


SCRIPT = WfrpScript()
