import json
import os
import re
import shutil
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from affray.engine.present.letters import letters_of
from affray.engine.session.session import Session
from affray.storage import disk, encounter_folder, encounters
from affray.storage.disk import FileError
from affray.storage.documents import BadFile
from affray.storage.encounters import Conflict, EncounterFile
from affray.storage.examples import example
from affray.systems import TITLES, system_for
from tests.storage.mishaps import full_disk, read_only
from tests.storage.wandering import started, wander, wandered, write_notes


@pytest.fixture
def session():
    return started("wfrp2e")


@pytest.fixture
def file(session):
    file = encounter_folder.place(session.encounter)
    file.save(session.encounter)
    return file


@pytest.mark.parametrize("game", TITLES)
@settings(max_examples=6)
@given(seed=st.integers(0, 10_000))
def test_any_state_survives_saving_with_undo_intact(game, seed):
    session = started(game, seed)
    file = encounter_folder.place(session.encounter)
    for move in range(60):
        wander(session)
        if move % 10 == 9:
            file.save(session.encounter)
            assert encounters.load(file.path) == session.encounter
    reopened = Session(session.system, encounters.load(file.path))
    for travel, history in ((Session.undo, session.encounter.undo), (Session.redo, session.encounter.redo)):
        while history:
            travel(session)
            travel(reopened)
            assert (reopened.fight, reopened.encounter.log) == (session.fight, session.encounter.log)


def test_killed_at_random_moments_the_file_opens_at_the_last_saved_step_or_later(pytestconfig):
    command = [sys.executable, "-m", "tests.storage.killer", "200"]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    kills = [line.split("\t") for line in done.stdout.splitlines()]
    assert len(kills) == 200
    for shown, found, undoes in kills:
        assert int(found) >= int(shown)
        assert undoes == "Edit the notes"


def test_killed_at_random_moments_abilities_unsaved_edits_and_house_rules_stay_whole(pytestconfig):
    command = [sys.executable, "-m", "tests.storage.killer", "30", "preparing"]
    done = subprocess.run(command, cwd=pytestconfig.rootpath, capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    kills = [line.split("\t") for line in done.stdout.splitlines()]
    assert len(kills) == 30
    for shown, ability, typed, initiative in kills:
        assert min(int(ability), int(typed)) >= int(shown)
        assert initiative == "every round"


def test_a_second_instance_cannot_overwrite_the_first(session, file):
    second_file, second = EncounterFile.open(file.path)
    write_notes(session, "first")
    file.save(session.encounter)
    second.fight.notes = "second"
    with pytest.raises(Conflict):
        second_file.save(second)
    assert encounters.load(file.path).fight.notes == "first"


def test_a_change_of_the_same_size_and_date_is_noticed(session, file):
    before = file.path.stat()
    theirs = file.path.read_bytes().replace(b"Goblin 1", b"Goblin X")
    file.path.write_bytes(theirs)
    os.utime(file.path, ns=(before.st_atime_ns, before.st_mtime_ns))
    with pytest.raises(Conflict):
        file.save(session.encounter)
    assert file.path.read_bytes() == theirs


def test_a_sync_tool_that_rewrites_the_same_content_is_no_conflict(session, file):
    disk.write_bytes(file.path, file.path.read_bytes())
    write_notes(session, "later")
    file.save(session.encounter)
    assert encounters.load(file.path).fight.notes == "later"


@pytest.mark.parametrize("mishap", [lambda _: full_disk(), read_only], ids=["full", "read-only"])
def test_a_failed_save_keeps_the_last_one_and_the_next_succeeds(session, file, mishap, data_dir):
    before = file.path.read_bytes()
    write_notes(session, "later")
    with mishap(data_dir), pytest.raises(FileError, match="cannot be written"):
        file.save(session.encounter)
    assert [path.read_bytes() for path in encounter_folder.folder().iterdir()] == [before]
    file.save(session.encounter)
    assert encounters.load(file.path) == session.encounter


def test_a_removed_data_directory_is_made_again(session, file, data_dir):
    shutil.rmtree(data_dir)
    file.save(session.encounter)
    assert encounters.load(file.path) == session.encounter


def test_at_the_size_limit_the_oldest_undo_gives_way_to_the_fight(session, file, monkeypatch):
    size = file.path.stat().st_size
    monkeypatch.setattr(disk, "MAX_BYTES", 2 * size)
    for letter in "abcdefghij":
        write_notes(session, letter * (size // 4))
    file.save(session.encounter)
    saved = encounters.load(file.path)
    assert saved.fight == session.fight
    assert 0 < len(saved.undo) < 10
    assert saved.undo == session.encounter.undo[-len(saved.undo) :]


@pytest.mark.parametrize(
    ("where", "value", "cause"),
    [
        ("system", "chess", "system: must be one of"),
        ("system", ["wfrp2e"], "system: must be one of"),
        ("fight.round", "soon", "fight.round: "),
        ("fight.turn", 99, "fight.turn: there is no fighter with id 99"),
        ("fight.order", [1], "fight.order: "),
        ("fight.relations", [[1, "engages", 99]], "fight.relations.0: there is no fighter with id 99"),
        ("fight.fighters.1.engaged", [2], "fight.fighters.1.engaged: belongs in fight.relations"),
        ("fight.fighters.1.profile.ws", -5, "fight.fighters.1.profile.ws: "),
        ("fight.fighters.1.nmae", "Brunna", "fight.fighters.1.nmae: no such field"),
        ("prepared.fighters.2.target", 99, "prepared.fighters.2.target: there is no fighter"),
        ("fight.fighters", {str(key): {} for key in range(501)}, "at most 500 combatants"),
    ],
)
def test_a_slip_in_a_hand_edit_is_named_by_file_and_field(file, where, value, cause):
    fields = place = json.loads(file.path.read_bytes())
    *parents, name = where.split(".")
    for parent in parents:
        place = place[parent]
    place[name] = value
    file.path.write_text(json.dumps(fields))
    with pytest.raises(BadFile, match=f"{file.path.name}: .*{re.escape(cause)}"):
        encounters.load(file.path)


def test_a_tool_that_sorts_the_keys_changes_no_letter_of_the_roster(session, file):
    file.path.write_text(json.dumps(json.loads(file.path.read_bytes()), sort_keys=True))
    assert letters_of(encounters.load(file.path).fight) == letters_of(session.fight)


def test_a_hand_edit_before_the_fight_outlasts_a_reset():
    path = encounter_folder.create(example("wfrp2e"))
    fields = json.loads(path.read_bytes())
    fields["fight"]["fighters"]["1"]["name"] = "Renamed"
    path.write_text(json.dumps(fields))
    session = Session(system_for("wfrp2e"), encounters.load(path))
    session.begin(roll=False)
    session.reset()
    assert session.fight.fighters[1].name == "Renamed"


def test_near_the_size_limit_the_indentation_gives_way_before_any_undo(session, file, monkeypatch):
    write_notes(session, "later")
    file.save(session.encounter)
    monkeypatch.setattr(disk, "MAX_BYTES", file.path.stat().st_size + 1)
    write_notes(session, "later still")
    file.save(session.encounter)
    assert encounters.load(file.path) == session.encounter


def test_an_export_stands_alone(tmp_path, data_dir):
    encounter = wandered("scarterra").encounter
    encounters.export(encounter, tmp_path / "out" / "bridge.json")
    assert not data_dir.exists()
    assert [encounters.load(path) for path in (tmp_path / "out").iterdir()] == [encounter]
