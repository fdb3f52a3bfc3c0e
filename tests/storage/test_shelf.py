import os
import shutil

import pytest

from affray.engine.encounter import new_encounter
from affray.engine.errors import AffrayError
from affray.engine.session import Session
from affray.storage import encounters, shelf
from affray.systems import system_for
from tests.storage.wandering import wandered


def create(title):
    return shelf.create(new_encounter(system_for("wfrp2e"), title))


def titles(folder):
    return sorted(listing.title for listing in shelf.survey(folder, {}).values())


def test_a_title_never_becomes_a_file_name():
    path = create("../../CON: <b>?")
    assert path == shelf.folder() / f"{encounters.load(path).id}.json"
    assert titles(shelf.folder()) == ["../../CON: <b>?"]


def test_one_bad_file_hides_nothing_else():
    create("Ford")
    (shelf.folder() / "broken.json").write_text("{")
    (shelf.folder() / "folder.json").mkdir()
    (shelf.folder() / "._hidden.json").write_text("x")
    assert titles(shelf.folder()) == ["Ford", "broken.json", "folder.json"]
    assert "cut short" in shelf.describe(shelf.folder() / "broken.json").fault.cause


def test_a_duplicate_is_the_same_fight_under_its_own_id():
    encounter = wandered("wfrp2e").encounter
    twin = encounters.load(shelf.duplicate(shelf.create(encounter)))
    assert twin.id != encounter.id
    assert twin.fight.title == f"{encounter.fight.title} (copy)"
    assert (twin.fight.fighters, twin.undo) == (encounter.fight.fighters, encounter.undo)


def test_the_longest_title_can_be_duplicated():
    assert shelf.describe(shelf.duplicate(create("x" * 120))).title.endswith("x (copy)")


@pytest.mark.parametrize("title", [" ", "x" * 121])
def test_a_title_that_would_not_open_again_is_refused(title):
    path = create("Ford")
    with pytest.raises(AffrayError, match="title"):
        shelf.rename(path, title)
    assert shelf.describe(path).title == "Ford"


def test_a_reset_returns_to_the_prepared_fight_and_can_be_undone():
    played = wandered("scarterra")
    path = shelf.create(played.encounter)
    shelf.reset(path)
    session = Session(played.system, encounters.load(path))
    assert (session.fight, session.encounter.log) == (played.encounter.prepared, [])
    session.undo()
    assert (session.fight, session.encounter.log) == (played.fight, played.encounter.log)


def test_a_deleted_encounter_comes_back_without_displacing_another():
    path = create("Ford")
    deleted = shelf.delete(path)
    assert (titles(shelf.folder()), titles(shelf.deleted_folder())) == ([], ["Ford"])
    create("Bridge").rename(path)
    shelf.restore(deleted)
    assert (titles(shelf.folder()), titles(shelf.deleted_folder())) == (["Bridge", "Ford"], [])


def test_a_launch_opens_the_last_one_open_or_else_the_latest_saved():
    assert shelf.last_opened() is None
    old, middle, new = (create(title) for title in "abc")
    for age, path in enumerate((new, middle, old)):
        os.utime(path, (1e9 - age, 1e9 - age))
    shelf.remember(middle)
    assert shelf.last_opened() == middle
    middle.unlink()
    assert shelf.last_opened() == new


def test_the_data_directory_can_be_moved(data_dir, tmp_path, monkeypatch):
    ford = create("Ford")
    shelf.remember(ford)
    shutil.copytree(data_dir, tmp_path / "moved")
    monkeypatch.setenv("AFFRAY_DATA_DIR", str(tmp_path / "moved"))
    assert shelf.last_opened() == tmp_path / "moved" / "encounters" / ford.name
