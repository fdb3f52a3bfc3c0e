"""From the dice to the Wounds lost: the weapon's damage, less Toughness Bonus and armour."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from affray.engine.dice.questions import Test
from affray.engine.dice.sums import Sum, Term, chain
from affray.engine.state.effects import terms
from affray.engine.state.fighter import PARTY
from affray.systems.wfrp2e.attack.ulrics_fury import DamageDice, Dice, Rolled
from affray.systems.wfrp2e.sheet.options import House
from affray.systems.wfrp2e.state.hands import Wielded
from affray.systems.wfrp2e.state.snapshot import Exposure, Snapshot

# How Fury goes for an attacker: "confirmed", "unconfirmed" or "none".
FuryRule = str


@dataclass(frozen=True, slots=True)
class Soak:
    """What a target takes off each hit of one kind."""

    terms: dict[str, tuple[Term, ...]]
    totals: dict[str, int]
    known: bool
    # Why the hit does nothing at all.
    immune: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Harm:
    dice: Dice
    bonuses: tuple[Term, ...]
    bonus: int
    soak: Soak
    # Added to a Critical Value.
    deadliness: tuple[Term, ...] = ()

    def total(self, rolled: Rolled) -> int:
        return rolled.dice if rolled.whole else rolled.dice + self.bonus

    def lost(self, rolled: Rolled, zone: str) -> int:
        soak = self.soak
        through = self.total(rolled) + soak.totals[zone]
        return through if through > 0 and soak.known and not soak.immune else 0

    def working(self, rolled: Rolled, zone: str) -> str:
        """ "8 + 3 SB − 3 TB − 1 AP = 7"."""
        dealt = f"{rolled.dice}{' with Fury' * rolled.fury}{chain(() if rolled.whole else self.bonuses)}"
        if not self.soak.known:
            return f"{dealt} = {max(0, self.total(rolled))} before TB and armour"
        if self.soak.immune:
            return f"{dealt}, but {self.soak.immune}"
        written = f"{dealt}{chain(self.soak.terms[zone])}"
        return f"{written} damage" if written.isdigit() else f"{written} = {self.lost(rolled, zone)}"


@lru_cache(maxsize=256)
def soak_of(
    target: Exposure,
    *,
    pierce: int = 0,
    doubled: bool = False,
    magical: bool = False,
    toughness: bool = True,
    armour: bool = True,
) -> Soak:
    profile, talents = target.stats.profile, target.stats.talents
    tough = [Term(-profile.tb, "TB")] if toughness else []
    if toughness and not magical and "Daemonic Aura" in talents:
        tough.append(Term(-2, "Daemonic Aura"))
    by_zone = {}
    for zone, points in target.armour.points.items():
        worn = max(0, points + target.more_armour) if armour else 0
        pierced = min(worn, pierce)
        layers = [Term(-worn, "AP"), Term(pierced, "pierced"), Term((pierced - worn) * doubled, "AP again")]
        by_zone[zone] = (*tough, *(term for term in layers if term.value))
    totals = {zone: sum(term.value for term in used) for zone, used in by_zone.items()}
    immune = "only magic harms the Ethereal" if "Ethereal" in talents and not magical else ""
    return Soak(by_zone, totals, not profile.on_paper, immune)


def fury_rule(house: House, side: str) -> FuryRule:
    if house.fury == "players only" and side != PARTY:
        return "none"
    return "unconfirmed" if house.fury_unconfirmed else "confirmed"


def harm_of(
    bonuses: Iterable[Term],
    soak: Soak,
    *,
    attacker: Snapshot | None = None,
    fury: FuryRule = "none",
    confirm: Sum | None = None,
    impact: bool = False,
    helpless: bool = False,
    precise: bool = False,
) -> Harm:
    """A hit of 1d10 and these bonuses. A hazard has no attacker."""
    used = tuple(term for term in bonuses if term.value)
    why = chain(used) + ", the higher of two for Impact" * impact + ", one more for the helpless" * helpless
    question = DamageDice("Damage", 1 + impact + helpless, why, impact)
    test = Test("Ulric's Fury", confirm) if confirm and fury == "confirmed" else None
    dice = Dice(question if attacker is None or attacker.known else None, fury != "none", test)
    injures = attacker is not None and "Strike to Injure" in attacker.talents
    deadliness = (*[Term(1, "Strike to Injure")] * injures, *[Term(1, "Precise")] * precise)
    return Harm(dice, used, sum(term.value for term in used), soak, deadliness)


def weapon_harm(
    attacker: Snapshot, target: Exposure, way: Wielded, confirm: Sum, fury: FuryRule, *, fresh: bool
) -> Harm:
    """`fresh` is true in the attacker's first round of melee."""
    weapon, talents, qualities = way.weapon, attacker.talents, way.weapon.qualities
    unarmed = weapon.special == "unarmed"
    talent = "Mighty Shot" if way.ranged else "Street Fighting" if unarmed else "Strike Mighty Blow"
    bonuses = [
        Term(attacker.sb * weapon.adds_sb, "SB"),
        Term(weapon.damage, weapon.name),
        Term(int(talent in talents), talent),
        Term(int(fresh and weapon.special == "choppa"), "first round"),
        *terms(attacker.effects, "damage"),
    ]
    soak = soak_of(
        target,
        pierce=("Armour Piercing" in qualities) + (way.ranged and "Sure Shot" in talents),
        doubled=unarmed,
        magical=weapon.magical or "Daemonic Aura" in talents,
    )
    return harm_of(
        bonuses,
        soak,
        attacker=attacker,
        fury=fury,
        confirm=confirm,
        impact="Impact" in qualities and (fresh or "Tiring" not in qualities),
        helpless="helpless" in target.conditions,
        precise="Precise" in qualities,
    )
