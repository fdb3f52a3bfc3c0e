"""What a fighter could do now. The panel's suggestions and the forecast's tactic both rank these."""

from collections.abc import Sequence
from functools import lru_cache

from affray.engine.state import line
from affray.engine.turn.actions import Intent
from affray.systems.scarterra.actions import costs, special
from affray.systems.scarterra.actions.listed import ACTIONS
from affray.systems.scarterra.attack import ground
from affray.systems.scarterra.attack.manoeuvres import BRAWL, BY_ID, THROW, Manoeuvre, preconditions
from affray.systems.scarterra.attack.plan import Wielded, wielded
from affray.systems.scarterra.magic import casting
from affray.systems.scarterra.state import hands
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import REMEMBERED, Snapshot, snapshot_of

_WITHOUT_A_TARGET = (
    *("squeeze", "escape", "let-go", "stand", "reload", "load-in-haste", "pick-up", "draw"),
    *("double-up", "one-hand", "full-defence", "ignore-wounds"),
)


def is_legal(fight: ScarterraFight, intent: Intent) -> bool:
    return not ACTIONS[intent.action].refusals(fight, intent)


@lru_cache(maxsize=REMEMBERED)
def attacks_open(attacker: Snapshot, target: Snapshot, holder: bool) -> Sequence[tuple[Manoeuvre, Wielded]]:
    """Each manoeuvre that these two allow, with its weapon. The round and the distance are not asked."""
    found = []
    for manoeuvre in BY_ID.values():
        wanted = hands.at_hand(attacker) if manoeuvre is BRAWL else (None,)
        for using in dict.fromkeys(wielded(manoeuvre, attacker, key) for key in wanted):
            if using is None or (manoeuvre is not THROW and hands.unwieldy(attacker, using.weapon)):
                continue
            if not preconditions(manoeuvre, attacker, target, using.weapon, holder=holder):
                found.append((manoeuvre, using))
    return found


def legal_actions(
    fight: ScarterraFight, actor: ScarterraFighter, target: ScarterraFighter | None
) -> list[Intent]:
    intents = [Intent(actor.id, action) for action in _WITHOUT_A_TARGET]
    aimed = None if target is None else target.id
    intents += [Intent(actor.id, action, aimed) for action in ("walk", "move", "run")]
    if target is not None:
        snapshots = snapshot_of(actor, fight.options), snapshot_of(target, fight.options)
        for manoeuvre, using in attacks_open(*snapshots, fight.holds(actor, target)):
            intents.append(Intent(actor.id, manoeuvre.id, aimed, using.id or None))
        intents += [Intent(actor.id, action, aimed) for action in ("aim", "mount-attack")]
    intents += powers(actor, aimed)
    return [intent for intent in intents if is_legal(fight, intent)]


def powers(actor: ScarterraFighter, target: int | None) -> list[Intent]:
    """Its spells and special actions, legal or not."""
    spells = [
        Intent(actor.id, "cast", target, settings={casting.SPELL: id}) for id in casting.castable(actor)
    ]
    specials = special.specials_of(actor)
    return spells + [Intent(actor.id, "special", target, settings={special.ABILITY: id}) for id in specials]


def plain_attack(fighter: ScarterraFighter) -> str:
    """The id of the ordinary attack with what is in hand."""
    for place in hands.in_hand(fighter):
        weapon = fighter.profile.arsenal[place]
        if not hands.unwieldy(fighter, weapon):
            return "shoot" if weapon.kind == "bow" else "strike"
    return "brawl"


def in_melee(fight: ScarterraFight, fighter: ScarterraFighter) -> bool:
    """With someone who can still fight."""
    return any(not fight.fighters[key].has("incapacitated") for key in fighter.engaged)


def preparation(
    fight: ScarterraFight, fighter: ScarterraFighter, target: ScarterraFighter | None, attack: str
) -> Intent | None:
    """What must come before this attack: standing, arming, loading or closing in. Always a legal one."""
    if attack == "strike" and not fighter.effects and fighter.at is None:
        return None
    slot = costs.spare_slot(fight, fighter)
    if costs.parts_left(fight, fighter, slot):
        if fighter.has("prone") and (slot == "b" or costs.simple(fight) or not fighter.a_done):
            return Intent(fighter.id, "stand")
        ill_armed = attack == "brawl" or (attack == "shoot" and in_melee(fight, fighter))
        if ill_armed and (better := _better_weapon(fight, fighter, attack)):
            return better
        whole = slot == "b" or costs.parts_left(fight, fighter, "a") == 1
        if attack == "shoot" and fighter.hand in fighter.unloaded and whole:
            return Intent(fighter.id, "reload")
    if target is None or attack == "shoot":
        return None
    return approach(fight, fighter, target)


def approach(
    fight: ScarterraFight, fighter: ScarterraFighter, target: ScarterraFighter, within: int = ground.ADJACENT
) -> Intent | None:
    """The free walk first, and then the slowest pace that gets there, or else the fastest."""
    gap = (line.distance(fight, fighter, target) or 0) - within
    if gap <= 0:
        return None
    paces = ground.paces(fight, fighter)
    order = ["move", "run"] if paces.move >= gap else ["run", "move"]
    if not costs.simple(fight):
        order.insert(0, "walk")
    intents = (Intent(fighter.id, action, target.id) for action in order)
    return next((intent for intent in intents if is_legal(fight, intent)), None)


def _better_weapon(fight: ScarterraFight, fighter: ScarterraFighter, attack: str) -> Intent | None:
    arsenal = fighter.profile.arsenal
    if attack == "brawl" and not (arsenal and arsenal[0].holdable):
        return None
    for action, places in (("pick-up", fighter.dropped), ("draw", hands.carried(fighter))):
        for place in places:
            weapon = arsenal[place]
            suits = weapon.kind == "melee" or (attack == "brawl" and not in_melee(fight, fighter))
            if suits and not hands.unwieldy(fighter, weapon):
                return Intent(fighter.id, action, settings={"which": f"{fighter.id}:{place}"})
    return None
