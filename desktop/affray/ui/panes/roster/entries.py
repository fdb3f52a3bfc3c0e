"""What the rules and the state of play add to a row of the combatant lists."""

from collections.abc import Mapping

from affray.engine.present.views import Badge
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.state.scene import ALTITUDE_LABELS, COVER_LABELS
from affray.engine.state.sides import FOES, PARTY
from affray.engine.turn import morale
from affray.ui.panes.roster.row import RosterRow, plain_entry
from affray.ui.play.view import View


def entry(view: View, letters: Mapping[int, str], fighter: Fighter) -> RosterRow:
    fight, present = view.fight, view.system.present
    fighting = fighter.status == "fighting"
    badges = _scene_badges(fight, fighter)
    if fighting:
        badges += present.badges(fighter)
    badges.sort(key=lambda badge: badge.helpful)
    if fighter.hidden:
        badges.insert(0, Badge("Hidden", True, "The players' display leaves it out until it acts"))
    if fighter.side not in (PARTY, FOES):
        badges.insert(0, Badge(fighter.side, True, "Its side"))
    ids = dict.fromkeys(key for each in fight.pair(fighter) for key in each.engaged)
    others = [fight.fighters[key] for key in ids]
    names = ", ".join(other.name for other in others)
    by_letter = " ".join(letters.get(other.id, other.name) for other in others)
    initiative = view.initiatives.get(fighter.id, fighter.initiative)
    parts = {view.target: "target", view.actor.id if view.actor else None: "acting"}
    return plain_entry(fight, letters, fighter)._replace(
        profile=fighter.profile,
        initiative="" if initiative is None else str(initiative),
        gauge=present.gauge(fighter),
        badges=tuple(badges),
        defences=" ".join(present.defences(fight, fighter)) if fighting else "",
        engaged=by_letter if len(others) > 1 or badges else names,
        engaged_names=names,
        part=parts.get(fighter.id, ""),
        selected=fighter.id in view.picked,
    )


def _scene_badges(fight: AnyFight, fighter: Fighter) -> list[Badge]:
    badges = []
    if fighter.altitude != "ground":
        badges.append(Badge(ALTITUDE_LABELS[fighter.altitude].capitalize(), True))
    if fighter.cover != "none":
        badges.append(Badge(COVER_LABELS[fighter.cover].capitalize(), True, "Lost when it moves"))
    led = [point for point in fight.breaking_points if point.leader == fighter.id and not point.reached]
    if led:
        badges.append(Badge("Leader", True, ". ".join(morale.describe(fight, point) for point in led)))
    return badges
