"""The Scarterra character sheet."""

from typing import Any

from PySide6.QtWidgets import QComboBox, QLayout

from affray.engine.sums import signed
from affray.systems.scarterra.gear import Armour, Shield
from affray.systems.scarterra.profile import ABILITIES, ATTRIBUTES, MERITS, TRACKS
from affray.ui.editors.editor import ProfileEditor
from affray.ui.editors.lists import ItemList, Picker, among
from affray.ui.widgets import column, label, row


class ScarterraEditor(ProfileEditor):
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
            label("Choose one, or type each box's penalty: 0, 0, -1, -2, Inc.", "muted", wrap=True),
            draft.form(["natural_armour"]),
            *(row(draft.input(f), label(draft.help(f), "muted"), None) for f in ("natural_hard", "tough")),
            None,
        )
        pages = {"Gear": row(self.weapons(), worn, spacing=14), "Body and merits": row(body, self._merits())}
        for page in pages.values():
            page.setSpacing(14)
            page.setStretch(0, 1)
            page.setStretch(1, 1)
        return dict(pages)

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
