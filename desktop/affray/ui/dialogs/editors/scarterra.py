"""The Scarterra character sheet."""

from collections.abc import Mapping
from typing import Any, ClassVar

from PySide6.QtWidgets import QComboBox, QLayout

from affray.engine.dice.sums import signed
from affray.systems.scarterra.sheet.gear import Armour, Shield
from affray.systems.scarterra.sheet.profile import ABILITIES, ATTRIBUTES, MERITS, TRACKS
from affray.ui.dialogs.editors.editor import ProfileEditor, side_by_side
from affray.ui.dialogs.editors.lists import ItemList, Picker, among
from affray.ui.kit.widgets import column, label

_OWN = "Your own"


class ScarterraEditor(ProfileEditor):
    shelf_titles: ClassVar[Mapping[str, str]] = {"shield": "Shields"}
    rarely_changed = ("shape", "material", "source")

    @staticmethod
    def credited(gear: Any, was: Any) -> Any:
        """Numbers that the GM has changed are no longer the author's."""
        if was is None:
            return gear.revised(source=gear.source or _OWN)
        changed = gear.revised(name=was.name) != was
        return gear.revised(source=_OWN) if changed and gear.source == was.source else gear

    @staticmethod
    def describe(gear: Any) -> str:
        if isinstance(gear, Armour):
            return (
                f"{gear.soak} soak {'die' if gear.soak == 1 else 'dice'}, {'hard' if gear.hard else 'soft'}"
            )
        if isinstance(gear, Shield):
            passive = f"passive {gear.passive_close} close, {gear.passive_ranged} ranged"
            return f"Parry {gear.parry}, {passive}, soak {gear.soak}"
        bonus = f"{signed(gear.soft)} soft, {signed(gear.hard)} hard"
        dice = f"{gear.fixed_dice} dice" if gear.fixed_dice else bonus
        hands = ["two hands"] * gear.two_handed
        return ", ".join([f"Difficulty {gear.difficulty}", dice, gear.deals, *hands, *gear.traits])

    def numbers(self) -> QLayout:
        return column(self.draft.strip((*ATTRIBUTES, "willpower")), self.draft.strip(ABILITIES))

    def pages(self) -> dict[str, QLayout]:
        draft = self.draft
        worn = column(self.gear("armour", single=True), self.gear("shield", single=True), None, spacing=14)
        body = column(
            label("HEALTH TRACK", "heading"),
            self._track(),
            label("Choose one, or type its boxes: 0, 0, -1, -2, Inc", "muted", wrap=True),
            draft.form(["natural_armour"]),
            draft.flags(("natural_hard", "tough")),
            None,
        )
        return {
            "Gear": side_by_side(self.weapons(), worn),
            "Body and merits": side_by_side(body, self._merits()),
        }

    def _track(self) -> QComboBox:
        track = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        track.addItems(list(TRACKS))
        track.setCurrentText(self.draft.start["track"])
        track.currentTextChanged.connect(self.draft.edited)
        self.draft.bind("track", track, track.currentText)
        return track

    def _merits(self) -> ItemList:
        def offer(text: str) -> list[tuple[str, str]]:
            return [(m if m in MERITS else f"{m} (not automated)", m) for m in among(MERITS, text)]

        def describe(merit: str) -> tuple[str, str]:
            return merit, "" if merit in MERITS else "Not automated."

        picker = Picker("Add a merit, known or your own", offer)
        return self.listed("merits", ItemList("Merits", self.draft.start["merits"], picker, describe))
