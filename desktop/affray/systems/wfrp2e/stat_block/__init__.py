"""How WFRP's stat blocks are read and written."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any

from affray.engine.stat_block import Block, Dialect, Draft, NumberRow, bracketed, by_name, fold, items
from affray.systems.wfrp2e.sheet.gear import ARMOUR, SPELLS, WEAPONS
from affray.systems.wfrp2e.sheet.profile import WfrpProfile
from affray.systems.wfrp2e.stat_block import armour, labels, lists, weapons
from affray.systems.wfrp2e.stat_block.labels import AND, MAIN, SECONDARY, TITLES

# Beyond these a number is likelier misread than meant.
_USUAL = dict.fromkeys(MAIN, 100) | {"attacks": 10, "wounds": 150, "movement": 15, "magic": 5, "fate": 10}
# Labels that the other game does not use.
_TELLING = {"ws", "bs", "t", "fel", "ag", "attacks", "wounds", "movement"}
_SLIPPED = "other numbers of this row are odd, so it may have slipped"
_CAREER = re.compile(
    r"advance scheme|career (?:exits|entries)|schemat rozwoju|plan de carriere|esquema de mejora"
)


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
    }
    needed = (*MAIN, "attacks", "wounds", "movement")
    rows = (NumberRow(MAIN, range(11, 201)), NumberRow(SECONDARY, range(11)))
    linked = ({"armour", "armour_points"}, {"weapons", "off_hand"})
    languages = labels.LANGUAGES
    section_labels = labels.SECTIONS
    headings = labels.HEADINGS
    part_labels = {  # noqa: RUF012
        form: "armour_points"
        for part in labels.LOCATIONS
        for form in (part, *(f for ap in ("ap", "armour", "armor") for f in (f"{ap} {part}", f"{part} {ap}")))
        if part != "all"
    }
    labels = labels.SHARED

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
        main = [key for key in MAIN if block.numbers.get(key)]
        words = fold(" ".join([block.name, *block.notes])[:2000])
        unsigned = _CAREER.search(words) and all(block.numbers[key] % 5 == 0 for key in main)
        if (main and block.signed >= set(main)) or (unsigned and block.numbers.get("movement", 0) < 2):
            return "a career's advance scheme, not a creature: its numbers are added to a profile"
        return ""

    def unlabelled(self, text: str) -> str:
        if len(text) > 300 or (":" in text and not armour.located(text)):
            return ""
        listed = items(text, AND)
        if listed and armour.only_points(text) and (armour.located(text) or len(fold(text).split()) > 3):
            return "armour_points"
        tests: dict[str, Callable[[str], object]] = {
            "skills": lists.is_skill,
            "talents": lists.is_talent,
            "weapons": weapons.named_in,
            "armour": lambda item: armour.piece(bracketed(item)[0]),
        }
        return next((key for key, test in tests.items() if listed and all(map(test, listed))), "")

    def interpret(self, block: Block) -> Draft:
        draft, sections = Draft(), block.sections
        self._numbers(block, draft)
        talents = lists.read_talents(sections.get("talents", ""), draft)
        if "skills" in sections:
            draft.fields["skills"] = lists.read_skills(sections["skills"], talents, draft)
        if talents or "talents" in sections:
            draft.fields["talents"] = talents
        if "spells" in sections:
            lists.read_spells(sections["spells"], draft)
        worn, carried = sections.get("armour"), sections.get("weapons")
        if trappings := sections.get("trappings"):
            draft.notes.append(f"Trappings: {trappings}")
            listed = items(trappings, AND)[:100]
            if worn is None:
                worn = ", ".join(item for item in listed if armour.names_armour(item)) or None
            if carried is None:
                carried = ", ".join(item for item in listed if weapons.named_in(item)) or None
        if worn is not None or "armour_points" in sections:
            scales = [talent for talent in talents if talent.lower().startswith("scales")][-1:]
            armour.read_armour(worn or "", sections.get("armour_points", ""), scales, draft)
        if carried is not None or "off_hand" in sections:
            sb = block.numbers["s"] // 10 if "s" in block.numbers else None
            weapons.read_weapons(carried or "", sections.get("off_hand"), sb, draft)
        return draft

    def _numbers(self, block: Block, draft: Draft) -> None:
        for key, number in block.numbers.items():
            if key in block.signed:
                draft.doubt(key, f"+{number} is an advance and not a value, so it was left out")
            elif key not in TITLES:
                draft.notes.append(f"{key.title()} {number}")
            elif key not in ("sb", "tb"):
                draft.fields[key] = number
        if block.dashes >= {"int", "wp", "fel"}:
            draft.fields["mindless"] = True
        for key, number in block.brackets.items():
            first = block.numbers.get(key, 0)
            flies = re.search(r"\b(?:fl[iy]er|hoverer)\b", block.sections.get("talents", ""), re.I)
            if key == "movement" and (number > first or flies):
                draft.fields["flying"] = number
            elif key in TITLES and not (key in MAIN and number < 20):
                draft.notes.append(f"{TITLES[key]} {first} ({number})")

    def checks(self, block: Block, profile: WfrpProfile) -> dict[str, str]:
        numbers = block.numbers
        doubts = {
            key: f"{numbers[key]} is unusually high" for key in _USUAL if numbers.get(key, 0) > _USUAL[key]
        }
        low = [key for key in ("ws", "s", "t") if 0 < numbers.get(key, 0) < 10]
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
        idle_guard = any(map(weapons.guards, profile.weapons))
        return cells | {
            "skills": ", ".join(f"{name} {n:+d}%" if n else name for name, n in profile.skills.items()),
            "talents": ", ".join(profile.talents),
            "armour": ", ".join(map(weapons.written, profile.armour)),
            "armour_points": armour.points_text(points) if any(points.values()) else "",
            "weapons": ", ".join(map(weapons.written, profile.weapons)),
            "off_hand": weapons.written(profile.off_hand) if profile.off_hand else "none" * idle_guard,
            "spells": ", ".join(spell.name for spell in profile.spells),
        }

    def number_lines(self, cells: Mapping[str, str]) -> Iterator[str]:
        for keys in (MAIN, SECONDARY):
            for texts in (TITLES, cells):
                yield " ".join(texts[key].ljust(max(3, len(cells[key]))) for key in keys).rstrip()

    def reported(self, stated: dict[str, Any], profile: WfrpProfile) -> dict[str, Any]:
        for key, catalogue in (("weapons", WEAPONS), ("armour", ARMOUR), ("spells", SPELLS)):
            if key in stated:
                stated[key] = [by_name(gear, catalogue) for gear in getattr(profile, key)]
        if profile.off_hand:
            stated["off_hand"] = by_name(profile.off_hand, WEAPONS)
        points = armour.totals(profile)
        if "armour_points" in stated or any(points.values()):
            stated["armour_points"] = points
        return stated


DIALECT = WfrpDialect()
