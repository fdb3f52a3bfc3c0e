"""A fighter as the window shows it."""

from affray.engine.dice.sums import signed
from affray.engine.present.views import Badge, Gauge, Held, Material, Sheet, Zone
from affray.engine.state.body import Location
from affray.systems.wfrp2e.actions import shooting
from affray.systems.wfrp2e.actions.reach import paces
from affray.systems.wfrp2e.attack.damage import soak_of
from affray.systems.wfrp2e.attack.defence import threat_of
from affray.systems.wfrp2e.attack.location import roll_range
from affray.systems.wfrp2e.attack.plan import defences_against
from affray.systems.wfrp2e.harm.healing import heavily_wounded
from affray.systems.wfrp2e.present.special_rules import QUIET, is_unknown
from affray.systems.wfrp2e.sheet.spells import taught_by
from affray.systems.wfrp2e.sheet.talents import CHARACTERISTICS, SKILLS, read_talent
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import ARMS, Wielded
from affray.systems.wfrp2e.state.snapshot import Snapshot, snapshot_of


def gauge(fighter: WfrpFighter) -> Gauge:
    left, full = fighter.health
    if not full:
        return Gauge("Wounds", 0, 0, "")
    words = "unhurt" if left == full else "wounded" if left * 2 <= full else "lightly wounded"
    if heavily_wounded(fighter):
        words = "badly wounded" if left else "at death's door"
    return Gauge("Wounds", left, full, words)


def gear_badges(fighter: WfrpFighter) -> list[Badge]:
    badges = []
    for wielded in snapshot_of(fighter).hands.ready:
        if wielded.ranged and (silent := shooting.why_silent(fighter, wielded)):
            badges.append(Badge(_load(fighter, wielded).capitalize(), tip=silent))
    if fighter.main is None and any(item.dropped for item in fighter.kit):
        badges.append(Badge("Disarmed", tip="A ready action picks the weapon up."))
    return badges


def _load(fighter: WfrpFighter, wielded: Wielded) -> str:
    item, left = fighter.kit[wielded.index or 0], shooting.ammunition(fighter, wielded)
    if item.jammed:
        return "jammed"
    if left == 0:
        return "no ammunition"
    if item.reloading:
        return f"reloading {item.reloading} of {shooting.reload_time(snapshot_of(fighter).numbers, wielded)}"
    if not item.shots:
        return "unloaded"
    return f"{item.shots} loaded" if wielded.weapon.shots > 1 else "" if left is None else f"{left} left"


def open_defences(fight: WfrpFight, fighter: WfrpFighter) -> list[str]:
    return defences_against(fight, fighter, threat_of()).open()


def budget(fighter: WfrpFighter) -> str:
    if fighter.swings:
        return f"{fighter.swings} more {'attacks' if fighter.swings > 1 else 'attack'}"
    words = {0: "no action left", 1: "a half action left", 2: "a full action left"}
    return words.get(fighter.halves, f"{fighter.halves} half actions left")


def weapons(fighter: WfrpFighter) -> dict[str, str]:
    own = snapshot_of(fighter)
    ready = dict.fromkeys((own.wielded(fighter, None), *own.hands.ready))
    labels = {}
    for wielded in ready:
        notes = [
            wielded.weapon.damage_text,
            "off hand" if wielded.off_hand else "",
            _load(fighter, wielded) if wielded.ranged and not wielded.thrown else "",
        ]
        labels[wielded.id] = f"{wielded} ({', '.join(filter(None, notes))})"
    if fighter.profile.on_paper and not fighter.kit:
        return {wielded.id: str(wielded) for wielded in ready}
    return labels


def sheet(fight: WfrpFight, fighter: WfrpFighter) -> Sheet:
    own = snapshot_of(fighter, fight.options)
    zones = tuple(_zone(fight, fighter, own, location) for location in own.chart.locations)
    if not own.known:
        return Sheet((), zones, _held(fighter, own), (("Kept on paper", "The player holds the numbers."),))
    stats = {label: own.scores[key] for key, label in CHARACTERISTICS.items()}
    stats |= {"A": own.attacks, "SB": own.sb, "TB": own.tb, "M": own.movement}
    if own.flying:
        stats["Fly"] = own.flying
    lines = {name: ", ".join(items) for name, items in _lines(fight, fighter, own).items()}
    return Sheet(
        tuple((name, str(value)) for name, value in stats.items()),
        zones,
        _held(fighter, own),
        tuple((name, text) for name, text in lines.items() if text),
    )


def _lines(fight: WfrpFight, fighter: WfrpFighter, own: Snapshot) -> dict[str, list[str]]:
    """What a fight asks for most comes first, since a small window cuts off the last."""
    profile = fighter.profile
    points = {
        "Magic": own.magic,
        "Fate": fighter.fate,
        "Fortune": fighter.fortune,
        "Insanity": fighter.insanity,
    }
    weapons = [
        each.weapon
        for each in own.hands.by_id.values()
        if each.index is None and each.weapon.special == "natural"
    ]
    weapons = list(dict.fromkeys([*own.stats.gear, *weapons]))
    skills = {
        name: bonus for name, bonus in profile.skills.items() if (skill := SKILLS.find(name)) and skill.fights
    }
    talents = [
        name for name in profile.talents if (talent := read_talent(name)[0]) and QUIET not in talent.tags
    ]
    lores = [name for name in profile.talents if taught_by(name)]
    return {
        "Weapons": [f"{weapon.name} ({weapon.summary})" for weapon in weapons],
        "Skills": [f"{name} {signed(bonus)}" if bonus else name for name, bonus in skills.items()],
        "Talents": [name for name in talents if name not in lores],
        "Spells": [*lores, *(f"{spell.name} ({spell.summary})" for spell in profile.spells)],
        "Points": [f"{name} {count}" for name, count in points.items() if count],
        "Yards": [f"{pace} {yards}" for pace, yards in paces(fight, fighter).items()],
        "Armour": [piece.name for piece in profile.armour],
        "Left to you": [name for name in profile.talents if is_unknown(name)],
    }


def _zone(fight: WfrpFight, fighter: WfrpFighter, own: Snapshot, location: Location) -> Zone:
    zone = location.id
    layers = own.stats.layers[location.worn_as] if location.worn_as else {}
    material: Material = next((layer for layer in ("plate", "mail", "leather") if layer in layers), "none")
    if fight.options.armour == "basic" and location.worn_as:
        material = own.stats.heaviest or "none"
    points = own.armour.at(zone)
    armour = f"AP {points} {material}".removesuffix(" none") if own.known else ""
    notes = [f"soaks {-soak_of(own.exposure).totals[zone]}"] if own.known else []
    if zone in fighter.dents:
        notes.append("dented")
    return Zone(
        zone,
        location.label,
        rolls=roll_range(location),
        armour=armour,
        material=material,
        note=", ".join(notes),
        dented=zone in fighter.dents,
    )


def _held(fighter: WfrpFighter, own: Snapshot) -> tuple[Held, ...]:
    held = []
    dropped = [own.stats.gear[n] for n, item in enumerate(fighter.kit) if item.dropped]
    for arm, wielded in zip(ARMS, (own.hands.main, own.hands.off), strict=True):
        if wielded:
            broken = wielded.index in fighter.snapped or fighter.kit[wielded.index or 0].jammed
            weapon = wielded.weapon
            item = Held(
                zone=arm,
                shape=weapon.shape,
                label=weapon.name,
                drawing=weapon.drawing,
                two_handed=weapon.two_handed,
                missile=weapon.ranged,
            )
            held.append(item._replace(state="damaged") if broken else item)
        elif dropped:
            weapon = dropped.pop(0)
            held.append(Held(arm, weapon.shape, weapon.name, "dropped", weapon.drawing))
    return tuple(held)
