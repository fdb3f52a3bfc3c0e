"""What the GM must not forget about a fighter."""

from affray.engine.abilities.record import Ability
from affray.engine.abilities.sentence import SpecialRule, sentence
from affray.engine.abilities.vocabulary import vocabulary_of
from affray.systems.scarterra.magic import reserves, spellbook
from affray.systems.scarterra.sheet.abilities import SHIELD_PROFICIENCY
from affray.systems.scarterra.state import hands
from affray.systems.scarterra.state.fighter import ScarterraFighter
from affray.systems.scarterra.state.snapshot import standing_of


def listed(fighter: ScarterraFighter) -> list[SpecialRule]:
    """Conditions have their badges, and Shield Proficiency shows in every sum that it touches."""
    profile, found = fighter.profile, []
    for ability in standing_of(profile, fighter.effects).abilities.values():
        if ability.category != "condition" and ability.when != "spell" and ability.id != SHIELD_PROFICIENCY:
            found.append(SpecialRule(ability.label, _told(ability)))
    for weapon in profile.weapons:
        found += [
            SpecialRule(f"{weapon.name}: {ability.label}", _told(ability)) for ability in weapon.specials
        ]
        if weapon.also_attacks:
            told = f"Its {hands.spoken(weapon).lower()} attacks once a round, besides its action."
            found.append(SpecialRule(weapon.name, told))
    if profile.tough:
        found.append(SpecialRule("Tough", "Its Stamina soaks lethal damage too."))
    for power in reserves.NAMES:
        names = [spell.name for spell in spellbook.spells_of(profile).values() if spell.power == power]
        if names:
            left = "" if profile.on_paper else f" It has {reserves.in_words(fighter, power)}."
            found.append(SpecialRule(f"{power.title()} spells", f"{', '.join(names)}.{left}"))
    return found


def _told(ability: Ability) -> str:
    return ability.text or sentence(vocabulary_of("scarterra"), ability) or "Left to the GM."
