"""Shows what was read beside the text. Enter adds it to the fight."""

from concurrent.futures import Future
from pathlib import Path
from threading import Thread

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QPlainTextEdit, QTreeWidgetItem, QWidget

from affray.engine.errors import AffrayError
from affray.exchange.importing.reader import Reading, read
from affray.exchange.importing.step1_documents.document import TEXT_LIMIT as LIMIT
from affray.exchange.importing.step1_documents.document import TOO_LONG
from affray.exchange.importing.step1_documents.files import open_file
from affray.storage.library import Library
from affray.systems import TITLES, system_for
from affray.ui.dialogs.editors.column_list import ColumnList
from affray.ui.dialogs.exchange.batch import Batch, Pick
from affray.ui.dialogs.exchange.preview import CreaturePreview
from affray.ui.dialogs.exchange.source import EDITABLE, SourceView
from affray.ui.files.dialogs import choose_to_open
from affray.ui.kit import theme
from affray.ui.kit.dialog import Dialog
from affray.ui.kit.widgets import button, column, label, named, row
from affray.ui.panes.roster.edits import add_fighters, side_chooser
from affray.ui.shell.controller import Controller
from affray.ui.shell.faults import apology

_PAUSE_MS = 250
_SKIPPED_SHOWN = 50


def open_dropped(controller: Controller, path: Path, parent: QWidget) -> None:
    try:
        text = open_file(path).text
    except AffrayError as error:
        controller.notify(f"{path.name}: {error}")
        return
    dialog = PasteDialog(controller, text, parent)
    dialog.setWindowTitle(f"Import {path.name}")
    dialog.open()


class PasteDialog(Dialog):
    def __init__(self, controller: Controller, text: str, parent: QWidget | None) -> None:
        super().__init__("Paste stat blocks", parent)
        self._controller, self.batch = controller, Batch()
        self._job: Future[Reading] | None = None
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.source = SourceView(text if len(text) <= LIMIT else "")
        self.listing = ColumnList("Creatures", "Name", "To check", headed=False)
        self.listing.setUniformRowHeights(True)
        self.preview: CreaturePreview | None = None
        self.heading, self.reason = label(role="heading"), label(role="notice", wrap=True)
        self.reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.remarks = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "To check")
        self.remarks.setStyleSheet(f"QPlainTextEdit {{ color: {theme.colours().warning.name()} }}")
        self.remarks.setFixedHeight(theme.px(72))
        self.side = side_chooser(controller.fight)
        self.keep_button = self.command("Keep in the library", self._keep, "Ctrl+S")
        self.add_button = button("Add", self.accept)
        self._lay_out()

        self.on_key("Ctrl+Return", self.accept)
        self._timer.timeout.connect(self._read)
        if not self.source.isReadOnly():
            self.source.textChanged.connect(self._text_edited)
        self.listing.currentItemChanged.connect(self._show_pick)
        self.listing.itemChanged.connect(self._ticked)
        self._read() if len(text) <= LIMIT else self._show(None, TOO_LONG)
        # In the list, Up and Down go through the creatures, and Enter still adds them.
        (self.source, self.add_button, self.listing)[min(2, len(self.batch.picks))].setFocus()

    def _lay_out(self) -> None:
        left = column(label("TEXT", "heading"), self.source, self.listing, spacing=theme.px(6))
        left.setStretch(1, 1)
        self._right = column(self.heading, self.reason, self.remarks, spacing=theme.px(6))
        self._right.setStretch(1, 1)
        body = row(left, self._right, spacing=theme.px(14))
        body.setStretch(0, 1)
        body.setStretch(1, 1)
        cancel = button("Cancel", self.reject)
        self.lay_out(body, self.add_button, self.side, self.keep_button, cancel, size=(1120, 620))

    # Reading

    def _text_edited(self) -> None:
        self._job = None
        self._timer.start()

    def _catch_up(self) -> None:
        if self._timer.isActive():
            self._read()

    def _read(self) -> None:
        """A long text is read in the background, and the timer comes back for it."""
        self._timer.stop()
        if self._job is None:
            text, self._job = self.source.text, Future()
            work = (self._job, text, self._controller.system.id)
            if len(text) > EDITABLE:
                self._show(None, "Reading…")
                Thread(target=_read_into, args=work, daemon=True).start()
            else:
                _read_into(*work)
        if not self._job.done():
            self._timer.start()
        elif (error := self._job.exception()) is None:
            self._show(self._job.result())
        else:
            self._show(None, apology(error) if not isinstance(error, AffrayError) else str(error))

    def _show(self, reading: Reading | None, reason: str = "") -> None:
        at = self.listing.at
        self.batch.take(reading)
        picks = self.batch.picks
        if picks and (self.preview is None or self.preview.dialect is not picks[0].creature.dialect):
            self._new_preview(picks[0])
        if self.preview:
            self.preview.setVisible(bool(picks))
        self.reason.setText(reason)
        self.reason.setVisible(not picks)
        self.heading.setText(f"READ AS {TITLES[reading.system].upper()}" if reading else "")
        self.source.line_up(table=any(pick.creature.block.places for pick in picks[:1]))
        self.listing.fill([_summary(pick) for pick in picks], max(0, at))
        self.listing.blockSignals(True)
        for n, pick in enumerate(picks):
            if item := self.listing.topLevelItem(n):
                item.setCheckState(
                    0, Qt.CheckState.Checked if pick.wishes.wanted else Qt.CheckState.Unchecked
                )
                item.setForeground(1, theme.colours().warning)
        self.listing.blockSignals(False)
        self.listing.setColumnWidth(0, theme.px(240))
        self.listing.setFixedHeight(self.listing.sizeHintForRow(0) * min(6, len(picks)) + theme.px(10))
        self.listing.setVisible(len(picks) > 1 or len(self.batch.wanted) < len(picks))
        self._show_pick()
        self._show_buttons()

    def _new_preview(self, pick: Pick) -> None:
        if self.preview:
            self._right.removeWidget(self.preview)
            self.preview.hide()
            self.preview.deleteLater()
        self.preview = CreaturePreview(pick.creature.dialect)
        self.preview.corrected.connect(self._correct)
        self.preview.count.valueChanged.connect(self._count)
        self._right.insertWidget(1, self.preview, 1)
        self.order_tab_stops()

    # One creature

    @property
    def pick(self) -> Pick | None:
        return self.batch.picks[max(0, self.listing.at)] if self.batch.picks else None

    def _show_pick(self) -> None:
        pick = self.pick
        if pick and self.preview:
            self.preview.show_creature(pick.creature)
            self.preview.count.setValue(pick.wishes.count)
        self.source.light(
            *((pick.creature.block.first_line, pick.creature.block.last_line) if pick else (1, 0))
        )
        self._show_remarks()

    def _show_remarks(self) -> None:
        reading, pick = self.batch.reading, self.pick
        lines = [*pick.creature.remarks, *reading.skipped[:_SKIPPED_SHOWN]] if reading and pick else []
        self.remarks.setPlainText("\n".join(lines))
        self.remarks.setVisible(bool(lines))

    def _correct(self, key: str, text: str) -> None:
        if (pick := self.pick) and self.preview:
            pick.correct(key, text)
            self.preview.show_creature(pick.creature, typing=key)
            self._show_remarks()
            self._show_buttons()

    def _count(self, count: int) -> None:
        if pick := self.pick:
            pick.wishes.count = count
            self._show_buttons()

    def _ticked(self, item: QTreeWidgetItem) -> None:
        wishes = self.batch.picks[self.listing.indexOfTopLevelItem(item)].wishes
        wishes.wanted = item.checkState(0) == Qt.CheckState.Checked
        self._show_buttons()

    # Adding

    @property
    def _fits(self) -> bool:
        return self.batch.reading is None or self.batch.reading.system == self._controller.system.id

    def _show_buttons(self) -> None:
        if (pick := self.pick) and (item := self.listing.currentItem()):
            self.listing.blockSignals(True)
            for n, text in enumerate(_summary(pick)):
                item.setText(n, text)
            self.listing.blockSignals(False)
        total = sum(pick.wishes.count for pick in self.batch.wanted)
        self.say("" if self._fits else f"This encounter is for {self._controller.system.title}.", "notice")
        self.add_button.setText(f"Add {total} to the fight" if total > 1 else "Add to the fight")
        if not self._fits and self.batch.reading:
            self.add_button.setText(f"Keep in the {TITLES[self.batch.reading.system]} library")
        for widget in (self.side, self.keep_button):
            widget.setVisible(self._fits)
        for each in (self.add_button, self.keep_button):
            each.setEnabled(total > 0)

    def accept(self) -> None:
        self._catch_up()
        if self.batch.wanted and self.attempt(self._add if self._fits else self._keep):
            if not self._fits:
                self._controller.notify(self.message.text())
            super().accept()

    def _add(self) -> None:
        wanted = [(pick.creature.profile, pick.wishes.count) for pick in self.batch.checked()]
        add_fighters(self._controller, wanted, self.side.currentData())

    def _keep(self) -> None:
        self._catch_up()
        library, wanted = Library(), self.batch.checked()
        for pick in wanted:
            library.add(system_for(pick.creature.dialect.system), pick.creature.profile)
        self.say(f"Kept {_called(wanted)} in the library.")


def choose_file(controller: Controller, parent: QWidget) -> None:
    kinds = "Text and spreadsheets (*.txt *.csv *.tsv *.md *.html *.htm)"
    choose_to_open(parent, lambda path: open_dropped(controller, path, parent), "Import stat blocks", kinds)


def _read_into(job: Future[Reading], text: str, system: str) -> None:
    try:
        job.set_result(read(text, system))
    except Exception as error:
        job.set_exception(error)


def _summary(pick: Pick) -> tuple[str, str]:
    name, count, doubts = pick.creature.profile.name, pick.wishes.count, len(pick.creature.remarks)
    return f"{count} × {name}" if count > 1 else name, f"{doubts} to check" if doubts else ""


def _called(picks: list[Pick]) -> str:
    return _summary(picks[0])[0] if len(picks) == 1 else f"{len(picks)} creatures"
