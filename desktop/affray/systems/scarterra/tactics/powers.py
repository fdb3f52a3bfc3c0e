"""What each spell and special action is worth, and on whom."""

from collections.abc import Iterator
from functools import lru_cache

from affray.engine.abilities.record import Ability
from affray.engine.state import line
from affray.engine.turn.actions import Intent
from affray.systems.scarterra.abilities import aiming
from affray.systems.scarterra.actions import legal, special
from affray.systems.scarterra.attack import areas
from affray.systems.scarterra.magic import casting, invocation
from affray.systems.scarterra.magic.invocation import Bolt
from affray.systems.scarterra.sheet.spells import INVOCATION, Spell
from affray.systems.scarterra.state import willpower
from affray.systems.scarterra.state.conditions import still_fights
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import REMEMBERED, Snapshot, snapshot_of
from affray.systems.scarterra.tactics import chances
from affray.systems.scarterra.tactics.chances import NO_DICE, Dice
from affray.systems.scarterra.tactics.effects import harm_of

_RADIUS = "10-foot radius"
# The line does not say how close foes stand across it, so an area is taken to catch no more than these.
_MOST_CAUGHT = 3
# A level healed counts for less than one dealt, since a healer cannot keep up for ever.
_HEALING = 0.6
# A ward on a caster whom no one is attacking.
_NOT_YET_NEEDED = 0.3


def best_power(
    fight: ScarterraFight, actor: ScarterraFighter, foe: ScarterraFighter
) -> tuple[float, Intent] | None:
    """The best that is legal, with its worth as a share of a foe's health."""
    intents = legal.powers(actor, foe.id)
    if not intents:
        return None
    weighed = [each for intent in intents for each in _weighed(fight, intent, foe)]
    weighed.sort(key=lambda each: each[0], reverse=True)
    return next((each for each in weighed if each[0] > 0 and legal.is_legal(fight, each[1])), None)


@lru_cache(maxsize=REMEMBERED)
def might(snapshot: Snapshot) -> float:
    """Roughly how dangerous a fighter is: its best pool, times the damage behind it."""
    profile = snapshot.profile
    skill = max(profile.melee, profile.brawl, profile.archery, *profile.schools.values())
    bonus = max((weapon.soft for weapon in profile.weapons), default=0)
    pool, damage = snapshot.dots("dexterity") + skill - snapshot.wounds, snapshot.dots("strength") + bonus
    return max(1, pool) * max(1, damage)


def _weighed(fight: ScarterraFight, intent: Intent, foe: ScarterraFighter) -> Iterator[tuple[float, Intent]]:
    actor = fight.fighters[intent.actor]
    ability: Ability
    if intent.action == "special":
        ability = special.specials_of(actor)[str(intent.settings[special.ABILITY])]
    else:
        ability = casting.castable(actor)[str(intent.settings[casting.SPELL])]
        if not willpower.barred(actor):
            intent = intent._replace(settings={**intent.settings, "willpower": True})
    if ability.id == INVOCATION and isinstance(ability, Spell):
        yield from _invocations(fight, intent, foe)
    elif fight.options.special_rules != "run" or not ability.halves:
        return
    elif aiming.harmful(ability) or (isinstance(ability, Spell) and ability.resisted != "no"):
        caught = _caught(fight, actor, foe) if ability.reach == "area" else [foe]
        intent = intent._replace(others=tuple(each.id for each in caught[1:]))
        yield sum(_harm(fight, intent, ability, each) for each in caught), intent
    else:
        friends = [actor] if ability.reach == "self" else [f for f in fight.present() if f.side == actor.side]
        threat = might(snapshot_of(foe, fight.options))
        for friend in friends:
            on_friend = intent._replace(target=friend.id)
            weight = min(1.5, might(snapshot_of(friend, fight.options)) / threat)
            if ability.reach == "self" and not friend.engaged:
                weight *= _NOT_YET_NEEDED
            yield -weight * _harm(fight, on_friend, ability, friend), on_friend
        if isinstance(ability, Spell) and ability.reach != "self":
            yield _harm(fight, intent, ability, foe), intent


def _caught(fight: ScarterraFight, actor: ScarterraFighter, foe: ScarterraFighter) -> list[ScarterraFighter]:
    """Foes in a melee are left out of an area, for the sake of the friends among them."""
    if foe.engaged:
        return [foe]
    others = [
        each for each in fight.opponents(actor) if each is not foe and still_fights(each) and not each.engaged
    ]
    return [foe, *(each for each in others if line.adjacent(fight, foe, each))][:_MOST_CAUGHT]


def _scored(fight: ScarterraFight, intent: Intent, target: ScarterraFighter) -> chances.Spread:
    """Net successes. What is not cast counts as having one."""
    cast = casting.casting_of(fight, intent) if intent.action == "cast" else None
    if cast is None:
        return (0.0, 1.0)
    resistance = casting.resistance(fight, cast.spell, target)
    rolled = Dice.of(cast.pool)._replace(willed=cast.pool.willed)
    return chances.net(rolled, Dice.of(resistance) if resistance else NO_DICE)


def _harm(fight: ScarterraFight, intent: Intent, ability: Ability, target: ScarterraFighter) -> float:
    own, theirs = snapshot_of(fight.fighters[intent.actor], fight.options), snapshot_of(target, fight.options)
    healed = [
        clause.what for clause in ability.do if clause.verb == "heal" and not theirs.standing.has("undead")
    ]
    wounds = max((target.levels if kind == "any" else getattr(target, kind) for kind in healed), default=0)
    if not wounds and not harm_of(ability, 3, own, theirs, target.boxes_left):
        return 0.0
    total = 0.0
    for scored, chance in enumerate(_scored(fight, intent, target)):
        if scored:
            mended = min(scored, wounds)
            total += chance * harm_of(ability, scored, own, theirs, target.boxes_left)
            total -= chance * _HEALING * mended / max(1, target.boxes_left + mended)
    return total


def _invocations(
    fight: ScarterraFight, intent: Intent, foe: ScarterraFighter
) -> Iterator[tuple[float, Intent]]:
    actor = fight.fighters[intent.actor]
    scored, caught = _scored(fight, intent, foe), _caught(fight, actor, foe)
    shapes = ["touch" if actor.id in foe.engaged else "ray"]
    if not foe.engaged:
        shapes.append(_RADIUS)
    for shape in shapes:
        for armour in ("whole", "ignored") if foe.profile.armour_dice > 3 else ("whole",):
            others = tuple(each.id for each in caught[1:]) if shape == _RADIUS else ()
            wanted = intent._replace(
                settings={**intent.settings, "shape": shape, "armour": armour}, others=others
            )
            wish = invocation.wished(wanted, line.distance(fight, actor, foe))
            # What is bought, apart from its dice, to the chance of each number of them.
            bolts: dict[Bolt, list[tuple[int, float]]] = {}
            for count, chance in enumerate(scored):
                if bolt := invocation.bought(wish, count):
                    bolts.setdefault(bolt._replace(dice=1), []).append((bolt.dice, chance))
            total = 0.0
            for bolt, dice in bolts.items():
                if bolt.area:
                    total += sum(_blast(fight, actor, bolt, dice, victim) for victim in caught)
                else:
                    total += _ray(fight, wanted, bolt, dice)
            yield total, wanted


def _blast(
    fight: ScarterraFight,
    actor: ScarterraFighter,
    bolt: Bolt,
    dice: list[tuple[int, float]],
    victim: ScarterraFighter,
) -> float:
    damage, soak = map(Dice.of, invocation.pools(fight, actor, victim, bolt))
    dodge = Dice.of(areas.dodge_of(fight, victim).pool) if areas.would_dodge(fight, victim) else NO_DICE
    spreads = ((chances.blast(damage.plus(count - bolt.dice), dodge, soak), chance) for count, chance in dice)
    return sum(chance * chances.share_of_health(spread, victim.boxes_left) for spread, chance in spreads)


def _ray(fight: ScarterraFight, intent: Intent, bolt: Bolt, dice: list[tuple[int, float]]) -> float:
    attack = invocation.aimed(fight, intent, bolt)
    if attack is None:
        return 0.0
    plan, defence = attack.plan, Dice.of(attack.defence.pool) if attack.defence else NO_DICE
    to_hit, damage, soak = (
        Dice.of(plan.attack) if plan.attack else None,
        Dice.of(plan.damage),
        Dice.of(plan.soak),
    )
    spreads = (
        (chances.levels(to_hit, defence, damage.plus(count - bolt.dice), soak), chance)
        for count, chance in dice
    )
    return sum(
        chance * chances.share_of_health(spread, attack.target.boxes_left) for spread, chance in spreads
    )
