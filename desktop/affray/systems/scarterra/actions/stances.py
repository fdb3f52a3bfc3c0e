"""Actions with no attack in them: splitting an action, full defence, ignoring wounds."""

from affray.engine.dice.table import Table
from affray.engine.turn.actions import Action, Intent, Preview, Refusal, Setting
from affray.systems.scarterra.actions import costs
from affray.systems.scarterra.actions.attacks import ScarterraAction
from affray.systems.scarterra.actions.costs import Slot
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.state import willpower
from affray.systems.scarterra.state.conditions import UNFLINCHING
from affray.systems.scarterra.state.fighter import MAX_PARTS, ScarterraFight, Stance

_SLOTS = {"a": "the attack (A)", "b": "the defence or move (B)"}
_KINDS: dict[str, Stance] = {"dodge": "dodge", "parry": "parry", "block": "block"}
_PARTS = Setting(
    "parts", "Parts", "2", {str(n): str(n) for n in range(2, MAX_PARTS + 1)}, "Shift+X", prominent=True
)
_KIND = Setting("kind", "With", "dodge", _KINDS, "P", prominent=True)


def slot_of(fight: ScarterraFight, intent: Intent) -> Slot:
    """The action that pays for something with no roll."""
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
    parts = actor.a_parts if slot == "a" else actor.b_parts
    spent = "the action" if costs.simple(fight) else _SLOTS[slot]
    return Preview(f"takes a part of {spent}" if parts > 1 else f"takes {spent}")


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
    table.note("{} goes on full defence{}", actor, f" ({kind})" if costs.simple(fight) else "")


def _full_defence_refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    actor = fight.fighters[intent.actor]
    closed = costs.all_out_closed(fight, actor)
    return [*costs.unable(actor), Refusal(closed)] if closed else costs.unable(actor)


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


SPLIT: ScarterraAction = Action(
    "split",
    "Split an action",
    key="Shift+S",
    cost="free",
    rule="Do several different things with one action. Two parts lose 2 and 3 dice, three lose 3, 4 and 5.",
    perform=_split,
    refusals=_split_refusals,
    settings=_split_settings,
    preview=_split_preview,
)
FULL_DEFENCE: ScarterraAction = Action(
    "full-defence",
    "Full defence",
    key="Shift+F",
    cost="both actions",
    rule="No attack this round. In cinematic rounds each dodge or parry is rolled twice and added; "
    "in simple rounds one kind of defence meets every attack.",
    perform=_full_defence,
    refusals=_full_defence_refusals,
    settings=lambda fight, _: [_KIND] if costs.simple(fight) else [],
    preview=lambda fight, _: Preview(
        "defend all round" if costs.simple(fight) else "roll each defence twice"
    ),
)
IGNORE_WOUNDS: ScarterraAction = Action(
    "ignore-wounds",
    "Ignore wounds",
    key="Shift+W",
    cost="Willpower",
    rule="A point of Willpower cancels wound penalties until the round ends.",
    perform=_ignore_wounds,
    refusals=_ignore_wounds_refusals,
)
