"""What a fighter is likeliest to do next."""

from affray.engine.turn.actions import Intent
from affray.systems.scarterra.actions import costs
from affray.systems.scarterra.actions.listed import THE_NINE
from affray.systems.scarterra.state import hands
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter

_NINE = [action.id for action in THE_NINE]


def attack_with(fighter: ScarterraFighter) -> str:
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


def preparation(fight: ScarterraFight, fighter: ScarterraFighter, attack: str) -> Intent | None:
    """What must come before the attack, if there is an action to spare for it."""
    slot = costs.spare_slot(fight, fighter)
    if not costs.parts_left(fight, fighter, slot):
        return None
    if fighter.has("prone") and (slot == "b" or costs.simple(fight) or not fighter.a_done):
        return Intent(fighter.id, "stand")
    ill_armed = attack == "brawl" or (attack == "shoot" and fighter.engaged)
    if ill_armed and (better := _better_weapon(fighter, attack)):
        return better
    if attack == "shoot" and fighter.hand in fighter.unloaded:
        whole = slot == "b" or costs.parts_left(fight, fighter, "a") == 1
        return Intent(fighter.id, "reload") if whole else None
    return None


def suggested(fight: ScarterraFight, intent: Intent) -> list[str]:
    """Until the attack is spent the nine keep their order, closed ones too, so that the eye learns it."""
    actor = fight.fighters[intent.actor]
    attack, chosen = attack_with(actor), hands.at_hand(actor).get(intent.weapon or "")
    first = None if chosen and not chosen.holdable else preparation(fight, actor, attack)
    if chosen and not chosen.holdable:
        attack = "brawl"
    ids = ["squeeze"] * actor.has("hugging") + ["escape"] * actor.has("held")
    ids += [first.action] if first else []
    spent = not costs.parts_left(fight, actor, "a")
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
