"""Actions with no attack in them: standing, moving, splitting an action, full defence, ignoring wounds."""

from affray.engine.dice.table import Table
from affray.engine.turn.actions import Action, Intent, Preview, Refusal, Setting
from affray.systems.scarterra.actions import costs, willpower
from affray.systems.scarterra.actions.attacks import ScarterraAction
from affray.systems.scarterra.actions.costs import Slot
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.state.conditions import UNFLINCHING
from affray.systems.scarterra.state.fighter import MAX_PARTS, ScarterraFight, Stance

_SLOTS = {"a": "the A action", "b": "the B action"}
_KINDS: dict[str, Stance] = {"dodge": "dodge", "parry": "parry", "block": "block"}
_PARTS = Setting(
    "parts", "Parts", "2", {str(n): str(n) for n in range(2, MAX_PARTS + 1)}, "Shift+X", prominent=True
)
_KIND = Setting("kind", "With", "dodge", _KINDS, "P", prominent=True)


def slot_of(fight: ScarterraFight, intent: Intent) -> Slot:
    """The action that pays for a deed with no roll."""
    chosen = intent.settings.get("slot")
    if chosen is None or costs.simple(fight):
        return costs.spare_slot(fight, fight.fighters[intent.actor])
    return "a" if chosen == "a" else "b"


def slot_settings(fight: ScarterraFight, intent: Intent) -> list[Setting]:
    if costs.simple(fight):
        return []
    spare = costs.spare_slot(fight, fight.fighters[intent.actor])
    return [
        Setting("slot", "Takes", spare, _SLOTS, "C", help="A spent B action leaves no defence this round.")
    ]


def slot_refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    return costs.refusals(fight, fight.fighters[intent.actor], slot_of(fight, intent))


def slot_preview(fight: ScarterraFight, intent: Intent) -> Preview:
    actor, slot = fight.fighters[intent.actor], slot_of(fight, intent)
    split = (actor.a_parts if slot == "a" else actor.b_parts) > 1
    return Preview(f"takes {'a part of ' * split}the {costs.named(fight, slot)}")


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


def _move(table: Table, fight: ScarterraFight, intent: Intent) -> None:
    actor = fight.fighters[intent.actor]
    costs.spend(actor, slot_of(fight, intent))
    table.note("{} moves{}", actor, " out of the melee" * bool(actor.engaged))
    fight.leave_melee(actor)


def _move_refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    actor = fight.fighters[intent.actor]
    stuck = [Refusal("In a grapple: escape or let go first")] * actor.has("grappling")
    return [*stuck, *slot_refusals(fight, intent)]


def _split_slot(fight: ScarterraFight, intent: Intent) -> Slot:
    return "b" if intent.settings.get("which_action") == "b" and not costs.simple(fight) else "a"


def _split(table: Table, fight: ScarterraFight, intent: Intent) -> None:
    actor, slot, parts = fight.fighters[intent.actor], _split_slot(fight, intent), _parts(intent)
    setattr(actor, f"{slot}_parts", parts)
    table.note("{} splits the {} into {}", actor, costs.named(fight, slot), parts)


def _parts(intent: Intent) -> int:
    return int(intent.settings.get(_PARTS.id, _PARTS.default))


def _split_refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    actor, slot = fight.fighters[intent.actor], _split_slot(fight, intent)
    if getattr(actor, f"{slot}_done") or getattr(actor, f"{slot}_parts") > 1:
        return [Refusal(f"The {costs.named(fight, slot)} must be split before any of it is used")]
    return costs.unable(actor)


def _split_settings(fight: ScarterraFight, intent: Intent) -> list[Setting]:
    which = Setting("which_action", "Split", "a", _SLOTS, "C", prominent=True)
    return [_PARTS] if costs.simple(fight) else [_PARTS, which]


def _split_preview(fight: ScarterraFight, intent: Intent) -> Preview:
    parts = _parts(intent)
    return Preview(", ".join(f"−{costs.split_penalty(parts, done)}" for done in range(parts)) + " dice")


def _full_defence(table: Table, fight: ScarterraFight, intent: Intent) -> None:
    actor, kind = fight.fighters[intent.actor], _KINDS[str(intent.settings.get(_KIND.id, _KIND.default))]
    costs.go_all_out(fight, actor, kind)
    actor.acted = True
    table.note("{} goes on full defence{}", actor, f" ({kind})" * costs.simple(fight))


def _full_defence_refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    actor = fight.fighters[intent.actor]
    closed = costs.all_out_closed(fight, actor)
    return [*costs.unable(actor), *[Refusal(closed)] * bool(closed)]


def _ignore_wounds(table: Table, fight: ScarterraFight, intent: Intent) -> None:
    actor = fight.fighters[intent.actor]
    actor.gain(UNFLINCHING)
    table.note("{} ignores wound penalties until the round ends", actor)
    willpower.spend(table, actor)


def _ignore_wounds_refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    actor = fight.fighters[intent.actor]
    if actor.has("incapacitated"):
        return [Refusal("Willpower does not lift Incapacitated")]
    if barred := willpower.barred(actor):
        return [Refusal(barred)]
    return (
        [] if health.penalty(actor) or actor.profile.on_paper else [Refusal(f"{actor} has no wound penalty")]
    )


STAND: ScarterraAction = Action(
    "stand",
    "Stand up",
    "Z",
    "A or B",
    "Get up from prone, with no roll.",
    _stand,
    _stand_refusals,
    slot_settings,
    slot_preview,
)
MOVE: ScarterraAction = Action(
    "move",
    "Move",
    "M",
    "A or B",
    "Real movement, which leaves any melee. A step or two is free.",
    _move,
    _move_refusals,
    slot_settings,
    slot_preview,
)
SPLIT: ScarterraAction = Action(
    "split",
    "Split an action",
    "Shift+S",
    "free",
    "Do several different things with one action. Two parts lose 2 and 3 dice, three lose 3, 4 and 5.",
    _split,
    _split_refusals,
    _split_settings,
    _split_preview,
)
FULL_DEFENCE: ScarterraAction = Action(
    "full-defence",
    "Full defence",
    "Shift+F",
    "all",
    "No attack this round. In cinematic rounds each dodge or parry is rolled twice and added; "
    "in simple rounds one kind of defence meets every attack.",
    _full_defence,
    _full_defence_refusals,
    lambda fight, _: [_KIND] if costs.simple(fight) else [],
    lambda fight, _: Preview("defend all round" if costs.simple(fight) else "roll each defence twice"),
)
IGNORE_WOUNDS: ScarterraAction = Action(
    "ignore-wounds",
    "Ignore wounds",
    "Shift+W",
    "Willpower",
    "A point of Willpower cancels wound penalties until the round ends.",
    _ignore_wounds,
    _ignore_wounds_refusals,
)
