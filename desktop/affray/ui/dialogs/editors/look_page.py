"""The editor's page for how a fighter looks: the gallery, its colours, added parts and the GM's picture."""

from functools import lru_cache, partial
from pathlib import Path

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QSize, Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtWidgets import (
    QColorDialog,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from affray.engine.errors import AffrayError
from affray.engine.present.likeness import Likeness
from affray.engine.present.looks import Look, dressed, looks
from affray.engine.state.profile import Appearance
from affray.ui.figure import own_picture
from affray.ui.figure.painter import paint_figure
from affray.ui.figure.scene import Scene
from affray.ui.files.dialogs import choose_to_open
from affray.ui.kit import painting, theme
from affray.ui.kit.inputs import FlagInput
from affray.ui.kit.widgets import button, column, label, row, set_role

_COLOURS = {"skin": "Skin", "hair": "Hair", "cloth": "Clothes"}
_PARTS = {"wings": "Wings", "horns": "Horns", "tail": "Tail"}
_CELL, _CAPTION = QSize(100, 114), 18


class Gallery(QListWidget):
    """The first choice leaves the look to the name. Typing a look's first letters goes to it."""

    edited = Signal()

    def __init__(self, key: str) -> None:
        super().__init__()
        self._keys = ["", *looks()]
        self.suggested = looks()["human"]
        self.setViewMode(QListWidget.ViewMode.IconMode)
        self.setMovement(QListWidget.Movement.Static)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        # The theme stops every other list from wrapping.
        self.setStyleSheet("QListView { qproperty-isWrapping: 1 }")
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setUniformItemSizes(True)
        self.setItemDelegate(_Cells(self))
        for each in self._keys:
            self.addItem(QListWidgetItem(looks()[each].title if each else "By its name"))
        self.show_value(key)
        self.currentRowChanged.connect(self.edited)

    def value(self) -> str:
        return self._keys[self.currentRow()]

    def show_value(self, key: str) -> None:
        self.setCurrentRow(self._keys.index(key) if key in self._keys else 0)

    def look_at(self, place: int) -> Look:
        return looks()[self._keys[place]] if place else self.suggested

    def suggest(self, look: Look) -> None:
        self.suggested = look
        self.viewport().update()


class _Cells(QStyledItemDelegate):
    """Only the looks that are scrolled into view are ever drawn."""

    def __init__(self, gallery: Gallery) -> None:
        super().__init__(gallery)
        self._gallery = gallery

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(theme.px(_CELL.width()), theme.px(_CELL.height()))

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        colours, cell = theme.colours(), option.rect.adjusted(2, 2, -2, -2)
        chosen = bool(option.state & QStyle.StateFlag.State_Selected)
        painting.box(
            painter,
            cell,
            colours.chosen if chosen else colours.card,
            colours.accent if chosen else None,
            6,
            2,
        )
        room = cell.adjusted(3, 3, -3, -theme.px(_CAPTION))
        look, ratio = self._gallery.look_at(index.row()), self._gallery.devicePixelRatioF()
        painter.drawPixmap(
            room, _thumbnail(look, round(room.width() * ratio), round(room.height() * ratio), colours.dark)
        )
        cell.setTop(room.bottom())
        painting.write(painter, cell, index.data(), theme.font(0.85), colours.text, painting.CENTRE)


@lru_cache(maxsize=96)
def _thumbnail(look: Look, width: int, height: int, dark: bool) -> QPixmap:
    picture = QPixmap(width, height)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        paint_figure(painter, picture.rect(), Scene(Likeness(look)))
    return picture


class StylingInput(QWidget):
    edited = Signal()

    def __init__(self, styling: Appearance) -> None:
        super().__init__()
        self._styling, self._look = styling, looks()["human"]
        self.colours = {
            name: button(title, partial(self._ask_colour, name)) for name, title in _COLOURS.items()
        }
        self.parts = {name: FlagInput(title, getattr(styling, name)) for name, title in _PARTS.items()}
        self.reset = button("Own colours", partial(self._change, skin="", hair="", cloth=""))
        self.reset.setToolTip("Go back to the colours of the look")
        self.choose = button("Picture…", self._ask_picture)
        self.remove = button("Remove it", partial(self._change, picture=""))
        self.message = label(role="muted", wrap=True)
        for name, part in self.parts.items():
            part.edited.connect(partial(self._toggle, name))
        pictures = row(self.choose, self.remove, self.message)
        pictures.setStretch(2, 1)
        self.setLayout(column(row(*self.colours.values(), self.reset, None, *self.parts.values()), pictures))
        self._show()

    def value(self) -> Appearance:
        return self._styling

    def show_value(self, styling: Appearance) -> None:
        self._styling = Appearance.model_validate(styling)
        self._show()

    def show_look(self, look: Look) -> None:
        if look != self._look:
            self._look = look
            self._show()

    def set_picture(self, picture: str) -> None:
        self._change(picture=picture)

    def refuse(self, cause: str) -> None:
        self.message.setText(cause)
        set_role(self.message, "error")

    def _change(self, **changes: str | bool) -> None:
        self._styling = self._styling.revised(**changes)
        self._show()
        self.edited.emit()

    def _toggle(self, name: str) -> None:
        if self.parts[name].value() != getattr(dressed(self._look, self._styling), name):
            self._change(**{name: self.parts[name].value()})

    def _show(self) -> None:
        styling, shown = self._styling, dressed(self._look, self._styling)
        for name, chooser in self.colours.items():
            swatch = QPixmap(theme.px(16), theme.px(16))
            swatch.fill(QColor(getattr(shown, name)))
            chooser.setIcon(QIcon(swatch))
        for name, part in self.parts.items():
            part.blockSignals(True)
            part.show_value(getattr(shown, name))
            part.blockSignals(False)
            part.setEnabled(not getattr(self._look, name))
        self.reset.setEnabled(any(getattr(styling, name) for name in _COLOURS))
        self.remove.setEnabled(bool(styling.picture))
        self.message.setText(
            "It is shown in place of the head." if styling.picture else "Or drop one on the figure."
        )
        set_role(self.message, "muted")

    def _ask_colour(self, name: str) -> None:
        dialog = QColorDialog(QColor(getattr(dressed(self._look, self._styling), name)), self)
        dialog.setWindowTitle(f"{_COLOURS[name]} colour")
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.colorSelected.connect(lambda colour: self._change(**{name: colour.name()}))
        dialog.open()

    def _ask_picture(self) -> None:
        choose_to_open(self, self.take_file, "Choose a picture", own_picture.FILE_KINDS)

    def take_file(self, path: Path) -> None:
        try:
            self.set_picture(own_picture.keep_file(path))
        except AffrayError as error:
            self.refuse(str(error))
