"""A manoeuvre as an action: its declaration, its legality, its preview, its odds, and making it."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial

from affray.engine.dice.questions import DEFENCE, Choice, Option
from affray.engine.dice.table import Table
from affray.engine.errors import Illegal
from affray.engine.state import line
from affray.engine.turn.actions import Action, Intent, Preview, Refusal, Result, Setting
from affray.systems.scarterra.actions import costs
from affray.systems.scarterra.attack import apply, declared, ground, ranges
from affray.systems.scarterra.attack.damage import ArmourShare
from affray.systems.scarterra.attack.declared import BEST, NONE, Declared
from affray.systems.scarterra.attack.defence import (
    FAMILY,
    HELPLESS,
    LABELS,
    Defence,
    Extras,
    Threat,
    best_defence,
    defences_of,
)
from affray.systems.scarterra.attack.manoeuvres import (
    EXTRA_ATTACK,
    SHIELD_SUNDER,
    SHOOT,
    THROW,
    TRIP,
    Manoeuvre,
)
from affray.systems.scarterra.attack.plan import Moment, Plan, plan_of, wielded
from affray.systems.scarterra.attack.roll import Attack, result_of, roll_attack
from affray.systems.scarterra.sheet.gear import Weapon
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.state import hands, willpower
from affray.systems.scarterra.state.fighter import ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import REMEMBERED, qualities_of, snapshot_of

ScarterraAction = Action[ScarterraFighter, ScarterraOptions]

_NEEDS = {
    "melee": "a melee weapon in hand",
    "shield": "a shield",
    "unarmed": "something to strike with",
    "extra": "a tail or the like",
    "bow": "a bow in hand",
    "thrown": "a Throwable weapon in hand",
}
_DEFENCE_KEYS = {"dodge": "D", "parry": "P", "shield-parry": "S", "block": "K"}


def action(manoeuvre: Manoeuvre) -> ScarterraAction:
    return Action(
        manoeuvre.id,
        manoeuvre.label,
        key=manoeuvre.key,
        cost="free" if manoeuvre is EXTRA_ATTACK else costs.ATTACK,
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
    manoeuvre: Manoeuvre,
    fight: ScarterraFight,
    intent: Intent,
    declaration: Declared,
    *,
    conjured: Weapon | None = None,
    armour: ArmourShare = "whole",
) -> Attack | None:
    """None without a target, or without the means to make the attack."""
    if intent.target is None:
        return None
    attacker, target, options = fight.fighters[intent.actor], fight.fighters[intent.target], fight.options
    ranged, own = manoeuvre.ranged, snapshot_of(attacker, options)
    split = (
        0
        if manoeuvre is EXTRA_ATTACK
        else costs.split_penalty(_parts(attacker, declaration), attacker.a_done)
    )
    moment = Moment(
        intent.weapon,
        split,
        aim=attacker.aim if attacker.target == target.id and not conjured else 0,
        holder=bool(attacker.effects) and fight.holds(attacker, target),
        ignored=intent.ignored,
        no_willpower=willpower.barred(attacker),
        no_footing_willpower=willpower.barred(target) if manoeuvre is TRIP else "",
        scene_dice=ground.dice(attacker, target, ranged=ranged),
        scene_difficulty=ground.difficulty(fight, attacker, target, ranged=ranged),
        conjured=conjured,
        armour=armour,
    )
    if ranged and not conjured:
        declaration = _at_its_range(manoeuvre, fight, intent, declaration)
    snapshot = snapshot_of(target, options)
    plan = plan_of(manoeuvre, own, snapshot, declaration, moment)
    if plan is None:
        return None
    kind = declaration.defence if declaration.forbidden_defence == NONE else declaration.forbidden_defence
    defence = None
    if kind == BEST:
        cost = costs.defence_cost(fight, target, all_out=declaration.full_defence)
        extras = _extras(fight, target, declaration)
        defence = best_defence(snapshot, plan.threat, cost, extras, manoeuvre is not SHIELD_SUNDER)
    elif kind != NONE:
        defence = defences(fight, target, plan.threat, declaration)[kind]
    return Attack(attacker, target, plan, defence, intent.zone or plan.zone, options)


def _at_its_range(
    manoeuvre: Manoeuvre, fight: ScarterraFight, intent: Intent, declaration: Declared
) -> Declared:
    """Where the yards are known, they set the band."""
    yards = ground.yards_of(fight, intent)
    if yards is None:
        return declaration
    using = wielded(manoeuvre, snapshot_of(fight.fighters[intent.actor], fight.options), intent.weapon)
    if using is None:
        return declaration
    band = ranges.band_at(using.weapon, yards, thrown=manoeuvre is THROW)
    return declaration._replace(range=band, throw_range=band)


def _extras(fight: ScarterraFight, target: ScarterraFighter, declaration: Declared) -> Extras:
    return Extras(
        dice=declaration.defence_dice,
        difficulty=declaration.defence_difficulty,
        specialty=declaration.defence_specialty,
        willpower=declaration.defence_willpower,
        unaware=declaration.unaware,
        no_willpower=willpower.barred(target),
        footing=ground.footing(fight, target),
    )


def defences(
    fight: ScarterraFight, target: ScarterraFighter, threat: Threat, declaration: Declared
) -> Mapping[str, Defence]:
    cost = costs.defence_cost(fight, target, all_out=declaration.full_defence)
    return defences_of(snapshot_of(target, fight.options), threat, cost, _extras(fight, target, declaration))


def _perform(manoeuvre: Manoeuvre, table: Table, fight: ScarterraFight, intent: Intent) -> None:
    declaration = declared.declared(intent.settings)
    attack = declare(manoeuvre, fight, intent, declaration)
    if attack is None:
        raise Illegal(f"{manoeuvre.label} needs {_NEEDS[manoeuvre.means]}")
    attacker = attack.attacker
    if manoeuvre is EXTRA_ATTACK:
        attacker.extra_attacked = attacker.acted = True
    else:
        if (parts := _parts(attacker, declaration)) != attacker.a_parts:
            attacker.a_parts, attacker.repeating = parts, manoeuvre.id
        elif attacker.repeating:
            attacker.repeating = manoeuvre.id
        costs.spend(attacker)
    make(table, fight, attack, declaration)


def make(table: Table, fight: ScarterraFight, attack: Attack, declaration: Declared) -> None:
    """Roll and apply an attack that the attacker has paid for."""
    attacker, target = attack.attacker, attack.target
    table.begin_attack(target)
    if attack.plan.attack is None:
        attack = attack._replace(defence=None)
    elif target.asks and declaration.defence == BEST and declaration.forbidden_defence == NONE:
        attack = attack._replace(defence=_ask_defence(table, fight, attack, declaration))
    outcome = roll_attack(table, attack)
    if attack.defence:
        if declaration.full_defence and target.stance in ("", "b"):
            costs.go_all_out(fight, target, FAMILY[attack.defence.kind])
        costs.spend_defence(fight, target)
    if not attack.plan.manoeuvre.ranged:
        line.close_with(fight, attacker, target)
        if attacker.a_done > 1 or attacker.extra_attacked:
            # One who has already been struck in this turn is not let go.
            attacker.target = target.id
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
        "Defence",
        (*options, Option(NONE, "None", "X")),
        best,
        NONE,
        "before any die",
        leads_on=True,
        id=DEFENCE,
    )
    return by_kind.get(table.ask(attack.target, choice))


def _refusals(manoeuvre: Manoeuvre, fight: ScarterraFight, intent: Intent) -> list[Refusal]:
    declaration = declared.declared(intent.settings)
    attack = declare(manoeuvre, fight, intent, declaration)
    if attack is None:
        return [Refusal(f"{manoeuvre.label} needs {_NEEDS.get(manoeuvre.means, 'a target')}", final=True)]
    attacker, target, plan, defence, _, _ = attack
    against = [*_cost_refusals(manoeuvre, fight, attacker), *plan.refusals]
    if manoeuvre.ranged:
        against += _ranged_refusals(fight, attack, _at_its_range(manoeuvre, fight, intent, declaration))
    else:
        against += ground.melee_refusals(fight, intent, target)
    against += _pool_refusals(plan)
    if defence is not None:
        against += defence.refusals if plan.attack else [Refusal(HELPLESS)]
    against += _willpower_refusals(attack, declaration)
    if declaration.called != "torso" and not manoeuvre.may_be_called:
        against.append(Refusal(f"A called shot cannot be made with {manoeuvre.label}", final=True))
    if declaration.full_defence and defence and defence.kind == "block" and not costs.simple(fight):
        against.append(Refusal("Both actions can go only on dodging or parrying"))
    return against


def _cost_refusals(manoeuvre: Manoeuvre, fight: ScarterraFight, attacker: ScarterraFighter) -> list[Refusal]:
    if manoeuvre is not EXTRA_ATTACK:
        return costs.refusals(fight, attacker)
    against = costs.unable(attacker)
    if attacker.extra_attacked:
        against.append(Refusal(f"{attacker} has made this round's extra attack"))
    return against


def _ranged_refusals(fight: ScarterraFight, attack: Attack, declaration: Declared) -> list[Refusal]:
    attacker, manoeuvre = attack.attacker, attack.plan.manoeuvre
    (weapon, _, place), thrown = attack.plan.wielded, manoeuvre is THROW
    against = ground.sight_refusals(fight, attacker, attack.target)
    if manoeuvre is SHOOT and place in attacker.unloaded:
        against.append(Refusal(f"The {hands.spoken(weapon)} is not loaded: reload it first"))
    if ranges.band(declaration, thrown=thrown) == ranges.BEYOND:
        yards = ranges.limit(weapon, thrown=thrown)
        against.append(Refusal(f"Out of range: the {hands.spoken(weapon)} reaches {yards} yards"))
    if declaration.unseen or attacker.has("blinded"):
        against.append(Refusal("A ranged attack needs a target that can be seen"))
    return against


@lru_cache(maxsize=REMEMBERED)
def _pool_refusals(plan: Plan) -> Sequence[Refusal]:
    pools = (plan.attack, plan.damage, plan.soak)
    against = [Refusal(pool.too_large, final=True) for pool in pools if pool and pool.too_large]
    if plan.attack and plan.attack.empty:
        against.append(Refusal(plan.attack.spent))
    return against


def _willpower_refusals(attack: Attack, declaration: Declared) -> list[Refusal]:
    on_defence = declaration.defence_willpower and attack.defence is not None
    on_footing = declaration.footing_willpower and attack.plan.footing is not None
    against = []
    if declaration.willpower and (barred := willpower.barred(attack.attacker)):
        against.append(Refusal(barred))
    if (on_defence or on_footing) and (barred := willpower.barred(attack.target)):
        against.append(Refusal(barred))
    if on_defence and on_footing:
        against.append(Refusal(willpower.ONCE_A_ROUND))
    return against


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
    if attacker.at is not None:
        found.append(ground.YARDS)
    elif manoeuvre.ranged:
        found.append(ranges.setting(weapon, thrown=manoeuvre is THROW))
    if manoeuvre is THROW:
        found.append(declared.SIDE_ARM)
    standings = (qualities_of(weapon), snapshot_of(attacker, fight.options).standing)
    if not manoeuvre.ranged and any(standing.depends_on("duel") for standing in standings):
        found.append(declared.DUEL)
    if manoeuvre.may_be_called:
        found.append(declared.CALLED)
    if attacker.a_parts == 1 and not attacker.a_done and manoeuvre is not EXTRA_ATTACK:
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
    if attack is None:
        return None
    plan, defence = attack.plan, attack.defence
    if any(
        pool.too_large for pool in (plan.attack, plan.damage, plan.soak, defence and defence.pool) if pool
    ):
        return None
    return lambda table: result_of(attack, roll_attack(table, attack))
