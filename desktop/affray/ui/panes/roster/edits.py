"""The GM's changes to the selected combatants, each as one step that can be undone."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtWidgets import QComboBox

from affray.engine.dice.table import Table
from affray.engine.model import Profile, Value, suffixed
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import FOES, PARTY, Fighter, Status
from affray.engine.turn import gm_tools, roster
from affray.engine.turn.actions import AnyTool, Setting, Tool
from affray.storage.encounter_folder import NEW_TITLE
from affray.ui.kit.widgets import named
from affray.ui.play.modes import PickMany, PickOne
from affray.ui.shell.controller import Controller

# How many names an undo label lists.
_NAMED = 2


def add_fighters(controller: Controller, wanted: Sequence[tuple[Profile, int]], side: str = "") -> str:
    """Add so many of each, and say whom. They are left selected, ready to be hidden or held in reserve."""
    system, before = controller.system, set(controller.fight.fighters)

    def deed(table: Table, fight: AnyFight) -> None:
        for profile, count in wanted:
            model = roster.recruit(system, profile, side or (PARTY if profile.on_paper else FOES))
            roster.add(system, table, fight, model, count)
            if fight.title == NEW_TITLE and model.side != PARTY:
                fight.title = suffixed(profile.name, " fight")

    (first, count), *others = wanted
    whom = f"{len(wanted)} creatures" if others else f"{count} × {first.name}" if count > 1 else first.name
    controller.take(f"Add {whom}", deed)
    controller.select([key for key in controller.fight.fighters if key not in before])
    return whom


def side_chooser(fight: AnyFight) -> QComboBox:
    chooser = named(QComboBox(), "Side")
    for side in dict.fromkeys([FOES, PARTY, *(fighter.side for fighter in fight.fighters.values())]):
        chooser.addItem(f"Side: {side}", side)
    return chooser


class Edits:
    def __init__(self, controller: Controller) -> None:
        self._controller = controller

    def names(self) -> str:
        fighters, ids = self._controller.fight.fighters, self._controller.declaration.affected
        return (
            ", ".join(fighters[key].name for key in ids) if len(ids) <= _NAMED else f"{len(ids)} combatants"
        )

    def _change(self, words: str, change: Callable[[Table, AnyFight, list[Fighter]], object]) -> None:
        ids = self._controller.declaration.affected
        self._controller.do(
            f"{words}: {self.names()}",
            lambda table, fight: change(table, fight, [fight.fighters[key] for key in ids]),
        )

    def duplicate(self) -> None:
        system = self._controller.system
        self._change(
            "Duplicate",
            lambda table, fight, chosen: [roster.duplicate(system, table, fight, f) for f in chosen],
        )

    def remove(self) -> None:
        system = self._controller.system
        self._change("Remove", lambda table, fight, chosen: roster.remove(system, table, fight, chosen))

    def set_status(self, words: str, status: Status) -> None:
        system = self._controller.system
        self._change(
            words, lambda table, fight, chosen: roster.set_status(system, table, fight, chosen, status)
        )

    def shift(self, by: int) -> None:
        self._controller.select(self._controller.declaration.affected)
        self._change("Reorder", lambda _, fight, chosen: roster.shift(fight, chosen, by))

    def toggle_hidden(self) -> None:
        def toggle(table: Table, fight: AnyFight, chosen: list[Fighter]) -> None:
            hidden = not all(fighter.hidden for fighter in chosen)
            for fighter in chosen:
                fighter.hidden = hidden

        self._change("Hide or reveal", toggle)

    def toggle_dice(self) -> None:
        def toggle(table: Table, fight: AnyFight, chosen: list[Fighter]) -> None:
            app_rolls = not all(fighter.app_rolls for fighter in chosen)
            for fighter in chosen:
                fighter.app_rolls = app_rolls
                table.note("{}: dice are {}", fighter, "rolled by the app" if app_rolls else "typed in")

        self._change("Who rolls", toggle)

    def bring_in(self) -> None:
        """The selected reserves, or else those due first."""
        controller = self._controller
        waiting = [fighter for fighter in controller.fight.fighters.values() if fighter.status == "waiting"]
        chosen = [fighter for fighter in waiting if fighter.id in controller.selected] or roster.due_first(
            waiting
        )
        if chosen:
            controller.select([fighter.id for fighter in chosen])
            self.set_status("Bring in", "fighting")
        else:
            controller.notify("No one is waiting to enter. Ctrl+R holds the selected combatants in reserve")

    def hold_in_reserve(self) -> None:
        def hold(table: Table, fight: AnyFight, fighter: Fighter, values: Mapping[str, Value]) -> None:
            roster.hold(table, fight, fighter, int(values["round"]))

        self._ask(
            Tool("reserve", "Wait to enter", "", hold, (Setting("round", "The round (0: when called)", 0),))
        )

    def set_gauge(self) -> None:
        system, subject = self._controller.system, self._controller.declaration.subject

        def correct(table: Table, fight: AnyFight, fighter: Fighter, values: Mapping[str, Value]) -> None:
            system.rules.set_health(table, fight, fighter, int(values["left"]))

        if subject:
            name = system.present.gauge(subject).label
            self._ask(
                Tool("gauge", f"Set {name}", "", correct, (Setting("left", f"{name} left", 0),)),
                in_place=True,
            )

    def _ask(self, tool: AnyTool, *, in_place: bool = False) -> None:
        self._controller.click(lambda: self._controller.play.use_tool(tool, in_place=in_place))

    def use(self, tool: AnyTool, ids: list[int], values: Mapping[str, Value] | None = None) -> None:
        self._controller.take(
            tool.label, lambda table, fight: gm_tools.use(tool, table, fight, ids, values), rolling=False
        )

    def select_side(self, *, party: bool) -> None:
        self._controller.select(
            [f.id for f in self._controller.fight.present() if (f.side == PARTY) == party]
        )

    def select_by_letters(self) -> None:
        play = self._controller.play

        def keep(ids: list[int]) -> None:
            play.declaration.selected = ids

        self._controller.click(lambda: play.begin_mode(PickMany(play.session.fight, "Select", [], keep)))

    def act_out_of_turn(self) -> None:
        play, fight = self._controller.play, self._controller.fight
        present = [fighter.id for fighter in fight.present()]
        mode = PickOne(fight, "Who acts out of turn?", present, play.declaration.act_as, [])
        self._controller.click(lambda: play.begin_mode(mode))

    def let_act(self) -> None:
        play = self._controller.play

        def move() -> None:
            chosen = play.declaration.affected[-1]
            play.make_way()
            play.declaration.act_as(chosen)

        self._controller.click(move)

    def take_blow(self) -> None:
        play = self._controller.play
        self._controller.click(lambda: play.choosing.move_blow(play.declaration.affected[-1]))
