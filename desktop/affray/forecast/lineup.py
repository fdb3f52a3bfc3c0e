"""Who takes part in a forecast."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from typing import NamedTuple

from affray.engine.errors import AffrayError
from affray.engine.game import AnySystem
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.state.sides import PARTY
from affray.engine.turn import roster

# A fight still going after this many more rounds is a draw.
ROUND_LIMIT = 100


class LeftOut(NamedTuple):
    name: str
    why: str


@dataclass(frozen=True)
class Lineup:
    """Where each simulated fight starts. It travels to the workers, so it names its game by id."""

    system: str
    fight: AnyFight
    # The side whose risks are counted comes first: the party, if there is one.
    sides: tuple[str, ...]
    characters: tuple[int, ...]
    left_out: tuple[LeftOut, ...]
    # The bundled creature that fights for each character kept on paper, by the character's id.
    stand_ins: Mapping[int, str] = field(default_factory=dict)

    @property
    def last_round(self) -> int:
        return self.fight.round + ROUND_LIMIT


def line_up(system: AnySystem, fight: AnyFight) -> Lineup:
    """Raises AffrayError unless two sides are left."""
    fight = fight.copy()
    left_out, sides, stand_ins = [], [], {}
    for fighter in fight.fighters.values():
        if why := _why_left_out(fighter, fight.round + ROUND_LIMIT):
            left_out.append(LeftOut(fighter.name, why))
            fight.set_status(fighter, "out")
            continue
        if fighter.profile.on_paper and fighter.status in ("fighting", "waiting"):
            stand_ins[fighter.id] = _stand_in(system, fighter)
        if fighter.side not in sides:
            sides.append(fighter.side)
    system.rules.settle(fight)
    if len(sides) < 2:
        note = f" Left out: {named(tuple(left_out))}." if left_out else ""
        raise AffrayError(f"A forecast needs fighters on two sides.{note}")
    sides.sort(key=lambda side: side != PARTY)
    characters = tuple(
        fighter.id
        for fighter in fight.fighters.values()
        if fighter.side == sides[0] and fighter.status in ("fighting", "waiting")
        if fighter.rider is None and not system.rules.scene.only_carries(fighter)
    )
    return Lineup(system.id, fight, tuple(sides), characters, tuple(left_out), stand_ins)


def _stand_in(system: AnySystem, fighter: Fighter) -> str:
    """Give the fighter a bundled creature's numbers, unhurt, and say whose."""
    creature = system.creatures.find(fighter.profile.stand_in) or system.creatures[system.tactic.stand_in]
    fresh = system.rules.new_fighter(fighter.id, creature)
    shared = {each.name for each in fields(Fighter)} - {"profile"}
    for each in fields(fresh):
        if each.name not in shared:
            setattr(fighter, each.name, getattr(fresh, each.name))
    return str(creature.name)


def stood_in_for(lineup: Lineup) -> str:
    """`Klaus fights as Town guard; Anke fights as Bandit`."""
    fighters = lineup.fight.fighters
    return "; ".join(f"{fighters[key]} fights as {name}" for key, name in lineup.stand_ins.items())


def _why_left_out(fighter: Fighter, last_round: int) -> str:
    if fighter.status not in ("fighting", "waiting"):
        return ""
    if fighter.status == "waiting" and not fighter.arrives:
        return "waiting for the GM"
    if fighter.status == "waiting" and fighter.arrives > last_round:
        return "due after the round limit"
    return ""


def named(left_out: tuple[LeftOut, ...]) -> str:
    """`Wolf 1, Wolf 2 (waiting for the GM); Troll (due after the round limit)`."""
    by_reason = defaultdict(list)
    for name, why in left_out:
        by_reason[why].append(name)
    return "; ".join(f"{', '.join(names)} ({why})" for why, names in by_reason.items())


def foe_kinds(system: AnySystem, lineup: Lineup) -> dict[str, list[int]]:
    """The foes still to be beaten, by their name without its number. The most numerous come first.

    Mounts are not among them, since they come and go with their riders.
    """
    kinds = defaultdict(list)
    for fighter in lineup.fight.fighters.values():
        if fighter.side != lineup.sides[0] and fighter.rider is None and roster.takes_part(system, fighter):
            kinds[roster.stem(fighter.name)].append(fighter.id)
    return dict(sorted(kinds.items(), key=lambda kind: -len(kind[1])))
