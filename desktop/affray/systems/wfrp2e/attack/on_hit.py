"""What a hit can do besides damage: stun, disarm, snare, or snap a blade."""

from affray.engine.dice.questions import D10, extra
from affray.engine.dice.sums import Term
from affray.engine.dice.table import Table
from affray.systems.wfrp2e.actions.action_rolls import attempt, contest
from affray.systems.wfrp2e.sheet.tables import applying
from affray.systems.wfrp2e.state.conditions import SNARED, STUNNED
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import MAIN_ARM, OFF_ARM, Wielded, held_in, let_go
from affray.systems.wfrp2e.state.snapshot import snapshot_of

_BREAK = extra("Sword-breaker", "Break the blade", "Shift+B")
_ROUNDS = D10("Duration", why=" rounds")


def stun(table: Table, fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter, way: Wielded) -> None:
    own, other = snapshot_of(attacker, fight.options), snapshot_of(target, fight.options)
    strength = own.chance("s", applying(("Pummelling", "Pummelling" in way.weapon.qualities)))
    toughness = other.chance("t", [Term(10 * other.armour.points["head"], "head armour")])
    if "Undead" in other.talents:
        table.note("{} is undead, and cannot be stunned", target)
    elif attempt(table, attacker, "Strength", strength) and not attempt(
        table, target, "Toughness", toughness
    ):
        effect = STUNNED.lasting(table.ask(attacker, _ROUNDS))
        target.gain(effect)
        table.note("{} is stunned {}", target, effect.duration)
    else:
        table.note("{} is not stunned", target)


def disarm(table: Table, fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter) -> None:
    index = held_in(target, MAIN_ARM)
    index = held_in(target, OFF_ARM) if index is None else index
    sides = [(each, snapshot_of(each, fight.options).chance("ag")) for each in (attacker, target)]
    if index is None and not target.profile.on_paper:
        table.note("{} holds no weapon to lose", target)
    elif not contest(table, "Agility", *sides):
        table.note("{} keeps hold of the weapon", target)
    elif index is None:
        table.note("{} is disarmed", target)
    else:
        let_go(target, index)
        table.note("{} drops {}", target, target.profile.stats.gear[index].name)


def snare(table: Table, target: WfrpFighter) -> None:
    target.gain(SNARED)
    table.note("{} is snared", target)


def break_blade(table: Table, fight: WfrpFight, attacker: WfrpFighter, target: WfrpFighter) -> None:
    index = target.main
    if index is None or index in target.snapped:
        return
    weapon = target.profile.stats.gear[index]
    if weapon.shape != "blade" or weapon.two_handed or table.ask(attacker, _BREAK) == "no":
        return
    sides = [(each, snapshot_of(each, fight.options).chance("s")) for each in (attacker, target)]
    if contest(table, "Strength", *sides):
        target.snapped += (index,)
        table.note("{}'s {} snaps, and counts as improvised", target, weapon.name)
    else:
        table.note("{}'s {} holds", target, weapon.name)
