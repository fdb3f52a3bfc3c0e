"""Pasted armour, hide and shields."""

from affray.engine.stat_block.block import TRAPPINGS, Interpretation
from affray.engine.stat_block.entries import ADJECTIVE, NUMBER, UNKNOWN, Entry
from affray.engine.stat_block.words import quoted
from affray.systems.scarterra.sheet.gear import ARMOUR, SHIELDS
from affray.systems.scarterra.sheet.profile import ScarterraProfile

_SOAKS = range(31)


def written(profile: ScarterraProfile) -> str:
    parts = [profile.armour.name] if profile.armour else []
    if profile.natural_armour:
        parts.append(f"{profile.natural_armour} ({'shell' if profile.natural_hard else 'hide'})")
    return ", ".join(parts)


def is_armour(entry: Entry) -> bool:
    """Among equipment, "leather" beside another word is what something else is made of."""
    if entry.section == TRAPPINGS:
        return bool(entry.find("armour")) and not entry.find(UNKNOWN, "weapon", inside=False)
    return bool(entry.find("armour", "hide")) and not entry.find("weapon", "limb")


def read_armour(entry: Entry, found: Interpretation) -> None:
    """ "Heavy", "mail shirt (5)", "2 (chitin)"."""
    numbers = [term for term in entry.find(NUMBER) if term.number in _SOAKS][:1]
    worn = entry.find("armour")
    if worn and "armour" not in found.fields:
        entry.take("armour", "armour", ADJECTIVE, "caption")
        armour = ARMOUR[worn[0].name]
        if numbers and numbers[0].number != armour.soak:
            armour = armour.revised(soak=numbers[0].number, source="")
        found.fields["armour"] = armour
    elif numbers and not worn and "natural_armour" not in found.fields:
        hides = entry.take("armour", "hide")
        entry.take("armour", ADJECTIVE, "caption")
        found.fields["natural_armour"] = numbers[0].number
        if any(term.name == "hard" for term in hides):
            found.fields["natural_hard"] = True
        if numbers[0].number and not hides:
            found.doubt("armour", f"{quoted(entry.text)} was taken as dice of natural armour")
    else:
        return
    for term in numbers:
        term.role = "armour"


def read_shield(entry: Entry, found: Interpretation) -> None:
    if "shield" in found.fields or not entry.find("shield", "make"):
        return
    named = [SHIELDS.find(term.name) for term in entry.take("armour", "shield")]
    made = {term.name for term in entry.take("armour", "make")}
    entry.take("armour", ADJECTIVE)
    shield = next(filter(None, named), None)
    if shield is None:
        shield = SHIELDS[
            f"{'Large' if 'large' in made else 'Medium'} {'metal' if 'metal' in made else 'wood'}"
        ]
        if not made & {"metal", "wood"}:
            found.doubt("shield", f"{quoted(entry.text)} was taken as: {shield.name}")
    found.fields["shield"] = shield
