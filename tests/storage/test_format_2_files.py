"""Files that format 2 wrote must open for ever.

Never edit `format_2/`. If a change to a model fails here, give the new field a default, or append a
migration to `documents.MIGRATIONS`.
"""

import json
import shutil
from pathlib import Path
from random import Random

import pytest

from affray.cli.report import report
from affray.engine.session.session import Session
from affray.storage import encounter_folder, glossary, house_rules, pictures, unsaved_edits
from affray.storage.encounters import EncounterFile, load
from affray.storage.library import Library
from affray.storage.parties import Parties
from affray.systems import system_for
from tests.released import known
from tests.storage.test_format_1 import party_facts
from tests.storage.wandering import wander

FROZEN = Path(__file__).with_name("format_2")


@pytest.fixture(params=["wfrp2e", "scarterra"])
def system(request, data_dir):
    shutil.copytree(FROZEN / "data", data_dir)
    return system_for(request.param)


@pytest.fixture
def expected(system):
    return json.loads((FROZEN / "expected.json").read_bytes())[system.id]


@pytest.fixture
def path(system):
    return encounter_folder.folder() / f"{system.id}.json"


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
    assert session.fight != saved.fight


def test_it_plays_on_and_saves(system, path):
    file, encounter = EncounterFile.open(path)
    session = Session(system, encounter, Random(1))
    for _ in range(30):
        wander(session)
    assert encounter != load(path)
    file.save(encounter)
    assert encounter == load(path)


def test_an_export_brings_its_picture(system):
    encounter = load(FROZEN / f"exported-{system.id}.json")
    assert pictures.path_of(encounter.fight.fighters[1].profile.styling.picture).is_file()


def test_a_party_opens_with_its_wounds(system, expected):
    parties = Parties(system)
    assert parties.faults == []
    assert known(party_facts(system, parties.all[0]), expected["party"]) == expected["party"]


def test_an_entry_of_each_section_of_the_library_opens(system, expected):
    library = Library()
    for name, item in expected["library"].items():
        own = [entry.item for entry in library.search(system, section=name) if not entry.bundled]
        assert library.faults == []
        assert known([entry.model_dump(mode="json") for entry in own], [item]) == [item]


def test_house_rules_taught_words_and_an_unsaved_edit_open(system):
    assert house_rules.new_encounter_of(system).fight.options.initiative == "every round"
    glossaries, faults = glossary.load_all()
    assert (len(glossaries[system.id]), faults) == (1, [])
    assert unsaved_edits.find("a troll").changes == [{"name": "Old Mossback"}]
