"""A fighter as the window shows it."""

from affray.engine.present.views import Badge, Gauge, Held, Material, Sheet, Zone
from affray.engine.state.body import Location
from affray.systems.wfrp2e.actions import shooting
from affray.systems.wfrp2e.actions.reach import paces
from affray.systems.wfrp2e.attack.damage import soak_of
from affray.systems.wfrp2e.attack.defence import threat_of
from affray.systems.wfrp2e.attack.location import roll_range
from affray.systems.wfrp2e.attack.plan import defences_against
from affray.systems.wfrp2e.harm.healing import heavily_wounded
from affray.systems.wfrp2e.sheet.talents import CHARACTERISTICS, automated
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.hands import ARMS, Wielded
from affray.systems.wfrp2e.state.snapshot import Snapshot, snapshot_of


def gauge(fighter: WfrpFighter) -> Gauge:
    left, full = fighter.wounds, fighter.profile.wounds
    if fighter.profile.on_paper:
        return Gauge("Wounds", 0, 0, "")
    words = "unhurt" if left == full else "wounded" if left * 2 <= full else "lightly wounded"
    if heavily_wounded(fighter):
        words = "badly wounded" if left else "at death's door"
    return Gauge("Wounds", left, full, words)


def gear_badges(fighter: WfrpFighter) -> list[Badge]:
    badges = []
    for way in snapshot_of(fighter).hands.ready:
        if way.ranged and (silent := shooting.why_silent(fighter, way)):
            badges.append(Badge(_load(fighter, way).capitalize(), tip=silent))
    if fighter.main is None and any(item.dropped for item in fighter.kit):
        badges.append(Badge("Disarmed", tip="A ready action picks the weapon up."))
    return badges


def _load(fighter: WfrpFighter, way: Wielded) -> str:
    item, left = fighter.kit[way.index or 0], shooting.ammunition(fighter, way)
    if item.jammed:
        return "jammed"
    if left == 0:
        return "no ammunition"
    if item.reloading:
        return f"reloading {item.reloading}/{shooting.reload_time(fighter, way)}"
    if not item.shots:
        return "unloaded"
    return f"{item.shots} loaded" if way.weapon.shots > 1 else "" if left is None else f"{left} left"


def open_defences(fight: WfrpFight, fighter: WfrpFighter) -> list[str]:
    return defences_against(fight, fighter, threat_of()).open()


def budget(fighter: WfrpFighter) -> str:
    if fighter.swings:
        return f"{fighter.swings} more attack{'s' * (fighter.swings > 1)}"
    words = {0: "no action left", 1: "a half action left", 2: "a full action left"}
    return words.get(fighter.halves, f"{fighter.halves} half actions left")


def weapons(fighter: WfrpFighter) -> dict[str, str]:
    own = snapshot_of(fighter)
    ways = dict.fromkeys((own.wielded(fighter, None), *own.hands.ready))
    labels = {}
    for way in ways:
        notes = [
            way.weapon.damage_text,
            "off hand" * way.off_hand,
            _load(fighter, way) if way.ranged and not way.thrown else "",
        ]
        labels[way.id] = f"{way} ({', '.join(filter(None, notes))})"
    if fighter.profile.on_paper and not fighter.kit:
        return {way.id: str(way) for way in ways}
    return labels


def sheet(fight: WfrpFight, fighter: WfrpFighter) -> Sheet:
    own = snapshot_of(fighter, fight.options)
    zones = tuple(_zone(fight, fighter, own, location) for location in own.chart.locations)
    if not own.known:
        return Sheet((), zones, _held(fighter, own), (("Kept on paper", "The player holds the numbers."),))
    profile = fighter.profile
    movement = f"{own.movement}({own.flying})" if own.flying else own.movement
    stats = {label: own.scores[key] for key, label in CHARACTERISTICS.items()}
    more = {"A": own.attacks, "SB": own.sb, "TB": own.tb, "M": movement}
    points = {"Magic": own.magic, "Fate": fighter.fate, "Fortune": fighter.fortune}
    lines = {
        "Points": ", ".join(f"{k} {v}" for k, v in (points | {"Insanity": fighter.insanity}).items() if v),
        "Yards": ", ".join(f"{pace} {yards}" for pace, yards in paces(fight, fighter).items()),
        "Skills": ", ".join(
            f"{name} {bonus:+d}" if bonus else name for name, bonus in profile.skills.items()
        ),
        "Talents": ", ".join(name + " (not automated)" * (not automated(name)) for name in profile.talents),
        "Weapons": ", ".join(f"{weapon.name} ({weapon.summary})" for weapon in own.stats.gear),
        "Spells": ", ".join(f"{spell.name} ({spell.summary})" for spell in profile.spells),
        "Armour": ", ".join(piece.name for piece in profile.armour),
    }
    return Sheet(
        tuple((name, str(value)) for name, value in (stats | more).items()),
        zones,
        _held(fighter, own),
        tuple((name, text) for name, text in lines.items() if text),
    )


def _zone(fight: WfrpFight, fighter: WfrpFighter, own: Snapshot, location: Location) -> Zone:
    zone = location.id
    layers = own.stats.layers[location.worn_as] if location.worn_as else {}
    material: Material = next((layer for layer in ("plate", "mail", "leather") if layer in layers), "none")
    if fight.options.armour == "basic" and location.worn_as:
        material = own.stats.heaviest or "none"
    points = own.armour.at(zone)
    armour = f"AP {points} {material}".removesuffix(" none") if own.known else ""
    notes = [f"soaks {-soak_of(own.exposure).totals[zone]}"] * own.known + ["dented"] * (
        zone in fighter.dents
    )
    return Zone(zone, location.label, roll_range(location), armour, material, ", ".join(notes))


def _held(fighter: WfrpFighter, own: Snapshot) -> tuple[Held, ...]:
    held = []
    dropped = [own.stats.gear[n] for n, item in enumerate(fighter.kit) if item.dropped]
    for arm, way in zip(ARMS, (own.hands.main, own.hands.off), strict=True):
        if way:
            broken = way.index in fighter.snapped or fighter.kit[way.index or 0].jammed
            held.append(Held(arm, way.weapon.shape, way.weapon.name, "damaged" if broken else "held"))
        elif dropped:
            weapon = dropped.pop(0)
            held.append(Held(arm, weapon.shape, weapon.name, "dropped"))
    return tuple(held)
