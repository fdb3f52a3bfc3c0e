"""Invocation: a spell whose successes buy its damage, shape, range and way past armour."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.engine.state.line import ADJACENT
from affray.engine.turn.actions import Intent, Result, Setting
from affray.systems.scarterra.abilities import triggers
from affray.systems.scarterra.abilities.aiming import AREAS
from affray.systems.scarterra.actions import attacks
from affray.systems.scarterra.attack import areas
from affray.systems.scarterra.attack.damage import ArmourShare, damage_pool, soak_pool
from affray.systems.scarterra.attack.declared import BEST, NONE, Declared
from affray.systems.scarterra.attack.defence import roll_defence
from affray.systems.scarterra.attack.manoeuvres import RAY, TOUCH
from affray.systems.scarterra.attack.roll import Attack, result_of, roll_attack
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.pool import Pool
from affray.systems.scarterra.present import narration
from affray.systems.scarterra.sheet.gear import DamageType, Weapon
from affray.systems.scarterra.sheet.spells import INVOCATION, SPELLS
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of

_SHAPE_PRICES = {
    "ray": 0,
    "touch": 0,
    "30-foot line": 1,
    "10-foot radius": 2,
    "60-foot line": 2,
    "20-foot radius": 3,
    "30-foot cone": 3,
    "60-foot cone": 4,
}
_KIND_PRICES: dict[DamageType, int] = {"lethal": 0, "bashing": 0, "aggravated": 2}
_ARMOUR_PRICES: dict[ArmourShare, int] = {"whole": 0, "halved": 1, "ignored": 2}
_FIRST_DICE = (5, 7, 9)
_FREE_YARDS, _YARDS_A_SUCCESS = 20, 50
_TOUCH_DIFFICULTY = 4
_MOST_DICE = 30


def _priced(words: str, price: int) -> str:
    return f"{words} (costs {price})" if price else words


_BUYS = "It costs that many of the roll's successes. The rest buy damage dice."
SHAPE = Setting(
    "shape",
    "Shape",
    "ray",
    {name: _priced(name, price) for name, price in _SHAPE_PRICES.items()},
    key="Shift+X",
    kept_by="actor",
    prominent=True,
    help=_BUYS,
)
_KIND = Setting(
    "damage_type",
    "Damage",
    "lethal",
    {kind: _priced(kind, price) for kind, price in _KIND_PRICES.items()},
    prominent=True,
    help=_BUYS,
)
ARMOUR = Setting(
    "armour",
    "Armour",
    "whole",
    {share: _priced(share, price) for share, price in _ARMOUR_PRICES.items()},
    key="Shift+V",
    prominent=True,
    help=_BUYS,
)
DEFENCE = Setting(
    "defence",
    "Defence",
    BEST,
    {BEST: "the best", NONE: "none"},
    key="P",
    help="Against an area it is a dodge.",
)
SETTINGS = (SHAPE, _KIND, ARMOUR, DEFENCE)


class Bolt(NamedTuple):
    """What the caster asks for, and with `dice`, what the successes have bought."""

    shape: str
    kind: DamageType
    armour: ArmourShare
    yards: int
    dice: int = 0

    @property
    def area(self) -> bool:
        return self.shape in AREAS

    @property
    def reach(self) -> int | None:
        """In yards, for a shape that starts at the caster. For any other, range is bought."""
        if self.shape == "touch":
            return ADJACENT
        return AREAS[self.shape].yards if self.area and AREAS[self.shape].kind == "cone" else None

    @property
    def price(self) -> int:
        """Of everything but the damage dice."""
        near = self.reach is not None or self.yards <= _FREE_YARDS
        for_range = 0 if near else -(-self.yards // _YARDS_A_SUCCESS)
        return _SHAPE_PRICES[self.shape] + for_range + _KIND_PRICES[self.kind] + _ARMOUR_PRICES[self.armour]

    def __str__(self) -> str:
        words = f"{self.dice} dice of {self.kind} damage in a {self.shape}"
        return words if self.armour == "whole" else f"{words}, with armour {self.armour}"


def wished(intent: Intent, yards: int | None) -> Bolt:
    settings = intent.settings
    kind = next(kind for kind in _KIND_PRICES if kind == settings.get(_KIND.id, _KIND.default))
    armour = next(share for share in _ARMOUR_PRICES if share == settings.get(ARMOUR.id, ARMOUR.default))
    return Bolt(str(settings.get(SHAPE.id, SHAPE.default)), kind, armour, yards or 0)


def dice_for(successes: int) -> int:
    return _FIRST_DICE[successes - 1] if successes <= len(_FIRST_DICE) else min(_MOST_DICE, successes + 6)


def bought(wish: Bolt, successes: int) -> Bolt | None:
    """Too few successes give up the way past armour, then aggravated damage, then the area for a ray."""
    blunt = wish._replace(armour="whole")
    mundane = blunt._replace(kind="lethal") if wish.kind == "aggravated" else blunt
    single = mundane._replace(shape="ray") if wish.area else mundane
    for bolt in (wish, blunt, mundane, single):
        if successes > bolt.price:
            return bolt._replace(dice=dice_for(successes - bolt.price))
    return None


def cost(successes: int) -> int:
    return -(-successes // 2)


@cache
def _as_weapon(shape: str, kind: DamageType, dice: int) -> Weapon:
    difficulty = _TOUCH_DIFFICULTY if shape == "touch" else 6
    return Weapon(name=shape, kind="natural", difficulty=difficulty, damage=kind, fixed_dice=dice)


def _declared(intent: Intent) -> Declared:
    return Declared(defence=str(intent.settings.get(DEFENCE.id, BEST)))


def aimed(fight: ScarterraFight, intent: Intent, bolt: Bolt) -> Attack | None:
    """A ray or a touch is an attack like any other. The GM's settings went on the casting roll."""
    manoeuvre = TOUCH if bolt.shape == "touch" else RAY
    weapon = _as_weapon(bolt.shape, bolt.kind, bolt.dice)
    return attacks.declare(manoeuvre, fight, intent, _declared(intent), conjured=weapon, armour=bolt.armour)


def pools(
    fight: ScarterraFight, caster: ScarterraFighter, victim: ScarterraFighter, bolt: Bolt
) -> tuple[Pool, Pool]:
    """An area's damage, and one victim's soak."""
    damage = damage_pool(
        "Damage", snapshot_of(caster, fight.options), Sum.of(Term(bolt.dice, "Invocation")), id="damage"
    )
    return damage, soak_pool(snapshot_of(victim, fight.options), bolt.kind, armour=bolt.armour)


def dodges(fight: ScarterraFight, intent: Intent, victim: ScarterraFighter) -> bool:
    defence = _declared(intent).defence
    return areas.would_dodge(fight, victim) if defence == BEST else defence != NONE


def loose(
    table: Table, fight: ScarterraFight, intent: Intent, bolt: Bolt, victims: Sequence[ScarterraFighter]
) -> None:
    caster = fight.fighters[intent.actor]
    if not bolt.area:
        if attack := aimed(fight, intent, bolt):
            attacks.make(table, fight, attack, _declared(intent))
        return
    for victim in victims:
        table.begin_attack(victim)
        dodged = areas.dodge(table, fight, victim) if dodges(fight, intent, victim) else 0
        harm = areas.blast(table, caster, victim, *pools(fight, caster, victim, bolt), dodged)
        table.record(narration.hazard, caster, victim, harm, bolt.kind, fight.options, SPELLS[INVOCATION])
        health.hurt(table, fight, victim, harm.levels, bolt.kind, "body")
        triggers.when_wounded(table, fight, victim, harm.levels)


def result(
    table: Table, fight: ScarterraFight, intent: Intent, bolt: Bolt, victim: ScarterraFighter
) -> Result:
    """The same rolls on one victim, as odds count them."""
    if not bolt.area:
        attack = aimed(fight, intent, bolt)
        return result_of(attack, roll_attack(table, attack)) if attack else Result()
    caster, dodge, dodged = fight.fighters[intent.actor], areas.dodge_of(fight, victim), 0
    if dodges(fight, intent, victim) and not dodge.refusals:
        dodged = roll_defence(table, victim, dodge).successes
    damage, soak = pools(fight, caster, victim, bolt)
    levels = areas.blast(table, caster, victim, damage, soak, dodged).levels
    return Result(landed=True, damage=levels, zone="body", down=0 < levels >= victim.boxes_left)
