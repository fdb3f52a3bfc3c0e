"""From the dice to the Wounds lost: the weapon's damage, less Toughness Bonus and armour."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal

from affray.engine.dice.questions import Lookup, Test, tabled
from affray.engine.dice.sums import Sum, Term, chain
from affray.engine.dice.table import Table
from affray.systems.wfrp2e.attack.modifiers import Attack
from affray.systems.wfrp2e.attack.ulrics_fury import DamageDice, DamageRoll, Rolled
from affray.systems.wfrp2e.sheet.options import House
from affray.systems.wfrp2e.state.fighter import WfrpFighter
from affray.systems.wfrp2e.state.numbers import Numbers
from affray.systems.wfrp2e.state.snapshot import Exposure

FuryRule = Literal["confirmed", "unconfirmed", "none"]
FIRE, LIGHTNING = "fire", "lightning"

_HINDQUARTERS = Lookup(
    "Hindquarters",
    ((50, True, "the bare hindquarters"), (100, False, "the armour")),
    "01-50 misses the armour",
    id="hindquarters",
)


@dataclass(frozen=True, slots=True)
class Soak:
    """What a target takes off each hit of one kind."""

    terms: dict[str, tuple[Term, ...]]
    totals: dict[str, int]
    known: bool
    # What the hit is made of: "fire", "lightning".
    tags: frozenset[str] = frozenset()
    # Why it does nothing at all.
    immune: str = ""
    # Why what gets through counts twice.
    doubled_by: str = ""
    # What the target's own state adds to an attack's damage.
    frailty: tuple[Term, ...] = ()
    # The same with no worn armour, where a hit on the body may miss it.
    bare: "Soak | None" = None
    # What a player who keeps the numbers on paper is told to take off.
    left_to_the_player: str = ""


@dataclass(frozen=True, slots=True, eq=False)
class Harm:
    dice: DamageRoll
    bonuses: tuple[Term, ...]
    bonus: int
    soak: Soak
    # Added to a Critical Value.
    deadliness: tuple[Term, ...] = ()
    # Its critical is rolled twice, and the worse counts.
    cruel: bool = False

    def total(self, rolled: Rolled) -> int:
        return rolled.dice if rolled.whole else rolled.dice + self.bonus

    def lost(self, rolled: Rolled, zone: str) -> int:
        soak = self.soak
        through = self.total(rolled) + soak.totals[zone]
        if through <= 0 or not soak.known or soak.immune:
            return 0
        return 2 * through if soak.doubled_by else through

    def working(self, rolled: Rolled, zone: str) -> str:
        """The sum in words, such as "8 + 3 SB − 3 TB − 1 AP = 7"."""
        dealt = f"{rolled.dice} with Fury" if rolled.fury else str(rolled.dice)
        if not rolled.whole:
            dealt += chain(self.bonuses)
        if not self.soak.known:
            total = dealt if dealt.isdigit() else f"{dealt} = {max(0, self.total(rolled))}"
            return f"{total} {self.soak.left_to_the_player}"
        if self.soak.immune:
            return f"{dealt}, but {self.soak.immune}" if rolled.dice else f"No damage: {self.soak.immune}"
        written = f"{dealt}{chain(self.soak.terms[zone])}"
        if self.soak.doubled_by:
            written += f", doubled by {self.soak.doubled_by}"
        return f"{written} damage" if written.isdigit() else f"{written} = {self.lost(rolled, zone)}"


@lru_cache(maxsize=1024)
def soak_of(
    target: Exposure,
    *,
    pierce: int = 0,
    doubled: bool = False,
    magical: bool = False,
    toughness: bool = True,
    armour: bool | Literal["magical", "unworn"] = True,
    tags: frozenset[str] = frozenset(),
) -> Soak:
    """`armour` may be only the magical part of it, or all but what is worn. Fists meet it `doubled`."""
    numbers = target.numbers
    tough = _toughness(numbers, magical=magical, fiery=FIRE in tags) if toughness else []
    by_zone = {}
    for zone in numbers.chart.zones:
        points = target.armour.at(zone) if armour else 0
        if armour == "magical":
            points = max(0, target.armour.magical[zone])
        elif armour == "unworn":
            points = max(0, points - target.armour.worn[zone])
        pierced = max(0, min(points, pierce))
        layers = [Term(-points, "AP", "ap"), Term(pierced, "pierced", "pierced")]
        if doubled:
            layers.append(Term(pierced - points, "AP again", "ap-again"))
        by_zone[zone] = (*tough, *(term for term in layers if term.value))
    soak = Soak(
        terms=by_zone,
        totals={zone: sum(term.value for term in used) for zone, used in by_zone.items()},
        known=numbers.known,
        tags=tags,
        immune=_immunity(numbers, magical=magical, tags=tags),
        doubled_by="Flammable" if FIRE in tags and numbers.has("flammable") else "",
        frailty=tuple(numbers.terms("hurt")),
        left_to_the_player=_what_counts(toughness=toughness, armour=armour),
    )
    if armour is True and numbers.has("bare-hindquarters") and target.armour.worn["body"]:
        bare = soak_of(
            target,
            pierce=pierce,
            doubled=doubled,
            magical=magical,
            toughness=toughness,
            armour="unworn",
            tags=tags,
        )
        return replace(soak, bare=bare)
    return soak


def _what_counts(*, toughness: bool, armour: bool | str) -> str:
    worn = "armour" if armour is True else f"{armour} armour"
    if toughness:
        return f"before TB and {worn}" if armour else "before TB, ignoring armour"
    return f"before {worn}, ignoring TB" if armour else "ignoring TB and armour"


def _toughness(target: Numbers, *, magical: bool, fiery: bool) -> list[Term]:
    terms = [Term(-target.tb, "TB", "tb")]
    if not magical:
        always = target.terms("tb")
        mundane = target.terms("tb", ["against the mundane"])
        terms += [term._replace(value=-term.value) for term in mundane if term not in always]
    if fiery:
        terms += [term._replace(value=-(term.value // 10)) for term in target.terms("t against fire")]
    return terms


def _immunity(target: Numbers, *, magical: bool, tags: frozenset[str]) -> str:
    if target.has("ethereal") and not magical:
        return "only magic harms the Ethereal"
    if LIGHTNING in tags and target.has("storm-rage"):
        return "lightning only feeds its rage"
    return next((f"it is immune to {tag}" for tag in sorted(tags) if target.immune(tag)), "")


def where_it_lands(table: Table, victim: WfrpFighter, harm: Harm, zone: str | None) -> Harm:
    """Half of the hits on a body with bare hindquarters miss its armour."""
    if harm.soak.bare is not None and zone == "body" and table.ask(victim, _HINDQUARTERS):
        return replace(harm, soak=harm.soak.bare)
    return harm


def fury_rule(house: House, *, in_the_party: bool) -> FuryRule:
    if house.fury == "players only" and not in_the_party:
        return "none"
    return "unconfirmed" if house.fury_unconfirmed else "confirmed"


def harm_of(
    bonuses: Iterable[Term],
    soak: Soak,
    *,
    attacker: Numbers | None = None,
    fury: FuryRule = "none",
    confirm: Sum | None = None,
    impact: bool = False,
    helpless: bool = False,
    deadliness: Iterable[Term] | None = None,
) -> Harm:
    """A hit of 1d10 and these bonuses. A hazard has no attacker."""
    used = tuple(term for term in (*bonuses, *(soak.frailty if attacker else ())) if term.value)
    count, why = 1, chain(used)
    if impact:
        count, why = count + 1, f"{why}, the higher of two for Impact"
    if helpless:
        count, why = count + 1, f"{why}, one more for the helpless"
    if deadliness is None:
        deadliness = attacker.terms("cv dealt") if attacker else ()
    question = confirmation = None
    if attacker is None or attacker.known:
        question = tabled(DamageDice("Damage", count, why, impact, id="damage"))
    if confirm and fury == "confirmed":
        confirmation = Test("Ulric's Fury", confirm, id="ulrics-fury")
    dice = DamageRoll(question, furious=fury != "none", confirmation=confirmation)
    return Harm(dice, used, sum(term.value for term in used), soak, tuple(deadliness))


def is_magical(attack: Attack) -> bool:
    return attack.wielded.weapon.magical or attack.has("magical-attacks") or _is_wight_blade(attack)


def _is_wight_blade(attack: Attack) -> bool:
    weapon = attack.wielded.weapon
    return attack.has("wight-blade") and weapon.held and not weapon.ranged and weapon.shape != "shield"


def why_intangible(attack: Attack) -> str:
    """Why the attack passes through its target, doing nothing, if it does."""
    attacker, target = attack.attacker, attack.target.numbers
    if target.has("ethereal"):
        touches = is_magical(attack) or attacker.has("ethereal") or attacker.has("daemon")
        return "" if touches or attack.manner.purpose == "touch" else "only magic harms the Ethereal"
    if attacker.has("ethereal") and attacker.house.runs_traits and not attack.has("harms-the-solid"):
        return "" if attack.manner.purpose == "touch" else "the Ethereal cannot harm the solid"
    return ""


def weapon_harm(attack: Attack, confirm: Sum) -> Harm:
    attacker, weapon = attack.attacker, attack.wielded.weapon
    bonuses = [
        Term(attacker.sb if weapon.adds_sb else 0, "SB", "sb"),
        Term(weapon.damage, weapon.name, "weapon"),
    ]
    if attack.fresh and weapon.special == "choppa" and not attack.unwieldy:
        bonuses.append(Term(1, "first round", "first-round"))
    if _is_wight_blade(attack) and not weapon.magical:
        # One that the sheet lists as magical has these numbers already.
        bonuses.append(Term(2, "Wight blade", "wight-blade"))
    bonuses += attack.terms("damage")
    if attack.wielded.ranged and attack.target.numbers.has("shimmering") and not is_magical(attack):
        bonuses.append(Term(-sum(term.value for term in bonuses), "shimmering", "shimmering"))
    soak = soak_of(
        attack.target,
        pierce=attack.total("pierce"),
        doubled=weapon.special == "unarmed",
        magical=is_magical(attack) or (attack.target.numbers.has("ethereal") and not why_intangible(attack)),
        armour=not attack.has("ignores-armour"),
        tags=frozenset([FIRE] if attack.has("flaming") else []),
    )
    intangible = why_intangible(attack)
    harm = harm_of(
        bonuses,
        replace(soak, immune=intangible) if intangible else soak,
        attacker=attacker,
        fury=fury_rule(attacker.house, in_the_party=attack.in_the_party),
        confirm=confirm,
        impact=attack.total("impact") > 0,
        helpless=attack.target.helpless,
        deadliness=attack.terms("cv dealt"),
    )
    return replace(harm, cruel=True) if _is_wight_blade(attack) else harm
