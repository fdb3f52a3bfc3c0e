"""The roll to hit, and where it lands."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from affray.engine.dice.questions import Answer, Choice, Lookup, Option, Percentile, against, two_digits
from affray.engine.dice.sums import Sum
from affray.engine.errors import BadAnswer
from affray.engine.present.views import ZONES
from affray.systems.wfrp2e.sheet.tables import LOCATIONS

# What a roll to hit can give, besides a location.
HIT, MISSED, JAMMED, BURST = "Hit", "Missed", "Jammed", "Burst"
MISFIRED = (JAMMED, BURST)
ROLL_IT = "roll"

# Letters, so that a roll called out after the verdict cannot pick a location.
_KEYS = ("H", "A", "Shift+A", "B", "L", "Shift+L")
_BEAST = ("Head", "Right foreleg", "Left foreleg", "Body", "Right hind leg", "Left hind leg")


def label(zone: str, figure: str = "human") -> str:
    return _BEAST[ZONES.index(zone)] if figure == "beast" else zone.replace("_", " ").capitalize()


def swapped(roll: int) -> int:
    """Swap the two dice: 37 becomes 73, and 100 stays 100."""
    tens, units = divmod(roll % 100, 10)
    return units * 10 + tens or 100


def location_at(number: int) -> str:
    return next(zone for top, zone in LOCATIONS if number <= top)


_STRUCK = {roll: location_at(swapped(roll)) for roll in range(1, 101)}


def roll_range(zone: str) -> str:
    numbers = [number for number in range(1, 101) if location_at(number) == zone]
    return f"{two_digits(numbers[0])}-{two_digits(numbers[-1])}"


@dataclass(frozen=True, slots=True)
class ToHit(Percentile[str]):
    """A verdict of yes gives HIT, and leaves the location to be asked."""

    hint = "type the d100, or Y / N"
    takes_verdict = True

    name: str
    chance: Sum
    figure: str = "human"
    # False when the location is found some other way.
    locates: bool = True
    jams: int = 101
    bursts: int = 101

    @property
    def rollable(self) -> bool:
        return self.chance.known

    @property
    def prompt(self) -> str:
        return against(self.chance)

    def read(self, faces: Sequence[int]) -> str:
        roll = faces[0]
        if roll >= self.jams:
            return BURST if roll >= self.bursts else JAMMED
        return MISSED if roll > self.chance.total and self.chance.known else _STRUCK[roll]

    def take(self, answer: Answer) -> str:
        if answer.verdict is not None:
            return HIT if answer.verdict else MISSED
        if len(answer.faces) != 1:
            raise BadAnswer(f"{self.name}: {self.hint}")
        if not 1 <= answer.faces[0] <= 100:
            raise BadAnswer(f"{self.name}: a d100 cannot show {answer.faces[0]}")
        return self.read(answer.faces)

    def describe(self, answer: Answer, result: str) -> str:
        roll = f"{two_digits(answer.faces[0])} " if answer.faces else ""
        spot = self.spot(answer, result)
        words = {MISSED: "misses", JAMMED: "the weapon jams", BURST: "the weapon bursts"}.get(result, "hits")
        if spot and not self.chance.known:
            return f"{spot[1]}, if it hits"
        return f"{roll}{self.prompt}: {words}" + (f", {spot[1]}" if spot else "")

    def spot(self, answer: Answer, result: str) -> tuple[str, str] | None:
        if result not in ZONES or not self.locates:
            return None
        roll = answer.faces[0]
        return result, f"{two_digits(roll)} → {two_digits(swapped(roll))} {label(result, self.figure)}"


class _Rolled(Lookup[str]):
    __slots__ = ()

    def spot(self, answer: Answer, result: str) -> tuple[str, str]:
        words = next(words for _, zone, words in self.rows if zone == result)
        return result, f"{two_digits(answer.faces[0])} {words}"


class _Named(Choice):
    __slots__ = ()

    def spot(self, answer: Answer, result: str) -> tuple[str, str] | None:
        return None if result == ROLL_IT else (result, self.option(result).label)


@cache
def location_roll(figure: str) -> Lookup[str]:
    """With no roll to hit, a fresh d100 is read as it falls."""
    return _Rolled("Location", tuple((top, zone, label(zone, figure)) for top, zone in LOCATIONS))


@cache
def location_choice(figure: str) -> Choice:
    named = (Option(zone, label(zone, figure), key) for zone, key in zip(ZONES, _KEYS, strict=True))
    options = (*named, Option(ROLL_IT, "Roll for it", "R"))
    return _Named("Where", options, ROLL_IT, ROLL_IT, "Name the location, or click it", always_ask=True)
