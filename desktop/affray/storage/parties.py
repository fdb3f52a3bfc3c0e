"""Parties live apart from encounters, and take their wounds from one fight to the next."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import Any, Generic, Literal, NamedTuple

from pydantic import TypeAdapter, with_config

from affray.engine.errors import AffrayError
from affray.engine.game import AnySystem
from affray.engine.model import STATE_CONFIG, Name, suffixed
from affray.engine.state.encounter import AnyEncounter, new_id
from affray.engine.state.fight import AnyFight, F
from affray.engine.state.fighter import Fighter
from affray.engine.state.sides import PARTY
from affray.engine.turn.riding import is_mount
from affray.storage import documents, sync_copies, trash
from affray.storage.members import AnyMember, Member, kept_of, lasting_of, member_id
from affray.storage.paths import data_dir

FIRST_NAME = "The party"

_KIND = "party"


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


AnyParty = Party[Any]
# A fighter against its member: the same, ahead of it, or behind a later fight or edit.
Standing = Literal["carried", "due", "overtaken"]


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
        self.copies: list[sync_copies.SyncCopy] = []
        self._folder = data_dir() / "parties" / system.id
        try:
            paths, self.copies = sync_copies.sort_out(documents.listed(self._folder))
        except AffrayError as error:
            self.faults.append(str(error))
            return
        for path in paths:
            try:
                self.all.append(self.read(path))
            except AffrayError as error:
                self.faults.append(str(error))
        self.all.sort(key=lambda party: (party.survivors, party.name.casefold()))

    @property
    def playing(self) -> list[AnyParty]:
        return [party for party in self.all if not party.survivors]

    def new(self, name: str, *, survivors: bool = False) -> AnyParty:
        """Not yet saved. A name that is taken gains a number."""
        taken = {party.name for party in self.all}
        names = (name, *(suffixed(name, f" {number}") for number in range(2, len(taken) + 2)))
        party: AnyParty = Party(next(n for n in names if n not in taken), self.system.id, [], survivors)
        self.all.append(party)
        return party

    def save(self, party: AnyParty) -> None:
        fields = _adapter(self.system).dump_python(party, mode="json", exclude={"id"})
        documents.write(self._path(party), _KIND, fields, self._build)

    def keep_apart(self, copy: sync_copies.SyncCopy) -> None:
        """Make a party of its own from a sync tool's copy. No fighter is linked to its members."""
        twin = self.read(copy.path)
        party = self.new(twin.name, survivors=twin.survivors)
        party.members = [replace(member, id=new_id()) for member in twin.members]
        self.save(party)
        copy.remove()

    def delete(self, party: AnyParty) -> None:
        sync_copies.discard_with_copies(self._path(party))
        self.all.remove(party)

    def restore(self) -> AnyParty | None:
        """Bring back the party that was last deleted."""
        path = trash.restore_latest(self._folder)
        if path is None:
            return None
        self.all.append(self.read(path))
        return self.all[-1]

    @property
    def can_restore(self) -> bool:
        return trash.latest(self._folder) is not None

    def find(self, fighter: Fighter) -> tuple[AnyParty, AnyMember] | None:
        key = member_id(fighter)
        return next(((p, m) for p in self.all for m in p.members if m.id == key), None)

    def behind(self, fight: AnyFight) -> dict[int, AnyMember]:
        """The fighters whose member has changed since they were added."""
        linked = [(fighter, self.find(fighter)) for fighter in fight.fighters.values()]
        return {fighter.id: home[1] for fighter, home in linked if home and home[1].link != fighter.member}

    def enrol(self, party: AnyParty, encounter: AnyEncounter, fighters: Iterable[Fighter]) -> dict[int, str]:
        """Make fighters members as they now stand, and save. Returns the link that each should be given."""
        links = {}
        for fighter in fighters:
            outing, kept = _outing(encounter, fighter), kept_of(self.system, fighter)
            # The link may have been undone since this same fighter was enrolled.
            again = (m for m in party.members if m.outing == outing and m.fighter.name == fighter.name)
            member = next(again, None)
            if member is None:
                member = Member(kept, outing=outing, last_fight=_fought(encounter))
                party.members.append(member)
            member.become(kept, outing, _fought(encounter))
            links[fighter.id] = member.link
        self.save(party)
        return links

    def keep(self, encounter: AnyEncounter, fighters: Iterable[Fighter]) -> dict[int, str]:
        """Keep survivors of any side, to return as they left."""
        kept = next((party for party in self.all if party.survivors), None)
        return self.enrol(kept or self.new("Survivors", survivors=True), encounter, fighters)

    def homes(self, fight: AnyFight) -> dict[int, tuple[AnyParty, AnyMember]]:
        """Where each fighter belongs: by its link or, for a character added by hand, by its name."""
        homes = {key: home for key, fighter in fight.fighters.items() if (home := self.find(fighter))}
        linked = {member.id for _, member in homes.values()}
        others = [(p, m) for p in self.playing for m in p.members if m.id not in linked]
        for key, fighter in fight.fighters.items():
            named = [home for home in others if home[1].fighter.name == fighter.name]
            if key not in homes and fighter.side == PARTY and len(named) == 1:
                homes[key] = named[0]
        return homes

    def newcomers(self, fight: AnyFight) -> list[Fighter]:
        """Those on the party's side who belong nowhere. A party that cannot be read may be theirs."""
        homes = self.homes(fight)
        unhomed = [f for f in fight.fighters.values() if f.side == PARTY and f.id not in homes]
        return [] if self.faults else [f for f in unhomed if not (f.status == "dead" and is_mount(f))]

    def party_in(self, fight: AnyFight) -> AnyParty | None:
        """The party with the most members in the fight, if any has."""
        ids = [party.id for party, _ in self.homes(fight).values()]
        return max((p for p in self.playing if p.id in ids), key=lambda p: ids.count(p.id), default=None)

    def take_in(self, encounter: AnyEncounter, fighters: Iterable[Fighter]) -> dict[int, str]:
        """Enrol them in the party that they fought beside, or else in a new one."""
        return self.enrol(self.party_in(encounter.fight) or self.new(FIRST_NAME), encounter, fighters)

    def standing(self, encounter: AnyEncounter, fighter: Fighter, member: AnyMember) -> Standing:
        if lasting_of(self.system, fighter, member) == member.fighter:
            return "carried"
        follows = fighter.member == member.link or _outing(encounter, fighter) == member.outing
        return "due" if follows else "overtaken"

    def finish(self, encounter: AnyEncounter, *, overwrite: bool = False) -> Carried:
        """Carry what lasts to each fighter's party. States are replaced, so nothing can count twice."""
        carried = Carried([], [])
        touched: dict[str, AnyParty] = {}
        for key, (party, member) in self.homes(encounter.fight).items():
            fighter = encounter.fight.fighters[key]
            standing = self.standing(encounter, fighter, member)
            if standing == "overtaken" and not overwrite:
                carried.newer.append(member)
            elif standing != "carried":
                lasting = lasting_of(self.system, fighter, member)
                member.become(lasting, _outing(encounter, fighter), _fought(encounter))
                carried.changed.append(fighter.name)
                touched[party.id] = party
        for party in touched.values():
            self.save(party)
        return carried

    def _path(self, party: AnyParty) -> Path:
        return self._folder / f"{party.id}.json"

    def read(self, path: Path) -> AnyParty:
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


def _fought(encounter: AnyEncounter) -> str:
    return encounter.fight.title if encounter.fight.round else ""


def _outing(encounter: AnyEncounter, fighter: Fighter) -> str:
    return f"{encounter.id} {fighter.member}".strip()
