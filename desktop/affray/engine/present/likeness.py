"""A fighter as it looks from across the room: no number, and no name of a weapon or an effect."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal, NamedTuple

from affray.engine.present.looks import Look, gear_drawing, look_of
from affray.engine.present.views import Held, Material, Sheet

if TYPE_CHECKING:
    from affray.engine.game import AnySystem
    from affray.engine.state.effects import Effect
    from affray.engine.state.fight import AnyFight
    from affray.engine.state.fighter import Fighter
    from affray.engine.state.profile import Profile

Pose = Literal["standing", "stunned", "held", "prone", "helpless", "dead", "winding up", "striking"]
Injury = Literal["bleeding", "useless", "lost", "lost hand", "dented"]

# The first that applies is shown.
_POSES: dict[Pose, set[str]] = {
    "helpless": {"helpless", "unconscious", "incapacitated", "asleep"},
    "prone": {"prone"},
    "held": {"held", "grappled", "snared"},
    "stunned": {"stunned", "dazed", "disoriented"},
}
_USELESS = {"arm unusable", "hand unusable", "wing unusable", "lame"}
_ARMOUR_STATS = {"armour", "soak dice"}


class Likeness(NamedTuple):
    look: Look
    # What each zone of its hit chart wears.
    zones: tuple[tuple[str, Material], ...] = ()
    held: tuple[Held, ...] = ()
    pose: Pose = "standing"
    injuries: frozenset[tuple[str, Injury]] = frozenset()
    burning: bool = False
    # It has magical armour.
    warded: bool = False
    # Whom it rides, or who rides it.
    mount: Likeness | None = None
    rider: Likeness | None = None
    # It has turned towards the viewer's right, to face a foe.
    turned: bool = False


class Face(NamedTuple):
    look: Look
    # The id of the GM's own picture, or "".
    picture: str = ""


def face_of(profile: Profile) -> Face:
    return Face(look_of(profile), profile.styling.picture)


def likeness_of(
    system: AnySystem, fight: AnyFight, fighter: Fighter, sheet: Sheet | None = None, *, secrets: bool = False
) -> Likeness:
    """With `secrets`, a hidden mount or rider is left out."""
    likeness = _alone(fighter, sheet or system.present.sheet(fight, fighter))
    mount = fight.mount_of(fighter)
    other = mount or fight.rider_of(fighter)
    if other is None or (secrets and other.hidden):
        return likeness
    partner = _alone(other, system.present.sheet(fight, other))
    return likeness._replace(mount=partner) if mount else likeness._replace(rider=partner)


def pose_of(fighter: Fighter) -> Pose:
    if fighter.status == "dead":
        return "dead"
    if fighter.status == "out":
        return "helpless"
    conditions = fighter.conditions
    return next((pose for pose, words in _POSES.items() if not words.isdisjoint(conditions)), "standing")


def _alone(fighter: Fighter, sheet: Sheet) -> Likeness:
    held = (
        item._replace(label="", drawing=gear_drawing(item.label, item.drawing, item.shape))
        for item in sheet.held
    )
    return Likeness(
        look=look_of(fighter.profile),
        zones=tuple((zone.id, zone.material) for zone in sheet.zones),
        held=tuple(item for item in held if item.drawing != "nothing"),
        pose=pose_of(fighter),
        injuries=frozenset(_injuries(fighter, sheet)),
        burning=fighter.has("burning"),
        warded=any(map(_wards, fighter.effects)),
    )


def _injuries(fighter: Fighter, sheet: Sheet) -> Iterator[tuple[str, Injury]]:
    for zone in sheet.zones:
        if zone.dented:
            yield zone.id, "dented"
    for effect in fighter.effects:
        if "bleeding" in effect.conditions:
            yield effect.zone or "body", "bleeding"
        if effect.zone in (None, "head", "body") or _USELESS.isdisjoint(effect.conditions):
            continue
        assert effect.zone
        if effect.ends != "never":
            yield effect.zone, "useless"
        else:
            yield effect.zone, "lost hand" if "hand unusable" in effect.conditions else "lost"


def _wards(effect: Effect) -> bool:
    if any(stat in _ARMOUR_STATS and value > 0 for stat, value in effect.modifiers):
        return True
    return effect.helpful and any(clause.what in _ARMOUR_STATS for clause in effect.standing)
