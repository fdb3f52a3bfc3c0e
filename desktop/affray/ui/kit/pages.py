"""The tabbed pages of a form."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QTabWidget, QWidget


class Pages(QTabWidget):
    def __init__(self) -> None:
        super().__init__()
        # With its bar as its proxy, Tab comes round to the bar again and never to the fields before it.
        self.setFocusProxy(None)  # type: ignore[arg-type]
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        # Close together, so that large text hides no page.
        self.tabBar().setStyleSheet("QTabBar::tab { padding-left: 9px; padding-right: 9px }")
        self.tabBar().setAccessibleName("Pages")

    def add(self, title: str, layout: QLayout, at: int = -1) -> None:
        page = QWidget()
        layout.setContentsMargins(0, 8, 0, 0)
        page.setLayout(layout)
        self.insertTab(at, page, title)
