"""What the reader needs to know of Scarterra: its numbers, and where each entry of a list goes."""

import re
from collections.abc import Iterator, Mapping, Sequence

from affray.engine.bundled import plain
from affray.engine.stat_block.block import RULES, TRAPPINGS, Block, Interpretation
from affray.engine.stat_block.dialect import Dialect
from affray.engine.stat_block.entries import GOODS, NEGATION, NOTE, NUMBER, TRAIT, UNKNOWN, Entry
from affray.engine.stat_block.gear import as_in_a_script
from affray.engine.stat_block.lexicon import Lexicon
from affray.engine.stat_block.reminders import keep_explanation, read_reminder, reminders_text
from affray.engine.stat_block.words import quoted
from affray.systems.scarterra.sheet.gear import ARMOUR, SHIELDS, WEAPONS
from affray.systems.scarterra.sheet.profile import (
    ATTRIBUTES,
    COMBAT_ABILITIES,
    COMBAT_ATTRIBUTES,
    MERIT_NAMES,
    NUMBERS,
    TRACKS,
    ScarterraProfile,
)
from affray.systems.scarterra.sheet.spells import SPELLS
from affray.systems.scarterra.stat_block import armour, names, weapons

_MOST_DOTS = 10
# The field, and the section, that each kind of term belongs to.
_RATED = {"ability": "abilities", "school": "schools", "sphere": "spheres"}
_SECTION_OF = {"weapon": "weapons", "armour": "armour", "merit": "merits", TRAIT: RULES} | _RATED


class ScarterraDialect(Dialect):
    system = "scarterra"
    profile_type = ScarterraProfile
    numbers = {key: key.title() for key in NUMBERS}  # noqa: RUF012
    sections = {  # noqa: RUF012
        "abilities": "Other abilities",
        "track": "Health track",
        "weapons": "Weapons",
        "armour": "Armour",
        "shield": "Shield",
        "merits": "Merits",
        "schools": "Arcane schools",
        "spheres": "Divine spheres",
        "spells": "Spells",
        RULES: "Special rules",
    }
    needed = (*COMBAT_ATTRIBUTES, "willpower")
    dots = True
    number_labels = names.NUMBER_LABELS
    section_labels = names.SECTION_LABELS
    headings = frozenset(
        ("attributes", "abilities", "physical", "social", "mental", "talents", "skills", "knowledges")
    )
    part_labels = names.ABILITY_COLUMNS
    term_kinds = names.TERM_KINDS

    @property
    def lexicon(self) -> Lexicon:
        return names.lexicon()

    def teachable(self) -> Mapping[str, Sequence[str]]:
        return {
            "weapon": [weapon.name for weapon in WEAPONS],
            "armour": [piece.name for piece in ARMOUR],
            "merit": ["", *MERIT_NAMES],
            TRAIT: [""],
            "ability": [""],
        }

    def likeness(self, block: Block) -> int:
        given = [key for key in NUMBERS if key in block.numbers]
        dots = [key for key in given if block.numbers[key] <= _MOST_DOTS]
        # Many games have Charisma and Intelligence.
        telling = [key for key in dots if key in (*self.needed, *COMBAT_ABILITIES)]
        return len(telling) if 2 * len(dots) > len(given) else 0

    def refusal(self, block: Block) -> str:
        return ""

    def unlabelled(self, entries: Sequence[Entry]) -> str:
        sections = [_plain_section(entry) for entry in entries]
        rated = [entry for entry in entries if entry.find(NUMBER, "dots") and len(entry.outside) <= 3]
        if "abilities" in sections and len(rated) == len(entries):
            return "abilities"
        if not all(sections) or set(sections) <= {TRAPPINGS}:
            return ""
        return sections[0] if len(set(sections)) == 1 else TRAPPINGS

    def interpret(self, block: Block, entries: Sequence[Entry]) -> Interpretation:
        found = Interpretation()
        found.fields |= {key: number for key, number in block.numbers.items() if key in NUMBERS}
        if unused := [f"{key.title()} {n}" for key, n in block.numbers.items() if key not in NUMBERS]:
            found.notes.append(", ".join(unused))
        found.notes += [f"{k.title()} {block.numbers.get(k)} ({n})" for k, n in block.brackets.items()]
        if "merits" in block.sections:
            found.fields["merits"] = []
        if track := block.sections.get("track"):
            _read_track(track, found)
        carried = []
        # What has a line of its own comes before what is only among the equipment.
        for entry in sorted(entries, key=lambda entry: entry.section == TRAPPINGS):
            key = _destination(entry)
            if key in block.retyped and entry.section != key:
                entry.take_all("note")
            elif key == "weapons":
                carried.append(entry)
            else:
                _read(key, entry, found)
        if carried:
            weapons.read_weapons(carried, block.numbers.get("strength"), found)
        return found

    def checks(self, block: Block, profile: ScarterraProfile) -> dict[str, str]:
        high = [key for key in COMBAT_ABILITIES if 5 < block.numbers.get(key, 0) <= _MOST_DOTS]
        return dict.fromkeys(high, "over 5, so it may be a whole dice pool")

    def cells(self, profile: ScarterraProfile) -> dict[str, str]:
        spheres = [
            f"{name} {level} (favoured)" if name in profile.favoured else f"{name} {level}"
            for name, level in profile.spheres.items()
        ]
        return {key: str(getattr(profile, key)) for key in NUMBERS} | {
            "abilities": ", ".join(f"{name} {dots}" for name, dots in profile.abilities.items()),
            "track": profile.track,
            "weapons": ", ".join(map(weapons.written, profile.weapons)),
            "armour": armour.written(profile),
            "shield": profile.shield.name if profile.shield else "",
            "merits": ", ".join([*profile.merits, "Tough"] if profile.tough else profile.merits),
            "schools": ", ".join(f"{name} {dots}" for name, dots in profile.schools.items()),
            "spheres": ", ".join(spheres),
            "spells": ", ".join(spell.name for spell in profile.spells),
            RULES: reminders_text(profile.specials),
        }

    def number_lines(self, cells: Mapping[str, str]) -> Iterator[str]:
        for keys in (ATTRIBUTES, COMBAT_ABILITIES, ("willpower",)):
            yield ", ".join(f"{self.numbers[key]} {cells[key]}" for key in keys)

    def reported(self, stated: dict[str, object], profile: ScarterraProfile) -> dict[str, object]:
        if "weapons" in stated:
            stated["weapons"] = [as_in_a_script(weapon, WEAPONS) for weapon in profile.weapons]
        if "spells" in stated:
            stated["spells"] = [as_in_a_script(spell, SPELLS) for spell in profile.spells]
        for key, gear, catalogue in (("armour", profile.armour, ARMOUR), ("shield", profile.shield, SHIELDS)):
            if gear:
                named = as_in_a_script(gear, catalogue)
                stated[key] = named.lower() if isinstance(named, str) else named
        return stated


def _plain_section(entry: Entry) -> str:
    """Where an entry belongs if every word of its name is known. Everyday goods are equipment."""
    if entry.find(UNKNOWN, NEGATION, inside=False):
        return ""
    if entry.find(*_RATED, inside=False):
        return "abilities" if entry.find(NUMBER, "dots") else ""
    kinds = {
        "merit": "merits",
        "shield": "shield",
        "weapon": "weapons",
        "limb": "weapons",
        "armour": "armour",
    }
    kinds |= {"venom": "weapons", "damage": "weapons", "ammunition": "weapons", GOODS: TRAPPINGS}
    return next((section for kind, section in kinds.items() if entry.find(kind, inside=False)), "")


def _destination(entry: Entry) -> str:
    """Gear may be listed under any of the labels: a shield among the weapons, say."""
    if taught := [term.kind for term in entry.outside if term.taught and term.kind != NOTE]:
        return _SECTION_OF[taught[0]]
    is_ammunition = entry.find("ammunition") and not entry.find("weapon")
    if entry.is_note or (is_ammunition and entry.is_understood):
        return NOTE
    if is_ammunition:
        return TRAPPINGS
    if entry.find("shield", inside=False):
        return "shield"
    if entry.section == RULES and entry.find(UNKNOWN, inside=False):
        return RULES
    if weapons.is_weapon(entry) or entry.head("venom", "damage"):
        return "weapons"
    if entry.head("merit", "toughness"):
        return "merits"
    return "armour" if armour.is_armour(entry) else entry.section


def _read(key: str, entry: Entry, found: Interpretation) -> None:
    if key == "armour":
        armour.read_armour(entry, found)
    elif key == "shield":
        armour.read_shield(entry, found)
    elif key == "merits":
        _read_merit(entry, found)
    elif key in _RATED.values():
        _read_rating(key, entry, found)
    elif key == "spells" and (spell := SPELLS.find(entry.text)):
        found.add("spells", spell)
        entry.take_all("spell")
    elif key == RULES:
        read_reminder(entry, found)
    elif key == "track":
        entry.take_all("number")
    elif key == NOTE or (key == TRAPPINGS and entry.is_understood):
        entry.take_all("note")


def _read_merit(entry: Entry, found: Interpretation) -> None:
    head = entry.head("merit", "toughness")
    if head is None:
        found.add("merits", entry.name_from([term for term in entry.terms if term.kind != NOTE]))
        entry.keep("merits", "is on the sheet, but no rule acts on it")
        return
    head.role = "talent"
    keep_explanation(entry, None, "merits", found)
    if head.kind == "toughness":
        found.fields["tough"] = True
    else:
        found.add("merits", head.name or head.text)


def _read_rating(key: str, entry: Entry, found: Interpretation) -> None:
    """ "Alertness 2", "Healing ●●● (favoured)"."""
    ratings = entry.find(NUMBER, "dots")[:1]
    dots = [term.number if term.kind == NUMBER else len(term.text.rstrip("○◦")) for term in ratings]
    head = entry.head(*_RATED)
    words = [term for term in entry.outside if term.kind not in (NUMBER, "dots")]
    name = (head.name or head.text) if head else entry.name_from(words)
    if not (dots and name and 0 <= dots[0] <= _MOST_DOTS) or plain(name) in NUMBERS:
        return
    ratings[0].role = "skill"
    if head:
        head.role, key = "skill", _RATED[head.kind]
    else:
        entry.keep(key, "is on the sheet as written")
    found.fields.setdefault(key, {})[name] = dots[0]
    if key == "spheres" and entry.take("skill", "favoured"):
        found.add("favoured", name)


def _read_track(text: str, found: Interpretation) -> None:
    named = text.strip().lower()
    boxes = re.sub(r"(?i)\bok\b", "0", re.sub(r"(?i)\bincap\w*", "Inc", text))
    boxes = re.sub(r"([-−–]?\d+) ?[x×] ?(\d)\b", lambda run: ", ".join([run[1]] * int(run[2])), boxes)
    # A lone number counts the levels, and is no box's penalty.
    if named in TRACKS or len(re.findall(r"\d+", boxes)) > 1:
        found.fields["track"] = named if named in TRACKS else boxes
        if not re.fullmatch(r"[-−–\d\s,;/.]*(?:Inc\.?)?", boxes) and named not in TRACKS:
            found.notes.append(f"Health: {text}")
        return
    found.notes.append(f"Health: {text}")
    if kind := next((name for name in TRACKS if name in named), None):
        found.fields["track"] = kind
    else:
        found.doubt("track", f"{quoted(text)} does not give each box's penalty, so the usual track is used")


DIALECT = ScarterraDialect()
