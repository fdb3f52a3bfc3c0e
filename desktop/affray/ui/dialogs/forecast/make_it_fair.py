"""The GM picks a difficulty, and is offered changes that reach it."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QFrame, QPushButton, QWidget

from affray.engine.game import AnySystem
from affray.engine.state.fight import AnyFight
from affray.forecast.balance import AIMS, MOST_OFFERS, Offer, offers
from affray.forecast.percent import percent
from affray.forecast.tally import Tally
from affray.forecast.verdict import Grade, figures, headline
from affray.forecast.workers import Booking
from affray.ui.kit.theme import px
from affray.ui.kit.widgets import button, column, label, row, tip


class MakeItFair(QWidget):
    aimed = Signal()
    # The Adjustment to apply.
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.aim: Grade | None = None
        self.offers: Sequence[Offer] = ()
        self.aims = {aim.id: self._aim_button(aim) for aim in AIMS}
        self._group = QButtonGroup(self)
        for each in self.aims.values():
            self._group.addButton(each)
        self.status = label("", "muted", wrap=True)
        self.cards = [_Card() for _ in range(MOST_OFFERS)]
        for place, card in enumerate(self.cards):
            card.apply.clicked.connect(partial(self._choose, place))
        picker = row(label("Make it"), *self.aims.values(), None)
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
        self.status.setText("Trying changes…")
        self.aimed.emit()

    def _choose(self, place: int) -> None:
        self.chosen.emit(self.offers[place].adjustment)

    def clear(self) -> None:
        self.aim = None
        self._group.setExclusive(False)
        for each in self.aims.values():
            each.setChecked(False)
        self._group.setExclusive(True)
        self.show_offers(())
        self.status.setText(
            "Pick how hard you want it. Each change that is offered takes one click, and can be undone."
        )

    def show_offers(self, found: Sequence[Offer]) -> None:
        self.offers = found
        for place, card in enumerate(self.cards):
            card.setVisible(place < len(found))
            if place < len(found):
                card.show_offer(found[place])

    def finish(self, now: Grade) -> None:
        if self.aim is None:
            return
        if now == self.aim:
            self.status.setText(f"It is {self.aim.id} already.")
        elif not self.offers:
            self.status.setText("No change of numbers, timing or morale gets near that. Try other foes.")
        elif self.offers[0].grade != self.aim:
            self.status.setText(
                f"No change that was tried makes it exactly {self.aim.id}. These come nearest."
            )
        else:
            self.status.clear()


def search(
    system: AnySystem, fight: AnyFight, now: Tally, aim: Grade, seed: int, workers: Booking
) -> Iterator[list[Offer]]:
    return offers(system, fight, now, aim, lambda lineup, fights: workers.tally(lineup, fights, seed))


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

    def show_offer(self, offer: Offer) -> None:
        self.change.setText(offer.adjustment.label(offer.lineup.fight))
        self.figures.setText(f"{headline(offer.lineup, offer.tally)}. {figures(offer.lineup, offer.tally)}")
        self.apply.setAccessibleName(f"Apply: {self.change.text()}")
