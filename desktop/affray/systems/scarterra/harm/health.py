"""The health track: marking it, its penalties, and what a full one means."""

from typing import Literal

from affray.engine.dice.table import Table
from affray.engine.session.log import Line
from affray.systems.scarterra.sheet.gear import DamageType
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.sheet.profile import ScarterraProfile
from affray.systems.scarterra.state import holds
from affray.systems.scarterra.state.conditions import PRONE, TRACK_FULL
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter

Fall = Literal["", "down", "dead"]

# From the bottom of the track up, which is the order of healing.
KINDS: tuple[DamageType, ...] = ("bashing", "lethal", "aggravated")
_NAMES = ("Bruised", "Injured", "Wounded", "Mauled", "Mauled", "Crippled")


def box_name(box: int | None) -> str:
    return "Incapacitated" if box is None else _NAMES[min(box, len(_NAMES) - 1)]


def state_at(profile: ScarterraProfile, levels: int) -> str:
    """What a fighter with this many boxes marked is called."""
    return box_name(None if levels == len(profile.boxes) else profile.boxes[levels - 1])


def last_box(fighter: ScarterraFighter) -> int | None:
    """The lowest box that is marked. The fighter must be hurt."""
    return fighter.profile.boxes[fighter.levels - 1]


def penalty(fighter: ScarterraFighter) -> int:
    """The dice lost: those of the last box filled, not a sum."""
    levels = fighter.bashing + fighter.lethal + fighter.aggravated
    if not levels or fighter.has("unflinching"):
        return 0
    return fighter.profile.boxes[levels - 1] or 0


def wounds_in_words(fighter: ScarterraFighter) -> str:
    return ", ".join(f"{count} {kind}" for kind in reversed(KINDS) if (count := getattr(fighter, kind)))


def hurt(
    table: Table, fight: ScarterraFight, fighter: ScarterraFighter, levels: int, kind: DamageType, zone: str
) -> None:
    """Mark levels that have got past the soak. A player with a paper sheet marks their own."""
    fighter.mark(zone, levels)
    if not levels or fighter.profile.on_paper:
        return
    stood = fighter.boxes_left
    lives = _mark(fighter, levels, kind, lethal_kills=fight.options.lethal_overflow == "kills")
    if fighter.boxes_left:
        return
    follow_track(fighter)
    holds.leave(fight, fighter)
    if not lives and fighter.status != "dead":
        fight.set_status(fighter, "dead")
        table.record(_grave, fighter, "is dead")
    elif stood:
        table.record(_grave, fighter, "is incapacitated, and falls")


def fall_from(fighter: ScarterraFighter, levels: int, kind: DamageType, options: ScarterraOptions) -> Fall:
    """What these levels would make of the fighter, who is left as it is."""
    if not levels or fighter.profile.on_paper or levels < fighter.boxes_left:
        return ""
    if not _mark(fighter.copy(), levels, kind, lethal_kills=options.lethal_overflow == "kills"):
        return "dead"
    return "down" if fighter.boxes_left else ""


def _mark(fighter: ScarterraFighter, levels: int, kind: DamageType, *, lethal_kills: bool) -> bool:
    """Empty boxes fill first, then bashing boxes worsen. False if a level finds neither."""
    filled = min(levels, fighter.boxes_left)
    setattr(fighter, kind, getattr(fighter, kind) + filled)
    over = levels - filled
    if not over:
        return True
    worsened = 0 if kind == "lethal" and lethal_kills else min(over, fighter.bashing)
    fighter.bashing -= worsened
    if kind == "aggravated":
        fighter.aggravated += worsened
    else:
        fighter.lethal += worsened
    return worsened == over


def _grave(fighter: ScarterraFighter, words: str) -> Line:
    return Line(f"{fighter} {words}", "grave")


def heal(fighter: ScarterraFighter, levels: int, kinds: tuple[DamageType, ...] = KINDS) -> int:
    """Clear boxes from the bottom of the track. Returns how many there were to clear."""
    left = levels
    for kind in kinds:
        cleared = min(left, getattr(fighter, kind))
        setattr(fighter, kind, getattr(fighter, kind) - cleared)
        left -= cleared
    if left < levels:
        _fade_marks(fighter)
    follow_track(fighter)
    return levels - left


def _fade_marks(fighter: ScarterraFighter) -> None:
    """The figure shows no more than the track holds. The oldest marks go first."""
    over, kept = sum(fighter.marks.values()) - fighter.levels, {}
    for zone, damage in fighter.marks.items():
        if damage > over:
            kept[zone] = damage - max(0, over)
        over -= damage
    fighter.marks = kept


def set_left(fighter: ScarterraFighter, left: int) -> None:
    """New marks are lethal, unless all so far are bashing."""
    more = fighter.boxes_left - max(0, left)
    if more > 0 and fighter.levels == fighter.bashing > 0:
        fighter.bashing += more
    elif more > 0:
        fighter.lethal += more
    heal(fighter, max(0, -more))


def follow_track(fighter: ScarterraFighter) -> None:
    """A full track is Incapacitated, whatever its last box says. One who comes round is still prone."""
    full = not fighter.boxes_left and not fighter.profile.on_paper
    if full and TRACK_FULL not in fighter.effects:
        fighter.gain(TRACK_FULL)
        fall(fighter)
    elif not full and TRACK_FULL in fighter.effects:
        fighter.effects = tuple(effect for effect in fighter.effects if effect != TRACK_FULL)


def fall(fighter: ScarterraFighter) -> None:
    if not fighter.has("prone"):
        fighter.gain(PRONE)
