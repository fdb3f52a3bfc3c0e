"""Range, ammunition and reloading."""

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
from affray.systems.wfrp2e.state.snapshot import snapshot_of

SIGHT = Setting("sight", "Line of sight", True, help="Allies and foes both block a shot.")
_YARDS = Setting("yards", "Yards (0: as the line has it)", 0, high=9999)


def range_setting(shooter: WfrpFighter, way: Wielded) -> Setting:
    known = way.index is not None
    if known and shooter.at is not None:
        return _YARDS
    choices = {band: f"{band}, to {reach} yd" if known else band for band, reach in bands(way.weapon).items()}
    return Setting("range", "Range", "short", choices, "B", kept_by="actor", prominent=True)


def reload_time(fighter: WfrpFighter, way: Wielded) -> int:
    weapon = way.weapon
    halves = weapon.reload if way.trained else weapon.untrained_reload or weapon.reload
    kind = ["gunpowder"] if weapon.group in ("Gunpowder", "Engineer") else []
    return max(FREE, halves + snapshot_of(fighter).total("reload time", kind))


def ammunition(fighter: WfrpFighter, way: Wielded) -> int | None:
    """None if it is not counted."""
    full = way.weapon.ammunition
    return None if full is None or way.index is None else max(0, full - fighter.kit[way.index].spent)


def why_silent(fighter: WfrpFighter, way: Wielded) -> str:
    """What keeps a missile weapon from being fired now."""
    if way.thrown or way.index is None:
        return ""
    item = fighter.kit[way.index]
    if item.jammed:
        return f"{way} is jammed, until a Trade (Gunsmith) test clears it"
    if ammunition(fighter, way) == 0:
        return f"{way} is out of ammunition"
    return "" if item.shots else f"{way} is not loaded: reload it first"


def shot_refusals(
    fight: WfrpFight, fighter: WfrpFighter, way: Wielded, intent: Intent, *, standard: bool
) -> list[Refusal]:
    band, silent = band_of(fight, intent, way), why_silent(fighter, way)
    reach = max(bands(way.weapon).values())
    yards = yards_to(fight, intent)
    beyond = (
        "The target is out of range" if yards is None else f"The target is out of range, {yards} yards off"
    )
    return out_of_sight(fighter, target_of(fight, intent)) + refuse(
        (silent, silent),
        (
            in_melee(fight, fighter) and not way.weapon.fires_in_melee,
            "A shooter who is engaged in melee can fire only a pistol or crossbow pistol",
        ),
        (not intent.settings.get("sight", True), "A shot needs line of sight"),
        (band not in bands(way.weapon), f"{beyond}: {way} reaches {reach} yards"),
        (
            band == "extreme" and not (standard and fighter.has("aiming")),
            "A shot at extreme range needs an aim first",
        ),
    )


def loaded(fighter: WfrpFighter) -> list[Wielded]:
    missiles = (way for way in snapshot_of(fighter).hands.ready if way.ranged and not way.thrown)
    return [way for way in missiles if not way.closed and not why_silent(fighter, way)]


def shoots_swiftly(fighter: WfrpFighter, way: Wielded) -> bool:
    if way.thrown:
        # Of a weapon on paper, the player is the judge.
        return way.index is None
    paired = way.weapon.fires_in_melee and has_two_pistols(fighter)
    return way.weapon.shots > 1 or reload_time(fighter, way) == FREE or paired


def keeps_shooting(fighter: WfrpFighter, way: Wielded) -> bool:
    """Whether a later attack of a swift one may be this shot. One of two pistols is empty by then."""
    return shoots_swiftly(fighter, way) or (way.weapon.fires_in_melee and fighter.paired_pistols)


def has_two_pistols(fighter: WfrpFighter) -> bool:
    return fighter.off is not None and sum(each.weapon.fires_in_melee for each in loaded(fighter)) > 1


def fire(fighter: WfrpFighter, way: Wielded) -> None:
    """A reload that is free happens by itself."""
    if way.index is None:
        return
    if way.thrown:
        let_go(fighter, way.index)
        return
    item = fighter.kit[way.index]
    shots = item.shots - 1 if item.shots > 1 or reload_time(fighter, way) else way.weapon.shots
    fighter.change_item(way.index, shots=max(0, shots), spent=item.spent + 1, loosed=item.loosed + 1)


def _to_reload(fight: WfrpFight, intent: Intent) -> tuple[WfrpFighter, Wielded | None, int]:
    """The actor, its weapon, and the half actions that the load still needs."""
    actor = fight.fighters[intent.actor]
    ways = [way for way in snapshot_of(actor).hands.ready if way.ranged and not way.thrown]
    ways.sort(key=lambda way: (actor.kit[way.index or 0].shots > 0, way.id != intent.weapon))
    if not ways:
        return actor, None, FREE
    item = actor.kit[ways[0].index or 0]
    return actor, ways[0], FREE if item.shots else max(FREE, reload_time(actor, ways[0]) - item.reloading)


def _reload(table: Table, fight: WfrpFight, intent: Intent) -> None:
    actor, way, needed = _to_reload(fight, intent)
    if way is None or way.index is None:
        return
    halves, item = min(needed, halves_in_hand(fight, actor) or needed), actor.kit[way.index]
    spend(fight, actor, halves)
    if halves < needed:
        actor.change_item(way.index, reloading=item.reloading + halves)
        table.note("{} is reloading {}: {} to go", actor, way, _halves(needed - halves))
    else:
        actor.change_item(way.index, shots=item.shots or way.weapon.shots, reloading=0)
        table.note("{} reloads {}", actor, way)


def _halves(count: int) -> str:
    return f"a {time_taken(count)} action" if count <= 2 else f"{count} half actions"


def _reload_refusals(fight: WfrpFight, intent: Intent) -> list[Refusal]:
    actor, way, needed = _to_reload(fight, intent)
    if way is None:
        return [Refusal(f"{actor} holds no missile weapon to reload", final=True)]
    free = way.weapon.shots > 1 or reload_time(actor, way) == FREE
    own = refuse(
        (actor.kit[way.index or 0].shots and not free, f"{way} is already loaded"),
        (ammunition(actor, way) == 0, f"{way} is out of ammunition"),
        (way.closed, way.closed),
    )
    return [*own, *hindrances(fight, actor, "reload", min(1, needed))]


RELOAD = WfrpAction(
    "reload",
    "Reload",
    "L",
    "varies",
    "Takes the weapon's own time. A long reload goes on over several turns, and survives interruption.",
    _reload,
    _reload_refusals,
    preview=lambda fight, intent: Preview(_halves(_to_reload(fight, intent)[2])),
)
