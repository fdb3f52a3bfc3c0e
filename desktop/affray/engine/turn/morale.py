"""Breaking points: a side or a group that has had enough."""

from collections.abc import Sequence
from dataclasses import replace

from affray.engine.dice.questions import Choice, Option
from affray.engine.dice.table import Table
from affray.engine.game import AnySystem
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.state.scene import BreakingPoint
from affray.engine.state.sides import FOES, PARTY

# The usual share, as a percentage.
HALF = 50
FLEE, TEST, STAND = "yes", "test", "no"
# Play does not stop for it, so the blow that brought it on costs no further key. The forecast takes `best`.
# The offer stands while play goes on, and every letter, with Shift too, has a meaning in one game or other.
OFFER = Choice(
    "Morale",
    (
        Option(FLEE, "They flee", "F5", extra=True, late=True),
        Option(TEST, "Test their will", "Shift+F5", extra=True, late=True),
        Option(STAND, "They fight on"),
    ),
    best=FLEE,
    default=STAND,
    id="morale",
)


def set_breaking_point(
    fight: AnyFight, side: str, group: str = "", *, share: int = HALF, leader: int | None = None
) -> None:
    """Replaces the one that the side or group had. With no share and no leader it then has none."""
    points = [point for point in fight.breaking_points if (point.side, point.group) != (side, group)]
    if share or leader is not None:
        points.append(BreakingPoint(side, group, share, leader))
    fight.breaking_points = tuple(points)


def breaking_point(fight: AnyFight, side: str, group: str = "") -> BreakingPoint | None:
    return next((p for p in fight.breaking_points if (p.side, p.group) == (side, group)), None)


def band_name(side: str, group: str = "") -> str:
    return f"The {group} group" if group else {PARTY: "The party", FOES: "The foes' side"}.get(side, side)


def describe(fight: AnyFight, point: BreakingPoint) -> str:
    marks = []
    if point.share:
        marks.append("half are down" if point.share == HALF else f"{point.share}% are down")
    if point.leader is not None:
        marks.append(f"{fight.fighters[point.leader]} is down")
    return f"{band_name(point.side, point.group)} breaks when {' or '.join(marks)}"


def check(system: AnySystem, table: Table, fight: AnyFight) -> None:
    """Say which breaking points have just been reached, and offer what follows."""
    for point in fight.breaking_points:
        if point.reached:
            continue
        standing, down = _band(system, fight, point)
        why = _why_it_breaks(system, fight, point, down, down + len(standing))
        if not why or not standing:
            continue
        fight.breaking_points = tuple(
            replace(each, reached=True) if each is point else each for each in fight.breaking_points
        )
        if shaken := [fighter for fighter in standing if not system.rules.scene.never_breaks(fighter)]:
            table.note("{} would break: {}", band_name(point.side, point.group), why)
            _break(system, table, fight, shaken)


def _band(system: AnySystem, fight: AnyFight, point: BreakingPoint) -> tuple[list[Fighter], int]:
    """Those who stand, and how many are down.

    Reserves count once they have entered. Mounts go where their riders go, and are not counted.
    """
    side, group, only_carries = point.side, point.group, system.rules.scene.only_carries
    standing, down = [], 0
    for fighter in fight.fighters.values():
        if fighter.side != side or (group and fighter.group != group) or fighter.status == "waiting":
            continue
        if fighter.rider is not None or only_carries(fighter):
            continue
        if _stands(system, fighter):
            standing.append(fighter)
        else:
            down += 1
    return standing, down


def _stands(system: AnySystem, fighter: Fighter) -> bool:
    return fighter.status == "fighting" and (not fighter.effects or system.rules.still_fights(fighter))


def _why_it_breaks(system: AnySystem, fight: AnyFight, point: BreakingPoint, down: int, number: int) -> str:
    if point.leader is not None:
        leader = fight.fighters[point.leader]
        if leader.status != "waiting" and not _stands(system, leader):
            return f"{leader} is down"
    if point.share and down and 100 * down >= point.share * number:
        return f"{down} of {number} are down" if down > 1 else f"1 of {number} is down"
    return ""


def _break(system: AnySystem, table: Table, fight: AnyFight, shaken: Sequence[Fighter]) -> None:
    chosen = table.ask(shaken[0], OFFER)
    if chosen == STAND:
        return
    for fighter in shaken:
        if chosen == TEST and system.rules.scene.keeps_nerve(table, fight, fighter):
            table.note("{} stands firm", fighter)
        else:
            fight.set_status(fighter, "fled")
            table.note("{} has fled", fighter)
