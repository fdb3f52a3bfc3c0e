"""Keeps "37, and an 8" from running on into the next roll when the 37 has ended the attack."""

import re
from collections.abc import Callable
from time import monotonic

# Seconds without a key after which the GM has surely looked up.
PAUSE = 1.5

NUMBER_KEYS = frozenset("0123456789,=")
# All that can be, or can become, damage: one or more d10s, or a total.
_DAMAGE = re.compile(r"(10|[0-9])?(,(10|[0-9])?)*|=[0-9]*")
# The one d100 that is also a d10. Only its Enter makes it damage.
_AMBIGUOUS = "10"


class DigitGuard:
    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self.clock = clock
        self._until = 0.0
        self._why = self._dropped = ""
        self._roll_may_follow = False

    def stand(self, why: str = "", *, dropped: str = "", roll_may_follow: bool = False) -> None:
        """Drop the next number and its Enter. With no reason given, drop only a stray Enter.

        `dropped` is what has been typed of it already.
        With `roll_may_follow`, a number that cannot be damage is let through as the next d100.
        """
        self._until, self._why, self._dropped = self.clock() + PAUSE, why, dropped
        self._roll_may_follow = roll_may_follow

    def lift(self) -> None:
        self._until, self._dropped = 0.0, ""

    @property
    def standing(self) -> bool:
        return self.clock() < self._until

    @property
    def undecided(self) -> bool:
        """It holds a number that is the next roll unless an Enter follows."""
        return self._roll_may_follow and self._dropped == _AMBIGUOUS

    def sift(self, key: str) -> tuple[list[str], str]:
        """The keys that get through, and a notice of what does not."""
        if not self.standing:
            return [*self.release(), key], ""
        if self._why and key in NUMBER_KEYS:
            self._dropped += key
            self._until = self.clock() + PAUSE
            if self._roll_may_follow and not _DAMAGE.fullmatch(self._dropped):
                roll = list(self._dropped)
                self.lift()
                return roll, ""
            return [], self._notice()
        if key == "Enter" or (key == "Shift+Enter" and self._dropped):
            notice = self._notice()
            self.lift()
            return [], notice
        return [*self.release(), key], ""

    def release(self) -> list[str]:
        """Stand down, and give back a roll that was held."""
        held = list(self._dropped) if self.undecided else []
        self.lift()
        return held

    def _notice(self) -> str:
        return f"{self._why}: {self._dropped} not used" if self._dropped else ""
