"""The middle pane: one fighter's numbers and figure, with the last blow beneath."""

from collections.abc import Mapping

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from affray.engine.present.players import GONE
from affray.engine.session.log import Blow
from affray.ui.figure.scene import Scene
from affray.ui.figure.view import FigureView
from affray.ui.kit import painting, theme
from affray.ui.kit.painting import CENTRE, OneLine
from affray.ui.kit.widgets import column, pane, row
from affray.ui.panes.figure.sheet_lines import SheetLines, StatLine
from affray.ui.shell.controller import Controller

# The sheet gets a line beneath the figure for each so many pixels of the pane.
_PER_LINE = 200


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
        self.lines = SheetLines()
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
            self.lines,
            result,
            spacing=4,
            margin=10,
        )
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.figure.zone_chosen.connect(self._zone_chosen)
        controller.updated.connect(self._refresh)
        self._refresh()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.lines.set_rows(max(2, round(self.height() / theme.px(_PER_LINE))))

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
            gauge = system.present.gauge(subject) if subject else None
            self.name.say(subject.name if subject else "No one yet")
            gone = GONE.get(subject.status) if subject else None
            self.gauge.say(gone or (f"{gauge.label} {gauge}" if gauge else ""), "danger" if gone else "text")
            self.stats.show_stats(self.scene.sheet.stats if self.scene else ())
            self.lines.show_lines(self.scene.sheet.lines if self.scene else ())
        self._draw()

    def _draw(self) -> None:
        declaration, session = self._controller.declaration, self._controller.session
        subject, blow, step = declaration.subject, session.latest_blow, session.step
        if self.scene is None or subject is None:
            self.figure.show_scene(None)
            return
        targeted = subject.id == declaration.target
        if step:
            lit = step.spot[0] if step.spot else None
        else:
            lit = blow.zone if blow and blow.landed and blow.target == subject.id else None
        chances = self._chances if targeted and not lit else {}
        self.scene = self.scene._replace(lit=lit, chosen=declaration.zone, chances=chances)
        self.figure.show_scene(self.scene)

    def _show_result(self, blow: Blow | None) -> None:
        session = self._controller.session
        if session.step and session.step.spot:
            # The sum is known before a critical is asked for.
            so_far = next((line.blow for line in reversed(session.step.lines) if line.blow), None)
            self.caption.say(session.step.spot[1], "text")
            self.working.say(so_far.working if so_far and so_far.zone == session.step.spot[0] else "")
        elif blow and not session.step:
            subject, target = self._controller.declaration.subject, session.fight.fighters.get(blow.target)
            whose = f"{target}: " if target and target is not subject else ""
            self.caption.say(whose + ((blow.caption if blow.landed else "") or blow.verdict), "text")
            self.working.say(blow.working or blow.aloud)
        else:
            last = next((line.blow for line in reversed(session.encounter.log[-20:]) if line.blow), None)
            self.caption.say(last.aloud.rstrip(".") if last else "No blow yet", "muted")
            self.working.say(last.working if last else "Click a location to choose where one lands")
