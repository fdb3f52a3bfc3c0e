"""What is known of a step's lines only once the step is over: whom a blow killed, and what was unseen."""

from collections.abc import Sequence
from dataclasses import replace

from affray.engine.session.log import Blow, Line
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter

_FALLS = {"dead": ("kills", "is killed"), "out": ("fells", "goes down")}


def ended(lines: Sequence[Line], before: AnyFight, after: AnyFight, *, cast: bool = False) -> list[Line]:
    """A blow is logged before its critical is rolled, so it cannot know by itself that it has killed."""
    last_on = {line.blow.target: line for line in lines if line.blow and line.blow.landed}
    finished = []
    for line in lines:
        blow = line.blow
        if blow and last_on.get(blow.target) is line:
            blow = _with_fall(blow, before, after)
        if blow:
            turn = (before.round, before.turn or 0)
            blow = replace(blow, spell=cast, turn=turn, target_unseen=_unseen(after, blow.target))
        unseen = any(_unseen(after, key) for key in line.names or ())
        finished.append(replace(line, blow=blow, unseen=unseen))
    return finished


def out_of_sight(fighter: Fighter) -> bool:
    return fighter.hidden or fighter.status == "waiting"


def _unseen(fight: AnyFight, key: int) -> bool:
    return key not in fight.fighters or out_of_sight(fight.fighters[key])


def _with_fall(blow: Blow, before: AnyFight, after: AnyFight) -> Blow:
    was, target = before.fighters.get(blow.target), after.fighters.get(blow.target)
    if was is None or target is None or target.status == was.status or target.status not in _FALLS:
        return blow
    active, passive = _FALLS[target.status]
    attacker = after.fighters.get(blow.attacker) if blow.attacker is not None else None
    if blow.harm == "fatal":
        return blow
    aloud = f"{attacker} {active} {target}." if attacker else f"{target} {passive}."
    return replace(blow, harm="fatal", aloud=aloud)
