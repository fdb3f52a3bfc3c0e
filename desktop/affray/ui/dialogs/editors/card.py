"""A fighter at a glance: name, stat line, figure and the rest of the sheet."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFrame, QPlainTextEdit, QSizePolicy

from affray.engine.errors import AffrayError
from affray.engine.game import AnySystem
from affray.engine.present.likeness import face_of
from affray.engine.state.fighter import Fighter
from affray.engine.state.options import Options
from affray.engine.turn.roster import alone
from affray.ui.figure import own_picture
from affray.ui.figure.scene import Scene
from affray.ui.figure.token import TokenView
from affray.ui.figure.view import FigureView
from affray.ui.kit import theme
from affray.ui.kit.widgets import column, label, row

_NO_BREAK = "\N{NO-BREAK SPACE}"


class FighterCard(QFrame):
    # Where drops are accepted: the id of the stored picture, or why it was refused.
    picture_dropped = Signal(str)
    picture_refused = Signal(str)

    def __init__(self, system: AnySystem, *, details: bool = True) -> None:
        super().__init__()
        self._system = system
        self.setProperty("role", "pane")
        self.setFixedWidth(min(theme.px(410), max(410, self.screen().availableSize().width() // 3)))
        self.heading, self.stats = label(role="title"), label(wrap=True)
        self.heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.figure = FigureView()
        for zone in self.figure.buttons.values():
            zone.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.details.setAccessibleName("Details")
        self.details.setFixedHeight(theme.px(146))
        self.token = TokenView(34)
        layout = column(
            row(self.token, self.heading),
            self.stats,
            self.figure,
            self.details,
            margin=theme.px(12),
            spacing=6,
        )
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self._detailed = details
        self.details.setVisible(details)

    def show_fighter(self, fighter: Fighter, options: Options | None = None) -> None:
        fight = alone(self._system, fighter, options)
        sheet, gauge = self._system.present.sheet(fight, fighter), self._system.present.gauge(fighter)
        stats = [*sheet.stats, (gauge.label, str(gauge.full) if gauge.left == gauge.full > 0 else str(gauge))]
        self.heading.setText(fighter.name)
        self.token.show_face(face_of(fighter.profile))
        self.stats.setText("   ".join(" ".join(stat).replace(" ", _NO_BREAK) for stat in stats))
        self.figure.show_scene(Scene.of(self._system, fight, fighter))
        lines = [f"{name}: {text}" for name, text in sheet.lines]
        if not any(fighter.profile.notes in line for line in lines):
            lines.append(fighter.profile.notes)
        self.details.setPlainText("\n".join(filter(None, lines)))
        self._show_parts(figure=True)

    def show_text(self, heading: str, text: str) -> None:
        """For gear, or to say what to do next."""
        self.heading.setText(heading)
        self.stats.setText(text)
        self.figure.show_scene(None)
        self._show_parts(figure=False)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.figure.scene and (event.mimeData().hasUrls() or event.mimeData().hasImage()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        try:
            picture = own_picture.keep_dropped(event.mimeData())
        except AffrayError as error:
            self.picture_refused.emit(str(error))
        else:
            self.picture_dropped.emit(picture)

    def _show_parts(self, *, figure: bool) -> None:
        self.figure.setVisible(figure)
        self.token.setVisible(figure)
        self.details.setVisible(figure and self._detailed)
        self.stats.setAlignment(Qt.AlignmentFlag.AlignTop)
        grow = QSizePolicy.Policy.Preferred if figure else QSizePolicy.Policy.Expanding
        self.stats.setSizePolicy(QSizePolicy.Policy.Preferred, grow)
        # A new size policy forgets that the label wraps.
        self.stats.setWordWrap(True)
