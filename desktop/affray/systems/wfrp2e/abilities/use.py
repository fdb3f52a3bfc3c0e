"""One use of an ability in a WFRP fight, and what most of its verbs ask about it."""

from dataclasses import dataclass

from affray.engine.abilities.record import Clause
from affray.engine.abilities.running import Meanings, Use
from affray.systems.wfrp2e.harm.loss import Loss
from affray.systems.wfrp2e.sheet.options import WfrpOptions
from affray.systems.wfrp2e.state.fighter import WfrpFighter

WfrpUse = Use[WfrpFighter, WfrpOptions]
WfrpMeanings = Meanings[WfrpFighter, WfrpOptions]


@dataclass(slots=True)
class WoundingUse(Use[WfrpFighter, WfrpOptions]):
    """One that a blow has set off. The Wounds that it costs join the blow's, for one critical at most."""

    loss: Loss | None = None


# The tag of what a spell has left on a fighter, and so of what Dispel can end.
SPELL = "spell"


def is_spell(use: WfrpUse) -> bool:
    """Also when it is what a spell repeats each turn, or has put off."""
    return use.ability.category == SPELL or SPELL in use.ability.tags


def tags_of(use: WfrpUse, clause: Clause) -> frozenset[str]:
    return frozenset((*clause.tags, *use.ability.tags))
