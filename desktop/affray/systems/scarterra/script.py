"""Scarterra's keys in a script, and its part of a report."""

from collections.abc import Mapping
from math import ceil
from typing import Any

from affray.engine.abilities.record import id_for
from affray.engine.bundled import plain
from affray.engine.errors import AffrayError, Illegal
from affray.engine.parts import ScriptDialect
from affray.engine.state import line
from affray.engine.state.scene import FARTHEST
from affray.engine.turn.actions import Intent, Setting, checked
from affray.systems.scarterra.actions import special
from affray.systems.scarterra.actions.listed import ACTIONS
from affray.systems.scarterra.attack import declared, ground, ranges
from affray.systems.scarterra.attack.defence import LABELS
from affray.systems.scarterra.attack.manoeuvres import BY_ID, SHOOT, STRIKE, THROW
from affray.systems.scarterra.attack.plan import wielded
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.magic import casting, reserves, spellbook
from affray.systems.scarterra.sheet.gear import WEAPONS, Weapon
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.sheet.profile import MAX_BOXES
from affray.systems.scarterra.sheet.spells import SPELLS
from affray.systems.scarterra.state import hands, willpower
from affray.systems.scarterra.state.fighter import SHIELD_LEVELS, ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of

_START = (
    *(Setting(kind, kind, 0, high=MAX_BOXES) for kind in health.KINDS),
    Setting("shield_damage", "shield_damage", 0, high=SHIELD_LEVELS),
    Setting("willpower_spent", "willpower_spent", 0, high=10),
    Setting("quintessence_spent", "quintessence_spent", 0),
    Setting("mana_spent", "mana_spent", 0),
)
_DEFENCES = (*LABELS, declared.NONE, declared.BEST)
# Accepted with any attack, so that one which does not apply is refused by its rule or has no effect.
_ANY_ATTACK = (declared.CALLED, declared.DUEL, declared.SPLIT)
# A script writes these as numbers, though the window offers them as a list.
_COUNTS = ("split", "parts")


def start_as(fighter: ScarterraFighter, start: Mapping[str, Any]) -> None:
    for name, value in checked(_START, start).items():
        setattr(fighter, name, value)
    if fighter.shield_damage and fighter.profile.shield is None:
        raise AffrayError("shield_damage: the combatant has no shield")
    try:
        fighter.check()
    except ValueError as error:
        raise AffrayError(str(error)) from None
    health.follow_track(fighter)
    if fighter.has("incapacitated"):
        health.fall(fighter)


def intent_of(fight: ScarterraFight, intent: Intent, keys: Mapping[str, Any], defence: str) -> Intent:
    actor = fight.fighters[intent.actor]
    given = {key: value for key, value in keys.items() if value is not None}
    given |= {key: str(given[key]) for key in _COUNTS if type(given.get(key)) is int}
    name, yards = given.pop("weapon", None), given.pop("yards", None)
    if name is not None and not isinstance(name, str):
        raise AffrayError("weapon: must be text")
    if yards is not None and (type(yards) not in (int, float) or not yards >= 0):
        raise AffrayError("yards: must be a number, 0 or more")
    if intent.action in ("draw", "pick-up") and name is not None:
        given["which"] = _to_take(fight, intent, name)
    elif name is not None:
        intent = intent._replace(weapon=_in_hand(actor, name))
    if intent.action not in BY_ID:
        return _other_intent(fight, intent, given, yards, defence)
    if actor.repeating:
        # Willpower bought a success for the first attack of the split.
        given = {k: v for k, v in given.items() if not k.endswith("willpower")}
    far = intent.target is not None and not line.adjacent(fight, actor, fight.fighters[intent.target])
    intent = _as_meant(actor, intent, ranged=far or yards is not None)
    manoeuvre = BY_ID[intent.action]
    using = wielded(manoeuvre, snapshot_of(actor, fight.options), intent.weapon)
    if using is None:
        return intent
    if name is not None and using.id not in ("", intent.weapon):
        raise Illegal(f"{manoeuvre.label} cannot be made with the weapon {name}")
    if yards is not None and actor.at is not None:
        given[ground.YARDS.id] = _whole_yards(yards)
    elif yards is not None and manoeuvre.ranged:
        thrown = manoeuvre is THROW
        given[ranges.setting(using.weapon, thrown=thrown).id] = ranges.band_at(
            using.weapon, yards, thrown=thrown
        )
    return intent._replace(
        settings=_checked(fight, intent, given, _ANY_ATTACK) | {"defence": _defence(defence)}
    )


def _defence(written: str) -> str:
    kind = next((kind for kind in _DEFENCES if plain(kind) == plain(written)), None)
    if kind is None:
        raise AffrayError(f"defence: must be one of {', '.join(_DEFENCES)}")
    return kind


def _whole_yards(yards: float) -> int:
    """The setting's 0 would mean that none were given."""
    return max(1, ceil(min(yards, FARTHEST)))


def _other_intent(
    fight: ScarterraFight, intent: Intent, given: dict[str, Any], yards: float | None, defence: str
) -> Intent:
    """For any action but an attack of the actor's own."""
    actor = fight.fighters[intent.actor]
    if intent.action == "cast":
        given[casting.SPELL] = _spell_id(actor, given.get(casting.SPELL))
        intent = intent._replace(settings={casting.SPELL: given[casting.SPELL]})
    elif intent.action == "special" and isinstance(given.get(special.ABILITY), str):
        given[special.ABILITY] = id_for(given[special.ABILITY])
    if intent.target is None and intent.action in ("cast", "special"):
        intent = _at_the_only_foe(fight, intent._replace(settings=given))
    takes = {setting.id for setting in ACTIONS[intent.action].settings(fight, intent)}
    if yards is not None and ground.YARDS.id in takes:
        given[ground.YARDS.id] = _whole_yards(yards)
    settings = _checked(fight, intent, given)
    if "defence" in takes:
        settings["defence"] = _defence(defence)
    return intent._replace(settings=settings)


def _at_the_only_foe(fight: ScarterraFight, intent: Intent) -> Intent:
    foes = fight.opponents(fight.fighters[intent.actor])
    settings = {
        key: value for key, value in intent.settings.items() if key in (casting.SPELL, special.ABILITY)
    }
    intent = intent._replace(settings=settings)
    hostile = ACTIONS[intent.action].takes(fight, intent).kind == "opponent"
    return intent._replace(target=foes[0].id) if hostile and len(foes) == 1 else intent


def _spell_id(caster: ScarterraFighter, name: object) -> str:
    """One of the caster's own, or any ready spell."""
    if not isinstance(name, str):
        raise AffrayError("spell: must be the name of a spell")
    own = (
        spell for spell in spellbook.spells_of(caster.profile).values() if plain(spell.name) == plain(name)
    )
    spell = next(own, None) or SPELLS.find(name)
    if spell is None:
        raise AffrayError(f"spell: {caster} has no spell called {name!r}, and it is not a ready one")
    return spell.id


def _checked(
    fight: ScarterraFight, intent: Intent, given: Mapping[str, Any], more: tuple[Setting, ...] = ()
) -> dict[str, Any]:
    """Saying false to Willpower is always in order."""
    given = {key: value for key, value in given.items() if (key, value) != ("willpower", False)}
    return checked([*more, *ACTIONS[intent.action].settings(fight, intent)], given)


def _as_meant(actor: ScarterraFighter, intent: Intent, *, ranged: bool) -> Intent:
    """A `strike` with a creature's own claws is a brawl, and one with a bow and a distance is a shot."""
    if intent.action != STRIKE.id:
        return intent
    key, weapons = intent.weapon, hands.at_hand(actor)
    if key is None and (first := next(iter(weapons))).isdigit():
        key = first
    if key is not None and not weapons[key].holdable:
        return intent._replace(action="extra-attack" if weapons[key].also_attacks else "brawl")
    return intent._replace(action=SHOOT.id) if key and ranged and weapons[key].kind == "bow" else intent


def _is_called(weapon: Weapon, name: str) -> bool:
    known = WEAPONS.find(name)
    return plain(weapon.name) == plain(name) or (known is not None and known.name == weapon.name)


def _in_hand(actor: ScarterraFighter, name: str) -> str:
    for key, weapon in hands.at_hand(actor).items():
        if _is_called(weapon, name):
            return key
    raise Illegal(f"weapon: {actor} has no {name} in hand")


def _to_take(fight: ScarterraFight, intent: Intent, name: str) -> str:
    which = next((s.choices for s in ACTIONS[intent.action].settings(fight, intent) if s.id == "which"), {})
    for key in which:
        owner, place = map(int, key.split(":"))
        if _is_called(fight.fighters[owner].profile.arsenal[place], name):
            return key
    raise Illegal(f"weapon: there is no {name} to {intent.action.replace('-', ' ')}")


def report(fighter: ScarterraFighter) -> dict[str, object]:
    held = hands.in_hand(fighter)
    return {
        **{kind: getattr(fighter, kind) for kind in health.KINDS},
        "shield_damage": fighter.shield_damage,
        "weapon": fighter.profile.arsenal[held[0]].name if held else None,
        "doubled": fighter.doubled,
        "wound_penalty": health.penalty(fighter),
        "willpower": willpower.points(fighter),
        "quintessence": reserves.left(fighter, "arcane"),
        "mana": reserves.left(fighter, "divine"),
        "drained": health.drained_dots(fighter),
    }


class ScarterraScript(ScriptDialect[ScarterraFighter, ScarterraOptions]):
    start_as = staticmethod(start_as)
    intent = staticmethod(intent_of)

    def special_action(
        self, fight: ScarterraFight, actor: ScarterraFighter, name: str
    ) -> tuple[str, dict[str, str]] | None:
        return ("special", {special.ABILITY: name}) if id_for(name) in special.specials_of(actor) else None

    def report(self, fight: ScarterraFight, fighter: ScarterraFighter) -> dict[str, object]:
        return report(fighter)


SCRIPT = ScarterraScript()
