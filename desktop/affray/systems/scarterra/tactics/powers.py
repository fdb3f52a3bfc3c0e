"""What each spell and special action is worth, and on whom."""

from collections.abc import Iterator

from affray.engine.abilities.record import Ability
from affray.engine.state import line
from affray.engine.turn.actions import Intent
from affray.systems.scarterra.abilities import aiming
from affray.systems.scarterra.actions import legal, special
from affray.systems.scarterra.actions.legal import Way
from affray.systems.scarterra.attack import areas
from affray.systems.scarterra.magic import casting, invocation, spellbook
from affray.systems.scarterra.magic.invocation import Bolt
from affray.systems.scarterra.sheet.abilities import UNDEAD
from affray.systems.scarterra.sheet.spells import INVOCATION, Spell
from affray.systems.scarterra.state import willpower
from affray.systems.scarterra.state.conditions import still_fights
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of
from affray.systems.scarterra.tactics import chances
from affray.systems.scarterra.tactics.attacks import Candidate, best_first
from affray.systems.scarterra.tactics.chances import NO_DICE, Dice, Rolls
from affray.systems.scarterra.tactics.effects import harm_of
from affray.systems.scarterra.tactics.targets import might

_RADIUS = "10-foot radius"
# The line does not say how close foes stand across it, so an area is taken to catch no more than these.
_MOST_CAUGHT = 3
# A level healed counts for less than one dealt, since a healer cannot keep up for ever.
_HEALING = 0.6
# A ward on a caster whom no one is attacking.
_NOT_YET_NEEDED = 0.3


def powers(fight: ScarterraFight, actor: ScarterraFighter, foe: ScarterraFighter) -> list[Candidate]:
    """Those that would do any good, best first."""
    ways = legal.ways_to(fight, actor, foe, "cast", "special")
    return best_first(each for way in ways for each in _weighed(fight, actor, way, foe) if each.share > 0)


def _weighed(
    fight: ScarterraFight, actor: ScarterraFighter, way: Way, foe: ScarterraFighter
) -> Iterator[Candidate]:
    ability: Ability
    if way.action == "special":
        ability = special.specials_of(actor)[str(way.settings[special.ABILITY])]
    else:
        ability = spellbook.spells_of(actor.profile)[str(way.settings[casting.SPELL])]
        if not willpower.barred(actor):
            way = way.given(willpower=True)
    if ability.id == INVOCATION and isinstance(ability, Spell):
        yield from _invocations(fight, actor, way, foe)
    elif fight.options.special_rules != "run" or not ability.halves:
        return
    elif aiming.harmful(ability) or (isinstance(ability, Spell) and ability.resisted != "no"):
        caught = _caught(fight, actor, foe) if ability.reach == "area" else [foe]
        way = way._replace(targets=tuple(each.id for each in caught))
        yield Candidate(sum(_harm(fight, way.intent(actor, foe), ability, each) for each in caught), way)
    else:
        friends = [actor] if ability.reach == "self" else [f for f in fight.present() if f.side == actor.side]
        threat = might(snapshot_of(foe, fight.options))
        for friend in friends:
            weight = min(1.5, might(snapshot_of(friend, fight.options)) / threat)
            if ability.reach == "self" and not friend.engaged:
                weight *= _NOT_YET_NEEDED
            harm = _harm(fight, way.intent(actor, friend), ability, friend)
            yield Candidate(-weight * harm, way._replace(targets=(friend.id,)))
        if isinstance(ability, Spell) and ability.reach != "self":
            yield Candidate(_harm(fight, way.intent(actor, foe), ability, foe), way)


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
    return chances.net(Dice.of(cast.pool), Dice.of(resistance) if resistance else NO_DICE)


def _harm(fight: ScarterraFight, intent: Intent, ability: Ability, target: ScarterraFighter) -> float:
    own, theirs = snapshot_of(fight.fighters[intent.actor], fight.options), snapshot_of(target, fight.options)
    healed = [
        clause.what for clause in ability.do if clause.verb == "heal" and not theirs.standing.has(UNDEAD)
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
    fight: ScarterraFight, actor: ScarterraFighter, way: Way, foe: ScarterraFighter
) -> Iterator[Candidate]:
    scored, caught = _scored(fight, way.intent(actor, foe), foe), _caught(fight, actor, foe)
    shapes = ["touch" if actor.id in foe.engaged else "ray"]
    if not foe.engaged:
        shapes.append(_RADIUS)
    for shape in shapes:
        for armour in ("whole", "ignored") if foe.profile.armour_dice > 3 else ("whole",):
            targets = tuple(each.id for each in caught) if shape == _RADIUS else ()
            shaped = way.given(shape=shape, armour=armour)._replace(targets=targets)
            wanted = shaped.intent(actor, foe)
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
            yield Candidate(total, shaped)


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
    boxes = attack.target.boxes_left
    return sum(
        chance * chances.share_taken(Rolls(to_hit, defence, damage.plus(count - bolt.dice), soak), boxes)
        for count, chance in dice
    )
