"""What a fighter has to spend in a round: an A and a B action, or one action, whole or split."""

from typing import Literal, NamedTuple

from affray.engine.turn.actions import Refusal
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter, Stance

Slot = Literal["a", "b"]

# What an action costs, as its row says it.
ATTACK, EITHER = "attack", "either action"


def simple(fight: ScarterraFight) -> bool:
    return fight.options.round_mode == "simple"


def refresh(fighter: ScarterraFighter) -> None:
    fighter.a_parts = fighter.b_parts = 1
    fighter.a_done = fighter.b_done = fighter.stance_split = fighter.defences_made = 0
    fighter.stance, fighter.willed, fighter.repeating = "", False, ""
    fighter.extra_attacked = fighter.walked = False


def parts_left(fight: ScarterraFight, fighter: ScarterraFighter, slot: Slot) -> int:
    if slot == "a":
        return max(0, fighter.a_parts - fighter.a_done)
    return 0 if simple(fight) else max(0, fighter.b_parts - fighter.b_done)


def split_penalty(parts: int, done: int) -> int:
    """Two parts lose 2 and 3 dice, three parts lose 3, 4 and 5, and so on."""
    return parts + done if done < parts > 1 else 0


def next_split_penalty(fighter: ScarterraFighter, slot: Slot = "a") -> int:
    if slot == "a":
        return split_penalty(fighter.a_parts, fighter.a_done)
    return split_penalty(fighter.b_parts, fighter.b_done)


def named(fight: ScarterraFight, slot: Slot) -> str:
    return "action" if simple(fight) else f"{slot.upper()} action"


def unable(fighter: ScarterraFighter) -> list[Refusal]:
    return (
        [Refusal(f"{fighter} is incapacitated, and takes no actions")] if fighter.has("incapacitated") else []
    )


def refusals(fight: ScarterraFight, fighter: ScarterraFighter, slot: Slot = "a") -> list[Refusal]:
    """What stands against spending this action, or its next part."""
    if parts_left(fight, fighter, slot):
        return unable(fighter)
    return [*unable(fighter), Refusal(f"{fighter} has already used this round's {named(fight, slot)}")]


def whole_action_refusals(fight: ScarterraFight, fighter: ScarterraFighter, what: str) -> list[Refusal]:
    if fighter.a_parts > 1 and parts_left(fight, fighter, "a"):
        return [*unable(fighter), Refusal(f"{what} takes a whole {named(fight, 'a')}, and this one is split")]
    return refusals(fight, fighter)


def spend(fighter: ScarterraFighter, slot: Slot = "a") -> None:
    """Use an action or its next part. Doing anything but aiming loses the aim."""
    fighter.acted, fighter.aim = True, 0
    if slot == "b":
        fighter.b_done += 1
        return
    fighter.a_done += 1
    if fighter.a_done >= fighter.a_parts:
        fighter.repeating = ""


def spare_slot(fight: ScarterraFight, fighter: ScarterraFighter) -> Slot:
    """What pays for something with no roll: a split A action, or B, or A traded for a second B."""
    a_left, b_left = parts_left(fight, fighter, "a"), parts_left(fight, fighter, "b")
    if simple(fight) or (a_left and (fighter.a_parts > 1 or not b_left)):
        return "a"
    return "b"


class DefenceCost(NamedTuple):
    """What the round allows of the fighter's next defence."""

    closed: str = ""
    split: int = 0
    earlier: int = 0
    twice: bool = False
    # The one kind that a full defence allows.
    only: str = ""
    # It would give up an action that could still be an attack.
    dear: bool = False


_FREE = DefenceCost()


def defence_cost(fight: ScarterraFight, fighter: ScarterraFighter, *, all_out: bool = False) -> DefenceCost:
    stance, split, earlier = fighter.stance, fighter.stance_split, fighter.defences_made
    if stance not in ("", "b"):
        return DefenceCost(
            split=split, earlier=earlier, twice=stance == "both", only="" if stance == "both" else stance
        )
    if all_out:
        if not stance:
            split = split_penalty(fighter.b_parts, fighter.b_done)
        return DefenceCost(
            all_out_closed(fight, fighter), split=split, earlier=earlier, twice=not simple(fight)
        )
    if stance:
        return DefenceCost(split=split, earlier=earlier)
    if parts_left(fight, fighter, "b"):
        split = split_penalty(fighter.b_parts, fighter.b_done)
        return DefenceCost(split=split) if split else _FREE
    if parts_left(fight, fighter, "a"):
        due = fighter.id == fight.turn or fighter.id in fight.to_act
        return DefenceCost(split=split_penalty(fighter.a_parts, fighter.a_done), dear=due)
    return DefenceCost(f"{fighter} has no action left to defend with this round")


def all_out_closed(fight: ScarterraFight, fighter: ScarterraFighter) -> str:
    if fighter.a_done:
        return f"A full defence needs an unused {named(fight, 'a')}"
    if not (simple(fight) or fighter.stance or parts_left(fight, fighter, "b")):
        return "A full defence needs the B action too, and that went on something else"
    return ""


def go_all_out(fight: ScarterraFight, fighter: ScarterraFighter, kind: Stance) -> None:
    """Give the whole round to defence. `kind` matters only in simple rounds."""
    if not simple(fight) and not fighter.stance:
        fighter.stance_split = split_penalty(fighter.b_parts, fighter.b_done)
        fighter.b_done += 1
    fighter.stance = kind if simple(fight) else "both"
    fighter.a_done, fighter.repeating, fighter.aim = fighter.a_parts, "", 0


def spend_defence(fight: ScarterraFight, fighter: ScarterraFighter) -> None:
    """A cinematic defence goes on to cover the round. A simple one is used up."""
    if not fighter.stance:
        if parts_left(fight, fighter, "b"):
            fighter.stance_split = split_penalty(fighter.b_parts, fighter.b_done)
            fighter.b_done += 1
        else:
            fighter.stance_split = split_penalty(fighter.a_parts, fighter.a_done)
            spend(fighter)
        if simple(fight):
            fighter.stance_split = 0
            return
        fighter.stance = "b"
    fighter.defences_made += 1


def budget(fight: ScarterraFight, fighter: ScarterraFighter) -> str:
    """What is left of the round, by what it is for."""
    left = []
    if count := parts_left(fight, fighter, "a"):
        whole, part = ("one action", "the action") if simple(fight) else ("attack (A)", "the attack (A)")
        left.append(f"{count} of {fighter.a_parts} parts of {part}" if fighter.a_parts > 1 else whole)
    if count := parts_left(fight, fighter, "b"):
        parts = f"{count} of {fighter.b_parts} parts of the " if fighter.b_parts > 1 else ""
        left.append(f"{parts}defence or move (B)")
    words = f"{' and '.join(left)} left" if left else "no action left"
    if fighter.stance:
        words += ", defending" if fighter.stance == "b" else ", full defence"
    return words
