import pytest
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from affray.storage.first_file import read_first_file
from affray.ui.shell import appearance
from affray.ui.shell.main_window import MainWindow
from tests.ui.scenes import SetUp


class Host(MainWindow):
    def write(self, notes):
        self.controller.edit(SetUp(lambda _, fight: setattr(fight, "notes", notes), "Edit the notes"))

    def showing(self, kind):
        [dialog] = [child for child in self.findChildren(kind) if child.isVisible()]
        return dialog


@pytest.fixture
def launch(qapp, monkeypatch):
    """Opens the real window, which here looks at its file a hundred times as often."""
    monkeypatch.setattr("affray.ui.files.autosave._CHECK_MS", 20)
    appearance.apply()
    hosts = []

    def launch(path=None):
        hosts.append(Host(read_first_file(path)))
        hosts[-1].complete()
        hosts[-1].show()
        return hosts[-1]

    yield launch
    for host in hosts:
        host.close()
        host.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def host(launch):
    host = launch()
    host.files.open_example("wfrp2e")
    return host
