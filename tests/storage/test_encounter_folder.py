import os
import shutil

import pytest

from affray.engine.errors import AffrayError
from affray.engine.session.session import Session
from affray.engine.state.encounter import new_encounter
from affray.storage import bookmark, encounter_folder, encounters, trash
from affray.storage.encounter_index import describe, skim
from affray.systems import system_for
from tests.storage.wandering import wandered


def create(title):
    return encounter_folder.create(new_encounter(system_for("wfrp2e"), title))


def titles(folder):
    return sorted(skim(path).title for path in encounter_folder.by_age(folder))


def test_a_title_never_becomes_a_file_name():
    path = create("../../CON: <b>?")
    assert path == encounter_folder.folder() / f"{encounters.load(path).id}.json"
    assert titles(encounter_folder.folder()) == ["../../CON: <b>?"]


def test_one_bad_file_hides_nothing_else():
    create("Ford")
    (encounter_folder.folder() / "broken.json").write_text("{")
    (encounter_folder.folder() / "folder.json").mkdir()
    (encounter_folder.folder() / "._hidden.json").write_text("x")
    assert titles(encounter_folder.folder()) == ["Ford", "broken.json", "folder.json"]
    assert "cut short" in describe(encounter_folder.folder() / "broken.json").fault.cause


def test_a_duplicate_is_the_same_fight_under_its_own_id():
    encounter = wandered("wfrp2e").encounter
    twin = encounters.load(encounter_folder.duplicate(encounter_folder.create(encounter)))
    assert twin.id != encounter.id
    assert twin.fight.title == f"{encounter.fight.title} (copy)"
    assert (twin.fight.fighters, twin.undo) == (encounter.fight.fighters, encounter.undo)


def test_the_longest_title_can_be_duplicated():
    assert describe(encounter_folder.duplicate(create("x" * 120))).title.endswith("x (copy)")


@pytest.mark.parametrize("title", [" ", "x" * 121])
def test_a_title_that_would_not_open_again_is_refused(title):
    path = create("Ford")
    with pytest.raises(AffrayError, match="title"):
        encounter_folder.rename(path, title)
    assert describe(path).title == "Ford"


def test_a_reset_returns_to_the_prepared_fight_and_can_be_undone():
    played = wandered("scarterra")
    path = encounter_folder.create(played.encounter)
    encounter_folder.reset(path)
    session = Session(played.system, encounters.load(path))
    assert (session.fight, session.encounter.log) == (played.encounter.prepared, [])
    session.undo()
    assert (session.fight, session.encounter.log) == (played.fight, played.encounter.log)


def test_a_deleted_encounter_comes_back_without_displacing_another():
    path = create("Ford")
    deleted = trash.discard(path)
    assert (titles(encounter_folder.folder()), titles(encounter_folder.deleted_folder())) == ([], ["Ford"])
    create("Bridge").rename(path)
    trash.restore(deleted)
    assert (titles(encounter_folder.folder()), titles(encounter_folder.deleted_folder())) == (
        ["Bridge", "Ford"],
        [],
    )


def test_a_launch_opens_the_last_one_open_or_else_the_latest_saved():
    assert encounter_folder.last_opened() is None
    old, middle, new = (create(title) for title in "abc")
    for age, path in enumerate((new, middle, old)):
        os.utime(path, (1e9 - age, 1e9 - age))
    bookmark.move_to(middle)
    assert encounter_folder.last_opened() == middle
    middle.unlink()
    assert encounter_folder.last_opened() == new


def test_the_data_directory_can_be_moved(data_dir, tmp_path, monkeypatch):
    ford = create("Ford")
    bookmark.move_to(ford)
    shutil.copytree(data_dir, tmp_path / "moved")
    monkeypatch.setenv("AFFRAY_DATA_DIR", str(tmp_path / "moved"))
    assert encounter_folder.last_opened() == tmp_path / "moved" / "encounters" / ford.name


def test_what_the_last_release_deleted_comes_back_under_its_own_name():
    path = create("Ford")
    encounter_folder.deleted_folder().mkdir()
    assert trash.restore(path.rename(encounter_folder.deleted_folder() / path.name)) == path


def test_a_launch_does_not_open_a_sync_tools_copy_for_being_the_latest():
    path = create("Ford")
    os.utime(path, (1e9, 1e9))
    shutil.copyfile(path, path.with_stem(f"{path.stem} (conflicted copy)"))
    assert encounter_folder.last_opened() == path
