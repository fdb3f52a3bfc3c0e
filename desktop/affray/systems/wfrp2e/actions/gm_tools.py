"""What the GM can do to any fighters, outside their turns: damage, healing, hazards, criticals and Fear."""

from collections.abc import Mapping

from affray.engine.dice.questions import D10
from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.engine.errors import Illegal
from affray.engine.model import Value
from affray.engine.present.views import ZONES
from affray.engine.turn import initiative
from affray.engine.turn.actions import Setting, Tool
from affray.systems.wfrp2e.actions import fear
from affray.systems.wfrp2e.attack.damage import harm_of, soak_of
from affray.systems.wfrp2e.attack.location import ROLL_IT, label, location_roll
from affray.systems.wfrp2e.attack.ulrics_fury import Rolled
from affray.systems.wfrp2e.harm import hazards, healing
from affray.systems.wfrp2e.harm.criticals import critical_hit
from affray.systems.wfrp2e.harm.fate import fortunate, pay
from affray.systems.wfrp2e.harm.wounds import land
from affray.systems.wfrp2e.sheet.options import WfrpOptions
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of

WfrpTool = Tool[WfrpFighter, WfrpOptions]
Values = Mapping[str, Value]

_WHERE = Setting("where", "Location", "body", {zone: label(zone) for zone in ZONES} | {ROLL_IT: "Rolled"})


def _zone(table: Table, victim: WfrpFighter, values: Values) -> str:
    where = str(values["where"])
    return table.ask(victim, location_roll(victim.profile.figure)) if where == ROLL_IT else where


def _damage(table: Table, fight: WfrpFight, victim: WfrpFighter, values: Values) -> None:
    own = snapshot_of(victim, fight.options)
    toughness, armour = bool(values["toughness"]), bool(values["armour"])
    soak = soak_of(own.exposure, magical=True, toughness=toughness, armour=armour)
    rolled = Rolled(int(values["amount"]), whole=True)
    land(
        table, fight, None, victim, "the GM's damage", harm_of([], soak), rolled, _zone(table, victim, values)
    )


def _heal(table: Table, fight: WfrpFight, patient: WfrpFighter, values: Values) -> None:
    healing.restore(table, patient, int(values["amount"]))
    if values["treats"]:
        healing.treat(table, patient)


def _critical(table: Table, fight: WfrpFight, victim: WfrpFighter, values: Values) -> None:
    value = Sum.of(Term(int(values["value"]), "given"))
    critical_hit(table, fight, victim, victim, _zone(table, victim, values), value)


def _quicken(table: Table, fight: WfrpFight, fighter: WfrpFighter, values: Values) -> None:
    if fighter.initiative is None:
        raise Illegal(f"{fighter} has no initiative yet: roll it first")
    if not fortunate(fighter):
        raise Illegal(f"{fighter} has no Fortune Point")
    fighter.initiative += table.ask(fighter, D10("Fortune", why=" more initiative"))
    initiative.slot_in(fight, fighter)
    table.note("{}'s initiative rises to {}", fighter, fighter.initiative)
    pay(table, [fighter])


DAMAGE = WfrpTool(
    "damage",
    "Damage",
    "Takes Wounds from one or several at once, with or without Toughness Bonus and armour.",
    _damage,
    (
        Setting("amount", "Damage", 0),
        Setting("toughness", "TB soaks it"),
        Setting("armour", "Armour soaks it"),
        _WHERE,
    ),
    "H",
)
HEAL = WfrpTool(
    "heal",
    "Heal",
    "Gives Wounds back, never past the most.",
    _heal,
    (Setting("amount", "Wounds", 0), Setting("treats", "Treats injuries", help="Ends bleeding, too.")),
    "Shift+H",
)
TOOLS = (
    DAMAGE,
    HEAL,
    WfrpTool(
        "fall",
        "Fall",
        "1d10 and more for the height, less Toughness Bonus but not armour. The victim ends prone.",
        lambda table, fight, victim, values: hazards.fall(table, fight, victim, int(values["yards"])),
        (Setting("yards", "Yards", 3, low=1),),
    ),
    WfrpTool(
        "fire",
        "A round in a fire",
        "A hit of 1d10 and the fire's Damage. From the second round in a row, an Ag test or catch fire.",
        lambda table, fight, victim, values: hazards.scorch(table, fight, victim, int(values["damage"])),
        (Setting("damage", "Damage", 3, low=1, high=10),),
    ),
    WfrpTool(
        "critical",
        "Critical hit",
        "Rolls a critical of a given value, as for a character kept on paper.",
        _critical,
        (Setting("value", "Critical Value", 1, low=1), _WHERE),
    ),
    WfrpTool(
        "fear",
        "Fear or Terror",
        "A WP test now, and again on each turn until it passes.",
        lambda table, fight, fighter, values: fear.face(table, fight, fighter, str(values["horror"])),
        (Setting("horror", "Against", "Fear", {horror: horror for horror in fear.HORRORS.values()}),),
    ),
    WfrpTool("initiative", "Fortune: initiative", "A Fortune Point adds 1d10 to initiative.", _quicken),
)
