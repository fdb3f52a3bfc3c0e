"""Staging a fight: where the selected stand and what they ride, and the light, the ground and morale."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Set
from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QFormLayout, QGridLayout, QWidget

from affray.engine.game import AnySystem
from affray.engine.present.looks import look_of
from affray.engine.session.edits import names
from affray.engine.session.scene_edits import Place, SetScene
from affray.engine.state import line
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.state.profile import Profile
from affray.engine.state.scene import (
    ALTITUDE_LABELS,
    COVER_LABELS,
    FARTHEST,
    FOOTING_LABELS,
    LIGHT_LABELS,
    BreakingPoint,
)
from affray.engine.state.sides import PARTY
from affray.engine.turn import morale, riding, roster
from affray.ui.kit.dialog import FormDialog, Invalid
from affray.ui.kit.inputs import ChoiceInput, FlagInput, NumberInput
from affray.ui.kit.widgets import column, label, named
from affray.ui.shell.controller import Controller

# The choice of a field in which the selected differ.
_MIXED = "as they are"
_ON_FOOT = "on foot"
# How many times as tall as its rider a mount on two legs is.
_CARRIER_HEIGHTS = 1.5
_SHARES = {25: "a quarter", 33: "a third", 50: "half", 66: "two thirds", 75: "three quarters"}


def _explained(labels: Mapping[str, str], notes: Mapping[str, str]) -> dict[str, str]:
    """A choice is found by typing its first letter, and says what it does in this game."""
    return {
        key: words.capitalize() + (f": {notes[key]}" if key in notes else "") for key, words in labels.items()
    }


def _choice(title: str, choices: Mapping[str, str], values: Set[str]) -> ChoiceInput:
    if len(values) > 1:
        return named(ChoiceInput({_MIXED: "As they are", **choices}, _MIXED), title)
    return named(ChoiceInput(choices, min(values)), title)


class PlaceDialog(FormDialog):
    """Only what the GM changes is applied, so the selected keep whatever else they differ in."""

    def __init__(self, controller: Controller, ids: Sequence[int], parent: QWidget) -> None:
        super().__init__("Position, cover and mount", parent)
        fight, rules = controller.fight, controller.system.rules.scene
        self._controller = controller
        self._ids = list(dict.fromkeys(fight.pair(fight.fighters[key])[0].id for key in ids))
        chosen: list[Fighter] = [fight.fighters[key] for key in self._ids]
        spots = {fighter.at for fighter in chosen}
        self.yards = named(NumberInput(chosen[0].at if len(spots) == 1 else None, optional=True), "Yards")
        self.cover = _choice("Cover", _explained(COVER_LABELS, rules.notes), {f.cover for f in chosen})
        self._mounts = _mounts(controller.system, fight, chosen)
        rides = {str(fight.mount_of(fighter) or _ON_FOOT) for fighter in chosen}
        self.mount = _choice("Rides", {key: key[0].upper() + key[1:] for key in self._mounts}, rides)
        levels = {f.altitude for f in chosen}
        self.altitude = _choice("Altitude", _explained(ALTITUDE_LABELS, rules.notes), levels)
        self._group = [fighter.id for fighter in roster.group_of(fight, self._ids[0])]
        self.whole_group = FlagInput(f"All {len(self._group)} of its group", not fight.round)
        self._before = self._values()

        self._form = form = QFormLayout()
        form.addRow(label("Yards"), self.yards)
        form.addRow(label("Cover"), self.cover)
        form.addRow(label("Rides"), self.mount)
        form.addRow(label("Altitude"), self.altitude)
        self._flies = levels != {"ground"} or any(rules.can_fly(fight, fighter) for fighter in chosen)
        form.setRowVisible(self.altitude, self._flies)
        self.mount.edited.connect(self._offer_altitude)
        if len(self._ids) == 1 and len(self._group) > 1:
            form.addRow(label(""), self.whole_group)
        else:
            self.whole_group.setChecked(False)
        words = "Yards are counted along one line from the fray, which is at 0. The other flank is -20, say."
        heading = label(names(fight, self._ids), "title", wrap=True)
        self.lay_out_form(column(heading, label(words, "muted", wrap=True), form), size=(500, 0))
        self.yards.setFocus()
        self.yards.selectAll()

    def _offer_altitude(self) -> None:
        mounts = self._mounts.get(self.mount.value(), ())
        flies = self._flies or _any_flies(self._controller.system, self._controller.fight, mounts)
        if not flies:
            self.altitude.show_value(self._before["altitude"])
        self._form.setRowVisible(self.altitude, flies)
        self.fit_height()

    def _values(self) -> dict[str, Any]:
        return {
            "at": self.yards.value(),
            "cover": self.cover.value(),
            "altitude": self.altitude.value(),
            "mounts": self.mount.value(),
        }

    def save(self) -> None:
        yards = self.yards.value()
        if isinstance(yards, str) or abs(yards or 0) > FARTHEST:
            raise Invalid(f"Yards: must be a whole number from -{FARTHEST} to {FARTHEST}", self.yards)
        changed = {name: value for name, value in self._values().items() if value != self._before[name]}
        if "mounts" in changed:
            changed["mounts"] = self._mounts[changed["mounts"]]
        ids = self._group if self.whole_group.value() else self._ids
        self._controller.edit_or_raise(Place(ids, **changed))


def _mounts(system: AnySystem, fight: AnyFight, riders: list[Fighter]) -> dict[str, Sequence[int] | Profile]:
    """What they could ride, by its words: those in the encounter, whole groups of them, or a new one each."""
    free = [each for each in fight.fighters.values() if not riding.why_not(fight, riders[0], each)]
    free = [each for each in free if each.id not in {rider.id for rider in riders}]
    allies = [each for each in free if each.side == riders[0].side or each.rider is not None]
    likely = [each for each in allies if each.rider is not None or riding.is_mount(each)]
    found: dict[str, Sequence[int] | Profile] = {_ON_FOOT: (), **_singly_and_in_groups(likely)}
    for name in system.rules.scene.mounts:
        if profile := system.creatures.find(name):
            found[f"{name} (a new one)"] = profile
    found |= {each.name: [each.id] for each in allies if _could_carry(each, riders[0])}
    others = _singly_and_in_groups([each for each in free if each not in allies and riding.is_mount(each)])
    return found | {f"{words} (changes sides)": ids for words, ids in others.items()}


def _any_flies(system: AnySystem, fight: AnyFight, mounts: Sequence[int] | Profile) -> bool:
    if isinstance(mounts, Profile):
        new = roster.recruit(system, mounts)
        return system.rules.scene.can_fly(roster.alone(system, new, fight.options), new)
    return any(system.rules.scene.can_fly(fight, fight.fighters[key]) for key in mounts)


def _singly_and_in_groups(mounts: list[Fighter]) -> dict[str, list[int]]:
    groups = defaultdict(list)
    for mount in mounts:
        groups[mount.group].append(mount.id)
    whole = {f"{group}, one each": ids for group, ids in groups.items() if group and len(ids) > 1}
    return {mount.name: [mount.id] for mount in mounts} | whole


def _could_carry(ally: Fighter, rider: Fighter) -> bool:
    """A spider or a giant is no usual mount, but is one that a GM may want."""
    look = look_of(ally.profile)
    return not look.two_legged or look.size >= _CARRIER_HEIGHTS * look_of(rider.profile).size


class SceneDialog(FormDialog):
    def __init__(self, controller: Controller, parent: QWidget) -> None:
        super().__init__("Light, ground and morale", parent)
        fight, notes = controller.fight, controller.system.rules.scene.notes
        self._controller = controller
        self.light = _choice("Light", _explained(LIGHT_LABELS, notes), {fight.light})
        self.footing = _choice("Footing", _explained(FOOTING_LABELS, notes), {fight.footing})
        difficult = _explained({"difficult": "difficult ground"}, notes)["difficult"]
        self.difficult = FlagInput(difficult, fight.difficult_ground)
        self.clear_line = FlagInput("Take everyone off the line, and play without positions")
        form = QFormLayout()
        form.addRow(label("Light"), self.light)
        form.addRow(label("Footing"), self.footing)
        form.addRow(label(""), self.difficult)
        if line.is_placed(fight):
            form.addRow(label(""), self.clear_line)

        # Each side and group, with its choice of share and of leader.
        self.bands: dict[tuple[str, str], tuple[ChoiceInput, ChoiceInput]] = {}
        grid = QGridLayout()
        for place, (side, group) in enumerate(_bands(fight)):
            name = morale.band_name(side, group)
            share, leader = self.bands[side, group] = _marks(fight, side, group)
            grid.addWidget(label(name, wrap=True), place, 0)
            grid.addWidget(named(share, f"{name}: share"), place, 1)
            grid.addWidget(named(leader, f"{name}: leader"), place, 2)
        words = "When a breaking point is reached, Affray says so once and offers to mark them as fled."
        body = column(form, label("MORALE", "heading"), label(words, "muted", wrap=True), grid)
        self.lay_out_form(body, size=(640, 0))
        self.light.setFocus()

    def save(self) -> None:
        fight, points = self._controller.fight, []
        for (side, group), (share, leader) in self.bands.items():
            point = BreakingPoint(
                side, group, int(share.value()), int(leader.value()) if leader.value() else None
            )
            if point.share or point.leader is not None:
                # One that is left as it was is not said a second time.
                reached = replace(point, reached=True)
                points.append(reached if reached in fight.breaking_points else point)
        self._controller.edit_or_raise(
            SetScene(
                light=self.light.value(),
                footing=self.footing.value(),
                difficult_ground=self.difficult.value(),
                breaking_points=points,
                clears_the_line=self.clear_line.value(),
            )
        )


def _bands(fight: AnyFight) -> list[tuple[str, str]]:
    """The party comes last, as it seldom has a breaking point."""
    fighters = [fighter for fighter in fight.fighters.values() if fighter.rider is None]
    bands = {(fighter.side, group) for fighter in fighters for group in ("", fighter.group)}
    bands |= {(point.side, point.group) for point in fight.breaking_points}
    return sorted(bands, key=lambda band: (band[0] == PARTY, band))


def _marks(fight: AnyFight, side: str, group: str) -> tuple[ChoiceInput, ChoiceInput]:
    point = morale.breaking_point(fight, side, group) or BreakingPoint(side, group, share=0)
    shares = {str(share): f"{words.capitalize()} down" for share, words in _SHARES.items()}
    shares = {"0": "Losses do not break it", **shares}
    shares.setdefault(str(point.share), f"{point.share}% down")
    allies = [f for f in fight.fighters.values() if f.side == side or f.id == point.leader]
    # One who is in no group is the likelier leader.
    allies.sort(key=lambda fighter: bool(fighter.group))
    leaders = {
        "": "No leader",
        **{str(f.id): f"{f} falls" for f in allies if f.rider is None or f.id == point.leader},
    }
    return ChoiceInput(shares, str(point.share)), ChoiceInput(leaders, str(point.leader))
