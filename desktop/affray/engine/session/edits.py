"""The GM's changes to a fight. Each is a value, which a session takes as one step that can be undone."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from affray.engine.dice.table import Table
from affray.engine.game import AnySystem
from affray.engine.model import Value, suffixed
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter, Status
from affray.engine.state.options import Options
from affray.engine.state.profile import Profile
from affray.engine.state.sides import FOES, PARTY
from affray.engine.turn import gm_tools, group_test, roster
from affray.engine.turn.actions import AnyTool, Setting, Tool
from affray.engine.turn.fighter_setup import Revision, revise

# How many names a label lists.
_MOST_NAMED = 2


class Edit(ABC):
    # The app rolls its dice at once. Otherwise it waits, so that even those can be typed.
    rolls_at_once: ClassVar[bool] = True

    @abstractmethod
    def label(self, fight: AnyFight) -> str:
        """What undo calls it."""

    @abstractmethod
    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> Sequence[int] | None:
        """Change the fight. Gives whom to leave selected, or None to keep the selection."""


def names(fight: AnyFight, ids: Sequence[int]) -> str:
    if len(ids) > _MOST_NAMED:
        return f"{len(ids)} combatants"
    return ", ".join(fight.fighters[key].name for key in ids)


@dataclass(frozen=True)
class OnFighters(Edit):
    """An edit of some fighters, named for them."""

    ids: Sequence[int]
    verb: ClassVar[str] = ""

    def label(self, fight: AnyFight) -> str:
        return f"{self.verb}: {names(fight, self.ids)}"

    def chosen(self, fight: AnyFight) -> list[Fighter]:
        return [fight.fighters[key] for key in self.ids]


@dataclass(frozen=True)
class Add(Edit):
    """So many of each profile. They are left selected, ready to be hidden or held in reserve."""

    wanted: Sequence[tuple[Profile, int]]
    # "" puts a character kept on paper in the party, and anyone else among the foes.
    side: str = ""
    # An encounter that still has this title is named after its first foes.
    untitled: str = ""
    # Those who enter hidden or wait in reserve are never on the players' display meanwhile.
    entrance: roster.Entrance = "at once"
    # Each rolls what sets it apart from its kind, such as a mutant's mutations.
    varied: bool = False

    @property
    def whom(self) -> str:
        (first, count), *others = self.wanted
        if others:
            return f"{sum(count for _, count in self.wanted)} creatures"
        return f"{count} × {first.name}" if count > 1 else first.name

    def label(self, fight: AnyFight) -> str:
        return f"Add {self.whom}"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> list[int]:
        added = []
        for profile, count in self.wanted:
            side = self.side or (PARTY if profile.on_paper else FOES)
            model = roster.recruit(system, profile, side, self.entrance)
            added += roster.add(system, table, fight, model, count)
            if fight.title == self.untitled and model.side != PARTY:
                fight.title = suffixed(profile.name, " fight")
        for fighter in added:
            if self.varied and system.rules.variation(fighter.profile):
                system.rules.vary(table, fight, fighter)
        return [fighter.id for fighter in added]


class Duplicate(OnFighters):
    verb = "Duplicate"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        for fighter in self.chosen(fight):
            roster.duplicate(system, table, fight, fighter)


class Remove(OnFighters):
    verb = "Remove"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        roster.remove(system, table, fight, self.chosen(fight))


@dataclass(frozen=True)
class SetStatus(OnFighters):
    status: Status
    words: str

    def label(self, fight: AnyFight) -> str:
        return f"{self.words}: {names(fight, self.ids)}"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        roster.set_status(system, table, fight, self.chosen(fight), self.status)


@dataclass(frozen=True)
class Shift(OnFighters):
    """One place earlier (-1) or later (1) in the turn order."""

    by: int
    verb = "Reorder"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> Sequence[int]:
        roster.shift(fight, self.chosen(fight), self.by)
        return self.ids


@dataclass(frozen=True)
class MoveBefore(OnFighters):
    """Ahead of another in the turn order, or with None to its end."""

    before: int | None
    verb = "Reorder"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        for fighter in self.chosen(fight):
            roster.move(fight, fighter, self.before)


class ToggleHidden(OnFighters):
    verb = "Hide or reveal"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        hidden = not all(fighter.hidden for fighter in self.chosen(fight))
        for fighter in self.chosen(fight):
            for each in fight.pair(fighter):
                each.hidden = hidden


class ToggleWhoRolls(OnFighters):
    verb = "Who rolls"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        app_rolls = not all(fighter.app_rolls for fighter in self.chosen(fight))
        for fighter in self.chosen(fight):
            fighter.app_rolls = app_rolls
            table.note("{}: dice are {}", fighter, "rolled by the app" if app_rolls else "typed in")


class ToggleEngaged(OnFighters):
    """Of two fighters."""

    verb = "Engage or release"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        roster.toggle_engaged(table, fight, *self.chosen(fight))


@dataclass(frozen=True)
class UseTool(OnFighters):
    tool: AnyTool
    values: Mapping[str, Value] = field(default_factory=dict)
    rolls_at_once = False

    def label(self, fight: AnyFight) -> str:
        return self.tool.label

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        for fighter in table.in_any_order(self.chosen(fight)):
            gm_tools.use(self.tool, table, fight, [fighter.id], self.values)


@dataclass(frozen=True)
class CallTest(OnFighters):
    """Those who fail are left selected, ready for damage, a condition or surprise."""

    test: str
    values: Mapping[str, Value] = field(default_factory=dict)
    # An opponent's id, and what it tests.
    against: tuple[int, str] | None = None
    verb = "Test"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> list[int]:
        against = (fight.fighters[self.against[0]], self.against[1]) if self.against else None
        return group_test.call_test(
            system, table, fight, self.chosen(fight), self.test, self.values, against=against
        )


@dataclass(frozen=True)
class Revise(Edit):
    """What the GM has changed in one fighter's editor, passed on to `others` too."""

    revision: Revision
    others: Sequence[int] = ()

    def label(self, fight: AnyFight) -> str:
        more = f" and {len(self.others)} more" if self.others else ""
        return f"Edit {self.revision.was.name}{more}"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        revise(system, self.revision, list(self.others), table, fight)


@dataclass(frozen=True)
class Describe(Edit):
    """The encounter's title, rules options and notes. None keeps the notes."""

    title: str
    options: Options
    notes: str | None
    # What the log calls each option.
    option_titles: Mapping[str, str]

    def label(self, fight: AnyFight) -> str:
        return "Edit the encounter"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        for name, title in self.option_titles.items() if fight.round else ():
            if (value := getattr(self.options, name)) != getattr(fight.options, name):
                table.note(
                    "The GM changes a rule. {}: {}", title, {True: "on", False: "off"}.get(value, value)
                )
        fight.title, fight.options = self.title, self.options
        fight.notes = fight.notes if self.notes is None else self.notes


@dataclass(frozen=True)
class LinkMembers(Edit):
    """Tell fighters which members of a party they have become."""

    words: str
    members: Mapping[int, str]

    def label(self, fight: AnyFight) -> str:
        return self.words

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        for key, member in self.members.items():
            fight.fighters[key].member = member


def reserve_tool() -> AnyTool:
    def hold(table: Table, fight: AnyFight, fighter: Fighter, values: Mapping[str, Value]) -> None:
        roster.hold(table, fight, fighter, int(values["round"]))

    return Tool("reserve", "Wait to enter", "", hold, (Setting("round", "The round (0: when called)", 0),))


def health_tool(system: AnySystem, like: Fighter) -> AnyTool:
    """Corrects the gauge in place. It is named as that fighter's gauge is."""

    def correct(table: Table, fight: AnyFight, fighter: Fighter, values: Mapping[str, Value]) -> None:
        system.rules.set_health(table, fight, fighter, int(values["left"]))

    name = system.present.gauge(like).label
    return Tool("gauge", f"Set {name}", "", correct, (Setting("left", f"{name} left", 0),))
