"""An attack's pools and difficulties, gathered once with their reasons."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, cast

from affray.engine.dice.sums import Sum, Term
from affray.engine.turn.actions import Refusal
from affray.systems.scarterra.attack import manoeuvres, ranges, shields
from affray.systems.scarterra.attack.damage import ArmourShare, damage_pool, hurts, soak_pool
from affray.systems.scarterra.attack.declared import CALLED_SHOTS, Declared
from affray.systems.scarterra.attack.defence import Threat
from affray.systems.scarterra.attack.manoeuvres import (
    BYPASS_ARMOR,
    SHIELD_BASH,
    SHIELD_SUNDER,
    TRIP,
    Manoeuvre,
)
from affray.systems.scarterra.pool import USUAL, Pool, difficulty
from affray.systems.scarterra.sheet.gear import DamageType, Shield, Weapon
from affray.systems.scarterra.sheet.profile import OWN_WEAPON
from affray.systems.scarterra.state import hands
from affray.systems.scarterra.state.snapshot import REMEMBERED, Snapshot, qualities_of, unhurt

_ABILITY = {"melee": "melee", "shield": "melee", "bow": "archery", "thrown": "athletics"}
# The attack dice that a blindside gives, and the difficulty of noticing it.
_BLINDSIDES = {"flank": (1, 6), "rear": (2, 8)}
_BOTCHED = Term(3, "for the botch", "botch")
_GRASP = Weapon.model_construct(name="Grapple", kind="unarmed", damage="bashing")
_OWN_SHIELD = Weapon.model_construct(name="Shield", damage="bashing")


class Moment(NamedTuple):
    """What bears on an attack beyond the two fighters' snapshots."""

    weapon: str | None = None
    split: int = 0
    aim: int = 0
    # The attacker is the one who holds the target.
    holder: bool = False
    ignored: frozenset[str] = frozenset()
    # Why the attacker, and a tripped target, cannot spend Willpower.
    no_willpower: str = ""
    no_footing_willpower: str = ""
    # What the ground adds: a rider's die, and the difficulty of cover, light and footing.
    scene_dice: tuple[Term, ...] = ()
    scene_difficulty: tuple[Term, ...] = ()
    # A spell's ray or touch stands in for the weapon.
    conjured: Weapon | None = None
    armour: ArmourShare = "whole"


class Wielded(NamedTuple):
    weapon: Weapon
    # Its id among the fighter's weapons, and its place in the arsenal if it is held.
    id: str = ""
    place: int | None = None

    @property
    def on_paper(self) -> bool:
        return self.weapon is OWN_WEAPON or self.weapon is _OWN_SHIELD


@dataclass(frozen=True, slots=True, eq=False)
class Plan:
    manoeuvre: Manoeuvre
    wielded: Wielded
    threat: Threat
    zone: str
    # None when the target is incapacitated, and hit without a roll.
    attack: Pool | None
    # The target's roll to notice a blindside, and the attack as it is if that succeeds.
    notice: Pool | None
    noticed: Pool | None
    # Before the extra successes are added.
    damage: Pool
    deals: DamageType
    soak: Pool
    footing: Pool | None
    # Rolled against the target's shield after a parry that tests it, and against a basher's own.
    shield_check: Pool
    fumble_check: Pool | None
    # The attacker's Stealth, which noticing must match, and the target's Strength, which a Disarm must beat.
    stealth: int
    grip: int
    # What the two fighters and the weapon have against it, whatever the round and the distance.
    refusals: tuple[Refusal, ...]


def _fits(manoeuvre: Manoeuvre, weapon: Weapon) -> bool:
    if manoeuvre.means == "unarmed":
        return not weapon.holdable and not weapon.also_attacks
    if manoeuvre.means == "extra":
        return weapon.also_attacks and not weapon.holdable
    if manoeuvre.means == "thrown":
        return weapon is OWN_WEAPON or (weapon.holdable and "Throwable" in weapon.traits)
    return weapon is OWN_WEAPON or weapon.kind == manoeuvre.means


@lru_cache(maxsize=REMEMBERED)
def wielded(manoeuvre: Manoeuvre, snapshot: Snapshot, wanted: str | None) -> Wielded | None:
    """The wanted weapon if it suits the manoeuvre, or else the first that does."""
    if manoeuvre.means == "grapple":
        return Wielded(_GRASP)
    if manoeuvre.means == "shield":
        shield = snapshot.profile.shield
        if shield is None:
            return Wielded(_OWN_SHIELD) if snapshot.profile.on_paper else None
        return Wielded(_as_weapon(shield))
    fitting = {key: weapon for key, weapon in hands.at_hand(snapshot).items() if _fits(manoeuvre, weapon)}
    key = wanted if wanted in fitting else next(iter(fitting), None)
    if key is None:
        return None
    return Wielded(fitting[key], key, int(key) if fitting[key].holdable else None)


@lru_cache(maxsize=REMEMBERED)
def _as_weapon(shield: Shield) -> Weapon:
    return _OWN_SHIELD.revised(difficulty=shield.bash, soft=shield.bash_bonus, hard=shield.bash_bonus)


def plan_of(
    manoeuvre: Manoeuvre, attacker: Snapshot, target: Snapshot, declaration: Declared, moment: Moment
) -> Plan | None:
    """None if the attacker has nothing to do it with.

    The target's rolls in a plan are all reflexive, so one plan serves it however hurt it is.
    """
    return _plan(manoeuvre, attacker, unhurt(target), declaration, moment)


@lru_cache(maxsize=REMEMBERED)
def _plan(
    manoeuvre: Manoeuvre, attacker: Snapshot, target: Snapshot, declaration: Declared, moment: Moment
) -> Plan | None:
    using = Wielded(moment.conjured) if moment.conjured else wielded(manoeuvre, attacker, moment.weapon)
    if using is None:
        return None
    if not manoeuvre.may_be_called:
        declaration = declaration._replace(called="torso")
    words = _circumstances(manoeuvre, attacker, declaration, moment, using)
    planner = _Planner(
        manoeuvre,
        attacker,
        target,
        declaration,
        moment,
        using,
        own_words=words | _outfit(attacker),
        target_words=words | _outfit(target),
    )
    weapon, options = using.weapon, attacker.options
    helpless, unaware = target.has("incapacitated"), declaration.unaware or target.has("unaware")
    may_notice = declaration.position in _BLINDSIDES and not helpless and not unaware
    deals = (
        manoeuvres.deals(manoeuvre, weapon, options)
        if declaration.deals == "usual"
        else cast(DamageType, declaration.deals)
    )
    bypassed = manoeuvre is BYPASS_ARMOR and options.bypass_soak == "armour ignored"
    bashes = manoeuvre is SHIELD_BASH
    trips = manoeuvre is TRIP and not helpless and "prone" not in target.standing.immunities
    return Plan(
        manoeuvre,
        using,
        threat=_threat(manoeuvre, weapon),
        zone=CALLED_SHOTS[declaration.called].zone if manoeuvre.may_be_called else manoeuvre.zone,
        attack=None if helpless else planner.attack(declaration.position),
        notice=planner.notice() if may_notice else None,
        noticed=planner.attack("front") if may_notice else None,
        damage=planner.damage(),
        deals=deals,
        soak=soak_pool(
            target, deals, armour="ignored" if bypassed else moment.armour, more=declaration.soak_dice
        ),
        footing=planner.footing() if trips else None,
        shield_check=_check(
            "Shield check",
            attacker,
            Term(0 if bashes else weapon.hard, "hard bonus", "hard-bonus"),
            id="shield-check",
        ),
        fumble_check=_check("Own shield check", attacker, _BOTCHED, id="own-shield-check")
        if bashes
        else None,
        stealth=attacker.dots("stealth"),
        grip=target.dots("strength"),
        refusals=tuple(manoeuvres.preconditions(manoeuvre, attacker, target, weapon, holder=moment.holder)),
    )


def _circumstances(
    manoeuvre: Manoeuvre, attacker: Snapshot, declaration: Declared, moment: Moment, using: Wielded
) -> frozenset[str]:
    """The words of the vocabulary that hold for this attack."""
    words = {manoeuvre.id, "ranged" if manoeuvre.ranged else "close"}
    if declaration.duel:
        words.add("duel")
    if CALLED_SHOTS[declaration.called].zone == "head":
        words.add("at the head")
    if not moment.holder:
        words.add("not the holder")
    if (
        attacker.has("grappling")
        and using.weapon.holdable
        and not hands.spared(attacker, using.weapon, "grapple")
    ):
        words.add("hampered")
    return frozenset(words)


def _outfit(fighter: Snapshot) -> set[str]:
    words = {"unarmoured"} if fighter.profile.armour is None else set()
    return words | {"shield"} if hands.shield_fills_hand(fighter) else words


def _threat(manoeuvre: Manoeuvre, weapon: Weapon) -> Threat:
    if manoeuvre.ranged:
        return "missile"
    return "weapon" if weapon.holdable else "unarmed"


@lru_cache(maxsize=REMEMBERED)
def _check(name: str, attacker: Snapshot, bonus: Term, *, id: str) -> Pool:
    """Exactly Strength and the bonus: not even wounds change it."""
    return damage_pool(name, attacker, attacker.pool(("strength",), [bonus]), id=id)


def _on_paper(weapon: Weapon, hard: bool) -> str:
    """What the player adds up from the sheet."""
    if weapon is _OWN_SHIELD:
        return "Strength, less 1 for wood or a buckler"
    return f"Strength + {'hard' if hard else 'soft'} bonus"


class _Planner(NamedTuple):
    manoeuvre: Manoeuvre
    attacker: Snapshot
    target: Snapshot
    declaration: Declared
    moment: Moment
    using: Wielded
    # The words of the vocabulary that hold for the attacker, and for the target.
    own_words: frozenset[str]
    target_words: frozenset[str]

    @property
    def side_arm(self) -> bool:
        return self.declaration.side_arm and self.manoeuvre.means == "thrown"

    def attack(self, position: str) -> Pool:
        declaration = self.declaration
        size, target = self._attack_dice(position), self._difficulty(position)
        name = self.manoeuvre.label
        return Pool(
            name,
            size,
            target,
            id="attack",
            specialty=declaration.specialty,
            willed=declaration.willpower,
            no_willpower=self.moment.no_willpower,
        )

    def _own(self, stat: str) -> list[Term]:
        """What the attacker's abilities and the weapon's do to this number."""
        words = self.own_words
        return [
            *qualities_of(self.using.weapon).terms(stat, words),
            *self.attacker.standing.terms(stat, words),
        ]

    def _against(self, stat: str) -> list[Term]:
        """What the target's abilities do to attacks on it."""
        found = self.target.standing.terms(stat, self.target_words)
        return [Term(term.value, f"target {term.reason.lower()}", f"target {term.id}") for term in found]

    def _traits(self) -> tuple[str, str]:
        means = self.manoeuvre.means
        if means == "ray":
            return "dexterity", max(("archery", "athletics"), key=self.attacker.dots)
        return "strength" if means == "grapple" or self.side_arm else "dexterity", _ABILITY.get(
            means, "brawl"
        )

    def _attack_dice(self, position: str) -> Sum:
        manoeuvre, attacker, _, declaration, moment, using, _, _ = self
        # However many traits suit the manoeuvre, only one counts.
        dice = [term._replace(reason=f"{term.reason} weapon") for term in self._own("manoeuvre dice")[:1]]
        if manoeuvre.ranged:
            most = moment.aim if attacker.profile.on_paper else attacker.dots("perception")
            dice.append(Term(min(moment.aim, most), "aim", "aim"))
        dice += [*self._own("attack dice"), *self._against("attack dice against"), *moment.scene_dice]
        if position in _BLINDSIDES:
            dice.append(Term(_BLINDSIDES[position][0], position, "blindside"))
        dice += [
            Term(-moment.split, "split action", "split-action"),
            Term(declaration.extra_dice, "GM's dice", "gm-dice"),
        ]
        size = attacker.action_pool(self._traits(), dice, moment.ignored)
        if not using.weapon.attack_dice:
            return size
        whole = Term(using.weapon.attack_dice, hands.spoken(using.weapon))
        return Sum.of(whole, (*size.modifiers, *size.ignored), ignore=moment.ignored)

    def _difficulty(self, position: str) -> Sum:
        manoeuvre, attacker, target, declaration, moment, using, _, _ = self
        weapon = using.weapon
        harder = [
            manoeuvres.harder_by(manoeuvre, attacker, weapon),
            *hands.handling(attacker, weapon, using.place),
        ]
        if manoeuvre is not SHIELD_SUNDER and position != "rear":
            harder.append(shields.passive_defence(target, ranged=manoeuvre.ranged))
        if manoeuvre.ranged:
            harder.append(ranges.harder_by(declaration, thrown=manoeuvre.means == "thrown"))
        elif declaration.unseen and not attacker.has("blinded"):
            harder.append(Term(2, "target unseen", "target-unseen"))
        if self.side_arm:
            harder.append(Term(1, "side-arm", "side-arm"))
        harder += [
            Term(CALLED_SHOTS[declaration.called].difficulty, "called shot", "called-shot"),
            *moment.scene_difficulty,
            *self._own("difficulty"),
            *self._own("attack difficulty"),
            *self._against("difficulty to be hit"),
            Term(declaration.difficulty, "GM", "gm-difficulty"),
        ]
        base = Term(weapon.difficulty, "own difficulty" if using.on_paper else "difficulty")
        return difficulty(base, harder, known=not using.on_paper, ignore=moment.ignored)

    def damage(self) -> Pool:
        manoeuvre, attacker, target, declaration, moment, using, _, _ = self
        weapon, profile = using.weapon, attacker.profile
        hard = target.profile.hard or manoeuvre in (BYPASS_ARMOR, SHIELD_SUNDER)
        dice = [manoeuvres.damage_dice(manoeuvre, attacker, weapon)]
        if attacker.doubled and manoeuvre.means == "melee" and using.place == attacker.hand:
            dice.append(Term(1, "doubling up", "doubling-up"))
        if self.side_arm:
            dice.append(Term(2, "for the side-arm", "side-arm-damage"))
        dice += [
            Term(
                CALLED_SHOTS[declaration.called].damage, f"for the {declaration.called}", "called-shot-damage"
            ),
            *self._own("damage dice"),
            *self._against("damage dice against"),
            Term(declaration.damage_dice, "GM's damage dice", "gm-damage-dice"),
        ]
        if weapon.fixed_dice:
            size = Sum.of(Term(weapon.fixed_dice, hands.spoken(weapon)), dice, ignore=moment.ignored)
        else:
            bonus = Term(weapon.hard if hard else weapon.soft, hands.spoken(weapon), "weapon-bonus")
            base = Term(attacker.dots("strength"), _on_paper(weapon, hard) if using.on_paper else "Strength")
            dice = [bonus, *dice, *hurts(attacker)]
            size = Sum.of(base, dice, known=not profile.on_paper, ignore=moment.ignored)
        return damage_pool(
            "Damage",
            attacker,
            size,
            difficulty(USUAL.base, self._against("damage difficulty against")),
            id="damage",
        )

    def notice(self) -> Pool:
        position = self.declaration.position
        target = difficulty(Term(_BLINDSIDES[position][1], position))
        return Pool("Notice", self.target.pool(("wits", "perception")), target, id="notice")

    def footing(self) -> Pool:
        size, target = self.target.pool(("dexterity", "athletics")), difficulty(Term(8, "footing"))
        willed = self.declaration.footing_willpower
        return Pool(
            "Footing",
            size,
            target,
            willed=willed,
            no_willpower=self.moment.no_footing_willpower,
            id="footing",
        )
