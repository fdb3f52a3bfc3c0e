"""Range, ammunition and reloading."""

from functools import lru_cache

from affray.engine.dice.table import Table
from affray.engine.turn.actions import Intent, Preview, Refusal, Setting
from affray.systems.wfrp2e.actions.costs import (
    FREE,
    WfrpAction,
    halves_in_hand,
    hindrances,
    refuse,
    spend,
    target_of,
)
from affray.systems.wfrp2e.actions.reach import out_of_sight
from affray.systems.wfrp2e.attack.engagement import in_melee
from affray.systems.wfrp2e.attack.ground import band_of, bands, yards_to
from affray.systems.wfrp2e.sheet.gear import time_taken
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import Wielded, let_go
from affray.systems.wfrp2e.state.numbers import Numbers
from affray.systems.wfrp2e.state.snapshot import Snapshot, snapshot_of

SIGHT = Setting("sight", "Line of sight", True, help="Allies and foes both block a shot.")
_YARDS = Setting("yards", "Yards (0: as the line has it)", 0, high=9999)


def range_setting(shooter: WfrpFighter, wielded: Wielded) -> Setting:
    known = wielded.index is not None
    if known and shooter.at is not None:
        return _YARDS
    choices = {
        band: f"{band}, to {reach} yd" if known else band for band, reach in bands(wielded.weapon).items()
    }
    return Setting("range", "Range", "short", choices, "B", kept_by="actor", prominent=True)


@lru_cache(maxsize=256)
def reload_time(own: Numbers, wielded: Wielded) -> int:
    weapon = wielded.weapon
    halves = weapon.reload if wielded.trained else weapon.untrained_reload or weapon.reload
    kind = ["gunpowder"] if weapon.group in ("Gunpowder", "Engineer") else []
    return max(FREE, halves + own.total("reload time", kind))


def ammunition(fighter: WfrpFighter, wielded: Wielded) -> int | None:
    """None if it is not counted."""
    full = wielded.weapon.ammunition
    return None if full is None or wielded.index is None else max(0, full - fighter.kit[wielded.index].spent)


def why_silent(fighter: WfrpFighter, wielded: Wielded) -> str:
    """What keeps a missile weapon from being fired now."""
    if wielded.thrown or wielded.index is None:
        return ""
    item = fighter.kit[wielded.index]
    if item.jammed:
        return f"{wielded} is jammed, until a Trade (Gunsmith) test clears it"
    if ammunition(fighter, wielded) == 0:
        return f"{wielded} is out of ammunition"
    return "" if item.shots else f"{wielded} is not loaded: reload it first"


def shot_refusals(
    fight: WfrpFight, fighter: WfrpFighter, wielded: Wielded, intent: Intent, *, standard: bool
) -> list[Refusal]:
    band, silent = band_of(fight, intent, wielded), why_silent(fighter, wielded)
    reach = max(bands(wielded.weapon).values())
    yards = yards_to(fight, intent)
    beyond = (
        "The target is out of range" if yards is None else f"The target is out of range, {yards} yards off"
    )
    return out_of_sight(fighter, target_of(fight, intent)) + refuse(
        (silent, silent),
        (
            in_melee(fight, fighter) and not wielded.weapon.fires_in_melee,
            "A shooter who is engaged in melee can fire only a pistol or crossbow pistol",
        ),
        (not intent.settings.get("sight", True), "A shot needs line of sight"),
        (band not in bands(wielded.weapon), f"{beyond}: {wielded} reaches {reach} yards"),
        (
            band == "extreme" and not (standard and fighter.has("aiming")),
            "A shot at extreme range needs an aim first",
        ),
    )


def loaded(fighter: WfrpFighter, own: Snapshot) -> list[Wielded]:
    return [
        wielded for wielded in own.hands.launchers if not wielded.closed and not why_silent(fighter, wielded)
    ]


def shoots_swiftly(fighter: WfrpFighter, own: Snapshot, wielded: Wielded) -> bool:
    if wielded.thrown:
        # Of a weapon on paper, the player is the judge.
        return wielded.index is None
    paired = wielded.weapon.fires_in_melee and has_two_pistols(fighter, own)
    return wielded.weapon.shots > 1 or reload_time(own.numbers, wielded) == FREE or paired


def keeps_shooting(fighter: WfrpFighter, own: Snapshot, wielded: Wielded) -> bool:
    """Whether a later attack of a swift one may be this shot. One of two pistols is empty by then."""
    return shoots_swiftly(fighter, own, wielded) or (wielded.weapon.fires_in_melee and fighter.paired_pistols)


def has_two_pistols(fighter: WfrpFighter, own: Snapshot) -> bool:
    if len(own.hands.launchers) < 2:
        return False
    return sum(each.weapon.fires_in_melee for each in loaded(fighter, own)) > 1


def fire(fighter: WfrpFighter, own: Numbers, wielded: Wielded) -> None:
    """A reload that is free happens by itself."""
    if wielded.index is None:
        return
    if wielded.thrown:
        let_go(fighter, wielded.index)
        return
    item = fighter.kit[wielded.index]
    shots = item.shots - 1 if item.shots > 1 or reload_time(own, wielded) else wielded.weapon.shots
    fighter.change_item(wielded.index, shots=max(0, shots), spent=item.spent + 1, loosed=item.loosed + 1)


def _to_reload(fight: WfrpFight, intent: Intent) -> tuple[WfrpFighter, Wielded | None, int]:
    """The actor, its weapon, and the half actions that the load still needs."""
    actor = fight.fighters[intent.actor]
    own = snapshot_of(actor, fight.options)
    if not own.hands.launchers:
        return actor, None, FREE
    wielded = _emptiest(actor, own.hands.launchers, intent.weapon)
    item = actor.kit[wielded.index or 0]
    return (
        actor,
        wielded,
        FREE if item.shots else max(FREE, reload_time(own.numbers, wielded) - item.reloading),
    )


def _emptiest(actor: WfrpFighter, launchers: tuple[Wielded, ...], named: str | None) -> Wielded:
    if len(launchers) == 1:
        return launchers[0]
    return min(launchers, key=lambda each: (actor.kit[each.index or 0].shots > 0, each.id != named))


def _reload(table: Table, fight: WfrpFight, intent: Intent) -> None:
    actor, wielded, needed = _to_reload(fight, intent)
    if wielded is None or wielded.index is None:
        return
    halves, item = min(needed, halves_in_hand(fight, actor) or needed), actor.kit[wielded.index]
    spend(fight, actor, halves)
    if halves < needed:
        actor.change_item(wielded.index, reloading=item.reloading + halves)
        table.note("{} is reloading {}: {} to go", actor, wielded, _halves(needed - halves))
    else:
        actor.change_item(wielded.index, shots=item.shots or wielded.weapon.shots, reloading=0)
        table.note("{} reloads {}", actor, wielded)


def _halves(count: int) -> str:
    return f"a {time_taken(count)} action" if count <= 2 else f"{count} half actions"


def _reload_refusals(fight: WfrpFight, intent: Intent) -> list[Refusal]:
    actor, wielded, needed = _to_reload(fight, intent)
    if wielded is None:
        return [Refusal(f"{actor} holds no missile weapon to reload", final=True)]
    against = []
    full = actor.kit[wielded.index or 0].shots and wielded.weapon.shots <= 1
    if full and reload_time(snapshot_of(actor, fight.options).numbers, wielded) != FREE:
        against.append(Refusal(f"{wielded} is already loaded"))
    if ammunition(actor, wielded) == 0:
        against.append(Refusal(f"{wielded} is out of ammunition"))
    if wielded.closed:
        against.append(Refusal(wielded.closed))
    return against + hindrances(fight, actor, "reload", min(1, needed))


RELOAD = WfrpAction(
    "reload",
    "Reload",
    key="L",
    cost="varies",
    rule="Takes the weapon's own time. A long reload goes on over several turns, and survives interruption.",
    perform=_reload,
    refusals=_reload_refusals,
    preview=lambda fight, intent: Preview(_halves(_to_reload(fight, intent)[2])),
)
