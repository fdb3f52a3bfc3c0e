"""Keeps "37, and an 8" from running on into the next roll when the 37 has ended the attack."""

from collections.abc import Callable
from time import monotonic

# Seconds without a key after which the GM has surely looked up.
PAUSE = 1.5

NUMBER_KEYS = frozenset("0123456789,=")


class DigitGuard:
    def __init__(self) -> None:
        self.clock: Callable[[], float] = monotonic
        self._until = 0.0
        self._why = self._dropped = ""

    def stand(self, why: str = "") -> None:
        """Drop the next number and its Enter. With no reason given, drop only a stray Enter."""
        self._until, self._why, self._dropped = self.clock() + PAUSE, why, ""

    def lift(self) -> None:
        self._until = 0.0

    @property
    def notice(self) -> str:
        return f"{self._why}: {self._dropped} not used" if self._dropped else ""

    def swallows(self, key: str) -> bool:
        if self.clock() >= self._until:
            return False
        if self._why and key in NUMBER_KEYS:
            self._dropped += key
            self._until = self.clock() + PAUSE
            return True
        self.lift()
        return key == "Enter"
