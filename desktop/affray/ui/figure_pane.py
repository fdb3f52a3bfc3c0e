"""The middle pane: one fighter's numbers and figure, with the last blow beneath."""

from collections.abc import Mapping

from PySide6.QtCore import QRect, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QSizePolicy, QWidget

from affray.engine.log import Blow
from affray.ui import painting, theme
from affray.ui.controller import Controller
from affray.ui.figure.scene import Scene
from affray.ui.figure.view import FigureView
from affray.ui.painting import CENTRE, OneLine
from affray.ui.widgets import column, pane, row, tip

# How many of the sheet's lines are shown; the tooltip has them all.
_LINES = 3


class StatLine(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.stats: tuple[tuple[str, str], ...] = ()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def show_stats(self, stats: tuple[tuple[str, str], ...]) -> None:
        if stats != self.stats:
            self.stats = stats
            self.setAccessibleName(", ".join(f"{name} {value}" for name, value in stats))
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(300), theme.px(34))

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, small, bold = theme.colours(), theme.font(0.8), theme.font(1.05, True)
        widths = [max(painting.width_of(a, small), painting.width_of(b, bold)) for a, b in self.stats]
        gap, left = (self.width() - sum(widths)) / max(1, len(widths)), 0.0
        with QPainter(self) as painter:
            for (name, value), width in zip(self.stats, widths, strict=True):
                top = QRect(round(left), 0, round(width + gap), theme.px(15))
                painting.write(painter, top, name, small, colours.muted, CENTRE)
                painting.write(
                    painter, top.adjusted(0, theme.px(15), 0, theme.px(19)), value, bold, colours.text, CENTRE
                )
                left += width + gap


class FigurePane(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.setProperty("role", "pane")
        self.scene: Scene | None = None
        self._drawn: tuple[object, ...] = ()
        self._chances: Mapping[str, float] = {}
        self.name, self.gauge = OneLine(1.4, bold=True), OneLine(1.1, align=painting.RIGHT)
        self.stats, self.figure = StatLine(), FigureView()
        self._lines = [OneLine(0.85, "muted") for _ in range(_LINES)]
        self.caption, self.working = (
            OneLine(1.25, bold=True, align=CENTRE),
            OneLine(1.0, "muted", align=CENTRE),
        )
        result = pane("card")
        result.setLayout(column(self.caption, self.working, spacing=1, margin=6))
        layout = column(
            row(self.name, None, self.gauge),
            self.stats,
            self.figure,
            column(*self._lines, spacing=0),
            result,
            spacing=4,
            margin=10,
        )
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.figure.zone_chosen.connect(self._zone_chosen)
        controller.updated.connect(self._refresh)
        self._refresh()

    def show_chances(self, chances: Mapping[str, float]) -> None:
        if chances != self._chances:
            self._chances = chances
            self._draw()

    def _zone_chosen(self, zone: str) -> None:
        self._controller.click(lambda: self._controller.play.click_zone(zone))

    def _refresh(self) -> None:
        controller = self._controller
        subject, system = controller.declaration.subject, controller.system
        self._show_result(controller.session.latest_blow)
        if self._drawn != (controller.session, controller.session.revision, subject and subject.id):
            self._drawn = (controller.session, controller.session.revision, subject and subject.id)
            self.scene = Scene.of(system, controller.fight, subject) if subject else None
            gauge = system.gauge(subject) if subject else None
            self.name.say(subject.name if subject else "No one yet")
            self.gauge.say(f"{gauge.label} {gauge}" if gauge else "")
            self.stats.show_stats(self.scene.sheet.stats if self.scene else ())
            lines = [f"{name}: {words}" for name, words in self.scene.sheet.lines] if self.scene else []
            for n, shown in enumerate(self._lines):
                shown.say("  ·  ".join(lines[n:] if n == _LINES - 1 else lines[n : n + 1]))
                shown.setToolTip(tip("\n".join(lines)))
        self._draw()

    def _draw(self) -> None:
        declaration, session = self._controller.declaration, self._controller.session
        subject, blow, step = declaration.subject, session.latest_blow, session.step
        if self.scene is None or subject is None:
            self.figure.show_scene(None)
            return
        targeted = subject.id == declaration.target
        if step:
            lit = step.spot[0] if step.spot and targeted else None
        else:
            lit = blow.zone if blow and blow.landed and blow.target == subject.id else None
        chances = self._chances if targeted and not lit else {}
        self.scene = self.scene._replace(lit=lit, chosen=declaration.zone, chances=chances)
        self.figure.show_scene(self.scene)

    def _show_result(self, blow: Blow | None) -> None:
        session = self._controller.session
        if session.step and session.step.spot:
            self.caption.say(session.step.spot[1], "text")
            self.working.say("")
        elif blow and not session.step:
            self.caption.say((blow.caption if blow.landed else "") or blow.verdict, "text")
            self.working.say(blow.working or blow.aloud)
        else:
            last = next((line for line in reversed(session.encounter.log[-20:]) if line.blow), None)
            self.caption.say(last.text if last else "No blow yet", "muted")
            self.working.say(
                last.blow.working if last and last.blow else "Click a location to choose where one lands"
            )
