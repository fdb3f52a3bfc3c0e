"""The sentences for an attack. Each is made before its outcome is applied."""

from typing import Literal, NamedTuple

from affray.engine.abilities.record import Ability
from affray.engine.present.looks import look_of
from affray.engine.session.log import Blow, Line
from affray.engine.state.body import chart_of
from affray.systems.scarterra.attack import shields
from affray.systems.scarterra.attack.damage import Harm
from affray.systems.scarterra.attack.defence import FAMILY
from affray.systems.scarterra.attack.manoeuvres import (
    BRAWL,
    DISARM,
    EXTRA_ATTACK,
    RAY,
    SHIELD_BASH,
    SHOOT,
    STRIKE,
    THROW,
    TOUCH,
)
from affray.systems.scarterra.attack.roll import Attack, Outcome
from affray.systems.scarterra.attack.shields import Dent
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.pool import Score
from affray.systems.scarterra.sheet.gear import DamageType
from affray.systems.scarterra.sheet.options import ScarterraOptions
from affray.systems.scarterra.state import hands
from affray.systems.scarterra.state.fighter import SHIELD_LEVELS, ScarterraFighter

_UPRIGHT_LABELS = {
    "head": "Head",
    "right_arm": "Weapon arm",
    "left_arm": "Shield arm",
    "body": "Torso",
    "right_leg": "Right leg",
    "left_leg": "Left leg",
}
_STOPPED = {"dodge": "Dodged", "parry": "Parried", "shield-parry": "Parried", "block": "Blocked"}
_FOOTING = {
    "stands": ("stays up", "{} catches {}, who stays up."),
    "falls": ("falls prone", "{} trips {}."),
    "falls hard": ("falls prone for 1 more", "{} brings {} down hard."),
}


class _Told(NamedTuple):
    result: str
    working: str
    aloud: str
    # For the figure, where the zone and the result would not fit on a line.
    caption: str = ""


def zone_label(plan: str, zone: str) -> str:
    """The game has no hit locations, so these only say where a wound is drawn."""
    chart = chart_of(plan)
    location = chart.nearest(zone)
    return _UPRIGHT_LABELS[location.id] if plan.endswith("biped") else location.label


def blow(attack: Attack, outcome: Outcome) -> Line:
    attacker, target, plan, defence, zone, _ = attack
    weapon, clash = hands.spoken(plan.wielded.weapon), outcome.clash
    plain = plan.manoeuvre in (STRIKE, BRAWL, EXTRA_ATTACK, SHOOT, THROW, RAY, TOUCH)
    what = f"{attacker}'s {weapon if plain else plan.manoeuvre.label}"
    contest, cast = _contest(attack, outcome), plan.manoeuvre in (RAY, TOUCH)
    if outcome.landed:
        told = _hit(attack, outcome)
        working = "; ".join(part for part in (contest, told.working) if part)
        caption = told.caption or f"{zone_label(look_of(target.profile).body, zone)}: {told.result}"
        hit = Blow(
            attacker.id,
            target.id,
            "Hit",
            landed=True,
            zone=zone,
            caption=caption,
            working=working,
            aloud=told.aloud,
            harm=_harm(attack, outcome),
            spell=cast,
        )
        return Line(f"{what} hits {target}: {told.result}", "blow", blow=hit)
    if defence and clash.attack and clash.attack.successes:
        verdict = _STOPPED[defence.kind]
        by = f"{target}'s shield" if defence.kind == "shield-parry" else target
        text = f"{what} is {verdict.lower()} by {by}"
    elif clash.attack and clash.attack.botch:
        verdict, text = "Botched", f"{what} misses {target} badly"
    else:
        verdict, text = "Missed", f"{what} misses {target}"
    missed = Blow(attacker.id, target.id, verdict, working=contest, aloud=f"{text}.", spell=cast)
    botches = [
        name for name, score in (("attack", clash.attack), ("defence", clash.defence)) if _botched(score)
    ]
    return Line(text + (f": botched {' and '.join(botches)}" if botches else ""), "blow", blow=missed)


def _harm(attack: Attack, outcome: Outcome) -> Literal["", "soaked", "fatal"]:
    """A blow at a shield or a weapon, or a hold, leaves the body as whole as one that is soaked."""
    if outcome.shield or attack.plan.manoeuvre.harms in ("weapon", None) or not outcome.harm.levels:
        return "soaked"
    return (
        "fatal"
        if health.fall_from(attack.target, outcome.harm.levels, attack.plan.deals, attack.options)
        else ""
    )


def _botched(score: Score | None) -> bool:
    return score is not None and score.botch


def _counted(score: Score, name: str) -> str:
    return f"{score.successes} {name} (botch)" if score.botch else f"{score.successes} {name}"


def _contest(attack: Attack, outcome: Outcome) -> str:
    clash = outcome.clash
    if clash.attack is None:
        return "no roll to hit"
    words = _counted(clash.attack, "attack")
    if attack.defence is None or clash.defence is None:
        return f"{words}: miss" if clash.extra is None else words
    words += f" − {_counted(clash.defence, FAMILY[attack.defence.kind])}"
    net = clash.attack.successes - clash.defence.successes
    return words + (f" = {net} net" if net > 0 else ": miss" if clash.extra is None else ": still hits")


def _hit(attack: Attack, outcome: Outcome) -> _Told:
    attacker, target, manoeuvre = attack.attacker, attack.target, attack.plan.manoeuvre
    what = (
        f"{attacker}'s {'shield' if manoeuvre is SHIELD_BASH else hands.spoken(attack.plan.wielded.weapon)}"
    )
    if outcome.shield:
        return _at_the_shield(what, target, outcome.shield)
    if manoeuvre.harms == "weapon":
        return _at_the_weapon(what, attack, outcome)
    if manoeuvre.harms is None:
        result = "no struggle" if target.has("incapacitated") else "held"
        return _Told(result, "", f"{attacker} takes hold of {target}.", result.capitalize())
    harm, deals = outcome.harm, attack.plan.deals
    result, place = levels(target, harm, deals), zone_label(look_of(target.profile).body, attack.zone).lower()
    aloud = f"{what} strikes {target} on the {place}." if harm.levels else f"{what} hits {target} harmlessly."
    fall = health.fall_from(target, harm.levels, deals, attack.options)
    if manoeuvre is SHIELD_BASH:
        result, aloud = f"{result}, disoriented", f"{what} sends {target} reeling."
    elif manoeuvre.means == "grapple":
        aloud = f"{attacker} crushes {target}."
        if target.profile.on_paper or harm.levels < target.boxes_left:
            result += ", held"
    elif outcome.footing:
        fate, seen = _FOOTING[outcome.footing.verdict]
        result, aloud = f"{result}, {fate}", seen.format(what, target)
    if fall:
        aloud = f"{what} {'kills' if fall == 'dead' else 'fells'} {target}."
    return _Told(result, harm_working(target, harm, deals), aloud)


def _at_the_shield(what: str, target: ScarterraFighter, dent: Dent) -> _Told:
    marked, caption = target.shield_damage + dent.levels, f"Shield: {dent.damage.successes} damage"
    if target.profile.shield:
        caption = f"Shield {shields.label_at(marked)}: {marked} of {SHIELD_LEVELS} marked"
    if dent.spill.levels:
        caption = f"Shield Destroyed, and {dent.spill.levels} bashing"
    aloud = f"{what} {'shatters' if marked == SHIELD_LEVELS else 'crashes into'} {target}'s shield."
    return _Told(f"the shield {_dented(target, dent)}", _dent_working(target, dent), aloud, caption)


def _at_the_weapon(what: str, attack: Attack, outcome: Outcome) -> _Told:
    target, damage = attack.target, outcome.harm.damage
    held = hands.in_hand(target)
    weapon = hands.spoken(target.profile.arsenal[held[0]]) if held else "guard"
    working = _counted(damage, "damage")
    if attack.plan.manoeuvre is DISARM and not target.profile.on_paper:
        working += f" against Strength {attack.plan.grip}"
    if outcome.disarmed:
        return _Told(f"the {weapon} is dropped", working, f"{attack.attacker} disarms {target}.")
    if damage.successes:
        result = f"the {weapon} is bashed aside, +{damage.successes} difficulty to the next attack"
        aloud = f"{attack.attacker} knocks {target}'s {weapon} aside."
        return _Told(result, working, aloud, f"Weapon bashed: next attack +{damage.successes} difficulty")
    return _Told("no effect", working, f"{what} glances off {target}'s {weapon}.")


def struggle(victim: ScarterraFighter, holder: ScarterraFighter, tried: Score, held: Score) -> Line:
    freed = tried.successes > held.successes
    text = f"{victim} {'breaks' if freed else 'cannot break'} free of {holder}"
    working = f"{_counted(tried, 'to escape')} against {_counted(held, 'to hold')}"
    told = Blow(victim.id, holder.id, "Escaped" if freed else "Held", working=working, aloud=f"{text}.")
    return Line(text, "blow", blow=told)


def levels(target: ScarterraFighter, harm: Harm, kind: DamageType) -> str:
    if not harm.levels:
        return "no wounds"
    taken = f"{harm.levels} {kind}"
    return f"{taken} for the player to mark" if target.profile.on_paper else taken


def harm_working(target: ScarterraFighter, harm: Harm, kind: DamageType) -> str:
    words = _counted(harm.damage, "damage")
    if harm.dodged:
        words += f" − {harm.dodged} dodge"
    if harm.soak is not None:
        words += f" − {_counted(harm.soak, 'soak')}"
    words += f" = {harm.levels} {kind}"
    if harm.levels and not target.profile.on_paper:
        words += f", Health {target.boxes_left} → {max(0, target.boxes_left - harm.levels)}"
    return words


def _dented(bearer: ScarterraFighter, dent: Dent) -> str:
    if bearer.profile.shield is None:
        return f"takes {dent.damage.successes} damage less its soak number, to be marked by hand"
    marked = bearer.shield_damage + dent.levels
    words = "holds"
    if dent.levels:
        words = f"takes {dent.levels} ({marked} of {SHIELD_LEVELS}, {shields.label_at(marked)})"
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


def hazard(
    source: ScarterraFighter | None,
    target: ScarterraFighter,
    harm: Harm,
    kind: DamageType,
    options: ScarterraOptions,
    cause: Ability | None = None,
) -> Line:
    """Damage that no attack roll brought: a fall, a spell, a squeeze."""
    result = levels(target, harm, kind)
    aloud = f"{target} is hurt." if harm.levels else f"{target} comes to no harm."
    if fall := health.fall_from(target, harm.levels, kind, options):
        aloud = f"{target} is killed." if fall == "dead" else f"{target} goes down."
    working = harm_working(target, harm, kind)
    by = source.id if source else None
    told = Blow(
        by,
        target.id,
        "Hit",
        landed=True,
        zone="body",
        caption=result.capitalize(),
        working=working,
        aloud=aloud,
        spell=cause is not None and cause.when == "spell",
        harm="fatal" if fall else "" if harm.levels else "soaked",
    )
    if source is None:
        text = f"{target} takes {result}"
    elif cause:
        text = f"{source}'s {cause.name} on {target}: {result}"
    else:
        text = f"{source} squeezes {target}: {result}"
    return Line(text, "blow", details=(working,), blow=told)


def casting(caster: ScarterraFighter, spell: str, target: ScarterraFighter, score: Score) -> Line:
    text = f"{caster} casts {spell}" if score.successes else f"{caster} fails to cast {spell}"
    verdict = "Cast" if score.successes else "Botched" if score.botch else "Failed"
    told = Blow(caster.id, target.id, verdict, working=str(score), aloud=f"{text}.", spell=True)
    return Line(f"{text}: {score}", "blow", blow=told)


def resistance(
    caster: ScarterraFighter, spell: str, target: ScarterraFighter, cast: int, resisted: int
) -> Line:
    takes_hold = cast > resisted
    text = (
        f"{caster}'s {spell} takes hold of {target}" if takes_hold else f"{target} resists {caster}'s {spell}"
    )
    working = f"{cast} cast − {resisted} to resist"
    if takes_hold:
        working += f" = {cast - resisted} net"
    told = Blow(
        caster.id,
        target.id,
        "Cast" if takes_hold else "Resisted",
        working=working,
        aloud=f"{text}.",
        spell=True,
    )
    return Line(text, "blow", blow=told)
