"""What a fighter is likeliest to do next. The panel highlights it, and the forecast plays it."""

from affray.engine.actions import Intent
from affray.engine.table import Table
from affray.systems.scarterra import hands, rounds
from affray.systems.scarterra.actions import ACTIONS, THE_NINE
from affray.systems.scarterra.attacking import declare
from affray.systems.scarterra.declared import Declared
from affray.systems.scarterra.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.manoeuvres import BRAWL, SHOOT, STRIKE

TACTIC = (
    "Everyone keeps to one opponent, choosing the least beset, and strikes, shoots or brawls with what is "
    "in hand. First they stand up, take up a weapon or reload if they must, and an archer in melee draws a "
    "melee weapon. Each makes the best defence that costs no attack."
)
NOT_MODELLED = (
    "The manoeuvres other than Strike, and grapples, split actions and called shots.",
    "Willpower, flanking, distance, fatigue and running away.",
)

_NINE = [action.id for action in THE_NINE]
_ATTACKS = {manoeuvre.id: manoeuvre for manoeuvre in (STRIKE, SHOOT, BRAWL)}
_PLAINLY = Declared()


def still_fights(fighter: ScarterraFighter) -> bool:
    return not fighter.has("incapacitated")


def _attack_with(fighter: ScarterraFighter) -> str:
    for place in hands.in_hand(fighter):
        weapon = fighter.profile.arsenal[place]
        if not hands.unwieldy(fighter, weapon):
            return "shoot" if weapon.kind == "bow" else "strike"
    return "brawl"


def _better_weapon(fighter: ScarterraFighter, attack: str) -> Intent | None:
    arsenal = fighter.profile.arsenal
    if attack == "brawl" and not (arsenal and arsenal[0].holdable):
        return None
    for action, places in (("pick-up", fighter.dropped), ("draw", hands.carried(fighter))):
        for place in places:
            weapon = arsenal[place]
            suits = weapon.kind == "melee" or (attack == "brawl" and not fighter.engaged)
            if suits and not hands.unwieldy(fighter, weapon):
                return Intent(fighter.id, action, settings={"which": f"{fighter.id}:{place}"})
    return None


def _preparation(fight: ScarterraFight, fighter: ScarterraFighter, attack: str) -> Intent | None:
    """What must come before the attack, if there is an action to spare for it."""
    slot = rounds.spare_slot(fight, fighter)
    if not rounds.parts_left(fight, fighter, slot):
        return None
    if fighter.has("prone") and (slot == "b" or rounds.simple(fight) or not fighter.a_done):
        return Intent(fighter.id, "stand")
    ill_armed = attack == "brawl" or (attack == "shoot" and fighter.engaged)
    if ill_armed and (better := _better_weapon(fighter, attack)):
        return better
    if attack == "shoot" and fighter.hand in fighter.unloaded:
        whole = slot == "b" or rounds.parts_left(fight, fighter, "a") == 1
        return Intent(fighter.id, "reload") if whole else None
    return None


def _opponent(fight: ScarterraFight, fighter: ScarterraFighter) -> ScarterraFighter | None:
    last = fight.fighters.get(fighter.target or 0)
    if last and last.status == "fighting" and last.side != fighter.side and still_fights(last):
        return last
    standing = [other for other in fight.opponents(fighter) if still_fights(other)]
    return min(
        standing, key=lambda other: (other.id not in fighter.engaged, len(other.engaged)), default=None
    )


def next_deed(fight: ScarterraFight, fighter: ScarterraFighter) -> Intent | None:
    """Always a legal one. None ends the turn."""
    if fighter.a_done >= fighter.a_parts or not still_fights(fighter):
        return None
    attack = _attack_with(fighter)
    if (attack != "strike" or fighter.effects) and (first := _preparation(fight, fighter, attack)):
        return first
    target = _opponent(fight, fighter)
    if target is None:
        return None
    intent = Intent(fighter.id, attack, target.id)
    planned = declare(_ATTACKS[attack], fight, intent, _PLAINLY._replace(defence="none"))
    if planned is None or planned.plan.wielded.place in fighter.unloaded:
        return None
    return None if planned.plan.attack and planned.plan.attack.empty else intent


def take_turn(table: Table, fight: ScarterraFight, fighter: ScarterraFighter) -> None:
    while intent := next_deed(fight, fighter):
        ACTIONS[intent.action].perform(table, fight, intent)
        if intent.target is not None:
            fighter.target = intent.target


def suggested(fight: ScarterraFight, intent: Intent) -> list[str]:
    """Until the attack is spent the nine keep their order, closed ones too, so that the eye learns it."""
    actor = fight.fighters[intent.actor]
    attack, chosen = _attack_with(actor), hands.at_hand(actor).get(intent.weapon or "")
    first = None if chosen and not chosen.holdable else _preparation(fight, actor, attack)
    if chosen and not chosen.holdable:
        attack = "brawl"
    ids = ["squeeze"] * actor.has("hugging") + ["escape"] * actor.has("held")
    ids += [first.action] if first else []
    spent = not rounds.parts_left(fight, actor, "a")
    if spent:
        ids.append(attack)
    elif attack == "strike":
        ids += ["one-hand" if id == "double-up" and actor.doubled else id for id in _NINE]
    elif attack == "shoot":
        ids += ["shoot", "aim", *["reload", "load-in-haste"] * (actor.hand in actor.unloaded)]
    else:
        ids += ["brawl", "grapple", "bear-hug", *["shield-bash"] * bool(actor.profile.shield)]
    ids += ["stand"] * actor.has("prone") + ["let-go"] * actor.has("holding")
    ids += ["pick-up"] * bool(actor.dropped)
    if spent or attack != "strike":
        ids += ["draw"] * bool(hands.carried(actor)) + ["move"] + ["full-defence"] * (not spent)
    return list(dict.fromkeys(ids))
