"""How distance bears on a shot or a throw."""

from affray.engine.dice.sums import Term
from affray.engine.turn.actions import Setting
from affray.systems.scarterra.attack.declared import Declared, range_setting
from affray.systems.scarterra.sheet.gear import Weapon

POINT_BLANK_YARDS = 2
BEYOND = "beyond"

_TERMS = {
    "point-blank": Term(-1, "point blank", "point-blank"),
    "short": Term(-1, "short throw", "short-throw"),
    "long": Term(1, "long range", "long-range"),
}


def band(declaration: Declared, *, thrown: bool) -> str:
    return declaration.throw_range if thrown else declaration.range


def harder_by(declaration: Declared, *, thrown: bool) -> Term:
    return _TERMS.get(band(declaration, thrown=thrown), Term(0, "range", "range"))


def limit(weapon: Weapon, *, thrown: bool) -> int:
    return weapon.range if thrown else 2 * weapon.range


def band_at(weapon: Weapon, yards: float, *, thrown: bool) -> str:
    if yards > limit(weapon, thrown=thrown):
        return BEYOND
    if thrown:
        return "short" if 2 * yards < weapon.range else "normal"
    return "point-blank" if yards <= POINT_BLANK_YARDS else "normal" if yards <= weapon.range else "long"


def setting(weapon: Weapon, *, thrown: bool) -> Setting:
    far = {BEYOND: f"over {limit(weapon, thrown=thrown)} yards"}
    usual = {"normal": f"to {weapon.range} yards"}
    if thrown:
        return range_setting("throw_range", usual | {"short": f"under {weapon.range / 2:g} yards"} | far)
    others = {"long": f"to {2 * weapon.range} yards", "point-blank": "point blank"}
    return range_setting("range", usual | others | far)
