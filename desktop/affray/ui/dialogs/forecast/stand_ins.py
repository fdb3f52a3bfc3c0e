"""Who fights in the forecast for each character kept on paper."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QGridLayout, QWidget

from affray.engine.game import AnySystem
from affray.forecast.lineup import Lineup
from affray.forecast.stand_in import PickStandIn
from affray.ui.kit.widgets import label, named

_IN_A_ROW = 2


class StandIns(QWidget):
    # The edit that keeps the choice.
    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[int, QComboBox] = {}
        self._shown: list[tuple[int, str]] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(2 * _IN_A_ROW, 1)
        self.setToolTip("These are kept on paper, so the forecast borrows a library creature's numbers.")

    def show_lineup(self, system: AnySystem, lineup: Lineup | None) -> None:
        stand_ins = lineup.stand_ins if lineup else {}
        characters = [(key, lineup.fight.fighters[key].name) for key in stand_ins] if lineup else []
        self.setVisible(bool(characters))
        if characters != self._shown:
            self._rebuild(system, characters)
        for key, creature in stand_ins.items():
            self.boxes[key].setCurrentText(creature)

    def _rebuild(self, system: AnySystem, characters: list[tuple[int, str]]) -> None:
        while item := self._grid.takeAt(0):
            if widget := item.widget():
                widget.deleteLater()
        self._shown, self.boxes = characters, {}
        for place, (key, name) in enumerate(characters):
            box = self.boxes[key] = named(QComboBox(), f"Stand-in for {name}")
            box.addItems(sorted(creature.name for creature in system.creatures))
            box.textActivated.connect(partial(self._pick, key))
            line, pair = divmod(place, _IN_A_ROW)
            self._grid.addWidget(label(f"{name[:24]}, kept on paper, fights as"), line, 2 * pair)
            self._grid.addWidget(box, line, 2 * pair + 1)

    def _pick(self, key: int, creature: str) -> None:
        self.picked.emit(PickStandIn([key], creature))
