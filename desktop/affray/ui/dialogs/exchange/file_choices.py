"""What the GM can choose about how a file is opened: a PDF's pages, or a text's encoding."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QWidget

from affray.exchange.importing.step1_documents.document import Document
from affray.exchange.importing.step1_documents.text_files import CODE_PAGES
from affray.ui.kit import theme
from affray.ui.kit.widgets import ENTER, button, label, named, row, tip


class FileChoices(QWidget):
    # The file is to be opened again.
    changed = Signal()

    def __init__(self, *, is_pdf: bool) -> None:
        super().__init__()
        self.pages = named(QLineEdit(placeholderText="all, or 12-20, 31"), "Pages")
        self.pages.setToolTip(tip("As your PDF viewer counts them, from 1."))
        self.pages.setFixedWidth(theme.px(130))
        self.read_button = button("Read", self.changed.emit)
        self.encodings = named(QComboBox(), "Encoding")
        self.encodings.setToolTip(
            tip("The file is not Unicode. If accented letters look wrong, pick another.")
        )
        self.encodings.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.encodings.setMinimumContentsLength(24)
        for encoding, title in CODE_PAGES.items():
            self.encodings.addItem(title, encoding)
        self.encodings.activated.connect(self._choose_encoding)
        # Empty until the GM picks one.
        self.encoding = ""
        self._title = label("Pages" if is_pdf else "Encoding", "muted")
        self.setLayout(row(self._title, self.pages, self.read_button, self.encodings))
        self.encodings.hide()
        for each in (self._title, self.pages, self.read_button):
            each.setVisible(is_pdf)

    def show_encoding(self, document: Document) -> None:
        if document.encoding:
            self.encodings.setCurrentIndex(self.encodings.findData(document.encoding))
            self.encodings.show()
            self._title.show()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter after typing pages reads them, and does not add what was read before."""
        if event.key() in ENTER and self.pages.hasFocus():
            self.changed.emit()
        else:
            super().keyPressEvent(event)

    def _choose_encoding(self) -> None:
        self.encoding = self.encodings.currentData()
        self.changed.emit()
