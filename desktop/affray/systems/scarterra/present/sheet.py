"""A fighter as the panes show it: health track, figure, numbers and badges."""

from collections.abc import Iterator

from affray.engine.dice.sums import signed
from affray.engine.present.looks import look_of
from affray.engine.present.views import Badge, Box, Gauge, Held, Sheet, Zone
from affray.engine.state.body import ZONES
from affray.engine.state.effects import Effect
from affray.systems.scarterra.attack import ground, shields
from affray.systems.scarterra.attack.damage import soak_pool
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.magic import reserves
from affray.systems.scarterra.pool import dice_count
from affray.systems.scarterra.present.narration import zone_label
from affray.systems.scarterra.sheet.gear import Weapon
from affray.systems.scarterra.sheet.profile import (
    ATTRIBUTES,
    COMBAT_ABILITIES,
    COMBAT_ATTRIBUTES,
    MERIT_NAMES,
    OWN_WEAPON,
)
from affray.systems.scarterra.state import hands, willpower
from affray.systems.scarterra.state.fighter import SHIELD_LEVELS, ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of

# What an attribute is when the sheet does not say.
_UNSET = 2
# A badge counts down only what may run out in a fight.
_LONGEST_COUNTED = 20
_SHORT = {"melee": "Melee", "brawl": "Brawl", "dodge": "Dodge", "wits": "Wits", "stealth": "Stl"}


def gauge(fighter: ScarterraFighter) -> Gauge:
    left, full = fighter.health
    if not full:
        return Gauge("Health", 0, 0, "")
    marks = "*" * fighter.aggravated + "X" * fighter.lethal + "/" * fighter.bashing
    boxes = tuple(
        Box(health.state_at(fighter.profile, n + 1), _penalty(box), marks[n : n + 1])
        for n, box in enumerate(fighter.profile.boxes)
    )
    words = "unhurt" if not marks else boxes[len(marks) - 1].label.lower() if fighter.boxes_left else "down"
    return Gauge("Health", left, full, words, boxes)


def _penalty(box: int | None) -> str:
    return "Inc" if box is None else f"−{box}" if box else "0"


def weapon_label(weapon: Weapon) -> str:
    """With its damage bonus, which differs for some weapons against metal, stone or shell."""
    if weapon is OWN_WEAPON:
        return "Own weapon"
    if weapon.fixed_dice:
        return f"{weapon.name} {dice_count(weapon.fixed_dice)}"
    if weapon.soft == weapon.hard:
        return f"{weapon.name} {signed(weapon.soft)}"
    return f"{weapon.name} {signed(weapon.soft)} ({signed(weapon.hard)} on metal)"


def sheet(fight: ScarterraFight, fighter: ScarterraFighter) -> Sheet:
    lines = tuple((name, words) for name, words in _lines(fight, fighter) if words)
    stats = () if fighter.profile.on_paper else tuple(_stats(fight, fighter))
    return Sheet(stats, tuple(_zones(fighter)), tuple(_held(fighter)), lines)


def _stats(fight: ScarterraFight, fighter: ScarterraFighter) -> Iterator[tuple[str, str]]:
    snapshot = snapshot_of(fighter, fight.options)
    for name in COMBAT_ATTRIBUTES + COMBAT_ABILITIES:
        yield _SHORT.get(name, name[:3].title()), str(snapshot.dots(name))
    yield "Will", f"{willpower.points(fighter)}/{fighter.profile.willpower}"


def _zones(fighter: ScarterraFighter) -> Iterator[Zone]:
    profile, plan = fighter.profile, look_of(fighter.profile).body
    material = profile.armour.material if profile.armour else "none"
    notes = {}
    if fighter.doubled:
        notes["right_arm"] = "both hands"
    if profile.hard:
        notes["body"] = "counts as metal"
    if fighter.shield_damage:
        notes["left_arm"] = f"{fighter.shield_damage} of {SHIELD_LEVELS} marked"
    for zone in ZONES:
        # One armour value covers the whole body, so it is written once.
        written = zone == "body" and (profile.armour_dice > 0 or not profile.on_paper)
        yield Zone(
            zone,
            zone_label(plan, zone),
            armour=f"Armour {profile.armour_dice}" if written else "",
            material=material,
            note=notes.get(zone, ""),
        )


def _in_hand(weapon: Weapon) -> Held:
    return Held("right_arm", weapon.shape, weapon.name, drawing=weapon.drawing)


def _held(fighter: ScarterraFighter) -> Iterator[Held]:
    arsenal, shield = fighter.profile.arsenal, fighter.profile.shield
    if fighter.hand is not None:
        weapon = arsenal[fighter.hand]
        both = fighter.doubled or weapon.needs_both_hands(fighter.profile.strength)
        yield _in_hand(weapon)._replace(two_handed=both)
    elif fighter.broken and not fighter.dropped:
        yield _in_hand(arsenal[fighter.broken[0]])._replace(state="broken")
    for place in fighter.dropped[:1]:
        yield _in_hand(arsenal[place])._replace(state="dropped")
    if fighter.off_hand is not None:
        yield _in_hand(arsenal[fighter.off_hand])._replace(zone="left_arm")
    if shield:
        worn = Held("left_arm", "shield", shield.name, drawing=shield.drawing)
        if shields.state(fighter) != "ok":
            worn = worn._replace(state="damaged" if shields.works(fighter) else "broken")
        yield worn


def _lines(fight: ScarterraFight, fighter: ScarterraFighter) -> Iterator[tuple[str, str]]:
    profile = fighter.profile
    if profile.on_paper:
        yield "Kept on paper", "type the successes; the player marks the wounds"
    states = {"dropped": fighter.dropped, "broken": fighter.broken, "unloaded": fighter.unloaded}
    weapons = []
    for place, weapon in enumerate(profile.weapons):
        told = [*weapon.traits, *(word for word, places in states.items() if place in places)]
        weapons.append(", ".join([weapon_label(weapon), *told]))
    yield "Weapons", "; ".join(weapons)
    if not profile.on_paper:
        snapshot = snapshot_of(fighter, fight.options)
        soaks = ", ".join(f"{max(0, soak_pool(snapshot, kind).size.total)} {kind}" for kind in health.KINDS)
        yield "Soak dice", soaks + (f" ({profile.armour.name.lower()})" if profile.armour else "")
        if fighter.at is None:
            # Otherwise the strip shows them.
            paces = ground.paces(fight, fighter)._asdict()
            yield "Yards", ", ".join(f"{name} {yards}" for name, yards in paces.items() if yards)
        others = {name.title(): profile.dots(name) for name in ATTRIBUTES if name not in COMBAT_ATTRIBUTES}
        rated = {name: dots for name, dots in others.items() if dots != _UNSET} | profile.abilities
        yield "Also", ", ".join(f"{name} {dots}" for name, dots in rated.items())
    magic = [f"{name} {dots}" for name, dots in (*profile.schools.items(), *profile.spheres.items())]
    magic += [reserves.in_words(fighter, power) for power in reserves.NAMES if reserves.full(profile, power)]
    yield "Magic", ", ".join(magic)
    yield "Merits", ", ".join(m if m in MERIT_NAMES else f"{m} (not automated)" for m in profile.merits)
    yield "Notes", " ".join(profile.notes.split())


def badges(fighter: ScarterraFighter) -> list[Badge]:
    """The wound penalty and being incapacitated come first, since a narrow row hides the last badges."""
    found = []
    if (lost := health.penalty(fighter)) and fighter.boxes_left:
        name = health.box_name(lost)
        found.append(
            Badge(f"−{dice_count(lost)}", tip=f"{name}: off every action pool, and never off the soak.")
        )
    found += map(_badge, sorted(fighter.effects, key=lambda effect: "incapacitated" not in effect.conditions))
    if fighter.fatigue:
        found.append(Badge(f"Tired −{fighter.fatigue}", tip="Dice lost wherever wounds cost them."))
    if fighter.dropped and not hands.in_hand(fighter):
        found.append(Badge("Disarmed", tip="Picking a weapon up takes an action."))
    if fighter.hand in fighter.unloaded:
        found.append(Badge("Unloaded", tip="Reloading takes an action."))
    if shields.state(fighter) != "ok":
        found.append(
            Badge(f"Shield {shields.label(fighter)}", tip=f"{fighter.shield_damage} levels are marked.")
        )
    if fighter.doubled:
        found.append(Badge("Two hands", True, "One more damage die, and +1 difficulty to parry."))
    if fighter.aim:
        found.append(Badge(f"Aim +{fighter.aim}", True, "Dice on the next shot at the same target."))
    if fighter.stance not in ("", "b"):
        found.append(Badge("Full defence", True, "Until the round ends."))
    return found


def _badge(effect: Effect) -> Badge:
    harder = [
        value
        for stat, value in effect.modifiers
        if stat in ("difficulty", "attack difficulty", "defence difficulty")
    ]
    text = effect.name
    if "jarred" in effect.conditions:
        text += f" +{sum(harder)}"
    elif "drained" in effect.conditions:
        text = ", ".join(f"{name.title()} {signed(dots)}" for name, dots in effect.modifiers)
    elif 0 < effect.turns <= _LONGEST_COUNTED and "disoriented" not in effect.conditions:
        text += f" {effect.turns}"
    return Badge(
        text, sum(harder) < 0 if harder else effect.helpful, f"{effect.text} {effect.duration}".strip()
    )
