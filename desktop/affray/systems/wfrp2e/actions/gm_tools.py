"""What the GM can do to any fighters, outside their turns: damage, healing, hazards, criticals and Fear."""

from collections.abc import Mapping

from affray.engine.dice.questions import D10
from affray.engine.dice.sums import Sum, Term
from affray.engine.dice.table import Table
from affray.engine.errors import Illegal
from affray.engine.model import Value
from affray.engine.state.body import ALL_ZONES
from affray.engine.turn import initiative
from affray.engine.turn.actions import Setting, Tool
from affray.systems.wfrp2e.actions import fear
from affray.systems.wfrp2e.attack.damage import FIRE, LIGHTNING, harm_of, soak_of
from affray.systems.wfrp2e.attack.location import ROLL_IT, location_roll
from affray.systems.wfrp2e.attack.ulrics_fury import Rolled
from affray.systems.wfrp2e.harm import hazards, healing
from affray.systems.wfrp2e.harm.criticals import critical_hit
from affray.systems.wfrp2e.harm.fate import fortunate, pay
from affray.systems.wfrp2e.harm.wounds import land
from affray.systems.wfrp2e.sheet.options import WfrpOptions
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.traits import mutations, poisons

WfrpTool = Tool[WfrpFighter, WfrpOptions]
Values = Mapping[str, Value]

_WHERE = Setting(
    "where",
    "Location",
    "body",
    {zone: zone.replace("_", " ").capitalize() for zone in ALL_ZONES} | {ROLL_IT: "Rolled"},
)
# By the words that scripts use.
_HORRORS = {"Terror": fear.TERROR, "Fear": fear.FEAR, "Unsettling": fear.UNSETTLING}


def _zone(table: Table, fight: WfrpFight, victim: WfrpFighter, values: Values) -> str:
    where, chart = str(values["where"]), snapshot_of(victim, fight.options).chart
    return table.ask(victim, location_roll(chart)) if where == ROLL_IT else chart.nearest(where).id


def _damage(table: Table, fight: WfrpFight, victim: WfrpFighter, values: Values) -> None:
    own = snapshot_of(victim, fight.options)
    toughness, armour = bool(values["toughness"]), bool(values["armour"])
    tags = frozenset([str(values["kind"])] if values["kind"] else [])
    soak = soak_of(own.exposure, magical=True, toughness=toughness, armour=armour, tags=tags)
    rolled = Rolled(int(values["amount"]), whole=True)
    land(
        table,
        fight,
        attacker=None,
        victim=victim,
        cause="the GM's damage",
        harm=harm_of([], soak),
        rolled=rolled,
        zone=_zone(table, fight, victim, values),
    )


def _heal(table: Table, fight: WfrpFight, patient: WfrpFighter, values: Values) -> None:
    healing.restore(table, patient, int(values["amount"]))
    if values["treats"]:
        healing.treat(table, patient)


def _critical(table: Table, fight: WfrpFight, victim: WfrpFighter, values: Values) -> None:
    value = Sum.of(Term(int(values["value"]), "given"))
    critical_hit(table, fight, victim, victim, _zone(table, fight, victim, values), value)


def _quicken(table: Table, fight: WfrpFight, fighter: WfrpFighter, values: Values) -> None:
    if fighter.initiative is None:
        raise Illegal(f"{fighter} has no initiative yet: roll it first")
    if not fortunate(fighter):
        raise Illegal(f"{fighter} has no Fortune Point")
    fighter.initiative += table.ask(fighter, D10("Fortune", why=" more initiative", id="fortune"))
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
        Setting("kind", "Kind", "", {"": "Ordinary", FIRE: "Fire", LIGHTNING: "Lightning"}),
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
        lambda table, fight, fighter, values: fear.face(
            table, fight, fighter, _HORRORS[str(values["horror"])]
        ),
        (Setting("horror", "Against", "Fear", {word: horror.label for word, horror in _HORRORS.items()}),),
    ),
    WfrpTool(
        "nerve",
        "Test nerve against the foes",
        "One WP test for each kind of foe in view that causes Fear or Terror, and has not yet been faced.",
        lambda table, fight, fighter, values: fear.face_all(table, fight, fighter),
    ),
    WfrpTool(
        "mutations",
        "Roll mutations",
        "A creature that is prone to them gets as many as its kind has. Anyone else gains one.",
        lambda table, fight, fighter, values: mutations.roll_for(table, fight, fighter),
    ),
    *poisons.tools(),
    WfrpTool("initiative", "Fortune: initiative", "A Fortune Point adds 1d10 to initiative.", _quicken),
)
