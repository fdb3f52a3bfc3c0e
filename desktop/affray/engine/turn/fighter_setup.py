"""A fighter's place in an encounter, and the step that applies the GM's edit of it."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from pydantic import Field

from affray.engine.dice.table import Table
from affray.engine.errors import Illegal
from affray.engine.game import AnySystem
from affray.engine.model import Model, Name
from affray.engine.state.effects import Effect
from affray.engine.state.fight import AnyFight
from affray.engine.state.fighter import Fighter
from affray.engine.state.profile import Profile
from affray.engine.state.sides import FOES
from affray.engine.turn import gm_tools, initiative, roster

Enters = Literal["at once", "in a set round", "when the GM says"]


class FighterSetup(Model):
    side: Name = Field(FOES, title="Side", description="Any other name makes a third side.")
    group: str = Field("", title="Group", description="A group that the app rolls for shares its initiative.")
    enters: Enters = Field("at once", title="Enters")
    arrives: int = Field(2, ge=1, le=999, title="Arrives in round")
    dice: Literal["the app", "a person"] = Field("the app", title="Dice rolled by")
    initiative: int | None = Field(
        None, ge=-999, le=999, title="Initiative", description="Empty until rolled."
    )
    hidden: bool = Field(False, title="Hidden from the players", description="Until it first acts.")
    asks: bool = Field(False, title="Ask before defending", description="The app rolls, but you choose.")

    @classmethod
    def of(cls, fighter: Fighter) -> "FighterSetup":
        waits: Enters = "in a set round" if fighter.arrives else "when the GM says"
        return cls.model_construct(
            side=fighter.side,
            group=fighter.group,
            enters=waits if fighter.status == "waiting" else "at once",
            arrives=fighter.arrives or 2,
            dice="the app" if fighter.app_rolls else "a person",
            initiative=fighter.initiative,
            hidden=fighter.hidden,
            asks=fighter.asks,
        )


class Revision(NamedTuple):
    was: Fighter
    # Under the fighter's own name.
    profile: Profile
    # The fields of `FighterSetup` that were changed.
    staged: Mapping[str, Any]
    lifted: Sequence[Effect]


def take_profile(system: AnySystem, fighter: Fighter, edited: Profile) -> None:
    """The editor's name is the fighter's. Goblin 3 can be renamed, and its profile is still Goblin."""
    profile = edited if fighter.profile.name == fighter.name else edited.revised(name=fighter.profile.name)
    if profile.model_dump() != fighter.profile.model_dump():
        system.rules.refit(fighter, profile)
    fighter.name = edited.name


def revise(system: AnySystem, revision: Revision, others: list[int], table: Table, fight: AnyFight) -> None:
    """The others get only the fields that were changed, and keep their names."""
    was = revision.was
    if any(key not in fight.fighters for key in (was.id, *others)):
        raise Illegal("This fighter is no longer in the encounter")
    fields = type(was.profile).model_fields.keys() - {"name"}
    changed = {f: new for f in fields if (new := getattr(revision.profile, f)) != getattr(was.profile, f)}
    entering = []
    for key in (was.id, *others):
        fighter: Fighter = fight.fighters[key]
        name = revision.profile.name if key == was.id else fighter.name
        before = fighter.copy()
        take_profile(system, fighter, fighter.profile.revised(name=name, **changed))
        for field in revision.staged.keys() & {"side", "group", "hidden", "asks"}:
            setattr(fighter, field, revision.staged[field])
        for partner in fight.pair(fighter):
            partner.side, partner.hidden = fighter.side, fighter.hidden
        if "dice" in revision.staged:
            fighter.app_rolls = revision.staged["dice"] == "the app"
        if fight.round and fighter != before:
            table.note("The GM edits {}{}", before, f", now {name}" if name != before.name else "")
        for effect in revision.lifted:
            if effect in fighter.effects:
                gm_tools.lift(table, fighter, effect)
        _place(table, fight, fighter, revision.staged)
        if revision.staged.get("enters") == "at once" and fighter.status == "waiting":
            entering.append(fighter)
    # Together, so that a group rolls its initiative once.
    roster.set_status(system, table, fight, entering, "fighting")


def _place(table: Table, fight: AnyFight, fighter: Fighter, staged: Mapping[str, Any]) -> None:
    if staged.get("enters", "at once") != "at once":
        roster.hold(table, fight, fighter, staged["arrives"] if staged["enters"] == "in a set round" else 0)
    if "initiative" in staged:
        fighter.initiative = rolled = staged["initiative"]
        initiative.slot_in(fight, fighter)
        if fight.round:
            table.note("{}: initiative {}", fighter, "cleared" if rolled is None else rolled)
