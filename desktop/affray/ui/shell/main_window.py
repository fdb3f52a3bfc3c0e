"""The main window: it lays the panes out and hands every key of play to the controller."""

from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QKeyEvent, QPaintEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QMainWindow, QSizePolicy, QSplitter, QWidget

from affray.engine.state.encounter import AnyEncounter, new_encounter
from affray.storage.documents import BadFile
from affray.storage.first_file import FirstFile
from affray.systems import TITLES, system_for
from affray.ui.files.welcome import Welcome
from affray.ui.kit import theme
from affray.ui.kit.keyboard import KeyReader, unlocked_digit
from affray.ui.kit.preferences import preferences
from affray.ui.kit.widgets import column, label, pane
from affray.ui.panes.roster.frame import FirstRows, RosterFrame
from affray.ui.shell.header import Header
from affray.ui.shell.menu_titles import MENU_TITLES

_SIZE = (1366, 768)
# Room for the window manager's frame, whose height is not known before the window is shown.
_TITLE_BAR = 36
_WIDTHS = (312, 494, 534)
# These need the rest of the window, and do not wait for its first paint.
_URGENT = (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.Close)


class MainWindow(QMainWindow):
    """The header and roster, or the welcome, are painted before any rules load. `complete` adds the rest."""

    completed = Signal()

    def __init__(self, first: FirstFile) -> None:
        # Qt sends events from its own constructor on.
        self._incomplete = False
        super().__init__()
        self._first, self._incomplete = first, True
        self._keys = KeyReader()
        self._welcome: Welcome | None = None
        self._stand_ins: list[QWidget] = []
        self._lay_out()
        if isinstance(first, tuple):
            self._show_saved(first[1])
        else:
            self._show_welcome()
        if isinstance(first, BadFile):
            # Its banner would otherwise push the page down after the first paint.
            self.complete()
        self._restore()
        # A click on any pane comes up to here, and so takes the focus out of a text field.
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setFocus()

    @property
    def is_complete(self) -> bool:
        return not self._incomplete

    def _lay_out(self) -> None:
        for title in MENU_TITLES:
            self.menuBar().addAction(title)
        # From the outside in: Qt styles a widget and all within it afresh whenever it gets a new parent.
        centre = QWidget(self)
        self.setCentralWidget(centre)
        self._table = QWidget(centre)
        self._page = column(self._table, spacing=6)
        self._page.setContentsMargins(8, 6, 8, 0)
        self._page.setStretch(0, 1)
        centre.setLayout(self._page)
        self.header, self.splitter = Header(), QSplitter()
        self.splitter.setChildrenCollapsible(False)
        self.splitter.setHandleWidth(8)
        table = column(self.header, self.splitter, spacing=6)
        table.setStretch(1, 1)
        self._table.setLayout(table)
        self._columns = [column(spacing=6) for _ in _WIDTHS]
        self._holders = [QWidget() for _ in _WIDTHS]
        for n, holder in enumerate(self._holders):
            self.splitter.addWidget(holder)
            self.splitter.setStretchFactor(n, 1)
            holder.setLayout(self._columns[n])
        self._holders[-1].setMinimumWidth(theme.px(360))
        self.splitter.setSizes(list(_WIDTHS))
        self.saved = label(role="muted")
        # In some fonts an empty label is the taller, and the first save would then shift the keypad.
        self.saved.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        self.statusBar().setSizeGripEnabled(False)
        self.statusBar().setContentsMargins(8, 0, 4, 0)
        self.statusBar().addWidget(self.saved)
        self.statusBar().addPermanentWidget(label("Ctrl+K commands  ·  Ctrl+/ keys  ·  F1 manual ", "muted"))

    def _show_saved(self, encounter: AnyEncounter) -> None:
        self._entitle(encounter)
        self.header.show_saved(encounter)
        self._stand_ins = [RosterFrame(QLineEdit(), FirstRows(encounter.fight)), pane(), pane()]
        for place, stand_in in zip(self._columns, self._stand_ins, strict=True):
            place.addWidget(stand_in)

    def _show_welcome(self) -> None:
        self.setWindowTitle("Affray")
        self._table.hide()
        self._welcome = Welcome()
        self._page.addWidget(self._welcome, 1)

    def complete(self) -> None:
        """Load the rules, and build the menus and the panes. Only the first call does anything."""
        if not self._incomplete:
            return
        self._incomplete = False
        self.header.difficulty.start_workers()
        self._open_first()
        self._add_panes()
        self.header.follow(self.controller)
        if self._welcome is not None:
            self.files.serve(self._welcome)
        self.setAcceptDrops(True)
        self.completed.emit()

    def _open_first(self) -> None:
        """Before the panes are made, so that they are filled only once."""
        from affray.ui.files.open_encounter import OpenEncounter
        from affray.ui.shell.controller import Controller
        from affray.ui.shell.menus import Menus
        from affray.ui.shell.windows import Windows

        first, self._first = self._first, None
        game = first[1].system if isinstance(first, tuple) else next(iter(TITLES))
        self.controller = controller = Controller(new_encounter(system_for(game)))
        self._encounter = controller.encounter
        self.files = OpenEncounter(controller, self)
        self._page.insertWidget(0, self.files.banner)
        self.windows = Windows(controller, self)
        self.menus = Menus(self, controller, self.files, self.windows)
        self.files.status.connect(self.saved.setText)
        controller.opened.connect(self._opened)
        controller.changed.connect(self._changed)
        self.files.start(first)
        self.menus.follow_game()

    def _add_panes(self) -> None:
        from affray.ui.panes.actions.guide import Guide
        from affray.ui.panes.actions.pane import ActionPanel
        from affray.ui.panes.figure.pane import FigurePane
        from affray.ui.panes.log import LogPane
        from affray.ui.panes.roster.pane import RosterPane
        from affray.ui.panes.strip.pane import StripPane

        controller, menus = self.controller, self.menus
        self.roster, self.figure = RosterPane(controller), FigurePane(controller)
        self.log, self.guide = LogPane(controller), Guide(controller)
        self.strip = StripPane(controller, self._holders[1])
        self.panel = ActionPanel(controller, self.log, self.guide)
        while self._stand_ins:
            stand_in = self._stand_ins.pop()
            stand_in.hide()
            stand_in.deleteLater()
        # Tab visits the panes in the order in which they join the window.
        left, middle, right = self._columns
        left.addWidget(self.roster)
        middle.addWidget(self.strip)
        middle.addWidget(self.figure, 1)
        right.addWidget(self.panel)
        # Now, and not when Qt gets round to it: a key that is waiting may need one of them to take the focus.
        for each in (self.roster, self.figure, self.panel):
            each.show()

        self.panel.chances_known.connect(self.figure.show_chances)
        self.roster.view.menu_wanted.connect(menus.combatant.popup)
        menus.add_wanted.connect(self.roster.add_box.setFocus)
        menus.guide_wanted.connect(self.guide.begin)
        self.files.example_opened.connect(self.guide.offer)
        menus.options_wanted.connect(self.panel.modifiers.edit_settings)

    def _restore(self) -> None:
        kept = preferences()
        geometry, widths = kept.value("window/geometry"), kept.value("window/splitter")
        if not (isinstance(geometry, QByteArray) and self.restoreGeometry(geometry)):
            room = self.screen().availableSize()
            self.resize(min(_SIZE[0], room.width()), min(_SIZE[1], room.height() - _TITLE_BAR))
        if isinstance(widths, QByteArray):
            self.splitter.restoreState(widths)

    def _opened(self) -> None:
        self._changed()
        self.windows.catch_up()
        left, self._encounter = self._encounter, self.controller.encounter
        if left.fight.round and left.id != self._encounter.id:
            from affray.ui.dialogs.prep.party import remind_to_finish

            remind_to_finish(self.controller, left, self.files.banner)
        self.setFocus()

    def _entitle(self, encounter: AnyEncounter) -> None:
        self.setWindowTitle(f"{encounter.fight.title} – Affray".replace("[*]", "[*][*]"))

    def _changed(self) -> None:
        self._entitle(self.controller.encounter)
        if self._welcome is not None:
            self._welcome.deleteLater()
            self._welcome.hide()
            self._welcome = None
            self._table.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._incomplete:
            QTimer.singleShot(0, self, self.complete)

    def event(self, event: QEvent) -> bool:
        if self._incomplete and event.type() in _URGENT:
            self.complete()
        if (
            event.type() == QEvent.Type.ShortcutOverride
            and isinstance(event, QKeyEvent)
            and unlocked_digit(event)
        ):
            # With NumLock off, the keypad's comma would be the Del that removes a fighter.
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.windows.typing_into is not None:
            QApplication.sendEvent(self.windows.typing_into, event)
            return
        view, key = self.controller.view, self._keys.read(event)
        if key is None and view.aside and event.text().isalpha():
            key = event.text()
        if self._welcome is not None or key is None:
            super().keyPressEvent(event)
        elif key.isdigit() and not (view.fight.round or view.asking):
            # No roll can be meant before the fight, so this is the count of `5 gob`.
            self.roster.add_box.setFocus()
            self.roster.add_box.setText(key)
        elif not event.isAutoRepeat():
            self.controller.press(key, event.text())
            if key == "Esc":
                self.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        from affray.exchange.importing.step1_documents.files import is_for_import

        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths:
            self.windows.paste(event.mimeData().text())
        elif not is_for_import(paths[0]):
            self.files.open_path(paths[0])
        else:
            self.windows.dropped(paths[0])

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.files.may_close():
            event.ignore()
            return
        kept = preferences()
        kept.setValue("window/geometry", self.saveGeometry())
        kept.setValue("window/splitter", self.splitter.saveState())
        self.windows.close_all()
