"""What many fights came to. Only counts are kept, so memory is flat and the order of adding is free."""

from collections import Counter
from dataclasses import dataclass, field
from math import sqrt
from typing import NamedTuple

# Standard deviations in a 95% interval.
_Z = 1.96


class Share(NamedTuple):
    """A chance estimated from fights, with the half-width of its 95% interval."""

    chance: float
    margin: float


@dataclass
class Tally:
    fights: int = 0
    attacks: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    # Fights that had a winner, by the round in which they ended.
    rounds: Counter[int] = field(default_factory=Counter)
    # By a character's id and the risk.
    risks: Counter[tuple[int, str]] = field(default_factory=Counter)
    # Fights in which a risk befell at least one character.
    anyone: Counter[str] = field(default_factory=Counter)

    @property
    def draws(self) -> int:
        return self.fights - self.wins.total()

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            fights=self.fights + other.fights,
            attacks=self.attacks + other.attacks,
            wins=self.wins + other.wins,
            rounds=self.rounds + other.rounds,
            risks=self.risks + other.risks,
            anyone=self.anyone + other.anyone,
        )

    def share(self, count: int) -> Share:
        """The margin is Wilson's, which does not shrink to nothing for what has not happened yet."""
        n = self.fights
        if not n:
            return Share(0.0, 1.0)
        chance = count / n
        centre = (count + _Z**2 / 2) / (n + _Z**2)
        half = _Z * sqrt(count * (1 - chance) + _Z**2 / 4) / (n + _Z**2)
        return Share(chance, abs(centre - chance) + half)

    def round_by(self, part: float) -> int:
        """The round by which this part of the fights with a winner were over; 0 if there were none."""
        seen, needed = 0, part * self.rounds.total()
        for number, count in sorted(self.rounds.items()):
            seen += count
            if seen >= needed:
                return number
        return 0
