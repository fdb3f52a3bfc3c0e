"""Whole fights, played by the games' own rules with seeded dice."""

from collections.abc import Iterable, Iterator
from itertools import chain
from math import floor
from random import Random

from affray.engine.dice.questions import Choice, Question, T
from affray.engine.dice.table import Table
from affray.engine.errors import AffrayError
from affray.engine.game import AnySystem
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.turn import turns
from affray.engine.turn.roster import takes_part
from affray.forecast.garbage import collect_seldom
from affray.forecast.lineup import Lineup
from affray.forecast.tally import Tally
from affray.systems import system_for

# A random byte below 250 is a fair d10, so a whole pool is one slice of translated bytes.
_D10_OF_BYTE = bytes(byte % 10 + 1 for byte in range(256))
_UNFAIR_BYTES = bytes(range(250, 256))
# Likewise one below 200 is a fair number from 0 to 99.
_HUNDREDTH_OF_BYTE = bytes(byte % 100 for byte in range(256))
_PAST_199 = bytes(range(200, 256))
_BYTES_DRAWN = 512


def _hundredths(dice: Random) -> Iterator[bytes]:
    while True:
        yield dice.randbytes(_BYTES_DRAWN).translate(_HUNDREDTH_OF_BYTE, _PAST_199)


class SeededTable(Table):
    """Rolls every die, and takes every choice as the app would."""

    def __init__(self, seed: str) -> None:
        self.attacks = 0
        self._dice = Random(seed)
        self._random = self._dice.random
        self._d10s = b""
        self._hundredths = chain.from_iterable(_hundredths(self._dice))

    def begin_attack(self, target: Fighter) -> None:
        self.attacks += 1

    def _throw(self, sides: int) -> int:
        return floor(self._random() * sides) + 1

    def ask(self, who: Fighter, question: Question[T]) -> T:
        if results := question.results:
            return results[next(self._hundredths)]
        if isinstance(question, Choice):
            return question.eager or question.best  # type: ignore[return-value]
        if question.recurs:
            return question.read_every_face()[next(self._hundredths)]
        dice = question.dice
        count = len(dice)
        if count == 1:
            return question.read((self._throw(dice[0]),))
        if not count and not question.rollable:
            raise AffrayError(f"{question.name} for {who} is not rolled, so the fight cannot be forecast")
        if dice.count(10) < count:
            return question.read([*map(self._throw, dice)])
        while len(self._d10s) < count:
            self._d10s += self._dice.randbytes(_BYTES_DRAWN).translate(_D10_OF_BYTE, _UNFAIR_BYTES)
        faces, self._d10s = self._d10s[:count], self._d10s[count:]
        return question.read(faces)


def simulate(lineup: Lineup, seed: int, numbers: Iterable[int]) -> Tally:
    """Play the fights with these numbers. Each has dice of its own, whichever worker plays it."""
    collect_seldom()
    system = system_for(lineup.system)
    tally = Tally()
    for number, fight in zip(numbers, lineup.fight.copies(), strict=False):
        table = SeededTable(f"{seed}/{number}")
        winner = fight_out(system, table, fight, lineup.last_round)
        tally.fights += 1
        tally.attacks += table.attacks
        if winner is not None:
            tally.wins[winner] += 1
            tally.rounds[fight.round] += 1
        befell = set()
        for key in lineup.characters:
            for risk in system.tactic.risks(lineup.fight.fighters[key], fight.fighters[key]):
                tally.risks[key, risk] += 1
                befell.add(risk)
        for risk in befell:
            tally.anyone[risk] += 1
    return tally


def fight_out(system: AnySystem, table: Table, fight: AnyFight, last_round: int) -> str | None:
    """Play to the end. Returns the winning side, or None for a draw."""
    if not fight.round:
        turns.begin(system, table, fight)
    take_turn, still_fights, idle = system.tactic.take_turn, system.rules.still_fights, system.rules.idle
    one = other = None
    while fight.round <= last_round:
        if fight.turn is not None:
            fighter = fight.fighters[fight.turn]
            if fighter.status == "fighting" and not (fighter.effects and idle(fighter)):
                take_turn(table, fight, fighter)
        # While two known opponents stand there is no need to look at everyone.
        if (
            one is None
            or other is None
            or one.status != "fighting"
            or other.status != "fighting"
            or (one.effects and not still_fights(one))
            or (other.effects and not still_fights(other))
        ):
            one, other = _two_opponents(system, fight)
            if other is None:
                return None if one is None else one.side
        turns.next_turn(system, table, fight)
    return None


def _two_opponents(system: AnySystem, fight: AnyFight) -> tuple[Fighter | None, Fighter | None]:
    """The second is None when one side is left, and both are when none is."""
    first = None
    for fighter in fight.fighters.values():
        if (first is None or fighter.side != first.side) and takes_part(system, fighter):
            if first is not None:
                return first, fighter
            first = fighter
    return first, None
