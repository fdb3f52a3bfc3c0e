"""A manoeuvre as an action: its declaration, its legality, its preview, its odds, and making it."""

from collections.abc import Callable, Mapping
from functools import partial

from affray.engine.dice.questions import DEFENCE, Choice, Option
from affray.engine.dice.table import Table
from affray.engine.errors import Illegal
from affray.engine.turn.actions import Action, Intent, Preview, Refusal, Result, Setting
from affray.systems.scarterra.actions import costs
from affray.systems.scarterra.state import willpower
from affray.systems.scarterra.attack import apply, declared, ranges
from affray.systems.scarterra.attack.declared import BEST, NONE, Declared
from affray.systems.scarterra.attack.defence import (
    FAMILY,
    HELPLESS,
    LABELS,
    Defence,
    Threat,
    best_defence,
    defences_of,
)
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
        key=manoeuvre.key,
        cost=costs.ATTACK,
        rule=manoeuvre.rule,
        perform=partial(_perform, manoeuvre),
        refusals=partial(_refusals, manoeuvre),
        settings=partial(_settings, manoeuvre),
        preview=partial(_preview, manoeuvre),
        targets="opponent",
        odds=partial(_odds, manoeuvre),
        effect=manoeuvre.effect,
    )


def _parts(attacker: ScarterraFighter, declaration: Declared) -> int:
    """An attack can split the action only while that is whole and unused."""
    return attacker.a_parts if attacker.a_done or attacker.a_parts > 1 else int(declaration.split)


def declare(
    manoeuvre: Manoeuvre, fight: ScarterraFight, intent: Intent, declaration: Declared
) -> Attack | None:
    """None without a target, or without the means to make the attack."""
    if intent.target is None:
        return None
    attacker, target, options = fight.fighters[intent.actor], fight.fighters[intent.target], fight.options
    moment = Moment(
        intent.weapon,
        costs.split_penalty(_parts(attacker, declaration), attacker.a_done),
        attacker.aim if attacker.target == target.id else 0,
        bool(attacker.effects) and holds.holds(attacker, target),
        intent.ignored,
    )
    snapshot = snapshot_of(target, options)
    plan = plan_of(manoeuvre, snapshot_of(attacker, options), snapshot, declaration, moment)
    if plan is None:
        return None
    kind = declaration.defence if declaration.forbidden_defence == NONE else declaration.forbidden_defence
    defence = None
    if kind == BEST:
        cost = costs.defence_cost(fight, target, all_out=declaration.full_defence)
        defence = best_defence(
            snapshot, plan.threat, cost, declaration.extras, manoeuvre is not SHIELD_SUNDER
        )
    elif kind != NONE:
        defence = defences(fight, target, plan.threat, declaration)[kind]
    return Attack(attacker, target, plan, defence, intent.zone or plan.zone, options)


def defences(
    fight: ScarterraFight, target: ScarterraFighter, threat: Threat, declaration: Declared
) -> Mapping[str, Defence]:
    cost = costs.defence_cost(fight, target, all_out=declaration.full_defence)
    return defences_of(snapshot_of(target, fight.options), threat, cost, declaration.extras)


def _perform(manoeuvre: Manoeuvre, table: Table, fight: ScarterraFight, intent: Intent) -> None:
    declaration = declared.declared(intent.settings)
    attack = declare(manoeuvre, fight, intent, declaration)
    if attack is None:
        raise Illegal(f"{manoeuvre.label} needs {_NEEDS[manoeuvre.means]}")
    attacker, target = attack.attacker, attack.target
    table.begin_attack(target)
    if attack.plan.attack is None:
        attack = attack._replace(defence=None)
    elif target.asks and declaration.defence == BEST and declaration.forbidden_defence == NONE:
        attack = attack._replace(defence=_ask_defence(table, fight, attack, declaration))
    outcome = roll_attack(table, attack)
    if (parts := _parts(attacker, declaration)) != attacker.a_parts:
        attacker.a_parts, attacker.repeating = parts, manoeuvre.id
    elif attacker.repeating:
        attacker.repeating = manoeuvre.id
    costs.spend(attacker)
    if attack.defence:
        if declaration.full_defence and target.stance in ("", "b"):
            costs.go_all_out(fight, target, FAMILY[attack.defence.kind])
        costs.spend_defence(fight, target)
    if not manoeuvre.ranged:
        fight.turn_on(attacker, target)
    apply.apply(table, fight, attack, outcome)


def _ask_defence(
    table: Table, fight: ScarterraFight, attack: Attack, declaration: Declared
) -> Defence | None:
    by_kind = defences(fight, attack.target, attack.plan.threat, declaration)
    options = []
    for kind, defence in by_kind.items():
        if not any(refusal.final for refusal in defence.refusals):
            closed = defence.refusals[0].rule if defence.refusals else ""
            options.append(Option(kind, f"{LABELS[kind]}, {defence.pool.brief}", _DEFENCE_KEYS[kind], closed))
    best = attack.defence.kind if attack.defence else NONE
    choice = Choice(
        DEFENCE, (*options, Option(NONE, "None", "X")), best, NONE, "before any die", leads_on=True
    )
    return by_kind.get(table.ask(attack.target, choice))


def _refusals(manoeuvre: Manoeuvre, fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    declaration = declared.declared(intent.settings)
    attack = declare(manoeuvre, fight, intent, declaration)
    if attack is None:
        return [Refusal(f"{manoeuvre.label} needs {_NEEDS.get(manoeuvre.means, 'a target')}", final=True)]
    attacker, target, plan, defence, _, _ = attack
    against = [
        *costs.refusals(fight, attacker),
        *preconditions(manoeuvre, attacker, target, plan.wielded.weapon),
        Refusal(hands.unwieldy(attacker, plan.wielded.weapon) if manoeuvre is not THROW else ""),
        *(_ranged_refusals(attack, declaration) if manoeuvre.ranged else ()),
        *_pool_refusals(plan),
        *(() if defence is None else defence.refusals if plan.attack else [Refusal(HELPLESS)]),
        *_willpower_refusals(attack, declaration),
    ]
    if declaration.called != "torso" and not manoeuvre.may_be_called:
        against.append(Refusal(f"A called shot cannot be made with {manoeuvre.label}", final=True))
    if declaration.full_defence and defence and defence.kind == "block" and not costs.simple(fight):
        against.append(Refusal("Both actions can go only on dodging or parrying"))
    return [refusal for refusal in against if refusal.rule]


def _ranged_refusals(attack: Attack, declaration: Declared) -> list[Refusal]:
    attacker, manoeuvre = attack.attacker, attack.plan.manoeuvre
    (weapon, _, place), thrown = attack.plan.wielded, manoeuvre is THROW
    against = []
    if manoeuvre is SHOOT and place in attacker.unloaded:
        against.append(Refusal(f"The {hands.spoken(weapon)} is not loaded: reload it first"))
    if ranges.band(declaration, thrown=thrown) == ranges.BEYOND:
        yards = ranges.limit(weapon, thrown=thrown)
        against.append(Refusal(f"Out of range: the {hands.spoken(weapon)} reaches {yards} yards"))
    if declaration.unseen or attacker.has("blinded"):
        against.append(Refusal("A ranged attack needs a target that can be seen"))
    return against


def _pool_refusals(plan: Plan) -> list[Refusal]:
    pools = [pool for pool in (plan.attack, plan.damage, plan.soak) if pool]
    against = [Refusal(pool.too_large, final=True) for pool in pools]
    return [*against, Refusal(plan.attack.spent)] if plan.attack else against


def _willpower_refusals(attack: Attack, declaration: Declared) -> list[Refusal]:
    spends = (declaration.defence_willpower and attack.defence is not None) + (
        declaration.footing_willpower and attack.plan.footing is not None
    )
    return [
        Refusal(willpower.barred(attack.attacker) if declaration.willpower else ""),
        Refusal(willpower.barred(attack.target) if spends else ""),
        Refusal(willpower.ONCE_A_ROUND if spends > 1 else ""),
    ]


def _unchosen(attack: Attack, by_kind: Mapping[str, Defence]) -> str:
    """What the target does if the GM declares nothing."""
    if attack.target.asks and attack.plan.attack:
        return "to be asked"
    if attack.defence is None:
        could = any(not defence.refusals and not defence.desperate for defence in by_kind.values())
        return "none (will attack)" if could else "none open"
    return f"{LABELS[attack.defence.kind].lower()} ({'usual' if attack.target.profile.on_paper else 'best'})"


def _settings(manoeuvre: Manoeuvre, fight: ScarterraFight, intent: Intent) -> list[Setting]:
    declaration = declared.declared(intent.settings)
    attack = declare(manoeuvre, fight, intent, declaration._replace(defence=BEST, forbidden_defence=NONE))
    if attack is None:
        return []
    attacker, weapon = attack.attacker, attack.plan.wielded.weapon
    by_kind = defences(fight, attack.target, attack.plan.threat, declaration)
    choices, forbidden = {BEST: _unchosen(attack, by_kind)}, {}
    for kind, defence in by_kind.items():
        if not defence.refusals or kind == declaration.defence:
            choices[kind] = LABELS[kind].lower()
        elif not any(refusal.final for refusal in defence.refusals):
            forbidden[kind] = LABELS[kind].lower()
    found = [declared.defence_setting(choices | {NONE: "none"})]
    if manoeuvre.ranged:
        found.append(ranges.setting(weapon, thrown=manoeuvre is THROW))
    if manoeuvre is THROW:
        found.append(declared.SIDE_ARM)
    if "Duelist" in weapon.traits and not manoeuvre.ranged:
        found.append(declared.DUEL)
    if manoeuvre.may_be_called:
        found.append(declared.CALLED)
    if attacker.a_parts == 1 and not attacker.a_done:
        found.append(declared.SPLIT)
    found += [*declared.ANY_ROLL, *declared.CIRCUMSTANCES]
    if manoeuvre.harms is not None:
        found.append(declared.DAMAGE_DICE)
    if manoeuvre.harms == "body":
        found += declared.WOUNDING
    found += declared.DEFENDING
    if manoeuvre is TRIP:
        found.append(declared.FOOTING)
    if forbidden:
        found.append(declared.forbidden_defence_setting(forbidden))
    return found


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
    plan, defence = attack.plan, attack.defence
    if any(
        pool.too_large for pool in (plan.attack, plan.damage, plan.soak, defence and defence.pool) if pool
    ):
        return None
    return lambda table: result_of(attack, roll_attack(table, attack))
