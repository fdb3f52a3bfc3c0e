"""What the reader needs to know of WFRP: its labels, its numbers, and where each entry of a list goes."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from affray.engine.stat_block.block import MIXED, RULES, TRAPPINGS, Block, Interpretation
from affray.engine.stat_block.dialect import Dialect, NumberRow
from affray.engine.stat_block.entries import (
    ADJECTIVE,
    FILLER,
    GOODS,
    NEGATION,
    NOTE,
    NUMBER,
    QUANTITY,
    TRAIT,
    UNKNOWN,
    Entry,
)
from affray.engine.stat_block.gear import as_in_a_script
from affray.engine.stat_block.lexicon import Lexicon
from affray.engine.stat_block.reminders import read_reminder, reminders_text
from affray.engine.stat_block.words import fold, is_nothing, quoted
from affray.engine.state.body import ZONES
from affray.systems.wfrp2e.sheet.gear import ARMOUR, WEAPONS
from affray.systems.wfrp2e.sheet.profile import WfrpProfile
from affray.systems.wfrp2e.sheet.spells import SPELLS
from affray.systems.wfrp2e.sheet.talents import SKILLS, TALENTS
from affray.systems.wfrp2e.stat_block import armour, labels, names, spells, weapons
from affray.systems.wfrp2e.stat_block.armour_points import points_text, stated_points
from affray.systems.wfrp2e.stat_block.labels import MAIN, SECONDARY, TITLES
from affray.systems.wfrp2e.stat_block.skills import add_skill
from affray.systems.wfrp2e.stat_block.talents import add_talent

# Beyond these a number is likelier misread than meant.
_USUAL = dict.fromkeys(MAIN, 100) | {"attacks": 10, "wounds": 150, "movement": 15, "magic": 5, "fate": 10}
# Labels that the other game does not use.
_TELLING = {"ws", "bs", "t", "fel", "ag", "attacks", "wounds", "movement"}
_SLIPPED = "other numbers of this row are odd, so it may have slipped"
_CAREER = re.compile(
    r"advance scheme|career (?:exits|entries)|schemat rozwoju|profesje w(?:yjsciowe|stepne)|plan de carriere"
    r"|debouches|karriere(?:aus|zu)gange|esquema de mejora|salidas profesionales"
)
# No career adds more than these.
_MOST_ADVANCE, _MOST_WOUNDS_ADVANCE = 40, 8
_LISTS = {"skills", "talents", "spells"}
# The section that each kind of term belongs to.
_SECTION_OF = {"skill": "skills", "talent": "talents", TRAIT: RULES, "spell": "spells", "weapon": "weapons"}
_SECTION_OF |= {"armour": "armour", "weight": "armour"}


class WfrpDialect(Dialect):
    system = "wfrp2e"
    profile_type = WfrpProfile
    numbers = TITLES
    sections = {  # noqa: RUF012
        "skills": "Skills",
        "talents": "Talents",
        "armour": "Armour",
        "armour_points": "Armour Points",
        "weapons": "Weapons",
        "off_hand": "Off hand",
        "spells": "Spells",
        RULES: "Special rules",
    }
    needed = (*MAIN, "attacks", "wounds", "movement")
    rows = (NumberRow(MAIN, range(11, 201)), NumberRow(SECONDARY, range(11)))
    linked = ({"armour", "armour_points"}, {"weapons", "off_hand"})
    number_labels = labels.NUMBER_LABELS
    section_labels = labels.SECTION_LABELS
    headings = labels.HEADINGS
    part_labels = labels.LOCATION_COLUMNS
    term_kinds = names.TERM_KINDS

    @property
    def lexicon(self) -> Lexicon:
        return names.lexicon()

    def teachable(self) -> Mapping[str, Sequence[str]]:
        return {
            "weapon": [weapon.name for weapon in WEAPONS],
            "armour": [piece.name for piece in ARMOUR],
            "talent": ["", *(each.name for each in TALENTS if each.category == "talent")],
            TRAIT: ["", *(each.name for each in TALENTS if each.category != "talent")],
            "skill": ["", *(skill.name for skill in SKILLS)],
        }

    def likeness(self, block: Block) -> int:
        return len(block.numbers) if _TELLING & block.numbers.keys() else 0

    def refusal(self, block: Block) -> str:
        given = block.numbers.keys() | block.doubts.keys()
        if not given & {"ws", "bs"}:
            return ""
        if ("cool" in given and given & {"leadership", "initiative"}) or {"leadership", "dexterity"} <= given:
            return "a 1st edition profile (it has Ld and Cl), and Affray plays the 2nd edition"
        if {"leadership", "initiative"} <= given:
            return "a Warhammer Fantasy Battle or 1st edition profile, and Affray plays the 2nd edition"
        if {"initiative", "dexterity"} <= given:
            return "a 4th edition profile (it has I and Dex), and Affray plays the 2nd edition"
        if "perception" in block.numbers and "sb" not in given:
            return "a Warhammer 40,000 profile (it has Per), and Affray plays WFRP"
        if _is_career(block):
            return "a career's advance scheme, not a creature: its numbers are added to a profile"
        return ""

    def unlabelled(self, entries: Sequence[Entry]) -> str:
        kinds = Counter(term.kind for entry in entries for term in entry.terms)
        if kinds["location"] and kinds.keys() <= {"location", NUMBER, "dash", "scanned", "caption", FILLER}:
            return "armour_points" if kinds[NUMBER] or kinds["location"] > 3 else ""
        sections = Counter(_plain_section(entry) for entry in entries)
        gear = sections["weapons"] + sections["armour"]
        for section, count in sections.items():
            if section not in ("", TRAPPINGS) and count == len(entries):
                return section
        known = sections["skills"] + sections["talents"]
        if gear and gear + known + sections[TRAPPINGS] > sections[""]:
            return MIXED if known else TRAPPINGS
        if known > len(entries) / 2:
            return "skills" if sections["skills"] >= sections["talents"] else "talents"
        return ""

    def interpret(self, block: Block, entries: Sequence[Entry]) -> Interpretation:
        found, sections = Interpretation(), block.sections
        found.fields |= {key: {} if key == "skills" else [] for key in sections.keys() & _LISTS}
        sorted_out: dict[str, list[Entry]] = {key: [] for key in (*self.sections, TRAPPINGS)}
        for entry in entries:
            key = _destination(entry)
            if key in block.retyped and entry.section != key:
                entry.take_all("note")
            else:
                sorted_out[key].append(entry)
            if entry.joined_by == "or" and key in ("skills", "talents"):
                found.doubt(key, f"the text offers a choice, and {quoted(entry.text)} was taken as well")
        for entry in sorted_out["skills"]:
            add_skill(entry, found)
        for entry in sorted_out["talents"]:
            add_talent(entry, found)
        for entry in sorted_out["spells"]:
            spells.add_spell(entry, found)
        for entry in sorted_out[RULES]:
            read_reminder(entry, found)
        for entry in sorted_out[TRAPPINGS]:
            if entry.is_understood:
                entry.take_all("note")
        self._numbers(block, found)
        self._armour(block, sorted_out, found)
        carried = [*sorted_out["weapons"], *sorted_out["off_hand"]]
        if carried or sections.keys() & {"weapons", "off_hand"}:
            sb = block.numbers["s"] // 10 if "s" in block.numbers else None
            weapons.read_weapons(carried, sb, found, has_off_hand="off_hand" in sections)
        return found

    def _armour(self, block: Block, sorted_out: Mapping[str, list[Entry]], found: Interpretation) -> None:
        worn, written = sorted_out["armour"], block.sections.get("armour_points", "")
        if "armour" in block.sections:
            # What is only among the trappings may be in a pack.
            worn = [entry for entry in worn if entry.section != TRAPPINGS or entry.terms[0].taught]
        if not (worn or block.sections.keys() & {"armour", "armour_points"}):
            return
        stated = stated_points(sorted_out["armour_points"], block.language, found)
        if written.strip() and is_nothing(written):
            stated = dict.fromkeys(ZONES, 0)
        scales = [talent for talent in found.fields.get("talents", ()) if talent.startswith("Scales")][-1:]
        armour.read_armour(worn, stated, scales, block.language, found)

    def _numbers(self, block: Block, found: Interpretation) -> None:
        for key, number in block.numbers.items():
            if key in block.signed:
                found.doubt(key, f"+{number} is an advance and not a value, so it was left out")
            elif key not in TITLES:
                found.notes.append(f"{key.title()} {number}")
            elif key not in ("sb", "tb"):
                found.fields[key] = number
        if block.dashes >= {"int", "wp", "fel"}:
            found.fields["mindless"] = True
        for key, number in block.brackets.items():
            first = block.numbers.get(key, 0)
            flies = {"Flier", "Hoverer"}.intersection(found.fields.get("talents", ()))
            if key == "movement" and (number > first or flies):
                found.fields["flying"] = number
            elif key in TITLES and not (key in MAIN and number < 20):
                found.notes.append(f"{TITLES[key]} {first} ({number})")

    def checks(self, block: Block, profile: WfrpProfile) -> dict[str, str]:
        numbers = block.numbers
        doubts = {
            key: f"{numbers[key]} is unusually high" for key in _USUAL if numbers.get(key, 0) > _USUAL[key]
        }
        # A workbook gives a cell that shows 100% as 1.
        low = [key for key in MAIN if 0 < numbers.get(key, 0) < (10 if key in ("ws", "s", "t") else 2)]
        doubts |= {key: f"{numbers[key]} is unusually low for a percentage" for key in low}
        doubts = {
            key: f"{block.places[key]}: {why}" if key in block.places else why for key, why in doubts.items()
        }
        odd = set(doubts)
        for key, bonus, due in (("s", "sb", profile.sb), ("t", "tb", profile.tb)):
            # In brackets, a large number is a modified value and not a bonus.
            given = numbers.get(bonus, block.brackets[key] if block.brackets.get(key, 20) < 20 else due)
            if key in numbers and given != due and bonus not in block.dashes:
                doubts[key] = (
                    f"{numbers[key]} gives {TITLES[bonus]} {due}, which is used, but the text says {given}"
                )
                odd |= {key, bonus}
        for row in (MAIN, SECONDARY):
            if len(odd.intersection(row)) > 1:
                doubts |= {key: _SLIPPED for key in row if key in numbers and key not in doubts}
        return doubts

    def cells(self, profile: WfrpProfile) -> dict[str, str]:
        cells = {key: str(getattr(profile, "int_" if key == "int" else key)) for key in TITLES}
        cells["movement"] += f"({profile.flying})" if profile.flying else ""
        points = armour.totals(profile)
        # Without it, a shield among the weapons would be read back into the off hand.
        no_off_hand = "none" if any(map(weapons.guards, profile.weapons)) else ""
        return cells | {
            "skills": ", ".join(f"{name} {n:+d}%" if n else name for name, n in profile.skills.items()),
            "talents": ", ".join(profile.talents),
            "armour": ", ".join(map(weapons.written, profile.armour)),
            "armour_points": points_text(points) if any(points.values()) else "",
            "weapons": ", ".join(map(weapons.written, profile.weapons)),
            "off_hand": weapons.written(profile.off_hand) if profile.off_hand else no_off_hand,
            "spells": ", ".join(map(spells.written, profile.spells)),
            RULES: reminders_text(profile.specials),
        }

    def number_lines(self, cells: Mapping[str, str]) -> Iterator[str]:
        for keys in (MAIN, SECONDARY):
            for texts in (TITLES, cells):
                yield " ".join(texts[key].ljust(max(3, len(cells[key]))) for key in keys).rstrip()

    def reported(self, stated: dict[str, object], profile: WfrpProfile) -> dict[str, object]:
        for key, catalogue in (("weapons", WEAPONS), ("armour", ARMOUR), ("spells", SPELLS)):
            if key in stated:
                stated[key] = [as_in_a_script(gear, catalogue) for gear in getattr(profile, key)]
        if profile.off_hand:
            stated["off_hand"] = as_in_a_script(profile.off_hand, WEAPONS)
        points = armour.totals(profile)
        if "armour_points" in stated or any(points.values()):
            stated["armour_points"] = points
        return stated


def _is_career(block: Block) -> bool:
    """Advances may have lost their plus signs. They come in fives, with gaps, and none is to Movement."""
    main = {key: number for key in MAIN if (number := block.numbers.get(key))}
    if main and block.signed >= main.keys():
        return True
    if block.numbers.get("movement", 0) > 1 or any(number % 5 for number in main.values()):
        return False
    if _CAREER.search(fold(" ".join([block.name, *block.notes])[:2000])):
        return True
    if not main or max(main.values()) > _MOST_ADVANCE:
        return False
    gaps = (block.blanks | block.dashes) & set(MAIN) - {"bs"}
    few_wounds = 0 < block.numbers.get("wounds", 0) <= _MOST_WOUNDS_ADVANCE
    return few_wounds and len(main) > 1 and (bool(gaps) or (min(main.values()) <= 10 and len(main) > 4))


def _plain_section(entry: Entry) -> str:
    """Where an entry belongs if every word of its name is known. Everyday goods are trappings."""
    if entry.find("casting_number"):
        return "spells"
    if entry.find(UNKNOWN, NEGATION, inside=False):
        return ""
    kinds = [term.kind for term in entry.outside if term.kind not in (FILLER, NUMBER, QUANTITY, ADJECTIVE)]
    if kinds == ["weight"] and len(entry.terms) == 1 and " " not in entry.text:
        return ""
    section = next((_SECTION_OF[kind] for kind in kinds if kind in _SECTION_OF), "")
    if section == "spells" and " " not in entry.text:
        # "Sleep" may be anything.
        return ""
    return section or (TRAPPINGS if {GOODS, "ammunition", "garment"}.intersection(kinds) else "")


def _destination(entry: Entry) -> str:
    """An entry goes by what it names, under whichever label it stands."""
    if taught := [term for term in entry.outside if term.taught and term.kind != NOTE]:
        return "talents" if taught[0].kind == TRAIT and taught[0].name else _SECTION_OF[taught[0].kind]
    is_goods = {term.kind for term in entry.terms} - {FILLER, ADJECTIVE} == {GOODS}
    if entry.is_note or (is_goods and entry.section == "armour"):
        entry.take_all("note")
        return TRAPPINGS
    if entry.section == MIXED:
        return _plain_section(entry) or TRAPPINGS
    if entry.section in ("armour_points", "off_hand"):
        return entry.section
    if entry.section in ("weapons", "armour", TRAPPINGS):
        is_weapon, is_armour = weapons.is_weapon(entry), armour.is_armour(entry)
        if is_weapon != is_armour:
            return "weapons" if is_weapon else "armour"
        if not is_weapon and entry.head("talent") and not entry.find(UNKNOWN, inside=False):
            return "talents"
        return "armour" if is_armour and entry.section == TRAPPINGS else entry.section
    if spells.has_casting_number(entry):
        return "spells"
    if entry.section == RULES and entry.find(UNKNOWN, inside=False):
        return RULES
    if entry.find("lore", inside=False) and not entry.find(UNKNOWN, inside=False):
        return "talents"
    named = [term.kind for term in entry.outside if term.kind in _SECTION_OF and entry.head(term.kind)]
    return _SECTION_OF[named[0]] if named else entry.section


DIALECT = WfrpDialect()
