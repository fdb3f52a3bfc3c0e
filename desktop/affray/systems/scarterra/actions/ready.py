"""Drawing a weapon, picking one up, and changing grip."""

from affray.engine.dice.table import Table
from affray.engine.turn.actions import Action, Intent, Preview, Refusal, Setting
from affray.systems.scarterra.actions import costs
from affray.systems.scarterra.actions.attacks import ScarterraAction
from affray.systems.scarterra.actions.stances import slot_of, slot_preview, slot_refusals, slot_settings
from affray.systems.scarterra.state import hands
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter

WHICH = "which"
_OFF_HAND = Setting("off_hand", "In the off hand", help="+1 difficulty with it, unless it is Light.")

# A weapon that could be taken in hand: its owner, and its place in the owner's arsenal.
Found = dict[str, tuple[ScarterraFighter, int]]


def _carried(fight: ScarterraFight, actor: ScarterraFighter) -> Found:
    return {f"{actor.id}:{place}": (actor, place) for place in hands.carried(actor)}


def _lying(fight: ScarterraFight, actor: ScarterraFighter) -> Found:
    """The actor's own come first."""
    others = [f for f in fight.fighters.values() if f.dropped and f is not actor and f.profile.weapons]
    owners = [actor, *others] if actor.profile.weapons or not actor.profile.on_paper else [actor]
    return {f"{owner.id}:{place}": (owner, place) for owner in owners for place in owner.dropped}


def found(fight: ScarterraFight, actor: ScarterraFighter, action: str) -> Found:
    return _carried(fight, actor) if action == "draw" else _lying(fight, actor)


def _found(fight: ScarterraFight, intent: Intent) -> Found:
    return found(fight, fight.fighters[intent.actor], intent.action)


def chosen(fight: ScarterraFight, intent: Intent) -> tuple[ScarterraFighter, int]:
    weapons = _found(fight, intent)
    return weapons.get(str(intent.settings.get(WHICH))) or next(iter(weapons.values()))


def _label(actor: ScarterraFighter, owner: ScarterraFighter, place: int) -> str:
    name = hands.spoken(owner.profile.arsenal[place])
    return f"the {name}" if owner is actor else f"{owner}'s {name}"


def _take(table: Table, fight: ScarterraFight, intent: Intent) -> None:
    actor, (owner, place) = fight.fighters[intent.actor], chosen(fight, intent)
    table.note(
        "{} {} {}", actor, "draws" if intent.action == "draw" else "picks up", _label(actor, owner, place)
    )
    costs.spend(actor, slot_of(fight, intent))
    if owner is not actor:
        place = hands.hand_over(owner, place, actor)
    hands.take(actor, place, off_hand=bool(intent.settings.get(_OFF_HAND.id)))


def _take_refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    actor = fight.fighters[intent.actor]
    if not _found(fight, intent):
        rule = f"{actor} carries no other weapon" if intent.action == "draw" else "No weapon has been dropped"
        return [Refusal(rule, final=True)]
    against = slot_refusals(fight, intent)
    if intent.settings.get(_OFF_HAND.id):
        owner, place = chosen(fight, intent)
        weapons = [owner.profile.arsenal[place], *(actor.profile.arsenal[n] for n in hands.in_hand(actor))]
        if hands.other_hand_busy(actor) or any(hands.takes_both_hands(actor, w) for w in weapons):
            against.append(Refusal("An off-hand weapon needs a free hand, and must be one-handed"))
    return against


def _take_settings(fight: ScarterraFight, intent: Intent) -> list[Setting]:
    actor = fight.fighters[intent.actor]
    choices = {key: _label(actor, *where) for key, where in _found(fight, intent).items()}
    if not choices:
        return []
    which = Setting(WHICH, "Weapon", next(iter(choices)), choices, "P", prominent=len(choices) > 1)
    return [which, _OFF_HAND, *slot_settings(fight, intent)]


def _take_preview(fight: ScarterraFight, intent: Intent) -> Preview:
    if not _found(fight, intent):
        return Preview()
    name = _label(fight.fighters[intent.actor], *chosen(fight, intent))
    return Preview(f"{name}, {slot_preview(fight, intent).summary}")


def _change_grip(table: Table, fight: ScarterraFight, intent: Intent) -> None:
    actor = fight.fighters[intent.actor]
    actor.doubled = intent.action == DOUBLE_UP.id
    table.note("{} grips the weapon in {}", actor, "both hands" if actor.doubled else "one hand")


def _grip_timing(fight: ScarterraFight, actor: ScarterraFighter) -> list[Refusal]:
    against = costs.unable(actor)
    if actor.acted or not fight.has_turn(actor):
        against.append(Refusal("The grip changes only at the start of the turn"))
    return against


def grip_refusals(actor: hands.Wielder) -> list[Refusal]:
    """What its hands have against doubling up."""
    weapon = None if actor.hand is None else actor.profile.arsenal[actor.hand]
    if weapon is None or weapon.kind != "melee":
        return [Refusal("Doubling up needs a melee weapon in hand", final=True)]
    if actor.doubled:
        return [Refusal(f"Both hands are already on the {hands.spoken(weapon)}", final=True)]
    against = []
    if hands.takes_both_hands(actor, weapon):
        against.append(Refusal("Doubling up needs a one-handed weapon"))
    if hands.other_hand_busy(actor) or actor.off_hand is not None:
        against.append(Refusal("The other hand must be free for Doubling up"))
    return against


def _double_up_refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    actor = fight.fighters[intent.actor]
    against = grip_refusals(actor)
    return against if any(each.final for each in against) else [*against, *_grip_timing(fight, actor)]


def _one_hand_refusals(fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    actor = fight.fighters[intent.actor]
    return (
        _grip_timing(fight, actor) if actor.doubled else [Refusal(f"{actor} is not doubling up", final=True)]
    )


DOUBLE_UP: ScarterraAction = Action(
    "double-up",
    "Doubling up",
    key="U",
    cost="free",
    rule="Both hands on a one-handed weapon: one more damage die, and +1 difficulty to parry.",
    perform=_change_grip,
    refusals=_double_up_refusals,
    preview=lambda *_: Preview("+1 damage die, parry +1"),
)
ONE_HAND: ScarterraAction = Action(
    "one-hand",
    "One-handed grip",
    key="Shift+U",
    cost="free",
    rule="Stop doubling up, at the start of the turn.",
    perform=_change_grip,
    refusals=_one_hand_refusals,
)
DRAW: ScarterraAction = Action(
    "draw",
    "Draw a weapon",
    key="Shift+D",
    cost=costs.EITHER,
    rule="Take a carried weapon in hand. The one that was there is put away.",
    perform=_take,
    refusals=_take_refusals,
    settings=_take_settings,
    preview=_take_preview,
)
PICK_UP: ScarterraAction = Action(
    "pick-up",
    "Pick up a weapon",
    key="Shift+P",
    cost=costs.EITHER,
    rule="Take a dropped or thrown weapon in hand. One that was someone else's changes owner.",
    perform=_take,
    refusals=_take_refusals,
    settings=_take_settings,
    preview=_take_preview,
)
