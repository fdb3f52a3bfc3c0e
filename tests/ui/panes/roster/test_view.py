import pytest
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication

from affray.ui.panes.roster import painter
from tests.ui.cast import GOBLIN, KLAUS, ORC

PARTY = [KLAUS | {"name": name} for name in ("Klaus", "Anke", "Odo", "Maren")]


def test_the_word_acting_gives_way_to_the_name(sit_down, monkeypatch):
    gm, written = sit_down(KLAUS | {"name": "Klaus von Middenheim"}, GOBLIN), []
    write = painter.write
    monkeypatch.setattr(painter, "write", lambda *given: written.append(given[2]) or write(*given))
    gm.window.roster.view.grab()
    assert ({"▶", "Goblin", "target"} <= set(written), "acting" in written) == (True, False)


def test_rows_that_fit_are_not_folded(sit_down):
    assert len(sit_down(*PARTY, GOBLIN | {"count": 9}).window.roster.view.rows) == 13


@pytest.mark.parametrize(
    "foes",
    [[GOBLIN | {"count": 9}, ORC | {"count": 5}], [ORC | {"name": f"Orc {c}"} for c in "ABCDEFGHIJKLMN"]],
)
def test_with_eighteen_fighters_the_party_stays_in_sight(sit_down, foes):
    assert "roster" not in sit_down(*foes, *PARTY).scrolling


def test_one_of_a_folded_group_is_chosen_by_click_or_letter_and_heads_its_row(sit_down):
    gm = sit_down(*PARTY, GOBLIN | {"count": 10}, ORC | {"count": 5})
    view, row = gm.window.roster.view, gm.row("Goblin 7")
    assert (gm.row("Goblin 1"), view.entry(row).group) == (row, "10 × Goblin")
    gm.click_row("Goblin 7")
    assert (view.entry(row).name, view.entry(row).part) == ("Goblin 7", "target")
    gm.keys(f"T {gm.letter('Goblin 2')} 16 8 Enter")
    assert (gm.left("Goblin 2"), gm.left("Goblin 7")) == (1, 8)


@pytest.mark.parametrize(("keys", "name"), [("Z", "Goblin 24"), (". A", "Goblin 25"), (".. B", "Goblin 51")])
def test_rows_past_the_25th_are_chosen_by_key(sit_down, keys, name):
    gm = sit_down(KLAUS, GOBLIN | {"count": 60})
    gm.keys(f"T {keys}")
    assert gm.controller.view.target == gm[name].id


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")
def test_a_picture_dropped_on_a_row_becomes_its_face(sit_down):
    gm, mime, image = sit_down(KLAUS, ORC), QMimeData(), QImage(40, 40, QImage.Format.Format_RGB32)
    image.fill(Qt.GlobalColor.red)
    mime.setImageData(image)
    view = gm.window.roster.view
    drop = (Qt.DropAction.CopyAction, mime, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier)
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(view.viewport(), kind(view.rect_of(gm.row("Orc")).center(), *drop))
    assert [bool(gm.entry(name).profile.styling.picture) for name in ("Klaus", "Orc")] == [False, True]
