"""The middle pane: one fighter's numbers and figure, with the last blow beneath."""

from collections.abc import Mapping

from PySide6.QtGui import QDragEnterEvent, QDropEvent, QResizeEvent
from PySide6.QtWidgets import QFrame

from affray.engine.present.likeness import face_of
from affray.engine.present.players import GONE
from affray.engine.session import edits
from affray.ui.figure import own_picture
from affray.ui.figure.scene import Scene
from affray.ui.figure.token import TokenView
from affray.ui.figure.view import FigureView
from affray.ui.kit import painting, theme
from affray.ui.kit.painting import CENTRE, OneLine
from affray.ui.kit.widgets import column, pane, row
from affray.ui.panes.figure.pictures import give_picture
from affray.ui.panes.figure.sheet_lines import SheetLines, StatLine
from affray.ui.play.view import View
from affray.ui.shell.controller import Controller

# The sheet gets a line beneath the figure for each so many pixels of the pane.
_PER_LINE = 130


class FigurePane(QFrame):
    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.setProperty("role", "pane")
        self.scene: Scene | None = None
        self._view = controller.view
        self._chances: Mapping[str, float] = {}
        self.name, self.gauge = OneLine(1.4, bold=True), OneLine(1.1, align=painting.RIGHT)
        self.stats, self.figure = StatLine(), FigureView()
        self.token, self.lines = TokenView(30), SheetLines()
        self.caption, self.working = (
            OneLine(1.25, bold=True, align=CENTRE),
            OneLine(1.0, "muted", align=CENTRE),
        )
        self.result = pane("card")
        self.result.setLayout(column(self.caption, self.working, spacing=1, margin=6))
        layout = column(
            row(self.token, self.name, None, self.gauge),
            self.stats,
            self.figure,
            self.lines,
            self.result,
            spacing=4,
            margin=10,
        )
        layout.setStretch(2, 1)
        self.setLayout(layout)
        self.figure.zone_chosen.connect(controller.click_zone)
        self.figure.box_chosen.connect(self._mark_up_to)
        self.setAcceptDrops(True)
        controller.updated.connect(self._show)
        self._show(controller.view)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_sheet()

    def _fit_sheet(self) -> None:
        self.lines.set_rows(max(2, round(self.height() / theme.px(_PER_LINE))))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        """Anything but a picture is left to the window, which reads it as creatures."""
        event.setAccepted(self._view.subject is not None and own_picture.offered(event.mimeData()))

    def dropEvent(self, event: QDropEvent) -> None:
        if self._view.subject:
            give_picture(self._controller, [self._view.subject.id], event.mimeData())

    def _mark_up_to(self, box: int) -> None:
        """An empty box marks the track that far. A marked one is cleared, with those after it."""
        subject = self._view.subject
        if subject and self.scene:
            marked = box if self.scene.boxes[box].mark else box + 1
            tool = edits.health_tool(self._view.system, subject)
            left = {tool.settings[0].id: len(self.scene.boxes) - marked}
            self._controller.edit(edits.UseTool((subject.id,), tool, left))

    def show_chances(self, chances: Mapping[str, float]) -> None:
        if chances != self._chances:
            self._chances = chances
            self._draw()

    def _show(self, view: View) -> None:
        before, self._view = self._view, view
        subject, system = view.subject, view.system
        self.result.setVisible(bool(view.fight.round or view.blow))
        self._show_result(view)
        # The size of the text may have changed.
        self._fit_sheet()
        if self.scene is None or before.fight is not view.fight or before.subject is not subject:
            self.scene = Scene.of(system, view.fight, subject) if subject else None
            gauge = system.present.gauge(subject) if subject else None
            self.name.say(subject.name if subject else "No one yet")
            gone = GONE.get(subject.status) if subject else None
            self.gauge.say(gone or (f"{gauge.label} {gauge}" if gauge else ""), "danger" if gone else "text")
            self.stats.show_stats(self.scene.sheet.stats if self.scene else ())
            self.token.show_face(face_of(subject.profile) if subject else None)
            rules = system.present.special_rules(view.fight, subject) if subject else ()
            self.lines.show_sheet(
                self.scene.sheet.lines if self.scene else (), rules, subject.profile.notes if subject else ""
            )
        self._draw()

    def _draw(self) -> None:
        view = self._view
        subject, blow, step = view.subject, view.blow, view.step
        if self.scene is None or subject is None:
            self.figure.show_scene(None)
            return
        if step:
            lit = step.spot[0] if step.spot else None
        else:
            lit = blow.zone if blow and blow.landed and blow.target == subject.id else None
        chances = self._chances if subject.id == view.target and not lit else {}
        outcome = blow.outcome if blow and not step and blow.target == subject.id else ""
        self.scene = self.scene._replace(lit=lit, chosen=view.zone, chances=chances, outcome=outcome)
        self.figure.show_scene(self.scene)

    def _show_result(self, view: View) -> None:
        step, blow = view.step, view.blow
        if step and step.spot:
            # The sum is known before a critical is asked for.
            so_far = next((line.blow for line in reversed(step.lines) if line.blow), None)
            self.caption.say(step.spot[1], "text")
            self.working.say(so_far.working if so_far and so_far.zone == step.spot[0] else "")
        elif blow and not step:
            target = view.fight.fighters.get(blow.target)
            whose = f"{target}: " if target and target is not view.subject else ""
            self.caption.say(whose + ((blow.caption if blow.landed else "") or blow.verdict), "text")
            self.working.say(blow.working or blow.aloud)
        else:
            last = view.recent_blow
            self.caption.say(last.aloud.rstrip(".") if last else "No blow yet", "muted")
            self.working.say(last.working if last else "Click a location for a called shot")
