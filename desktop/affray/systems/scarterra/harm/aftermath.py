"""After the fight: what lasts, and natural healing."""

from typing import NamedTuple

from affray.engine.dice.sums import Term
from affray.engine.dice.table import Table
from affray.engine.turn.actions import Setting, Tool
from affray.systems.scarterra.actions import gm_tools
from affray.systems.scarterra.actions.gm_tools import ScarterraTool, Values
from affray.systems.scarterra.attack import shields
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.magic import reserves
from affray.systems.scarterra.pool import Pool, difficulty, roll
from affray.systems.scarterra.state import hands, willpower
from affray.systems.scarterra.state.conditions import DRAINED_OUT
from affray.systems.scarterra.state.fighter import SHIELD_LEVELS, ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of


class _Mending(NamedTuple):
    bashing_hours: int
    time: str
    difficulty: int


_MENDING: dict[health.Severity, _Mending] = {
    "bruised": _Mending(1, "a day", 3),
    "injured": _Mending(1, "5 days", 4),
    "wounded": _Mending(1, "a month", 5),
    "mauled": _Mending(3, "3 months", 6),
    "crippled": _Mending(6, "4 months", 7),
    "incapacitated": _Mending(12, "5 months", 8),
}


def _mending(fighter: ScarterraFighter, level: int) -> _Mending:
    return _MENDING[health.severity(fighter.profile.boxes[level - 1])]


def _hours(fighter: ScarterraFighter) -> list[int]:
    """What each bashing box takes, the lowest first."""
    levels = range(fighter.levels, fighter.levels - fighter.bashing, -1)
    return [_mending(fighter, level).bashing_hours for level in levels]


def _rest(table: Table, fight: ScarterraFight, fighter: ScarterraFighter, values: Values) -> None:
    if fighter.status == "dead":
        table.note("{} is dead, and rest heals nothing", fighter)
        return
    hours, healed = int(values["hours"]), 0
    for needed in _hours(fighter):
        hours -= needed
        if hours >= 0:
            healed += 1
    health.heal(fighter, healed, ("bashing",))
    fighter.fatigue = fighter.fatigue_checks = 0
    fighter.lose("unconscious")
    table.note("{} rests, and heals {} bashing", fighter, healed)


def _convalesce(table: Table, fight: ScarterraFight, fighter: ScarterraFighter, values: Values) -> None:
    deep = fighter.lethal + fighter.aggravated
    if not deep or fighter.status == "dead":
        table.note("{} has no lethal or aggravated box that can heal", fighter)
        return
    box = health.box_name(fighter.profile.boxes[deep - 1])
    size, mending = snapshot_of(fighter, fight.options).pool(("stamina",)), _mending(fighter, deep)
    pool = Pool("Healing", size, difficulty(Term(mending.difficulty, box)), id="healing")
    mended = roll(table, fighter, pool).successes > 0
    # The bashing below it is gone in hours.
    health.heal(fighter, fighter.bashing + 1 if mended else fighter.bashing)
    table.note(
        "After {}, {}'s {} box {}", mending.time, fighter, box, "heals" if mended else "has not healed"
    )


TOOLS: tuple[ScarterraTool, ...] = (
    Tool(
        "rest",
        "Rest",
        "Bashing heals by the hour, the lowest box first: 1 hour a box, but 3 for Mauled, 6 for Crippled and "
        "12 for Incapacitated.",
        _rest,
        (Setting("hours", "Hours", 8, low=1),),
    ),
    Tool(
        "convalesce",
        "Convalesce",
        "The lowest lethal or aggravated box takes from a day to five months, and then a Stamina roll.",
        _convalesce,
    ),
    gm_tools.HEAL,
    gm_tools.WILLPOWER,
    gm_tools.RESERVE,
    gm_tools.SHIELD,
)


def sentences(fighter: ScarterraFighter) -> list[str]:
    if fighter.status == "dead":
        return ["Dead."]
    told = ["Wounds are on the player's sheet."] if fighter.profile.on_paper else []
    if DRAINED_OUT in fighter.effects:
        told.append("Incapacitated while an attribute is drained to 0.")
    if fighter.levels:
        told.append(f"{health.state_at(fighter.profile, fighter.levels)}: {health.wounds_in_words(fighter)}.")
    if hours := sum(_hours(fighter)):
        told.append(f"The bashing heals in {hours} {'hours' if hours > 1 else 'hour'}.")
    if deep := fighter.lethal + fighter.aggravated:
        mending = _mending(fighter, deep)
        told.append(
            f"The next box takes {mending.time} and a Stamina roll at difficulty {mending.difficulty}."
        )
    if fighter.willpower_spent:
        told.append(f"Willpower {willpower.points(fighter)} of {fighter.profile.willpower}.")
    for attribute, dots in health.drained_dots(fighter).items():
        told.append(f"{attribute.title()} is drained by {dots}.")
    told += [
        f"{reserves.in_words(fighter, power)}." for power in reserves.NAMES if reserves.spent(fighter, power)
    ]
    if fighter.shield_damage:
        told.append(f"Shield {shields.label(fighter)}, {fighter.shield_damage} of {SHIELD_LEVELS} marked.")
    return told + [f"{fighter.profile.arsenal[place].name} broken." for place in fighter.broken]


def carried(fighter: ScarterraFighter) -> ScarterraFighter:
    """Dropped weapons are picked up, and bows are loaded."""
    kept = ScarterraFighter(fighter.id, fighter.name, fighter.profile, fighter.side)
    for name in (
        *health.KINDS,
        "shield_damage",
        "willpower_spent",
        "quintessence_spent",
        "mana_spent",
        "broken",
    ):
        setattr(kept, name, getattr(fighter, name))
    kept.effects = tuple(effect for effect in fighter.effects if effect.ends in ("treated", "never"))
    hands.take_first(kept)
    health.follow_track(kept)
    return kept
