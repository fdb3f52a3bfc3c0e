import pytest
from PySide6.QtWidgets import QVBoxLayout, QWidget

from affray.engine.encounter import new_encounter
from affray.systems import system_for
from affray.ui.controller import Controller
from affray.ui.files.desk import Desk


class Host(QWidget):
    """As much of the main window as a desk needs."""

    def __init__(self, path):
        super().__init__()
        self.controller = Controller(new_encounter(system_for("wfrp2e")))
        self.desk = Desk(self.controller, self)
        self.statuses = []
        self.desk.status.connect(self.statuses.append)
        QVBoxLayout(self).addWidget(self.desk.banner)
        self.desk.start(path)

    def closeEvent(self, event):
        event.setAccepted(self.desk.may_close())

    def write(self, notes):
        self.controller.do("Edit the notes", lambda _, fight: setattr(fight, "notes", notes))

    def showing(self, kind):
        [dialog] = [child for child in self.findChildren(kind) if child.isVisible()]
        return dialog


@pytest.fixture
def launch(qtbot, monkeypatch):
    monkeypatch.setattr("affray.ui.files.autosave._CHECK_MS", 20)

    def launch(path=None):
        host = Host(path)
        qtbot.addWidget(host)
        host.show()
        return host

    return launch


@pytest.fixture
def host(launch):
    host = launch()
    host.desk.open_example("wfrp2e")
    return host
