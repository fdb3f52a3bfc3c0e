"""One bad file among encounters, parties or the library hides nothing else, and stays as it is."""

import json

import pytest

from affray.engine.state.encounter import new_encounter
from affray.storage import encounter_folder
from affray.storage.encounter_index import skim
from affray.storage.library import Library
from affray.storage.members import new_member
from affray.storage.parties import Parties
from affray.systems import TITLES, system_for


class Encounters:
    field = "fight"

    def store(self, system, name):
        encounter_folder.create(new_encounter(system, name))

    def read(self, system):
        listings = [skim(path) for path in encounter_folder.by_age(encounter_folder.folder())]
        return [one.title for one in listings if not one.fault], [str(x.fault) for x in listings if x.fault]


class Party:
    field = "members"

    def store(self, system, name):
        parties = Parties(system)
        party = parties.new(name)
        party.members.append(new_member(system, system.profile_type.read({"name": "Anka"})))
        parties.save(party)

    def read(self, system):
        parties = Parties(system)
        return [party.name for party in parties.all], parties.faults


class Creatures:
    field = "item"

    def store(self, system, name):
        Library().add(system, system.profile_type.read({"name": name}))

    def read(self, system):
        library = Library()
        return [entry.item.name for entry in library.search(system) if not entry.bundled], library.faults


def edited(text, **changes):
    return json.dumps(json.loads(text) | changes)


DAMAGE = {
    "cut short": (lambda text, field: text[: len(text) // 2], "is cut short"),
    "empty": (lambda text, field: "", "is empty"),
    "wrongly typed": (lambda text, field: edited(text, **{field: 7}), "{field}: "),
    "foreign": (lambda text, field: '{"name": "left-pad"}', "is not an Affray"),
    "too new": (lambda text, field: edited(text, format=99), "was saved by a newer Affray (format: 99"),
    "of no game": (lambda text, field: edited(text, system="chess"), "system: "),
}


@pytest.fixture(params=[Encounters, Party, Creatures])
def kind(request):
    return request.param()


@pytest.fixture(params=TITLES)
def system(request):
    return system_for(request.param)


@pytest.fixture
def path(kind, system, data_dir):
    """The file of Żółw, which lies beside that of Wolf."""
    kind.store(system, "Żółw")
    [path] = data_dir.rglob("*.json")
    kind.store(system, "Wolf")
    return path


@pytest.mark.parametrize(("damage", "cause"), DAMAGE.values(), ids=DAMAGE)
def test_a_bad_file_is_named_and_kept_and_the_others_open(kind, system, path, damage, cause):
    content = damage(path.read_text("utf-8"), kind.field).encode()
    path.write_bytes(content)
    kind.store(system, "Żółw")
    names, [fault] = kind.read(system)
    assert sorted(names) == ["Wolf", "Żółw"]
    assert fault.startswith(f"{path}: {cause.format(field=kind.field)}")
    assert path.read_bytes() == content


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_by_a_windows_editor_opens(kind, system, path, encoding):
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    names, faults = kind.read(system)
    assert (sorted(names), faults) == (["Wolf", "Żółw"], [])
