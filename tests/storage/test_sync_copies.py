import shutil

import pytest

from affray.storage import members
from affray.storage.library import CREATURES, Library
from affray.storage.parties import Parties
from affray.systems import system_for

WFRP = system_for("wfrp2e")
NAMES = [
    "{} (conflicted copy)",
    "{} (Anna's conflicted copy 2026-03-01)",
    "{} (Konflikt-Kopie 2026-03-01 201500)",
    "{}.sync-conflict-20260301-201500-ABCDEFG",
    "{}-LAPTOP-4F2K",
    "{} 2",
    "Copy of {}",
]


def klaus():
    [party] = Parties(WFRP).all
    return party.members[0].fighter


def stale_party(data_dir, name=NAMES[0]):
    """Klaus has 3 Wounds, and 12 in the copy."""
    parties = Parties(WFRP)
    party = parties.new("The party")
    party.members.append(members.new_member(WFRP, WFRP.profile_type.read({"name": "Klaus", "wounds": 12})))
    parties.save(party)
    path = data_dir / "parties" / "wfrp2e" / f"{party.id}.json"
    copy = shutil.copyfile(path, path.with_stem(name.format(path.stem)))
    members.change(WFRP, party.members[0], lambda fighter: setattr(fighter, "wounds", 3))
    parties.save(party)
    return path, copy


@pytest.mark.parametrize("name", NAMES)
def test_the_party_file_named_by_its_id_is_the_real_one(data_dir, name):
    path, copy = stale_party(data_dir, name)
    assert klaus().wounds == 3
    assert Parties(WFRP).copies == [(copy, path)]


@pytest.mark.parametrize("name", NAMES)
def test_the_library_file_named_by_its_id_is_the_real_one(name):
    library = Library()
    snag = library.add(WFRP, WFRP.profile_type.read({"name": "Snag", "ws": 20}))
    copy = shutil.copyfile(snag.path, snag.path.with_stem(name.format(snag.path.stem)))
    library.replace(WFRP, snag, snag.item.revised(ws=50))
    assert [entry.item.ws for entry in library.search(WFRP, "snag")] == [50]
    assert library.copies(WFRP) == [(copy, snag.path)]
    library.keep_apart(WFRP, CREATURES, library.copies(WFRP)[0])
    assert [entry.item.ws for entry in library.search(WFRP, "snag")] == [50, 20]
    assert library.copies(WFRP) == []


def test_taking_a_copy_can_be_taken_back(data_dir):
    stale_party(data_dir)
    Parties(WFRP).copies[0].take()
    assert (klaus().wounds, Parties(WFRP).copies) == (12, [])
    Parties(WFRP).restore()
    Parties(WFRP).copies[0].take()
    assert klaus().wounds == 3


def test_a_copy_kept_apart_shares_no_member_with_the_real_party(data_dir):
    stale_party(data_dir)
    parties = Parties(WFRP)
    parties.keep_apart(parties.copies[0])
    real, twin = (party.members[0] for party in Parties(WFRP).all)
    assert (real.fighter.wounds, twin.fighter.wounds) == (3, 12)
    assert real.id != twin.id


def test_a_copy_does_not_take_the_place_of_a_deleted_party(data_dir):
    stale_party(data_dir)
    parties = Parties(WFRP)
    parties.delete(parties.all[0])
    assert Parties(WFRP).all == []


def test_a_copy_stands_for_an_original_that_has_gone(data_dir):
    path, _ = stale_party(data_dir)
    path.unlink()
    assert (klaus().wounds, Parties(WFRP).copies) == (12, [])


def test_files_that_the_gm_named_are_copies_only_when_they_say_so(data_dir):
    path, copy = stale_party(data_dir)
    for name in ("Heroes", "Heroes 2"):
        shutil.copyfile(path, path.with_stem(name))
    path.unlink()
    copy.rename(path.with_stem("Heroes (conflicted copy)"))
    assert sorted(party.id for party in Parties(WFRP).all) == ["Heroes", "Heroes 2"]
