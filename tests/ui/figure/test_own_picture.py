import json
import shutil

import pytest
from PySide6.QtCore import QMimeData, QPointF, QRect, Qt, QUrl
from PySide6.QtGui import QColor, QDropEvent, QImage, QPainter

from affray.engine.errors import AffrayError
from affray.storage import encounters, pictures
from affray.storage.examples import example
from affray.storage.library import Library
from affray.storage.paths import data_dir
from affray.ui.dialogs.prep.library import LibraryDialog
from affray.ui.figure import own_picture
from affray.ui.figure.token import paint_token
from affray.ui.panes.figure.pictures import give_picture
from affray.ui.shell.controller import Controller

TEAL = QColor("#008080")


@pytest.fixture
def photo(qapp, tmp_path):
    image = QImage(900, 1400, QImage.Format.Format_RGB32)
    image.fill(TEAL)
    image.save(str(tmp_path / "Błażej.png"))
    return tmp_path / "Błażej.png"


@pytest.fixture
def controller(qapp):
    return Controller(example("wfrp2e"))


def dropped(path):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path))])
    return mime


def token_colour(profile):
    image = QImage(40, 40, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        paint_token(painter, QRect(0, 0, 40, 40), profile)
    return image.pixelColor(20, 20)


def test_a_picture_is_scaled_and_stored_once_and_fighters_hold_only_its_id(controller, photo):
    give_picture(controller, [1, 2], dropped(photo))
    give_picture(controller, [3], dropped(photo))
    (stored,) = (data_dir() / "pictures").iterdir()
    assert QImage(str(stored)).size().toTuple() == (256, 256)
    assert {controller.fight.fighters[key].profile.styling.picture for key in (1, 2, 3)} == {stored.stem}
    assert token_colour(controller.fight.fighters[3].profile) == TEAL
    controller.undo()
    assert token_colour(controller.fight.fighters[3].profile) != TEAL


def test_a_picture_travels_once_in_an_export_and_stays_there_when_that_is_played(controller, photo, tmp_path):
    give_picture(controller, [1, 2], dropped(photo))
    picture, path = controller.fight.fighters[1].profile.styling.picture, tmp_path / "sent.json"
    encounters.export(controller.encounter, path)
    text = json.loads(path.read_bytes())["pictures"][picture]
    assert path.read_text("utf-8").count(text) == 1
    shutil.rmtree(data_dir() / "pictures")
    file, encounter = encounters.EncounterFile.open(path)
    assert QImage(str(pictures.path_of(picture))).pixelColor(9, 9) == TEAL
    file.save(encounter)
    assert json.loads(path.read_bytes())["pictures"] == {picture: text}


@pytest.mark.parametrize("given", [[], {"0" * 32: "AAAA"}, {"../x": "AAAA"}, {"0" * 32: "?"}, {"0" * 32: 5}])
def test_a_damaged_picture_in_an_encounter_is_named(controller, tmp_path, given):
    path = tmp_path / "sent.json"
    encounters.export(controller.encounter, path)
    path.write_text(json.dumps(json.loads(path.read_bytes()) | {"pictures": given}))
    with pytest.raises(AffrayError, match=r"sent\.json.*pictures"):
        encounters.load(path)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda path, _: path.write_text("Dear diary"), "is not a picture"),
        (lambda path, _: path.write_bytes(path.read_bytes()[:200]), "is a damaged picture"),
        (lambda path, _: path.unlink(), "is not a file"),
        (lambda _, patch: patch.setattr(own_picture, "MAX_MEGABYTES", 0), "the limit is 0 MB"),
        (lambda _, patch: patch.setattr(own_picture, "MAX_MEGAPIXELS", 1), "900 × 1400 pixels"),
    ],
)
@pytest.mark.qt_log_ignore("libpng")
def test_a_bad_picture_is_refused_by_name_and_changes_nothing(controller, photo, monkeypatch, spoil, cause):
    spoil(photo, monkeypatch)
    give_picture(controller, [1], dropped(photo))
    assert photo.name in controller.view.notice and cause in controller.view.notice
    assert not controller.fight.fighters[1].profile.styling.picture


def test_a_stat_block_is_not_taken_for_a_picture(photo):
    assert own_picture.offered(dropped(photo))
    assert not own_picture.offered(dropped(photo.with_suffix(".pdf")))


def test_a_picture_dropped_on_a_library_creature_is_kept_with_it(qtbot, controller, photo):
    dialog = LibraryDialog(controller, None)
    qtbot.addWidget(dialog)
    dialog.search.setText("minotaur")
    mime = dropped(photo)
    buttons, keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    dialog.card.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, mime, buttons, keys))
    (own,) = (entry for entry in Library().search(controller.system, "minotaur") if not entry.bundled)
    assert token_colour(own.item) == TEAL
