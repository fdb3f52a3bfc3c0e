"""A list of weapons, matched to the bundled ones."""

import re
from functools import lru_cache

from affray.engine.stat_block import Draft, bracketed, fold, is_nothing, items, quoted
from affray.systems.wfrp2e.sheet.gear import WEAPONS, Armour, Weapon
from affray.systems.wfrp2e.stat_block import names
from affray.systems.wfrp2e.stat_block.labels import AND

_MADE = re.compile(r"\b(poor|good|best)(?: craftsmanship| quality)?\b ?")
_AMMUNITION = re.compile(r"\b(?:arrows?|bolts?|shots?|ammunition|ammo|powder|bullets?|quiver)\b")
_WITH = re.compile(r" (?:with|avec|mit|con|z|or|lub|ou|oder|o) ", re.I)
_ON_SB = re.compile(r"\bSB(?: ?([-+−–]) ?(\d{1,2})(?!\d))?")
_TOTAL = re.compile(
    r"\b1?[dk]10(?: ?([-+−–]) ?(\d{1,2}))?(?![\d+]| ?\+)|\b(?:Damage|Dmg):? (\d{1,2})\b", re.I
)
_MOST = 30


def craftsmanship(words: str) -> tuple[str, str]:
    """Folded words without their "best craftsmanship", and which it was."""
    made = _MADE.search(words)
    return (_MADE.sub("", words).strip(), made[1]) if made else (words, "common")


def known(item: str) -> Weapon | None:
    """By its whole name, in the singular or the plural."""
    words, made = craftsmanship(fold(item[:100]))
    words = re.sub(r"^(?:a|an|x|two|pair of|brace of) ", "", words)
    choices = (words, words.removesuffix("s"), words.replace("knives", "knife"))
    found = next(filter(None, (WEAPONS.find(names.WEAPONS.get(each, each)) for each in choices)), None)
    return found.revised(craftsmanship=made) if found and made != "common" else found


@lru_cache(maxsize=1024)
def named_in(item: str) -> Weapon | None:
    outside, _ = bracketed(item)
    return known(item) or known(_TOTAL.sub("", _ON_SB.sub("", _WITH.split(outside)[0])))


def guards(weapon: Weapon) -> bool:
    return weapon.special == "shield" or weapon.group == "Parrying"


def written(gear: Weapon | Armour) -> str:
    name = gear.name if gear.craftsmanship == "common" else f"{gear.craftsmanship.title()} {gear.name}"
    if isinstance(gear, Weapon) and gear.damage != getattr(WEAPONS.find(gear.name), "damage", 0):
        return f"{name} ({gear.damage_text})"
    return name


def read_weapons(text: str, off_hand: str | None, sb: int | None, draft: Draft) -> None:
    """Unless the text has a line for the off hand, a shield goes there when the first weapon allows it."""
    listed = [item for item in items(text, AND) if named_in(item) or not _AMMUNITION.search(fold(item))]
    if len(listed) > _MOST:
        draft.doubt("weapons", f"only the first {_MOST} were taken")
    weapons = [_weapon(item, sb, draft, "weapons") for item in listed[:_MOST]]
    if off_hand is None:
        guard = next(filter(guards, weapons), None)
        main = next((w for w in weapons if w is not guard), None)
        if guard and main and not main.two_handed:
            weapons.remove(guard)
            draft.fields["off_hand"] = guard
    elif not is_nothing(off_hand):
        draft.fields["off_hand"] = _weapon(off_hand.strip(), sb, draft, "off_hand")
    draft.fields["weapons"] = weapons


def _weapon(item: str, sb: int | None, draft: Draft, key: str) -> Weapon:
    outside, inside = bracketed(item)
    weapon = named_in(item)
    if weapon is None:
        words = fold(outside).split()[-4:]
        endings = [" ".join(words[n:]) for n in range(len(words))]
        like = next(filter(None, map(known, [inside, *endings])), None)
        name = (outside or item)[:120].strip()
        weapon = like.revised(name=name) if like else Weapon(name=name)
        draft.doubt(
            key, f"{quoted(name)} is not known, and counts as: {like.name if like else 'Hand weapon'}"
        )
    damage = _damage(item, weapon, sb)
    if damage is not None and damage != weapon.damage:
        if _ON_SB.search(item) and damage >= -20:
            return weapon.revised(damage=damage, adds_sb=True)
        # A printed total may include a talent, which the rules would add again.
        draft.doubt(key, f"{quoted(item)} differs from {weapon.damage_text}, which was kept")
    return weapon


def _damage(item: str, weapon: Weapon, sb: int | None) -> int | None:
    """What the text makes the weapon's own damage, if it says."""
    if found := _ON_SB.search(item):
        return _signed(found)
    found = _TOTAL.search(item)
    if found is None or (weapon.adds_sb and sb is None):
        return None
    return (int(found[3]) if found[3] else _signed(found)) - (sb or 0) * weapon.adds_sb


def _signed(found: re.Match[str]) -> int:
    return int(found[2] or 0) * (1 if found[1] == "+" else -1)
