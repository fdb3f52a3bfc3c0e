"""The traits whose moment is the start of a turn or the end of a round, and which are rules of their own."""

from affray.engine.dice.sums import Term
from affray.engine.dice.table import Table
from affray.engine.turn.actions import Intent
from affray.systems.wfrp2e.actions.action_rolls import attempt
from affray.systems.wfrp2e.actions.movement import FREE_BLOW
from affray.systems.wfrp2e.attack.apply import strike
from affray.systems.wfrp2e.attack.plan import plan_attack
from affray.systems.wfrp2e.harm import wounds
from affray.systems.wfrp2e.harm.reactions import runs
from affray.systems.wfrp2e.sheet.talents import read_talent
from affray.systems.wfrp2e.state.conditions import idle
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import UNARMED
from affray.systems.wfrp2e.state.snapshot import snapshot_of
from affray.systems.wfrp2e.traits import actions, auras, unseen

_ROUNDS_A_MINUTE = 6
_TO_STOP_FEEDING = Term(10, "Bloodgreed", "bloodgreed")
_STING = "Venom (T-10, 3)"


def _is_stirred(fighter: WfrpFighter) -> bool:
    for effect in fighter.effects:
        if auras.AURA in effect.tags or "feeding" in effect.conditions:
            return True
    return fighter.profile.stirs


def start_turn(table: Table, fight: WfrpFight, fighter: WfrpFighter) -> None:
    if not _is_stirred(fighter):
        return
    auras.settle(fight)
    own = snapshot_of(fighter, fight.options)
    if fighter.has("feeding") and attempt(
        table, fighter, "Will Power", own.chance("wp", [_TO_STOP_FEEDING]), id="will-power"
    ):
        fighter.lose("feeding")
        table.note("{} stops feeding", fighter)
    if own.has("blademaster") and not idle(fighter) and (foe := _foe(fight, fighter)):
        actions.use_on(table, fight, fighter, own.standing.abilities["blademaster"], foe)


def end_round(table: Table, fight: WfrpFight, fighter: WfrpFighter) -> None:
    if fighter.struck_swiftly and "tail-sting" in fighter.profile.stats.standing.abilities:
        foe = None if idle(fighter) else _foe(fight, fighter)
        if foe is not None and runs(table, fight, fighter, "tail-sting"):
            _sting(table, fight, fighter, foe)
    for effect in fighter.effects:
        if "glimpsed" in effect.conditions:
            unseen.fade(table, fighter)
    burns = fight.round % _ROUNDS_A_MINUTE == 0 and fighter.has("in sunlight")
    if burns and runs(table, fight, fighter, "sunlight"):
        wounds.lose(table, fight, None, fighter, "Sunlight", 1)


def _foe(fight: WfrpFight, fighter: WfrpFighter) -> WfrpFighter | None:
    """The one it last attacked, if they are still in melee, or else any other there."""
    foes = [other for other in fight.engaged_with(fighter) if other.side != fighter.side]
    return next((foe for foe in foes if foe.id == fighter.target), foes[0] if foes else None)


def _sting(table: Table, fight: WfrpFight, wyvern: WfrpFighter, foe: WfrpFighter) -> None:
    table.note("{} lashes at {} with its sting", wyvern, foe)
    intent = Intent(wyvern.id, "free-attack", foe.id, UNARMED)
    plan = plan_attack(fight, wyvern, foe, FREE_BLOW, intent, turns=False)
    venom, _ = read_talent(_STING)
    strike(table, fight, wyvern, foe, plan, more=(venom,) if venom else ())
