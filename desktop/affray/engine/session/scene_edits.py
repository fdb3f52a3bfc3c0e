"""The GM's changes to the scene: positions, cover, mounts, altitude, the light, and breaking points."""

from collections.abc import Sequence
from dataclasses import dataclass

from affray.engine.dice.table import Table
from affray.engine.errors import Illegal
from affray.engine.game import AnySystem
from affray.engine.session.edits import Edit, OnFighters
from affray.engine.state import line
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.state.profile import Profile
from affray.engine.state.scene import (
    ALTITUDE_LABELS,
    COVER_LABELS,
    Altitude,
    BreakingPoint,
    Cover,
    Footing,
    Light,
    ground_words,
)
from affray.engine.turn import morale, riding, roster


@dataclass(frozen=True)
class Place(OnFighters):
    """Whatever is None stays as it is."""

    at: int | None = None
    cover: Cover | None = None
    altitude: Altitude | None = None
    # One mount for each rider, in order; or a profile to make them from. With none, they dismount.
    mounts: Sequence[int] | Profile | None = None
    verb = "Place"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        chosen = self.chosen(fight)
        riders = [fighter for fighter in chosen if fighter.rider not in self.ids]
        if self.mounts is not None:
            self._seat(system, table, fight, riders, self.mounts)
        for fighter in riders:
            changes = []
            if self.at is not None:
                line.place(fight, [fighter], self.at)
                changes.append(f"at {self.at} yards")
            if self.cover is not None:
                for each in fight.pair(fighter):
                    each.cover = self.cover
                changes.append(COVER_LABELS[self.cover])
            if self.altitude is not None:
                line.set_altitude(fight, fighter, self.altitude)
                changes.append(ALTITUDE_LABELS[self.altitude])
            if changes and fight.round:
                table.note("The GM places {}: {}", fighter, ", ".join(changes))

    @staticmethod
    def _seat(
        system: AnySystem,
        table: Table,
        fight: AnyFight,
        riders: list[Fighter],
        given: Sequence[int] | Profile,
    ) -> None:
        if isinstance(given, Profile):
            for rider in riders:
                roster.add_mount(system, table, fight, rider, given)
        elif not given:
            for rider in riders:
                riding.get_down(table, fight, rider)
        elif len(given) < len(riders):
            raise Illegal(f"There are {len(riders)} riders, and mounts for only {len(given)}")
        else:
            for rider, key in zip(riders, given, strict=False):
                riding.mount_up(table, fight, rider, fight.fighters[key])


@dataclass(frozen=True)
class SetScene(Edit):
    light: Light
    footing: Footing
    difficult_ground: bool
    breaking_points: Sequence[BreakingPoint]
    clears_the_line: bool = False

    def label(self, fight: AnyFight) -> str:
        return "Set the scene"

    def apply(self, system: AnySystem, table: Table, fight: AnyFight) -> None:
        was = (fight.light, fight.footing, fight.difficult_ground)
        now = (self.light, self.footing, self.difficult_ground)
        fight.light, fight.footing, fight.difficult_ground = now
        if fight.round and now != was:
            table.note("The scene is now: {}", ground_words(*now) or "daylight, firm ground")
        for point in self.breaking_points:
            if fight.round and point not in fight.breaking_points:
                table.note("{}", morale.describe(fight, point))
        fight.breaking_points = tuple(self.breaking_points)
        if self.clears_the_line:
            line.clear(fight)
