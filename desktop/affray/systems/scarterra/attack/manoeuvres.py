"""The ways to attack: the author's manoeuvres, and the unarmed and ranged attacks that work alike."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from affray.engine.dice.sums import Term
from affray.engine.turn.actions import Refusal
from affray.systems.scarterra.attack import shields
from affray.systems.scarterra.sheet.gear import DamageType, Weapon
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.state import hands
from affray.systems.scarterra.state.snapshot import Snapshot

Means = Literal["melee", "shield", "unarmed", "extra", "grapple", "bow", "thrown", "ray", "touch"]


@dataclass(frozen=True, eq=False)
class Manoeuvre:
    id: str
    label: str
    key: str
    rule: str
    means: Means = "melee"
    difficulty: int = 0
    damage: int = 0
    bashing: bool = False
    # What the damage roll is aimed at. None has no damage roll.
    harms: Literal["body", "weapon", "shield"] | None = "body"
    # Only a label for the figure: the game has no hit locations.
    zone: str = "body"
    may_be_called: bool = False
    # The word for what it is meant to bring about.
    effect: str = ""

    @cached_property
    def ranged(self) -> bool:
        return self.means in ("bow", "thrown", "ray")


STRIKE = Manoeuvre(
    "strike",
    "Strike",
    key="S",
    rule="The ordinary attack, at the weapon's own difficulty.",
    may_be_called=True,
)
BYPASS_ARMOR = Manoeuvre(
    "bypass-armor",
    "Bypass Armor",
    key="A",
    rule="Four more damage dice on a hard target who is prone or grappled. "
    "+1 difficulty with a dagger, +2 with a short sword, +3 with anything else.",
    damage=4,
)
DISARM = Manoeuvre(
    "disarm",
    "Disarm",
    key="D",
    rule="+1 difficulty, and no wounds. Damage successes above the target's Strength knock its weapon away; "
    "fewer count as a Weapon Bash.",
    difficulty=1,
    damage=-1,
    harms="weapon",
    zone="right_arm",
    effect="disarmed",
)
SHIELD_BASH = Manoeuvre(
    "shield-bash",
    "Shield Bash",
    key="V",
    rule="Bashing damage. Any hit disorients the target until its next turn ends. "
    "A botch may break the shield.",
    means="shield",
    zone="head",
    effect="disoriented",
)
SHIELD_SUNDER = Manoeuvre(
    "shield-sunder",
    "Shield Sunder",
    key="X",
    rule="+1 difficulty. The damage goes to the target's shield, and a parry only takes away extra dice.",
    difficulty=1,
    harms="shield",
    zone="left_arm",
    effect="shield worse",
)
SUBDUAL_STRIKE = Manoeuvre(
    "subdual-strike",
    "Subdual Strike",
    key="K",
    rule="Bashing damage, at +1 difficulty and one damage die fewer unless the weapon is Convertible.",
    difficulty=1,
    damage=-1,
    bashing=True,
    may_be_called=True,
)
TRIP = Manoeuvre(
    "trip",
    "Trip",
    key="L",
    rule="+1 difficulty. After any hit the target rolls Dexterity + Athletics at difficulty 8, or falls.",
    difficulty=1,
    damage=-1,
    bashing=True,
    zone="left_leg",
    effect="prone",
)
WEAPON_BASH = Manoeuvre(
    "weapon-bash",
    "Weapon Bash",
    key="J",
    rule="+2 difficulty, and no wounds. Each damage success makes the target's next attack 1 harder.",
    difficulty=2,
    harms="weapon",
    zone="right_arm",
    effect="bashed",
)
BRAWL = Manoeuvre(
    "brawl",
    "Brawl",
    key="Q",
    rule="A punch, kick, claw or bite, with Dexterity + Brawl.",
    means="unarmed",
    may_be_called=True,
)
GRAPPLE = Manoeuvre(
    "grapple",
    "Grapple",
    key="G",
    rule="Strength + Brawl. A hit holds the target.",
    means="grapple",
    harms=None,
    effect="held",
)
BEAR_HUG = Manoeuvre(
    "bear-hug",
    "Bear hug",
    key="Shift+G",
    rule="A grapple that also deals Strength as bashing.",
    means="grapple",
    effect="held",
)
SHOOT = Manoeuvre(
    "shoot", "Shoot", key="O", rule="Dexterity + Archery, with a loaded bow.", means="bow", may_be_called=True
)
THROW = Manoeuvre(
    "throw",
    "Throw",
    key="Shift+T",
    rule="Dexterity + Athletics, with a Throwable weapon.",
    means="thrown",
    may_be_called=True,
)
EXTRA_ATTACK = Manoeuvre(
    "extra-attack",
    "Extra attack",
    key="F12",
    rule="A tail or the like, which attacks once a round besides the action.",
    means="extra",
    may_be_called=True,
)
# These two are made as part of an Invocation.
RAY = Manoeuvre("ray", "Ray", key="", rule="Dexterity + the better of Archery and Athletics.", means="ray")
TOUCH = Manoeuvre(
    "touch", "Touch", key="", rule="Dexterity + Brawl at difficulty 4.", means="touch", damage=1
)

BY_ID = {
    manoeuvre.id: manoeuvre
    for manoeuvre in (
        *(STRIKE, BYPASS_ARMOR, DISARM, SHIELD_BASH, SHIELD_SUNDER, SUBDUAL_STRIKE, TRIP, WEAPON_BASH),
        *(BRAWL, EXTRA_ATTACK, GRAPPLE, BEAR_HUG, SHOOT, THROW),
    )
}


def harder_by(manoeuvre: Manoeuvre, attacker: Snapshot, weapon: Weapon) -> Term:
    if manoeuvre is BYPASS_ARMOR:
        return Term(weapon.bypass, manoeuvre.label, "manoeuvre-difficulty")
    waived = manoeuvre is SUBDUAL_STRIKE and hands.spared(attacker, weapon, "subdual")
    return Term(0 if waived else manoeuvre.difficulty, manoeuvre.label, "manoeuvre-difficulty")


def damage_dice(manoeuvre: Manoeuvre, attacker: Snapshot, weapon: Weapon) -> Term:
    options = attacker.options
    if manoeuvre is SUBDUAL_STRIKE:
        waived = hands.spared(attacker, weapon, "subdual") and options.convertible == "no penalty"
    elif manoeuvre is DISARM:
        waived = options.disarm_damage == "normal"
    else:
        waived = manoeuvre is TRIP and options.trip_damage == "normal"
    return Term(0 if waived else manoeuvre.damage, f"for {manoeuvre.label}", "manoeuvre-damage")


def deals(manoeuvre: Manoeuvre, weapon: Weapon, options: ScarterraOptions) -> DamageType:
    as_weapon = not manoeuvre.bashing or (manoeuvre is TRIP and options.trip_damage == "normal")
    return weapon.deals if as_weapon else "bashing"


def preconditions(
    manoeuvre: Manoeuvre, attacker: Snapshot, target: Snapshot, weapon: Weapon, *, holder: bool
) -> list[Refusal]:
    """`holder` says that the attacker is the one who holds the target."""
    against = []
    if manoeuvre is BYPASS_ARMOR:
        if not (target.has("prone") or target.has("grappling")):
            against.append(Refusal("The target must be prone or grappled for Bypass Armor"))
        if not (target.profile.hard or (target.profile.on_paper and not target.profile.armour)):
            against.append(Refusal("Bypass Armor needs a hard target, as in metal armour"))
    elif manoeuvre.harms == "weapon" and not hands.in_hand(target):
        against.append(Refusal(f"The target must hold a weapon for {manoeuvre.label}"))
    elif manoeuvre is SHIELD_BASH and attacker.profile.shield and not shields.works(attacker):
        against.append(Refusal(f"A {shields.label(attacker)} shield cannot bash"))
    elif manoeuvre is SHIELD_SUNDER and not (target.profile.shield or target.profile.on_paper):
        against.append(Refusal("The target must carry a shield for Shield Sunder"))
    elif manoeuvre is SHIELD_SUNDER and shields.state(target) == "destroyed":
        against.append(Refusal("Shield Sunder needs a shield that is not Destroyed"))
    elif manoeuvre is SUBDUAL_STRIKE and weapon.deals == "bashing":
        against.append(Refusal("No Subdual Strike: the weapon already deals bashing"))
    elif manoeuvre is TRIP and target.has("prone"):
        against.append(Refusal("The target is already prone, so there is no Trip"))
    elif manoeuvre.means == "grapple" and attacker.has("holding"):
        again = manoeuvre is BEAR_HUG and holder and not attacker.has("hugging")
        if not again:
            against.append(Refusal("The attacker is already holding someone"))
    if manoeuvre is not THROW and (unwieldy := hands.unwieldy(attacker, weapon)):
        against.append(Refusal(unwieldy))
    return against
