"""What the players may see. Their display is given this and nothing else."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from affray.engine.game import AnySystem
from affray.engine.present.likeness import Face, Likeness, face_of, likeness_of
from affray.engine.present.strip import Knot, knots
from affray.engine.present.views import Box, Held
from affray.engine.session.endings import out_of_sight
from affray.engine.session.log import Blow, Line
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.state.line import distance
from affray.engine.state.sides import PARTY

GONE = {"dead": "dead", "fled": "fled", "surrendered": "surrendered", "out": "out of the fight"}

_MOST_OPPONENTS = 3
_HEADLINES = {"soaked": "No harm", "wounding": "Hit", "critical": "Critical", "fatal": "Down"}


class Seen(NamedTuple):
    name: str
    in_party: bool
    face: Face
    # Numbers for the party, and words for everyone else.
    health: str
    conditions: tuple[str, ...] = ()
    acting: bool = False
    next: bool = False


class Portrait(NamedTuple):
    who: Seen
    likeness: Likeness
    marks: Mapping[str, int]
    boxes: tuple[Box, ...]


class SeenBlow(NamedTuple):
    # Its place in the log, which tells one blow from the next when they read alike.
    line: int
    # The outcome in a word or two, and the sign for it: a `Blow.outcome`.
    headline: str
    outcome: str
    landed: bool
    zone: str | None
    sentence: str
    spell: bool
    attacker: Portrait | None
    target: Portrait
    # It was struck in this turn.
    fresh: bool
    # The weapon that flew, or that shot.
    thrown: Held | None = None


class PlayersView(NamedTuple):
    round: int = 0
    order: tuple[Seen, ...] = ()
    acting: Portrait | None = None
    # Those whom the acting fighter is in melee with, or else the nearest of its foes.
    opponents: tuple[Portrait, ...] = ()
    # The party, until the fight starts.
    waiting: tuple[Portrait, ...] = ()
    blow: SeenBlow | None = None
    # Who stands where on the line, and the face of each by its id.
    strip: tuple[Knot, ...] = ()
    faces: tuple[tuple[int, Face], ...] = ()


def players_view(
    system: AnySystem, fight: AnyFight, log: Sequence[Line], before: AnyFight | None = None
) -> PlayersView:
    """Pass the finished fight and log, so that a blow still waiting on a defence is in neither.

    The fight `before` the last step tells whether its blow was a throw, which the log does not record.
    """
    shown = [fighter for fighter in fight.present() if _in_sight(fight, fighter)]
    coming = _next(fight, shown)
    acting = next((fighter for fighter in shown if fighter.id == fight.turn), None)
    # A mount shares its rider's row.
    rows = [fighter for fighter in shown if not any(fighter.rider == other.id for other in shown)]
    return PlayersView(
        round=fight.round,
        order=tuple(_seen(system, f)._replace(acting=f is acting, next=f is coming) for f in rows),
        acting=_portrait(system, fight, acting) if acting else None,
        opponents=tuple(_portrait(system, fight, foe) for foe in _opponents(fight, acting, rows)),
        waiting=() if fight.round else tuple(_portrait(system, fight, fighter) for fighter in rows),
        blow=_last_blow(system, fight, log, before),
        strip=knots(fight, shown, {fighter.id: "" for fighter in shown}) if fight.round else (),
        faces=tuple((fighter.id, face_of(fighter.profile)) for fighter in shown),
    )


def is_secret(fight: AnyFight, line: Line) -> bool:
    """Whether the line speaks of anyone whom the players cannot see."""
    if line.names is None:
        return _mentions_the_unseen(fight, f"{line.text} {line.blow.aloud if line.blow else ''}")
    return line.unseen or not all(_visible(fight, key) for key in line.names if key in fight.fighters)


def _opponents(fight: AnyFight, acting: Fighter | None, shown: list[Fighter]) -> list[Fighter]:
    if acting is None:
        return []
    foes = [fighter for fighter in shown if fighter.side != acting.side]
    foes.sort(key=lambda foe: distance(fight, acting, foe) or 0)
    return ([foe for foe in foes if foe.id in acting.engaged] or foes)[:_MOST_OPPONENTS]


def _in_sight(fight: AnyFight, fighter: Fighter) -> bool:
    """Until the fight starts, the foes are still the GM's secret."""
    return not out_of_sight(fighter) and (fight.round > 0 or fighter.side == PARTY)


def _visible(fight: AnyFight, key: int | None) -> Fighter | None:
    fighter: Fighter | None = fight.fighters.get(key) if key is not None else None
    return fighter if fighter and _in_sight(fight, fighter) else None


def _next(fight: AnyFight, shown: list[Fighter]) -> Fighter | None:
    by_id = {fighter.id: fighter for fighter in shown if fighter.id != fight.turn}
    same_order = fight.round and fight.options.initiative == "once"
    queue = (*fight.to_act, *(fight.order if same_order else ()))
    return next((by_id[key] for key in queue if key in by_id), None)


def _seen(system: AnySystem, fighter: Fighter) -> Seen:
    gauge, in_party = system.present.gauge(fighter), fighter.side == PARTY
    if fighter.status in GONE:
        return Seen(fighter.name, in_party, face_of(fighter.profile), GONE[fighter.status])
    health = "" if not gauge.full else str(gauge) if in_party else gauge.words
    # The name of one of the GM's own effects may be a secret; the game's conditions are plain to see.
    conditions = tuple(word for word in fighter.conditions if word in system.rules.conditions)
    return Seen(fighter.name, in_party, face_of(fighter.profile), health, conditions)


def _portrait(system: AnySystem, fight: AnyFight, fighter: Fighter) -> Portrait:
    boxes = system.present.gauge(fighter).boxes if fighter.side == PARTY else ()
    return Portrait(
        _seen(system, fighter), likeness_of(system, fight, fighter, secrets=True), fighter.marks, boxes
    )


def _last_blow(
    system: AnySystem, fight: AnyFight, log: Sequence[Line], before: AnyFight | None
) -> SeenBlow | None:
    for index in range(len(log) - 1, -1, -1):
        line, blow = log[index], log[index].blow
        if blow is None or (target := _target(fight, line, blow)) is None:
            continue
        secret = is_secret(fight, line) or (blow.attacker is not None and not _visible(fight, blow.attacker))
        attacker = None if secret else _visible(fight, blow.attacker)
        slain = blow.outcome == "fatal" and target.status == "dead"
        return SeenBlow(
            line=index,
            headline="Slain" if slain else _HEADLINES.get(blow.outcome, blow.verdict),
            outcome=blow.outcome,
            landed=blow.landed,
            zone=blow.zone if blow.landed else None,
            sentence=blow.aloud if blow.aloud and not secret else _bare_sentence(system, fight, blow, target),
            spell=blow.spell,
            attacker=_portrait(system, fight, attacker) if attacker and attacker is not target else None,
            target=_portrait(system, fight, target),
            fresh=blow.turn in (None, (fight.round, fight.turn or 0)),
            thrown=_thrown(system, before, fight, attacker, target) if before and attacker else None,
        )
    return None


def _thrown(
    system: AnySystem, before: AnyFight, fight: AnyFight, attacker: Fighter, target: Fighter
) -> Held | None:
    """What has left the attacker's hand, or else a missile weapon in it. Nothing is thrown in a melee."""
    was = before.fighters.get(attacker.id)
    if was is None or target.id in (*was.engaged, *attacker.engaged):
        return None
    had = [item for item in likeness_of(system, before, was).held if item.state == "held"]
    has = {item.zone for item in likeness_of(system, fight, attacker).held if item.state != "dropped"}
    gone = [item for item in had if item.zone not in has]
    return next(iter(gone or [item for item in had[:1] if item.missile]), None)


def _target(fight: AnyFight, line: Line, blow: Blow) -> Fighter | None:
    """The log outlives a removal, after which an id may mean someone else."""
    target = _visible(fight, blow.target)
    if target is None or line.names is not None:
        return None if blow.target_unseen else target
    return target if target.name in line.text or target.name in blow.aloud else None


def _bare_sentence(system: AnySystem, fight: AnyFight, blow: Blow, target: Fighter) -> str:
    """What can be said of a blow without naming anyone else."""
    if blow.outcome == "fatal":
        return f"{target} is killed." if target.status == "dead" else f"{target} goes down."
    if not blow.landed:
        return f"{target} comes to no harm."
    places = [
        zone.label.lower() for zone in system.present.sheet(fight, target).zones if zone.id == blow.zone
    ]
    return f"{target} is struck on the {places[0]}." if places else f"{target} is struck."


def _mentions_the_unseen(fight: AnyFight, sentence: str) -> bool:
    """For lines saved in format 1, which have no ids."""
    sentence = sentence.casefold()
    in_sight = {f.name.casefold(): _in_sight(fight, f) for f in fight.fighters.values()}
    # The longest first, so that a hidden "Goblin" is not found in "Goblin 2".
    for name in sorted((name for name in in_sight if name in sentence), key=len, reverse=True):
        sentence, found = re.subn(rf"(?<!\w){re.escape(name)}(?!\w)", "", sentence)
        if found and not in_sight[name]:
            return True
    return False
