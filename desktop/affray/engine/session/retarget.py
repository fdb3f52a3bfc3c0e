"""A change of target in the middle of an action that has several."""

from collections.abc import Sequence
from itertools import cycle, islice

from affray.engine.errors import Illegal
from affray.engine.turn.actions import Intent, Targets


def retargeted(intent: Intent, takes: Targets, struck: Sequence[int], new: int) -> Intent:
    """Move the latest blow, and those still to come at the same fighter. Earlier ones stay where they fell.

    `struck` has the target of each blow begun so far.
    """
    count = len(intent.targets) if takes.area else max(takes.most, len(intent.targets))
    planned = list(islice(cycle(intent.targets), count))
    place = _latest_place(planned, struck)
    old = planned[place]
    if takes.area and new != old and new in planned:
        raise Illegal("That one is inside the area already")
    first, *others = [*planned[:place], *(new if key == old else key for key in planned[place:])]
    partly = tuple(new if key == old else key for key in intent.partly)
    return intent._replace(target=first, others=tuple(others), partly=partly)


def _latest_place(planned: Sequence[int], struck: Sequence[int]) -> int:
    """A missile at someone who has fallen is never begun, so the two lists can differ."""
    place = -1
    for target in struck:
        if target in planned[place + 1 :]:
            place = planned.index(target, place + 1)
    return max(0, place)
