"""The options that every game has."""

from typing import Literal

from pydantic import Field

from affray.engine.model import Model


class Options(Model):
    """An encounter's choice of rules. The window builds its form from titles and descriptions."""

    initiative: Literal["once", "every round"] = Field(
        "once", title="Initiative", description="Keep one order for the fight, or roll again each round."
    )
    special_rules: Literal["run", "remind"] = Field(
        "run",
        title="Special rules",
        description="Run traits, poisons, curses and what else a spell does, or only remind you of them.",
    )
