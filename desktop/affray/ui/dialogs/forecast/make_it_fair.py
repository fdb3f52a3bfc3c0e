"""The GM picks a difficulty, and is offered changes that reach it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QProgressBar, QPushButton, QWidget

from affray.engine.game import AnySystem
from affray.engine.state.fight import AnyFight
from affray.forecast.balance import AIMS, MOST_OFFERS, Proposal, offers
from affray.forecast.lineup import Lineup
from affray.forecast.percent import percent
from affray.forecast.tally import Tally
from affray.forecast.verdict import Grade, figures, headline
from affray.forecast.workers import Booking
from affray.ui.kit.theme import px
from affray.ui.kit.widgets import button, column, label, named, row, tip

_PROGRESS_MS = 200


@dataclass
class Progress:
    """The search's thread counts, and the window's thread reads."""

    fights: int = 0


class MakeItFair(QWidget):
    aimed = Signal()
    # The Adjustment to apply.
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.aim: Grade | None = None
        self.offers: Sequence[Proposal] = ()
        self.aims = {aim.id: self._aim_button(aim) for aim in AIMS}
        self._group = QButtonGroup(self)
        for each in self.aims.values():
            self._group.addButton(each)
        self.status = label("", "muted", wrap=True)
        self.cards = [_Card() for _ in range(MOST_OFFERS)]
        for place, card in enumerate(self.cards):
            card.apply.clicked.connect(partial(self._choose, place))
        self.progress = Progress()
        self.bar = named(QProgressBar(textVisible=False, maximum=0), "Searching")
        self.bar.setFixedSize(px(160), px(8))
        self._ticker = QTimer(self, interval=_PROGRESS_MS)
        self._ticker.timeout.connect(self._show_progress)
        picker = row(label("Make it"), *self.aims.values(), None, self.bar)
        self.setLayout(column(picker, *self.cards, self.status, None, spacing=px(6), margin=px(10)))
        self.clear()

    def _aim_button(self, aim: Grade) -> QPushButton:
        made = button(aim.id, partial(self._aim_at, aim), "chip")
        made.setText(f"&{aim.id}")
        made.setCheckable(True)
        price = f", and death is near in at most {percent(aim.most_loss)}" if aim.most_loss < 1 else ""
        made.setToolTip(tip(f"The party wins at least {percent(aim.least_wins)} of fights{price}."))
        return made

    def _aim_at(self, aim: Grade) -> None:
        self.aim = aim
        self.show_offers(())
        self.progress = Progress()
        self._show_progress()
        self.bar.show()
        self._ticker.start()
        self.aimed.emit()

    def _show_progress(self) -> None:
        fights = self.progress.fights
        self.status.setText("Trying changes…" + (f" {fights:,} fights played so far." if fights else ""))

    def stop(self) -> None:
        """The offers so far stay."""
        self._ticker.stop()
        self.bar.hide()
        self.status.clear()

    def _choose(self, place: int) -> None:
        self.chosen.emit(self.offers[place].adjustment)

    def clear(self) -> None:
        self.stop()
        self.aim = None
        self._group.setExclusive(False)
        for each in self.aims.values():
            each.setChecked(False)
        self._group.setExclusive(True)
        self.show_offers(())
        self.status.setText(
            "Pick how hard you want it. Each change that is offered takes one click, and can be undone."
        )

    def show_offers(self, found: Sequence[Proposal]) -> None:
        self.offers = found
        for place, card in enumerate(self.cards):
            card.setVisible(place < len(found))
            if place < len(found):
                card.show_offer(found[place])

    def finish(self, now: Grade) -> None:
        if self.aim is None:
            return
        self.stop()
        if now == self.aim:
            self.status.setText(f"It is {self.aim.id} already.")
        elif not self.offers:
            self.status.setText("No change of numbers, timing or morale gets near that. Try other foes.")
        elif self.offers[0].grade != self.aim:
            self.status.setText(
                f"No change that was tried makes it exactly {self.aim.id}. These come nearest."
            )


def search(
    system: AnySystem,
    fight: AnyFight,
    now: Tally,
    aim: Grade,
    seed: int,
    progress: Progress,
    workers: Booking,
) -> Iterator[list[Proposal]]:
    def play(lineup: Lineup, numbers: range) -> Tally:
        tally = workers.tally(lineup, len(numbers), seed, first=numbers.start)
        progress.fights += tally.fights
        return tally

    return offers(system, fight, now, aim, play)


class _Card(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.change, self.figures = label(wrap=True), label("", "muted", wrap=True)
        self.change.setStyleSheet("font-weight: bold")
        self.apply = QPushButton("Apply")
        self.apply.setAutoDefault(False)
        words = column(self.change, self.figures, spacing=0)
        layout = row(words, self.apply, margin=px(8))
        layout.setStretchFactor(words, 1)
        self.setLayout(layout)

    def show_offer(self, offer: Proposal) -> None:
        self.change.setText(offer.adjustment.label(offer.lineup.fight))
        self.figures.setText(f"{headline(offer.lineup, offer.tally)}. {figures(offer.lineup, offer.tally)}")
        self.apply.setAccessibleName(f"Apply: {self.change.text()}")
