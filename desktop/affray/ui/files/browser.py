"""The GM's encounters: create, open, rename, duplicate, reset, delete and restore."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QSize, Qt, QTimer, QUrl, Signal
from PySide6.QtGui import QDesktopServices, QKeyEvent
from PySide6.QtWidgets import (
    QApplication,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QPushButton,
    QTabBar,
    QTreeView,
    QVBoxLayout,
    QWidget,
)

from affray.engine.errors import AffrayError
from affray.storage import encounter_folder, sync_copies, trash
from affray.storage.encounter_index import EncounterIndex, EncounterSummary
from affray.storage.house_rules import new_encounter_of
from affray.systems import TITLES, system_for
from affray.ui.files.encounter_table import EncounterTable, Roomy
from affray.ui.kit import theme
from affray.ui.kit.background import ProgressLine, Report
from affray.ui.kit.dialog import Dialog
from affray.ui.kit.text import native_key
from affray.ui.kit.widgets import LIST_KEYS

Change = Callable[[Path], Path | None]

# More than fill the list. The others are read while the GM looks at these.
_FIRST_ROWS = 20
_RELIST_MS = 200


class Browser(Dialog):
    """`open_path` says which file is open now. `rework` changes any file, and gives the one to show."""

    open_wanted = Signal(Path)
    # Carries a damaged file's last good copy.
    recovery_wanted = Signal(Path)

    def __init__(
        self,
        index: EncounterIndex,
        open_path: Callable[[], Path | None],
        rework: Callable[[Path, Change], Path],
        parent: QWidget,
    ) -> None:
        super().__init__("Encounters", parent)
        self._index, self._open_path, self._rework_file = index, open_path, rework
        self._paths: list[Path] = []
        self._copies: set[Path] = set()
        self._news = ""
        self.progress = ProgressLine()
        self._relist = QTimer(self, interval=_RELIST_MS)
        self.tabs = QTabBar(drawBase=False)
        self.tabs.setAccessibleName("Which encounters")
        self.tabs.addTab("Encounters")
        self.tabs.addTab("Deleted")
        self.search = QLineEdit(placeholderText="Search")
        self.search.setAccessibleName("Search the encounters")
        self.model = EncounterTable(self)
        self.view = self._table()
        self.buttons: dict[str, QPushButton] = {}
        self._lay_out()

        self.tabs.currentChanged.connect(lambda: self._refresh())
        self.search.textChanged.connect(lambda: self._list())
        self._relist.timeout.connect(self._list_more)
        self.progress.cancelled.connect(self._stopped_reading)
        self.finished.connect(self.progress.worker.cancel)
        self.search.installEventFilter(self)
        self.view.doubleClicked.connect(self._open)
        self.view.selectionModel().currentChanged.connect(lambda: self._describe())
        # Queued, since the list is rebuilt and the view is still closing its editor.
        self.model.renamed.connect(self._retitle, Qt.ConnectionType.QueuedConnection)
        self._refresh(open_path())
        self.search.setFocus()

    @property
    def chosen(self) -> EncounterSummary | None:
        row = self.view.currentIndex().row()
        return self.model.rows[row] if row >= 0 else None

    @property
    def _in_deleted(self) -> bool:
        return self.tabs.currentIndex() == 1

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The search box passes on the keys that it has no use for."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            if event.key() in LIST_KEYS:
                return QApplication.sendEvent(self.view, event)
            if event.key() == Qt.Key.Key_Delete and not self.search.text():
                if not event.isAutoRepeat():
                    self.buttons["Delete"].click()
                return True
        return False

    def _table(self) -> QTreeView:
        view = QTreeView(rootIsDecorated=False, uniformRowHeights=True, allColumnsShowFocus=True)
        view.setAccessibleName("Encounters")
        view.setModel(self.model)
        view.setItemDelegate(Roomy(view))
        view.setEditTriggers(QTreeView.EditTrigger.NoEditTriggers)
        view.header().setStretchLastSection(False)
        # Only the rows in view are measured.
        view.header().setResizeContentsPrecision(0)
        view.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        view.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        return view

    def _lay_out(self) -> None:
        top, middle, side, bottom = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(), QHBoxLayout()
        top.addWidget(self.tabs)
        top.addWidget(self.search, 1)
        side.addWidget(self._button("Open", self._open, role="primary"))
        side.addWidget(self._button("Rename", self._rename, "F2"))
        side.addWidget(self._button("Duplicate", partial(self._rework, encounter_folder.duplicate), "Ctrl+D"))
        side.addWidget(self._button("Reset to prepared", self._reset, "Ctrl+R"))
        side.addWidget(self._button("Delete", self._delete, "Del"))
        side.addStretch()
        middle.addWidget(self.view, 1)
        middle.addLayout(side)
        for number, (system_id, title) in enumerate(TITLES.items(), 1):
            create = partial(self._create, system_id)
            bottom.addWidget(self._button(f"New {title} encounter", create, f"Ctrl+{number}"))
        bottom.addStretch()
        bottom.addWidget(self._button("Show the folder", self._show_folder, role="flat"))
        bottom.addWidget(self._button("Close", self.reject))
        whole = QVBoxLayout(self)
        whole.addLayout(top)
        whole.addLayout(middle, 1)
        whole.addWidget(self.progress)
        whole.addWidget(self.message)
        whole.addLayout(bottom)
        self.buttons["Open"].setDefault(True)
        self.resize(QSize(theme.px(920), theme.px(460)).boundedTo(self.screen().availableSize()))

    def _button(self, text: str, slot: Callable[[], object], key: str = "", role: str = "") -> QPushButton:
        self.buttons[text] = self.command(text, slot, key, role)
        return self.buttons[text]

    def _refresh(self, choose: Path | None = None, news: str = "", row: int = 0) -> None:
        folder = encounter_folder.deleted_folder() if self._in_deleted else encounter_folder.folder()
        try:
            paths = encounter_folder.by_age(folder)
        except AffrayError as error:
            paths, news = [], str(error)
        self._paths, index = paths, self._index
        self._copies = set() if self._in_deleted else {copy.path for copy in sync_copies.sort_out(paths)[1]}
        index.skim([*paths[:_FIRST_ROWS], *filter(None, [choose])])
        self._list(choose, news, row)

        def read_the_rest(report: Report) -> None:
            index.skim(paths, lambda done, _: report(done, 2 * len(paths)))
            index.check(paths, lambda done, _: report(len(paths) + done, 2 * len(paths)))

        self._relist.start()
        self.progress.run("Reading the encounters", read_the_rest, lambda _: self._list_more())

    def _matching(self) -> list[EncounterSummary]:
        words = self.search.text().casefold().split()
        return [
            summary
            for summary in self._index.known(self._paths)
            if all(word in f"{summary.title} {TITLES.get(summary.system, '')}".casefold() for word in words)
        ]

    def _list(self, choose: Path | None = None, news: str = "", row: int = 0) -> None:
        rows = self._matching()
        self.model.show(rows, self._open_path(), self._copies)
        row = next((n for n, summary in enumerate(rows) if summary.path == choose), min(row, len(rows) - 1))
        self.view.setCurrentIndex(self.model.index(row, 0))
        self._describe(news)

    def _list_more(self) -> None:
        """Show what has been read meanwhile, but never under a title that is being typed."""
        if self.view.state() == QTreeView.State.EditingState:
            return
        if not self.progress.worker.busy:
            self._relist.stop()
        if [(s.path, s.fault) for s in self._matching()] != [(s.path, s.fault) for s in self.model.rows]:
            scrolled = self.view.verticalScrollBar().value()
            self._list(self.chosen.path if self.chosen else None, self._news)
            self.view.verticalScrollBar().setValue(scrolled)

    def _stopped_reading(self) -> None:
        self._list_more()
        unread = len(self._paths) - len(self._index.known(self._paths))
        if unread:
            self._describe(f"{unread} older encounters are not listed. Open this window again to read them.")

    def _describe(self, news: str = "") -> None:
        chosen, deleted = self.chosen, self._in_deleted
        fault = chosen.fault if chosen else None
        sound = chosen is not None and not fault and not deleted
        recoverable = fault is not None and fault.last_good is not None
        opener = self.buttons["Open"]
        opener.setText("Restore" if deleted else "Last good copy" if recoverable else "Open")
        opener.setAccessibleName(opener.text())
        opener.setEnabled(sound or recoverable or (deleted and chosen is not None))
        self.buttons["Rename"].setEnabled(sound)
        self.buttons["Duplicate"].setEnabled(sound)
        self.buttons["Reset to prepared"].setEnabled(sound and chosen is not None and chosen.round > 0)
        self.buttons["Delete"].setEnabled(chosen is not None and not deleted)
        self._news = news
        self.say(news or self._remark())

    def _remark(self) -> str:
        chosen = self.chosen
        if chosen and (fault := chosen.fault):
            offer = (
                "its last good copy opens as a new encounter" if fault.last_good else "it has no good copy"
            )
            return f"{fault.path.name}: {fault.cause}. The file is left as it is, and {offer}."
        if chosen and chosen.path in self._copies:
            return "A sync tool left this copy beside another version. Open both, and delete one."
        if not chosen and len(self._index.known(self._paths)) < len(self._paths):
            return "No match among the encounters read so far."
        if not chosen and self.search.text().strip():
            return "Nothing matches. Try fewer words."
        if self._in_deleted:
            return "Deleted encounters wait here until you restore them."
        if not chosen:
            return "No encounters yet. Start a new one below."
        duplicate, reset = native_key("Ctrl+D"), native_key("Ctrl+R")
        return f"Enter opens, F2 renames, {duplicate} duplicates, {reset} resets and Del deletes."

    def _rework(self, change: Change, news: str = "", path: Path | None = None) -> None:
        path = path or (self.chosen.path if self.chosen else None)
        if path is not None:
            try:
                path = self._rework_file(path, change)
            except AffrayError as error:
                news = str(error)
            self._refresh(path, news, self.view.currentIndex().row())

    def _open(self) -> None:
        chosen = self.chosen
        if chosen is None or not self.buttons["Open"].isEnabled():
            return
        if self._in_deleted:
            self._rework(trash.restore, "Restored: it is back under Encounters.")
            return
        self.accept()
        if chosen.fault and chosen.fault.last_good:
            self.recovery_wanted.emit(chosen.fault.last_good)
        elif chosen.path != self._open_path():
            self.open_wanted.emit(chosen.path)

    def _create(self, system_id: str) -> None:
        self.tabs.setCurrentIndex(0)
        self.search.clear()
        try:
            path = encounter_folder.create(new_encounter_of(system_for(system_id)))
        except AffrayError as error:
            self._describe(str(error))
            return
        self._refresh(path, "Type its name and press Enter. Enter again opens it.")
        self._rename()

    def _rename(self) -> None:
        self.view.setFocus()
        if self.view.state() != QTreeView.State.EditingState:
            self.view.edit(self.view.currentIndex().siblingAtColumn(0))

    def _retitle(self, path: Path, title: str) -> None:
        self._rework(lambda file: encounter_folder.rename(file, title), path=path)

    def _reset(self) -> None:
        self._rework(
            encounter_folder.reset,
            f"Reset to prepared. {native_key('Ctrl+Z')} in that encounter brings the fight back.",
        )

    def _delete(self) -> None:
        self._rework(trash.discard, "Deleted. It can be restored from the Deleted tab.")

    def _show_folder(self) -> None:
        folder = encounter_folder.folder()
        if not (folder.is_dir() and QDesktopServices.openUrl(QUrl.fromLocalFile(folder))):
            self._describe(f"Encounters are kept in {folder}")
