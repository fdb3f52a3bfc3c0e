"""What a benchmark reports. Each module here with a `run() -> list[Row]` is a benchmark."""

from typing import NamedTuple


class Row(NamedTuple):
    work: str
    # What it is measured against.
    beside: str
    # The two figures, in one unit. The ratio is the first over the second.
    measured: float
    baseline: float
    unit: str
    # The ratio's target, if it has one.
    at_least: float | None = None
    at_most: float | None = None

    @property
    def ratio(self) -> float:
        return self.measured / self.baseline

    @property
    def missed(self) -> bool:
        too_low = self.at_least is not None and self.ratio < self.at_least
        return too_low or (self.at_most is not None and self.ratio > self.at_most)
