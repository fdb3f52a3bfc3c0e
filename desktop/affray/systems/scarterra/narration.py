"""The sentences for an attack. Each is made before its outcome is applied."""

from typing import NamedTuple

from affray.engine.log import Blow, Line
from affray.systems.scarterra import hands, shields
from affray.systems.scarterra.attack import Attack, Outcome
from affray.systems.scarterra.damage import Harm
from affray.systems.scarterra.fighter import SHIELD_LEVELS, ScarterraFighter
from affray.systems.scarterra.gear import DamageType
from affray.systems.scarterra.manoeuvres import BRAWL, DISARM, SHIELD_BASH, SHOOT, STRIKE, THROW
from affray.systems.scarterra.pool import Score
from affray.systems.scarterra.shields import Dent

ZONE_LABELS = {
    "head": "Head",
    "right_arm": "Weapon arm",
    "left_arm": "Shield arm",
    "body": "Torso",
    "right_leg": "Right leg",
    "left_leg": "Left leg",
}
_STOPPED = {"dodge": "Dodged", "parry": "Parried", "shield-parry": "Parried", "block": "Blocked"}
_FOOTING = {
    "stands": ("stays up", "{} stays upright."),
    "falls": ("falls prone", "{} goes down."),
    "falls hard": ("botches the footing and falls prone for 1 bashing", "{} goes down hard."),
}


class _Told(NamedTuple):
    result: str
    working: str
    aloud: str


def blow(attack: Attack, outcome: Outcome) -> Line:
    attacker, target, plan, guard, zone, _ = attack
    weapon, clash = hands.spoken(plan.wielded.weapon), outcome.clash
    plain = plan.manoeuvre in (STRIKE, BRAWL, SHOOT, THROW)
    what = f"{attacker}'s {weapon if plain else plan.manoeuvre.label}"
    contest = _contest(attack, outcome)
    if outcome.landed:
        told = _hit(attack, outcome)
        working = "; ".join(part for part in (contest, told.working) if part)
        caption = f"{ZONE_LABELS[zone]}: {told.result}"
        hit = Blow(attacker.id, target.id, "Hit", True, zone, caption, working, f"{what} {told.aloud}")
        return Line(f"{what} hits {target}: {told.result}", "blow", blow=hit)
    if guard and clash.attack and clash.attack.successes:
        verdict = _STOPPED[guard.kind]
        text = f"{what} is {verdict.lower()} by {target}" + "'s shield" * (guard.kind == "shield-parry")
    elif clash.attack and clash.attack.botch:
        verdict, text = "Botched", f"{what} misses {target} badly"
    else:
        verdict, text = "Missed", f"{what} misses {target}"
    missed = Blow(attacker.id, target.id, verdict, working=contest, aloud=f"{text}.")
    botches = [
        name for name, score in (("attack", clash.attack), ("defence", clash.defence)) if _botched(score)
    ]
    return Line(text + (f": botched {' and '.join(botches)}" if botches else ""), "blow", blow=missed)


def _botched(score: Score | None) -> bool:
    return score is not None and score.botch


def _counted(score: Score, name: str) -> str:
    return f"{score.successes} {name}" + " (botch)" * score.botch


def _contest(attack: Attack, outcome: Outcome) -> str:
    clash = outcome.clash
    if clash.attack is None:
        return "no roll to hit"
    words = _counted(clash.attack, "attack")
    if attack.guard and clash.defence is not None:
        words += f" − {_counted(clash.defence, attack.guard.pool.name.lower())}"
    return words + (": miss" if clash.extra is None else f": {clash.extra} extra")


def _hit(attack: Attack, outcome: Outcome) -> _Told:
    target, manoeuvre = attack.target, attack.plan.manoeuvre
    if outcome.shield:
        destroyed = target.shield_damage + outcome.shield.levels == SHIELD_LEVELS
        aloud = f"{'shatters' if destroyed else 'crashes into'} {target}'s shield."
        return _Told(
            f"the shield {_dented(target, outcome.shield)}", _dent_working(target, outcome.shield), aloud
        )
    if manoeuvre.harms == "weapon":
        return _at_the_weapon(attack, outcome)
    if manoeuvre.harms is None:
        if target.has("incapacitated"):
            return _Told("no struggle", "", f"takes hold of {target}.")
        return _Told("held", "", f"takes hold of {target}.")
    harm, deals = outcome.harm, attack.plan.deals
    result, place = levels(target, harm, deals), ZONE_LABELS[attack.zone].lower()
    aloud = f"strikes {target} on the {place}" + ("." if harm.levels else ", and does no harm.")
    if manoeuvre is SHIELD_BASH:
        result, aloud = f"{result}, disoriented", f"{aloud} {target} reels."
    elif manoeuvre.means == "grapple" and (target.profile.on_paper or harm.levels < target.boxes_left):
        result, aloud = f"{result}, held", f"crushes {target}."
    elif outcome.footing:
        fate, seen = _FOOTING[outcome.footing.verdict]
        result, aloud = f"{result}, {fate}", f"{aloud} {seen.format(target)}"
    return _Told(result, harm_working(target, harm, deals), aloud)


def _at_the_weapon(attack: Attack, outcome: Outcome) -> _Told:
    target, damage = attack.target, outcome.harm.damage
    weapon = hands.spoken(target.profile.arsenal[hands.in_hand(target)[0]])
    working = _counted(damage, "damage")
    if attack.plan.manoeuvre is DISARM and not target.profile.on_paper:
        working += f" against Strength {target.profile.strength}"
    if outcome.disarmed:
        return _Told(f"the {weapon} is dropped", working, f"sends {target}'s {weapon} flying.")
    if damage.successes:
        result = f"the {weapon} is bashed aside, +{damage.successes} difficulty to the next attack"
        return _Told(result, working, f"knocks {target}'s {weapon} aside.")
    return _Told("no effect", working, f"glances off {target}'s {weapon}.")


def levels(target: ScarterraFighter, harm: Harm, kind: DamageType) -> str:
    if not harm.levels:
        return "no wounds"
    return f"{harm.levels} {kind}" + " for the player to mark" * target.profile.on_paper


def harm_working(target: ScarterraFighter, harm: Harm, kind: DamageType) -> str:
    words = _counted(harm.damage, "damage")
    if harm.soak is not None:
        words += f" − {_counted(harm.soak, 'soak')}"
    words += f" = {harm.levels} {kind}"
    if harm.levels and not target.profile.on_paper:
        words += f", Health {target.boxes_left} → {max(0, target.boxes_left - harm.levels)}"
    return words


def _dented(bearer: ScarterraFighter, dent: Dent) -> str:
    if bearer.profile.shield is None:
        return f"takes {dent.damage.successes} damage less its soak number, for the player to mark"
    marked = bearer.shield_damage + dent.levels
    words = "holds"
    if dent.levels:
        words = f"takes {dent.levels} ({marked} of {SHIELD_LEVELS}, {shields.state_at(marked)})"
    if dent.spill.damage.successes:
        words += f", and what spills over does {levels(bearer, dent.spill, 'bashing')}"
    return words


def _dent_working(bearer: ScarterraFighter, dent: Dent) -> str:
    shield = bearer.profile.shield
    words = _counted(dent.damage, "damage")
    if shield:
        words += f" − {shield.soak} shield = {max(0, dent.damage.successes - shield.soak)}"
    if dent.spill.damage.successes:
        words += f"; spills {harm_working(bearer, dent.spill, 'bashing')}"
    return words


def shield_check(bearer: ScarterraFighter, dent: Dent) -> Line:
    return Line(f"{bearer}'s shield {_dented(bearer, dent)}", details=(_dent_working(bearer, dent),))


def hazard(source: ScarterraFighter | None, target: ScarterraFighter, harm: Harm, kind: DamageType) -> Line:
    """Damage that no attack roll brought: a fall, a spell, a squeeze."""
    result = levels(target, harm, kind)
    aloud = f"{target} is hurt." if harm.levels else f"{target} comes to no harm."
    working = harm_working(target, harm, kind)
    by = source.id if source else None
    told = Blow(by, target.id, "Hit", True, "body", result.capitalize(), working, aloud)
    text = f"{source} squeezes {target}: {result}" if source else f"{target} takes {result}"
    return Line(text, "blow", details=(working,), blow=told)
