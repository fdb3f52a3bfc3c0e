"""A script's `cast` step, and the first release's `cast-other`."""

from collections.abc import Mapping

from affray.engine.bundled import plain
from affray.engine.errors import AffrayError
from affray.engine.turn.acting import default_target
from affray.engine.turn.actions import Intent, Setting, checked
from affray.systems.wfrp2e.actions.shooting import SIGHT
from affray.systems.wfrp2e.magic.casting import CAST, DARK, INGREDIENT, NUMBER
from affray.systems.wfrp2e.magic.declared import UNLISTED, first_spell, spell_of
from affray.systems.wfrp2e.magic.repertoire import repertoire
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.system import SYSTEM

# It cast only the spells whose effect the GM applied.
CAST_OTHER = "cast-other"
# A script may give these with any spell, though the window offers each only where it matters.
_ALWAYS = (INGREDIENT, NUMBER, SIGHT, DARK, Setting("pool", "Dice", 1, low=1, high=1))


def cast_intent(fight: WfrpFight, intent: Intent, keys: Mapping[str, object]) -> Intent:
    caster = fight.fighters[intent.actor]
    keys, for_the_gm = {key: value for key, value in keys.items() if key != CAST_OTHER}, CAST_OTHER in keys
    name = _spell_named(caster, keys.get("spell"), for_the_gm=for_the_gm)
    intent = intent._replace(settings={"spell": name})
    spell = spell_of(caster, intent)
    if for_the_gm and not spell.do:
        intent = intent._replace(target=None, others=())
    elif intent.target is None and intent.others and spell.reach in ("area", "allies"):
        intent = intent._replace(target=intent.others[0], others=intent.others[1:])
    elif intent.target is None and spell.hostile:
        intent = intent._replace(target=default_target(SYSTEM, fight, caster))
    settings = {setting.id: setting for setting in (*_ALWAYS, *CAST.settings(fight, intent))}
    return intent._replace(settings=checked(list(settings.values()), {**keys, "spell": name}))


def _spell_named(caster: WfrpFighter, given: object, *, for_the_gm: bool) -> str:
    if given is None and for_the_gm:
        return next((spell.name for spell in caster.profile.spells if not spell.hostile), UNLISTED)
    if given is None:
        return first_spell(caster)
    known = [*repertoire(caster.profile.stats).spells, UNLISTED]
    if given in known:
        return str(given)
    name = next((name for name in known if isinstance(given, str) and plain(name) == plain(given)), None)
    if name is None:
        raise AffrayError(f"spell: must be one of {', '.join(known)}")
    return name
