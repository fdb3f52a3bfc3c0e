"""A party's members, and how they enter a fight and leave it.

A member has a stamp that is renewed whenever it changes. A fighter's `member` is "id@stamp", so it says
both who the fighter is and which state it set out with.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from typing import Any, Generic

from pydantic import with_config

from affray.engine.dice.table import NoDice, Table
from affray.engine.game import AnySystem
from affray.engine.model import STATE_CONFIG
from affray.engine.state.effects import Effect
from affray.engine.state.encounter import new_id
from affray.engine.state.fight import AnyFight, F
from affray.engine.state.fighter import Fighter
from affray.engine.state.profile import Profile
from affray.engine.state.sides import PARTY
from affray.engine.turn import roster

# What an encounter decides about a fighter. The party decides the rest.
_SET_BY_ENCOUNTER = (
    *("id", "side", "status", "arrives", "hidden", "group", "app_rolls", "asks"),
    *("initiative", "tiebreak", "target", "at", "cover", "altitude", "engaged", "mount", "rider"),
)


@with_config(STATE_CONFIG)
@dataclass(slots=True)
class Member(Generic[F]):
    fighter: F
    id: str = field(default_factory=new_id)
    stamp: str = field(default_factory=new_id)
    # The playing of an encounter that last changed the member, and its title. Empty after an edit.
    outing: str = ""
    last_fight: str = ""

    @property
    def link(self) -> str:
        return f"{self.id}@{self.stamp}"

    @property
    def dead(self) -> bool:
        return self.fighter.status == "dead"

    def become(self, fighter: F, outing: str = "", last_fight: str = "") -> None:
        if fighter != self.fighter:
            self.fighter, self.stamp, self.outing, self.last_fight = fighter, new_id(), outing, last_fight


AnyMember = Member[Any]


def member_id(fighter: Fighter) -> str:
    return fighter.member.rpartition("@")[0]


def kept_of(system: AnySystem, fighter: Fighter) -> Fighter:
    """What outlasts the fight, tied to no encounter."""
    kept: Fighter = system.rules.carried(fighter)
    blank = Fighter(0, fighter.name, fighter.profile, fighter.side, app_rolls=fighter.app_rolls)
    blank.asks, blank.status = fighter.asks, "dead" if fighter.status == "dead" else "fighting"
    for name in (*_SET_BY_ENCOUNTER, "name", "member", "left_in"):
        setattr(kept, name, getattr(blank, name))
    return kept


def lasting_of(system: AnySystem, fighter: Fighter, member: AnyMember) -> Fighter:
    kept = kept_of(system, fighter)
    # Being charmed for one fight does not move a character to the other side for good.
    kept.side = member.fighter.side
    return kept


def new_member(system: AnySystem, profile: Profile) -> AnyMember:
    return Member(kept_of(system, roster.recruit(system, profile, PARTY)))


def change(system: AnySystem, member: AnyMember, edit: Callable[[Fighter], object]) -> None:
    """Edit a member between fights."""
    fighter = member.fighter.copy()
    edit(fighter)
    member.become(kept_of(system, fighter))


def start_afresh(system: AnySystem, fighter: Fighter) -> None:
    """Undo all harm, and every point spent."""
    fresh = system.rules.new_fighter(0, fighter.profile)
    for name in {each.name for each in fields(fighter)} - {"name", "side", "app_rolls", "asks"}:
        setattr(fighter, name, getattr(fresh, name))


def mend(
    system: AnySystem, fighter: Fighter, left: int | None, healed: Sequence[Effect], *, dead: bool
) -> None:
    fighter.effects = tuple(effect for effect in fighter.effects if effect not in healed)
    if left is not None:
        system.rules.set_health(NoDice(), roster.alone(system, fighter), fighter, left)
    fighter.status = "dead" if dead else "fighting"


def bring_up_to_date(system: AnySystem, fight: AnyFight, key: int, member: AnyMember) -> None:
    """Give a prepared fighter the member's state, and keep what the GM has staged for this fight."""
    old: Fighter = fight.fighters[key]
    new: Fighter = member.fighter.copy()
    for name in _SET_BY_ENCOUNTER:
        setattr(new, name, getattr(old, name))
    lasting = system.rules.carried(old).effects
    for effect in old.effects:
        if effect not in lasting:
            new.gain(effect)
    if any(other.name == new.name for other in fight.fighters.values()):
        new.name = old.name
    new.member, fight.fighters[key] = member.link, new
    if member.dead or old.status == "dead":
        fight.set_status(new, member.fighter.status)


def join(system: AnySystem, table: Table, fight: AnyFight, members: Sequence[AnyMember]) -> None:
    """Add the living who are not there yet. Before round 1, the others are brought up to date."""
    for member in members:
        there = counterpart(fight, member)
        if there is None and not member.dead:
            model = member.fighter.copy()
            model.member = member.link
            roster.add(system, table, fight, model)
        elif there is not None and there.member != member.link and not fight.round:
            bring_up_to_date(system, fight, there.id, member)


def counterpart(fight: AnyFight, member: AnyMember) -> Fighter | None:
    """The fighter who is this member: by its link, or a character of that name who has none."""
    fighters: list[Fighter] = list(fight.fighters.values())
    linked = (f for f in fighters if member_id(f) == member.id)
    own = member.fighter
    named = (f for f in fighters if not f.member and f.name == own.name and f.side == own.side == PARTY)
    return next(linked, None) or next(named, None)
