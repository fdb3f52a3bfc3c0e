"""A fighter as the printed roster has it: each pool worked out by the rules of play, before any wounds."""

from collections.abc import Iterator
from copy import copy

from affray.engine.abilities.sentence import sentence
from affray.engine.abilities.vocabulary import vocabulary_of
from affray.engine.present.printout import Printout
from affray.systems.scarterra.actions.costs import DefenceCost
from affray.systems.scarterra.actions.listed import THE_NINE
from affray.systems.scarterra.attack import manoeuvres
from affray.systems.scarterra.attack.declared import Declared
from affray.systems.scarterra.attack.defence import Extras, defences_of
from affray.systems.scarterra.attack.plan import Moment, plan_of
from affray.systems.scarterra.magic import spellbook
from affray.systems.scarterra.pool import Pool, dice_count
from affray.systems.scarterra.present import sheet
from affray.systems.scarterra.sheet.gear import WEAPONS, Shield, Weapon
from affray.systems.scarterra.sheet.profile import ScarterraProfile
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of

_USED_WITH = {"melee": manoeuvres.STRIKE, "bow": manoeuvres.SHOOT}


def printout(fight: ScarterraFight, fighter: ScarterraFighter) -> Printout:
    profile, lines = fighter.profile, dict(sheet.sheet(fight, fighter).lines)
    lines["Merits"] = ", ".join(profile.merits)
    rules = {"Manoeuvres": {action.label: action.rule for action in THE_NINE}}
    if profile.on_paper:
        return Printout(tuple(lines.items()), rules)
    fresh = _as_new(fighter, profile)
    fresh.hand, fresh.off_hand = fighter.hand, fighter.off_hand
    spells = spellbook.spells_of(profile).values()
    lines.pop("Weapons", None)
    worked_out = {
        "Attacks": "\n".join(
            _attack(fight, fresh, weapon) for weapon in profile.weapons or [WEAPONS["Punch"]]
        ),
        "Defences": "; ".join(_defences(fight, fresh)),
        "Shield": _shield(profile.shield) if profile.shield else "",
    }
    cast = (f"{spell.name}: {_pool(spellbook.casting_pool(fight, fresh, spell))}" for spell in spells)
    rules["Spells"] = {
        spell.name: f"{spellbook.summary(spell)}. {spell.text or sentence(vocabulary_of('scarterra'), spell)}"
        for spell in spells
    }
    return Printout(tuple((worked_out | lines | {"Spells": "\n".join(cast)}).items()), rules)


def _as_new(fighter: ScarterraFighter, profile: ScarterraProfile) -> ScarterraFighter:
    fresh = copy(fighter)
    fresh.profile, fresh.effects = profile, ()
    fresh.bashing = fresh.lethal = fresh.aggravated = fresh.fatigue = 0
    fresh.hand = fresh.off_hand = None
    return fresh


def _pool(pool: Pool) -> str:
    return f"{dice_count(pool.size.total)} at difficulty {pool.difficulty.total}"


def _attack(fight: ScarterraFight, fighter: ScarterraFighter, weapon: Weapon) -> str:
    manoeuvre, attacker = _USED_WITH.get(weapon.kind, manoeuvres.BRAWL), snapshot_of(fighter, fight.options)
    plans = []
    for is_hard in (False, True):
        target = _as_new(fighter, ScarterraProfile(name="Target", natural_hard=is_hard))
        against = snapshot_of(target, fight.options)
        plans.append(plan_of(manoeuvre, attacker, against, Declared(), Moment(conjured=weapon)))
    soft, hard = plans
    assert soft and soft.attack and hard
    damage = f"damage {dice_count(soft.damage.size.total)}, {soft.deals}"
    if hard.damage.size.total != soft.damage.size.total:
        damage += f" ({hard.damage.size.total} on a hard target)"
    parts = [_pool(soft.attack), damage]
    if weapon.kind == "bow" or "Throwable" in weapon.traits:
        parts.append(f"range {weapon.range} yards")
    if weapon.traits:
        parts.append(", ".join(weapon.traits))
    return f"{weapon.name}: {'; '.join(parts)}"


def _defences(fight: ScarterraFight, fighter: ScarterraFighter) -> Iterator[str]:
    for defence in defences_of(
        snapshot_of(fighter, fight.options), "weapon", DefenceCost(), Extras()
    ).values():
        if not defence.refusals and not defence.desperate:
            yield f"{defence.pool.name} {_pool(defence.pool)}"


def _shield(shield: Shield) -> str:
    return (
        f"{shield.name}: passive defence {shield.passive_close} close and {shield.passive_ranged} at range; "
        f"soak {shield.soak}; bash at difficulty {shield.bash}"
    )
