"""Puts a fight into the state that a test needs."""

from collections.abc import Callable
from dataclasses import dataclass

from affray.engine.session.edits import Edit


@dataclass(frozen=True)
class SetUp(Edit):
    """`change` takes the table and the fight."""

    change: Callable
    words: str = "Set the scene"

    def label(self, fight):
        return self.words

    def apply(self, system, table, fight):
        self.change(table, fight)
