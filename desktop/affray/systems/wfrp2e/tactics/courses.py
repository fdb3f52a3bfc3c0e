"""Each legal action of a model's fighter, with the half actions that it costs and what it is worth."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial
from math import ceil
from typing import Literal, NamedTuple

from affray.engine.abilities.record import Ability
from affray.engine.dice.sums import Sum
from affray.engine.model import Value
from affray.engine.state import line
from affray.engine.state.effects import Effect
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.actions.attacks import ATTACK_RULES, CHARGE, STANDARD, SWIFT
from affray.systems.wfrp2e.actions.costs import FULL, HALF, WfrpAction
from affray.systems.wfrp2e.actions.legal import legal_actions
from affray.systems.wfrp2e.actions.skills import skill_chance
from affray.systems.wfrp2e.actions.stances import AIM, FEINT, PARRYING_STANCE
from affray.systems.wfrp2e.attack.plan import plan_attack
from affray.systems.wfrp2e.magic.casting import CAST, CHANNEL
from affray.systems.wfrp2e.magic.casting_roll import prospect
from affray.systems.wfrp2e.magic.declared import Casting, casting_of, magic_of, spell_of
from affray.systems.wfrp2e.magic.effect import TOUCH
from affray.systems.wfrp2e.rules import RULES
from affray.systems.wfrp2e.sheet.tables import MODIFIERS
from affray.systems.wfrp2e.state.conditions import PARRYING
from affray.systems.wfrp2e.state.fighter import WfrpFight
from affray.systems.wfrp2e.state.snapshot import Snapshot, snapshot_of
from affray.systems.wfrp2e.tactics.blows import (
    Volley,
    guards,
    landing,
    opposed_share,
    share,
    to_hit,
    volley_of,
)
from affray.systems.wfrp2e.tactics.gifts import Appraiser, appraiser_for, lingers
from affray.systems.wfrp2e.tactics.situation import FOE, ME, Gifts, Situation, face_to_face
from affray.systems.wfrp2e.traits.actions import AT_THE_GMS_WORD, SPECIAL, WHICH

Aim = Literal["foe", "area", "patient", "no one"]

_FACING = Intent(ME, "", FOE)
_ATTACKS = ("standard-attack", "swift-attack", "charge", "all-out-attack", "guarded-attack")
_OUTNUMBERING = [MODIFIERS[f"outnumbering {odds} to 1"].value for odds in (2, 3)]
# In Wounds, for each die past the first: more dice bring worse curses as well as likelier ones.
_CURSE = 1.0


@dataclass(frozen=True, slots=True)
class Act:
    action: WfrpAction
    at: Aim = "no one"
    weapon: str | None = None
    settings: Mapping[str, Value] | None = None

    @property
    def spell(self) -> Value | None:
        return self.settings.get("spell") if self.settings else None


class Course(NamedTuple):
    """An action, perhaps with the half action that prepares it."""

    acts: tuple[Act, ...]
    halves: int
    # In Wounds dealt.
    gain: float
    stance: Effect | None = None
    # It takes the fighter into a melee.
    closes: bool = False
    # A blow's gain when the foe is outnumbered by two to one, and by three.
    outnumbering: tuple[float, ...] = ()

    def at_odds(self, odds: int) -> "Course":
        return self._replace(gain=self.outnumbering[odds - 2]) if odds > 1 and self.outnumbering else self


def courses(model: WfrpFight, situation: Situation) -> list[Course]:
    helps = {each.action for each in legal_actions(model, _FACING, (AIM.id, FEINT.id, PARRYING_STANCE.id))}
    found = [*_attacks(model, situation, helps)]
    if situation.gifts:
        found += _gifts(
            model, situation, situation.gifts, max((course.gain for course in found), default=0.0)
        )
    if PARRYING_STANCE.id in helps:
        found.append(Course((Act(PARRYING_STANCE),), HALF, 0.0, PARRYING))
    return [course for course in found if course.halves <= situation.halves]


def _at_hand(model: WfrpFight, situation: Situation) -> bool:
    """Where no one is placed, a foe that is not yet engaged is a charge away."""
    return situation.engaged or line.is_placed(model)


def _weapons(own: Snapshot) -> list[str]:
    """No one throws away its weapon, or strikes with fist or shield while it holds something better."""
    usable = [each for each in own.hands.ready if not each.closed and not each.thrown]
    proper = [each for each in usable if each.weapon.special not in ("unarmed", "shield")]
    return [each.id for each in (proper if any(not each.ranged for each in proper) else usable)]


def _attacks(model: WfrpFight, situation: Situation, helps: set[str]) -> Iterator[Course]:
    own = snapshot_of(model.fighters[ME], model.options)
    at_hand = _at_hand(model, situation)
    for weapon in _weapons(own):
        melee = not own.hands.by_id[weapon].ranged
        weigh = partial(_blows, melee=melee, closes=melee and not situation.engaged)
        among = _ATTACKS if at_hand or not melee else (CHARGE.id,)
        for intent in legal_actions(model, _FACING._replace(weapon=weapon), among):
            rule, act = ATTACK_RULES[intent.action], Act(RULES.actions[intent.action], "foe", weapon)
            volley = volley_of(model, intent)
            yield weigh((act,), rule.cost(own), volley, rule.manner.stance)
            if intent.action == SWIFT.id and melee and own.has("lightning-parry"):
                warily = {"lightning": True}
                fewer = volley_of(model, intent._replace(settings=warily))
                yield weigh((replace(act, settings=warily),), rule.cost(own), fewer, PARRYING)
            if intent.action == STANDARD.id and AIM.id in helps:
                yield weigh((Act(AIM), act), FULL, volley.helped(MODIFIERS["aim"].value))
            if intent.action == STANDARD.id and FEINT.id in helps and melee:
                fools = opposed_share(own.chance("ws").total, situation.foe.stats.scores["ws"])
                yield weigh((Act(FEINT, "foe"), act), FULL, volley.feinted(fools))


def _blows(
    acts: tuple[Act, ...],
    halves: int,
    volley: Volley,
    stance: Effect | None = None,
    *,
    melee: bool,
    closes: bool,
) -> Course:
    outnumbering = tuple([volley.wounds(bonus) for bonus in _OUTNUMBERING]) if melee else ()
    return Course(acts, halves, volley.wounds(), stance, closes, outnumbering)


def _gifts(model: WfrpFight, situation: Situation, gifts: Gifts, by_weapon: float) -> list[Course]:
    """What lasts is measured against the best turn, so what happens at once is valued first."""
    me = model.fighters[ME]
    legal = list(legal_actions(model, _FACING, (CAST.id, SPECIAL.id)))
    appraiser = appraiser_for(face_to_face(situation), magic_of(model, me), gifts.hurt)
    at_once = [[*_ways_to_use(model, appraiser, situation, intent)] for intent in legal]
    hurting = [course.gain for ways in at_once for course in ways if course.acts[-1].at in ("foe", "area")]
    turn = max(by_weapon, appraiser.blows[0], *hurting, 0.1)
    appraiser = replace(appraiser, turn=turn, allies=gifts.allies)
    found: list[Course] = []
    for intent, ways in zip(legal, at_once, strict=True):
        found += (
            _ways_to_use(model, appraiser, situation, intent) if lingers(_gift(model, intent).do) else ways
        )
    return [course for course in found if course.gain > 0]


def _gift(model: WfrpFight, intent: Intent) -> Ability:
    me = model.fighters[ME]
    if intent.action == CAST.id:
        return spell_of(me, intent)
    return snapshot_of(me, model.options).standing.abilities[str(intent.settings[WHICH])]


def _ways_to_use(
    model: WfrpFight, appraiser: Appraiser, situation: Situation, intent: Intent
) -> Iterator[Course]:
    own = snapshot_of(model.fighters[ME], model.options)
    if intent.action == SPECIAL.id:
        ability = _gift(model, intent)
        if AT_THE_GMS_WORD not in ability.tags and ability.category != "poison":
            at, gain = _aimed(
                model, appraiser, situation, ability, hostile=ability.reach not in ("self", "allies")
            )
            closes = ability.reach == "melee" and not situation.engaged
            yield Course((Act(SPECIAL, at, None, intent.settings),), ability.halves, gain, closes=closes)
        return
    spell = spell_of(model.fighters[ME], intent)
    casting = casting_of(model, intent)
    if spell.needs or casting.needed > 10 * casting.dice + casting.magic:
        return
    at, worth = _aimed(model, appraiser, situation, spell, hostile=spell.hostile)
    closes = spell.hostile and spell.reach == "touch"
    if closes:
        plan = plan_attack(model, model.fighters[ME], model.fighters[FOE], TOUCH, intent)
        worth *= landing(to_hit(plan), 1, guards(model, model.fighters[FOE], plan.threat))
    if worth <= 0:
        return
    closes = closes and not situation.engaged
    gain, dice = _best_dice(model, casting, worth)
    act = Act(CAST, at, None, {**intent.settings, "pool": dice})
    # A long spell takes this turn and more.
    yield Course((act,), min(FULL, spell.halves), gain / ceil(spell.halves / FULL), closes=closes)
    if spell.halves == HALF and any(legal_actions(model, _FACING, [CHANNEL.id])):
        channels = share(skill_chance(own, "Channelling"))
        helped = casting._replace(bonus=Sum(*casting.bonus[:2], casting.bonus.total + casting.magic))
        gain, dice = max(
            (channels * _gain(model, helped, worth, n) + (1 - channels) * _gain(model, casting, worth, n), n)
            for n in range(1, casting.dice + 1)
        )
        act = replace(act, settings={**intent.settings, "pool": dice})
        yield Course((Act(CHANNEL), act), FULL, gain, closes=closes)


def _aimed(
    model: WfrpFight, appraiser: Appraiser, situation: Situation, ability: Ability, *, hostile: bool
) -> tuple[Aim, float]:
    """Whom it is best used on, and what it is then worth in all."""
    gifts = situation.gifts
    if gifts is None or not ability.do:
        return "no one", 0.0
    if ability.reach == "area":
        from_self = ability.area in ("cone", "") or "around the caster" in ability.tags
        ringed = "around the caster" not in ability.tags or _at_hand(model, situation)
        caught = gifts.caught if ringed and (from_self or not situation.engaged) else 0
        return "area", caught * appraiser.worth(ability, FOE) if caught else 0.0
    if hostile:
        near = ability.reach not in ("touch", "melee") or _at_hand(model, situation)
        return "foe", appraiser.worth(ability, FOE) if near else 0.0
    if ability.reach == "allies":
        # The fighter stands in for its friends.
        helped = min(3, gifts.friends) + ("caster too" in ability.tags)
        return "no one", 0.0 if ability.id in gifts.blessings else helped * appraiser.worth(ability, ME)
    heals = any(clause.verb == "heal" for clause in ability.do)
    if heals and ability.reach == "self":
        # Its user may not be the one who is hurt.
        return "no one", 0.0
    return "patient" if heals else "no one", appraiser.worth(ability, ME)


def _gain(model: WfrpFight, casting: Casting, worth: float, dice: int) -> float:
    casts, cursed = prospect(model, model.fighters[ME], casting._replace(dice=dice))
    return casts * worth - cursed * _CURSE * (dice - 1 + casting.dark)


def _best_dice(model: WfrpFight, casting: Casting, worth: float) -> tuple[float, int]:
    return max((_gain(model, casting, worth, dice), dice) for dice in range(1, casting.dice + 1))
