"""Whom a spell falls on, and whether it can reach them."""

from affray.engine.abilities.standing import settled
from affray.engine.state import line
from affray.engine.turn.actions import Intent, Refusal, Targets
from affray.systems.wfrp2e.abilities.reach import RADII, shape_of, within
from affray.systems.wfrp2e.actions.costs import refuse, target_of
from affray.systems.wfrp2e.actions.reach import out_of_sight
from affray.systems.wfrp2e.sheet.spells import Spell
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter

_AROUND = "around the caster"


def takes(spell: Spell, magic: int) -> Targets:
    if spell.reach == "self":
        return Targets()
    several = spell.reach in ("area", "allies")
    most = 1
    if spell.missile and "one target" not in spell.missile.tags:
        count = spell.missile.count
        most = max(1, settled(count, lambda _: magic) + 10 * count.dice)
    shape = shape_of(spell.area, around=_AROUND in spell.tags) if spell.reach == "area" else None
    return Targets("opponent" if spell.hostile else "anyone", most, several, shape, spell.reach == "area")


def chosen(fight: WfrpFight, intent: Intent, spell: Spell) -> list[WfrpFighter]:
    """In the order in which they roll. One who is meant for two missiles comes twice."""
    caster = fight.fighters[intent.actor]
    named = [fight.fighters[key] for key in intent.targets]
    if spell.reach == "self":
        return [caster]
    if spell.reach == "allies":
        allies = [other for other in named if other is not caster] or allies_of(fight, caster, spell)
        return [caster, *allies] if "caster too" in spell.tags else allies
    if spell.reach == "area":
        spared = spell.area == "cone" or _AROUND in spell.tags
        ids = [key for key in dict.fromkeys(intent.targets) if not (spared and key == caster.id)]
        return [fight.fighters[key] for key in sorted(ids, key=lambda key: key in intent.partly)]
    shared = spell.missile and "one target" not in spell.missile.tags
    return named if shared and named else [target_of(fight, intent)]


def allies_of(fight: WfrpFight, caster: WfrpFighter, spell: Spell) -> list[WfrpFighter]:
    """With no range, it is those in sight."""
    near = within(fight, caster, spell.yards) if spell.yards else fight.present()
    allies = [other for other in near if other.side == caster.side and other is not caster]
    return allies if spell.yards else [ally for ally in allies if not line.sight_blocked(caster, ally)]


def furthest(spell: Spell) -> int:
    """How far off a target may be, or 0 for any distance. An area reaches past its centre."""
    if spell.reach in ("touch", "melee"):
        return line.ADJACENT
    if spell.reach == "area" and (spell.yards or _AROUND in spell.tags):
        return spell.yards + RADII.get(spell.area, 0)
    return spell.yards


def target_refusals(fight: WfrpFight, intent: Intent, spell: Spell) -> list[Refusal]:
    caster, targets = fight.fighters[intent.actor], chosen(fight, intent, spell)
    if spell.hostile and (intent.target is None or not targets):
        return [Refusal(f"{spell.name} needs a target", final=True)]
    if spell.reach != "self" and (first := target_of(fight, intent)).status != "fighting":
        return [Refusal(f"{first} is not in the fight ({first.status})", final=True)]
    on_caster = len(targets) == 1 and targets[0] is caster
    blind = spell.missile and fight.options.special_rules == "run" and caster.has("blinded")
    against = refuse(
        (on_caster and "not the caster" in spell.tags, f"{spell.name} is for someone else: select a row"),
        (not intent.settings.get("sight", True), "A spell at a distance needs line of sight"),
        (blind, f"A magic missile needs line of sight, and {caster} cannot see"),
    )
    for target in targets:
        if (
            target is not caster
            and target.status == "fighting"
            and (why := _why_out_of_reach(fight, intent, spell, target))
        ):
            return [*against, Refusal(why)]
    return against


def _why_out_of_reach(fight: WfrpFight, intent: Intent, spell: Spell, target: WfrpFighter) -> str:
    caster, limit = fight.fighters[intent.actor], furthest(spell)
    # A script written for the first release may give yards, which no spell then minded.
    typed = intent.number("yards") if fight.options.special_rules == "run" else 0
    yards = typed or line.distance(fight, caster, target) or 0
    if limit and yards > limit:
        return f"{target} is {yards} yards away, and {spell.name} reaches {limit}"
    if target.has("vanished") and spell.hostile and spell.reach != "area":
        return f"{target} has vanished, and cannot be attacked"
    if spell.reach in ("touch", "melee"):
        return "" if line.level(caster) == line.level(target) else f"{target} is out of reach of a touch"
    # An area is aimed at a point, so only its first target need be in sight.
    aimed_at = spell.reach == "one" or (spell.reach == "area" and target.id == intent.target)
    return next((refusal.rule for refusal in out_of_sight(caster, target) if aimed_at), "")
