"""Standing up, and walking, moving and running along the line."""

from affray.engine.dice.table import Table
from affray.engine.state import line
from affray.engine.state.scene import FARTHEST
from affray.engine.turn.actions import Action, Intent, Preview, Refusal, Setting
from affray.systems.scarterra.actions import costs
from affray.systems.scarterra.actions.attacks import ScarterraAction
from affray.systems.scarterra.actions.stances import slot_of, slot_preview, slot_refusals, slot_settings
from affray.systems.scarterra.attack import ground
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter

_AWAY = Setting("away", "Away from the target", key="Shift+V", prominent=True)
_AT_MOST = Setting("yards", "At most, in yards", 0, high=FARTHEST, help="0 goes as far as it may.")
_VERBS = {"walk": "walks", "move": "moves", "run": "runs"}


def _stand(table: Table, fight: ScarterraFight, intent: Intent) -> None:
    actor = fight.fighters[intent.actor]
    costs.spend(actor, slot_of(fight, intent))
    actor.lose("prone")
    table.note("{} stands up", actor)


def _stand_refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    actor = fight.fighters[intent.actor]
    return (
        slot_refusals(fight, intent) if actor.has("prone") else [Refusal(f"{actor} is not prone", final=True)]
    )


def _free(fight: ScarterraFight, intent: Intent) -> bool:
    return intent.action == "walk" and not costs.simple(fight)


def _pace(fight: ScarterraFight, intent: Intent) -> int:
    """A run that the GM allows against the rules goes as far as a move."""
    paces = ground.paces(fight, fight.fighters[intent.actor])
    return {"walk": paces.walk, "move": paces.move, "run": paces.run or paces.move}[intent.action]


def _destination(fight: ScarterraFight, intent: Intent) -> int | None:
    actor, pace = fight.fighters[intent.actor], _pace(fight, intent)
    target = None if intent.target in (None, intent.actor) else fight.fighters[intent.target]
    yards = min(pace, intent.number(_AT_MOST.id) or pace)
    if intent.settings.get(_AWAY.id):
        return line.away(fight, actor, target, yards)
    return line.towards(actor, target, yards)


def goes_nowhere(fight: ScarterraFight, intent: Intent) -> bool:
    """Without positions, any move may go somewhere."""
    there = _destination(fight, intent)
    return there is not None and there == fight.fighters[intent.actor].at


def _go(table: Table, fight: ScarterraFight, intent: Intent) -> None:
    actor, there = fight.fighters[intent.actor], _destination(fight, intent)
    how_far = "" if there is None or actor.at is None else f" {abs(there - actor.at)} yards, to {there}"
    was_engaged = bool(actor.engaged)
    if _free(fight, intent):
        actor.walked, actor.aim = True, 0
    else:
        costs.spend(actor, slot_of(fight, intent))
        fight.leave_melee(actor)
    if there is not None and intent.action != "walk":
        _spoil_aim(fight, actor)
    line.move_to(fight, actor, there)
    left = " out of the melee" if was_engaged and not actor.engaged else ""
    table.note(
        "{} {}{}{}", actor, _VERBS[intent.action], left, f",{how_far}" if left and how_far else how_far
    )


def _spoil_aim(fight: ScarterraFight, mover: ScarterraFighter) -> None:
    """Aim counts only at a target that goes no faster than a walk."""
    movers = [fighter.id for fighter in fight.pair(mover)]
    for other in fight.fighters.values():
        if other.target in movers:
            other.aim = 0


def _refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    actor = fight.fighters[intent.actor]
    if intent.action == "walk" and actor.at is None:
        return [Refusal("No one has a position, so a walk needs no action", final=True)]
    against = []
    if any(fighter.has("grappling") for fighter in fight.pair(actor)):
        against.append(Refusal("In a grapple: escape or let go first"))
    if intent.action == "run" and not ground.paces(fight, actor).run:
        against.append(Refusal("No running when prone or Mauled, or on difficult ground"))
    if not _free(fight, intent):
        return [*against, *slot_refusals(fight, intent)]
    if actor.walked:
        against.append(Refusal(f"{actor} has had this round's free walk"))
    return [*against, *costs.unable(actor)]


def _settings(fight: ScarterraFight, intent: Intent) -> list[Setting]:
    placed = line.is_placed(fight)
    found = [_AWAY if placed else _AWAY._replace(prominent=False), _AT_MOST]
    return found if _free(fight, intent) else [*found, *slot_settings(fight, intent)]


def _preview(fight: ScarterraFight, intent: Intent) -> Preview:
    actor, there = fight.fighters[intent.actor], _destination(fight, intent)
    pace = _pace(fight, intent)
    yards = (
        f"{pace} yards" if there is None or actor.at is None else f"{abs(there - actor.at)} of {pace} yards"
    )
    return Preview(yards if _free(fight, intent) else f"{yards}, {slot_preview(fight, intent).summary}")


def _going(id: str, key: str, cost: str, rule: str) -> ScarterraAction:
    return Action(
        id,
        id.title(),
        key=key,
        cost=cost,
        rule=rule,
        perform=_go,
        refusals=_refusals,
        settings=_settings,
        preview=_preview,
        heads_for_target=True,
    )


STAND: ScarterraAction = Action(
    "stand",
    "Stand up",
    key="Z",
    cost=costs.EITHER,
    rule="Get up from prone, with no roll.",
    perform=_stand,
    refusals=_stand_refusals,
    settings=slot_settings,
    preview=slot_preview,
)
WALK = _going(
    "walk", "Shift+J", "free", "7 yards (a beast 14), once a round. In simple rounds it takes the action."
)
MOVE = _going("move", "M", costs.EITHER, "A jog of 12 + Dexterity yards, which leaves any melee.")
RUN = _going("run", "Shift+M", costs.EITHER, "20 + 3 × Dexterity yards. Beasts go twice as far at any pace.")
