"""Quintessence and mana, which arcane and divine spells spend."""

from affray.systems.scarterra.sheet.profile import ScarterraProfile
from affray.systems.scarterra.sheet.spells import Power
from affray.systems.scarterra.state.fighter import ScarterraFighter

NAMES: dict[Power, str] = {"arcane": "Quintessence", "divine": "mana"}


def full(profile: ScarterraProfile, power: Power) -> int:
    """0 too for a player who counts them on paper."""
    if profile.on_paper:
        return 0
    return profile.quintessence if power == "arcane" else profile.mana


def spent(fighter: ScarterraFighter, power: Power) -> int:
    return fighter.quintessence_spent if power == "arcane" else fighter.mana_spent


def left(fighter: ScarterraFighter, power: Power) -> int:
    return max(0, full(fighter.profile, power) - spent(fighter, power))


def spend(fighter: ScarterraFighter, power: Power, points: int) -> None:
    """As many as there are. A negative number gives them back."""
    now = max(0, min(full(fighter.profile, power), spent(fighter, power) + points))
    if power == "arcane":
        fighter.quintessence_spent = now
    else:
        fighter.mana_spent = now


def in_words(fighter: ScarterraFighter, power: Power) -> str:
    return f"{left(fighter, power)} of {full(fighter.profile, power)} {NAMES[power]}"
