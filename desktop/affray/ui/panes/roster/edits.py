"""The menus' commands on the selected combatants. Each hands the controller one edit."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QWidget

from affray.engine.session import edits
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Status
from affray.engine.state.profile import Profile
from affray.engine.state.sides import FOES, PARTY
from affray.engine.turn import roster
from affray.storage.encounter_folder import NEW_TITLE
from affray.ui.kit.widgets import named
from affray.ui.shell.controller import Controller

_ENTRANCES = {"at once": "Enters in sight", "hidden": "Enters hidden", "in reserve": "Waits in reserve"}


def add_fighters(
    controller: Controller,
    wanted: Sequence[tuple[Profile, int]],
    side: str = "",
    entrance: roster.Entrance = "at once",
    varied: bool = False,
) -> str:
    """Add so many of each, and say whom."""
    add = edits.Add(wanted, side, untitled=NEW_TITLE, entrance=entrance, varied=varied)
    controller.edit_or_raise(add)
    return add.whom


def side_chooser(fight: AnyFight) -> QComboBox:
    chooser = named(QComboBox(), "Side")
    for side in dict.fromkeys([FOES, PARTY, *(fighter.side for fighter in fight.fighters.values())]):
        chooser.addItem(f"Side: {side}", side)
    return chooser


def entrance_chooser() -> QComboBox:
    """Its data is a `roster.Entrance`."""
    chooser = named(QComboBox(), "Enters")
    for entrance, words in _ENTRANCES.items():
        chooser.addItem(words, entrance)
    return chooser


class Edits:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller

    @property
    def _ids(self) -> Sequence[int]:
        return self._controller.view.affected

    def duplicate(self) -> None:
        self._controller.edit(edits.Duplicate(self._ids))

    def remove(self) -> None:
        self._controller.edit(edits.Remove(self._ids))

    def set_status(self, words: str, status: Status) -> None:
        self._controller.edit(edits.SetStatus(self._ids, status, words))

    def shift(self, by: int) -> None:
        self._controller.edit(edits.Shift(self._ids, by))

    def toggle_hidden(self) -> None:
        self._controller.edit(edits.ToggleHidden(self._ids))

    def toggle_dice(self) -> None:
        self._controller.edit(edits.ToggleWhoRolls(self._ids))

    def bring_in(self) -> None:
        """The selected reserves, or else those due first."""
        controller, view = self._controller, self._controller.view
        waiting = [fighter for fighter in view.fight.fighters.values() if fighter.status == "waiting"]
        chosen = [fighter for fighter in waiting if fighter.id in view.selected] or roster.due_first(waiting)
        if chosen:
            controller.select([fighter.id for fighter in chosen])
            self.set_status("Bring in", "fighting")
        else:
            controller.notify("No one is waiting to enter. Ctrl+R holds the selected combatants in reserve")

    def hold_in_reserve(self) -> None:
        self._controller.ask_amount(edits.reserve_tool())

    def set_gauge(self) -> None:
        view = self._controller.view
        if view.subject:
            self._controller.ask_amount(edits.health_tool(view.system, view.subject), in_place=True)

    def place(self, window: QWidget) -> None:
        from affray.ui.dialogs.prep.scene import PlaceDialog

        if self._ids and self._controller.make_way():
            PlaceDialog(self._controller, self._ids, window).open()

    def set_scene(self, window: QWidget) -> None:
        from affray.ui.dialogs.prep.scene import SceneDialog

        if self._controller.make_way():
            SceneDialog(self._controller, window).open()

    def select_side(self, *, party: bool) -> None:
        present = self._controller.view.fight.present()
        self._controller.select([fighter.id for fighter in present if (fighter.side == PARTY) == party])

    def let_act(self) -> None:
        self._controller.let_act(self._ids[-1])

    def take_blow(self) -> None:
        self._controller.move_blow(self._ids[-1])
