"""What a hit can do besides damage: stun, disarm, snare, or snap a blade."""

from affray.engine.dice.questions import D10, extra
from affray.engine.dice.sums import Term
from affray.engine.dice.table import Table
from affray.systems.wfrp2e.actions.action_rolls import attempt, struggle, worth_rolling
from affray.systems.wfrp2e.state.conditions import SNARED, STUNNED
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import MAIN_ARM, OFF_ARM, Wielded, held_in, let_go
from affray.systems.wfrp2e.state.snapshot import snapshot_of

_BREAK = extra("Sword-breaker", "Break the blade", "Shift+B", id="sword-breaker")
_ROUNDS = D10("Duration", why=" rounds stunned", id="duration")


def stun(
    table: Table,
    fight: WfrpFight,
    attacker: WfrpFighter,
    target: WfrpFighter,
    wielded: Wielded,
    *,
    intangible: str,
) -> None:
    own, other = snapshot_of(attacker, fight.options), snapshot_of(target, fight.options)
    strength = own.chance("s", wielded.standing.terms("stun"), kinds=("stun",))
    toughness = other.chance("t", [Term(10 * other.armour.at("head"), "head armour", "head-armour")])
    if other.immune("stunned"):
        table.note("{} cannot be stunned", target)
        return
    rounds = 0
    if worth_rolling(fight, decided=bool(intangible)) and attempt(
        table, attacker, "Strength", strength, id="strength"
    ):
        rounds = (
            0
            if attempt(table, target, "Toughness", toughness, id="toughness")
            else table.ask(attacker, _ROUNDS)
        )
    if rounds and not intangible:
        effect = STUNNED.lasting(rounds)
        target.gain(effect)
        table.note("{} is stunned {}", target, effect.duration)
    else:
        table.note("{} is not stunned{}", target, _because(intangible))


def disarm(
    table: Table, fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter, *, intangible: str
) -> None:
    index = held_in(target, MAIN_ARM)
    index = held_in(target, OFF_ARM) if index is None else index
    if index is None and not target.profile.on_paper:
        table.note("{} holds no weapon to lose", target)
    elif not _wrests(
        table, fight, name="Agility", stat="ag", attacker=attacker, target=target, intangible=intangible
    ):
        table.note("{} keeps hold of the weapon{}", target, _because(intangible))
    elif index is None:
        table.note("{} is disarmed", target)
    else:
        let_go(target, index)
        table.note("{} drops {}", target, target.profile.stats.gear[index].name)


def snare(table: Table, target: WfrpFighter, *, intangible: str) -> None:
    if intangible:
        table.note("{} is not snared{}", target, _because(intangible))
    else:
        target.gain(SNARED)
        table.note("{} is snared", target)


def break_blade(
    table: Table, fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter, *, intangible: str
) -> None:
    index = target.main
    if index is None or index in target.snapped:
        return
    weapon = target.profile.stats.gear[index]
    if weapon.shape != "blade" or weapon.two_handed or table.ask(attacker, _BREAK) == "no":
        return
    if _wrests(
        table, fight, name="Strength", stat="s", attacker=attacker, target=target, intangible=intangible
    ):
        target.snapped += (index,)
        table.note("{}'s {} snaps, and counts as improvised", target, weapon.name)
    else:
        table.note("{}'s {} holds{}", target, weapon.name, _because(intangible))


def _wrests(
    table: Table,
    fight: WfrpFight,
    name: str,
    stat: str,
    attacker: WfrpFighter,
    target: WfrpFighter,
    intangible: str,
) -> bool:
    one, other = ((each, snapshot_of(each, fight.options).chance(stat)) for each in (attacker, target))
    won = worth_rolling(fight, decided=bool(intangible)) and struggle(table, fight, name, one, other, id=stat)
    return won and not intangible


def _because(reason: str) -> str:
    return f": {reason}" if reason else ""
