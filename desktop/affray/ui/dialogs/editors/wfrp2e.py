"""The WFRP character sheet."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLayout, QWidget

from affray.engine.abilities.sentence import sentence
from affray.engine.abilities.vocabulary import vocabulary_of
from affray.engine.dice.sums import signed
from affray.engine.state.body import ZONES
from affray.systems.wfrp2e.sheet.spells import LORE_TALENTS, SPELLS, Spell, taught_by
from affray.systems.wfrp2e.sheet.talents import SKILLS, TALENTS, automated, read_talent
from affray.ui.dialogs.editors.editor import ProfileEditor, side_by_side
from affray.ui.dialogs.editors.lists import ItemList, Picker, RatedList, among
from affray.ui.kit.inputs import NumberInput
from affray.ui.kit.model_form import Captions, captioned_row, words
from affray.ui.kit.widgets import column, label, row

_MAIN = ("ws", "bs", "s", "t", "ag", "int_", "wp", "fel")
_SECONDARY = {"attacks": "", "wounds": "", "movement": "Move", "flying": "Fly", "magic": ""} | {
    "insanity": "Insanity",
    "fate": "Fate",
}
_FLAGS = ("major", "mindless", "greenskin", "divine", "penalties_included")
_SKILL_STEP = 10


class WfrpEditor(ProfileEditor):
    captions: ClassVar[Captions] = {"armour_points": ("Natural armour", ""), "spells": ("Further spells", "")}
    gear_captions: ClassVar[Captions] = {
        "damage": ("Damage", "Added to the die. A weapon may add Strength Bonus too."),
        "adds_sb": ("Adds Strength Bonus", ""),
        "harmless": ("Does no damage", ""),
        "special": ("Works as", "For the few weapons that have a rule of their own."),
        "two_handed": ("Takes two hands", ""),
        "shape": ("Shape", "A sword-breaker can snap a blade, and a shield goes to the off hand."),
        "short_range": ("Short range", "In yards. 0 for a melee weapon."),
        "long_range": ("Long range", "In yards."),
        "reload": ("Reload", "In half actions."),
        "shots": ("Shots a load", ""),
        "on_foot": ("Modifier on foot", "For a weapon that is meant for the saddle."),
        "untrained_reload": ("Untrained reload", "In half actions. 0 if it is no slower."),
        "untrained_as": ("Untrained, counts as", "The bundled weapon whose numbers it then has."),
        "trained": ("The bearer is trained", ""),
        "ammunition": ("Ammunition", "Leave it empty not to count."),
        "points": ("Armour points", "Of its own layer."),
        "suit": ("Includes lighter layers", "A full suit."),
        "hinders": ("Brings its layer's penalty", "To Agility or Movement."),
        "casting_number": ("Casting number", ""),
        "ingredient": ("Ingredient adds", "To the casting roll: from 0 to 3."),
        "needs": ("Needs", "What must be at hand, which the app reminds you of."),
        "label": ("Called", "Such as Thrown."),
    }
    rarely_changed = ("special", "shape", "drawing", "on_foot", "untrained_reload", "untrained_as")
    long_castings = (3, 4, 5, 6, 8, 12)
    unasked = ("lore", "most_halves", "kind", "damage", "missiles")

    @staticmethod
    def spelt_out(spell: Spell) -> Spell:
        return spell.whole

    @staticmethod
    def describe(gear: Any) -> str:
        return str(gear.summary)

    def numbers(self) -> QLayout:
        second = self.form.strip(_SECONDARY, _SECONDARY)
        second.setColumnStretch(len(_SECONDARY), 1)
        second.addWidget(QWidget(), 1, len(_SECONDARY))
        return column(self.form.strip(_MAIN), second)

    def pages(self) -> dict[str, QLayout]:
        hands = column(self.weapons(), self.gear("off_hand", "weapons", single=True))
        hands.setStretch(0, 1)
        talents = _Talents(self.form.start["talents"])
        self.listed("talents", talents)
        return {
            "Gear": side_by_side(hands, self.gear("armour")),
            "Skills and talents": side_by_side(self._skills(), talents),
            "Magic": column(
                label("A caster also needs a Magic of 1 or more, in the numbers above.", "muted"),
                talents.lores,
                self.gear("spells"),
            ),
            "Nature": column(
                label("NATURAL ARMOUR, ON TOP OF WHAT IS WORN", "heading"),
                self._natural_armour(),
                row(self.form.grid(("sb_adjust", "tb_adjust"), columns=2), None, None),
                self.form.flags(_FLAGS),
                None,
                spacing=10,
            ),
        }

    def _natural_armour(self) -> QWidget:
        zones = _NaturalArmour(self.form.start["armour_points"])
        zones.edited.connect(self.form.edited)
        self.form.bind("armour_points", zones, zones.value)
        return zones

    def _skills(self) -> ItemList:
        picker = Picker("Add a skill, such as Dodge Blow +10", _offer_skills)
        items = RatedList("Skills", self.form.start["skills"].items(), picker, _describe_skill)
        items.add_tool(f"+{_SKILL_STEP}", lambda: items.step(_SKILL_STEP), "Raise the skill's bonus")
        items.add_tool(f"−{_SKILL_STEP}", lambda: items.step(-_SKILL_STEP), "Lower the skill's bonus")
        return self.listed("skills", items)


class _Talents(ItemList):
    """A sheet writes its lores among its talents. Here they have a list of their own, on another page."""

    def __init__(self, written: Sequence[str]) -> None:
        super().__init__(
            "Talents and traits", (), Picker("Add one, known or your own", _offer_talents), _describe_talent
        )
        picker = Picker("Add a lore: type, or click for the list", _offer_lores)
        self.lores = ItemList("Lores", (), picker, _describe_lore, empty="None. A lore gives all its spells.")
        self.lores.edited.connect(self.edited)
        self.show_value(written)

    def show_value(self, value: Sequence[str]) -> None:
        self._places = {name: place for place, name in enumerate(value)}
        self.lores.show_value([name for name in value if taught_by(name)])
        super().show_value([name for name in value if not taught_by(name)])

    def value(self) -> tuple[str, ...]:
        """Those that the sheet came with keep their order."""
        written = [*self.items, *self.lores.items]
        return tuple(
            sorted(written, key=lambda name: self._places.get(name, len(self._places) + len(written)))
        )

    def insist_on_nothing_pending(self) -> None:
        super().insist_on_nothing_pending()
        self.lores.insist_on_nothing_pending()


class _NaturalArmour(QWidget):
    edited = Signal()

    def __init__(self, had: Mapping[str, int]) -> None:
        super().__init__()
        self._had = had
        self._points = {zone: NumberInput(had.get(zone, 0)) for zone in dict.fromkeys((*ZONES, *had))}
        for zone, number in self._points.items():
            number.setAccessibleName(f"Natural armour, {words(zone)}")
            number.edited.connect(self.edited)
        self.setLayout(column(captioned_row((words(zone), each) for zone, each in self._points.items())))

    def value(self) -> dict[str, int | str]:
        return {zone: n.value() or 0 for zone, n in self._points.items() if n.value() or zone in self._had}

    def show_value(self, value: Mapping[str, int | str]) -> None:
        for zone, number in self._points.items():
            number.show_value(value.get(zone, 0))


def _offer_skills(text: str) -> list[tuple[str, tuple[str, int]]]:
    written = re.search(r"\(?([-+−]?[0-9]{1,3})%?\)?\s*$", text)
    typed, bonus = (text[: written.start()], int(written[1].replace("−", "-"))) if written else (text, 0)
    names = among((skill.name for skill in SKILLS), typed)
    return [(f"{name} {signed(bonus)}" if bonus else name, (name, bonus)) for name in names]


def _describe_skill(skill: tuple[str, int]) -> tuple[str, str]:
    return skill[0], signed(skill[1]) if skill[1] else "trained"


def _offer_talents(text: str) -> list[tuple[str, str]]:
    names = among((talent.name for talent in TALENTS), text)
    if read_talent(text)[1] and _is_run(text):
        # "Scales (2)" is meant as typed.
        names.sort(key=lambda name: name != text.strip())
    return [(name if _is_run(name) else f"{name} (not automated)", name) for name in names]


def _is_run(written: str) -> bool:
    return automated(written) or taught_by(written) is not None


def _describe_talent(written: str) -> tuple[str, str]:
    talent, _ = read_talent(written)
    if talent is None:
        return _describe_lore(written)
    return written, talent.text or sentence(vocabulary_of("wfrp2e"), talent)


def _offer_lores(text: str) -> list[tuple[str, str]]:
    lesser = (f"Lesser Magic ({spell.name})" for spell in SPELLS if spell.lore == "Lesser")
    return [(name, name) for name in among((*LORE_TALENTS, *lesser), text) if taught_by(name)]


def _describe_lore(written: str) -> tuple[str, str]:
    teaching = taught_by(written)
    return written, ", ".join(spell.name for spell in teaching.spells) if teaching else "Not automated."
