"""The Cast action: pay, roll, let foes counter, and then let each target resist."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from affray.engine.abilities.running import Use, fire
from affray.engine.dice.sums import Term
from affray.engine.dice.table import Table
from affray.engine.errors import Illegal
from affray.engine.turn.actions import Action, Intent, Preview, Refusal, Result, Setting, Targets
from affray.systems.scarterra.abilities import aiming, triggers
from affray.systems.scarterra.abilities.meanings import MEANINGS, SUCCESSES
from affray.systems.scarterra.actions import action_rolls, costs
from affray.systems.scarterra.actions.attacks import ScarterraAction
from affray.systems.scarterra.attack import areas, declared, ground
from affray.systems.scarterra.attack.defence import roll_defence
from affray.systems.scarterra.magic import counters, invocation, spellbook
from affray.systems.scarterra.magic.invocation import Bolt
from affray.systems.scarterra.pool import Pool, Score, roll
from affray.systems.scarterra.present import narration
from affray.systems.scarterra.sheet.spells import INVOCATION, SPELLS, Spell
from affray.systems.scarterra.state import willpower
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of

SPELL = "spell"
_YARDS_A_DOT_OF_CHARISMA = 10


class Casting(NamedTuple):
    caster: ScarterraFighter
    spell: Spell
    pool: Pool
    targets: list[ScarterraFighter]
    # To the first target, if that is known.
    yards: int | None
    # What an Invocation is meant to be.
    wish: Bolt | None


def castable(caster: ScarterraFighter) -> dict[str, Spell]:
    """Counters are left out: they are offered when a foe casts."""
    return {id: spell for id, spell in spellbook.spells_of(caster.profile).items() if spell.counter == "no"}


def _spell(caster: ScarterraFighter, intent: Intent) -> Spell | None:
    """A script may name a ready spell that is not on the sheet."""
    spells, wanted = castable(caster), intent.settings.get(SPELL)
    if wanted is None:
        return next(iter(spells.values()), None)
    return spells.get(str(wanted)) or SPELLS.find(str(wanted))


def casting_of(fight: ScarterraFight, intent: Intent) -> Casting | None:
    caster = fight.fighters[intent.actor]
    spell = _spell(caster, intent)
    if spell is None:
        return None
    targets = aiming.reached(fight, intent, _targets(spell, intent))
    yards = None if spell.reach == "self" else ground.yards_of(fight, intent)
    carried = spell.carries and yards is not None and yards > ground.ADJACENT
    pool = spellbook.casting_pool(
        fight,
        caster,
        spell,
        intent=intent,
        split=costs.next_split_penalty(caster),
        harder=[Term(1, "at a distance", "at-a-distance")] if carried else [],
    )
    wish = invocation.wished(intent, yards) if spell.id == INVOCATION else None
    return Casting(caster, spell, pool, targets, yards, wish)


def _targets(spell: Spell, intent: Intent) -> Targets:
    if spell.id == INVOCATION:
        wish = invocation.wished(intent, None)
        return Targets("opponent", area=wish.area, shape=aiming.AREAS.get(wish.shape))
    return aiming.targets_of(spell, hostile=spell.resisted != "no")


def _targeting(fight: ScarterraFight, intent: Intent) -> Targets:
    spell = _spell(fight.fighters[intent.actor], intent)
    return Targets() if spell is None else _targets(spell, intent)


def resistance(fight: ScarterraFight, spell: Spell, target: ScarterraFighter) -> Pool | None:
    """Willpower and Stamina are reflexive, so the wounded and the helpless have them whole."""
    if spell.resisted == "dodge":
        return areas.dodge_of(fight, target).pool if areas.would_dodge(fight, target) else None
    if spell.resisted == "no":
        return None
    return Pool(
        f"Resist {spell.name}", snapshot_of(target, fight.options).pool((spell.resisted,)), id="resist"
    )


def _resist(table: Table, fight: ScarterraFight, spell: Spell, target: ScarterraFighter) -> int:
    pool = resistance(fight, spell, target)
    if pool is None:
        return 0
    return (
        areas.dodge(table, fight, target)
        if spell.resisted == "dodge"
        else roll(table, target, pool).successes
    )


def _perform(table: Table, fight: ScarterraFight, intent: Intent) -> None:
    casting = casting_of(fight, intent)
    if casting is None:
        raise Illegal(f"{fight.fighters[intent.actor]} has no spells")
    caster, spell, pool, targets, _, wish = casting
    if wish is None:
        spellbook.pay(table, caster, spell, spell.circle)
    score = roll(table, caster, pool)
    table.record(narration.casting, caster, spell.name, targets[0], score)
    willpower.pay_for(table, caster, score)
    if wish is not None:
        spellbook.pay(table, caster, spell, invocation.cost(score.successes))
    successes = counters.answer(table, fight, caster, spell, score.successes)
    if successes and wish is not None:
        _invoke(table, fight, intent, casting, invocation.bought(wish, successes))
    elif successes:
        for target in targets:
            _affect(table, fight, casting, target, successes)
    costs.spend(caster)
    if intent.target is not None and fight.fighters[intent.target].side != caster.side:
        caster.target = intent.target


def _invoke(table: Table, fight: ScarterraFight, intent: Intent, casting: Casting, bolt: Bolt | None) -> None:
    if bolt is None:
        table.note("{}'s Invocation falls short: its successes do not buy the range", casting.caster)
    else:
        table.note("{}'s successes buy {}", casting.caster, bolt)
        invocation.loose(table, fight, intent, bolt, casting.targets)


def _affect(
    table: Table, fight: ScarterraFight, casting: Casting, target: ScarterraFighter, successes: int
) -> None:
    caster, spell = casting.caster, casting.spell
    if any(MEANINGS.is_immune(fight, target, tag) for tag in spell.tags):
        table.note("{} is immune to {}", target, spell.name)
        return
    resisted = _resist(table, fight, spell, target)
    if spell.resisted != "no":
        table.record(narration.resistance, caster, spell.name, target, successes, resisted)
    if resisted >= successes:
        return
    if fight.options.special_rules == "run":
        target.effects = tuple(effect for effect in target.effects if effect.ability != spell.id)
    before = target.levels
    fire(MEANINGS, Use(table, fight, spell, caster, target, {SUCCESSES: successes - resisted}))
    triggers.when_wounded(table, fight, target, target.levels - before)
    if target.id == fight.turn:
        _count_this_turn(target, spell)


def _count_this_turn(target: ScarterraFighter, spell: Spell) -> None:
    """A spell's rounds count down as its bearer's turn ends, even the turn in which it was cast."""
    target.effects = tuple(
        replace(effect, turns=effect.turns - 1) if effect.ability == spell.id and effect.turns else effect
        for effect in target.effects
    )


def _refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    casting = casting_of(fight, intent)
    if casting is None:
        return [Refusal(f"{fight.fighters[intent.actor]} has no spells", final=True)]
    caster, spell, pool, targets, yards, wish = casting
    if spell.counter != "no":
        return [Refusal(f"{spell.name} is cast only in answer to a foe's spell", final=True)]
    if missing := aiming.missing(spell, intent, _targets(spell, intent), targets):
        return missing
    against = [
        *costs.refusals(fight, caster),
        *spellbook.refusals(caster, spell),
        *action_rolls.refusals(pool),
    ]
    reach = _reach(fight, casting)
    if yards is not None and reach is not None and yards > reach:
        against.append(aiming.out_of_reach(spell, yards, reach))
    if targets[0] is not caster and spell.reach not in ("touch", "melee", "allies"):
        against += ground.sight_refusals(fight, caster, targets[0])
    if wish is not None and wish.shape == "ray" and caster.has("blinded"):
        against.append(Refusal("A ray needs a target that can be seen"))
    return against


def _reach(fight: ScarterraFight, casting: Casting) -> int | None:
    """None where there is no limit but sight, or the successes that buy range."""
    caster, spell, wish = casting.caster, casting.spell, casting.wish
    if wish is not None:
        return wish.reach
    if not spell.carries:
        return aiming.reach_of(spell)
    if caster.profile.on_paper:
        return None
    return max(
        ground.ADJACENT, _YARDS_A_DOT_OF_CHARISMA * snapshot_of(caster, fight.options).dots("charisma")
    )


def _settings(fight: ScarterraFight, intent: Intent) -> list[Setting]:
    caster = fight.fighters[intent.actor]
    spell = _spell(caster, intent)
    if spell is None:
        return []
    spells = castable(caster) | {spell.id: spell}
    chooser = Setting(
        SPELL,
        "Spell",
        next(iter(spells)),
        {id: each.name for id, each in spells.items()},
        notes={id: spellbook.summary(each) for id, each in spells.items()},
        searched=True,
        prominent=True,
    )
    purchases = invocation.SETTINGS if spell.id == INVOCATION else ()
    return [chooser, *purchases, ground.YARDS, *declared.ANY_ROLL]


def _preview(fight: ScarterraFight, intent: Intent) -> Preview:
    casting = casting_of(fight, intent)
    if casting is None:
        return Preview()
    pool = casting.pool
    return Preview(pool.brief, (pool.size, pool.difficulty))


def _odds(fight: ScarterraFight, intent: Intent) -> Callable[[Table], Result] | None:
    """For the first target, if no one counters. Only an Invocation's damage is counted."""
    casting = casting_of(fight, intent)
    if casting is None or casting.pool.too_large or not casting.targets:
        return None
    caster, spell, pool, _, _, wish = casting
    target = caster if intent.target is None else fight.fighters[intent.target]

    def result(table: Table) -> Result:
        successes = roll(table, caster, pool).successes
        if wish is not None:
            bolt = invocation.bought(wish, successes)
            return invocation.result(table, fight, intent, bolt, target) if bolt else Result()
        resisted, against = Score(), resistance(fight, spell, target)
        if successes and against and spell.resisted == "dodge":
            resisted = roll_defence(table, target, areas.dodge_of(fight, target))
        elif successes and against:
            resisted = roll(table, target, against)
        return Result(landed=successes > resisted.successes)

    return result


CAST: ScarterraAction = Action(
    "cast",
    "Cast",
    key="Shift+C",
    cost=costs.ATTACK,
    rule="Roll the spell's pool, and pay for it in Quintessence or mana even if it fails.",
    perform=_perform,
    refusals=_refusals,
    settings=_settings,
    preview=_preview,
    targets="anyone",
    odds=_odds,
    targeting=_targeting,
)
