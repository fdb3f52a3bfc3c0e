"""Shows what was read beside the text. Enter adds it to the fight."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QScrollArea, QWidget

from affray.engine.errors import AffrayError
from affray.engine.stat_block.lexicon import Meaning
from affray.engine.stat_block.words import key_of, quoted
from affray.exchange.importing.reader import Reading, read
from affray.exchange.importing.step1_documents.document import TEXT_LIMIT, Document, Report
from affray.exchange.importing.step1_documents.files import open_file
from affray.storage import glossary
from affray.storage.library import Library
from affray.systems import TITLES, system_for
from affray.ui.dialogs.exchange.batch import Batch, Pick
from affray.ui.dialogs.exchange.creature_list import CreatureList
from affray.ui.dialogs.exchange.file_choices import FileChoices
from affray.ui.dialogs.exchange.meanings import LeftoverBar, meaning_menu
from affray.ui.dialogs.exchange.preview import CreaturePreview
from affray.ui.dialogs.exchange.source import SourceView, legend
from affray.ui.files.dialogs import choose_to_open
from affray.ui.kit import theme
from affray.ui.kit.background import ProgressLine
from affray.ui.kit.dialog import Dialog
from affray.ui.kit.widgets import button, column, label, named, row
from affray.ui.panes.roster.edits import add_fighters, entrance_chooser, side_chooser
from affray.ui.shell.controller import Controller

_PAUSE_MS = 250
_SKIPPED_SHOWN = 50
# So much text, or so many creatures to keep, is done too soon to show progress for.
_SHORT_TEXT, _FEW = 10_000, 10
_KINDS = "Stat blocks (*.pdf *.txt *.csv *.tsv *.xlsx *.xlsm *.xls *.ods *.json *.md *.html *.htm)"


def open_dropped(controller: Controller, path: Path, parent: QWidget) -> None:
    PasteDialog(controller, path, parent).open()


def choose_file(controller: Controller, parent: QWidget) -> None:
    choose_to_open(parent, lambda path: open_dropped(controller, path, parent), "Import stat blocks", _KINDS)


class _Outcome(NamedTuple):
    """The text is shown even if it holds no creature."""

    document: Document
    reading: Reading | None = None
    reason: str = ""


def _read(document: Document, system: str, report: Report) -> _Outcome:
    glossaries, faults = glossary.load_all()
    try:
        reading = read(document, system, glossaries=glossaries, report=report)
    except AffrayError as error:
        return _Outcome(document, reason=str(error))
    reading.skipped[:0] = faults
    return _Outcome(reading.document, reading)


class PasteDialog(Dialog):
    def __init__(self, controller: Controller, given: str | Path, parent: QWidget | None) -> None:
        super().__init__(f"Import {given.name}" if isinstance(given, Path) else "Paste stat blocks", parent)
        self._controller, self._given, self.batch = controller, given, Batch()
        self._document = Document("")
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.progress = ProgressLine()
        # The dialog has a Cancel of its own.
        self.progress.cancel_button.setText("Stop")
        self.choices = FileChoices(is_pdf=isinstance(given, Path) and given.suffix.lower() == ".pdf")
        self.source, self.listing, self.leftovers = SourceView(), CreatureList(), LeftoverBar()
        self.preview: CreaturePreview | None = None
        # With large text only the values scroll, so that the list and the remarks stay in sight.
        self._values = QScrollArea(widgetResizable=True)
        self._values.setFrameShape(QFrame.Shape.NoFrame)
        self._values.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.heading, self.reason = label(role="heading"), label(role="notice", wrap=True)
        self.reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.remarks = named(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "To check")
        self.remarks.setStyleSheet(f"QPlainTextEdit {{ color: {theme.colours().warning.name()} }}")
        self.remarks.setFixedHeight(theme.px(64))
        self.side, self.entrance = side_chooser(controller.fight), entrance_chooser()
        self.keep_button = self.command("Keep in the library", self._keep, "Ctrl+S")
        self.add_button = button("Add", self.accept)
        self._lay_out()
        self._connect()
        self._open()

    def _lay_out(self) -> None:
        head = row(label("TEXT", "heading"), None, self.choices)
        left = column(
            head, self.source, legend(), self.leftovers, self.listing, self.progress, spacing=theme.px(6)
        )
        left.setStretch(1, 1)
        right = column(self.heading, self._values, self.reason, self.remarks, spacing=theme.px(6))
        right.setStretch(1, 1)
        right.setStretch(2, 1)
        body = row(left, right, spacing=theme.px(14))
        body.setStretch(0, 4)
        body.setStretch(1, 5)
        others = (self.side, self.entrance, self.keep_button, button("Cancel", self.reject))
        self.lay_out(body, self.add_button, *others, size=(1160, 640))

    def _connect(self) -> None:
        self.on_key("Ctrl+Return", self.accept)
        self._pause.timeout.connect(self._read_edited)
        self.source.textChanged.connect(self._pause.start)
        self.source.phrase_clicked.connect(self._ask_meaning)
        self.leftovers.phrase_clicked.connect(self._ask_meaning)
        self.choices.changed.connect(self._open)
        self.listing.moved.connect(self._show_pick)
        self.listing.ticked.connect(self._show_buttons)
        self.progress.cancelled.connect(lambda: self._stopped("Stopped before the end."))
        self.progress.worker.failed.connect(self._stopped)
        self.finished.connect(self.progress.worker.cancel)

    # Reading

    def _open(self) -> None:
        given, pages, encoding = self._given, self.choices.pages.text(), self.choices.encoding

        def opened(document: Document) -> None:
            self._show_document(document)
            self._read_again(self._focus_first)

        self._show(_Outcome(self._document, reason="Reading…"))
        if isinstance(given, str):
            opened(Document(given))
            return
        work = partial(open_file, given, pages=pages, encoding=encoding)
        self.progress.run(f"Opening {given.name[:30]}", lambda report: work(report=report), opened)
        self.progress.worker.wait(0.2)

    def _read_again(self, then: Callable[[], object] = lambda: None) -> None:
        def done(outcome: _Outcome) -> None:
            if outcome.document is not self._document:
                self._show_document(outcome.document)
            self._show(outcome)
            then()

        self.progress.run("Reading", partial(_read, self._document, self._controller.system.id), done)
        self._show_buttons()
        self.progress.worker.wait(None if len(self._document.text) <= _SHORT_TEXT else 0)

    def _read_edited(self) -> None:
        self._pause.stop()
        self._document = replace(self._document, text=self.source.toPlainText())
        self._read_again()

    def _stopped(self, why: str) -> None:
        if not self.batch.picks:
            self._show(_Outcome(self._document, reason=why))
        else:
            self._show_buttons()
            self.say(why, "error")

    def _focus_first(self) -> None:
        """In the list, Up and Down go through the creatures, and Enter still adds them."""
        if not self.choices.pages.isModified():
            (self.source, self.add_button, self.listing)[min(2, len(self.batch.picks))].setFocus()

    def _show_document(self, document: Document) -> None:
        self._document = document
        self.choices.show_encoding(document)
        fits = document.kind != "text" or len(document.text) <= TEXT_LIMIT
        self.source.show_text(document.text if fits else "", editable=document.kind == "text")

    def _show(self, outcome: _Outcome) -> None:
        reading = outcome.reading
        self.batch.take(reading)
        picks = self.batch.picks
        if picks and (self.preview is None or self.preview.dialect is not picks[0].creature.dialect):
            self._new_preview(picks[0])
        self._values.setVisible(bool(picks))
        self.reason.setText(outcome.reason or "There is only gear here, which can be kept in the library.")
        self.reason.setVisible(not picks)
        self.heading.setText(f"READ AS {TITLES[reading.system].upper()}" if reading else "")
        self.source.line_up(table=any(pick.creature.block.places for pick in picks[:1]))
        self.listing.show_picks(picks, outcome.document)
        self._show_pick()
        self._show_buttons()

    def _new_preview(self, pick: Pick) -> None:
        self.preview = CreaturePreview(pick.creature.dialect)
        self.preview.corrected.connect(self._correct)
        self.preview.counted.connect(self._count)
        self._values.setWidget(self.preview)
        self.order_tab_stops()

    # One creature

    def _show_pick(self) -> None:
        pick = self.listing.pick
        if pick and self.preview:
            self.preview.show_creature(pick.creature)
            self.preview.show_count(pick.count)
        self.source.show_creature(pick.creature if pick else None)
        self._show_remarks()

    def _show_remarks(self) -> None:
        reading, pick = self.batch.reading, self.listing.pick
        lines = [*pick.creature.to_check, *reading.skipped[:_SKIPPED_SHOWN]] if reading and pick else []
        self.remarks.setPlainText("\n".join(lines))
        self.remarks.setVisible(bool(lines))
        self.leftovers.show_phrases(pick.creature.phrases if pick else ())

    def _correct(self, key: str, text: str) -> None:
        if (pick := self.listing.pick) and self.preview:
            pick.correct(key, text)
            self.preview.show_creature(pick.creature, typing=key)
            self._show_remarks()
            self._show_buttons()

    def _count(self, count: int) -> None:
        if pick := self.listing.pick:
            pick.wishes.count = count
            self._show_buttons()

    def _ask_meaning(self, phrase: str, at: QPoint) -> None:
        if pick := self.listing.pick:
            dialect, known = pick.creature.dialect, key_of(phrase) in pick.creature.glossary
            chosen = partial(self._teach, dialect.system, phrase)
            meaning_menu(phrase, dialect, chosen, known=known, parent=self).popup(at)

    def _teach(self, system: str, phrase: str, meaning: Meaning | None) -> None:
        if self.attempt(lambda: glossary.teach(system, phrase, meaning)):
            words = f"{quoted(phrase)} is {'remembered' if meaning else 'forgotten'}."
            self._read_again(lambda: self.say(words))

    # Adding

    @property
    def _fits(self) -> bool:
        return self.batch.reading is None or self.batch.reading.system == self._controller.system.id

    def _show_buttons(self) -> None:
        self.listing.refresh_row()
        reading, total = self.batch.reading, sum(pick.count for pick in self.batch.wanted)
        self.say("" if self._fits else f"This encounter is for {self._controller.system.title}.", "notice")
        self.add_button.setText(f"Add {total} to the fight" if total > 1 else "Add to the fight")
        if reading and not self._fits:
            self.add_button.setText(f"Keep in the {TITLES[reading.system]} library")
        for widget in (self.side, self.entrance, self.keep_button):
            widget.setVisible(self._fits)
        is_idle = not self.progress.worker.busy
        can_keep = is_idle and (total > 0 or bool(reading and reading.gear))
        self.keep_button.setEnabled(can_keep)
        self.add_button.setEnabled(is_idle and total > 0 if self._fits else can_keep)

    def accept(self) -> None:
        if self._pause.isActive():
            self._read_edited()
        if self.add_button.isEnabled():
            self.attempt(self._add if self._fits else self._keep)

    def _add(self) -> None:
        wanted = [(pick.creature.profile, pick.count) for pick in self.batch.checked()]
        add_fighters(self._controller, wanted, self.side.currentData(), self.entrance.currentData())
        super().accept()

    def _keep(self) -> None:
        if self._pause.isActive():
            self._read_edited()
        reading, wanted = self.batch.reading, self.batch.checked()
        if reading is None or self.progress.worker.busy:
            return
        system, profiles = system_for(reading.system), [pick.creature.profile for pick in wanted]
        what = profiles[0].name if len(profiles) == 1 else f"{len(profiles)} creatures"
        if reading.gear:
            what += f" and {len(reading.gear)} of the other entries"

        def store(report: Report) -> None:
            library = Library()
            library.add_all(system, profiles, report)
            for section, item in reading.gear:
                report(1, 1)
                library.add(system, item, section)

        self.progress.run("Keeping", store, lambda _: self._kept(f"Kept {what} in the library."))
        self._show_buttons()
        self.progress.worker.wait(None if len(profiles) + len(reading.gear) <= _FEW else 0)

    def _kept(self, words: str) -> None:
        self._show_buttons()
        self.say(words)
        if not self._fits:
            self._controller.notify(words)
            super().accept()
