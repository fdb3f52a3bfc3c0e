"""A fighter as the panes show it: health track, figure, numbers and badges."""

from collections.abc import Iterator

from affray.engine.present.views import ZONES, Badge, Box, Gauge, Held, Sheet, Zone
from affray.engine.state.effects import Effect
from affray.systems.scarterra.state import willpower
from affray.systems.scarterra.attack import shields
from affray.systems.scarterra.attack.damage import soak_pool
from affray.systems.scarterra.harm import health
from affray.systems.scarterra.pool import dice_count
from affray.systems.scarterra.present.narration import ZONE_LABELS
from affray.systems.scarterra.sheet.gear import Weapon
from affray.systems.scarterra.sheet.profile import COMBAT_ABILITIES, COMBAT_ATTRIBUTES, MERITS, OWN_WEAPON
from affray.systems.scarterra.state import hands
from affray.systems.scarterra.state.fighter import SHIELD_LEVELS, ScarterraFight, ScarterraFighter
from affray.systems.scarterra.state.snapshot import snapshot_of

_BEAST_LABELS = {
    **ZONE_LABELS,
    "right_arm": "Right foreleg",
    "left_arm": "Left foreleg",
    "body": "Body",
    "right_leg": "Right hind leg",
    "left_leg": "Left hind leg",
}
_SHORT = {"melee": "Melee", "brawl": "Brawl", "dodge": "Dodge", "wits": "Wits", "stealth": "Stl"}


def gauge(fighter: ScarterraFighter) -> Gauge:
    if fighter.profile.on_paper:
        return Gauge("Health", 0, 0, "")
    marks = "*" * fighter.aggravated + "X" * fighter.lethal + "/" * fighter.bashing
    boxes = tuple(
        Box(health.state_at(fighter.profile, n + 1), _penalty(box), marks[n : n + 1])
        for n, box in enumerate(fighter.profile.boxes)
    )
    words = "unhurt" if not marks else boxes[len(marks) - 1].label.lower() if fighter.boxes_left else "down"
    return Gauge("Health", fighter.boxes_left, len(boxes), words, boxes)


def _penalty(box: int | None) -> str:
    return "Inc" if box is None else f"−{box}" if box else "0"


def weapon_label(weapon: Weapon) -> str:
    if weapon is OWN_WEAPON:
        return "Own weapon"
    if weapon.fixed_dice:
        return f"{weapon.name} {dice_count(weapon.fixed_dice)}"
    bonus = f"{weapon.soft:+d}" if weapon.soft == weapon.hard else f"{weapon.soft:+d}/{weapon.hard:+d}"
    return f"{weapon.name} {bonus}".replace(" -", " −").replace("/-", "/−")


def sheet(fight: ScarterraFight, fighter: ScarterraFighter) -> Sheet:
    profile = fighter.profile
    stats = [
        (_SHORT.get(name, name[:3].title()), str(getattr(profile, name)))
        for name in COMBAT_ATTRIBUTES + COMBAT_ABILITIES
    ]
    stats.append(("Will", f"{willpower.points(fighter)}/{profile.willpower}"))
    labels = _BEAST_LABELS if profile.figure == "beast" else ZONE_LABELS
    material = profile.armour.material if profile.armour else "none"
    notes = {"right_arm": "both hands" * fighter.doubled, "body": "hard" * profile.hard}
    if fighter.shield_damage:
        notes["left_arm"] = f"{fighter.shield_damage} of {SHIELD_LEVELS} marked"
    # One armour value covers the whole body, so it is written once.
    armour = {"body": f"Armour {profile.armour_dice}" * (profile.armour_dice > 0 or not profile.on_paper)}
    zones = (Zone(id, labels[id], "", armour.get(id, ""), material, notes.get(id, "")) for id in ZONES)
    lines = tuple((name, words) for name, words in _lines(fight, fighter) if words)
    return Sheet(() if profile.on_paper else tuple(stats), tuple(zones), tuple(_held(fighter)), lines)


def _held(fighter: ScarterraFighter) -> Iterator[Held]:
    arsenal, shield = fighter.profile.arsenal, fighter.profile.shield
    if fighter.hand is not None:
        yield Held("right_arm", arsenal[fighter.hand].shape, arsenal[fighter.hand].name)
    elif fighter.broken and not fighter.dropped:
        yield Held("right_arm", arsenal[fighter.broken[0]].shape, arsenal[fighter.broken[0]].name, "broken")
    for place in fighter.dropped[:1]:
        yield Held("right_arm", arsenal[place].shape, arsenal[place].name, "dropped")
    if fighter.off_hand is not None:
        yield Held("left_arm", arsenal[fighter.off_hand].shape, arsenal[fighter.off_hand].name)
    if shield:
        worn = Held("left_arm", "shield", shield.name)
        if shields.state(fighter) != "OK":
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
        weapons.append(weapon_label(weapon) + (f" ({', '.join(told)})" if told else ""))
    yield "Weapons", ", ".join(weapons)
    if not profile.on_paper:
        snapshot = snapshot_of(fighter, fight.options)
        soaks = ", ".join(f"{max(0, soak_pool(snapshot, kind).size.total)} {kind}" for kind in health.KINDS)
        yield "Soak dice", soaks + (f" ({profile.armour.name.lower()})" if profile.armour else "")
    yield "Merits", ", ".join(m if m in MERITS else f"{m} (not automated)" for m in profile.merits)
    yield "Notes", " ".join(profile.notes.split())


def badges(fighter: ScarterraFighter) -> list[Badge]:
    """The wound penalty comes first, since a narrow row hides the last badges."""
    found = []
    if (lost := health.penalty(fighter)) and fighter.boxes_left:
        name = health.box_name(lost)
        found.append(
            Badge(f"−{dice_count(lost)}", tip=f"{name}: off every action pool, and never off the soak.")
        )
    found += map(_badge, fighter.effects)
    if fighter.fatigue:
        found.append(Badge(f"Tired −{fighter.fatigue}", tip="Dice lost wherever wounds cost them."))
    if fighter.dropped and not hands.in_hand(fighter):
        found.append(Badge("Disarmed", tip="Picking a weapon up takes an action."))
    if fighter.hand in fighter.unloaded:
        found.append(Badge("Unloaded", tip="Reloading takes an action."))
    if shields.state(fighter) != "OK":
        found.append(
            Badge(f"Shield {shields.state(fighter)}", tip=f"{fighter.shield_damage} levels are marked.")
        )
    if fighter.doubled:
        found.append(Badge("Two hands", True, "One more damage die, and +1 difficulty to parry."))
    if fighter.aim:
        found.append(Badge(f"Aim +{fighter.aim}", True, "Dice on the next shot at the same target."))
    if fighter.stance not in ("", "b"):
        found.append(Badge("Full defence", True, "Until the round ends."))
    return found


def _badge(effect: Effect) -> Badge:
    harder = [value for stat, value in effect.modifiers if stat.endswith("difficulty")]
    text = effect.name
    if "jarred" in effect.conditions:
        text += f" +{sum(harder)}"
    elif effect.turns and "disoriented" not in effect.conditions:
        text += f" {effect.turns}"
    return Badge(
        text, sum(harder) < 0 if harder else effect.helpful, f"{effect.text} {effect.duration}".strip()
    )
