import json

import pytest

from affray.engine.errors import AffrayError
from affray.engine.session.session import Session
from affray.engine.state.effects import Effect
from affray.engine.state.encounter import new_encounter
from affray.engine.state.sides import PARTY
from affray.engine.turn import roster
from affray.storage import members
from affray.storage.parties import Parties
from affray.systems import TITLES, system_for

LIMP = Effect("Limp", ends="treated")
STANCE = Effect("Braced").lasting(2)


@pytest.fixture(params=TITLES)
def system(request):
    return system_for(request.param)


@pytest.fixture
def party(system):
    return found(system, "The party", "Klaus", "Thariel")


def found(system, title, *names):
    parties = Parties(system)
    party = parties.new(title)
    party.members += [members.new_member(system, system.profile_type.read({"name": n})) for n in names]
    parties.save(party)
    return party


def member(system, name):
    return next(m for party in Parties(system).all for m in party.members if m.fighter.name == name)


def left(system, name):
    return system.present.gauge(member(system, name).fighter).left


class Evening:
    """An encounter with the party as it now is, and a wolf."""

    def __init__(self, system, title="The ford"):
        self.system, self.session = system, Session(system, new_encounter(system, title))
        self.add_party()
        wolf = roster.recruit(system, system.creatures["Wolf"])
        self.do(lambda table, fight: roster.add(system, table, fight, wolf))

    def __getitem__(self, name):
        return next(fighter for fighter in self.session.fight.fighters.values() if fighter.name == name)

    @property
    def names(self):
        return [fighter.name for fighter in self.session.fight.fighters.values()]

    def do(self, deed):
        self.session.do("", deed, rolling=True)

    def change(self, name, change):
        key = self[name].id
        self.do(lambda table, fight: change(fight.fighters[key]))

    def add_party(self, at=0):
        everyone = Parties(self.system).all[at].members
        self.do(lambda table, fight: members.join(self.system, table, fight, everyone))

    def begin(self):
        self.session.begin(roll=False)
        return self

    def hurt(self, name, left):
        key = self[name].id
        self.do(lambda table, fight: self.system.rules.set_health(table, fight, fight.fighters[key], left))

    def left(self, name):
        return self.system.present.gauge(self[name]).left

    def finish(self, **how):
        return Parties(self.system).finish(self.session.encounter, **how)


def test_adding_the_party_twice_duplicates_no_one(system, party):
    evening = Evening(system)
    evening.add_party()
    evening.begin().hurt("Klaus", 6)
    evening.add_party()
    assert evening.names == ["Klaus", "Thariel", "Wolf"]
    assert evening.left("Klaus") == 6


def test_a_member_renamed_in_the_encounter_is_still_not_added_again(system, party):
    evening = Evening(system)
    evening.change("Klaus", lambda fighter: setattr(fighter, "name", "The stranger"))
    evening.add_party()
    assert len(evening.names) == 3


def test_a_character_added_by_hand_becomes_the_member_of_that_name(system, party):
    session = Session(system, new_encounter(system))
    klaus = roster.recruit(system, system.profile_type.read({"name": "Klaus"}), PARTY)
    session.do("", lambda table, fight: roster.add(system, table, fight, klaus))
    session.do("", lambda table, fight: members.join(system, table, fight, party.members))
    assert [f.member for f in session.fight.fighters.values()] == [m.link for m in party.members]


def test_finishing_twice_counts_nothing_twice(system, party, data_dir):
    evening = Evening(system).begin()
    evening.hurt("Klaus", 6)
    evening.change("Klaus", lambda fighter: fighter.gain(LIMP))
    assert evening.finish() == (["Klaus"], [])
    path = data_dir / "parties" / system.id / f"{party.id}.json"
    saved = path.read_bytes()
    assert evening.finish() == ([], [])
    assert path.read_bytes() == saved
    assert (left(system, "Klaus"), member(system, "Klaus").fighter.effects) == (6, (LIMP,))


def test_healing_after_the_finish_is_carried_by_finishing_again(system, party):
    evening = Evening(system).begin()
    for health in (5, 7, 9):
        evening.hurt("Klaus", health)
        assert evening.finish() == (["Klaus"], [])
        assert left(system, "Klaus") == health


def test_yesterdays_fight_gets_tonights_injuries_and_keeps_its_own_staging(system, party):
    tomorrow, tonight = Evening(system, "The crypt"), Evening(system).begin()
    tomorrow.change("Klaus", lambda fighter: setattr(fighter, "hidden", True))
    tomorrow.change("Thariel", lambda fighter: fighter.gain(system.rules.conditions["surprised"]))
    for name in ("Klaus", "Thariel"):
        tonight.hurt(name, 6)
    tonight.change("Klaus", lambda fighter: (fighter.gain(LIMP), fighter.gain(STANCE)))
    tonight.change("Klaus", lambda fighter: setattr(fighter, "initiative", 12))
    tonight.finish()

    assert len(Parties(system).behind(tomorrow.session.fight)) == 2
    tomorrow.add_party()
    klaus = tomorrow["Klaus"]
    assert (tomorrow.left("Klaus"), klaus.effects, klaus.initiative, klaus.hidden) == (6, (LIMP,), None, True)
    assert tomorrow["Thariel"].has("surprised")
    assert Parties(system).behind(tomorrow.session.fight) == {}


def test_an_old_fight_finished_late_does_not_undo_a_newer_one(system, party):
    old = Evening(system).begin()
    old.hurt("Klaus", 8)
    old.finish()
    new = Evening(system, "The crypt").begin()
    new.hurt("Klaus", 4)
    new.finish()

    carried = old.finish()
    assert [m.last_fight for m in carried.newer] == ["The crypt"]
    assert left(system, "Klaus") == 4
    old.finish(overwrite=True)
    assert left(system, "Klaus") == 8


def test_the_dead_stay_in_the_party_and_out_of_the_next_fight(system, party):
    prepared, evening = Evening(system), Evening(system).begin()
    evening.change("Klaus", lambda fighter: setattr(fighter, "status", "dead"))
    evening.finish()
    assert member(system, "Klaus").dead
    assert Evening(system).names == ["Thariel", "Wolf"]
    prepared.add_party()
    assert prepared["Klaus"].status == "dead"


def test_one_who_fled_or_changed_sides_is_back_with_the_party(system, party):
    evening = Evening(system).begin()
    evening.hurt("Klaus", 6)
    evening.change("Klaus", lambda fighter: setattr(fighter, "side", "foes"))
    evening.change("Klaus", lambda fighter: setattr(fighter, "status", "fled"))
    evening.finish()
    klaus = Evening(system)["Klaus"]
    assert (klaus.side, klaus.status) == (PARTY, "fighting")


def test_a_survivor_kept_twice_returns_once_and_wounded(system, party):
    evening = Evening(system).begin()
    evening.hurt("Wolf", 2)
    for _ in range(2):
        Parties(system).keep(evening.session.encounter, [evening["Wolf"]])
    assert [p.name for p in Parties(system).playing] == ["The party"]

    later = Evening(system)
    later.add_party(at=1)
    assert later.names == ["Klaus", "Thariel", "Wolf", "Wolf 2"]
    assert (later.left("Wolf 2"), later["Wolf 2"].side) == (2, "foes")


def test_two_parties_may_each_have_a_klaus(system, party):
    other = found(system, "Thursdays", "Klaus")
    evening = Evening(system).begin()
    evening.hurt("Klaus", 6)
    evening.finish()
    assert Parties(system).all[1] == other


def test_a_deleted_party_comes_back_whole(system, party):
    Parties(system).delete(party)
    assert Parties(system).all == []
    assert Parties(system).restore() == party


def spoil(fields, how):
    fighter = fields["members"][0]["fighter"]
    if how == "cut short":
        return json.dumps(fields)[:200]
    if how == "no name":
        fighter["name"] = ""
    if how == "too hurt":
        fighter["wounds" if "wounds" in fighter else "lethal"] = 500
    return json.dumps(fields | {"too new": {"format": 99}, "another game": {"system": "x"}}.get(how, {}))


@pytest.mark.parametrize("how", ["cut short", "no name", "too hurt", "too new", "another game"])
def test_a_bad_party_hides_no_other_and_is_never_overwritten(system, party, data_dir, how):
    found(system, "Thursdays", "Odo")
    evening = Evening(system).begin()
    evening.hurt("Klaus", 6)
    path = data_dir / "parties" / system.id / f"{party.id}.json"
    spoilt = spoil(json.loads(path.read_text(encoding="utf-8")), how)
    path.write_text(spoilt, encoding="utf-8")

    parties = Parties(system)
    assert [p.name for p in parties.all] == ["Thursdays"]
    [fault] = parties.faults
    assert path.name in fault
    assert evening.finish() == ([], [])
    with pytest.raises(AffrayError, match="not overwritten"):
        parties.save(party)
    assert path.read_text(encoding="utf-8") == spoilt


def test_a_second_party_of_the_longest_name_can_be_read_again():
    system = system_for("wfrp2e")
    parties = Parties(system)
    for _ in range(2):
        parties.save(parties.new("x" * 120))
    assert (len(Parties(system).all), Parties(system).faults) == (2, [])
