"""What the GM does in and around the preparing dialogs."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from affray.storage import members
from affray.storage.library import CREATURES, Library
from affray.storage.parties import Parties
from tests.ui.scenes import SetUp


def front(gm):
    """The dialog that has the keyboard, if one is open. Here no window manager hands it back."""
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    dialogs = [dialog for dialog in gm.window.findChildren(QDialog) if dialog.isVisible()]
    (dialogs[-1] if dialogs else gm.window).activateWindow()
    QApplication.processEvents()
    return dialogs[-1] if dialogs else None


def press(gm, keys):
    """Gives the dialog that is then in front."""
    gm.pause()
    for word in keys.split():
        front(gm)
        gm.run_on(word)
    return front(gm)


def fill(gm, field, text):
    field.setFocus()
    press(gm, "Ctrl+A Del")
    gm.type(text)


def rows(list_view):
    items = map(list_view.topLevelItem, range(list_view.topLevelItemCount()))
    return {item.text(0): [item.text(n) for n in range(1, list_view.columnCount())] for item in items}


def click_row(gm, list_view, name, *, twice=False):
    item = list_view.findItems(name, Qt.MatchFlag.MatchExactly)[0]
    list_view.scrollToItem(item)
    spot = list_view.visualItemRect(item).center()
    gm.click(list_view.viewport(), spot)
    if twice:
        QTest.mouseDClick(list_view.viewport(), Qt.MouseButton.LeftButton, pos=spot)


def roster(gm):
    return [fighter.name for fighter in gm.fight.fighters.values()]


def own(gm, section=CREATURES):
    return [entry.item for entry in Library().search(gm.controller.system, "", section) if not entry.bundled]


def kept(gm):
    """Every party's members as they are on disk, by name."""
    return {m.fighter.name: m.fighter for p in Parties(gm.controller.system).all for m in p.members}


def found_party(gm, *profiles, title="The party"):
    system = gm.controller.system
    parties = Parties(system)
    party = parties.new(title)
    party.members += [members.new_member(system, system.profile_type.read(fields)) for fields in profiles]
    parties.save(party)
    return party


def change(gm, name, edit):
    key = gm[name].id
    assert gm.controller.edit(
        SetUp(lambda table, fight: edit(table, fight, fight.fighters[key]), "Set the scene")
    )


def hurt(gm, name, left):
    change(gm, name, lambda *where: gm.controller.system.rules.set_health(*where, left))


def begin(gm):
    gm.controller.begin_in_order()


def new_encounter(launch, game="wfrp2e"):
    gm = launch()
    gm.window.files.new(game)
    return gm
