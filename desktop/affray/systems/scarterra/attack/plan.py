"""An attack's pools and difficulties, gathered once with their reasons."""

from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, cast

from affray.engine.dice.sums import Sum, Term
from affray.engine.state.effects import terms
from affray.systems.scarterra.attack import manoeuvres, ranges, shields
from affray.systems.scarterra.attack.damage import damage_pool, hurts, soak_pool
from affray.systems.scarterra.attack.declared import CALLED_SHOTS, Declared
from affray.systems.scarterra.attack.defence import Threat
from affray.systems.scarterra.attack.manoeuvres import (
    BYPASS_ARMOR,
    SHIELD_BASH,
    SHIELD_SUNDER,
    TRIP,
    Manoeuvre,
)
from affray.systems.scarterra.pool import Pool, difficulty
from affray.systems.scarterra.sheet.gear import DamageType, Weapon
from affray.systems.scarterra.sheet.profile import OWN_WEAPON
from affray.systems.scarterra.state import hands
from affray.systems.scarterra.state.snapshot import REMEMBERED, Snapshot

_ABILITY = {"melee": "melee", "shield": "melee", "bow": "archery", "thrown": "athletics"}
# The attack dice that a blindside gives, and the difficulty of noticing it.
_BLINDSIDES = {"flank": (1, 6), "rear": (2, 8)}
_GRASP = Weapon.model_construct(name="Grapple", kind="unarmed", damage="bashing")
_OWN_SHIELD = Weapon.model_construct(name="Shield", damage="bashing")


class Moment(NamedTuple):
    """What bears on an attack beyond the two fighters' snapshots."""

    weapon: str | None
    split: int
    aim: int
    # The attacker is the one who holds the target.
    holder: bool
    ignored: frozenset[str]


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


def _fits(manoeuvre: Manoeuvre, weapon: Weapon) -> bool:
    if manoeuvre.means == "unarmed":
        return not weapon.holdable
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
        numbers = {"difficulty": shield.bash, "soft": shield.bash_bonus, "hard": shield.bash_bonus}
        return Wielded(_OWN_SHIELD.revised(**numbers))
    fitting = {key: weapon for key, weapon in hands.at_hand(snapshot).items() if _fits(manoeuvre, weapon)}
    key = wanted if wanted in fitting else next(iter(fitting), None)
    if key is None:
        return None
    return Wielded(fitting[key], key, int(key) if fitting[key].holdable else None)


@lru_cache(maxsize=REMEMBERED)
def plan_of(
    manoeuvre: Manoeuvre, attacker: Snapshot, target: Snapshot, declaration: Declared, moment: Moment
) -> Plan | None:
    """None if the attacker has nothing to do it with."""
    using = wielded(manoeuvre, attacker, moment.weapon)
    if using is None:
        return None
    if not manoeuvre.may_be_called:
        declaration = declaration._replace(called="torso")
    planner = _Planner(manoeuvre, attacker, target, declaration, moment, using)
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
    return Plan(
        manoeuvre,
        using,
        "missile" if manoeuvre.ranged else "weapon" if weapon.holdable else "unarmed",
        CALLED_SHOTS[declaration.called].zone if manoeuvre.may_be_called else manoeuvre.zone,
        None if helpless else planner.attack(declaration.position),
        planner.notice() if may_notice else None,
        planner.attack("front") if may_notice else None,
        planner.damage(),
        deals,
        soak_pool(target, deals, armour_counts=not bypassed, more=declaration.soak_dice),
        planner.footing() if manoeuvre is TRIP and not helpless else None,
        planner.check("Shield check", Term(0 if bashes else weapon.hard, "hard bonus")),
        planner.check("Own shield check", Term(3, "for the botch")) if bashes else None,
    )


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
            specialty=declaration.specialty,
            willed=declaration.willpower,
            no_willpower=self.attacker.no_willpower,
        )

    def _attack_dice(self, position: str) -> Sum:
        manoeuvre, attacker, target, declaration, moment, using = self
        dice = manoeuvres.attack_dice(manoeuvre, using.weapon)
        if manoeuvre.ranged:
            most = moment.aim if attacker.profile.on_paper else attacker.profile.perception
            dice.append(Term(min(moment.aim, most), "aim"))
        else:
            dice += [
                Term(declaration.duel and "Duelist" in using.weapon.traits, "Duelist"),
                Term(target.has("prone"), "target prone"),
                Term(2 * (target.has("held") and not moment.holder), "target held"),
                Term(-2 * attacker.has("prone"), "prone"),
            ]
        if position in _BLINDSIDES:
            dice.append(Term(_BLINDSIDES[position][0], position))
        dice += [Term(-moment.split, "split action"), Term(declaration.extra_dice, "GM's dice")]
        dice += terms(attacker.effects, "attack dice")
        attribute = "strength" if manoeuvre.means == "grapple" or self.side_arm else "dexterity"
        return attacker.action_pool((attribute, _ABILITY.get(manoeuvre.means, "brawl")), dice, moment.ignored)

    def _difficulty(self, position: str) -> Sum:
        manoeuvre, attacker, target, declaration, moment, using = self
        weapon, thrown = using.weapon, manoeuvre.means == "thrown"
        harder = [manoeuvres.harder_by(manoeuvre, weapon), *hands.handling(attacker, weapon, using.place)]
        if manoeuvre is not SHIELD_SUNDER and position != "rear":
            harder.append(shields.passive_defence(target, ranged=manoeuvre.ranged))
        if manoeuvre.ranged:
            harder += [ranges.harder_by(declaration, thrown=thrown), Term(self.side_arm, "side-arm")]
        else:
            harder.append(Term(2 * (declaration.unseen or attacker.has("blinded")), "target unseen"))
        hampered = attacker.has("grappling") and weapon.holdable and "Grappling" not in weapon.traits
        harder += [
            Term(2 * hampered, "grappling"),
            Term(CALLED_SHOTS[declaration.called].difficulty, "called shot"),
            *terms(attacker.effects, "difficulty", "attack difficulty"),
            Term(declaration.difficulty, "GM"),
        ]
        base = Term(weapon.difficulty, "own difficulty" if using.on_paper else "difficulty")
        return difficulty(base, harder, known=not using.on_paper, ignore=moment.ignored)

    def damage(self) -> Pool:
        manoeuvre, attacker, target, declaration, moment, using = self
        weapon, profile = using.weapon, attacker.profile
        hard = target.profile.hard or manoeuvre in (BYPASS_ARMOR, SHIELD_SUNDER)
        gripped = attacker.doubled and manoeuvre.means == "melee" and using.place == attacker.hand
        dice = [
            manoeuvres.damage_dice(manoeuvre, weapon, attacker.options),
            Term(gripped, "doubling up"),
            Term(2 * self.side_arm, "for the side-arm"),
            Term(CALLED_SHOTS[declaration.called].damage, f"for the {declaration.called}"),
            *terms(attacker.effects, "damage dice"),
            Term(declaration.damage_dice, "GM's damage dice"),
        ]
        if weapon.fixed_dice:
            size = Sum.of(Term(weapon.fixed_dice, hands.spoken(weapon)), dice, ignore=moment.ignored)
        else:
            bonus = Term(weapon.hard if hard else weapon.soft, hands.spoken(weapon))
            base = Term(profile.strength, _on_paper(weapon, hard) if using.on_paper else "Strength")
            dice = [bonus, *dice, *hurts(attacker)]
            size = Sum.of(base, dice, known=not profile.on_paper, ignore=moment.ignored)
        return damage_pool("Damage", attacker, size)

    def notice(self) -> Pool:
        position = self.declaration.position
        target = difficulty(Term(_BLINDSIDES[position][1], position))
        return Pool("Notice", self.target.pool(("wits", "perception")), target)

    def footing(self) -> Pool:
        size, target = self.target.pool(("dexterity", "athletics")), difficulty(Term(8, "footing"))
        willed = self.declaration.footing_willpower
        return Pool("Footing", size, target, willed=willed, no_willpower=self.target.no_willpower)

    def check(self, name: str, bonus: Term) -> Pool:
        """Exactly Strength and the bonus: not even wounds change it."""
        return damage_pool(name, self.attacker, self.attacker.pool(("strength",), [bonus]))
