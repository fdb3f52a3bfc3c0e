"""What a fighter in a forecast does next: it ranks the ways to act, and takes the best that is legal."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from affray.engine.state import line
from affray.engine.turn.actions import Intent
from affray.systems.scarterra.actions import costs, legal, preparing, ready
from affray.systems.scarterra.actions.costs import DefenceCost
from affray.systems.scarterra.actions.legal import Way, ways_to
from affray.systems.scarterra.attack import ground, ranges
from affray.systems.scarterra.attack.defence import Extras, best_defence
from affray.systems.scarterra.magic import spellbook
from affray.systems.scarterra.state import hands, willpower
from affray.systems.scarterra.state.conditions import UNFLINCHING, still_fights
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import REMEMBERED, Snapshot, qualities_of, snapshot_of, supposing
from affray.systems.scarterra.tactics import setups, targets
from affray.systems.scarterra.tactics.attacks import (
    CLOSE,
    RANGED,
    Candidate,
    Circumstances,
    Duel,
    best_first,
    blows,
    worth,
)
from affray.systems.scarterra.tactics.powers import powers

# A blow that takes this share of the target's health is not worth giving up for a setup or another weapon.
_GOOD_ENOUGH = 0.3
# Another weapon costs the round's defence, so it must be this many times as good: less so in a grapple,
# where there is little defence to lose or little attack to fear.
_WORTH_DRAWING, _WORTH_DRAWING_IN_A_GRAPPLE = 2.5, 1.3


class _Nature(NamedTuple):
    """What follows from a fighter's snapshot, worked out once."""

    attack: str
    # It has spells or special actions.
    gifted: bool
    attacks_twice: bool
    # It fights better against a single foe.
    duellist: bool
    doubles_up: bool
    beast: bool


@lru_cache(maxsize=REMEMBERED)
def _nature(own: Snapshot) -> _Nature:
    held = [qualities_of(own.profile.arsenal[own.hand])] if own.hand is not None else []
    defence = best_defence(own, "weapon", DefenceCost(), Extras(), True)
    return _Nature(
        attack=preparing.plain_attack(own),
        gifted=bool(spellbook.spells_of(own.profile) or own.standing.triggered.get("action")),
        attacks_twice=any(weapon.also_attacks for weapon in own.profile.weapons),
        duellist=any(standing.depends_on("duel") for standing in (*held, own.standing)),
        # The damage die is free for one who does not parry.
        doubles_up=not ready.grip_refusals(own) and (defence is None or defence.kind != "parry"),
        beast=hands.is_beast(own.profile),
    )


def next_action(fight: ScarterraFight, fighter: ScarterraFighter) -> Intent | None:
    """None ends the turn."""
    own = snapshot_of(fighter, fight.options)
    spent = fighter.a_done >= fighter.a_parts
    if spent and (fighter.extra_attacked or not _nature(own).attacks_twice):
        return None
    target = (
        targets.opponent(fight, fighter) if fighter.status == "fighting" and still_fights(fighter) else None
    )
    if target is None:
        return None
    ranked = (
        ways_to(fight, fighter, target, "extra-attack") if spent else _ranked(fight, fighter, target, own)
    )
    return next(legal.legal_actions(fight, fighter, target, ranked), None)


def _ranked(
    fight: ScarterraFight, fighter: ScarterraFighter, target: ScarterraFighter, own: Snapshot
) -> Iterator[Way]:
    """Best first. The first is nearly always legal, so the rest are weighed only when they are asked for."""
    nature = _nature(own)
    shoots, adjacent = nature.attack == "shoot", line.adjacent(fight, fighter, target)
    duel = _duel(fight, fighter, target, own, ranged=shoots)
    attacks = blows(duel, RANGED, False) if shoots else blows(duel, CLOSE, fighter.a_parts == 1)
    gifts = powers(fight, fighter, target) if nature.gifted else ()
    for share, way in gifts:
        if share > (worth(attacks) if shoots or adjacent else worth(attacks) / 2):
            yield way
    if fighter.rider is None and (fighter.effects or not adjacent or nature.attack != "strike"):
        yield from _preparations(fight, fighter, target, nature.attack)
    if shoots:
        yield from _shots(fight, fighter, target, own, attacks)
    elif adjacent and line.level(fighter) == line.level(target):
        yield from _in_melee(fight, fighter, target, duel, attacks)
    yield from (way for _, way in gifts)


def _duel(
    fight: ScarterraFight, fighter: ScarterraFighter, target: ScarterraFighter, own: Snapshot, *, ranged: bool
) -> Duel:
    band = "normal"
    if ranged and fighter.hand is not None and (yards := line.distance(fight, fighter, target)) is not None:
        band = ranges.band_at(fighter.profile.arsenal[fighter.hand], yards, thrown=False)
    circumstances = Circumstances(
        holder=bool(fighter.effects) and fight.holds(fighter, target),
        single_foe=_nature(own).duellist and not ranged and fighter.engaged in ((), (target.id,)),
        range=band,
        scene_dice=ground.dice(fighter, target, ranged=ranged),
        scene_difficulty=ground.difficulty(fight, fighter, target, ranged=ranged),
    )
    return Duel(
        own,
        snapshot_of(target, fight.options),
        target.boxes_left,
        circumstances,
        cost=costs.defence_cost(fight, target),
        split=costs.next_split_penalty(fighter),
        willed=not willpower.barred(fighter),
    )


def _preparations(
    fight: ScarterraFight, fighter: ScarterraFighter, target: ScarterraFighter, attack: str
) -> Iterator[Way]:
    if attack == "strike":
        yield from _bows(fight, fighter, target)
    for way in preparing.preparations(fight, fighter, target, attack):
        if way.action == "reload" and not costs.simple(fight):
            if costs.spare_slot(fight, fighter) == "a":
                yield from ways_to(fight, fighter, target, "load-in-haste")
            else:
                # An archer keeps half of the B action for a dodge.
                yield from (each.given(which_action="b") for each in ways_to(fight, fighter, target, "split"))
        yield way


def _bows(fight: ScarterraFight, fighter: ScarterraFighter, target: ScarterraFighter) -> Iterator[Way]:
    """For a foe who cannot be reached in this turn."""
    if fighter.at is None or fighter.engaged or fighter.acted or fighter.walked:
        return
    yards, paces = line.distance(fight, fighter, target) or 0, ground.paces(fight, fighter)
    if yards > paces.walk + paces.run + ground.ADJACENT or line.level(fighter) != line.level(target):
        for way, _, weapon in preparing.own_weapons(fight, fighter, "draw"):
            if weapon.kind == "bow" and yards <= weapon.range:
                yield way


def _shots(
    fight: ScarterraFight,
    fighter: ScarterraFighter,
    target: ScarterraFighter,
    own: Snapshot,
    shots: Sequence[Candidate],
) -> Iterator[Way]:
    """One who cannot shoot closes in, and fights there."""
    yield from (way for _, way in shots)
    if fighter.hand in fighter.unloaded:
        return
    if line.adjacent(fight, fighter, target):
        yield from (way for _, way in blows(_duel(fight, fighter, target, own, ranged=False), CLOSE, False))
    else:
        yield from preparing.approaches(fight, fighter, target)


def _in_melee(
    fight: ScarterraFight,
    fighter: ScarterraFighter,
    target: ScarterraFighter,
    duel: Duel,
    options: Sequence[Candidate],
) -> Iterator[Way]:
    own, blow = duel.attacker, worth(options)
    if _nature(own).doubles_up and not fighter.acted:
        yield from ways_to(fight, fighter, target, "double-up")
    if duel.willed and own.wounds > 1:
        unflinching = duel._replace(attacker=supposing(own, UNFLINCHING), willed=False)
        if worth(blows(unflinching, CLOSE, False)) > blow:
            yield from ways_to(fight, fighter, target, "ignore-wounds")
    others: list[Candidate] = []
    if blow < _GOOD_ENOUGH and not fighter.repeating:
        yield from _other_weapons(fight, fighter, duel, blow)
        if not (own.has("held") or _nature(own).beast):
            others += setups.setups(duel, targets.company(fight, fighter, target))
    if own.has("held") and (spared := setups.escape(fight, fighter)) > 0:
        escapes = ways_to(fight, fighter, target, "escape")
        others += [Candidate(spared, way.given(willpower=duel.willed)) for way in escapes]
    for _, way in best_first([*options, *others]) if others else options:
        yield way


def _other_weapons(
    fight: ScarterraFight, fighter: ScarterraFighter, duel: Duel, blow: float
) -> Iterator[Way]:
    """A dagger for a grapple, say, if the B action is still there to draw it."""
    if len(fighter.profile.weapons) < 2 or fighter.acted or costs.spare_slot(fight, fighter) != "b":
        return
    grapple = duel.target.has("grappling") or duel.attacker.has("grappling")
    needed = blow * (_WORTH_DRAWING_IN_A_GRAPPLE if grapple else _WORTH_DRAWING)
    for way, place, weapon in preparing.own_weapons(fight, fighter, "draw"):
        if weapon.kind == "melee":
            rearmed = duel._replace(attacker=supposing(duel.attacker, hand=place))
            if worth(blows(rearmed, CLOSE, False)) > needed:
                yield way
