"""The roll to hit, and where it lands."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from affray.engine.dice.questions import Answer, Choice, Lookup, Option, RollUnder, two_digits
from affray.engine.errors import BadAnswer
from affray.engine.state.body import Chart, Location

# What a roll to hit can give, besides a location. A blow is saved with these ids.
HIT, MISSED, JAMMED, BURST = "Hit", "Missed", "Jammed", "Burst"
MISFIRED = (JAMMED, BURST)
ROLL_IT = "roll"

# Letters, so that a roll called out after the verdict cannot pick a location.
_KEYS = {
    "head": "H",
    "body": "B",
    "right_arm": "A",
    "left_arm": "Shift+A",
    "right_leg": "L",
    "left_leg": "Shift+L",
    "right_wing": "W",
    "left_wing": "Shift+W",
    "right_foreleg": "O",
    "left_foreleg": "Shift+O",
}


def swapped(roll: int) -> int:
    """Swap the two dice: 37 becomes 73, and 100 stays 100."""
    tens, units = divmod(roll % 100, 10)
    return units * 10 + tens or 100


@cache
def zones_struck(chart: Chart) -> tuple[str, ...]:
    """Where each roll to hit lands, from 1 to 100."""
    return tuple(chart.at(swapped(roll)).id for roll in range(1, 101))


def roll_range(location: Location) -> str:
    return f"{two_digits(location.lowest)}-{two_digits(location.highest)}"


@dataclass(frozen=True, slots=True)
class ToHit(RollUnder[str]):
    """A verdict of yes gives HIT, and leaves the location to be asked."""

    hint = "type the d100, or Y / N"
    takes_verdict = True

    chart: Chart
    # False when the location is found some other way.
    locates: bool = True
    jams: int = 101
    bursts: int = 101

    def read(self, faces: Sequence[int]) -> str:
        roll = faces[0]
        if roll >= self.jams:
            return BURST if roll >= self.bursts else JAMMED
        return (
            MISSED if roll > self.chance.total and self.chance.known else zones_struck(self.chart)[roll - 1]
        )

    def take(self, answer: Answer) -> str:
        if answer.verdict is not None:
            return HIT if answer.verdict else MISSED
        if len(answer.faces) != 1:
            raise BadAnswer(f"{self.name}: {self.hint}")
        if not 1 <= answer.faces[0] <= 100:
            raise BadAnswer(f"{self.name}: a d100 cannot show {answer.faces[0]}")
        return self.read(answer.faces)

    def succeeded(self, result: str) -> bool | None:
        if result == MISSED or result in MISFIRED:
            return False
        return True if self.chance.known or result == HIT else None

    def describe(self, answer: Answer, result: str) -> str:
        roll = f"{two_digits(answer.faces[0])} " if answer.faces else ""
        spot = self.spot(answer, result)
        words = {MISSED: "misses", JAMMED: "the weapon jams", BURST: "the weapon bursts"}.get(result, "hits")
        if spot and not self.chance.known:
            return f"{spot[1]}, if it hits"
        return f"{roll}{self.prompt}: {words}" + (f", {spot[1]}" if spot else "")

    def spot(self, answer: Answer, result: str) -> tuple[str, str] | None:
        if result not in self.chart.zones or not self.locates:
            return None
        roll = answer.faces[0]
        return result, f"{two_digits(roll)} → {two_digits(swapped(roll))} {self.chart[result].label}"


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
def location_roll(chart: Chart) -> Lookup[str]:
    """With no roll to hit, a fresh d100 is read as it falls."""
    return _Rolled(
        "Location", tuple((each.highest, each.id, each.label) for each in chart.locations), id="location"
    )


@cache
def location_choice(chart: Chart) -> Choice:
    named = (Option(each.id, each.label, _KEYS[each.id]) for each in chart.locations)
    options = (*named, Option(ROLL_IT, "Roll for it", "R"))
    return _Named(
        "Where", options, ROLL_IT, ROLL_IT, "Name the location, or click it", always_ask=True, id="where"
    )
