"""The ready action: drawing a weapon, picking one up, or drinking a draught."""

from affray.engine.dice.questions import pick
from affray.engine.dice.table import Table
from affray.engine.turn.actions import Intent, Preview
from affray.systems.wfrp2e.actions.costs import FREE, HALF, action
from affray.systems.wfrp2e.harm.healing import drink
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import MAIN_ARM, free, take_up
from affray.systems.wfrp2e.state.snapshot import snapshot_of

_OFF = " off"


def _cost(fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> int:
    return FREE if snapshot_of(actor, fight.options).has("quick-draw") and not actor.quick_drawn else HALF


def stowed(actor: WfrpFighter) -> list[int]:
    """The places in the kit of what could be readied, anything dropped first."""
    gear = actor.profile.stats.gear
    dropped: list[int] = []
    spare: list[int] = []
    for n, item in enumerate(actor.kit):
        if n != actor.main and n != actor.off and not item.destroyed and gear[n].held:
            (dropped if item.dropped else spare).append(n)
    return dropped + spare


def _choices(actor: WfrpFighter) -> dict[str, str]:
    gear, spare = actor.profile.stats.gear, stowed(actor)
    first = {str(n): f"Pick up {gear[n].name}" if actor.kit[n].dropped else gear[n].name for n in spare}
    second = {
        f"{n}{_OFF}": f"{gear[n].name}, off hand"
        for n in spare
        if not gear[n].two_handed and gear[n].shape != "shield"
    }
    return first | {"draught": "Healing draught"} | second | {"other": "Something else"}


def _ready(table: Table, fight: WfrpFight, actor: WfrpFighter, intent: Intent) -> None:
    actor.quick_drawn = True
    chosen = (intent.weapon or "").rstrip("+")
    if chosen not in map(str, stowed(actor)) and chosen not in (choices := _choices(actor)):
        chosen = table.ask(actor, pick("Item", choices, "What is readied?", id="item"))
    if chosen == "draught":
        drink(table, actor)
    elif chosen == "other":
        table.note("{} readies an item", actor)
    else:
        index = int(chosen.removesuffix(_OFF))
        weapon = actor.profile.stats.gear[index]
        one_armed = not free(snapshot_of(actor, fight.options).hurt, MAIN_ARM) and not weapon.two_handed
        take_up(actor, index, off_hand=chosen.endswith(_OFF) or weapon.shape == "shield" or one_armed)
        actor.habits = {key: value for key, value in actor.habits.items() if key != "weapon"}
        table.note("{} readies {}", actor, weapon.name)


def _preview(fight: WfrpFight, intent: Intent) -> Preview:
    actor = fight.fighters[intent.actor]
    names = ", ".join(actor.profile.stats.gear[n].name for n in stowed(actor))
    names = names or "a draught"
    return Preview(f"free: {names}" if _cost(fight, actor, intent) == FREE else names)


READY = action(
    "ready",
    "Ready",
    key="Shift+W",
    halves=("half", _cost),
    rule="Draws or picks up one item and stows what is in the way, or drinks a draught.",
    then=_ready,
    preview=_preview,
)
