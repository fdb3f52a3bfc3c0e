"""One creature as it was read: every value can be retyped, and doubts and gaps are marked."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QFormLayout,
    QGridLayout,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QSizePolicy,
    QSpinBox,
    QWidget,
)

from affray.engine.stat_block.block import NAME, NOTES
from affray.engine.stat_block.dialect import Dialect
from affray.exchange.importing.step5_creatures.creatures import MOST_COPIES, Creature, cells_of
from affray.exchange.importing.vocabulary import title_of
from affray.systems import system_for
from affray.ui.dialogs.exchange.list_edit import ListEdit
from affray.ui.dialogs.exchange.source import EDITABLE
from affray.ui.figure.view import FigureView
from affray.ui.kit import theme
from affray.ui.kit.widgets import column, label, named, row, set_role, tip


class CreaturePreview(QWidget):
    # A field's key, and its new text.
    corrected = Signal(str, str)
    counted = Signal(int)

    def __init__(self, dialect: Dialect) -> None:
        super().__init__()
        self.dialect = dialect
        self.fields: dict[str, QLineEdit | ListEdit] = {}
        self.titles: dict[str, QLabel] = {}
        self.count = named(QSpinBox(minimum=1, maximum=MOST_COPIES), "How many")
        self.count.valueChanged.connect(self.counted)
        self.notes = named(QPlainTextEdit(tabChangesFocus=True), "Notes")
        self.notes.setPlaceholderText("Lines that were not read are kept here.")
        self.notes.setMinimumHeight(theme.px(44))
        self.notes.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Ignored)
        self.notes.textChanged.connect(lambda: self.corrected.emit(NOTES, self.notes.toPlainText()))

        title, name = self._field(NAME)
        head = row(title, name, label("How many", "muted"), self.count)
        grid = QGridLayout()
        grid.setVerticalSpacing(theme.px(2))
        across = (len(dialect.numbers) + 1) // 2
        for place, key in enumerate(dialect.numbers):
            line, at = divmod(place, across)
            title, field = self._field(key)
            for n, widget in enumerate((title, field)):
                widget.setProperty("alignment", Qt.AlignmentFlag.AlignCenter)
                grid.addWidget(widget, 2 * line + n, at)
            field.setMinimumWidth(theme.px(40))
            grid.setColumnStretch(at, 1)
        form = QFormLayout()
        form.setVerticalSpacing(theme.px(4))
        for key in dialect.sections:
            form.addRow(*self._field(key))
        self.figure = FigureView()
        self.figure.setFixedSize(theme.px(104), theme.px(132))
        self.figure.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        top = row(column(head, grid, spacing=theme.px(8)), self.figure)
        layout = column(top, form, self.notes, spacing=theme.px(8))
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def _title(self, key: str) -> str:
        """A number's box has no room for "Manipulation"."""
        title = title_of(self.dialect, key)
        return title[:3] if key in self.dialect.numbers and len(title) > 5 else title

    def _field(self, key: str) -> tuple[QLabel, QLineEdit | ListEdit]:
        title = self.titles[key] = label(self._title(key), "muted")
        field = self.fields[key] = ListEdit() if key in self.dialect.sections else QLineEdit()
        field.setAccessibleName(title_of(self.dialect, key))
        title.setToolTip(tip(title_of(self.dialect, key)))
        field.textEdited.connect(lambda text: self.corrected.emit(key, text))
        return title, field

    def show_creature(self, creature: Creature, typing: str = "") -> None:
        """The field in which the GM is `typing` keeps its text."""
        block, cells = creature.block, cells_of(creature.profile, self.dialect)
        self.figure.show_profile(system_for(self.dialect.system), creature.profile)
        for key, field in self.fields.items():
            if key in self.dialect.numbers:
                # An empty number shows, faintly, what will be used in its place.
                field.setPlaceholderText(cells[key])
                text = str(block.numbers.get(key, ""))
                text += f"({block.brackets[key]})" if key in block.brackets else ""
            else:
                text = cells[key]
            if key != typing:
                field.setText(text)
            self._mark(key, creature.doubts.get(key, ""), gap=key in creature.gaps)
        if typing != NOTES:
            self.notes.setReadOnly(len(cells[NOTES]) > EDITABLE)
            self.notes.blockSignals(True)
            self.notes.setPlainText(cells[NOTES][:EDITABLE])
            self.notes.blockSignals(False)

    def show_count(self, count: int) -> None:
        self.count.blockSignals(True)
        self.count.setValue(count)
        self.count.blockSignals(False)

    def _mark(self, key: str, doubt: str, *, gap: bool) -> None:
        field, title = self.fields[key], self.titles[key]
        why = doubt or ("not in the text" if gap else "")
        edge = f"border: 1px {'dashed' if gap else 'solid'} {theme.colours().warning.name()}"
        field.setStyleSheet(f"QLineEdit:!focus, QPlainTextEdit:!focus {{ {edge} }}" if why else "")
        field.setToolTip(tip(why))
        field.setAccessibleDescription(why)
        title.setText(f"{self._title(key)} ?" if why else self._title(key))
        set_role(title, "notice" if why else "muted")
