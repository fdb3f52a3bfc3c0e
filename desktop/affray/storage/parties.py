"""Parties live apart from encounters, and take their wounds from one fight to the next.

A member has a stamp that is renewed whenever it changes. A fighter's `member` is "id@stamp", so it says
both who the fighter is and which state it set out with.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Generic, NamedTuple

from pydantic import TypeAdapter, with_config

from affray.engine import roster
from affray.engine.encounter import AnyEncounter, new_id
from affray.engine.errors import AffrayError
from affray.engine.fight import AnyFight, F
from affray.engine.fighter import PARTY, Fighter
from affray.engine.model import STATE_CONFIG, Name, Profile
from affray.engine.system import AnySystem
from affray.engine.table import Table
from affray.storage import discards, documents
from affray.storage.paths import data_dir

_KIND = "party"
# What an encounter decides about a fighter. The party decides the rest.
_STAGING = (
    *("id", "side", "status", "arrives", "hidden", "group", "app_rolls", "asks"),
    *("initiative", "tiebreak", "engaged", "target"),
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


@with_config(STATE_CONFIG)
@dataclass(slots=True)
class Party(Generic[F]):
    name: Name
    system: str
    members: list[Member[F]] = field(default_factory=list)
    # Those kept from other fights. They return one by one, and are never "the party".
    survivors: bool = False
    # The file's name.
    id: str = field(default_factory=new_id)


AnyMember = Member[Any]
AnyParty = Party[Any]


class Carried(NamedTuple):
    """What finishing a fight did."""

    changed: list[str]
    # Those left alone, because the party holds something newer than they set out with.
    newer: list[AnyMember]


class Parties:
    """One game's parties, as they are on disk now."""

    def __init__(self, system: AnySystem) -> None:
        self.system = system
        self.all: list[AnyParty] = []
        self.faults: list[str] = []
        self._folder = data_dir() / "parties" / system.id
        try:
            paths = documents.listed(self._folder)
        except AffrayError as error:
            self.faults.append(str(error))
            return
        for path in paths:
            try:
                self.all.append(self._read(path))
            except AffrayError as error:
                self.faults.append(str(error))
        self.all.sort(key=lambda party: (party.survivors, party.name.casefold()))

    @property
    def playing(self) -> list[AnyParty]:
        return [party for party in self.all if not party.survivors]

    def new(self, name: str, *, survivors: bool = False) -> AnyParty:
        """Not yet saved. A name that is taken gains a number."""
        taken = {party.name for party in self.all}
        names = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
        party: AnyParty = Party(next(n for n in names if n not in taken), self.system.id, [], survivors)
        self.all.append(party)
        return party

    def save(self, party: AnyParty) -> None:
        fields = _adapter(self.system).dump_python(party, mode="json", exclude={"id"})
        documents.write(self._path(party), _KIND, fields, self._build)

    def delete(self, party: AnyParty) -> None:
        discards.discard(self._path(party))
        self.all.remove(party)

    def restore(self) -> AnyParty | None:
        """Bring back the party that was last deleted."""
        path = discards.recover(self._folder)
        if path is None:
            return None
        self.all.append(self._read(path))
        return self.all[-1]

    @property
    def can_restore(self) -> bool:
        return discards.latest(self._folder) is not None

    def find(self, fighter: Fighter) -> tuple[AnyParty, AnyMember] | None:
        key = _member_id(fighter)
        return next(((p, m) for p in self.all for m in p.members if m.id == key), None)

    def behind(self, fight: AnyFight) -> dict[int, AnyMember]:
        """The fighters whose member has changed since they were added."""
        found = {key: self.find(fighter) for key, fighter in fight.fighters.items() if fighter.member}
        return {key: at[1] for key, at in found.items() if at and at[1].link != fight.fighters[key].member}

    def enrol(self, party: AnyParty, encounter: AnyEncounter, fighters: Iterable[Fighter]) -> dict[int, str]:
        """Make fighters members as they now stand, and save. Returns the link that each should be given."""
        links = {}
        for fighter in fighters:
            outing, kept = _outing(encounter, fighter), _kept(self.system, fighter)
            # The link may have been undone since this same fighter was enrolled.
            again = (m for m in party.members if m.outing == outing and m.fighter.name == fighter.name)
            member = next(again, None)
            if member is None:
                member = Member(kept, outing=outing, last_fight=encounter.fight.title)
                party.members.append(member)
            member.become(kept, outing, encounter.fight.title)
            links[fighter.id] = member.link
        self.save(party)
        return links

    def keep(self, encounter: AnyEncounter, fighters: Iterable[Fighter]) -> dict[int, str]:
        """Keep survivors of any side, to return as they left."""
        kept = next((party for party in self.all if party.survivors), None)
        return self.enrol(kept or self.new("Survivors", survivors=True), encounter, fighters)

    def home_of(self, fighter: Fighter) -> tuple[AnyParty, AnyMember] | None:
        """By its link or else, for one of the party's side who was added by hand, by its name."""
        if (linked := self.find(fighter)) or fighter.side != PARTY:
            return linked
        named = [(p, m) for p in self.playing for m in p.members if m.fighter.name == fighter.name]
        return named[0] if len(named) == 1 else None

    def finish(self, encounter: AnyEncounter, *, overwrite: bool = False) -> Carried:
        """Carry what lasts to each fighter's party. States are replaced, so nothing can count twice."""
        carried = Carried([], [])
        touched: dict[str, AnyParty] = {}
        fighters = encounter.fight.fighters.values()
        linked = {_member_id(fighter) for fighter in fighters}
        for fighter in fighters:
            home = self.home_of(fighter)
            if home is None or (home[1].id in linked and home[1].id != _member_id(fighter)):
                continue
            party, member = home
            outing, kept = _outing(encounter, fighter), _kept(self.system, fighter)
            # Being charmed for one fight does not move a character to the other side for good.
            kept.side = member.fighter.side
            if kept == member.fighter:
                continue
            if overwrite or fighter.member == member.link or outing == member.outing:
                member.become(kept, outing, encounter.fight.title)
                carried.changed.append(fighter.name)
                touched[party.id] = party
            else:
                carried.newer.append(member)
        for party in touched.values():
            self.save(party)
        return carried

    def _path(self, party: AnyParty) -> Path:
        return self._folder / f"{party.id}.json"

    def _read(self, path: Path) -> AnyParty:
        return replace(documents.read(path, _KIND, self._build), id=path.stem)

    def _build(self, fields: documents.Fields) -> AnyParty:
        if fields.get("system") != self.system.id:
            raise AffrayError(f"system: must be {self.system.id!r} in this folder")
        party = _adapter(self.system).validate_python(fields)
        for number, member in enumerate(party.members):
            try:
                member.fighter.check()
            except ValueError as error:
                raise ValueError(f"members.{number}.fighter.{error}") from None
        return party


@cache
def _adapter(system: AnySystem) -> TypeAdapter[AnyParty]:
    party: Any = Party
    return TypeAdapter(party[system.fighter_type])


def _member_id(fighter: Fighter) -> str:
    return fighter.member.rpartition("@")[0]


def _outing(encounter: AnyEncounter, fighter: Fighter) -> str:
    return f"{encounter.id} {fighter.member}".strip()


def _kept(system: AnySystem, fighter: Fighter) -> Fighter:
    kept: Fighter = system.carried(fighter)
    blank = Fighter(0, fighter.name, fighter.profile, fighter.side, app_rolls=fighter.app_rolls)
    blank.asks, blank.status = fighter.asks, "dead" if fighter.status == "dead" else "fighting"
    for name in (*_STAGING, "name", "member", "left_in"):
        setattr(kept, name, getattr(blank, name))
    return kept


def new_member(system: AnySystem, profile: Profile) -> AnyMember:
    return Member(_kept(system, roster.recruit(system, profile, PARTY)))


def change(system: AnySystem, member: AnyMember, edit: Callable[[Fighter], object]) -> None:
    """Edit a member between fights."""
    fighter = member.fighter.copy()
    edit(fighter)
    member.become(_kept(system, fighter))


def bring_up_to_date(system: AnySystem, fight: AnyFight, key: int, member: AnyMember) -> None:
    """Give a prepared fighter the member's state, and keep what the GM has staged for this fight."""
    old: Fighter = fight.fighters[key]
    new: Fighter = member.fighter.copy()
    for name in _STAGING:
        setattr(new, name, getattr(old, name))
    lasting = system.carried(old).effects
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
    linked = (f for f in fighters if _member_id(f) == member.id)
    own = member.fighter
    named = (f for f in fighters if not f.member and f.name == own.name and f.side == own.side == PARTY)
    return next(linked, None) or next(named, None)
