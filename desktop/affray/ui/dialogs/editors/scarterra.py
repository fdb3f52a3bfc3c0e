"""The Scarterra character sheet."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar

from PySide6.QtWidgets import QComboBox, QLayout

from affray.engine.abilities.sentence import sentence
from affray.engine.dice.sums import signed
from affray.systems.scarterra.sheet.gear import Armour, Shield
from affray.systems.scarterra.sheet.profile import (
    ATTRIBUTES,
    COMBAT_ABILITIES,
    MERIT_NAMES,
    OTHER_ABILITIES,
    SCHOOLS,
    SPHERES,
    TRACKS,
)
from affray.systems.scarterra.sheet.spells import Spell
from affray.ui.dialogs.editors.editor import ProfileEditor, side_by_side
from affray.ui.dialogs.editors.lists import ItemList, Picker, RatedList, among
from affray.ui.kit.inputs import OpenChoiceInput
from affray.ui.kit.model_form import Captions
from affray.ui.kit.widgets import column, label

_OWN = "Your own"
_DOTS = range(11)
_SHORT = {name: name[:3].title() for name in ATTRIBUTES} | {"wits": "Wits"}


class ScarterraEditor(ProfileEditor):
    section_titles: ClassVar[Mapping[str, str]] = {"shield": "Shields"}
    captions: ClassVar[Captions] = {"spells": ("Further spells", "")}
    gear_captions: ClassVar[Captions] = {"shape": ("Shape", "")}
    usual_words: ClassVar[Mapping[str, Sequence[str]]] = {
        "school": (*SCHOOLS, *SPHERES),
        "ability": ("", *(name.title() for name in COMBAT_ABILITIES), *OTHER_ABILITIES),
    }
    rarely_changed = ("shape", "drawing", "material", "source")

    @staticmethod
    def credited(gear: Any, was: Any) -> Any:
        """Numbers that the GM has changed are no longer the author's."""
        if was is None:
            return gear.revised(source=gear.source or _OWN)
        changed = gear.revised(name=was.name) != was
        return gear.revised(source=_OWN) if changed and gear.source == was.source else gear

    @staticmethod
    def describe(gear: Any) -> str:
        if isinstance(gear, Spell):
            rank = f"{'circle' if gear.power == 'arcane' else 'level'} {gear.circle}"
            return ", ".join([gear.school or gear.power.title(), rank, f"difficulty {gear.difficulty}"])
        if isinstance(gear, Armour):
            return (
                f"{gear.soak} soak {'die' if gear.soak == 1 else 'dice'}, {'metal' if gear.hard else 'soft'}"
            )
        if isinstance(gear, Shield):
            passive = f"passive {gear.passive_close} close, {gear.passive_ranged} ranged"
            return f"Parry {gear.parry}, {passive}, soak {gear.soak}"
        bonus = f"damage {signed(gear.soft)}"
        if gear.hard != gear.soft:
            bonus += f" ({signed(gear.hard)} on metal)"
        dice = f"{gear.fixed_dice} dice" if gear.fixed_dice else bonus
        words = [f"Difficulty {gear.difficulty}", dice, gear.deals]
        if gear.two_handed:
            words.append("two hands")
        if gear.also_attacks:
            words.append("an extra attack")
        return ", ".join([*words, *gear.traits, *(special.label for special in gear.specials)])

    def numbers(self) -> QLayout:
        return column(self.form.strip(ATTRIBUTES, _SHORT), self.form.strip((*COMBAT_ABILITIES, "willpower")))

    def pages(self) -> dict[str, QLayout]:
        form = self.form
        body = column(
            label("HEALTH TRACK", "heading"),
            self._track(),
            label("Choose one, or type its boxes: 0, 0, -1, -2, Inc", "muted", wrap=True),
            form.grid(["natural_armour"]),
            form.flags(("natural_hard", "tough")),
        )
        worn = column(
            self.gear("armour", single=True), self.gear("shield", single=True), body, None, spacing=8
        )
        return {
            "Gear and body": side_by_side(self.weapons(), worn),
            "Abilities and merits": side_by_side(
                self._ratings("abilities", "Other abilities", OTHER_ABILITIES), self._merits()
            ),
            "Magic": side_by_side(
                column(self._ratings("schools", "Arcane schools", SCHOOLS), self.gear("spells")),
                column(self._ratings("spheres", "Divine spheres", SPHERES), self._favoured()),
            ),
        }

    def _ratings(self, field: str, title: str, known: tuple[str, ...]) -> ItemList:
        picker = Picker(f"Add one with its dots, such as {known[0]} 2", partial(_offer_ratings, known))
        items = RatedList(title, self.form.start[field].items(), picker, _describe_rating)
        items.add_tool("+1", partial(items.step, 1, _DOTS), "One more dot")
        items.add_tool("−1", partial(items.step, -1, _DOTS), "One dot fewer")
        return self.listed(field, items)

    def _favoured(self) -> ItemList:
        picker = Picker(
            "Add a sphere that the patron favours", lambda text: [(n, n) for n in among(SPHERES, text)]
        )
        items = ItemList(
            "Favoured spheres", self.form.start["favoured"], picker, lambda name: (name, "−1 difficulty")
        )
        return self.listed("favoured", items)

    def _track(self) -> QComboBox:
        track = OpenChoiceInput(TRACKS, self.form.start["track"])
        track.edited.connect(self.form.edited)
        self.form.bind("track", track, track.value)
        return track

    def _merits(self) -> ItemList:
        def offer(text: str) -> list[tuple[str, str]]:
            return [(m if m in MERIT_NAMES else f"{m} (not automated)", m) for m in among(MERIT_NAMES, text)]

        def describe(merit: str) -> tuple[str, str]:
            known = self.system.abilities.find(merit)
            return merit, known.text or sentence(self.system.vocabulary, known) if known else "Not automated."

        picker = Picker("Add a merit, known or your own", offer)
        return self.listed("merits", ItemList("Merits", self.form.start["merits"], picker, describe))


def _offer_ratings(known: Iterable[str], text: str) -> list[tuple[str, tuple[str, int]]]:
    written = re.search(r"([0-9]{1,2})\s*$", text)
    typed, dots = (text[: written.start()], int(written[1])) if written else (text, 1)
    return [(f"{name} {dots}", (name, dots)) for name in among(known, typed)]


def _describe_rating(rating: tuple[str, int]) -> tuple[str, str]:
    name, dots = rating
    return name, "1 dot" if dots == 1 else f"{dots} dots"
