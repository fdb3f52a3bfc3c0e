"""What the paste dialog holds: the creatures that were read, and what the GM has changed about them."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field

from affray.engine.errors import AffrayError
from affray.exchange.importing.reader import Reading
from affray.exchange.importing.step5_creatures.creatures import Creature, corrected
from affray.exchange.importing.vocabulary import title_of


@dataclass(slots=True)
class Wishes:
    corrections: dict[str, str] = field(default_factory=dict)
    # None leaves it as the text has it.
    count: int | None = None
    wanted: bool = True


@dataclass(slots=True)
class Pick:
    creature: Creature
    wishes: Wishes

    @property
    def count(self) -> int:
        return self.wishes.count or self.creature.count

    @property
    def title(self) -> str:
        name = self.creature.profile.name
        return f"{self.count} × {name}" if self.count > 1 else name

    def correct(self, key: str, text: str) -> None:
        self.wishes.corrections[key] = text
        self.creature = corrected(self.creature, key, text)


class Batch:
    """Wishes go by a creature's name, so they outlast a change to the text."""

    def __init__(self) -> None:
        self.reading: Reading | None = None
        self.picks: list[Pick] = []
        self._wishes: dict[tuple[str, str, int], Wishes] = defaultdict(Wishes)

    def take(self, reading: Reading | None) -> None:
        self.reading, self.picks = reading, []
        seen: Counter[str] = Counter()
        for creature in reading.creatures if reading else ():
            name = creature.block.name
            seen[name] += 1
            pick = Pick(creature, self._wishes[creature.dialect.system, name, seen[name]])
            for key, text in list(pick.wishes.corrections.items()):
                pick.correct(key, text)
            self.picks.append(pick)

    def checked(self) -> list[Pick]:
        """Those wanted. A number that the GM typed and no profile can hold is refused, not replaced."""
        for pick in self.wanted:
            creature = pick.creature
            for key, text in pick.wishes.corrections.items():
                if text.strip() and key in creature.gaps and key in creature.doubts:
                    title = title_of(creature.dialect, key)
                    raise AffrayError(f"{creature.profile.name}: {title}: {creature.doubts[key]}.")
        return self.wanted

    @property
    def wanted(self) -> list[Pick]:
        return [pick for pick in self.picks if pick.wishes.wanted]
