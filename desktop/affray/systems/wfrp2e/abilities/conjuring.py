"""Conjuring a weapon, and enchanting one. `state/magic_weapons.py` puts the result in the bearer's hands."""

from collections.abc import Sequence

from affray.engine.abilities.record import Ability, Clause
from affray.engine.abilities.running import leave_on, reminder
from affray.engine.present.looks import gear_drawing
from affray.systems.wfrp2e.abilities.use import WfrpMeanings, WfrpUse
from affray.systems.wfrp2e.sheet.gear import Weapon
from affray.systems.wfrp2e.state.fighter import WfrpFighter
from affray.systems.wfrp2e.state.magic_weapons import ENCHANT

_AMMUNITION = 5


def conjure(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    bearer = use.subject(clause)
    leave_on(meanings, use, clause.model_copy(update={"text": use.ability.name}))
    bearer.habits = {key: value for key, value in bearer.habits.items() if key != "weapon"}


def _fits(weapon: Weapon, kind: str) -> bool:
    if weapon.special == "shield" or (kind == "hammer" and weapon.two_handed):
        return False
    # The rulebook's hand weapon is a sword or a hammer, as its owner likes.
    unspecified = weapon.name == "Hand weapon" and not weapon.drawing and kind in ("hammer", "sword")
    drawing = gear_drawing(weapon.name, weapon.drawing, weapon.shape)
    return kind in ("weapon", drawing) or unspecified or (kind, drawing) == ("sword", "rapier")


def _held(bearer: WfrpFighter, kind: str) -> Weapon | None:
    gear = bearer.profile.stats.gear
    held = [gear[index] for index in (bearer.main, bearer.off) if index is not None]
    return next((weapon for weapon in held if _fits(weapon, kind)), None)


def why_nothing_to_enchant(ability: Ability, bearers: Sequence[WfrpFighter]) -> str:
    for clause in ability.do:
        if clause.verb == ENCHANT:
            for bearer in bearers:
                if not bearer.profile.on_paper and _held(bearer, clause.what) is None:
                    return f"{ability.name} needs a {clause.what} in {bearer}'s hand"
    return ""


def enchant(meanings: WfrpMeanings, use: WfrpUse, clause: Clause) -> None:
    """The magic stays with that weapon. Where the GM has overruled its kind, any weapon in hand serves."""
    bearer = use.subject(clause)
    weapon = _held(bearer, clause.what) or _held(bearer, "weapon")
    leave_on(meanings, use, clause.model_copy(update={"text": weapon.name if weapon else ""}))
    if weapon and weapon.ranged and weapon.two_handed:
        text = f"it holds for {_AMMUNITION} shots of the {weapon.name}: take it off after those"
        use.table.record(reminder, use.ability.name, text, use.owner, bearer)
