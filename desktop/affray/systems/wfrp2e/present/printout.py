"""A fighter as the printed roster has it."""

from affray.engine.abilities.sentence import sentence
from affray.engine.abilities.vocabulary import vocabulary_of
from affray.engine.present.printout import Printout
from affray.engine.present.views import Sheet
from affray.systems.wfrp2e.magic.repertoire import repertoire
from affray.systems.wfrp2e.present import sheet
from affray.systems.wfrp2e.present.special_rules import QUIET, is_special, words_for
from affray.systems.wfrp2e.sheet.spells import Spell
from affray.systems.wfrp2e.sheet.talents import QUALITIES, read_talent
from affray.systems.wfrp2e.state.fighter import WfrpFight, WfrpFighter
from affray.systems.wfrp2e.state.snapshot import Snapshot, snapshot_of


def printout(fight: WfrpFight, fighter: WfrpFighter) -> Printout:
    profile, shown = fighter.profile, sheet.sheet(fight, fighter)
    if profile.on_paper:
        return Printout(shown.lines, {})
    spells = repertoire(profile.stats).spells.values()
    lines = dict(shown.lines) | {
        "Skills": ", ".join(
            f"{name} {bonus:+d}" if bonus else name for name, bonus in profile.skills.items()
        ),
        "Talents": ", ".join(profile.talents),
        "Weapons": "\n".join(f"{weapon.name}: {weapon.summary}" for weapon in profile.stats.gear),
        "Armour points": _armour_points(shown, snapshot_of(fighter, fight.options)),
        "Spells": ", ".join(f"{spell.name} ({spell.casting_number})" for spell in spells),
    }
    # The special ones are spelt out on the card itself.
    known = (read_talent(written)[0] for written in profile.talents)
    talents = [each for each in known if each and not is_special(each) and QUIET not in each.tags]
    qualities = [QUALITIES[name] for weapon in profile.stats.gear for name in weapon.qualities]
    return Printout(
        tuple(lines.items()),
        {
            "Talents": {each.name: words_for(each) for each in talents},
            "Weapon qualities": {each.name: words_for(each) for each in qualities},
            "Spells": {spell.name: f"{spell.summary}. {_effect(spell)}" for spell in spells},
        },
    )


def _armour_points(shown: Sheet, own: Snapshot) -> str:
    """Those that have the same are named together."""
    alike: dict[str, list[str]] = {}
    for zone in shown.zones:
        points = own.armour.at(zone.id)
        words = str(points) if zone.material == "none" else f"{points} {zone.material}"
        alike.setdefault(words, []).append(zone.label.lower())
    if len(alike) == 1:
        return f"{next(iter(alike))} all over"
    return "; ".join(f"{points}: {', '.join(zones)}" for points, zones in alike.items())


def _effect(spell: Spell) -> str:
    """Its own text may only say what it looks like, so the numbers are spelt out too."""
    told = sentence(vocabulary_of("wfrp2e"), spell)
    return told if spell.text in told else f"{spell.text} {told}"
