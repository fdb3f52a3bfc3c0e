"""Files that any released format wrote must open for ever.

Never edit `format_1/` or `format_2/`. If a change to a model fails here, give the new field a default,
or append a migration to `documents.MIGRATIONS`.
"""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from affray.cli.report import report
from affray.engine.session.session import Session
from affray.engine.state.encounter import new_encounter
from affray.storage import encounter_folder, glossary, house_rules, pictures, unsaved_edits
from affray.storage.encounters import EncounterFile, load
from affray.storage.library import Library
from affray.storage.parties import Parties
from affray.systems import system_for
from tests.released import known
from tests.storage.wandering import wander

since_format_2 = pytest.mark.parametrize("frozen", ["format_2"], indirect=True)


@pytest.fixture(params=["format_1", "format_2"])
def frozen(request):
    return Path(__file__).with_name(request.param)


@pytest.fixture(params=["wfrp2e", "scarterra"])
def system(request, frozen, data_dir):
    shutil.copytree(frozen / "data", data_dir)
    return system_for(request.param)


@pytest.fixture
def expected(frozen, system):
    return json.loads((frozen / "expected.json").read_bytes())[system.id]


@pytest.fixture
def path(system):
    return encounter_folder.folder() / f"{system.id}.json"


def party_facts(system, party):
    fight = new_encounter(system).fight
    return [
        {"name": member.fighter.name, "last_fight": member.last_fight}
        | system.script.report(fight, member.fighter)
        for member in party.members
    ]


def test_a_fight_opens_where_it_stood(path, expected):
    assert known(report(load(path))[0], expected["report"]) == expected["report"]


def test_its_history_leads_back_to_the_prepared_fight_and_forward_again(system, path):
    session, saved = Session(system, load(path)), load(path)
    for _ in saved.undo:
        session.undo()
    assert (session.fight, session.encounter.log) == (saved.prepared, [])
    for _ in saved.undo:
        session.redo()
    assert (session.fight, session.encounter.log) == (saved.fight, saved.log)
    session.redo()
    assert session.fight.turn != saved.fight.turn


def test_it_plays_on_and_saves(system, path):
    file, encounter = EncounterFile.open(path)
    session = Session(system, encounter, Random(1))
    for _ in range(30):
        wander(session)
    assert encounter != load(path)
    file.save(encounter)
    assert encounter == load(path)


def test_a_party_opens_with_its_wounds(system, expected):
    parties = Parties(system)
    assert (parties.faults, [party.name for party in parties.all]) == ([], ["The Ferrymen"])
    assert known(party_facts(system, parties.all[0]), expected["party"]) == expected["party"]


def test_an_entry_of_each_section_of_the_library_opens(system, expected):
    library = Library()
    for name, item in expected["library"].items():
        own = [entry.item for entry in library.search(system, section=name) if not entry.bundled]
        assert library.faults == []
        assert known([entry.model_dump(mode="json") for entry in own], [item]) == [item]


@since_format_2
def test_an_export_brings_its_picture(frozen, system):
    encounter = load(frozen / f"exported-{system.id}.json")
    assert pictures.path_of(encounter.fight.fighters[1].profile.styling.picture).is_file()


@since_format_2
def test_house_rules_taught_words_and_an_unsaved_edit_open(system):
    assert house_rules.new_encounter_of(system).fight.options.initiative == "every round"
    glossaries, faults = glossary.load_all()
    assert (len(glossaries[system.id]), faults) == (1, [])
    assert unsaved_edits.find("a troll").changes == [{"name": "Old Mossback"}]
