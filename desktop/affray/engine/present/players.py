"""What the players may see. Their display is given this and nothing else."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from affray.engine.game import AnySystem
from affray.engine.present.views import Box, Sheet, Zone
from affray.engine.session.log import Blow, Line
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import PARTY, Fighter

GONE = {"dead": "dead", "fled": "fled", "surrendered": "surrendered", "out": "out of the fight"}


class Seen(NamedTuple):
    name: str
    in_party: bool
    # Numbers for the party, and words for everyone else.
    health: str
    conditions: tuple[str, ...] = ()
    acting: bool = False
    next: bool = False


class Portrait(NamedTuple):
    """A fighter as it looks from across the room: its armour and weapons, with none of their numbers."""

    who: Seen
    figure: str
    sheet: Sheet
    marks: Mapping[str, int]
    boxes: tuple[Box, ...]


class SeenBlow(NamedTuple):
    # Its place in the log, which tells one blow from the next when they read alike.
    line: int
    verdict: str
    landed: bool
    zone: str | None
    sentence: str


class PlayersView(NamedTuple):
    round: int
    order: tuple[Seen, ...]
    # Whom the last blow was aimed at or, before the first, whoever is acting.
    portrait: Portrait | None
    blow: SeenBlow | None


def players_view(system: AnySystem, fight: AnyFight, log: Sequence[Line]) -> PlayersView:
    """Pass the finished fight and log, so that a blow still waiting on a defence is in neither."""
    shown = [fighter for fighter in fight.present() if _in_sight(fight, fighter)]
    coming = _next(fight, shown)
    order = tuple(_seen(system, f)._replace(acting=f.id == fight.turn, next=f is coming) for f in shown)
    subject, blow = next((f for f in shown if f.id == fight.turn), None), None
    for index in range(len(log) - 1, -1, -1):
        line = log[index]
        if line.blow and (target := _target(fight, line, line.blow)):
            struck = line.blow.zone if line.blow.landed else None
            sentence = _sentence(system, fight, line.blow, target)
            subject, blow = target, SeenBlow(index, line.blow.verdict, line.blow.landed, struck, sentence)
            break
    return PlayersView(fight.round, order, _portrait(system, fight, subject) if subject else None, blow)


def _in_sight(fight: AnyFight, fighter: Fighter) -> bool:
    """Until the fight starts, the foes are still the GM's secret."""
    return not fighter.hidden and fighter.status != "waiting" and (fight.round > 0 or fighter.side == PARTY)


def _next(fight: AnyFight, shown: list[Fighter]) -> Fighter | None:
    by_id = {fighter.id: fighter for fighter in shown if fighter.id != fight.turn}
    same_order = fight.round and fight.options.initiative == "once"
    queue = (*fight.to_act, *(fight.order if same_order else ()))
    return next((by_id[key] for key in queue if key in by_id), None)


def _seen(system: AnySystem, fighter: Fighter) -> Seen:
    gauge, in_party = system.present.gauge(fighter), fighter.side == PARTY
    if fighter.status in GONE:
        return Seen(fighter.name, in_party, GONE[fighter.status])
    health = "" if not gauge.full else str(gauge) if in_party else gauge.words
    # The name of one of the GM's own effects may be a secret; the game's conditions are plain to see.
    conditions = tuple(word for word in fighter.conditions if word in system.rules.conditions)
    return Seen(fighter.name, in_party, health, conditions)


def _portrait(system: AnySystem, fight: AnyFight, fighter: Fighter) -> Portrait:
    sheet = system.present.sheet(fight, fighter)
    zones = tuple(Zone(zone.id, zone.label, material=zone.material) for zone in sheet.zones)
    looks = Sheet((), zones, tuple(held._replace(label="") for held in sheet.held))
    boxes = system.present.gauge(fighter).boxes if fighter.side == PARTY else ()
    return Portrait(_seen(system, fighter), fighter.profile.figure, looks, fighter.marks, boxes)


def _target(fight: AnyFight, line: Line, blow: Blow) -> Fighter | None:
    """The log outlives a rename or a removal, after which its id and its words may mean someone else."""
    target = fight.fighters.get(blow.target)
    named = target is not None and (target.name in line.text or target.name in blow.aloud)
    return target if target and named and _in_sight(fight, target) else None


def _sentence(system: AnySystem, fight: AnyFight, blow: Blow, target: Fighter) -> str:
    attacker = fight.fighters.get(blow.attacker) if blow.attacker is not None else None
    unseen = blow.attacker is not None and not (attacker and _in_sight(fight, attacker))
    if blow.aloud and not unseen and not names_a_secret(fight, blow.aloud):
        return blow.aloud
    if not blow.landed:
        return f"{target} comes to no harm."
    places = [
        zone.label.lower() for zone in system.present.sheet(fight, target).zones if zone.id == blow.zone
    ]
    return f"{target} is struck on the {places[0]}." if places else f"{target} is struck."


def names_a_secret(fight: AnyFight, sentence: str) -> bool:
    sentence = sentence.casefold()
    in_sight = {f.name.casefold(): _in_sight(fight, f) for f in fight.fighters.values()}
    # The longest first, so that a hidden "Goblin" is not found in "Goblin 2".
    for name in sorted((name for name in in_sight if name in sentence), key=len, reverse=True):
        sentence, found = re.subn(rf"(?<!\w){re.escape(name)}(?!\w)", "", sentence)
        if found and not in_sight[name]:
            return True
    return False
