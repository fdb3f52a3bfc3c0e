"""What a fighter may do now. The panel's suggestions and the forecast's tactic both rank this list."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import NamedTuple

from affray.engine.model import Value
from affray.engine.turn.actions import Intent
from affray.systems.scarterra.actions import ready, special
from affray.systems.scarterra.actions.listed import ACTIONS
from affray.systems.scarterra.attack.manoeuvres import BRAWL, BY_ID, Manoeuvre, preconditions
from affray.systems.scarterra.attack.plan import Wielded, wielded
from affray.systems.scarterra.magic import casting
from affray.systems.scarterra.state import hands
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import REMEMBERED, Snapshot, snapshot_of, unhurt


class Way(NamedTuple):
    """One way to take an action. It names no actor, so fighters who are alike can share a ranking."""

    action: str
    weapon: str | None = None
    settings: Mapping[str, Value] = MappingProxyType({})
    # Whom a spell is for, if not just the chosen target.
    targets: tuple[int, ...] = ()

    def given(self, **settings: Value) -> "Way":
        return Way(self.action, self.weapon, {**self.settings, **settings}, self.targets)

    def intent(self, actor: ScarterraFighter, target: ScarterraFighter | None) -> Intent:
        id, weapon, settings, targets = self
        if targets:
            return Intent(actor.id, id, targets[0], weapon, settings=settings, others=targets[1:])
        action = ACTIONS[id]
        aimed = target.id if target and (action.targets or action.heads_for_target) else None
        return Intent(actor.id, id, aimed, weapon, settings=settings)


def legal_actions(
    fight: ScarterraFight, actor: ScarterraFighter, target: ScarterraFighter | None, ranked: Iterable[Way]
) -> Iterator[Intent]:
    """Those of the ways that no rule refuses, in their order. Only as many are looked at as are asked for."""
    for way in ranked:
        action, intent = ACTIONS[way.action], way.intent(actor, target)
        if (target or action.targets != "opponent") and not action.refusals(fight, intent):
            yield intent


def ways_to(
    fight: ScarterraFight, actor: ScarterraFighter, target: ScarterraFighter | None, *actions: str
) -> Iterator[Way]:
    """An attack comes once for each weapon that suits it, Cast for each spell, and Draw for each weapon."""
    for action in actions:
        if action in BY_ID:
            if target is not None:
                own, theirs = snapshot_of(actor, fight.options), snapshot_of(target, fight.options)
                attacks = ways_to_attack(unhurt(own), unhurt(theirs), fight.holds(actor, target))
                yield from (way for way in attacks if way.action == action)
        elif action == casting.CAST.id:
            yield from (Way(action, settings={casting.SPELL: id}) for id in casting.castable(actor))
        elif action == special.SPECIAL.id:
            yield from (Way(action, settings={special.ABILITY: id}) for id in special.specials_of(actor))
        elif action in (ready.DRAW.id, ready.PICK_UP.id):
            yield from (Way(action, settings={ready.WHICH: key}) for key in ready.found(fight, actor, action))
        else:
            yield Way(action)


@lru_cache(maxsize=REMEMBERED)
def ways_to_attack(attacker: Snapshot, target: Snapshot, holder: bool) -> Sequence[Way]:
    """The part of `ways_to` that rests on the two snapshots alone."""
    return [
        way
        for way, manoeuvre, using in _armed_for(attacker)
        if not preconditions(manoeuvre, attacker, target, using.weapon, holder=holder)
    ]


@lru_cache(maxsize=REMEMBERED)
def _armed_for(attacker: Snapshot) -> Sequence[tuple[Way, Manoeuvre, Wielded]]:
    found = []
    for manoeuvre in BY_ID.values():
        wanted = hands.at_hand(attacker) if manoeuvre is BRAWL else (None,)
        for using in dict.fromkeys(wielded(manoeuvre, attacker, key) for key in wanted):
            if using is not None:
                found.append((Way(manoeuvre.id, using.id or None), manoeuvre, using))
    return found
