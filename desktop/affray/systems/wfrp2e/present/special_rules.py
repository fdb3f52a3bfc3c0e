"""What the GM must not forget about a fighter, and the few words of its sheet that bear on a fight."""

from affray.engine.abilities.record import Ability
from affray.engine.abilities.sentence import SpecialRule, sentence
from affray.engine.abilities.vocabulary import vocabulary_of
from affray.systems.wfrp2e.sheet.spells import taught_by
from affray.systems.wfrp2e.sheet.talents import read_talent
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter

# The tags of a bundled record: a talent that is as easy to forget as a trait, and one that needs no thought.
_NOTABLE, QUIET = "notable", "quiet"


def is_special(ability: Ability) -> bool:
    return QUIET not in ability.tags and (ability.category != "talent" or _NOTABLE in ability.tags)


def words_for(ability: Ability) -> str:
    return ability.text or sentence(vocabulary_of("wfrp2e"), ability)


def is_unknown(written: str) -> bool:
    """A talent that the app neither runs nor takes spells from."""
    return read_talent(written)[0] is None and taught_by(written) is None


def special_rules(fight: WfrpFight, fighter: WfrpFighter) -> list[SpecialRule]:
    """Traits come before talents, since it is the troll's regeneration that gets forgotten."""
    stats = fighter.profile.stats
    shown = {
        each.label: each for each in stats.abilities if is_special(each) or each in fighter.profile.specials
    }
    rules = []
    for ability in sorted(shown.values(), key=lambda each: each.category == "talent"):
        if ability.id not in fighter.used or ability.category != "poison":
            rules.append(SpecialRule(ability.label, words_for(ability)))
    for place, weapon in enumerate(stats.gear):
        unspent = (each for each in weapon.specials if f"{each.id} on {place}" not in fighter.used)
        rules += [
            SpecialRule(f"{each.label}, on its {weapon.name.lower()}", words_for(each)) for each in unspent
        ]
    return rules
