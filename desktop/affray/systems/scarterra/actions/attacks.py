"""A manoeuvre as an action: its declaration, its legality, its preview, its odds, and making it."""

from collections.abc import Callable, Mapping
from functools import partial

from affray.engine.dice.questions import DEFENCE, Choice, Option
from affray.engine.dice.table import Table
from affray.engine.errors import Illegal
from affray.engine.turn.actions import Action, Intent, Preview, Refusal, Result, Setting
from affray.systems.scarterra.actions import costs, willpower
from affray.systems.scarterra.attack import apply, declared, defence, ranges
from affray.systems.scarterra.attack.declared import BEST, NONE, Declared
from affray.systems.scarterra.attack.defence import FAMILY, LABELS, DefencePool, Threat
from affray.systems.scarterra.attack.manoeuvres import (
    SHIELD_SUNDER,
    SHOOT,
    THROW,
    TRIP,
    Manoeuvre,
    preconditions,
)
from affray.systems.scarterra.attack.plan import Moment, Plan, plan_of
from affray.systems.scarterra.attack.roll import Attack, result_of, roll_attack
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.state import hands, holds
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of

ScarterraAction = Action[ScarterraFighter, ScarterraOptions]

_NEEDS = {
    "melee": "a melee weapon in hand",
    "shield": "a shield",
    "unarmed": "something to strike with",
    "bow": "a bow in hand",
    "thrown": "a Throwable weapon in hand",
}
_DEFENCE_KEYS = {"dodge": "D", "parry": "P", "shield-parry": "S", "block": "K"}


def action(manoeuvre: Manoeuvre) -> ScarterraAction:
    return Action(
        manoeuvre.id,
        manoeuvre.label,
        manoeuvre.key,
        "A",
        manoeuvre.rule,
        partial(_perform, manoeuvre),
        partial(_refusals, manoeuvre),
        partial(_settings, manoeuvre),
        partial(_preview, manoeuvre),
        "opponent",
        partial(_odds, manoeuvre),
        manoeuvre.effect,
    )


def _parts(attacker: ScarterraFighter, said: Declared) -> int:
    """An attack can split the action only while that is whole and unused."""
    return attacker.a_parts if attacker.a_done or attacker.a_parts > 1 else int(said.split)


def declare(manoeuvre: Manoeuvre, fight: ScarterraFight, intent: Intent, said: Declared) -> Attack | None:
    """None without a target, or without the means to make the attack."""
    if intent.target is None:
        return None
    attacker, target, options = fight.fighters[intent.actor], fight.fighters[intent.target], fight.options
    moment = Moment(
        intent.weapon,
        costs.split_penalty(_parts(attacker, said), attacker.a_done),
        attacker.aim if attacker.target == target.id else 0,
        bool(attacker.effects) and holds.holds(attacker, target),
        intent.ignored,
    )
    form = snapshot_of(target, options)
    plan = plan_of(manoeuvre, snapshot_of(attacker, options), form, said, moment)
    if plan is None:
        return None
    kind = said.defence if said.forbidden_defence == NONE else said.forbidden_defence
    guard = None
    if kind == BEST:
        cost = costs.defence_cost(fight, target, all_out=said.full_defence)
        guard = defence.best(form, plan.threat, cost, said.extras, manoeuvre is not SHIELD_SUNDER)
    elif kind != NONE:
        guard = guards(fight, target, plan.threat, said)[kind]
    return Attack(attacker, target, plan, guard, intent.zone or plan.zone, options)


def guards(
    fight: ScarterraFight, target: ScarterraFighter, threat: Threat, said: Declared
) -> Mapping[str, DefencePool]:
    cost = costs.defence_cost(fight, target, all_out=said.full_defence)
    return defence.guards(snapshot_of(target, fight.options), threat, cost, said.extras)


def _perform(manoeuvre: Manoeuvre, table: Table, fight: ScarterraFight, intent: Intent) -> None:
    said = declared.declared(intent.settings)
    attack = declare(manoeuvre, fight, intent, said)
    if attack is None:
        raise Illegal(f"{manoeuvre.label} needs {_NEEDS[manoeuvre.means]}")
    attacker, target = attack.attacker, attack.target
    table.begin_attack(target)
    if attack.plan.attack is None:
        attack = attack._replace(guard=None)
    elif target.asks and said.defence == BEST and said.forbidden_defence == NONE:
        attack = attack._replace(guard=_ask_defence(table, fight, attack, said))
    outcome = roll_attack(table, attack)
    if (parts := _parts(attacker, said)) != attacker.a_parts:
        attacker.a_parts, attacker.repeating = parts, manoeuvre.id
    elif attacker.repeating:
        attacker.repeating = manoeuvre.id
    costs.spend(attacker)
    if attack.guard:
        if said.full_defence and target.stance in ("", "b"):
            costs.go_all_out(fight, target, FAMILY[attack.guard.kind])
        costs.spend_defence(fight, target)
    if not manoeuvre.ranged:
        fight.turn_on(attacker, target)
    apply.apply(table, fight, attack, outcome)


def _ask_defence(table: Table, fight: ScarterraFight, attack: Attack, said: Declared) -> DefencePool | None:
    by_kind = guards(fight, attack.target, attack.plan.threat, said)
    options = []
    for kind, guard in by_kind.items():
        if not any(refusal.final for refusal in guard.refusals):
            closed = guard.refusals[0].rule if guard.refusals else ""
            options.append(Option(kind, f"{LABELS[kind]}, {guard.pool.brief}", _DEFENCE_KEYS[kind], closed))
    best = attack.guard.kind if attack.guard else NONE
    choice = Choice(
        DEFENCE, (*options, Option(NONE, "None", "X")), best, NONE, "before any die", leads_on=True
    )
    return by_kind.get(table.ask(attack.target, choice))


def _refusals(manoeuvre: Manoeuvre, fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    said = declared.declared(intent.settings)
    attack = declare(manoeuvre, fight, intent, said)
    if attack is None:
        return [Refusal(f"{manoeuvre.label} needs {_NEEDS.get(manoeuvre.means, 'a target')}", final=True)]
    attacker, target, plan, guard, _, _ = attack
    against = [
        *costs.refusals(fight, attacker),
        *preconditions(manoeuvre, attacker, target, plan.wielded.weapon),
        Refusal(hands.unwieldy(attacker, plan.wielded.weapon) if manoeuvre is not THROW else ""),
        *(_ranged_refusals(attack, said) if manoeuvre.ranged else ()),
        *_pool_refusals(plan),
        *(() if guard is None else guard.refusals if plan.attack else [Refusal(defence.HELPLESS)]),
        *_willpower_refusals(attack, said),
    ]
    if said.called != "torso" and not manoeuvre.may_be_called:
        against.append(Refusal(f"A called shot cannot be made with {manoeuvre.label}", final=True))
    if said.full_defence and guard and guard.kind == "block" and not costs.simple(fight):
        against.append(Refusal("Both actions can go only on dodging or parrying"))
    return [refusal for refusal in against if refusal.rule]


def _ranged_refusals(attack: Attack, said: Declared) -> list[Refusal]:
    attacker, manoeuvre = attack.attacker, attack.plan.manoeuvre
    (weapon, _, place), thrown = attack.plan.wielded, manoeuvre is THROW
    against = []
    if manoeuvre is SHOOT and place in attacker.unloaded:
        against.append(Refusal(f"The {hands.spoken(weapon)} is not loaded: reload it first"))
    if ranges.band(said, thrown=thrown) == ranges.BEYOND:
        yards = ranges.limit(weapon, thrown=thrown)
        against.append(Refusal(f"Out of range: the {hands.spoken(weapon)} reaches {yards} yards"))
    if said.unseen or attacker.has("blinded"):
        against.append(Refusal("A ranged attack needs a target that can be seen"))
    return against


def _pool_refusals(plan: Plan) -> list[Refusal]:
    pools = [pool for pool in (plan.attack, plan.damage, plan.soak) if pool]
    against = [Refusal(pool.too_large, final=True) for pool in pools]
    return [*against, Refusal(plan.attack.spent)] if plan.attack else against


def _willpower_refusals(attack: Attack, said: Declared) -> list[Refusal]:
    spends = (said.defence_willpower and attack.guard is not None) + (
        said.footing_willpower and attack.plan.footing is not None
    )
    return [
        Refusal(willpower.barred(attack.attacker) if said.willpower else ""),
        Refusal(willpower.barred(attack.target) if spends else ""),
        Refusal(willpower.ONCE_A_ROUND if spends > 1 else ""),
    ]


def _unchosen(attack: Attack, by_kind: Mapping[str, DefencePool]) -> str:
    """What the target does if the GM declares nothing."""
    if attack.target.asks and attack.plan.attack:
        return "to be asked"
    if attack.guard is None:
        could = any(not guard.refusals and not guard.desperate for guard in by_kind.values())
        return "none (will attack)" if could else "none open"
    return f"{LABELS[attack.guard.kind].lower()} ({'usual' if attack.target.profile.on_paper else 'best'})"


def _settings(manoeuvre: Manoeuvre, fight: ScarterraFight, intent: Intent) -> list[Setting]:
    said = declared.declared(intent.settings)
    attack = declare(manoeuvre, fight, intent, said._replace(defence=BEST, forbidden_defence=NONE))
    if attack is None:
        return []
    attacker, weapon = attack.attacker, attack.plan.wielded.weapon
    by_kind = guards(fight, attack.target, attack.plan.threat, said)
    choices, forbidden = {BEST: _unchosen(attack, by_kind)}, {}
    for kind, guard in by_kind.items():
        if not guard.refusals or kind == said.defence:
            choices[kind] = LABELS[kind].lower()
        elif not any(refusal.final for refusal in guard.refusals):
            forbidden[kind] = LABELS[kind].lower()
    found = [declared.defence_setting(choices | {NONE: "none"})]
    if manoeuvre.ranged:
        found.append(ranges.setting(weapon, thrown=manoeuvre is THROW))
    found += [declared.SIDE_ARM] * (manoeuvre is THROW)
    found += [declared.DUEL] * ("Duelist" in weapon.traits and not manoeuvre.ranged)
    found += [declared.CALLED] * manoeuvre.may_be_called
    found += [declared.SPLIT] * (attacker.a_parts == 1 and not attacker.a_done)
    found += [*declared.ANY_ROLL, *declared.CIRCUMSTANCES]
    found += [declared.DAMAGE_DICE] * (manoeuvre.harms is not None)
    found += [*declared.WOUNDING] * (manoeuvre.harms == "body")
    found += [*declared.DEFENDING, *[declared.FOOTING] * (manoeuvre is TRIP)]
    return [*found, declared.forbidden_defence_setting(forbidden)] if forbidden else found


def _preview(manoeuvre: Manoeuvre, fight: ScarterraFight, intent: Intent) -> Preview:
    attack = declare(manoeuvre, fight, intent, declared.declared(intent.settings))
    if attack is None:
        return Preview()
    pool = attack.plan.attack
    return Preview(pool.brief, (pool.size, pool.difficulty)) if pool else Preview("no roll to hit")


def _odds(manoeuvre: Manoeuvre, fight: ScarterraFight, intent: Intent) -> Callable[[Table], Result] | None:
    attack = declare(manoeuvre, fight, intent, declared.declared(intent.settings))
    if attack is None or attack.attacker.profile.on_paper or attack.target.profile.on_paper:
        return None
    plan, guard = attack.plan, attack.guard
    if any(pool.too_large for pool in (plan.attack, plan.damage, plan.soak, guard and guard.pool) if pool):
        return None
    return lambda table: result_of(attack, roll_attack(table, attack))
