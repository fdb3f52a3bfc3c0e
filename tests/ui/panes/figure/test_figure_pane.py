from PySide6.QtCore import QRectF, Qt

from affray.engine.present.looks import look_of
from affray.storage.examples import example
from affray.systems import system_for
from affray.ui.dialogs.editors.games import editor_for
from affray.ui.figure.layout import lay_out
from affray.ui.figure.track import squares
from affray.ui.panes.figure.pane import FigurePane
from affray.ui.shell.controller import Controller
from tests.ui.scenes import SetUp


def pane_on(qtbot, controller, fighter):
    pane = FigurePane(controller)
    qtbot.addWidget(pane)
    pane.resize(490, 640)
    pane.show()
    controller.select([fighter])
    return pane


def test_a_click_on_a_health_box_marks_the_track_that_far_and_another_clears_it(qtbot):
    controller = Controller(example("scarterra"))
    pane = pane_on(qtbot, controller, 1)
    layout = lay_out(QRectF(pane.figure.rect()), pane.scene)
    boxes = squares(layout.track, len(pane.scene.boxes), layout.size)
    marked = []
    for box in (3, 1, 0):
        qtbot.mouseClick(pane.figure, Qt.MouseButton.LeftButton, pos=boxes[box].center().toPoint())
        marked.append(sum(bool(box.mark) for box in pane.scene.boxes))
    assert marked == [4, 1, 0]


def test_the_sheet_leads_with_weapons_special_rules_and_notes_as_plain_text(qtbot):
    controller = Controller(example("wfrp2e"))
    troll = controller.system.creatures["Troll"].revised(notes="<b>Hungry</b>", skills={"Read/Write": 0})
    controller.edit(SetUp(lambda table, fight: controller.system.rules.refit(fight.fighters[1], troll)))
    pane = pane_on(qtbot, controller, 1)
    text = pane.lines.toPlainText()
    weapons, special, notes, *_ = text.splitlines()
    assert all(weapon.summary in weapons for weapon in troll.weapons)
    assert "Regeneration" in special and "Vomit" in special
    assert notes == "Notes: <b>Hungry</b>"
    assert "Read/Write" not in text


def test_the_editors_gallery_follows_the_name_until_a_look_is_picked(qtbot):
    system = system_for("wfrp2e")
    editor = editor_for(system)(system, None)
    qtbot.addWidget(editor)
    qtbot.keyClicks(editor.name, "Orc")
    assert editor.look_button.text() == "Look: Orc"
    qtbot.keyClicks(editor.gallery, "dw")
    editor.styling.parts["wings"].click()
    look = look_of(editor.profile())
    assert (look.id, look.body) == ("dwarf", "winged biped")
    assert editor.card.figure.scene.likeness.look == look
