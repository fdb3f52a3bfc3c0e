"""The health track: marking it, its penalties, and what a full one means."""

from typing import Literal

from affray.engine.dice.table import Table
from affray.engine.session.log import Line
from affray.engine.state.effects import Effect
from affray.systems.scarterra.sheet.gear import DamageType
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.sheet.profile import ScarterraProfile
from affray.systems.scarterra.state import holds
from affray.systems.scarterra.state.conditions import DRAINED_OUT, PRONE, TRACK_FULL, drained
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import dots_of, felt, standing_of

Fall = Literal["", "down", "dead"]

# From the bottom of the track up, which is the order of healing.
KINDS: tuple[DamageType, ...] = ("bashing", "lethal", "aggravated")
Severity = Literal["bruised", "injured", "wounded", "mauled", "crippled", "incapacitated"]
# By the dice that the box costs.
_SEVERITIES: tuple[Severity, ...] = ("bruised", "injured", "wounded", "mauled", "mauled", "crippled")


def severity(box: int | None) -> Severity:
    return "incapacitated" if box is None else _SEVERITIES[min(box, len(_SEVERITIES) - 1)]


def box_name(box: int | None) -> str:
    return severity(box).capitalize()


def state_at(profile: ScarterraProfile, levels: int) -> str:
    """What a fighter with this many boxes marked is called."""
    return box_name(None if levels == len(profile.boxes) else profile.boxes[levels - 1])


def last_box(fighter: ScarterraFighter) -> int | None:
    """The lowest box that is marked. The fighter must be hurt."""
    return fighter.profile.boxes[fighter.levels - 1]


def penalty(fighter: ScarterraFighter) -> int:
    """The dice that wounds cost."""
    return felt(standing_of(fighter.profile, fighter.effects), fighter.box_penalty)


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


def mend(table: Table, fighter: ScarterraFighter, levels: int, only: DamageType | None) -> None:
    """Heal, and say what is left."""
    if fighter.profile.on_paper:
        table.note("{} heals {}, for the player to clear", fighter, f"{levels} {only}" if only else levels)
    else:
        healed = heal(fighter, levels, (only,) if only else KINDS)
        left = wounds_in_words(fighter)
        table.note("{} heals {}, {}", fighter, healed, f"leaving {left}" if left else "and is unhurt")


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
    """A full track is Incapacitated, whatever its last box says. So is an attribute drained to nothing."""
    known = not fighter.profile.on_paper
    _incapacitate(fighter, TRACK_FULL, known and not fighter.boxes_left)
    _incapacitate(fighter, DRAINED_OUT, known and fighter.has("drained") and _drained_out(fighter))


def _incapacitate(fighter: ScarterraFighter, effect: Effect, holds_now: bool) -> None:
    """One who comes round is still prone."""
    if holds_now and effect not in fighter.effects:
        fighter.gain(effect)
        fall(fighter)
    elif not holds_now and effect in fighter.effects:
        fighter.effects = tuple(other for other in fighter.effects if other != effect)


def drained_dots(fighter: ScarterraFighter) -> dict[str, int]:
    return {name: -dots for e in fighter.effects if "drained" in e.conditions for name, dots in e.modifiers}


def _drained_out(fighter: ScarterraFighter) -> bool:
    standing = standing_of(fighter.profile, fighter.effects)
    return any(dots_of(fighter.profile, standing, name) == 0 for name in drained_dots(fighter))


def drain(table: Table, fight: ScarterraFight, fighter: ScarterraFighter, attribute: str, dots: int) -> None:
    """An attribute goes no lower than 0."""
    profile, stood = fighter.profile, not fighter.has("incapacitated")
    if not profile.on_paper:
        dots = min(dots, dots_of(profile, standing_of(profile, fighter.effects), attribute))
    if dots <= 0:
        return
    _set_drained(fighter, attribute, drained_dots(fighter).get(attribute, 0) + dots)
    table.note("{} loses {} {} of {}", fighter, dots, "dot" if dots == 1 else "dots", attribute.title())
    if stood and fighter.has("incapacitated"):
        holds.leave(fight, fighter)
        table.record(_grave, fighter, "is incapacitated, and falls")


def restore(fighter: ScarterraFighter, dots: int) -> int:
    """Give drained dots back, to the lowest attribute first. Returns how many there were to give."""
    given = 0
    while given < dots and (lost := drained_dots(fighter)):
        lowest = min(lost, key=lambda name: fighter.profile.dots(name) - lost[name])
        _set_drained(fighter, lowest, lost[lowest] - 1)
        given += 1
    return given


def _set_drained(fighter: ScarterraFighter, attribute: str, dots: int) -> None:
    for effect in fighter.effects:
        if "drained" in effect.conditions and attribute in dict(effect.modifiers):
            fighter.shed(effect)
    if dots:
        fighter.gain(drained(attribute, dots))
    follow_track(fighter)


def fall(fighter: ScarterraFighter) -> None:
    if not fighter.has("prone"):
        fighter.gain(PRONE)
