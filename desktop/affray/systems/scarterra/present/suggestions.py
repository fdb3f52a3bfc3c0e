"""What a fighter is likeliest to do next."""

from affray.engine.state import line
from affray.engine.turn.actions import Intent
from affray.systems.scarterra.actions import costs, legal, movement, preparing, special
from affray.systems.scarterra.actions.listed import THE_NINE
from affray.systems.scarterra.magic import casting
from affray.systems.scarterra.state import hands
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter

_NINE = [action.id for action in THE_NINE]
_BESIDES_THE_ACTION = ("extra-attack", "mount-attack")
_BESIDE = {
    "strike": (),
    "shoot": ("aim", "reload", "load-in-haste"),
    "brawl": ("grapple", "bear-hug", "shield-bash"),
}


def suggested(fight: ScarterraFight, intent: Intent) -> list[str]:
    """The legal actions that matter now. The plain attack always shows, even when it is closed."""
    actor = fight.fighters[intent.actor]
    target = None if intent.target is None else fight.fighters[intent.target]

    def is_open(action: str) -> bool:
        if action == "move" and movement.goes_nowhere(fight, Intent(actor.id, action, intent.target)):
            return False
        return any(legal.legal_actions(fight, actor, target, legal.ways_to(fight, actor, target, action)))

    def among(*actions: str) -> list[str]:
        return [action for action in actions if is_open(action)]

    attack, chosen = preparing.plain_attack(actor), hands.at_hand(actor).get(intent.weapon or "")
    unarmed_by_choice = chosen is not None and not chosen.holdable
    if unarmed_by_choice:
        attack = "brawl"
    spent = not costs.parts_left(fight, actor, "a")
    far = target is not None and not line.adjacent(fight, actor, target)
    powers = [] if spent else _powers(actor)
    ids = among("squeeze", "escape")
    if _lives_by_magic(actor) and not unarmed_by_choice:
        ids += powers
    if not (unarmed_by_choice and actor.at is None):
        preparations = preparing.preparations(fight, actor, target, attack)
        if first := next(legal.legal_actions(fight, actor, target, preparations), None):
            ids.append(first.action)
    if spent:
        ids += [*among(*_BESIDES_THE_ACTION), attack]
    elif attack == "strike" and not far and not _lives_by_magic(actor):
        # The nine keep their order, closed ones too, so that the eye learns it.
        nine = ["one-hand" if id == "double-up" and actor.doubled else id for id in _NINE]
        ids += [nine[0], *powers, *nine[1:], *among(*_BESIDES_THE_ACTION)]
    else:
        beside = among(*_BESIDE[attack]) if target else _BESIDE[attack][:1]
        ids += [attack, *powers, *among(*_BESIDES_THE_ACTION), *beside]
    ids += among("stand", "let-go")
    if actor.dropped:
        ids += among("pick-up")
    if far and attack != "shoot":
        ids += among("throw", "walk", "move", "run", "draw")
    elif spent or attack != "strike" or _lives_by_magic(actor):
        ids += among("draw", "move", "full-defence")
    return list(dict.fromkeys(ids))


def _powers(actor: ScarterraFighter) -> list[str]:
    """They show with no target chosen too, since choosing one asks for it."""
    known = {"cast": casting.castable(actor), "special": special.specials_of(actor)}
    return [action for action, any_known in known.items() if any_known]


def _lives_by_magic(actor: ScarterraFighter) -> bool:
    profile = actor.profile
    return max(profile.schools.values(), default=0) > max(profile.melee, profile.brawl, profile.archery)
